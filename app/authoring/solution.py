"""Proves that the solution, and the tests made from it, can be relied on."""

from collections.abc import Iterator

import numpy as np

from app.authoring.flaws import Flaw
from app.authoring.trials import SEEDS, Miss, Trials
from app.grading.cases import CaseSet
from app.grading.comparison import flatten
from app.grading.inputs import Inputs

_SHARE_OF_THE_TIME_LIMIT = 0.25


def solution_flaws(trials: Trials) -> Iterator[Flaw]:
    problem, suite = trials.problem, trials.suite
    case_sets = [suite.examples(), *trials.draws, suite.pool()]
    yield from _unusable_results(case_sets)
    yield from _unrepeatable_inputs(trials)
    # Backwards, which shows up state kept between calls and draws from the global generator.
    backwards = (CaseSet(each.cases[::-1]) for each in case_sets)
    seconds = problem.limits.cpu_seconds * _SHARE_OF_THE_TIME_LIMIT
    if miss := trials.first_miss(problem.solution, backwards, seconds):
        yield _blame(miss, seconds)
    elif not (verdict := trials.verdict(problem.solution)).passed:
        reasons = " ".join(each.message for each in verdict.diagnoses) or verdict.summary
        yield Flaw(["solution"], f"it fails as a submission; correct it or `rules`. {reasons}")


def _blame(miss: Miss, seconds: float) -> Flaw:
    case, outcome = miss
    if outcome.failure and outcome.failure.kind == "timeout":
        advice = "use smaller `sizes`, or raise `limits.cpu_seconds`"
        return Flaw(["solution"], f"it needs over {seconds:g} s, too near the limit; {advice}")
    if outcome.changed:
        advice = "it changes an argument, which `keep-inputs` forbids; work on a copy"
    elif case.input.check:
        advice = "the checker rejects the solution's own result; correct `check`"
    else:
        advice = (
            "a second run gave another result; keep no state between calls, "
            "and take any random generator as an argument"
        )
    return Flaw(["solution"], f"{advice}{miss}", miss.line)


def _unusable_results(case_sets: list[CaseSet]) -> Iterator[Flaw]:
    cases = [case for each in case_sets for case in each.cases if not case.input.raises]
    if cases and all(case.expected is None for case in cases):
        yield Flaw(["solution"], "every call gives None; return the result")
    for case in cases:
        is_series = isinstance(case.expected, list) and not case.input.is_direct
        if is_series and any(value is None for value in case.expected):
            advice = "a learner may return something else there, so write `_ = ...` to ignore it"
            message = f"a statement in {case.input.name!r} gives None; {advice}"
            yield Flaw(["tests"], message, is_warning=True)
            break
    for case in cases:
        if np.isnan(flatten(case.expected).numbers).any():
            advice = "handle that input, or keep the test from making it"
            message = f"it gives nan in {case.input.name!r}; {advice}"
            yield Flaw(["solution"], message, is_warning=True)
            break


def _unrepeatable_inputs(trials: Trials) -> Iterator[Flaw]:
    with trials.suite.workshop() as workshop:
        again = Inputs(trials.problem, workshop).hidden(SEEDS[0])
    for case, repeated in zip(trials.draws[0].cases, again, strict=True):
        first, second = (flatten(dict(each.call.bindings)) for each in (case.input, repeated))
        if not np.array_equal(first.numbers, second.numbers, equal_nan=True):
            advice = "draw every random number from the `rng` that `case` is given"
            yield Flaw(["tests"], f"{repeated.name!r} differs under one seed; {advice}")
            return
