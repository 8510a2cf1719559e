"""The warm parent: imports NumPy once, then forks a locked child whenever it is asked.

Children inherit its memory, so it never sees a job. It only hands on two descriptors.
"""

import ctypes
import gc
import os
import resource
import select
import signal
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from mlkata_sandbox.inside import landlock, seccomp
from mlkata_sandbox.inside.environment import Environment, preload
from mlkata_sandbox.inside.orders import BACKSTOP_CPU_SECONDS, DEFAULT_MEMORY_MIB, ORDER, PID
from mlkata_sandbox.inside.rehearsal import rehearse, warm_up
from mlkata_sandbox.inside.runner import Runner
from mlkata_sandbox.protocol import REPLY_BYTES

_libc = ctypes.PyDLL(None)
_prctl = _libc.prctl
# os.fork also repairs the state of other threads, of which there are none, and reseeds `random`.
# That copies about 180 pages in every child.
_fork = _libc.fork
_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES = 1, 38
_MOST_DESCRIPTORS = 64
_NOWHERE = 1


def main(landlock_wanted: str, *packages: str) -> None:
    control = socket.socket(fileno=os.dup(0))
    os.dup2(_NOWHERE, 0)  # Now all three standard streams lead nowhere, and children can keep them.
    try:
        parent = Parent(packages, landlock_wanted == "landlock")
    except Exception as error:
        control.send(f"!{error}".encode())
        return
    control.send(str(parent.landlock_abi).encode())
    parent.serve(control)


class Parent:
    def __init__(self, packages: Sequence[str], landlock_wanted: bool) -> None:
        self._pid = os.getpid()
        if _prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0):
            raise OSError("the kernel refused no-new-privileges")
        preload(packages, files_open=True)
        self.landlock_abi = landlock.abi() if landlock_wanted else 0
        self._ruleset = _working_ruleset(self.landlock_abi)
        files_open = self._ruleset is not None
        if not files_open:
            self.landlock_abi = 0
            preload(packages, files_open=False)
        self._filter = seccomp.Filter(files_open=files_open)
        warm_up(packages)
        self._runner = Runner(Environment(packages, files_open=files_open))
        for _ in range(8):  # Enough for the interpreter to specialise its bytecode here.
            rehearse(self._runner, _NOWHERE)
        signal.signal(signal.SIGUSR1, self._runner.interrupt)
        _set_inherited_limits()
        gc.collect()
        gc.freeze()

    def serve(self, control: socket.socket) -> None:
        """A child is reaped only after its release, so until then its pid means that child."""
        dying: list[int] = []
        _schedule(0, os.SCHED_BATCH)  # Getting a child ready never interrupts a verdict.
        while True:
            if not dying or select.select([control], [], [], 0.1)[0]:
                order, descriptors, _, _ = socket.recv_fds(control, ORDER.size, 2)
                if not order:
                    return
                released, is_quiet = ORDER.unpack(order)
                if descriptors:
                    self._fork_child(*descriptors, rehearsing=is_quiet)
                if released:
                    # Freeing a child's memory is slow. Under load it must not be put off.
                    _schedule(released, os.SCHED_IDLE if is_quiet else os.SCHED_BATCH)
                    os.kill(released, signal.SIGKILL)
                    dying.append(released)
            dying = [pid for pid in dying if not os.waitpid(pid, os.WNOHANG)[0]]

    def _fork_child(self, channel: int, replies: int, *, rehearsing: bool) -> None:
        pid = _fork()
        if pid == 0:
            self._become_child(channel, replies, rehearsing)
        if pid > 0:  # Otherwise the supervisor sees the channel close, and tries again.
            with suppress(OSError):
                os.write(channel, PID.pack(pid))
        os.close(channel)
        os.close(replies)

    def _become_child(self, channel: int, replies: int, rehearsing: bool) -> NoReturn:
        try:
            requests = os.fdopen(channel, "rb")
            if rehearsing:
                rehearse(self._runner, replies)
            _schedule(0, os.SCHED_OTHER)
            self._lock(keep=(channel, replies))
        except BaseException:
            os.kill(os.getpid(), signal.SIGKILL)  # A death that submitted code cannot imitate.
        else:
            self._runner.serve(requests, replies, channel)
        finally:
            os._exit(1)

    def _lock(self, keep: tuple[int, int]) -> None:
        _prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL.value, 0, 0, 0)
        if os.getppid() != self._pid:
            raise OSError("the parent is gone")
        resource.setrlimit(resource.RLIMIT_CPU, (BACKSTOP_CPU_SECONDS, BACKSTOP_CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
        if self._ruleset is not None:
            landlock.restrict(self._ruleset)
        low, high = sorted(keep)
        for start, end in (3, low), (low + 1, high), (high + 1, _MOST_DESCRIPTORS):
            if start < end:
                os.closerange(start, end)
        self._filter.install()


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
