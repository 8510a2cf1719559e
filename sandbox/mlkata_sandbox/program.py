"""The files that a child is given to load, and which of them an `import` means."""

import posixpath
import re
import sys
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

FILENAME = "<submission>"
"""Followed by a file's path, this is the `co_filename` of the code in it."""

MOST_TRACED = 500
"""How many entries the trace of a program may have."""

ABOVE = "_"
"""Stands for a folder above those that were handed in."""

_DOTTED_IMPORT = re.compile(r"^[ \t]*+(?:from|import)[ \t]++\.*+([\w.]+)\.(\w+)", re.MULTILINE)


class ProgramFile(NamedTuple):
    """One file's Python, and where its cells start if it was a notebook."""

    text: str
    cell_starts: Sequence[int] = ()
    """In a notebook, the line at which each cell begins."""
    is_given: bool = False
    """It is one of the problem's own, so an error in it is placed at the line that called it."""


class Pack(NamedTuple):
    """Where a child finds the problem's own files."""

    source: int | str
    """A descriptor, or in the local sandbox a path."""
    spans: Mapping[str, tuple[int, int]]
    """Each file's start and size."""


class Tracing(NamedTuple):
    """Asks a child to record what a program's lines compute, on loading and in one call.

    Loading and that call then give the trace, as JSON, in place of a value.
    """

    call: int
    """Counted from 1. With 0, only loading is recorded."""
    steps: int
    """The call is stopped after this many operations and values."""


class Program(NamedTuple):
    """Python files by path. Code that is in no file has the empty path."""

    files: Mapping[str, ProgramFile]
    main: str = ""
    """The file that is run. The others run when they are imported."""
    homes: Mapping[str, str] = {}
    """The files of those required names that are not in the main one."""
    variables: Sequence[str] = ()
    """The required names that need not be callable. Each gets the last value that it held."""
    base: str = ""
    """The working folder, where the problem's own files lie."""
    pack: Pack | None = None
    tracing: Tracing | None = None
    has_disk: bool = False
    """What it writes is kept in memory. The guards' self-test has none, so it meets the kernel."""
    guesses_by_name: bool = False
    """A file's name alone may find one of the problem's. An author's code must give the path."""

    @classmethod
    def of(cls, text: str) -> "Program":
        return cls({"": ProgramFile(text)})


class Modules:
    """Finds modules among a program's files, as Python found them on their author's machine.

    A module's *place* is its path without the suffix, or its folder if it is a package. We are
    not told how the author's `sys.path` was set, so every folder is searched, the likeliest
    first. Only in the working folder and the main file's does a file hide a standard module.

    Loose files may have lost their folders on the way here. When there are no subfolders, the
    packages that `from course.layers import x` or `from ..layers import x` pass through are all
    taken to be the one folder.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        self._main_folder = posixpath.dirname(program.main)
        self._files: dict[str, str] = {}
        self.folders = {""}
        for path in sorted(program.files, key=_precedence):
            self._files[place_of(path)] = path
            self.folders.update(folders_above(path))
        nearest = [program.base, *folders_above(program.main)]
        self._roots = list(dict.fromkeys([*nearest, *sorted(self.folders)]))
        self._found: dict[str, str | None] = {}

    def file_at(self, place: str) -> str | None:
        """None for a package without an `__init__.py`."""
        return self._files.get(place)

    def top_level(self, name: str) -> str | None:
        """The place that `import name` means."""
        if name not in self._found:
            self._found[name] = self._search(name)
        return self._found[name]

    def inside(self, folder: str, name: str) -> str | None:
        place = posixpath.join(folder, name)
        if place in self._files or place in self.folders:
            return place
        return folder if name == ABOVE or name in self._lost_folders else None

    def imported(self, importer: str, module: str, level: int) -> str | None:
        """The place that an import in the file `importer` names, with `level` leading dots."""
        names = module.split(".") if module else []
        if level:
            folders = folders_above(importer)
            place: str | None = folders[min(level, len(folders)) - 1]
        else:
            place = self.top_level(names.pop(0))
        for name in names:
            place = None if place is None else self.inside(place, name)
        return place

    def _search(self, name: str) -> str | None:
        if name in sys.stdlib_module_names:
            for root in self._program.base, self._main_folder:
                path = self._files.get(posixpath.join(root, name), "")
                if path.lower().endswith(".py") and path != self._program.main:
                    return place_of(path)
            return None
        places = [posixpath.join(root, name) for root in self._roots]
        if not self.folders.isdisjoint(places):  # In `hw/hw.py`, `import hw` means the folder.
            places = [
                place
                for place in places
                if self._files.get(place) != self._program.main or place in self.folders
            ]
        for place in places:
            if self._files.get(place, "").lower().endswith(".py"):
                return place
        for place in places:
            if place in self.folders or self._files.get(place) not in (None, self._program.main):
                return place
        return self._main_folder if name in self._lost_folders else None

    @cached_property
    def _lost_folders(self) -> set[str]:
        own = {path: file for path, file in self._program.files.items() if not file.is_given}
        if {posixpath.dirname(path) for path in own} != {self._main_folder}:
            return set()
        return {
            folder
            for file in own.values()
            for packages, module in _DOTTED_IMPORT.findall(file.text)
            if posixpath.join(self._main_folder, module) in self._files
            for folder in packages.split(".")
        }


def place_of(path: str) -> str:
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    return folder if name == "__init__" else posixpath.join(folder, name)


def folders_above(path: str) -> list[str]:
    """From the file's own folder up to the top one, which is the empty path."""
    names = path.split("/")[:-1]
    return ["/".join(names[:depth]) for depth in range(len(names), -1, -1)]


def _precedence(path: str) -> tuple[bool, bool]:
    """Of files with one place, a package goes before a module, and that before a notebook."""
    return path.lower().endswith(".py"), path.endswith("__init__.py")
