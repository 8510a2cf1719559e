"""Decides whose each file is, from the download as a whole, and says how it decided.

A course system's names come first. Those of Moodle, Blackboard and Brightspace cannot arise by
chance. Canvas's can: `lab_3_1001_a.py` is user 3's `a.py`, or a file that student 1001 named. And
among plainly named files, a folder is one student's project, or a section of the class.

What tells these apart is *rivals*: files that define the same graded name. One student's files
complete each other, while several students' files are rivals. Where the signs disagree, nothing
is graded, and the error names the layout that would settle it.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename, dirname, join, splitext

from mlkata.catalog.problem import Problem
from mlkata.classroom.intake.course_systems import READERS, OwnedFile
from mlkata.classroom.intake.files import File, IntakeError
from mlkata.classroom.intake.layout import Layout
from mlkata.code import Claim
from mlkata.reading.files import listed, read_files
from mlkata.submission import Student

# What lies beside students' work. Any other file may be a student's only one, and gets a row.
_DATA_OR_NOTES = re.compile(
    r"(?:^|/)(?:(?:readme|licen[cs]e|requirements)[^/]*|index\.html)$"
    r"|\.(?:[ct]sv|xlsx?|json|ya?ml|toml|md|log|np[yz]|pkl|pyc|png|jpe?g|svg)$",
    re.IGNORECASE,
)
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t].*", re.MULTILINE)
# What is added to the name of a copy: `hw-1`, `hw (2)`, `hw_old`, `hw-checkpoint`.
_COPY = re.compile(r"(?:[-_ ]+(?:copy|old|backup|final|v\d+)|-[\da-f-]{36}| ?\(\d+\)|-\d)+$")
_FIRST_FEW = 8
_USUAL_STRAYS = 2
_LAYOUT_WORDS = {
    Layout.FILES: "one file for each student",
    Layout.FOLDERS: "one folder or zip for each student",
    Layout.SINGLE: "one student's work",
}


@dataclass(frozen=True)
class Ownership:
    """Each student's files, with notes for the instructor on how they were shared out."""

    files: dict[Student, list[OwnedFile]]
    """Students are in the order of their first files."""
    notes: list[str]
    """How the names were read, and what was left out. Code is between backticks."""


def find_owners(files: Sequence[File], layout: Layout, problems: Sequence[Problem]) -> Ownership:
    """Raises IntakeError when in doubt."""
    download = _Download(files, problems)
    if layout is Layout.SINGLE:
        readings = {_LAYOUT_WORDS[layout]: download.as_one_student()}
    else:
        readings = download.read(layout)
    owners = {it.file: it for owned in readings.values() for it in owned}
    by_student: dict[Student, list[OwnedFile]] = {}
    for it in filter(None, map(owners.get, files)):
        by_student.setdefault(it.student, []).append(it)
    if layout is Layout.SINGLE and not by_student:
        by_student[Student("submission")] = []
    notes = [
        f"Read as {words}: {_students(len({it.student for it in owned}))}."
        for words, owned in readings.items()
        if owned
    ]
    if left_out := [download.relative(it) for it in download.files if it not in owners]:
        notes.append(f"Left out, as nobody's work: {listed(left_out)}.")
    return Ownership(by_student, notes)


