"""Inside a child: what code may import, and where its prints, warnings and randomness go."""

import builtins
import io
import sys
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import mlkata_sandbox.inside.trials  # Calls use these two, and a child cannot import them.
import mlkata_sandbox.inside.watching  # noqa: F401
from mlkata_sandbox.libraries.library import LibrarySetup
from mlkata_sandbox.libraries.plotting import PlottingImporter
from mlkata_sandbox.protocol import PRINTED_BYTES, Failure


class ForbiddenImportError(ModuleNotFoundError):
    """The code imported a module that its problem does not allow."""


class ImportFilter:
    """Gives a clear reason for a refused import. The file guards are what enforce it."""

    def __init__(self, packages: Iterable[str], *, files_open: bool) -> None:
        self._allowed = {*packages, *sys.stdlib_module_names}
        self._files_open = files_open

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        package = name.partition(".")[0]
        # Private names include the standard library's generated `_sysconfigdata` module.
        if path is None and package not in self._allowed and not package.startswith("_"):
            raise ForbiddenImportError(f"{package} is not allowed in this exercise", name=name)
        if not self._files_open:
            raise ModuleNotFoundError(f"{name} is not available on this server", name=name)


class Printed(io.RawIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    name = "<stdout>"

    def __init__(self) -> None:
        self._kept = bytearray()
        self._room = PRINTED_BYTES

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Code that rewraps or closes its output can still print."""

    def write(self, data: Any) -> int:
        if self._room >= 0:
            self._kept += data[: self._room]
            self._room -= len(data)
            if self._room < 0:
                self._kept += f"\n[cut at {PRINTED_BYTES // 1024} KiB]\n".encode()
        return len(data)

    def take(self) -> str:
        text = self._kept.decode(errors="replace")
        self._kept.clear()
        return text


class Environment:
    """The interpreter as code finds it. The parent sets it up once, with `libraries` loaded."""

    def __init__(self, libraries: Sequence[LibrarySetup], *, files_open: bool) -> None:
        self._libraries = libraries
        self._printed = Printed()
        self._warnings: dict[str, None] = {}
        for library in libraries:
            library.prepare()
        self.aliases = {each.alias: sys.modules[each.package] for each in libraries if each.alias}
        self.rehearsed = [each.rehearsed for each in libraries if each.rehearsed]
        allowed = ImportFilter((each.package for each in libraries), files_open=files_open)
        sys.meta_path[:0] = [PlottingImporter(), allowed]
        sys.argv = ["submission.py"]
        vars(builtins).update(exit=sys.exit, quit=sys.exit)
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", RuntimeWarning)
        warnings.showwarning = self._keep_warning
        self.reset()

    def reset(self) -> None:
        for library in self._libraries:
            library.before_load()
        sys.stdin = io.StringIO()
        sys.stdout = sys.stderr = self._stream = io.TextIOWrapper(
            self._printed, encoding="utf-8", errors="replace", newline="\n", write_through=True
        )

    def before_call(self) -> None:
        for library in self._libraries:
            library.before_call()

    def explained(self, failure: Failure) -> Failure:
        for library in self._libraries:
            failure = library.explained(failure)
        return failure

    def take_printed(self) -> str:
        if sys.stdout is not self._stream:
            with suppress(Exception):
                sys.stdout.flush()
        return self._printed.take()

    def take_warnings(self) -> list[str]:
        taken = list(self._warnings)
        self._warnings.clear()
        return taken

    def _keep_warning(self, message: Warning | str, *_: Any, **__: Any) -> None:
        if len(self._warnings) < 5:
            self._warnings[str(message)[:200]] = None
