"""Recognises a request's caller from its key or cookies, and starts and ends sessions.

A browser has up to two cookies. The learner's says whose work this is. In the browser where a
record began it holds the record's name, signed, so a newcomer's first verdict needs no extra
write; everywhere else it holds a session's token. The staff cookie is always a session, and is
kept apart so that teaching from a shared computer never gives a role to whoever practises there.

Nothing is cached, so whatever is revoked or taken back stops working at once, on every replica.
"""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from mlkata.service.errors import KeyNeededError
from mlkata.service.identity.caller import Caller, checked_name
from mlkata.service.identity.person import Person
from mlkata.service.threads import in_thread
from mlkata.store import classes, credentials, people
from mlkata.store.database import Database
from mlkata.store.people import Session

STAFF_SESSION = timedelta(days=14)


@dataclass(frozen=True, kw_only=True)
class Cookies:
    """What a browser's cookies hold."""

    signed_name: str | None = None
    session: str | None = None
    staff_session: str | None = None


@dataclass(frozen=True)
class SignIn:
    """A new session, for the web layer to put in a cookie."""

    token: str
    is_staff: bool = False
    length: timedelta | None = None
    """None for a session that lasts until it is ended."""


@dataclass
class Sessions:
    """Turns a key or a browser's cookies into a `Caller`, and signs people in and out."""

    database: Database

    async def of_browser(self, cookies: Cookies, address: str) -> Caller:
        """A browser with no cookie that still works is a newcomer's."""
        if cookies == Cookies():
            return Caller(person=Person.new(), address=address, has_record=False)
        return await self.database.look_up(_of_browser, cookies, address)

    async def of_key(self, key: str, learner: object = None) -> Caller:
        """Acts for the learner that is named, or else under the key's own name."""
        return await self.database.look_up(_of_key, key, learner)

    async def has_record(self, person: Person) -> bool:
        return await self.database.look_up(people.has_record, person.id)

    @in_thread
    def start_with_key(self, key: str) -> SignIn | None:
        """None unless the key is active. Revoking the key ends the session."""
        return self.database.write(_start_with_key, key)

    @in_thread
    def end(self, token: str) -> None:
        self.database.write(people.end_session, token)

    @in_thread
    def end_others(self, caller: Caller) -> SignIn:
        """Signs the learner out of every browser, and gives this one a new session."""
        return self.database.write(_end_others, caller.person.id)


def start_session(
    connection: Connection,
    person_id: str,
    length: timedelta | None = None,
    *,
    is_staff: bool = False,
    key_name: str | None = None,
) -> SignIn:
    token = secrets.token_urlsafe(32)
    expires_at = datetime.now(UTC) + length if length else None
    people.start_session(connection, token, Session(person_id, key_name, expires_at))
    return SignIn(token, is_staff, length)


def find_person(connection: Connection, person_id: str) -> Person:
    return Person.holding(connection, person_id, people.standing(connection, person_id).members)


def _of_browser(connection: Connection, cookies: Cookies, address: str) -> Caller:
    person, is_lasting = None, True
    if cookies.signed_name:
        has_ended, members = people.standing(connection, cookies.signed_name)
        if not has_ended:
            person = Person.holding(connection, cookies.signed_name, members)
    elif cookies.session and (session := people.find_session(connection, cookies.session)):
        person, is_lasting = find_person(connection, session.person), session.expires_at is None
    staff = None
    if cookies.staff_session:
        staff = people.find_session(connection, cookies.staff_session)
    return Caller(
        person=person or Person.new(),
        address=address,
        has_record=person is not None,
        is_lasting=is_lasting,
        staff=find_person(connection, staff.person) if staff else None,
        administrator=staff.key_name if staff else None,
    )


def _of_key(connection: Connection, key: str, learner: object) -> Caller:
    key_name = credentials.key_name(connection, key)
    if key_name is None:
        raise KeyNeededError("This API key is unknown or revoked.")
    name = f"key:{key_name}" if learner is None else checked_name(learner, "learner")
    # The name may be a person's, or that of a class's record for one of its students.
    members = {*people.standing(connection, name).members, *classes.recorded_as(connection, name)}
    person = Person.holding(connection, name, sorted(members, key=lambda member: member.id))
    return Caller(person=person, key_name=key_name, administrator=key_name)


def _start_with_key(connection: Connection, key: str) -> SignIn | None:
    name = credentials.key_name(connection, key)
    if name is None:
        return None
    return start_session(connection, f"key:{name}", STAFF_SESSION, is_staff=True, key_name=name)


def _end_others(connection: Connection, person_id: str) -> SignIn:
    people.end_sessions(connection, person_id)
    return start_session(connection, person_id)
