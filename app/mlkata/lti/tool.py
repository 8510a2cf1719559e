"""Puts the LTI tool together, and runs its work in the background."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from mlkata.lti.client import Client
from mlkata.lti.courses import Courses
from mlkata.lti.deep_linking import Chooser
from mlkata.lti.launches import Launches
from mlkata.lti.marks import MarkSender
from mlkata.lti.platforms import Platforms
from mlkata.lti.registration import Registrar
from mlkata.lti.roster import RosterReader
from mlkata.lti.signing import Signer
from mlkata.lti.status import CourseStatuses
from mlkata.service.identity.access import Access
from mlkata.store import lti_courses, lti_outbox
from mlkata.store.database import Database
from mlkata.store.errors import StorageError

POLL_SECONDS = 0.25

BackgroundJob = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


class Tool:
    """Everything that the LTI routes use, made once for the server."""

    def __init__(self, access: Access, database: Database) -> None:
        self._database = database
        self.platforms = Platforms(database)
        self.signer = Signer(database)
        self._client = client = Client(self.signer)
        self.launches = Launches(database, self.platforms, client)
        self.courses = Courses(access, database)
        self.chooser = Chooser(database, self.platforms, self.courses, self.signer)
        self.registrar = Registrar(self.platforms, client)
        self.status = CourseStatuses(database)
        self._marks = MarkSender(database, client)
        self._rosters = RosterReader(database, client)
        self._running: dict[str, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Sends marks and reads rosters. What is cut short on leaving is still due afterwards."""
        watching = asyncio.create_task(self._watch())
        try:
            yield
        finally:
            tasks = [watching, *self._running.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._client.close()

    async def _watch(self) -> None:
        while True:
            with suppress(StorageError):  # The server's health check reports that.
                for name, job in (await asyncio.to_thread(self._due)).items():
                    if name not in self._running:
                        self._running[name] = asyncio.create_task(self._run(name, job))
            await asyncio.sleep(POLL_SECONDS)

    def _due(self) -> dict[str, BackgroundJob]:
        """Each platform has its own jobs, so that a slow one holds up no other."""
        platforms = {it.id: it for it in self.platforms.listed()}
        jobs: dict[str, BackgroundJob] = {}
        if platforms:
            waiting = self._database.read(lti_outbox.platforms_with_marks_due)
            for platform_id in waiting & platforms.keys():
                jobs[f"marks {platform_id}"] = partial(self._marks.send_due, platforms[platform_id])
            for course in self._database.read(lti_courses.with_roster_due):
                if platform := platforms.get(course.platform_id):
                    job = partial(self._rosters.update, platform, course)
                    jobs.setdefault(f"roster {platform.id}", job)
        return jobs

    async def _run(self, name: str, job: BackgroundJob) -> None:
        try:
            await job()
        except Exception:
            log.exception("work for a course system failed")
        finally:
            del self._running[name]
