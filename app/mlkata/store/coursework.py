"""Queries on what a class has handed in."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select, update

from mlkata.code import NO_CODE
from mlkata.limits import BATCH_SUBMISSIONS
from mlkata.store.tables import progress, receipts, submissions


class SubmissionSummary(NamedTuple):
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
    uploaded_for: str | None
    part_scores: dict[str, float] | None
    late: bool | None
    """A course system's flag, on work that was uploaded."""

    @property
    def is_wrong(self) -> bool:
        return self.score is not None and self.status != "passed"

    def score_of(self, part_id: str) -> float:
        """A verdict from before the problem had this part gives it the overall score."""
        return (self.part_scores or {}).get(part_id, self.score or 0.0)


class Receipt(NamedTuple):
    """Names homework that has arrived and has no verdict yet."""

    member_id: str
    problem: str
    digest: str


class Help(NamedTuple):
    """The help that a student took on one problem: hints, and giving up."""

    hints_used: int = 0
    gave_up_at: datetime | None = None


def summaries(
    connection: Connection, learners: Collection[str], slugs: Collection[str]
) -> list[SubmissionSummary]:
    """Oldest first."""
    query = select(*submissions.c[*SubmissionSummary._fields]).where(
        _theirs(submissions, learners, slugs)
    )
    found = map(SubmissionSummary._make, connection.execute(query).all())
    return sorted(found, key=lambda summary: summary.created_at)


def help_taken(
    connection: Connection, learners: Collection[str], slugs: Collection[str]
) -> dict[tuple[str, str], Help]:
    """By learner and problem, for those who took any."""
    took_any = (progress.c.hints_used > 0) | progress.c.gave_up_at.is_not(None)
    query = select(*progress.c["learner", "problem", *Help._fields]).where(took_any)
    rows = connection.execute(query.where(_theirs(progress, learners, slugs))).all()
    return {(learner, slug): Help(*rest) for learner, slug, *rest in rows}


def requeue(connection: Connection, learners: Collection[str], slugs: Collection[str]) -> int:
    """Makes graded rows pending again, behind every batch. Their verdicts stand meanwhile."""
    # The verdict on an upload without code says what was found in its place.
    has_code = submissions.c.uploaded_for.is_(None) | (submissions.c.code != NO_CODE)
    graded = update(submissions).where(
        _theirs(submissions, learners, slugs), submissions.c.lease_until.is_(None), has_code
    )
    position = func.coalesce(submissions.c.position, BATCH_SUBMISSIONS)
    return connection.execute(graded.values(lease_until=0.0, tries=0, position=position)).rowcount


def received_at(connection: Connection, receipt: Receipt) -> datetime | None:
    query = select(receipts.c.received_at).filter_by(**receipt._asdict())
    return connection.execute(query).scalar_one_or_none()


def keep_receipt(connection: Connection, receipt: Receipt, time: datetime) -> None:
    drop_receipt(connection, receipt)
    connection.execute(insert(receipts), {**receipt._asdict(), "received_at": time})


def drop_receipt(connection: Connection, receipt: Receipt) -> None:
    connection.execute(delete(receipts).filter_by(**receipt._asdict()))


def _theirs(table: Table, learners: Collection[str], slugs: Collection[str]) -> ColumnElement[bool]:
    return table.c.learner.in_(learners) & table.c.problem.in_(slugs)
