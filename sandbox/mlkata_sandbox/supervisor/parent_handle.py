"""The supervisor's handle on one warm parent and the children it has forked in advance."""

import ctypes
import os
import signal
import socket
import subprocess
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from io import FileIO
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from mlkata_sandbox.api import (
    ChildLostError,
    SandboxError,
    interpreter_command,
    interpreter_environment,
)
from mlkata_sandbox.inside.orders import ENDING, ORDER, PID

if TYPE_CHECKING:
    from mlkata_sandbox.supervisor.locked_child import LockedChild

_CORES = len(os.sched_getaffinity(0))
_SPARES = min(_CORES + 2, 12)
_HEAD_START_SECONDS = 0.003
_LINES_OF_A_CAUSE = 4

_libc = ctypes.CDLL(None, use_errno=True)
_CLOSE_ON_EXEC = 1

_Used = tuple[int, socket.socket, FileIO]


class ParentHandle:
    def __init__(self, packages: Sequence[str], *, landlock: bool) -> None:
        """Starts the parent and returns at once; `wait_until_ready` comes next."""
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        mode = "landlock" if landlock else "no-open"
        self._errors = _file_in_memory()
        with theirs:
            self.process = subprocess.Popen(
                interpreter_command("mlkata_sandbox.inside.parent", mode, *packages),
                env=interpreter_environment(),
                cwd="/",
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
                process_group=0,  # Ctrl+C reaches the server alone, which then drains.
            )
        self.landlock_abi = 0
        self._spares: deque[tuple[socket.socket, FileIO]] = deque()
        self._used: SimpleQueue[_Used | None] = SimpleQueue()
        self._busy = 0
        self._wanted_at = time.monotonic()
        self._lock = threading.RLock()

    def wait_until_ready(self, idle_seconds: float | None) -> None:
        """From then on, the parent retires once nobody has wanted it for `idle_seconds`."""
        try:
            answer = self._control.recv(16)
        except OSError:  # It was closed meanwhile.
            answer = b""
        if not answer:
            raise self._why_it_ended()
        self.landlock_abi = int(answer)
        with self._lock:
            for _ in range(_SPARES):
                self._order(released=0, fork=True)
        tend = partial(self._replace_used, idle_seconds)
        threading.Thread(target=tend, name="sandbox", daemon=True).start()

    def keep_alive(self) -> bool:
        """Puts off its retirement. False if it has already retired or died."""
        with self._lock:
            self._wanted_at = time.monotonic()
            return self._control.fileno() >= 0 and self.process.poll() is None

    def child(self) -> "LockedChild":
        from mlkata_sandbox.supervisor.locked_child import (
            LockedChild,  # NumPy can load while the parent starts.
        )

        with self._lock:
            self._busy += 1
            if not self._spares:
                self._order(released=0, fork=True)
            channel, replies = self._spares.popleft()
        with suppress(ConnectionError):
            if answer := channel.recv(PID.size):
                [pid] = PID.unpack(answer)
                release = partial(self._release, pid, channel, replies)
                return LockedChild(pid, channel, replies, release, partial(self._ending_of, pid))
        self._release(0, channel, replies)
        raise ChildLostError("the warm parent forked no child")

    def close(self) -> None:
        with self._lock:
            self.process.kill()  # Its children die with it.
            self.process.wait()
            self._control.close()
            self._errors.close()
            while self._spares:
                for end in self._spares.pop():
                    end.close()
        self._used.put(None)

    def _why_it_ended(self) -> SandboxError:
        status = self.process.wait()
        if status == -signal.SIGKILL:
            return ChildLostError("the warm parent was killed as it started, perhaps for memory")
        with self._lock:
            printed = b"" if self._errors.closed else os.pread(self._errors.fileno(), 2**20, 0)
        # The end of a traceback says what went wrong, and the lines before it say where.
        cause = printed.decode(errors="replace").strip().splitlines()[-_LINES_OF_A_CAUSE:]
        return SandboxError("\n".join([f"Python ended as it started (status {status}).", *cause]))

    def _ending_of(self, pid: int) -> int:
        """Only the parent can be sure. Under gVisor, /proc shows every exit status as 0."""
        with self._lock, suppress(OSError):
            self._control.send(ENDING.pack(pid), socket.MSG_NOSIGNAL)
            if answer := self._control.recv(ENDING.size):
                return int(ENDING.unpack(answer)[0])
        raise ChildLostError("a child went with its parent")

    def _release(self, pid: int, channel: socket.socket, replies: FileIO) -> None:
        with self._lock:
            self._busy -= 1
            if self._busy or len(self._spares) < 2:
                self._replace(pid, channel, replies)
            else:
                self._used.put((pid, channel, replies))

    def _replace_used(self, idle_seconds: float | None) -> None:
        """Ending one child and forking the next would slow the verdict, so it gets a head start."""
        while True:
            try:
                used = self._used.get(timeout=idle_seconds and idle_seconds / 4)
            except Empty:
                with self._lock:
                    if not self._busy and time.monotonic() - self._wanted_at > (idle_seconds or 0):
                        self.close()
                continue
            if used is None:
                return
            if self._used.empty():
                time.sleep(_HEAD_START_SECONDS)
            with self._lock:
                self._replace(*used)

    def _replace(self, pid: int, channel: socket.socket, replies: FileIO) -> None:
        if self._control.fileno() >= 0:
            try:
                self._order(released=pid, fork=len(self._spares) < _SPARES)
            except OSError:  # Out of descriptors. The used child must still end.
                self._order(released=pid, fork=False)
        channel.close()
        replies.close()

    def _order(self, *, released: int, fork: bool) -> None:
        """If the parent is gone, the new channel is simply closed, and `child` finds out."""
        order = ORDER.pack(released, self._busy < _CORES and bool(self._spares))
        if not fork:
            with suppress(OSError):
                self._control.send(order, socket.MSG_NOSIGNAL)
            return
        replies = _file_in_memory()
        ours, theirs = socket.socketpair()
        self._spares.append((ours, replies))
        with theirs, suppress(OSError):
            socket.send_fds(self._control, [order], [theirs.fileno(), replies.fileno()])


def _file_in_memory() -> FileIO:
    """Through libc, since conda's builds of Python have no `os.memfd_create`."""
    descriptor = _libc.memfd_create(b"replies", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return FileIO(descriptor, "r+")
