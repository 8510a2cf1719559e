"""Adds calls of the tracer to a statement, without changing what the statement does.

Every operation stays where it was, in the learner's own frame, and is evaluated once and in the
same order. The tracer only hands back what it is given. With `t` for the tracer, and numbers for
sites:

    d = y - p        d = t.result(1, t.operand(1, 0, y) - t.operand(1, 1, p)); t.show(2, d)
    a[i] += g        t.target(3, a)[i] += t.operand(3, 1, g)

No variable is added, so `locals()` is the same. In the second form, the tracer's stand-in for `a`
passes on the one read and the one write that Python makes.
"""

import ast
import pickle
import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from mlkata_sandbox.statements import split_lines

TRACER = "_mlkata_tracer"
"""The built-in name by which rewritten code finds the tracer."""

SiteKind = Literal["argument", "value", "return", "condition", "operator", "call", "index"]

_LONGEST_NAME = 60
_MOST_LISTED_OPERANDS = 6
_NON_FINITE = re.compile(r"[-+]?(?:(nan)|[np]?inf(?:ty|inity)?)", re.IGNORECASE)
_UNTOUCHED_FIELDS = {"annotation", "returns", "pattern", "type_params"}


class Site(NamedTuple):
    """A place in the code where something is recorded."""

    kind: SiteKind
    path: str
    line: int
    names: Sequence[str | None]
    """What is shown here, as the learner wrote it."""
    is_in_function: bool
    loops: Sequence[int]
    """The loops around it in its own function, outermost first."""
    operands: Sequence[str] = ()


