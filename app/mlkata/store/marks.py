"""Queries on marks: those that stand, those given by hand, comments, and the record of changes."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Table,
    bindparam,
    delete,
    exists,
    insert,
    or_,
    select,
    update,
)

from mlkata.store import tables
from mlkata.store.tables import assignments, mark_changes, marks

WHOLE = ""
"""In place of a part's id: the mark for the whole problem."""


class MarkKey(NamedTuple):
    """One cell of the gradebook."""

    assignment_id: str
    member_id: str
    problem: str


class StoredMark(NamedTuple):
    """A mark as it last stood, against which a change is noticed."""

    points: float | None = 0.0
    is_late: bool = False
    parts: list[float | None] | None = None


class Override(NamedTuple):
    """What staff gave a problem or a part. Without points it is only a comment."""

    points: float | None
    out_of: float
    comment: str
    author: str
    submission_id: str | None
    """For a part, the submission that it was marked on."""


class LineComment(NamedTuple):
    """What a member of staff wrote about one line of a submission."""

    id: str
    submission_id: str
    file: str
    line: int
    line_text: str
    text: str
    author: str


class StoredChange(NamedTuple):
    """One entry in the record. It names no student or problem if it concerns them all."""

    assignment_id: str
    member_id: str | None
    problem: str | None
    at: datetime
    who: str
    why: str
    before: float | None = None
    after: float | None = None


_STORED = select(marks.c.member_id, marks.c.problem, *marks.c[*StoredMark._fields])
_FORGET = delete(marks).filter_by(**{name: bindparam(name) for name in MarkKey._fields})


def stored(
    connection: Connection, assignment_id: str, member_id: str | None = None
) -> dict[tuple[str, str], StoredMark]:
    """By student and problem."""
    query = _STORED.filter_by(assignment_id=assignment_id)
    if member_id:
        query = query.filter_by(member_id=member_id)
    rows = connection.execute(query).all()
    return {(who, slug): StoredMark(points, late, parts) for who, slug, points, late, parts in rows}


def store(connection: Connection, moved: Mapping[MarkKey, StoredMark]) -> None:
    if moved:
        connection.execute(_FORGET, [place._asdict() for place in moved])
        rows = [place._asdict() | mark._asdict() for place, mark in moved.items()]
        connection.execute(insert(marks), rows)


def assignments_without(connection: Connection) -> list[tuple[str, str]]:
    """The class and the id of each assignment that has no stored mark."""
    has_marks = exists().where(marks.c.assignment_id == assignments.c.id)
    query = select(assignments.c.class_id, assignments.c.id).where(~has_marks)
    return [(row.class_id, row.id) for row in connection.execute(query)]


def record(connection: Connection, changes: Sequence[StoredChange]) -> None:
    if changes:
        connection.execute(insert(mark_changes), [change._asdict() for change in changes])


def changes(
    connection: Connection, assignment_id: str, member_id: str | None, limit: int | None
) -> list[StoredChange]:
    """Newest first. A student's include those that concern everyone."""
    query = select(*mark_changes.c[*StoredChange._fields]).filter_by(assignment_id=assignment_id)
    if member_id:
        whose = mark_changes.c.member_id
        query = query.where(or_(whose == member_id, whose.is_(None)))
    query = query.order_by(mark_changes.c.number.desc()).limit(limit)
    return list(map(StoredChange._make, connection.execute(query)))


def overrides(
    connection: Connection, assignment_ids: Collection[str], member_ids: Collection[str]
) -> dict[MarkKey, dict[str, Override]]:
    """Each place's, by part."""
    found: defaultdict[MarkKey, dict[str, Override]] = defaultdict(dict)
    columns = ("part", *Override._fields)
    for place, (part, *rest) in _at(
        connection, tables.overrides, columns, assignment_ids, member_ids
    ):
        found[place][part] = Override(*rest)
    return found


def set_override(connection: Connection, place: MarkKey, part: str, new: Override | None) -> None:
    connection.execute(delete(tables.overrides).filter_by(**place._asdict(), part=part))
    if new:
        row = place._asdict() | new._asdict() | {"part": part}
        connection.execute(insert(tables.overrides), row)


def line_comments(
    connection: Connection, assignment_ids: Collection[str], member_ids: Collection[str]
) -> dict[MarkKey, list[LineComment]]:
    """Each place's, in the order of their lines."""
    found: defaultdict[MarkKey, list[LineComment]] = defaultdict(list)
    table, columns = tables.line_comments, LineComment._fields
    for place, values in _at(connection, table, columns, assignment_ids, member_ids):
        found[place].append(LineComment(*values))
    return {place: sorted(own, key=lambda it: (it.file, it.line)) for place, own in found.items()}


def add_line_comment(connection: Connection, place: MarkKey, comment: LineComment) -> None:
    connection.execute(insert(tables.line_comments), place._asdict() | comment._asdict())


def remove_line_comment(connection: Connection, place: MarkKey, comment_id: str) -> None:
    connection.execute(delete(tables.line_comments).filter_by(**place._asdict(), id=comment_id))


def absorb(connection: Connection, source_id: str, target_id: str) -> None:
    """Gives one student another's overrides, comments and changes. Their own overrides stand."""
    theirs = tables.overrides.alias()
    clash = exists().where(
        theirs.c.member_id == target_id,
        *(
            theirs.c[name] == tables.overrides.c[name]
            for name in ("assignment_id", "problem", "part")
        ),
    )
    connection.execute(delete(tables.overrides).filter_by(member_id=source_id).where(clash))
    for table in (tables.overrides, tables.line_comments, mark_changes):
        connection.execute(update(table).filter_by(member_id=source_id).values(member_id=target_id))


def _at(
    connection: Connection,
    table: Table,
    columns: Sequence[str],
    assignment_ids: Collection[str],
    member_ids: Collection[str],
) -> list[tuple[MarkKey, Sequence[Any]]]:
    query = select(*table.c[*MarkKey._fields, *columns]).where(
        table.c.assignment_id.in_(assignment_ids), table.c.member_id.in_(member_ids)
    )
    size = len(MarkKey._fields)
    return [(MarkKey(*row[:size]), row[size:]) for row in connection.execute(query)]
