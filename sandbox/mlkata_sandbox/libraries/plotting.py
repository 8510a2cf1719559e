"""matplotlib, whose plotting calls draw nothing and cost nothing.

Nobody would see a picture, and a real figure takes longer than a whole verdict. So in every
problem the plotting packages are stand-ins that accept any call. A problem that lists matplotlib
also gets the real modules that compute, such as `matplotlib.colors`.
"""

import os
import tempfile
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import numpy as np

from mlkata_sandbox.libraries.library import LibrarySetup

_PLOTTING_PACKAGES = {"matplotlib", "mpl_toolkits", "seaborn"}
_ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "pow")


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

    Whatever is done with it gives a `Undrawn` again. The few functions whose results are commonly
    unpacked or indexed are written out.
    """

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # NumPy and `inspect` must not take it for something else.
            raise AttributeError(name)
        return self

    def _itself(self, *_: object, **__: object) -> Any:
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _itself

    def __exit__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator["Undrawn"]:
        """Limits, sizes and a legend's handles and labels all come in pairs."""
        return iter((self, self))

    def __format__(self, _: str) -> str:
        return ""

    def plot(self, *_: object, **__: object) -> "_Lines":
        return _Lines()

    semilogx = semilogy = loglog = step = plot

    def subplots(
        self, nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **_: object
    ) -> np.ndarray[Any, Any] | Any:
        """A figure's own method, which gives only the axes."""
        axes = np.full((nrows, ncols), self, dtype=object)
        return axes.squeeze()[()] if squeeze else axes

    def hist(self, x: Any = None, bins: Any = None, *more: Any, **options: Any) -> Any:
        """Code may go on to use the counts, so they are real."""
        if more or not isinstance(x, list | tuple | np.ndarray):
            return self, self, self
        wanted = {name: options.get(name) for name in ("range", "density", "weights")}
        try:
            return *np.histogram(x, 10 if bins is None else bins, **wanted), self
        except (TypeError, ValueError):  # Categories, or several data sets at once.
            return self, self, self


for _operator in _ARITHMETIC:
    setattr(Undrawn, f"__{_operator}__", Undrawn._itself)
    setattr(Undrawn, f"__r{_operator}__", Undrawn._itself)


class _Lines(Undrawn):
    def __iter__(self) -> Iterator[Undrawn]:
        return iter([Undrawn()])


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
