"""Puts results into words. Only results on public inputs may be passed here."""

import math
from collections.abc import Sequence
from functools import lru_cache

from mlkata.catalog.problem import Problem
from mlkata.grading.comparison import flatten
from mlkata.grading.diagnosis.counterexample import FailingCase
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.differences import first_difference
from mlkata.grading.display import show
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.judging import JudgedCall
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import CodeError, Counterexample, Status, TestResult, TestStatus
from mlkata_sandbox.protocol import FORBIDDEN, MISSING, PRINTED_BYTES, CallResult, Failure

_LONGEST_QUOTED_LINE = 200
_STATUS_PRECEDENCE: tuple[Status, ...] = ("timeout", "memory", "error")
_MESSAGES = {
    "failed": "Your code did not do what this test expects.",
    "error": "Your code stopped with an error.",
    "timeout": "Time ran out during this test.",
    "memory": "Your code ran out of memory.",
    "not_run": "This test did not run.",
}
_RULES = {
    "not-vectorised": ("vectorised", "This exercise asks for no Python loop over the data."),
    "mutates-input": ("inputs unchanged", "This exercise asks you to leave the arguments alone."),
    "forbidden-function": ("write it yourself", "This exercise forbids some library functions."),
}


def overall(process: LearnerProcess, tests: Sequence[TestResult]) -> Status:
    if process.loaded.failure:
        return process.loaded.failure.kind
    statuses = {test.status for test in tests}
    if statuses <= {"passed"}:
        return "passed"
    return next((status for status in _STATUS_PRECEDENCE if status in statuses), "failed")


def public_result(call: JudgedCall) -> TestResult:
    case, result, status, _ = call
    expected, got = _side_by_side(case, result, status) if result else (case.usual_text, None)
    message = _observation(case, result) if result and status != "passed" else ""
    return TestResult(
        name=case.input.name,
        hidden=False,
        status=status,
        message=message if status == "failed" else _MESSAGES.get(status, ""),
        call=case.input.text,
        expected=expected,
        got=got,
    )


def hidden_result(call: JudgedCall) -> TestResult:
    if 0 < call.credit < 1:
        message = f"Your result earns {math.floor(call.credit * 100 + 1e-6)}% of this test."
        return TestResult(name=call.case.input.name, hidden=True, status="failed", message=message)
    return _hidden_result(call.case.input.name, call.status)


@lru_cache(maxsize=8192)
def _hidden_result(name: str, status: TestStatus) -> TestResult:
    return TestResult(name=name, hidden=True, status=status, message=_MESSAGES.get(status, ""))


def broken_rule(finding: Finding) -> TestResult:
    name, message = _RULES[finding.name]
    message += " Code that breaks this rule scores 0."
    return TestResult(name=f"rule: {name}", hidden=False, status="failed", message=message)


def failure_on_fresh_inputs() -> TestResult:
    name = "the same tests on new inputs"
    return TestResult(name=name, hidden=True, status="failed", message=_MESSAGES["failed"])


def printed(process: LearnerProcess, results: Sequence[CallResult]) -> str:
    text = process.loaded.printed + "".join(result.printed for result in results)
    return text[: PRINTED_BYTES + 100]  # The child cuts it too, unless it was tampered with.


def first_crash(calls: Sequence[JudgedCall]) -> Failure | None:
    failures = (call.result.failure for call in calls if call.result and call.status != "passed")
    return next(filter(None, failures), None)


def counterexample(failing_case: FailingCase, source: Source) -> Counterexample:
    expected, got = _side_by_side(failing_case.case, failing_case.result, "failed")
    call = "\n".join(case.input.text for case in [*failing_case.earlier, failing_case.case])
    note = _observation(failing_case.case, failing_case.result, source)
    return Counterexample(call=call, expected=expected, got=got, note=note)


def result_text(result: CallResult, decimals: int = 6) -> str:
    if not result.failure:
        return show(result.value, decimals)
    error = code_error(result.failure)
    if result.failure.kind != "error" or not result.failure.bases:
        return f"no result: {error.message}"
    return f"raises {error.type}" + (f": {error.message}" if error.message else "")


def _side_by_side(case: Case, result: CallResult, status: TestStatus) -> tuple[str, str]:
    expected, got = case.usual_text, result_text(result)
    if status == "passed":
        return expected, got
    if _only_changes_input(case, result):
        return (
            f"{expected}, with {result.changed[0]} unchanged",
            f"{got}, but {result.changed[0]} was changed",
        )
    if expected == got:
        return case.expected_text(17), result_text(result, 17)
    return expected, got


def _only_changes_input(case: Case, result: CallResult) -> bool:
    is_right = case.accepted is not None and case.accepted.contains(flatten(result.value))
    return bool(result.changed) and is_right


def _observation(case: Case, result: CallResult, source: Source | None = None) -> str:
    """What is plain to see about a failed case, beyond the numbers being different."""
    if result.failure:
        return ""
    if case.accepted is None:
        return f"This call should raise `{case.input.raises}`."
    if _only_changes_input(case, result):
        return "The result is right, but an argument was changed."
    got = flatten(result.value)
    if difference := first_difference(case, result.value, source):
        return difference
    if not got.is_finite() and flatten(case.expected).is_finite():
        return "The result holds `nan` or `inf`."
    return ""


def code_error(failure: Failure, source: Source | None = None) -> CodeError:
    """The failure as the learner is told it, with its place if `source` is given."""
    name, message = failure.type, failure.message
    if name == MISSING:
        name, message = "NameError", f"name {message!r} is not defined"
    elif name == FORBIDDEN:
        name = "ImportError"
    elif failure.kind == "memory":
        message = message or "the code ran out of memory"
    if not (source and failure.line):
        return CodeError(type=name, message=message)
    line_text = source.line(failure.line, failure.file).strip()[:_LONGEST_QUOTED_LINE]
    return CodeError(
        type=name,
        message=message,
        line_text=line_text,
        **vars(source.locate(failure.line, failure.file)),
    )


def summary(
    process: LearnerProcess,
    tests: Sequence[TestResult],
    status: Status,
    problem: Problem,
    noun: str = "test",
) -> str:
    if failure := process.loaded.failure:
        cause = code_error(failure).message.rstrip()
        ending = "" if cause.endswith((".", "?", "!")) else "."
        return f"Your code could not be loaded, so nothing was run: {cause}{ending}"
    passed = sum(test.status == "passed" for test in tests)
    if not tests:
        return "Your code ran."
    if status == "passed":
        return f"All {passed} {noun}s passed." if passed > 1 else f"The {noun} passed."
    tally = f"{passed} of {len(tests)} {noun}s passed."
    culprit = next((test.name for test in tests if test.status == status), None)
    limits = problem.limits
    match status:
        case "timeout":
            return f"{tally} Time ran out in “{culprit}”; the limit is {limits.cpu_seconds:g} s."
        case "memory":
            return f"{tally} Memory ran out in “{culprit}”; the limit is {limits.memory_mib} MiB."
        case "error":
            return f"{tally} Your code stopped with an error in “{culprit}”."
    return tally


def what_we_saw(
    tests: Sequence[TestResult],
    *,
    is_constant: bool,
) -> str:
    """Sentences to follow the summary, when we cannot name the mistake."""
    sentences = []
    if is_constant:
        sentences.append("Your code returns the same value whatever the input.")
    failed = {test.name.partition(", size")[0]: 0 for test in tests if test.status == "failed"}
    if 0 < len(failed) <= 2:
        sentences.append(f"The difference shows in “{'” and “'.join(failed)}”.")
    return "".join(f" {sentence}" for sentence in sentences if sentence)
