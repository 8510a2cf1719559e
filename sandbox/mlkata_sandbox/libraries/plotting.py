"""matplotlib, whose plotting calls draw nothing and cost nothing.

Nobody would see a picture, and a real figure takes longer than a whole verdict. So in every
problem the plotting packages are stand-ins that accept any call. A problem that lists matplotlib
also gets the real modules that compute, such as `matplotlib.colors`.
"""

import dis
import os
import sys
import tempfile
from collections.abc import Iterator, Sized
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from numbers import Integral
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from mlkata_sandbox.libraries.library import LibrarySetup

_PLOTTING_PACKAGES = {"matplotlib", "mpl_toolkits", "seaborn"}
_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "pow")
_PLENTY = 1_000


class Matplotlib(LibrarySetup):
    """How a warm parent gets matplotlib ready."""

    package, title = "matplotlib", "matplotlib"
    preloaded = "matplotlib.cm matplotlib.colors matplotlib.mlab matplotlib.path"

    def load(self, *, files_open: bool) -> None:
        """It makes a folder for its settings, and should read none of the operator's."""
        with tempfile.TemporaryDirectory() as os.environ["MPLCONFIGDIR"]:
            super().load(files_open=files_open)
        del os.environ["MPLCONFIGDIR"]


class Undrawn:
    """Stands for a figure, an axis, a line, a colour map or any function that makes one.

    Whatever is done with it gives another `Undrawn`. A learner's loop may run over one, and must
    then run as often as it really would. So the grid of `subplots`, a histogram's counts and the
    length of a palette are real, and a call on a sequence, such as `viridis(values)` or
    `bar(names, heights)`, gives one item for each of its entries. `__iter__` explains the rest.
    """

    def __init__(self, length: int | None = None) -> None:
        self._length = length

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # NumPy and `inspect` must not take it for something else.
            raise AttributeError(name)
        return Undrawn()

    def __call__(self, first: Any = None, /, *_: object, **__: object) -> "Undrawn":
        if isinstance(first, _Counted):  # As in `viridis(norm(values))`.
            return first
        if isinstance(first, str) or not isinstance(first, Sized) or getattr(first, "ndim", 1) != 1:
            return Undrawn()
        return _Counted(len(first))

    def __iter__(self) -> Iterator["Undrawn"]:
        """Gives as many items as are unpacked, or else as many as there really are.

        Where only a real figure could tell, as with `ax.patches`, a loop over it alone runs once,
        since its body may index the learner's data. Anything else gets plenty, so that `zip` ends
        with the learner's data. Code that reaches the end of such a guess is told so.
        """
        frame = sys._getframe(1)
        consumer = _consumer_at(frame.f_code, frame.f_lasti)
        length = consumer if isinstance(consumer, int) else self._length
        if length is not None:
            return (Undrawn() for _ in range(length))
        return _guessed_items(1 if consumer in ("for", "enumerate") else _PLENTY)

    def _another(self, *_: object, **__: object) -> Any:
        return Undrawn()

    def __getitem__(self, key: object) -> "Undrawn":
        return Undrawn()

    __setitem__ = __enter__ = __neg__ = _another
    # These give an item for each data set, however long their first argument is.
    plot = semilogx = semilogy = loglog = step = stackplot = _another

    def __exit__(self, *_: object) -> None:
        pass

    def __bool__(self) -> bool:
        return True

    def __format__(self, _: str) -> str:
        return ""

    def __instancecheck__(self, _: object) -> bool:
        return False

    def _pair(self, *_: object, **__: object) -> "Undrawn":
        return _Counted(2)

    xlim = ylim = get_xlim = get_ylim = get_size_inches = get_legend_handles_labels = _pair

    def color_palette(self, palette: Any = None, n_colors: Any = None, *_: Any, **__: Any) -> Any:
        return _Counted(int(n_colors)) if isinstance(n_colors, Integral) else self(palette)

    def subplots(
        self, nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **_: object
    ) -> np.ndarray[Any, Any] | Any:
        """A figure's own method, which gives only the axes."""
        axes = [Undrawn() for _ in range(nrows * ncols)]
        vars(self).update(axes=axes, get_axes=axes.copy)
        grid = np.fromiter(axes, dtype=object).reshape(nrows, ncols)
        return grid.squeeze()[()] if squeeze else grid

    def hist(self, *arguments: Any, **options: Any) -> Any:
        """Code may go on to use the counts, so they are real."""
        try:
            counts, edges = _histogram(*arguments, **options)
        except (TypeError, ValueError):  # Categories or dates.
            return Undrawn(), Undrawn(), Undrawn()
        return counts, edges, _Counted(len(counts))

    def hist2d(self, x: Any, y: Any, bins: Any = 10, **options: Any) -> Any:
        wanted = {name: options.get(name) for name in ("range", "density", "weights")}
        try:
            return *np.histogram2d(x, y, bins, **wanted), Undrawn()
        except (TypeError, ValueError):
            return Undrawn(), Undrawn(), Undrawn(), Undrawn()


