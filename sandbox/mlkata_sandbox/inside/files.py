"""Inside a child: leads Python's file functions to the program's `MemoryDisk`.

A child may write to no file system, and the problem's files are on none that it may read. So
`open`, and the few functions of `os` that `pathlib`, `glob`, `shutil`, NumPy and pandas rest on,
are wrapped. This is a convenience and no guard: reading any other absolute path goes to the real
function, and the kernel, as does everything for code that finds the real functions.
"""

import builtins
import errno
import glob
import io
import os
import posixpath
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from mlkata_sandbox.inside import notebook
from mlkata_sandbox.inside.importer import ROOT
from mlkata_sandbox.inside.memory_disk import NO_DESCRIPTOR, MemoryDisk
from mlkata_sandbox.program import Program

Function = Callable[..., Any]

_NOT_HERE = (
    "No such file here. Code can read the problem's files and those that it writes, "
    "but not data files that were handed in with it"
)
_COLAB_FOLDER = "/content/"
_PATH_KEYWORDS = ("file", "path", "src")


class Files:
    """Wraps the functions once, in the parent. Without a disk, each only calls the real one."""

    def __init__(self) -> None:
        self._disk: MemoryDisk | None = None
        opener = self._wrapped(io.open, _open)
        for namespace, key in (vars(builtins), "open"), (vars(io), "open"), *_kept_by_libraries():
            namespace[key] = opener
        ours: dict[str, Function] = {
            "stat": _stat,
            "lstat": _stat,
            "access": _access,
            "listdir": _on_existing(MemoryDisk.listdir),
            "scandir": _scandir,
            "chdir": _change_folder,
            "mkdir": _make_folder,
            "rmdir": _on_existing(MemoryDisk.rmdir),
            "remove": _on_existing(MemoryDisk.remove),
            "unlink": _on_existing(MemoryDisk.remove),
            "rename": _on_existing(MemoryDisk.rename),
            "replace": _on_existing(MemoryDisk.rename),
            "chmod": _on_existing(lambda *_, **__: None),
            "utime": _on_existing(lambda *_, **__: None),
            "listxattr": _on_existing(lambda *_, **__: []),
            "open": _open_descriptor,
        }
        for name in ours.keys() & vars(os).keys():
            vars(os)[name] = self._wrapped(getattr(os, name), ours[name])
        getcwd = os.getcwd
        os.getcwd = lambda: self._disk.working_folder if self._disk else getcwd()
        vars(glob)["iglob"] = self._wrapped(glob.iglob, _glob)
        Path.touch = self._wrapped(Path.touch, _touch)  # type: ignore[method-assign]
        # `rmtree` would go by descriptors. The second name is Python 3.13's.
        vars(shutil).update(_use_fd_functions=False, _rmtree_impl=vars(shutil)["_rmtree_unsafe"])
        tempfile.tempdir = "/tmp"
        _let_open_report_what_numpy_misses()

    def start(self, program: Program | None) -> None:
        """Drops what the last program wrote, and gives this one its files."""
        if self._disk:
            self._disk.close()
            self._disk = None
            notebook.cease_to_be_colab()
        if program and (program.has_disk or program.pack):
            self._disk = MemoryDisk(program)

    def _wrapped(self, real: Function, ours: Function) -> Function:
        """`ours` is given the disk, the real function and the path as text, and then the rest."""

        def wrapper(*arguments: Any, **options: Any) -> Any:
            if not self._disk:
                return real(*arguments, **options)
            named = (options.pop(name) for name in _PATH_KEYWORDS if name in options)
            given, *rest = arguments or [next(named, ".")]
            if not isinstance(given, str | os.PathLike) or not os.fspath(given):
                return real(given, *rest, **options)
            return ours(self._disk, real, os.fsdecode(given), *rest, **options)

        return wrapper


