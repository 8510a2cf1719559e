"""pandas."""

import datetime
import io
import math
import sys
import zoneinfo
from importlib.resources import files
from typing import Any

import numpy as np

from mlkata_sandbox.encoding import convert
from mlkata_sandbox.libraries.library import LibrarySetup
from mlkata_sandbox.libraries.plotting import PlottingModule
from mlkata_sandbox.values import Label, Table, TableColumn, rebuild


class Pandas(LibrarySetup):
    """How a warm parent gets pandas ready."""

    package, title, alias = "pandas", "pandas", "pd"
    preloaded = """pandas.core.methods.to_dict pandas.core.reshape.reshape pandas.io.formats.csvs
        pandas.io.formats.string"""
    preloaded_without_files = """encodings.cp1252 encodings.latin_1 encodings.utf_8_sig numpy.rec
        pandas.io.formats.html"""
    rehearsed = "pd.DataFrame({'a': [0, 1], 'b': [0.5, 2]}).groupby('a')['b'].sum()"

    def prepare(self) -> None:
        pd = sys.modules["pandas"]
        _serve_time_zones_from_memory()
        sys.modules["pandas.plotting._core"]._backends["matplotlib"] = PlottingModule("plots")
        # Writing a file makes the folders on its way, which its author's machine may have had.
        vars(sys.modules["pandas.io.common"])["check_parent_directory"] = lambda _: None
        table = pd.read_csv(io.StringIO("a,b,c\nx,1.5,2020-01-01\n"), parse_dates=["c"])
        repr(table.groupby("a")["b"].mean())
        repr(table.query("b > 1").describe())
        convert(pd.Series | pd.DataFrame, _as_table)
        convert(pd.Index | pd.api.extensions.ExtensionArray, _cells)
        convert(type(pd.NA) | type(pd.NaT), lambda _: math.nan)
        convert(datetime.date | np.datetime64, lambda day: _label(pd.Timestamp(day)))
        convert(datetime.timedelta | np.timedelta64, lambda span: _label(pd.Timedelta(span)))
        convert(pd.Period | pd.Interval, _label)
        rebuild(Table, _table_from)
        rebuild(Label, _scalar_from)


def _serve_time_zones_from_memory() -> None:
    """A child may not read the system's time zones. All of them come to half a megabyte."""
    database = files("tzdata")
    names = database.joinpath("zones").read_text(encoding="utf-8").split()
    zones = {name: database.joinpath(f"zoneinfo/{name}").read_bytes() for name in names}

    def load(name: str) -> io.BytesIO:
        if name not in zones:
            raise zoneinfo.ZoneInfoNotFoundError(f"No time zone found with key {name}")
        return io.BytesIO(zones[name])

    zoneinfo.reset_tzpath([])
    vars(sys.modules["zoneinfo._common"])["load_tzdata"] = load


def _label(value: Any) -> Label | float:
    pd = sys.modules["pandas"]
    if value is pd.NaT:
        return math.nan
    text = str(value)
    if isinstance(value, pd.Timestamp):
        in_utc = () if value.tzinfo is None else (str(value.tz_convert(datetime.UTC)),)
        return Label("Timestamp", text, in_utc)
    if isinstance(value, pd.Period):
        return Label("Period", text, (text, value.freqstr))
    if isinstance(value, pd.Interval):
        return Label("Interval", text, (value.left, value.right, value.closed))
    return Label("Timedelta", text)


def _scalar_from(kind: str, text: str, parts: tuple[Any, ...]) -> Any:
    return getattr(sys.modules["pandas"], kind)(*Label(kind, text, parts).arguments)


def _cells(column: Any) -> Any:
    """An array where NumPy holds the numbers, and otherwise a list with nan for what is missing."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return np.asarray(column)
    return [math.nan if cell is None else cell for cell in column.tolist()]


def _as_column(column: Any) -> TableColumn:
    if str(column.dtype) != "category":
        return TableColumn(column.name, _cells(column), str(column.dtype))
    kind = "ordered category" if column.dtype.ordered else "category"
    return TableColumn(column.name, _cells(column), kind, column.dtype.categories.tolist())


def _levels(index: Any) -> list[TableColumn]:
    return [_as_column(index.get_level_values(level)) for level in range(index.nlevels)]


def _as_table(table: Any) -> Table:
    if table.ndim == 1:
        return Table("Series", _levels(table.index), [_as_column(table)])
    columns = [_as_column(column) for _, column in table.items()]
    return Table("DataFrame", _levels(table.index), columns, table.columns.name)


def _series_from(column: TableColumn) -> Any:
    pd = sys.modules["pandas"]
    if column.dtype.endswith("category"):
        dtype = pd.CategoricalDtype(column.categories, ordered=column.dtype != "category")
        return pd.Series(column.cells, dtype=dtype, name=column.name)
    return pd.Series(column.cells, dtype=column.dtype, name=column.name)


def _table_from(
    kind: str, levels: list[TableColumn], columns: list[TableColumn], heading: Any
) -> Any:
    pd = sys.modules["pandas"]
    labels = [pd.Index(_series_from(level)) for level in levels]
    index = labels[0] if len(labels) == 1 else pd.MultiIndex.from_arrays(labels)
    if len(levels) == 1 and levels[0].counts_from_zero:
        index = pd.RangeIndex(len(index), name=index.name)
    if kind == "Series":
        return _series_from(columns[0]).set_axis(index)
    table = pd.DataFrame(dict(enumerate(map(_series_from, columns))), pd.RangeIndex(len(index)))
    table.index, table.columns = index, pd.Index([column.name for column in columns])
    table.columns.name = heading
    return table
