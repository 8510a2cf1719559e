"""Proves the guards by trying, in a real child, what each of them must stop."""

from mlkata_sandbox.protocol import Call, PackedCalls
from mlkata_sandbox.supervisor.child import Budget, Child

# Each act would be harmless if it succeeded.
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


def try_guards(child: Child) -> dict[str, bool]:
    child.grant(Budget(cpu_seconds=5, blocked_seconds=5))
    child.load("", [])
    calls = (Call(act, setup="import os, resource, socket") for act in _ACTS.values())
    refusals = [
        outcome.failure is not None and outcome.failure.type in {"PermissionError", "MemoryError"}
        for outcome in child.call(PackedCalls.of(calls))
    ]
    return dict.fromkeys(_ACTS, False) | dict(zip(_ACTS, refusals, strict=False))
