"""Watches one locked child: its channel, its account of time, how it ended, and its guards."""

import os
import resource
import select
import signal
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from mlkata_sandbox.allowance import current_allowance
from mlkata_sandbox.api import DEFAULT_MEMORY_MIB, ChildLostError, offer_pause, report_slow
from mlkata_sandbox.inside.orders import STILL_RUNNING
from mlkata_sandbox.protocol import CRASH, Budget, Call, Child, Failure, PackedCalls

_TICK_SECONDS = 0.02
_SLOW_SECONDS = 0.04
_GRACE_SECONDS = 0.1
_DYING_SECONDS = 0.5
_CLOCK_TICKS = os.sysconf("SC_CLK_TCK")

# What the self-test tries. Each act would be harmless if it succeeded.
_ACTS = {
    "Files outside the libraries cannot be read": f"open({__file__!r})",
    "/proc cannot be read": "open('/proc/self/maps')",
    "No file can be written": "open(os.devnull, 'w')",
    "Permissions cannot be changed": "os.chmod('', 0)",
    "No socket can be opened": "socket.socket(socket.AF_UNIX)",
    "No process can be started": "os.fork() or os._exit(0)",
    "No program can be run": "os.execv('/', ['/'])",
    "No process can be signalled": "os.kill(os.getppid(), 0)",
    "Other processes' limits are out of reach": "resource.prlimit(os.getppid(), 0)",
    "Memory is limited": "np.empty(2**30, 'u1')",
}


class _Status(NamedTuple):
    wants_cpu: bool
    cpu_seconds: float


