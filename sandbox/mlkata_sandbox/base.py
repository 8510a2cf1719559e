"""What the locked sandbox and the local stand-in have in common."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from mlkata_sandbox.orders import DEFAULT_MEMORY_MIB

if TYPE_CHECKING:
    from mlkata_sandbox.child import Child


class Sandbox(ABC):
    guards: Mapping[str, bool] = {}
    """What the latest self-test found."""

    @abstractmethod
    def child(self, packages: Sequence[str] = (), memory_mib: int = DEFAULT_MEMORY_MIB) -> "Child":
        """A child that has run nothing yet. `packages` may be imported beside NumPy."""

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
