"""Compares results by value, whatever they are held in.

`flatten` splits a result in two. Its *layout* is everything that must match exactly: shapes, dict
keys, text and a table's labels. Its *numbers* are all the rest, in one array. A `Band` is a layout
with a lower and an upper bound for each number, so it can stand for a tolerance, for a range of
accepted answers, or for both.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from mlkata.catalog.problem import Tolerance
from mlkata_sandbox.values import (
    PLACES_IN_A_LABEL,
    Array,
    Label,
    Network,
    Table,
    TableColumn,
    Tensor,
)

Numbers = np.ndarray[Any, np.dtype[np.float64]]
"""A flat array, or one of no dimensions where the result is a single number."""

_NO_NUMBERS = np.empty(0)
_NUMBER_TYPES = {float, int, bool}
_ROUNDING_TIE = 1e-9


@dataclass(frozen=True)
class Structure:
    """The layout of anything that is not a number or a block of numbers."""

    kind: str
    """`sequence`, `dict`, `complex`, `Series`, `DataFrame`, or `value` for text and the like."""
    contents: Hashable
    table: Table | None = field(default=None, compare=False)


ResultLayout = tuple[int, ...] | Structure


class Flat(NamedTuple):
    """A result taken apart for comparing: its numbers in one row, and everything else about it."""

    layout: ResultLayout
    numbers: Numbers

    def is_finite(self) -> bool:
        return bool(np.isfinite(self.numbers).all())


def flatten(value: object) -> Flat:
    """Lists, tuples, arrays and tensors are alike here, and so are int, float and bool."""
    if isinstance(value, float | int):
        return Flat((), np.array(float(value)))
    if isinstance(value, np.ndarray):
        return _flatten_array(np.asarray(value))
    if isinstance(value, list | tuple):
        if set(map(type, value)) <= _NUMBER_TYPES:
            return Flat((len(value),), np.array(value, dtype=float))
        items = [flatten(item) for item in value]
        return Flat(_sequence_of([item.layout for item in items]), joined(items))
    if isinstance(value, dict):
        keys = sorted(value, key=_key_order)
        items = [flatten(value[key]) for key in keys]
        layout = Structure("dict", (tuple(keys), tuple(item.layout for item in items)))
        return Flat(layout, joined(items))
    if isinstance(value, Network):  # Right answers name their layers differently.
        return flatten(list(value.state.values()))
    if isinstance(value, Table):
        return _flatten_table(value)
    return Flat(
        Structure("value", frozenset(value) if isinstance(value, set) else value), _NO_NUMBERS
    )


def _sequence_of(layouts: Sequence[ResultLayout]) -> ResultLayout:
    first = layouts[0]
    if isinstance(first, tuple) and all(layout == first for layout in layouts):
        return (len(layouts), *first)
    return Structure("sequence", tuple(layouts))


def _flatten_array(array: Array) -> Flat:
    if array.dtype.kind == "U":
        return flatten(array.tolist())
    if array.dtype.kind == "c":
        # Eigenvalue routines give real answers as complex numbers.
        if (np.abs(array.imag) > 1e-12).any():
            numbers = np.concatenate([array.real.ravel(), array.imag.ravel()], dtype=float)
            return Flat(Structure("complex", array.shape), numbers)
        array = array.real
    numbers = array.ravel() if array.ndim else array
    return Flat(array.shape, numbers.astype(float, copy=False))


def _flatten_table(table: Table) -> Flat:
    """Labels and their order count. Dtypes, and the names of a Series and an index, do not."""
    rows = tuple(map(_labels, _levels(table)))
    names = [column.name for column in table.columns] if table.kind == "DataFrame" else []
    columns = [_flatten_cells(column.cells) for column in table.columns]
    layouts = tuple(column.layout for column in columns)
    contents = rows, _labels(names), layouts
    if columns and all(isinstance(layout, tuple) for layout in layouts):
        numbers = np.column_stack([column.numbers for column in columns]).ravel()  # As an array's.
    else:
        numbers = joined(columns)
    return Flat(Structure(table.kind, contents, table), numbers)


def _flatten_cells(cells: Array | list[Any]) -> Flat:
    if isinstance(cells, np.ndarray) or set(map(type, cells)) <= _NUMBER_TYPES:
        return flatten(cells)
    layouts: list[Hashable] = []
    items = []
    for cell in cells:
        if type(cell) in (str, Label):  # Most cells, so they are not wrapped.
            layouts.append(cell)
        else:
            items.append(flatten(cell))
            layouts.append(items[-1].layout)
    return Flat(Structure("cells", tuple(layouts)), joined(items))


def _levels(table: Table) -> list[Array | list[Any]]:
    """The row labels, level by level. Tuples count as levels, and with no rows there are none."""
    levels = [level.cells for level in table.index]
    first = levels[0]
    if len(first) == 0:
        return []
    if len(levels) == 1 and all(type(it) is tuple and len(it) == len(first[0]) for it in first):
        return [list(level) for level in zip(*first, strict=True)] or levels
    return levels


def _labels(labels: Array | list[Any]) -> Hashable:
    """Equal for labels that are equal in value, such as 1 and 1.0, or nan and nan."""
    layout, numbers = _flatten_cells(labels)
    with np.errstate(over="ignore"):
        rounded = np.round(numbers, PLACES_IN_A_LABEL) + 0.0
    return layout, np.where(np.isnan(rounded), np.nan, rounded).tobytes()


def label_key(label: object) -> Hashable:
    """Equal for labels of a row or a column that are equal in value, such as 1 and 1.0."""
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, tuple):
        return tuple(map(label_key, label))
    if isinstance(label, str | Label):
        return label
    if isinstance(label, int | float):
        return None if math.isnan(label) else round(float(label), PLACES_IN_A_LABEL)
    return _labels([label])


def _key_order(key: object) -> str:
    """The same for keys that are equal, so that equal dicts are put in one order."""
    if isinstance(key, tuple):
        return f"({', '.join(map(_key_order, key))})"
    if isinstance(key, Label):
        return key.key
    return repr(key + 0.0 if isinstance(key, int | float) else key)


def joined(items: Sequence[Flat]) -> Numbers:
    return np.concatenate([_NO_NUMBERS, *(item.numbers for item in items)], axis=None)


def fits(got: ResultLayout, wanted: ResultLayout) -> bool:
    """Whether the layouts match. A table also passes for its values where no labels are wanted."""
    if got == wanted:
        return True
    if isinstance(got, tuple):  # An empty list cannot say how wide its rows would have been.
        return got == (0,) and isinstance(wanted, tuple) and wanted[:1] == (0,)
    if got.table:
        return not (isinstance(wanted, Structure) and wanted.table) and (
            _without_labels(got.table) == wanted
        )
    pairs = _paired_items(got, wanted)
    return bool(pairs) and all(fits(one, other) for one, other in pairs)


def _without_labels(table: Table) -> ResultLayout | None:
    if table.kind == "Series":
        return flatten(table.columns[0].cells).layout
    are_numbers = (_flatten_cells(each.cells).layout == table.shape[:1] for each in table.columns)
    return table.shape if all(are_numbers) else None


def _paired_items(got: Structure, wanted: ResultLayout) -> list[tuple[ResultLayout, ResultLayout]]:
    """The layouts of corresponding items, or none if the two containers differ."""
    match got, wanted:
        case Structure("sequence", tuple(items)), (length, *row) if length == len(items):
            return [(item, tuple(row)) for item in items]
        case Structure("sequence", tuple(items)), Structure("sequence", tuple(others)):
            return list(zip(items, others, strict=True)) if len(items) == len(others) else []
        case Structure("dict", (keys, tuple(items))), Structure(
            "dict", (other_keys, tuple(others))
        ):
            return list(zip(items, others, strict=True)) if keys == other_keys else []
    return []


def blocks(value: object) -> Iterator[Numbers]:
    """A result's numbers, in `flatten`'s order, in groups that share a scale.

    An array or a list of numbers is one group. A tuple or a dict holds separate results.
    """
    if isinstance(value, dict):
        value = tuple(value[key] for key in sorted(value, key=_key_order))
    if isinstance(value, tuple) or (
        isinstance(value, list) and not set(map(type, value)) <= _NUMBER_TYPES
    ):
        for item in value:
            yield from blocks(item)
    else:
        yield flatten(value).numbers.ravel()


def shaped_like(got: Any, expected: Any) -> Any:
    """A result of the right layout in the solution's containers, whichever the learner chose."""
    if isinstance(expected, Network):
        state = shaped_like(got, list(expected.state.values()))
        return replace(expected, state=dict(zip(expected.state, state, strict=True)))
    if isinstance(got, Network):
        got = list(got.state.values())
    if isinstance(expected, Table):
        columns = list(map(_column_like, got.columns, expected.columns))
        return replace(expected, columns=columns)
    if isinstance(got, Table):
        cells = [column.cells for column in got.columns]
        got = cells[0] if got.kind == "Series" else np.column_stack(cells)
    if isinstance(expected, dict):
        return {key: shaped_like(got[key], item) for key, item in expected.items()}
    if isinstance(expected, list | tuple):
        return type(expected)(map(shaped_like, got, expected))
    layout, numbers = flatten(got)
    if isinstance(layout, Structure) and layout.kind == "value":
        return expected  # They are equal, and a label's text could make the checker fail.
    if not isinstance(layout, tuple):
        return np.asarray(got) if isinstance(got, Tensor) else got
    values = _cast_if_exact(numbers.reshape(layout), np.asarray(expected).dtype)
    if isinstance(expected, Tensor):
        return Tensor.of(values, values.dtype.name, requires_grad=False)
    return values if isinstance(expected, np.ndarray) else values.item()


