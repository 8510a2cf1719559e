"""Finds the fewest known mistakes that account for every result."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product

import numpy as np

from mlkata.catalog.defects import DefectError
from mlkata.grading.comparison import flatten
from mlkata.grading.diagnosis.evidence import Evidence, Observation
from mlkata.grading.diagnosis.suspects import ENOUGH_CASES, Behaviour, Factor, Prediction, Suspects
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.scoring import is_constant
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.judging import judge
from mlkata_sandbox.protocol import Failure

Theories = list[tuple[Behaviour | None, Factor]]
"""A behaviour of None is "right, except where it blows up"."""

_ORDINARY_RESULTS_NEEDED = 3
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
        if len(evidence.cases) < ENOUGH_CASES or is_constant([*evidence.outcomes.values()]):
            return None
        # Coarse rounding would let almost anything fit, so it is allowed less company.
        findings = _Matcher(evidence, slack=0.51 * 10.0**-places).best(1 if places > 1 else 0)
        return None if findings is None else [*findings, Finding("wrong-rounding")]
    return findings


def match_by_checker(evidence: Evidence) -> list[Finding]:
    """Where answers are not unique, the author's checker says if results are like a mistake's."""
    suite, indices = evidence.suite, evidence.failing
    if not all(evidence.cases[index].input.check for index in indices):
        return []
    outcomes = [evidence.outcomes[index] for index in indices]
    # A checker is not written for wrong expected values, so it may well raise on them.
    with suite.author() as author, suppress(DefectError):
        for mistake in Suspects.of(suite).mistakes:
            predictions = [mistake.predictions[index] for index in indices]
            cases = [
                Case(evidence.cases[index].input, prediction.value, prediction.band)
                for index, prediction in zip(indices, predictions, strict=True)
            ]
            if all(
                set(judge(suite.problem, author, cases[start:], outcomes[start:])) == {"passed"}
                for start in (-1, 0)
            ):
                return list(mistake.findings)
    return []


class _Matcher:
    def __init__(self, evidence: Evidence, slack: float) -> None:
        self._evidence = evidence
        self._slack = slack
        self._suspects = Suspects.of(evidence.suite)
        # Large failing cases refute a theory soonest. A checker's other right answers say nothing.
        telling = [index for index in evidence.passing if not evidence.cases[index].input.check]
        self._order = [
            (index, evidence.seen[index]) for index in [*evidence.failing[::-1], *telling]
        ]
        self._blown = [index for index, seen in self._order if seen.blew_up]
        calls = {evidence.cases[index].input.call.source for index in self._blown}
        self._works_ordinarily = any(
            seen.result and not seen.blew_up and evidence.cases[index].input.call.source in calls
            for index, seen in self._order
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
                return [*factor.findings, *(behaviour.findings if behaviour else [self._edge()])]
        return None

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
        if behaviour is None and not self._works_ordinarily:
            return None
        right = self._suspects.right.predictions
        predictions = behaviour.predictions if behaviour else right
        agreed = spared = 0
        for index, seen in self._order:
            scale, prediction = factor.scales[index], predictions[index]
            if scale != scale or (seen.blew_up and behaviour is None):
                continue
            if seen.result is None or seen.blew_up:
                if not self._breaks_alike(seen, prediction, index):
                    return None
                agreed += not seen.blew_up
            elif self._returns(seen, prediction, scale):
                agreed += 1
            elif any(s.blew_up for s in prediction.broken) and self._returns(
                seen, right[index], scale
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

    def _returns(self, seen: Observation, prediction: Prediction, scale: float) -> bool:
        band, result = prediction.band, seen.result
        return bool(band and result and band.contains(result, scale=scale, slack=self._slack))

    def _breaks_alike(self, seen: Observation, prediction: Prediction, index: int) -> bool:
        for other in prediction.broken:
            if seen.blew_up and other.blew_up:
                # `math` stops at its first trouble, so its error says little about overflow.
                unknown = seen.failure or None in (seen.overflowed, other.overflowed)
                if unknown or seen.overflowed == other.overflowed:
                    return True
            elif seen.failure and other.failure and seen.failure.type == other.failure.type:
                is_asked_for = self._evidence.cases[index].input.raises is not None
                if is_asked_for or _gist(seen.failure) == _gist(other.failure):
                    return True
        return False

    def _edge(self) -> Finding:
        """Tells why results blew up from the warnings, and from what those inputs share."""
        evidence = self._evidence
        if any(evidence.seen[index].overflowed for index in self._blown):
            return Finding("unstable-exp", "edge")
        outcomes = [evidence.outcomes[index] for index in self._blown]
        signs = [" ".join([*o.warnings, o.failure.message if o.failure else ""]) for o in outcomes]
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


def _gist(failure: Failure) -> str:
    """`np.dot` and `@` word one mismatch differently, but name the same two sizes."""
    sizes = re.search(
        r"size (\d+) is different from (\d+)|(\d+) \(dim \d+\) != (\d+)", failure.message
    )
    return str(sorted(filter(None, sizes.groups()))) if sizes else failure.message
