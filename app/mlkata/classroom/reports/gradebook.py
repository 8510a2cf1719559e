"""Fills the scores into a Canvas gradebook export or a Moodle grading worksheet."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise

from mlkata.classroom.reports.plain_text import printable
from mlkata.classroom.spreadsheets import folded, readings
from mlkata.submission import Student

# Moodle translates the word before the number.
_ID = re.compile(r"\D*(\d{1,30})(?:[.,]0+)?")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
_MOODLE_GRADE = re.compile(r"grade(?: \(.*\))?")
_EXCUSED = "ex"
_BOM = "\N{BYTE ORDER MARK}"


class GradebookError(ValueError):
    """The file cannot be filled in. The message gives the cause and the fix."""


@dataclass(frozen=True)
class FilledGradebook:
    data: bytes
    count: int
    notes: list[str]
    """The rows that were left as they were, and the students who have no row."""


class Gradebook:
    """Only the cells of one column change, so the course system accepts the file back."""

    def __init__(self, data: bytes, column: str | None = None) -> None:
        # Bytes that are not UTF-8 pass through unchanged.
        text = data.decode(errors="surrogateescape")
        self._bom = _BOM if text.startswith(_BOM) else ""
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._delimiter, self._rows, start = _table(text.removeprefix(_BOM))
        self._titles = [title.strip() for title in self._rows[start]]
        self._keys = [folded(title) for title in self._titles]
        self._body = [row for row in self._rows[start + 1 :] if "".join(row).strip()]
        for row in self._body:
            row += [""] * (len(self._titles) - len(row))
        self._is_canvas = _is_canvas(self._keys)
        self._id = self._place("id" if self._is_canvas else "identifier", default=0)
        self._name = self._place("student" if self._is_canvas else "full name", default=1)
        self._grade = self._grade_column(column)
        self._students = [
            (int(found[1]), row, self._maximum(row))
            for row in self._body
            if (found := _ID.fullmatch(row[self._id].strip()))
        ]

    def filled(self, shares: Mapping[Student, float | None]) -> FilledGradebook:
        """`shares` run from 0 to 1. None stands for a fault of ours, which leaves a blank."""
        by_id: dict[int, list[float | None]] = {}
        for student, share in shares.items():
            if student.id:
                by_id.setdefault(int(student.id), []).append(share)
        notes, count = [], 0
        for student_id, row, maximum in self._students:
            who, own = f"{row[self._name].strip()} ({student_id})", by_id.get(student_id, [])
            if not own:
                notes.append(f"{who} handed in nothing; the row is unchanged.")
            elif len(own) > 1:
                notes.append(f"{who} matches {len(own)} students; the row is unchanged.")
            elif folded(row[self._grade]) == _EXCUSED:
                notes.append(f"{who} is excused; the row is unchanged.")
            elif own[0] is None:
                row[self._grade] = ""
                notes.append(f"{who} could not be graded; the score is blank.")
            else:
                score = f"{own[0] * float(maximum.replace(',', '.')):.2f}"
                row[self._grade] = score.replace(".", ",") if "," in maximum else score
                count += 1
        known = {student_id for student_id, _, _ in self._students}
        notes += [
            f"{student.label} has no row in the gradebook."
            for student in shares
            if not student.id or int(student.id) not in known
        ]
        return FilledGradebook(self._encoded(), count, [printable(note) for note in notes])

    def _place(self, key: str, default: int) -> int:
        return self._keys.index(key) if key in self._keys else default

    def _grade_column(self, wanted: str | None) -> int:
        offered = {
            place: {key, *_assignment_names(key)}
            for place, key in enumerate(self._keys)
            if not self._is_canvas or _CANVAS_ASSIGNMENT.fullmatch(key)
        }
        if wanted:
            found = [place for place, names in offered.items() if folded(wanted) in names]
        else:
            found = [
                p for p in offered if self._is_canvas or _MOODLE_GRADE.fullmatch(self._keys[p])
            ]
        if len(found) == 1:
            return found[0]
        if not offered:
            raise GradebookError("It has no assignment. Create one in Canvas, then export again.")
        titles = printable(", ".join(f'"{self._titles[place]}"' for place in found or offered))
        raise GradebookError(f"Name the column to fill in, which is one of {titles}.")

    def _maximum(self, row: list[str]) -> str:
        if self._is_canvas:
            # Its label is translated, but it is the one row with numbers and no id.
            cells = [other[self._grade] for other in self._body[:3] if not other[self._id].strip()]
        else:
            cells = row[self._place("maximum grade", default=self._grade + 1) :][:1]
        for cell in cells:
            if _NUMBER.fullmatch(cell.strip()):
                return cell.strip()
        source = "Points Possible" if self._is_canvas else "Maximum grade"
        raise GradebookError(
            f'It gives no number under "{source}" for "{printable(self._titles[self._grade])}". '
            "Set the assignment to be graded in points, then export again."
        )

    def _encoded(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._delimiter, lineterminator=self._line_end)
        writer.writerows(self._rows)
        return (self._bom + text.getvalue()).encode(errors="surrogateescape")


def _table(text: str) -> tuple[str, list[list[str]], int]:
    """The delimiter under which a known header appears, the rows, and the header's place."""
    for delimiter, rows in readings(text):
        for start, (row, below) in enumerate(pairwise([*rows, []])):
            keys = [folded(cell) for cell in row]
            if _is_canvas(keys) or _is_moodle(keys, below):
                return delimiter, rows, start
    raise GradebookError(
        "It is neither a Canvas export, with the columns Student and ID, nor a Moodle "
        "grading worksheet, with the column Identifier. Save it as CSV in UTF-8."
    )


def _is_canvas(keys: list[str]) -> bool:
    return "id" in keys and ("student" in keys or "sis login id" in keys)


def _is_moodle(keys: list[str], below: list[str]) -> bool:
    has_participant = bool(below and re.fullmatch(r"[^\d,;\t]+\d+", below[0].strip()))
    return len(keys) > 2 and ("identifier" in keys or (all(keys[:3]) and has_participant))


def _assignment_names(key: str) -> Iterable[str]:
    found = _CANVAS_ASSIGNMENT.fullmatch(key)
    return found.groups() if found else ()
