"""Inside a child: turns a program's files into the functions and values that are graded.

Homework is not a tidy module. Around the answer lie plots, downloads, `input()`, half-written
cells and an hour's training, all of which worked, or did not matter, on its author's machine.
The aim is to give each required name the value that it had there, and to charge for nothing else.

**Statements run one at a time.** One that fails is noted and passed over, and the names that it
would have bound remember the failure. If such a name is missed later, that first failure is
reported in place of the `NameError`. So `import seaborn` costs nothing until the answer uses it,
and then the learner is shown the import. A piece that does not parse is one more failed
statement, and imported files are run in the same way.

**A slow statement cannot be passed over**, because nothing stops it but the end of the child. So
the supervisor first has everything run on a short budget. If that overruns, it asks a new child
to leave out the demos: the statements that `dependencies` shows cannot affect the required names.
Running those or not gives the same answer, which is why the machine's speed does not change a
verdict. Whatever might matter still runs, on the problem's whole budget. If one such statement
overruns that too, and is not plainly needed, the supervisor tries again without it.

**The last definition counts**, but a demo's `f = f(x)`, or an import of a library's `f` to
compare with, is not a definition. A required variable simply has the last value that it held.

**A `__main__` block does not spoil the functions above it.** It is run, since it may set up what
they need. But the names that it rebinds, as `sum = 0` does, then get back the meaning that an
import of the file would leave them. Where a variable is required, the block is part of the answer,
and all that it does stands.
"""

import __future__

import ast
import builtins
import copy
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from functools import cached_property
from types import FrameType, ModuleType
from typing import Any

from mlkata_sandbox.dependencies import Dependencies, Reach
from mlkata_sandbox.inside.importer import Importer, new_module
from mlkata_sandbox.inside.tracing.tracer import Tracer
from mlkata_sandbox.names import bound_names, is_main_block
from mlkata_sandbox.program import FILENAME, Program
from mlkata_sandbox.protocol import FORBIDDEN, MESSAGE_CHARACTERS, MISSING, Failure, Selection
from mlkata_sandbox.statements import Broken, parse_file

_GIVEN_FILENAME = "<given>"
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_BLOCKS = (ast.If, ast.For, ast.While, ast.With, ast.Try)
_MISSING_IMPORT = re.compile(r"cannot import name '(\w+)'")
_INDENTED_IMPORT = re.compile(r"^[ \t]++(?:from|import)[ \t]", re.MULTILINE)


