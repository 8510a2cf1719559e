"""Carries work from one record to another: submissions, and the hints and steps beside them."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection

from mlkata.service.learning.hint_state import ProblemState
from mlkata.store import progress, submissions, transfers
from mlkata.store.progress import ProgressSummary


def copy_submission(connection: Connection, submission_id: str, slug: str, target: str) -> None:
    summary = progress.find(connection, target, slug, lock=True)
    transfers.copy_one(connection, submission_id, target)
    _recount(connection, summary)


def copy_work(connection: Connection, source: str, target: str, slugs: Collection[str]) -> None:
    """Gives the target what it lacks of the source's work on these problems."""
    if source != target:
        for slug in transfers.problems_in(connection, source).intersection(slugs):
            summary = _combined(connection, source, target, slug)
            transfers.copy_all(connection, source, target, slug)
            _recount(connection, summary)


def move_work(connection: Connection, source: str, target: str, slugs: Collection[str]) -> None:
    for slug in transfers.problems_in(connection, source).intersection(slugs):
        summary = _combined(connection, source, target, slug)
        transfers.move_all(connection, source, target, slug)
        _recount(connection, summary)
        progress.remove(connection, source, slug)


def recount(connection: Connection, record: str, slug: str) -> None:
    """For a record that has gained or lost submissions to a problem."""
    _recount(connection, progress.find(connection, record, slug, lock=True))


def count_earlier_work(connection: Connection, class_id: str, slugs: Collection[str]) -> None:
    """Brings into a class what its students did on these problems before they were assigned."""
    for person, record, slug in transfers.practised(connection, class_id, slugs):
        copy_work(connection, person, record, [slug])


def _combined(connection: Connection, source: str, target: str, slug: str) -> ProgressSummary:
    """The target's summary, with the source's hints, steps and giving up added."""
    kept, added = (progress.find(connection, it, slug, lock=True) for it in (target, source))
    first, second = (
        ProblemState.model_validate_json(it.notes).model_dump() for it in (kept, added)
    )
    state = ProblemState.model_validate(_furthest(first, second))
    kept.notes, kept.hints_used = state.model_dump_json(), state.hints_used
    kept.gave_up_at = kept.gave_up_at or added.gave_up_at
    return kept


def _furthest(first: Any, second: Any) -> Any:
    """Merges two records' states: the higher of two counts, and otherwise the first that is set."""
    if isinstance(first, dict) and isinstance(second, dict):
        return {key: _furthest(first.get(key), second.get(key)) for key in first | second}
    if isinstance(first, int) and isinstance(second, int):
        return max(first, second)
    return first if first or second is None else second


def _recount(connection: Connection, summary: ProgressSummary) -> None:
    totals = submissions.totals(connection, summary.learner, summary.problem)
    summary.attempts, summary.best_score, summary.passed_at = totals
    progress.save(connection, summary)
