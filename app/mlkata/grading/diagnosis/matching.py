"""Finds the fewest known mistakes that account for every result.

The matcher never reads the learner's code. It asks which *theory* predicts what the code returned
on all the public cases, so any spelling of a mistake is recognised. A theory has two halves:

- A behaviour: what the solution returns with none, one or two of the author's mistakes edited in.
  These programs were run beforehand (`suspects.py`), so trying a theory runs nothing.
- A factor that multiplies each result: -1, a log base, the number of samples, or two of these.

For example, code that returns -4 times the log loss of 4 samples and -7 times that of 7 fits the
right behaviour with the factors "opposite sign" and "sum for mean", and nothing simpler.

Theories are tried by their number of mistakes, fewest first, and one contradiction rules a theory
out. A case is no contradiction if the code and the theory break alike: both give nan or inf, or
both raise the same error. Among equally simple theories, the one with the least doubt wins: a
range of values is weaker evidence than an exact match, and "right, except where it blows up" is
weakest. Rounded results are matched within their rounding, and then the rounding is reported too.

Silence is better than a false diagnosis. So a theory must agree with three ordinary results, and
code that gives nan everywhere, or one constant, matches nothing.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

import numpy as np

from mlkata.catalog.defects import DefectError
from mlkata.grading.comparison import flatten, joined
from mlkata.grading.diagnosis.evidence import Evidence, Observation
from mlkata.grading.diagnosis.suspects import ENOUGH_CASES, Behaviour, Factor, Prediction, Suspects
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.scoring import is_constant
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.judging import judge
from mlkata_sandbox.protocol import CallResult, Failure
from mlkata_sandbox.values import Table

Theories = list[tuple[Behaviour | None, Factor]]
"""A behaviour of None is "right, except where it blows up"."""

_ORDINARY_RESULTS_NEEDED = 3
_CASES_FOR_A_PART = 2
_LARGE_VALUE, _MANY_VALUES = 30, 100


def match(evidence: Evidence, *, most: int = 2) -> list[Finding] | None:
    """None when nothing fits, and an empty list when the results are right."""
    asked = evidence.suite.problem.decimals
    places = evidence.places
    if asked is not None and places is not None and places == asked:
        return _Matcher(evidence, slack=0.51 * 10.0**-asked).best(most)
    findings = _Matcher(evidence, slack=0).best(most)
    if findings is not None and asked is not None and places is None:
        return [*findings, Finding("not-rounded", details={"places": asked})]
    if findings is not None and asked is not None and places is not None and places > asked:
        return [*findings, Finding("wrong-rounding")]
    if findings is None and places is not None:
        # A constant, or a result or two, is within rounding of too many things.
        if len(evidence.cases) < ENOUGH_CASES or is_constant([*evidence.results.values()]):
            return None
        # With results rounded to 0 or 1 places, almost anything fits, so look for no other mistake.
        findings = _Matcher(evidence, slack=0.51 * 10.0**-places).best(1 if places > 1 else 0)
        return None if findings is None else [*findings, Finding("wrong-rounding")]
    return findings


def match_in_part(evidence: Evidence) -> list[Finding]:
    """One known mistake that accounts for some failures, where an unknown one causes the rest."""
    return _Matcher(evidence, slack=0).best_in_part()


def match_by_checker(evidence: Evidence) -> list[Finding]:
    """Where answers are not unique, the author's checker says if results are like a mistake's."""
    suite, indices = evidence.suite, evidence.failing
    if not all(evidence.cases[index].input.check for index in indices):
        return []
    results = [evidence.results[index] for index in indices]
    # A checker is not written for wrong expected values, so it may well raise on them.
    with suite.author() as author, suppress(DefectError):
        for mistake in Suspects.of(suite).mistakes:
            predictions = [mistake.predictions[index] for index in indices]
            cases = [
                Case(evidence.cases[index].input, prediction.value, prediction.band)
                for index, prediction in zip(indices, predictions, strict=True)
            ]
            if all(
                set(judge(suite.problem, author, cases[start:], results[start:])) == {"passed"}
                for start in (-1, 0)
            ):
                return list(mistake.findings)
    return []


class _Matcher:
    """Tries theories on some evidence. `slack` is how far rounding may have moved a number."""

    def __init__(self, evidence: Evidence, slack: float) -> None:
        self._evidence = evidence
        self._slack = slack
        self._suspects = Suspects.of(evidence.suite)
        # Large failing cases refute a theory soonest. A checker's other right answers say nothing.
        telling = [index for index in evidence.passing if not evidence.cases[index].input.check]
        self._order = [
            (index, evidence.observations[index]) for index in [*evidence.failing[::-1], *telling]
        ]
        self._blown = [index for index, observed in self._order if observed.blew_up]
        calls = {evidence.cases[index].input.call.source for index in self._blown}
        # With no warning, a nan in a result of another form may be data that should have gone.
        is_in_doubt = any(
            evidence.is_misshapen(index) and not evidence.results[index].warnings
            for index in self._blown
        )
        self._only_blows_up = not is_in_doubt and any(
            observed.flat
            and not observed.blew_up
            and evidence.cases[index].input.call.source in calls
            for index, observed in self._order
        )

    def best(self, most: int) -> list[Finding] | None:
        for count, theories in self._theories():
            if count > most:
                return None
            fits = [
                (doubt, rank)
                for rank, (behaviour, factor) in enumerate(theories)
                if (doubt := self._doubt(behaviour, factor)) is not None
            ]
            if fits:
                behaviour, factor = theories[min(fits)[1]]
                return [
                    *factor.findings,
                    *(behaviour.findings if behaviour else [self._edge_case()]),
                ]
        return None

    def best_in_part(self) -> list[Finding]:
        known = self._suspects
        theories = [
            *product(known.mistakes, [known.no_factor]),
            *product([known.right], known.factors),
        ]
        fitting: dict[int, list[Finding]] = {}
        for behaviour, factor in theories:
            if explained := self._explained(behaviour, factor):
                [finding] = *factor.findings, *behaviour.findings
                partial = finding._replace(shows_on=frozenset(explained), is_alone=False)
                fitting.setdefault(len(explained), []).append(partial)
        best = fitting.get(max(fitting, default=0), [])
        return best[:1] if len({finding.name for finding in best}) == 1 else []

    def _explained(self, behaviour: Behaviour, factor: Factor) -> list[int]:
        """The failing cases that a theory predicts exactly, if that cannot be chance.

        Small inputs make different mistakes agree. So the other failures must be of another
        kind: errors, or wrong numbers on the inputs of other tests.
        """
        evidence = self._evidence
        explained, unexplained = [], []
        for index, observed in self._order:
            if self._returns(observed, behaviour.predictions[index], factor.scales[index]):
                if index in evidence.failing and not observed.blew_up:
                    explained.append(index)
            elif index not in evidence.failing:
                return []
            elif observed.flat and not observed.blew_up:
                unexplained.append(evidence.cases[index].input.key)
        results = [evidence.results[index] for index in explained]
        is_telling = len(explained) >= _CASES_FOR_A_PART and not behaviour.is_range
        if not is_telling or (_are_all_alike(results) and not evidence.passing):
            return []
        overlaps = any(evidence.cases[index].input.key in unexplained for index in explained)
        return [] if overlaps else explained

    def _theories(self) -> Iterator[tuple[int, Theories]]:
        """Simplest first, and an author's mistakes before the general ones."""
        known = self._suspects
        right, alone = known.right, known.no_factor
        yield 0, [(right, alone)]
        yield (
            1,
            [*product(known.mistakes, [alone]), *product([right], known.factors), (None, alone)],
        )
        yield (
            2,
            [
                *product([right], known.factor_pairs),
                *product([*known.mistakes, None], known.factors),
            ],
        )
        yield 2, list(product(known.mistake_pairs(), [alone]))

    def _doubt(self, behaviour: Behaviour | None, factor: Factor) -> float | None:
        """How loosely the theory fits, or None if some result contradicts it."""
        if behaviour is None and not self._only_blows_up:
            return None
        right = self._suspects.right.predictions
        predictions = behaviour.predictions if behaviour else right
        agreed = spared = 0
        for index, observed in self._order:
            scale, prediction = factor.scales[index], predictions[index]
            if scale != scale or (observed.blew_up and behaviour is None):
                continue
            if observed.flat is None or observed.blew_up:
                if not self._breaks_alike(observed, prediction, index):
                    return None
                agreed += not observed.blew_up
            elif self._returns(observed, prediction, scale):
                agreed += 1
            elif any(s.blew_up for s in prediction.broken) and self._returns(
                observed, right[index], scale
            ):
                spared += 1  # An `if` or `np.where` can step round some of the same mistake's nans.
            else:
                return None
        if agreed < min(_ORDINARY_RESULTS_NEEDED, len(self._order) - len(self._blown)):
            return None
        if agreed == 0 and len(self._order) > _ORDINARY_RESULTS_NEEDED:
            return None  # All code that gives nan everywhere looks alike.
        if behaviour is None:
            return len(self._order) + 1
        if spared and not self._blown:
            return None
        return spared + 0.5 * behaviour.is_range

    def _returns(self, observed: Observation, prediction: Prediction, scale: float) -> bool:
        band, result = prediction.band, observed.flat
        return bool(band and result and band.contains(result, scale=scale, slack=self._slack))

    def _breaks_alike(self, observed: Observation, prediction: Prediction, index: int) -> bool:
        for other in prediction.broken:
            if observed.blew_up and other.blew_up:
                # `math` stops at its first trouble, so its error says little about overflow.
                unknown = observed.failure or None in (observed.overflowed, other.overflowed)
                if unknown or observed.overflowed == other.overflowed:
                    return True
            elif observed.failure and other.failure and observed.failure.type == other.failure.type:
                is_asked_for = self._evidence.cases[index].input.raises is not None
                if is_asked_for or _gist(observed.failure) == _gist(other.failure):
                    return True
        return False

    def _edge_case(self) -> Finding:
        return self._cause_of_blowing_up()._replace(shows_on=frozenset(self._blown))

    def _cause_of_blowing_up(self) -> Finding:
        """Tells why results blew up from the warnings, and from what those inputs share."""
        evidence = self._evidence
        if any(evidence.observations[index].overflowed for index in self._blown):
            return Finding("unstable-exp", "edge")
        results = [evidence.results[index] for index in self._blown]
        signs = [" ".join([*r.warnings, r.failure.message if r.failure else ""]) for r in results]
        if not any(signs) and all(_has_only_gaps(result.value) for result in results):
            return Finding("missing-values", "edge")
        if all("zero encountered in log" in sign or "math domain" in sign for sign in signs):
            inputs = [
                flatten(list(evidence.cases[index].bindings.values())).numbers
                for index in self._blown
            ]
            if all(
                each.size > _MANY_VALUES or (np.abs(each) > _LARGE_VALUE).any() for each in inputs
            ):
                return Finding("underflow", "edge")
            return Finding("no-clipping", "edge")
        return Finding("not-finite", "edge")


def _has_only_gaps(value: object) -> bool:
    """Whether it is a table with nan and no inf. There, nan means that a value is missing."""
    if not isinstance(value, Table):
        return False
    numbers = flatten(value).numbers
    return bool(np.isnan(numbers).any() and not np.isinf(numbers).any())


def _are_all_alike(results: list[CallResult]) -> bool:
    numbers = joined([flatten(result.value) for result in results])
    return len(np.unique(numbers)) <= 1


def _gist(failure: Failure) -> str:
    """`np.dot` and `@` word one mismatch differently, but name the same two sizes."""
    sizes = re.search(
        r"size (\d+) is different from (\d+)|(\d+) \(dim \d+\) != (\d+)", failure.message
    )
    return str(sorted(filter(None, sizes.groups()))) if sizes else failure.message
