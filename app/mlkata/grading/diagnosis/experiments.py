"""Runs the learner's code again with one thing changed, to see whether that was the mistake."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise

from mlkata.grading.diagnosis import repairs
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.matching import match
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.cases import Input
from mlkata.grading.syntax import Source
from mlkata_sandbox.protocol import Call, PackedCalls

CallMaker = Callable[[Input], Call]

_SCREENING_CASES = 2


def rerun(
    evidence: Evidence,
    process: LearnerProcess,
    indices: Sequence[int],
    call_for: CallMaker = lambda given: given.call,
) -> Evidence:
    cases = [evidence.cases[index] for index in indices]
    results = process.call(PackedCalls.of(call_for(case.input) for case in cases))
    return Evidence(evidence.suite, results, evidence.suite.judge(cases, results), indices)


def experiment(evidence: Evidence, source: Source, process: LearnerProcess) -> list[Finding]:
    for finding, indices, call_for in _changes(evidence, source, process):
        # Two failing cases rule out most changes for a fraction of the cost.
        sample = [index for index in evidence.failing if index in indices][-_SCREENING_CASES:]
        if not sample or match(rerun(evidence, process, sample, call_for), most=1) is None:
            continue
        changed = rerun(evidence, process, indices, call_for)
        rest = match(changed, most=1) if changed.failing else []
        if rest is not None and len(changed.results) == len(indices):
            return [finding, *rest]
    return []


def _changes(
    evidence: Evidence, source: Source, process: LearnerProcess
) -> Iterator[tuple[Finding, list[int], CallMaker]]:
    """Each change is in place, in the child, by the time that it is yielded."""
    names = evidence.suite.problem.parameters
    for first, second in combinations(names, 2) if len(names) <= 3 else pairwise(names):
        indices = [
            index
            for index, case in enumerate(evidence.cases)
            if case.input.is_direct and {first, second} <= case.bindings.keys()
        ]
        finding = Finding("swapped-arguments", details={"first": first, "second": second})
        yield finding, indices, _swapping(first, second)
    for finding, code in repairs.speculative(source, evidence.suite):
        if process.reload(code):
            yield finding, list(range(len(evidence.cases))), lambda given: given.call


def _swapping(first: str, second: str) -> CallMaker:
    def call_for(given: Input) -> Call:
        bindings = given.call.bindings
        return given.call._replace(
            bindings={**bindings, first: bindings[second], second: bindings[first]}
        )

    return call_for
