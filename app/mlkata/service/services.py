"""Puts the service together."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress

from mlkata.catalog.catalog import Catalog, UnknownProblemError
from mlkata.catalog.defects import DefectError
from mlkata.service.form_replies import FormReplies
from mlkata.service.identity.access import Access
from mlkata.service.identity.accounts import Accounts
from mlkata.service.identity.permissions import Permissions
from mlkata.service.identity.sessions import Sessions
from mlkata.service.jobs.backlog import Backlog
from mlkata.service.jobs.capacity import Capacity
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.metrics import Metrics
from mlkata.service.jobs.preparing import Preparer
from mlkata.service.jobs.rates import Rates
from mlkata.service.jobs.scheduler import Scheduler
from mlkata.service.learning.coaching import Coaching
from mlkata.service.learning.library import Library
from mlkata.service.learning.locating import Locating
from mlkata.service.learning.practice import Practice
from mlkata.service.learning.records import Records
from mlkata.service.learning.results import Health
from mlkata.service.publishing.checks import Checks
from mlkata.service.publishing.problems import ClassProblems
from mlkata.service.teaching.assignments import Assignments
from mlkata.service.teaching.batches import Batches
from mlkata.service.teaching.classes import Classes
from mlkata.service.teaching.dashboards import Dashboards
from mlkata.service.teaching.exports import Exports
from mlkata.service.teaching.gradebook import store_missing_marks
from mlkata.service.teaching.members import Members
from mlkata.service.teaching.overrides import Overrides
from mlkata.service.teaching.reports import Reports
from mlkata.service.teaching.rosters import Rosters
from mlkata.service.teaching.uploaded_work import Uploads
from mlkata.service.teaching.wrong_answers import WrongAnswers
from mlkata.service.threads import in_thread
from mlkata.store.database import Database

QUIET_SECONDS = 0.25
REQUEST_THREADS = 32  # More than uploads can occupy, so that pages never wait behind them.

log = logging.getLogger(__name__)


class Services:
    """Every service, made once for the server. A route gets it from `services_of`."""

    def __init__(
        self,
        catalog: Catalog,
        database: Database,
        executor: Executor,
        *,
        rate_limit: int,
        capacity: Capacity,
        show_defects: bool,
    ) -> None:
        database.write(store_missing_marks)
        self._catalog, self._executor = catalog, executor
        self._scheduler = scheduler = Scheduler(capacity)
        access = Access(catalog, database, show_defects=show_defects)
        rates = Rates(rate_limit)
        self.access, self.database = access, database
        self.cookie_secret = database.installation.cookie_secret
        self.metrics = Metrics(scheduler, database)
        self._preparer = Preparer(executor, scheduler, database.installation.seed)
        self.library = Library(access, executor, self._preparer)
        self.practice = Practice(access, database, executor, scheduler, rates, self.metrics)
        self.coaching = Coaching(access, database, rates)
        self.records = Records(access, database)
        self.locating = Locating(access, database, executor, scheduler, rates, self.records)
        self.wrong_answers = WrongAnswers(database, self.locating)
        self.accounts = Accounts(database, rates)
        self.form_replies = FormReplies(database, Rates(rate_limit))
        self.sessions = Sessions(database)
        self.permissions = Permissions(database)
        self._backlog = Backlog(access, database, executor, scheduler, self.metrics)
        self.batches = Batches(access, database, self._backlog.wake)
        self.reports = Reports(database)
        self.uploads = Uploads(database)
        self.exports = Exports(database)
        self.classes = Classes(database)
        self.rosters = Rosters(database)
        self.members = Members(database)
        self.assignments = Assignments(access, database, self._backlog.wake)
        self.overrides = Overrides(access, database)
        self._checks = Checks(database, access.stored, executor, scheduler)
        self.class_problems = ClassProblems(access, database, self._checks.wake, self._backlog.wake)
        self.dashboards = Dashboards(access, database)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Grades batches in the background. On leaving, running jobs are finished and recorded."""
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(REQUEST_THREADS))
        backlog = asyncio.create_task(self._backlog.run())
        checks = asyncio.create_task(self._checks.run())
        reading = asyncio.create_task(self._read_catalog())
        preparing = asyncio.create_task(self._preparer.run())
        try:
            yield
        finally:
            reading.cancel()
            preparing.cancel()
            self._backlog.stop()
            self._checks.stop()
            await backlog
            await checks
            await asyncio.to_thread(self._scheduler.close)

    @in_thread
    def health(self) -> Health:
        sandbox, database = self._executor.is_healthy(), self.database.is_healthy()
        status = "ok" if sandbox and database else "failing"
        return Health(status=status, sandbox=sandbox, database=database)

    async def _read_catalog(self) -> None:
        """Reads the files in quiet moments, so that neither start-up nor a verdict waits."""
        for slug in self._catalog.slugs():
            while self._scheduler.quiet_seconds < QUIET_SECONDS:
                await asyncio.sleep(QUIET_SECONDS)
            with suppress(DefectError, UnknownProblemError):
                await asyncio.to_thread(self._catalog.get, slug)
        for defect in await asyncio.to_thread(self._catalog.defects):
            log.error("broken problem", extra={"fault": str(defect)})
        gc.freeze()  # The problems last as long as the process, so the collector can skip them.
