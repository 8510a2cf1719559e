"""Queries on what a course system has told us: its courses, their people and their links."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection, Table, delete, insert, select, update

from mlkata.store import lti_platforms
from mlkata.store.tables import (
    holders,
    lti_accounts,
    lti_courses,
    lti_links,
    sessions,
)


@dataclass(kw_only=True)
class Course:
    """The course that a class stands for."""

    class_id: str
    system: str
    context_id: str
    platform_id: str
    """The client through which the roster is read."""
    launched_at: datetime
    roster_url: str | None = None
    roster_due_at: datetime | None = None
    roster_read_at: datetime | None = None
    roster_error: str | None = None


@dataclass(kw_only=True)
class Account:
    """Someone's enrolment in a course, and the place in its class that stands for it."""

    id: str
    class_id: str
    subject: str
    """The course system's name for them: a launch's `sub`."""
    person: str
    member_id: str
    is_listed: bool = False
    """Whether the roster has named them. It leaves out visiting administrators."""
    launched_at: datetime | None = None


@dataclass(kw_only=True)
class Link:
    """A place in a course that opens a problem or an assignment."""

    id: str
    class_id: str
    platform_id: str
    title: str
    problem: str | None
    assignment_id: str | None
    line_item: str | None
    """The address of its column in the gradebook."""
    is_canvas: bool


def find_course(connection: Connection, **wanted: str) -> Course | None:
    row = connection.execute(select(lti_courses).filter_by(**wanted)).first()
    return Course(**row._asdict()) if row else None


def save_course(connection: Connection, course: Course) -> None:
    _save(connection, lti_courses, course, class_id=course.class_id)


def change_course(connection: Connection, class_id: str, /, **values: object) -> None:
    connection.execute(update(lti_courses).filter_by(class_id=class_id).values(**values))


def with_roster_due(connection: Connection) -> list[Course]:
    due = lti_courses.c.roster_due_at <= datetime.now(UTC)
    rows = connection.execute(select(lti_courses).where(due).order_by(lti_courses.c.roster_due_at))
    return [Course(**row._asdict()) for row in rows]


def accounts(connection: Connection, class_id: str, **wanted: str) -> list[Account]:
    rows = connection.execute(select(lti_accounts).filter_by(class_id=class_id, **wanted))
    return [Account(**row._asdict()) for row in rows]


def save_account(connection: Connection, account: Account) -> None:
    _save(connection, lti_accounts, account, id=account.id)


def remove_account(connection: Connection, account: Account) -> None:
    """Its person loses the place, which stays for anyone else who holds it."""
    hold = {"person": account.person, "member_id": account.member_id}
    connection.execute(delete(holders).filter_by(**hold))
    connection.execute(delete(lti_accounts).filter_by(id=account.id))


def links(connection: Connection, class_id: str, **wanted: str) -> list[Link]:
    query = select(lti_links).filter_by(class_id=class_id, **wanted).order_by(lti_links.c.title)
    return [Link(**row._asdict()) for row in connection.execute(query)]


def save_link(connection: Connection, link: Link) -> None:
    _save(connection, lti_links, link, id=link.id)


def adopt_links(connection: Connection, class_id: str, platform_id: str) -> None:
    """Gives this client the class's links whose own has been removed."""
    is_orphan = lti_links.c.platform_id.not_in([it.id for it in lti_platforms.listed(connection)])
    orphans = update(lti_links).filter_by(class_id=class_id).where(is_orphan)
    connection.execute(orphans.values(platform_id=platform_id))


def remove_link(connection: Connection, link_id: str) -> None:
    connection.execute(delete(lti_links).filter_by(id=link_id))


def end_sessions(connection: Connection, system: str) -> None:
    """Signs out everyone who holds a place that a course system gave them."""
    places = select(lti_accounts.c.member_id).join(lti_courses).filter_by(system=system)
    theirs = select(holders.c.person).where(holders.c.member_id.in_(places))
    launched = sessions.c.person.in_(theirs) & sessions.c.expires_at.is_not(None)
    connection.execute(delete(sessions).where(launched))


def _save(connection: Connection, table: Table, row: Course | Account | Link, **key: str) -> None:
    if not connection.execute(update(table).filter_by(**key).values(vars(row))).rowcount:
        connection.execute(insert(table), vars(row))
