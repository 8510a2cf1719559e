"""Setting homework: its problems and terms, extensions, releasing it and regrading."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pydantic import ConfigDict
from sqlalchemy import Connection

from mlkata.catalog.parts import parts_of
from mlkata.catalog.problem import Problem
from mlkata.service.errors import InvalidError, NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, checked_name, new_id
from mlkata.service.identity.places import with_own_record
from mlkata.service.learning.transfers import count_earlier_work
from mlkata.service.teaching.classes import the_assignment, the_class, the_member
from mlkata.service.teaching.gradebook import Reason, update_marks
from mlkata.service.teaching.overrides import checked_comment
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, coursework, uploaded_work
from mlkata.store.assignments import AssignedPart, Assignment, LatePolicy
from mlkata.store.database import Database

MOST_POINTS = 10_000
MOST_ATTEMPTS = 10_000
MOST_GRACE_MINUTES = 365 * 24 * 60
_TIME = "%d %b %Y, %H:%M %Z"
_YEARS = range(2000, 3000)


@dataclass
class Plan:
    """An assignment as staff describe it."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    title: str
    problems: Mapping[str, float]
    """The points for each slug."""
    due: str
    """Such as `2030-03-15T17:00`. Without an offset it is the time on clocks in `zone`."""
    zone: str
    """Such as `Europe/London`."""
    opens: str | None = None
    """Until then its private problems are hidden, and work does not count."""
    max_attempts: int | None = None
    """For each private problem."""
    late: LatePolicy | None = None
    """Without it, late work earns nothing."""


@dataclass
class Assignments:
    """What staff do to an assignment, from setting it to releasing and regrading it."""

    access: Access
    database: Database
    on_requeued: Callable[[], None]

    @in_thread
    def find(self, assignment_id: str) -> Assignment:
        return self.database.read(the_assignment, assignment_id)

    @in_thread
    def create(self, caller: Caller, class_id: str, plan: Plan) -> Assignment:
        new = self._checked(caller, plan, new_id(), self.database.read(the_class, class_id).id)
        self.database.write(_save, new, Reason(caller.staff_name, "Created the assignment"))
        return new

    @in_thread
    def change(self, caller: Caller, assignment_id: str, plan: Plan) -> None:
        """Adding a problem withholds the solutions again."""
        old = self.database.read(the_assignment, assignment_id)
        new = self._checked(caller, plan, old.id, old.class_id)
        titles = self.access.titles(old.problems.keys() | new.problems.keys())
        self.database.write(_change, caller.staff_name, new, titles)

    @in_thread
    def delete(self, assignment_id: str) -> Assignment:
        assignment = self.database.read(the_assignment, assignment_id)
        self.database.write(assignments.remove, assignment.id)
        return assignment

    @in_thread
    def release(self, caller: Caller, assignment_id: str, *, is_released: bool) -> None:
        self.database.write(_release, assignment_id, caller.staff_name, is_released)

    @in_thread
    def release_comments(self, caller: Caller, assignment_id: str, *, is_released: bool) -> None:
        self.database.write(_release_comments, assignment_id, caller.staff_name, is_released)

    @in_thread
    def set_locating(self, caller: Caller, assignment_id: str, *, is_on: bool) -> None:
        self.database.write(_set_locating, assignment_id, caller.staff_name, is_on)

    @in_thread
    def extend(
        self, caller: Caller, assignment_id: str, member_id: str, due: str | None, why: str = ""
    ) -> None:
        """None takes the extension back."""
        reason = Reason(caller.staff_name, checked_comment(why))
        self.database.write(_extend, assignment_id, member_id, due, reason)

    async def regrade(self, caller: Caller, assignment_id: str, slug: str | None) -> int:
        """Queues the class's submissions to one problem, or to all, and says how many."""
        count = await self._requeue(caller, assignment_id, slug)
        self.on_requeued()
        return count

    @in_thread
    def _requeue(self, caller: Caller, assignment_id: str, slug: str | None) -> int:
        assignment = self.database.read(the_assignment, assignment_id)
        if slug and slug not in assignment.problems:
            raise NotFoundError(f"The assignment has no problem called {slug!r}.")
        # A file that is missing or broken is refused here, before any verdict is replaced.
        problems = [self.access.any_problem(it) for it in ([slug] if slug else assignment.problems)]
        return self.database.write(requeue, caller.staff_name, assignment.class_id, problems)

    def _checked(self, caller: Caller, plan: Plan, assignment_id: str, class_id: str) -> Assignment:
        title = checked_name(plan.title.strip(), "new assignment")
        if not plan.problems:
            raise InvalidError("An assignment needs at least one problem.")
        problems = [self.access.to_assign(caller, class_id, slug) for slug in plan.problems]
        for problem in problems:
            if not 0 <= plan.problems[problem.slug] <= MOST_POINTS:
                raise InvalidError(f"Give {problem.title} from 0 to {MOST_POINTS:,} points.")
        due = _instant(plan.due, plan.zone)
        opens = None if plan.opens is None else _instant(plan.opens, plan.zone, "opening time")
        if opens and opens >= due:
            raise InvalidError("The assignment must open before it is due.")
        _check_attempts(plan.max_attempts, problems)
        _check_late(plan.late or LatePolicy())
        new = Assignment(
            assignment_id,
            class_id,
            title,
            due,
            plan.zone,
            problems={**plan.problems},
            opens=opens,
            max_attempts=plan.max_attempts,
            late=plan.late,
        )
        return following(new, problems)


