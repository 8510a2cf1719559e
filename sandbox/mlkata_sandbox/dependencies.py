"""Which top-level statements a function depends on, judged by names alone."""

import ast
from collections import defaultdict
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
    imports = [each for each in statements if isinstance(each, ast.Import | ast.ImportFrom)]
    imported = set().union(*map(bound_names, imports))
    writers: dict[str, list[ast.stmt]] = defaultdict(list)
    callers: dict[str, list[ast.stmt]] = defaultdict(list)
    for statement in statements:
        written = bound_names(statement)
        if not isinstance(statement, (*_DEFINITIONS, ast.Import, ast.ImportFrom)):
            written = (written | _altered_names(statement)) - imported
            for name in _free_names(statement):
                callers[name].append(statement)
        for name in written:
            writers[name].append(statement)
    setters: dict[str, list[str]] = defaultdict(list)
    for statement in statements:
        if isinstance(statement, _DEFINITIONS) and statement.name in callers:
            for name in _declared_global(statement):
                setters[name].append(statement.name)

    wanted = [*names, "*", "annotations"]
    chosen: set[ast.stmt] = set()
    while wanted:
        name = wanted.pop()
        set_ups = [each for setter in setters.pop(name, ()) for each in callers.pop(setter, ())]
        for statement in {*writers.pop(name, ()), *set_ups} - chosen:
            chosen.add(statement)
            wanted += _free_names(statement)
    return [statement for statement in statements if statement in chosen]


def _declared_global(node: ast.AST) -> set[str]:
    return {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}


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
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        body = node.body if isinstance(node.body, list) else [node.body]
        own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        own = own.union(*map(bound_names, body)) - _declared_global(node)
        header = {*ast.iter_child_nodes(node)}.difference(body)
        return (set().union(*map(_free_names, body)) - own).union(*map(_free_names, header))
    used = set().union(*map(_free_names, ast.iter_child_nodes(node)))
    if loops := getattr(node, "generators", None):
        used = used.difference(*(bound_names(loop.target) for loop in loops))
        used.update(each.id for each in ast.walk(loops[0].iter) if isinstance(each, ast.Name))
    return used
