"""The libraries that a problem may ask for, each described in one place.

A child can start no thread and, without Landlock, open no file. No guard is loosened for a
library. Instead its description says what the warm parent must import and do beforehand, so that
the child finds everything ready. To add one, write a `LibrarySetup` and list it in `KNOWN`.

The server reads these descriptions too, so a library itself is imported only inside methods.
"""

from collections.abc import Iterable

from mlkata_sandbox.libraries.estimators import ScikitLearn
from mlkata_sandbox.libraries.library import LibrarySetup, NumPy, SciPy
from mlkata_sandbox.libraries.plotting import Matplotlib
from mlkata_sandbox.libraries.tables import Pandas
from mlkata_sandbox.libraries.tensors import PyTorch

KNOWN = {each.package: each for each in (SciPy(), Pandas(), ScikitLearn(), PyTorch(), Matplotlib())}


def libraries_for(packages: Iterable[str]) -> list[LibrarySetup]:
    """NumPy, these packages and what they are built on. An unknown package is only imported."""
    names = []
    for package in packages:
        names += [*KNOWN.get(package, LibrarySetup()).built_on, package]
    return [NumPy(), *(KNOWN.get(name) or LibrarySetup(name) for name in dict.fromkeys(names))]
