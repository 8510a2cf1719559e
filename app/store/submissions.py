"""Queries on submissions that have their verdict."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple, NotRequired, TypedDict

from sqlalchemy import Connection, delete, insert, select

from app.store.tables import submissions as table


class Receipt(TypedDict):
    """What is known about a submission before it is graded."""

    id: str
    learner: str
    problem: str
    created_at: datetime
    code: str
    file: NotRequired[str | None]
    remarks: NotRequired[Sequence[str]]
    """What was noticed while a batch's file was read."""


class Outcome(TypedDict):
    status: str
    score: float | None
    verdict: str
    """The JSON that the API returns."""


class Stored(NamedTuple):
    number: int
    learner: str
    verdict: str
    code: str


_INSERT = insert(table)
_GRADED = select(*table.c[*Stored._fields]).where(table.c.lease_until.is_(None))


def add(connection: Connection, receipt: Receipt, outcome: Outcome) -> None:
    connection.execute(_INSERT, {**receipt, **outcome})


def find(connection: Connection, submission_id: str) -> Stored | None:
    row = connection.execute(_GRADED.where(table.c.id == submission_id)).first()
    return Stored(*row) if row else None


def newest(
    connection: Connection, learner: str | None, problem: str | None, before: int | None, limit: int
) -> Sequence[Stored]:
    query = _GRADED.order_by(table.c.number.desc()).limit(limit)
    if learner is not None:
        query = query.where(table.c.learner == learner)
    if problem is not None:
        query = query.where(table.c.problem == problem)
    if before is not None:
        query = query.where(table.c.number < before)
    return [Stored(*row) for row in connection.execute(query)]


def erase(connection: Connection, learner: str) -> None:
    """What came in a batch is the instructor's record, and stays."""
    connection.execute(delete(table).where(table.c.learner == learner, table.c.batch_id.is_(None)))