def _on_existing(ours: Function) -> Function:
    """Tries `ours` on the path, then the real function, then `ours` on what the path may mean."""

    def apply(disk: MemoryDisk, real: Function, given: str, *rest: Any, **options: Any) -> Any:
        path = disk.resolve(given)
        if disk.has(path):
            return ours(disk, path, *rest, **options)
        number = errno.ENOENT
        if os.path.isabs(given) and not path.startswith(f"{ROOT}/"):  # noqa: PTH117
            try:
                return real(given, *rest, **options)
            except OSError as error:
                number = error.errno or number
        if found := disk.guess(path):
            if path.startswith(_COLAB_FOLDER):
                notebook.appear_to_be_colab()
            return ours(disk, found, *rest, **options)
        # Without Landlock, the kernel refuses even a path that does not exist.
        is_missing = number in (errno.ENOENT, errno.EPERM)
        raise OSError(number, _NOT_HERE if is_missing else os.strerror(number), given)

    return apply


_open_existing = _on_existing(MemoryDisk.open)
_stat_existing = _on_existing(MemoryDisk.stat)
_list_existing = _on_existing(MemoryDisk.listdir)


def _open(
    disk: MemoryDisk, real: Function, given: str, mode: str = "r", *rest: Any, **options: Any
) -> Any:
    if options.get("opener"):  # It deals in descriptors.
        return real(given, mode, *rest, **options)
    if "r" in mode:
        return _open_existing(disk, real, given, mode, *rest, **options)
    return disk.open(disk.resolve(given), mode, *rest, **options)


def _stat(disk: MemoryDisk, real: Function, given: str, **options: Any) -> Any:
    """What cannot be looked at counts as absent, so that `Path.exists` does not raise."""
    try:
        return _stat_existing(disk, real, given, **options)
    except PermissionError:
        raise FileNotFoundError(errno.ENOENT, _NOT_HERE, given) from None


def _access(disk: MemoryDisk, real: Function, given: str, *rest: Any, **options: Any) -> bool:
    path = disk.resolve(given)
    return bool(disk.has(path) or disk.guess(path) or real(given, *rest, **options))


def _scandir(disk: MemoryDisk, _real: Function, given: str) -> "_Listing":
    """An entry's path begins with the folder as the caller wrote it."""
    return _Listing(_Entry(given, name) for name in os.listdir(given))  # noqa: PTH208


def _change_folder(disk: MemoryDisk, _real: Function, given: str) -> None:
    """A folder that is not here is taken for the one on its author's machine, which we are in."""
    path = disk.resolve(given)
    if found := path if disk.has(path) else disk.guess(path):
        disk.listdir(found)  # It refuses a file.
        disk.working_folder = found


def _make_folder(disk: MemoryDisk, _real: Function, given: str, *_: Any, **__: Any) -> None:
    disk.mkdir(disk.resolve(given))


def _touch(disk: MemoryDisk, _real: Function, given: str, *_: Any, **__: Any) -> None:
    disk.open(disk.resolve(given), "ab").close()


def _glob(_disk: MemoryDisk, real: Function, pattern: str, **options: Any) -> Any:
    return real(pattern.replace("\\", "/"), **options)


def _open_descriptor(
    disk: MemoryDisk, real: Function, given: str, flags: int, *rest: Any, **options: Any
) -> Any:
    if flags & os.O_CREAT or disk.has(disk.resolve(given)):
        raise OSError(errno.ENOTSUP, NO_DESCRIPTOR, given)
    return real(given, flags, *rest, **options)


def _let_open_report_what_numpy_misses() -> None:
    """`np.loadtxt` would try the network, and then say only that the file was not found."""
    with suppress(KeyError, AttributeError):
        source = sys.modules["numpy.lib._datasource"].DataSource
        source._findfile = lambda self, path: next(
            filter(os.path.exists, self._possible_names(path)), path
        )


def _kept_by_libraries() -> Iterator[tuple[dict[Any, Any], str | None]]:
    """Where a module has kept the real `open` for itself."""
    with suppress(KeyError, AttributeError):
        openers = sys.modules["numpy.lib._datasource"]._file_openers
        yield openers._file_openers, None
    for module, name in ("bz2", "_builtin_open"), ("tarfile", "bltn_open"):
        if module in sys.modules:
            yield vars(sys.modules[module]), name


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

    def __init__(self, entries: Iterator[_Entry]) -> None:
        self._entries = entries

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Nothing is held open."""
