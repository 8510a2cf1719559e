"""Fills the scores into a Canvas gradebook export or a Moodle grading worksheet.

The file goes back to the course system, so it is treated as the instructor's record. A cell
changes only where we graded that student's work, every mark that is replaced is listed, and the
other rows keep their bytes.
"""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from mlkata.classroom.reports.plain_text import printable
from mlkata.classroom.spreadsheets import folded, readings
from mlkata.submission import Student

# Moodle translates the word before the number.
_ID = re.compile(r"\D*(\d{1,30})(?:[.,]0+)?")
_ADDRESS = re.compile(r"[^@\s]{1,100}@[\w.-]{1,200}")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
_MOODLE_GRADE = re.compile(r"grade(?: \(.*\))?")
# What Moodle takes out of a group's name to make a folder's, after it has escaped it for HTML.
_NOT_IN_FOLDER_NAMES = re.compile(r"""&?(?:amp|lt|gt);|[&<>"`|':\\/]""")
_CLOSED_CELLS = {"ex": "is excused", "n/a": "was not given this assignment"}
_IDENTIFYING = ("sis user id", "id number", "sis login id", "username", "email address")
_ROWS_ABOVE_CANVAS_STUDENTS = 3
_BOM = "\N{BYTE ORDER MARK}"

Share = float | str
"""A student's part of the maximum, from 0 to 1, or the reason that they have none."""


class GradebookError(ValueError):
    """The file cannot be filled in. The message gives the cause and the fix."""


@dataclass(frozen=True)
class FilledGradebook:
    """The file to import, how many scores went into it, and notes for the instructor."""

    data: bytes
    count: int
    notes: list[str]
    """The marks that were replaced, the rows left as they were, and the students with no row."""


@dataclass(frozen=True)
class ListedStudent:
    """Who a row is about."""

    name: str
    ids: list[str]
    """The course system's number, then whatever else the row has: IDs, a login, an address."""


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    text: str
    """As it stands in the file, with its line end."""

    def __getitem__(self, column: int | None) -> str:
        """The cell without spaces around it. One that is not there is empty."""
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()

    def text_with(self, column: int, value: str, delimiter: str) -> str:
        cells = self.cells + [""] * (column + 1 - len(self.cells))
        cells[column] = value
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(cells)
        return line.getvalue().removesuffix("\r\n") + self.text[len(self.text.rstrip("\r\n")) :]


