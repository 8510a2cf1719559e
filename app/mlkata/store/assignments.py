"""Queries on assignments and their extensions."""

from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from mlkata.store.tables import assigned, assignments, extensions, members


@dataclass
class Assignment:
    id: str
    class_id: str
    title: str
    due: datetime
    zone: str
    released: bool = False
    """Whether learners may earn the solutions again."""
    problems: dict[str, float] = field(default_factory=dict)
    """The points for each slug."""
    extensions: dict[str, datetime] = field(default_factory=dict)
    """Later due times, by the student's id in the class."""

    def __post_init__(self) -> None:
        self.due = self.in_zone(self.due)

    def in_zone(self, time: datetime) -> datetime:
        return time.astimezone(ZoneInfo(self.zone))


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


def of_class(connection: Connection, class_id: str) -> list[Assignment]:
    return _listed(connection, assignments.c.class_id == class_id)


def find(connection: Connection, assignment_id: str) -> Assignment | None:
    return next(iter(_listed(connection, assignments.c.id == assignment_id)), None)


def save(connection: Connection, assignment: Assignment) -> None:
    """Everything but the extensions."""
    values = {column.name: getattr(assignment, column.name) for column in assignments.c}
    existing = update(assignments).where(assignments.c.id == assignment.id)
    if not connection.execute(existing, values).rowcount:
        connection.execute(insert(assignments), values)
    connection.execute(delete(assigned).where(assigned.c.assignment_id == assignment.id))
    problems = [
        {"assignment_id": assignment.id, "problem": slug, "position": position, "points": points}
        for position, (slug, points) in enumerate(assignment.problems.items())
    ]
    connection.execute(insert(assigned), problems)


def set_released(connection: Connection, assignment_id: str, released: bool) -> None:
    existing = update(assignments).where(assignments.c.id == assignment_id)
    connection.execute(existing.values(released=released))


def set_extension(
    connection: Connection, assignment_id: str, member_id: str, due: datetime | None
) -> None:
    whose = {"assignment_id": assignment_id, "member_id": member_id}
    connection.execute(delete(extensions).filter_by(**whose))
    if due:
        connection.execute(insert(extensions), {**whose, "due": due})


def remove(connection: Connection, assignment_id: str) -> None:
    connection.execute(delete(assignments).where(assignments.c.id == assignment_id))


def _listed(connection: Connection, condition: ColumnElement[bool]) -> list[Assignment]:
    """In the order in which they are due."""
    found: dict[str, Assignment] = {}
    query = select(assignments, assigned.c.problem, assigned.c.points).join(assigned)
    order = (assignments.c.due, assignments.c.title, assigned.c.position)
    for *row, slug, points in connection.execute(query.where(condition).order_by(*order)):
        found.setdefault(row[0], Assignment(*row)).problems[slug] = points
    granted = select(extensions).where(extensions.c.assignment_id.in_(found))
    for assignment_id, member_id, due in connection.execute(granted):
        found[assignment_id].extensions[member_id] = found[assignment_id].in_zone(due)
    return list(found.values())
