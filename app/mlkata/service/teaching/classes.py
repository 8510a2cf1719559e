"""Classes, and the two ways into one: a roster with private links, or an open join link."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import Connection

from mlkata.classroom.roster import Entry, RosterError, read_roster
from mlkata.limits import CLASS_STUDENTS, TooLargeError
from mlkata.service.errors import InvalidError, NotFoundError
from mlkata.service.identity.accounts import issue_link
from mlkata.service.identity.caller import Caller, checked_name, is_id, new_id, one_line
from mlkata.service.jobs.rates import Rates
from mlkata.service.teaching.results import ClassDetail, ClassSummary, Invitation
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, credentials
from mlkata.store.classes import Class, Member
from mlkata.store.database import Database

Found = TypeVar("Found")
_FROM_ROSTER = "student-"


@dataclass
class Classes:
    database: Database
    rates: Rates

    @in_thread
    def create(self, name: str) -> Class:
        new = Class(new_id(), checked_name(name.strip(), "class"), join_token=None)
        self.database.write(classes.add, new)
        return new

    @in_thread
    def listed(self) -> list[ClassSummary]:
        return [
            ClassSummary(id=it.id, name=it.name, size=self.database.read(classes.size, it.id))
            for it in self.database.read(classes.listed)
        ]

    @in_thread
    def detail(self, class_id: str) -> ClassDetail:
        return self.database.read(class_detail, class_id)

    @in_thread
    def delete(self, class_id: str) -> None:
        """The students keep their own work."""
        self.database.write(classes.remove, self.database.read(the_class, class_id).id)

    @in_thread
    def import_roster(self, class_id: str, data: bytes) -> list[Invitation]:
        """Adds students and updates those already there. Nobody is removed, and no link ends."""
        try:
            entries = [Entry(*map(one_line, entry)) for entry in read_roster(data)]
        except RosterError as error:
            raise InvalidError(str(error)) from None
        _check_size(len(entries))
        return self.database.write(_enrol, class_id, entries)

    @in_thread
    def reissue_links(self, class_id: str) -> list[Invitation]:
        members = self.database.read(class_detail, class_id).students
        return self.database.write(_reissue, members)

    @in_thread
    def reissue_link(self, member_id: str) -> Invitation:
        return self.database.write(_reissue, [self.database.read(the_member, member_id)])[0]

    @in_thread
    def remove_student(self, member_id: str) -> Member:
        member = self.database.read(the_member, member_id)
        self.database.write(classes.remove_member, member.id)
        return member

    @in_thread
    def set_open(self, class_id: str, *, is_open: bool) -> str | None:
        """The token of a new join link, or None. Either way the earlier link stops working."""
        token = secrets.token_hex(16) if is_open else None
        found = self.database.read(the_class, class_id)
        self.database.write(classes.set_join_token, found.id, token)
        return token

    @in_thread
    def name_behind(self, token: str) -> str:
        return self.database.read(_open_class, token).name

    async def join(self, caller: Caller, token: str, name: str) -> Member:
        self.rates.take(caller, "requests")
        name = checked_name(name.strip(), "student")
        member = await asyncio.to_thread(self.database.write, _join, token, caller.learner, name)
        caller.has_record = True
        return member


def lookup(
    find: Callable[[Connection, str], Found | None], refusal: str
) -> Callable[[Connection, str], Found]:
    """A query by id that refuses when nothing has it."""

    def query(connection: Connection, wanted: str) -> Found:
        if not (is_id(wanted) and (found := find(connection, wanted))):
            raise NotFoundError(refusal)
        return found

    return query


the_class = lookup(classes.find, "There is no class with this id.")
the_member = lookup(classes.find_member, "There is no student with this id.")
the_assignment = lookup(assignments.find, "There is no assignment with this id.")
_open_class = lookup(classes.open_to, "This join link is incomplete, or it has been closed.")


def class_detail(connection: Connection, class_id: str) -> ClassDetail:
    return ClassDetail(
        **vars(the_class(connection, class_id)),
        students=classes.members_of(connection, class_id),
        assignments=assignments.of_class(connection, class_id),
    )


def _join(connection: Connection, token: str, learner: str, name: str) -> Member:
    """Joining again changes nothing, so a student cannot rename themselves."""
    class_id = _open_class(connection, token).id
    for member in classes.memberships(connection, learner):
        if member.class_id == class_id:
            return member
    _check_size(classes.size(connection, class_id) + 1)
    member = Member(new_id(), class_id, learner, name)
    classes.save_members(connection, [member])
    return member


def _enrol(connection: Connection, class_id: str, entries: Sequence[Entry]) -> list[Invitation]:
    present = class_detail(connection, class_id).students
    unclaimed = {member.learner: member for member in present}
    # Whoever joined by the open link chose their own name, so it proves nothing.
    known = {mark: m for m in present if m.learner.startswith(_FROM_ROSTER) for mark in _marks(m)}
    members, taken = [], set(unclaimed)
    for entry in entries:
        # An email address is the same student in every class, and again after being removed.
        learner = _FROM_ROSTER + new_id("" if entry.email else class_id, _marks(entry)[0])[:24]
        matches = (known[mark] for mark in _marks(entry) if mark in known)
        match = next((m for m in matches if m.learner in unclaimed and _fits(m, entry)), None)
        if old := unclaimed.pop(match.learner if match else learner, None):
            details = entry.student_id or old.student_id, entry.email or old.email
            members.append(Member(old.id, class_id, old.learner, entry.name, *details))
        else:
            learner = _FROM_ROSTER + new_id()[:24] if learner in taken else learner
            members.append(Member(new_id(), class_id, learner, *entry))
            taken.add(learner)
    _check_size(len(taken))
    classes.save_members(connection, members)
    return [
        Invitation(
            student=member,
            token=None
            if credentials.has_link(connection, member.learner)
            else issue_link(connection, member.learner),
        )
        for member in members
    ]


def _marks(student: Entry | Member) -> list[str]:
    """What a student may be known by, the surest first."""
    marks = {"email": student.email, "id": student.student_id, "name": student.name}
    return [f"{kind} {value.casefold()}" for kind, value in marks.items() if value]


def _fits(member: Member, entry: Entry) -> bool:
    """A name alone is enough only where no ID or email address can be compared."""
    pairs = [(member.student_id, entry.student_id), (member.email, entry.email)]
    agreements = [old.casefold() == new.casefold() for old, new in pairs if old and new]
    return any(agreements) or not agreements


def _reissue(connection: Connection, members: Sequence[Member]) -> list[Invitation]:
    return [Invitation(student=it, token=issue_link(connection, it.learner)) for it in members]


def _check_size(students: int) -> None:
    if students > CLASS_STUDENTS:
        raise TooLargeError(f"A class may have {CLASS_STUDENTS:,} students.")
