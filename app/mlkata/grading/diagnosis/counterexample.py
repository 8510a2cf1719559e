"""Chooses the failing input to show: small, public, and one on which the mistake is plain."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from mlkata.grading.comparison import flatten
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.shrinking import shrunk
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.differences import difference_of_form
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.suite import Suite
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
    suite, cases, secret = evidence.suite, evidence.cases, _secret(evidence.suite, seed)
    usable = [index for index in evidence.results if cases[index].input.fingerprint not in secret]
    showable = [index for index in usable if _is_short(cases[index])]
    failing = [index for index in showable if index in evidence.failing]
    failing = failing or [index for index in usable if index in evidence.failing]
    if not failing:
        return None
    index = _clearest(evidence, findings, failing)
    before = [cases[earlier] for earlier in showable if earlier < index]
    found = FailingCase(cases[index], evidence.results[index])
    return _if_short(_cut_down(suite, process, found, before, secret))


def find_further_case(suite: Suite, process: LearnerProcess, seed: int) -> FailingCase | None:
    """For code that passes every public case: the smallest of the further ones that it fails.

    They come from a public seed too, so they say nothing of the hidden tests.
    """
    further, secret = suite.further(), _secret(suite, seed)
    calls = suite.judged(further.cases, process.call(further.packed))
    if not process.is_alive:
        return None  # Nothing could be confirmed or cut down.
    for case, result, status, _ in calls:
        if result and status in ("failed", "error") and case.input.fingerprint not in secret:
            return _if_short(_cut_down(suite, process, FailingCase(case, result), [], secret))
    return None


def _secret(suite: Suite, seed: int) -> set[Hashable]:
    """The fingerprints of inputs that may be neither shown nor cut down.

    A public input may equal a hidden one, by chance or because its generator draws nothing.
    """
    return suite.hidden(seed).fingerprints - suite.examples().fingerprints


def _is_short(case: Case) -> bool:
    return len(case.input.bare_text) <= _LONGEST_CALL


def _if_short(found: FailingCase | None) -> FailingCase | None:
    return found if found and _is_short(found.case) else None


def _cut_down(
    suite: Suite,
    process: LearnerProcess,
    first: FailingCase,
    before: Sequence[Case],
    secret: set[Hashable],
) -> FailingCase | None:
    """The smallest case that fails as the first does, or None if the first does not fail again."""
    case, result = first.case, first.result
    if result.failure and not result.failure.is_this_calls_own:
        return None  # Slow on everything, so this call alone may well finish.
    if not process.reload():
        return first
    found = _from_a_fresh_start(suite, process, case, before)
    if not found or found.earlier:
        return found
    manner, is_plain = _manner(case, result), _is_plain(case, result)

    def is_as_good(smaller: Case, on_smaller: CallResult) -> bool:
        return (
            smaller.input.fingerprint not in secret
            and _is_short(smaller) >= _is_short(case)
            and _manner(smaller, on_smaller) == manner
            and _is_plain(smaller, on_smaller) >= is_plain
        )

    smallest, _ = shrunk(suite, process, case, found.result, is_as_good)
    if smallest is not case and process.reload():
        return _from_a_fresh_start(suite, process, smallest, []) or found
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
    suite: Suite, process: LearnerProcess, case: Case, before: Sequence[Case]
) -> FailingCase | None:
    """The case with the fewest earlier calls after which it fails. The code is freshly loaded."""
    for length in range(min(len(before), _LONGEST_SEQUENCE) + 1):
        if length and not process.reload():
            break
        sequence = [*before[:length], case]
        results = process.call(PackedCalls.of(each.input.call for each in sequence))
        if suite.judge(sequence, results)[-1] not in {"passed", "not_run"}:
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
