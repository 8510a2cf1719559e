"""The work that was uploaded for an assignment: whose it is, and settling that by hand."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic import BaseModel
from sqlalchemy import Connection

from mlkata.service.errors import BusyError, InvalidError, NotFoundError
from mlkata.service.identity.caller import Caller
from mlkata.service.teaching.changing_hands import change_hands
from mlkata.service.teaching.classes import the_assignment
from mlkata.service.teaching.crediting import Credits, clues_of, sender_of
from mlkata.service.teaching.gradebook import Reason, update_marks
from mlkata.service.teaching.matching import Matcher
from mlkata.service.threads import in_thread
from mlkata.store import classes, uploaded_work
from mlkata.store.classes import Member
from mlkata.store.database import Database
from mlkata.store.uploaded_work import MatchedBy, Work

_RETRY_SECONDS = 2


class UploadedWork(BaseModel):
    """What one student or team handed in, in one upload."""

    id: str
    batch_id: str
    name: str
    student_id: str | None
    """This and the name are as the download gives them."""
    file: str
    is_late: bool
    """The course system's flag. It costs no marks."""
    is_pending: bool
    """It is being graded, and cannot change hands until that is done."""
    submission_ids: list[str]
    matched_by: MatchedBy | None
    """Null while it waits for staff to say whose it is."""
    students: list[Member]
    """Those whose marks it counts for. There are none if it waits, or was left out by hand."""
    suggestions: list[Member]


@dataclass
class Uploads:
    """Lists an assignment's uploaded work, and lets staff say whose each piece is."""

    database: Database

    @in_thread
    def listed(self, assignment_id: str) -> list[UploadedWork]:
        """Oldest first."""
        return self.database.read(_listed, assignment_id)

    @in_thread
    def find(self, assignment_id: str, work_id: str) -> UploadedWork:
        return self.database.read(_found, assignment_id, work_id)

    @in_thread
    def settle(
        self, caller: Caller, assignment_id: str, work_id: str, member_ids: Collection[str]
    ) -> UploadedWork:
        """Says whose the work is. With nobody, it is left out."""
        return self.database.write(_settle, caller.staff_name, assignment_id, work_id, member_ids)


def _listed(connection: Connection, assignment_id: str) -> list[UploadedWork]:
    credits = Credits(connection, the_assignment(connection, assignment_id))
    matcher = Matcher(credits.present)
    return [_described(credits, matcher, work) for work in credits.works]


def _found(connection: Connection, assignment_id: str, work_id: str) -> UploadedWork:
    credits = Credits(connection, the_assignment(connection, assignment_id))
    return _described(credits, Matcher(credits.present), _the_work(credits, work_id))


def _described(credits: Credits, matcher: Matcher, work: Work) -> UploadedWork:
    return UploadedWork(
        **vars(work),
        is_pending=credits.is_pending(work),
        submission_ids=list(work.digests),
        students=credits.students(work),
        suggestions=[] if work.matched_by else matcher.suggestions(clues_of(sender_of(work))),
    )


def _the_work(credits: Credits, work_id: str) -> Work:
    for work in credits.works:
        if work.id == work_id:
            return work
    raise NotFoundError("The assignment has no uploaded work with this id.")


def _settle(
    connection: Connection, who: str, assignment_id: str, work_id: str, member_ids: Collection[str]
) -> UploadedWork:
    assignment = the_assignment(connection, assignment_id)
    classes.lock(connection, assignment.class_id)
    credits = Credits(connection, assignment)
    work = _the_work(credits, work_id)
    students = [it for it in credits.present if it.id in member_ids]
    if len(students) < len(set(member_ids)):
        raise InvalidError("Choose among the students of the assignment's class.")
    if credits.is_pending(work):
        raise BusyError("This work is still being graded.", _RETRY_SECONDS)
    before = credits.students(work)
    change_hands(connection, credits, work, students)
    uploaded_work.set_matched_by(connection, work.id, "hand")
    settled = _found(connection, assignment_id, work_id)
    names = ", ".join(it.name for it in students) or "nobody"
    reason = Reason(who, f"Gave the upload from {sender_of(work).label} to {names}")
    for student in {it.id: it for it in (*before, *settled.students)}.values():
        for slug in assignment.problems:
            update_marks(
                connection,
                student.class_id,
                reason,
                assignment_id=assignment.id,
                member=student,
                slug=slug,
            )
    return settled
