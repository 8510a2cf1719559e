"""Plain data: the only thing that leaves a child.

A value travels as a JSON tree with tagged containers, and its arrays as raw bytes beside it.
Decoding builds nothing but numbers, text, arrays and built-in containers.
"""

import math
import numbers
import sys
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np

MAX_DEPTH = 32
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


def encode(value: Any, arrays: bytearray, depth: int = 0) -> Any:
    if type(value) in _SCALARS:
        return value
    if depth > MAX_DEPTH:
        return ["opaque", "deeply nested value"]
    depth += 1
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
    if "numpy.ma" in sys.modules and np.ma.is_masked(array):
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


class Decoder:
    """Raises an exception on anything that `encode` does not make."""

    def __init__(self, arrays: bytes) -> None:
        self._arrays = arrays
        self._used = 0

    def decode(self, tree: Any, depth: int = 0) -> Any:
        if type(tree) is int and tree.bit_length() > 64:
            return float(str(tree))  # Huge integers could be chosen to collide in a dict.
        if type(tree) in _SCALARS:
            return tree
        if depth > MAX_DEPTH + 2:
            raise ValueError("nested too deeply")
        depth += 1
        match tree:
            case ["array", str(code), list(shape), int(start)]:
                return self._array(_NUMERIC_TYPES[code], shape, start)
            case ["list", list(items)]:
                return [self.decode(item, depth) for item in items]
            case ["tuple", list(items)]:
                return tuple(self.decode(item, depth) for item in items)
            case ["set", list(items)]:
                return {self.decode(item, depth) for item in items}
            case ["dict", list(pairs)]:
                return dict(self.decode(pair, depth) for pair in pairs)
            case ["texts", list(texts)] if len(texts) * max(map(len, texts), default=0) < 2**20:
                return np.array([str.__str__(text) for text in texts], dtype=str)
            case ["opaque", str(name)]:
                return Opaque(name[:60])
        raise ValueError("not plain data")

    def _array(self, dtype: np.dtype[Any], shape: list[int], start: int) -> Any:
        # Each byte is used once, so a small reply cannot describe a huge value.
        lengths_fit = all(type(length) is int and 0 <= length < 2**31 for length in shape)
        if start != self._used or len(shape) > MAX_DEPTH or not lengths_fit:
            raise ValueError("misplaced array")
        array = np.frombuffer(self._arrays, dtype, math.prod(shape), start).reshape(shape)
        self._used += array.nbytes
        return array.copy()
