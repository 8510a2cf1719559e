"""Reads a class list: a course system's export, any table, or a student on each line.

Reading has two steps, so that staff can see the first and correct it. `read_table` finds the rows
and guesses what each column holds. The table's `students` then gives one entry for each student,
and the rows that it left out. No row with anything in it is dropped without being listed.
"""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple

from mlkata.classroom.reports.plain_text import printable
from mlkata.classroom.spreadsheets import folded

Column = Literal["name", "first", "last", "id", "email", "section", "other"]

# The titles of each column, without spaces or punctuation. Where several appear, the first wins.
_TITLES: dict[Column, tuple[str, ...]] = {
    "name": ("fullname", "studentname", "name", "student", "names", "students", "learner"),
    "first": ("firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre"),
    "last": ("lastname", "surname", "familyname", "last", "nachname", "nom", "apellidos"),
    "id": (
        "studentid", "studentnumber", "studentno", "idnumber", "sid", "id", "userid", "sisuserid",
        "identifier", "matrikelnummer", "orgdefinedid",
    ),
    "email": ("email", "emailaddress", "studentemail", "mail", "emailadresse"),
    "section": ("section", "sections", "sectionname", "group", "groups"),
}  # fmt: skip
_NOT_STUDENTS = {"points possible", "student, test", "test student"}  # Canvas adds these rows.
_EMAIL = re.compile(r"[<(]?(?<![\w.+'-])([\w.+'-]+@[\w.-]+)[>)]?")
_ID_IN_TEXT = re.compile(r"\(?(?<![\w-])([A-Za-z-]*(?:\d[A-Za-z-]*){3,})\b\)?")
_ID_ALONE = re.compile(r"(?=\D*\d)[\w./-]+")
_DELIMITERS = ",;\t"
_ROWS_BEFORE_TITLES = 20
_LONGEST_LINE = 600
_MOST_LINES = 50_000
_MOST_COLUMNS = 50
_NEEDS_TITLES = "Start the roster with a row of titles, such as `Name,ID,Email`."


class RosterError(ValueError):
    """The list cannot be read. The message gives the cause and the fix."""


class RosterEntry(NamedTuple):
    """One student, as a roster gives them. What it does not give is empty."""

    name: str
    student_id: str = ""
    email: str = ""
    section: str = ""


class RosterLine(NamedTuple):
    """One row of a roster, split into cells, with its line in the file."""

    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return printable(", ".join(filter(None, self.cells)))


@dataclass(frozen=True)
class RosterTable:
    """A roster's rows, and what each column is taken to hold."""

    rows: list[RosterLine]
    columns: list[Column]
    titles: RosterLine | None = None
    doubt: str = ""
    """Why the columns could not be worked out. It stands until someone says what they are."""

    @property
    def body(self) -> list[RosterLine]:
        """The rows under the titles, and any above them that have a student's address."""
        if not self.titles:
            return self.rows
        titles = self.titles
        return [
            row
            for row in self.rows
            if (row.line > titles.line or self._entry(row).email) and row.cells != titles.cells
        ]

    def corrected(self, columns: Sequence[Column] | None, has_titles: bool | None) -> "RosterTable":
        """The table as a person says it is. None leaves that part as it was guessed."""
        table = self
        if has_titles is False:
            table = replace(self, titles=None)
        elif has_titles and not self.titles:
            table = replace(self, titles=self.rows[0])
        return replace(table, columns=list(columns), doubt="") if columns else table

    def students(self) -> tuple[dict[int, RosterEntry], list[RosterLine]]:
        """The students by line, and the rows that are left out. One listed twice is given once."""
        if self.doubt:
            raise RosterError(self.doubt)
        found: dict[int, RosterEntry] = {}
        first_lines: dict[tuple[str, str], int] = {}
        used = set()
        for row in self.body:
            entry = self._entry(row)
            if entry.name and (entry.email or folded(entry.name) not in _NOT_STUDENTS):
                self._check_width(row)
                _add(found, first_lines, row.line, entry)
                used.add(row.line)
        if not found:
            raise RosterError("The roster has no students. List one on each line.")
        titles = self.titles.cells if self.titles else None
        return found, [row for row in self.rows if row.line not in used and row.cells != titles]

    def _check_width(self, row: RosterLine) -> None:
        if self.titles and any(row.cells[len(self.titles.cells) :]):
            raise RosterError(
                f"Row {row.line} has more cells than there are titles, so they may be out of "
                "place. Put quotes around a name that has a comma in it."
            )

    def _entry(self, row: RosterLine) -> RosterEntry:
        def text(wanted: Column) -> str:
            cells = zip(self.columns, row.cells, strict=False)
            return printable(", ".join(cell for column, cell in cells if column == wanted and cell))

        first, last, name = text("first"), text("last"), text("name")
        # Beside one part of a name, `Name` holds either the other part or the whole.
        if not (name and first in name and last in name):
            name = f"{first or name} {last or (name if first else '')}".strip()
        if not any(map(str.isalnum, name)):  # A rule or a fence is nobody.
            name = ""
        address = _EMAIL.search(text("email")[:_LONGEST_LINE])
        email = address[1].lower() if address else ""
        student_id = text("id").removesuffix(".0")
        return RosterEntry(name or email or student_id, student_id, email, text("section"))


