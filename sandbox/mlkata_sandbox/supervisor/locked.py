"""The sandbox on Linux: a warm parent for each set of packages, proven before it is used."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from mlkata_sandbox.api import NoGuardsError, Sandbox, SandboxError
from mlkata_sandbox.inside.orders import DEFAULT_MEMORY_MIB
from mlkata_sandbox.supervisor.parent_handle import ParentHandle

if TYPE_CHECKING:
    from mlkata_sandbox.supervisor.locked_child import LockedChild

Packages = tuple[str, ...]


class LockedSandbox(Sandbox):
    def __init__(self, *, landlock: bool = True) -> None:
        """Without `landlock`, or where the kernel lacks it, children can open no file at all."""
        self._landlock = landlock
        self._starting: dict[Packages, ParentHandle] = {(): ParentHandle((), landlock=landlock)}
        self._proven: dict[Packages, ParentHandle] = {}
        self._locks: dict[Packages, threading.Lock] = {}
        self._is_closed = False

    def child(
        self, packages: Sequence[str] = (), memory_mib: int = DEFAULT_MEMORY_MIB
    ) -> "LockedChild":
        child = self.parent(packages).child()
        child.limit_memory(memory_mib)
        return child

    def parent(self, packages: Sequence[str] = ()) -> ParentHandle:
        """The parent for these packages, which is started again if it has died."""
        key = tuple(sorted(packages))
        with self._locks.setdefault(key, threading.Lock()):
            if key in self._proven and not self._proven[key].is_alive():
                self._proven.pop(key).close()
            if self._is_closed:
                raise SandboxError("The sandbox is closed.")
            if key not in self._proven:
                parent = self._starting.pop(key, None) or ParentHandle(key, landlock=self._landlock)
                try:
                    self._prove(parent)
                except BaseException:
                    parent.close()
                    raise
                self._proven[key] = parent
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
            return self.parent().is_alive()
        except SandboxError:
            return False

    def close(self) -> None:
        self._is_closed = True
        for parent in [*self._starting.values(), *self._proven.values()]:
            parent.close()

    def _prove(self, parent: ParentHandle) -> None:
        from mlkata_sandbox.supervisor.selftest import try_guards

        parent.wait_until_ready()
        with parent.child() as child:
            self.guards = try_guards(child)
        if broken := [guard for guard, holds in self.guards.items() if not holds]:
            raise SandboxError(f"these guards do not hold: {'; '.join(broken)}.")
