"""The warm parent: imports its libraries once, then forks a locked child whenever it is asked.

Children inherit its memory, so it never sees a job. It only hands on descriptors.
"""

import ctypes
import gc
import os
import random
import resource
import select
import signal
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from mlkata_sandbox.api import DEFAULT_MEMORY_MIB
from mlkata_sandbox.inside import landlock, seccomp
from mlkata_sandbox.inside.environment import Environment
from mlkata_sandbox.inside.orders import (
    BACKSTOP_CPU_SECONDS,
    ENDING,
    FILES_DESCRIPTOR,
    ORDER,
    PID,
    STILL_RUNNING,
)
from mlkata_sandbox.inside.runner import Runner
from mlkata_sandbox.libraries import libraries_for
from mlkata_sandbox.protocol import REPLY_BYTES

_libc = ctypes.PyDLL(None)
_prctl = _libc.prctl
_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES = 1, 38
_MOST_DESCRIPTORS = FILES_DESCRIPTOR + 1
_NOWHERE = 1


def main(landlock_wanted: str, *packages: str) -> None:
    """Until it is ready, its standard error leads to the supervisor, who reports a failed start."""
    control = socket.socket(fileno=os.dup(0))
    parent = Parent(packages, landlock_wanted == "landlock")
    for stream in 0, 2:  # Now all three lead nowhere, and children can keep them.
        os.dup2(_NOWHERE, stream)
    control.send(str(parent.landlock_abi).encode())
    parent.serve(control)


class Parent:
    """Does, once, everything that its children would otherwise each do.

    It loads the libraries, builds the Landlock ruleset and compiles the seccomp filter. A child
    then only has to switch those on, which it does before it reads its job.
    """

    def __init__(self, packages: Sequence[str], landlock_wanted: bool) -> None:
        self._pid = os.getpid()
        if _prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0):
            raise OSError("the kernel refused no-new-privileges")
        libraries = libraries_for(packages)
        for library in libraries:
            library.load(files_open=True)
        self.landlock_abi = landlock.abi() if landlock_wanted else 0
        self._ruleset = _working_ruleset(self.landlock_abi)
        files_open = self._ruleset is not None
        if not files_open:
            self.landlock_abi = 0
            for library in libraries:
                library.load(files_open=False)
        self._filter = seccomp.Filter(files_open=files_open)
        self._runner = Runner(Environment(libraries, files_open=files_open))
        for _ in range(8):  # Enough for the interpreter to specialise its bytecode here.
            self._runner.rehearse(_NOWHERE)
        signal.signal(signal.SIGUSR1, self._runner.interrupt)
        self._is_alone = len(list(Path("/proc/self/task").iterdir())) == 1
        _set_inherited_limits()
        gc.collect()
        gc.freeze()

    def serve(self, control: socket.socket) -> None:
        """A child is reaped only after its release, so until then its pid means that child."""
        dying: list[int] = []
        _schedule(0, os.SCHED_BATCH)  # Getting a child ready never interrupts a verdict.
        while True:
            if not dying or select.select([control], [], [], 0.1)[0]:
                order, descriptors, _, _ = socket.recv_fds(control, ORDER.size, 3)
                if not order:
                    return
                if len(order) == ENDING.size:
                    control.send(ENDING.pack(_ending_of(*ENDING.unpack(order))))
                    continue
                released, is_quiet = ORDER.unpack(order)
                if descriptors:
                    self._fork_child(descriptors, rehearsing=is_quiet)
                if released:
                    # Freeing a child's memory is slow. Under load it must not be put off.
                    _schedule(released, os.SCHED_IDLE if is_quiet else os.SCHED_BATCH)
                    os.kill(released, signal.SIGKILL)
                    dying.append(released)
            dying = [pid for pid in dying if not os.waitpid(pid, os.WNOHANG)[0]]

    def _fork_child(self, descriptors: list[int], *, rehearsing: bool) -> None:
        channel, replies, *files = descriptors
        pid = self._fork()
        if pid == 0:
            self._become_child(channel, replies, files, rehearsing)
        if pid > 0:  # Otherwise the supervisor sees the channel close, and tries again.
            with suppress(OSError):
                os.write(channel, PID.pack(pid))
        for descriptor in descriptors:
            os.close(descriptor)

    def _fork(self) -> int:
        """`os.fork` repairs the state of other threads, which copies 180 pages in every child.

        It is needed only if some package has started a thread. It also reseeds `random`.
        """
        if self._is_alone:
            return int(_libc.fork())
        try:
            pid = os.fork()
        except OSError:
            return -1
        random.seed(0)
        return pid

    def _become_child(
        self, channel: int, replies: int, files: list[int], rehearsing: bool
    ) -> NoReturn:
        try:
            requests = os.fdopen(channel, "rb")
            if rehearsing:
                self._runner.rehearse(replies)
            _schedule(0, os.SCHED_OTHER)
            self._lock(keep=[channel, replies, *(os.dup2(it, FILES_DESCRIPTOR) for it in files)])
        except BaseException:
            os.kill(os.getpid(), signal.SIGKILL)  # A death that submitted code cannot imitate.
        else:
            self._runner.serve(requests, replies, channel)
        finally:
            os._exit(1)

    def _lock(self, keep: list[int]) -> None:
        _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL.value, 0, 0, 0)
        if os.getppid() != self._pid:
            raise OSError("the parent is gone")
        resource.setrlimit(resource.RLIMIT_CPU, (BACKSTOP_CPU_SECONDS, BACKSTOP_CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
        if self._ruleset is not None:
            landlock.restrict(self._ruleset)
        for kept, next_kept in pairwise([2, *sorted(keep), _MOST_DESCRIPTORS]):
            if kept + 1 < next_kept:
                os.closerange(kept + 1, next_kept)
        self._filter.install()


def _ending_of(pid: int) -> int:
    """The child is not reaped, so that its pid stays its own."""
    ended = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    if ended is None:
        return STILL_RUNNING
    return 0 if ended.si_code == os.CLD_EXITED else ended.si_status


def _schedule(pid: int, policy: int) -> None:
    with suppress(OSError):  # Only speed depends on it.
        os.sched_setscheduler(pid, policy, os.sched_param(0))


def _working_ruleset(abi: int) -> int | None:
    """None without Landlock, or where its grants do not work, as on some bind mounts."""
    if not abi:
        return None
    loaded = {name.partition(".")[0] for name in sys.modules}
    packages = loaded - sys.stdlib_module_names - {"__main__", "mlkata_sandbox"}
    ruleset = landlock.build_ruleset(abi, packages & sys.modules.keys())
    pid = os.fork()
    if pid == 0:
        try:
            landlock.restrict(ruleset)
            for module in "pathlib", "numpy":
                Path(str(sys.modules[module].__file__)).read_bytes()
            os._exit(0)
        finally:
            os._exit(1)
    return ruleset if os.waitpid(pid, 0)[1] == 0 else None


def _set_inherited_limits() -> None:
    # OpenBLAS has reserved much address space already, so the budget goes on top. The hard limit
    # is left alone so that the supervisor can change the budget; seccomp stops a child doing so.
    size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
    resource.setrlimit(resource.RLIMIT_AS, (size + DEFAULT_MEMORY_MIB * 2**20, ceiling))
    resource.setrlimit(resource.RLIMIT_FSIZE, (REPLY_BYTES, REPLY_BYTES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (_MOST_DESCRIPTORS, _MOST_DESCRIPTORS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
