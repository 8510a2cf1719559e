"""Reads the names that course systems give to students' files.

    Canvas        name[_LATE]_userid_attachmentid_hw.py    [LATE_]anon_aB3xZ_attachmentid_hw.py
    Moodle        Full Name_13_assignsubmission_file/hw.py           (or `_file_hw.py`)
    Blackboard    Title_user_attempt_2026-10-01-12-00-00_hw.py       (with a `.txt` receipt)
    Brightspace   12345-67890 - Full Name - Oct 1, 2026 1200 PM/hw.py        (or ` - hw.py`)

Each reader takes the whole download, because some names can be split only by comparing them with
the others. It returns the files whose names have its shape. Whether that shape is a coincidence,
as it can be for Canvas, is decided in `owners`.
"""

import math
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import median_low

from mlkata.classroom.intake.files import File, IntakeError
from mlkata.submission import Student


@dataclass(frozen=True, slots=True)
class OwnedFile:
    """A file and its owner."""

    file: File
    student: Student
    path: str
    """What the student called it. It is empty for a receipt, which only shows that they exist."""
    attempt: datetime = datetime.min
    attachment: int = 0
    """Canvas numbers files in the order that they arrive."""
    late: bool = False
    folder: str = ""
    """Where the name that Canvas gave was found."""


_MOODLE = re.compile(
    r"(?:^|/)(?P<name>[^/]*?)(?:_(?P<id>\d{1,30}))?_assignsubmission_[a-z]*_?/?(?P<path>.*)"
)
_BLACKBOARD = re.compile(
    r"(?:^|/)(?P<owner>[^/]+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:[_/](?P<path>.+)|\.txt)$"
)
_BRIGHTSPACE = re.compile(
    r"(?:^|/)(?P<id>\d{1,30})-\d{1,30} - (?P<name>[^/]{1,200}?) - "
    r"(?P<time>(?:(?! - )[^/]){0,30}\d{4}(?:(?! - )[^/]){0,20})(?: - |/)(?P<path>.+)"
)
_BRIGHTSPACE_TIMES = (
    "%b %d %Y %I%M %p",
    "%B %d %Y %I%M %p",
    "%d %b %Y %I%M %p",
    "%d %B %Y %I%M %p",
)
_CANVAS = re.compile(
    r"(?:^|/)(?=[^/]*(?:$|\.zip/))"  # Canvas names files, and no folder.
    r"(?:(?P<anonymous_late>LATE_)?(?P<anonymous>anon_[a-z\d]{5})"
    r"|(?P<name>[^/]*?)(?P<late>_LATE)?_(?P<id>[1-9]\d{0,30}))_"
    r"(?:(?P<attachment>[1-9]\d{0,30})_(?P<path>[^/]*(?:\.zip/.*)?)|(?:text|link)\.html)$",
    re.IGNORECASE,
)
_STARTS_WITH_NUMBER = re.compile(r"([1-9]\d{0,30})_(.+)")
_REPEAT = re.compile(
    r"(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?:-\d{1,4})?(?=\.\w+$)", re.IGNORECASE
)
_MOST_GROUPS = 100


def moodle(files: Sequence[File]) -> list[OwnedFile]:
    """The number is a participant's or, for a team, its group's. The default group has none."""
    return [
        OwnedFile(file, Student(found["name"], found["id"]), found["path"])
        for file, found in _matches(_MOODLE, files)
    ]


def blackboard(files: Sequence[File]) -> list[OwnedFile]:
    """The title and the user name may both hold `_`. The title is what all the files share."""
    matches = list(_matches(_BLACKBOARD, files))
    shared = os.path.commonprefix([found["owner"] for _, found in matches])  # noqa: RUF071
    start = shared.rfind("_") + 1
    owned = []
    for file, found in matches:
        if time := _time(found["time"], ["%Y-%m-%d-%H-%M-%S"]):
            student = Student(found["owner"][start:])
            owned.append(OwnedFile(file, student, found["path"] or "", time))
    return owned


