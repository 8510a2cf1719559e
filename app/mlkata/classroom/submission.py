"""What goes into grading for one student and problem, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlkata.catalog.problem import Problem
from mlkata.classroom.intake.students import Student
from mlkata.code import NO_CODE, Code
from mlkata.grading.verdict import CodeError, Verdict

NOTHING_TO_GRADE = "NothingToGrade"


@dataclass(frozen=True, kw_only=True, slots=True)
class Submission:
    student: Student
    file: str
    late: bool = False
    problem: Problem | None
    """None only when no problem was assigned and none was recognised."""
    code: Code = NO_CODE
    remarks: tuple[str, ...] = ()
    """What was skipped."""
    cause: str | None = None
    """Why there is nothing to grade."""

    def empty_verdict(self) -> Verdict:
        """The verdict when there is a cause in place of code."""
        return Verdict(
            problem=self.problem.slug if self.problem else "",
            problem_version=self.problem.version if self.problem else "",
            status="error",
            score=0,
            summary=self.cause or "",
            error=CodeError(type=NOTHING_TO_GRADE, message=self.cause or ""),
            remarks=list(self.remarks),
        )


@dataclass(frozen=True, kw_only=True, slots=True)
class Result:
    """One row of a report."""

    student: Student
    file: str
    late: bool = False
    code: str = ""
    verdict: Verdict


def annotate(verdict: Verdict, remarks: Sequence[str]) -> Verdict:
    """The verdict with what was noticed while the files were read."""
    return verdict.model_copy(update={"remarks": [*remarks, *verdict.remarks]})
