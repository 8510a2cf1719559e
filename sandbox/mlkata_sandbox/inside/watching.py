"""Inside a child: notes which of some marked expressions give a library's function.

The server marks those that a problem may forbid, and afterwards asks what was seen.
"""

import sys
from types import ModuleType
from typing import TypeVar

from mlkata_sandbox.inside.importer import ROOT

Value = TypeVar("Value")

_seen: list[int] = []


def watch(value: Value, number: int, name: str | None) -> Value:
    """Notes `number` if the value is a library's of that name. With no name, any value counts."""
    if not _seen and (name is None or _is_from_a_library(value, name)):
        _seen.append(number)
    return value


def first_seen() -> int:
    """The first number that was noted, or -1."""
    return _seen[0] if _seen else -1


def _is_from_a_library(value: object, name: str) -> bool:
    if not (callable(value) or isinstance(value, ModuleType)):
        return False
    try:
        if str(getattr(value, "__name__", "")).rpartition(".")[2] != name:
            return False
        home = sys.modules.get(getattr(value, "__module__", ""), value)
        return not str(getattr(home, "__file__", "")).startswith(f"{ROOT}/")
    except Exception:  # Only a learner's own `__getattr__` raises anything else.
        return False
