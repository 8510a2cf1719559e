"""The values that code works out on public inputs, and how a learner's compare with the solution's.

Values say more than text. Two programs may share no line, and yet both arrive at the logits, the
probabilities and the mean. One may do in a loop what the other does at once, so an expression's
values over a whole call are joined into one stream of numbers, and streams are compared.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_CLOSE = 1e-9
_CLOSE_IN_FLOAT32 = 1e-5
_MOST_PARTS = 200


class Value(NamedTuple):
    """What sort of thing an expression gave. An empty kind means that we did not see."""

    kind: str = ""
    dimensions: int = 0

    @property
    def container(self) -> str:
        return self.kind.partition(" ")[0]

    @property
    def is_array(self) -> bool:
        return self.container in ("array", "tensor") or self.is_table

    @property
    def is_table(self) -> bool:
        """Whether it has labels, of which a recording keeps nothing."""
        return self.container in ("Series", "DataFrame")

    @property
    def is_object(self) -> bool:
        """Whether it is an instance of a library's class, such as a model."""
        return self.kind[:1].isupper() and self.kind != "NoneType" and not self.is_container

    @property
    def is_number(self) -> bool:
        return self.kind in ("int", "float")

    @property
    def is_sequence(self) -> bool:
        return self.container in ("list", "tuple", "str", "range")

    @property
    def is_container(self) -> bool:
        return self.is_array or self.is_sequence or self.kind in ("set", "dict", "Counter")


class Stream(NamedTuple):
    """All that one expression gave in one call."""

    kind: str
    shapes: list[tuple[int, ...]]
    """Of each value, or just one if they are all alike."""
    numbers: Floats | None
    """None for what is not numbers, or is too many."""

    @property
    def value(self) -> Value:
        return Value(self.kind, len(self.shapes[0]) if self.shapes else 0)

    @property
    def all_numbers(self) -> Floats:
        return np.empty(0) if self.numbers is None else self.numbers

    @property
    def first_numbers(self) -> Floats:
        return self.all_numbers[: math.prod(self.shapes[0]) if self.shapes else 0]

    def pieces(self) -> list[Floats]:
        """The first values, each in its own shape."""
        if self.numbers is None or not self.numbers.size:
            return []
        if len(self.shapes) == 1:
            return list(self.numbers.reshape(-1, *self.shapes[0])[:_MOST_PARTS])
        ends = np.cumsum([int(np.prod(shape)) for shape in self.shapes])
        pieces = np.split(self.numbers, ends[:-1])
        return [each.reshape(shape) for each, shape in zip(pieces, self.shapes, strict=True)]


@dataclass
class Recording:
    """One call of some code."""

    streams: Mapping[str, Stream] = field(default_factory=dict)
    """By site, in the order in which each was first worked out."""
    variables: Mapping[str, Value] = field(default_factory=dict)
    """By "function:name", as the function ended."""

    @classmethod
    def read(cls, reply: Any) -> "Recording":
        """A learner's child may have sent anything, which then counts as nothing."""
        try:
            streams, variables = reply
            return cls(
                {str(site): _stream(*stream) for site, stream in streams.items()},
                {str(name): Value(str(kind), int(n)) for name, (kind, n) in variables.items()},
            )
        except (TypeError, ValueError, AttributeError, OverflowError):
            return cls()

    @cached_property
    def numeric(self) -> dict[str, Stream]:
        return {
            site: stream
            for site, stream in self.streams.items()
            if stream.numbers is not None and stream.numbers.size
        }

    def has(self, numbers: Floats) -> bool:
        """Whether some expression gave these numbers: in this order, transposed, or repeated."""
        for size, known in self._by_size.items():
            if numbers.size % size == 0:
                rounds = numbers.reshape(-1, size)
                if (
                    self._equal(known, rounds[0]).all(axis=1).any()
                    and self._equal(rounds, rounds[0]).all()
                ):
                    return True
        return False

    def shared_sums(self, sums: Floats) -> float:
        """How many of these sums also belong to one of our values, or to a row or an entry of it.

        This is a cheap measure of how far another program agrees with this one. Whole numbers
        agree by chance, so they count for less.
        """
        known = self._sums
        if not known.size:
            return 0
        sums = sums[np.isfinite(sums)]
        above = np.searchsorted(known, sums - self._closeness * np.abs(sums)).clip(
            max=known.size - 1
        )
        shared = set(known[above[self._equal(known[above], sums)]].tolist())
        return sum(0.3 if each.is_integer() else 1 for each in shared)

    def begins_with(self, numbers: Floats) -> bool:
        """Whether some expression gave these numbers first."""
        return any(
            self._equal(known[:, : numbers.size], numbers).all(axis=1).any()
            for size, known in self._by_size.items()
            if size >= numbers.size
        )

    def _equal(self, a: Floats, b: Floats) -> NDArray[np.bool_]:
        with np.errstate(all="ignore"):
            is_close = (np.abs(a - b) <= self._closeness * np.abs(b)) & np.isfinite(b)
        return np.asarray((a == b) | is_close, dtype=bool)

    @cached_property
    def _closeness(self) -> float:
        has_tensors = any(each.value.container == "tensor" for each in self.streams.values())
        return _CLOSE_IN_FLOAT32 if has_tensors else _CLOSE

    @cached_property
    def _by_size(self) -> dict[int, Floats]:
        grouped: dict[int, list[Floats]] = {}
        for stream in self.numeric.values():
            for numbers in arrangements(stream):
                grouped.setdefault(numbers.size, []).append(numbers)
        return {size: np.array(group) for size, group in grouped.items()}

    @cached_property
    def _sums(self) -> Floats:
        sums: list[Any] = [[]]
        with np.errstate(all="ignore"):
            for stream in self.numeric.values():
                assert stream.numbers is not None
                for piece in [stream.numbers, *stream.pieces()[-3:], *stream.pieces()[:3]]:
                    for block in piece, np.abs(piece):
                        sums += [block.sum(), block.ravel()[:_MOST_PARTS]]
                        if block.ndim > 1:
                            sums += [block.sum(axis=0), block.sum(axis=-1)]
        joined = np.concatenate(sums, axis=None)
        return np.unique(joined[np.isfinite(joined)])


def is_inexact(numbers: Floats) -> bool:
    return bool((numbers != numbers.round()).any())


def arrangements(stream: Stream) -> list[Floats]:
    """A stream's numbers as they came, and as a loop over the last axis would meet them."""
    if stream.numbers is None or not stream.numbers.size:
        return []
    if len(stream.shapes) == 1 and len(stream.shapes[0]) > 1:
        return [stream.numbers, stream.numbers.reshape(-1, stream.shapes[0][-1]).T.ravel()]
    return [stream.numbers]


def _stream(kind: Any, shapes: Any, numbers: Any) -> Stream:
    shapes = [tuple(map(int, shape)) for shape in shapes]
    return Stream(
        str(kind), shapes, None if numbers is None else np.asarray(numbers, float).ravel()
    )
