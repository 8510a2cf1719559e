"""Accepting a batch, and reading its results. `backlog` grades it."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from mlkata.classroom.intake.files import IntakeError, NamedStream, uploaded_files
from mlkata.classroom.intake.intake import Intake
from mlkata.classroom.intake.layout import Layout
from mlkata.classroom.points import PointsError, PointsScheme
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
from mlkata.service.teaching.classes import the_assignment, the_class
from mlkata.service.teaching.crediting import add_batch
from mlkata.service.teaching.gradebook import update_marks_in
from mlkata.service.threads import in_thread
from mlkata.store import batches, classes, people, uploaded_work
from mlkata.store.batches import Batch
from mlkata.store.database import Database
from mlkata.submission import Submission

PAGE = 200
UPLOADS_AT_ONCE = 16
UPLOAD_RETRY_SECONDS = 2
QUEUE_RETRY_SECONDS = 30


@dataclass(frozen=True, kw_only=True)
class BatchOptions:
    """What is said about a batch besides its content. The last three concern files only."""

    name: str | None = None
    class_id: str | None = None
    assignment_id: str | None = None
    """The work counts in this assignment, which gives the class, the problems and their points."""
    idempotency_key: str | None = None
    slugs: Sequence[str] = ()
    """Without any, problems are recognised by the names of their functions."""
    points: Sequence[str] = ()
    layout: Layout = Layout.AUTO


@dataclass
class Batches:
    """Puts batches on disk, each whole or not at all."""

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
        self, caller: Caller, entries: Sequence[object], options: BatchOptions
    ) -> BatchState:
        """Each entry should be a dict of problem, learner and code. A bad one fails alone."""
        _check_count(len(entries))
        options = await self._completed(caller, options)
        slugs = options.slugs if options.assignment_id else None
        items = (self._entry(caller, entry, slugs) for entry in entries)
        return await self._accept(caller, items, options)

    async def from_upload(
        self, caller: Caller, streams: Sequence[NamedStream], options: BatchOptions
    ) -> BatchState:
        options = await self._completed(caller, options)
        intake = await self._intake(caller, streams, options)
        return await self._accept(caller, intake.submissions(), options, intake.notes)

    @in_thread
    def state(self, batch_id: str) -> BatchState:
        batch = is_id(batch_id) and self.database.read(batches.find, batch_id)
        if not batch:
            raise NotFoundError("There is no batch with this id.")
        return self.database.read(_state, batch)

    @in_thread
    def assignment_of(self, batch_id: str) -> str | None:
        """The id of the assignment that a batch counts in, if it does."""
        return (
            self.database.read(uploaded_work.assignment_of, batch_id) if is_id(batch_id) else None
        )

    def results(self, state: BatchState, offset: int, limit: int) -> Iterator[Sequence[str]]:
        """The verdicts so far as JSON, in the order sent. Blocking, a page at a time."""
        stop = min(state.total, offset + limit)
        for start in range(offset, stop, PAGE):
            yield self.database.read(batches.verdicts, state.id, start, min(start + PAGE, stop))

    @in_thread
    def _completed(self, caller: Caller, options: BatchOptions) -> BatchOptions:
        """The options, with those that the assignment gives."""
        if options.assignment_id is None:
            return options
        thing = Thing("assignment", options.assignment_id)
        self.database.read(require, caller, Action.MANAGE, thing)
        assignment = self.database.read(the_assignment, options.assignment_id)
        if options.class_id not in (None, assignment.class_id):
            raise InvalidError("The assignment is another class's. Leave out `class`.")
        if options.points or (options.slugs and set(options.slugs) != set(assignment.problems)):
            raise InvalidError(
                "The assignment gives the problems and their points, so choose neither here."
            )
        return replace(options, class_id=assignment.class_id, slugs=list(assignment.problems))

    async def _accept(
        self,
        caller: Caller,
        items: Iterable[Submission],
        options: BatchOptions,
        notes: Sequence[str] = (),
    ) -> BatchState:
        state = await self._store(caller, items, options, notes)
        self.on_accepted()
        return state

    @in_thread
    def _store(
        self,
        caller: Caller,
        items: Iterable[Submission],
        options: BatchOptions,
        notes: Sequence[str],
    ) -> BatchState:
        class_id = self.database.read(_class_of_batch, caller, options.class_id)
        rows: list[Submission] = []
        content, size = hashlib.sha256(), 0
        content.update(",".join(options.points).encode(errors="replace"))
        content.update((options.assignment_id or "").encode())
        counted: set[int] = set()
        for submission in items:
            listing = submission.code.listing
            content.update(repr((submission.learner, submission.problem, listing)).encode())
            if id(submission.code) not in counted:  # A student's problems share their files.
                counted.add(id(submission.code))
                size += len(listing.encode())
            if size > UPLOAD_BYTES:
                raise TooLargeError(f"A batch may hold {UPLOAD_BYTES // MIB} MiB of code in all.")
            rows.append(submission)
            _check_count(len(rows))
        if class_id and not (caller.is_administrator or options.assignment_id):
            self.database.read(_check_reach, caller, class_id, rows)
        batch = Batch(
            id=new_id(caller.administrator or class_id or "", options.idempotency_key),
            key_name=caller.staff_name,
            digest=content.hexdigest(),
            total=len(rows),
            name=one_line(options.name or "").strip() or None,
            notes=notes,
            class_id=class_id,
        )
        return self.database.write(_add_once, batch, rows, options.assignment_id)

    def _entry(self, caller: Caller, entry: object, slugs: Sequence[str] | None) -> Submission:
        fields = entry if isinstance(entry, dict) else {}
        slug, code = fields.get("problem"), fields.get("code")
        problem, learner = one_line(slug) if isinstance(slug, str) else "", caller.person.id
        try:
            learner = checked_name(fields.get("learner", learner), "learner")
            if not (isinstance(slug, str) and isinstance(code, str)):
                raise InvalidError("Each submission needs `problem` and `code`, both as text.")
            refuse_unknown(fields, known={"problem", "learner", "code"})
            self.access.problem(caller, slug)
            if slugs is not None and slug not in slugs:
                raise InvalidError(f"The assignment has no problem called {slug!r}.")
            check_code_size(code)
        except (ServiceError, TooLargeError) as error:
            return Submission(learner=learner, problem=problem).graded(refused(problem, error))
        return Submission(learner=learner, problem=problem, code=Code.of(encodable(code)))

    @in_thread
    def _intake(
        self, caller: Caller, streams: Sequence[NamedStream], options: BatchOptions
    ) -> Intake:
        assigned = [self.access.problem(caller, slug) for slug in dict.fromkeys(options.slugs)]
        problems = assigned or self.access.problems(caller)
        try:
            points = PointsScheme(options.points)
            points.check([problem.slug for problem in problems])
            files = uploaded_files(streams)
            return Intake(
                files, problems, is_assigned=bool(assigned), layout=options.layout, points=points
            )
        except (IntakeError, PointsError) as error:
            raise InvalidError(str(error)) from None


def refuse_unknown(fields: Mapping[str, object], known: set[str]) -> None:
    """A misspelt `learner` would otherwise put the work under the sender's own name."""
    if unknown := sorted(fields.keys() - known):
        raise InvalidError(f"The field `{one_line(unknown[0])}` is not known.")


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


def _add_once(
    connection: Connection, batch: Batch, rows: Sequence[Submission], assignment_id: str | None
) -> BatchState:
    earlier = batches.find(connection, batch.id)
    if not earlier:
        if batches.count_pending(connection) + batch.total > BATCH_SUBMISSIONS:
            raise BusyError("Earlier batches fill the queue.", QUEUE_RETRY_SECONDS)
        if assignment_id:
            batch = add_batch(connection, the_assignment(connection, assignment_id), batch, rows)
        else:
            batches.add(connection, batch, rows)
            update_marks_in(connection, {row.learner for row in rows}, None, "Work was uploaded")
    elif (earlier.digest, earlier.class_id) != (batch.digest, batch.class_id):
        raise InvalidError("This Idempotency-Key was already used for a different batch.")
    return _state(connection, earlier or batch)


def _state(connection: Connection, batch: Batch) -> BatchState:
    pending = batches.count_pending(connection, batch.id)
    return BatchState(
        id=batch.id,
        status="running" if pending else "done",
        total=batch.total,
        graded=batch.total - pending,
        name=batch.name,
        notes=list(batch.notes or ()),
    )
