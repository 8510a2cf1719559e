"""Says whose marks a regrade with a version would move, without moving any."""

from pydantic import BaseModel
from sqlalchemy import Connection

from mlkata.catalog.problem import Problem
from mlkata.service.teaching.assignments import following
from mlkata.service.teaching.marking import ClassWork, Terms
from mlkata.store import assignments, classes, coursework, problems
from mlkata.store.coursework import SubmissionSummary
from mlkata.store.problems import Version


class MovedMark(BaseModel):
    """A mark that a regrade would change. Null is a blank."""

    student: str
    student_name: str
    assignment: str
    assignment_title: str
    before: float | None
    after: float | None


class RegradePreview(BaseModel):
    """The marks that would move, and how many submissions have yet to be tried."""

    is_running: bool
    """Submissions are still being tried, so `marks` is empty."""
    submissions: int
    """How many a regrade would grade again."""
    untried: int
    """How many of those have not been tried with this version, and are left out of `marks`."""
    pending: int
    """How many are waiting in a regrade that has been started."""
    marks: list[MovedMark]


def untried(connection: Connection, version: Version) -> list[str]:
    """The ids of the submissions of which it is not known what they score under this version."""
    known = problems.scores(connection, version.id)
    since = version.published_at if version.is_current else None
    return [
        it.id
        for it in handed_in(connection, version)
        if it.id not in known and not (since and it.created_at > since)
    ]


def preview(connection: Connection, version: Version, problem: Problem) -> RegradePreview | None:
    """None when there is nothing to regrade."""
    is_running = problems.is_queued(connection, version.id)
    if not (work := handed_in(connection, version)):
        return None
    return RegradePreview(
        is_running=is_running,
        submissions=len(work),
        pending=sum(it.lease_until is not None for it in work),
        untried=len(untried(connection, version)),
        marks=[] if is_running else _moved(connection, version, problem),
    )


def handed_in(connection: Connection, version: Version) -> list[SubmissionSummary]:
    """The graded submissions that count in the class's assignments, or would on a return."""
    if version.slug not in assignments.problems_of(connection, version.class_id):
        return []
    records = [it.learner for it in classes.students_ever_in(connection, version.class_id)]
    return [it for it in coursework.summaries(connection, records, [version.slug]) if it.status]


def _moved(connection: Connection, version: Version, problem: Problem) -> list[MovedMark]:
    """Marks come from the usual rules, so penalties, attempts and overrides are all allowed for."""
    members = classes.members_of(connection, version.class_id)
    given = assignments.of_class(connection, version.class_id, version.slug)
    now = ClassWork(connection, members, given)
    regraded = now.with_scores(problems.scores(connection, version.id))
    moved = []
    for assignment in given:
        changed = following(assignment, [problem])
        for member in members:
            before = now.mark(member, Terms(assignment, member.id), version.slug).points
            after = regraded.mark(member, Terms(changed, member.id), version.slug).points
            if before != after:
                moved.append(
                    MovedMark(
                        student=member.id,
                        student_name=member.name,
                        assignment=assignment.id,
                        assignment_title=assignment.title,
                        before=before,
                        after=after,
                    )
                )
    return moved
