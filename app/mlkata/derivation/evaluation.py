"""Evaluates a tree at many points at once.

The last axis of every array runs over the points. Each enclosing sum adds an axis in front.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlkata.derivation.errors import UnreadableError
from mlkata.derivation.functions import FUNCTIONS
from mlkata.derivation.tree import Counter, Node, Number, Operation, Reduction, Variable

Values = NDArray[np.float64]

POINTS = 48
MAX_TERMS = 256

_EVERY_POINT = np.arange(POINTS)
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda *terms: reduce(np.add, terms),
    "multiply": lambda *factors: reduce(np.multiply, factors),
    "negate": np.negative,
    "divide": np.divide,
    "power": np.power,
    **{name: function.compute for name, function in FUNCTIONS.items()},
}


class _OutOfRangeError(Exception):
    pass


def evaluate(node: Node, symbols: Mapping[str, Values], free: Mapping[str, Values]) -> Values:
    """Indices count from 1, or from 0 where only that keeps them all in range."""
    for origin in (1, 0):
        counters = {letter: place + (origin - 1) for letter, place in free.items()}
        scope = _Scope(symbols, counters, origin, np.ones(POINTS, dtype=bool))
        try:
            with np.errstate(all="ignore"):
                values: Values = scope.value(node) + np.zeros(POINTS)
                return values
        except _OutOfRangeError:
            continue
    raise UnreadableError(
        "An index goes out of range. Count from 1 up to the number of items, "
        "or from 0 up to one less."
    )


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
    """Counts differ from point to point, so a sum's axis is padded with terms that do not count."""

    def value(self, node: Node) -> Any:
        match node:
            case Operation(name, arguments):
                return _OPERATIONS[name](*map(self.value, arguments))
            case Number(value):
                return np.float64(value)
            case Counter(letter):
                return self.counters[letter]
            case Variable(name, sizes, indices):
                if not indices:
                    return self.symbols[name]
                return self.symbols[name][(*map(self._place, indices, sizes), _EVERY_POINT)]
        assert isinstance(node, Reduction)
        return self._reduce(node)

    def _place(self, index: Node, size: str) -> Any:
        place = self.value(index) - self.origin
        is_inside = (place >= 0) & (place < self.symbols[size])
        if (self.active > is_inside).any():
            raise _OutOfRangeError
        return (place * is_inside).astype(int)

    def _reduce(self, node: Reduction) -> Any:
        first, last = self.value(node.first), self.value(node.last)
        count = max(1, np.max(last - first) + 1)
        if count * self.active.size > MAX_TERMS * POINTS:
            raise UnreadableError(f"Sums and products may have at most {MAX_TERMS} terms in all.")
        counter = first + np.arange(count).reshape(-1, *[1] * self.active.ndim)
        active = self.active & (counter <= last)
        inner = replace(self, counters={**self.counters, node.letter: counter}, active=active)
        combine = np.add if node.name == "sum" else np.multiply
        return combine.reduce(np.where(active, inner.value(node.body), combine.identity))
