"""Queries on assignments and their extensions."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from mlkata.store.tables import assigned, assignments, extensions, members


@dataclass(frozen=True)
class LatePolicy:
    """What late work loses. By default, everything."""

    percent_per_day: float = 100
    """Of the submission's points, for each day begun since the due time."""
    grace_minutes: int = 0
    """Work that arrives this soon after the due time is not late."""


@dataclass(frozen=True)
class AssignedPart:
    """A part of an assigned problem, with its share of the problem's points in the assignment."""

    id: str
    title: str
    share: float
    points: float
    is_written: bool = False


@dataclass
class Assignment:
    """Problems that a class is to solve, and the terms on which its work counts."""

    id: str
    class_id: str
    title: str
    due: datetime
    zone: str
    released: bool = False
    """Whether the solutions are shown again."""
    problems: dict[str, float] = field(default_factory=dict)
    """The points for each slug."""
    extensions: dict[str, datetime] = field(default_factory=dict)
    """Later due times, by the student's id in the class."""
    released_at: datetime | None = None
    earlier_releases: list[tuple[datetime, datetime]] = field(default_factory=list)
    """From when until when the solutions were shown, before they were withheld again."""
    comments_released: bool = False
    locating: bool = False
    """Whether learners may ask where their fault is while the solutions are withheld."""
    opens: datetime | None = None
    max_attempts: int | None = None
    """For each private problem. Others can be tried anonymously, so a limit would mean nothing."""
    late: LatePolicy | None = None
    private: list[str] = field(default_factory=list)
    """The slugs of its private problems."""
    parts: dict[str, list[AssignedPart]] = field(default_factory=dict)
    """By slug, for the problems that have several."""

    def __post_init__(self) -> None:
        self.due = self.in_zone(self.due)
        self.opens = self.opens and self.in_zone(self.opens)

    @property
    def shows_comments(self) -> bool:
        """Releasing the solutions releases the comments too."""
        return self.released or self.comments_released

    def in_zone(self, time: datetime) -> datetime:
        return time.astimezone(ZoneInfo(self.zone))

    def is_open_at(self, time: datetime) -> bool:
        """`time` is in UTC."""
        return self.opens is None or self.opens <= time

    def was_released_at(self, time: datetime) -> bool:
        if self.released_at and time > self.released_at:
            return True
        return any(start < time <= end for start, end in self.earlier_releases)

    def withhold(self, now: datetime) -> None:
        if self.released_at:
            self.earlier_releases = [*self.earlier_releases, (self.released_at, now)]
        self.released, self.released_at = False, None

    def attempts_allowed(self, slug: str) -> int | None:
        return self.max_attempts if slug in self.private else None

    def parts_of(self, slug: str) -> list[AssignedPart]:
        return self.parts.get(slug) or [AssignedPart(slug, slug, 1, self.problems[slug])]


_SPANS = TypeAdapter(list[tuple[datetime, datetime]])
_ASSIGNED = select(assigned.c.problem).join(assignments)
_WITHHELD = _ASSIGNED.where(assigned.c.problem == bindparam("slug"), ~assignments.c.released)
_OF_CLASS = _ASSIGNED.where(assignments.c.class_id == bindparam("class"))
_SET_FOR = _ASSIGNED.join(members, members.c.class_id == assignments.c.class_id).where(
    members.c.learner == bindparam("who")
)


def is_withheld(connection: Connection, slug: str) -> bool:
    return connection.execute(_WITHHELD, {"slug": slug}).first() is not None


def problems_of(connection: Connection, class_id: str) -> set[str]:
    return set(connection.scalars(_OF_CLASS, {"class": class_id}))


def problems_set_for(connection: Connection, learner: str) -> set[str]:
    """The problems for which a class counts the work in this record."""
    return set(connection.scalars(_SET_FOR, {"who": learner}))


