"""The supervisor's handle on one warm parent and the children it has forked in advance."""

import ctypes
import os
import socket
import subprocess
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from io import FileIO
from queue import SimpleQueue
from typing import TYPE_CHECKING

from mlkata_sandbox.api import (
    ChildLostError,
    SandboxError,
    interpreter_command,
    interpreter_environment,
)
from mlkata_sandbox.inside.orders import ORDER, PID

if TYPE_CHECKING:
    from mlkata_sandbox.supervisor.locked_child import LockedChild

_CORES = len(os.sched_getaffinity(0))
_SPARES = min(_CORES + 2, 12)
_HEAD_START_SECONDS = 0.003

_libc = ctypes.CDLL(None, use_errno=True)
_CLOSE_ON_EXEC = 1

_Used = tuple[int, socket.socket, FileIO]


class ParentHandle:
    def __init__(self, packages: Sequence[str], *, landlock: bool) -> None:
        """Starts the parent and returns at once; `wait_until_ready` comes next."""
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        mode = "landlock" if landlock else "no-open"
        with theirs:
            self.process = subprocess.Popen(
                interpreter_command("mlkata_sandbox.inside.parent", mode, *packages),
                env=interpreter_environment(),
                cwd="/",
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,  # Ctrl+C reaches the server alone, which then drains.
            )
        self.landlock_abi = 0
        self._spares: deque[tuple[socket.socket, FileIO]] = deque()
        self._used: SimpleQueue[_Used | None] = SimpleQueue()
        self._busy = 0
        self._lock = threading.Lock()

    def wait_until_ready(self) -> None:
        answer = self._control.recv(4096).decode()
        if not answer:
            raise ChildLostError("the warm parent ended as it started")
        if not answer.isdigit():
            raise SandboxError(answer.removeprefix("!"))
        self.landlock_abi = int(answer)
        with self._lock:
            for _ in range(_SPARES):
                self._order(released=0, fork=True)
        threading.Thread(target=self._replace_used, name="sandbox", daemon=True).start()

    def is_alive(self) -> bool:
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
                return LockedChild(
                    pid, channel, replies, partial(self._release, pid, channel, replies)
                )
        self._release(0, channel, replies)
        raise ChildLostError("the warm parent forked no child")

    def close(self) -> None:
        with self._lock:
            self.process.kill()  # Its children die with it.
            self.process.wait()
            self._control.close()
            while self._spares:
                for end in self._spares.pop():
                    end.close()
        self._used.put(None)

    def _release(self, pid: int, channel: socket.socket, replies: FileIO) -> None:
        with self._lock:
            self._busy -= 1
            if self._busy or len(self._spares) < 2:
                self._replace(pid, channel, replies)
            else:
                self._used.put((pid, channel, replies))

    def _replace_used(self) -> None:
        """Ending one child and forking the next would slow the verdict, so it gets a head start."""
        while used := self._used.get():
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
