"""Lays a Picture out for the SVG template. Positions are percentages, so type never shrinks."""

import math
from dataclasses import dataclass
from itertools import count

from mlkata.grading.verdict import Curve, Picture, Points

Point = tuple[float, float]

# The learner's values may stretch an axis by this many expected ranges before they are cut off.
_STRETCH = 2
_LARGEST = 1e300
# At most six steps, with slack for rounding.
_STEPS = 6.01


@dataclass(frozen=True)
class Axis:
    """A range that ends on round numbers, with a tick at every `step`."""

    low: float
    high: float
    step: float

    @classmethod
    def spanning(cls, expected: list[float], got: list[float]) -> "Axis":
        """Covers the expected values, and as many of the learner's as leave those readable."""
        low, high = min(expected, default=0), max(expected, default=1)
        if math.isclose(low, high, abs_tol=1 / _LARGEST):
            low, high = low - (abs(low) or 1) / 2, high + (abs(high) or 1) / 2
        reach = _STRETCH * (high - low)
        low, high = max(min([low, *got]), low - reach), min(max([high, *got]), high + reach)
        rough = (high - low) / _STEPS
        if len(expected) > 2 and all(value % 1 == 0 for value in expected + got) and any(expected):
            rough = max(rough, 1)  # Counts and labels have nothing between them.
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        # The slack keeps a rounding error from adding a whole step.
        first, last = math.floor(low / step + 1e-6), math.ceil(high / step - 1e-6)
        return cls(first * step, last * step, step)

    def percent(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(100 * min(max(share, -100), 100), 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        numbers = range(round(self.low / self.step), round(self.high / self.step) + 1)
        return [(self.percent(n * self.step), _number(n * self.step, digits=10)) for n in numbers]


@dataclass(frozen=True)
class Trace:
    """One curve as SVG paths, with a sentence that compares the learner's with the expected."""

    curve: Curve
    colour: int | str
    """Numbered from 1, except that data is always grey."""
    expected_path: str
    got_path: str
    stops_path: str
    """A dot at each of the learner's steps along a path."""
    gaps: list[float]
    """Where along the x axis the learner's values are nan or infinite."""
    comparison: str


@dataclass(frozen=True)
class Drawing:
    """All that `problem/plot.html` needs to draw a picture."""

    picture: Picture
    x: Axis
    y: Axis
    traces: list[Trace]


def draw(picture: Picture) -> Drawing:
    expected = [point for curve in picture.curves for point in _finite(curve.expected)]
    got = [point for curve in picture.curves for point in _finite(curve.got)]
    x_axis = Axis.spanning([x for x, _ in expected], [x for x, _ in got])
    y_axis = Axis.spanning([y for _, y in expected], [y for _, y in got])
    colours = count(1)
    traces = [
        Trace(
            curve,
            "data" if curve.is_data else next(colours),
            _path(curve.expected, curve.style, x_axis, y_axis),
            _path(None if curve.is_data else curve.got, curve.style, x_axis, y_axis),
            _path(curve.got if curve.style == "path" else None, "points", x_axis, y_axis),
            [x_axis.percent(x) for x in _gaps(curve)],
            _comparison(curve, x_axis, y_axis),
        )
        for curve in picture.curves
    ]
    return Drawing(picture, x_axis, y_axis, traces)


def _pairs(points: Points | None) -> list[Point | None]:
    return [
        None if x is None or y is None else (_bounded(x), _bounded(y))
        for x, y in (zip(points.x, points.y, strict=True) if points else ())
    ]


def _bounded(value: float) -> float:
    """Keeps the difference of any two values finite."""
    return min(max(value, -_LARGEST), _LARGEST)


def _finite(points: Points | None) -> list[Point]:
    return [point for point in _pairs(points) if point]


def _path(points: Points | None, style: str, x_axis: Axis, y_axis: Axis) -> str:
    """A line breaks at each gap. A stroke of no length is drawn as a dot."""
    commands, joined = [], False
    for point in _pairs(points):
        if point:
            place = f"{x_axis.percent(point[0]):g} {100 - y_axis.percent(point[1]):g}"
            commands.append(f"L{place}" if joined else f"M{place}h0")
        joined = point is not None and style != "points"
    return "".join(commands)


def _gaps(curve: Curve) -> list[float]:
    places = zip(_pairs(curve.expected), _pairs(curve.got), strict=False)
    return [expected[0] for expected, got in places if expected and not got]


def _comparison(curve: Curve, x_axis: Axis, y_axis: Axis) -> str:
    """What the picture shows, in words."""
    if curve.is_data:
        return ""
    if curve.got is None:
        return "Your code gave nothing that can be drawn."
    if len(curve.got.x) != len(curve.expected.x):
        return f"Yours has {len(curve.got.x)} points, and we expected {len(curve.expected.x)}."
    if gaps := _gaps(curve):
        return f"Yours is nan or infinite at {len(gaps)} of {len(curve.got.x)} points, marked ×."

    def distance(pair: tuple[Point, Point]) -> float:
        return math.dist(*((x_axis.percent(x), y_axis.percent(y)) for x, y in pair))

    pairs = list(zip(_finite(curve.expected), _finite(curve.got), strict=False))
    furthest = max(pairs, key=distance, default=None)
    if furthest is None or distance(furthest) < 0.5:
        return "Yours matches on these inputs."
    (x, y), (got_x, got_y) = (map(_number, point) for point in furthest)
    if x == got_x:
        return f"At {x}, yours is {got_y} and we expected {y}."
    return f"Yours reaches ({got_x}, {got_y}) where we expected ({x}, {y})."


def _number(value: float, digits: int = 4) -> str:
    return f"{value + 0:.{digits}g}".replace("-", "−")
