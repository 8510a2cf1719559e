"""Works out what a roster would do to a class, and then does it.

A row is a student who is already there only when two things agree, out of the name, the ID and
the email address, or when the name is all there is to compare. Any other row is a new student.
Either way it is a conflict if it would leave two students with one ID or address. While any
conflict is unsettled, nothing is changed: one wrong match would hand over somebody's marks.
"""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import Connection

from mlkata.classroom.roster import (
    Column,
    RosterEntry,
    RosterError,
    RosterLine,
    RosterTable,
    read_table,
)
from mlkata.service.errors import ConflictError, InvalidError
from mlkata.service.identity.caller import one_line
from mlkata.service.identity.places import check_class_size, issue_link, new_member
from mlkata.service.teaching.classes import the_class
from mlkata.service.teaching.results import Invitation
from mlkata.service.threads import in_thread
from mlkata.store import classes
from mlkata.store.classes import Member
from mlkata.store.database import Database

SKIP, NEW = "skip", "new"
_CONFLICTS_NAMED = 5
_SIMILAR_WORDS = 0.75  # "Jon" and "John" score 0.86, and "One" and "Two" 0.33.
_MARKS = {"student_id": "ID", "email": "email address"}


@dataclass(frozen=True)
class Roster:
    """A roster's text, and what staff have said about it."""

    text: str
    columns: Sequence[Column] | None = None
    has_titles: bool | None = None
    settled: Mapping[int, str] = field(default_factory=dict)
    """By the row of each conflict: `skip`, `new`, or the id of the student who it is."""


class RosterRow(BaseModel):
    """One row of a roster, and what importing it would do."""

    row: int
    """Its line in the file."""
    outcome: Literal["new", "changed", "unchanged", "returning", "conflict"]
    name: str
    student_id: str
    email: str
    section: str
    student: Member | None
    """The student who it was matched to, as they are now."""
    rivals: list[Member] = []
    """The students with whom it conflicts."""
    cause: str = ""


class RosterPreview(BaseModel):
    """How a roster was read, and all that importing it would do to the class."""

    columns: list[Column]
    """What each column was taken to hold."""
    titles: list[str] | None
    sample: list[list[str]]
    """The first rows under the titles."""
    refusal: str = ""
    """Why no students could be read with these columns."""
    rows: list[RosterRow] = []
    left_out: dict[int, str] = {}
    """The lines that hold no student."""
    unlisted: list[Member] = []
    """Students of the class whom the roster does not list. They stay."""

    @property
    def digest(self) -> str:
        """Changes whenever applying the roster would do something else."""
        return hashlib.sha256(self.model_dump_json(include={"rows"}).encode()).hexdigest()[:16]


@dataclass
class Rosters:
    """Previews a roster, and imports it."""

    database: Database

    @in_thread
    def preview(self, class_id: str, roster: Roster) -> RosterPreview:
        table = _table(roster)
        preview = RosterPreview(
            columns=table.columns,
            titles=table.titles.cells if table.titles else None,
            sample=[row.cells for row in table.body[:3]],
        )
        try:
            entries, left_out = _students(table)
        except InvalidError as error:
            return preview.model_copy(update={"refusal": str(error)})
        preview.rows = self.database.read(_compare, class_id, entries)
        preview.left_out = {row.line: row.text[:200] for row in left_out}
        listed = {it.id for row in preview.rows for it in (row.student, *row.rivals) if it}
        present = self.database.read(classes.members_of, class_id)
        preview.unlisted = [member for member in present if member.id not in listed]
        return preview

    @in_thread
    def apply(self, class_id: str, roster: Roster) -> list[Invitation]:
        """Adds students and updates those already there. Nobody is removed, and no link ends."""
        entries, _ = _students(_table(roster))
        return self.database.write(_apply, class_id, entries, roster.settled)


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidError("The roster is not text in UTF-8. Save it as CSV in UTF-8.") from None


