"""Evaluates a tree at many points at once.

The last three axes of every array run over the points, the rows and the columns. A number has one
row and one column, and a vector has one row. Each enclosing sum adds an axis in front.

Counts differ from point to point, so every axis is padded to the largest count. The padding may
hold anything, and is masked wherever entries are combined.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlkata.derivation.functions import FUNCTIONS
from mlkata.derivation.shapes import ANY, MATRIX_OPERATIONS, UNIT, Shape, inner_size
from mlkata.derivation.tree import (
    WHOLE,
    Counter,
    Entry,
    Node,
    Number,
    Ones,
    Operation,
    Reduction,
    UnreadableError,
    Variable,
    as_vector,
)

Values = NDArray[np.float64]

POINTS = 48
LARGEST_COUNT = 6
MAX_TERMS = 256
MAX_MATRIX_TERMS = 36
MAX_INVERTED_TERMS = 6

# A matrix is singular when its smallest singular value is below this share of its largest.
_SINGULAR = 1e-9
_IDENTITY = np.eye(LARGEST_COUNT)
_PLACES = np.arange(LARGEST_COUNT)
_EVERY_POINT = np.ones((POINTS, 1, 1), dtype=bool)


def _cases(*parts: Any) -> Any:
    """Each value is followed by its condition, except for a last value that needs none."""
    otherwise = parts[-1] if len(parts) % 2 else math.nan
    return np.select([condition != 0 for condition in parts[1::2]], parts[:-1:2], otherwise)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda *terms: reduce(np.add, terms),
    "multiply": lambda *factors: reduce(np.multiply, factors),
    "negate": np.negative,
    "divide": np.divide,
    "power": np.power,
    "cases": _cases,
    **{name: function.compute for name, function in FUNCTIONS.items()},
}


class OutOfRangeError(UnreadableError):
    """An index passes the end of a symbol, whether it counts from 0 or from 1."""

    def __init__(self) -> None:
        super().__init__(
            "An index goes out of range. Count from 1 up to the number of items, "
            "or from 0 up to one less."
        )


def evaluate(
    node: Node,
    symbols: Mapping[str, Values],
    free: Mapping[str, Values],
    entry: Sequence[Values] = (),
) -> Values:
    """One number for each point. The node's shapes must fit.

    `free` places each free index, and `entry` picks a place on each axis of the shape, both from 1.
    Written indices count from 1, or from 0 where only that keeps them all in range.
    """
    node = as_vector(node)

    def counting_from(origin: int) -> Values:
        counters = {letter: _per_point(place + (origin - 1)) for letter, place in free.items()}
        with np.errstate(all="ignore"):
            array = _Scope(symbols, counters, origin, _EVERY_POINT).value(node)
        picked = _pick(array, [_per_point(place - 1).astype(int) for place in entry])
        values: Values = (picked * _EVERY_POINT).reshape(POINTS)
        return values

    try:
        return counting_from(1)
    except OutOfRangeError:
        return counting_from(0)


def agree(got: Values, expected: Values) -> NDArray[np.bool_]:
    """The tolerance leaves room for a small epsilon inside a logarithm."""
    with np.errstate(all="ignore"):
        is_near = (abs(got - expected) <= 1e-5 * abs(expected) + 1e-10) & np.isfinite(expected)
    alike: NDArray[np.bool_] = is_near | (got == expected) | (np.isnan(got) & np.isnan(expected))
    return alike


@dataclass(frozen=True)
class _Scope:
    symbols: Mapping[str, Values]
    counters: Mapping[str, Any]
    origin: int
    active: NDArray[np.bool_]
    """Which terms of the enclosing sums count at each point. The others are padding."""

    def value(self, node: Node) -> Any:
        if node.shape and node.free and self.active.size > MAX_MATRIX_TERMS * POINTS:
            raise UnreadableError("Vectors and matrices may sit inside at most two sums.")
        match node:
            case Operation(name, arguments) if name in MATRIX_OPERATIONS:
                return self._of_matrices(name, *arguments)
            case Operation(name, arguments):
                return _OPERATIONS[name](*map(self.value, arguments))
            case Number(value):
                return np.float64(value)
            case Counter(letter):
                return self.counters[letter]
            case Variable(name, sizes, indices):
                return self._indexed(self.symbols[name], sizes, indices)
            case Entry(array, indices):
                return self._indexed(self.value(array), array.shape, indices)
            case Ones(sizes, is_identity):
                lengths = [1 if size == UNIT else LARGEST_COUNT for size in sizes]
                return _IDENTITY if is_identity else np.atleast_2d(np.ones(lengths))
        assert isinstance(node, Reduction)
        return self._reduce(node)

    def _indexed(self, array: Any, sizes: Shape, indices: tuple[Node, ...]) -> Any:
        return _pick(array, list(map(self._place, indices, sizes)))

    def _place(self, index: Node, size: str) -> Any:
        if index == WHOLE:
            return None
        place = self.value(index) - self.origin
        is_inside = (place >= 0) & (place < self._count(size))
        if (self.active > is_inside).any():
            raise OutOfRangeError
        return np.where(is_inside, place, 0).astype(int)

    def _count(self, size: str) -> Any:
        return LARGEST_COUNT if size == ANY else 1 if size == UNIT else self.symbols[size]

    def _reduce(self, node: Reduction) -> Any:
        """An infinite sum is cut off at the most terms that we allow."""
        if not node.free and self.active is not _EVERY_POINT:
            return replace(self, active=_EVERY_POINT)._reduce(node)
        first, last = self.value(node.first), self.value(node.last)
        count = MAX_TERMS if node.last == Number(math.inf) else max(1, np.max(last - first) + 1)
        if count * self.active.size > MAX_TERMS * POINTS:
            raise UnreadableError(f"Sums and products may have at most {MAX_TERMS} terms in all.")
        counter = first + np.arange(count).reshape(-1, *[1] * self.active.ndim)
        active = self.active & (counter <= last)
        inner = replace(self, counters={**self.counters, node.letter: counter}, active=active)
        combine = np.add if node.name == "sum" else np.multiply
        return combine.reduce(np.where(active, inner.value(node.body), combine.identity))

    def _of_matrices(self, name: str, node: Node, other: Node | None = None) -> Any:
        if other:
            return self._product(node, other)
        shape, array = node.shape, self.value(node)
        is_flat = array.shape[-2] == 1
        match name:
            case "transpose" | "ravel":
                return array if is_flat else _swapped(array)
            case "column":
                return _swapped(array) if is_flat else array
            case "diag":
                diagonal = np.where(_IDENTITY, array, 0)
                return diagonal if is_flat else diagonal.sum(axis=-2, keepdims=True)
        is_inside = self._inside(shape)
        array = np.where(is_inside, array, 0)
        match name:
            case "norm":
                return np.linalg.norm(array, axis=(-2, -1), keepdims=True)
            case "trace":
                return np.trace(array, axis1=-2, axis2=-1)[..., None, None]
        if array.size > MAX_INVERTED_TERMS * POINTS * _IDENTITY.size:
            raise UnreadableError("An inverse or a determinant may sit inside at most one sum.")
        if name == "det":
            return np.linalg.det(np.where(is_inside, array, _IDENTITY))[..., None, None]
        inverse, rank = _pseudo_inverse(array)
        is_defined = np.isfinite(array).all(axis=(-2, -1), keepdims=True)
        if name == "inverse":
            is_defined = is_defined & (rank == self._count(shape[0]))
        return np.where(is_defined, inverse, math.nan)

    def _product(self, left: Node, right: Node) -> Any:
        size = inner_size(left.shape, right.shape)
        assert size
        is_inside = self._inside((size,))
        rows = np.where(is_inside, self.value(left), 0)
        if len(right.shape) == 1:
            return np.where(is_inside, self.value(right), 0) @ _swapped(rows)
        return rows @ np.where(_swapped(is_inside), self.value(right), 0)

    def _inside(self, shape: Shape) -> Any:
        """Which entries are not padding."""
        rows, columns = (
            _EVERY_POINT if size == UNIT else _EVERY_POINT & (self._count(size) > _PLACES)
            for size in (UNIT, *shape)[-2:]
        )
        return _swapped(rows) & columns


def _pseudo_inverse(array: Any) -> tuple[Any, Any]:
    """The pseudo-inverse and the rank. Padding of zeros changes neither."""
    left, values, right = np.linalg.svd(np.nan_to_num(array, posinf=0, neginf=0))
    values = values[..., None, :]
    counts = values > _SINGULAR * values[..., :1]
    inverse = (_swapped(right) * np.where(counts, 1 / values, 0)) @ _swapped(left)
    return inverse, counts.sum(axis=-1, keepdims=True)


def _pick(array: Any, places: Sequence[Any]) -> Any:
    """Takes one place, counted from 0, along each axis for which a place is given."""
    for axis, place in zip(range(-len(places), 0), places, strict=True):
        if place is not None:
            rank = max(array.ndim, place.ndim)
            array, place = (part[(None,) * (rank - part.ndim)] for part in (array, place))
            array = np.take_along_axis(array, place, axis)
    is_column = len(places) == 2 and places[0] is None and places[1] is not None
    return _swapped(array) if is_column else array


def _swapped(array: Any) -> Any:
    return np.swapaxes(array, -2, -1)


def _per_point(values: Values) -> Values:
    return values.reshape(POINTS, 1, 1)
