"""What grading returns. Every field is safe to show to the learner."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from mlkata.code import Location

Status = Literal["passed", "failed", "error", "timeout", "memory", "grader_error"]
TestStatus = Literal["passed", "failed", "error", "timeout", "memory", "not_run"]


class TestResult(BaseModel):
    """How one test went. A hidden test shows no call, expected value or result."""

    model_config = ConfigDict(frozen=True)

    name: str
    hidden: bool
    status: TestStatus
    message: str = ""
    """Our own words, with code between backticks."""
    call: str | None = None
    """The call, the expected value and the returned one are given for public tests only."""
    expected: str | None = None
    got: str | None = None
    part: str | None = None
    """Null, here and elsewhere, in a problem that lists no parts."""


class Diagnosis(BaseModel):
    """A mistake that was recognised, and what the learner is told about it."""

    id: str
    """From the vocabulary that all problems share, or `other`."""
    name: str
    """The same as `id`, except that it tells one `other` from another."""
    message: str
    """Markdown. Nothing that a learner wrote is in it, apart from names between backticks."""
    part: str | None = None
    listed_as: int | None = None
    """Its place among the mistakes that the author lists, if it is one of them."""


class Counterexample(BaseModel):
    """A small public input on which the code fails, with both results."""

    call: str
    """Python that can be pasted. It has several lines when earlier calls matter."""
    expected: str
    got: str
    note: str = ""
    """Where the two first differ, if that is not plain to see. Code is between backticks."""


class Hint(BaseModel):
    """One hint, which is number `level` in a ladder of `of`."""

    level: int
    of: int
    text: str
    """Markdown."""


class CodeError(BaseModel):
    """An exception in the learner's code, and where its author sees the line that raised it."""

    type: str
    message: str
    line: int | None = None
    file: str | None = None
    cell: int | None = None
    line_text: str | None = None

    @property
    def location(self) -> Location | None:
        return Location(file=self.file, cell=self.cell, line=self.line) if self.line else None


class PartVerdict(BaseModel):
    """How one part went. Its tests are among the verdict's, which name their part."""

    id: str
    title: str
    points: float
    passed: bool = False
    status: Status | Literal["unmarked"]
    """A written part is `unmarked`, since staff mark it."""
    score: float | None = None
    """From 0 to 1. It is null for a written part."""
    summary: str
    diagnoses: list[Diagnosis] = []
    counterexample: Counterexample | None = None
    error: CodeError | None = None


class Verdict(BaseModel):
    """The judgement on one submission.

    With several parts, the failing input, the error and the hint are those of `next_part`.
    """

    model_config = ConfigDict(frozen=True)

    problem: str
    problem_version: str
    passed: bool = False
    status: Status
    score: float | None
    """From 0 to 1, weighted by the points of the coded parts. Null when the fault is ours."""
    summary: str
    """What was observed, in plain text with code between backticks."""
    tests: list[TestResult] = []
    diagnoses: list[Diagnosis] = []
    counterexample: Counterexample | None = None
    hint: Hint | None = None
    error: CodeError | None = None
    remarks: list[str] = []
    """Plain text with code between backticks."""
    stdout: str = ""
    parts: list[PartVerdict] = []
    next_part: str | None = None
    """The failing part to work on: the first that is begun, or else the first of all."""


class RunResult(BaseModel):
    """The examples, or the learner's own call, which has no expected value."""

    status: Status
    summary: str
    tests: list[TestResult] = []
    diagnoses: list[Diagnosis] = []
    error: CodeError | None = None
    remarks: list[str] = []
    stdout: str = ""


class WorkedExample(BaseModel):
    """One of a problem's examples, with the result that the solution gives."""

    call: str
    expected: str
    note: str | None = None
    """Markdown."""
    part: str | None = None
    unavailable: str | None = None
    """Markdown. Why the result is not known: the problem's library is not installed."""


class Points(BaseModel):
    """Coordinates of equal length. Null stands for nan or inf."""

    x: list[float | None]
    y: list[float | None]


class Curve(BaseModel):
    """One series of a plot, as the solution draws it and as the learner's code does."""

    label: str
    style: Literal["line", "points", "path"]
    expected: Points
    got: Points | None
    """Null when the learner's code gave nothing that can be drawn."""
    is_data: bool
    """The series does not depend on the learner's code, so it is drawn once."""


class Picture(BaseModel):
    """A problem's plot, as points that are ready to draw."""

    title: str
    x_label: str
    y_label: str
    caption: str | None
    curves: list[Curve]