def _add(
    found: dict[int, RosterEntry],
    first_lines: dict[tuple[str, str], int],
    line: int,
    entry: RosterEntry,
) -> None:
    """Adds a student, or another section to one who is there. Two students may share no mark."""
    marks = [("ID", entry.student_id), ("email address", entry.email)]
    for kind, value in [mark for mark in marks if mark[1]] or [("name", entry.name)]:
        first_line = first_lines.setdefault((kind, value.casefold()), line)
        if first := found.get(first_line):
            if kind == "name" or first._replace(section=entry.section) != entry:
                raise RosterError(
                    f"Rows {first_line} and {line} have the same {kind}, {value[:80]!r}. "
                    "Give each student an ID or email address of their own."
                )
            sections = dict.fromkeys(filter(None, [*first.section.split(", "), entry.section]))
            found[first_line] = first._replace(section=", ".join(sections))
            return
    found[line] = entry


def read_table(text: str) -> RosterTable:
    """Tries each delimiter. The one that shows the most known titles is the right one."""
    lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text))
    if len(lines) > _MOST_LINES:
        raise RosterError(f"A roster may have {_MOST_LINES:,} lines.")
    readings = {delimiter: list(_rows(lines, delimiter)) for delimiter in _DELIMITERS}
    if not all(readings.values()):
        raise RosterError("The roster has no students. List one on each line.")
    titled = [
        RosterTable(rows, _columns_under(row, rows), row)
        for rows in readings.values()
        for row in rows[:_ROWS_BEFORE_TITLES]
        if _is_titles(row, rows[:_ROWS_BEFORE_TITLES])
    ]
    if not titled:
        return _untitled(lines, readings)
    table = max(titled, key=lambda it: len(set(it.columns) - {"other"}))
    if len(table.columns) == 1:  # A comma in `Family, Given` separates nothing.
        return replace(table, rows=[RosterLine(row.line, [row.text]) for row in table.rows])
    return table


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[RosterLine]:
    """The rows that are not empty. A quoted cell may span lines, but a stray quote may not."""
    at, width, searched_to = 0, 1, 0
    while at < len(lines):
        line, cells, length = lines[at], None, 1
        if line.count('"') % 2:
            # No line is searched twice for a closing quote, so the time stays linear.
            if at >= searched_to:
                cells, spanned = _over_several_lines(lines, at, delimiter, width)
                length, searched_to = spanned if cells else 1, at + spanned - 1
            line = _without_stray_quote(line, delimiter)
        if cells is None:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        if any(map(str.strip, cells)):
            yield RosterLine(at + 1, [" ".join(cell.split()) for cell in cells])
        at, width = at + length, max(width, len(cells))


def _over_several_lines(
    lines: Sequence[str], at: int, delimiter: str, width: int
) -> tuple[list[str] | None, int]:
    """The cells of a row with a line break in it, if one starts here, and the lines looked at."""
    following = (lines[index] + "\n" for index in range(at, len(lines)))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        cells = next(reader)
        # Lines that are each as wide as a row are rows, whatever the quotes around them say.
        starts = islice(filter(str.strip, lines[at : at + reader.line_num]), 2)
        are_rows = len(cells) == 1 or all(it.count(delimiter) + 1 >= width > 1 for it in starts)
        if reader.line_num > 1 and not are_rows:
            return cells, reader.line_num
    return None, reader.line_num


def _without_stray_quote(line: str, delimiter: str) -> str:
    """Drops the quotes that are not a pair around a whole cell."""
    quoted_cell = f'(?:^|(?<={delimiter}))"[^"]*"(?={delimiter}|$)'
    return re.sub(f'({quoted_cell})|"', lambda found: found[1] or "", line)


