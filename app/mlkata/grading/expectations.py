"""Runs the solution on inputs, which makes them cases."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlkata.catalog.problem import Problem
from mlkata.grading.cases import Case, Input
from mlkata.grading.comparison import Band, flatten
from mlkata.grading.variants import programs
from mlkata.grading.workshop import BrokenProblemError, Workshop
from mlkata_sandbox.plain import is_plain
from mlkata_sandbox.protocol import Batch, Outcome


def solve(
    problem: Problem, workshop: Workshop, inputs: Sequence[Input], *, drop_doubtful: bool = False
) -> list[Case]:
    """`drop_doubtful` is for inputs at sizes of our choosing, where the solution may not work."""
    batch = Batch.of(each.call for each in inputs)
    spanning = programs(problem)
    runs = {
        code: workshop.run(code, problem.function, batch)
        for code in dict.fromkeys([problem.solution, *spanning])
    }
    cases = []
    for index, given in enumerate(inputs):
        solved = runs[problem.solution][index]
        try:
            case = _case(problem, given, solved, [runs[code][index] for code in spanning])
        except BrokenProblemError:
            if drop_doubtful and given.size is not None:
                continue
            raise
        if not drop_doubtful or given.size is None or flatten(solved.value).is_finite():
            cases.append(case)
    return cases


def _case(problem: Problem, given: Input, solved: Outcome, spanning: list[Outcome]) -> Case:
    if given.raises:
        if not (solved.failure and given.raises in solved.failure.bases):
            message = f"the solution does not raise {given.raises} in {given.name!r}"
            raise BrokenProblemError(["solution"], message)
        return Case(given)
    for outcome in solved, *spanning:
        if failure := outcome.failure:
            if outcome is not solved:
                raise BrokenProblemError.of(["accept"], "one of these", failure._replace(line=None))
            if failure.line:
                raise BrokenProblemError.of(["solution"], f"in {given.name!r} this code", failure)
            raise BrokenProblemError.of(given.key, "this call, or the `setup` before it,", failure)
    if not is_plain(solved.value):
        advice = (
            "only numbers, arrays, text and containers compare; write `_ = ...` to ignore a value"
        )
        raise BrokenProblemError(["solution"], f"{given.name!r} gives an object, but {advice}")

    exact = Band.spanning([flatten(outcome.value) for outcome in spanning])
    if problem.decimals is None:
        # A count of ten million that is out by one is still wrong.
        most = max(0.4, given.tolerance.absolute) if _is_count(solved.value) else 1e300
        accepted = exact.widened(given.tolerance, at_most=most)
    else:
        most = 0.1 ** (problem.decimals + 1)
        accepted = exact.rounded(problem.decimals).widened(given.tolerance, at_most=most)
    is_range = exact.layout == () and exact.high - exact.low > 1e-3 * abs(exact.high)
    return Case(given, solved.value, accepted, (exact.low, exact.high) if is_range else None)


def _is_count(value: Any) -> bool:
    return type(value) is int or (isinstance(value, np.ndarray) and value.dtype.kind in "iu")
