"""Accepting a batch, and reading its results. `backlog` grades it."""

import asyncio
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection

from mlkata.classroom.intake.files import IntakeError, NamedStream
from mlkata.classroom.intake.intake import Intake
from mlkata.classroom.intake.layout import Layout
from mlkata.code import Code
from mlkata.grading.verdict import CodeError, Verdict
from mlkata.limits import BATCH_SUBMISSIONS, MIB, UPLOAD_BYTES, TooLargeError, check_code_size
from mlkata.service.errors import (
    BusyError,
    ForbiddenError,
    InvalidError,
    NotFoundError,
    ServiceError,
)
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import (
    Caller,
    Rank,
    checked_name,
    encodable,
    is_id,
    new_id,
    one_line,
)
from mlkata.service.identity.permissions import Action, Thing, require
from mlkata.service.identity.person import is_record_name
from mlkata.service.learning.results import BatchState
from mlkata.service.teaching.classes import the_class
from mlkata.service.threads import in_thread
from mlkata.store import batches, classes, people
from mlkata.store.batches import Batch
from mlkata.store.database import Database
from mlkata.submission import Submission

PAGE = 200
UPLOADS_AT_ONCE = 16
UPLOAD_RETRY_SECONDS = 2
QUEUE_RETRY_SECONDS = 30


@dataclass
class Batches:
    access: Access
    database: Database
    on_accepted: Callable[[], None]
    _arriving: int = 0

    @contextmanager
    def receiving(self) -> Iterator[None]:
        """Bounds the memory that uploads take while they arrive and are read."""
        if self._arriving >= UPLOADS_AT_ONCE:
            raise BusyError("Other batches are being uploaded.", UPLOAD_RETRY_SECONDS)
        self._arriving += 1
        try:
            yield
        finally:
            self._arriving -= 1

    async def from_entries(
        self,
        caller: Caller,
        entries: Sequence[object],
        idempotency_key: str | None,
        class_id: str | None = None,
    ) -> BatchState:
        """Each entry should be a dict of problem, learner and code. A bad one fails alone."""
        _check_count(len(entries))
        items = (self._entry(caller, entry) for entry in entries)
        return await self._accept(caller, items, idempotency_key, class_id)

    async def from_upload(
        self,
        caller: Caller,
        uploads: Sequence[NamedStream],
        slugs: Sequence[str],
        layout: Layout,
        idempotency_key: str | None = None,
        class_id: str | None = None,
    ) -> BatchState:
        """Without slugs, problems are recognised by the names of their functions."""
        items = self._unpack(caller, uploads, slugs, layout)
        return await self._accept(caller, items, idempotency_key, class_id)

    @in_thread
    def state(self, batch_id: str) -> BatchState:
        batch = is_id(batch_id) and self.database.read(batches.find, batch_id)
        if not batch:
            raise NotFoundError("There is no batch with this id.")
        return self.database.read(_state, batch)

    def results(self, state: BatchState, offset: int, limit: int) -> Iterator[Sequence[str]]:
        """The verdicts so far as JSON, in the order sent. Blocking, a page at a time."""
        stop = min(state.total, offset + limit)
        for start in range(offset, stop, PAGE):
            yield self.database.read(batches.verdicts, state.id, start, min(start + PAGE, stop))

    async def _accept(
        self,
        caller: Caller,
        items: Iterable[Submission],
        idempotency_key: str | None,
        class_id: str | None,
    ) -> BatchState:
        state = await asyncio.to_thread(self._store, caller, items, idempotency_key, class_id)
        self.on_accepted()
        return state

    def _store(
        self,
        caller: Caller,
        items: Iterable[Submission],
        idempotency_key: str | None,
        class_id: str | None,
    ) -> BatchState:
        class_id = self.database.read(_class_of_batch, caller, class_id)
        rows: list[Submission] = []
        content, size = hashlib.sha256(), 0
        for submission in items:
            sent = (submission.learner, submission.problem, submission.code.listing)
            content.update(repr(sent).encode())
            size += len(submission.code.listing.encode())
            if size > UPLOAD_BYTES:
                raise TooLargeError(f"A batch may hold {UPLOAD_BYTES // MIB} MiB of code in all.")
            rows.append(submission)
            _check_count(len(rows))
        if class_id and not caller.is_administrator:
            self.database.read(_check_reach, caller, class_id, rows)
        batch_id = new_id(caller.administrator or class_id or "", idempotency_key)
        batch = Batch(
            batch_id, caller.staff_name, content.hexdigest(), len(rows), class_id=class_id
        )
        return self.database.write(_add_once, batch, rows)

    def _entry(self, caller: Caller, entry: object) -> Submission:
        fields = entry if isinstance(entry, dict) else {}
        slug, code = fields.get("problem"), fields.get("code")
        problem, learner = one_line(slug) if isinstance(slug, str) else "", caller.person.id
        try:
            learner = checked_name(fields.get("learner", learner), "learner")
            if not (isinstance(slug, str) and isinstance(code, str)):
                raise InvalidError("Each submission needs `problem` and `code`, both as text.")
            self.access.problem(caller, slug)
            check_code_size(code)
        except (ServiceError, TooLargeError) as error:
            return Submission(learner=learner, problem=problem).graded(refused(problem, error))
        return Submission(learner=learner, problem=problem, code=Code.of(encodable(code)))

    def _unpack(
        self, caller: Caller, uploads: Sequence[NamedStream], slugs: Sequence[str], layout: Layout
    ) -> Iterator[Submission]:
        assigned = [self.access.problem(caller, slug) for slug in dict.fromkeys(slugs)]
        try:
            intake = Intake.of_uploads(uploads, layout)
        except IntakeError as error:
            raise InvalidError(str(error)) from None
        if assigned:
            yield from intake.assigned(assigned)
        else:
            yield from intake.recognised(self.access.problems(caller))


