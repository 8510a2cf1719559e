"""Proves that the hidden tests are strong: they reject every mutant of the solution."""

import time
from collections.abc import Iterator

from mlkata.authoring.mutation import Mutant, mutants
from mlkata.authoring.trials import Trials
from mlkata.catalog.defects import Defect
from mlkata.grading.suite.cases import CaseSet

_FIRST_CASES = 2  # Most mutants fail at once, and need not run the rest.
_LEAST_SECONDS = 0.05
_SLOWDOWN_ALLOWED = 5


def strength_defects(trials: Trials) -> Iterator[Defect]:
    problem = trials.problem
    if not problem.tests:
        advice = "there are no hidden tests, so code that repeats the examples passes; add some"
        yield Defect(["tests"], advice, is_warning=True)
        return
    survivors = _survivors(trials)
    excused = [_squeezed(entry.mutant) for entry in problem.equivalent]
    for mutant in survivors:
        if _squeezed(mutant.after) not in excused:
            message = (
                "this mutant passes every hidden test; add a test that it fails, "
                f"or list its changed line under `equivalent`\n- {mutant.before}\n+ {mutant.after}"
            )
            yield Defect(["solution"], message, mutant.line, is_warning=True)
    surviving = {_squeezed(mutant.after) for mutant in survivors}
    for index, line in enumerate(excused):
        if line not in surviving:
            message = "no surviving mutant has this line; remove the entry, or copy the line again"
            yield Defect(["equivalent", index], message, is_warning=True)


def _survivors(trials: Trials) -> list[Mutant]:
    solution, cases = trials.problem.solution, trials.draws[0].cases
    stages = [CaseSet(part) for part in (cases[:_FIRST_CASES], cases[_FIRST_CASES:]) if part]
    started = time.perf_counter()
    trials.first_miss(solution, stages)
    # Some mutants never finish, and the problem's whole time limit would be a long wait.
    seconds = _LEAST_SECONDS + _SLOWDOWN_ALLOWED * (time.perf_counter() - started)
    return [each for each in mutants(solution) if not trials.first_miss(each.code, stages, seconds)]


def _squeezed(line: str) -> str:
    """A line may be pasted with the diff's `+`, or spaced in another way."""
    return "".join(line.split()).lstrip("+")
