"""Inside a child: what code may import, and where its prints, warnings and randomness go."""

import builtins
import importlib
import io
import random
import sys
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from mlkata_sandbox.protocol import PRINTED_BYTES

ALWAYS_PRELOADED = {
    "numpy": "collections functools itertools math operator random typing "
    "numpy.linalg numpy.ma numpy.random",
    "scipy": "scipy.linalg scipy.optimize scipy.special",
}
# Where no file can be opened, this is all the rest that can be imported. Elsewhere these load on
# demand, because every page in the parent makes each fork slower.
PRELOADED_WITHOUT_FILES = {
    "numpy": "__future__ _strptime abc array bisect cmath collections.abc contextlib copy "
    "dataclasses datetime decimal doctest enum fractions heapq json logging numbers pathlib "
    "pprint re statistics string textwrap time unicodedata unittest numpy.char numpy.fft "
    "numpy.lib.stride_tricks numpy.polynomial numpy.rec numpy.strings numpy.testing "
    "numpy.typing",
    "scipy": "scipy.sparse scipy.spatial.distance scipy.stats",
}


class ForbiddenImportError(ModuleNotFoundError):
    pass


def preload(packages: Sequence[str], *, files_open: bool) -> None:
    for package in ("numpy", *packages):
        names = f"{package} {ALWAYS_PRELOADED.get(package, '')}"
        if not files_open:
            names += f" {PRELOADED_WITHOUT_FILES.get(package, '')}"
        for name in names.split():
            importlib.import_module(name)


class ImportFilter:
    """Gives a clear reason for a refused import. The file guards are what enforce it."""

    def __init__(self, packages: Iterable[str], *, files_open: bool) -> None:
        self._allowed = {"numpy", *packages, *sys.stdlib_module_names}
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
    def __init__(self, packages: Iterable[str], *, files_open: bool) -> None:
        self._printed = Printed()
        self._warnings: dict[str, None] = {}
        sys.meta_path.insert(0, ImportFilter(packages, files_open=files_open))
        sys.argv = ["submission.py"]
        vars(builtins).update(exit=sys.exit, quit=sys.exit)
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", RuntimeWarning)
        warnings.showwarning = self._keep_warning
        # So that even `default_rng()` with no seed gives the same verdict every time.
        vars(np.random.bit_generator)["randbits"] = random.getrandbits
        self.reset()

    def reset(self) -> None:
        random.seed(0)
        np.random.seed(0)
        sys.stdin = io.StringIO()
        sys.stdout = sys.stderr = self._stream = io.TextIOWrapper(
            self._printed, encoding="utf-8", errors="replace", newline="\n", write_through=True
        )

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
