"""Values as a learner reads them, and inputs as Python that can be pasted."""

import heapq
import math
from itertools import islice
from typing import Any

import numpy as np

from mlkata.grading.comparison import ResultLayout
from mlkata_sandbox.values import Array, Label, Layer, Network, Opaque, Table, TableColumn, Tensor

_MOST_CHARACTERS = 1200
_MOST_ITEMS = 24
_WORTH_ABBREVIATING = 12
_MOST_LABELS = 8
# The dtypes that NumPy, PyTorch and pandas choose unasked, which need not be written.
_USUAL_IN_NUMPY = {"float64", "int64", "bool"}
_USUAL_IN_TORCH = {"float32", "int64", "bool"}
_USUAL_IN_PANDAS = {*_USUAL_IN_NUMPY, "str"}


def show(value: object, decimals: int = 6) -> str:
    """Short enough to read, however large the value is."""
    text = _show(value, decimals)
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"


def _show(value: Any, decimals: int, room: int = _MOST_ITEMS**2) -> str:
    """`room` is how many items may still be shown, at this depth and below."""
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = _python_number(value)
    if isinstance(value, float):
        return _number(value, decimals)
    if isinstance(value, str):
        return repr(value[:_MOST_CHARACTERS])
    if isinstance(value, Opaque):
        return value.text or f"<{value.type_name} object>"
    if isinstance(value, Label):
        return value.text.removesuffix(" 00:00:00")
    if isinstance(value, Network):
        return f"{value.layer.name}({_show(value.state, decimals, room)})"
    if isinstance(value, Table):
        return _show_table(value, decimals, room)
    if isinstance(value, set):
        first = heapq.nsmallest(_MOST_ITEMS + 1, value, key=repr)
        return f"{{{_show(first, decimals, room)[1:-1]}}}" if value else "set()"
    if not isinstance(value, np.ndarray | list | tuple | dict):
        return repr(value)
    count = min(len(value), _MOST_ITEMS, room)
    room //= max(count, 1)
    if isinstance(value, dict):
        pairs = islice(value.items(), count)
        items = [f"{_show(key, 17, room)}: {_show(item, decimals, room)}" for key, item in pairs]
    else:
        items = [_show(item, decimals, room) for item in value[:count]]
    if count < len(value):
        items.append("…")
    if isinstance(value, tuple):
        return _tuple_of(items)
    return f"{{{', '.join(items)}}}" if isinstance(value, dict) else f"[{', '.join(items)}]"


def _python_number(number: Any) -> Any:
    """float32's 0.1 becomes 0.1, and not 0.10000000149011612."""
    if number.dtype.kind == "f" and number.dtype.itemsize < 8:
        return float(str(np.asarray(number)[()]))
    return number.item()


def _tuple_of(items: list[str]) -> str:
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def _show_table(table: Table, decimals: int, room: int) -> str:
    index = _show(row_labels(table), decimals, room)
    if table.kind == "Series":
        return f"Series({_show(table.columns[0].cells, decimals, room)}, index={index})"
    shown = table.columns[: min(_MOST_ITEMS, room)]
    room //= max(len(shown), 1)
    items = [f"{_show(each.name, 17, 4)}: {_show(each.cells, decimals, room)}" for each in shown]
    if len(shown) < len(table.columns):
        items.append("…")
    return f"DataFrame({{{', '.join(items)}}}, index={index})"


def row_labels(table: Table, most: int = _MOST_ITEMS + 1) -> list[Any]:
    """The labels of the first rows, as tuples where the index has several levels."""
    levels = [list(level.cells[:most]) for level in table.index]
    return levels[0] if len(levels) == 1 else list(zip(*levels, strict=True))


def _number(value: float, decimals: int) -> str:
    if not math.isfinite(value) or value == 0 or decimals > 15:
        return repr(value + 0.0)
    if 1e-3 <= abs(value) < 1e9:
        return repr(round(value, decimals))
    return f"{value:.{decimals}g}"


def describe(layout: ResultLayout) -> str:
    """The form of a result in words, such as "an array of shape (3,)"."""
    if layout == ():
        return "one number"
    if isinstance(layout, tuple):
        return f"an array of shape {layout}"
    if layout.table:
        return _describe_table(layout.table)
    if layout.kind == "sequence" and isinstance(layout.contents, tuple):
        items = ", then ".join(map(describe, layout.contents[:4]))
        return f"{len(layout.contents)} values ({items[:300]})"
    if layout.kind == "value":
        return "text" if isinstance(layout.contents, str) else f"`{show(layout.contents)[:60]}`"
    return {"dict": "a dict", "complex": "complex numbers"}[layout.kind]


def _describe_table(table: Table) -> str:
    rows = f"the index {_few(row_labels(table, _MOST_LABELS + 1))}"
    if table.shape[0] > _MOST_LABELS:
        rows += f" ({table.shape[0]} rows)"
    if table.kind == "Series":
        return f"a Series with {rows}"
    return f"a DataFrame with the columns {_few([each.name for each in table.columns])} and {rows}"


