"""Submitting, running and plotting a learner's code. Each takes one turn on one thread."""

import asyncio
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

from sqlalchemy.exc import IntegrityError

from mlkata.grading.verdict import Picture, RunResult
from mlkata.limits import check_code_size
from mlkata.service.access import Access
from mlkata.service.caller import Caller, encodable, new_id
from mlkata.service.errors import BusyError, InvalidError, NotFoundError
from mlkata.service.executor import Executor, OnSlow
from mlkata.service.metrics import Metrics
from mlkata.service.rates import Rates
from mlkata.service.recording import record
from mlkata.service.results import Submission
from mlkata.service.scheduler import Scheduler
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
            code=_checked(code),
        )
        if idempotency_key:
            return await self._submit_once(caller, receipt)
        return await self._submit(caller, receipt)

    async def run(self, caller: Caller, slug: str, code: str, call: str | None = None) -> RunResult:
        code, call = _checked(code), _checked(call or "").strip() or None

        def work(on_slow: OnSlow) -> RunResult:
            return self.executor.run(self.access.problem(caller, slug), code, call, on_slow)

        self.rates.take(caller, "runs")
        return await self.scheduler.run(caller.learner, work)

    async def plot(self, caller: Caller, slug: str, code: str) -> Picture:
        code = _checked(code)

        def work(on_slow: OnSlow) -> Picture:
            problem = self.access.problem(caller, slug)
            if not problem.plot:
                raise NotFoundError("This problem has no plot.")
            with self.access.guarding_faults(slug):
                return self.executor.plot(problem, code, on_slow)

        self.rates.take(caller, "runs")
        return await self.scheduler.run(caller.learner, work)

    async def _submit(self, caller: Caller, receipt: Receipt) -> Submission:
        self.rates.take(caller, "submissions")
        submission = await self.scheduler.run(caller.learner, partial(self._grade, caller, receipt))
        self.rates.charge_for_storage(
            caller, len(receipt["code"].encode()) + len(submission.as_json)
        )
        caller.has_record = True
        self.metrics.count_verdict(submission.status)
        return submission

    def _grade(self, caller: Caller, receipt: Receipt, on_slow: OnSlow) -> Submission:
        problem = self.access.problem(caller, receipt["problem"])
        seed = self.database.installation.seed
        verdict = self.executor.grade(problem, receipt["code"], seed, on_slow)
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
