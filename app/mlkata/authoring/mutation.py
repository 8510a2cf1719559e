"""Makes mutants: copies of a solution with one small slip each.

They are edits to the text, so a diff keeps the author's own layout. Slips that seldom change a
result, such as another epsilon or a dropped `float`, are not made.
"""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from mlkata.grading.syntax import last_name
from mlkata_sandbox.statements import parse_python


def _both_ways(*pairs: str) -> dict[str, str]:
    return {old: new for pair in pairs for old, new in (pair.split(), pair.split()[::-1])}


_OPERATORS = {
    **{old: [new] for old, new in _both_ways("+ -", "* /", "& |", "== !=", "and or").items()},
    **{old: [new] for old, new in _both_ways("+= -=", "*= /=").items()},
    "**": ["*"],
    "//": ["%"],
    "%": ["//"],
    "<": ["<=", ">"],
    "<=": ["<", ">="],
    ">": [">=", "<"],
    ">=": [">", "<="],
}
_FUNCTIONS = {"log": "log2"} | _both_ways(
    "sum mean",
    "min max",
    "minimum maximum",
    "argmin argmax",
    "any all",
    "std var",
    "floor ceil",
    "sin cos",
    "triu tril",
    "idxmin idxmax",
    "nsmallest nlargest",
    "head tail",
    "ffill bfill",
    "isna notna",
    "softmax log_softmax",
)
# Text that chooses a behaviour, as in `agg("mean")`, `reduction="sum"` and `how="left"`.
_CHOICES = {"outer": "inner"} | _both_ways("sum mean", "min max", "first last", "left inner")
_DROPPABLE = {
    *("abs", "clip", "cumsum", "exp", "log", "log1p", "log2", "maximum", "minimum"),
    *("round", "sign", "sort", "sorted", "sqrt", "square", "tanh"),
    *("clamp", "relu", "sigmoid", "t"),
    *("drop_duplicates", "dropna", "fillna", "reset_index", "sort_index", "sort_values"),
}
# Called for their effect in a training loop, and easy to forget.
_FORGETTABLE = {"backward", "eval", "step", "train", "zero_", "zero_grad"}
_MODULES = {"np", "numpy", "math", "torch", "F", "functional"}
_TINY, _HUGE = 1e-4, 1e4  # Beyond these, a float is a guard whose exact value seldom matters.
_LEFT_ALONE = (ast.Raise, ast.Assert, ast.JoinedStr, ast.arg)
_ATOMS = (ast.Name, ast.Call, ast.Attribute, ast.Subscript)


class Mutant(NamedTuple):
    """The solution with one expression changed, from `before` to `after`."""

    code: str
    line: int
    before: str
    after: str
    """The changed line, without its indentation. Several lines are joined into one."""


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def mutants(solution: str) -> list[Mutant]:
    editor = _Editor(solution)
    edits = sorted(set(editor.edits(parse_python(solution))))
    return list({mutant.code: mutant for mutant in map(editor.apply, edits)}.values())


class _Editor:
    """Works in UTF-8 bytes, as the syntax tree's columns do."""

    def __init__(self, source: str) -> None:
        self._source = source.encode() + b"\n"
        self._line_starts = [0, *accumulate(map(len, self._source.splitlines(keepends=True)))]

    def apply(self, edit: _Edit) -> Mutant:
        head, tail = self._source[: edit.start], self._source[edit.end :]
        left, right = head.rpartition(b"\n")[2], tail.partition(b"\n")[0]
        old, new = self._source[edit.start : edit.end], edit.text.encode()
        before, after = (" ".join((left + part + right).decode().split()) for part in (old, new))
        return Mutant((head + new + tail).decode(), head.count(b"\n") + 1, before, after)

    def edits(self, node: ast.AST) -> Iterator[_Edit]:
        match node:
            case _ if isinstance(node, _LEFT_ALONE):
                return
            case ast.keyword("axis" | "dim", ast.Constant(0)):
                yield self._replace(node.value, "1")
                return
            case ast.keyword("axis" | "dim", ast.Constant(int())):
                yield self._replace(node.value, "0")
                return
            case ast.UnaryOp(ast.USub(), ast.Constant(int())):
                # As an axis or an index, -1 often means the same as 1, and in a shape as -2.
                yield self._replace(node, "0")
                return
        yield from self._own_edits(node)
        for child in ast.iter_child_nodes(node):
            yield from self.edits(child)

    def _own_edits(self, node: ast.AST) -> Iterator[_Edit]:
        match node:
            case (
                ast.BinOp(left, _, right)
                | ast.AugAssign(left, _, right)
                | ast.BoolOp(_, [left, right, *_])
            ):
                yield from self._operator_edits(left, right)
            case ast.Compare(first, _, others):
                for one, other in zip([first, *others], others, strict=False):
                    yield from self._operator_edits(one, other)
            case ast.UnaryOp(ast.USub() | ast.Invert() | ast.Not() as sign):
                start = self._start(node)
                yield _Edit(start, start + (len("not") if isinstance(sign, ast.Not) else 1), "")
            case ast.Slice(step=ast.UnaryOp(ast.USub(), size) as step):
                yield self._replace(step, self._text(size))
            case ast.Constant(bool(value)):
                yield self._replace(node, str(not value))
            case ast.Constant(int(value)):
                yield self._replace(node, str(value + 1))
            case ast.Constant(float(value)) if value == 0 or _TINY < value < _HUGE:
                yield self._replace(node, str(2 * value or 1.0))
            case ast.Attribute(matrix, "T"):
                yield self._replace(node, self._operand(matrix))
            case ast.Constant(str(choice)) if choice in _CHOICES:
                yield self._replace(node, self._text(node).replace(choice, _CHOICES[choice]))
            case ast.Expr(ast.Call(ast.Attribute(attr=method)) as call) if method in _FORGETTABLE:
                yield self._replace(call, "pass")
            case ast.Call():
                yield from self._call_edits(node)

    def _operator_edits(self, left: ast.expr, right: ast.expr) -> Iterator[_Edit]:
        between = re.compile(rb"#.*|([^\s()\\#]+)").finditer(
            self._source, self._end(left), self._start(right)
        )
        operator = next(match for match in between if match[1])
        for other in _OPERATORS.get(operator[1].decode(), ()):
            yield _Edit(*operator.span(), other)

    def _call_edits(self, call: ast.Call) -> Iterator[_Edit]:
        name = last_name(call.func) or ""
        if name in _FUNCTIONS:
            end = self._end(call.func)
            yield _Edit(end - len(name), end, _FUNCTIONS[name])
        if name in _DROPPABLE:
            operands = call.args
            if isinstance(call.func, ast.Attribute) and last_name(call.func.value) not in _MODULES:
                operands = [call.func.value]
            for operand in [each for each in operands if not isinstance(each, ast.Constant)][:1]:
                yield self._replace(call, self._operand(operand))

    def _operand(self, node: ast.expr) -> str:
        return self._text(node) if isinstance(node, _ATOMS) else f"({self._text(node)})"

    def _replace(self, node: ast.expr, text: str) -> _Edit:
        return _Edit(self._start(node), self._end(node), text)

    def _text(self, node: ast.expr) -> str:
        return self._source[self._start(node) : self._end(node)].decode()

    def _start(self, node: ast.expr) -> int:
        return self._line_starts[node.lineno - 1] + node.col_offset

    def _end(self, node: ast.expr) -> int:
        assert node.end_lineno and node.end_col_offset
        return self._line_starts[node.end_lineno - 1] + node.end_col_offset
