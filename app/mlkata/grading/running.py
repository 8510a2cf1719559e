"""Runs code on the examples, or on the learner's own call, without judging the submission."""

import ast
import re
from collections.abc import Sequence

from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading import remarks, reporting
from mlkata.grading.diagnosis.errors import read_error
from mlkata.grading.diagnosis.vocabulary import in_words
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import RunResult, TestResult, TestStatus
from mlkata_sandbox.names import bound_names
from mlkata_sandbox.protocol import Call, CallResult, Failure, PackedCalls


def run_examples(suite: Suite, code: Code) -> RunResult:
    problem, examples = suite.problem, suite.examples()
    with LearnerProcess(suite.sandbox, problem, code) as process:
        results = process.call(examples.packed)
    calls = suite.judged(examples.cases, results)
    tests = [reporting.public_result(call) for call in calls]
    status = reporting.overall(process, tests)
    summary = reporting.summary(process, tests, status, problem, noun="example")
    crash = process.loaded.failure or reporting.first_crash(calls)
    return _result(suite, process, results, tests, summary, crash)


def run_call(suite: Suite, code: Code, call: str) -> RunResult:
    """Runs the learner's own call, which needs only those graded functions that it names.

    That call is never run against the solution, because it could print the solution's source.
    """
    problem, own = own_call(suite.problem, call)
    with LearnerProcess(suite.sandbox, problem, code) as process:
        results = process.call(PackedCalls.of([own]))
    tests = [_own_test(call, result) for result in results]
    if crash := process.loaded.failure:
        summary = reporting.summary(process, tests, crash.kind, problem)
    else:
        crash = results[0].failure
        summary = "Your call stopped early." if crash else "Your call ran."
    return _result(suite, process, results, tests, summary, crash)


def own_call(problem: Problem, call: str) -> tuple[Problem, Call]:
    """The problem with only the graded names that a learner's call uses, and the call to send."""
    statements = Source(call, ()).tree.body
    named = set(re.findall(r"\w+", call))
    wanted = tuple(name for name in problem.function if name in named)
    if statements and isinstance(statements[-1], ast.Assign | ast.AugAssign | ast.AnnAssign):
        shown = ", ".join(sorted(bound_names(statements[-1])))
    else:
        shown = ""
    own = Call(f"{call}\n{shown}", setup=problem.setup or "", sees_everything=True)
    return problem.changed(function=wanted), own


def _result(
    suite: Suite,
    process: LearnerProcess,
    results: Sequence[CallResult],
    tests: list[TestResult],
    summary: str,
    crash: Failure | None,
) -> RunResult:
    source = Source(process.code, suite.problem.function)
    error = crash and reporting.code_error(crash, source)
    is_in_own_call = crash and not crash.line and any(it.expected is None for it in tests)
    findings = read_error(crash, source) if crash and not is_in_own_call else []
    warnings = dict.fromkeys(warning for result in results for warning in result.warnings)
    return RunResult(
        status=reporting.overall(process, tests),
        summary=summary,
        tests=tests,
        diagnoses=in_words(findings, suite.problem),
        error=error,
        remarks=[
            *remarks.on_loading(process, source, error),
            *(f"NumPy warned: `{warning.replace('`', '')}`." for warning in warnings),
        ],
        stdout=reporting.printed(process, results),
    )


def _own_test(call: str, result: CallResult) -> TestResult:
    status: TestStatus = result.failure.kind if result.failure else "passed"
    got = reporting.result_text(result, decimals=15)
    return TestResult(name="your call", hidden=False, status=status, call=call, got=got)
