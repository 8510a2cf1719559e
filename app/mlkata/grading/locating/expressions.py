"""Proposes the edits to expressions that no pattern can state: names, constants and calls."""

import ast
import builtins
import difflib
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from mlkata.grading.locating.drafts import Edit, Span
from mlkata.grading.locating.places import Change
from mlkata.grading.locating.precedence import ATOM, LOOSEST, SUM, UNARY, binding
from mlkata.grading.locating.rewrites import filled_in, sizes
from mlkata.grading.locating.scopes import Proposal, Scope, variable_name
from mlkata.grading.locating.values import Value
from mlkata.grading.syntax import last_name

_KEYWORD = re.compile(r"(\w+)=")
_CALLABLE_KINDS = ("function", "method", "type", "ABCMeta")


def propose(scope: Scope) -> Iterator[Proposal]:
    for node in scope.expressions:
        if variable_name(node) not in (None, "self"):
            yield from _names(scope, node)
        elif scope.is_read(node) and scope.value(node).kind == "int":
            yield from _other_sizes(scope, node)
        elif isinstance(node, ast.Call | ast.BinOp | ast.Subscript) and scope.is_read(node):
            for name, value in scope.variables(node).items():
                if value == scope.value(node):  # It may have been worked out already.
                    yield _instead(scope, node, name, "name", 3.2 + scope.cost_of_using(name))
        match node:
            case ast.Constant():
                yield from _constants(scope, node)
            case ast.Call():
                yield from _functions(scope, node)
                yield from _arguments(scope, node)
            case ast.Tuple(items) | ast.List(items):
                yield from _swaps(scope, node, items, 1)
            case ast.Attribute() | ast.Name() if _is_left_uncalled(scope, node):
                yield _instead(scope, node, f"{scope.file.source(node)}()", "call", 0)
            case ast.Subscript(slice=index) if _is_mask(scope, index):
                opposite = f"~{scope.operand(index, UNARY)}"
                yield _instead(scope, index, opposite, "condition", 1.1, UNARY)
    for statement in scope.statements:
        yield from _swapped_names(scope, statement)


def _instead(
    scope: Scope, node: ast.expr, text: str, change: Change, cost: float, strength: int = ATOM
) -> Proposal:
    make = partial(scope.replacing, node, text, change, strength)
    return Proposal(cost + scope.suspicion(node), make)


def _is_left_uncalled(scope: Scope, node: ast.expr) -> bool:
    if isinstance(node, ast.Name) and node.id not in scope.imported:
        return False
    return any(kind in scope.value(node).kind for kind in _CALLABLE_KINDS)


def _is_mask(scope: Scope, node: ast.expr) -> bool:
    """A recording does not say what a Series holds, so one of noughts and ones is taken for it."""
    stream = scope.evidence.recording.numeric.get(scope.site(node))
    return bool(stream and stream.value.is_table and set(stream.all_numbers) <= {0, 1})


def _names(scope: Scope, node: ast.expr) -> Iterator[Proposal]:
    name, value, variables = variable_name(node) or "", scope.value(node), scope.variables(node)
    is_called = getattr(scope.parents[node], "func", None) is node
    if is_called or value.kind == "module":
        return
    is_bound = isinstance(getattr(node, "ctx", None), ast.Store)
    is_undefined = not (value.kind or is_bound or name in variables or hasattr(builtins, name))
    statement = scope.statement_of(node)
    twins = [each for each in scope.expressions_of(statement) if variable_name(each) == name]
    for other, other_value in variables.items():
        if other == name:
            continue
        if is_undefined:
            cost = -2 * difflib.SequenceMatcher(None, name.lower(), other.lower()).ratio()
        elif other_value == value:
            cost = 1.6
        else:
            cost = 2.2 if other_value.container == value.container else 3
        cost += 1 if is_bound else scope.cost_of_using(other)
        yield _instead(scope, node, other, "name", cost)
        if len(twins) > 1 and node is twins[0]:
            make = partial(scope.together, dict.fromkeys(twins, other), "name")
            yield Proposal(cost + 0.5 + scope.suspicion(statement), make)
    if is_bound and "self" in map(variable_name, scope.nodes) and "." not in name:
        yield _instead(scope, node, f"self.{name}", "name", 1.5)
    if value.kind == "int" and not is_bound:
        yield from _other_sizes(scope, node)