@cache
def zones() -> list[str]:
    """Kept, because listing them opens some 600 files."""
    return sorted(available_timezones() - {"localtime", "Factory"})


def _check_attempts(attempts: int | None, problems: Sequence[Problem]) -> None:
    if attempts is None:
        return
    if not 1 <= attempts <= MOST_ATTEMPTS:
        raise InvalidError(f"Allow from 1 to {MOST_ATTEMPTS:,} attempts, or set no limit.")
    if not any(problem.private for problem in problems):
        raise InvalidError(
            "Attempts can be limited on private problems only, since anyone can try the others "
            "anonymously. None of these is private."
        )


def _check_late(late: LatePolicy) -> None:
    if not 0 <= late.percent_per_day <= 100:
        raise InvalidError("Take off from 0 to 100 percent a day for late work.")
    if not 0 <= late.grace_minutes <= MOST_GRACE_MINUTES:
        raise InvalidError(f"Give from 0 to {MOST_GRACE_MINUTES:,} minutes of grace.")


def following(assignment: Assignment, problems: Sequence[Problem]) -> Assignment:
    """The assignment with what these problems' files now say of their parts and privacy."""
    private, parts = set(assignment.private), dict(assignment.parts)
    for problem in (it for it in problems if it.slug in assignment.problems):
        private.discard(problem.slug)
        if problem.private:
            private.add(problem.slug)
        parts[problem.slug] = _shares(problem, assignment.problems[problem.slug])
    return replace(assignment, private=sorted(private), parts=parts)


def _shares(problem: Problem, points: float) -> list[AssignedPart]:
    parts = parts_of(problem)
    if len(parts) == 1:
        return []
    whole = sum(part.points for part in parts)
    return [
        AssignedPart(it.id, it.title, it.points / whole, points * it.points / whole, not it.problem)
        for it in parts
    ]


def _save(connection: Connection, assignment: Assignment, reason: Reason) -> None:
    assignments.save(connection, assignment)
    count_earlier_work(connection, assignment.class_id, assignment.problems)
    # Earlier work that has just come in may count in the class's other assignments too.
    for other in assignments.of_class(connection, assignment.class_id):
        if other.problems.keys() & assignment.problems.keys():
            own = reason._replace(is_by_staff=other.id == assignment.id)
            update_marks(connection, other.class_id, own, assignment_id=other.id)


def _locked(connection: Connection, assignment_id: str) -> Assignment:
    classes.lock(connection, the_assignment(connection, assignment_id).class_id)
    return the_assignment(connection, assignment_id)


def _change(connection: Connection, who: str, new: Assignment, titles: dict[str, str]) -> None:
    old = _locked(connection, new.id)
    new = replace(
        new,
        released=old.released,
        released_at=old.released_at,
        earlier_releases=old.earlier_releases,
        comments_released=old.comments_released,
        locating=old.locating,
    )
    if new.problems.keys() - old.problems.keys():
        new.withhold(datetime.now(UTC))
    before, after = _in_words(old, titles), _in_words(new, titles)
    changes = [
        f"Changed the {name} from {before[name]} to {after[name]}"
        for name in before
        if before[name] != after[name]
    ]
    _save(connection, new, Reason(who, "\n".join(changes) or "Saved the assignment"))


