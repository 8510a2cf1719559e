"""Queries on what a class has handed in, and on what came in an upload."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, func, select, update

from mlkata.code import Code
from mlkata.limits import BATCH_SUBMISSIONS
from mlkata.store.tables import batches, progress, submissions


class HandIn(NamedTuple):
    """A submission without its code and verdict."""

    id: str
    learner: str
    problem: str
    created_at: datetime
    status: str | None
    score: float | None
    mistakes: str | None
    lease_until: float | None
    """Set while it waits to be graded, or regraded."""


class Help(NamedTuple):
    hints_used: int = 0
    gave_up_at: datetime | None = None


class Uploaded(NamedTuple):
    id: str
    learner: str
    student_id: str | None
    file: str | None
    late: bool | None
    code: Code
    verdict: str


def hand_ins(
    connection: Connection, learners: Collection[str], slugs: Collection[str]
) -> list[HandIn]:
    """Oldest first."""
    query = select(*submissions.c[*HandIn._fields]).where(_theirs(submissions, learners, slugs))
    found = map(HandIn._make, connection.execute(query))
    return sorted(found, key=lambda hand_in: hand_in.created_at)


def help_taken(
    connection: Connection, learners: Collection[str], slugs: Collection[str]
) -> dict[tuple[str, str], Help]:
    """By learner and problem."""
    query = select(*progress.c["learner", "problem", *Help._fields])
    rows = connection.execute(query.where(_theirs(progress, learners, slugs)))
    return {(learner, slug): Help(*rest) for learner, slug, *rest in rows}


def requeue(connection: Connection, learners: Collection[str], slugs: Collection[str]) -> int:
    """Makes graded rows pending again, behind every batch. Their verdicts stand meanwhile."""
    graded = update(submissions).where(
        _theirs(submissions, learners, slugs), submissions.c.lease_until.is_(None)
    )
    position = func.coalesce(submissions.c.position, BATCH_SUBMISSIONS)
    return connection.execute(graded.values(lease_until=0.0, tries=0, position=position)).rowcount


def newest_batches(connection: Connection, limit: int) -> Sequence[tuple[str, str, int, datetime]]:
    """Each one's id, key, size and time."""
    query = select(*batches.c["id", "key_name", "total", "created_at"])
    return connection.execute(query.order_by(batches.c.created_at.desc()).limit(limit)).all()


def positions_by_learner(connection: Connection, batch_id: str) -> Sequence[int]:
    """A batch's positions, with each learner's gathered at their first."""
    position = submissions.c.position
    first = func.min(position).over(partition_by=submissions.c.learner)
    query = select(position).where(submissions.c.batch_id == batch_id)
    return connection.scalars(query.order_by(first, position)).all()


def uploaded(connection: Connection, batch_id: str, positions: Sequence[int]) -> list[Uploaded]:
    """A batch's graded rows at these positions, in their order."""
    query = (
        select(*submissions.c["position", *Uploaded._fields])
        .where(submissions.c.batch_id == batch_id, submissions.c.verdict.is_not(None))
        .where(submissions.c.position.in_(positions))
    )
    found = {position: Uploaded(*row) for position, *row in connection.execute(query)}
    return [found[position] for position in positions if position in found]


def _theirs(table: Table, learners: Collection[str], slugs: Collection[str]) -> ColumnElement[bool]:
    """Searching by problem would read strangers' work too. No index fits an expression."""
    return table.c.learner.in_(learners) & table.c.problem.concat("").in_(slugs)
