"""Queries on submissions that have their verdict."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import NamedTuple, NotRequired, TypedDict

from sqlalchemy import Connection, case, delete, func, insert, select

from mlkata.code import Code
from mlkata.store.tables import earlier_verdicts
from mlkata.store.tables import submissions as table


class Receipt(TypedDict):
    """What is known about a submission before it is graded."""

    id: str
    learner: str
    problem: str
    created_at: datetime
    code: Code
    file: NotRequired[str | None]
    student_id: NotRequired[str | None]
    late: NotRequired[bool | None]
    """The course system's id and flag, from the file's name."""
    remarks: NotRequired[Sequence[str] | None]
    """What was noticed while a batch's file was read."""


class Outcome(TypedDict):
    status: str
    score: float | None
    mistakes: str
    """The diagnoses' names with spaces between, so that counting them reads no verdict."""
    verdict: str
    """The JSON that the API returns."""


class Stored(NamedTuple):
    number: int
    learner: str
    verdict: str
    code: Code


_INSERT = insert(table)
_GRADED = select(*table.c[*Stored._fields]).where(table.c.verdict.is_not(None))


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


def totals(
    connection: Connection, learner: str, problem: str
) -> tuple[int, float | None, datetime | None]:
    """The number of attempts, the best score, and when the first pass was received."""
    passed_at = case((table.c.status == "passed", table.c.created_at))
    query = select(func.count(table.c.score), func.max(table.c.score), func.min(passed_at))
    theirs = query.where(table.c.learner == learner, table.c.problem == problem)
    attempts, best_score, first_pass = connection.execute(theirs).one()
    return attempts, best_score, first_pass


def keep_verdict(connection: Connection, submission_id: str, verdict: str) -> None:
    kept = {"submission_id": submission_id, "replaced_at": datetime.now(UTC), "verdict": verdict}
    connection.execute(insert(earlier_verdicts), kept)


def kept_verdicts(connection: Connection, submission_id: str) -> list[tuple[datetime, str]]:
    """Each with the time at which it was replaced, newest first."""
    kept = earlier_verdicts.c
    query = select(kept.replaced_at, kept.verdict).where(kept.submission_id == submission_id)
    return [(at, text) for at, text in connection.execute(query.order_by(kept.replaced_at.desc()))]


def erase(connection: Connection, learner: str, spared: Collection[str] = ()) -> None:
    """What came in a batch is the instructor's record, and stays, as do the spared problems."""
    theirs = delete(table).where(table.c.learner == learner, table.c.batch_id.is_(None))
    connection.execute(theirs.where(table.c.problem.not_in(spared)))
