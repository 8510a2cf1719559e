"""The one place where the service has code run."""

from collections.abc import Sequence
from typing import Protocol

from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading.grader import Grader
from mlkata.grading.verdict import Picture, RunResult, Verdict, WorkedExample
from mlkata_sandbox.api import Sandbox


class Executor(Protocol):
    """Blocking and thread-safe. `report_slow` is called once the code runs long."""

    def grade(self, problem: Problem, code: Code, seed: int) -> Verdict: ...

    def run(self, problem: Problem, code: Code, call: str | None) -> RunResult: ...

    def plot(self, problem: Problem, code: Code) -> Picture: ...

    def examples(self, problem: Problem) -> list[WorkedExample]: ...

    def is_healthy(self) -> bool: ...


class SandboxExecutor(Grader):
    """Runs code on this machine."""

    def __init__(self, sandbox: Sandbox, allowed_packages: Sequence[str] = ()) -> None:
        super().__init__(sandbox, allowed_packages)
        self._sandbox = sandbox

    def is_healthy(self) -> bool:
        return self._sandbox.is_healthy()