def _few(labels: list[Any]) -> str:
    return f"`{_show(labels, 6, 4 * _MOST_LABELS)[:200]}`"


def literal(value: Any) -> str:
    """Python that rebuilds the value exactly, and briefly when the value repeats itself."""
    if isinstance(value, Tensor):
        return _tensor_literal(value)
    if isinstance(value, np.ndarray):
        return _array_literal(value)
    if isinstance(value, Table):
        return _table_literal(value)
    if isinstance(value, Network):
        return _network_literal(value)
    if isinstance(value, Layer):
        return _call(
            f"torch.nn.{value.name}",
            *map(literal, value.arguments),
            **{name: literal(each) for name, each in value.keywords.items()},
        )
    if isinstance(value, Label):
        return _call(f"pd.{value.kind}", *map(literal, value.arguments))
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
    if isinstance(value, list):
        if period := _period(value):
            return f"{literal(value[:period])} * {len(value) // period}"
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return _tuple_of(list(map(literal, value)))
    if isinstance(value, dict):
        pairs = (f"{literal(key)}: {literal(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    return repr(value)


def _call(function: str, /, *arguments: str, **keywords: str | None) -> str:
    """Keywords that are None are left out."""
    named = (f"{name}={text}" for name, text in keywords.items() if text is not None)
    return f"{function}({', '.join([*arguments, *named])})"


def _items_literal(array: Array) -> str:
    if array.dtype.kind == "f" and array.dtype.itemsize < 8:
        array = np.asarray(array).astype(str).astype(float)  # The fewest digits that give it back.
    return literal(array.tolist())


def _array_literal(array: Array) -> str:
    if array.size == 0:
        return f"np.zeros({array.shape}, dtype=np.{array.dtype.name})"
    is_usual = array.dtype.kind == "U" or array.dtype.name in _USUAL_IN_NUMPY
    dtype = None if is_usual else f"np.{array.dtype.name}"
    return _call("np.array", _items_literal(array), dtype=dtype)


def _tensor_literal(tensor: Tensor) -> str:
    is_usual = tensor.size > 0 and tensor.kind in _USUAL_IN_TORCH
    return _call(
        "torch.tensor" if tensor.size else "torch.zeros",
        _items_literal(tensor) if tensor.size else str(tensor.shape),
        dtype=None if is_usual else f"torch.{tensor.kind}",
        requires_grad="True" if tensor.requires_grad else None,
    )


def _network_literal(network: Network) -> str:
    """One expression, so that it can stand as an argument."""
    state = {name: Tensor.of(each, each.kind, False) for name, each in network.state.items()}
    made = f"(model := {literal(network.layer)})"
    if not network.is_training:
        made += ".eval()"
    steps = [f"{made}.load_state_dict({literal(state)}, assign=True)"]
    for name, tensor in network.state.items():
        if not tensor.requires_grad and name.endswith(("weight", "bias")):
            steps.append(f"model.get_parameter({name!r}).requires_grad_(False)")
    return f"({', '.join(steps)}, model)[-1]"


def _table_literal(table: Table) -> str:
    levels = [_column_literal(level, "pd.Index", name=_name(level.name)) for level in table.index]
    index: str | None = f"pd.MultiIndex.from_arrays([{', '.join(levels)}])"
    if len(levels) == 1:
        is_usual = table.index[0].counts_from_zero and table.index[0].name is None
        index = None if is_usual and table.columns else levels[0]
    if table.kind == "Series":
        [column] = table.columns
        return _column_literal(
            column, "pd.Series", index=index, name=_name(column.name), always=True
        )
    pairs = (f"{literal(each.name)}: {_column_literal(each, 'pd.array')}" for each in table.columns)
    text = _call("pd.DataFrame", f"{{{', '.join(pairs)}}}", index=index)
    return (
        text if table.heading is None else f"{text}.rename_axis(columns={literal(table.heading)})"
    )


def _name(name: object) -> str | None:
    return None if name is None else literal(name)


def _column_literal(
    column: TableColumn, maker: str, *, always: bool = False, **keywords: str | None
) -> str:
    """A plain list where pandas would make the same of it, unless `always` asks for `maker`."""
    if isinstance(column.cells, np.ndarray):
        cells = _items_literal(column.cells)
    else:
        cells = literal(column.cells)
    dtype: str | None = repr(column.dtype)
    if column.categories is not None:
        ordered = None if column.dtype == "category" else "True"
        dtype = _call("pd.CategoricalDtype", literal(column.categories), ordered=ordered)
    elif column.dtype in _USUAL_IN_PANDAS and _shows_its_dtype(column):
        dtype = None
    if always or dtype or any(keywords.values()):
        return _call(maker, cells, dtype=dtype, **keywords)
    return cells


def _shows_its_dtype(column: TableColumn) -> bool:
    if column.dtype == "str":
        return any(isinstance(cell, str) for cell in column.cells)
    return len(column.cells) > 0


def _period(items: list[Any]) -> int | None:
    if len(items) < _WORTH_ABBREVIATING:
        return None
    repeats = (n for n in range(1, 5) if repr(items[:n] * (len(items) // n)) == repr(items))
    return next(repeats, None)
