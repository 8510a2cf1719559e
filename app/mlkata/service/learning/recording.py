"""Writes a verdict, and its effect on the learner's progress, inside one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from mlkata.catalog.problem import Problem
from mlkata.grading.hints import ladder_for, problem_ladder
from mlkata.grading.verdict import Verdict
from mlkata.service.learning.notes import Notes
from mlkata.service.learning.results import Submission
from mlkata.store import batches, progress, submissions
from mlkata.store.progress import Summary
from mlkata.store.submissions import Outcome, Receipt


def record(
    connection: Connection, receipt: Receipt, problem: Problem, verdict: Verdict
) -> Submission:
    summary, notes = _locked(connection, receipt["learner"], problem.slug)
    submission = submission_of(receipt, verdict)
    _count(summary, notes, submission, receipt["code"].listing, problem)
    submissions.add(connection, receipt, outcome_of(submission))
    _save(connection, summary, notes)
    return submission


def record_pending(
    connection: Connection, receipt: Receipt, problem: Problem | None, verdict: Verdict
) -> None:
    """Does nothing if someone else has finished the row. The problem is None if it has gone."""
    summary, notes = _locked(connection, receipt["learner"], receipt["problem"])
    submission = submission_of(receipt, verdict)
    if earlier := submissions.find(connection, submission.id):
        _regrade(connection, summary, submission, earlier.verdict)
    elif not problem:
        batches.finish(connection, submission.id, outcome_of(submission))
    else:
        _count(summary, notes, submission, receipt["code"].listing, problem)
        if batches.finish(connection, submission.id, outcome_of(submission)):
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
    return Outcome(
        status=submission.status,
        score=submission.score,
        mistakes=" ".join(diagnosis.name for diagnosis in submission.diagnoses),
        verdict=submission.as_json,
    )


def _regrade(connection: Connection, summary: Summary, new: Submission, earlier: str) -> None:
    """It is no new attempt and earns no hint, but it may lower the best score."""
    if batches.finish(connection, new.id, outcome_of(new)):
        submissions.keep_verdict(connection, new.id, earlier)
        totals = submissions.totals(connection, summary.learner, summary.problem)
        summary.attempts, summary.best_score, summary.passed_at = totals
        progress.save(connection, summary)


def _count(
    summary: Summary, notes: Notes, submission: Submission, code: str, problem: Problem
) -> None:
    """Counts the attempt, and gives the submission the hint that the learner has reached."""
    if submission.score is None:  # Our own fault costs no attempt.
        return
    summary.attempts += 1
    summary.best_score = max(summary.best_score or 0.0, submission.score)
    if submission.passed:
        summary.passed_at = summary.passed_at or submission.created_at
        notes.code.mistake = None
    else:
        submission.hint = notes.code.after_failure(
            code, ladder_for(problem, submission), problem_ladder(problem)
        )


def _locked(connection: Connection, learner: str, slug: str) -> tuple[Summary, Notes]:
    summary = progress.find(connection, learner, slug, lock=True)
    return summary, Notes.model_validate_json(summary.notes)


def _save(connection: Connection, summary: Summary, notes: Notes) -> None:
    summary.notes, summary.hints_used = notes.model_dump_json(), notes.hints_used
    progress.save(connection, summary)