class Rewriter(ast.NodeTransformer):
    """Rewrites the statements of one file, and adds their sites to a list that files share."""

    def __init__(self, path: str, text: str, sites: list[Site], written: set[str]) -> None:
        """`written` gains "nan" or "inf" when the code spells one out, as in `best = np.inf`."""
        self._path, self._sites, self._written = path, sites, written
        self._lines = [line.encode(errors="replace") for line in split_lines(text)]
        self._is_in_function = False
        self._loops: tuple[int, ...] = ()

    def rewritten(self, statement: ast.stmt) -> ast.Module:
        self._is_in_function, self._loops = False, ()
        copy = pickle.loads(pickle.dumps(statement))  # The loader goes on reading the original.
        return ast.fix_missing_locations(ast.Module(self._block([copy]), []))

    def generic_visit(self, node: ast.AST) -> Any:
        if spelt := _spelling(node):
            self._written.add(spelt)
        if isinstance(node, ast.JoinedStr):
            return node
        for field, child in ast.iter_fields(node):
            if field in _UNTOUCHED_FIELDS:
                continue
            if isinstance(child, list):
                setattr(node, field, self._block(child))
            elif isinstance(child, ast.AST):
                setattr(node, field, self.visit(child))
        return node

    def visit_Constant(self, node: ast.Constant) -> Any:
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.stmt:
        outside = self._is_in_function, self._loops
        self._is_in_function, self._loops = True, ()
        entry = ast.copy_location(ast.Expr(self._entry(node)), node)
        start = 0 if ast.get_docstring(node, clean=False) is None else 1
        self.generic_visit(node)
        node.body.insert(start, entry)
        self._is_in_function, self._loops = outside
        return node

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.stmt:
        return self.visit_FunctionDef(node)

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        if isinstance(node.value, ast.Lambda):
            self._trace_as_function(node.value)
            return [node]
        shown = self._shown(node, node.targets)
        node.targets = [self._target(target, node.value) for target in node.targets]
        node.value = self.visit(node.value)
        return [node, *shown]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        if node.value is None:
            return [node]
        shown = self._shown(node, [node.target])
        node.target, node.value = self._target(node.target, node.value), self.visit(node.value)
        return [node, *shown]

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        target = node.target
        if not isinstance(target, ast.Name):
            site = self._stand_in(target, [self._text(target), self._text(node.value)], node)
            node.value = _call("operand", node.value, site, 1, self.visit(node.value))
            return [node]
        site = self._site("operator", node, [self._text(node)], [target.id, self._text(node.value)])
        node.value = _call("operand", node.value, site, 1, self.visit(node.value))
        before = _statement("operand", node, site, 0, _read(target.id))
        after = _statement("result", node, site, _read(target.id))
        return [before, node, after, *self._shown(node, [target])]

    def visit_NamedExpr(self, node: ast.NamedExpr) -> ast.expr:
        site = self._site("value", node, [node.target.id])
        node.value = _call("show", node, site, self.visit(node.value))
        return node

    def visit_Return(self, node: ast.Return | ast.Yield) -> ast.AST:
        site = self._site("return", node, ["return" if isinstance(node, ast.Return) else "yield"])
        if node.value is None and isinstance(node, ast.Return):  # An async generator takes none.
            return node
        node.value = _call("show", node, site, node.value and self.visit(node.value))
        return node

    def visit_Yield(self, node: ast.Yield) -> ast.AST:
        return self.visit_Return(node)

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        """A call such as `seen.add(x)` or `shuffle(rows)` is shown by what it may have changed."""
        value = node.value
        if isinstance(value, ast.Constant | ast.Yield):
            return self.generic_visit(node)  # type: ignore[no-any-return]
        receiver, argument = list[str](), list[str]()
        if isinstance(value, ast.Call):
            receiver = _dotted(value.func.value) if isinstance(value.func, ast.Attribute) else []
            argument = _dotted(value.args[0]) if value.args else []
        changed = [names for names in (receiver, argument) if names]
        site = self._site("value", node, [None, *(".".join(names) for names in changed)])
        roots = [_read(names[0]) for names in changed]
        node.value = _call("show_effect", node, site, self.visit(value), *roots)
        if isinstance(value, ast.Call) and argument:
            value.args[0] = _call("watch", value.args[0], site, value.args[0], _read(argument[0]))
        return node

    def visit_If(self, node: ast.If) -> ast.stmt:
        site = self._site("condition", node, [None])
        self.generic_visit(node)
        node.body.insert(0, _statement("show", node, site, True))
        node.orelse.insert(0, _statement("show", node, site, False))
        return node

    def visit_For(self, node: ast.For | ast.While) -> list[ast.stmt]:
        if isinstance(node, ast.For):
            node.iter = self.visit(node.iter)
        loop, outside = self._site("value", node, []), self._loops
        self._loops = (*outside, loop)
        if isinstance(node, ast.For):
            shown = self._shown(node, [node.target])
        else:
            shown = [_statement("show", node, self._site("condition", node, [None]), True)]
            node.test = self.visit(node.test)
        node.body = [_statement("next_round", node, loop), *shown, *self._block(node.body)]
        self._loops = outside
        node.orelse = self._block(node.orelse)
        if isinstance(node, ast.While):
            ended = self._site("condition", node, [None])
            node.orelse.insert(0, _statement("show", node, ended, False))
        return [_statement("begin_loop", node, loop), node]

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        return self.visit_For(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        return self._operation("operator", node, [node.left, node.right])

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        is_single = len(node.ops) == 1
        operands = [node.left, *node.comparators] if is_single else []
        return self._operation("operator", node, operands)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        if not isinstance(node.ctx, ast.Load):
            return self.generic_visit(node)
        index = [] if isinstance(node.slice, ast.Tuple | ast.Slice) else [node.slice]
        return self._operation("index", node, [node.value, *index])

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """Its operands are the object of a method, the function, and then the arguments."""
        operands = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        operands.append(node.func)
        for argument in [*node.args, *(each.value for each in node.keywords)]:
            items = argument.elts if isinstance(argument, ast.List | ast.Tuple) else []
            is_few_names = len(items) <= _MOST_LISTED_OPERANDS and any(map(_dotted, items))
            operands += items if is_few_names else [argument]  # As in `np.stack([a, b])`.
        return self._operation("call", node, operands)

    def visit(self, node: ast.AST) -> Any:
        """Passes an operand's value through the tracer, once its own parts are rewritten."""
        operand = vars(node).pop("operand_of", None)
        rewritten = super().visit(node)
        return _call("operand", node, *operand, rewritten) if operand else rewritten

    def _operation(self, kind: SiteKind, node: ast.expr, operands: list[ast.expr]) -> ast.expr:
        operands = [
            each
            for each in operands
            if not isinstance(each, ast.Constant | ast.Starred) or _spelling(each)
        ]
        site = self._site(kind, node, [self._text(node)], list(map(self._text, operands)))
        for number, operand in enumerate(operands):
            vars(operand)["operand_of"] = site, number
        return _call("result", node, site, self.generic_visit(node))

    def _trace_as_function(self, node: ast.Lambda) -> None:
        outside = self._is_in_function, self._loops
        self._is_in_function, self._loops = True, ()
        entry = self._entry(node)
        self.generic_visit(node)
        body = _call("show", node.body, self._site("return", node.body, ["return"]), node.body)
        node.body = ast.copy_location(ast.BoolOp(ast.Or(), [entry, body]), node.body)
        self._is_in_function, self._loops = outside

    def _entry(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> ast.expr:
        given = node.args
        every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
        names = [each.arg for each in every if each and each.arg not in ("self", "cls")]
        return _call("enter", node, self._site("argument", node, names), *map(_read, names))

    def _shown(self, node: ast.stmt, targets: Sequence[ast.expr]) -> list[ast.stmt]:
        """A statement that shows the plain names among these targets, if there are any."""
        names = [name for name in dict.fromkeys(_names_in(targets)) if name != "_"]
        if not names and not isinstance(node, ast.For):
            return []
        names = names or list(_names_in(targets))
        return [_statement("show", node, self._site("value", node, names), *map(_read, names))]

    def _target(self, target: Any, value: ast.expr | None) -> Any:
        if isinstance(target, ast.Tuple | ast.List):
            target.elts = [self._target(each, None) for each in target.elts]
        elif isinstance(target, ast.Attribute | ast.Subscript):
            given = self._text(value) if value else "the value"
            self._stand_in(target, [self._text(target), given], target)
        return target

    def _stand_in(
        self, target: ast.Attribute | ast.Subscript, operands: list[str], at: ast.expr | ast.stmt
    ) -> int:
        names = [self._text(target), self._text(target.value)]
        site = self._site("operator", at, names, operands)
        self.generic_visit(target)
        target.value = _call("target", target, site, target.value)
        return site

    def _block(self, nodes: list[Any]) -> list[Any]:
        block = []
        for node in nodes:
            rewritten = self.visit(node) if isinstance(node, ast.AST) else node
            block += rewritten if isinstance(rewritten, list) else [rewritten]
        return block

    def _site(
        self,
        kind: SiteKind,
        node: ast.expr | ast.stmt,
        names: Sequence[str | None],
        operands: Sequence[str] = (),
    ) -> int:
        where = self._path, node.lineno
        self._sites.append(Site(kind, *where, names, self._is_in_function, self._loops, operands))
        return len(self._sites) - 1

    def _text(self, node: ast.expr | ast.stmt) -> str:
        """The start of the node as it is written."""
        is_one_line = node.end_lineno == node.lineno
        line = self._lines[node.lineno - 1]
        end = node.end_col_offset if is_one_line else len(line)
        end = min(end or 0, node.col_offset + 4 * _LONGEST_NAME)
        text = line[node.col_offset : end].decode(errors="ignore").rstrip()
        return text if is_one_line and len(text) <= _LONGEST_NAME else f"{text[:_LONGEST_NAME]}…"


def _call(method: str, at: ast.AST, *arguments: Any) -> ast.expr:
    function = ast.Attribute(_read(TRACER), method, ast.Load())
    nodes = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.copy_location(ast.Call(function, nodes, []), at)


def _statement(method: str, at: ast.AST, *arguments: Any) -> ast.stmt:
    return ast.copy_location(ast.Expr(_call(method, at, *arguments)), at)


def _read(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _names_in(targets: Sequence[ast.expr]) -> Iterator[str]:
    for target in targets:
        if isinstance(target, ast.Name):
            yield target.id
        elif isinstance(target, ast.Starred):
            yield from _names_in([target.value])
        elif isinstance(target, ast.Tuple | ast.List):
            yield from _names_in(target.elts)


def _dotted(node: ast.expr) -> list[str]:
    """`self.groups` for both itself and `self.groups[key]`, and nothing for other expressions."""
    while isinstance(node, ast.Subscript):
        node = node.value
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    return [node.id, *attributes] if isinstance(node, ast.Name) else []


def _spelling(node: ast.AST) -> str | None:
    """Says which is meant by `np.inf`, `nan`, the text in `float("-inf")` and their like."""
    for field in "id", "attr", "value":
        word = getattr(node, field, None)
        if isinstance(word, str) and (found := _NON_FINITE.fullmatch(word)):
            return "nan" if found[1] else "inf"
    return None
