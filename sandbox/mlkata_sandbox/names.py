"""What one top-level statement does with global names, as far as its text shows."""

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

Chain = tuple[str, ...]
"""A name and the attributes that follow it: `np.random.seed` is ("np", "random", "seed")."""

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES = (*_DEFINITIONS, ast.Lambda, *_COMPREHENSIONS)
_LEAVES = (ast.Constant, ast.expr_context, ast.operator, ast.unaryop, ast.cmpop, ast.boolop)


class Import(NamedTuple):
    """One name that an import statement binds.

    `name` is bound to the module, or to its `member`. A star import binds `*`.
    """

    name: str
    module: str
    level: int = 0
    member: str | None = None


@dataclass
class Uses:
    """The names used within one scope. For a whole statement, they are the global ones."""

    binds: set[str] = field(default_factory=set)
    reads: set[Chain] = field(default_factory=set)
    stores: set[Chain] = field(default_factory=set)
    """The `x` of `x[0] = ...`, the `x.size` of `x.size = ...`, and a `global x` that is set."""
    calls: set[Chain] = field(default_factory=set)
    """Methods called for their effect alone, such as `x.append`."""
    declared: set[str] = field(default_factory=set)
    imports: list[Import] = field(default_factory=list)
    called: set[str] = field(default_factory=set)
    """The last name of each thing that is called, at any depth: the `to_csv` of `f().to_csv()`."""


def bound_names(node: ast.AST) -> set[str]:
    """The names that a statement assigns in its own scope. A star import binds `*`."""
    return uses_of(node).binds


def is_definition(statement: ast.stmt) -> bool:
    """Whether it makes a function or class, whose code takes effect only when that is used."""
    if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Lambda):
        return all(isinstance(target, ast.Name) for target in statement.targets)
    return isinstance(statement, _DEFINITIONS)


def is_main_block(statement: ast.stmt) -> bool:
    """Whether it is `if __name__ == "__main__":`, which importing the file would not run."""
    match statement:
        case ast.If(ast.Compare(left, [ast.Eq()], [right]), orelse=[]):
            names = {getattr(side, "id", None) for side in (left, right)}
            texts = {side.value for side in (left, right) if isinstance(side, ast.Constant)}
            return "__name__" in names and "__main__" in texts
    return False


def reads_at_once(statement: ast.stmt) -> set[Chain]:
    """What running the statement reads. The bodies of the functions that it defines wait."""
    reads: set[Chain] = set()
    pending: list[ast.AST] = [statement]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Assign) and is_definition(node):
            node = node.value
        if isinstance(node, ast.ClassDef):
            pending += ast.iter_child_nodes(node)
        elif isinstance(node, _FUNCTIONS):
            for part in _scope_parts(node)[0]:
                reads |= uses_of(part).reads
        else:
            reads |= uses_of(node).reads
    return reads


def uses_of(statement: ast.AST) -> Uses:
    """Visits each node once, with no recursion, since the code may be made to nest deeply."""
    top = Uses()
    scopes: list[tuple[Uses, Uses, bool]] = []
    pending = [(statement, top)]
    while pending:
        node, scope = pending.pop()
        if isinstance(node, _SCOPES):
            outside, inside = _scope_parts(node)
            inner = Uses(imports=top.imports, called=top.called)
            scopes.append((inner, scope, isinstance(node, ast.ClassDef)))
            if isinstance(node, _DEFINITIONS):
                scope.binds.add(node.name)
            if isinstance(node, _FUNCTIONS):
                inner.binds.update(each.arg for each in _parameters(node.args))
            pending += [(each, scope) for each in outside] + [(each, inner) for each in inside]
        else:
            children = _note(node, scope, is_top=scope is top)
            pending += [(each, scope) for each in children if not isinstance(each, _LEAVES)]
    for inner, outer, is_class in reversed(scopes):
        # A class's own names do not hide global ones from its methods.
        local = set() if is_class else inner.binds - inner.declared
        outer.reads.update(chain for chain in inner.reads if chain[0] not in local)
        outer.calls.update(chain for chain in inner.calls if chain[0] not in local)
        outer.stores.update(chain for chain in inner.stores if chain[0] not in local)
        outer.stores.update((name,) for name in inner.binds & inner.declared)
    return top


def chain_of(node: ast.AST) -> Chain | None:
    """The chain at the root of `a.b[0].c`, which is `a.b`. None if a call comes first."""
    attributes: list[str] = []
    while isinstance(node, ast.Attribute | ast.Subscript):
        if isinstance(node, ast.Attribute):
            attributes.append(node.attr)
        else:
            attributes.clear()
        node = node.value
    return (node.id, *reversed(attributes)) if isinstance(node, ast.Name) else None


def _note(node: ast.AST, scope: Uses, *, is_top: bool) -> list[ast.AST]:
    """Records what the node itself does, and gives the nodes that remain to be visited."""
    match node:
        case ast.Name(name, ast.Load()):
            scope.reads.add((name,))
        case ast.Name(name) | ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
            scope.binds.add(name)
        case ast.AugAssign(ast.Name(name)):
            scope.reads.add((name,))
        case ast.Global(names):
            scope.declared.update(names)
        case ast.Import() | ast.ImportFrom():
            imports = _imports(node)
            scope.imports += imports
            if is_top:  # Within a function it stays free, and so is followed to its file.
                scope.binds.update(each.name for each in imports)
            return []
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            scope.called.add(name)
        case ast.Expr(ast.Call(ast.Attribute(owner, method))) if chain := chain_of(owner):
            scope.calls.add((*chain, method))
        case ast.Attribute(ctx=context) | ast.Subscript(ctx=context):
            chain = chain_of(node)
            if chain:
                scope.reads.add(chain)
            if chain and not isinstance(context, ast.Load):
                scope.stores.add(chain)
            return _operands(node)
    return list(ast.iter_child_nodes(node))


def _operands(node: ast.AST) -> list[ast.AST]:
    """The indices in `a.b[i].c[j]`, and its root unless that is a name."""
    operands: list[ast.AST] = []
    while isinstance(node, ast.Attribute | ast.Subscript):
        if isinstance(node, ast.Subscript):
            operands.append(node.slice)
        node = node.value
    return operands if isinstance(node, ast.Name) else [*operands, node]


def _scope_parts(node: ast.AST) -> tuple[list[ast.AST], list[ast.AST]]:
    """The children that are evaluated outside the node's scope, and those inside it."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, _COMPREHENSIONS):
        first = node.generators[0]
        rest = [child for child in children if child is not first]
        return [first.iter], [first.target, *first.ifs, *rest]
    assert isinstance(node, (*_DEFINITIONS, ast.Lambda))
    body: list[ast.AST] = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
    return list(set(children).difference(body)), body


def _parameters(arguments: ast.arguments) -> list[ast.arg]:
    return [each for each in ast.iter_child_nodes(arguments) if isinstance(each, ast.arg)]


def _imports(node: ast.Import | ast.ImportFrom) -> list[Import]:
    if isinstance(node, ast.ImportFrom):
        module = node.module or ""
        return [Import(a.asname or a.name, module, node.level, a.name) for a in node.names]
    imports = []
    for alias in node.names:
        package = alias.name.partition(".")[0]
        imports.append(
            Import(alias.asname, alias.name) if alias.asname else Import(package, package)
        )
    return imports
