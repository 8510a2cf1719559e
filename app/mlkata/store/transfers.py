"""Queries that carry submissions from one record to another. They keep their times and verdicts."""

import json
import secrets
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from mlkata.store.tables import holders, line_comments, members, overrides, progress
from mlkata.store.tables import submissions as table

_Name = str | ColumnElement[str]
_ORIGINAL = func.coalesce(table.c.copy_of, table.c.id)
# A copy is in no batch, and waits for no regrade.
_LEFT_BEHIND = {"number", "batch_id", "position", "lease_until", "tries"}
_COPIED = [column for column in table.c if column.name not in _LEFT_BEHIND]


def copy_one(connection: Connection, submission_id: str, target: str) -> None:
    _copy(connection, table.c.id == submission_id, target)


def copy_all(connection: Connection, source: str, target: str, slug: str) -> None:
    """Copies the graded submissions to one problem that the target does not have yet."""
    _copy(connection, _missing(source, target, slug) & table.c.verdict.is_not(None), target)


def move_all(connection: Connection, source: str, target: str, slug: str) -> None:
    """Like `copy_all`, but the submissions keep their ids, and the source loses them."""
    _move(connection, _missing(source, target, slug), target)


def move_one(connection: Connection, submission_id: str, target: str) -> None:
    _move(connection, table.c.id == submission_id, target)


def copy_for_teammate(connection: Connection, submission_id: str, target: str) -> None:
    """If the submission waits to be graded, so does the copy."""
    columns = [*_COPIED, table.c.position, table.c.lease_until]
    row = connection.execute(select(*columns).filter_by(id=submission_id)).one()
    _add_copy(connection, row._asdict(), target)


def follow_copies(connection: Connection, member_id: str, record: str) -> None:
    """Points a student's marks and comments at the copies that their record now has."""
    old = table.alias()
    for remarks in (overrides, line_comments):
        copy = (
            select(table.c.id)
            .join(old, func.coalesce(old.c.copy_of, old.c.id) == _ORIGINAL)
            .where(table.c.learner == record, old.c.id == remarks.c.submission_id)
            .limit(1)
            .scalar_subquery()
        )
        theirs = update(remarks).where(remarks.c.member_id == member_id)
        followed = func.coalesce(copy, remarks.c.submission_id)
        connection.execute(theirs.values(submission_id=followed))


def problems_in(connection: Connection, record: str) -> set[str]:
    """The problems on which a record has any work."""
    submitted = select(table.c.problem).filter_by(learner=record)
    touched = select(progress.c.problem).filter_by(learner=record)
    return set(connection.scalars(submitted.union(touched)))


def practised(
    connection: Connection, class_id: str, slugs: Collection[str]
) -> list[tuple[str, str, str]]:
    """Where a class's students have work of their own on these problems that the class lacks.

    Each item is the person, their record in the class, and the problem.
    """
    begun = progress.alias()
    has_begun = exists().where(
        begun.c.learner == members.c.learner, begun.c.problem == progress.c.problem
    )
    has_more = exists().where(_missing(holders.c.person, members.c.learner, progress.c.problem))
    query = (
        select(holders.c.person, members.c.learner, progress.c.problem)
        .select_from(members.join(holders).join(progress, progress.c.learner == holders.c.person))
        .where(members.c.class_id == class_id, members.c.role == "student")
        .where(progress.c.problem.in_(slugs), ~has_begun | has_more)
    )
    return [(person, record, slug) for person, record, slug in connection.execute(query)]


def erase_uncounted(connection: Connection, person: str) -> None:
    """Deletes what the person handed in to classes that no longer exist."""
    own = table.alias()
    handed_in = select(own.c.copy_of).where(own.c.learner == person)
    is_counted = exists().where(members.c.learner == table.c.learner)
    connection.execute(
        delete(table).where(table.c.id.in_(handed_in), ~is_counted, table.c.batch_id.is_(None))
    )


def _missing(source: _Name, target: _Name, slug: _Name) -> ColumnElement[bool]:
    theirs = table.alias()
    present = (
        select(func.coalesce(theirs.c.copy_of, theirs.c.id))
        .where(theirs.c.learner == target, theirs.c.problem == slug)
        .correlate_except(theirs)
    )
    return (table.c.learner == source) & (table.c.problem == slug) & _ORIGINAL.not_in(present)


def _copy(connection: Connection, condition: ColumnElement[bool], target: str) -> None:
    query = select(*_COPIED).where(condition).order_by(table.c.number)
    for row in connection.execute(query).all():
        _add_copy(connection, row._asdict(), target)


def _add_copy(connection: Connection, row: dict[str, Any], target: str) -> None:
    names = {"id": secrets.token_hex(16), "learner": target}
    changes = {"copy_of": row["copy_of"] or row["id"], "verdict": _with(row["verdict"], **names)}
    connection.execute(insert(table), row | names | changes)


def _move(connection: Connection, condition: ColumnElement[bool], target: str) -> None:
    query = select(table.c.id, table.c.verdict).where(condition)
    for submission_id, verdict in connection.execute(query).all():
        moved = update(table).filter_by(id=submission_id)
        connection.execute(moved.values(learner=target, verdict=_with(verdict, learner=target)))


def _with(verdict: str | None, **fields: str) -> str | None:
    return json.dumps(json.loads(verdict) | fields) if verdict else None
