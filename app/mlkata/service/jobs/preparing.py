"""Makes a problem's tests and diagnoses while its page is being read."""

import asyncio
import logging
from collections import deque
from contextlib import suppress

from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.scheduler import Scheduler
from mlkata_sandbox.api import SandboxError, pausing

_QUIET_SECONDS = 0.05
_MOST_WAITING = 4

log = logging.getLogger(__name__)


class Preparer:
    """Prepares the problems that were opened last, one step at a time, when nothing else runs.

    A step that has begun pauses for verdicts. Whatever has not been reached is made by the first
    verdict that needs it, so this only saves time.
    """

    def __init__(self, executor: Executor, scheduler: Scheduler, seed: int) -> None:
        self._executor, self._scheduler, self._seed = executor, scheduler, seed
        self._opened: deque[Problem] = deque(maxlen=_MOST_WAITING)
        self._has_work = asyncio.Event()

    def expect(self, problem: Problem) -> None:
        """Says that a submission to this problem may come soon."""
        if problem not in self._opened:
            self._opened.append(problem)
            self._has_work.set()

    async def run(self) -> None:
        """Runs until it is cancelled."""
        while await self._has_work.wait():
            self._has_work.clear()
            while self._opened:
                try:
                    with suppress(DefectError, SandboxError):  # A verdict will report these.
                        await self._prepare(self._opened.pop())
                except Exception:
                    log.exception("a problem could not be prepared")

    async def _prepare(self, problem: Problem) -> None:
        for step in self._executor.preparations(problem, self._seed):
            while self._scheduler.fast or self._scheduler.quiet_seconds < _QUIET_SECONDS:
                await asyncio.sleep(_QUIET_SECONDS)
            with pausing(self._scheduler.wait_for_fresh_jobs):
                await asyncio.to_thread(step)
