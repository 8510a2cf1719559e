"""Draws the learner's function beside the solution's. Only public inputs are used."""

import ast
import math

from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem, Series
from mlkata.code import Code
from mlkata.grading.comparison import flatten
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.author_process import AuthorProcess, failure_at
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import Curve, Picture, Points
from mlkata_sandbox.protocol import Call, CallResult, PackedCalls

_MOST_POINTS = 2000


def draw(suite: Suite, code: Code) -> Picture:
    problem, plot = suite.problem, suite.problem.plot
    assert plot
    setup = f"{problem.setup or ''}\n{plot.setup or ''}"
    packed = PackedCalls.of(Call(_coordinates(series), setup=setup) for series in plot.series)
    expected = suite.once("plot", lambda author: _expected(problem, author, packed))
    with LearnerProcess(suite.sandbox, problem, code) as process:
        results = dict(enumerate(process.call(packed)))
    curves = [
        Curve(
            label=series.label,
            style=series.style,
            expected=expected[index],
            got=_points(results.get(index, CallResult())),
            is_data=not _uses(problem, f"{setup}\nseries = {_coordinates(series)}"),
        )
        for index, series in enumerate(plot.series)
    ]
    return Picture(**plot.model_dump(exclude={"setup", "series"}), curves=curves)


def _coordinates(series: Series) -> str:
    return f"(({series.x}), ({series.y}))"


def _expected(problem: Problem, author: AuthorProcess, packed: PackedCalls) -> list[Points]:
    expected = []
    for index, result in enumerate(author.run(problem.solution, problem.function, packed)):
        key = ("plot", "series", index)
        if result.failure:
            raise failure_at(key, "this series", result.failure)
        if not (points := _points(result)):
            advice = f"`x` and `y` must be flat, equally long, and at most {_MOST_POINTS} numbers"
            raise DefectError.at(key, advice)
        expected.append(points)
    return expected


def _points(result: CallResult) -> Points | None:
    match flatten(result.value):
        case (2, length), numbers if 0 < length <= _MOST_POINTS:
            values = [value if math.isfinite(value) else None for value in numbers.tolist()]
            return Points(x=values[:length], y=values[length:])
    return None


def _uses(problem: Problem, code: str) -> bool:
    nodes = Source(code, ["series"]).nodes
    return any(isinstance(node, ast.Name) and node.id in problem.function for node in nodes)
