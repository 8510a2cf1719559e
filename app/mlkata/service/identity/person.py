"""A person, and the records that their work goes into.

Work is stored in records, each with a name that the API calls `learner`. A person has a record
of their own, and each class keeps a separate one for each of its students. That separation is
what confines staff: their links, merges and regrades act on the class's records alone.

A person holds a place in a class from following its link until staff take that back. Meanwhile
they see the class's record for the problems that it assigns, and their own for all others. A
submission to an assigned problem is stored in both, so that neither side can lose it.
"""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from mlkata.store import assignments
from mlkata.store.classes import Member


@dataclass(frozen=True)
class Person:
    """Someone, with their classes as they stood when the request arrived."""

    id: str
    """Also the name of their own record."""
    members: Sequence[Member] = ()
    """Their place in each class, as a student or as staff."""
    assigned: Mapping[str, set[str]] = field(default_factory=dict)
    """The problems that each of those classes assigns, by the class's id."""

    @classmethod
    def new(cls) -> "Person":
        return cls(new_record("anonymous"))

    @classmethod
    def holding(cls, connection: Connection, person_id: str, members: Sequence[Member]) -> "Person":
        assigned = {it.class_id: assignments.problems_of(connection, it.class_id) for it in members}
        return cls(person_id, members, assigned)

    @property
    def students(self) -> list[Member]:
        """Their places as a student."""
        return [member for member in self.members if member.role == "student"]

    def records_for(self, slug: str) -> list[str]:
        """Every record that a submission to this problem goes into. They see the first."""
        in_classes = [it.learner for it in self.students if slug in self.assigned[it.class_id]]
        return list(dict.fromkeys([*in_classes, self.id]))

    def record_for(self, slug: str) -> str:
        """The record that holds their submissions, hints and steps for this problem."""
        return self.records_for(slug)[0]

    def class_records(self) -> dict[str, str]:
        """The problems for which they see a class's record, and that record."""
        slugs = (slug for it in self.students for slug in self.assigned[it.class_id])
        return {slug: self.record_for(slug) for slug in slugs}


def new_record(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(12)}"


def is_record_name(name: str) -> bool:
    """Whether the name has the form of those that we make, as opposed to one that a user chose."""
    return bool(re.fullmatch(r"[a-z]+-[0-9a-f]{24}|key:.*", name))
