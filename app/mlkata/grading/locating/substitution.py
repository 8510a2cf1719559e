"""Proves a place that no small edit mends, by putting the solution's value there."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from mlkata.grading.comparison import flatten
from mlkata.grading.locating.places import Place
from mlkata.grading.locating.reference import Reference
from mlkata.grading.locating.scopes import Scope, variable_name
from mlkata.grading.locating.search import Lead
from mlkata.grading.locating.trials import Trial, Trials
from mlkata.grading.locating.values import Recording, arrangements
from mlkata.grading.suite.cases import Case

_LEAST_CASES = 4
_CASES_SIFTED_NEXT = 2


class Source(NamedTuple):
    """One of the solution's expressions, and how its values are handed to the learner's code."""

    site: str
    arrangement: int
    is_whole: bool
    """In the solution's own shapes. Otherwise the numbers fill the shapes that the learner had."""


def place_by_values(
    lead: Lead, reference: Reference, trials: Trials, budget: float
) -> Place | None:
    """The first expression to be worked out whose inputs are right, and whose repair is enough."""
    failing = lead.failure.case
    if len(lead.others) < _LEAST_CASES or not any(failing is case for case in reference.cases):
        return None
    solved = reference.recording(failing)
    stages = [failing], lead.others[:_CASES_SIFTED_NEXT], lead.others[_CASES_SIFTED_NEXT:]
    for scope, node in _suspects(lead.scopes):
        if trials.spent > budget:
            return None
        sources = list(_sources(scope, node, solved, failing))
        for cases in stages:
            batch = [
                Trial(cases, None, [_given(scope.site(node), each, reference, c) for c in cases])
                for each in sources
            ]
            results = trials.run(lead.draft, batch, is_patient=True)
            sources = [
                source
                for source, calls in zip(sources, results, strict=True)
                if all(call.status == "passed" for call in calls)
            ]
        if sources:
            change = "missing-step" if scope.is_right(node) else "value"
            return lead.draft.place(scope.file.path, scope.file.span(node), change)  # type: ignore[arg-type]
    return None


def _suspects(scopes: Sequence[Scope]) -> list[tuple[Scope, ast.expr]]:
    """Expressions that read only values which the solution has too, in the order worked out."""
    order = {site: n for n, site in enumerate(scopes[0].evidence.recording.streams)}
    found = [
        (scope, node)
        for scope in scopes
        for node in reversed(scope.expressions)
        if scope.is_read(node)
        and not isinstance(node, ast.Constant)
        and (scope.site(node) in order or scope.has_crash(scope.statement_of(node)))
        and all(_is_vouched_for(scope, each) for each in _inputs(scope, node))
    ]
    return sorted(found, key=lambda each: order.get(each[0].site(each[1]), len(order)))


def _inputs(scope: Scope, node: ast.AST) -> Iterator[ast.expr]:
    """The variables that an expression reads, and what it gets from the learner's functions."""
    is_helper = isinstance(node, ast.Call) and variable_name(node.func) in scope.helpers
    if isinstance(node, ast.expr) and (variable_name(node) or is_helper):
        yield from [node] if scope.is_read(node) else []
    if not variable_name(node):
        for child in ast.iter_child_nodes(node):
            yield from _inputs(scope, child)


def _is_vouched_for(scope: Scope, node: ast.expr) -> bool:
    stream = scope.evidence.recording.streams.get(scope.site(node))
    if stream is None or stream.numbers is None or not stream.numbers.size:
        return True
    return stream.kind == "int" or scope.evidence.solved.has(stream.numbers)


def _sources(scope: Scope, node: ast.expr, solved: Recording, case: Case) -> Iterator[Source]:
    own = scope.evidence.recording.numeric.get(scope.site(node))
    # The answer itself mends any code at its last line, so it needs some right work before it.
    has_right_work = any(
        scope.is_right(each) and not _is_given(scope, each, case)
        for each in [node, *scope.expressions_of(node)]
    )
    answer = np.ravel(flatten(case.expected).numbers)
    for site, stream in solved.numeric.items():
        assert stream.numbers is not None
        if (
            not has_right_work
            and np.isin(stream.numbers, answer).all()
            and len(answer) == stream.numbers.size
        ):
            continue
        if own and own.numbers is not None and own.numbers.size % stream.numbers.size == 0:
            yield from (Source(site, n, False) for n in range(len(arrangements(stream))))
        if not own or own.shapes != stream.shapes:
            yield Source(site, 0, True)


def _is_given(scope: Scope, node: ast.expr, case: Case) -> bool:
    """Whether a value is no more than a part of the input."""
    numbers = scope.evidence.recording.numeric[scope.site(node)].numbers
    assert numbers is not None
    return bool(np.isin(numbers, flatten(list(case.bindings.values())).numbers).all())


def _given(site: str, source: Source, reference: Reference, case: Case) -> dict[str, Any]:
    """What replaces a site's values in one case. Nothing does if the solution went another way."""
    stream = reference.recording(case).numeric.get(source.site)
    if not stream:
        return {}
    numbers = arrangements(stream)[: source.arrangement + 1][-1]
    return {site: (source.is_whole, (stream.kind, stream.shapes, numbers))}
