"""The one place where the service has code run."""

from collections.abc import Callable, Sequence
from typing import Protocol

from mlkata.catalog.problem import Problem
from mlkata.grading.grader import Grader
from mlkata.grading.verdict import Picture, RunResult, Verdict, WorkedExample
from mlkata_sandbox.base import Sandbox

OnSlow = Callable[[], None]


class Executor(Protocol):
    """Blocking and thread-safe. `on_slow` is called once the code runs long, and may raise."""

    def grade(self, problem: Problem, code: str, seed: int, on_slow: OnSlow) -> Verdict: ...

    def run(self, problem: Problem, code: str, call: str | None, on_slow: OnSlow) -> RunResult: ...

    def plot(self, problem: Problem, code: str, on_slow: OnSlow) -> Picture: ...

    def examples(self, problem: Problem) -> list[WorkedExample]: ...

    def is_healthy(self) -> bool: ...


class SandboxExecutor(Grader):
    """Runs code on this machine."""

    def __init__(self, sandbox: Sandbox, allowed_packages: Sequence[str] = ()) -> None:
        super().__init__(sandbox, allowed_packages)
        self._sandbox = sandbox

    def is_healthy(self) -> bool:
        return self._sandbox.is_healthy()
