"""Queries on batches, whose submissions wait as pending rows until someone grades them."""

import time
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update

from mlkata.store.submissions import COLUMNS, from_row, graded_from_row, verdict_columns
from mlkata.store.tables import batches, submissions
from mlkata.submission import GradedSubmission, Submission


class Batch(NamedTuple):
    """Submissions that were sent together. `digest` tells a retry from another batch."""

    id: str
    key_name: str
    digest: str
    total: int
    name: str | None = None
    notes: Sequence[str] | None = None
    """How the files were shared out among students."""
    class_id: str | None = None


class LeasedSubmission(NamedTuple):
    """A pending submission that this process has leased, and how often it has been tried."""

    submission: Submission
    tries: int


_PENDING = submissions.c.lease_until.is_not(None)
_WAITING = {"lease_until": 0.0} | dict.fromkeys(
    ["status", "score", "part_scores", "mistakes", "verdict", "located"]
)
_FINISH = update(submissions).where(submissions.c.id == bindparam("pending_id"), _PENDING)


def add(connection: Connection, batch: Batch, items: Sequence[Submission]) -> None:
    """Those that are not yet graded become pending rows."""
    connection.execute(insert(batches), {**batch._asdict(), "created_at": datetime.now(UTC)})
    rows = [
        {**vars(item), **_standing(item), "batch_id": batch.id, "position": position}
        for position, item in enumerate(items)
    ]
    if rows:
        connection.execute(insert(submissions), rows)


def _standing(submission: Submission) -> Mapping[str, object]:
    if isinstance(submission, GradedSubmission):
        return {"lease_until": None, **verdict_columns(submission.verdict)}
    return _WAITING


def find(connection: Connection, batch_id: str) -> Batch | None:
    query = select(*batches.c[*Batch._fields]).where(batches.c.id == batch_id)
    row = connection.execute(query).first()
    return Batch(*row) if row else None


def count_pending(connection: Connection, batch_id: str | None = None) -> int:
    query = select(func.count()).where(_PENDING)
    if batch_id is not None:
        query = query.where(submissions.c.batch_id == batch_id)
    return connection.execute(query).scalar_one()


def verdicts(connection: Connection, batch_id: str, start: int, stop: int) -> Sequence[str]:
    """The verdicts so far between two positions."""
    query = (
        select(submissions.c.verdict)
        .where(submissions.c.batch_id == batch_id, ~_PENDING)
        .where(submissions.c.position >= start, submissions.c.position < stop)
        .order_by(submissions.c.position)
    )
    return connection.scalars(query).all()


def claim(connection: Connection, count: int, lease_seconds: float) -> list[LeasedSubmission]:
    """Leases rows that nobody holds. Low positions go first, so a small batch never waits long."""
    now = time.time()
    free = (
        select(submissions.c.number)
        .where(submissions.c.lease_until < now)
        .order_by(submissions.c.position)
        .limit(count)
        .with_for_update(skip_locked=True)
        .cte()  # PostgreSQL may run a plain subquery several times, and lease too many.
    )
    rows = connection.execute(
        update(submissions)
        .where(submissions.c.number.in_(select(free)))
        .values(lease_until=now + lease_seconds, tries=submissions.c.tries + 1)
        .returning(*COLUMNS, submissions.c.position, submissions.c.tries)
    )
    in_order = sorted(rows, key=lambda row: row.position)
    return [LeasedSubmission(from_row(row), row.tries) for row in in_order]


def renew(connection: Connection, ids: Collection[str], lease_seconds: float) -> None:
    held = update(submissions).where(submissions.c.id.in_(ids), _PENDING)
    connection.execute(held.values(lease_until=time.time() + lease_seconds))


def release(connection: Connection, ids: Collection[str]) -> None:
    """Hands rows back untried."""
    held = update(submissions).where(submissions.c.id.in_(ids), _PENDING)
    connection.execute(held.values(lease_until=0.0, tries=submissions.c.tries - 1))


def finish(connection: Connection, submission: GradedSubmission) -> bool:
    """False when the row already has its verdict, which then stands."""
    values = {"pending_id": submission.id, **_standing(submission)}
    return connection.execute(_FINISH, values).rowcount == 1


def newest(
    connection: Connection, limit: int, class_ids: Collection[str] | None
) -> list[tuple[Batch, datetime]]:
    """Each with the time at which it was accepted. With no classes given, they are everyone's."""
    query = select(batches.c.created_at, *batches.c[*Batch._fields])
    if class_ids is not None:
        query = query.where(batches.c.class_id.in_(class_ids))
    rows = connection.execute(query.order_by(batches.c.created_at.desc()).limit(limit))
    return [(Batch(*fields), created_at) for created_at, *fields in rows]


def positions_by_learner(connection: Connection, batch_id: str) -> Sequence[int]:
    """A batch's positions, with each learner's gathered at their first."""
    position = submissions.c.position
    first = func.min(position).over(partition_by=submissions.c.learner)
    query = select(position).where(submissions.c.batch_id == batch_id)
    return connection.scalars(query.order_by(first, position)).all()


def graded(
    connection: Connection, batch_id: str, positions: Sequence[int]
) -> list[GradedSubmission]:
    """A batch's graded rows at these positions, in their order."""
    query = (
        select(*COLUMNS, submissions.c.verdict, submissions.c.position)
        .where(submissions.c.batch_id == batch_id, submissions.c.verdict.is_not(None))
        .where(submissions.c.position.in_(positions))
    )
    found = {row.position: graded_from_row(row) for row in connection.execute(query)}
    return [found[position] for position in positions if position in found]
