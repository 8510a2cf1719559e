"""The author's side of a step: the value of its answer, and of each mistake we can name."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from itertools import combinations, cycle
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.derivation.evaluation import POINTS, OutOfRangeError, Values, agree, evaluate
from mlkata.derivation.functions import COMPARISONS
from mlkata.derivation.misfits import describe, index_misfit, shape_misfit
from mlkata.derivation.mistakes import COMMON_MISTAKES, alterations, rescalings
from mlkata.derivation.parsing.reading import readings
from mlkata.derivation.sampling import FREE_PLACES, IN_DOMAIN, sample_for, step_key
from mlkata.derivation.shapes import ANY, Shape, common_size, without_units
from mlkata.derivation.tree import (
    Counter,
    Node,
    UnreadableError,
    as_vector,
    is_operation,
    with_indices,
)

# An answer with an inverse is compared only where that exists, which must be at this many points.
FEWEST_POINTS = 8


class ShapeError(UnreadableError):
    """An expression that we could read, but that has no value because its shapes do not fit."""


class Result(NamedTuple):
    """What an expression comes to. A vector or a matrix gives one of its entries at each point."""

    values: Values
    shape: Shape
    """With an axis for each free index, so that `X^T G` and its indexed form are alike."""


class StepDiagnosis(BaseModel):
    """A mistake that explains a wrong answer."""

    id: str
    message: str
    """Markdown."""
    ladder: str = Field("", exclude=True)
    """Names its hints among those of the step. Neither is sent to the learner."""
    hints: tuple[str, ...] = Field((), exclude=True)


def common_diagnosis(mistake: str, message: str = "") -> StepDiagnosis:
    common = COMMON_MISTAKES[mistake]
    message = message or common.message
    return StepDiagnosis(id=mistake, message=message, ladder=mistake, hints=common.hints)


class MarkScheme:
    """Compares a learner's values with one step's answer and mistakes.

    The table of wrong answers is built when the first wrong answer arrives. It holds each mistake
    alone, and then each together with a wrong sign or a wrong scale. The first row that matches
    is the diagnosis, so the simplest explanation wins.
    """

    def __init__(self, problem: Problem, step: Step) -> None:
        self._sample = sample_for(problem, step)
        self.vocabulary = self._sample.vocabulary
        self._step = step
        self._key = step_key(problem, step)
        with self._blaming("answer"):
            self.answer = self._read(step.answer)
            self._letters = sorted(self.answer.letters)
            self._shape = _full_shape(_with_one_index(self.answer))
            self._expected = self._evaluate(self.answer).values
        self._compared = IN_DOMAIN
        if any(is_operation(part, "inverse") for part in self.answer.walk()):
            self._compared = IN_DOMAIN & np.isfinite(self._expected)
        if self._compared.sum() < FEWEST_POINTS or not self.is_finite(self._expected):
            message = "This is not finite for some values of its symbols. Check their domains."
            raise DefectError.at((*self._key, "answer"), message)

    def result(self, node: Node) -> Result:
        """A learner's result. An index in an odd place is likelier a misreading than a mistake."""
        is_beside_arrays = node.free or any(variable.sizes for variable in node.variables())
        if is_beside_arrays and _counts(node) and not _counts(self.answer):
            raise UnreadableError("Write an index as a subscript, as in `x_i`, or as `x^{(i)}`.")
        unknown = node.letters - {*"ijk", *self._letters}
        has_same_sizes = sorted(_full_shape(node)) == sorted(self._shape)
        if unknown and not (has_same_sizes and self.answer.has_matrix):
            raise UnreadableError(f"No sum or product runs over the index `{min(unknown)}`.")
        is_square = len(self._letters) == 2 and len(set(self._shape)) == 1
        if is_square and not node.letters <= set(self._letters):
            names = " and ".join(f"${letter}$" for letter in self._letters)
            raise UnreadableError(f"Give each symbol its index, using {names} as the step does.")
        return self._evaluate(node)

    def _evaluate(self, node: Node) -> Result:
        """Tries the node at the same entry as the answer.

        A lone free index may be any letter. Two are told apart by the author's letters if they
        are those, else by the sizes that they run up to, else by the alphabet.
        """
        if misfit := shape_misfit(node):
            raise ShapeError(misfit)
        node = _with_one_index(node)
        shape, letters = _full_shape(node), sorted(node.letters)
        places = [place for place, _ in zip(cycle(FREE_PLACES), shape)]
        if len(self._letters) > 1 and not node.shape and node.letters <= set(self._letters):
            letters, places = self._letters, FREE_PLACES
        elif letters and shape != self._shape and shape[::-1] == self._shape:
            shape, places = self._shape, places[::-1]
        free = dict(zip(letters, cycle(places)))
        entry = places[len(places) - len(without_units(node.shape)) :]
        try:
            return Result(evaluate(node, self._sample.values, free, entry), shape)
        except OutOfRangeError:
            if misfit := index_misfit(node):
                raise ShapeError(misfit) from None
            raise

    def is_right(self, result: Result) -> bool:
        """A single number may stand for an array whose entries are all the same."""
        is_shaped = self._has_shape(result.shape) or not (result.shape and self._shape)
        return is_shaped and bool(agree(result.values, self._expected)[self._compared].all())

    def differ(self, one: Node, other: Node) -> bool:
        """Whether two expressions are surely unequal, as they are if one's shapes do not fit."""
        try:
            first, second = self._evaluate(one), self._evaluate(other)
        except UnreadableError as error:
            return isinstance(error, ShapeError)
        return not agree(first.values, second.values)[self._compared].all()

    def is_finite(self, values: Values) -> bool:
        return bool(np.isfinite(values[self._compared]).all())

    def _has_shape(self, shape: Shape) -> bool:
        pairs = zip(shape, self._shape, strict=False)
        return len(shape) == len(self._shape) and all(map(common_size, pairs))

    def diagnose(self, node: Node, result: Result) -> list[StepDiagnosis]:
        """The mistakes that would give this result, or else what is wrong with its shape."""
        if known := self._known_mistakes(result):
            return known
        if self._has_shape(result.shape):
            return []
        if node.has_matrix or self.answer.has_matrix:
            message = (
                f"The shapes do not fit: your expression is {describe(result.shape)}, "
                f"and this step asks for {describe(self._shape)}."
            )
            if len(self._shape) == 2 and result.shape == self._shape[::-1]:
                message += " Have you written its transpose?"
            return [common_diagnosis("wrong-shape", message)]
        return [common_diagnosis("not-reduced")] if not self._shape else []

    def _known_mistakes(self, result: Result) -> list[StepDiagnosis]:
        """Many things are 0, or are not finite, on true labels. So such a result must also match
        a mistake at the points where labels are fractions."""
        values = result.values
        if not np.isfinite(values).any():
            return []
        is_telling = self.is_finite(values) and not _is_constant(values[self._compared])
        compared = self._compared if is_telling else np.isfinite(self._expected) | ~IN_DOMAIN
        diagnoses, table = self._known
        matches = np.flatnonzero(agree(values, table)[:, compared].all(axis=1))
        return diagnoses[matches[0]] if matches.size else []

    @cached_property
    def _known(self) -> tuple[list[list[StepDiagnosis]], Values]:
        """An alteration that no longer fits, that changes nothing, or that makes the answer a
        constant, would explain nothing."""
        diagnoses, rows = [], []
        for number, (found, node) in enumerate(self._wrong_answers()):
            with suppress(UnreadableError):
                values = self._evaluate(node).values
                is_void = _is_constant(values) and not _is_constant(self._expected)
                is_same = agree(values, self._expected)[self._compared].all()
                if number < len(self._step.mistakes) or not (is_void or is_same):
                    diagnoses.append(found)
                    rows.append(values)
        return diagnoses, np.reshape(rows, (-1, POINTS))

    def _wrong_answers(self) -> Iterator[tuple[list[StepDiagnosis], Node]]:
        """The author's mistakes come first, and one mistake comes before two."""
        authored = []
        for number, mistake in enumerate(self._step.mistakes):
            with self._blaming("mistakes", number, "answer"):
                node = self._read(mistake.answer)
                self.result(node)
            diagnosis = StepDiagnosis(**vars(mistake), ladder=str(number))
            if not mistake.hints and mistake.id in COMMON_MISTAKES:
                diagnosis.ladder, diagnosis.hints = mistake.id, COMMON_MISTAKES[mistake.id].hints
            authored.append((diagnosis, node))
        altered = [(common_diagnosis(mistake), node) for mistake, node in alterations(self.answer)]
        scales = [(common_diagnosis(mistake), scale) for mistake, scale in rescalings(self.answer)]
        scaled = [(diagnosis, scale(self.answer)) for diagnosis, scale in scales]
        for diagnosis, node in authored + scaled + altered:
            yield [diagnosis], node
        for (one, first), (other, second) in combinations(scales, 2):
            yield [one, other], first(second(self.answer))
        for diagnosis, node in authored + altered:
            if diagnosis.id not in {scaling.id for scaling, _ in scales}:
                for scaling, scale in scales:
                    yield [diagnosis, scaling], scale(node)

    def _read(self, typed: str) -> Node:
        return next(readings(typed, self.vocabulary))

    @contextmanager
    def _blaming(self, *key: str | int) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            raise DefectError.at((*self._key, *key), error.message) from None


@lru_cache(maxsize=1024)
def mark_scheme(problem: Problem, step: Step) -> MarkScheme:
    return MarkScheme(problem, step)


def _with_one_index(node: Node) -> Node:
    """Reads `p_i - y` as `p_i - y_i`."""
    node = as_vector(node)
    if len(node.shape) == len(node.letters) == 1 and not node.has_matrix:
        return with_indices(node, Counter(*node.letters))
    return node


def _full_shape(node: Node) -> Shape:
    indexed = (min(node.sizes_of(letter), default=ANY) for letter in sorted(node.letters))
    return (*indexed, *without_units(node.shape))


def _is_constant(values: Values) -> bool:
    return bool(agree(values, values[:1]).all())


def _counts(node: Node) -> bool:
    """Whether an index serves as a number, as the k of `beta^k` does."""
    if is_operation(node, *COMPARISONS):
        return False
    return isinstance(node, Counter) or any(map(_counts, node.children))