def _table(roster: Roster) -> RosterTable:
    try:
        return read_table(roster.text).corrected(roster.columns, roster.has_titles)
    except RosterError as error:
        raise InvalidError(str(error)) from None


def _students(table: RosterTable) -> tuple[dict[int, RosterEntry], list[RosterLine]]:
    try:
        entries, left_out = table.students()
    except RosterError as error:
        raise InvalidError(str(error)) from None
    check_class_size(len(entries))
    return {line: RosterEntry(*map(one_line, entry)) for line, entry in entries.items()}, left_out


def _compare(
    connection: Connection, class_id: str, entries: Mapping[int, RosterEntry]
) -> list[RosterRow]:
    present = classes.members_of(connection, the_class(connection, class_id).id)
    removed = classes.removed_from(connection, class_id)
    matched, namesakes = _match(entries, present)
    recognised = matched.keys() | namesakes.keys()
    unmatched = {line: it for line, it in entries.items() if line not in recognised}
    matched |= _match(unmatched, removed)[0]
    # Nothing else can bring back someone who came by the join link, so staff are asked.
    joiners = defaultdict(list)
    for member in removed:
        if member.is_self_named and member not in matched.values():
            joiners[member.name.casefold()].append(member)
    # An ID or an address is free if its holder's own row gives them another.
    after = {it.id: it for it in present}
    after |= {it.id: _updated(it, entries[line]) for line, it in matched.items()}
    holders = _by_mark(list(after.values()))
    rows = []
    for line, entry in entries.items():
        student = matched.get(line)
        row = RosterRow(row=line, outcome="new", student=student, **entry._asdict())
        causes, rivals = [], {}
        for mark, value in _marks(entry):
            for rival in holders[mark, value]:
                if not student or rival.id != student.id:
                    causes.append(f"{rival.name} has the {_MARKS[mark]} {getattr(rival, mark)}.")
                    rivals[rival.id] = rival
        row.rivals = list(rivals.values())
        if line in namesakes:
            causes, row.rivals = ["Several students have this name."], namesakes[line]
        elif not student and (former := joiners[entry.name.casefold()]):
            causes.append("Someone who joined under this name was removed.")
            row.rivals += former
        if causes:
            row.outcome, row.cause = "conflict", " ".join(causes)
        elif student and student.is_removed:
            row.outcome = "returning"
        elif student:
            row.outcome = "unchanged" if _updated(student, entry) == student else "changed"
        rows.append(row)
    return rows


def _match(
    entries: Mapping[int, RosterEntry], members: Sequence[Member]
) -> tuple[dict[int, Member], dict[int, list[Member]]]:
    """The student that each row surely is, and the rows whose name fits several."""
    matched: dict[int, Member] = {}
    holders = _by_mark(members)
    free = {member.id: member for member in members}
    for needs_both in (True, False):
        for line, entry in entries.items():
            found = [it for mark in _marks(entry) for it in holders[mark] if it.id in free]
            for member in found:
                is_sure = (
                    found.count(member) == len(_MARKS) if needs_both else _alike(member, entry)
                )
                if is_sure and line not in matched:
                    matched[line] = free.pop(member.id)
    # Whoever came by the join link chose their own name, so it proves nothing.
    named = defaultdict(list)
    for member in free.values():
        if not member.is_self_named:
            named[member.name.casefold()].append(member)
    namesakes = {}
    for line, entry in entries.items():
        given = {mark for mark, _ in _marks(entry)}
        found = [
            it
            for it in named[entry.name.casefold()]
            if line not in matched and it.id in free and given.isdisjoint(dict(_marks(it)))
        ]
        if len(found) == 1:
            matched[line] = free.pop(found[0].id)
        elif found:
            namesakes[line] = found
    return matched, namesakes


def _marks(student: RosterEntry | Member) -> list[tuple[str, str]]:
    return [(mark, value.casefold()) for mark in _MARKS if (value := getattr(student, mark))]


