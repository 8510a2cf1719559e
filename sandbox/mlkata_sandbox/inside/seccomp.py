"""The system-call guard: an allow-list. Anything else fails with "Operation not permitted"."""

import ctypes
import errno
import fcntl
import os

from mlkata_sandbox.inside.landlock import O_PATH

_libc = ctypes.CDLL(None, use_errno=True)

_SET_SECCOMP, _MODE_FILTER = 22, 2
_INSTRUCTION_BYTES = 8

# No socket, clone, exec, signal to anyone, ptrace, io_uring, lock or change to a file is here.
_ALLOWED = """read write readv writev pread64 lseek close fstat
    brk mmap munmap mremap mprotect madvise mbind futex sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    clock_gettime clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep
    getpid getppid gettid getuid geteuid getgid getegid getrandom getcwd uname"""
_ALLOWED_WITH_FILES = "stat lstat newfstatat statx getdents64"
# Landlock overlooks O_PATH, and O_TRUNC before its third ABI.
_NOT_PLAIN_READING = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC | os.O_APPEND | O_PATH


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Filter:
    """Compiled once, in the parent, and installed in each child."""

    def __init__(self, *, files_open: bool) -> None:
        compiled = _compile(files_open)
        self._program = _Program(len(compiled) // _INSTRUCTION_BYTES, compiled)
        self._pointer = ctypes.byref(self._program)
        self._prctl = _libc.prctl

    def install(self) -> None:
        if self._prctl(_SET_SECCOMP, _MODE_FILTER, self._pointer, 0, 0):
            raise OSError(ctypes.get_errno(), "the kernel refused the seccomp filter")


def _compile(files_open: bool) -> bytes:
    import pyseccomp  # Importing it fails where libseccomp is missing, which the caller reports.

    def equals(index: int, value: int) -> pyseccomp.Arg:
        return pyseccomp.Arg(index, pyseccomp.EQ, value)

    rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    # libseccomp leaves out the calls that an architecture lacks, such as `stat` on aarch64.
    for name in _ALLOWED.split():
        rules.add_rule(pyseccomp.ALLOW, name)
    rules.add_rule(pyseccomp.ALLOW, "prlimit64", equals(0, 0), equals(2, 0))  # Reading its own.
    for command in fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL:
        rules.add_rule(pyseccomp.ALLOW, "fcntl", equals(1, command))
    if files_open:
        for name in _ALLOWED_WITH_FILES.split():
            rules.add_rule(pyseccomp.ALLOW, name)
        only_reads = pyseccomp.Arg(2, pyseccomp.MASKED_EQ, _NOT_PLAIN_READING, os.O_RDONLY)
        rules.add_rule(pyseccomp.ALLOW, "openat", only_reads)
    reading, writing = os.pipe()  # The program is far smaller than a pipe's buffer.
    with os.fdopen(writing, "wb") as sink:
        rules.export_bpf(sink)
    with os.fdopen(reading, "rb") as source:
        return source.read()