def _cast_if_exact(values: Numbers, dtype: np.dtype[Any]) -> Array:
    """Floats are cast regardless, since PyTorch refuses to mix their widths."""
    with np.errstate(all="ignore"):
        cast = values.astype(dtype)
    return cast if dtype.kind == "f" or np.array_equal(cast, values) else values


def _column_like(got: TableColumn, expected: TableColumn) -> TableColumn:
    """Only the learner's numbers are used, so nothing of theirs can make the checker fail."""
    layout, numbers = _flatten_cells(got.cells)
    if isinstance(layout, tuple):
        dtype = expected.cells.dtype if isinstance(expected.cells, np.ndarray) else numbers.dtype
        cells = _cast_if_exact(numbers, dtype)
        return TableColumn(expected.name, cells, cells.dtype.name)
    if np.array_equal(numbers, _flatten_cells(expected.cells).numbers, equal_nan=True):
        return expected
    return TableColumn(expected.name, list(map(shaped_like, got.cells, expected.cells)), "object")


class Band(NamedTuple):
    """The results that are accepted: one layout, and bounds for each number."""

    layout: ResultLayout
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
        return cls(layout, low, high)

    def contains(self, result: Flat, *, scale: float = 1, slack: float = 0) -> bool:
        """nan matches only nan, and inf only the same inf.

        The bounds are first multiplied by `scale`, and then moved apart by `slack`.
        """
        if not fits(result.layout, self.layout):
            return False
        got, low, high = result.numbers, self.low, self.high
        if got.size == 0:
            return True
        # One number settles most mismatches, in a tenth of the time that arrays take.
        if not _inside(got.item(-1), low.item(-1), high.item(-1), scale, slack):
            return False
        return got.size == 1 or bool(_inside(got, low, high, scale, slack).all())

    def widened(
        self, tolerance: Tolerance, *, absolute: Numbers | None = None, at_most: float = math.inf
    ) -> "Band":
        """`absolute` gives each number a bound of its own, in place of the tolerance's."""
        least = tolerance.absolute if absolute is None else absolute.reshape(self.low.shape)

        def margin(bound: Numbers) -> Any:
            relative = np.where(np.isfinite(bound), np.abs(bound), 0) * tolerance.relative
            return np.minimum(np.maximum(relative, least), min(at_most, 1e300))

        return Band(self.layout, self.low - margin(self.low), self.high + margin(self.high))

    def rounded(self, decimals: int) -> "Band":
        """At a tie, the last bits of a right computation may fall on either side."""
        low, high = self.low - _ROUNDING_TIE, self.high + _ROUNDING_TIE
        return Band(self.layout, np.round(low, decimals), np.round(high, decimals))


def _inside(
    got: Numbers | float, low: Numbers | float, high: Numbers | float, scale: float, slack: float
) -> Any:
    if scale != 1 or slack:
        low, high = (low, high) if scale > 0 else (high, low)
        low, high = low * scale - slack, high * scale + slack
    return (low <= got) & (got <= high) | (got != got) & (low != low)
