"""Proposes another word in the place of one: a string, a keyword, an attribute or a method name."""

import ast
import difflib
import json
from collections.abc import Iterable, Iterator

from mlkata.grading.locating.drafts import Edit, Span
from mlkata.grading.locating.places import Change
from mlkata.grading.locating.scopes import Proposal, Scope, variable_name

_CONFUSED = 1.2
_ANOTHER_LABEL = 2.0
_FOR_BEING_ALIKE = -1.5
_FOR_BEING_UNKNOWN = -1.0
_MOST_LABELS = 12
_CALLED_BY_NAME = (
    *("__init__", "__call__", "__len__", "__getitem__", "__iter__"),
    *("forward", "backward", "fit", "predict", "transform"),
)


def propose(scope: Scope) -> Iterator[Proposal]:
    yield from _method_names(scope)
    for node in scope.expressions:
        match node:
            case ast.Constant(str(text)):
                yield from _strings(scope, node, text)
            case ast.Attribute() if scope.is_read(node) and not variable_name(node):
                yield from _attributes(scope, node)
            case ast.Call(keywords=keywords):
                for keyword in keywords:
                    yield from _keywords(scope, node, keyword)


def _strings(scope: Scope, node: ast.Constant, old: str) -> Iterator[Proposal]:
    """Another option of the same family, or another label."""
    own = [
        each.value
        for each in scope.expressions
        if isinstance(each, ast.Constant) and isinstance(each.value, str)
    ]
    labels = [*scope.evidence.labels, *own] if scope.evidence.labels else []
    costs = _label_costs(scope, old, labels) | _confused(scope, old)
    for new, cost in costs.items():
        edit = scope.replacing(node, json.dumps(new, ensure_ascii=False), "string")
        yield Proposal.of(edit, cost + scope.suspicion(node))


def _attributes(scope: Scope, node: ast.Attribute) -> Iterator[Proposal]:
    """Such as `.iloc` for `.loc`, or one column for another."""
    costs = _confused(scope, node.attr)
    if scope.value(node.value).is_table:
        labels = filter(str.isidentifier, scope.evidence.labels)
        costs = _label_costs(scope, node.attr, labels) | costs
    whole = scope.file.span(node)
    span = Span(whole.end - len(node.attr), whole.end)
    yield from _respelt(scope, span, whole, costs, "attribute", scope.suspicion(node))


def _keywords(scope: Scope, call: ast.Call, keyword: ast.keyword) -> Iterator[Proposal]:
    """A keyword may name a column, as in `assign(total=...)`, or be the wrong option."""
    if not keyword.arg:
        return
    costs = _confused(scope, keyword.arg)
    if not scope.evidence.solution_words[keyword.arg]:
        labels = filter(str.isidentifier, scope.evidence.labels)
        costs = _label_costs(scope, keyword.arg, labels) | costs
    whole = scope.file.span(keyword)
    span = Span(whole.start, whole.start + len(keyword.arg))
    yield from _respelt(scope, span, whole, costs, "argument", scope.suspicion(call))


def _method_names(scope: Scope) -> Iterator[Proposal]:
    """A method that Python or a library calls by name never runs if it is misspelt."""
    root = scope.root
    if not (isinstance(root, ast.FunctionDef) and scope.owner) or root.name in _CALLED_BY_NAME:
        return
    defined = {each.name for each in scope.owner.body if isinstance(each, ast.FunctionDef)}
    missing = [name for name in _CALLED_BY_NAME if name not in defined]
    costs = dict.fromkeys(difflib.get_close_matches(root.name, missing), 0.0)
    after_def = scope.file.span(root).start + len("def")
    start = scope.file.text.find(root.name, after_def)
    span = Span(start, start + len(root.name))
    yield from _respelt(scope, span, span, costs, "spelling", 0)


def _confused(scope: Scope, old: str) -> dict[str, float]:
    others = scope.evidence.vocabulary.confused.get(old, ())
    return {new: _CONFUSED + scope.lean([new], [old]) for new in others}


def _label_costs(scope: Scope, old: str, labels: Iterable[str]) -> dict[str, float]:
    """A label is likelier the more it looks like the word, and if the word is no label at all."""
    is_known = old in scope.evidence.labels or scope.evidence.solution_words[old]
    cost = _ANOTHER_LABEL + (0 if is_known else _FOR_BEING_UNKNOWN)
    costs = {
        new: cost + _FOR_BEING_ALIKE * difflib.SequenceMatcher(None, old, new).ratio()
        for new in labels
        if new != old
    }
    return {new: costs[new] for new in sorted(costs, key=costs.__getitem__)[:_MOST_LABELS]}


def _respelt(
    scope: Scope, span: Span, blamed: Span, costs: dict[str, float], change: Change, extra: float
) -> Iterator[Proposal]:
    for new, cost in costs.items():
        yield Proposal.of(Edit(scope.file.path, span, new, change, blamed), cost + extra)
