"""Finds the faulty places of some code part by part."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from mlkata.code import Code
from mlkata.grading.comparison import flatten
from mlkata.grading.locating.drafts import Draft
from mlkata.grading.locating.places import Located, Place
from mlkata.grading.locating.reference import Reference
from mlkata.grading.locating.search import Search
from mlkata.grading.locating.substitution import place_by_values
from mlkata.grading.locating.trials import Trials
from mlkata.grading.suite.suite import Suite
from mlkata_sandbox.allowance import AllowanceSpentError, allowing
from mlkata_sandbox.api import report_slow

_CALLS_FOR_EDITS = 14_000
_CALLS_IN_ALL = 18_500
_MOST_SECONDS = 2.8
_LONGEST_CODE = 12_000


def locate(
    suites: Mapping[str | None, Suite], code: Code, passes: Callable[[Suite, Code], bool]
) -> Located | None:
    """`suites` are by part. `passes` grades some code on one of them, in a fresh child.

    Each part starts from the fixes of those before it, and its own fix must not break them.
    """
    report_slow()  # A search is never quick, so it makes way for verdicts from the start.
    references = {
        part: Reference.of(suite) for part, suite in suites.items() if not suite.problem.is_variable
    }
    draft, spent = Draft(code, ()), 0.0
    places: list[Place] = []
    passing: list[Suite] = []
    with suppress(AllowanceSpentError, RecursionError), allowing(_MOST_SECONDS):
        for part, reference in references.items():
            suite = suites[part]
            start = Draft(draft.code, suite.problem.function, draft.history)
            if not _can_be_searched(start, reference):
                continue
            with Trials(suite, reference, spent) as trials:
                proves = partial(_passes_all, passes, [suite, *passing])
                search = Search(suite, reference, trials, proves)
                if fixed := search.fix(start, _CALLS_FOR_EDITS):
                    draft, found = fixed, fixed.places()[len(start.history) :]
                    passing.append(suite)
                else:
                    place = place_by_values(search.leads, reference, trials, _CALLS_IN_ALL)
                    found = [place] if place else []
            places += [place.model_copy(update={"part": part}) for place in found]
            spent = trials.spent
    if not places:
        return None
    is_mended = len(places) == len(draft.history)
    distinct = {(each.file, each.cell, each.line): each for each in reversed(places)}
    in_order = sorted(distinct.values(), key=lambda place: _order(place, list(suites)))
    return Located.with_fix(in_order, code, draft.code) if is_mended else Located(places=in_order)


def _passes_all(passes: Callable[[Suite, Code], bool], suites: list[Suite], code: Code) -> bool:
    return all(passes(suite, code) for suite in suites)


def _order(place: Place, parts: list[str | None]) -> tuple[int, str, int, int]:
    return parts.index(place.part), place.file or "", place.cell or 0, place.line


def _can_be_searched(draft: Draft, reference: Reference) -> bool:
    """Where every public case has the one answer, a constant would pass for a fix."""
    flats = (flatten(case.expected) for case in reference.cases)
    answers = {(repr(layout), numbers.tobytes()) for layout, numbers in flats}
    length = sum(len(text) for _, _, text in draft.definitions)
    return len(answers) > 1 and 0 < length <= _LONGEST_CODE
