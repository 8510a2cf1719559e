"""Creating, listing and deleting classes, and opening them to a join link."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import Connection

from mlkata.service.errors import NotFoundError
from mlkata.service.identity.caller import Caller, checked_name, is_id, new_id
from mlkata.service.teaching.results import ClassDetail, ClassSummary
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes
from mlkata.store.classes import Class
from mlkata.store.database import Database

Found = TypeVar("Found")


@dataclass
class Classes:
    """What staff do to a class as a whole. `Members` deals with the people in it."""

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
