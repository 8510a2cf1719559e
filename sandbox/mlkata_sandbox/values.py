"""Plain data: the only thing that leaves a child.

A value travels as a JSON tree with tagged containers, and its arrays as raw bytes beside it.
Decoding builds nothing but numbers, text, arrays and built-in containers.
"""

import math
import numbers
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np

MAX_DEPTH = 32
_SHORT = 16
_ITEMS_IN_A_BATCH = 60_000
_NUMERIC_TYPES = {np.dtype(code).str: np.dtype(code) for code in "?bhilqBHILQefdFD"}
_SCALARS = frozenset({type(None), bool, int, float, str})


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not plain data, such as a function."""

    type_name: str


def is_plain(value: object) -> bool:
    """Whether a decoded value came through whole."""
    if isinstance(value, dict):
        return is_plain(list(value.items()))
    if isinstance(value, list | tuple | set):
        return all(map(is_plain, value))
    return not isinstance(value, Opaque)


def survives(value: object) -> bool:
    """Whether a value would come out of encoding and decoding as what it is."""
    if type(value) is dict:
        return survives(list(value.items()))
    if type(value) in (list, tuple, set):
        return all(map(survives, value))  # type: ignore[call-overload]
    if type(value) is np.ndarray:
        return value.dtype.str in _NUMERIC_TYPES or (value.dtype.kind, value.ndim) == ("U", 1)
    if type(value) is int:
        return value.bit_length() <= 64
    return type(value) in _SCALARS or isinstance(value, np.float64 | np.int64 | np.bool_ | np.str_)


def encode(value: Any, arrays: bytearray, depth: int = 0) -> Any:
    if type(value) in _SCALARS:
        return value
    if depth > MAX_DEPTH:
        return ["opaque", "deeply nested value"]
    depth += 1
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
    for tag, types in ("tuple", tuple), ("list", (list, range, deque)), ("set", (set, frozenset)):
        if isinstance(value, types):
            return [tag, [encode(item, arrays, depth) for item in value]]
    if hasattr(type(value), "__array__"):
        return _encode_array(np.asarray(value), arrays, depth)
    return ["opaque", type(value).__name__]


def _encode_array(array: Any, arrays: bytearray, depth: int) -> Any:
    if np.ma.is_masked(array):
        array = array.astype(float).filled(np.nan)
    array = np.asarray(array)
    if array.dtype.kind == "U" and array.ndim == 1:
        return ["texts", array.tolist()]
    if array.dtype.str not in _NUMERIC_TYPES:
        items = array.astype(float) if array.dtype.kind == "f" else array
        return encode(items.tolist(), arrays, depth)
    start = len(arrays)
    arrays += array.tobytes()
    return ["array", array.dtype.str, array.shape, start]


class TooMuchError(Exception):
    pass


class Decoder:
    """Raises an exception on anything that `encode` does not make.

    One serves a whole batch, and bounds the Python-level work that its values can cause.
    """

    def __init__(self) -> None:
        self._items_left = _ITEMS_IN_A_BATCH
        self._arrays, self._used = b"", 0

    def decode(self, tree: Any, arrays: bytes) -> Any:
        self._arrays, self._used = arrays, 0
        return self._value(tree, 0)

    def _value(self, tree: Any, depth: int) -> Any:
        if type(tree) in _SCALARS:
            # Huge integers could be chosen to collide in a dict, or to overflow a float.
            return float(str(tree)) if type(tree) is int and tree.bit_length() > 64 else tree
        if depth > MAX_DEPTH + 2:
            raise ValueError("nested too deeply")
        match tree:
            case ["array", str(code), list(shape), int(start)]:
                return self._array(_NUMERIC_TYPES[code], shape, start)
            case ["floats", ["array", _, [length], int(start)]]:
                return self._array(np.dtype(float), [length], start).tolist()
            case ["list" | "tuple" as kind, list(items)]:
                values = self._items(items, depth + 1)
                return values if kind == "list" else tuple(values)
            case ["set" | "dict" as kind, list(items)]:
                values = self._items(items, depth + 1)
                keys = values if kind == "set" else [key for key, _ in values]
                self._spend(
                    sum(type(key) is tuple for key in keys) ** 2 // 100
                )  # They can collide.
                return set(values) if kind == "set" else dict(values)
            case ["texts", list(texts)]:
                self._spend(len(texts) * (1 + max(map(len, texts), default=0) // 32))
                return np.array([str.__str__(text) for text in texts], dtype=str)
            case ["opaque", str(name)]:
                return Opaque(name[:60] if name.isprintable() else "unknown")
        raise ValueError("not plain data")

    def _items(self, items: list[Any], depth: int) -> list[Any]:
        are_numbers = set(map(type, items)) <= {int, float, bool}
        self._spend(len(items) // 8 if are_numbers else len(items))
        return [self._value(item, depth) for item in items]

    def _spend(self, items: int) -> None:
        self._items_left -= items
        if self._items_left < 0:
            raise TooMuchError

    def _array(self, dtype: np.dtype[Any], shape: list[int], start: int) -> Any:
        # Each byte is used once, so a small reply cannot describe a huge value.
        lengths_fit = all(type(length) is int and 0 <= length < 2**31 for length in shape)
        if start != self._used or len(shape) > MAX_DEPTH or not lengths_fit:
            raise ValueError("misplaced array")
        array = np.frombuffer(self._arrays, dtype, math.prod(shape), start).reshape(shape)
        self._used += array.nbytes
        return array.copy()
