"""The author's side of a step: the value of its answer, and of each mistake we can name."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import combinations, cycle

import numpy as np
from pydantic import BaseModel, Field

from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.derivation.errors import BrokenStepError, UnreadableError
from mlkata.derivation.evaluation import Values, agree, evaluate
from mlkata.derivation.mistakes import COMMON_MISTAKES, alterations, rescalings
from mlkata.derivation.parsing.reading import readings
from mlkata.derivation.sampling import FREE_PLACES, IN_DOMAIN, sample
from mlkata.derivation.tree import UNWRITTEN, Counter, Node


class StepDiagnosis(BaseModel):
    """A mistake that explains a wrong answer."""

    id: str
    message: str
    """Markdown."""
    ladder: str = Field("", exclude=True)
    """Names its hints among those of the step. Neither is sent to the learner."""
    hints: tuple[str, ...] = Field((), exclude=True)


def common_diagnosis(mistake: str) -> StepDiagnosis:
    return StepDiagnosis(id=mistake, ladder=mistake, **COMMON_MISTAKES[mistake]._asdict())


class MarkScheme:
    """Compares a learner's values with one step's answer and mistakes.

    The table of wrong answers is built when the first wrong answer arrives. It holds each mistake
    alone, and then each together with a wrong sign or a wrong scale. The first row that matches
    is the diagnosis, so the simplest explanation wins.
    """

    def __init__(self, problem: Problem, step: Step) -> None:
        self._sample = sample(problem.symbols)
        self._step = step
        self._key = ("steps", problem.steps.index(step))
        with self._blaming("answer"):
            self.answer = self._read(step.answer)
            self._letters = sorted(self.answer.letters - {UNWRITTEN.letter})
            self._expected = self._evaluate(self.answer)
        if not is_finite(self._expected):
            message = "This is not finite for some values of its symbols. Check their domains."
            raise BrokenStepError((*self._key, "answer"), message)

    def values(self, node: Node) -> Values:
        """A learner's values. An index in an odd place is likelier a misreading than a mistake."""
        if _counts(node) and not _counts(self.answer):
            raise UnreadableError("Write an index as a subscript, as in `x_i`, or as `x^{(i)}`.")
        if unknown := node.letters - {UNWRITTEN.letter, *"ijk", *self._letters}:
            raise UnreadableError(f"No sum or product runs over the index `{min(unknown)}`.")
        if len(self._letters) > 1 and not node.letters <= set(self._letters):
            names = " and ".join(f"${letter}$" for letter in self._letters)
            raise UnreadableError(f"Give each symbol its index, using {names} as the step does.")
        return self._evaluate(node)

    def _evaluate(self, node: Node) -> Values:
        """A lone free index may be any letter. Several are told apart by the author's letters."""
        letters = self._letters if len(self._letters) > 1 else node.letters - {UNWRITTEN.letter}
        free = dict(zip(sorted(letters), cycle(FREE_PLACES))) | {UNWRITTEN.letter: FREE_PLACES[0]}
        return evaluate(node, self._sample.values, free)

    def is_right(self, values: Values) -> bool:
        return bool(agree(values, self._expected)[IN_DOMAIN].all())

    def diagnose(self, values: Values) -> list[StepDiagnosis]:
        diagnoses, table = self._known
        compared = IN_DOMAIN if is_finite(values) else np.ones_like(IN_DOMAIN)
        if not np.isfinite(values).any():
            return []
        matches = np.flatnonzero(agree(values, table)[:, compared].all(axis=1))
        return diagnoses[matches[0]] if matches.size else []

    @cached_property
    def _known(self) -> tuple[list[list[StepDiagnosis]], Values]:
        wrong = list(self._wrong_answers())
        return [found for found, _ in wrong], np.stack([self._evaluate(node) for _, node in wrong])

    def _wrong_answers(self) -> Iterator[tuple[list[StepDiagnosis], Node]]:
        """The author's mistakes come first, and one mistake comes before two."""
        authored = []
        for number, mistake in enumerate(self._step.mistakes):
            with self._blaming("mistakes", number, "answer"):
                node = self._read(mistake.answer)
                self.values(node)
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
        return next(readings(typed, self._sample.vocabulary))

    @contextmanager
    def _blaming(self, *key: str | int) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            raise BrokenStepError((*self._key, *key), error.message) from None


@lru_cache(maxsize=1024)
def mark_scheme(problem: Problem, step: Step) -> MarkScheme:
    return MarkScheme(problem, step)


def is_finite(values: Values) -> bool:
    return bool(np.isfinite(values[IN_DOMAIN]).all())


def _counts(node: Node) -> bool:
    """Whether an index serves as a number, as the k of `beta^k` does."""
    return any(isinstance(part, Counter) for part in node.walk())