def _other_sizes(scope: Scope, node: ast.expr) -> Iterator[Proposal]:
    """Counts are mixed up more than anything: rows for columns, or one list's for another's."""
    is_constant = isinstance(node, ast.Constant)
    for text, cost in sizes(scope, node).items():
        yield _instead(scope, node, text, "name", cost + (3 if is_constant else 2))


def _swapped_names(scope: Scope, statement: ast.stmt) -> Iterator[Proposal]:
    uses: dict[str, list[ast.expr]] = {}
    for node in scope.expressions_of(statement):
        if (name := variable_name(node)) and scope.is_read(node) and name != "self":
            uses.setdefault(name, []).append(node)
    for one, other in combinations(uses, 2):
        if scope.value(uses[one][0]).container == scope.value(uses[other][0]).container:
            texts = dict.fromkeys(uses[one], other) | dict.fromkeys(uses[other], one)
            make = partial(scope.together, texts, "order")
            yield Proposal(1.8 + scope.suspicion(statement), make)


def _constants(scope: Scope, node: ast.Constant) -> Iterator[Proposal]:
    old, parent = node.value, scope.parents[node]
    numbers = scope.evidence.solution_numbers
    options: dict[str, float] = {}
    if isinstance(old, bool):
        options[str(not old)] = 1
    elif isinstance(old, int | float):
        is_unknown = old not in numbers and old not in (0, 1)
        options = {repr(number): 1 if is_unknown else 2.5 for number in numbers}
        options |= {"0": 2, "1": 2, "-1": 2}
        if isinstance(old, int) or old in (0, 1):
            cost = 0.4 if getattr(parent, "arg", None) in ("axis", "dim") else 1.2
            options |= {repr(old + 1): cost, repr(old - 1): cost}
        if isinstance(parent, ast.Assign):  # The start of a search for the least or the greatest.
            options |= {'float("inf")': 2, '-float("inf")': 2}
    if isinstance(parent, ast.Return | ast.Assign) and not isinstance(old, float):
        options |= {name: 2.5 + scope.cost_of_using(name) for name in scope.variables(node)}
    if isinstance(parent, ast.Return) and scope.parents[parent] is not scope.root:
        options |= {"0": 1.5, "[]": 1.5, "()": 2, "None": 2.5}  # For an edge case.
    if isinstance(old, float):
        options |= {
            name: 2.5 + scope.cost_of_using(name)
            for name, value in scope.variables(node).items()
            if value.is_number
        }
    for text, cost in options.items():
        if text != repr(old):
            yield _instead(scope, node, text, "constant", cost, UNARY if "-" in text else ATOM)


def _functions(scope: Scope, call: ast.Call) -> Iterator[Proposal]:
    name, source = last_name(call.func) or "", scope.file.source(call.func)
    start = source.removesuffix(name)
    for other in scope.evidence.vocabulary.confused.get(name, ()):
        cost = 1.2 + scope.lean([other], [name])
        if start or hasattr(builtins, other) or other in scope.imported:
            yield _instead(scope, call.func, start + other, "function", cost)
        elif other in scope.evidence.vocabulary.homes and scope.evidence.solution_words[other]:
            make = partial(_imported_in_place, scope, call.func, other)
            yield Proposal(cost + scope.suspicion(call.func), make)
    if name[:1].isupper() and call.args and scope.value(call.args[0]).container == "tensor":
        yield _instead(scope, call.func, f"{source}()", "call", 0.5)  # A layer must be made first.
    for helper, arguments in scope.helpers.items():
        if helper != name and arguments == len(call.args):
            yield _instead(scope, call.func, helper, "function", 2)
    if name in scope.helpers or not hasattr(builtins, name):
        for module in scope.modules:
            for other in "tanh", "exp" if name in scope.helpers else name:
                if start != f"{module}." and len(call.args) == 1:
                    cost = 2 + scope.lean([other])
                    yield _instead(scope, call.func, f"{module}.{other}", "function", cost)
    operand = _operand(scope, call)
    if operand and not isinstance(operand, ast.Constant):
        cost = 1.7 + scope.lean(removed=[name])
        yield _instead(
            scope, call, scope.file.source(operand), "extra-step", cost, binding(operand)
        )
        yield from _regrouped(scope, call, operand)


def _imported_in_place(scope: Scope, node: ast.expr, name: str) -> Edit | None:
    """Another class for this one, with its import on the line before."""
    statement, file = scope.statement_of(node), scope.file
    if not file.has_own_lines(statement):
        return None
    start, old = file.span(statement).start, file.span(node)
    line = f"from {scope.evidence.vocabulary.homes[name]} import {name}"
    text = f"{line}\n{file.indentation(statement)}{file.text[start : old.start]}{name}"
    return Edit(file.path, Span(start, old.end), text, "function", old)