def brightspace(files: Sequence[File]) -> list[OwnedFile]:
    """Raises IntakeError if it cannot tell which of a student's attempts is the latest."""
    owned = []
    first_times: dict[Student, str] = {}
    for file, found in _matches(_BRIGHTSPACE, files):
        student = Student(found["name"], found["id"])
        # The hour has no leading zero, and strptime would read "115 PM" as five past eleven.
        padded = re.sub(r"\b(?=\d{3} [AP]M)", "0", re.sub(r"[,.:]", "", found["time"].upper()))
        time = _time(padded, _BRIGHTSPACE_TIMES)
        if first_times.setdefault(student, found["time"]) != found["time"] and not time:
            raise IntakeError(
                f"{student.label} has several attempts, and we cannot read the date "
                f"`{found['time']}`. Download them again with Brightspace set to English."
            )
        owned.append(OwnedFile(file, student, found["path"], time or datetime.min))
    return owned


def canvas(files: Sequence[File]) -> list[OwnedFile]:
    """A download holds each student's current submission only, so all their files go together."""
    owned = [
        OwnedFile(
            file,
            Student(found["anonymous"] or found["name"], found["id"]),
            found["path"] or "",
            attachment=int(found["attachment"] or 0),
            late=bool(found["late"] or found["anonymous_late"]),
            folder=file.path[: found.start()],
        )
        for file, found in _matches(_CANVAS, files)
    ]
    return _with_first_names(_with_numbered_groups(owned))


READERS: dict[str, Callable[[Sequence[File]], list[OwnedFile]]] = {
    "Moodle": moodle,
    "Brightspace": brightspace,
    "Blackboard": blackboard,
    "Canvas": canvas,
}


def _with_numbered_groups(owned: list[OwnedFile]) -> list[OwnedFile]:
    """Reads `group_1_101_9001_hw.py` as the work of group_1, where the download shows that it is.

    It could also be user 1's `9001_hw.py`. Files that were handed in for one assignment have
    similar attachment ids, so the names with one reading show which number is the attachment.
    Without any, a group's number is small, or its name would be several users'.
    """
    regrouped = {it: other for it in owned if (other := _as_numbered_group(it))}
    certain = [it.attachment for it in owned if it.attachment and it not in regrouped]
    typical = median_low(certain) if certain else None
    users = {it.student for it in owned if it not in regrouped}
    namesakes = Counter(student.name for student in {it.student for it in regrouped})

    def is_group(user: OwnedFile, group: OwnedFile) -> bool:
        if user.student in users:
            return False
        if typical:
            off, group_off = (abs(math.log2(it.attachment / typical)) for it in (user, group))
            return off > group_off + 1
        is_small = int(user.student.id or 0) < _MOST_GROUPS
        return namesakes[user.student.name] > 1 or (is_small and user.attachment < group.attachment)

    return [
        regrouped[it] if it in regrouped and is_group(it, regrouped[it]) else it for it in owned
    ]


def _as_numbered_group(owned: OwnedFile) -> OwnedFile | None:
    """The other reading of the name, if it has one. `LATE` stands just before the user's id."""
    found = _STARTS_WITH_NUMBER.fullmatch(owned.path)
    if not found or owned.late or not owned.student.id:
        return None
    student = Student(f"{owned.student.name}_{owned.student.id}", str(owned.attachment))
    return replace(owned, student=student, attachment=int(found[1]), path=found[2])


def _with_first_names(owned: list[OwnedFile]) -> list[OwnedFile]:
    """Canvas turns a second `utils.py` into `utils-1.py`, which could no longer be imported.

    The name is put back unless that would make two alike, as for `q-1.py` and `q-2.py`.
    """
    paths: defaultdict[Student, Counter[str]] = defaultdict(Counter)
    first_names = [it.path if "/" in it.path else _REPEAT.sub("", it.path, count=1) for it in owned]
    for it, first_name in zip(owned, first_names, strict=True):
        paths[it.student][first_name] += 1
    return [
        replace(it, path=first_name) if paths[it.student][first_name] == 1 else it
        for it, first_name in zip(owned, first_names, strict=True)
    ]


def _matches(
    pattern: re.Pattern[str], files: Sequence[File]
) -> Iterator[tuple[File, re.Match[str]]]:
    return ((file, found) for file in files if (found := pattern.search(file.path)))


def _time(text: str, formats: Sequence[str]) -> datetime | None:
    for written in formats:
        with suppress(ValueError):
            return datetime.strptime(text, written)
    return None
