"""What some code did on the public cases."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mlkata.grading.comparison import Flat, Numbers, fits, flatten, joined
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.suite import Suite
from mlkata.grading.verdict import TestStatus
from mlkata_sandbox.protocol import CallResult, Failure

_NUMERICAL_ERRORS = ("math domain", "expected a positive input", "math range")
_AS_GOOD_AS_INFINITE = 1e200  # np.nan_to_num turns inf into 1.8e308.
_SCALES = 10.0 ** np.arange(11)[:, None]  # For 0 to 10 decimal places.
_SAMPLE = 2000


class Observation(NamedTuple):
    """One result, reduced to what different spellings of a mistake have in common."""

    flat: Flat | None
    failure: Failure | None
    blew_up: bool
    """nan, inf, or the exception that `math` raises in their place."""
    overflowed: bool | None
    """None when there was no warning to tell by."""

    @classmethod
    def of(cls, result: CallResult, case: Case) -> "Observation":
        if failure := result.failure:
            blew_up = "ArithmeticError" in failure.bases or failure.message.startswith(
                _NUMERICAL_ERRORS
            )
            overflowed = failure.type == "OverflowError"
            return cls(None, failure, blew_up and not case.input.raises, overflowed)
        flat = flatten(result.value)
        blew_up = not _is_moderate(flat) and _is_moderate(flatten(case.expected))
        warned = " ".join(result.warnings)
        return cls(flat, None, blew_up, "overflow" in warned if warned else None)


def _is_moderate(flat: Flat) -> bool:
    is_moderate = abs(flat.numbers) < _AS_GOOD_AS_INFINITE
    return bool(is_moderate if flat.layout == () else is_moderate.all())


class Evidence:
    """What some code gave on the public cases, by each case's index, and which of them fail."""

    def __init__(
        self,
        suite: Suite,
        results: Sequence[CallResult],
        statuses: Sequence[TestStatus],
        indices: Sequence[int] | None = None,
    ) -> None:
        """`indices` say which of the public cases were run, when it was not all in order."""
        self.suite = suite
        self.cases = suite.public().cases
        self.results = dict(zip(indices or range(len(results)), results, strict=False))
        self.observations = {
            index: Observation.of(each, self.cases[index]) for index, each in self.results.items()
        }
        verdicts = dict(zip(self.results, statuses, strict=False))
        self.failing = [index for index, status in verdicts.items() if status != "passed"]
        self.passing = [index for index, status in verdicts.items() if status == "passed"]

    def is_misshapen(self, index: int) -> bool:
        """Whether the case gave a result that cannot be set beside ours, number for number."""
        flat, accepted = self.observations[index].flat, self.cases[index].accepted
        return bool(flat and accepted and not fits(flat.layout, accepted.layout))

    @cached_property
    def numbers(self) -> Numbers:
        """Every finite number in the results."""
        flats = [it.flat for it in self.observations.values() if it.flat and not it.blew_up]
        numbers = joined(flats)
        return numbers[np.isfinite(numbers)]

    @cached_property
    def places(self) -> int | None:
        """The decimal places to which every result seems rounded."""
        scaled = _SCALES * np.clip(self.numbers[:_SAMPLE], -1e15, 1e15)
        is_whole = (np.abs(np.rint(scaled) - scaled) <= 1e-15 * np.abs(scaled)).all(axis=1)
        return int(is_whole.argmax()) if is_whole.any() else None
