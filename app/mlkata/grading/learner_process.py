"""A learner's code, loaded in a child of its own."""

from typing import Self

from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata_sandbox.api import Sandbox
from mlkata_sandbox.protocol import CallResult, Failure, PackedCalls
from mlkata_sandbox.supervisor.child import Budget

_WHOLE_FILE_SECONDS = 0.5


class LearnerProcess:
    """The whole file gets a short budget. If it overruns, only what the function needs is run."""

    def __init__(
        self,
        sandbox: Sandbox,
        problem: Problem,
        code: Code,
        overrun: Failure | None = None,
    ) -> None:
        """`overrun` is from an earlier attempt with this code, and saves finding it again."""
        self.code = code
        self.overrun = overrun
        self._sandbox, self._problem = sandbox, problem
        self._budget = Budget(cpu_seconds=problem.limits.cpu_seconds, gives_way=True)
        if not overrun:
            short = _WHOLE_FILE_SECONDS
            self._start(Budget(cpu_seconds=short, blocked_seconds=short, gives_way=True))
            failure = self.loaded.failure
            if failure and (failure.kind == "memory" or not self.is_alive):
                self.overrun = failure
                self._child.close()
        if self.overrun:
            self._start(self._budget)
        self._child.grant(self._budget)

    @property
    def is_alive(self) -> bool:
        return self._child.is_alive

    def call(self, batch: PackedCalls) -> list[CallResult]:
        return [] if self.loaded.failure else self._child.call(batch)

    def reload(self, code: str | None = None) -> bool:
        """Start again from a fresh namespace. Altered code runs without its demos."""
        if not self.is_alive:
            return False
        loaded = self._child.load(code, self._problem.function, 1) if code else self._load()
        return not loaded.failure

    def _start(self, budget: Budget) -> None:
        self._child = self._sandbox.child(self._problem.packages, self._problem.limits.memory_mib)
        try:
            self._child.grant(budget)
            self.loaded = self._load()
        except BaseException:
            self._child.close()
            raise

    def _load(self) -> CallResult:
        trim_from = None
        if self.overrun:  # What came before a slow line is known to finish.
            trim_from = (self.overrun.kind == "timeout" and self.overrun.line) or 1
        return self._child.load(self.code.main_text, self._problem.function, trim_from)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.close()
