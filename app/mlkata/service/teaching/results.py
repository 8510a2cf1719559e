"""What the service returns about classes. Only `OwnClass` and its parts are for learners."""

from datetime import datetime

from pydantic import BaseModel

from mlkata.service.learning.results import VerdictWithCode
from mlkata.store.assignments import Assignment
from mlkata.store.classes import Member
from mlkata.submission import RecordedVerdict


class ClassSummary(BaseModel):
    id: str
    name: str
    size: int


class ClassDetail(BaseModel):
    id: str
    name: str
    join_token: str | None
    """Anyone may join at `/join/{token}`. It is null while the class is closed."""
    students: list[Member]
    staff: list[Member]
    assignments: list[Assignment]


class Invitation(BaseModel):
    student: Member
    token: str | None
    """The private link is `/link/{token}`. It is null for a student who already has one."""


class StaffInvitation(BaseModel):
    staff: Member
    token: str
    """For `/link/{token}` or `/api/v1/me/session`. It is given only this once."""


class Task(BaseModel):
    slug: str
    title: str
    points: float


class Mark(BaseModel):
    """One student's standing on one assigned problem."""

    problem: str
    score: float | None
    """The best received in time, or 0. It is null while one that may be better is ungraded."""
    points: float | None
    submission_id: str | None
    """The submission that counts."""
    attempts: int
    late_attempts: int
    late_score: float | None
    """The best among the late ones, which earns nothing."""
    hints_used: int
    gave_up: bool


class Standing(BaseModel):
    """One student's standing on one assignment."""

    due: datetime
    is_extended: bool
    points: float | None
    marks: list[Mark]


class Row(Standing):
    student: Member


class AssignmentStanding(Standing):
    id: str
    title: str
    tasks: list[Task]


class OwnClass(BaseModel):
    name: str
    student_name: str
    assignments: list[AssignmentStanding]


class MistakeCount(BaseModel):
    name: str | None
    """Null for the wrong answers in which no mistake was recognised."""
    students: int
    submissions: int
    examples: list[VerdictWithCode]
    """Each from another student."""


class ProblemReport(Task):
    passed: int
    """The students with a full score in time."""
    tried: int
    mistakes: list[MistakeCount]
    """Those that most students made come first."""


class Dashboard(BaseModel):
    class_name: str
    assignment: Assignment
    warnings: list[str]
    pending: int
    """The submissions that wait to be graded or regraded."""
    problems: list[ProblemReport]
    rows: list[Row]


class ListedSubmission(BaseModel):
    id: str
    problem: str
    created_at: datetime
    is_late: bool
    status: str | None
    score: float | None
    mistakes: list[str]


class StudentWork(BaseModel):
    class_name: str
    student: Member
    assignments: list[AssignmentStanding]
    submissions: list[ListedSubmission]
    """To the class's problems, newest first."""


class EarlierVerdict(RecordedVerdict):
    replaced_at: datetime


class Review(BaseModel):
    submission: VerdictWithCode
    students: list[Member]
    """Its author, as your classes know them."""
    earlier: list[EarlierVerdict]
    """What regrading has replaced, newest first."""
    batch_id: str | None
    """The upload that it came in, if it did."""
    assignments: list[tuple[str, str]]
    """The id and title of each assignment of its author's that has this problem."""
