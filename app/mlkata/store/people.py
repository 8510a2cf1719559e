"""Queries on people: how each one is recognised, where they are signed in, and their classes.

A person needs a row only once they have an identity, a session or a class. Someone who
practises anonymously has none: their signed cookie names their record.
"""

from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, or_, select, update

from mlkata.store.classes import MEMBER_COLUMNS, Member
from mlkata.store.credentials import digest
from mlkata.store.tables import holders, identities, members, people, progress, sessions

OWN_LINK = "link"
"""The kind of identity whose subject is the hash of a person's own private link."""


class Session(NamedTuple):
    """One browser's sign-in."""

    person: str
    key_name: str | None = None
    """The API key that opened it, which makes it an administrator's."""
    expires_at: datetime | None = None


class Holdings(NamedTuple):
    """What is looked up about a person to know who they are in each class."""

    first_session_ended: bool
    members: list[Member]
    """The places that the person holds in classes."""


_STANDING = (
    select(people.c.first_session_ended, *MEMBER_COLUMNS)
    .select_from(people.outerjoin(holders).outerjoin(members))
    .where(people.c.id == bindparam("person"))
    .order_by(members.c.id)
)
_SESSION = select(*sessions.c[*Session._fields]).where(
    sessions.c.digest == bindparam("digest"),
    or_(sessions.c.expires_at.is_(None), sessions.c.expires_at > bindparam("now")),
)


def standing(connection: Connection, person: str) -> Holdings:
    """Read for every request that has a cookie, so it is one query."""
    rows = connection.execute(_STANDING, {"person": person}).all()
    held = [Member(*row[1:]) for row in rows if row.id]
    return Holdings(bool(rows) and rows[0].first_session_ended, held)


def has_record(connection: Connection, person: str) -> bool:
    """Whether anything at all is stored about them."""
    has_work = exists().where(progress.c.learner == person)
    return bool(connection.scalar(select(has_work | exists().where(people.c.id == person))))


def is_known(connection: Connection, name: str) -> bool:
    """Whether a person, or a student of any class, has a record of this name."""
    is_student = exists().where(members.c.learner == name)
    return bool(connection.scalar(select(is_student | exists().where(people.c.id == name))))


def identified(connection: Connection, kind: str, subject: str) -> str | None:
    query = select(identities.c.person).filter_by(kind=kind, subject=subject)
    return connection.execute(query).scalar()


def set_identity(connection: Connection, person: str, kind: str, subject: str) -> None:
    """Replaces the person's identity of this kind, if they have one."""
    _ensure(connection, person)
    erase_identity(connection, person, kind)
    connection.execute(insert(identities), {"kind": kind, "subject": subject, "person": person})


def erase_identity(connection: Connection, person: str, kind: str) -> None:
    connection.execute(delete(identities).filter_by(person=person, kind=kind))


def start_session(connection: Connection, token: str, session: Session) -> None:
    connection.execute(delete(sessions).where(sessions.c.expires_at < datetime.now(UTC)))
    _ensure(connection, session.person)
    connection.execute(insert(sessions), {"digest": digest(token), **session._asdict()})


def find_session(connection: Connection, token: str) -> Session | None:
    row = connection.execute(_SESSION, {"digest": digest(token), "now": datetime.now(UTC)}).first()
    return Session(*row) if row else None


def end_session(connection: Connection, token: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.digest == digest(token)))


def end_sessions(connection: Connection, person: str) -> None:
    """Signs the person out everywhere, the browser in which they began included."""
    _ensure(connection, person)
    connection.execute(delete(sessions).filter_by(person=person, key_name=None))
    connection.execute(update(people).filter_by(id=person).values(first_session_ended=True))


def hold(connection: Connection, person: str, member_id: str) -> None:
    """Lets the person act as this member of a class."""
    _ensure(connection, person)
    row = {"person": person, "member_id": member_id}
    if not connection.execute(select(holders).filter_by(**row)).first():
        connection.execute(insert(holders), row)


def holders_of(connection: Connection, member_id: str) -> list[str]:
    return list(connection.scalars(select(holders.c.person).filter_by(member_id=member_id)))


def release(connection: Connection, member_id: str) -> None:
    """Takes a place in a class from everyone who holds it."""
    connection.execute(delete(holders).filter_by(member_id=member_id))


def _ensure(connection: Connection, person: str) -> None:
    if not connection.execute(select(people.c.id).filter_by(id=person)).first():
        connection.execute(insert(people), {"id": person, "first_session_ended": False})
