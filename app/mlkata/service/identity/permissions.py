"""Answers "may this caller do this to that?" for everything that belongs to a class.

Each action needs a role, and each thing belongs to a class. A caller may act when their role in
that class is high enough. Routes declare the action and the kind of thing, and `Permissions`
is asked before they run.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from mlkata.service.errors import ForbiddenError, NotFoundError
from mlkata.service.identity.caller import Caller, Rank, is_id
from mlkata.service.threads import in_thread
from mlkata.store import classes, problems
from mlkata.store.database import Database

ThingKind = Literal[
    "class", "student", "staff member", "assignment", "batch", "submission", "version of a problem"
]


class Action(Enum):
    """What staff do. Each value completes the words "may not"."""

    VIEW = "see this"
    """Read students, their work and their marks."""
    MARK = "mark work"
    """Mark, comment and grant extensions."""
    MANAGE = "change this"
    """Change or delete anything else in a class: its people, assignments, uploads and problems."""
    ADMINISTER = "do this"
    """What concerns the whole server."""


LEAST_RANK = {
    Action.VIEW: Rank.ASSISTANT,
    Action.MARK: Rank.ASSISTANT,
    Action.MANAGE: Rank.INSTRUCTOR,
    Action.ADMINISTER: Rank.ADMINISTRATOR,
}

_CLASSES_OF: dict[ThingKind, Callable[[Connection, str], list[str]]] = {
    "class": lambda _, class_id: [class_id],
    "student": classes.owning_member,
    "staff member": classes.owning_member,
    "assignment": classes.owning_assignment,
    "batch": classes.owning_batch,
    "submission": classes.owning_submission,
    "version of a problem": problems.owning_version,
}


class Thing(NamedTuple):
    """What an action is done to, such as a class or an assignment."""

    kind: ThingKind
    id: str


def require(connection: Connection, caller: Caller, action: Action, thing: Thing | None) -> Rank:
    """Raises unless the caller may do this to the thing, or without one, in any of their classes.

    What belongs to someone else's class is refused as if it did not exist. The result is the
    rank that let the caller in.
    """
    if thing is None or caller.is_administrator:
        rank = caller.highest_rank
    else:
        owners = _CLASSES_OF[thing.kind](connection, thing.id) if is_id(thing.id) else []
        rank = max(map(caller.rank_in, owners), default=Rank.NONE)
        if rank == Rank.NONE:
            raise NotFoundError(f"There is no {thing.kind} with this id.")
    if rank < LEAST_RANK[action]:
        needed = LEAST_RANK[action].name.lower()
        raise ForbiddenError(f"You may not {action.value}. That needs an {needed}.")
    return rank


@dataclass
class Permissions:
    """Refuses an action that the caller's role does not allow. Routes reach it through `may`."""

    database: Database

    @in_thread
    def require(self, caller: Caller, action: Action, thing: Thing | None = None) -> Rank:
        return self.database.read(require, caller, action, thing)
