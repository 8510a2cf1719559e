"""The supervisor's handle on one warm parent and the children it has forked in advance."""

import math
import os
import signal
import socket
import subprocess
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import nullcontext, suppress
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
from mlkata_sandbox.inside.orders import ENDING, FILES_DESCRIPTOR, ORDER, PID
from mlkata_sandbox.program import Pack
from mlkata_sandbox.supervisor.shared_files import SharedFiles, file_in_memory

if TYPE_CHECKING:
    from mlkata_sandbox.supervisor.locked_child import LockedChild

_CORES = len(os.sched_getaffinity(0))
_SPARES = min(_CORES + 2, 12)
# Ending and replacing a used child is slow, so the verdict's other children, the commit and the
# reply are let go first.
_HEAD_START_SECONDS = 0.003
_MOST_HEAD_STARTS = 8
# For this long after every core was in use, spare children do not spend time on a rehearsal.
_CROWDED_SECONDS = 0.05
_LINES_OF_A_CAUSE = 4


_Used = tuple[int, socket.socket, FileIO]


class ParentHandle:
    """Keeps a few spare children, so that a job waits for no fork.

    Each child gets a socket and a file in memory, which are made here and passed to the parent. A
    used child is killed and replaced by a thread, off the path of the verdict.
    """

    def __init__(self, packages: Sequence[str], *, landlock: bool) -> None:
        """Starts the parent and returns at once; `wait_until_ready` comes next."""
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        mode = "landlock" if landlock else "no-open"
        self._errors = file_in_memory()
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
        self._released_at = self._crowded_at = -math.inf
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

    def child(self, files: SharedFiles | None = None) -> "LockedChild":
        """A spare child. One with files is forked now, since a locked child can be given none."""
        from mlkata_sandbox.supervisor.locked_child import (
            LockedChild,  # NumPy can load while the parent starts.
        )

        with files.open_for_child() if files else nullcontext() as pack, self._lock:
            if pack or not self._spares:
                channel, replies = self._fork(ORDER.pack(0, False), pack)
            else:
                channel, replies = self._spares.popleft()
            self._busy += 1
            if self._busy >= _CORES:
                self._crowded_at = time.monotonic()
        with suppress(ConnectionError):
            if answer := channel.recv(PID.size):
                [pid] = PID.unpack(answer)
                release = partial(self._release, pid, channel, replies)
                child = LockedChild(pid, channel, replies, release, partial(self._ending_of, pid))
                if files:
                    child.pack = Pack(FILES_DESCRIPTOR, files.index)
                return child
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
            self._released_at = time.monotonic()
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
            self._wait_for_a_lull()
            with self._lock:
                self._replace(*used)

    def _wait_for_a_lull(self) -> None:
        for _ in range(_MOST_HEAD_STARTS):
            since = 0 if self._busy else time.monotonic() - self._released_at
            if since >= _HEAD_START_SECONDS or len(self._spares) < 2:
                return
            time.sleep(_HEAD_START_SECONDS - since)

    def _replace(self, pid: int, channel: socket.socket, replies: FileIO) -> None:
        if self._control.fileno() >= 0:
            try:
                self._order(released=pid, fork=len(self._spares) < _SPARES)
            except OSError:  # Out of descriptors. The used child must still end.
                self._order(released=pid, fork=False)
        channel.close()
        replies.close()

    def _order(self, *, released: int, fork: bool) -> None:
        is_crowded = self._busy >= _CORES or time.monotonic() - self._crowded_at < _CROWDED_SECONDS
        order = ORDER.pack(released, bool(self._spares) and not is_crowded)
        if fork:
            self._spares.append(self._fork(order))
        else:
            with suppress(OSError):
                self._control.send(order, socket.MSG_NOSIGNAL)

    def _fork(self, order: bytes, pack: FileIO | None = None) -> tuple[socket.socket, FileIO]:
        """If the parent is gone, the new channel is simply closed, and `child` finds out."""
        replies = file_in_memory()
        ours, theirs = socket.socketpair()
        descriptors = [each.fileno() for each in (theirs, replies, pack) if each is not None]
        with theirs, suppress(OSError):
            socket.send_fds(self._control, [order], descriptors)
        return ours, replies