def _operand(scope: Scope, call: ast.Call) -> ast.expr | None:
    """The `x` of both `np.sum(x)` and `x.sum()`."""
    if isinstance(call.func, ast.Attribute):
        owner = call.func.value
        if scope.value(owner).kind != "module" and variable_name(owner) != "self":
            return owner
    return call.args[0] if call.args else None


def _regrouped(scope: Scope, call: ast.Call, operand: ast.expr) -> Iterator[Proposal]:
    """A bracket closed too soon or too late: `f(a) + b` for `f(a + b)`, and the other way."""

    def called_on(text: str) -> str:
        whole, inner = scope.file.span(call), scope.file.span(operand)
        before = scope.file.text[whole.start : inner.start]
        after = scope.file.text[inner.end : whole.end]
        return f"{before}{text}{after}" if before else f"({text}){after}"

    def with_part(whole: ast.expr, part: ast.expr, text: str) -> str:
        outer, inner = scope.file.span(whole), scope.file.span(part)
        source = scope.file.text
        return source[outer.start : inner.start] + text + source[inner.end : outer.end]

    parent = scope.parents[call]
    if isinstance(parent, ast.BinOp | ast.UnaryOp):
        text = called_on(with_part(parent, call, scope.operand(operand, SUM + 1)))
        yield _instead(scope, parent, text, "brackets", 1.3)
    if isinstance(operand, ast.BinOp | ast.UnaryOp):
        for part in ast.iter_child_nodes(operand):
            if isinstance(part, ast.expr) and not isinstance(part, ast.Constant):
                text = with_part(operand, part, called_on(scope.file.source(part)))
                yield _instead(scope, call, text, "brackets", 1.5, binding(operand))
    if isinstance(operand, ast.Call) and (inner := _operand(scope, operand)):
        text = with_part(operand, inner, called_on(scope.file.source(inner)))
        yield _instead(scope, call, text, "order", 1.8)


def _arguments(scope: Scope, call: ast.Call) -> Iterator[Proposal]:
    name, function = last_name(call.func) or "", scope.operand(call.func)
    given: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
    texts = [scope.file.source(each) for each in given]

    def with_arguments(arguments: Sequence[str], cost: float) -> Proposal:
        return _instead(scope, call, f"{function}({', '.join(arguments)})", "argument", cost)

    yield from _swaps(scope, call, call.args, 1.2)
    for position, argument in enumerate(given):
        keyword = getattr(argument, "arg", None)
        if keyword or position or _operand(scope, call) is not argument:
            cost = 1.5 + scope.lean(removed=[keyword] if keyword else [])
            yield with_arguments(texts[:position] + texts[position + 1 :], cost)
    keywords = {each.arg for each in call.keywords}
    for option in scope.evidence.vocabulary.options.get(name, ()):
        added = _KEYWORD.findall(option)
        if not keywords.isdisjoint(added) or _lacks_the_axes(scope, call, option):
            continue
        cost = 1 + scope.lean(added) / 2
        if added == ["keepdims"]:  # The numbers are right without it, so they do not clear it.
            cost -= max(scope.suspicion(call), 0)
        for text in filled_in(scope, call, option):
            yield with_arguments([*texts, text], cost)
    for unused in scope.unused_parameters:  # A setting that is never passed on.
        yield with_arguments([*texts[: len(call.args)], unused, *texts[len(call.args) :]], 1.5)
        if scope.evidence.solution_words[unused] and unused not in keywords:
            yield with_arguments([*texts, f"{unused}={unused}"], 1.2)


def _lacks_the_axes(scope: Scope, call: ast.Call, option: str) -> bool:
    """Whether an option is about axes, and the array has too few for it to matter."""
    operand = _operand(scope, call)
    value = scope.value(operand) if operand else Value()
    if option.startswith("axis=("):
        return value.dimensions < 3
    is_flat = value.is_array and value.dimensions < 2 and value.kind != "DataFrame"
    return is_flat and option.startswith(("axis", "keepdims"))


def _swaps(
    scope: Scope, whole: ast.expr, items: Sequence[ast.expr], cost: float
) -> Iterator[Proposal]:
    most_items = 6
    for one, other in combinations(items[:most_items], 2):
        texts = {one: scope.operand(other, LOOSEST), other: scope.operand(one, LOOSEST)}
        make = partial(scope.together, texts, "order")
        yield Proposal(cost + scope.suspicion(whole), make)