for _operator in _ARITHMETIC:
    setattr(Undrawn, f"__{_operator}__", Undrawn._another)
    setattr(Undrawn, f"__r{_operator}__", Undrawn._another)


class _Counted(Undrawn):
    """A stand-in whose length is known."""

    def __len__(self) -> int:
        return self._length or 0

    def __getitem__(self, key: object) -> Undrawn:
        if isinstance(key, str):  # As in `boxplot(groups)["boxes"]`.
            return self
        return _Counted(len(range(len(self))[key])) if isinstance(key, slice) else Undrawn()


def _guessed_items(count: int) -> Iterator[Undrawn]:
    for _ in range(count):
        yield Undrawn()
    print(f"[Nothing is drawn here, so a plot's parts cannot be counted. We assumed {count}.]")


@cache
def _consumer_at(code: CodeType, offset: int) -> int | str:
    """What asks for items at this instruction: how many it unpacks, "for", or a function's name."""
    before = [each for each in dis.get_instructions(code) if each.offset <= offset]
    current = before[-1]
    if current.opname == "UNPACK_SEQUENCE":
        return int(current.argval)
    if current.opname == "GET_ITER":
        return "for"
    # A call starts where its function's name does.
    names = (each for each in reversed(before) if each.opname in ("LOAD_NAME", "LOAD_GLOBAL"))
    return next((str(each.argval) for each in names if _start(each) == _start(current)), "")


def _start(instruction: dis.Instruction) -> tuple[int | None, int | None] | None:
    place = instruction.positions
    return (place.lineno, place.col_offset) if place else None


def _histogram(
    x: Any,
    bins: Any = None,
    range: Any = None,
    density: bool = False,
    weights: Any = None,
    cumulative: int = 0,
    *_: object,
    stacked: bool = False,
    data: Any = None,
    **__: object,
) -> tuple[np.ndarray[Any, Any], np.ndarray[Any, Any]]:
    """The heights and edges that matplotlib's `hist` returns for these arguments."""
    sets = _data_sets(x if data is None else data[x])
    weights = [None] * len(sets) if weights is None else _data_sets(weights)
    pooled = np.concatenate(sets)
    edges = np.histogram_bin_edges(pooled[~np.isnan(pooled)], 10 if bins is None else bins, range)
    pairs = zip(sets, weights, strict=True)
    heights = np.array([np.histogram(it, edges, weights=w)[0] for it, w in pairs], dtype=float)
    if stacked:
        heights = heights.cumsum(axis=0)
    if density:
        heights /= heights[-1].sum() if stacked else heights.sum(axis=1, keepdims=True)
    if cumulative < 0:
        heights = heights[:, ::-1].cumsum(axis=1)[:, ::-1]
    elif cumulative:
        heights = heights.cumsum(axis=1)
    elif density:
        heights /= np.diff(edges)
    return heights[0] if len(sets) == 1 else heights, edges


def _data_sets(x: Any) -> list[np.ndarray[Any, Any]]:
    """A table's columns, a list's sequences, or the one sequence of numbers."""
    if not hasattr(x, "ndim"):
        x = list(x)
        if x and np.ndim(x[0]):
            return [np.asarray(each, dtype=float) for each in x]
    return list(np.atleast_2d(np.asarray(x, dtype=float).T))


class PlottingModule(ModuleType):
    """Stands in for `pyplot` and its like. It has every name, and none of them draws."""

    def __getattr__(self, name: str) -> Any:
        if name == "pyplot":  # For `from matplotlib import pyplot`, whose `subplots` differs.
            return import_module("matplotlib.pyplot")
        return getattr(Undrawn(), name)

    def subplots(self, *shape: int, **options: Any) -> tuple[Undrawn, Any]:
        figure = Undrawn()
        return figure, figure.subplots(*shape, **options)


class PlottingImporter:
    """Serves a stand-in for each plotting module that the parent has not loaded."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in _PLOTTING_PACKAGES:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return PlottingModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass
