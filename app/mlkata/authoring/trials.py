"""Runs an author's programs against a problem's tests, many to a child."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from mlkata.code import Code
from mlkata.grading.grader import grade_part
from mlkata.grading.reporting import result_text
from mlkata.grading.suite.author_process import AuthorProcess
from mlkata.grading.suite.cases import Case, CaseSet
from mlkata.grading.suite.judging import judge, judged
from mlkata.grading.suite.suite import Suite
from mlkata.grading.verdict import Verdict
from mlkata_sandbox.protocol import CallResult

SEEDS = range(12)
_LONGEST_QUOTE = 400


class Miss(NamedTuple):
    """A case that a program failed."""

    case: Case
    result: CallResult

    @property
    def line(self) -> int:
        return (self.result.failure and self.result.failure.line) or 0

    def __str__(self) -> str:
        expected, got = self.case.expected_text(12), result_text(self.result, 12)
        rows = [("test", self.case.input.name), ("call", self.case.input.text)]
        rows += [("expected", expected), ("got", got)]
        if self.result.changed:
            rows.append(("changed", ", ".join(self.result.changed)))
        return "".join(f"\n{label:9}{_shortened(text)}" for label, text in rows)


def _shortened(text: str) -> str:
    cut = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]} ..."
    return cut.replace("\n", "\n" + " " * 9)


class ProgramTrials:
    """Runs the programs that an author lists against the problem's tests.

    Every method raises DefectError when the code that makes the tests fails.
    """

    def __init__(self, suite: Suite, author: AuthorProcess) -> None:
        self.suite = suite
        self.problem = suite.problem
        self._author = author

    @cached_property
    def draws(self) -> list[CaseSet]:
        """The hidden tests under each seed. The first comes last, so the suite still keeps it."""
        has_generator = any(test.generate for test in self.problem.tests)
        seeds = SEEDS if has_generator else SEEDS[:1]
        return [self.suite.hidden(seed) for seed in reversed(seeds)][::-1]

    @cached_property
    def best_credit(self) -> float:
        """The least credit above 0 that a checker gives the solution's own result, or else 1."""
        cases = [case for each in self.draws for case in each.cases if case.input.check]
        results = [CallResult(case.expected) for case in cases]
        calls = judged(self.problem, self._author, cases, results)
        return min((call.credit for call in calls if call.credit), default=1.0)

    def verdict(self, code: str, seed: int = SEEDS[0]) -> Verdict:
        """What a learner who sent this code would be told."""
        return grade_part(self.suite, Code.of(code), seed)

    def first_miss(
        self, code: str, case_sets: Iterable[CaseSet], cpu_seconds: float | None = None
    ) -> Miss | None:
        """Each set gets `cpu_seconds`, which defaults to the problem's limit."""
        problem = self.problem
        budget = cpu_seconds or problem.limits.cpu_seconds
        for each in case_sets:
            results = self._author.run(code, problem.function, each.packed, budget)
            statuses = judge(problem, self._author, each.cases, results)
            for case, result, status in zip(each.cases, results, statuses, strict=True):
                if status != "passed":
                    return Miss(case, result)
        return None
