"""How plain data travels from a child to the server.

A value is sent as a JSON tree, with the raw bytes of its arrays beside it. JSON's own scalars stand
for themselves, and everything else is a list that starts with a tag. So `(1, np.ones(2))` is
`["tuple", [1, ["array", "<f8", [2], 0]]]`, where the 0 says where the array's bytes start.

`encode` runs in the child, where a learner could have changed it. So `Decoder`, which runs in the
server, trusts nothing: it can only build plain data, and it counts what each value will cost.
"""

import json
import math
import numbers
import pickle
from collections import deque
from collections.abc import Callable, ItemsView, KeysView, ValuesView
from types import UnionType
from typing import Any

import numpy as np

from mlkata_sandbox.values import (
    SCALARS,
    Label,
    Layer,
    Network,
    Opaque,
    StandIn,
    Table,
    TableColumn,
    Tensor,
)

MAX_DEPTH = 32
_SHORT = 16
_LABEL_KINDS = {"Timestamp", "Timedelta", "Period", "Interval"}
_MOST_PARTS_OF_A_LABEL = 3
_NUMERIC_TYPES = {np.dtype(code).str: np.dtype(code) for code in "?bhilqBHILQefdFD"}

# What all the results of one request may hold. A number is counted, and not its bytes, because the
# server compares each as eight bytes, however few it arrived in.
_NUMBERS_IN_A_REQUEST = 4_000_000
_COST_OF_AN_ITEM = 64  # In numbers: an item takes Python's time, where a number takes NumPy's.
_COST_OF_A_CELL = 8


_converters: dict[type | UnionType, Callable[[Any], Any]] = {}


def convert(kinds: type | UnionType, converter: Callable[[Any], Any]) -> None:
    """In a warm parent: says how a library's objects become stand-ins or plain data."""
    _converters[kinds] = converter


def survives(value: object) -> bool:
    """In a child: whether a value would reach another child as what it is."""
    if type(value) is dict:
        return survives(list(value.items()))
    if type(value) in (list, tuple, set):
        return all(map(survives, value))  # type: ignore[call-overload]
    if type(value) is np.ndarray:
        return value.dtype.str in _NUMERIC_TYPES or (value.dtype.kind, value.ndim) == ("U", 1)
    if type(value) is int:
        return value.bit_length() <= 64
    if type(value) in SCALARS or isinstance(value, np.float64 | np.int64 | np.bool_ | np.str_):
        return True
    return isinstance(value, tuple(_converters)) and _survives_the_trip(value)


def _survives_the_trip(value: object) -> bool:
    arrays = bytearray()
    try:
        tree = json.loads(json.dumps(encode(value, arrays)))
        again = pickle.loads(pickle.dumps(Decoder().decode(tree, bytes(arrays))))
    except Exception:
        return False
    has_gradient = hasattr(type(value), "grad") and getattr(value, "grad", None) is not None
    return (
        isinstance(value, type(again)) and snapshot(again) == snapshot(value) and not has_gradient
    )


def snapshot(value: object) -> tuple[str, bytearray]:
    """Equal for values that would be sent alike."""
    arrays = bytearray()
    return repr(encode(value, arrays)), arrays


def encode(value: Any, arrays: bytearray, depth: int = 0) -> Any:
    """The value's tree. The bytes of its arrays are added to `arrays`."""
    if type(value) in SCALARS:
        return value
    if depth > MAX_DEPTH:
        return ["opaque", "deeply nested value", ""]
    depth += 1
    for kinds, converter in _converters.items():
        if isinstance(value, kinds):
            return encode(converter(value), arrays, depth)
    if isinstance(value, Tensor | StandIn):
        return _encode_stand_in(value, arrays, depth)
    if type(value) is list and len(value) > _SHORT and set(map(type, value)) == {float}:
        return ["floats", _encode_array(np.array(value), arrays, depth)]
    if isinstance(value, np.ndarray):
        return _encode_array(value, arrays, depth)
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real) or type(value).__name__ == "Decimal":
        return float(value)
    if isinstance(value, complex):
        return _encode_array(np.array(value), arrays, depth)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, dict):
        return ["dict", [encode(pair, arrays, depth) for pair in value.items()]]
    for tag, types in _CONTAINERS.items():
        if isinstance(value, types):
            return [tag, [encode(item, arrays, depth) for item in value]]
    if hasattr(type(value), "__array__"):
        return _encode_array(np.asarray(value), arrays, depth)
    prints_well = isinstance(value, type | np.dtype) or type(value).__name__ in {"dtype", "device"}
    return ["opaque", type(value).__name__, repr(value)[:60] if prints_well else ""]


