"""Draws the learner's function beside the solution's. Only public inputs are used."""

import ast
import math

from mlkata.catalog.problem import Problem, Series
from mlkata.grading.attempt import Attempt, OnSlow
from mlkata.grading.comparison import flatten
from mlkata.grading.suite import Suite
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import Curve, Picture, Points
from mlkata.grading.workshop import BrokenProblemError, Workshop
from mlkata_sandbox.protocol import Batch, Call, Outcome

_MOST_POINTS = 2000


def draw(suite: Suite, code: str, on_slow: OnSlow) -> Picture:
    problem, plot = suite.problem, suite.problem.plot
    assert plot
    setup = f"{problem.setup or ''}\n{plot.setup or ''}"
    batch = Batch.of(Call(_coordinates(series), setup=setup) for series in plot.series)
    expected = suite.once("plot", lambda workshop: _expected(problem, workshop, batch))
    with Attempt(suite.sandbox, problem, code, on_slow) as attempt:
        outcomes = dict(enumerate(attempt.call(batch)))
    curves = [
        Curve(
            label=series.label,
            style=series.style,
            expected=expected[index],
            got=_points(outcomes.get(index, Outcome())),
            is_data=not _uses(problem, f"{setup}\nseries = {_coordinates(series)}"),
        )
        for index, series in enumerate(plot.series)
    ]
    return Picture(**plot.model_dump(exclude={"setup", "series"}), curves=curves)


def _coordinates(series: Series) -> str:
    return f"(({series.x}), ({series.y}))"


def _expected(problem: Problem, workshop: Workshop, batch: Batch) -> list[Points]:
    expected = []
    for index, outcome in enumerate(workshop.run(problem.solution, problem.function, batch)):
        key = ("plot", "series", index)
        if outcome.failure:
            raise BrokenProblemError.of(key, "this series", outcome.failure)
        if not (points := _points(outcome)):
            advice = f"`x` and `y` must be flat, equally long, and at most {_MOST_POINTS} numbers"
            raise BrokenProblemError(key, advice)
        expected.append(points)
    return expected


def _points(outcome: Outcome) -> Points | None:
    match flatten(outcome.value):
        case (2, length), numbers if 0 < length <= _MOST_POINTS:
            values = [value if math.isfinite(value) else None for value in numbers.tolist()]
            return Points(x=values[:length], y=values[length:])
    return None


def _uses(problem: Problem, code: str) -> bool:
    nodes = Source(code, ["series"]).nodes
    return any(isinstance(node, ast.Name) and node.id in problem.function for node in nodes)