class _Download:
    def __init__(self, files: Sequence[File], problems: Sequence[Problem]) -> None:
        self._all = files
        self.files = [file for file in files if not file.is_clutter]
        self._root = dirname(os.path.commonprefix([it.path for it in self.files]))  # noqa: RUF071
        self._contents = _Contents(problems)

    def relative(self, file: File) -> str:
        return file.path.removeprefix(join(self._root, ""))

    def as_one_student(self) -> list[OwnedFile]:
        student = Student(self._only_name().strip(".") or "submission")
        count = Counter(file.inside for file in self.files)
        return [
            OwnedFile(it, student, it.inside if count[it.inside] == 1 else self.relative(it))
            for it in self.files
        ]

    def _only_name(self) -> str:
        """The name of a lone student: the folders around their work, or else what we were given.

        Of `alice/hw1` either may be the name, so both are kept. A package is part of the work.
        """
        if not self._wrappers:
            return _without_zip(basename(self._root))
        given = self._root.removesuffix("/".join(self._wrappers)).rstrip("/")
        folders: list[str] = []
        for folder in self._wrappers:
            if self._is_package(join(given, *folders, folder), is_outermost=not folders):
                break
            folders.append(folder)
            if _without_zip(folder) != folder:  # What is in a zip is its owner's own affair.
                break
        return _without_zip("/".join(folders) or basename(given))

    def _is_package(self, folder: str, *, is_outermost: bool) -> bool:
        """A student's own folder may hold a stray `__init__.py`, so it must be imported by name."""
        if not is_outermost and any(it.path == join(folder, "__init__.py") for it in self.files):
            return True
        code = [file for file in self.files if file.is_code][:_FIRST_FEW]
        return any(basename(folder) in self._contents.imported_by(file) for file in code)

    @cached_property
    def _wrappers(self) -> list[str]:
        """The folders, within what we were given, that hold all of the files."""
        shared = dirname(os.path.commonprefix([it.inside for it in self.files]))  # noqa: RUF071
        return shared.split("/") if shared and self._root.endswith(shared) else []

    def read(self, layout: Layout) -> dict[str, list[OwnedFile]]:
        """The files that each naming scheme accounts for, by the words for the scheme."""
        readings, rest, readers = {}, list(self._all), dict(READERS)
        while readers:
            # A student's zip may hold another system's names, so the widest reading goes first.
            found = {system: read(rest) for system, read in readers.items()}
            system = max(found, key=lambda system: len(found[system]))
            owned = found[system]
            if not owned:
                break
            del readers[system]
            if system != "Canvas" or self._is_canvas(owned, rest, layout):
                readings[f"{system}'s names"] = owned
                taken = {it.file for it in owned}
                rest = [file for file in rest if file not in taken]
        if layout is Layout.CANVAS and "Canvas's names" not in readings:
            raise IntakeError("No file is named as Canvas names them, so choose another layout.")
        rest = [file for file in rest if not file.is_clutter]
        if not readings and self._is_one_student(layout):
            return {_LAYOUT_WORDS[Layout.SINGLE]: self.as_one_student()}
        if layout not in {Layout.FILES, Layout.FOLDERS}:
            layout = self._plain_layout(rest)
        owned = self._plainly_named(rest, layout)
        if not self._folders(it.file for it in owned):
            layout = Layout.FILES
        return readings | {_LAYOUT_WORDS[layout]: owned}

    def _is_canvas(self, owned: Sequence[OwnedFile], among: Sequence[File], layout: Layout) -> bool:
        """Whether Canvas gave these names. A layout that was asked for settles any doubt."""
        if layout is Layout.CANVAS:
            return True
        # The files of one zip share their attachment.
        uploads = {(it.folder, it.student, it.attachment, it.path.split("/")[0]) for it in owned}
        students = {it.student for it in owned}
        ids = Counter(student.id for student in students if student.id)
        attachments = Counter(attachment for _, _, attachment, _ in uploads if attachment)
        places = {(it.folder, it.student) for it in owned}
        fits = max([1, *ids.values(), *attachments.values()]) == 1 and len(places) == len(students)
        is_marked = any(it.late or not it.student.id for it in owned)
        is_a_folder_each = len(places) == len({folder for folder, _ in places}) > 1
        if is_marked or (len(places) > len(students) > 1 and not is_a_folder_each):
            is_doubtful = not fits
        else:
            taken = {it.file for it in owned}
            others = {_top(self.relative(it)) for it in among if it.is_code and it not in taken}
            if not fits or len(others) > len(uploads):
                return False
            if is_a_folder_each and layout is Layout.FOLDERS:
                return False
            is_doubtful = self._surplus_under_canvas(owned) >= len(students)
        if is_doubtful and layout is Layout.AUTO:
            raise IntakeError(
                f"Names such as {listed([basename(owned[0].file.name)])} can be read in two ways. "
                f"If Canvas gave them, they are the work of {_students(len(students))}: choose "
                f"{_option(Layout.CANVAS)}. If each file is another student's, choose "
                f"{_option(Layout.FILES)}."
            )
        return not is_doubtful

    def _surplus_under_canvas(self, owned: Sequence[OwnedFile]) -> int:
        """How many answers would go ungraded. A name that classmates use too is no student's."""
        users = Counter(path for _, path in {(it.student, it.path) for it in owned})
        copies = Counter((it.student, it.path) for it in owned)
        by_student: defaultdict[Student, dict[File, str]] = defaultdict(dict)
        for it in owned:
            if copies[it.student, it.path] > 1:  # Canvas would have renamed the second.
                by_student[it.student][it.file] = f"{it.attachment}_{it.path}"
            elif users[it.path] == 1:
                by_student[it.student][it.file] = it.path
        contents = self._contents
        return sum(
            contents.surplus(paths) + contents.strays(paths) for paths in by_student.values()
        )

    def _is_one_student(self, layout: Layout) -> bool:
        """Whether we were given one student's folder, or a class of one."""
        paths = {file: self.relative(file) for file in self.files if file.is_code}
        folders = self._folders(paths)
        if layout is Layout.FILES:
            return False
        if len(paths) < 2:
            has_classmates = bool(self._folders(filter(_is_work, self.files)))
            return layout is Layout.FOLDERS and bool(self._wrappers) and not has_classmates
        if not (folders or self._wrappers or layout is Layout.FOLDERS):
            return False
        if self._contents.has_rivals(paths):
            if folders or layout is not Layout.FOLDERS:
                return False
            raise IntakeError(
                "There is no student's folder here, only files that answer the same problem. If "
                f"each is another student's, choose {_option(Layout.FILES)}. If they are all one "
                f"student's, choose {_option(Layout.SINGLE)}."
            )
        if layout is not Layout.FOLDERS and not folders and self._contents.strays(paths):
            return False
        tops = {_module(_top(path)) for path in paths.values()}
        return (layout is Layout.FOLDERS and not folders) or any(
            self._contents.imported_by(file) & (tops - {_module(_top(path))})
            for file, path in paths.items()
        )

    def _plain_layout(self, files: Sequence[File]) -> Layout:
        """Whether the folders that hold several files of code are students, or sections."""
        folders = self._folders(file for file in files if file.is_code)
        crowded = {name: paths for name, paths in folders.items() if len(paths) > 1}
        if not crowded:
            return Layout.FOLDERS if folders else Layout.FILES
        surplus = {name: self._contents.surplus(paths) for name, paths in crowded.items()}
        users = Counter(name for it in folders.values() for name in {*map(basename, it.values())})
        are_projects = any(
            users[basename(path)] > 1
            or self._contents.imported_by(file) & _modules(paths.values(), but=path)
            for paths in crowded.values()
            for file, path in paths.items()
        )
        are_zips = all(name.lower().endswith(".zip") for name in crowded)
        if not any(surplus.values()) and (are_projects or are_zips):
            return Layout.FOLDERS
        if sum(surplus.values()) >= len(folders) and not are_projects:
            return Layout.FILES
        example = max(surplus, key=surplus.__getitem__)
        raise IntakeError(
            f"{listed([example])} holds {listed(list(crowded[example].values()))}, which can be "
            f"read in two ways. If each folder or zip is one student's, choose "
            f"{_option(Layout.FOLDERS)}. If each file is, choose {_option(Layout.FILES)}."
        )

    def _folders(self, files: Iterable[File]) -> dict[str, dict[File, str]]:
        """For each folder or zip at the top, its files with their paths inside it."""
        folders: defaultdict[str, dict[File, str]] = defaultdict(dict)
        for file in files:
            folder, is_inside, path = self.relative(file).partition("/")
            if is_inside:
                folders[folder][file] = path
        return folders

    def _plainly_named(self, files: Sequence[File], layout: Layout) -> list[OwnedFile]:
        """Names each student after their folder, or after their file."""
        owned, loose = [], {file: self.relative(file) for file in files}
        folders = self._folders(files)
        names = Counter(map(_without_zip, folders))
        for folder, paths in folders.items():
            if layout is Layout.FILES and sum(file.is_code for file in paths) > 1:
                continue
            name = _without_zip(folder) if names[_without_zip(folder)] == 1 else folder
            for file in paths:
                del loose[file]
            if name != folder or any(map(_is_work, paths)):
                owned += [OwnedFile(file, Student(name), path) for file, path in paths.items()]
        stems = names + Counter(splitext(path)[0] for it, path in loose.items() if it.is_code)
        for file, path in loose.items():
            stem = splitext(path)[0]
            if _is_work(file) or len(self.files) == 1:
                name = path if file.is_code and stems[stem] > 1 else stem
                owned.append(OwnedFile(file, Student(name), basename(path)))
        return owned