_CONTAINERS: dict[str, Any] = {
    "tuple": tuple,
    "list": (list, range, deque, KeysView, ValuesView, ItemsView),
    "set": (set, frozenset),
}


def _encode_array(array: Any, arrays: bytearray, depth: int) -> Any:
    if np.ma.is_masked(array):
        array = array.astype(float).filled(np.nan)
    array = np.asarray(array)
    if array.dtype.kind == "U" and array.ndim == 1:
        return ["texts", array.tolist()]
    if array.dtype.kind in "mM" and array.ndim == 1 and _converters:
        return encode(list(array), arrays, depth)  # `tolist` would give nanoseconds.
    if array.dtype.str not in _NUMERIC_TYPES:
        items = array.astype(float) if array.dtype.kind == "f" else array
        return encode(items.tolist(), arrays, depth)
    start = len(arrays)
    arrays += array.tobytes()
    return ["array", array.dtype.str, array.shape, start]


def _encode_stand_in(value: Any, arrays: bytearray, depth: int) -> Any:
    if isinstance(value, Tensor):
        return ["tensor", _encode_array(value, arrays, depth), value.kind, value.requires_grad]
    if isinstance(value, Label):
        return ["label", value.kind, value.text, [encode(it, arrays, depth) for it in value.parts]]
    if isinstance(value, Network):
        return ["network", encode((value.layer, value.state), arrays, depth), value.is_training]
    index = [_encode_column(level, arrays, depth) for level in value.index]
    columns = [_encode_column(column, arrays, depth) for column in value.columns]
    return ["table", value.kind, index, columns, encode(value.heading, arrays, depth)]


def _encode_column(column: TableColumn, arrays: bytearray, depth: int) -> Any:
    """Text repeats itself down a column, so each text is sent once, and then its positions."""
    name, cells, dtype, categories = column
    if isinstance(cells, list) and all(type(cell) is str or cell is math.nan for cell in cells):
        positions = {cell: position for position, cell in enumerate(dict.fromkeys(cells))}
        picks = np.array([positions[cell] for cell in cells], dtype=np.uint32)
        tree = ["picks", list(positions), _encode_array(picks, arrays, depth)]
    else:
        tree = encode(cells, arrays, depth)
    return [tree, dtype, encode((name, categories), arrays, depth)]


class TooMuchError(Exception):
    """The results would cost the server more than one request is allowed."""


