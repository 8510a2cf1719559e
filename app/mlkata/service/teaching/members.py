"""The people in a class: inviting staff, and correcting, merging and removing students."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from mlkata.service.errors import ConflictError, InvalidError
from mlkata.service.identity.caller import Caller, checked_name
from mlkata.service.identity.places import issue_link, new_member, take_back, with_own_record
from mlkata.service.learning.transfers import move_work
from mlkata.service.teaching.classes import the_class, the_member, the_staff_member
from mlkata.service.teaching.gradebook import Reason, update_marks
from mlkata.service.teaching.results import Invitation, StaffInvitation
from mlkata.service.threads import in_thread
from mlkata.store import classes, transfers
from mlkata.store.classes import Member, StaffRole
from mlkata.store.database import Database


@dataclass(frozen=True)
class Correction:
    """New details for a student. None leaves one as it is, and an empty text clears it."""

    name: str | None = None
    student_id: str | None = None
    email: str | None = None
    section: str | None = None


@dataclass
class Members:
    """What staff do to the places in a class, and to the links that give them."""

    database: Database

    @in_thread
    def invite(self, class_id: str, name: str, role: StaffRole) -> StaffInvitation:
        name = checked_name(name.strip(), "member of staff")
        return self.database.write(_invite, class_id, name, role)

    @in_thread
    def reissue_staff_link(self, member_id: str) -> StaffInvitation:
        [new] = self.database.write(_reissue, [self.database.read(the_staff_member, member_id)])
        return StaffInvitation(staff=new.student, token=new.token or "")

    @in_thread
    def remove_staff(self, member_id: str) -> Member:
        return self.database.write(_remove, self.database.read(the_staff_member, member_id))

    @in_thread
    def reissue_links(self, class_id: str) -> list[Invitation]:
        found = self.database.read(the_class, class_id)
        return self.database.write(_reissue, self.database.read(classes.members_of, found.id))

    @in_thread
    def reissue_link(self, member_id: str) -> Invitation:
        """Signs everyone out of the student's place, until they follow the new link."""
        return self.database.write(_reissue, [self.database.read(the_member, member_id)])[0]

    @in_thread
    def remove_student(self, member_id: str) -> Member:
        """Their work and extensions are kept, and come back if a roster lists them again."""
        return self.database.write(_remove, self.database.read(the_member, member_id))

    @in_thread
    def correct(self, member_id: str, correction: Correction) -> Member:
        return self.database.write(_correct, member_id, correction)

    @in_thread
    def merge(self, caller: Caller, member_id: str, into_id: str) -> Member:
        """Makes two rows one student, who has the work, links and browsers of both."""
        return self.database.write(_merge, caller.staff_name, member_id, into_id)


def _invite(connection: Connection, class_id: str, name: str, role: StaffRole) -> StaffInvitation:
    member = new_member(the_class(connection, class_id).id, name, role)
    classes.save_members(connection, [member])
    return StaffInvitation(staff=member, token=issue_link(connection, member))


def _reissue(connection: Connection, members: Sequence[Member]) -> list[Invitation]:
    emptied = [take_back(connection, member) for member in members]
    return [Invitation(student=it, token=issue_link(connection, it)) for it in emptied]


def _remove(connection: Connection, member: Member) -> Member:
    removed = replace(take_back(connection, member), is_removed=True)
    classes.save_members(connection, [removed])
    return removed


def _correct(connection: Connection, member_id: str, correction: Correction) -> Member:
    old = the_member(connection, member_id)
    new = replace(
        old,
        name=checked_name(_detail(correction.name, old.name), "student"),
        student_id=_detail(correction.student_id, old.student_id),
        email=_detail(correction.email, old.email).lower(),
        section=_detail(correction.section, old.section),
    )
    if new.email != old.email and new.email and "@" not in new.email:
        raise InvalidError(f"{new.email!r} is not an email address.")
    for other in classes.members_of(connection, old.class_id):
        for what, before, after, theirs in (
            ("ID", old.student_id, new.student_id, other.student_id),
            ("email address", old.email, new.email, other.email),
        ):
            is_taken = other.id != old.id and after.casefold() == theirs.casefold()
            if after and after != before and is_taken:
                raise ConflictError(
                    f"{other.name} already has the {what} {after!r}. "
                    "Correct theirs first, or merge the two if they are one student."
                )
    classes.save_members(connection, [new])
    return new


def _detail(given: str | None, old: str) -> str:
    if given is None:
        return old
    return checked_name(given.strip(), "student's detail") if given.strip() else ""


def _merge(connection: Connection, who: str, member_id: str, into_id: str) -> Member:
    source, target = the_member(connection, member_id), classes.find_member(connection, into_id)
    if not target or target.class_id != source.class_id or target.id == source.id:
        raise InvalidError("Choose another student of the same class to merge into.")
    source, target = with_own_record(connection, source), with_own_record(connection, target)
    slugs = transfers.problems_in(connection, source.learner)
    move_work(connection, source.learner, target.learner, slugs)
    classes.absorb(connection, source.id, target.id)
    transfers.follow_copies(connection, target.id, target.learner)
    merged = replace(
        target,
        student_id=target.student_id or source.student_id,
        email=target.email or source.email,
        section=target.section or source.section,
        is_self_named=target.is_self_named and source.is_self_named,
    )
    classes.save_members(connection, [merged])
    reason = Reason(who, f"Merged {source.name} into this student")
    update_marks(connection, merged.class_id, reason, member=merged)
    return merged
