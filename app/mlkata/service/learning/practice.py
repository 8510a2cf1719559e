"""Submitting, running and plotting a learner's code. Each takes one turn on one thread."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from mlkata.catalog.parts import plots_of
from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading.tracing import TracedRun, count_examples
from mlkata.grading.verdict import Picture, RunResult
from mlkata.limits import CODE_BYTES, KIB, TooLargeError, check_code_size
from mlkata.service.errors import BusyError, InvalidError, NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, encodable, new_id
from mlkata.service.identity.person import Person
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.metrics import Metrics
from mlkata.service.jobs.rates import Rates, crowd_of, owner_of
from mlkata.service.jobs.scheduler import Scheduler, reserve_memory
from mlkata.service.learning.saving import record
from mlkata.service.learning.sent_files import SentFiles, read_sent
from mlkata.service.learning.transfers import copy_submission
from mlkata.service.teaching import handing_in
from mlkata.store import submissions
from mlkata.store.database import Database
from mlkata.submission import GradedSubmission, RecordedVerdict, Submission


@dataclass
class Practice:
    """Takes a learner's code from a route to the executor. `submit` also records the verdict."""

    access: Access
    database: Database
    executor: Executor
    scheduler: Scheduler
    rates: Rates
    metrics: Metrics
    _in_flight: dict[str, asyncio.Event] = field(default_factory=dict)

    async def submit(
        self,
        caller: Caller,
        slug: str,
        code: str | SentFiles,
        idempotency_key: str | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> RecordedVerdict:
        """Grades the code, and returns once the verdict is on disk with any written answers."""
        submission = Submission(
            id=new_id(caller.person.id, idempotency_key),
            learner=caller.person.record_for(slug),
            problem=slug,
        )
        files, remarks = await self._read(caller, slug, code)
        submission = replace(submission, code=_with_answers(files, answers or {}), remarks=remarks)
        if idempotency_key:
            return await self._submit_once(caller, submission, idempotency_key)
        return await self._submit(caller, submission)

    async def run(
        self, caller: Caller, slug: str, code: str | SentFiles, call: str | None = None
    ) -> RunResult:
        call = _checked(call or "").strip() or None
        files, remarks = await self._read(caller, slug, code)

        def work() -> RunResult:
            result = self.executor.run(self._problem(caller, slug), files, call)
            return result.model_copy(update={"remarks": [*remarks, *result.remarks]})

        self.rates.take(caller, "runs")
        return await self.scheduler.run(owner_of(caller), work)

    async def trace(
        self,
        caller: Caller,
        slug: str,
        code: str | SentFiles | Code,
        call: str | None = None,
        example: int | None = None,
    ) -> TracedRun:
        """A run, with what each line computed in the call, or else in one example."""
        call = _checked(call or "").strip() or None
        if call and example is not None:
            raise InvalidError("A trace is of one call, so give either `call` or `example`.")
        files, remarks = await self._read(caller, slug, code)

        def work() -> TracedRun:
            problem = self._problem(caller, slug)
            count = count_examples(problem)
            if example is not None and not 1 <= example <= count:
                raise InvalidError(f"There is no example {example}: this problem has {count}.")
            result = self.executor.trace(problem, files, call, example)
            return result.model_copy(update={"remarks": [*remarks, *result.remarks]})

        self.rates.take(caller, "runs")
        return await self.scheduler.run(owner_of(caller), work)

    async def plot(
        self, caller: Caller, slug: str, code: str | SentFiles, part: str | None = None
    ) -> Picture:
        """The plot of the named part, or else the problem's first."""
        files, _ = await self._read(caller, slug, code)

        def work() -> Picture:
            problem = self._problem(caller, slug)
            plots = plots_of(problem)
            plotted = plots.get(part) if part else next(iter(plots.values()), None)
            if not plotted:
                raise NotFoundError(f"This {'part' if part else 'problem'} has no plot.")
            with self.access.guarding_defects(slug):
                return self.executor.plot(plotted, files)

        self.rates.take(caller, "runs")
        return await self.scheduler.run(owner_of(caller), work)

    async def _read(
        self, caller: Caller, slug: str, code: str | SentFiles | Code
    ) -> tuple[Code, tuple[str, ...]]:
        """The code, and remarks on it. Reading files is work, so it takes a turn of its own."""
        if isinstance(code, Code):
            return code, ()
        if isinstance(code, str):
            return Code.of(_checked(code)), ()
        self.rates.take(caller, "runs")
        return await self.scheduler.run(
            owner_of(caller), lambda: read_sent(code, self.access.problem(caller, slug).function)
        )

    async def _submit(self, caller: Caller, submission: Submission) -> RecordedVerdict:
        self.rates.take(caller, "submissions")
        if handing_in.is_homework(caller.person, submission.problem):
            receiving = partial(self.database.write, handing_in.receive, caller.person, submission)
            submission = await asyncio.to_thread(receiving)
        verdict = await self.scheduler.run(
            owner_of(caller), partial(self._grade, caller, submission)
        )
        self.rates.charge_for_storage(
            caller, len(submission.code.listing.encode()) + len(verdict.as_json)
        )
        self.metrics.count_verdict(verdict.status)
        return verdict

    def _grade(self, caller: Caller, submission: Submission) -> RecordedVerdict:
        problem = self._problem(caller, submission.problem)
        _check_answers(problem, submission.code)
        seed = self.database.installation.seed
        verdict = self.executor.grade(problem, submission.code, seed)
        return self.database.write(
            _record_in_all, caller.person, submission.graded(verdict), problem
        )

    def _problem(self, caller: Caller, slug: str) -> Problem:
        """The problem, once there is memory to run it."""
        problem = self.access.problem(caller, slug)
        reserve_memory(problem)
        return problem

    async def _submit_once(
        self, caller: Caller, submission: Submission, key: str
    ) -> RecordedVerdict:
        """A retry waits for the first try, if that is still running, and gets its verdict."""
        # Without a cookie, the address and the code stand in for a name. The retry is given no
        # cookie for the first try's record, since a stranger could have chosen the same key.
        sent = f"{crowd_of(caller)}\n{submission.problem}\n{submission.code.model_dump_json()}"
        newcomer_id = new_id(sent, key)
        if not caller.has_record:
            submission = replace(submission, id=newcomer_id)
        while first_try := self._in_flight.get(submission.id):
            await first_try.wait()
        self._in_flight[submission.id] = asyncio.Event()
        try:
            stored = await asyncio.to_thread(
                self.database.read, _first_try, submission, newcomer_id
            )
            if not stored:
                return await self._submit(caller, submission)
        except IntegrityError:  # Another replica had the first try, and recorded it meanwhile.
            raise BusyError("This submission is already being graded.", 1) from None
        finally:
            self._in_flight.pop(submission.id).set()
        if (stored.problem, stored.code) != (submission.problem, submission.code):
            raise InvalidError("This Idempotency-Key was already used for a different submission.")
        return stored.verdict


def _first_try(
    connection: Connection, retry: Submission, newcomer_id: str
) -> GradedSubmission | None:
    """The first try may be the one that earned the cookie with which the retry comes."""
    if stored := submissions.find(connection, retry.id):
        return stored
    stored = submissions.find(connection, newcomer_id)
    return stored if stored and stored.learner == retry.learner else None


def _record_in_all(
    connection: Connection, person: Person, submission: GradedSubmission, problem: Problem
) -> RecordedVerdict:
    if person.students:  # The problem may have been assigned while this was being graded.
        person = Person.holding(connection, person.id, person.members)
    if not handing_in.is_homework(person, problem.slug):
        return record(connection, submission, problem)
    handing_in.admit(connection, person, submission)
    verdict = record(connection, submission, problem)
    for other in person.records_for(problem.slug):
        if other != submission.learner:
            copy_submission(connection, submission.id, problem.slug, other)
    handing_in.count(connection, person, problem.slug)
    return verdict


def _with_answers(code: Code, answers: Mapping[str, str]) -> Code:
    written = {encodable(part): encodable(text) for part, text in answers.items() if text.strip()}
    if sum(len((part + text).encode()) for part, text in written.items()) > CODE_BYTES:
        raise TooLargeError(f"The written answers are longer than {CODE_BYTES // KIB} KiB in all.")
    return Code(files=code.files, answers=written) if written else code


def _check_answers(problem: Problem, code: Code) -> None:
    """An answer under a mistyped id would never be marked."""
    written = [part.id for part in problem.parts if part.written]
    for part in code.answers.keys() - written:
        known = f"Its written parts are: {', '.join(written)}." if written else "It has none."
        raise InvalidError(f"This problem has no written part called {part[:80]!r}. {known}")


def _checked(code: str) -> str:
    check_code_size(code)
    return encodable(code)