class Decoder:
    """Turns what a child sent back into values.

    Raises an exception on anything that `encode` does not make.

    One serves a whole request, and bounds the memory and work that its values can cause.
    """

    def __init__(self) -> None:
        self._numbers_left = _NUMBERS_IN_A_REQUEST
        self._arrays, self._used = b"", 0

    def decode(self, tree: Any, arrays: bytes, room: int | None = None) -> Any:
        """A value that costs more than `room` is dropped here, before anything can study it."""
        self._arrays, self._used, before = arrays, 0, self._numbers_left
        value = self._value(tree, 0)
        if room is None or before - self._numbers_left <= room:
            return value
        size = f" of shape {value.shape}" if isinstance(value, np.ndarray | Table) else ""
        return Opaque(type(value).__name__, f"<a result{size}, far larger than expected>")

    def _value(self, tree: Any, depth: int) -> Any:
        if type(tree) in SCALARS:
            # Huge integers could be chosen to collide in a dict, or to overflow a float.
            return float(str(tree)) if type(tree) is int and tree.bit_length() > 64 else tree
        if depth > MAX_DEPTH + 2:
            raise ValueError("nested too deeply")
        match tree:
            case ["array", str(code), list(shape), int(start)]:
                return self._array(_NUMERIC_TYPES[code], shape, start)
            case ["floats", ["array", _, [int(length)], int(start)]]:
                self._spend(3 * abs(length))  # A Python float takes four times the room.
                return self._array(np.dtype(float), [length], start).tolist()
            case ["list" | "tuple" as kind, list(items)]:
                values = self._items(items, depth + 1)
                return values if kind == "list" else tuple(values)
            case ["set" | "dict" as kind, list(items)]:
                values = self._items(items, depth + 1)
                keys = values if kind == "set" else [key for key, _ in values]
                self._spend(sum(type(key) is tuple for key in keys) ** 2 // 2)  # They can collide.
                return set(values) if kind == "set" else dict(values)
            case ["texts", list(texts)]:
                longest = max(map(len, texts), default=0)
                self._spend(len(texts) * (_COST_OF_AN_ITEM + 2 * longest))
                return np.array([str.__str__(text) for text in texts], dtype=str)
            case ["opaque", str(name), str(text)]:
                return Opaque(_word(name), _word(text))
        return self._stand_in(tree, depth + 1)

    def _stand_in(self, tree: Any, depth: int) -> Any:
        match tree:
            case ["tensor", ["array", *_] as array, str(kind), bool(requires_grad)]:
                return Tensor.of(self._value(array, depth), _word(kind), requires_grad)
            case ["label", str(kind), str(text), list(parts)] if kind in _LABEL_KINDS:
                return Label(kind, _word(text), self._label_parts(kind, parts, depth))
            case ["network", fields, bool(is_training)]:
                layer, state = self._value(fields, depth)
                if type(state) is dict and all(type(each) is Tensor for each in state.values()):
                    return Network(_layer(*layer), state, is_training)
            case ["table", "Series" | "DataFrame" as kind, [_, *_] as index, list(columns), name]:
                self._spend(4 * _COST_OF_AN_ITEM * (len(index) + len(columns)))
                every = [self._column(column, depth) for column in index + columns]
                is_even = len({len(column.cells) for column in every}) == 1
                if is_even and (kind == "DataFrame" or len(columns) == 1):
                    levels = len(index)
                    return Table(kind, every[:levels], every[levels:], self._value(name, depth))
        raise ValueError("not plain data")

    def _label_parts(self, kind: str, trees: list[Any], depth: int) -> tuple[Any, ...]:
        """A few short scalars. Only an interval may hold labels, which are times."""
        if len(trees) > _MOST_PARTS_OF_A_LABEL:
            raise ValueError("not a label")
        parts = []
        for tree in trees:
            match tree:
                case str():
                    parts.append(_word(tree))
                case int() | float():
                    parts.append(self._value(tree, depth))
                case ["label", "Timestamp" | "Timedelta", *_] if kind == "Interval":
                    parts.append(self._value(tree, depth))
                case _:
                    raise ValueError("not a label")
        return tuple(parts)

    def _column(self, tree: Any, depth: int) -> TableColumn:
        cells_tree, dtype, names = tree
        match cells_tree:
            case ["picks", list(texts), ["array", "<u4", [_], _] as array]:
                self._spend(len(texts))
                distinct = [text if type(text) is str else math.nan for text in texts]
                picks = self._value(array, depth)
                self._spend(_COST_OF_A_CELL * len(picks))
                cells = [distinct[pick] for pick in picks.tolist()]
            case _:
                cells = self._value(cells_tree, depth)
        if not (_is_column_of_numbers(cells) or type(cells) is list):
            raise ValueError("not a column")
        name, categories = self._value(names, depth)
        return TableColumn(name, cells, _word(dtype), categories)

    def _items(self, items: list[Any], depth: int) -> list[Any]:
        are_numbers = set(map(type, items)) <= {int, float, bool}
        self._spend(len(items) * (_COST_OF_A_CELL if are_numbers else _COST_OF_AN_ITEM))
        return [self._value(item, depth) for item in items]

    def _spend(self, numbers: int) -> None:
        self._numbers_left -= numbers
        if self._numbers_left < 0:
            raise TooMuchError

    def _array(self, dtype: np.dtype[Any], shape: list[int], start: int) -> Any:
        # Each byte is used once, so a small reply cannot describe a huge value.
        lengths_fit = all(type(length) is int and 0 <= length < 2**31 for length in shape)
        if start != self._used or len(shape) > MAX_DEPTH or not lengths_fit:
            raise ValueError("misplaced array")
        array = np.frombuffer(self._arrays, dtype, math.prod(shape), start).reshape(shape)
        self._used += array.nbytes
        # An array with no columns holds nothing, yet someone may go through its rows.
        self._spend(array.size or _COST_OF_A_CELL * math.prod(filter(None, shape)))
        return array.copy()


def _is_column_of_numbers(cells: object) -> bool:
    return type(cells) is np.ndarray and cells.ndim == 1 and cells.dtype.kind in "biuf"


def _layer(name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Layer:
    if name == "Sequential":
        arguments = tuple(_layer(*each) for each in arguments)
    return Layer(_word(name), tuple(arguments), dict(keywords))


def _word(text: str) -> str:
    """A short name, fit to be shown."""
    return text[:80] if str.isprintable(text) else "unknown"
