"""What a solution defines, and the starter code that follows from it."""

import ast
from collections.abc import Sequence

from mlkata_sandbox.statements import parse_python

DefinitionNode = ast.FunctionDef | ast.ClassDef


def definitions(source: str) -> dict[str, DefinitionNode]:
    return {
        node.name: node for node in parse_python(source).body if isinstance(node, DefinitionNode)
    }


def starter_from(solution: str, names: Sequence[str]) -> str:
    defined = definitions(solution)
    stubs = [
        ast.unparse(_emptied(defined[name])) if name in defined else f"{name} = None"
        for name in names
    ]
    return "\n\n\n".join(["import numpy as np", *stubs]) + "\n"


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
