"""The smallest public input on which the code fails, confirmed from a fresh start."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.suite import Suite
from mlkata_sandbox.protocol import CallResult, PackedCalls

_LONGEST_CALL = 900
_LONGEST_SEQUENCE = 4


@dataclass(frozen=True)
class FailingCase:
    case: Case
    outcome: CallResult
    earlier: Sequence[Case] = ()
    """Calls that must come first, when the code keeps state between calls."""


def find_failing_case(
    suite: Suite,
    process: LearnerProcess,
    outcomes: Sequence[CallResult],
    failing: Sequence[int],
    seed: int,
) -> FailingCase | None:
    """`outcomes` are the public cases', run in order."""
    cases = suite.public().cases
    # A public input may equal a hidden one, by chance or because its generator draws nothing.
    secret = suite.hidden(seed).fingerprints - suite.examples().fingerprints
    showable = [
        index
        for index, case in enumerate(cases[: len(outcomes)])
        if len(case.input.text) <= _LONGEST_CALL and case.input.fingerprint not in secret
    ]
    index = next((index for index in showable if index in failing), None)
    if index is None:
        return None
    case, failure = cases[index], outcomes[index].failure
    if failure and not failure.is_this_calls_own:
        return None  # Slow on everything, so this call alone may well finish.
    if index == 0 or not process.is_alive:
        return FailingCase(case, outcomes[index])
    before = [cases[earlier] for earlier in showable if earlier < index]
    for length in range(min(len(before), _LONGEST_SEQUENCE) + 1):
        sequence = [*before[:length], case]
        replayed = process.reload() and process.call(
            PackedCalls.of(each.input.call for each in sequence)
        )
        if replayed and suite.judge(sequence, replayed)[-1] not in {"passed", "not_run"}:
            return FailingCase(case, replayed[-1], before[:length])
    return None