class Loader:
    """Loads one program, and afterwards says where in it an error or a timeout happened."""

    def __init__(self, program: Program, names: Sequence[str], selection: Selection) -> None:
        self._program, self._names, self._selection = program, names, selection
        self._main = new_module("__main__", program.main)
        sys.modules["__main__"] = self._main  # dataclasses look their module up.
        self.namespace: dict[str, Any] = vars(self._main)
        self.required: dict[str, Any] = {}
        self._importer = Importer(program, self._run_file) if len(program.files) > 1 else None
        self.tracer = Tracer(program, program.tracing) if program.tracing else None
        self._parsed: dict[str, tuple[list[ast.stmt], list[Broken]]] = {}
        self._running: list[tuple[str, ast.stmt]] = []
        self._failed: list[tuple[ast.stmt | Broken, Failure]] = []
        self._unbound: dict[str, Failure] = {}
        self._fatal: Failure | None = None

    def load(self) -> Failure | None:
        """Runs what can be run. Gives the reason if a required name is left without a value."""
        if self._importer:
            self._importer.adopt(self._program.main, self._main)
        self._run_file(self._program.main, self._main)
        if self._importer:
            for path in [*self._program.homes.values(), *self._imported_late()]:
                self._importer.module_of(path)
            self.namespace |= {n: v for n, v in self.required.items() if n in self._program.homes}
        if self._fatal:
            return self._fatal
        for name in self._names:
            if name not in self.required:
                return self._unbound.get(name) or self._hidden_by_syntax() or _missing(name)
        return None

    def close(self) -> None:
        if self._importer:
            self._importer.close()

    def skipped(self) -> list[Failure]:
        """The statements that failed, with those first that the required names may have needed."""
        if not self._failed or self._fatal:
            return []
        needed = self._dependencies.needed(Reach.DIRECT)
        failures = []
        for statement, failure in self._failed:
            if isinstance(statement, Broken):
                matters = not statement.names.isdisjoint(self._names)
            else:
                matters = statement in needed or isinstance(statement, ast.Return)
            failures.append(failure._replace(is_needed=matters))
        return sorted(failures, key=lambda failure: not failure.is_needed)

    def describe(self, error: BaseException) -> Failure:
        """An exception as plain data, placed at the innermost of the program's own lines."""
        if self.tracer:
            self.tracer.note_error(error)
        file, line = _innermost(list(traceback.walk_tb(error.__traceback__)))
        if cause := self._cause_of(error, file):
            return cause
        try:
            message = str(error)
        except BaseException:
            message = ""
        if isinstance(error, SyntaxError):
            message = error.msg
            if str(error.filename).startswith(FILENAME):
                file, line = str(error.filename).removeprefix(FILENAME), error.lineno
        message = str(message)[:MESSAGE_CHARACTERS]
        bases = [each.__name__ for each in type(error).__mro__]
        if isinstance(error, MemoryError):
            return Failure("memory", "MemoryError", message, line, bases, file=file)
        return Failure("error", bases[0], message, line, bases, file=file)

    def timeout(self, frame: FrameType | None) -> Failure:
        """Where time ran out: the top-level statement while loading, and else the very line."""
        file, line = _innermost(list(traceback.walk_stack(frame))[::-1])
        return self._at_running_statement(Failure("timeout", "Timeout", "", line, file=file))

    @cached_property
    def _dependencies(self) -> Dependencies:
        return Dependencies(self._program, self._names, lambda path: self._parse(path)[0])

    def _parse(self, path: str) -> tuple[list[ast.stmt], list[Broken]]:
        if path not in self._parsed:
            statements, broken = parse_file(self._program.files[path])
            self._parsed[path] = list(_split_imports(statements)), broken
        return self._parsed[path]

    def _selected(self, path: str) -> Sequence[ast.stmt | Broken]:
        statements, broken = self._parse(path)
        if self._selection.reach:
            needed = self._dependencies.needed(Reach(self._selection.reach))
            left_out = self._selection.left_out
            statements = [s for s in statements if s in needed and (path, s.lineno) not in left_out]
        if not broken:
            return statements
        pieces: list[ast.stmt | Broken] = [*statements, *broken]
        return sorted(pieces, key=lambda piece: piece.lineno)

    def _run_file(self, path: str, module: ModuleType) -> None:
        namespace = vars(module)
        homes, main = self._program.homes, self._program.main
        names = [name for name in self._names if homes.get(name, main) == path]
        flags = 0
        for statement in self._selected(path):
            if self._fatal:
                return
            if isinstance(statement, Broken):
                self._pass_over(statement, path)
                continue
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                flags |= _LAZY_ANNOTATIONS if "annotations" in bound_names(statement) else 0
            self._running.append((path, statement))
            is_undone = is_main_block(statement) and not self._program.variables
            before = dict(namespace) if is_undone else None
            failure = self._execute(statement, path, namespace, flags)
            if before is not None:
                _undo_rebinding(namespace, before, but=self._names)
            if failure and failure.type == FORBIDDEN and isinstance(statement, ast.FunctionDef):
                # Perhaps only a type hint needs the import.
                failure = self._execute(statement, path, namespace, _LAZY_ANNOTATIONS)
            if failure:
                self._note(failure, statement, path)
            self._running.pop()
            for name in names:
                self._keep(name, namespace, statement, path, failed=failure is not None)

    def _execute(
        self, statement: ast.stmt, path: str, namespace: dict[str, Any], flags: int
    ) -> Failure | None:
        is_given = self._program.files[path].is_given
        filename = (_GIVEN_FILENAME if is_given else FILENAME) + path
        try:
            module = ast.Module([statement], [])
            if self.tracer and not is_given:
                module = self.tracer.rewritten(statement, path)
            exec(compile(module, filename, "exec", flags, dont_inherit=True), namespace)
        except BaseException as error:
            return self.describe(error)
        return None

    def _note(self, failure: Failure, statement: ast.stmt, path: str) -> None:
        if failure.kind == "memory":
            self._fatal = self._fatal or self._at_running_statement(failure)
            return
        if not isinstance(statement, _BLOCKS):  # A block may have failed far from the name.
            for name in bound_names(statement):
                self._unbound[f"*{path}" if name == "*" else name] = failure
        if failure.type != "SystemExit" and not self._program.files[path].is_given:
            self._failed.append((statement, failure._replace(line=statement.lineno, file=path)))

    def _pass_over(self, piece: Broken, path: str) -> None:
        failure = self.describe(piece.error)._replace(line=piece.error.lineno, file=path)
        self._unbound |= dict.fromkeys(piece.names, failure)
        self._failed.append((piece, failure))
        if not path and not piece.names:  # In the editor, a stray slip is best mended at once.
            self._fatal = failure

    def _keep(
        self, name: str, namespace: dict[str, Any], statement: ast.stmt, path: str, *, failed: bool
    ) -> None:
        """Brings a required name up to date, after a statement in its file."""
        found = namespace.get(name)
        if name in self._program.variables:
            if failed and not isinstance(statement, _BLOCKS) and name in bound_names(statement):
                namespace.pop(name, None)  # What it held was a placeholder or a draft.
                self.required.pop(name, None)
            elif name in namespace:
                self.required[name] = found
        elif failed and getattr(statement, "name", None) == name:
            if not self._program.files[path].cell_starts:  # Jupyter keeps the earlier one.
                self.required.pop(name, None)
                namespace.pop(name, None)
        elif name in self.required and (not callable(found) or _is_foreign(found, statement)):
            namespace[name] = self.required[name]
        elif callable(found):
            self.required[name] = found

    def _imported_late(self) -> list[str]:
        """Files that a function imports when it is called. Their demos must not be timed then."""
        texts = (self._program.files[path].text for path in self._parsed)
        if self._fatal or not any(map(_INDENTED_IMPORT.search, texts)):
            return []
        return list(dict.fromkeys(self._dependencies.needed(Reach.DIRECT).values()))

    def _hidden_by_syntax(self) -> Failure | None:
        """In a script, a syntax error may be the very reason that no required name was found."""
        if self.required or self._program.files[self._program.main].cell_starts:
            return None
        errors = (failure for piece, failure in self._failed if isinstance(piece, Broken))
        return next((failure for failure in errors if failure.file == self._program.main), None)

    def _cause_of(self, error: BaseException, file: str) -> Failure | None:
        """The earlier failure that left a name unbound, if this error is for want of it."""
        if isinstance(error, NameError) and not isinstance(error, UnboundLocalError):
            return self._unbound.get(str(error.name)) or self._unbound.get(f"*{file}")
        if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
            cause = self._unbound.get(str(error.name))
            is_from_there = cause and str(vars(error.obj).get("__file__")).endswith(
                cause.file or "*"
            )
            return cause if is_from_there else None
        if isinstance(error, ImportError) and (found := _MISSING_IMPORT.match(str(error.msg))):
            return self._unbound.get(found[1])
        return None

    def _at_running_statement(self, failure: Failure) -> Failure:
        if not self._running:  # It was parsing or analysing, which no later try would spare it.
            return failure._replace(is_needed=True)
        path, statement = self._running[-1]
        is_needed = bool(self._selection.reach) and statement in self._dependencies.needed(
            Reach.DIRECT
        )
        return failure._replace(line=statement.lineno, file=path, is_needed=is_needed)


