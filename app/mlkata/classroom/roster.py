"""Reads a class list: a course system's export, any table with a header, or a name on each line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mlkata.classroom.reports.plain_text import printable
from mlkata.classroom.spreadsheets import folded, readings

# The titles of each column, without spaces or punctuation. Where several appear, the first wins.
_TITLES = {
    "name": ("fullname", "studentname", "name", "student", "names", "students", "learner"),
    "first": ("firstname", "givenname", "forename", "first", "vorname", "prénom", "nombre"),
    "last": ("lastname", "surname", "familyname", "last", "nachname", "nom", "apellidos"),
    "id": (
        "studentid", "studentnumber", "studentno", "idnumber", "sid", "id", "userid", "sisuserid",
        "identifier", "matrikelnummer",
    ),
    "email": ("email", "emailaddress", "studentemail", "mail", "emailadresse"),
}  # fmt: skip
_NOT_STUDENTS = {"points possible", "student, test"}  # Canvas adds these rows.
_EMAIL = re.compile(r"[<(]?(?<![\w.+'-])([\w.+'-]+@[\w.-]+)[>)]?")
_ID = re.compile(r"\(?\b([A-Za-z]?\d{3,})\b\)?")
_AROUND_A_NAME = ' \t,;"'
_LONGEST_LINE = 600


class RosterError(ValueError):
    """The list cannot be read. The message gives the cause and the fix."""


class Entry(NamedTuple):
    name: str
    student_id: str = ""
    email: str = ""


def read_roster(data: bytes) -> list[Entry]:
    """A student who is listed twice, as for two sections, is given once."""
    try:
        text = unicodedata.normalize("NFC", data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise RosterError("The roster is not text in UTF-8. Save it as CSV in UTF-8.") from None
    entries, seen = [], dict[tuple[str, str], tuple[int, Entry]]()
    for line, entry in _entries(text):
        marks = [("ID", entry.student_id), ("email address", entry.email)]
        marks = [mark for mark in marks if mark[1]] or [("name", entry.name)]
        for kind, value in marks:
            first_line, first = seen.setdefault((kind, value.casefold()), (line, entry))
            if first_line != line and (first != entry or kind == "name"):
                raise RosterError(
                    f"Rows {first_line} and {line} have the same {kind}, {value[:80]!r}. "
                    "Give each student an ID or email address of their own."
                )
        if first_line == line:
            entries.append(entry)
    if not entries:
        raise RosterError("The roster has no students. List one on each line.")
    return entries


def _entries(text: str) -> Iterator[tuple[int, Entry]]:
    headers = [
        (len(columns), -start, columns, rows)
        for _, rows in readings(text)
        for start, row in enumerate(rows[:20])
        if _is_header(row, columns := _columns(row), rows)
    ]
    if not headers:
        yield from _listed(text.splitlines())
        return
    _, place, columns, rows = max(headers, key=lambda header: header[:2])
    start, header = -place, rows[-place]
    if len(header) == 1:  # A comma in `Family, Given` separates nothing.
        rows = [[",".join(row)] for row in rows]
    for line, row in enumerate(rows[start + 1 :], start + 2):
        cells = {key: " ".join(row[at].split()) for key, at in columns.items() if at < len(row)}
        entry = _entry(cells)
        if entry.name and row != header and folded(entry.name) not in _NOT_STUDENTS:
            yield line, entry


def _columns(row: Sequence[str]) -> dict[str, int]:
    titles = [re.sub(r"[\W_]", "", folded(cell)) for cell in row]
    return {
        key: titles.index(title)
        for key, known in _TITLES.items()
        for title in reversed(known)
        if title in titles
    }


def _is_header(row: list[str], columns: dict[str, int], rows: Sequence[list[str]]) -> bool:
    """A lone known word that other rows have in the same place is part of a name."""
    if len(columns) != 1:
        return bool(columns)
    return "id" not in columns and all(it == row or _columns(it) != columns for it in rows[:20])


def _entry(cells: dict[str, str]) -> Entry:
    first, last, name, student_id, email = (
        printable(cells.get(key, "")) for key in ("first", "last", "name", "id", "email")
    )
    # Beside one part of a name, `Name` holds either the other part or the whole.
    if not (name and first in name and last in name):
        name = f"{first or name} {last or (name if first else '')}".strip()
    name = name if any(map(str.isalnum, name)) else ""  # A rule or a fence is nobody.
    return Entry(name or email or student_id, student_id.removesuffix(".0"), email.lower())


def _listed(lines: Sequence[str]) -> Iterator[tuple[int, Entry]]:
    """Without a header, a line holds a name, and perhaps a number and an email address."""
    for number, line in enumerate(lines, 1):
        emails = _EMAIL.findall(line[:_LONGEST_LINE])
        rest = _EMAIL.sub("", line[:_LONGEST_LINE])
        ids = _ID.findall(rest)
        name = _ID.sub("", rest).strip(_AROUND_A_NAME)
        if len(emails) > 1 or len(ids) > 1 or len(re.findall(r"[,;\t]", name)) > 1:
            raise RosterError(
                f"Row {number} holds more than a name, an ID and an email address. "
                "Start the roster with a row of titles, such as `Name,ID,Email`."
            )
        cells = {"name": " ".join(re.sub('[;"]', " ", name).split()), "id": "".join(ids)}
        if (entry := _entry(cells | {"email": "".join(emails)})).name:
            yield number, entry
