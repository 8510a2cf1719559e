"""Queries on classes and their members."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from mlkata.store import marks
from mlkata.store.tables import (
    assigned,
    assignments,
    batches,
    class_links,
    classes,
    extensions,
    holders,
    lti_accounts,
    members,
    submissions,
)

StaffRole = Literal["assistant", "instructor"]
Role = Literal["student", StaffRole]


@dataclass(frozen=True)
class Class:
    """A class. Students can join it by a link while it has a `join_token`."""

    id: str
    name: str
    join_token: str | None
    """Anyone who has it may join. It is null while nobody may."""


@dataclass(frozen=True)
class Member:
    """A place in a class, for a student or for staff."""

    id: str
    class_id: str
    learner: str
    """The name of the class's record of their work."""
    name: str
    student_id: str = ""
    email: str = ""
    section: str = ""
    role: Role = "student"
    is_self_named: bool = False
    """They came by the join link, so their name is only what they typed."""
    is_removed: bool = False


MEMBER_COLUMNS = members.c[*(field.name for field in fields(Member))]
_NAMES_AT_ONCE = 10_000  # Within what both databases take in one query.
_PRESENT = ~members.c.is_removed
_STUDENT = _PRESENT & (members.c.role == "student")
_STAFF = _PRESENT & (members.c.role != "student")


def add(connection: Connection, new: Class) -> None:
    connection.execute(insert(classes), vars(new))


def listed(connection: Connection, *conditions: ColumnElement[bool]) -> list[Class]:
    query = select(classes).where(*conditions).order_by(classes.c.name, classes.c.id)
    return [Class(*row) for row in connection.execute(query)]


def find(connection: Connection, class_id: str) -> Class | None:
    return next(iter(listed(connection, classes.c.id == class_id)), None)


def among(connection: Connection, class_ids: Collection[str]) -> list[Class]:
    return listed(connection, classes.c.id.in_(class_ids))


def open_to(connection: Connection, join_token: str) -> Class | None:
    return next(iter(listed(connection, classes.c.join_token == join_token)), None)


def set_join_token(connection: Connection, class_id: str, token: str | None) -> None:
    connection.execute(update(classes).where(classes.c.id == class_id).values(join_token=token))


def remove(connection: Connection, class_id: str) -> None:
    connection.execute(delete(classes).where(classes.c.id == class_id))


def size(connection: Connection, class_id: str) -> int:
    query = select(func.count()).where(members.c.class_id == class_id, _STUDENT)
    return connection.execute(query).scalar_one()


def members_of(connection: Connection, class_id: str) -> list[Member]:
    """Its students, by name."""
    return _members(connection, members.c.class_id == class_id, _STUDENT)


def students_ever_in(connection: Connection, class_id: str) -> list[Member]:
    """Those who were removed as well."""
    return _members(connection, members.c.class_id == class_id, members.c.role == "student")


def ever_recorded_as(connection: Connection, learners: Collection[str]) -> list[Member]:
    """The students, removed or not, whose work is in these records."""
    names, found = list(learners), []
    for start in range(0, len(names), _NAMES_AT_ONCE):
        theirs = members.c.learner.in_(names[start : start + _NAMES_AT_ONCE])
        found += _members(connection, theirs, members.c.role == "student")
    return found


def lock(connection: Connection, class_id: str) -> None:
    """Until this transaction ends, other replicas wait to change the class's marks."""
    connection.execute(select(classes.c.id).filter_by(id=class_id).with_for_update(key_share=True))


def removed_from(connection: Connection, class_id: str) -> list[Member]:
    removed = members.c.is_removed & (members.c.role == "student")
    return _members(connection, members.c.class_id == class_id, removed)


def staff_of(connection: Connection, class_id: str) -> list[Member]:
    return _members(connection, members.c.class_id == class_id, _STAFF)


def recorded_as(connection: Connection, learner: str) -> list[Member]:
    """The students whose work is in this record. Only one from version 0.1 can serve several."""
    return _members(connection, members.c.learner == learner, _STUDENT)


def find_member(connection: Connection, member_id: str) -> Member | None:
    """A student."""
    return next(iter(_members(connection, members.c.id == member_id, _STUDENT)), None)


def any_member(connection: Connection, member_id: str) -> Member:
    """Whatever their role, and even if they were removed."""
    [member] = _members(connection, members.c.id == member_id)
    return member


def find_staff(connection: Connection, member_id: str) -> Member | None:
    return next(iter(_members(connection, members.c.id == member_id, _STAFF)), None)


def save_members(connection: Connection, saved: Sequence[Member]) -> None:
    for member in saved:
        existing = update(members).where(members.c.id == member.id)
        if not connection.execute(existing, vars(member)).rowcount:
            connection.execute(insert(members), vars(member))


def absorb(connection: Connection, source_id: str, target_id: str) -> None:
    """Deletes one member, and gives another all that referred to it.

    A table with a `member_id` needs a line here. Of two extensions, the later stands.
    """
    sources = extensions.alias()
    outlasted = select(sources).where(
        sources.c.member_id == source_id,
        sources.c.assignment_id == extensions.c.assignment_id,
        sources.c.due > extensions.c.due,
    )
    connection.execute(delete(extensions).filter_by(member_id=target_id).where(outlasted.exists()))
    for key in (extensions.c.assignment_id, holders.c.person, class_links.c.digest):
        table = key.table
        targets = table.alias()
        taken = select(targets.c[key.name]).where(targets.c.member_id == target_id)
        moved = update(table).where(table.c.member_id == source_id, key.not_in(taken))
        connection.execute(moved.values(member_id=target_id))
    marks.absorb(connection, source_id, target_id)
    accounts = update(lti_accounts).filter_by(member_id=source_id)
    connection.execute(accounts.values(member_id=target_id))
    connection.execute(delete(members).where(members.c.id == source_id))


def owning_member(connection: Connection, member_id: str) -> list[str]:
    """The ids of the classes that it belongs to, as with each `owning` query."""
    return list(connection.scalars(select(members.c.class_id).filter_by(id=member_id)))


def owning_assignment(connection: Connection, assignment_id: str) -> list[str]:
    return list(connection.scalars(select(assignments.c.class_id).filter_by(id=assignment_id)))


def owning_batch(connection: Connection, batch_id: str) -> list[str]:
    query = select(batches.c.class_id).filter_by(id=batch_id)
    return [class_id for class_id in connection.scalars(query) if class_id]


def owning_submission(connection: Connection, submission_id: str) -> list[str]:
    """The class that uploaded it, and the one whose student made it for an assigned problem."""
    it = submissions.c.id == submission_id
    uploaded = select(batches.c.class_id).join(submissions).where(it)
    handed_in = (
        select(members.c.class_id)
        .join(submissions, submissions.c.learner == members.c.learner)
        .join(assignments, assignments.c.class_id == members.c.class_id)
        .join(assigned, assigned.c.assignment_id == assignments.c.id)
        .where(it, _STUDENT, assigned.c.problem == submissions.c.problem)
    )
    return [class_id for class_id in connection.scalars(uploaded.union(handed_in)) if class_id]


def _members(connection: Connection, *conditions: ColumnElement[bool]) -> list[Member]:
    rows = connection.execute(select(*MEMBER_COLUMNS).where(*conditions))
    return sorted((Member(*row) for row in rows), key=lambda it: (it.name.casefold(), it.id))
