"""Chooses the failing input to show: small, public, and one on which the mistake is plain."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlkata.grading.comparison import flatten
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.shrinking import shrunk
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.differences import difference_of_form
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.cases import Case
from mlkata_sandbox.protocol import CallResult, PackedCalls

_LONGEST_CALL = 900
_LONGEST_SEQUENCE = 4
_VISIBLE = 1e-3


@dataclass(frozen=True)
class FailingCase:
    """A public case, and the wrong result that the learner's code gave for it."""

    case: Case
    result: CallResult
    earlier: Sequence[Case] = ()
    """Calls that must come first, when the code keeps state between calls."""


def find_failing_case(
    evidence: Evidence, findings: Sequence[Finding], process: LearnerProcess, seed: int
) -> FailingCase | None:
    """The case that best shows the first finding, cut down, and confirmed from a fresh start."""
    suite, cases = evidence.suite, evidence.cases
    # A public input may equal a hidden one, by chance or because its generator draws nothing.
    secret = suite.hidden(seed).fingerprints - suite.examples().fingerprints

    def is_showable(case: Case) -> bool:
        return len(case.input.bare_text) <= _LONGEST_CALL and case.input.fingerprint not in secret

    showable = [index for index in evidence.results if is_showable(cases[index])]
    failing = [index for index in showable if index in evidence.failing]
    if not failing:
        return None
    index = _clearest(evidence, findings, failing)
    case, result = cases[index], evidence.results[index]
    if result.failure and not result.failure.is_this_calls_own:
        return None  # Slow on everything, so this call alone may well finish.
    if not process.reload():
        return FailingCase(case, result)
    before = [cases[earlier] for earlier in showable if earlier < index]
    found = _from_a_fresh_start(evidence, process, case, before)
    if not found or found.earlier:
        return found

    def is_as_good(smaller: Case, on_smaller: CallResult) -> bool:
        return (
            is_showable(smaller)
            and _manner(smaller, on_smaller) == _manner(case, result)
            and _is_plain(smaller, on_smaller) >= _is_plain(case, result)
        )

    smallest, _ = shrunk(suite, process, case, found.result, is_as_good)
    if smallest is not case and process.reload():
        return _from_a_fresh_start(evidence, process, smallest, []) or found
    return found


def _clearest(evidence: Evidence, findings: Sequence[Finding], failing: Sequence[int]) -> int:
    """The smallest case that plainly shows the first finding, and if possible no other."""

    def drawbacks(index: int) -> tuple[bool, bool]:
        shows = [it.shows_on is None or index in it.shows_on for it in findings] or [True]
        return not shows[0], any(shows[1:])

    ranked = sorted(failing, key=drawbacks)
    as_apt = (index for index in ranked if drawbacks(index)[0] == drawbacks(ranked[0])[0])
    plain = (i for i in as_apt if _is_plain(evidence.cases[i], evidence.results[i]))
    return next(plain, ranked[0])


def _from_a_fresh_start(
    evidence: Evidence, process: LearnerProcess, case: Case, before: Sequence[Case]
) -> FailingCase | None:
    """The case with the fewest earlier calls after which it fails. The code is freshly loaded."""
    for length in range(min(len(before), _LONGEST_SEQUENCE) + 1):
        if length and not process.reload():
            break
        sequence = [*before[:length], case]
        results = process.call(PackedCalls.of(each.input.call for each in sequence))
        if evidence.suite.judge(sequence, results)[-1] not in {"passed", "not_run"}:
            return FailingCase(case, results[-1], before[:length])
    return None


def _manner(case: Case, result: CallResult) -> str:
    """How a case fails. A smaller one that fails in another manner shows another mistake."""
    if result.failure:
        return f"{result.failure.type} {result.failure.line}"
    if difference := difference_of_form(case, result.value):
        return difference.kind
    return "values" if flatten(result.value).is_finite() else "not finite"


def _is_plain(case: Case, result: CallResult) -> bool:
    """Whether the numbers differ at a glance, unlike `0.0` and `[0.0]`."""
    got, expected = flatten(result.value).numbers, flatten(case.expected).numbers
    if result.failure or got.size != expected.size or not got.size:
        return True
    with np.errstate(all="ignore"):
        return not np.allclose(got.ravel(), expected.ravel(), rtol=_VISIBLE, atol=0)
