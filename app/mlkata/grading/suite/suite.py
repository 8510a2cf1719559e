"""Everything that grading needs from a problem's own code, made once for each version."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import numpy as np

from mlkata.catalog.defects import DefectError
from mlkata.catalog.fields import is_uploaded
from mlkata.catalog.problem import Problem
from mlkata.grading.comparison import flatten
from mlkata.grading.suite.author_process import AuthorProcess
from mlkata.grading.suite.cases import Case, CaseSet
from mlkata.grading.suite.expectations import solve
from mlkata.grading.suite.inputs import Inputs
from mlkata.grading.suite.judging import JudgedCall, judge, judged
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import TestStatus
from mlkata_sandbox.api import Sandbox, report_slow
from mlkata_sandbox.protocol import CallResult, PackedCalls

Made = TypeVar("Made")

_PATIENCE_SECONDS = 0.05

_FEW_GUESSES = 4096
_ROUND_PLACES = 2


class Suite:
    """All of one problem's cases: examples, hidden tests and public cases, each made once.

    Each method raises DefectError when the author's code fails.
    """

    def __init__(self, problem: Problem, sandbox: Sandbox) -> None:
        self.problem = problem
        self.sandbox = sandbox
        self.solution = Source(problem.solution, problem.function)
        self._made: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def examples(self) -> CaseSet:
        def make(author: AuthorProcess) -> CaseSet:
            return CaseSet(solve(self.problem, author, Inputs(self.problem, author).examples()))

        return self.once("examples", make)

    def hidden(self, seed: int) -> CaseSet:
        """The hidden tests that everyone meets under this seed."""
        return self.once(("hidden", seed), lambda author: self._draw(author, seed))

    def drawn(self, seed: int) -> CaseSet:
        """Hidden tests under a seed that is used once, so they are not kept."""
        with self.author() as author:
            return self._draw(author, seed)

    def _draw(self, author: AuthorProcess, seed: int) -> CaseSet:
        author = author.with_hidden_files
        return CaseSet(solve(self.problem, author, Inputs(self.problem, author).hidden(seed)))

    def has_few_answers(self, seed: int) -> bool:
        """Whether the generated tests' answers could be found from their statuses, by trial."""
        return self.once(("few answers", seed), lambda _: _has_few_answers(self.hidden(seed)))

    def public(self) -> CaseSet:
        """Public cases on which a failure is explained, smallest first. The examples are in it."""

        def make(author: AuthorProcess) -> CaseSet:
            inputs = Inputs(self.problem, author).public()
            cases = solve(self.problem, author, inputs, drop_doubtful=True)
            distinct = {case.input.text: case for case in [*cases, *self.examples().cases]}
            return CaseSet(sorted(distinct.values(), key=_smallness))

        return self.once("public", make)

    def further(self) -> CaseSet:
        """More public cases, smallest first. They are made only when all the others pass."""

        def make(author: AuthorProcess) -> CaseSet:
            inputs = Inputs(self.problem, author).further()
            cases = solve(self.problem, author, inputs, drop_doubtful=True)
            return CaseSet(sorted(cases, key=_smallness))

        return self.once("further", make)

    def growth_calls(self) -> PackedCalls:
        return self.once(
            "growth_calls",
            lambda author: PackedCalls.of(Inputs(self.problem, author).growth_calls()),
        )

    def judge(self, cases: Sequence[Case], results: Sequence[CallResult]) -> list[TestStatus]:
        with self.author() as author:
            return judge(self.problem, author, cases, results)

    def judged(self, cases: Sequence[Case], results: Sequence[CallResult]) -> list[JudgedCall]:
        with self.author() as author:
            return judged(self.problem, author, cases, results)

    def author(self) -> AuthorProcess:
        return AuthorProcess(self.sandbox, self.problem)

    def once(self, key: Hashable, make: Callable[[AuthorProcess], Made]) -> Made:
        """What `make` gives, made on first need. Whoever needs it meanwhile waits for that."""
        made = self._made.get(key)
        if made is None:
            lock = self._locks.setdefault(key, threading.Lock())
            self._give_way_if_held_up(lock)
            with lock, self.author() as author:
                try:
                    made = self._made[key] if key in self._made else make(author)
                except DefectError as error:
                    made = error
                self._made[key] = made
        if isinstance(made, DefectError):
            raise DefectError(*made.defects)
        return made

    def _give_way_if_held_up(self, lock: threading.Lock) -> None:
        """A class that waits for its instructor's slow code must not take every slot."""
        if lock.acquire(timeout=_PATIENCE_SECONDS):
            lock.release()
        elif is_uploaded(self.problem.slug):
            report_slow()


def _has_few_answers(hidden: CaseSet) -> bool:
    """Whether most generated tests have an answer that depends on the input and is easy to guess.

    A call whose answer never changes checks some property, and there is nothing to replay.
    """
    drawn = [case for case in hidden.cases if case.input.size is not None and case.accepted]
    answers: defaultdict[str, set[str]] = defaultdict(set)
    for case in hidden.cases:
        answers[case.input.call.source].add(case.usual_text)
    varying = [case for case in drawn if len(answers[case.input.call.source]) > 1]
    return sum(_guesses_needed(case) <= _FEW_GUESSES for case in varying) > len(drawn) / 2


def _guesses_needed(case: Case) -> float:
    """Roughly how many answers look like this one. Text counts as one of a few."""
    numbers = np.abs(flatten(case.expected).numbers).ravel()
    for places in range(_ROUND_PLACES + 1):
        if np.array_equal(numbers, numbers.round(places)):
            with np.errstate(over="ignore"):
                return float(np.prod(np.maximum(numbers * 10**places + 1, 2)))
    return math.inf


def _smallness(case: Case) -> int:
    """Length as written, so that few and round numbers both count, with a nudge towards few."""
    return len(case.input.text) + 8 * min(case.input.elements, 50)
