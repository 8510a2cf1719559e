"""Inside a child: the files and folders that one program sees, all of them in memory.

It starts with the problem's own files, which are read from the shared pack. Whatever the program
writes is kept in this process, so it counts against the memory limit and is gone at the next load.

A change to one of the problem's files is made to a copy. Removing or emptying one leaves it as it
was, because homework does that before a download, and the download fails here.
"""

import errno
import io
import os
import posixpath
import re
import stat
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

from mlkata_sandbox.inside.importer import ROOT
from mlkata_sandbox.program import Program, folders_above

NO_DESCRIPTOR = (
    "Files are kept in memory here and have no descriptor, so use open, np.save or np.load"
)
_DRIVE_OR_HOME = re.compile(r"(?:[A-Za-z]:|~)(?:/|$)")


class _Span(NamedTuple):
    """Where one of the problem's files lies in the pack."""

    start: int
    size: int


class MemoryDisk:
    """Its methods take whole paths, as `resolve` gives them, and act as those of `os` do."""

    def __init__(self, program: Program) -> None:
        self._base = self.working_folder = posixpath.normpath(posixpath.join(ROOT, program.base))
        self._guesses_by_name = program.guesses_by_name
        self._files: dict[str, _Span | bytearray] = {}
        self._folders: set[str] = set()
        self._pack: io.FileIO | None = None
        self._given: dict[str, str] = {}
        self._replaced: dict[str, _Span] = {}
        self._add_folders_above(f"{self._base}/")
        if pack := program.pack:
            self._pack = io.FileIO(pack.source, closefd=isinstance(pack.source, str))
            for path, span in pack.spans.items():
                self._put(f"{self._base}/{path}", _Span(*span))
            self._given = {path.casefold(): path for path in sorted([*self._files, *self._folders])}

    def close(self) -> None:
        if self._pack:
            self._pack.close()

    def resolve(self, written: str) -> str:
        """The whole path that is meant by one written for Linux, macOS or Windows."""
        path = written.replace("\\", "/")
        folder = "/" if _DRIVE_OR_HOME.match(path) else self.working_folder
        return posixpath.normpath(posixpath.join(folder, path))

    def has(self, path: str) -> bool:
        return path in self._files or path in self._folders

    def guess(self, path: str) -> str | None:
        """What a path from its author's machine is likely to mean here.

        That is the problem's file with whose path it ends, in any case, or else the only one with
        its name. A name is not enough for `cache/train.csv`, in a subfolder of the working folder,
        which may well be another file. For the same reason, only a path that leads out of the
        homework's folder can stand for a file that the program wrote.
        """
        is_outside = not _is_inside(path)
        for ending in self._endings(path):
            if is_outside and self.has(ending):
                return ending
            if (given := self._given.get(ending.casefold())) and self.has(given):
                return given
        folder, name = posixpath.split(path)
        if self._guesses_by_name and (is_outside or folder == self.working_folder):
            ending = f"/{name.casefold()}"
            named = [given for key, given in self._given.items() if key.endswith(ending)]
            if len(named) == 1 and named[0] in self._files:
                return named[0]
        return None

    def open(
        self,
        path: str,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        *_: Any,
        **__: Any,
    ) -> io.IOBase:
        """Writing makes the folders on the way, which the author's machine may have had."""
        if set(mode) - set("rwxabt+") or sum(map(mode.count, "rwxa")) != 1:
            raise ValueError(f"invalid mode: {mode!r}")
        if path in self._folders:
            _fail(errno.EISDIR, path)
        if "x" in mode and path in self._files:
            _fail(errno.EEXIST, path)
        if "w" in mode or path not in self._files:
            earlier = self._files.get(path if path in self._files else self.guess(path) or "")
            if isinstance(earlier, _Span):
                self._replaced[path] = earlier
            self._put(path, bytearray())
        binary: io.BufferedReader[Any] | io.BufferedWriter | io.BufferedRandom
        if "r" in mode and "+" not in mode:
            binary = io.BufferedReader(self._reader(path))
        else:
            buffered = io.BufferedRandom if "+" in mode else io.BufferedWriter
            binary = buffered(_Written(path, mode, self._own_copy(path)))
        if "b" in mode:
            return binary
        text = io.TextIOWrapper(binary, encoding, errors, newline, line_buffering=buffering == 1)
        vars(text)["mode"] = mode
        return text

    def stat(self, path: str, **_: Any) -> os.stat_result:
        mode, size = stat.S_IFDIR | 0o755, 0
        if path in self._files:
            mode, size = stat.S_IFREG | 0o644, self._reader(path).size
        return os.stat_result((mode, abs(hash(path)), 0, 1, 0, 0, size, 0, 0, 0))

    def listdir(self, path: str) -> list[str]:
        if path in self._files:
            _fail(errno.ENOTDIR, path)
        parts = map(posixpath.split, [*self._files, *self._folders])
        return sorted(name for folder, name in parts if folder == path)

    def mkdir(self, path: str, *_: Any, **__: Any) -> None:
        if self._is_given(path if _is_inside(path) else self.guess(path) or ""):
            return
        if self.has(path):
            _fail(errno.EEXIST, path)
        self._add_folders_above(f"{path}/")

    def rmdir(self, path: str, **_: Any) -> None:
        if self._is_given(path):
            return
        if self.listdir(path):
            _fail(errno.ENOTEMPTY, path)
        self._folders.remove(path)

    def remove(self, path: str, **_: Any) -> None:
        if path in self._folders:
            _fail(errno.EISDIR, path)
        content = self._files.pop(path)
        if self._is_given(path):
            self._files[path] = self._replaced.get(path, content)

    def rename(self, path: str, target: Any, **_: Any) -> None:
        new = self.resolve(os.fsdecode(target))
        if new == path:
            return
        if new.startswith(f"{path}/"):
            _fail(errno.EINVAL, new)
        if self.has(new):
            (self.remove if path in self._files else self.rmdir)(new)
        if path in self._files:
            self._put(new, self._files[path])
            self.remove(path)
            return
        self._add_folders_above(f"{new}/")
        for name in self.listdir(path):
            self.rename(f"{path}/{name}", f"{new}/{name}")
        self.rmdir(path)

    def _is_given(self, path: str) -> bool:
        return self._given.get(path.casefold()) == path

    def _endings(self, path: str) -> Iterator[str]:
        names = path.split("/")
        return ("/".join([self._base, *names[start:]]) for start in range(1, len(names)))

    def _put(self, path: str, content: _Span | bytearray) -> None:
        self._add_folders_above(path)
        self._files[path] = content

    def _add_folders_above(self, path: str) -> None:
        folders = folders_above(path)[:-1]
        if not self._files.keys().isdisjoint(folders):
            _fail(errno.ENOTDIR, path)
        self._folders.update(filter(None, folders))

    def _reader(self, path: str) -> "_OpenFile":
        content = self._files[path]
        if not content:
            content = self._replaced.get(path, content)
        if isinstance(content, bytearray):
            return _Written(path, "rb", content)
        assert self._pack
        return _Packed(path, self._pack, content)

    def _own_copy(self, path: str) -> bytearray:
        content = self._files[path]
        if isinstance(content, _Span):
            content = self._files[path] = bytearray(self._reader(path).readall())
        return content


