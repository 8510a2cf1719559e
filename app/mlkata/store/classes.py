"""Queries on classes and their students."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from mlkata.store.tables import classes, members


@dataclass(frozen=True)
class Class:
    id: str
    name: str
    join_token: str | None
    """Anyone who has it may join. It is null while nobody may."""


@dataclass(frozen=True)
class Member:
    id: str
    class_id: str
    learner: str
    """The name that their submissions are recorded under."""
    name: str
    student_id: str = ""
    email: str = ""


def add(connection: Connection, new: Class) -> None:
    connection.execute(insert(classes), vars(new))


def listed(connection: Connection, *conditions: ColumnElement[bool]) -> list[Class]:
    query = select(classes).where(*conditions).order_by(classes.c.name, classes.c.id)
    return [Class(*row) for row in connection.execute(query)]


def find(connection: Connection, class_id: str) -> Class | None:
    return next(iter(listed(connection, classes.c.id == class_id)), None)


def open_to(connection: Connection, join_token: str) -> Class | None:
    return next(iter(listed(connection, classes.c.join_token == join_token)), None)


def set_join_token(connection: Connection, class_id: str, token: str | None) -> None:
    connection.execute(update(classes).where(classes.c.id == class_id).values(join_token=token))


def remove(connection: Connection, class_id: str) -> None:
    connection.execute(delete(classes).where(classes.c.id == class_id))


def size(connection: Connection, class_id: str) -> int:
    query = select(func.count()).where(members.c.class_id == class_id)
    return connection.execute(query).scalar_one()


def members_of(connection: Connection, class_id: str) -> list[Member]:
    return _members(connection, members.c.class_id == class_id)


def memberships(connection: Connection, learner: str) -> list[Member]:
    return _members(connection, members.c.learner == learner)


def find_member(connection: Connection, member_id: str) -> Member | None:
    return next(iter(_members(connection, members.c.id == member_id)), None)


def save_members(connection: Connection, saved: Sequence[Member]) -> None:
    for member in saved:
        existing = update(members).where(members.c.id == member.id)
        if not connection.execute(existing, vars(member)).rowcount:
            connection.execute(insert(members), vars(member))


def remove_member(connection: Connection, member_id: str) -> None:
    connection.execute(delete(members).where(members.c.id == member_id))


def _members(connection: Connection, condition: ColumnElement[bool]) -> list[Member]:
    found = (Member(*row) for row in connection.execute(select(members).where(condition)))
    return sorted(found, key=lambda member: (member.name.casefold(), member.id))