def refused(slug: str, error: Exception) -> Verdict:
    """The result that stands in the place of an item that cannot be graded."""
    is_theirs = isinstance(error, InvalidError | NotFoundError | TooLargeError)
    return Verdict(
        problem=slug,
        problem_version="",
        status="error" if is_theirs else "grader_error",
        score=0 if is_theirs else None,
        summary=str(error),
        error=CodeError(type=type(error).__name__, message=str(error)),
    )


def _class_of_batch(connection: Connection, caller: Caller, class_id: str | None) -> str | None:
    """An instructor's batch belongs to a class, which need not be named if they run only one."""
    if class_id:
        require(connection, caller, Action.MANAGE, Thing("class", class_id))
        return the_class(connection, class_id).id
    if caller.is_administrator:
        return None
    run = {it.class_id for it in caller.teaching if caller.rank_in(it.class_id) == Rank.INSTRUCTOR}
    if len(run) != 1:
        raise InvalidError("Say which of your classes this upload is for, with `class`.")
    return run.pop()


def _check_reach(
    connection: Connection, caller: Caller, class_id: str, rows: Sequence[Submission]
) -> None:
    """Staff may add work to their own students' records, and to nobody else's."""
    own = {caller.person.id, *(it.learner for it in classes.members_of(connection, class_id))}
    for learner in {row.learner for row in rows} - own:
        if is_record_name(learner) or people.is_known(connection, learner):
            raise ForbiddenError(f"The learner {learner!r} is not in this class.")


def _check_count(count: int) -> None:
    if count > BATCH_SUBMISSIONS:
        raise TooLargeError(f"A batch may hold {BATCH_SUBMISSIONS:,} submissions.")


def _add_once(connection: Connection, batch: Batch, rows: Sequence[Submission]) -> BatchState:
    earlier = batches.find(connection, batch.id)
    if not earlier:
        if batches.count_pending(connection) + batch.total > BATCH_SUBMISSIONS:
            raise BusyError("Earlier batches fill the queue.", QUEUE_RETRY_SECONDS)
        batches.add(connection, batch, rows)
    elif earlier != batch:
        raise InvalidError("This Idempotency-Key was already used for a different batch.")
    return _state(connection, batch)


def _state(connection: Connection, batch: Batch) -> BatchState:
    pending = batches.count_pending(connection, batch.id)
    return BatchState(
        id=batch.id,
        status="running" if pending else "done",
        total=batch.total,
        graded=batch.total - pending,
    )
