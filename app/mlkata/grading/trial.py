"""Runs code on the examples, or on the learner's own call, without judging the submission."""

from mlkata.code import Code
from mlkata.grading import remarks, reporting
from mlkata.grading.diagnosis.errors import read_error
from mlkata.grading.diagnosis.vocabulary import in_words
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import RunResult, TestResult, TestStatus
from mlkata_sandbox.protocol import Call, CallResult, PackedCalls


def run(suite: Suite, code: Code, call: str | None) -> RunResult:
    """An own call gets no expected value: beside the solution, it could read the source."""
    problem, examples = suite.problem, suite.examples()
    own = call and PackedCalls.of([Call(call, setup=problem.setup or "", sees_everything=True)])
    with LearnerProcess(suite.sandbox, problem, code) as process:
        outcomes = process.call(own or examples.batch)
    if call:
        tests = [_own_result(call, outcome) for outcome in outcomes]
    else:
        statuses = suite.judge(examples.cases, outcomes)
        tests = reporting.public_results(examples.cases, statuses, outcomes)

    status = reporting.overall(process, tests)
    crash = process.loaded.failure or reporting.first_crash(outcomes, [t.status for t in tests])
    source = Source(code, problem.function)
    error = crash and reporting.code_error(crash, source)
    summary = reporting.summary(process, tests, status, problem, noun="example")
    findings = read_error(crash, source) if crash else []
    if call and outcomes:
        summary = "Your call stopped early." if crash else "Your call ran."
        findings = findings if crash and crash.line else []  # Else the slip is in the call.
    return RunResult(
        status=status,
        summary=summary,
        tests=tests,
        diagnoses=in_words(findings, problem),
        error=error,
        remarks=remarks.on_loading(process, source, error),
        stdout=reporting.printed(process, outcomes),
    )


def _own_result(call: str, outcome: CallResult) -> TestResult:
    status: TestStatus = outcome.failure.kind if outcome.failure else "passed"
    got = reporting.result_text(outcome, decimals=15)
    return TestResult(name="your call", hidden=False, status=status, call=call, got=got)
