"""Lists the files in folders and zips, within the limits. Nothing is unpacked to disk."""

import io
import os
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mlkata.limits import ARCHIVE_FILES, MIB, UNPACKED_BYTES, UPLOAD_BYTES, TooLargeError
from mlkata.reading.files import CODE_SUFFIXES

NamedStream = tuple[str, IO[bytes]]
"""An upload. The stream must be seekable and stay open."""

_CLUTTER = {"__macosx", "__pycache__", "site-packages", "venv", "thumbs.db", "desktop.ini"}
_LONGEST_NAME = 1024
_NESTED_DEPTH = 2
# A student's own zip gets this share of the limits, so that it cannot use up the class's.
_NESTED_SHARE = 0.1
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_DAMAGE = (
    BadZipFile,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
    zlib.error,
)


class IntakeError(ValueError):
    """Something handed in cannot be read. The message gives the cause."""


@dataclass(frozen=True, slots=True, eq=False)
class File:
    """A file on disk or in a zip, which is read only when it is needed."""

    name: str
    """As reports show it: the path on disk, or the path inside the archive."""
    size: int = 0
    load: Callable[[], bytes] = bytes
    archive: str = ""
    """Tells apart files of the same name from different archives."""
    start: int = 0
    """How much of the name is the way to the folder that we were given."""
    fault: str = ""
    """Why a zip cannot be opened. It stands in for its files, so that its owner gets a row."""
    is_clutter: bool = False
    """Stands in for a hidden file or a folder such as `venv`, and is never read."""

    @property
    def inside(self) -> str:
        """The path within the folder or archive that we were given."""
        return self.name[self.start :]

    @property
    def is_code(self) -> bool:
        return self.has_suffix(*CODE_SUFFIXES) and not self.is_clutter

    @property
    def path(self) -> str:
        return f"{self.archive}/{self.name}" if self.archive else self.name

    def has_suffix(self, *suffixes: str) -> bool:
        return self.name.lower().endswith(suffixes)

    def read(self) -> bytes:
        if self.size > UPLOAD_BYTES:
            raise IntakeError(f"It is larger than the limit of {UPLOAD_BYTES // MIB} MiB.")
        try:
            return self.load()
        except OSError as error:
            raise IntakeError(f"{error.strerror}.") from None


def files_at(paths: Sequence[Path], open_files: ExitStack) -> list[File]:
    """What is in these files, folders and zips. The zips stay open until `open_files` closes."""
    files: list[File] = []
    for path in dict.fromkeys(paths):
        if path.is_dir():
            files += _folder_files(path)
        elif not path.is_file():
            raise IntakeError(f"There is no file or folder at {path}.")
        elif path.suffix.lower() != ".zip":
            files.append(_disk_file(path, path.parent))
        else:
            files += _zip_files(path, open_files, is_alone=len(paths) == 1)
    return files


def uploaded_files(
    uploads: Sequence[NamedStream], suffixes: tuple[str, ...] = CODE_SUFFIXES
) -> list[File]:
    """What is in these files and zips. One that comes alone is a zip, unless it has such a suffix.

    Like `files_at`, it raises TooLargeError or IntakeError when the whole is refused.
    """
    if len(uploads) == 1 and not uploads[0][0].lower().endswith(suffixes):
        return _archive_files(uploads[0][1])
    return _loose_files(uploads)


def _clean_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _disk_file(path: Path, root: Path) -> File:
    size = path.stat().st_size if os.access(path, os.R_OK) else 0
    name, inside = _clean_name(str(path)), _clean_name(str(path.relative_to(root)))
    return File(name, size, path.read_bytes, start=len(name) - len(inside))


def _folder_files(root: Path) -> Iterator[File]:
    for folder, folders, names in os.walk(root):
        for name in filter(_is_clutter, [*folders, *names]):
            yield File(_clean_name(str(Path(folder, name))), is_clutter=True)
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for name in sorted(names):
            path = Path(folder, name)
            if not _is_clutter(name) and os.path.isfile(path):  # noqa: PTH113 (never raises)
                file = _disk_file(path, root)
                yield from (replace(it, start=file.start) for it in _expanded(file, _NESTED_DEPTH))


def _zip_files(path: Path, open_files: ExitStack, *, is_alone: bool) -> list[File]:
    name = _clean_name(str(path))
    try:
        files = _archive_files(open_files.enter_context(path.open("rb")))
    except (IntakeError, TooLargeError) as error:
        if is_alone:
            raise type(error)(f"{name}: {error}") from None
        return [File(name, fault=str(error))]
    return files if is_alone else [replace(file, archive=name) for file in files]


