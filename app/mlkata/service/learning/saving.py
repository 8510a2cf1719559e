"""Writes a verdict, and its effect on the learner's progress, inside one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection

from mlkata.catalog.problem import Problem
from mlkata.grading.hints import ladder_for
from mlkata.service.learning.hint_state import ProblemState, code_ladder
from mlkata.service.teaching.gradebook import update_marks_in
from mlkata.store import batches, progress, submissions
from mlkata.store.progress import ProgressSummary
from mlkata.submission import GradedSubmission, RecordedVerdict


def record(
    connection: Connection, submission: GradedSubmission, problem: Problem
) -> RecordedVerdict:
    summary, state = _locked(connection, submission.learner, problem.slug)
    submission = _counted(summary, state, submission, problem)
    submissions.add(connection, submission)
    _save(connection, summary, state)
    return submission.verdict


def record_pending(
    connection: Connection, submission: GradedSubmission, problem: Problem | None
) -> None:
    """Does nothing if someone else has finished the row. The problem is None if it has gone."""
    summary, state = _locked(connection, submission.learner, submission.problem)
    if earlier := submissions.find(connection, submission.id):
        _regrade(connection, summary, submission, earlier.verdict.as_json)
    elif not problem:
        batches.finish(connection, submission)
    else:
        if batches.finish(connection, _counted(summary, state, submission, problem)):
            _save(connection, summary, state)
    why = "Regraded" if earlier else "Graded an upload"
    update_marks_in(connection, [submission.learner], submission.problem, why)


@contextmanager
def editing(
    connection: Connection, learner: str, slug: str
) -> Iterator[tuple[ProgressSummary, ProblemState]]:
    summary, state = _locked(connection, learner, slug)
    yield summary, state
    _save(connection, summary, state)


def _regrade(
    connection: Connection, summary: ProgressSummary, new: GradedSubmission, earlier: str
) -> None:
    """It is no new attempt and earns no hint, but it may lower the best score."""
    if batches.finish(connection, new):
        submissions.keep_verdict(connection, new.id, earlier)
        totals = submissions.totals(connection, summary.learner, summary.problem)
        summary.attempts, summary.best_score, summary.passed_at = totals
        progress.save(connection, summary)


def _counted(
    summary: ProgressSummary, state: ProblemState, submission: GradedSubmission, problem: Problem
) -> GradedSubmission:
    """Counts the attempt, and returns the submission with the hint that the learner has reached."""
    verdict = submission.verdict
    if verdict.score is None:  # Our own fault costs no attempt.
        return submission
    summary.attempts += 1
    summary.best_score = max(summary.best_score or 0.0, verdict.score)
    if verdict.passed:
        summary.passed_at = summary.passed_at or submission.created_at
        state.code.mistake = None
        return submission
    state.code.part = verdict.next_part
    own = code_ladder(problem, verdict.next_part)
    hint = state.code.after_failure(
        submission.code.files_listing, ladder_for(problem, verdict), own
    )
    return replace(submission, verdict=verdict.model_copy(update={"hint": hint}))


def _locked(
    connection: Connection, learner: str, slug: str
) -> tuple[ProgressSummary, ProblemState]:
    summary = progress.find(connection, learner, slug, lock=True)
    return summary, ProblemState.model_validate_json(summary.notes)


def _save(connection: Connection, summary: ProgressSummary, state: ProblemState) -> None:
    summary.notes, summary.hints_used = state.model_dump_json(), state.hints_used
    progress.save(connection, summary)
