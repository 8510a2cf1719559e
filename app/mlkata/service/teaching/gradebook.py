"""The gradebook: each mark as it now stands, and the record of how it came to.

Whatever can move a mark calls `update_marks`, in the same transaction. That computes the marks
again, stores those that moved, and records who moved them, when and why. So exporting a large
class reads one row for each mark, and none of its submissions.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection

from mlkata.service.teaching.marking import ClassWork, total
from mlkata.service.teaching.results import Mark, MarkChange
from mlkata.store import assignments, classes, lti_outbox, marks
from mlkata.store.assignments import AssignedPart, Assignment
from mlkata.store.classes import Member
from mlkata.store.marks import MarkKey, StoredChange, StoredMark

GRADER = "mlkata"
"""Who moved a mark when a batch or a regrade reached it."""

_NO_WORK = StoredMark()
"""What a student has where nothing is stored."""


class Reason(NamedTuple):
    """Who changed something, and what they did."""

    who: str
    why: str
    is_by_staff: bool = True
    """What staff do is recorded even if no mark moves."""


def update_marks(
    connection: Connection,
    class_id: str,
    reason: Reason,
    *,
    assignment_id: str | None = None,
    member: Member | None = None,
    slug: str | None = None,
) -> None:
    """Brings a class's stored marks up to date. The keywords say which can have moved."""
    classes.lock(connection, class_id)
    given = [
        replace(it, problems={slug: it.problems[slug]}) if slug else it
        for it in assignments.of_class(connection, class_id, slug)
        if assignment_id in (None, it.id)
    ]
    if not given:
        return
    # A student who was removed may be listed again, and must then find their marks right.
    members = [member] if member else classes.students_ever_in(connection, class_id)
    work, now = ClassWork(connection, members, given), datetime.now(UTC)
    for assignment in given:
        old = marks.stored(connection, assignment.id, member.id if member else None)
        moved, entries = {}, []
        for student in members:
            for mark in work.standing(student, assignment).marks:
                before, after = old.get((student.id, mark.problem), _NO_WORK), _stored(mark)
                place = MarkKey(assignment.id, student.id, mark.problem)
                if after != before:
                    moved[place] = after
                if after.points != before.points:
                    points = before.points, after.points
                    entries.append(StoredChange(*place, now, reason.who, reason.why, *points))
        if reason.is_by_staff and not (slug and member and entries):
            member_id = member.id if member else None
            entries.append(
                StoredChange(assignment.id, member_id, slug, now, reason.who, reason.why)
            )
        marks.store(connection, moved)
        marks.record(connection, entries)
        lti_outbox.flag_assignment(connection, assignment, member.id if member else None)


def update_marks_in(
    connection: Connection, records: Collection[str], slug: str | None, why: str
) -> None:
    """For work that a batch or a regrade has put into records. Not all need be students'."""
    for member in classes.ever_recorded_as(connection, records):
        reason = Reason(GRADER, why, is_by_staff=False)
        update_marks(connection, member.class_id, reason, member=member, slug=slug)


def store_missing_marks(connection: Connection) -> None:
    """A database from version 0.1 has assignments and work, but no stored marks."""
    reason = Reason(GRADER, "Work from before changes were recorded", is_by_staff=False)
    for class_id, assignment_id in marks.assignments_without(connection):
        update_marks(connection, class_id, reason, assignment_id=assignment_id)


def changes(
    connection: Connection, assignment: Assignment, member_id: str | None, limit: int | None = None
) -> list[MarkChange]:
    """The record for an assignment, or for one student in it, newest first."""
    names = {it.id: it.name for it in classes.students_ever_in(connection, assignment.class_id)}
    return [
        MarkChange(**it._asdict(), student=it.member_id, student_name=names.get(it.member_id or ""))
        for it in marks.changes(connection, assignment.id, member_id, limit)
    ]


def table(
    connection: Connection, members: Sequence[Member], given: Sequence[Assignment]
) -> list[Sequence[object]]:
    """A header, then a row for each student. None is a blank: not yet graded, or not yet marked."""
    header = ["name", "student_id", "email"]
    rows: list[list[object]] = [[it.name, it.student_id, it.email] for it in members]
    subtotals: list[list[float | None]] = [[] for _ in members]
    for assignment in given:
        header += _titles(assignment)
        stored = marks.stored(connection, assignment.id)
        listed = {slug: _listed_parts(assignment, slug) for slug in assignment.problems}
        for member, row, own in zip(members, rows, subtotals, strict=True):
            points, late = [], []
            for slug, parts in listed.items():
                mark = stored.get((member.id, slug), _NO_WORK)
                if parts:
                    row += mark.parts or [0.0] * len(parts)
                if mark.is_late:
                    late.append(slug)
                row.append(mark.points)
                points.append(mark.points)
            own.append(total(points))
            row += own[-1], " ".join(late)
    totalled = ([*row, total(own)] for row, own in zip(rows, subtotals, strict=True))
    return [[*header, "total"], *totalled]


def _titles(assignment: Assignment) -> Iterator[str]:
    title = assignment.title
    for slug, points in assignment.problems.items():
        for part in _listed_parts(assignment, slug):
            yield f"{title}: {slug}: {part.id} ({round(part.points, 2):g})"
        yield f"{title}: {slug} ({points:g})"
    yield f"{title} ({sum(assignment.problems.values()):g})"
    yield f"{title}: late"


def _listed_parts(assignment: Assignment, slug: str) -> Sequence[AssignedPart]:
    """Parts get columns where one is written, since the problem's own may be blank for weeks."""
    parts = assignment.parts_of(slug)
    return parts if any(part.is_written for part in parts) else ()


def _stored(mark: Mark) -> StoredMark:
    parts = [part.points for part in mark.parts]
    is_listed = any(part.is_written for part in mark.parts) and any(it != 0 for it in parts)
    is_late = mark.late_attempts > 0 or mark.is_flagged_late
    return StoredMark(mark.points, is_late, parts if is_listed else None)
