"""Inside a child: someone's code, loaded one statement at a time."""

import __future__

import ast
import sys
import traceback
from collections.abc import Iterator, Sequence
from types import FrameType, ModuleType
from typing import Any

from mlkata_sandbox.dependencies import bound_names, needed
from mlkata_sandbox.inside.environment import ForbiddenImportError
from mlkata_sandbox.protocol import MESSAGE_CHARACTERS, Failure

FILENAME = "<submission>"
MISSING = "MissingFunction"
FORBIDDEN = ForbiddenImportError.__name__

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_BLOCKS = (ast.If, ast.For, ast.While, ast.With, ast.Try)


class Program:
    def __init__(self) -> None:
        module = ModuleType("__main__")
        sys.modules["__main__"] = module  # dataclasses look their module up.
        self.namespace: dict[str, Any] = module.__dict__
        self.required: dict[str, Any] = {}
        self.skipped: list[Failure] = []
        self.loading_line: int | None = None
        self._unbound: dict[str, Failure] = {}
        self._flags = 0

    def load(self, code: str, names: Sequence[str], trim_from: int | None) -> Failure | None:
        """Run what can be run. A statement's failure counts only once its name is missed.

        From the line `trim_from` on, only the statements that `names` need are run.
        """
        try:
            statements = list(_split_imports(ast.parse(code, FILENAME).body))
        except SyntaxError as error:
            return self.describe(error)
        except (ValueError, RecursionError, MemoryError) as error:
            return Failure("error", "SyntaxError", str(error) or "the code nests too deeply")
        if trim_from:
            kept = set(needed(statements, names))
            statements = [each for each in statements if each.lineno < trim_from or each in kept]
        for statement in statements:
            self.loading_line = statement.lineno
            failure = self._execute(statement)
            if failure and failure.kind == "memory":
                return failure
            self._keep_required(statement, names, failed=failure is not None)
        self.loading_line = None
        for name in names:
            if name not in self.required and name in self.namespace and name not in self._unbound:
                self.required[name] = self.namespace[name]  # A variable, with its last value.
            if name not in self.required:
                return self._unbound.get(name) or Failure("error", MISSING, name)
        return None

    def describe(self, error: BaseException) -> Failure:
        if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
            cause = self._unbound.get(str(error.name)) or self._unbound.get("*")
            if cause:
                return cause
        line = _innermost(list(traceback.walk_tb(error.__traceback__)))
        try:
            message = str(error)
        except BaseException:
            message = ""
        if isinstance(error, SyntaxError):
            message, line = error.msg, error.lineno if error.filename == FILENAME else line
        bases = [each.__name__ for each in type(error).__mro__]
        if isinstance(error, MemoryError):
            return Failure("memory", "MemoryError", message[:MESSAGE_CHARACTERS], line, bases)
        return Failure("error", bases[0], str(message)[:MESSAGE_CHARACTERS], line, bases)

    def running_line(self, frame: FrameType | None) -> int | None:
        return self.loading_line or _innermost(list(traceback.walk_stack(frame))[::-1])

    def _execute(self, statement: ast.stmt, flags: int = 0) -> Failure | None:
        try:
            module = ast.Module([statement], [])
            compiled = compile(module, FILENAME, "exec", self._flags | flags, dont_inherit=True)
            self._flags |= compiled.co_flags & _LAZY_ANNOTATIONS & ~flags
            exec(compiled, self.namespace)
        except BaseException as error:
            failure = self.describe(error)
            is_function = isinstance(statement, ast.FunctionDef)
            if is_function and failure.type == FORBIDDEN and not flags:
                return self._execute(statement, _LAZY_ANNOTATIONS)  # Type hints need no import.
            if not isinstance(statement, _BLOCKS):  # A block may have failed far from the name.
                self._unbound |= dict.fromkeys(bound_names(statement), failure)
            if not isinstance(error, SystemExit):
                self.skipped.append(failure._replace(line=statement.lineno))
            return failure
        return None

    def _keep_required(self, statement: ast.stmt, names: Sequence[str], *, failed: bool) -> None:
        """The last definition counts. A demo's `f = f(x)`, or an import of `f`, is not one."""
        for name in names:
            found = self.namespace.get(name)
            if failed and getattr(statement, "name", None) == name:
                self.required.pop(name, None)
                self.namespace.pop(name, None)
            elif name in self.required and (
                not callable(found) or isinstance(statement, ast.Import | ast.ImportFrom)
            ):
                self.namespace[name] = self.required[name]
            elif callable(found):
                self.required[name] = found


def _split_imports(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """In `import matplotlib, numpy`, the first must not take the second down with it."""
    for statement in statements:
        if isinstance(statement, ast.Import) and len(statement.names) > 1:
            yield from (ast.copy_location(ast.Import([one]), statement) for one in statement.names)
        else:
            yield statement


def _innermost(frames: list[tuple[FrameType, int]]) -> int | None:
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME]
    return lines[-1] if lines else None
