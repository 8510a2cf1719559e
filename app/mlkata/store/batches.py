"""Queries on batches, whose submissions wait as pending rows until someone grades them."""

import time
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, cast

from sqlalchemy import Connection, bindparam, func, insert, select, update

from mlkata.store.submissions import Outcome, Receipt
from mlkata.store.tables import batches, submissions


class Batch(NamedTuple):
    id: str
    key_name: str
    digest: str
    total: int


class Claim(NamedTuple):
    receipt: Receipt
    tries: int


_PENDING = submissions.c.lease_until.is_not(None)
_WAITING = {"lease_until": 0.0, "status": None, "score": None, "mistakes": None, "verdict": None}
_FINISH = update(submissions).where(submissions.c.id == bindparam("pending_id"), _PENDING)


def add(
    connection: Connection, batch: Batch, items: Sequence[tuple[Receipt, Outcome | None]]
) -> None:
    """An item without an outcome becomes a pending row."""
    connection.execute(insert(batches), {**batch._asdict(), "created_at": datetime.now(UTC)})
    rows = [
        {"batch_id": batch.id, "position": position, **receipt}
        | ({"lease_until": None, **outcome} if outcome else _WAITING)
        for position, (receipt, outcome) in enumerate(items)
    ]
    if rows:
        connection.execute(insert(submissions), rows)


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


def claim(connection: Connection, count: int, lease_seconds: float) -> list[Claim]:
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
    fields = list(Receipt.__annotations__)
    rows = connection.execute(
        update(submissions)
        .where(submissions.c.number.in_(select(free)))
        .values(lease_until=now + lease_seconds, tries=submissions.c.tries + 1)
        .returning(submissions.c.position, submissions.c.tries, *submissions.c[*fields])
    )
    return [
        Claim(cast(Receipt, dict(zip(fields, values, strict=True))), tries)
        for _, tries, *values in sorted(rows)
    ]


def renew(connection: Connection, ids: Collection[str], lease_seconds: float) -> None:
    held = update(submissions).where(submissions.c.id.in_(ids), _PENDING)
    connection.execute(held.values(lease_until=time.time() + lease_seconds))


def release(connection: Connection, ids: Collection[str]) -> None:
    """Hands rows back untried."""
    held = update(submissions).where(submissions.c.id.in_(ids), _PENDING)
    connection.execute(held.values(lease_until=0.0, tries=submissions.c.tries - 1))


def finish(connection: Connection, submission_id: str, outcome: Outcome) -> bool:
    """False when the row already has its verdict, which then stands."""
    values = {"pending_id": submission_id, "lease_until": None, **outcome}
    return connection.execute(_FINISH, values).rowcount == 1
