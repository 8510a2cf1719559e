"""One submission's path: examples, then hidden tests, then an explanation if anything failed."""

from collections.abc import Sequence
from itertools import zip_longest

from app.grading import reporting
from app.grading.attempt import Attempt, OnSlow
from app.grading.cases import Case
from app.grading.counterexample import Proof
from app.grading.diagnosis.errors import read_error
from app.grading.diagnosis.vocabulary import Finding, in_words
from app.grading.explaining import Explanation, explain
from app.grading.hints import ladder_for
from app.grading.rules import is_vectorised
from app.grading.scoring import is_constant, score
from app.grading.suite import Suite
from app.grading.syntax import Source
from app.grading.verdict import RunResult, TestResult, TestStatus, Verdict
from sandbox.protocol import PRINTED_BYTES, Batch, Call, Failure, Outcome

_SCORING_ZERO = {"not-vectorised", "mutates-input", "forbidden-import", "hard-coded"}
_BROKEN_RULE = TestResult(
    name="rule: vectorised",
    hidden=False,
    status="failed",
    message="This exercise asks for no Python loop over the data.",
)


def grade(suite: Suite, code: str, seed: int, on_slow: OnSlow) -> Verdict:
    problem, examples, hidden = suite.problem, suite.examples(), suite.hidden(seed)
    source = Source(code, problem.function)
    growing = suite.growing() if "vectorised" in problem.rules else None
    with Attempt(suite.sandbox, problem, code, on_slow) as attempt:
        shown = attempt.call(examples.batch)
        grown = attempt.call(growing) if growing else []
        # From here on the child knows hidden inputs, so nothing it says reaches the learner.
        secret = attempt.call(hidden.batch)
    if grown and not (secret or attempt.is_alive):
        secret = grown[-1:]  # What ended the child on that input stands for the first hidden one.

    cases = [*examples.cases, *hidden.cases]
    statuses = suite.judge(cases, shown + secret)
    shown_statuses, secret_statuses = (
        statuses[: len(examples.cases)],
        statuses[len(examples.cases) :],
    )
    tests = _public_results(examples.cases, shown_statuses, shown)
    tests += map(reporting.hidden_result, hidden.cases, secret_statuses)
    findings: list[Finding] = []
    if growing and shown and not is_vectorised(source, grown):
        tests.append(_BROKEN_RULE)
        findings.append(Finding("not-vectorised"))
    if "keep-inputs" in problem.rules and any(outcome.changed for outcome in shown + secret):
        findings.append(Finding("mutates-input"))

    failure = attempt.loaded.failure
    status = failure.kind if failure else reporting.overall([test.status for test in tests])
    verdict = Verdict(
        problem=problem.slug,
        problem_version=problem.version,
        passed=status == "passed",
        status=status,
        score=1.0,
        summary=reporting.summary(tests, status, problem),
        tests=tests,
        stdout=_printed(attempt, shown),
    )
    if verdict.passed:
        verdict.remarks = reporting.remarks_on_loading(attempt, None)
        verdict.remarks += reporting.remarks_on_style(source, suite.solution, shown)
        return verdict

    if failure:
        explanation = Explanation(findings=read_error(failure, source), crash=failure)
    elif len(shown) + len(secret) <= len(examples.cases) and not attempt.is_alive:
        # An example ended the child. Finding that out again would double the wait.
        explanation = Explanation(_proof_of_ending(examples.cases, shown), crash=shown[-1].failure)
    elif set(statuses) == {"passed"}:
        explanation = Explanation()
    else:
        explanation = explain(suite, source, seed, attempt.overrun, on_slow)
    crash = explanation.crash or _first_crash(shown, shown_statuses)
    findings = [*explanation.findings, *findings]
    if stray := _stray_statement(attempt):
        crash, findings = stray, read_error(stray, source)
    _add_feedback(verdict, suite, explanation.proof, findings, crash)
    verdict.remarks = reporting.remarks_on_loading(attempt, verdict.error)

    scored = (hidden.cases, secret, secret_statuses) if hidden.cases else (cases, shown, statuses)
    verdict.score = 0.0 if any(each.name in _SCORING_ZERO for each in findings) else score(*scored)
    if not findings and is_constant(shown + secret):
        verdict.summary += " Your code returns the same value whatever the input."
    return verdict


