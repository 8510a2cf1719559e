"""Zips with a file or a folder for each student."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from mlkata.limits import MIB

_LONGEST_NAME = 50
_LONGEST_ID = 10
_DEVICES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)


class FileNames:
    """Makes names that are safe in a shell and on any disk, and differ by more than their case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, name: str, student_id: str | None = None) -> str:
        text = "_".join(filter(None, [name[-_LONGEST_NAME:], student_id]))
        stem = re.sub(r"[^\w-]+", "_", text).strip("_-")[: _LONGEST_NAME + _LONGEST_ID] or "student"
        if _DEVICES.fullmatch(stem):  # Windows lets no file have such a name.
            stem += "_"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


def zipped(files: Iterable[tuple[str, str]]) -> Iterator[bytes]:
    """A zip of these paths and texts, in chunks. Only one file is in memory at a time."""
    with TemporaryFile() as stream:
        with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
            for path, text in files:
                archive.writestr(path, text)
        stream.seek(0)
        yield from iter(lambda: stream.read(MIB), b"")
