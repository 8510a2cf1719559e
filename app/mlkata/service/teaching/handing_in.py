"""What happens to homework as it arrives, before and after it is graded.

Grading can outlast the due time: the queue may be full, or the server may be killed. So the time
of arrival is first put on disk as a *receipt*, and the same code sent again keeps that time.
Practice needs none of this, and is written once, with its verdict.
"""

import hashlib
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection

from mlkata.service.errors import ForbiddenError
from mlkata.service.identity.person import Person
from mlkata.service.teaching.gradebook import Reason, update_marks
from mlkata.service.teaching.marking import NO_CREDIT, ClassWork, Terms
from mlkata.service.teaching.results import Homework
from mlkata.store import assignments, classes, coursework
from mlkata.store.classes import Member
from mlkata.store.coursework import Receipt
from mlkata.submission import Submission


class _Duty(NamedTuple):
    member: Member
    terms: Terms


def is_homework(person: Person, slug: str) -> bool:
    return bool(_places(person, slug))


def homework_on(connection: Connection, person: Person, slug: str) -> list[Homework]:
    """What a submission to this problem would count for now, in each assignment that has it."""
    now, found = datetime.now(UTC), []
    for member, terms in _duties(connection, person, slug):
        assignment = terms.assignment
        found.append(
            Homework(
                title=assignment.title,
                opens=None if assignment.is_open_at(now) else assignment.opens,
                due=assignment.in_zone(terms.due),
                is_extended=terms.is_extended,
                late=assignment.late,
                is_late=now > terms.late_from,
                penalty_percent=terms.penalty_at(now),
                out_of=assignment.problems[slug],
                mark=ClassWork(connection, [member], [assignment])
                .mark(member, terms, slug)
                .model_copy(update={"comments": []}),
            )
        )
    return found


def receive(connection: Connection, person: Person, submission: Submission) -> Submission:
    """Gives homework its receipt. Returns it with its first time, and a remark if that is late."""
    duties = _open(_duties(connection, person, submission.problem), submission.created_at)
    if not duties:
        return submission
    _require_attempt(connection, duties, submission.problem)
    receipt = _receipt(person, submission)
    received = coursework.received_at(connection, receipt)
    if not received or _open(duties, received) != duties:
        received = submission.created_at
        coursework.keep_receipt(connection, receipt, received)
    remarks = submission.remarks
    if all(received > it.terms.late_from for it in duties):
        remarks += (_late_remark(min(it.terms.penalty_at(received) for it in duties)),)
    return replace(submission, created_at=received, remarks=remarks)


def admit(connection: Connection, person: Person, submission: Submission) -> None:
    """Call before the verdict is stored. Another tab may have used the last attempt meanwhile."""
    for member in _places(person, submission.problem):
        classes.lock(connection, member.class_id)
    duties = _open(_duties(connection, person, submission.problem), submission.created_at)
    _require_attempt(connection, duties, submission.problem)
    coursework.drop_receipt(connection, _receipt(person, submission))


def count(connection: Connection, person: Person, slug: str) -> None:
    """Call once the verdict is stored."""
    for member in _places(person, slug):
        reason = Reason(member.name, "Submitted", is_by_staff=False)
        update_marks(connection, member.class_id, reason, member=member, slug=slug)


def _places(person: Person, slug: str) -> list[Member]:
    return [it for it in person.students if slug in person.assigned[it.class_id]]


def _duties(connection: Connection, person: Person, slug: str) -> list[_Duty]:
    return [
        _Duty(member, Terms(assignment, member.id))
        for member in _places(person, slug)
        for assignment in assignments.of_class(connection, member.class_id, slug)
    ]


def _open(duties: list[_Duty], time: datetime) -> list[_Duty]:
    return [it for it in duties if it.terms.assignment.is_open_at(time)]


def _require_attempt(connection: Connection, duties: list[_Duty], slug: str) -> None:
    """Once the solutions are released, a student may go on practising."""
    for member, terms in duties:
        assignment = terms.assignment
        if assignment.released or assignment.attempts_allowed(slug) is None:
            return
        if ClassWork(connection, [member], [assignment]).mark(member, terms, slug).attempts_left:
            return
    if duties:
        raise ForbiddenError(
            "You have no attempts left on this problem, so this was not graded. "
            "You can still run the examples."
        )


def _receipt(person: Person, submission: Submission) -> Receipt:
    digest = hashlib.sha256(submission.code.model_dump_json().encode()).hexdigest()
    return Receipt(_places(person, submission.problem)[0].id, submission.problem, digest)


def _late_remark(penalty: float) -> str:
    late = "This arrived after the due time"
    if not penalty:
        return f"{late}. It still counts in full."
    loss = "earns no points" if penalty == NO_CREDIT else f"loses {penalty:g}% of its points"
    return f"{late}, so it {loss} unless you are given an extension."
