"""A learner's code, loaded in a child of its own."""

from typing import NamedTuple

from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading.programs import program_of
from mlkata_sandbox.api import Sandbox
from mlkata_sandbox.dependencies import Reach
from mlkata_sandbox.program import Tracing
from mlkata_sandbox.protocol import Budget, CallResult, Closing, FailureKind, PackedCalls, Selection

_WITH_DEMOS_SECONDS = 0.5
_MOST_LEFT_OUT = 2


class Overrun(NamedTuple):
    """Why not all of the code could be run, and what was run in its place."""

    kind: FailureKind
    file: str
    line: int | None
    selection: Selection


class LearnerProcess(Closing):
    """Loads code, leaving out demos if they are slow, and then makes calls to it.

    The sandbox's `inside.loader` explains the steps, each of which needs a new child.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        problem: Problem,
        code: Code,
        overrun: Overrun | None = None,
        *,
        tracing: Tracing | None = None,
    ) -> None:
        """`overrun` is from an earlier process with this code, and saves finding it again."""
        self.code = code
        self.overrun = overrun
        self._sandbox, self._problem, self._tracing = sandbox, problem, tracing
        self._budget = Budget(cpu_seconds=problem.limits.cpu_seconds, gives_way=True)
        self._start()
        while not overrun and (next_try := self._next_try()):
            self._child.close()
            self.overrun = next_try
            self._start()
        self.renew_budget()

    @property
    def is_alive(self) -> bool:
        return self._child.is_alive

    def call(self, packed: PackedCalls) -> list[CallResult]:
        return [] if self.loaded.failure else self._child.call(packed)

    def renew_budget(self) -> None:
        self._child.grant(self._budget)

    def reload(self, code: Code | str | None = None) -> bool:
        """Starts again from a fresh namespace. Altered code runs without its demos.

        A text takes the place of the main file's.
        """
        if not self.is_alive:
            return False
        if isinstance(code, str):
            code = self.code.with_text(self.code.main_path(self._problem.function), code)
        selection = self._selection
        if code and not selection.reach:
            selection = Selection(Reach.POSSIBLE)
        return not self._load(code or self.code, selection).failure

    @property
    def _selection(self) -> Selection:
        return self.overrun.selection if self.overrun else Selection()

    def _next_try(self) -> Overrun | None:
        """What to run next, if loading overran in a statement that may not be needed."""
        failure, (reach, left_out) = self.loaded.failure, self._selection
        if not failure or (failure.kind != "memory" and self.is_alive):
            return None
        if not reach:
            return Overrun(failure.kind, failure.file, failure.line, Selection(Reach.POSSIBLE))
        if failure.is_needed or reach == Reach.DIRECT:
            return None
        if failure.line:
            left_out = (*left_out, (failure.file, failure.line))
        if not failure.line or len(left_out) > _MOST_LEFT_OUT:
            reach -= 1
        return Overrun(failure.kind, failure.file, failure.line, Selection(reach, left_out))

    def _start(self) -> None:
        budget = self._budget
        if not self.overrun:
            short = _WITH_DEMOS_SECONDS
            budget = Budget(cpu_seconds=short, blocked_seconds=short, gives_way=True)
        problem = self._problem
        self._child = self._sandbox.child(
            problem.packages, problem.limits.memory_mib, problem.public_contents
        )
        try:
            self._child.grant(budget)
            self.loaded = self._load(self.code, self._selection)
        except BaseException:
            self._child.close()
            raise

    def _load(self, code: Code, selection: Selection) -> CallResult:
        problem = self._problem
        program = program_of(code, problem.function, problem.public_contents)
        program = program._replace(variables=problem.variables, tracing=self._tracing)
        return self._child.load(program, problem.function, selection)

    def close(self) -> None:
        self._child.close()
