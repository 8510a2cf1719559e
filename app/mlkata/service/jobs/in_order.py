"""Grades a stream of submissions for a caller that has no event loop, such as `mlkata grade`.

The work goes through the server's scheduler, so it stays within the same cores and memory, and a
student's endless loop holds up nobody else. The scheduler's loop runs on a thread of its own.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from dataclasses import replace

from mlkata.grading.locating.places import Located
from mlkata.grading.verdict import Verdict
from mlkata.service.jobs.capacity import Capacity
from mlkata.service.jobs.scheduler import Scheduler
from mlkata.submission import GradedSubmission, Submission

MOST_AHEAD = 1_000
"""How far grading may run ahead of a slow submission, whose followers wait in memory."""


def grade_in_order(
    submissions: Iterable[Submission],
    grade: Callable[[Submission], Verdict],
    capacity: Capacity,
    locate: Callable[[Submission], Located | None] | None = None,
) -> Generator[GradedSubmission, None, None]:
    """Submissions are drawn on the calling thread, as they are needed.

    `locate` is called for each that fails, in a turn of its own.
    """
    scheduler = Scheduler(replace(capacity, queue=MOST_AHEAD, queue_per_learner=MOST_AHEAD))

    async def graded(submission: Submission) -> GradedSubmission:
        if isinstance(submission, GradedSubmission):
            return submission
        verdict = await scheduler.run(submission.learner, lambda: grade(submission))
        located = None
        if locate and verdict.score is not None and not verdict.passed:
            located = await scheduler.run(submission.learner, lambda: locate(submission))
        return replace(submission.graded(verdict), located=located)

    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    pending: deque[Future[GradedSubmission]] = deque()
    try:
        for submission in submissions:
            pending.append(asyncio.run_coroutine_threadsafe(graded(submission), loop))
            while pending and (pending[0].done() or len(pending) >= MOST_AHEAD):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        asyncio.run_coroutine_threadsafe(_wind_down(scheduler), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def _wind_down(scheduler: Scheduler) -> None:
    """Drop the jobs that wait, and let those that run come to their end."""
    for task in asyncio.all_tasks() - {asyncio.current_task()}:
        task.cancel()
    await asyncio.to_thread(scheduler.close)
