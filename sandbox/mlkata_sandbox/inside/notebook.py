"""Inside a child: stand-ins for what Jupyter gives a notebook, so that calling them is harmless."""

import builtins
import sys
from typing import Any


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
