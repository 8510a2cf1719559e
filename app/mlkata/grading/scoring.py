"""The score: the weighted share of hidden tests passed."""

from collections.abc import Sequence

import numpy as np

from mlkata.grading.comparison import flatten, joined
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.suite.cases import Case
from mlkata.grading.verdict import TestStatus
from mlkata_sandbox.protocol import CallResult

_EARNING_NOTHING = {"not-vectorised", "mutates-input", "forbidden-import", "hard-coded"}
_ENOUGH_TO_TELL = 3


def score(
    cases: Sequence[Case],
    outcomes: Sequence[CallResult],
    statuses: Sequence[TestStatus],
    findings: Sequence[Finding],
) -> float:
    if any(finding.name in _EARNING_NOTHING for finding in findings):
        return 0.0
    if "failed" in statuses and is_constant(outcomes):
        return 0.0
    weights = [case.input.weight for case in cases]
    earned = sum(w for w, status in zip(weights, statuses, strict=True) if status == "passed")
    return earned / sum(weights)


def is_constant(outcomes: Sequence[CallResult]) -> bool:
    """Every result is the same number, or is filled with it."""
    results = [flatten(outcome.value) for outcome in outcomes if not outcome.failure]
    if len(results) < _ENOUGH_TO_TELL:
        return False
    numbers = joined(results)
    is_filled = numbers.size > 0 and bool((numbers == numbers[0]).all())
    first = results[0]
    return is_filled or all(
        each.layout == first.layout and np.array_equal(each.numbers, first.numbers)
        for each in results
    )
