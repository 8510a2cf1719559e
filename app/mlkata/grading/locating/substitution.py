"""Proves a place that no small edit mends, by putting the solution's value there."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from mlkata.grading.comparison import flatten
from mlkata.grading.locating.drafts import Draft
from mlkata.grading.locating.places import Change, Place
from mlkata.grading.locating.reference import Reference
from mlkata.grading.locating.scopes import Scope, scopes_of, variable_name
from mlkata.grading.locating.search import Lead
from mlkata.grading.locating.trials import Trial, Trials
from mlkata.grading.locating.values import Floats, Recording, arrangements, is_inexact
from mlkata.grading.suite.cases import Case

_DRAFTS_GIVEN_VALUES = 4
_LEAST_CASES = 4
_CASES_SIFTED_NEXT = 2


class Suspect(NamedTuple):
    """An expression in the learner's code that may be the faulty one."""

    scope: Scope
    node: ast.expr

    def place(self, change: Change = "value") -> Place:
        file = self.scope.file
        return self.scope.draft.place(file.path, file.span(self.node), change)


class Substitute(NamedTuple):
    """One of the solution's expressions, and how its values are handed to the learner's code."""

    site: str
    arrangement: int
    is_whole: bool
    """In the solution's own shapes. Otherwise the numbers fill the shapes that the learner had."""


def place_by_values(
    leads: Sequence[Lead], reference: Reference, trials: Trials, budget: float
) -> Place | None:
    """The place proved in the code as submitted, or else in one of the first few drafts.

    A draft's own edits never passed, so they are not reported. Its place therefore counts only if
    it reads right values without them too. Otherwise the fault may be where the edit was.
    """
    for lead in leads[:_DRAFTS_GIVEN_VALUES]:
        place = _first_place(lead, reference, trials, budget)
        if place and _is_suspect_in(leads[0].draft, place, lead, trials):
            return place
    return None


def _is_suspect_in(submitted: Draft, place: Place, lead: Lead, trials: Trials) -> bool:
    """Whether a lead's place also reads right values in the submitted code, on the same case."""
    if lead.draft is submitted:
        return True
    recording = trials.record(submitted, lead.failure.case)
    evidence = replace(lead.scopes[0].evidence, recording=recording, crash=None)
    suspects = _suspects(list(scopes_of(submitted, evidence)))
    return any(each.place(place.change) == place for each in suspects)


def _first_place(lead: Lead, reference: Reference, trials: Trials, budget: float) -> Place | None:
    """The first expression to be worked out whose inputs are right, and whose repair is enough."""
    failing = lead.failure.case
    if len(lead.others) < _LEAST_CASES or not any(failing is case for case in reference.cases):
        return None
    suspects = _suspects(lead.scopes)

    def first_mended(among: Iterable[Suspect]) -> Suspect | None:
        within_budget = takewhile(lambda _: trials.spent < budget, among)
        return next((it for it in within_budget if _is_mended(it, lead, reference, trials)), None)

    wrong = first_mended(
        it for it in suspects if not (it.scope.is_right(it.node) or variable_name(it.node))
    )
    # A value that is right may still lack a step, which is a nearer cause of what reads it.
    read = [_numbers(wrong.scope, each) for each in _inputs(*wrong)] if wrong else []
    unfinished = first_mended(
        it
        for it in suspects
        if it.scope.is_right(it.node) and (not wrong or _numbers(*it) in read) and _is_result(*it)
    )
    if unfinished:
        return unfinished.place("missing-step")
    return wrong.place() if wrong else None


def _is_mended(suspect: Suspect, lead: Lead, reference: Reference, trials: Trials) -> bool:
    """Whether one of the solution's expressions, put in this place, passes every public case."""
    failing, site = lead.failure.case, suspect.scope.site(suspect.node)
    sources = list(_sources(*suspect, reference.recording(failing), failing))
    for cases in [failing], lead.others[:_CASES_SIFTED_NEXT], lead.others[_CASES_SIFTED_NEXT:]:
        to_run = [
            Trial(cases, None, [_given(site, source, reference, case) for case in cases])
            for source in sources
        ]
        results = trials.run(lead.draft, to_run, is_patient=True)
        sources = [
            source
            for source, calls in zip(sources, results, strict=True)
            if all(call.status == "passed" for call in calls)
        ]
    return bool(sources)


def _is_result(scope: Scope, node: ast.expr) -> bool:
    """Whether it is the whole of what a statement works out."""
    return isinstance(scope.parents[node], ast.stmt)


def _numbers(scope: Scope, node: ast.expr) -> bytes | None:
    stream = scope.evidence.recording.numeric.get(scope.site(node))
    return stream.numbers.tobytes() if stream and stream.numbers is not None else None


