"""Works out from the names of files whose they are, and which is the newest."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from posixpath import basename, dirname, join, splitext

from mlkata.classroom.intake.files import CODE_SUFFIXES, File
from mlkata.classroom.intake.layout import Layout
from mlkata.submission import Student

_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?:^|/)(?P<name>[^/]*?)(?P<late>_LATE)?_(?P<id>[1-9]\d*)_"
    r"(?:(?P<attachment>[1-9]\d{0,30})_(?P<file>[^/]*(?:\.zip(?=/)|$))|(?:text|link)\.html$)",
    re.IGNORECASE,
)
_REPEAT = re.compile(
    r"(?:-(?P<uuid>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}))?"
    r"(?:(?:-| ?\()(?P<number>\d{1,4})\)?)?(?=\.\w+$)",
    re.IGNORECASE,
)
# What lies beside students' work. Any other file may be a student's only one, and gets a row.
_DATA_OR_NOTES = re.compile(
    r"(?:^|/)(?:readme|licen[cs]e|requirements)[^/]*$"
    r"|\.(?:[ct]sv|xlsx?|json|ya?ml|toml|md|log|np[yz]|pkl|pyc|png|jpe?g|svg)$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Upload:
    file: File
    original_name: str
    attachment: int = 0
    """Canvas numbers uploads in the order they arrive."""
    late: bool = False

    @property
    def repeat(self) -> int:
        found = _REPEAT.search(self.original_name)
        return int(found["number"] or 0) if found else 0


def group_by_student(files: Sequence[File], layout: Layout) -> list[tuple[Student, list[Upload]]]:
    """Students in the order of their first files."""
    root = dirname(os.path.commonprefix([file.path for file in files]))  # noqa: RUF071
    owners = _Owners(files, root, layout)
    groups: defaultdict[tuple[Student, str], list[Upload]] = defaultdict(list)
    for file in files:
        upload = Upload(file, basename(file.name))
        if layout is Layout.SINGLE:
            groups[Student(basename(root) or "submission"), ""].append(upload)
        elif found := _MOODLE.search(file.path):
            groups[Student(found["name"], found["id"]), ""].append(upload)
        elif layout is Layout.FILES and (found := _CANVAS.search(file.path)):
            attachment = int(found["attachment"] or 0)
            upload = Upload(file, found["file"] or "", attachment, bool(found["late"]))
            # Files in different folders may share a name that only resembles Canvas's.
            groups[Student(found["name"], found["id"]), file.path[: found.start()]].append(upload)
        elif name := owners.name_of(file):
            groups[Student(name), ""].append(upload)
    return list(_named_apart([(student, uploads) for (student, _), uploads in groups.items()]))


def replaced(uploads: Sequence[Upload]) -> set[Upload]:
    """Canvas uploads that the student has since handed in again."""
    names = {upload.original_name for upload in uploads}
    repeats = defaultdict(list)
    for upload in uploads:
        found = _REPEAT.search(upload.original_name)
        first_name = _REPEAT.sub("", upload.original_name, count=1)
        # Without a `q.py` before them, `q-1.py` and `q-2.py` may be two different answers.
        is_repeat = found and (found["uuid"] or first_name in names)
        if upload.attachment:
            repeats[first_name if is_repeat else upload.original_name].append(upload)
    old: set[Upload] = set()
    for versions in repeats.values():
        newest = max((upload.attachment, upload.repeat) for upload in versions)
        old.update(upload for upload in versions if (upload.attachment, upload.repeat) < newest)
    return old


class _Owners:
    """Names the owner of a plainly named file after the file, or after its folder."""

    def __init__(self, files: Sequence[File], root: str, layout: Layout) -> None:
        self._start = len(join(root, ""))
        self._layout = layout
        self._is_only_file = len(files) == 1
        code = [file.path[self._start :] for file in files if file.has_suffix(*CODE_SUFFIXES)]
        self._stems = Counter(splitext(path)[0] for path in code)
        self._code_in = Counter(map(self._top_folder, code))

    def name_of(self, file: File) -> str | None:
        path = file.path[self._start :]
        folder, stem = self._top_folder(path), splitext(path)[0]
        is_code = file.has_suffix(*CODE_SUFFIXES)
        is_work = self._is_only_file or is_code or not _DATA_OR_NOTES.search(path)
        if folder and (self._layout is Layout.FOLDERS or self._code_in[folder] <= 1):
            owner = re.sub(r"(?i)\.zip$", "", folder)
            return owner if is_work or owner != folder or self._layout is Layout.FOLDERS else None
        if is_code:
            return path if self._stems[stem] > 1 else stem
        return stem if is_work and not self._stems[stem] else None

    @staticmethod
    def _top_folder(path: str) -> str:
        return path.partition("/")[0] if "/" in path else ""


def _named_apart(
    groups: list[tuple[Student, list[Upload]]],
) -> Iterator[tuple[Student, list[Upload]]]:
    seen: Counter[Student] = Counter()
    for student, uploads in groups:
        seen[student] += 1
        name = student.name if seen[student] == 1 else f"{student.name} #{seen[student]}"
        yield replace(student, name=name), uploads
