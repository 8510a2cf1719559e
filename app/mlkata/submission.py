"""One learner's code for one problem, before and after it is graded.

A submission keeps this type all the way, whether it was typed on a page or found in a course
system's download: through the queue, into the database, and out to reports.
"""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from mlkata.code import NO_CODE, Code
from mlkata.grading.locating.places import Located
from mlkata.grading.verdict import CodeError, Verdict


@dataclass(frozen=True, slots=True)
class Student:
    """Whose work a file is, as a download names them."""

    name: str
    id: str | None = None
    """The course system's id."""

    @property
    def label(self) -> str:
        """The name and the id, which tells apart students of the same name."""
        return f"{self.name} ({self.id})" if self.id else self.name


def nothing_to_grade(cause: str) -> CodeError:
    """The error in a verdict on work that held no code."""
    return CodeError(type="NothingToGrade", message=cause)


class RecordedVerdict(Verdict):
    """A verdict that says which submission it is for, as the API gives it."""

    id: str
    learner: str
    created_at: datetime
    file: str | None = None
    """The path inside the archive, for a batch that was sent as a zip."""

    @cached_property
    def as_json(self) -> str:
        """Made once, for both the database and the response."""
        return self.model_dump_json()


@dataclass(frozen=True, kw_only=True)
class Submission:
    """What is known before grading. The fields after `code` belong to batches."""

    id: str = field(default_factory=lambda: secrets.token_hex(16))
    learner: str
    """Whose record it goes into."""
    problem: str
    """The slug. It is empty when no problem was assigned and none was recognised."""
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    code: Code = NO_CODE
    batch_id: str | None = None
    uploaded_for: str | None = None
    """The assignment for which staff uploaded it. There it is on time, and uses no attempt."""
    file: str = ""
    student_name: str | None = None
    student_id: str | None = None
    points: float | None = None
    """What the problem is worth here. Without it, that is what its parts are worth."""
    late: bool = False
    remarks: tuple[str, ...] = ()
    """What was noticed while the files were read."""

    @property
    def student(self) -> Student:
        return Student(self.student_name or self.learner, self.student_id)

    def graded(self, verdict: Verdict) -> "GradedSubmission":
        """This submission with its verdict, whose remarks follow its own."""
        recorded = RecordedVerdict(
            **vars(verdict) | {"remarks": [*self.remarks, *verdict.remarks]},
            id=self.id,
            learner=self.learner,
            created_at=self.created_at,
            file=self.file or None,
        )
        return GradedSubmission(**vars(self), verdict=recorded)


@dataclass(frozen=True, kw_only=True)
class GradedSubmission(Submission):
    """A submission and its verdict: one row of a report."""

    verdict: RecordedVerdict
    located: Located | None = None
    """Its faulty places, if they were asked for and found. They are for staff."""
