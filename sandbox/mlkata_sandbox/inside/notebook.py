"""Inside a child: stand-ins for what Jupyter and Colab give a notebook, and for tqdm's bars."""

import builtins
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Self

_COLAB_MODULES = ("google", "google.colab")
_WITH_PROGRESS = ("apply", "map", "applymap", "aggregate", "transform")


class _Inert:
    """Takes any call and has any attribute. As a shell command's output, it is an empty list."""

    def __call__(self, *_: Any, **__: Any) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Any:
        return iter(())

    def __len__(self) -> int:
        return 0


class _InertModule(ModuleType):
    """A package that has every name."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        vars(self).update(__getattr__=_Inert().__getattr__, __path__=[], __all__=[])


class _Shell(_Inert):
    """What `get_ipython()` gives. Of the magics that reach it, only `%cd` does anything."""

    def run_line_magic(self, name: str, line: str = "", *_: Any) -> _Inert:
        if name == "cd":
            with suppress(OSError):  # IPython only prints it.
                os.chdir(line.removeprefix("-q ").strip().strip("\"'").replace("\\ ", " "))
        return self


class _ProgressBar:
    """Goes through its items as `tqdm` does, and draws nothing."""

    write = staticmethod(print)

    def __init__(self, iterable: Any = None, desc: str = "", total: Any = None, *_: Any, **__: Any):
        self.iterable, self.desc, self.total = iterable, desc, total
        self.n: float = 0

    def __iter__(self) -> Iterator[Any]:
        for item in self.iterable:
            yield item
            self.n += 1

    def __len__(self) -> int:
        return len(self.iterable) if self.total is None else int(self.total)

    def __bool__(self) -> bool:
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def update(self, n: float = 1) -> None:
        self.n += n

    @staticmethod
    def pandas(*_: Any, **__: Any) -> None:
        """Gives tables, groups and windows a `progress_apply` that is `apply`, and so on."""
        if pd := sys.modules.get("pandas"):
            kinds = pd.api.typing
            groups = kinds.DataFrameGroupBy, kinds.SeriesGroupBy, kinds.Rolling, kinds.Expanding
            for kind in pd.DataFrame, pd.Series, *groups:
                for name in _WITH_PROGRESS:
                    if method := getattr(kind, name, None):
                        setattr(kind, f"progress_{name}", method)

    close = refresh = set_description = set_description_str = _Inert()
    clear = reset = set_postfix = set_postfix_str = _Inert()


def _trange(*bounds: int, **options: Any) -> _ProgressBar:
    return _ProgressBar(range(*bounds), **options)


def display(*values: object, **_: Any) -> None:
    for value in values:
        if not isinstance(value, _Inert):
            print(repr(value))


def install() -> None:
    """Magics reach us as calls of `get_ipython()`, as IPython and nbconvert write them."""
    vars(builtins).update(display=display, get_ipython=_Shell())
    for name in "IPython", "IPython.display":
        sys.modules[name] = _InertModule(name)
    vars(sys.modules["IPython"])["get_ipython"] = _Shell()
    vars(sys.modules["IPython.display"])["display"] = display
    vars(sys.modules["IPython"])["display"] = sys.modules["IPython.display"]
    _install_tqdm()


def appear_to_be_colab() -> None:
    """Lets `google.colab` be imported, for code that has found one of Colab's paths to exist.

    Until then the import fails, so that code which tries it takes its branch for other machines.
    """
    for name in _COLAB_MODULES:
        sys.modules.setdefault(name, _InertModule(name))


def cease_to_be_colab() -> None:
    for name in _COLAB_MODULES:
        if isinstance(sys.modules.get(name), _InertModule):
            del sys.modules[name]


def _install_tqdm() -> None:
    """The real one is replaced too, so that no verdict depends on whether it is installed."""
    bars = {"tqdm": _ProgressBar, "tqdm_notebook": _ProgressBar}
    bars_of_ranges = {"trange": _trange, "tnrange": _trange}
    for name in "tqdm", "tqdm.auto", "tqdm.autonotebook", "tqdm.notebook", "tqdm.std":
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(bars | bars_of_ranges, __path__=[], __spec__=ModuleSpec(name, None))
        if part := name.partition(".")[2]:
            setattr(sys.modules["tqdm"], part, module)
