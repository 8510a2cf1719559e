"""Finds where code uses a library function or method that the problem forbids.

The code is read, not run. Each name is traced through the imports to its full name, so an alias
changes nothing, and a name that the learner has bound is theirs. What lies before a method's dot
is unknown, so `x.var` counts as the library's unless the learner has a `var` attribute too.
"""

import ast
import builtins
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mlkata.code import Location
from mlkata.grading.syntax import Source, last_name
from mlkata_sandbox.names import bound_names

_USUAL_ALIASES = {
    "np": "numpy",
    "pd": "pandas",
    "F": "torch.nn.functional",
    "nn": "torch.nn",
    "optim": "torch.optim",
    "plt": "matplotlib.pyplot",
}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class ForbiddenUse(NamedTuple):
    """A forbidden name, and where the code uses it."""

    name: str
    """As the problem lists it."""
    location: Location


def forbidden_use(
    source: Source, forbid: Sequence[str], packages: Sequence[str]
) -> ForbiddenUse | None:
    """The first use of anything in `forbid`, in the code that the graded names need."""
    if not forbid:
        return None
    names = _Names(source.nodes, {"numpy", *packages, *sys.stdlib_module_names})
    for node in source.nodes:
        for used in names.used_at(node):
            for entry in forbid:
                if _covers(entry, used):
                    return ForbiddenUse(entry, source.place(node))
    return None


def _covers(entry: str, used: str) -> bool:
    """`used` is a full name such as `numpy.ma.cov`, or a method such as `.var`."""
    first, dot, rest = entry.partition(".")
    full = _USUAL_ALIASES.get(first, first) + dot + rest
    if f"{used}.".startswith(f"{full}."):
        return True
    if used.rpartition(".")[2] != full.rpartition(".")[2]:
        return False
    package, used_package = full.partition(".")[0], used.partition(".")[0]
    # An array library offers one function in several modules, and as a method too.
    is_method_of_array = not used_package and package not in sys.stdlib_module_names
    return not dot or package == used_package or is_method_of_array


class _Names:
    """What the names in some code stand for."""

    def __init__(self, nodes: Sequence[ast.AST], libraries: set[str]) -> None:
        self._libraries = libraries
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._imports: dict[str, str] = {}
        self._starred: list[str] = []
        self._bound: dict[ast.AST | None, set[str]] = {}
        """By the function that they are local to, or None for the top level."""
        self._methods: set[str] = set()
        self._fields: set[str] = set()
        for node in nodes:
            self._learn(node)

    def used_at(self, node: ast.AST) -> Iterator[str]:
        """The library's full names, or the method, that this node may stand for."""
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                full = self._full_names(node)
            case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(name)), *_]):
                node = ast.Attribute(owner, name, ast.Load())
                full = self._full_names(node)
            case _:
                return
        yield from (name for name in full if name.partition(".")[0] in self._libraries)
        if isinstance(node, ast.Attribute) and not self._is_imported(node.value):
            caller = self._parents.get(node)
            is_called = isinstance(caller, ast.Call) and caller.func is node
            if node.attr not in self._methods and (is_called or node.attr not in self._fields):
                yield f".{node.attr}"

    def _full_names(self, node: ast.expr) -> list[str]:
        if isinstance(node, ast.Attribute):
            return [f"{owner}.{node.attr}" for owner in self._full_names(node.value)]
        if not isinstance(node, ast.Name) or self._is_own(node):
            return []
        if node.id in self._imports:
            return [self._imports[node.id]]
        modules = [*self._starred, "builtins"] if hasattr(builtins, node.id) else self._starred
        return [f"{module}.{node.id}" for module in modules]

    def _is_imported(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        return isinstance(node, ast.Name) and node.id in self._imports and not self._is_own(node)

    def _is_own(self, name: ast.Name) -> bool:
        is_local = any(name.id in self._bound.get(scope, ()) for scope in self._functions(name))
        return is_local or name.id in self._bound.get(None, ())

    def _functions(self, node: ast.AST) -> Iterator[ast.AST]:
        """Those whose body holds the node, innermost first."""
        while parent := self._parents.get(node):
            if isinstance(parent, _FUNCTIONS) and not isinstance(node, ast.arguments):
                yield parent
            node = parent

    def _learn(self, node: ast.AST) -> None:
        parent = self._parents.get(node)
        match node:
            case ast.alias(name, alias):
                self._learn_import(name, alias, parent)
            case ast.arg(name) if parent:
                self._bound.setdefault(self._parents.get(parent), set()).add(name)
            case ast.FunctionDef(name) if isinstance(parent, ast.ClassDef):
                self._methods.add(name)
            case ast.Name(name, ast.Store()) if isinstance(
                self._parents.get(parent or node), ast.ClassDef
            ):
                self._fields.add(name)
            case ast.FunctionDef() | ast.ClassDef() | ast.Name(ctx=ast.Store()):
                if not self._is_rebinding(node, parent):
                    scope = next(self._functions(node), None)
                    self._bound.setdefault(scope, set()).update(bound_names(node))
            case ast.Attribute(_, name, ast.Store()) | ast.keyword(str(name)):
                self._fields.add(name)
            case ast.Call(function, arguments) if last_name(function) == "namedtuple":
                text = " ".join(map(ast.unparse, arguments))
                self._fields.update("".join(c if c.isalnum() else " " for c in text).split())

    def _is_rebinding(self, node: ast.AST, parent: ast.AST | None) -> bool:
        """`sorted = sorted` does not make the name the learner's."""
        value = parent.value if isinstance(parent, ast.Assign) else None
        return isinstance(value, ast.Name) and value.id == last_name(node)

    def _learn_import(self, name: str, alias: str | None, statement: ast.AST | None) -> None:
        if not isinstance(statement, ast.ImportFrom):
            package = name.partition(".")[0]
            self._imports[alias or package] = name if alias else package
            return
        module = "." * statement.level + (statement.module or "")
        if name == "*":
            self._starred.append(module)
        elif module.partition(".")[0] in self._libraries:
            self._imports[alias or name] = f"{module}.{name}"
        else:  # One of the learner's own files, which may pass a library's name on.
            self._imports.setdefault(alias or name, f"{module}.{name}")
