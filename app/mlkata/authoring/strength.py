"""Proves that the hidden tests are strong: they reject every mutant of the solution."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mlkata.authoring.mutation import Mutant, mutants
from mlkata.authoring.trials import ProgramTrials
from mlkata.catalog.defects import Defect
from mlkata.catalog.problem import Problem
from mlkata.grading.suite.cases import CaseSet

_FIRST_CASES = 2  # Most mutants fail at once, and need not run the rest.
_LEAST_SECONDS = 0.05
_SLOWDOWN_ALLOWED = 5
_MOST_SHOWN = 10
_SURVIVES = (
    "this mutant passes every hidden test; add a test that it fails, "
    "or list its changed line under `equivalent`"
)
_LEFT_TO_CHANCE = (
    "this mutant passes under some seeds; make a generator build an input that it fails, "
    "not leave it to chance"
)


class Mutation(NamedTuple):
    """What the hidden tests of one part did to the mutants of its solution."""

    killed: list[Mutant]
    surviving: list[Mutant]
    lucky: list[Mutant]
    """Killed under the first seed, and not under every other."""


def mutation_of(trials: ProgramTrials) -> Mutation:
    problem, found = trials.problem, Mutation([], [], [])
    if problem.is_variable or not problem.tests:
        return found
    first, *others = [_in_stages(draw) for draw in trials.draws]
    started = time.perf_counter()
    trials.first_miss(problem.solution, first)
    # Some mutants never finish, and the problem's whole time limit would be a long wait.
    seconds = _LEAST_SECONDS + _SLOWDOWN_ALLOWED * (time.perf_counter() - started)
    excused = {_squeezed(entry.mutant) for entry in problem.equivalent}
    for mutant in mutants(problem.solution):
        should_finish = _squeezed(mutant.after) in excused
        miss = trials.first_miss(mutant.code, first, None if should_finish else seconds)
        if not miss:
            found.surviving.append(mutant)
            continue
        found.killed.append(mutant)
        # A mutant that fails at once, or on a fixed input, does not depend on the draw.
        is_close_call = miss.case.input.size is not None and miss.case is not first[0].cases[0]
        if is_close_call and not miss.result.failure:
            draws = ([trials.suite.examples(), *stages] for stages in others)
            if not all(trials.first_miss(mutant.code, draw, seconds) for draw in draws):
                found.lucky.append(mutant)
    return found


def strength_defects(problem: Problem, mutations: Sequence[Mutation]) -> Iterator[Defect]:
    """Warnings of mutants that no part's tests can be relied on to reject."""
    killed = {_change(it) for each in mutations for it in each.killed if it not in each.lucky}
    lucky = {_change(it): it for each in mutations for it in each.lucky}
    surviving = {_change(it): it for each in mutations for it in each.surviving} | lucky
    surviving = {change: mutant for change, mutant in surviving.items() if change not in killed}
    excused = [_squeezed(entry.mutant) for entry in problem.equivalent]
    unexcused = [it for it in surviving.values() if _squeezed(it.after) not in excused]
    for mutant in unexcused[:_MOST_SHOWN]:
        advice = _LEFT_TO_CHANCE if _change(mutant) in lucky else _SURVIVES
        message = f"{advice}\n- {mutant.before}\n+ {mutant.after}"
        yield Defect(["solution"], message, mutant.line, is_warning=True)
    if (more := len(unexcused) - _MOST_SHOWN) > 0:
        yield Defect(["solution"], f"{more} more mutants pass as well", is_warning=True)
    lines = {_squeezed(mutant.after) for mutant in surviving.values()}
    for index, line in enumerate(excused):
        if line not in lines:
            message = "no surviving mutant has this line; remove the entry, or copy the line again"
            yield Defect(["equivalent", index], message, is_warning=True)


def _in_stages(draw: CaseSet) -> list[CaseSet]:
    stages = draw.cases[:_FIRST_CASES], draw.cases[_FIRST_CASES:]
    return [CaseSet(cases) for cases in stages if cases]


def _change(mutant: Mutant) -> tuple[int, str]:
    """The same for a mutant of a helper, whichever part's solution it was made from."""
    return mutant.line, mutant.after


def _squeezed(line: str) -> str:
    """A line may be pasted with the diff's `+`, or spaced in another way."""
    return "".join(line.split()).lstrip("+")
