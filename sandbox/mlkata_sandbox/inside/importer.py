"""Inside a child: lets a program's files import one another, from memory."""

import posixpath
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

from mlkata_sandbox.program import ABOVE, Modules, Program, place_of

ROOT = "/homework"
"""The folder that the files appear to be in."""

# Relative imports need a package, so every folder is one, below this. It is deep so that
# `from ..layers import x` works in a loose file too.
_TOP_PACKAGE = ".".join(["_homework", ABOVE, ABOVE, ABOVE])


def new_module(name: str, path: str) -> ModuleType:
    """An empty module for the file at `path`."""
    module = ModuleType(name)
    module.__file__ = posixpath.join(ROOT, path or "submission.py")
    # A dot in a folder's name would part it in two. A slash cannot be there, so it stands in.
    folders = [folder.replace(".", "/") for folder in path.split("/")[:-1]]
    module.__package__ = ".".join([_TOP_PACKAGE, *folders])
    return module


class Importer:
    """A finder and loader for `sys.meta_path`. Each file runs once, under however many names.

    A library that is already loaded keeps its name, so a `numpy.py` among the files is ignored.
    """

    def __init__(self, program: Program, run: Callable[[str, ModuleType], None]) -> None:
        """`run` runs the file at a path in a module."""
        self._places = Modules(program)
        self._run = run
        self._modules: dict[str, ModuleType] = {}
        self._started: set[str] = set()
        self._names: list[str] = []
        stems = {posixpath.basename(place_of(path)) for path in program.files}
        self._hidden = {
            name: sys.modules.pop(name)
            for name in stems & sys.stdlib_module_names - {*sys.builtin_module_names, "__main__"}
            if name in sys.modules and self._places.top_level(name) is not None
        }
        sys.meta_path.insert(0, self)

    def close(self) -> None:
        """Leaves the import system as it was, for the next program."""
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        for name in self._names:
            sys.modules.pop(name, None)
        sys.modules.update(self._hidden)

    def adopt(self, path: str, module: ModuleType) -> None:
        """Makes a module that is run by other means the one that importing `path` gives."""
        self._modules[path] = module
        self._started.add(path)

    def module_of(self, path: str) -> ModuleType:
        """The file's module, which is run if it has not been."""
        module = self._module(path, posixpath.basename(place_of(path)))
        if sys.modules.setdefault(module.__name__, module) is module:  # dataclasses look it up.
            self._names.append(module.__name__)
        self._start(path, module)
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        last = name.rpartition(".")[2].replace("/", ".")
        if _TOP_PACKAGE.startswith(f"{name}.") or name == _TOP_PACKAGE:
            place: str | None = ""
        elif path is None:
            place = self._places.top_level(name)
        elif (folder := next(iter(path), "")).startswith(f"{ROOT}/"):
            place = self._places.inside(folder.removeprefix(f"{ROOT}/"), last)
        else:
            place = None
        if place is None:
            return None
        self._names.append(name)
        spec = ModuleSpec(name, self, loader_state=self._places.file_at(place))  # type: ignore[arg-type]
        if place in self._places.folders:
            spec.submodule_search_locations = [f"{ROOT}/{place}"]
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return None if spec.loader_state is None else self._module(spec.loader_state, spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.loader_state is not None:
            self._start(module.__spec__.loader_state, module)

    def _module(self, path: str, name: str) -> ModuleType:
        if path not in self._modules:
            self._modules[path] = new_module(name, path)
        return self._modules[path]

    def _start(self, path: str, module: ModuleType) -> None:
        if path not in self._started:
            self._started.add(path)
            self._run(path, module)
