"""The way in to grading."""

import logging
import threading
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem
from mlkata.code import Code, as_code
from mlkata.grading import plots, submission, trial
from mlkata.grading.suite.suite import Suite
from mlkata.grading.verdict import Picture, RunResult, Verdict, WorkedExample
from mlkata_sandbox.api import ChildLostError, Sandbox

log = logging.getLogger(__name__)

Result = TypeVar("Result")

OUR_FAULT = "Something went wrong on our side, so your code was not judged. Please try again."
_SUITES_KEPT = 128
_TRIES = 20  # Enough to get past every spare child, should all have been killed.


class Grader:
    """Blocking and thread-safe."""

    def __init__(self, sandbox: Sandbox, allowed_packages: Iterable[str] = ()) -> None:
        self._allowed_packages = {"scipy", *allowed_packages}
        self._cached_suite = lru_cache(_SUITES_KEPT)(lambda problem: Suite(problem, sandbox))
        self._lock = threading.Lock()

    def grade(self, problem: Problem, code: Code | str, seed: int) -> Verdict:
        """Never raises: a fault of ours, or of the problem's author, is a `grader_error`."""
        try:
            return _retried(lambda: submission.grade(self.suite(problem), as_code(code), seed))
        except Exception as error:
            _log(problem, error)
            return Verdict(
                problem=problem.slug,
                problem_version=problem.version,
                status="grader_error",
                score=None,
                summary=OUR_FAULT,
            )

    def run(self, problem: Problem, code: Code | str, call: str | None = None) -> RunResult:
        own_call = call.strip() if call else None
        try:
            return _retried(lambda: trial.run(self.suite(problem), as_code(code), own_call))
        except Exception as error:
            _log(problem, error)
            return RunResult(status="grader_error", summary=OUR_FAULT)

    def plot(self, problem: Problem, code: Code | str) -> Picture:
        return _retried(lambda: plots.draw(self.suite(problem), as_code(code)))

    def examples(self, problem: Problem) -> list[WorkedExample]:
        cases = _retried(self.suite(problem).examples).cases
        return [
            WorkedExample(
                call=case.input.text,
                expected=case.expected_text(15 if isinstance(case.expected, float) else 6),
                note=example.note,
            )
            for case, example in zip(cases, problem.examples, strict=True)
        ]

    def suite(self, problem: Problem) -> Suite:
        if package := min(set(problem.packages) - self._allowed_packages, default=None):
            message = f"{package} is not allowed here; start mlkata with --allow-package {package}"
            raise DefectError.at(["packages"], message)
        with self._lock:
            return self._cached_suite(problem)


def _retried(work: Callable[[], Result]) -> Result:
    for _ in range(_TRIES - 1):
        try:
            return work()
        except ChildLostError as error:
            log.warning("Trying again: %s", error)
    return work()


def _log(problem: Problem, error: Exception) -> None:
    if isinstance(error, DefectError):
        log.error("The problem %s is broken: %s. Run `mlkata check` on it.", problem.slug, error)
    else:
        log.error("Could not grade %s", problem.slug, exc_info=error)
