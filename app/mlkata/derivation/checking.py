"""Judges one typed step of a derivation."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.derivation.forms import work_left
from mlkata.derivation.marking import (
    MarkScheme,
    Result,
    ShapeError,
    StepDiagnosis,
    common_diagnosis,
    mark_scheme,
)
from mlkata.derivation.parsing.notation import is_code
from mlkata.derivation.parsing.reading import Answer, answers
from mlkata.derivation.printing import latex
from mlkata.derivation.restating import misstated
from mlkata.derivation.tree import Node, Number, Operation, UnreadableError, Variable
from mlkata.limits import MATHS_CHARACTERS, TooLargeError

StepStatus = Literal["right", "wrong", "unfinished", "unreadable"]

_NOT_EQUAL = (
    "This does not have the value that the step asks for. "
    "Check that we read it as you meant, then try a small case by hand."
)
_NOT_FINITE = (
    "This is not finite for some values that its symbols can take. "
    "Could it divide by 0, take the logarithm of a number that is not positive, "
    "or invert a singular matrix?"
)


class Reading(BaseModel):
    """How we read an answer, or why we could not."""

    latex: str = ""
    """How we read the answer. It is empty when we could not."""
    message: str = ""
    """Markdown."""
    position: int | None = None
    """Where reading stopped, in characters from 0."""


class StepVerdict(Reading):
    """What we make of an answer. It is `unfinished` if its value is right but its form is not."""

    status: StepStatus
    diagnoses: list[StepDiagnosis] = []


def preview(problem: Problem, step: Step, answer: str) -> Reading:
    """The usual reading of an answer. It says nothing of whether the answer is right."""
    _check_size(answer)
    try:
        read, _ = next(_results(answer, step, mark_scheme(problem, step)))
    except UnreadableError as error:
        return Reading(message=error.message, position=error.position)
    return Reading(latex=latex(read.node))


def check_step(problem: Problem, step: Step, answer: str) -> StepVerdict:
    """Judges an answer, which is right if any reading of it is.

    Raises TooLargeError past the limit, and DefectError if the author's maths is unsound.
    """
    _check_size(answer)
    scheme = mark_scheme(problem, step)
    tried, near_misses = [], []
    try:
        for read, result in _results(answer, step, scheme):
            if isinstance(result, Result) and scheme.is_right(result):
                verdict = _of_right_value(answer, read, step, scheme)
                if verdict.status == "right":
                    return verdict
                near_misses.append(verdict)
            tried.append((read.node, result))
    except UnreadableError as error:
        return StepVerdict(status="unreadable", message=error.message, position=error.position)
    return near_misses[0] if near_misses else _wrong(*tried[0], scheme)


def step_ladder(step: Step, verdict: StepVerdict | None) -> tuple[str, tuple[str, ...]]:
    """A key that names the ladder, and its rungs: the diagnosed mistake's, else the step's own."""
    key = f"step:{step.id}"
    for diagnosis in verdict.diagnoses if verdict else ():
        if diagnosis.hints:
            return f"{key}:{diagnosis.ladder}", diagnosis.hints
    return key, step.hints


def _results(answer: str, step: Step, scheme: MarkScheme) -> Iterator[tuple[Answer, Result | str]]:
    """Each reading with its result, the usual one first.

    Readings whose shapes do not fit are left out. If that is all of them, the usual one is given,
    with a message in place of a result.
    """
    misfit, has_fitted = None, False
    for number, (node, restated) in enumerate(answers(answer, scheme.vocabulary)):
        read = Answer(_limit_in(node, step.upper_limit_of), restated)
        try:
            yield read, scheme.result(read.node)
            has_fitted = True
        except ShapeError as error:
            misfit = misfit or (read, error.message)
        except UnreadableError:
            if number == 0:
                raise
    if misfit and not has_fitted:
        yield misfit


def _limit_in(node: Node, symbol: str | None) -> Node:
    """The `2/a` of `eta < 2/a`, `2/a > eta` or `0 < eta < 2/a`, where `symbol` is eta."""
    match node:
        case Operation("multiply", (Operation("<" | "≤", (Number(0), Variable(name))), rest)):
            return _limit_in(rest, symbol) if name == symbol else node
        case Operation("<" | "≤", (Variable(name), limit)) if name == symbol:
            return limit
        case Operation(">" | "≥", (limit, Variable(name))) if name == symbol:
            return limit
    return node


def _of_right_value(answer: str, read: Answer, step: Step, scheme: MarkScheme) -> StepVerdict:
    node = read.node
    if defined := misstated(read.restated, node, scheme, is_code=is_code(answer)):
        name = defined.name if isinstance(defined, Variable) else latex(defined)
        message = (
            f"Your definition of ${name}$ differs from the problem's. "
            "Check what it means, or leave the definition out."
        )
        return StepVerdict(status="wrong", message=message, latex=latex(node))
    if left := work_left(node, step, scheme.vocabulary.symbols):
        message = f"The value is right, but {left}"
        return StepVerdict(status="unfinished", message=message, latex=latex(node))
    return StepVerdict(status="right", message="That is right.", latex=latex(node))


def _wrong(node: Node, result: Result | str, scheme: MarkScheme) -> StepVerdict:
    if isinstance(result, str):
        diagnoses, is_finite = [common_diagnosis("wrong-shape", result)], True
    else:
        diagnoses, is_finite = scheme.diagnose(node, result), scheme.is_finite(result.values)
    message = " ".join(diagnosis.message for diagnosis in diagnoses)
    if len(diagnoses) > 1:
        message = f"Two things seem to be amiss. {message}"
    return StepVerdict(
        status="wrong",
        message=message or (_NOT_EQUAL if is_finite else _NOT_FINITE),
        latex=latex(node),
        diagnoses=diagnoses,
    )


def _check_size(answer: str) -> None:
    if len(answer) > MATHS_CHARACTERS:
        raise TooLargeError(
            f"The answer is longer than the limit of {MATHS_CHARACTERS:,} characters."
        )