def _add_feedback(
    verdict: Verdict,
    suite: Suite,
    proof: Proof | None,
    findings: Sequence[Finding],
    crash: Failure | None,
) -> None:
    verdict.diagnoses = in_words(findings, suite.problem)
    verdict.error = reporting.code_error(crash) if crash else None
    if proof:
        verdict.counterexample = reporting.counterexample(proof)
    if not findings:
        failed = list(
            dict.fromkeys(
                t.name.partition(", size")[0] for t in verdict.tests if t.status == "failed"
            )
        )
        seen = reporting.observation(proof.case, proof.outcome) if proof else ""
        if 0 < len(failed) <= 2:
            seen += f" The difference shows in “{'” and “'.join(failed)}”."
        verdict.summary = f"{verdict.summary} {seen.strip()}".strip()
    ladder = ladder_for(suite.problem, verdict)
    verdict.hint = ladder.hint(1) if ladder.rungs else None


def run(suite: Suite, code: str, call: str | None, on_slow: OnSlow) -> RunResult:
    """The learner's own call never runs beside the solution, whose source it could then read."""
    problem = suite.problem
    own = Batch.of([Call(call, setup=problem.setup or "", sees_everything=True)]) if call else None
    with Attempt(suite.sandbox, problem, code, on_slow) as attempt:
        outcomes = attempt.call(own or suite.examples().batch)
    if own:
        tests = [_own_result(str(call), outcome) for outcome in outcomes]
    else:
        cases = suite.examples().cases
        tests = _public_results(cases, suite.judge(cases, outcomes), outcomes)
    statuses = [test.status for test in tests]
    failure = attempt.loaded.failure
    status = failure.kind if failure else reporting.overall(statuses)
    crash = failure or _first_crash(outcomes, statuses)
    error = reporting.code_error(crash) if crash else None
    findings = (
        read_error(crash, Source(code, problem.function))
        if crash and (crash.line or not own)
        else []
    )
    summary = reporting.summary(tests, status, problem).replace("test", "example", 1)
    return RunResult(
        status=status,
        summary=summary
        if not own or failure
        else "Your call stopped early."
        if crash
        else "Your call ran.",
        tests=tests,
        diagnoses=in_words(findings, problem),
        error=error,
        remarks=reporting.remarks_on_loading(attempt, error),
        stdout=_printed(attempt, outcomes),
    )


def _own_result(call: str, outcome: Outcome) -> TestResult:
    status: TestStatus = outcome.failure.kind if outcome.failure else "passed"
    got = reporting.result_text(outcome, decimals=15)
    return TestResult(name="your call", hidden=False, status=status, call=call, got=got)


def _public_results(
    cases: Sequence[Case], statuses: Sequence[TestStatus], outcomes: Sequence[Outcome]
) -> list[TestResult]:
    return [reporting.public_result(*each) for each in zip_longest(cases, statuses, outcomes)]


def _printed(attempt: Attempt, outcomes: Sequence[Outcome]) -> str:
    text = attempt.loaded.printed + "".join(outcome.printed for outcome in outcomes)
    return text[: PRINTED_BYTES + 100]


def _first_crash(outcomes: Sequence[Outcome], statuses: Sequence[TestStatus]) -> Failure | None:
    crashes = (
        o.failure for o, status in zip(outcomes, statuses, strict=False) if status != "passed"
    )
    return next(filter(None, crashes), None)


def _proof_of_ending(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Proof | None:
    last = outcomes[-1]
    return (
        Proof(cases[len(outcomes) - 1], last)
        if last.failure and last.failure.is_this_calls_own
        else None
    )


def _stray_statement(attempt: Attempt) -> Failure | None:
    """A `return` that slipped out of its function parses, and fails only when compiled."""
    return next(
        (each for each in attempt.loaded.skipped if "'return' outside" in each.message), None
    )
