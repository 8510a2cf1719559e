"""Runs the solution on inputs, which makes them cases."""

import ast
import math
import pickle
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem, Variant
from mlkata.grading.comparison import Band, flatten
from mlkata.grading.suite.author_process import AuthorProcess, failure_at
from mlkata.grading.suite.cases import Case, Input
from mlkata.grading.syntax import Unrounded, parse
from mlkata.grading.tolerances import margins, precision_of
from mlkata_sandbox.protocol import Call, CallResult, PackedCalls
from mlkata_sandbox.values import Table, is_plain

_LESS_THAN_ONE = 0.4
_LEAST_ROOM = 10_000
_ROOM_FOR_A_BYTE = 80  # One byte can be a row of an array, which a learner may return as a list.
_WORTH_SHOWING = 1e-3  # The relative width of a range of right answers.


def solve(
    problem: Problem, author: AuthorProcess, inputs: Sequence[Input], *, drop_doubtful: bool = False
) -> list[Case]:
    """`drop_doubtful` is for inputs at sizes of our choosing, where the solution may not work."""
    packed = PackedCalls.of(each.call for each in inputs)
    spanning = programs(problem)
    runs = {
        code: author.run(code, problem.function, packed)
        for code in dict.fromkeys([problem.solution, *spanning])
    }
    cases = []
    for index, given in enumerate(inputs):
        solved = runs[problem.solution][index]
        try:
            case = _case(problem, author, given, solved, [runs[code][index] for code in spanning])
        except DefectError:
            if drop_doubtful and given.size is not None:
                continue
            raise
        if not drop_doubtful or given.size is None or _is_ordinary(solved.value):
            cases.append(case)
    return cases


def _case(
    problem: Problem,
    author: AuthorProcess,
    given: Input,
    solved: CallResult,
    spanning: list[CallResult],
) -> Case:
    if given.raises:
        if not (solved.failure and given.raises in solved.failure.bases):
            message = f"the solution does not raise {given.raises} in {given.name!r}"
            raise DefectError.at(["solution"], message)
        return Case(replace(given, call=given.call._replace(room=_room_for(None, given.call))))
    for result in solved, *spanning:
        if failure := result.failure:
            if result is not solved:
                raise failure_at(["accept"], "one of these", failure._replace(line=None))
            if failure.line:
                raise failure_at(["solution"], f"in {given.name!r} this code", failure)
            raise failure_at(given.key, "this call, or the `setup` before it,", failure)
    if not is_plain(solved.value):
        advice = (
            "only numbers, text, arrays, tables and containers compare; "
            "write `_ = ...` to ignore a value"
        )
        raise DefectError.at(["solution"], f"{given.name!r} gives an object, but {advice}")

    def run(code: str, calls: Sequence[Call]) -> list[CallResult]:
        return author.run(code, problem.function, PackedCalls.of(calls))

    tolerance, absolute = margins(
        given.tolerance,
        precision_of([given.call.bindings, solved.value], problem.packages),
        given.call,
        solved.value,
        solve=partial(run, problem.solution),
        other_answers=(run(code, [given.call])[0] for code in problem.alternatives),
    )
    exact = Band.spanning([flatten(result.value) for result in spanning])
    if problem.decimals is None:
        # A count of ten million that is out by one is still wrong.
        most = max(_LESS_THAN_ONE, tolerance.absolute) if _is_count(solved.value) else math.inf
        accepted = exact.widened(tolerance, absolute=absolute, at_most=most)
    else:
        most = 0.1 ** (problem.decimals + 1)
        accepted = exact.rounded(problem.decimals).widened(tolerance, at_most=most)
    spread = None
    if exact.layout == ():
        low, high = float(exact.low), float(exact.high)
        spread = (low, high) if high - low > _WORTH_SHOWING * abs(high) else None
    call = given.call._replace(room=_room_for(solved.value, given.call))
    if solved.changed and "keep-inputs" not in problem.rules:
        call = call._replace(watch_bindings=False)  # Changing a model, say, is part of the task.
    return Case(replace(given, call=call, tolerance=tolerance), solved.value, accepted, spread)


def _room_for(expected: object, call: Call) -> int:
    """Enough for the answer in the costliest containers, or for a slip such as a missing mean.

    This bounds what comparing, diagnosing and showing a learner's results can cost the server.
    """
    expected_bytes, input_bytes = (len(pickle.dumps(each)) for each in (expected, call.bindings))
    return _LEAST_ROOM + _ROOM_FOR_A_BYTE * expected_bytes + input_bytes


def _is_ordinary(value: Any) -> bool:
    """In a table, nan is a missing value. Elsewhere it means that the solution did not work."""
    return isinstance(value, Table) or flatten(value).is_finite()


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
