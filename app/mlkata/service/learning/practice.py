"""Submitting, running and plotting a learner's code. Each takes one turn on one thread."""

import asyncio
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

from sqlalchemy.exc import IntegrityError

from mlkata.code import Code
from mlkata.grading.verdict import Picture, RunResult
from mlkata.limits import check_code_size
from mlkata.service.errors import BusyError, InvalidError, NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, encodable, new_id
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.metrics import Metrics
from mlkata.service.jobs.rates import Rates
from mlkata.service.jobs.scheduler import Scheduler
from mlkata.service.learning.recording import record
from mlkata.service.learning.results import Submission
from mlkata.store import submissions
from mlkata.store.database import Database
from mlkata.store.submissions import Receipt


@dataclass
class Practice:
    access: Access
    database: Database
    executor: Executor
    scheduler: Scheduler
    rates: Rates
    metrics: Metrics
    _in_flight: dict[str, asyncio.Event] = field(default_factory=dict)

    async def submit(
        self, caller: Caller, slug: str, code: str, idempotency_key: str | None = None
    ) -> Submission:
        """Returns once the verdict is on disk."""
        receipt = Receipt(
            id=new_id(caller.learner, idempotency_key),
            learner=caller.learner,
            problem=slug,
            created_at=datetime.now(UTC),
            code=Code.of(_checked(code)),
        )
        if idempotency_key:
            return await self._submit_once(caller, receipt)
        return await self._submit(caller, receipt)

    async def run(self, caller: Caller, slug: str, code: str, call: str | None = None) -> RunResult:
        files, call = Code.of(_checked(code)), _checked(call or "").strip() or None

        def work() -> RunResult:
            return self.executor.run(self.access.problem(caller, slug), files, call)

        self.rates.take(caller, "runs")
        return await self.scheduler.run(caller.learner, work)

    async def plot(self, caller: Caller, slug: str, code: str) -> Picture:
        files = Code.of(_checked(code))

        def work() -> Picture:
            problem = self.access.problem(caller, slug)
            if not problem.plot:
                raise NotFoundError("This problem has no plot.")
            with self.access.guarding_defects(slug):
                return self.executor.plot(problem, files)

        self.rates.take(caller, "runs")
        return await self.scheduler.run(caller.learner, work)

    async def _submit(self, caller: Caller, receipt: Receipt) -> Submission:
        self.rates.take(caller, "submissions")
        submission = await self.scheduler.run(caller.learner, partial(self._grade, caller, receipt))
        self.rates.charge_for_storage(
            caller, len(receipt["code"].listing.encode()) + len(submission.as_json)
        )
        caller.has_record = True
        self.metrics.count_verdict(submission.status)
        return submission

    def _grade(self, caller: Caller, receipt: Receipt) -> Submission:
        problem = self.access.problem(caller, receipt["problem"])
        seed = self.database.installation.seed
        verdict = self.executor.grade(problem, receipt["code"], seed)
        return self.database.write(record, receipt, problem, verdict)

    async def _submit_once(self, caller: Caller, receipt: Receipt) -> Submission:
        """A retry waits for the first try, if that is still running, and gets its verdict."""
        while first_try := self._in_flight.get(receipt["id"]):
            await first_try.wait()
        self._in_flight[receipt["id"]] = asyncio.Event()
        try:
            stored = await asyncio.to_thread(self.database.read, submissions.find, receipt["id"])
            if not stored:
                return await self._submit(caller, receipt)
        except IntegrityError:  # Another replica had the first try, and recorded it meanwhile.
            raise BusyError("This submission is already being graded.", 1) from None
        finally:
            self._in_flight.pop(receipt["id"]).set()
        submission = Submission.model_validate_json(stored.verdict)
        if (submission.problem, stored.code) != (receipt["problem"], receipt["code"]):
            raise InvalidError("This Idempotency-Key was already used for a different submission.")
        return submission


def _checked(code: str) -> str:
    check_code_size(code)
    return encodable(code)
