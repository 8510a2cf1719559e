"""Setting homework: its problems and due time, extensions, releasing solutions and regrading."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pydantic import ConfigDict
from sqlalchemy import Connection

from mlkata.service.errors import InvalidError, NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, checked_name, new_id
from mlkata.service.identity.places import with_own_record
from mlkata.service.learning.transfers import count_earlier_work
from mlkata.service.teaching.classes import the_assignment, the_class, the_member
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, coursework
from mlkata.store.assignments import Assignment
from mlkata.store.database import Database

MOST_POINTS = 10_000
_YEARS = range(2000, 3000)


@dataclass
class Plan:
    __pydantic_config__ = ConfigDict(extra="forbid")

    title: str
    problems: Mapping[str, float]
    """The points for each slug."""
    due: str
    """Such as `2030-03-15T17:00`. Without an offset it is the time on clocks in `zone`."""
    zone: str
    """Such as `Europe/London`."""


@dataclass
class Assignments:
    access: Access
    database: Database
    on_requeued: Callable[[], None]

    @in_thread
    def find(self, assignment_id: str) -> Assignment:
        return self.database.read(the_assignment, assignment_id)

    @in_thread
    def create(self, caller: Caller, class_id: str, plan: Plan) -> Assignment:
        new = self._checked(caller, plan, new_id(), self.database.read(the_class, class_id).id)
        self.database.write(_save, new)
        return new

    @in_thread
    def change(self, caller: Caller, assignment_id: str, plan: Plan) -> None:
        """Adding a problem withholds the solutions again."""
        old = self.database.read(the_assignment, assignment_id)
        new = self._checked(caller, plan, old.id, old.class_id)
        released = old.released and new.problems.keys() <= old.problems.keys()
        self.database.write(_save, replace(new, released=released))

    @in_thread
    def delete(self, assignment_id: str) -> Assignment:
        assignment = self.database.read(the_assignment, assignment_id)
        self.database.write(assignments.remove, assignment.id)
        return assignment

    @in_thread
    def release(self, assignment_id: str, *, is_released: bool) -> None:
        assignment = self.database.read(the_assignment, assignment_id)
        self.database.write(assignments.set_released, assignment.id, is_released)

    @in_thread
    def extend(self, assignment_id: str, member_id: str, due: str | None) -> None:
        """None takes the extension back."""
        self.database.write(_extend, assignment_id, member_id, due)

    async def regrade(self, assignment_id: str, slug: str | None) -> int:
        """Queues the class's submissions to one problem, or to all, and says how many."""
        count = await self._requeue(assignment_id, slug)
        self.on_requeued()
        return count

    @in_thread
    def _requeue(self, assignment_id: str, slug: str | None) -> int:
        assignment = self.database.read(the_assignment, assignment_id)
        if slug and slug not in assignment.problems:
            raise NotFoundError(f"The assignment has no problem called {slug!r}.")
        # A file that is missing or broken is refused here, before any verdict is replaced.
        slugs = [
            self.access.any_problem(it).slug for it in ([slug] if slug else assignment.problems)
        ]
        return self.database.write(_requeue, assignment.class_id, slugs)

    def _checked(self, caller: Caller, plan: Plan, assignment_id: str, class_id: str) -> Assignment:
        title = checked_name(plan.title.strip(), "new assignment")
        if not plan.problems:
            raise InvalidError("An assignment needs at least one problem.")
        for slug, points in plan.problems.items():
            problem = self.access.problem(caller, slug)
            if not 0 <= points <= MOST_POINTS:
                raise InvalidError(f"Give {problem.title} from 0 to {MOST_POINTS:,} points.")
        due = _instant(plan.due, plan.zone)
        return Assignment(assignment_id, class_id, title, due, plan.zone, False, {**plan.problems})


@cache
def zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _save(connection: Connection, assignment: Assignment) -> None:
    assignments.save(connection, assignment)
    count_earlier_work(connection, assignment.class_id, assignment.problems)


def _requeue(connection: Connection, class_id: str, slugs: list[str]) -> int:
    records = []
    for member in classes.members_of(connection, class_id):
        is_shared = len(classes.recorded_as(connection, member.learner)) > 1
        records.append((with_own_record(connection, member) if is_shared else member).learner)
    return coursework.requeue(connection, records, slugs)


def _extend(connection: Connection, assignment_id: str, member_id: str, due: str | None) -> None:
    assignment = the_assignment(connection, assignment_id)
    if the_member(connection, member_id).class_id != assignment.class_id:
        raise NotFoundError("This student is not in the assignment's class.")
    until = None if due is None else _instant(due, assignment.zone)
    if until and until <= assignment.due:
        raise InvalidError("An extension must end after the assignment is due.")
    assignments.set_extension(connection, assignment.id, member_id, until)


def _instant(text: str, zone: str) -> datetime:
    if zone not in zones():
        raise InvalidError(f"{zone[:80]!r} is not a time zone. Give one such as `Europe/London`.")
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        time = datetime.min
    if time.year not in _YEARS or ":" not in text:
        raise InvalidError("Give the due time as a date and a time, such as `2030-03-15T17:00`.")
    if not time.tzinfo:
        time = time.replace(tzinfo=ZoneInfo(zone))
        if time.utcoffset() != time.replace(fold=1).utcoffset():
            raise InvalidError(
                f"The clocks in {zone} change on that day, and skip or repeat {time:%H:%M}. "
                "Choose another time."
            )
    return time.astimezone(UTC)
