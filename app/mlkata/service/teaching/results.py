"""What the service returns about classes. Only `OwnClass` and its parts are for learners."""

from datetime import datetime

from pydantic import BaseModel, Field

from mlkata.service.learning.results import VerdictWithCode
from mlkata.store.assignments import Assignment, LatePolicy
from mlkata.store.classes import Member
from mlkata.submission import RecordedVerdict


class ClassSummary(BaseModel):
    """A class, as a list of classes shows it."""

    id: str
    name: str
    size: int


class ClassDetail(BaseModel):
    """A class with its people and its assignments."""

    id: str
    name: str
    join_token: str | None
    """Anyone may join at `/join/{token}`. It is null while the class is closed."""
    students: list[Member]
    staff: list[Member]
    assignments: list[Assignment]


class Invitation(BaseModel):
    """A student, and the token of their private link if one was made just now."""

    student: Member
    token: str | None
    """The private link is `/link/{token}`. It is null for a student who already has one."""


class StaffInvitation(BaseModel):
    """A member of staff, and the token of the link that signs them in."""

    staff: Member
    token: str
    """For `/link/{token}` or `/api/v1/me/session`. It is given only this once."""


class Task(BaseModel):
    """An assigned problem, and the points that it is worth there."""

    slug: str
    title: str
    points: float


class PartMark(BaseModel):
    """One part's share of a mark, before any late penalty."""

    id: str
    title: str
    is_written: bool
    points: float | None
    """Null while it is not graded or, if it is written, not marked."""
    out_of: float
    submission_id: str | None
    """The one that counts or, for a written part, the latest that has no greater penalty."""
    is_by_hand: bool
    is_outdated: bool
    """Staff marked it on another submission than that."""


class Comment(BaseModel):
    """What staff wrote about a problem, one of its parts, or a line of code."""

    text: str
    author: str
    part: str | None = None
    id: str | None = None
    """This and all that follows is for a comment on a line."""
    submission_id: str | None = None
    file: str | None = None
    line: int | None = None
    line_text: str | None = None


class Mark(BaseModel):
    """One student's standing on one assigned problem."""

    problem: str
    score: float | None
    """That of the submission that counts, or 0. Null while one that may be better is ungraded."""
    points: float | None
    """Null while it is not graded, or has a written part that is not marked."""
    computed_points: float | None
    """What it would be without an override of the whole mark."""
    is_overridden: bool
    penalty_percent: float
    parts: list[PartMark]
    """Empty for a problem with one part."""
    comments: list[Comment]
    """A student is given them once they are released."""
    submission_id: str | None
    """The submission that counts."""
    attempts: int
    attempts_left: int | None
    """Null where there is no limit."""
    late_attempts: int
    late_score: float | None
    """The best among the late ones, before any penalty."""
    is_uploaded: bool
    """Staff uploaded the submission that counts."""
    is_flagged_late: bool
    """The course system from which it came calls it late. That costs no marks."""
    hints_used: int
    gave_up: bool

    @property
    def has_part_by_hand(self) -> bool:
        return any(part.is_by_hand for part in self.parts)

    @property
    def has_outdated_part(self) -> bool:
        return any(part.is_outdated for part in self.parts)


class Standing(BaseModel):
    """One student's standing on one assignment."""

    due: datetime
    is_extended: bool
    points: float | None
    marks: list[Mark]


class Row(Standing):
    """One student's line in an assignment's table of marks."""

    student: Member


class AssignmentStanding(Standing):
    """An assignment's terms, and how one student stands in it."""

    id: str
    title: str
    tasks: list[Task]
    """A student is given none, and no marks, until the assignment opens."""
    opens: datetime | None
    late: LatePolicy | None


class Homework(BaseModel):
    """What a student's submission to a problem would count for now, in one assignment."""

    title: str
    opens: datetime | None
    """Null once it has opened."""
    due: datetime
    is_extended: bool
    late: LatePolicy | None
    is_late: bool
    penalty_percent: float
    out_of: float
    mark: Mark

    @property
    def at_most(self) -> float:
        return round(self.out_of * (1 - self.penalty_percent / 100), 2)


class MarkChange(BaseModel):
    """A mark that moved, or something that staff did. With no student, it concerns them all."""

    at: datetime
    who: str
    why: str
    student: str | None
    student_name: str | None
    problem: str | None
    before: float | None
    after: float | None


class OwnClass(BaseModel):
    """A class as one of its students sees it, with their own marks only."""

    name: str
    student_name: str
    assignments: list[AssignmentStanding]


class MistakeCount(BaseModel):
    """How often one mistake was made in a problem, with examples."""

    name: str | None
    """Null for the wrong answers in which no mistake was recognised."""
    students: int
    submissions: int
    examples: list[VerdictWithCode]
    """Each from another student."""


class ProblemReport(Task):
    """How a class is doing on one assigned problem, and which mistakes it makes."""

    passed: int
    """The students whose submission that counts has a full score."""
    unmarked: int
    """The students whose mark is still blank."""
    tried: int
    mistakes: list[MistakeCount]
    """Those that most students made come first."""


class Dashboard(BaseModel):
    """An assignment as staff see it: a report on each problem, and a row for each student."""

    class_name: str
    assignment: Assignment
    warnings: list[str]
    pending: int
    """The submissions that wait to be graded or regraded."""
    unmatched: int
    """The senders whose uploaded work waits for staff to say whose it is."""
    problems: list[ProblemReport]
    sections: list[str]
    """All of the class's, whichever the rows are limited to."""
    rows: list[Row]
    unexplained: list[str] = Field(default=[], exclude=True)
    """The id of each student's latest wrong answer to each problem that has no named mistake."""


class ListedSubmission(BaseModel):
    """A submission, as the list of a student's work shows it."""

    id: str
    problem: str
    created_at: datetime
    is_late: bool
    """For every assignment that it was handed in for."""
    late_for: list[str]
    """The titles of those for which it was late."""
    status: str | None
    score: float | None
    mistakes: list[str]


class StudentWork(BaseModel):
    """One student as staff see them: their marks and their submissions."""

    class_name: str
    student: Member
    assignments: list[AssignmentStanding]
    submissions: list[ListedSubmission]
    """To the class's problems, newest first."""


class EarlierVerdict(RecordedVerdict):
    """A verdict that a regrade has replaced."""

    replaced_at: datetime


class Review(BaseModel):
    """One submission as staff see it, with its author and its earlier verdicts."""

    submission: VerdictWithCode
    students: list[Member]
    """Its author, as your classes know them."""
    earlier: list[EarlierVerdict]
    """What regrading has replaced, newest first."""
    batch_id: str | None
    """The upload that it came in, if it did."""
    assignments: list[tuple[str, str]]
    """The id and title of each assignment of its author's that has this problem."""