class Gradebook:
    """One column of an export. Raises GradebookError if the column cannot be filled in."""

    def __init__(self, data: bytes, column: str | None = None) -> None:
        # Bytes that are not UTF-8 pass through unchanged.
        text = data.decode(errors="surrogateescape")
        self._bom = _BOM if text.startswith(_BOM) else ""
        self._delimiter, start = _find_header(text.removeprefix(_BOM))
        self._rows = list(_read_rows(text.removeprefix(_BOM), self._delimiter))
        self._titles = self._rows[start]
        self._keys = [folded(title) for title in self._titles.cells]
        self._is_canvas = _is_canvas(self._keys)
        self._id = self._column("id" if self._is_canvas else "identifier") or 0
        body = {n: row for n, row in enumerate(self._rows) if n > start and any(row.cells)}
        self._first_rows = list(body.values())[:_ROWS_ABOVE_CANVAS_STUDENTS]
        self._grade = self._grade_column(column)
        self._students = {
            number: (int(found[1]), self._maximum(row))
            for number, row in body.items()
            if (found := _ID.fullmatch(row[self._id]))
        }
        """The id and the maximum mark, by the number of the row."""

    def people(self) -> dict[int, ListedStudent]:
        """By the number of their row."""
        columns = [self._column(title) for title in _IDENTIFYING]
        people = {}
        for number, (student_id, _) in self._students.items():
            row = self._rows[number]
            # An address is known by its looks, whatever the language of its title.
            ids = [*(row[it] for it in columns), *filter(_ADDRESS.fullmatch, row.cells)]
            ids = list(dict.fromkeys([str(student_id), *filter(None, ids)]))
            people[number] = ListedStudent(self._name(row), ids)
        return people

    def filled(self, shares: Mapping[Student, Share]) -> FilledGradebook:
        """For students as a download names them."""
        owners = self._owners(shares)
        by_row = {
            number: shares[own[0]] if len(own) == 1 else f"matches {len(own)} students"
            for number, own in owners.items()
            if own
        }
        matched = {student for students in owners.values() for student in students}
        unlisted = [
            f"{it.label} has no row in the gradebook." for it in shares if it not in matched
        ]
        absence, groups = "has no file in the download", self._canvas_groups(owners)
        return self.with_shares(by_row, absence, groups, unlisted)

    def with_shares(
        self,
        shares: Mapping[int, Share],
        absence: str,
        warnings: Iterable[str],
        unlisted: Iterable[str],
    ) -> FilledGradebook:
        """`shares` go by the number of the row, and `absence` says why a row has none.

        The notes are the marks replaced, the `warnings`, the rows left alone and the `unlisted`.
        """
        texts = [row.text for row in self._rows]
        changes, notes, count = [], [], 0
        for number, (student_id, maximum) in self._students.items():
            row = self._rows[number]
            who = self._who(row, student_id)
            share = self._unless_closed(row, shares[number]) if number in shares else absence
            if isinstance(share, str):
                notes.append(f"{who} {share}; the row is unchanged.")
                continue
            count += 1
            mark, earlier = f"{share * _number(maximum):.2f}", row[self._grade]
            if _NUMBER.fullmatch(earlier) and _number(earlier) == float(mark):
                continue
            if "," in maximum:
                mark = mark.replace(".", ",")
            texts[number] = row.text_with(self._grade, mark, self._delimiter)
            if earlier:
                changes.append(f"{who} had {earlier}, and now has {mark}.")
        notes = [*changes, *warnings, *notes, *unlisted]
        data = (self._bom + "".join(texts)).encode(errors="surrogateescape")
        return FilledGradebook(data, count, [printable(note) for note in notes])

    def _unless_closed(self, row: _Row, share: Share) -> Share:
        if folded(row[self._column("grade can be changed")]) == "no":
            return "has a grade that Moodle has locked"
        return _CLOSED_CELLS.get(folded(row[self._grade]), share)

    def _owners(self, students: Collection[Student]) -> dict[int, list[Student]]:
        """Whose work each row stands for: by id or, where Moodle lists teams, by the team's name.

        The number in a team's folder is the group's, and may be any participant's too. Before
        Moodle 4.1, each member had a folder called `Team-Member`, with their own number.
        """
        by_id: defaultdict[str | None, list[Student]] = defaultdict(list)
        by_name: defaultdict[str, list[Student]] = defaultdict(list)
        for student in students:
            by_id[student.id].append(student)
            by_name[_as_folder(student.name)].append(student)
        column = self._team_column(by_name)
        teams = {_as_folder(self._rows[number][column]) for number in self._students}
        owners = {}
        for number, (student_id, _) in self._students.items():
            row, own = self._rows[number], by_id[str(student_id)]
            if column is not None:
                team = _as_folder(row[column])
                own = by_name.get(team) or [
                    student
                    for student in own
                    if (name := _as_folder(student.name)) not in teams
                    and (name.startswith(f"{team}-") or _is_named(student, self._name(row)))
                ]
            owners[number] = own
        return owners

    def _team_column(self, by_name: Mapping[str, list[Student]]) -> int | None:
        """Moodle's `Group`. In another language, it is the column that has the download's names."""
        if self._is_canvas:
            return None
        if "group" in self._keys or "identifier" in self._keys:
            return self._column("group")
        by_row = [(self._rows[number], str(it)) for number, (it, _) in self._students.items()]
        for column in range(len(self._keys)):
            named = [(_as_folder(row[column]), student_id) for row, student_id in by_row]
            named = [(name, student_id) for name, student_id in named if name in by_name]
            # A column of people's names has the download's too, but beside the same numbers.
            is_own = any(it.id == student_id for name, student_id in named for it in by_name[name])
            is_shared = len(named) > len(dict(named))
            if len(dict(named)) > len(by_name) / 2 and (is_shared or not is_own):
                return column
        return None

    def _canvas_groups(self, owners: Mapping[int, list[Student]]) -> Iterator[str]:
        """Canvas names a group's files after the group, but gives only one member's id."""
        for number, students in owners.items():
            row = self._rows[number]
            if self._is_canvas and students and not _is_named(students[0], self._name(row)):
                yield (
                    f"{self._who(row, self._students[number][0])} handed in as "
                    f"{students[0].name}. If that is a group, its other members need the same "
                    "mark: Canvas's files do not say who they are."
                )

    def _name(self, row: _Row) -> str:
        """Empty under blind marking."""
        titles = ("student", "lastname", "firstname", "full name")
        return ", ".join(filter(None, (row[self._column(title)] for title in titles)))

    def _who(self, row: _Row, student_id: int) -> str:
        name = self._name(row)
        return f"{name} ({student_id})" if name else row[self._id]

    def _column(self, key: str) -> int | None:
        return self._keys.index(key) if key in self._keys else None

    def _grade_column(self, wanted: str | None) -> int:
        offered = self._assignments() if self._is_canvas else list(range(len(self._keys)))
        if wanted:
            found = [it for it in offered if folded(wanted) in _column_names(self._keys[it])]
        elif self._is_canvas:
            found = offered
        else:
            found = [it for it in offered if _MOODLE_GRADE.fullmatch(self._keys[it])]
        if len(found) == 1:
            return found[0]
        if not offered:
            raise GradebookError("It has no assignment. Create one in Canvas, then export again.")
        titles = printable(", ".join(f'"{self._titles[column]}"' for column in found or offered))
        raise GradebookError(f"Name the column to fill in, which is one of {titles}.")

    def _assignments(self) -> list[int]:
        """Canvas's columns with an id, less totals such as "Current Score (2026)"."""
        return [
            column
            for column, key in enumerate(self._keys)
            if _CANVAS_ASSIGNMENT.fullmatch(key)
            and not any(cell.startswith("(") for cell in self._above_students(column))
        ]

    def _above_students(self, column: int) -> list[str]:
        """Among them is "Points Possible", or "(read only)". Both are translated."""
        return [row[column] for row in self._first_rows if not row[self._id]]

    def _maximum(self, row: _Row) -> str:
        if self._is_canvas:
            cells = self._above_students(self._grade)
        else:
            cells = [row[self._column("maximum grade") or self._grade + 1]]
        for cell in cells:
            if _NUMBER.fullmatch(cell):
                return cell
        source = "Points Possible" if self._is_canvas else "Maximum grade"
        raise GradebookError(
            f'It gives no number under "{source}" for "{printable(self._titles[self._grade])}". '
            "Set the assignment to be graded in points, then export again."
        )


