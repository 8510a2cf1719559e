"""Plain data: the only thing that leaves a child.

A result is made of numbers, text, arrays, built-in containers and the stand-ins below.

A stand-in holds what a library's object holds, so the server can compare and show a tensor or a
table without importing PyTorch or pandas. It turns back into the real thing when it is unpickled
in a child, which is how a generator's tensor reaches a learner's function.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

Array = np.ndarray[Any, Any]
SCALARS = frozenset({type(None), bool, int, float, str})
PLACES_IN_A_LABEL = 9
"""Numbers in labels are compared to this many decimal places."""


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not plain data, such as a function."""

    type_name: str
    text: str = ""
    """How it prints, where that is short and says more than its type, as for a dtype."""


class Tensor(np.ndarray[Any, Any]):
    """Stands for a `torch.Tensor`. It is an array, so whatever handles arrays handles it."""

    kind: str
    """The name of its dtype in PyTorch."""
    requires_grad: bool

    @classmethod
    def of(cls, array: Array, kind: str, requires_grad: bool) -> Self:
        tensor = array.view(cls)
        tensor.kind, tensor.requires_grad = kind, requires_grad
        return tensor

    def __array_finalize__(self, source: Any) -> None:
        is_alike = isinstance(source, Tensor) and source.dtype == self.dtype
        self.kind = source.kind if is_alike else self.dtype.name
        self.requires_grad = is_alike and source.requires_grad

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        return _rebuilt, (Tensor, np.asarray(self), self.kind, self.requires_grad)


class StandIn:
    """Is pickled as a call to its library's rebuilder, with its fields."""

    def __reduce_ex__(self, _: object) -> tuple[Any, ...]:
        return _rebuilt, (type(self), *vars(self).values())


class Layer(NamedTuple):
    """A class in `torch.nn` and its arguments, which for `Sequential` are layers."""

    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Network(StandIn):
    """Stands for a `torch.nn.Module`."""

    layer: Layer
    state: dict[str, Tensor]
    """Its parameters and buffers."""
    is_training: bool


@dataclass(frozen=True, eq=False)
class Label(StandIn):
    """Stands for one of pandas's own scalars: a Timestamp, Timedelta, Period or Interval.

    Labels are equal by value, as in pandas. Their text does not settle that: `(0, 3]` equals
    `(0.0, 3.0]`, and `2020Q1` depends on when the year ends.
    """

    kind: str
    text: str
    parts: tuple[Any, ...] = ()
    """Its value, where the text is not enough: an Interval's ends and closed side, a Period's text
    and frequency, or the time in UTC of a Timestamp that has a zone."""

    @property
    def arguments(self) -> tuple[Any, ...]:
        """What its class in pandas makes it from."""
        if self.kind in ("Interval", "Period"):
            return self.parts
        return (self.text.removesuffix(" 00:00:00"),)

    @property
    def key(self) -> str:
        """The same for labels that are equal."""
        if not self.parts:
            return f"{self.kind} {self.text}"
        return " ".join([self.kind, *map(_part_key, self.parts)])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Label):
            return False
        if self.parts == other.parts and self.text == other.text:  # The usual case, and quicker.
            return self.kind == other.kind
        return self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


def _part_key(part: object) -> str:
    if isinstance(part, float):
        part = round(part, PLACES_IN_A_LABEL)
        return str(int(part) if part.is_integer() else part)
    return part.key if isinstance(part, Label) else str(part)


class TableColumn(NamedTuple):
    """One column of a table, or one level of its index."""

    name: Any
    cells: Array | list[Any]
    dtype: str
    categories: list[Any] | None = None

    @property
    def counts_from_zero(self) -> bool:
        return self.dtype == "int64" and np.array_equal(self.cells, np.arange(len(self.cells)))


@dataclass(frozen=True, eq=False)
class Table(StandIn):
    """Stands for a pandas Series, which has one column, or for a DataFrame."""

    kind: str
    index: list[TableColumn]
    columns: list[TableColumn]
    heading: Any = None
    """The name of the row of column labels."""

    @property
    def shape(self) -> tuple[int, ...]:
        rows = len(self.index[0].cells)
        return (rows,) if self.kind == "Series" else (rows, len(self.columns))


_rebuilders: dict[type, Callable[..., Any]] = {}


def rebuild(stand_in: type, rebuilder: Callable[..., Any]) -> None:
    """In a warm parent: says how a library's object is made from a stand-in's fields."""
    _rebuilders[stand_in] = rebuilder


def _rebuilt(stand_in: type, *fields: Any) -> Any:
    return _rebuilders[stand_in](*fields)


def is_plain(value: object) -> bool:
    """Whether a decoded value came through whole."""
    if isinstance(value, dict):
        return is_plain(list(value.items()))
    if isinstance(value, list | tuple | set):
        return set(map(type, value)) <= SCALARS or all(map(is_plain, value))
    if isinstance(value, Table):
        return is_plain(value.index + value.columns)
    return not isinstance(value, Opaque)
