"""Finds where code may use a library function or method that the problem forbids.

The code is read, not run. Each name is traced through the imports to its full name, so an alias
changes nothing. Reading leaves two doubts, which `watching` settles. The learner may have a `var`
of their own, and what lies before the dot of `x.var` is unknown. And a class is needed as a whole,
though a method such as `__repr__` may never run.
"""

import ast
import builtins
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
_MOST_FILES_PASSED = 5


class SuspectedUse(NamedTuple):
    """A place where the code seems to use a forbidden name. With neither doubt, it does."""

    name: str
    """As the problem lists it."""
    node: ast.expr | ast.alias
    """The expression, or the import that may be all there is to a graded name."""
    member: str
    """The library's own name for what is used, such as `var`."""
    may_be_own: bool
    may_not_run: bool = False
    graded_name: str | None = None
    """The name that the import gives, if the use is that."""


def suspected_uses(
    source: Source, forbid: Sequence[str], packages: Sequence[str]
) -> list[SuspectedUse]:
    """What may be uses of anything in `forbid`, in the code that the graded names need."""
    if not forbid:
        return []
    names = _Names(source.nodes, {"numpy", *packages, *sys.stdlib_module_names})

    def forbidden(used: str) -> str | None:
        return next((entry for entry in forbid if _covers(entry, used)), None)

    uses = []
    for node in source.nodes:
        if isinstance(node, ast.expr):
            for used, may_be_own in names.used_at(node):
                if entry := forbidden(used):
                    may_not_run = names.is_in_unnamed_method(node)
                    uses.append(SuspectedUse(entry, node, _member(used), may_be_own, may_not_run))
        elif isinstance(node, ast.alias):
            for name in source.functions:
                for used in names.given_by(node, name):
                    if entry := forbidden(used):
                        uses.append(
                            SuspectedUse(
                                entry, node, _member(used), may_be_own=True, graded_name=name
                            )
                        )
    return uses


def _member(used: str) -> str:
    return used.rpartition(".")[2]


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


def _root(node: ast.expr) -> ast.expr:
    """The `np` of `np.linalg.inv`."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return node


class _Names:
    """What the names in some code stand for."""

    def __init__(self, nodes: Sequence[ast.AST], libraries: set[str]) -> None:
        self._libraries = libraries
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._imports: dict[str, str] = {}
        self._starred: list[str] = []
        self._bound: dict[ast.AST | None, set[str]] = {}
        """By the function that they are local to, or None for the top level."""
        self._attributes: set[str] = set()
        """The methods and fields that the learner's own objects have."""
        self._named = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        for node in nodes:
            self._learn(node)

    def used_at(self, node: ast.expr) -> Iterator[tuple[str, bool]]:
        """The library's full names, or the method, that this node may stand for.

        Each comes with whether the node may be something of the learner's own instead.
        """
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                pass
            case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(name)), *_]):
                node = ast.Attribute(owner, name, ast.Load())
            case _:
                return
        root = _root(node)
        for full in self._full_names(node):
            for name in self._in_libraries(full):
                yield name, name != full or (isinstance(root, ast.Name) and self._is_own(root))
        if isinstance(node, ast.Attribute) and not self._is_library(root):
            method = node.attr.removeprefix("progress_")  # As `tqdm.pandas()` names `apply`.
            yield f".{method}", node.attr in self._attributes or self._is_imported(root)

    def given_by(self, alias: ast.alias, name: str) -> list[str]:
        """The library's full names that an import may bind to `name`."""
        if (alias.asname or alias.name) not in {name, "*"}:
            return []
        full_names = self._full_names(ast.Name(name, ast.Load()))
        return [each for full in full_names for each in self._in_libraries(full)]

    def is_in_unnamed_method(self, node: ast.AST) -> bool:
        """Whether the node is in a method that the code never names."""
        return any(
            isinstance(self._parents.get(function), ast.ClassDef)
            and getattr(function, "name", None) not in self._named
            for function in self._functions(node)
        )

    def _full_names(self, node: ast.expr) -> list[str]:
        if isinstance(node, ast.Attribute):
            return [f"{owner}.{node.attr}" for owner in self._full_names(node.value)]
        if not isinstance(node, ast.Name):
            return []
        if node.id in self._imports:
            return [self._imports[node.id]]
        modules = [*self._starred, "builtins"] if hasattr(builtins, node.id) else self._starred
        return [f"{module}.{node.id}" for module in modules]

    def _in_libraries(self, full: str) -> list[str]:
        """The name if it is a library's, or else those that the learner's file may pass on."""
        for _ in range(_MOST_FILES_PASSED):
            package, *rest = full.split(".")
            if package in self._libraries:
                return [full]
            start = next((at for at, name in enumerate(rest) if name in self._imports), None)
            if start is None:
                break
            full = ".".join([self._imports[rest[start]], *rest[start + 1 :]])
        return [
            f"{module}.{_member(full)}"
            for module in self._starred
            if module.partition(".")[0] in self._libraries
        ]

    def _is_library(self, root: ast.expr) -> bool:
        if not isinstance(root, ast.Name) or not self._is_imported(root):
            return False
        return self._imports[root.id].partition(".")[0] in self._libraries

    def _is_imported(self, node: ast.expr) -> bool:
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
                self._attributes.add(name)
            case ast.Name(name, ast.Store()) if isinstance(
                self._parents.get(parent or node), ast.ClassDef
            ):
                self._attributes.add(name)
            case ast.FunctionDef() | ast.ClassDef() | ast.Name(ctx=ast.Store()):
                if not self._is_rebinding(node, parent):
                    scope = next(self._functions(node), None)
                    self._bound.setdefault(scope, set()).update(bound_names(node))
            case ast.Attribute(_, name, ast.Store()) | ast.keyword(str(name)):
                self._attributes.add(name)
            case ast.Call(function, arguments) if last_name(function) == "namedtuple":
                text = " ".join(map(ast.unparse, arguments))
                self._attributes.update("".join(c if c.isalnum() else " " for c in text).split())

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