def _in_words(it: Assignment, titles: dict[str, str]) -> dict[str, str]:
    late = it.late or LatePolicy()
    return {
        "title": it.title,
        "problems": ", ".join(
            f"{titles.get(slug, slug)} ({points:g})" for slug, points in sorted(it.problems.items())
        ),
        "opening time": f"{it.opens:{_TIME}}" if it.opens else "none",
        "due time": f"{it.due:{_TIME}}",
        "late penalty": f"{late.percent_per_day:g}% a day",
        "grace period": f"{late.grace_minutes} minutes",
        "limit on attempts": str(it.max_attempts or "none"),
    }


def _release(connection: Connection, assignment_id: str, who: str, is_released: bool) -> None:
    assignment = _locked(connection, assignment_id)
    now = datetime.now(UTC)
    if is_released:
        assignment.released, assignment.released_at = True, assignment.released_at or now
    else:
        assignment.withhold(now)
    why = "Released the solutions" if is_released else "Withheld the solutions"
    _save(connection, assignment, Reason(who, why))


def _release_comments(
    connection: Connection, assignment_id: str, who: str, is_released: bool
) -> None:
    assignment = replace(_locked(connection, assignment_id), comments_released=is_released)
    why = "Released the comments" if is_released else "Withheld the comments"
    _save(connection, assignment, Reason(who, why))


def _set_locating(connection: Connection, assignment_id: str, who: str, is_on: bool) -> None:
    assignment = replace(_locked(connection, assignment_id), locating=is_on)
    why = f"Switched {'on' if is_on else 'off'} the pointing out of faulty lines"
    _save(connection, assignment, Reason(who, why))


def requeue(connection: Connection, who: str, class_id: str, problems: Sequence[Problem]) -> int:
    """Starts a regrade of the class's work on these problems, and says how much there is.

    Removed students' work is regraded too, since they may come back.
    """
    classes.lock(connection, class_id)
    records, slugs = [], [problem.slug for problem in problems]
    for member in classes.students_ever_in(connection, class_id):
        is_shared = len(classes.recorded_as(connection, member.learner)) > 1
        records.append((with_own_record(connection, member) if is_shared else member).learner)
    for assignment in assignments.of_class(connection, class_id):
        if own := [it.title for it in problems if it.slug in assignment.problems]:
            assignments.save(connection, following(assignment, problems))
            records += uploaded_work.records_of(connection, assignment.id)
            reason = Reason(who, f"Started a regrade of {', '.join(own)}")
            update_marks(connection, class_id, reason, assignment_id=assignment.id)
    return coursework.requeue(connection, records, slugs)


def _extend(
    connection: Connection, assignment_id: str, member_id: str, due: str | None, reason: Reason
) -> None:
    assignment, member = (
        the_assignment(connection, assignment_id),
        the_member(connection, member_id),
    )
    if member.class_id != assignment.class_id:
        raise NotFoundError("This student is not in the assignment's class.")
    until = None if due is None else _instant(due, assignment.zone)
    if until and until <= assignment.due:
        raise InvalidError("An extension must end after the assignment is due.")
    assignments.set_extension(connection, assignment.id, member_id, until)
    done = "Took back the extension"
    if until:
        done = f"Gave an extension until {assignment.in_zone(until):{_TIME}}"
    reason = reason._replace(why=f"{done}: {reason.why}" if reason.why else done)
    update_marks(connection, member.class_id, reason, assignment_id=assignment.id, member=member)


def _instant(text: str, zone: str, what: str = "due time") -> datetime:
    if zone not in zones():
        raise InvalidError(f"{zone[:80]!r} is not a time zone. Give one such as `Europe/London`.")
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        time = datetime.min
    if time.year not in _YEARS or ":" not in text:
        raise InvalidError(f"Give the {what} as a date and a time, such as `2030-03-15T17:00`.")
    if not time.tzinfo:
        time = time.replace(tzinfo=ZoneInfo(zone))
        if time.utcoffset() != time.replace(fold=1).utcoffset():
            raise InvalidError(
                f"The clocks in {zone} change on that day, and skip or repeat {time:%H:%M}. "
                "Choose another time."
            )
    return time.astimezone(UTC)
