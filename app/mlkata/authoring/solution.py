"""Proves that the solution, and the tests made from it, can be relied on."""

import ast
from collections.abc import Iterator

import numpy as np

from mlkata.authoring.flaws import Flaw
from mlkata.authoring.trials import Miss, Trials
from mlkata.grading.cases import CaseSet
from mlkata.grading.comparison import flatten
from mlkata.grading.syntax import Source

_SHARE_OF_THE_TIME_LIMIT = 0.25


def solution_flaws(trials: Trials) -> Iterator[Flaw]:
    problem, suite = trials.problem, trials.suite
    case_sets = [suite.examples(), *trials.draws, suite.pool()]
    # A generator makes many cases, and each would repeat the same flaw.
    yield from dict.fromkeys(_unusable_results(case_sets))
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
        yield Flaw(("solution",), "every call gives None; return the result")
    for case in cases:
        statements = Source(case.input.call.source, ()).tree.body
        values = sum(isinstance(each, ast.Expr) for each in statements)
        if values == 0:
            message = "this call compares nothing; end it with a bare expression, such as a result"
            yield Flaw(case.input.key, message)
        if values > 1 and any(value is None for value in case.expected):
            advice = "a learner may return something else there, so write `_ = ...` to ignore it"
            message = f"one of these statements gives None; {advice}"
            yield Flaw(case.input.key, message, is_warning=True)
        if np.isnan(flatten(case.expected).numbers).any():
            message = "the solution gives nan here; handle this input, or avoid it"
            yield Flaw(case.input.key, message, is_warning=True)
