"""Tries each kind of explanation, the surest first. No diagnosis is better than a wrong one."""

import re

from mlkata.grading.diagnosis import repairs, results
from mlkata.grading.diagnosis.errors import SHAPE_ERRORS, read_error
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.experiments import experiment, rerun
from mlkata.grading.diagnosis.matching import match, match_by_checker, match_in_part
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.syntax import Source
from mlkata_sandbox.protocol import Call, PackedCalls

_EXPONENTIAL = re.compile(r"exp|tanh|logistic\.|softmax|power|\*\*")
_CAUSES = {
    "zero encountered in log": "takes the logarithm of 0",
    "by zero": "divides by zero",
    "overflow": "overflows",
    "invalid": "has no value, as with 0 / 0 or the root of a negative number",
}


def diagnose(evidence: Evidence, source: Source, process: LearnerProcess) -> list[Finding]:
    failures = (evidence.observations[index].failure for index in evidence.failing)
    crash = next(filter(None, failures), None)
    errors = read_error(crash, source) if crash else []
    is_shape_error = any(error.name in SHAPE_ERRORS for error in errors)
    if obstacles := (not is_shape_error and errors) or results.returns_nothing(evidence, source):
        behind = _rerun_as(repairs.past(obstacles[0], source), evidence, process)
        if behind:
            return obstacles + _what_is_left(behind)
        crashed = frozenset(index for index in evidence.failing if evidence.results[index].failure)
        obstacles = [each._replace(shows_on=crashed or None) for each in obstacles]
        return obstacles + match_in_part(evidence) if process.is_alive else obstacles
    if found := _hidden_error(evidence, source, process):
        return found
    if found := results.is_hard_coded(evidence, source):
        return found
    if early := repairs.early_return(source):
        return [Finding("return-in-loop", details={"line": source.place(early)})]
    if found := _low_precision(evidence, source, process):
        return found
    if len(evidence.results) < len(evidence.cases):
        return errors
    if (matched := match(evidence)) is not None:
        return _unless_broadcast(matched, evidence, source, process)
    return (
        match_by_checker(evidence)
        or experiment(evidence, source, process)
        or [*errors, *match_in_part(evidence)]
        or results.has_wrong_form(evidence)
        or _missing_sigmoid(evidence, source)
        or _first_non_finite(evidence, source, process)
    )


def _hidden_error(evidence: Evidence, source: Source, process: LearnerProcess) -> list[Finding]:
    """The error that a catch-all `except` hides, on a case that fails."""
    unguarded = _rerun_as(repairs.without_catching_all(source), evidence, process)
    if not unguarded:
        return []
    process.reload()
    for index in evidence.failing:
        hidden = unguarded.observations[index].failure
        if hidden and hidden.line and not evidence.observations[index].failure:
            error = hidden.type if hidden.type.isidentifier() else "Exception"
            details = {"error": error, "where": source.locate(hidden.line, hidden.file)}
            finding = Finding("hidden-error", details=details, shows_on=frozenset([index]))
            return [finding, *read_error(hidden, source)]
    return []


def _first_non_finite(evidence: Evidence, source: Source, process: LearnerProcess) -> list[Finding]:
    """The line at which NumPy first makes a nan or an inf, on a case whose result holds one."""
    blown = [index for index in evidence.failing if evidence.observations[index].blew_up]
    if not (blown and process.reload()):
        return []
    call = evidence.cases[blown[0]].input.call
    strict = call._replace(setup=f"{call.setup}\nnp.seterr(all='raise', under='ignore')")
    results = process.call(PackedCalls.of([strict, Call("np.seterr(all='warn', under='ignore')")]))
    failure = results[0].failure
    if not (failure and failure.line and "ArithmeticError" in failure.bases):
        return []
    causes = (cause for sign, cause in _CAUSES.items() if sign in failure.message)
    details = {
        "where": source.locate(failure.line, failure.file),
        "cause": next(causes, _CAUSES["invalid"]),
    }
    return [Finding("not-finite", "origin", details, shows_on=frozenset(blown[:1]))]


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
    if "torch" in evidence.suite.problem.packages:  # There float32 is what is asked for.
        return []
    precise = _rerun_as(repairs.in_full_precision(source), evidence, process)
    if not precise:
        return []
    process.reload()
    if _trouble(precise) < _trouble(evidence):
        return [Finding("low-precision"), *_what_is_left(precise)]
    return _what_is_left(precise)


def _trouble(evidence: Evidence) -> int:
    return len(evidence.failing) + sum(each.blew_up for each in evidence.observations.values())


def _rerun_as(code: str | None, evidence: Evidence, process: LearnerProcess) -> Evidence | None:
    if not (code and process.reload(code)):
        return None
    repaired = rerun(evidence, process, range(len(evidence.cases)))
    return repaired if process.is_alive else None


def _what_is_left(repaired: Evidence | None) -> list[Finding]:
    if not (repaired and repaired.failing):
        return []
    return match(repaired, most=1) or []
