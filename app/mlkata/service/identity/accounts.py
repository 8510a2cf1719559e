"""The ways in: private links and join links. Also a learner's deletion of their own record."""

import asyncio
import secrets
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from mlkata.service.errors import NotFoundError
from mlkata.service.identity.caller import Caller, checked_name, is_id
from mlkata.service.identity.person import Person, new_record
from mlkata.service.identity.places import check_class_size, give_place, new_member
from mlkata.service.identity.sessions import STAFF_SESSION, SignIn, find_person, start_session
from mlkata.service.jobs.rates import Rates
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, credentials, people, progress, submissions, transfers
from mlkata.store.classes import Class, Member
from mlkata.store.database import Database


@dataclass(frozen=True, kw_only=True)
class Offer:
    """What following a link would do in one browser, for the page that asks first."""

    class_name: str = ""
    """Empty for a learner's own link."""
    member: Member | None = None
    """Whose link it is. For a learner's own link, that is known only if they are in a class."""
    is_current: bool = False
    """The browser is signed in as them already."""
    signed_in_as: Member | None = None
    """Another student, as whom the browser is signed in."""
    is_classmate: bool = False
    """That student is in this class, so their work cannot be claimed."""
    submissions: int = 0
    """How many the browser has made."""
    for_the_class: int = 0
    """How many of those are to the class's problems."""


@dataclass(frozen=True)
class Arrival:
    """The outcome of following a link."""

    sign_in: SignIn | None
    """None when the browser stays the person that it was."""
    member: Member | None


@dataclass
class Accounts:
    """Makes and follows private links, joins classes, and erases a learner's record."""

    database: Database
    rates: Rates

    async def create_link(self, caller: Caller) -> str:
        """The token of the person's own new link, which replaces their earlier one."""
        self.rates.take(caller, "requests")
        return await asyncio.to_thread(self.database.write, _create_link, caller.person)

    @in_thread
    def offer_link(self, caller: Caller, token: str) -> Offer:
        return self.database.read(_offer_link, caller, token)

    @in_thread
    def follow_link(self, caller: Caller, token: str, *, claim: bool | None = None) -> Arrival:
        """To `claim` is to say that the browser's work is one's own, so that the class counts it.

        Otherwise the browser starts afresh. When nothing is said, it is kept only if it is in
        another class under the link's email address.
        """
        return self.database.write(_follow_link, caller, token, claim)

    @in_thread
    def offer_class(self, caller: Caller, token: str) -> Offer:
        found = self.database.read(_open_class, token)
        return self.database.read(_offer, caller.person, found, None)

    async def join(self, caller: Caller, token: str, name: str, *, claim: bool = True) -> Arrival:
        self.rates.take(caller, "requests")
        name = checked_name(name.strip(), "student")
        return await asyncio.to_thread(self.database.write, _join, caller, token, name, claim)

    @in_thread
    def erase(self, caller: Caller) -> None:
        if caller.has_record:
            self.database.write(_erase, caller.person)


def _create_link(connection: Connection, person: Person) -> str:
    token = secrets.token_urlsafe(24)
    people.set_identity(connection, person.id, people.OWN_LINK, credentials.digest(token))
    for member in classes.recorded_as(connection, person.id):  # A key named a class's record.
        people.hold(connection, person.id, member.id)
    return token


def _owner_of_link(connection: Connection, token: str) -> Person:
    person_id = people.identified(connection, people.OWN_LINK, credentials.digest(token))
    if person_id is None:
        raise NotFoundError("This private link is incomplete, or a newer one has replaced it.")
    return find_person(connection, person_id)


def _open_class(connection: Connection, token: str) -> Class:
    found = classes.open_to(connection, token) if is_id(token) else None
    if found is None:
        raise NotFoundError("This join link is incomplete, or it has been closed.")
    return found


def _offer_link(connection: Connection, caller: Caller, token: str) -> Offer:
    if member := credentials.linked_member(connection, token):
        [its_class] = classes.among(connection, [member.class_id])
        return _offer(connection, caller.person, its_class, member)
    owner = _owner_of_link(connection, token)
    return Offer(member=next(iter(owner.members), None), is_current=owner.id == caller.person.id)


def _offer(
    connection: Connection, person: Person, its_class: Class, member: Member | None
) -> Offer:
    held = _place_in(person, its_class.id)
    is_current = bool(held and member and held.id == member.id)
    own = progress.of_learner(connection, person.id)
    assigned = assignments.problems_of(connection, its_class.id)
    return Offer(
        class_name=its_class.name,
        member=member,
        is_current=is_current,
        signed_in_as=None if is_current else held or next(iter(person.students), None),
        is_classmate=held is not None and not is_current,
        submissions=sum(summary.attempts for summary in own.values()),
        for_the_class=sum(own[slug].attempts for slug in assigned & own.keys()),
    )


def _follow_link(connection: Connection, caller: Caller, token: str, claim: bool | None) -> Arrival:
    member = credentials.linked_member(connection, token)
    if member is None:
        owner = _owner_of_link(connection, token)
        is_new = owner.id != caller.person.id
        sign_in = start_session(connection, owner.id) if is_new else None
        return Arrival(sign_in, next(iter(owner.members), None))
    if member.role != "student":
        # Someone who teaches several classes gathers their places in one session.
        person_id = new_record("staff")
        if caller.staff and not caller.is_administrator:
            person_id = caller.staff.id
        give_place(connection, person_id, member)
        return Arrival(start_session(connection, person_id, STAFF_SESSION, is_staff=True), member)
    if held := _place_in(caller.person, member.class_id):
        claim = held.id == member.id
    elif claim is None:
        claim = any(it.email == member.email for it in caller.person.students if it.email)
    return _take_place(connection, caller.person, member, claim)


def _join(connection: Connection, caller: Caller, token: str, name: str, claim: bool) -> Arrival:
    """Joining again changes nothing. Another name in the same browser is another student."""
    class_id = _open_class(connection, token).id
    held = _place_in(caller.person, class_id)
    if held and (caller.key_name or held.name.casefold() == name.casefold()):
        return Arrival(None, held)
    check_class_size(classes.size(connection, class_id) + 1)
    member = replace(new_member(class_id, name), is_self_named=True)
    classes.save_members(connection, [member])
    is_same_person = bool(caller.key_name) or (claim and not held)
    return _take_place(connection, caller.person, member, is_same_person)


def _take_place(connection: Connection, person: Person, member: Member, claim: bool) -> Arrival:
    if claim:
        give_place(connection, person.id, member)
        return Arrival(None, member)
    newcomer = Person.new()
    give_place(connection, newcomer.id, member)
    return Arrival(start_session(connection, newcomer.id), member)


def _place_in(person: Person, class_id: str) -> Member | None:
    return next((it for it in person.students if it.class_id == class_id), None)


def _erase(connection: Connection, person: Person) -> None:
    """What a class counts stays, and a student keeps the link that leads back to it."""
    homework = assignments.problems_set_for(connection, person.id)
    transfers.erase_uncounted(connection, person.id)
    submissions.erase(connection, person.id, homework)
    progress.erase(connection, person.id, homework)
    if not person.members:
        people.erase_identity(connection, person.id, people.OWN_LINK)
