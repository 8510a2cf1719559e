"""Proves that the solution, and the tests made from it, can be relied on."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mlkata.authoring.trials import Miss, ProgramTrials
from mlkata.catalog.defects import Defect
from mlkata.catalog.problem import Tolerance
from mlkata.grading.comparison import flatten
from mlkata.grading.suite.cases import Case, CaseSet
from mlkata.grading.suite.expectations import solve
from mlkata.grading.syntax import Source

_SHARE_OF_THE_TIME_LIMIT = 0.25
_FAR_BELOW = 1e-3


def solution_defects(trials: ProgramTrials) -> Iterator[Defect]:
    problem, suite = trials.problem, trials.suite
    case_sets = [suite.examples(), *trials.draws, suite.public()]
    # A generator makes many cases, and each would repeat the same defect.
    yield from dict.fromkeys(_unusable_results(case_sets, problem.packages))
    yield from _swamped_results(trials)
    if trials.best_credit < 1:
        message = f"the solution earns only {trials.best_credit:.3g} of a test, so nobody may pass"
        advice = "have `check` return 1 for a result that is good enough, as `accuracy / 0.9` does"
        yield Defect(["check"], f"{message}; {advice}", is_warning=True)
        return
    # Backwards, which shows up state kept between calls and draws from the global generator.
    backwards = (CaseSet(each.cases[::-1]) for each in case_sets)
    seconds = problem.limits.cpu_seconds * _SHARE_OF_THE_TIME_LIMIT
    if miss := trials.first_miss(problem.solution, backwards, seconds):
        yield _blame(miss, seconds)
    elif not (verdict := trials.verdict(problem.solution)).passed:
        reasons = " ".join(each.message for each in verdict.diagnoses) or verdict.summary
        yield Defect(["solution"], f"it fails as a submission; correct it or `rules`. {reasons}")


def _swamped_results(trials: ProgramTrials) -> Iterator[Defect]:
    """Tests whose written `absolute` is far above a result that the default would tell from 0."""
    suspects = {
        tuple(case.input.key): replace(case.input, tolerance=Tolerance())
        for case in trials.draws[0].cases
        if not case.input.check and 0 < _size(case) < _FAR_BELOW * case.input.tolerance.absolute
    }
    if not suspects:
        return
    with trials.suite.author() as author:
        by_default = solve(trials.problem, author, list(suspects.values()))
    for case in by_default:
        if case.input.tolerance.absolute < min(_size(case), Tolerance().absolute):
            message = (
                f"the result is about {_size(case):.0e}, far below the `absolute` tolerance, so "
                "even 0 passes; remove `absolute`, and the result is compared on its own scale"
            )
            yield Defect(case.input.key, message, is_warning=True)


def _size(case: Case) -> float:
    return float(np.abs(flatten(case.expected).numbers).max(initial=0))


def _blame(miss: Miss, seconds: float) -> Defect:
    case, result = miss
    if result.failure and result.failure.kind == "timeout":
        advice = "use smaller `sizes`, or raise `limits.cpu_seconds`"
        return Defect(["solution"], f"it needs over {seconds:g} s, too near the limit; {advice}")
    if result.changed:
        advice = "it changes an argument, which `keep-inputs` forbids; work on a copy"
    elif case.input.check:
        advice = "the checker rejects the solution's own result; correct `check`"
    else:
        advice = (
            "a second run gave another result; keep no state between calls, "
            "and take any random generator as an argument"
        )
    return Defect(["solution"], f"{advice}{miss}", miss.line)


def _unusable_results(case_sets: list[CaseSet], packages: Sequence[str]) -> Iterator[Defect]:
    cases = [case for each in case_sets for case in each.cases if not case.input.raises]
    if cases and all(case.expected is None for case in cases):
        yield Defect(("solution",), "every call gives None; return the result")
    for case in cases:
        statements = Source(case.input.call.source, ()).tree.body
        values = sum(isinstance(each, ast.Expr) for each in statements)
        if values == 0:
            message = "this call compares nothing; end it with a bare expression, such as a result"
            yield Defect(case.input.key, message)
        if values > 1 and any(value is None for value in case.expected):
            advice = "a learner may return something else there, so write `_ = ...` to ignore it"
            message = f"one of these statements gives None; {advice}"
            yield Defect(case.input.key, message, is_warning=True)
        if np.isnan(flatten(case.expected).numbers).any() and "pandas" not in packages:
            message = "the solution gives nan here; handle this input, or avoid it"
            yield Defect(case.input.key, message, is_warning=True)


_ASKS_FOR_ROUNDING = re.compile(r"(?<!not )(?<!no )(?<!without )\bround|decimal", re.IGNORECASE)


def rounding_defects(trials: ProgramTrials) -> Iterator[Defect]:
    asked, done = trials.problem.decimals, _places_rounded_to(trials)
    if done is None:
        if asked is not None:
            message = f"the solution does not end in `round(..., {asked})`; round, or remove this"
            yield Defect(["decimals"], message)
        return
    if done != asked:
        message = f"the solution rounds to {done} places; set `decimals: {done}`, or do not round"
        yield Defect(
            ["solution" if asked is None else "decimals"], message, is_warning=asked is None
        )
    if not _ASKS_FOR_ROUNDING.search(trials.problem.statement):
        message = f"it never asks for rounding; say that the result has {done} decimal places"
        yield Defect(["statement"], message, is_warning=True)


def _places_rounded_to(trials: ProgramTrials) -> int | None:
    """Rounding counts when it shows in every result, and is not just a step along the way."""
    cases = [*trials.suite.examples().cases, *trials.draws[0].cases]
    numbers = np.hstack([flatten(case.expected).numbers for case in cases])
    numbers = numbers[np.isfinite(numbers)]
    written = {
        argument.value
        for call in trials.suite.solution.calls("round", "around")
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]
        if isinstance(argument, ast.Constant) and isinstance(argument.value, int)
    }

    def fits(places: int) -> bool:
        return np.allclose(numbers.round(places), numbers, rtol=1e-14, atol=0)

    asked = trials.problem.decimals
    return min((n for n in written if fits(n) and (n == asked or not fits(n - 1))), default=None)
