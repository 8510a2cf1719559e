"""Inside a child: makes the problem's own files appear in the working folder.

They are on no file system that the child may use. So `open`, and the few functions of `os` that
`pathlib`, `os.path`, `glob`, NumPy and pandas rest on, are wrapped to serve them from the pack.
This is a convenience and no guard: any other path goes to the real function, and the kernel.

Homework often names its data by a path from its author's machine, such as `../data/train.csv` or
`/content/drive/data/train.csv`. If such a path fails, and ends with one of ours, that one is used.
"""

import builtins
import errno
import io
import os
import posixpath
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Self

from mlkata_sandbox.inside.importer import ROOT
from mlkata_sandbox.program import Pack, folders_above


class Files:
    """Wraps the functions when made, and puts them back when closed."""

    def __init__(self, pack: Pack, base: str) -> None:
        self._pack = io.FileIO(pack.source, closefd=isinstance(pack.source, str))
        self._base = self._folder = posixpath.normpath(posixpath.join(ROOT, base))
        self._files = {f"{self._base}/{path}": span for path, span in pack.spans.items()}
        self._folders = {folder for path in self._files for folder in folders_above(path) if folder}
        self._replaced: list[tuple[dict[Any, Any], str | None, object]] = []

        opener = self._wrapped(io.open, self._open)
        for namespace, key in (vars(builtins), "open"), (vars(io), "open"), *_kept_by_libraries():
            self._replace(namespace, key, opener)
        ours: dict[str, Callable[..., Any]] = {
            "stat": self._stat,
            "lstat": self._stat,
            "access": lambda _path, mode, **_: not mode & os.W_OK,
            "listdir": self._names,
            "scandir": lambda path: _Listing(),
            "chdir": self._change_folder,
        }
        for name, function in ours.items():
            self._replace(vars(os), name, self._wrapped(getattr(os, name), function))
        self._replace(vars(os), "scandir", self._scanning(os.scandir))
        self._replace(vars(os), "getcwd", lambda: self._folder)

    def close(self) -> None:
        for namespace, key, original in reversed(self._replaced):
            namespace[key] = original
        self._pack.close()

    def _replace(self, namespace: dict[Any, Any], key: str | None, function: object) -> None:
        self._replaced.append((namespace, key, namespace[key]))
        namespace[key] = function

    def _wrapped(self, real: Callable[..., Any], ours: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **options: Any) -> Any:
            given, *rest = arguments or [options.pop("file", None) or options.pop("path", ".")]
            if not isinstance(given, str | os.PathLike) or not os.fspath(given):
                return real(given, *rest, **options)
            path = posixpath.normpath(posixpath.join(self._folder, os.fsdecode(given)))
            if self._has(path):
                return ours(path, *rest, **options)
            try:
                if not path.startswith(f"{ROOT}/"):
                    return real(given, *rest, **options)
                raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(given))
            except OSError:
                if found := next(filter(self._has, self._endings(path)), None):
                    return ours(found, *rest, **options)
                raise

        return wrapper

    def _has(self, path: str) -> bool:
        return path in self._files or path in self._folders

    def _endings(self, path: str) -> Iterator[str]:
        names = path.split("/")
        return ("/".join([self._base, *names[start:]]) for start in range(1, len(names)))

    def _open(
        self,
        path: str,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        **_: Any,
    ) -> io.IOBase:
        if path in self._folders:
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path)
        if set(mode) - set("rbt"):
            raise PermissionError(errno.EROFS, "The problem's files can only be read", path)
        binary = io.BufferedReader(_Span(self._pack, path, *self._files[path]))
        return binary if "b" in mode else io.TextIOWrapper(binary, encoding, errors, newline)

    def _stat(self, path: str, **_: Any) -> os.stat_result:
        mode, size = stat.S_IFDIR | 0o555, 0
        if path in self._files:
            mode, size = stat.S_IFREG | 0o444, self._files[path][1]
        return os.stat_result((mode, abs(hash(path)), 0, 1, 0, 0, size, 0, 0, 0))

    def _names(self, path: str) -> list[str]:
        if path in self._files:
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), path)
        parts = map(posixpath.split, [*self._files, *self._folders])
        return sorted(name for folder, name in parts if folder == path)

    def _change_folder(self, path: str) -> None:
        self._names(path)
        self._folder = path

    def _scanning(self, wrapped: Callable[..., Any]) -> Callable[..., Any]:
        """An entry's path begins with the folder as the caller wrote it."""

        def scandir(path: Any = ".") -> Any:
            found = wrapped(path)
            if isinstance(found, _Listing):
                found.entries = iter([_Entry(os.fspath(path), name) for name in os.listdir(path)])  # noqa: PTH208
            return found

        return scandir


def _kept_by_libraries() -> Iterator[tuple[dict[Any, Any], str | None]]:
    """Where a module has kept the real `open` for itself."""
    with suppress(KeyError, AttributeError):
        openers = sys.modules["numpy.lib._datasource"]._file_openers
        yield openers._file_openers, None
    for module, name in ("bz2", "_builtin_open"), ("tarfile", "bltn_open"):
        if module in sys.modules:
            yield vars(sys.modules[module]), name


class _Span(io.RawIOBase):
    """One file within the pack. Only what is read is copied."""

    mode = "rb"

    def __init__(self, pack: io.FileIO, name: str, start: int, size: int) -> None:
        self.name = name
        self._pack, self._start, self._size, self._position = pack, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size)[whence]
        if position < 0:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        self._pack.seek(self._start + self._position)
        count = self._pack.readinto(memoryview(buffer)[: max(self._size - self._position, 0)]) or 0
        self._position += count
        return count

    def readall(self) -> bytes:
        self._pack.seek(self._start + self._position)
        data = self._pack.read(max(self._size - self._position, 0))
        self._position += len(data)
        return data


class _Entry:
    """What `os.scandir` gives for one name."""

    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, posixpath.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def stat(self, **_: bool) -> os.stat_result:
        return os.stat(self.path)  # noqa: PTH116

    def is_dir(self, **_: bool) -> bool:
        return stat.S_ISDIR(self.stat().st_mode)

    def is_file(self, **_: bool) -> bool:
        return not self.is_dir()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink


class _Listing:
    """What `os.scandir` returns."""

    entries: Iterator[_Entry]

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> _Entry:
        return next(self.entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Nothing is held open."""
