"""Tries each kind of explanation, the surest first. No diagnosis is better than a wrong one."""

from app.grading.attempt import Attempt
from app.grading.diagnosis import repairs, results
from app.grading.diagnosis.errors import SHAPE_ERRORS, read_error
from app.grading.diagnosis.evidence import Evidence
from app.grading.diagnosis.experiments import experiment, rerun
from app.grading.diagnosis.matching import match
from app.grading.diagnosis.vocabulary import Finding
from app.grading.scoring import is_constant
from app.grading.syntax import Source


def diagnose(evidence: Evidence, source: Source, attempt: Attempt) -> list[Finding]:
    failures = (evidence.seen[index].failure for index in evidence.failing)
    crash = next(filter(None, failures), None)
    errors = read_error(crash, source) if crash else []
    is_shape_error = any(error.name in SHAPE_ERRORS for error in errors)
    if errors and not is_shape_error:
        return errors
    if found := results.returns_nothing(evidence, source) or results.is_hard_coded(
        evidence, source
    ):
        return found
    if early := repairs.early_return(source):
        return [Finding("return-in-loop", details={"line": early.lineno})]
    if found := _low_precision(evidence, source, attempt):
        return found
    if len(evidence.outcomes) < len(evidence.cases):
        return errors
    # A constant is within rounding of too many things.
    matched = None if is_constant(list(evidence.outcomes.values())) else match(evidence)
    if matched is not None:
        return matched
    return experiment(evidence, source, attempt) or errors or results.has_wrong_shape(evidence)


def _low_precision(evidence: Evidence, source: Source, attempt: Attempt) -> list[Finding]:
    """Asked first, because float32 imitates other mistakes, such as a one-sided clip."""
    repair = repairs.in_full_precision(source)
    if not (repair and attempt.reload(repair.code)):
        return []
    precise = rerun(evidence, attempt, range(len(evidence.cases)))
    attempt.reload()
    rest = match(precise, most=1) if precise.failing else []

    def trouble(seen: Evidence) -> int:
        return len(seen.failing) + sum(each.blew_up for each in seen.seen.values())

    return [repair.finding] * (trouble(precise) < trouble(evidence)) + (rest or [])
