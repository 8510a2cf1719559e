"""Says what a value is in a few characters, without changing it or running the learner's code.

So nothing here calls `repr` on an unknown type, takes from an iterator, or reads a property. The
cost of a summary does not grow with the value.
"""

import datetime
import math
import sys
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import numpy as np

ArrayShape = tuple[int, ...]

_WIDTH = 56
_DEEPEST = 4
_MOST_COLUMNS_NAMED = 4
_MOST_ROWS_COMPARED = 200
_MOST_SCANNED = 1_000_000
_MOST_ITEMS_SCANNED = 100
_LONGEST_INTEGER_BITS = 160
_BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", deque: "[]", set: "{}", frozenset: "{}"}
_NUMBERS = (int, float, complex, np.generic)
_TIMES = (datetime.date, datetime.datetime, datetime.time, datetime.timedelta)
_ZONES = (type(None), datetime.timezone, ZoneInfo)
_PANDAS_SCALARS = {"Timestamp", "Timedelta", "Period", "Interval", "NaTType", "NAType"}
_CODE = (ModuleType, FunctionType, BuiltinFunctionType, MethodType, np.ufunc, type, type(np.sum))


class ValueSummary(NamedTuple):
    """What a trace shows of one value."""

    type: str
    shape: ArrayShape | None = None
    dtype: str | None = None
    value: str | None = None


def summary_of(value: Any) -> ValueSummary:
    name = type(value).__name__
    try:
        return ValueSummary(name, shape_of(value), _dtype_of(value), _text(value, _WIDTH))
    except Exception:  # Such as a tensor inside `vmap`, which has no numbers to read.
        return ValueSummary(name)


def shape_of(value: Any) -> ArrayShape | None:
    """A list or tuple has its length, and then that of its rows if they are all as long."""
    if _is(value, np.ndarray):
        return np.asarray(value).shape
    if _is(value, np.generic) or _is_tensor(value) or is_table(value):
        return tuple(value.shape)
    if type(value) not in (list, tuple):
        return None
    if 0 < len(value) <= _MOST_ROWS_COMPARED and type(value[0]) is list:
        width = len(value[0])
        if all(type(row) is list and len(row) == width for row in value):
            return len(value), width
    return (len(value),)


def is_array(value: Any) -> bool:
    return _is(value, np.ndarray) or _is_tensor(value) or is_table(value)


def is_data(value: Any) -> bool:
    return is_array(value) or _is(value, dict, *_BRACKETS)


def is_code(value: Any) -> bool:
    return _is(value, *_CODE)


def is_numeric(value: Any) -> bool:
    return _is(value, *_NUMBERS) or is_array(value)


def attributes_of(value: Any) -> dict[str, Any]:
    """What is stored on an object, which leaves out its properties."""
    try:
        stored: dict[str, Any] = object.__getattribute__(value, "__dict__")
    except AttributeError:
        return {}
    return stored


def non_finite(value: Any, depth: int = 0) -> set[str]:
    """Which of "nan" and "inf" a number or array holds. Containers are opened to `depth` levels."""
    if _is(value, float):
        return set() if math.isfinite(value) else {"nan" if math.isnan(value) else "inf"}
    if depth and type(value) in (list, tuple, dict):
        items = islice(value.values() if type(value) is dict else value, _MOST_ITEMS_SCANNED)
        return {kind for item in items for kind in non_finite(item, depth - 1)}
    if type(value) is int or not is_numeric(value):
        return set()
    try:
        numbers = _floats(value)
    except Exception:  # As in `summary_of`.
        return set()
    if numbers is None or np.isfinite(numbers).all():
        return set()
    return {kind for kind, test in (("nan", np.isnan), ("inf", np.isinf)) if test(numbers).any()}


def _floats(value: Any) -> Any:
    if math.prod(shape_of(value) or ()) > _MOST_SCANNED or np.ma.is_masked(value):
        return None
    if _is_tensor(value):
        return value.detach().double().numpy() if value.is_floating_point() else None
    if is_table(value) and value.ndim == 2:
        value = value.select_dtypes("floating")
    numbers = np.asarray(value)
    return numbers if numbers.dtype.kind == "f" else None


def _is(value: Any, *kinds: type) -> bool:
    """Unlike `isinstance`, this does not ask the value for its `__class__`."""
    return issubclass(type(value), kinds)


def _is_tensor(value: Any) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and type(value) in (torch.Tensor, torch.nn.Parameter)


def is_table(value: Any) -> bool:
    pd = sys.modules.get("pandas")
    return pd is not None and (type(value) in (pd.DataFrame, pd.Series) or _is(value, pd.Index))


def is_column_of(table: Any, key: Any) -> bool:
    """Whether `table[key]` selects one or more columns of a DataFrame by name."""
    if not (is_table(table) and table.ndim == 2):
        return False
    names = key if type(key) is list else [key]
    return all(type(name) in (str, int) for name in names)


def _is_from_pandas(value: Any) -> bool:
    """Whether its class is pandas's own, and not a learner's subclass."""
    return type(value).__module__.partition(".")[0] == "pandas"


def _is_pandas_array(value: Any) -> bool:
    pd = sys.modules.get("pandas")
    return (
        pd is not None and _is(value, pd.api.extensions.ExtensionArray) and _is_from_pandas(value)
    )


