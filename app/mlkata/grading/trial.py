"""Runs code on the examples, or on the learner's own call, without judging the submission."""

from mlkata.grading import remarks, reporting
from mlkata.grading.attempt import Attempt, OnSlow
from mlkata.grading.diagnosis.errors import read_error
from mlkata.grading.diagnosis.vocabulary import in_words
from mlkata.grading.suite import Suite
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import RunResult, TestResult, TestStatus
from mlkata_sandbox.protocol import Batch, Call, Outcome


def run(suite: Suite, code: str, call: str | None, on_slow: OnSlow) -> RunResult:
    """An own call gets no expected value: beside the solution, it could read the source."""
    problem, examples = suite.problem, suite.examples()
    own = call and Batch.of([Call(call, setup=problem.setup or "", sees_everything=True)])
    with Attempt(suite.sandbox, problem, code, on_slow) as attempt:
        outcomes = attempt.call(own or examples.batch)
    if call:
        tests = [_own_result(call, outcome) for outcome in outcomes]
    else:
        statuses = suite.judge(examples.cases, outcomes)
        tests = reporting.public_results(examples.cases, statuses, outcomes)

    status = reporting.overall(attempt, tests)
    crash = attempt.loaded.failure or reporting.first_crash(outcomes, [t.status for t in tests])
    error = crash and reporting.code_error(crash)
    summary = reporting.summary(attempt, tests, status, problem, noun="example")
    findings = read_error(crash, Source(code, problem.function)) if crash else []
    if call and outcomes:
        summary = "Your call stopped early." if crash else "Your call ran."
        findings = findings if crash and crash.line else []  # Else the slip is in the call.
    return RunResult(
        status=status,
        summary=summary,
        tests=tests,
        diagnoses=in_words(findings, problem),
        error=error,
        remarks=remarks.on_loading(attempt, error),
        stdout=reporting.printed(attempt, outcomes),
    )


def _own_result(call: str, outcome: Outcome) -> TestResult:
    status: TestStatus = outcome.failure.kind if outcome.failure else "passed"
    got = reporting.result_text(outcome, decimals=15)
    return TestResult(name="your call", hidden=False, status=status, call=call, got=got)
