"""Queries on the work that staff upload for an assignment.

Who is credited with it is not stored twice: it is whoever has its submissions in their record.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, func, insert, select, update

from mlkata.store.marks import LineComment, Override
from mlkata.store.tables import assignments, batches, members, submissions
from mlkata.store.tables import uploaded_work as table

MatchedBy = Literal["id", "email", "login", "name", "team", "hand"]


@dataclass(frozen=True, kw_only=True)
class Work:
    """What one student or team handed in, in one upload."""

    id: str
    assignment_id: str
    batch_id: str
    name: str
    student_id: str | None
    """This and the name are as the download gives them."""
    file: str
    is_late: bool
    record: str
    """It holds the submissions while they are nobody's."""
    digests: dict[str, str]
    """Of each submission's problem and code, by the submission's id."""
    matched_by: MatchedBy | None
    """None while it waits for staff to say whose it is."""


class Held(NamedTuple):
    """An uploaded submission, or a team-mate's copy of one, and the record that has it."""

    id: str
    original_id: str
    learner: str
    problem: str
    is_pending: bool


class SetAside(NamedTuple):
    """What staff gave an uploaded submission while it was somebody else's."""

    original_id: str
    overrides: dict[str, Override]
    """By part."""
    comments: list[LineComment]
    not_for: list[str]
    """The team-mates who kept the work then, and so have marking of their own."""


_SET_ASIDE = TypeAdapter(list[SetAside])


def add(connection: Connection, new: Sequence[Work]) -> None:
    if new:
        connection.execute(insert(table), [vars(work) for work in new])


def of_assignment(connection: Connection, assignment_id: str) -> list[Work]:
    """Oldest first."""
    query = select(*table.c[*(field.name for field in fields(Work))]).join(batches)
    query = query.where(table.c.assignment_id == assignment_id)
    rows = connection.execute(query.order_by(batches.c.created_at, table.c.name, table.c.id))
    return [Work(**row._asdict()) for row in rows]


def count_unmatched(connection: Connection, assignment_id: str) -> int:
    query = select(func.count()).select_from(table)
    return connection.execute(
        query.filter_by(assignment_id=assignment_id, matched_by=None)
    ).scalar_one()


def set_matched_by(connection: Connection, work_id: str, matched_by: MatchedBy) -> None:
    connection.execute(update(table).filter_by(id=work_id).values(matched_by=matched_by))


def set_aside(connection: Connection, assignment_id: str) -> dict[str, list[SetAside]]:
    """By the id of each work that has any."""
    query = select(table.c.id, table.c.set_aside).filter_by(assignment_id=assignment_id)
    return {work: _SET_ASIDE.validate_python(it) for work, it in connection.execute(query) if it}


def save_set_aside(connection: Connection, work_id: str, marking: Sequence[SetAside]) -> None:
    kept = [it for it in marking if it.overrides or it.comments]
    connection.execute(update(table).filter_by(id=work_id).values(set_aside=kept))


def assignment_of(connection: Connection, batch_id: str) -> str | None:
    """None if it was for no assignment, or that has been deleted."""
    first = select(submissions.c.uploaded_for).filter_by(batch_id=batch_id).limit(1)
    query = select(assignments.c.id).filter_by(id=first.scalar_subquery())
    return connection.execute(query).scalar_one_or_none()


def records_of(connection: Connection, assignment_id: str) -> list[str]:
    return list(connection.scalars(select(table.c.record).filter_by(assignment_id=assignment_id)))


def held(connection: Connection, class_id: str, assignment_id: str) -> list[Held]:
    """All that was uploaded for an assignment, whether or not it is anybody's."""
    records = (
        select(members.c.learner)
        .filter_by(class_id=class_id)
        .union(select(table.c.record).filter_by(assignment_id=assignment_id))
    )
    it = submissions.c
    query = select(
        it.id, func.coalesce(it.copy_of, it.id), it.learner, it.problem, it.lease_until.is_not(None)
    ).where(it.learner.in_(records), it.uploaded_for == assignment_id)
    return list(map(Held._make, connection.execute(query)))


def remove_copies(connection: Connection, ids: Collection[str]) -> None:
    copies = delete(submissions).where(submissions.c.id.in_(ids), submissions.c.batch_id.is_(None))
    connection.execute(copies)
