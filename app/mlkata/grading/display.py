"""Values as a learner reads them, and inputs as Python that can be pasted."""

import math
from typing import Any

import numpy as np

from mlkata.grading.comparison import Layout
from mlkata_sandbox.values import Opaque

_MOST_CHARACTERS = 1200
_MOST_ITEMS = 24
_WORTH_ABBREVIATING = 12


def show(value: object, decimals: int = 6) -> str:
    text = _show(value, decimals)
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"


def _show(value: Any, decimals: int, room: int = _MOST_ITEMS**2) -> str:
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if isinstance(value, float):
        return _number(value, decimals)
    if isinstance(value, Opaque):
        return f"<{value.type_name} object>"
    if isinstance(value, set):
        return f"{{{_show(sorted(value, key=repr), decimals)[1:-1]}}}" if value else "set()"
    if not isinstance(value, np.ndarray | list | tuple | dict):
        return repr(value)
    count = min(len(value), _MOST_ITEMS, room)
    room //= max(count, 1)
    if isinstance(value, dict):
        pairs = list(value.items())[:count]
        items = [f"{key!r}: {_show(item, decimals, room)}" for key, item in pairs]
    else:
        items = [_show(item, decimals, room) for item in value[:count]]
    text = ", ".join(items + ["…"] * (count < len(value)))
    brackets = "{}" if isinstance(value, dict) else "()" if isinstance(value, tuple) else "[]"
    return brackets[0] + text + brackets[1]


def _number(value: float, decimals: int) -> str:
    if not math.isfinite(value) or value == 0 or decimals > 15:
        return repr(value + 0.0)
    if 1e-3 <= abs(value) < 1e9:
        return repr(round(value, decimals))
    return f"{value:.{decimals}g}"


def describe(layout: Layout) -> str:
    if layout == ():
        return "one number"
    if isinstance(layout, tuple):
        return f"an array of shape {layout}"
    if layout.kind == "sequence" and isinstance(layout.parts, tuple):
        parts = ", then ".join(map(describe, layout.parts[:4]))
        return f"{len(layout.parts)} values ({parts[:300]})"
    if layout.kind == "value":
        return "text" if isinstance(layout.parts, str) else f"`{show(layout.parts)[:60]}`"
    return {"dict": "a dict", "complex": "complex numbers"}[layout.kind]


def literal(value: Any) -> str:
    """Python that rebuilds the value exactly, and briefly when the value repeats itself."""
    if isinstance(value, np.ndarray):
        return _array_literal(value)
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
    if isinstance(value, list):
        if period := _period(value):
            return f"{literal(value[:period])} * {len(value) // period}"
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        pairs = (f"{literal(key)}: {literal(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return repr(value)


def _array_literal(array: np.ndarray[Any, Any]) -> str:
    if array.size == 0:
        return f"np.zeros({array.shape}, dtype=np.{array.dtype.name})"
    is_default = array.dtype.kind == "U" or array.dtype.name in {"float64", "int64", "bool"}
    dtype = "" if is_default else f", dtype=np.{array.dtype.name}"
    return f"np.array({literal(array.tolist())}{dtype})"


def _period(items: list[Any]) -> int | None:
    if len(items) < _WORTH_ABBREVIATING:
        return None
    repeats = (n for n in range(1, 5) if repr(items[:n] * (len(items) // n)) == repr(items))
    return next(repeats, None)