@dataclass(frozen=True)
class _Facts:
    claims: dict[str, Claim]
    """For the graded names that a file defines or assigns."""
    imports: frozenset[str]
    """Every word of its import statements."""


class _Contents:
    """What files define and import. A file is read only when its name leaves a doubt."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self._graded = {name for problem in problems for name in problem.function}
        self._starters = [problem.starter_code.split() for problem in problems]
        self._facts: dict[File, _Facts] = {}

    def imported_by(self, file: File) -> frozenset[str]:
        return self._read(file).imports

    def has_rivals(self, paths: dict[File, str]) -> bool:
        """In a class, the first few files are enough to show it."""
        first_few = dict(list(paths.items())[:_FIRST_FEW])
        return bool(self.surplus(first_few) or self.surplus(paths))

    def surplus(self, paths: dict[File, str]) -> int:
        """How many answers would go ungraded if these were one student's files.

        A student may well hand in the starter, an export or a copy beside their answer.
        """
        code = {file: _original(path) for file, path in paths.items() if file.is_code}
        if len(set(code.values())) < 2:
            return 0
        rivals: defaultdict[str, set[str]] = defaultdict(set)
        starters: defaultdict[str, set[str]] = defaultdict(set)
        for file, original in code.items():
            for name, claim in self._read(file).claims.items():
                (starters if claim is Claim.PLACEHOLDER else rivals)[name].add(original)
        counts = [
            len(rivals[name]) + max(len(starters[name] - rivals[name]) - 1, 0)
            for name in {*rivals, *starters}
        ]
        return max([1, *counts]) - 1

    def strays(self, paths: dict[File, str]) -> int:
        """How many files, beyond the odd one, answer nothing and have no tie to the others.

        They may be other students' failed attempts.
        """
        code = {file: _module(basename(path)) for file, path in paths.items() if file.is_code}
        if len(code) <= _USUAL_STRAYS:
            return 0
        facts = {file: self._read(file) for file in code}
        imported = {word for it in facts.values() for word in it.imports}
        modules = set(code.values())
        strays = [
            file
            for file, it in facts.items()
            if "/" not in paths[file]
            and not (it.claims or code[file] in imported or it.imports & modules)
        ]
        return max(len(strays) - _USUAL_STRAYS, 0)

    def _read(self, file: File) -> _Facts:
        if file not in self._facts:
            reading = read_files({basename(file.name): file.read})
            texts = reading.code.files.values()
            claims = {
                name: Claim.PLACEHOLDER if text.text.split() in self._starters else claim
                for text in texts
                for name in self._graded
                if (claim := text.claim_to(name)) > Claim.MENTIONS
            }
            statements = [line for text in texts for line in _IMPORT.findall(text.text)]
            self._facts[file] = _Facts(claims, frozenset(re.findall(r"\w+", " ".join(statements))))
        return self._facts[file]


def _is_work(file: File) -> bool:
    return file.is_code or not _DATA_OR_NOTES.search(file.name)


def _original(path: str) -> str:
    """The same for a file, its export in another format and its copies."""
    return _COPY.sub("", splitext(path)[0].lower())


def _modules(paths: Iterable[str], but: str) -> set[str]:
    return {_module(basename(path)) for path in paths if path != but}


def _module(name: str) -> str:
    return splitext(name)[0]


def _top(path: str) -> str:
    return path.partition("/")[0]


def _without_zip(name: str) -> str:
    return re.sub(r"(?i)\.zip$", "", name)


def _students(count: int) -> str:
    return "1 student" if count == 1 else f"{count:,} students"


def _option(layout: Layout) -> str:
    return f"the layout “{layout}” (`--layout {layout}`)"
