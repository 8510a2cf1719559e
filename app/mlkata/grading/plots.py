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
    batch = PackedCalls.of(Call(_coordinates(series), setup=setup) for series in plot.series)
    expected = suite.once("plot", lambda author: _expected(problem, author, batch))
    with LearnerProcess(suite.sandbox, problem, code) as process:
        outcomes = dict(enumerate(process.call(batch)))
    curves = [
        Curve(
            label=series.label,
            style=series.style,
            expected=expected[index],
            got=_points(outcomes.get(index, CallResult())),
            is_data=not _uses(problem, f"{setup}\nseries = {_coordinates(series)}"),
        )
        for index, series in enumerate(plot.series)
    ]
    return Picture(**plot.model_dump(exclude={"setup", "series"}), curves=curves)


def _coordinates(series: Series) -> str:
    return f"(({series.x}), ({series.y}))"


def _expected(problem: Problem, author: AuthorProcess, batch: PackedCalls) -> list[Points]:
    expected = []
    for index, outcome in enumerate(author.run(problem.solution, problem.function, batch)):
        key = ("plot", "series", index)
        if outcome.failure:
            raise failure_at(key, "this series", outcome.failure)
        if not (points := _points(outcome)):
            advice = f"`x` and `y` must be flat, equally long, and at most {_MOST_POINTS} numbers"
            raise DefectError.at(key, advice)
        expected.append(points)
    return expected


def _points(outcome: CallResult) -> Points | None:
    match flatten(outcome.value):
        case (2, length), numbers if 0 < length <= _MOST_POINTS:
            values = [value if math.isfinite(value) else None for value in numbers.tolist()]
            return Points(x=values[:length], y=values[length:])
    return None


def _uses(problem: Problem, code: str) -> bool:
    nodes = Source(code, ["series"]).nodes
    return any(isinstance(node, ast.Name) and node.id in problem.function for node in nodes)
