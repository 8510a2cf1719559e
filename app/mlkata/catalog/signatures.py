"""What a solution defines, and the starter code that follows from it."""

import ast
import builtins
from collections.abc import Sequence

from mlkata_sandbox.names import bound_names, uses_of
from mlkata_sandbox.statements import parse_python

DefinitionNode = ast.FunctionDef | ast.ClassDef

_NUMPY = "import numpy as np"


def definitions(source: str) -> dict[str, DefinitionNode]:
    return {
        node.name: node for node in parse_python(source).body if isinstance(node, DefinitionNode)
    }


def starter_from(solution: str, names: Sequence[str]) -> str:
    """The signatures of these names, below the imports that the signatures need."""
    defined = definitions(solution)
    emptied = {name: _emptied(defined[name]) for name in names if name in defined}
    stubs = [ast.unparse(emptied[name]) if name in emptied else f"{name} = None" for name in names]
    used = {chain[0] for node in emptied.values() for chain in uses_of(node).reads}
    return "\n\n\n".join(["\n".join(_imports_of(solution, used)), *stubs]) + "\n"


def _imports_of(solution: str, used: set[str]) -> list[str]:
    """NumPy's import, and those of the names in `used`. Others might give the answer away."""
    statements = parse_python(solution).body
    wanted = used - {"np"}
    if wanted - set(dir(builtins)) - bound_names(ast.Module(statements, [])):
        wanted.add("*")  # Only a star import can have bound the rest.
    future, others = [], [_NUMPY]
    for statement in statements:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            future.append(ast.unparse(statement))
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [
                it for it in statement.names if (it.asname or it.name).partition(".")[0] in wanted
            ]
            if statement.names:
                others.append(ast.unparse(statement))
    return list(dict.fromkeys([*future, *others]))


def _emptied(node: DefinitionNode) -> DefinitionNode:
    """Drop the bodies, and the docstrings too: they may describe the answer."""
    methods: list[ast.stmt] = [
        _emptied(child)
        for child in node.body
        if isinstance(node, ast.ClassDef)
        and isinstance(child, ast.FunctionDef)
        and (child.name.endswith("__") or not child.name.startswith("_"))
    ]
    node.body = methods or parse_python("raise NotImplementedError").body
    return node
