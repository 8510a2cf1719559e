"""Runs an author's code. It is sandboxed too, in children that no learner's code enters."""

from collections.abc import Sequence
from typing import Self

from mlkata.catalog.defects import DefectError, KeyPath
from mlkata.catalog.problem import Problem
from mlkata_sandbox.api import Sandbox, usual_imports
from mlkata_sandbox.program import Program
from mlkata_sandbox.protocol import CallResult, Failure, PackedCalls
from mlkata_sandbox.supervisor.child import Budget, Child


def failure_at(key: KeyPath, what: str, failure: Failure) -> DefectError:
    """The error for an author's code that failed when it was run."""
    return DefectError.at(key, f"{what} fails with {failure.type}: {failure.message}", failure.line)


def with_helpers(problem: Problem, source: str) -> str:
    """A generator or checker, with imports and `setup` below it, so that its lines stay put."""
    return f"{source}\n{usual_imports(problem.packages)}\n{problem.setup or ''}"


class AuthorProcess:
    def __init__(self, sandbox: Sandbox, problem: Problem) -> None:
        self._sandbox = sandbox
        self._problem = problem
        self._child: Child | None = None

    def run(
        self, code: str, names: Sequence[str], batch: PackedCalls, cpu_seconds: float | None = None
    ) -> list[CallResult]:
        """One outcome for each call. Those that never ran repeat the failure that stopped them."""
        limits = self._problem.limits
        if not (self._child and self._child.is_alive):
            self.close()
            self._child = self._sandbox.child(self._problem.packages, limits.memory_mib)
        self._child.grant(Budget(cpu_seconds=cpu_seconds or 2 * limits.cpu_seconds))
        loaded = self._child.load(
            Program.of(code)._replace(variables=self._problem.variables), names
        )
        outcomes = [loaded] if loaded.failure else self._child.call(batch)
        return (outcomes + outcomes[-1:] * batch.size)[: batch.size]

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
