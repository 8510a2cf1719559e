"""What goes into grading for one student and problem, and what comes out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from mlkata.catalog.problem import Problem
from mlkata.classroom.notebooks import place_in_notebook
from mlkata.classroom.students import Student
from mlkata.grading.verdict import CodeError, Verdict

NOTHING_TO_GRADE = "NothingToGrade"

_LINE_OUTSIDE_CODE = re.compile(r"`[^`]*`|\b(?P<word>[Ll]ine) (?P<number>\d{1,9})\b")


@dataclass(frozen=True, kw_only=True, slots=True)
class Submission:
    student: Student
    file: str
    late: bool = False
    problem: Problem | None
    """None only when no problem was assigned and none was recognised."""
    code: str = ""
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


def annotate(verdict: Verdict, code: str, remarks: Sequence[str]) -> Verdict:
    """Add the intake's remarks to a verdict, and give a notebook's lines by cell."""
    verdict = verdict.model_copy(deep=False)
    if place_in_notebook(code, 1):
        _locate_by_cell(verdict, code)
    verdict.remarks = [*remarks, *verdict.remarks]
    return verdict


def _locate_by_cell(verdict: Verdict, code: str) -> None:
    def place(found: re.Match[str]) -> str:
        if not found["number"]:
            return found[0]
        return found["word"][0] + str(place_in_notebook(code, int(found["number"])))[1:]

    def located(text: str) -> str:
        return _LINE_OUTSIDE_CODE.sub(place, text)

    verdict.summary = located(verdict.summary)
    verdict.remarks = [located(remark) for remark in verdict.remarks]
    verdict.tests = [t.model_copy(update={"message": located(t.message)}) for t in verdict.tests]
    verdict.diagnoses = [
        diagnosis.model_copy(update={"message": located(diagnosis.message)})
        for diagnosis in verdict.diagnoses
    ]
    if error := verdict.error:
        where = f" ({place_in_notebook(code, error.line)})" if error.line else ""
        verdict.error = error.model_copy(update={"message": located(error.message) + where})
