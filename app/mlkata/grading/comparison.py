"""Compares by value. A result is split into its layout, which must match, and its numbers."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from mlkata.catalog.problem import Tolerance

Numbers = Any
"""A float for one number, since that is many times faster; otherwise a flat array of floats."""

_NO_NUMBERS = np.empty(0)
_ROUNDING_TIE = 1e-9


@dataclass(frozen=True)
class Structure:
    """The layout of anything that is not a number or a block of numbers."""

    kind: str
    parts: Hashable


Layout = tuple[int, ...] | Structure


class Flat(NamedTuple):
    layout: Layout
    numbers: Numbers

    def is_finite(self) -> bool:
        if self.layout == ():
            return math.isfinite(self.numbers)
        return bool(np.isfinite(self.numbers).all())


def flatten(value: object) -> Flat:
    """Lists, tuples and arrays are alike here, and so are int, float and bool."""
    if isinstance(value, float | int):
        return Flat((), float(value))
    if isinstance(value, np.ndarray):
        return _flatten_array(value)
    if isinstance(value, list | tuple):
        if set(map(type, value)) <= {float, int, bool}:
            return Flat((len(value),), np.array(value, dtype=float))
        parts = [flatten(item) for item in value]
        layouts = tuple(part.layout for part in parts)
        if isinstance(layouts[0], tuple) and len(set(layouts)) == 1:
            return Flat((len(parts), *layouts[0]), joined(parts))
        return Flat(Structure("sequence", layouts), joined(parts))
    if isinstance(value, dict):
        keys = sorted(value, key=_key_order)
        parts = [flatten(value[key]) for key in keys]
        layout = Structure("dict", (tuple(keys), tuple(part.layout for part in parts)))
        return Flat(layout, joined(parts))
    return Flat(
        Structure("value", frozenset(value) if isinstance(value, set) else value), _NO_NUMBERS
    )


def _flatten_array(array: np.ndarray[Any, Any]) -> Flat:
    if array.dtype.kind == "U":
        return flatten(array.tolist())
    if array.dtype.kind == "c":
        # Eigenvalue routines give real answers as complex numbers.
        if (np.abs(array.imag) > 1e-12).any():
            parts = np.concatenate([array.real.ravel(), array.imag.ravel()], dtype=float)
            return Flat(Structure("complex", array.shape), parts)
        array = array.real
    if array.ndim == 0:
        return Flat((), float(array))
    return Flat(array.shape, array.ravel().astype(float, copy=False))


def _key_order(key: object) -> str:
    return repr(float(key) if isinstance(key, int) else key)


def joined(parts: Sequence[Flat]) -> Numbers:
    return np.concatenate([_NO_NUMBERS, *(part.numbers for part in parts)], axis=None)


class Band(NamedTuple):
    """The results that are accepted: one layout, and bounds for each number."""

    layout: Layout
    low: Numbers
    high: Numbers

    @classmethod
    def spanning(cls, results: Sequence[Flat]) -> "Band":
        """From the lowest to the highest of the results that are laid out like the first."""
        layout, low = results[0]
        high = low
        for other in results[1:]:
            if other.layout == layout:
                low, high = np.fmin(low, other.numbers), np.fmax(high, other.numbers)
        return cls._of(layout, low, high)

    @classmethod
    def _of(cls, layout: Layout, low: Numbers, high: Numbers) -> "Band":
        return cls(layout, float(low), float(high)) if layout == () else cls(layout, low, high)

    def contains(self, result: Flat, *, scale: float = 1, slack: float = 0) -> bool:
        """nan matches only nan, and inf only the same inf."""
        if result.layout != self.layout:
            # An empty list cannot say how wide its rows would have been.
            return (
                result.layout == (0,) and isinstance(self.layout, tuple) and self.layout[:1] == (0,)
            )
        got, low, high = result.numbers, self.low, self.high
        if self.layout == ():
            return bool(_inside(got, low, high, scale, slack))
        # One number settles most mismatches, in a tenth of the time that arrays take.
        if got.size and not _inside(got.item(-1), low.item(-1), high.item(-1), scale, slack):
            return False
        return bool(_inside(got, low, high, scale, slack).all())

    def widened(self, tolerance: Tolerance, *, at_most: float = 1e300) -> "Band":
        def margin(bound: Numbers) -> Numbers:
            relative = np.where(np.isfinite(bound), np.abs(bound), 0) * tolerance.relative
            return np.minimum(np.maximum(relative, tolerance.absolute), at_most)

        return self._of(self.layout, self.low - margin(self.low), self.high + margin(self.high))

    def rounded(self, decimals: int) -> "Band":
        """At a tie, the last bits of a right computation may fall on either side."""
        low, high = self.low - _ROUNDING_TIE, self.high + _ROUNDING_TIE
        return self._of(self.layout, np.round(low, decimals), np.round(high, decimals))


def _inside(got: Numbers, low: Numbers, high: Numbers, scale: float, slack: float) -> Any:
    if scale != 1 or slack:
        low, high = (low, high) if scale > 0 else (high, low)
        low, high = low * scale - slack, high * scale + slack
    return (low <= got) & (got <= high) | (got != got) & (low != low)
