"""Writes a verdict, and its effect on the learner's progress, inside one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from app.catalog.problem import Problem
from app.grading.hints import ladder_for, problem_ladder
from app.grading.verdict import Verdict
from app.service.notes import Notes
from app.service.results import Submission
from app.store import batches, progress, submissions
from app.store.progress import Summary
from app.store.submissions import Outcome, Receipt


def record(
    connection: Connection, receipt: Receipt, problem: Problem, verdict: Verdict
) -> Submission:
    summary, notes = _locked(connection, receipt["learner"], problem.slug)
    submission = _count(summary, notes, receipt, problem, verdict)
    submissions.add(connection, receipt, outcome_of(submission))
    _save(connection, summary, notes)
    return submission


def record_pending(
    connection: Connection, receipt: Receipt, problem: Problem, verdict: Verdict
) -> None:
    """Does nothing if the row was finished by someone else."""
    summary, notes = _locked(connection, receipt["learner"], problem.slug)
    submission = _count(summary, notes, receipt, problem, verdict)
    if batches.finish(connection, receipt["id"], outcome_of(submission)):
        _save(connection, summary, notes)


@contextmanager
def editing(connection: Connection, learner: str, slug: str) -> Iterator[tuple[Summary, Notes]]:
    summary, notes = _locked(connection, learner, slug)
    yield summary, notes
    _save(connection, summary, notes)


def submission_of(receipt: Receipt, verdict: Verdict) -> Submission:
    return Submission(
        **vars(verdict),
        id=receipt["id"],
        learner=receipt["learner"],
        created_at=receipt["created_at"],
        file=receipt.get("file"),
    )


def outcome_of(submission: Submission) -> Outcome:
    return Outcome(status=submission.status, score=submission.score, verdict=submission.as_json)


def _count(
    summary: Summary, notes: Notes, receipt: Receipt, problem: Problem, verdict: Verdict
) -> Submission:
    submission = submission_of(receipt, verdict)
    if verdict.score is None:  # Our own fault costs no attempt.
        return submission
    summary.attempts += 1
    summary.best_score = max(summary.best_score or 0.0, verdict.score)
    if verdict.passed:
        summary.passed_at = summary.passed_at or receipt["created_at"]
        notes.code.mistake = None
    else:
        submission.hint = notes.code.after_failure(
            receipt["code"], ladder_for(problem, verdict), problem_ladder(problem)
        )
    return submission


def _locked(connection: Connection, learner: str, slug: str) -> tuple[Summary, Notes]:
    summary = progress.find(connection, learner, slug, lock=True)
    return summary, Notes.model_validate_json(summary.notes)


def _save(connection: Connection, summary: Summary, notes: Notes) -> None:
    summary.notes, summary.hints_used = notes.model_dump_json(), notes.hints_used
    progress.save(connection, summary)
