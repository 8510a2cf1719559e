"""Runs the solution on inputs, which makes them cases."""

import ast
from collections.abc import Sequence
from typing import Any

import numpy as np

from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem, Variant
from mlkata.grading.comparison import Band, flatten
from mlkata.grading.suite.author_process import AuthorProcess, failure_at
from mlkata.grading.suite.cases import Case, Input
from mlkata.grading.syntax import Unrounded, parse
from mlkata_sandbox.protocol import CallResult, PackedCalls
from mlkata_sandbox.values import is_plain


def solve(
    problem: Problem, author: AuthorProcess, inputs: Sequence[Input], *, drop_doubtful: bool = False
) -> list[Case]:
    """`drop_doubtful` is for inputs at sizes of our choosing, where the solution may not work."""
    batch = PackedCalls.of(each.call for each in inputs)
    spanning = programs(problem)
    runs = {
        code: author.run(code, problem.function, batch)
        for code in dict.fromkeys([problem.solution, *spanning])
    }
    cases = []
    for index, given in enumerate(inputs):
        solved = runs[problem.solution][index]
        try:
            case = _case(problem, given, solved, [runs[code][index] for code in spanning])
        except DefectError:
            if drop_doubtful and given.size is not None:
                continue
            raise
        if not drop_doubtful or given.size is None or flatten(solved.value).is_finite():
            cases.append(case)
    return cases


def _case(problem: Problem, given: Input, solved: CallResult, spanning: list[CallResult]) -> Case:
    if given.raises:
        if not (solved.failure and given.raises in solved.failure.bases):
            message = f"the solution does not raise {given.raises} in {given.name!r}"
            raise DefectError.at(["solution"], message)
        return Case(given)
    for outcome in solved, *spanning:
        if failure := outcome.failure:
            if outcome is not solved:
                raise failure_at(["accept"], "one of these", failure._replace(line=None))
            if failure.line:
                raise failure_at(["solution"], f"in {given.name!r} this code", failure)
            raise failure_at(given.key, "this call, or the `setup` before it,", failure)
    if not is_plain(solved.value):
        advice = (
            "only numbers, arrays, text and containers compare; write `_ = ...` to ignore a value"
        )
        raise DefectError.at(["solution"], f"{given.name!r} gives an object, but {advice}")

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


def programs(problem: Problem, edits: Sequence[Variant] = ()) -> list[str]:
    """The solution after these edits, then the same in each accepted style that still applies.

    The rounding that the problem asks for is left out, so that results can be scaled and compared.
    """
    edited = [problem.solution]
    for edit in edits:
        edited = [new for old in edited if edit.applies_to(old) for new in edit.programs(old)]
    styles = [style for style in problem.accept if not (edits and style.code)]
    restyled = [
        new
        for old in edited
        for style in styles
        if style.applies_to(old)
        for new in style.programs(old)
    ]
    return [_unrounded(program, problem.decimals) for program in dict.fromkeys(edited + restyled)]


def _unrounded(program: str, decimals: int | None) -> str:
    tree = None if decimals is None else parse(program)
    return ast.unparse(Unrounded(decimals).visit(tree)) if tree else program
