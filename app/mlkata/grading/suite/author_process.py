"""Runs an author's code. It is sandboxed too, in children that no learner's code enters."""

from collections.abc import Sequence

from mlkata.catalog.defects import DefectError, KeyPath
from mlkata.catalog.fields import is_uploaded
from mlkata.catalog.problem import Problem
from mlkata.grading.programs import modules_in
from mlkata_sandbox.api import Sandbox, usual_imports
from mlkata_sandbox.program import Program, ProgramFile
from mlkata_sandbox.protocol import Budget, CallResult, Child, Closing, Failure, PackedCalls


def failure_at(key: KeyPath, what: str, failure: Failure) -> DefectError:
    """The error for an author's code that failed when it was run."""
    return DefectError.at(key, f"{what} fails with {failure.type}: {failure.message}", failure.line)


def with_helpers(problem: Problem, source: str) -> str:
    """A generator or checker, with imports and `setup` below it, so that its lines stay put."""
    return f"{source}\n{usual_imports(problem.packages)}\n{problem.setup or ''}"


class AuthorProcess(Closing):
    """A child for the problem's own code, started on first use.

    It has only the public files, so whatever it gives may be shown. `with_hidden_files` is another
    child, for hidden tests and checkers.
    """

    def __init__(self, sandbox: Sandbox, problem: Problem, *, sees_hidden: bool = False) -> None:
        self._sandbox = sandbox
        self._problem = problem
        self._files = problem.all_contents if sees_hidden else problem.public_contents
        self._child: Child | None = None
        self._other: AuthorProcess | None = None

    @property
    def with_hidden_files(self) -> "AuthorProcess":
        """Nothing that it gives may be shown. It is closed with this one."""
        if self._files is self._problem.all_contents:
            return self
        if not self._other:
            self._other = AuthorProcess(self._sandbox, self._problem, sees_hidden=True)
        return self._other

    def run(
        self, code: str, names: Sequence[str], packed: PackedCalls, cpu_seconds: float | None = None
    ) -> list[CallResult]:
        """One result for each call. Those that never ran repeat the failure that stopped them."""
        limits = self._problem.limits
        if not (self._child and self._child.is_alive):
            self.close()
            self._child = self._sandbox.child(
                self._problem.packages, limits.memory_mib, self._files
            )
        # The operator has not seen an instructor's code, so like a learner's it holds nobody up.
        gives_way = is_uploaded(self._problem.slug)
        seconds = cpu_seconds or 2 * limits.cpu_seconds
        self._child.grant(Budget(cpu_seconds=seconds, gives_way=gives_way))
        files = {"": ProgramFile(code), **modules_in(self._files)}
        program = Program(files, variables=self._problem.variables, has_disk=True)
        loaded = self._child.load(program, names)
        results = [loaded] if loaded.failure else self._child.call(packed)
        return (results + results[-1:] * packed.size)[: packed.size]

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None
        if self._other:
            self._other.close()
