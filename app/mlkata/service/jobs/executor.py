"""The one place where the service has code run."""

from collections.abc import Callable, Sequence
from typing import Protocol

from mlkata.catalog.defects import CheckResult
from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading.grader import Grader
from mlkata.grading.locating.places import Located
from mlkata.grading.tracing import TracedRun
from mlkata.grading.verdict import Picture, RunResult, Verdict, WorkedExample
from mlkata_sandbox.api import Sandbox, report_slow


class Executor(Protocol):
    """Has code run, in this machine's sandbox or on a worker.

    Blocking and thread-safe. `report_slow` is called once the code runs long.
    """

    def grade(self, problem: Problem, code: Code, seed: int) -> Verdict: ...

    def run(self, problem: Problem, code: Code, call: str | None) -> RunResult: ...

    def trace(
        self, problem: Problem, code: Code, call: str | None, example: int | None
    ) -> TracedRun: ...

    def locate(self, problem: Problem, code: Code, seed: int) -> Located | None: ...

    def plot(self, problem: Problem, code: Code) -> Picture: ...

    def examples(self, problem: Problem) -> list[WorkedExample]: ...

    def preparations(self, problem: Problem, seed: int) -> list[Callable[[], object]]: ...

    def check(self, problem: Problem, seconds: float) -> CheckResult: ...

    def is_healthy(self) -> bool: ...


class SandboxExecutor(Grader):
    """Runs code on this machine."""

    def __init__(self, sandbox: Sandbox, allowed_packages: Sequence[str] = ()) -> None:
        super().__init__(sandbox, allowed_packages)
        self._sandbox = sandbox

    def check(self, problem: Problem, seconds: float) -> CheckResult:
        """What `mlkata check` finds in so much CPU time. The tests that it makes are not kept."""
        from mlkata.authoring.checking import check_within  # Most servers never need it.

        report_slow()
        return check_within(problem, Grader(self._sandbox, self._allowed_packages), seconds)

    def is_healthy(self) -> bool:
        return self._sandbox.is_healthy()
