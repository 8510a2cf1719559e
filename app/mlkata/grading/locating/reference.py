"""What a search takes from the problem: public cases, and the solution's values on them.

The solution runs only in an author's child. What leaves this module for a learner's child is
public inputs and numbers, never the solution's text.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from mlkata.code import Code
from mlkata.grading.locating import calls
from mlkata.grading.locating.drafts import Draft
from mlkata.grading.locating.scopes import words
from mlkata.grading.locating.values import Recording
from mlkata.grading.suite.author_process import AuthorProcess
from mlkata.grading.suite.cases import Case, Input
from mlkata.grading.suite.expectations import solve
from mlkata.grading.suite.suite import Suite
from mlkata_sandbox.protocol import PackedCalls

_MOST_CASES = 30
_MOST_STEPS = 20_000
_MOST_ELEMENTS = 5000
_MOST_VARIATIONS = 60
_VARIED_CASES = 2
_LARGE = 1000
_MANY_ROUNDS = 9  # NumPy's default sort keeps ties in order only up to 16 items.


class Reference:
    """Made once for each version of a problem, and shared between threads."""

    def __init__(self, suite: Suite, author: AuthorProcess) -> None:
        self._suite = suite
        self._solution = Draft(Code.of(suite.problem.solution), suite.problem.function)
        self.steps: dict[int, int] = {}
        """How many lines the solution runs, by the `id` of the case."""
        public = [case for case in suite.public().cases if case.input.elements <= _MOST_ELEMENTS]
        # Beyond the limit, cases are taken evenly, so that every generator keeps some.
        taken = np.unique(np.linspace(0, len(public) - 1, min(len(public), _MOST_CASES), dtype=int))
        self.cases = self._counted(author, [public[index] for index in taken])
        self.words = words(suite.solution.nodes)
        self.numbers = list(dict.fromkeys(_numbers(suite.solution.nodes)))

    @classmethod
    def of(cls, suite: Suite) -> "Reference":
        return suite.once("reference", lambda author: cls(suite, author))

    def recording(self, case: Case) -> Recording:
        """The solution's values on one of our cases."""

        def make(author: AuthorProcess) -> Recording:
            call = calls.trial(
                self._solution, self._solution.definitions, case.input, _MOST_STEPS, {}
            )
            return Recording.read(self._run(author, [call, calls.RECORDING])[-1].value)

        return self._suite.once(("recording", id(case)), make)

    @cached_property
    def variations(self) -> list[Case]:
        """Edge cases made from public inputs, for a fault that no public input shows.

        The statement may rule some of them out, so they only lead the search, and prove nothing.
        """

        def make(author: AuthorProcess) -> list[Case]:
            plain = [case.input for case in self.cases if case.bindings and not case.input.raises]
            chosen = plain[len(plain) // 2 :][:: max(1, len(plain) // 2 // _VARIED_CASES)]
            inputs = {
                varied.text: varied
                for group in zip(*map(_varied, chosen[:_VARIED_CASES]), strict=False)
                for varied in group
            }
            ending = self._counted(author, [Case(each) for each in inputs.values()])
            wanted = [case.input for case in ending[:_MOST_VARIATIONS]]
            solved = solve(self._suite.problem, author, wanted, drop_doubtful=True)
            return self._counted(author, solved)

        return self._suite.once("variations", make)

    def _counted(self, author: AuthorProcess, cases: Sequence[Case]) -> list[Case]:
        """The cases on which the solution soon ends."""
        to_run = [
            call
            for case in cases
            for call in (calls.trial(self._solution, (), case.input, _MOST_STEPS), calls.STEPS)
        ]
        counts = [result.value for result in self._run(author, to_run)[1::2]]
        kept = {id(c): n for c, n in zip(cases, counts, strict=True) if n and n < _MOST_STEPS}
        self.steps |= kept
        return [case for case in cases if id(case) in kept]

    def _run(self, author: AuthorProcess, to_run: Sequence[Any]) -> list[Any]:
        problem = self._suite.problem
        return author.run(problem.solution, problem.function, PackedCalls.of(to_run))


def _numbers(nodes: Sequence[ast.AST]) -> Iterator[float]:
    for node in nodes:
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            yield node.value  # type: ignore[misc]


def _varied(given: Input) -> Iterator[Input]:
    for bindings in _variations_of(given.call.bindings):
        call = given.call._replace(bindings={**given.call.bindings, **bindings})
        yield replace(given, call=call, written=None, size=given.size or 0)


def _variations_of(bindings: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    rows = {
        name: value
        for name, value in bindings.items()
        if isinstance(value, list | tuple | str) or (type(value) is np.ndarray and value.ndim)
    }
    for length in dict.fromkeys(map(len, rows.values())):
        alike = {name: value for name, value in rows.items() if len(value) == length}
        yield {name: value[:0] for name, value in alike.items()}
        yield {name: value[:1] for name, value in alike.items()}
        yield {name: _repeated(value, 2) for name, value in alike.items()}
        yield {name: _repeated(value[:1], 3) for name, value in alike.items()}
        yield {name: _repeated(value, _MANY_ROUNDS) for name, value in alike.items()}
    for name, value in bindings.items():
        if type(value) in (int, float):
            yield from ({name: type(value)(each)} for each in (0, 1, value * _LARGE, -value))
        elif name in rows and _holds_floats(value):
            array = np.array(value)
            first_is_zero, first_is_one = array.copy(), array.copy()
            first_is_zero[0], first_is_one[0] = 0, 1
            whole = array.round()
            for each in array * _LARGE, array * -_LARGE, first_is_zero, first_is_one, whole:
                yield {name: each if isinstance(value, np.ndarray) else each.tolist()}
            if isinstance(value, np.ndarray):
                yield {name: whole.astype(int)}


def _repeated(value: Any, times: int) -> Any:
    return np.concatenate([value] * times) if isinstance(value, np.ndarray) else value * times


def _holds_floats(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype.kind == "f" and value.size > 0
    return set(map(type, value)) == {float}
