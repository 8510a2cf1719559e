"""One submission's path: examples, then hidden tests, then an explanation if anything failed."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlkata.code import Code
from mlkata.grading import remarks, reporting
from mlkata.grading.diagnosis.counterexample import FailingCase
from mlkata.grading.diagnosis.errors import read_error
from mlkata.grading.diagnosis.explaining import Explanation, explain
from mlkata.grading.diagnosis.vocabulary import in_words
from mlkata.grading.hints import ladder_for
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.rules import broken_rules
from mlkata.grading.scoring import is_constant, score
from mlkata.grading.suite.cases import Case
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source
from mlkata.grading.verdict import TestStatus, Verdict
from mlkata_sandbox.protocol import CallResult


@dataclass(frozen=True)
class _Results:
    cases: Sequence[Case]
    outcomes: list[CallResult]
    """Fewer than the cases, if the child ended."""
    statuses: list[TestStatus]


def grade(suite: Suite, code: Code, seed: int) -> Verdict:
    problem, examples, hidden = suite.problem, suite.examples(), suite.hidden(seed)
    growth_calls = suite.growth_calls()
    with LearnerProcess(suite.sandbox, problem, code) as process:
        on_examples = process.call(examples.batch)
        on_growth = process.call(growth_calls)
        # If one of those extra calls ended the child, the first hidden test takes the blame.
        ending = [] if process.is_alive else on_growth[-1:]
        # From here on the child knows hidden inputs, so nothing it says reaches the learner.
        on_hidden = ending or process.call(hidden.batch)
    public = _Results(examples.cases, on_examples, suite.judge(examples.cases, on_examples))
    secret = _Results(hidden.cases, on_hidden, suite.judge(hidden.cases, on_hidden))

    source = Source(code, problem.function)
    broken = broken_rules(problem, source, on_growth, on_examples + on_hidden)
    tests = [
        *reporting.public_results(public.cases, public.statuses, public.outcomes),
        *map(reporting.hidden_result, secret.cases, secret.statuses),
        *(reporting.broken_rule(finding) for finding in broken),
    ]
    status = reporting.overall(process, tests)
    verdict = Verdict(
        problem=problem.slug,
        problem_version=problem.version,
        passed=status == "passed",
        status=status,
        score=1.0,
        summary=reporting.summary(process, tests, status, problem),
        tests=tests,
        stdout=reporting.printed(process, on_examples),
    )
    if verdict.passed:
        verdict.remarks = remarks.on_loading(process, source, None)
        verdict.remarks += remarks.on_style(source, suite.solution, on_examples)
        return verdict

    explanation = _known_cause(process, source, public, secret)
    explanation = explanation or explain(suite, source, seed, process.overrun)
    findings = [*explanation.findings, *broken]
    scored = secret if hidden.cases else public
    verdict.score = score(scored.cases, scored.outcomes, scored.statuses, findings)
    verdict.diagnoses = in_words(findings, problem)
    if explanation.failing_case:
        verdict.counterexample = reporting.counterexample(explanation.failing_case)
    if crash := explanation.crash or reporting.first_crash(public.outcomes, public.statuses):
        verdict.error = reporting.code_error(crash, source)
    verdict.remarks = remarks.on_loading(process, source, verdict.error)
    if not findings:
        constant = is_constant(on_examples + on_hidden)
        verdict.summary += reporting.what_we_saw(
            tests, explanation.failing_case, is_constant=constant
        )
    ladder = ladder_for(problem, verdict)
    verdict.hint = ladder.hint(1) if ladder.rungs else None
    return verdict


def _known_cause(
    process: LearnerProcess, source: Source, public: _Results, secret: _Results
) -> Explanation | None:
    """An explanation that needs no second child."""
    # A `return` that slipped out of its function parses, and fails only when compiled.
    strays = (each for each in process.loaded.skipped if "'return' outside" in each.message)
    if failure := process.loaded.failure or next(strays, None):
        return Explanation(findings=read_error(failure, source), crash=failure)
    if not process.is_alive and not secret.outcomes:
        # An example ended the child. Finding that out again would double the wait.
        case, last = public.cases[len(public.outcomes) - 1], public.outcomes[-1]
        is_to_blame = last.failure and last.failure.is_this_calls_own
        return Explanation(FailingCase(case, last) if is_to_blame else None, crash=last.failure)
    if set(public.statuses + secret.statuses) == {"passed"}:
        return Explanation()
    return None
