"""No sandbox at all: a plain subprocess with a time limit, for one's own code on any system."""

import os
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO

from mlkata_sandbox.allowance import current_allowance
from mlkata_sandbox.api import (
    DEFAULT_MEMORY_MIB,
    Sandbox,
    SandboxError,
    interpreter_command,
    interpreter_environment,
)
from mlkata_sandbox.inside.environment import Environment
from mlkata_sandbox.inside.runner import Runner
from mlkata_sandbox.libraries import libraries_for
from mlkata_sandbox.program import Pack
from mlkata_sandbox.protocol import CRASH, Budget, Child, Failure
from mlkata_sandbox.supervisor.shared_files import SharedFiles


class LocalSandbox(Sandbox):
    """Starts a new, unconfined interpreter for each job."""

    def child(
        self,
        packages: Sequence[str] = (),
        memory_mib: int = DEFAULT_MEMORY_MIB,
        files: SharedFiles | None = None,
    ) -> Child:
        child = LocalChild(packages)
        if files:
            child.pack = Pack(files.path_on_disk, files.index)
        return child

    def warm(self, packages: Sequence[str]) -> None:
        """Each child starts from nothing."""

    def prove(self) -> None:
        """It promises no guards."""

    @property
    def description(self) -> str:
        return "none (--local): code runs with your own permissions"

    def is_healthy(self) -> bool:
        return True

    def close(self) -> None:
        """Each child is closed by its user."""


class LocalChild(Child):
    """A plain subprocess that speaks the same protocol as a locked child."""

    def __init__(self, packages: Sequence[str]) -> None:
        with tempfile.TemporaryFile() as file:
            super().__init__(FileIO(os.dup(file.fileno()), "r+"))
        self._process = subprocess.Popen(
            interpreter_command(__name__, *packages),
            env=interpreter_environment(),
            stdin=subprocess.PIPE,
            stdout=self._replies,
            stderr=subprocess.PIPE,
        )
        self._rings: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        if self._rings.get() != b".":
            self.close()
            raise SandboxError(f"Python did not start with {', '.join(['numpy', *packages])}.")
        self.grant(Budget(cpu_seconds=1, blocked_seconds=1))

    def grant(self, budget: Budget) -> None:
        """There is no portable account of CPU time, so this goes by the clock."""
        self._seconds = self._seconds_left = max(budget.cpu_seconds, budget.blocked_seconds)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _exchange(self, request: bytes) -> Failure | None:
        assert self._process.stdin
        started = time.monotonic()
        with suppress(OSError):
            self._process.stdin.write(request)
            self._process.stdin.flush()
        try:
            rang = self._rings.get(timeout=max(self._seconds_left, 0))
        except queue.Empty:
            self._process.kill()
            message = f"the code ran for more than {self._seconds:g} s"
            return Failure("timeout", "Timeout", message, is_this_calls_own=False)
        finally:
            used = time.monotonic() - started
            if allowance := current_allowance.get():
                allowance.charge(used)
        self._seconds_left -= used
        return None if rang else Failure("error", CRASH, "the code ended or crashed Python")

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as bell:
            while ring := bell.read(1):
                self._rings.put(ring)
        self._rings.put(b"")


def main(*packages: str) -> None:
    """The subprocess. Its three standard streams carry the requests, the replies and the bell."""
    requests, replies, bell = os.fdopen(os.dup(0), "rb"), os.dup(1), os.dup(2)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    libraries = libraries_for(packages)
    for library in libraries:
        library.load(files_open=True)
    runner = Runner(Environment(libraries, files_open=True))
    os.write(bell, b".")
    runner.serve(requests, replies, bell)
