"""Proposes the edits to expressions that no pattern can state: names, constants and calls."""

import ast
import builtins
import difflib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from mlkata.grading.locating.places import Change
from mlkata.grading.locating.precedence import ATOM, LOOSEST, SUM, UNARY, binding
from mlkata.grading.locating.rewrites import sizes
from mlkata.grading.locating.scopes import Proposal, Scope, variable_name
from mlkata.grading.syntax import last_name

_CONFUSED = """
    sum mean max min prod cumsum ; mean median ; std var ; max min ; maximum minimum ; max maximum ;
    min minimum ; argmax argmin ; argmax max ; argmin min ; sort argsort ; any all ; len sum ;
    log log2 log10 log1p exp ; exp expm1 ; sqrt square abs ; tanh sigmoid relu ; sin cos ;
    floor ceil round trunc ; zeros ones empty ; zeros_like ones_like ; cumsum cumprod ;
    hstack vstack column_stack stack concatenate ; dot outer multiply matmul ; tril triu ;
    repeat tile ; eig eigh ; inv pinv ; quantile percentile ; split array_split ; int float round ;
    append extend add ; remove pop discard ; sorted reversed list tuple set ; index count ;
    keys values items ; upper lower ; normal uniform ; randn rand ; asarray array ;
    softmax log_softmax ; reshape transpose ; view permute ; detach clone ; train eval ;
    nanmean mean ; nansum sum ; size count ; logical_and logical_or
"""
_FAMILIES = [family.split() for family in _CONFUSED.split(";")]
_REDUCTIONS = "sum mean max min std var prod any all norm median average logsumexp amax amin"
_ALONG_AN_AXIS = "argmax argmin sort argsort cumsum cumprod concatenate stack flip diff repeat"
_AXES = ["axis=0", "axis=1", "axis=-1"]
_KEPT = ["keepdims=True", "axis=1, keepdims=True", "axis=-1, keepdims=True"]
_OPTIONS = [
    (_REDUCTIONS, _AXES + _KEPT),
    (_ALONG_AN_AXIS, _AXES),
    ("std var cov", ["ddof=1", "ddof=0"]),
    ("cov corrcoef", ["rowvar=False"]),
    ("argsort", ['kind="stable"']),
    ("sort sorted", ["reverse=True"]),
    ("sort sorted max min", [f"key=lambda item: item[{n}]" for n in (0, 1)]),
    ("searchsorted", ['side="right"']),
    ("array asarray zeros_like ones_like empty_like full full_like", ["dtype=float"]),
    ("bincount", ["minlength={size}"]),
    ("tril triu", ["k=1", "k=-1"]),
    ("svd", ["full_matrices=False"]),
]
_OTHER_TEXT = {"left": "right", "right": "left"}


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
            case ast.Attribute() if "function" in scope.value(node).kind:
                yield _instead(scope, node, f"{scope.file.source(node)}()", "function", 0)
    for statement in scope.statements:
        yield from _swapped_names(scope, statement)


def _instead(
    scope: Scope, node: ast.expr, text: str, change: Change, cost: float, strength: int = ATOM
) -> Proposal:
    make = partial(scope.replacing, node, text, change, strength)
    return Proposal(cost + scope.suspicion(node), make)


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
    elif isinstance(old, str) and old in _OTHER_TEXT:
        options[f'"{_OTHER_TEXT[old]}"'] = 1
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
    others = dict.fromkeys(other for family in _FAMILIES if name in family for other in family)
    for other in others:
        if other != name and (start or hasattr(builtins, other)):
            cost = 1.2 + scope.lean([other], [name])
            yield _instead(scope, call.func, start + other, "function", cost)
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
    operand = _operand(scope, call)
    is_flat = operand and scope.value(operand).is_array and scope.value(operand).dimensions < 2
    keywords = {each.arg for each in call.keywords} | ({"axis", "keepdims"} if is_flat else set())
    for names, options in _OPTIONS:
        for option in options if name in names.split() else ():
            added = [each.partition("=")[0] for each in option.split(", ")]
            if keywords.isdisjoint(added):
                counts = sizes(scope, call) if "{" in option else [""]
                for text in [option.format(size=size) for size in counts]:
                    yield with_arguments([*texts, text], 1 + scope.lean(added) / 2)


def _swaps(
    scope: Scope, whole: ast.expr, items: Sequence[ast.expr], cost: float
) -> Iterator[Proposal]:
    most_items = 6
    for one, other in combinations(items[:most_items], 2):
        texts = {one: scope.operand(other, LOOSEST), other: scope.operand(one, LOOSEST)}
        make = partial(scope.together, texts, "order")
        yield Proposal(cost + scope.suspicion(whole), make)
