"""Reads code without running it."""

import ast
import math
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from mlkata.code import Code, Location, as_code, without_data
from mlkata.grading.programs import program_of
from mlkata_sandbox.dependencies import Dependencies, Reach
from mlkata_sandbox.statements import parse_file, try_parsing

_MAY_LOOP = re.compile(r"\bwhile\b|\bfor\b[\w\s,()*\[\]]{1,200}?\bin\b")
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Parsing and analysis cost about 20 µs for each of these signs. Ordinary code has 100 in 1 KiB.
_SIGNS = "\n,=+-*/([.:"
_SIGNS_READ = 15_000
_SIGNS_EDITED = 8_000


def parse(code: str) -> ast.Module | None:
    """A tree to edit. None if the code does not parse, or is too long for edits to be cheap."""
    body = try_parsing(code) if _signs_in(code) <= _SIGNS_EDITED else None
    return ast.Module(body, []) if isinstance(body, list) else None


def _signs_in(text: str) -> int:
    return sum(map(text.count, _SIGNS))


def last_name(node: ast.AST) -> str | None:
    """`log` for both `log` and `np.log`."""
    return getattr(node, "id", None) or getattr(node, "attr", None)


class Source:
    """The part of some code that the graded functions use, in whichever of its files that lies.

    Demos and replaced drafts are not in it. A file is parsed only when something needs its tree.
    The trees are for reading: pieces that do not parse, and most of a pasted list, are not in them.

    This work is done in the server, outside a child's limits, and mostly for advice. So it has a
    budget, and a file that would overrun that seems empty. What decides a score uses `in_full`.
    """

    def __init__(
        self,
        code: Code | str,
        functions: Sequence[str],
        *,
        variables: Sequence[str] = (),
        failed: Collection[tuple[str, int]] = (),
    ) -> None:
        """`variables` are those of the graded names that are not functions or classes.

        `failed` has the path and line of each statement that failed when the code was loaded.
        """
        self._failed = failed
        self.code = as_code(code)
        self.functions = functions
        self._program = program_of(self.code, functions)._replace(variables=variables)
        self.path = self._program.main
        """The main file, which `text` and `tree` are of."""
        self.text = self.code.files[self.path].text
        self._trees: dict[str, ast.Module] = {}
        self._signs_left: float = _SIGNS_READ

    def in_full(self) -> "Source":
        """The same code with no budget. Ask only once a child has loaded it within its limits."""
        if sum(_signs_in(file.text) for file in self.code.files.values()) <= _SIGNS_READ:
            return self
        variables = self._program.variables
        full = Source(self.code, self.functions, variables=variables, failed=self._failed)
        full._signs_left = math.inf
        return full

    @property
    def tree(self) -> ast.Module:
        return self.tree_of(self.path)

    def tree_of(self, path: str) -> ast.Module:
        if path not in self._trees:
            file = self._program.files[path]
            text, statements = without_data(file.text), list[ast.stmt]()
            if (signs := _signs_in(text)) <= self._signs_left:
                self._signs_left -= signs
                statements, _ = parse_file(file._replace(text=text))
            self._trees[path] = ast.Module(statements, [])
        return self._trees[path]

    def tree_to_edit(self, path: str | None = None) -> ast.Module | None:
        """A fresh tree of a file, with its data and without its broken pieces, unless too long."""
        file = self._program.files[self._known(path)]
        if _signs_in(file.text) > _SIGNS_EDITED:
            return None
        return ast.Module(parse_file(file)[0], [])

    @cached_property
    def statements(self) -> dict[ast.stmt, str]:
        """The top-level statements that the functions need, each with its file's path."""
        found = Dependencies(self._program, self.functions, lambda path: self.tree_of(path).body)
        return found.in_force(Reach.SET_UP, self._failed)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(self._paths)

    def mentions(self, word: str) -> bool:
        """Whether any file has this text. It is a quick way to rule something out unparsed."""
        return any(word in file.text for file in self.code.files.values())

    def calls(self, *names: str) -> Iterator[ast.Call]:
        for node in self.nodes if any(map(self.mentions, names)) else ():
            if isinstance(node, ast.Call) and last_name(node.func) in names:
                yield node

    def loops(self) -> list[ast.AST]:
        """Loops over data. One over a written-out tuple, such as the arguments, is not one."""
        if not any(_MAY_LOOP.search(file.text) for file in self.code.files.values()):
            return []  # Most code is spared the parsing.
        return [node for node in self.nodes if isinstance(node, _LOOPS) and not _is_fixed(node)]

    def path_of(self, node: ast.AST) -> str:
        return self._paths.get(node, self.path)

    def place(self, node: ast.AST) -> Location:
        """Where the author sees one of `nodes`."""
        return self.code.locate(self.path_of(node), getattr(node, "lineno", 1))

    def locate(self, line: int, path: str | None = None) -> Location:
        """Where the author sees a line of the file at `path`, or else of the main file."""
        return self.code.locate(self._known(path), line)

    def line(self, number: int | None, path: str | None = None) -> str:
        lines = self.code.files[self._known(path)].text.split("\n")
        return lines[number - 1] if number and number <= len(lines) else ""

    def _known(self, path: str | None) -> str:
        """A path may come from a child, which can say anything."""
        return path if path and path in self.code.files else self.path

    @cached_property
    def _paths(self) -> dict[ast.AST, str]:
        return {node: path for top, path in self.statements.items() for node in ast.walk(top)}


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
