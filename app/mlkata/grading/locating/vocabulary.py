"""The names that edits may bring in: those in vocabulary.yaml, and a public case's labels.

None is taken from the solution's text or from a hidden input, so no fix can give one away.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from mlkata_sandbox.values import Table

_MOST_ITEMS = 20


@dataclass(frozen=True)
class Vocabulary:
    """What vocabulary.yaml holds for one problem's packages."""

    confused: dict[str, list[str]] = field(default_factory=dict)
    """For each name, those that it may have been taken for."""
    options: dict[str, list[str]] = field(default_factory=dict)
    """By the function that takes them."""
    calls: list[str] = field(default_factory=list)
    homes: dict[str, str] = field(default_factory=dict)
    """The module of each class."""


@cache
def vocabulary_of(packages: tuple[str, ...]) -> Vocabulary:
    known = Vocabulary()
    for package in "any", *packages:
        section = _sections().get(package, {})
        for family in map(str.split, section.get("confused", "").split(";")):
            for name in family:
                others = known.confused.setdefault(name, [])
                others += [other for other in family if other != name and other not in others]
        for names, options in section.get("options", {}).items():
            for name in names.split():
                known.options.setdefault(name, []).extend(options)
        known.calls.extend(section.get("calls", ()))
        for module, names in section.get("homes", {}).items():
            known.homes.update(dict.fromkeys(names.split(), module))
    return known


def labels_in(value: object) -> Iterator[str]:
    """The names of a value's columns, and its keys."""
    names: list[object] = []
    if isinstance(value, Table):
        names = [column.name for column in (*value.index, *value.columns)]
    elif isinstance(value, Mapping):
        names = list(value)
    elif isinstance(value, list | tuple):
        names = [label for item in value[:_MOST_ITEMS] for label in labels_in(item)]
    yield from (name for name in names[:_MOST_ITEMS] if isinstance(name, str))


@cache
def _sections() -> dict[str, Any]:
    text = files(__package__).joinpath("vocabulary.yaml").read_text(encoding="utf-8")
    sections: dict[str, Any] = yaml.load(text, yaml.CSafeLoader)
    return sections
