"""A problem's own files, packed once so that any number of children can read them.

A locked child can open nothing of ours, so it is born with one read-only descriptor for the whole
pack, and its job says where each file lies in that. `inside.files` is the other end.
"""

import ctypes
import os
import tempfile
from collections.abc import Mapping
from functools import cache, cached_property
from io import FileIO
from itertools import accumulate
from pathlib import Path

_CLOSE_ON_EXEC, _ALLOW_SEALING = 1, 2
_ADD_SEALS, _EVERY_SEAL = 1033, 0b1111


class SharedFiles:
    """A problem's files, packed once for all the children that read them.

    The pack is made on first use, and goes when this object does.
    """

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self.contents = contents
        starts = accumulate(map(len, contents.values()), initial=0)
        self.index = {
            path: (start, len(data))
            for (path, data), start in zip(contents.items(), starts, strict=False)
        }

    def open_for_child(self) -> FileIO:
        """Opened anew, since children that shared a position in it could signal to one another."""
        pack = self._in_memory  # Held here, since two threads may each have made one.
        return FileIO(os.open(f"/proc/self/fd/{pack.fileno()}", os.O_RDONLY | os.O_NOATIME))

    @cached_property
    def path_on_disk(self) -> str:
        """For the local sandbox, whose children can open files and need not be on Linux."""
        self._folder = tempfile.TemporaryDirectory(prefix="mlkata-")
        path = Path(self._folder.name, "files")
        path.write_bytes(b"".join(self.contents.values()))
        return str(path)

    @cached_property
    def _in_memory(self) -> FileIO:
        import fcntl

        file = file_in_memory(_ALLOW_SEALING)
        with open(file.fileno(), "wb", closefd=False) as writer:
            writer.writelines(self.contents.values())
        fcntl.fcntl(file, _ADD_SEALS, _EVERY_SEAL)
        return file


def file_in_memory(flags: int = 0) -> FileIO:
    """Through libc, since conda's builds of Python have no `os.memfd_create`."""
    descriptor = _libc().memfd_create(b"mlkata", _CLOSE_ON_EXEC | flags)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return FileIO(descriptor, "r+")


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
