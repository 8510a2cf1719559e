"""Where a submission's fault lies: given to its author by degrees, and to staff all at once."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from pydantic import BaseModel
from sqlalchemy import Connection

from mlkata.grading.locating.places import Change, Located, Place
from mlkata.service.errors import ForbiddenError, NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.rates import Rates, owner_of
from mlkata.service.jobs.scheduler import BATCHES, Scheduler, reserve_memory
from mlkata.service.learning.hint_state import PLACE_RUNGS, ProblemState
from mlkata.service.learning.records import Records
from mlkata.service.learning.results import VerdictWithCode
from mlkata.service.learning.saving import editing
from mlkata.service.threads import in_thread
from mlkata.store import assignments, progress, submissions
from mlkata.store.database import Database

FUNCTION, LINE, EXPRESSION, CHANGE = range(1, PLACE_RUNGS + 1)
NOT_SURE = Located(places=[])

_SEARCHES_AT_ONCE = 16
_WRONG = ("failed", "error", "timeout", "memory")
_OFF = "This problem is homework, so faults are not pointed out until its solution is released."


class ShownPlace(BaseModel):
    """As much of a place as the rung gives away. The rest is null."""

    part: str | None
    file: str | None
    function: str | None
    cell: int | None = None
    line: int | None = None
    line_text: str | None = None
    column: int | None = None
    """Where `expression` begins in `line_text`, counted from 1."""
    expression: str | None = None
    change: Change | None = None
    advice: str | None = None
    """The kind of change, in words."""

    @classmethod
    def at(cls, place: Place, level: int) -> "ShownPlace":
        rungs = {
            FUNCTION: ["part", "file", "function"],
            LINE: ["cell", "line", "line_text"],
            EXPRESSION: ["column", "expression"],
            CHANGE: ["change", "advice"],
        }
        names = [name for rung, group in rungs.items() if rung <= level for name in group]
        return cls(**{name: getattr(place, name) for name in names})


class LocationHint(BaseModel):
    """What the caller may see of a submission's faults."""

    places: list[ShownPlace] = []
    """Empty when we are not sure, and before the first rung."""
    level: int = 0
    """The rung reached: the function, the line, the expression, and then the kind of change."""
    of: int = PLACE_RUNGS
    is_unsure: bool = False
    """The search has been made, and proved nothing."""
    fixed_code: str | None = None
    """For staff, and for a learner who has passed or given up. So are the next two."""
    fixed_files: dict[str, str] = {}
    diff: list[str] = []

    @classmethod
    def of_rung(cls, found: Located, level: int) -> "LocationHint":
        if not found.places:
            return cls(is_unsure=True)
        shown = [ShownPlace.at(place, level) for place in found.places if level]
        # Two faults in one function are one place, until their lines are given.
        return cls(places=[it for n, it in enumerate(shown) if it not in shown[:n]], level=level)

    @classmethod
    def in_full(cls, found: Located) -> "LocationHint":
        fix = found.model_dump(exclude={"places"})
        return cls.of_rung(found, CHANGE).model_copy(update=fix)


@dataclass
class Locating:
    """Finds the faulty place in a submission, and gives it to the learner by degrees.

    A submission is searched when someone first asks, and what is found is stored with it.
    """

    access: Access
    database: Database
    executor: Executor
    scheduler: Scheduler
    rates: Rates
    records: Records
    _searches: dict[str, asyncio.Task[Located]] = field(default_factory=dict)

    async def next_rung(self, caller: Caller, submission_id: str) -> LocationHint:
        """Climbs one rung, which counts as a hint. Staff are given everything."""
        self.rates.take(caller, "runs")
        submission = await self.records.submission(caller, submission_id)
        sees_fix = await asyncio.to_thread(self._sees_fix, caller, submission)
        if submission.status not in _WRONG:
            return LocationHint()
        # A search has turns of its own, so that not even its owner's next verdict waits for it.
        found = await self._found(submission.id, f"{owner_of(caller)}\nsearching")
        if sees_fix or not found.places:
            return LocationHint.in_full(found)
        level = await asyncio.to_thread(self.database.write, _advance, submission, found)
        return LocationHint.of_rung(found, level)

    async def for_staff(
        self, submission_ids: Sequence[str], seconds: float | None = None
    ) -> dict[str, LocationHint]:
        """The searches that end within `seconds`. The rest go on, behind everyone's other work."""
        searches = {each: self._found(each, BATCHES) for each in submission_ids}
        if searches:
            await asyncio.wait(searches.values(), timeout=seconds)
        return {
            submission_id: LocationHint.in_full(NOT_SURE if it.exception() else it.result())
            for submission_id, it in searches.items()
            if it.done()
        }

    async def search_all(self, submission_ids: Sequence[str]) -> None:
        """A few at a time, so that batches are still graded meanwhile."""
        for start in range(0, len(submission_ids), _SEARCHES_AT_ONCE):
            await self.for_staff(submission_ids[start : start + _SEARCHES_AT_ONCE])

    @in_thread
    def reached(self, caller: Caller, submission: VerdictWithCode) -> LocationHint:
        """What has been given so far. It searches nothing, and climbs no rung."""
        sees_fix = self._sees_fix(caller, submission)
        found = self.database.read(submissions.located, submission.id)
        if not found:
            return LocationHint()
        if sees_fix or not found.places:
            return LocationHint.in_full(found)
        summary = self.database.read(progress.find, submission.learner, submission.problem)
        state = ProblemState.model_validate_json(summary.notes)
        return LocationHint.of_rung(found, state.code.level_at(found.places[0]))

    def _sees_fix(self, caller: Caller, submission: VerdictWithCode) -> bool:
        """Raises if the caller may not be shown even a place."""
        slug = submission.problem
        if submission.learner not in caller.person.records_for(slug):
            return True  # Only staff can read another's submission.
        problem = self.access.problem(caller, slug)
        summary = self.database.read(progress.find, submission.learner, slug)
        state = self.access.solution_state(problem, summary)
        if state != "withheld":
            return state == "earned"
        # A student can pose as a stranger, so one class's choice cannot overrule another's.
        if not all(it.locating for it in self.database.read(assignments.withholding, [slug])):
            raise ForbiddenError(_OFF)
        return summary.passed_at is not None

    def _found(self, submission_id: str, owner: str) -> asyncio.Future[Located]:
        """All who ask meanwhile share one search, which outlives a request that is dropped."""
        if submission_id not in self._searches:
            search = asyncio.create_task(self._search(submission_id, owner))
            search.add_done_callback(lambda _: self._searches.pop(submission_id))
            self._searches[submission_id] = search
        return asyncio.shield(self._searches[submission_id])

    async def _search(self, submission_id: str, owner: str) -> Located:
        stored = await asyncio.to_thread(self.database.read, submissions.located, submission_id)
        return stored or await self.scheduler.run(owner, partial(self._locate, submission_id))

    def _locate(self, submission_id: str) -> Located:
        submission = self.database.read(submissions.find, submission_id)
        if not submission:
            raise NotFoundError("This submission is no longer there.")
        if submission.verdict.status not in _WRONG or not submission.problem:
            return NOT_SURE
        problem = self.access.any_problem(submission.problem)
        reserve_memory(problem)
        seed = self.database.installation.seed
        found = self.executor.locate(problem, submission.code, seed) or NOT_SURE
        self.database.write(submissions.keep_located, submission_id, found)
        return found


def _advance(connection: Connection, submission: VerdictWithCode, found: Located) -> int:
    with editing(connection, submission.learner, submission.problem) as (_, state):
        return state.code.advance_at(found.places[0])
