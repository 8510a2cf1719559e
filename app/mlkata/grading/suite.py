"""Everything that grading needs from a problem's own code, made once for each version."""

import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from mlkata.catalog.problem import Problem
from mlkata.grading.cases import Case, CaseSet
from mlkata.grading.expectations import solve
from mlkata.grading.inputs import Inputs
from mlkata.grading.judging import judge
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import TestStatus
from mlkata.grading.workshop import BrokenProblemError, Workshop
from mlkata_sandbox.base import Sandbox
from mlkata_sandbox.protocol import Batch, Outcome

Made = TypeVar("Made")


class Suite:
    """Each part raises BrokenProblemError when the author's code fails."""

    def __init__(self, problem: Problem, sandbox: Sandbox) -> None:
        self.problem = problem
        self.sandbox = sandbox
        self.solution = Source(problem.solution, problem.function)
        self._made: dict[Hashable, Any] = {}
        self._lock = threading.RLock()

    def examples(self) -> CaseSet:
        def make(workshop: Workshop) -> CaseSet:
            return CaseSet(solve(self.problem, workshop, Inputs(self.problem, workshop).examples()))

        return self.once("examples", make)

    def hidden(self, seed: int) -> CaseSet:
        def make(workshop: Workshop) -> CaseSet:
            inputs = Inputs(self.problem, workshop).hidden(seed)
            return CaseSet(solve(self.problem, workshop, inputs))

        return self.once(("hidden", seed), make)

    def pool(self) -> CaseSet:
        """Public cases on which a failure is explained, smallest first. The examples are in it."""

        def make(workshop: Workshop) -> CaseSet:
            inputs = Inputs(self.problem, workshop).public()
            cases = solve(self.problem, workshop, inputs, drop_doubtful=True)
            distinct = {case.input.text: case for case in [*cases, *self.examples().cases]}
            return CaseSet(sorted(distinct.values(), key=_smallness))

        return self.once("pool", make)

    def growing(self) -> Batch:
        return self.once("growing", lambda shop: Batch.of(Inputs(self.problem, shop).growing()))

    def judge(self, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> list[TestStatus]:
        with self.workshop() as workshop:
            return judge(self.problem, workshop, cases, outcomes)

    def workshop(self) -> Workshop:
        return Workshop(self.sandbox, self.problem)

    def once(self, key: Hashable, make: Callable[[Workshop], Made]) -> Made:
        made = self._made.get(key)
        if made is None:
            with self._lock, self.workshop() as workshop:
                try:
                    made = self._made[key] if key in self._made else make(workshop)
                except BrokenProblemError as error:
                    made = error
                self._made[key] = made
        if isinstance(made, BrokenProblemError):
            raise BrokenProblemError(made.key, str(made), made.line)
        return made


def _smallness(case: Case) -> int:
    """Length as written, so that few and round numbers both count, with a nudge towards few."""
    return len(case.input.text) + 8 * min(case.input.elements, 50)
