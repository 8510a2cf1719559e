"""Checks uploaded versions in the background, and tries the class's submissions with them.

As with batches, the database is the queue and a version is leased, so any replica finishes what
another began. All checks have one owner in the scheduler, and go straight to its slow lane. So a
server runs one at a time, and no quick verdict waits for it.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from mlkata.catalog.loading import placed_in
from mlkata.service.errors import BusyError, NotFoundError
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.leasing import LeasingLoop
from mlkata.service.jobs.scheduler import BATCHES, Scheduler, reserve_memory
from mlkata.service.publishing.previews import untried
from mlkata.service.publishing.stored import StoredProblems, file_of, the_version
from mlkata.service.publishing.uploads import lines_of
from mlkata.store import problems, submissions
from mlkata.store.database import Database
from mlkata.store.errors import StorageError
from mlkata.store.problems import LeasedVersion, Scores, Version
from mlkata_sandbox.allowance import Allowance, allowing
from mlkata_sandbox.api import report_slow

Result = TypeVar("Result")

CHECK_SECONDS_PER_CPU_SECOND = 30
"""A check may take this many times the CPU time that the class's submissions may."""

_OWNER = "\nchecks"
_LEASE_SECONDS = 10.0
_POLL_SECONDS = 2.0
_MOST_TRIES = 3
_MOST_HELD = 8

log = logging.getLogger(__name__)


@dataclass
class Checks(LeasingLoop):
    """Leases the versions that wait to be checked, and stores what each check finds."""

    database: Database
    stored: StoredProblems
    executor: Executor
    scheduler: Scheduler
    _running: set[Allowance] = field(default_factory=set)

    async def run(self) -> None:
        """Runs until stopped. What it then holds is abandoned, and taken up by the next process."""
        async for held in self._rounds(_POLL_SECONDS):
            with suppress(StorageError):  # The backlog of batches reports an outage.
                for claim in await asyncio.to_thread(self._lease, held):
                    self._held[claim.version.id] = asyncio.create_task(self._take(claim))
        for task in self._held.values():
            task.cancel()
        for allowance in list(self._running):
            allowance.withdraw()

    def _lease(self, held: list[str]) -> list[LeasedVersion]:
        if held:
            self.database.write(problems.renew, held, _LEASE_SECONDS)
        due = [it for it in self.database.read(problems.due) if it not in held]
        taking = due[: _MOST_HELD - len(held)]
        claims = (self.database.write(problems.claim, it, _LEASE_SECONDS) for it in taking)
        return [claim for claim in claims if claim]

    async def _take(self, claim: LeasedVersion) -> None:
        version = claim.version
        try:
            if claim.tries > _MOST_TRIES:
                cause = f"The check was interrupted {_MOST_TRIES} times. The server's log says why."
                report = replace(version.report, errors=[cause])
                await asyncio.to_thread(
                    self.database.write, problems.save_report, version.id, report
                )
            else:
                if version.status == "checking":
                    await self._in_turn(_OWNER, partial(self._check, version))
                for submission_id in await asyncio.to_thread(self._to_try, version.id):
                    if not await self._in_turn(BATCHES, partial(self._try, version, submission_id)):
                        break
            await asyncio.to_thread(self.database.write, problems.finish, version.id)
        except NotFoundError:  # It was deleted meanwhile.
            pass
        except Exception:  # It is tried again once its lease has run out.
            log.exception("a problem was not checked", extra={"problem": version.slug})
        finally:
            del self._held[version.id]
            self.wake()

    async def _in_turn(self, owner: str, work: Callable[[], Result]) -> Result:
        """The version is held while the workers are away, so that costs it no try."""
        while True:
            try:
                return await self.scheduler.run(owner, work)
            except BusyError:
                await asyncio.sleep(_POLL_SECONDS)

    def _check(self, version: Version) -> None:
        report_slow()
        problem = self.stored.get(version.id)
        reserve_memory(problem)
        settings = self.database.read(problems.settings_of, version.class_id)
        with allowing(math.inf) as allowance:  # Only so that it can be withdrawn.
            self._running.add(allowance)
            try:
                result = self.executor.check(
                    problem, CHECK_SECONDS_PER_CPU_SECOND * settings.cpu_seconds
                )
            finally:
                self._running.remove(allowance)
        if self._is_stopping:
            return
        source = self.database.read(file_of, version, version.file_name)
        defects = placed_in(result.defects, source, Path(version.file_name))
        unfinished = [result.unfinished] if result.unfinished else []
        report = replace(
            version.report,
            errors=lines_of([*unfinished, *(it for it in defects if not it.is_warning)]),
            warnings=lines_of(it for it in defects if it.is_warning),
        )
        self.database.write(problems.save_report, version.id, report)

    def _to_try(self, version_id: str) -> list[str]:
        version = self.database.read(the_version, version_id)
        return self.database.read(untried, version) if version.status == "sound" else []

    def _try(self, version: Version, submission_id: str) -> bool:
        """Returns whether the version is still there."""
        if not (submission := self.database.read(submissions.find, submission_id)):
            return True
        problem = self.stored.get(version.id)
        reserve_memory(problem)
        verdict = self.executor.grade(problem, submission.code, self.database.installation.seed)
        scores = Scores(verdict.score, submissions.part_scores(verdict))
        return self.database.write(problems.save_scores, version.id, submission_id, scores)
