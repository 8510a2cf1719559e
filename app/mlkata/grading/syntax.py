"""Reads code without running it."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property

from mlkata.code import Code, Location, as_code
from mlkata_sandbox.dependencies import needed
from mlkata_sandbox.inside.loader import FILENAME
from mlkata_sandbox.statements import parse_python

warnings.filterwarnings("ignore", module=FILENAME)

_MAY_LOOP = re.compile(r"\bwhile\b|\bfor\b[\w\s,()*\[\]]{1,200}?\bin\b")
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def parse(code: str) -> ast.Module | None:
    try:
        return parse_python(code, FILENAME)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def last_name(node: ast.AST) -> str | None:
    """`log` for both `log` and `np.log`."""
    return getattr(node, "id", None) or getattr(node, "attr", None)


class Source:
    """The part of some code that the graded functions use. Demos are not in it."""

    def __init__(self, code: Code | str, functions: Sequence[str]) -> None:
        self.code = as_code(code)
        self.text = self.code.main_text
        self.functions = functions

    @cached_property
    def tree(self) -> ast.Module:
        return parse(self.text) or ast.Module([], [])

    @cached_property
    def nodes(self) -> list[ast.AST]:
        try:
            statements = needed(self.tree.body, self.functions)
        except RecursionError:
            statements = self.tree.body
        return [node for statement in statements for node in ast.walk(statement)]

    def calls(self, *names: str) -> Iterator[ast.Call]:
        for node in self.nodes:
            if isinstance(node, ast.Call) and last_name(node.func) in names:
                yield node

    def loops(self) -> list[ast.AST]:
        """Loops over data. One over a written-out tuple, such as the arguments, is not one."""
        if not _MAY_LOOP.search(self.text):  # Most code is spared the parsing.
            return []
        return [node for node in self.nodes if isinstance(node, _LOOPS) and not _is_fixed(node)]

    def locate(self, line: int) -> Location:
        return self.code.locate(next(iter(self.code.files)), line)

    def line(self, number: int | None) -> str:
        lines = self.text.split("\n")
        return lines[number - 1] if number and number <= len(lines) else ""


def _is_fixed(loop: ast.AST) -> bool:
    first = getattr(loop, "generators", [loop])[0]
    return isinstance(getattr(first, "iter", None), ast.Tuple | ast.List)


class Unrounded(ast.NodeTransformer):
    """Takes away rounding to so many places, or to any number of places when given None."""

    def __init__(self, decimals: int | None) -> None:
        self._decimals = decimals

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        if isinstance(node.func, ast.Attribute) and last_name(node.func.value) not in {
            "np",
            "numpy",
        }:
            arguments.insert(0, node.func.value)
        match last_name(node.func), arguments:
            case "round" | "around", [value, ast.Constant(places)] if self._decimals in {
                None,
                places,
            }:
                return value
        return node
