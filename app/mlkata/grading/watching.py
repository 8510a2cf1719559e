"""Settles what reading leaves in doubt about `forbid`, by running the code once more.

Each doubtful expression is wrapped in a call that notes whether it was reached, and whether its
value was the library's. That code is run on the examples and the hidden tests in a child of its
own, so it cannot change a result. Code that leaves no doubt is not run again.
"""

import ast
from collections.abc import Sequence

from mlkata.code import Code
from mlkata.grading.forbidden import SuspectedUse
from mlkata.grading.learner_process import LearnerProcess, Overrun
from mlkata.grading.programs import program_of
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source
from mlkata_sandbox.dependencies import Reach
from mlkata_sandbox.protocol import Call, PackedCalls, Selection
from mlkata_sandbox.statements import parse_file

_MODULE = "mlkata_sandbox.inside.watching"
_WATCH = "_mlkata_watch"
_ASK = PackedCalls.of([Call(f"from {_MODULE} import first_seen\nfirst_seen()")])
_WITHOUT_DEMOS = Overrun("timeout", "", None, Selection(Reach.POSSIBLE))

Span = tuple[int, int, int | None, int | None]


def confirmed_use(
    suite: Suite, source: Source, seed: int, uses: Sequence[SuspectedUse]
) -> SuspectedUse | None:
    """A use that is beyond doubt, or else one that is seen when the tests are run."""
    for use in uses:
        if not (use.may_be_own or use.may_not_run):
            return use
    if not uses:
        return None
    try:
        code = _watched(source, uses)
    except (RecursionError, ValueError):  # It nests too deeply to be written out.
        return _by_reading(uses)
    # A demo may use what it likes. If what is left overruns, the process finds what to leave out.
    for overrun in _WITHOUT_DEMOS, None:
        with LearnerProcess(suite.sandbox, suite.problem, code, overrun) as process:
            if process.is_alive:
                return _seen_in(process, suite, seed, uses)
    return _by_reading(uses)


def _seen_in(
    process: LearnerProcess, suite: Suite, seed: int, uses: Sequence[SuspectedUse]
) -> SuspectedUse | None:
    process.call(suite.examples().packed)
    number = _first_seen(process)
    if number is not None and 0 <= number < len(uses):
        return uses[number]
    process.call(suite.hidden(seed).packed)
    number = _first_seen(process)
    if number is None:
        return _by_reading(uses)
    # The child now knows hidden inputs, so it does not get to choose the line that is shown.
    return (_by_reading(uses) or uses[0]) if number >= 0 else None


def _first_seen(process: LearnerProcess) -> int | None:
    """The number of the first use that was seen, or -1. None if the child cannot say."""
    results = process.call(_ASK) if process.is_alive else []
    return results[0].value if results and isinstance(results[0].value, int) else None


def _by_reading(uses: Sequence[SuspectedUse]) -> SuspectedUse | None:
    """The first use that is surely the library's. It counts when watching cannot clear it."""
    return next((use for use in uses if not use.may_be_own), None)


def _watched(source: Source, uses: Sequence[SuspectedUse]) -> Code:
    """The code with each use watched. A graded name is looked at where its file ends."""
    code, homes = source.code, source.code.homes(source.functions)
    by_path: dict[str, _Watcher] = {}
    for number, use in enumerate(uses):
        path = homes[use.graded_name] if use.graded_name else source.path_of(use.node)
        by_path.setdefault(path, _Watcher()).add(number, use)
    files = program_of(code, source.functions).files
    for path, watcher in by_path.items():
        code = code.with_text(path, watcher.text_of(parse_file(files[path])[0]))
    return code


class _Watcher(ast.NodeTransformer):
    """Rewrites one file, so that `x.var` becomes `_mlkata_watch(x.var, 0, "var")`."""

    def __init__(self) -> None:
        self._watches: dict[Span, list[list[ast.expr]]] = {}
        self._last_lines: list[str] = []

    def add(self, number: int, use: SuspectedUse) -> None:
        member = use.member if use.may_be_own else None
        if name := use.graded_name:
            self._last_lines.append(f"{name} = {_WATCH}({name}, {number}, {member!r})")
        else:
            arguments: list[ast.expr] = [ast.Constant(number), ast.Constant(member)]
            self._watches.setdefault(_span(use.node), []).append(arguments)

    def text_of(self, statements: list[ast.stmt]) -> str:
        body = ast.unparse(self.visit(ast.Module(statements, [])))
        return "\n".join([f"from {_MODULE} import watch as {_WATCH}", body, *self._last_lines, ""])

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.pattern):  # A call cannot stand in a `case`.
            return node
        self.generic_visit(node)
        if not isinstance(node, ast.Name | ast.Attribute | ast.Call):
            return node
        watched: ast.expr = node
        for arguments in self._watches.get(_span(node), ()):
            watched = ast.Call(ast.Name(_WATCH, ast.Load()), [watched, *arguments], [])
        return watched


def _span(node: ast.expr | ast.alias) -> Span:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset
