"""Which top-level statements a function depends on, judged by names alone."""

import ast
from collections.abc import Iterable, Sequence

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_names(node: ast.AST) -> set[str]:
    """The names that a statement assigns in its own scope. A star import binds `*`."""
    if isinstance(node, _DEFINITIONS):
        return {node.name}
    if isinstance(node, _SCOPES):
        return set()
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return {node.id}
    return set().union(*map(bound_names, ast.iter_child_nodes(node)))


def needed(statements: Sequence[ast.stmt], names: Iterable[str]) -> list[ast.stmt]:
    """The statements that bind or alter `names`, or whatever those use, in their order."""
    imported = set().union(
        *(bound_names(each) for each in statements if isinstance(each, ast.Import | ast.ImportFrom))
    )
    setters = {
        each.name: {
            name for node in ast.walk(each) if isinstance(node, ast.Global) for name in node.names
        }
        for each in statements
        if isinstance(each, _DEFINITIONS)
    }
    writers: dict[str, list[ast.stmt]] = {}
    for statement in statements:
        written = bound_names(statement)
        if not isinstance(statement, _DEFINITIONS):
            written |= _altered_names(statement) - imported
            written = written.union(*(setters.get(name, ()) for name in _free_names(statement)))
        for name in written:
            writers.setdefault(name, []).append(statement)

    wanted, chosen = [*names, "*", "annotations"], set()
    while wanted:
        for statement in writers.pop(wanted.pop(), ()):
            if statement not in chosen:
                chosen.add(statement)
                wanted += _free_names(statement)
    return [statement for statement in statements if statement in chosen]


def _altered_names(statement: ast.stmt) -> set[str]:
    """The `x` of `x[0] = ...`, `x.size = ...` and `x.append(...)`."""
    targets = []
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                targets.append(node.value)
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner))):
                targets.append(owner)
    return set().union(*map(_free_names, targets))


def _free_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    if not isinstance(node, ast.FunctionDef | ast.Lambda):
        return set().union(*map(_free_names, ast.iter_child_nodes(node)))
    body = node.body if isinstance(node.body, list) else [node.body]
    own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    own = own.union(*map(bound_names, body))
    own -= {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}
    header = [child for child in ast.iter_child_nodes(node) if child not in body]
    return (set().union(*map(_free_names, body)) - own).union(*map(_free_names, header))