def _find_header(text: str) -> tuple[str, int]:
    """The delimiter under which a known header appears, and the number of the header's row."""
    for delimiter, rows in readings(text):
        for start, (row, below) in enumerate(pairwise([*rows, []])):
            keys = [folded(cell) for cell in row]
            if _is_canvas(keys) or _is_moodle(keys, below):
                return delimiter, start
    raise GradebookError(
        "It is neither a Canvas export, with the columns Student and ID, nor a Moodle "
        "grading worksheet, with the column Identifier. Save it as CSV in UTF-8."
    )


def _read_rows(text: str, delimiter: str) -> Iterator[_Row]:
    lines = list(io.StringIO(text, newline=""))
    reader, start = csv.reader(lines, delimiter=delimiter), 0
    for cells in reader:
        yield _Row(cells, "".join(lines[start : reader.line_num]))
        start = reader.line_num


def _is_canvas(keys: list[str]) -> bool:
    return "id" in keys and not {"student", "lastname", "sis login id"}.isdisjoint(keys)


def _is_moodle(keys: list[str], below: list[str]) -> bool:
    has_participant = bool(below and re.fullmatch(r"[^\d,;\t]+\d+", below[0].strip()))
    return len(keys) > 2 and ("identifier" in keys or (all(keys[:3]) and has_participant))


def _column_names(key: str) -> set[str]:
    """Canvas's "Homework 1 (501)" also answers to its title, and to its id."""
    found = _CANVAS_ASSIGNMENT.fullmatch(key)
    return {key, *found.groups()} if found else {key}


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))


def _as_folder(name: str) -> str:
    name = unicodedata.normalize("NFC", name).replace("_", " ")
    return folded(_NOT_IN_FOLDER_NAMES.sub("", name))


def _is_named(student: Student, name: str) -> bool:
    """Whether a word of the name is in the student's, which Canvas writes without spaces."""
    words = re.findall(r"[^\W\d_]+", _without_accents(name))
    return not words or any(word in _without_accents(student.name) for word in words)


def _without_accents(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))
