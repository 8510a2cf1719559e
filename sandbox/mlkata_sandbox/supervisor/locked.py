"""The sandbox on Linux: a warm parent for each set of packages, proven before it is used."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from mlkata_sandbox.api import DEFAULT_MEMORY_MIB, NoGuardsError, Sandbox, SandboxError
from mlkata_sandbox.supervisor.parent_handle import ParentHandle
from mlkata_sandbox.supervisor.shared_files import SharedFiles

if TYPE_CHECKING:
    from mlkata_sandbox.supervisor.locked_child import LockedChild

Packages = tuple[str, ...]

_IDLE_SECONDS = 15 * 60


class LockedSandbox(Sandbox):
    """NumPy's parent starts at once and stays. Any other starts on need and retires when idle.

    PyTorch's takes 2.5 s to start and then holds 300 MiB, so neither should be paid for nothing.
    """

    def __init__(self, *, landlock: bool = True, idle_seconds: float = _IDLE_SECONDS) -> None:
        """Without `landlock`, or where the kernel lacks it, children can open no file at all."""
        self._landlock = landlock
        self._idle_seconds = idle_seconds
        self._starting: dict[Packages, ParentHandle] = {(): ParentHandle((), landlock=landlock)}
        self._proven: dict[Packages, ParentHandle] = {}
        self._locks: dict[Packages, threading.Lock] = {}
        self._is_closed = False

    def child(
        self,
        packages: Sequence[str] = (),
        memory_mib: int = DEFAULT_MEMORY_MIB,
        files: SharedFiles | None = None,
    ) -> "LockedChild":
        child = self.parent(packages).child(files)
        child.limit_memory(memory_mib)
        return child

    def warm(self, packages: Sequence[str]) -> None:
        def start() -> None:
            with suppress(SandboxError):  # The job that needs this parent will report it.
                self.parent(packages)

        parent = self._proven.get(_key(packages))
        if packages and not (parent and parent.keep_alive()):
            threading.Thread(target=start, name="sandbox", daemon=True).start()

    def parent(self, packages: Sequence[str] = ()) -> ParentHandle:
        """The parent for these packages, which is started again if it has died or retired."""
        key = _key(packages)
        with self._locks.setdefault(key, threading.Lock()):
            if key in self._proven and not self._proven[key].keep_alive():
                self._proven.pop(key).close()
            if self._is_closed:
                raise SandboxError("The sandbox is closed.")
            if key not in self._proven:
                if key not in self._starting:
                    self._starting[key] = ParentHandle(key, landlock=self._landlock)
                try:
                    self._prove(self._starting[key], self._idle_seconds if key else None)
                    self._proven[key] = self._starting[key]
                except BaseException:
                    self._starting[key].close()
                    raise
                finally:
                    del self._starting[key]
            return self._proven[key]

    def prove(self) -> None:
        try:
            self.parent()
        except SandboxError as error:
            raise NoGuardsError(str(error)) from None

    @property
    def description(self) -> str:
        abi = self.parent().landlock_abi
        files = f"Landlock (ABI {abi})" if abi else "no file access (Landlock is not available)"
        return f"resource limits, seccomp and {files}"

    def is_healthy(self) -> bool:
        try:
            return self.parent().keep_alive()
        except SandboxError:
            return False

    def close(self) -> None:
        self._is_closed = True
        for parent in [*self._starting.values(), *self._proven.values()]:
            parent.close()

    def _prove(self, parent: ParentHandle, idle_seconds: float | None) -> None:
        from mlkata_sandbox.supervisor.locked_child import try_guards

        parent.wait_until_ready(idle_seconds)
        with parent.child() as child:
            self.guards = try_guards(child)
        if broken := [guard for guard, holds in self.guards.items() if not holds]:
            raise SandboxError(f"these guards do not hold: {'; '.join(broken)}.")


def _key(packages: Sequence[str]) -> Packages:
    return tuple(sorted(set(packages) - {"numpy"}))
