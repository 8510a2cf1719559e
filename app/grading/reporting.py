"""Puts outcomes into words. Only outcomes on public inputs may be passed here."""

from collections.abc import Sequence

from app.catalog.problem import Problem
from app.grading.attempt import Attempt
from app.grading.cases import Case
from app.grading.comparison import flatten
from app.grading.counterexample import Proof
from app.grading.display import describe, show
from app.grading.syntax import Source
from app.grading.verdict import CodeError, Counterexample, Status, TestResult, TestStatus
from sandbox.program import MISSING
from sandbox.protocol import Failure, Outcome

_STATUS_PRECEDENCE: tuple[Status, ...] = ("timeout", "memory", "error")
_HIDDEN_MESSAGES = {
    "failed": "The result is not what we expected.",
    "error": "Your code stopped with an error.",
    "timeout": "Time ran out during this test.",
    "memory": "Your code ran out of memory.",
    "not_run": "This test did not run.",
}
_REMARKS_ON_WARNINGS = {
    "overflow": "NumPy warned of an overflow. Your values came out right, because the `inf` "
    "vanished later on. Can you arrange the formula so that nothing overflows?",
    "divide by zero": "NumPy warned of a division by zero or a logarithm of 0. Your values came "
    "out right, but code that never forms that value is easier to trust.",
    "invalid value": "NumPy warned of an invalid value. Your results came out right, but a `nan` "
    "appeared along the way.",
}


def overall(statuses: Sequence[TestStatus]) -> Status:
    if all(status == "passed" for status in statuses):
        return "passed"
    return next((status for status in _STATUS_PRECEDENCE if status in statuses), "failed")


def public_result(case: Case, status: TestStatus, outcome: Outcome | None) -> TestResult:
    expected, got = _side_by_side(case, outcome, status) if outcome else (case.usual_text, None)
    message = observation(case, outcome) if outcome and status != "passed" else ""
    return TestResult(
        name=case.input.name,
        hidden=False,
        status=status,
        message=message or _HIDDEN_MESSAGES.get(status, ""),
        call=case.input.text,
        expected=expected,
        got=got,
    )


def hidden_result(case: Case, status: TestStatus) -> TestResult:
    message = _HIDDEN_MESSAGES.get(status, "")
    return TestResult(name=case.input.name, hidden=True, status=status, message=message)


def counterexample(proof: Proof) -> Counterexample:
    expected, got = _side_by_side(proof.case, proof.outcome, "failed")
    call = "\n".join(case.input.text for case in [*proof.earlier, proof.case])
    return Counterexample(call=call, expected=expected, got=got)


def result_text(outcome: Outcome, decimals: int = 6) -> str:
    if not outcome.failure:
        return show(outcome.value, decimals)
    error = code_error(outcome.failure)
    if outcome.failure.kind != "error" or not outcome.failure.bases:
        return f"no result: {error.message}"
    return f"raises {error.type}" + (f": {error.message}" if error.message else "")


def _side_by_side(case: Case, outcome: Outcome, status: TestStatus) -> tuple[str, str]:
    expected, got = case.usual_text, result_text(outcome)
    if status == "passed":
        return expected, got
    if _only_changes_input(case, outcome):
        return (
            f"{expected}, with {outcome.changed[0]} unchanged",
            f"{got}, but {outcome.changed[0]} was changed",
        )
    if expected == got:
        return case.expected_text(17), result_text(outcome, 17)
    return expected, got


def _only_changes_input(case: Case, outcome: Outcome) -> bool:
    is_right = case.accepted is not None and case.accepted.contains(flatten(outcome.value))
    return bool(outcome.changed) and is_right


def observation(case: Case, outcome: Outcome) -> str:
    """What is plain to see about a failed case, beyond the numbers being different."""
    if outcome.failure:
        return ""
    if case.accepted is None:
        return f"This call should raise `{case.input.raises}`."
    got = flatten(outcome.value)
    if got.layout != case.accepted.layout:
        wanted, given = describe(case.accepted.layout), describe(got.layout)
        if wanted == given:
            return f"We expected {wanted}, but with other keys, shapes or contents."
        return f"We expected {wanted}, and your code returned {given}."
    if not got.is_finite() and flatten(case.expected).is_finite():
        return "The result holds `nan` or `inf`."
    if _only_changes_input(case, outcome):
        return "The result is right, but an argument was changed."
    return ""


def code_error(failure: Failure) -> CodeError:
    name, message = failure.type, failure.message
    if name == MISSING:
        name, message = "NameError", f"name {message!r} is not defined"
    elif name == "ForbiddenImportError":
        name = "ImportError"
    elif failure.kind == "memory":
        message = message or "the code ran out of memory"
    return CodeError(type=name, message=message, line=failure.line)


def summary(tests: Sequence[TestResult], status: Status, problem: Problem) -> str:
    passed = sum(test.status == "passed" for test in tests)
    if status == "passed":
        return f"All {passed} tests passed." if passed > 1 else "The test passed."
    tally = f"{passed} of {len(tests)} tests passed."
    culprit = next((test.name for test in tests if test.status == status), None)
    limits = problem.limits
    match status:
        case _ if culprit is None:
            return "Your code could not be loaded, so no test ran."
        case "timeout":
            return f"{tally} Time ran out in “{culprit}”; the limit is {limits.cpu_seconds:g} s."
        case "memory":
            return f"{tally} Memory ran out in “{culprit}”; the limit is {limits.memory_mib} MiB."
        case "error":
            return f"{tally} Your code stopped with an error in “{culprit}”."
    return tally


def remarks_on_loading(attempt: Attempt, error: CodeError | None) -> list[str]:
    remarks = []
    for skipped in attempt.loaded.skipped:
        cause = code_error(skipped)
        if not (error and error.message == cause.message):
            remarks.append(f"Line {cause.line} was skipped: {cause.type}: {cause.message}")
    if attempt.overrun and not attempt.loaded.failure:
        where = f" at line {attempt.overrun.line}" if attempt.overrun.line else ""
        what = {"timeout": "took too long", "memory": "ran out of memory", "error": "ended Python"}
        remarks.append(
            f"Running the whole file {what[attempt.overrun.kind]}{where}, "
            "so we ran only the statements that your function needs."
        )
    return remarks


def remarks_on_style(source: Source, solution: Source, examples: Sequence[Outcome]) -> list[str]:
    """What would make a passing answer better."""
    warned = " ".join(warning for outcome in examples for warning in outcome.warnings)
    remarks = [remark for sign, remark in _REMARKS_ON_WARNINGS.items() if sign in warned][:1]
    if changed := [name for outcome in examples for name in outcome.changed]:
        remarks.append(
            f"Your function changes its argument `{changed[0]}`. That is allowed here, "
            "but a caller would not expect it."
        )
    if not solution.loops() and (loops := source.loops()):
        remarks.append(
            f"The loop on line {getattr(loops[0], 'lineno', '')} works. Operations on whole arrays "
            "could do the same job, and are much faster on large inputs."
        )
    return remarks