def is_released_to(connection: Connection, learner: str, slug: str) -> bool:
    """Whether this record is a student's whose class has had the problem's solution released."""
    query = _SET_FOR.where(assigned.c.problem == slug, assignments.c.released)
    return connection.execute(query, {"who": learner}).first() is not None


def open_problems(connection: Connection, class_ids: Collection[str]) -> set[str]:
    """The problems of these classes' assignments that have opened."""
    is_open = assignments.c.opens.is_(None) | (assignments.c.opens <= datetime.now(UTC))
    return set(connection.scalars(_ASSIGNED.where(assignments.c.class_id.in_(class_ids), is_open)))


def of_class(connection: Connection, class_id: str, slug: str | None = None) -> list[Assignment]:
    """All of them, or those that have this problem."""
    condition = assignments.c.class_id == class_id
    return _listed(connection, condition if slug is None else condition & _having([slug]))


def withholding(connection: Connection, slugs: Collection[str]) -> list[Assignment]:
    """The assignments of any class that withhold one of these problems' solutions."""
    return _listed(connection, _having(slugs) & ~assignments.c.released)


def find(connection: Connection, assignment_id: str) -> Assignment | None:
    return next(iter(_listed(connection, assignments.c.id == assignment_id)), None)


def save(connection: Connection, assignment: Assignment) -> None:
    """Everything but the extensions."""
    values = {column.name: getattr(assignment, column.name) for column in assignments.c}
    values["late"] = assignment.late and asdict(assignment.late)
    values["earlier_releases"] = _SPANS.dump_python(assignment.earlier_releases, mode="json")
    existing = update(assignments).where(assignments.c.id == assignment.id)
    if not connection.execute(existing, values).rowcount:
        connection.execute(insert(assignments), values)
    connection.execute(delete(assigned).where(assigned.c.assignment_id == assignment.id))
    problems = [
        {
            "assignment_id": assignment.id,
            "problem": slug,
            "position": position,
            "points": points,
            "is_private": slug in assignment.private,
            "parts": [asdict(part) for part in assignment.parts.get(slug, ())] or None,
        }
        for position, (slug, points) in enumerate(assignment.problems.items())
    ]
    connection.execute(insert(assigned), problems)


def set_extension(
    connection: Connection, assignment_id: str, member_id: str, due: datetime | None
) -> None:
    whose = {"assignment_id": assignment_id, "member_id": member_id}
    connection.execute(delete(extensions).filter_by(**whose))
    if due:
        connection.execute(insert(extensions), {**whose, "due": due})


def remove(connection: Connection, assignment_id: str) -> None:
    connection.execute(delete(assignments).where(assignments.c.id == assignment_id))


def _having(slugs: Collection[str]) -> ColumnElement[bool]:
    others = assigned.alias()
    return assignments.c.id.in_(select(others.c.assignment_id).where(others.c.problem.in_(slugs)))


def _listed(connection: Connection, condition: ColumnElement[bool]) -> list[Assignment]:
    """In the order in which they are due."""
    found: dict[str, Assignment] = {}
    query = select(assignments, *assigned.c["problem", "points", "is_private", "parts"]).join(
        assigned
    )
    order = (assignments.c.due, assignments.c.title, assigned.c.position)
    for row in connection.execute(query.where(condition).order_by(*order)):
        if row.id not in found:
            values = {column.name: getattr(row, column.name) for column in assignments.c}
            values["late"] = row.late and LatePolicy(**row.late)
            values["earlier_releases"] = _SPANS.validate_python(row.earlier_releases or [])
            found[row.id] = Assignment(**values)
        found[row.id].problems[row.problem] = row.points
        if row.is_private:
            found[row.id].private.append(row.problem)
        if row.parts:
            found[row.id].parts[row.problem] = [AssignedPart(**part) for part in row.parts]
    granted = select(extensions).where(extensions.c.assignment_id.in_(found))
    for assignment_id, member_id, due in connection.execute(granted):
        found[assignment_id].extensions[member_id] = found[assignment_id].in_zone(due)
    return list(found.values())