def _by_mark(members: Sequence[Member]) -> defaultdict[tuple[str, str], list[Member]]:
    holders = defaultdict(list)
    for member in members:
        for mark in _marks(member):
            holders[mark].append(member)
    return holders


def _alike(member: Member, entry: RosterEntry) -> bool:
    """Whether two names may be one person's: reordered, shortened, or with a slip in a word.

    Where the ID or the address differs, Mario is no slip for Maria.
    """
    if not (_has_name(member) and _has_name(entry)):
        return True
    fewer, more = sorted((_words(member.name), _words(entry.name)), key=len)
    known = dict(_marks(member))
    if any(known.get(mark, value) != value for mark, value in _marks(entry)):
        return set(fewer) <= set(more)
    return all(get_close_matches(word, more, 1, _SIMILAR_WORDS) for word in fewer)


def _has_name(student: RosterEntry | Member) -> bool:
    return student.name not in (student.student_id, student.email)


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", "".join(it for it in letters if not unicodedata.combining(it)))


def _updated(member: Member, entry: RosterEntry) -> Member:
    """An empty cell clears nothing."""
    return replace(
        member,
        name=entry.name if _has_name(entry) else member.name,
        student_id=entry.student_id or member.student_id,
        email=entry.email or member.email,
        section=entry.section or member.section,
        is_self_named=False,
        is_removed=False,
    )


def _apply(
    connection: Connection,
    class_id: str,
    entries: Mapping[int, RosterEntry],
    settled: Mapping[int, str],
) -> list[Invitation]:
    rows = _compare(connection, class_id, entries)
    _check_settled([row for row in rows if row.outcome == "conflict"], settled)
    present = {member.id: member for member in classes.members_of(connection, class_id)}
    listed: dict[str, Member] = {}
    owners: dict[tuple[str, str], str] = {}
    for row in rows:
        student = row.student
        if row.outcome == "conflict":
            if settled[row.row] == SKIP:
                continue
            student = next((it for it in _choices(row) if it.id == settled[row.row]), None)
        student = _updated(student or new_member(class_id, row.name), entries[row.row])
        if student.id in listed:
            raise ConflictError(f"Row {row.row} and an earlier row would be the same student.")
        listed[student.id] = student
        owners |= dict.fromkeys(_marks(entries[row.row]), student.id)
    check_class_size(len(present | listed))
    saved = {key: _without_lost_marks(it, owners) for key, it in (present | listed).items()}
    classes.save_members(connection, [it for it in saved.values() if it != present.get(it.id)])
    return [
        Invitation(
            student=saved[it], token=None if it in present else issue_link(connection, saved[it])
        )
        for it in listed
    ]


def _without_lost_marks(member: Member, owners: Mapping[tuple[str, str], str]) -> Member:
    """Settling a conflict may have given their ID or address to someone else."""
    lost = {mark[0] for mark in _marks(member) if owners.get(mark, member.id) != member.id}
    return replace(
        member,
        student_id="" if "student_id" in lost else member.student_id,
        email="" if "email" in lost else member.email,
    )


def _choices(row: RosterRow) -> list[Member]:
    return [row.student, *row.rivals] if row.student else row.rivals


def _check_settled(conflicts: Sequence[RosterRow], settled: Mapping[int, str]) -> None:
    left = [
        f"Row {row.row} ({row.name}): {row.cause}"
        for row in conflicts
        if settled.get(row.row) not in {SKIP, NEW, *(it.id for it in _choices(row))}
    ]
    if left:
        more = (
            f" {len(left) - _CONFLICTS_NAMED} more follow." if len(left) > _CONFLICTS_NAMED else ""
        )
        raise ConflictError(
            f"The roster conflicts with the class, so nothing was changed. "
            f"{' '.join(left[:_CONFLICTS_NAMED])}{more} Correct the rows, or settle each one."
        )
