"""Grades many submissions at once, and gives their results in order."""

import os
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

from mlkata.classroom.submission import Result, Submission, annotate
from mlkata.grading.grader import Grader
from mlkata_sandbox.api import when_slow

# How far grading may run ahead of a slow submission, whose followers wait in memory.
_MOST_AHEAD = 1_000
_SLOW_PER_CORE = 4


def grade_all(
    submissions: Iterable[Submission], grader: Grader, seed: int
) -> Generator[Result, None, None]:
    """Submissions are drawn on the calling thread, as they are needed."""
    cores = os.cpu_count() or 1
    # Twice the cores, since a thread spends about half of its time waiting for its child.
    turns = threading.Semaphore(2 * cores)
    pool = ThreadPoolExecutor((2 + _SLOW_PER_CORE) * cores)
    pending: deque[Future[Result]] = deque()
    try:
        for submission in submissions:
            pending.append(pool.submit(_grade, submission, grader, seed, turns))
            while pending and (pending[0].done() or len(pending) >= _MOST_AHEAD):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _grade(submission: Submission, grader: Grader, seed: int, turns: threading.Semaphore) -> Result:
    if submission.cause or not submission.problem:
        verdict = submission.empty_verdict()
    else:
        with ExitStack() as turn:
            turn.enter_context(turns)
            # A slow submission gives up its turn, and carries on at the lowest priority.
            with when_slow(turn.close):
                verdict = grader.grade(submission.problem, submission.code, seed)
        verdict = annotate(verdict, submission.remarks)
    return Result(
        student=submission.student,
        file=submission.file,
        late=submission.late,
        code=submission.code.listing,
        verdict=verdict,
    )