def _is_inside(path: str) -> bool:
    return path.startswith(f"{ROOT}/")


def _fail(number: int, path: str) -> NoReturn:
    raise OSError(number, os.strerror(number), path)


class _OpenFile(io.RawIOBase):
    """A position within a file."""

    def __init__(self, name: str, mode: str) -> None:
        self.name, self.mode, self._position = name, mode, 0

    @property
    def size(self) -> int:
        raise NotImplementedError

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def fileno(self) -> int:
        raise io.UnsupportedOperation(NO_DESCRIPTOR)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self.size)[whence]
        if position < 0:
            _fail(errno.EINVAL, self.name)
        self._position = position
        return position


class _Packed(_OpenFile):
    """One file within the pack. Only what is read is copied."""

    def __init__(self, name: str, pack: io.FileIO, span: _Span) -> None:
        super().__init__(name, "rb")
        self._pack, self._span = pack, span

    @property
    def size(self) -> int:
        return self._span.size

    def readinto(self, buffer: Any) -> int:
        self._pack.seek(self._span.start + self._position)
        count = self._pack.readinto(memoryview(buffer)[: max(self.size - self._position, 0)]) or 0
        self._position += count
        return count

    def readall(self) -> bytes:
        self._pack.seek(self._span.start + self._position)
        data = self._pack.read(max(self.size - self._position, 0))
        self._position += len(data)
        return data


class _Written(_OpenFile):
    """A file that is held in this process."""

    def __init__(self, name: str, mode: str, content: bytearray) -> None:
        super().__init__(name, mode)
        self._content = content
        if "a" in mode:
            self._position = self.size

    @property
    def size(self) -> int:
        return len(self._content)

    def writable(self) -> bool:
        return "r" not in self.mode or "+" in self.mode

    def readinto(self, buffer: Any) -> int:
        data = self._content[self._position : self._position + len(buffer)]
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def write(self, data: Any) -> int:
        start = self.size if "a" in self.mode else self._position
        self._content += bytes(max(start - self.size, 0))
        self._content[start : start + len(data)] = data
        self._position = start + len(data)
        return len(data)

    def truncate(self, size: int | None = None) -> int:
        size = self._position if size is None else size
        self._content[size:] = b""
        self._content += bytes(size - self.size)
        return size