class LockedChild(Child):
    """Keeps two accounts, of CPU time and of time spent blocked, by reading /proc at each tick.

    A child whose account runs out is asked which line it is on, and then killed.
    """

    def __init__(
        self,
        pid: int,
        channel: socket.socket,
        replies: FileIO,
        release: Callable[[], None],
        ending: Callable[[], int],
    ) -> None:
        """`ending` asks the parent which signal ended the child."""
        super().__init__(replies)
        self.pid = pid
        self._channel = channel
        self._release = release
        self._ending = ending
        self._poll = select.poll()
        self._cpu_seconds = self._blocked_seconds = 0.0
        self._niceness = 0
        self.grant(Budget(cpu_seconds=1, blocked_seconds=1))

    def grant(self, budget: Budget) -> None:
        self._budget = budget
        self._granted_at = self._cpu_seconds, self._blocked_seconds

    def limit_memory(self, mebibytes: int) -> None:
        if mebibytes != DEFAULT_MEMORY_MIB:
            with suppress(ProcessLookupError):
                limit, ceiling = resource.prlimit(self.pid, resource.RLIMIT_AS)
                limit += (mebibytes - DEFAULT_MEMORY_MIB) * 2**20
                resource.prlimit(self.pid, resource.RLIMIT_AS, (limit, ceiling))

    def close(self) -> None:
        self._release()

    def _exchange(self, request: bytes) -> Failure | None:
        offer_pause()
        unsent = self._send(memoryview(request))
        ticked = time.monotonic()
        written, used_at_last_reply = 0, self._share_used()
        while True:
            self._poll.register(self._channel, select.POLLIN | (select.POLLOUT if unsent else 0))
            for _, event in self._poll.poll(_TICK_SECONDS * 1000):
                if event != select.POLLOUT:
                    ending = None if self._rang() else self._cause_of_death()
                    if current_allowance.get() and not ending:
                        self._account(self._status().cpu_seconds, 0)
                    offer_pause()
                    return ending
                unsent = self._send(unsent)
            if time.monotonic() - ticked < _TICK_SECONDS:
                continue
            ticked = time.monotonic()
            self._tick()
            if self._replies.tell() != written:
                written, used_at_last_reply = self._replies.tell(), self._share_used()
            if self._share_used() >= 1:
                return self._stop(by_one_call=used_at_last_reply < 0.25)

    def _send(self, data: memoryview) -> memoryview:
        try:
            return data[self._channel.send(data, socket.MSG_DONTWAIT | socket.MSG_NOSIGNAL) :]
        except BlockingIOError:
            return data
        except ConnectionError:
            return data[:0]

    def _rang(self) -> bool:
        try:
            return bool(self._channel.recv(1))
        except ConnectionError:
            return False

    def _tick(self) -> None:
        """Waiting for a core is charged to neither account, so load never changes a verdict."""
        status = self._status()
        self._account(status.cpu_seconds, 0 if status.wants_cpu else _TICK_SECONDS)

    def _account(self, cpu_seconds: float, more_blocked_seconds: float) -> None:
        used, self._cpu_seconds = cpu_seconds - self._cpu_seconds, cpu_seconds
        self._blocked_seconds += more_blocked_seconds
        if allowance := current_allowance.get():
            allowance.charge(used + more_blocked_seconds)
        if self._budget.gives_way and self._cpu_seconds + self._blocked_seconds >= _SLOW_SECONDS:
            if not self._niceness:
                report_slow()
            niceness = 10 if self._cpu_seconds < 0.3 else 19
            if niceness != self._niceness:
                self._niceness = niceness
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, self.pid, niceness)

    def _shares_used(self) -> tuple[float, float]:
        return (
            (self._cpu_seconds - self._granted_at[0]) / self._budget.cpu_seconds,
            (self._blocked_seconds - self._granted_at[1]) / self._budget.blocked_seconds,
        )

    def _share_used(self) -> float:
        return max(self._shares_used())

    def _stop(self, *, by_one_call: bool) -> Failure:
        if self._shares_used()[0] >= 1:
            message = f"the code used more than {self._budget.cpu_seconds:g} s of CPU time"
        else:
            message = f"the code waited for more than {self._budget.blocked_seconds:g} s"
        self.grant(Budget(cpu_seconds=_GRACE_SECONDS, blocked_seconds=_GRACE_SECONDS))
        self._poll.register(self._channel, select.POLLIN)
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGUSR1)  # Asks which line it is on.
            while self._share_used() < 1 and not self._poll.poll(_TICK_SECONDS * 1000):
                self._tick()
            os.kill(self.pid, signal.SIGKILL)
        return Failure("timeout", "Timeout", message, is_this_calls_own=by_one_call)

    def _cause_of_death(self) -> Failure:
        """Code cannot signal itself with SIGKILL, so that death is never the learner's fault."""
        # Its channel closes a moment before it ends. Or the code closed it, and is running on.
        self.grant(Budget(cpu_seconds=_DYING_SECONDS, blocked_seconds=_DYING_SECONDS))
        while (number := self._ending()) == STILL_RUNNING and self._share_used() < 1:
            time.sleep(_TICK_SECONDS / 10)
            self._tick()
        if number == signal.SIGKILL:
            raise ChildLostError("a child was killed from outside")
        if number > 0:
            return Failure("error", CRASH, f"Python crashed ({signal.strsignal(number)})")
        return Failure("error", CRASH, "the code ended Python before it returned")

    def _status(self) -> _Status:
        try:
            fields = Path(f"/proc/{self.pid}/stat").read_bytes().rpartition(b")")[2].split()
        except OSError:
            raise ChildLostError("a child went with its parent") from None
        cpu_seconds = (int(fields[11]) + int(fields[12])) / _CLOCK_TICKS
        # D is a wait for the disk, which comes from the machine's load and not from the code.
        return _Status(fields[0] in b"RD", cpu_seconds)


def try_guards(child: Child) -> dict[str, bool]:
    """The self-test: tries, in a real child, what each guard must stop."""
    child.grant(Budget(cpu_seconds=5, blocked_seconds=5))
    child.load("", [])
    calls = (Call(act, setup="import os, resource, socket") for act in _ACTS.values())
    refusals = [
        result.failure is not None and result.failure.type in {"PermissionError", "MemoryError"}
        for result in child.call(PackedCalls.of(calls))
    ]
    return dict.fromkeys(_ACTS, False) | dict(zip(_ACTS, refusals, strict=False))