def _prints_itself(value: Any) -> bool:
    """Whether it is a time, an interval or a missing value, whose `str` runs no learner's code."""
    is_scalar = type(value).__name__ in _PANDAS_SCALARS and _is_from_pandas(value)
    if not (is_scalar or type(value) in _TIMES):
        return False
    return type(getattr(value, "tzinfo", None)) in _ZONES


def _dtype_of(value: Any) -> str | None:
    if _is(value, np.ndarray, np.generic):
        dtype = np.asarray(value).dtype
        return str(dtype.type.__name__ if dtype.kind in "fb" else dtype)  # `str` alone is slow.
    if is_table(value) and value.ndim == 2:
        dtypes = set(map(str, value.dtypes))
        return dtypes.pop() if len(dtypes) == 1 else None
    return str(value.dtype) if is_array(value) else None


def _text(value: Any, width: int, depth: int = 0) -> str:
    """Python's own notation, left off with "…" at about `width` characters."""

    def inner(item: Any, room: int) -> str:
        return _text(item, room, depth + 1)

    def pair(item: tuple[Any, Any], room: int) -> str:
        key = inner(item[0], room)
        return f"{key}: {inner(item[1], room - len(key))}"

    kind = type(value)
    if kind is float:
        return _float_text(value)
    if kind is int:
        is_long = value.bit_length() > _LONGEST_INTEGER_BITS
        return f"an integer of {value.bit_length()} bits" if is_long else str(value)
    if kind in (str, bytes):
        most = max(width, 12)
        return repr(value[:most]) + ("…" if len(value) > most else "")
    if value is None or kind in (bool, complex, range):
        return repr(value)[:_WIDTH]
    if depth > _DEEPEST:
        return "…"
    if _is(value, np.generic):
        return _scalar_text(value, width)
    if is_table(value):
        return _table_text(value, width, pair)
    if is_array(value):
        return _array_text(value.detach() if _is_tensor(value) else value, width, depth)
    if _is(value, dict):
        return _joined(dict.items(value), "{}", width, pair)
    for container, brackets in _BRACKETS.items():
        if _is(value, container):
            text = _joined(container.__iter__(value), brackets, width, inner)
            if container is tuple and tuple.__len__(value) == 1:
                return f"{text[:-1]},)"
            return "set()" if text == "{}" else text
    if _is_pandas_array(value):
        return _joined(_cells(value[:_WIDTH]), "[]", width, inner)
    if _prints_itself(value):
        return str(value).removesuffix(" 00:00:00")
    return f"<{kind.__name__}>"


def _float_text(number: float) -> str:
    """Four digits, or all of them where rounding would make it look like exactly 1."""
    text = f"{number:.4g}" if abs(number) < 1000 else f"{number:.7g}"
    if text in ("1", "-1"):
        return repr(number)
    return f"{text}.0" if text.lstrip("-").isdigit() else text


def _scalar_text(value: Any, width: int) -> str:
    if value.dtype.kind == "f":
        return _float_text(float(value if value.itemsize == 8 else str(value)))
    return _text(value.item(), width) if value.dtype.kind in "biuSU" else str(value)[:width]


def _array_text(array: Any, width: int, depth: int) -> str:
    def row(item: Any, room: int) -> str:
        return _text(item, room, depth + 1)

    if _is_tensor(array):
        is_portable = array.dtype != sys.modules["torch"].bfloat16
        array = (array if is_portable else array.float()).numpy()
    elif np.ma.is_masked(array):
        return "<masked array>"
    array = np.asarray(array)
    if array.ndim == 0:
        return row(array[()], width)
    is_plain = array.ndim == 1 and array.dtype == float
    return _joined(array[:width].tolist() if is_plain else array, "[]", width, row)


def _table_text(table: Any, width: int, pair: Callable[[Any, int], str]) -> str:
    """A frame by column and a series by label, as the dict that would make it.

    The last columns are named even where their values do not fit, since new ones are added there.
    """
    if not hasattr(table, "iloc"):
        return _text(table[:width].tolist(), width)
    head = table.iloc[:width]
    if table.ndim == 1:
        return _joined(zip(head.index, _cells(head), strict=True), "{}", width, pair)

    def column(item: tuple[Any, Any], room: int) -> str:
        return pair((item[0], _cells(item[1])), min(room, width // 2))

    texts, _ = _fitting(head.items(), width, column)
    rest = table.columns[len(texts) :]
    if len(rest) > _MOST_COLUMNS_NAMED:
        texts.append("…")
    texts += [f"{_text(name, width // 2)}: …" for name in rest[-_MOST_COLUMNS_NAMED:]]
    return f"{{{', '.join(texts)}}}"


def _cells(column: Any) -> Any:
    """NumPy's numbers where it holds them, and otherwise pandas's own scalars."""
    is_numbers = isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf"
    return column.to_numpy() if is_numbers else column.tolist()


def _fitting(
    items: Iterable[Any], width: int, text_of: Callable[[Any, int], str]
) -> tuple[list[str], bool]:
    """The texts of the items that fit in about `width` characters, and whether any are left."""
    texts: list[str] = []
    for item in islice(items, _WIDTH):
        if texts and width <= len(", …]"):
            return texts, True
        texts.append(text_of(item, width - len("[]")))
        width -= len(texts[-1]) + len(", ")
    return texts, False


def _joined(
    items: Iterable[Any], brackets: str, width: int, text_of: Callable[[Any, int], str]
) -> str:
    texts, is_cut = _fitting(items, width, text_of)
    if is_cut:
        texts.append("…")
    return brackets[0] + ", ".join(texts) + brackets[1]
