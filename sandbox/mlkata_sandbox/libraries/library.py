"""What there is to say about a library, and those that need little said."""

import random
import sys
from importlib import import_module
from typing import Any

import numpy as np

from mlkata_sandbox.protocol import Failure


class LibrarySetup:
    """How one package is made to work in a locked child. The defaults suit a plain package."""

    package = ""
    """The name that is imported, and that a problem lists under `packages`."""
    title = ""
    alias = ""
    """The name by which tests and learners' own calls can use it without an import."""
    built_on: tuple[str, ...] = ()
    preloaded = ""
    """Modules that the parent imports, because most jobs need them."""
    preloaded_without_files = ""
    """Where no file can be opened, this is all the rest that can be imported.

    Elsewhere these load on demand, because every page in the parent makes each fork slower.
    """
    rehearsed = ""
    """A typical expression, which spare children evaluate in advance. It must change nothing.

    For pandas, this takes a quarter off a small verdict's time.
    """

    def __init__(self, package: str = "") -> None:
        self.package = package or self.package

    def load(self, *, files_open: bool) -> None:
        names = [self.package, *self.preloaded.split()]
        if not files_open:
            names += self.preloaded_without_files.split()
        for name in names:
            import_module(name)

    def prepare(self) -> None:
        """Runs once in the parent: adapts the library, and has it do the work that it puts off."""

    def before_load(self) -> None:
        """Runs in the child, and undoes what code that was loaded earlier may have set."""

    def before_call(self) -> None:
        """Runs in the child, before each call."""

    def explained(self, failure: Failure) -> Failure:
        """The failure, corrected where the library reports it misleadingly."""
        return failure


class NumPy(LibrarySetup):
    """Always there, as is the standard library."""

    package, title, alias = "numpy", "NumPy", "np"
    preloaded = """collections functools itertools math operator random typing
        numpy.linalg numpy.ma numpy.random"""
    preloaded_without_files = """__future__ _strptime abc array bisect cmath collections.abc
        contextlib copy dataclasses datetime decimal doctest enum fractions heapq json logging
        numbers pathlib pprint re statistics string textwrap time unicodedata unittest numpy.char
        numpy.fft numpy.lib.stride_tricks numpy.polynomial numpy.rec numpy.strings numpy.testing
        numpy.typing
        csv encodings.ascii encodings.cp1252 encodings.cp437 encodings.latin_1 encodings.utf_8_sig
        glob gzip importlib.util pickle shutil urllib.parse zipfile"""

    def prepare(self) -> None:
        _draw_missing_seeds_from_random()
        square = np.eye(200)  # Large enough for BLAS to take its buffers.
        np.linalg.solve(square @ square, square[0])
        repr(square[:2, :2].var())
        repr(square[:2, :2])

    def before_load(self) -> None:
        random.seed(0)
        np.random.seed(0)


def _draw_missing_seeds_from_random() -> None:
    """Generators that were given no seed take one from `random`, which each job seeds.

    Otherwise `default_rng()`, `random.Random()` or `random.seed()` would ask the system, and the
    same code could get different verdicts.
    """
    seed, draw = random.Random.seed, random.getrandbits

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, draw(128) if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed
    vars(np.random.bit_generator)["randbits"] = draw


class SciPy(LibrarySetup):
    """How a warm parent gets SciPy ready."""

    package, title = "scipy", "SciPy"
    preloaded = "scipy.linalg scipy.optimize scipy.special"
    preloaded_without_files = "scipy.sparse scipy.spatial.distance scipy.stats"

    def prepare(self) -> None:
        square = np.eye(200)
        sys.modules["scipy.linalg"].solve(square + 0.5, square[0])
        for method in "BFGS", "L-BFGS-B", "Nelder-Mead":
            sys.modules["scipy.optimize"].minimize(lambda x: x @ x, np.ones(2), method=method)
