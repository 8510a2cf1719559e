"""Grades the pending rows of batches.

The database is the queue. A row is leased while this process holds it, so after a crash any
process takes it up again, and its verdict is written only if it is still pending.
"""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from mlkata.grading.verdict import Status
from mlkata.service.errors import BusyError, ServiceError
from mlkata.service.identity.access import Access
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.leasing import LeasingLoop
from mlkata.service.jobs.metrics import Metrics
from mlkata.service.jobs.scheduler import BATCHES, Scheduler, reserve_memory
from mlkata.service.learning.saving import record_pending
from mlkata.service.teaching.batches import refused
from mlkata.store import batches
from mlkata.store.batches import LeasedSubmission
from mlkata.store.database import Database
from mlkata.store.errors import StorageError

LEASE_SECONDS = 6.0
POLL_SECONDS = 1.0
MOST_TRIES = 5
HELD_PER_SLOT = 8

log = logging.getLogger(__name__)


@dataclass
class Backlog(LeasingLoop):
    """Leases a few pending rows at a time, and grades each when the scheduler has room."""

    access: Access
    database: Database
    executor: Executor
    scheduler: Scheduler
    metrics: Metrics
    _renewed_at: float = 0.0
    _outage: Exception | None = None

    async def run(self) -> None:
        """Runs until stopped, and then hands back the rows that it holds."""
        async for held in self._rounds(POLL_SECONDS):
            try:
                for claim in await asyncio.to_thread(self._lease, held):
                    if claim.submission.id not in self._held:
                        self._held[claim.submission.id] = asyncio.create_task(self._take(claim))
            except StorageError as error:
                self._outage = error
            if self._outage:
                log.error("batches are paused", extra={"cause": str(self._outage)})
                self._outage = None
        held = list(self._held)
        for task in self._held.values():
            task.cancel()
        with suppress(StorageError):
            await asyncio.to_thread(self.database.write, batches.release, held)

    @property
    def _most_held(self) -> int:
        return HELD_PER_SLOT * self.scheduler.capacity.slots

    def _lease(self, held: list[str]) -> list[LeasedSubmission]:
        if held and time.monotonic() - self._renewed_at > POLL_SECONDS:
            self.database.write(batches.renew, held, LEASE_SECONDS)
            self._renewed_at = time.monotonic()
        return self.database.write(batches.claim, self._most_held - len(held), LEASE_SECONDS)

    async def _take(self, claim: LeasedSubmission) -> None:
        try:
            self.metrics.count_verdict(await self._outlast_outages(claim))
        except Exception:
            # The row stays pending, and is tried again once its lease has run out.
            log.exception("a verdict was not recorded", extra={"submission": claim.submission.id})
        finally:
            del self._held[claim.submission.id]
            if len(self._held) in {self._most_held // 2, 0}:
                self.wake()

    async def _outlast_outages(self, claim: LeasedSubmission) -> Status:
        """The row is held while the workers or the database are away, so that costs it no try."""
        while True:
            try:
                return await self.scheduler.run(BATCHES, partial(self._grade, claim))
            except (BusyError, StorageError) as error:
                self._outage = error
                await asyncio.sleep(POLL_SECONDS)

    def _grade(self, claim: LeasedSubmission) -> Status:
        submission = claim.submission
        try:
            if claim.tries > MOST_TRIES:
                raise ServiceError(f"Grading was interrupted {MOST_TRIES} times.")
            problem = self.access.any_problem(submission.problem)
        except ServiceError as error:
            # The problem was there when the batch was accepted, so the learner is not at fault.
            verdict = refused(submission.problem, ServiceError(str(error)))
            self.database.write(record_pending, submission.graded(verdict), None)
            return verdict.status
        reserve_memory(problem)
        code, seed = submission.code, self.database.installation.seed
        verdict = self.executor.grade(problem, code, seed)
        self.database.write(record_pending, submission.graded(verdict), problem)
        return verdict.status
