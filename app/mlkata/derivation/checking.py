"""Judges one typed step of a derivation."""

from contextlib import suppress
from typing import Literal

from pydantic import BaseModel

from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.derivation.errors import UnreadableError
from mlkata.derivation.evaluation import Values
from mlkata.derivation.forms import work_left
from mlkata.derivation.marking import (
    MarkScheme,
    StepDiagnosis,
    common_diagnosis,
    is_finite,
    mark_scheme,
)
from mlkata.derivation.parsing.reading import readings
from mlkata.derivation.printing import latex
from mlkata.derivation.sampling import sample
from mlkata.derivation.tree import Node
from mlkata.limits import MATHS_CHARACTERS, TooLargeError

StepStatus = Literal["right", "wrong", "unfinished", "unreadable"]

_NOT_EQUAL = (
    "This does not have the value that the step asks for. "
    "Check that we read it as you meant, then try a small case by hand."
)
_NOT_FINITE = (
    "This is not finite for some values that its symbols can take. "
    "Could a logarithm or a division be receiving 0, or a logarithm a negative number?"
)


class Reading(BaseModel):
    latex: str = ""
    """How we read the answer. It is empty when we could not."""
    message: str = ""
    """Markdown."""
    position: int | None = None
    """Where reading stopped, in characters from 0."""


class StepVerdict(Reading):
    status: StepStatus
    diagnoses: list[StepDiagnosis] = []


def preview(problem: Problem, step: Step, answer: str) -> Reading:
    """The usual reading of an answer. It says nothing of whether the answer is right."""
    _check_size(answer)
    try:
        node = next(readings(answer, sample(problem.symbols).vocabulary))
        mark_scheme(problem, step).values(node)
    except UnreadableError as error:
        return Reading(message=error.message, position=error.position)
    return Reading(latex=latex(node))


def check_step(problem: Problem, step: Step, answer: str) -> StepVerdict:
    """Raises TooLargeError past the limit, and BrokenStepError if the author's maths is unsound."""
    _check_size(answer)
    scheme = mark_scheme(problem, step)
    try:
        nodes = readings(answer, sample(problem.symbols).vocabulary)
        usual = next(nodes)
        values = scheme.values(usual)
    except UnreadableError as error:
        return StepVerdict(status="unreadable", message=error.message, position=error.position)
    if scheme.is_right(values):
        return _of_right_value(usual, problem, step)
    for node in nodes:
        with suppress(UnreadableError):
            if scheme.is_right(scheme.values(node)):
                return _of_right_value(node, problem, step)
    return _wrong(usual, values, scheme)


def _of_right_value(node: Node, problem: Problem, step: Step) -> StepVerdict:
    if left := work_left(node, step, problem.symbols):
        message = f"The value is right, but {left}"
        return StepVerdict(status="unfinished", message=message, latex=latex(node))
    return StepVerdict(status="right", message="That is right.", latex=latex(node))


def _wrong(node: Node, values: Values, scheme: MarkScheme) -> StepVerdict:
    diagnoses = scheme.diagnose(values)
    if not diagnoses and node.free and not scheme.answer.free:
        diagnoses = [common_diagnosis("not-reduced")]
    message = " ".join(diagnosis.message for diagnosis in diagnoses)
    if len(diagnoses) > 1:
        message = f"Two things seem to be amiss. {message}"
    return StepVerdict(
        status="wrong",
        message=message or (_NOT_EQUAL if is_finite(values) else _NOT_FINITE),
        latex=latex(node),
        diagnoses=diagnoses,
    )


def _check_size(answer: str) -> None:
    if len(answer) > MATHS_CHARACTERS:
        raise TooLargeError(
            f"The answer is longer than the limit of {MATHS_CHARACTERS:,} characters."
        )