def _loose_files(uploads: Iterable[NamedStream]) -> list[File]:
    """Files that were uploaded together, treated as if they had been zipped."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, stream in uploads:
            name = _clean_name(name)[-_LONGEST_NAME:]
            if name in archive.NameToInfo:
                raise IntakeError(f"Two files are called {name}. Rename one, or zip their folders.")
            archive.writestr(ZipInfo(name), stream.read())
    return _archive_files(packed)


def _archive_files(stream: IO[bytes]) -> list[File]:
    """Raises TooLargeError or IntakeError when the archive as a whole is refused."""
    archive = _open_zip(stream, share=1)
    _check_limits(0, sum(member.file_size for member in archive.infolist()), share=1)
    return _members(lambda: archive, "", _NESTED_DEPTH, share=1)


def _members(archive: Callable[[], ZipFile], prefix: str, depth: int, share: float) -> list[File]:
    files, clutter, unpacked = [], {}, 0
    for member in archive().infolist():
        name = _member_name(member)
        steps = name.split("/")
        if depths := [at for at, step in enumerate(steps, start=1) if _is_clutter(step)]:
            name = prefix + "/".join(steps[: depths[0]])
            clutter[name] = File(name, is_clutter=True)
            continue
        if name.endswith("/"):
            continue
        file = File(prefix + name, member.file_size, partial(_unpack, archive, member))
        found = _expanded(file, depth)
        files += found
        unpacked += sum(each.size for each in {file, *found} if _will_be_read(each))
        _check_limits(len(files), unpacked, share)
    return [*files, *clutter.values()]


def _expanded(file: File, depth: int) -> list[File]:
    """The file itself or, for a zip, the files in it."""
    if not file.has_suffix(".zip"):
        return [file]
    try:
        if depth == 0:
            raise IntakeError("It lies inside too many other zips.")
        files = _members(partial(_open_nested, file), f"{file.name}/", depth - 1, _NESTED_SHARE)
        if not files:
            raise IntakeError("It is empty.")
    except (IntakeError, TooLargeError) as error:
        return [File(file.name, file.size, fault=str(error))]
    return files


@lru_cache(maxsize=_NESTED_DEPTH)
def _open_nested(file: File) -> ZipFile:
    """Opened again for reading, because a whole class's zips would not fit in memory."""
    return _open_zip(io.BytesIO(file.read()), _NESTED_SHARE)


def _open_zip(stream: IO[bytes], share: float) -> ZipFile:
    _check_limits(0, stream.seek(0, os.SEEK_END), share)
    # ZipFile builds an object for every entry, whatever count the archive declares, so entries
    # are counted first. The margin is for those that are folders or clutter.
    stream.seek(0)
    entries = 0
    while chunk := stream.read(MIB):
        entries += chunk.count(b"PK\x01\x02")
        _check_limits(entries * share // 3, 0, share)
    try:
        return ZipFile(stream)
    except _DAMAGE:
        raise IntakeError("It is not a zip archive, or it is damaged.") from None


def _check_limits(files: float, unpacked: int, share: float) -> None:
    if files > ARCHIVE_FILES * share:
        limit = f"{ARCHIVE_FILES * share:,.0f} files"
        raise TooLargeError(f"The archive holds more than the limit of {limit}.")
    if unpacked > UNPACKED_BYTES * share:
        limit = "1 GiB" if share == 1 else f"{UNPACKED_BYTES * share / MIB:.0f} MiB"
        raise TooLargeError(f"The archive unpacks to more than the limit of {limit}.")


def _unpack(archive: Callable[[], ZipFile], member: ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise IntakeError("It is protected by a password.")
    # The other methods put no bound on what one read inflates to.
    if member.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:
        raise IntakeError("It is compressed in an unusual way; zip it with the default method.")
    try:
        with archive().open(member) as stream:
            return stream.read(member.file_size + 1)
    except _DAMAGE:
        raise IntakeError("It is damaged inside the zip.") from None


def _member_name(member: ZipInfo) -> str:
    name = member.filename[-_LONGEST_NAME:]
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 names without saying so.
            name = name.encode("cp437").decode()
    return _clean_name(name.replace("\\", "/"))


def _will_be_read(file: File) -> bool:
    return file.has_suffix(*CODE_SUFFIXES, ".zip") and file.size <= UPLOAD_BYTES


def _is_clutter(name: str) -> bool:
    """Moodle puts a student's name first, even one that starts with a dot. macOS adds `._`."""
    is_students = "_assignsubmission_" in name and not name.startswith("._")
    is_hidden = name.startswith(".") and name not in {".", ".."} and not is_students
    return is_hidden or name.lower() in _CLUTTER
