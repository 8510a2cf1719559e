"""Queries on submissions that have their verdict."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Row, case, delete, func, insert, select, update

from mlkata.grading.locating.places import Located
from mlkata.grading.verdict import Verdict
from mlkata.store.tables import earlier_verdicts
from mlkata.store.tables import submissions as table
from mlkata.submission import GradedSubmission, RecordedVerdict, Submission

COLUMNS = table.c[*(field.name for field in fields(Submission))]
"""What is stored of a submission before it is graded."""

_INSERT = insert(table)
_GRADED = select(*COLUMNS, table.c.verdict, table.c.number).where(table.c.verdict.is_not(None))


def verdict_columns(verdict: RecordedVerdict) -> dict[str, object]:
    """The verdict as JSON, and the parts of it that are counted without reading the rest."""
    return {
        "part_scores": part_scores(verdict),
        "status": verdict.status,
        "score": verdict.score,
        "mistakes": " ".join(diagnosis.name for diagnosis in verdict.diagnoses),
        "verdict": verdict.as_json,
        "located": None,  # A regrade may move the fault.
    }


def part_scores(verdict: Verdict) -> dict[str, float] | None:
    """By the part's id, or None for a problem with one part."""
    scores = {part.id: part.score for part in verdict.parts if part.score is not None}
    return scores if len(verdict.parts) > 1 else None


def from_row(row: Row[*tuple[Any, ...]]) -> Submission:
    """From a row that starts with `COLUMNS`. A null stands for the field's default."""
    stored = {name: it for name, it in zip(COLUMNS.keys(), row, strict=False) if it is not None}
    stored["remarks"] = tuple(row.remarks or ())
    return Submission(**stored)


def graded_from_row(row: Row[*tuple[Any, ...]]) -> GradedSubmission:
    verdict = RecordedVerdict.model_validate_json(row.verdict)
    return GradedSubmission(**vars(from_row(row)), verdict=verdict)


def add(connection: Connection, submission: GradedSubmission) -> None:
    connection.execute(_INSERT, vars(submission) | verdict_columns(submission.verdict))


def find(connection: Connection, submission_id: str) -> GradedSubmission | None:
    row = connection.execute(_GRADED.where(table.c.id == submission_id)).first()
    return graded_from_row(row) if row else None


def newest(
    connection: Connection,
    learner: str | None,
    problem: str | None,
    before: int | None,
    limit: int,
    elsewhere: Mapping[str, str] | None = None,
) -> tuple[list[GradedSubmission], int | None]:
    """A page of submissions, and the `before` of the next page if there is one.

    `elsewhere` gives the problems that are read from another record than the learner's. With no
    learner, everyone's submissions are given, each once.
    """
    query = _GRADED.order_by(table.c.number.desc()).limit(limit + 1)
    if learner is None:
        query = query.where(table.c.copy_of.is_(None))
    elif problem is not None:  # Given a choice of records, SQLite would search by the problem.
        query = query.where(table.c.learner == (elsewhere or {}).get(problem, learner))
    elif elsewhere:
        record = case(dict(elsewhere), value=table.c.problem, else_=learner)
        query = query.where(table.c.learner.in_({learner, *elsewhere.values()}))
        query = query.where(table.c.learner == record)
    else:
        query = query.where(table.c.learner == learner)
    if problem is not None:
        query = query.where(table.c.problem == problem)
    if before is not None:
        query = query.where(table.c.number < before)
    rows = connection.execute(query).all()
    following = rows[limit - 1].number if len(rows) > limit else None
    return [graded_from_row(row) for row in rows[:limit]], following


def totals(
    connection: Connection, learner: str, problem: str
) -> tuple[int, float | None, datetime | None]:
    """The number of attempts, the best score, and when the first pass was received."""
    passed_at = case((table.c.status == "passed", table.c.created_at))
    query = select(func.count(table.c.score), func.max(table.c.score), func.min(passed_at))
    theirs = query.where(table.c.learner == learner, table.c.problem == problem)
    attempts, best_score, first_pass = connection.execute(theirs).one()
    return attempts, best_score, first_pass


def located(connection: Connection, submission_id: str) -> Located | None:
    """None until the submission has been searched."""
    stored = connection.scalar(select(table.c.located).where(table.c.id == submission_id))
    return Located.model_validate_json(stored) if stored else None


def keep_located(connection: Connection, submission_id: str, found: Located) -> None:
    query = update(table).where(table.c.id == submission_id)
    connection.execute(query, {"located": found.model_dump_json()})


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
