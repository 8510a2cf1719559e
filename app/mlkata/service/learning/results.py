"""What the service returns. Every field is safe to show to the learner it is about."""

from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel

from mlkata.code import UNNAMED
from mlkata.derivation.checking import StepVerdict
from mlkata.grading.verdict import Hint
from mlkata.service.learning.hint_state import EarnedHint
from mlkata.submission import GradedSubmission, RecordedVerdict

ProgressStatus = Literal["new", "started", "passed", "gave_up"]


class VerdictWithCode(RecordedVerdict):
    """A graded submission, as the API lists it."""

    code: str
    """For files, all of them as one text."""
    files: dict[str, str]
    """The Python of each file that was handed in, by path. It is empty for typed code."""
    answers: dict[str, str]
    """What was typed for each written part."""

    @classmethod
    def of(cls, submission: GradedSubmission) -> Self:
        code = submission.code
        files = {} if UNNAMED in code.files else code.listings
        return cls(
            **vars(submission.verdict), code=code.files_listing, files=files, answers=code.answers
        )


class History(BaseModel):
    """One page of submissions. `next` is the `before` that gives the following page."""

    submissions: list[VerdictWithCode]
    """Newest first."""
    next: int | None
    """Give this as `before` to get the next page. It is null on the last."""


class CheckedStep(StepVerdict):
    """The verdict on a step of a derivation, with any hint that it earned."""

    hint: Hint | None = None


class Solution(BaseModel):
    """A problem's solution, and what its author says about it."""

    code: str
    explanation: str | None
    """Markdown, as is all that follows."""
    follow_ups: list[str]
    follow_up_answers: list[str | None]
    """One for each question, and null where the author gave none."""
    in_libraries: str | None


class Progress(BaseModel):
    """How far a learner has got with one problem, in brief."""

    status: ProgressStatus
    attempts: int
    best_score: float | None
    hints_used: int
    """Those that were asked for. One that came with a verdict is not counted."""
    steps_done: int
    updated_at: datetime | None


class StepProgress(BaseModel):
    """How far a learner has got with one step of a derivation."""

    done: bool
    answer: str
    """The right answer that the learner typed, and its LaTeX. Both are empty until then."""
    latex: str
    attempts: int
    hints: list[EarnedHint]
    hints_left: int


class PartProgress(BaseModel):
    """Where one part stands. Its verdict is the latest submission's."""

    passed: bool
    score: float | None
    """Null before the first submission, and for a written part."""
    is_answered: bool
    """It is a written part, and the latest submission has an answer for it."""
    hints_used: int
    hints_left: int


class ProblemProgress(Progress):
    """A learner's progress on one problem in full: hints, steps, parts and the solution."""

    hints: list[EarnedHint]
    """Those earned so far: the problem's own, then each mistake's, with the latest last."""
    hints_left: int
    can_see_solution: bool
    can_give_up: bool
    is_withheld: bool
    """The problem is some class's homework, so nobody is shown its solution yet."""
    steps: dict[str, StepProgress]
    parts: dict[str, PartProgress]
    """It is empty for a problem that lists no parts."""


class Overview(BaseModel):
    """A learner's progress on each problem, and the one to go on with."""

    learner: str | None
    """Null until something is stored."""
    problems: dict[str, Progress]
    continue_with: str | None
    """The slug of the problem to do next. It is null when all are finished."""


class BatchState(BaseModel):
    """How much of a batch has been graded, with notes on how its files were read."""

    id: str
    status: Literal["running", "done"]
    total: int
    graded: int
    name: str | None
    notes: list[str]
    """For files: how their names were read, how many students that gave, and what was left out."""


class Health(BaseModel):
    """Whether the server can run code and reach its database."""

    status: Literal["ok", "failing"]
    sandbox: bool
    database: bool
