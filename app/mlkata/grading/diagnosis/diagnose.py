"""Tries each kind of explanation, the surest first. No diagnosis is better than a wrong one."""

import re

from mlkata.grading.diagnosis import repairs, results
from mlkata.grading.diagnosis.errors import SHAPE_ERRORS, read_error
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.experiments import experiment, rerun
from mlkata.grading.diagnosis.matching import match, match_by_checker
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.syntax import Source

_EXPONENTIAL = re.compile(r"exp|tanh|logistic\.|softmax|power|\*\*")


def diagnose(evidence: Evidence, source: Source, process: LearnerProcess) -> list[Finding]:
    failures = (evidence.seen[index].failure for index in evidence.failing)
    crash = next(filter(None, failures), None)
    errors = read_error(crash, source) if crash else []
    is_shape_error = any(error.name in SHAPE_ERRORS for error in errors)
    if obstacles := (not is_shape_error and errors) or results.returns_nothing(evidence, source):
        behind = _rerun_as(repairs.past(obstacles[0], source), evidence, process)
        return obstacles + _what_is_left(behind)
    if found := results.is_hard_coded(evidence, source):
        return found
    if early := repairs.early_return(source):
        return [Finding("return-in-loop", details={"line": source.locate(early.lineno)})]
    if found := _low_precision(evidence, source, process):
        return found
    if len(evidence.outcomes) < len(evidence.cases):
        return errors
    if (matched := match(evidence)) is not None:
        return _unless_broadcast(matched, evidence, source, process)
    return (
        match_by_checker(evidence)
        or experiment(evidence, source, process)
        or errors
        or results.has_wrong_shape(evidence)
        or _missing_sigmoid(evidence, source)
    )


def _unless_broadcast(
    matched: list[Finding], evidence: Evidence, source: Source, process: LearnerProcess
) -> list[Finding]:
    """Summing an accidental (n, n) table also gives n times too much."""
    if {"sum-not-mean", "extra-factor"} & {finding.name for finding in matched}:
        aligned = repairs.aligned(source)
        if (
            aligned
            and process.reload(aligned)
            and not rerun(evidence, process, evidence.failing[-2:]).failing
        ):
            return [Finding("shape-broadcast")]
    return matched


def _missing_sigmoid(evidence: Evidence, source: Source) -> list[Finding]:
    """An optimiser that is given logs of raw scores wanders, so no behaviour matches."""
    is_known = any(mistake.id == "missing-sigmoid" for mistake in evidence.suite.problem.mistakes)
    is_absent = any(source.calls("log")) and not _EXPONENTIAL.search(source.text)
    return [Finding("missing-sigmoid", "absent")] if is_known and is_absent else []


def _low_precision(evidence: Evidence, source: Source, process: LearnerProcess) -> list[Finding]:
    """Asked first, because float32 imitates other mistakes, such as a one-sided clip."""
    precise = _rerun_as(repairs.in_full_precision(source), evidence, process)
    if not precise:
        return []
    process.reload()
    mattered = _trouble(precise) < _trouble(evidence)
    return [Finding("low-precision")] * mattered + _what_is_left(precise)


def _trouble(evidence: Evidence) -> int:
    return len(evidence.failing) + sum(seen.blew_up for seen in evidence.seen.values())


def _rerun_as(code: str | None, evidence: Evidence, process: LearnerProcess) -> Evidence | None:
    if not (code and process.reload(code)):
        return None
    repaired = rerun(evidence, process, range(len(evidence.cases)))
    return repaired if process.is_alive else None


def _what_is_left(repaired: Evidence | None) -> list[Finding]:
    return (repaired and repaired.failing and match(repaired, most=1)) or []
