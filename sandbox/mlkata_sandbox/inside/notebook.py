"""Inside a child: stand-ins for what Jupyter gives a notebook, and for tqdm's progress bars."""

import builtins
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from typing import Any, Self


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

    close = refresh = set_description = set_description_str = _Inert()
    clear = reset = set_postfix = set_postfix_str = pandas = _Inert()


def _trange(*bounds: int, **options: Any) -> _ProgressBar:
    return _ProgressBar(range(*bounds), **options)


def display(*values: object, **_: Any) -> None:
    for value in values:
        if not isinstance(value, _Inert):
            print(repr(value))


def install() -> None:
    """Magics reach us as calls of `get_ipython()`, as IPython and nbconvert write them."""
    inert = _Inert()
    vars(builtins).update(display=display, get_ipython=inert)
    for name in "IPython", "IPython.display":
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(__getattr__=inert.__getattr__, __path__=[], __all__=[])
    vars(sys.modules["IPython.display"])["display"] = display
    vars(sys.modules["IPython"])["display"] = sys.modules["IPython.display"]
    _install_tqdm()


def _install_tqdm() -> None:
    """The real one is replaced too, so that no verdict depends on whether it is installed."""
    bars = {"tqdm": _ProgressBar, "tqdm_notebook": _ProgressBar}
    bars_of_ranges = {"trange": _trange, "tnrange": _trange}
    for name in "tqdm", "tqdm.auto", "tqdm.autonotebook", "tqdm.notebook", "tqdm.std":
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(bars | bars_of_ranges, __path__=[], __spec__=ModuleSpec(name, None))
        if part := name.partition(".")[2]:
            setattr(sys.modules["tqdm"], part, module)