def _suspects(scopes: Sequence[Scope]) -> list[Suspect]:
    """Expressions that read only values which the solution has too, in the order worked out."""
    order = {site: n for n, site in enumerate(scopes[0].evidence.recording.streams)}
    found = [
        Suspect(scope, node)
        for scope in scopes
        for node in reversed(scope.expressions)
        if scope.is_read(node)
        and not isinstance(node, ast.Constant)
        and not scope.is_inside_right(node)
        and (scope.site(node) in order or scope.has_crash(scope.statement_of(node)))
        and all(_is_vouched_for(scope, each) for each in _inputs(scope, node))
        and not _calls_an_unchecked_object(scope, node)
    ]
    return sorted(found, key=lambda each: order.get(each.scope.site(each.node), len(order)))


def _inputs(scope: Scope, node: ast.AST) -> Iterator[ast.expr]:
    """The variables that an expression reads, and what it gets from the learner's functions."""
    is_helper = isinstance(node, ast.Call) and variable_name(node.func) in scope.helpers
    if isinstance(node, ast.expr) and (variable_name(node) or is_helper):
        yield from [node] if scope.is_read(node) else []
    if not variable_name(node):
        for child in ast.iter_child_nodes(node):
            yield from _inputs(scope, child)


def _is_vouched_for(scope: Scope, node: ast.expr) -> bool:
    """Whether an input is known to be right, or was never read.

    Only numbers can be compared with the solution's. Anything else, such as a model or a table's
    labels, may have been spoilt earlier, so it is trusted only as an argument of the graded call.
    """
    stream = scope.evidence.recording.streams.get(scope.site(node))
    if stream is None:
        return True
    if stream.numbers is None or stream.value.is_table:
        return _is_an_argument(scope, node)
    if stream.kind == "int" or not stream.numbers.size:
        return True
    return scope.evidence.solved.has(stream.numbers)


def _is_an_argument(scope: Scope, node: ast.expr) -> bool:
    name = variable_name(node)
    stored = (it for it in scope.nodes if isinstance(getattr(it, "ctx", None), ast.Store))
    is_graded = getattr(scope.root, "name", None) in scope.draft.functions
    return is_graded and name in scope.parameters and name not in map(variable_name, stored)


def _calls_an_unchecked_object(scope: Scope, node: ast.AST) -> bool:
    """Whether a wrong value comes from something like `self.layer`, which may be built wrongly."""
    if scope.is_right(node):
        return False
    if isinstance(node, ast.Call) and variable_name(node.func) in scope.variables(node):
        return not _is_an_argument(scope, node.func)
    if isinstance(node, ast.Call) and (variable_name(node.func) or "").startswith("self."):
        return True
    return any(_calls_an_unchecked_object(scope, each) for each in ast.iter_child_nodes(node))


def _sources(scope: Scope, node: ast.expr, solved: Recording, case: Case) -> Iterator[Substitute]:
    own = scope.evidence.recording.numeric.get(scope.site(node))
    # The answer itself mends any code at its last line, so it needs some right work before it.
    has_right_work = any(
        scope.is_right(each) and not _is_given(scope, each, case)
        for each in [node, *scope.expressions_of(node)]
    )
    answer = np.ravel(flatten(case.expected).numbers)
    tried = {own.numbers.tobytes()} if own and own.numbers is not None else set()
    for site, stream in solved.numeric.items():
        assert stream.numbers is not None
        is_answer = stream.numbers.size == answer.size and np.isin(stream.numbers, answer).all()
        if is_answer and not has_right_work:
            continue
        if own and own.numbers is not None and own.numbers.size % stream.numbers.size == 0:
            for arrangement, numbers in enumerate(arrangements(stream)):
                if numbers.tobytes() not in tried:
                    tried.add(numbers.tobytes())
                    yield Substitute(site, arrangement, is_whole=False)
        key = repr(stream.shapes).encode() + stream.numbers.tobytes()
        if not (own and own.shapes == stream.shapes) and key not in tried:
            tried.add(key)
            yield Substitute(site, 0, is_whole=True)


def _is_given(scope: Scope, node: ast.expr, case: Case) -> bool:
    """Whether a value is no more than a part of the input."""
    numbers = scope.evidence.recording.numeric[scope.site(node)].numbers
    assert numbers is not None
    return bool(np.isin(numbers, flatten(list(case.bindings.values())).numbers).all())


def _given(site: str, source: Substitute, reference: Reference, case: Case) -> dict[str, Any]:
    """What replaces a site's values in one case. Nothing does if the solution went another way."""
    stream = reference.recording(case).numeric.get(source.site)
    if not stream:
        return {}
    numbers = arrangements(stream)[: source.arrangement + 1][-1]
    if stream.kind == "tensor float" and is_inexact(numbers) and _fits_float32(numbers):
        numbers = numbers.astype(np.float32)  # A layer refuses a tensor of another precision.
    return {site: (source.is_whole, (stream.kind, stream.shapes, numbers))}


def _fits_float32(numbers: Floats) -> bool:
    with np.errstate(over="ignore"):
        return np.array_equal(numbers, numbers.astype(np.float32))