def _known_titles(row: RosterLine) -> dict[Column, int]:
    titles = [re.sub(r"[\W_]", "", folded(cell)) for cell in row.cells]
    return {
        column: titles.index(title)
        for column, known in _TITLES.items()
        for title in reversed(known)
        if title in titles
    }


def _is_titles(row: RosterLine, rows: Sequence[RosterLine]) -> bool:
    """Two known words make titles. One alone may be a surname, such as Last or Student."""
    known = _known_titles(row)
    if any(_EMAIL.fullmatch(cell[:_LONGEST_LINE]) for cell in row.cells):
        return False
    if len(known) != 1:
        return bool(known)
    if any(it.cells != row.cells and _known_titles(it) == known for it in rows):
        return False
    above = [it for it in rows if it.line < row.line]
    if known.keys() <= {"name", "email"}:
        return all(sum(map(bool, it.cells)) == 1 and "@" not in it.text for it in above)
    return not above and len(row.cells) == 1 and "section" not in known


def _columns_under(titles: RosterLine, rows: Sequence[RosterLine]) -> list[Column]:
    columns: list[Column] = ["other"] * len(titles.cells)
    for column, index in _known_titles(titles).items():
        columns[index] = column
    if "email" not in columns:  # Canvas has addresses under `SIS Login ID`, and others elsewhere.
        below = [row for row in rows if row.line > titles.line]
        for index, title in enumerate(titles.cells):
            is_login = re.search("login|user ?name|mail", title, re.IGNORECASE)
            if is_login and any("@" in cell for cell in _cells_at(below, index)):
                columns[index] = "email"
                break
    return columns


def _cells_at(rows: Sequence[RosterLine], index: int) -> list[str]:
    return [row.cells[index] for row in rows if index < len(row.cells) and row.cells[index]]


def _untitled(lines: Sequence[str], readings: dict[str, list[RosterLine]]) -> RosterTable:
    """Columns are known by what they hold. Where there are none, each line is taken apart."""
    delimiter = max("\t;,", key=lambda it: sum(len(row.cells) > 1 for row in readings[it]))
    rows = readings[delimiter]
    width = max(len(row.cells) for row in rows)
    if width > _MOST_COLUMNS:
        raise RosterError(f"The roster has {width:,} columns and no titles. {_NEEDS_TITLES}")
    kinds = [set(map(_kind_of, _cells_at(rows, index))) for index in range(width)]
    columns: list[Column] = [_only(found) or "other" for found in kinds]
    names = [index for index, column in enumerate(columns) if column == "name"]
    is_sorted = all(_only(found) for found in kinds if found)
    if is_sorted and len(names) <= 2 and columns.count("id") <= 1 and columns.count("email") <= 1:
        if len(names) == 2 and delimiter != ",":  # A comma stays, as in `Family, Given`.
            columns[names[0]], columns[names[1]] = "first", "last"
        return RosterTable(rows, columns)
    listed = []
    for number, line in enumerate(lines, 1):
        if (cells := _taken_apart(line[:_LONGEST_LINE])) is None:
            doubt = f"Row {number} holds more than a name, an ID and an email address."
            return RosterTable(rows, columns, doubt=f"{doubt} {_NEEDS_TITLES}")
        if any(cells):
            listed.append(RosterLine(number, cells))
    return RosterTable(listed, ["name", "id", "email"])


def _only(kinds: set[Column | None]) -> Column | None:
    return next(iter(kinds)) if len(kinds) == 1 else None


def _kind_of(cell: str) -> Column | None:
    """None for a cell that holds several things."""
    cell = cell[:_LONGEST_LINE]
    if _EMAIL.fullmatch(cell):
        return "email"
    if _ID_ALONE.fullmatch(cell):
        return "id"
    is_mixed = _EMAIL.search(cell) or _ID_IN_TEXT.search(cell) or ";" in cell
    return None if is_mixed else "name"


def _taken_apart(line: str) -> list[str] | None:
    """A line's name, ID and email address, in any order. None if it holds more."""
    emails = _EMAIL.findall(line)
    rest = _EMAIL.sub("", line)
    ids = _ID_IN_TEXT.findall(rest)
    pieces = [it.strip(' "') for it in re.split(f"[{_DELIMITERS}]", _ID_IN_TEXT.sub("", rest))]
    ids += [it for it in pieces if _ID_ALONE.fullmatch(it)]
    names = [" ".join(it.split()) for it in pieces if it and it not in ids]
    if len(emails) > 1 or len(ids) > 1 or len(names) > 2:
        return None
    return [(", " if "," in rest.strip(" ,") else " ").join(names), "".join(ids), "".join(emails)]