def _missing(name: str) -> Failure:
    return Failure("error", MISSING, name)


def _undo_rebinding(namespace: dict[str, Any], before: dict[str, Any], but: Sequence[str]) -> None:
    """Gives names their earlier values, and uncovers built-in ones. New names stay."""
    for name in (namespace.keys() - before.keys()) & vars(builtins).keys():
        if name not in but:
            del namespace[name]
    for name, value in before.items():
        is_placeholder = value is None or (type(value) in (list, dict, set, tuple) and not value)
        if name not in but and not is_placeholder:
            namespace[name] = value


def _is_foreign(function: object, statement: ast.stmt) -> bool:
    """Whether the statement imported it from somewhere other than the learner's own files."""
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return False
    code = getattr(function, "__code__", None)
    return not (code and code.co_filename.startswith(FILENAME))


def _split_imports(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """In `import seaborn, numpy` or `from util import plot, load`, each name stands alone."""
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom) and len(statement.names) > 1:
            for alias in statement.names:
                alone = copy.copy(statement)
                alone.names = [alias]
                yield alone
        else:
            yield statement


def _innermost(frames: list[tuple[FrameType, int]]) -> tuple[str, int | None]:
    for frame, line in reversed(frames):
        if frame.f_code.co_filename.startswith(FILENAME):
            return frame.f_code.co_filename.removeprefix(FILENAME), line
    return "", None
