"""Creating, listing and deleting classes, and importing their rosters."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from sqlalchemy import Connection

from mlkata.classroom.roster import Entry, RosterError, read_roster
from mlkata.service.errors import InvalidError, NotFoundError
from mlkata.service.identity.caller import Caller, checked_name, is_id, new_id, one_line
from mlkata.service.identity.places import check_class_size, issue_link, new_member
from mlkata.service.teaching.results import ClassDetail, ClassSummary, Invitation
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes
from mlkata.store.classes import Class, Member
from mlkata.store.database import Database

Found = TypeVar("Found")


@dataclass
class Classes:
    database: Database

    @in_thread
    def create(self, name: str) -> Class:
        new = Class(new_id(), checked_name(name.strip(), "class"), join_token=None)
        self.database.write(classes.add, new)
        return new

    @in_thread
    def listed(self, caller: Caller) -> list[ClassSummary]:
        taught = caller.classes_taught()
        read = self.database.read
        found = read(classes.listed) if taught is None else read(classes.among, taught)
        return [
            ClassSummary(id=it.id, name=it.name, size=read(classes.size, it.id)) for it in found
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
        check_class_size(len(entries))
        return self.database.write(_enrol, class_id, entries)

    @in_thread
    def set_open(self, class_id: str, *, is_open: bool) -> str | None:
        """The token of a new join link, or None. Either way the earlier link stops working."""
        token = secrets.token_hex(16) if is_open else None
        found = self.database.read(the_class, class_id)
        self.database.write(classes.set_join_token, found.id, token)
        return token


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
the_staff_member = lookup(classes.find_staff, "There is no staff member with this id.")


def class_detail(connection: Connection, class_id: str) -> ClassDetail:
    return ClassDetail(
        **vars(the_class(connection, class_id)),
        students=classes.members_of(connection, class_id),
        staff=classes.staff_of(connection, class_id),
        assignments=assignments.of_class(connection, class_id),
    )


def _enrol(connection: Connection, class_id: str, entries: Sequence[Entry]) -> list[Invitation]:
    present = class_detail(connection, class_id).students
    everyone = [*classes.removed_from(connection, class_id), *present]
    unclaimed = {member.id for member in everyone}
    # Whoever joined by the open link chose their own name, so it proves nothing.
    known = {mark: it for it in everyone if not it.is_self_named for mark in _marks(it)}
    members = []
    for entry in entries:
        matches = (known[mark] for mark in _marks(entry) if mark in known)
        old = next((it for it in matches if it.id in unclaimed and _fits(it, entry)), None)
        old = old or new_member(class_id, entry.name)
        unclaimed.discard(old.id)
        details = {field: value for field, value in entry._asdict().items() if value}
        members.append(replace(old, **details, is_removed=False))
    linked = {member.id for member in present}
    check_class_size(len(linked.union(member.id for member in members)))
    classes.save_members(connection, members)
    return [
        Invitation(student=it, token=None if it.id in linked else issue_link(connection, it))
        for it in members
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
