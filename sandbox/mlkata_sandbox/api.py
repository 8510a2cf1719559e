"""The way in: open a sandbox, take a child from it, and the errors that this can raise.

Nothing here imports NumPy or needs Linux, so a warm parent can start while the caller loads.
"""

import os
import platform
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Self

from mlkata_sandbox.supervisor.shared_files import SharedFiles as SharedFiles

DEFAULT_MEMORY_MIB = 512

WAYS_ON = """There are two ways on:
  Docker, which is safe for other people's code. In the mlkata folder:
      docker build -t mlkata .
      docker run -p 127.0.0.1:8000:8000 -v mlkata-data:/data mlkata
  Or, for your own code only, with no sandbox:
      mlkata serve --local"""


class SandboxError(Exception):
    """Nothing can be run safely."""


class NoGuardsError(SandboxError):
    """This system cannot confine code. The message says why, and what to do about it."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The sandbox cannot run here: {reason}\n{WAYS_ON}")


class MissingLibraryError(SandboxError):
    """A problem needs one of the libraries that are installed only on request."""

    def __init__(self, title: str, extra: str) -> None:
        super().__init__(
            f"This problem needs {title}, which is not installed here. To enable it, start mlkata "
            f"with `make run EXTRAS={extra}`, or build its image with `--build-arg EXTRAS={extra}`."
        )


class ChildLostError(SandboxError):
    """Something outside the sandbox ended a child, so its job can be tried again."""


if TYPE_CHECKING:
    from mlkata_sandbox.protocol import Child


_on_slow: ContextVar[Callable[[], None] | None] = ContextVar("on_slow", default=None)


@contextmanager
def when_slow(on_slow: Callable[[], None]) -> Iterator[None]:
    """Calls `on_slow` when a learner's child, used by this thread inside the block, runs long.

    A scheduler wraps each job in this, so that nothing between the two has to pass it along.
    `on_slow` may raise, which abandons the job. An enclosing block's function is called next.
    """
    token = _on_slow.set(partial(_call_both, on_slow, _on_slow.get()))
    try:
        yield
    finally:
        _on_slow.reset(token)


def report_slow() -> None:
    """Says that this thread's job is running long."""
    if on_slow := _on_slow.get():
        on_slow()


def _call_both(inner: Callable[[], None], outer: Callable[[], None] | None) -> None:
    inner()
    if outer:
        outer()


_on_pause: ContextVar[Callable[[], None] | None] = ContextVar("on_pause", default=None)


@contextmanager
def pausing(wait: Callable[[], None]) -> Iterator[None]:
    """Calls `wait` before and after each use of a child by this thread inside the block.

    No child's time is counted then, so work that is not urgent can stand still for a while.
    """
    token = _on_pause.set(wait)
    try:
        yield
    finally:
        _on_pause.reset(token)


def offer_pause() -> None:
    """Says that this thread's job could stand still here."""
    if wait := _on_pause.get():
        wait()


class Sandbox(ABC):
    """A source of children. It is thread-safe, and a server has one."""

    guards: Mapping[str, bool] = {}
    """What the latest self-test found."""

    @abstractmethod
    def child(
        self,
        packages: Sequence[str] = (),
        memory_mib: int = DEFAULT_MEMORY_MIB,
        files: SharedFiles | None = None,
    ) -> "Child":
        """A child that has run nothing yet. `packages` may be imported, and `files` opened."""

    @abstractmethod
    def warm(self, packages: Sequence[str]) -> None:
        """Gets ready for children with these packages, and returns at once."""

    @abstractmethod
    def prove(self) -> None:
        """Raises SandboxError unless the guards that this sandbox promises do hold."""

    @property
    @abstractmethod
    def description(self) -> str: ...

    @abstractmethod
    def is_healthy(self) -> bool: ...

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def is_known_library(package: str) -> bool:
    """Whether the package has been made to work in a child, so that no operator need allow it."""
    from mlkata_sandbox.libraries import KNOWN

    return package in KNOWN


def require_libraries(packages: Sequence[str]) -> None:
    """Raises MissingLibraryError, saying what to install, if a known library is not installed."""
    from mlkata_sandbox.libraries import KNOWN

    for package in packages:
        if package in KNOWN and not find_spec(package):
            raise MissingLibraryError(KNOWN[package].title, package)


def usual_imports(packages: Sequence[str]) -> str:
    """Python that gives these libraries the names by which every call knows them, such as `pd`."""
    from mlkata_sandbox.libraries import libraries_for

    named = (each for each in libraries_for(packages) if each.alias)
    return "; ".join(f"import {each.package} as {each.alias}" for each in named)


def interpreter_command(module: str, *arguments: str) -> list[str]:
    """Runs a module's `main` in a fresh interpreter that finds our packages and runs no hooks."""
    path = [entry for entry in sys.path if entry and entry != str(Path.cwd())]
    path.append(str(Path(__file__).parent.parent))
    start = f"import sys; sys.path[:] = {path!r}; from {module} import main; main(*sys.argv[1:])"
    return [sys.executable, "-S", "-P", "-X", "utf8", "-c", start, *arguments]


def interpreter_environment() -> dict[str, str]:
    """Nothing of the server's, except what some systems need to start Python at all."""
    needed = {
        name: os.environ[name] for name in ("LD_LIBRARY_PATH", "SYSTEMROOT") if name in os.environ
    }
    return {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0", **needed}


def open_sandbox(*, local: bool = False) -> Sandbox:
    """Returns at once, so the warm parent starts while the caller does other work."""
    if local:
        from mlkata_sandbox.supervisor.local import LocalSandbox

        return LocalSandbox()
    if sys.platform != "linux":
        raise NoGuardsError(f"its guards need Linux, and this is {platform.system()}.")
    from mlkata_sandbox.supervisor.locked import LockedSandbox

    return LockedSandbox()
