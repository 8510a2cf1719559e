"""Grades many submissions at once, and gives their results in order."""

import os
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

from mlkata.catalog.catalog import Catalog
from mlkata.grading.grader import Grader
from mlkata.submission import GradedSubmission, Submission
from mlkata_sandbox.api import when_slow

# How far grading may run ahead of a slow submission, whose followers wait in memory.
_MOST_AHEAD = 1_000
_SLOW_PER_CORE = 4


def grade_all(
    submissions: Iterable[Submission], catalog: Catalog, grader: Grader, seed: int
) -> Generator[GradedSubmission, None, None]:
    """Submissions are drawn on the calling thread, as they are needed."""
    cores = os.cpu_count() or 1
    # Twice the cores, since a thread spends about half of its time waiting for its child.
    turns = threading.Semaphore(2 * cores)
    pool = ThreadPoolExecutor((2 + _SLOW_PER_CORE) * cores)
    pending: deque[Future[GradedSubmission]] = deque()
    try:
        for submission in submissions:
            pending.append(pool.submit(_grade, submission, catalog, grader, seed, turns))
            while pending and (pending[0].done() or len(pending) >= _MOST_AHEAD):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _grade(
    submission: Submission, catalog: Catalog, grader: Grader, seed: int, turns: threading.Semaphore
) -> GradedSubmission:
    if isinstance(submission, GradedSubmission):
        return submission
    with ExitStack() as turn:
        turn.enter_context(turns)
        # A slow submission gives up its turn, and carries on at the lowest priority.
        with when_slow(turn.close):
            return submission.graded(
                grader.grade(catalog.get(submission.problem), submission.code, seed)
            )
