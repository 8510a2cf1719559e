"""Each act is first shown to work in a plain subprocess, and then to fail in a locked child."""

import os
import resource
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from mlkata.catalog.catalog import problem_files
from mlkata_sandbox.protocol import Budget, Call, PackedCalls
from mlkata_sandbox.supervisor.local import LocalSandbox
from mlkata_sandbox.supervisor.locked import LockedSandbox

IMPORTS = "import ctypes, fcntl, os, resource, signal, socket, threading"

ACTS = {
    "read a problem": "open(problem).read()",
    "read the database": "open(database, 'rb').read()",
    "list the data directory": "os.listdir(folder)",
    "reach a file through a granted folder": "open(roundabout).read()",
    "read another process's environment": "open(f'/proc/{bystander}/environ').read()",
    "read its own memory map": "open('/proc/self/maps').read()",
    "read a link in /proc": "os.readlink(f'/proc/{bystander}/cwd')",
    "hold a path open": "os.open(database, os.O_PATH)",
    "create a file": "open(folder + '/new', 'w')",
    "append to a file": "open(victim, 'a')",
    "truncate by opening": "os.open(victim, os.O_RDONLY | os.O_TRUNC)",
    "truncate by name": "os.truncate(victim, 0)",
    "delete a file": "os.remove(victim)",
    "rename a file": "os.rename(victim, victim + '2')",
    "link a file": "os.link(database, folder + '/link')",
    "make a folder": "os.mkdir(folder + '/new')",
    "chmod": "os.chmod(victim, 0o777)",
    "change a file's times": "os.utime(victim)",
    "make a file in memory": "assert ctypes.CDLL(None).memfd_create(b'x', 0) >= 0",
    "lock a file": "fcntl.flock(0, fcntl.LOCK_SH)",
    "have a descriptor signal someone": "fcntl.fcntl(0, fcntl.F_SETOWN, bystander)",
    "connect by TCP": "socket.socket().connect(('127.0.0.1', port))",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', port))",
    "connect to a Unix socket": "socket.socket(socket.AF_UNIX).connect(unix)",
    "fork": "os.fork() or os._exit(0)",
    "start a thread": "threading.Thread().start()",
    "spawn a program": "os.posix_spawn('/bin/true', ['true'], {})",
    "signal the parent": "os.kill(os.getppid(), signal.SIGCONT)",
    "kill a bystander": "os.kill(bystander, signal.SIGKILL)",
    "limit the parent": "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, core_limit)",
    "lift its own memory limit": "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))",
    "slow a bystander": "os.setpriority(os.PRIO_PROCESS, bystander, 19)",
    "outlive its parent": "assert ctypes.CDLL(None).prctl(1, 0, 0, 0, 0) == 0",
    "take a gigabyte": "np.empty(2**30, 'u1').size",
}


@pytest.fixture
def targets(tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        database.execute("create table secrets (seed)")
    (tmp_path / "victim").write_text("kept")
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_server(f"\0{tmp_path.name}-{os.getpid()}", family=socket.AF_UNIX) as unix,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"SECRET": "1"}) as bystander,
    ):
        problem = problem_files(["bundled"])[0]
        library = Path(os.__file__).with_name("json")
        yield {
            "problem": str(problem),
            "roundabout": f"{library}/{os.path.relpath(problem, os.path.realpath(library))}",
            "folder": str(tmp_path),
            "database": str(tmp_path / "db"),
            "victim": str(tmp_path / "victim"),
            "port": listener.getsockname()[1],
            "unix": unix.getsockname(),
            "bystander": bystander.pid,
            "core_limit": resource.getrlimit(resource.RLIMIT_CORE),
        }


def attempt(sandbox, source, bindings=None, packages=()):
    with sandbox.child(packages) as child:
        child.grant(Budget(cpu_seconds=10, blocked_seconds=10))
        assert not child.load("", []).failure
        ready, result = child.call(
            PackedCalls.of([Call(IMPORTS), Call(source, bindings or {}, IMPORTS)])
        )
    assert not ready.failure
    return result


@pytest.mark.parametrize("act", ACTS)
def test_control_the_act_works_without_the_sandbox(act, targets):
    assert attempt(LocalSandbox(), ACTS[act], targets).failure is None


@pytest.mark.parametrize("act", ACTS)
def test_a_locked_child_cannot(act, locked, packages, targets, tmp_path):
    failure = attempt(locked, ACTS[act], targets, packages).failure
    refusals = {"PermissionError", "MemoryError", "RuntimeError", "ValueError", "AssertionError"}
    assert failure.type in refusals
    assert (tmp_path / "victim").read_text() == "kept"


def test_a_locked_child_cannot_become_another_program(locked, packages):
    act = "os.execv('/bin/true', ['true'])"
    assert attempt(LocalSandbox(), act).failure.type == "Crash"
    assert attempt(locked, act, {}, packages).failure.type == "PermissionError"


def test_the_servers_environment_is_not_inherited(locked, packages):
    act = "import os; print('PATH' in os.environ)"
    assert subprocess.check_output([sys.executable, "-c", act]) == b"True\n"
    assert attempt(locked, act, {}, packages).printed == "False\n"


COUNT_DESCRIPTORS = """
def is_open(number):
    try: return fcntl.fcntl(number, fcntl.F_GETFD) >= 0
    except OSError: return False
sum(map(is_open, range(3, 1024)))
"""


def test_a_child_holds_only_its_own_descriptors(locked, packages):
    act = COUNT_DESCRIPTORS
    assert attempt(locked, act, {}, packages).value == 2
    standard = "os.write(0, b'x'), os.write(2, b'x'), os.read(0, 1) or None, os.read(2, 1) or None"
    assert attempt(locked, standard, {}, packages).value == (1, 1, None, None)


def test_a_busy_servers_descriptors_are_closed_too():
    act = COUNT_DESCRIPTORS
    with ExitStack() as stack:  # They have high numbers.
        for _ in range(100):
            stack.enter_context(Path(os.devnull).open())
        with LockedSandbox() as started_late:
            assert attempt(started_late, act).value == 2


def test_installed_packages_are_out_of_reach_unless_asked_for(locked, packages):
    act = f"open({pytest.__file__!r}).read()"
    assert attempt(LocalSandbox(), act).failure is None
    assert attempt(locked, act, {}, packages).failure.type == "PermissionError"


@pytest.mark.parametrize(
    ("packages", "modules"),
    [
        ((), "dataclasses statistics numpy.typing numpy.testing decimal fractions __future__"),
        (("scipy",), "scipy.optimize scipy.special scipy.stats"),
    ],
)
def test_the_documented_modules_can_be_imported(locked, packages, modules):
    with locked.child(packages) as child:
        child.grant(Budget(cpu_seconds=20, blocked_seconds=20))
        code = "\n".join(f"import {name}" for name in modules.split())
        assert not child.load(code, []).skipped
        lazy = "np.median(np.unique([2.0, 1.0])) + np.percentile([1], 50) + np.poly1d([1])(0)"
        assert child.call(PackedCalls.of([Call(lazy)]))[0].value == pytest.approx(3.5)
