"""Grades a submission, from top to bottom.

Each part of the problem is graded in a child of its own: the examples, then the hidden tests. The
results are judged here, outside that child. A failure is explained in a second child, on public
inputs. The parts' verdicts are then put together.
"""

import logging
import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import filterfalse
from typing import TypeVar

from mlkata.catalog.defects import DefectError
from mlkata.catalog.parts import coded_parts
from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading import plots, remarks, reporting
from mlkata.grading.combining import (
    combined_run,
    combined_verdict,
    examples_without_results,
    in_part,
)
from mlkata.grading.diagnosis import explaining
from mlkata.grading.diagnosis.counterexample import FailingCase
from mlkata.grading.diagnosis.errors import read_error
from mlkata.grading.diagnosis.explaining import Explanation, explain
from mlkata.grading.diagnosis.other_parts import allowing_for, used_by
from mlkata.grading.diagnosis.vocabulary import Finding, in_words
from mlkata.grading.hints import mistake_ladder
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.locating.places import Located
from mlkata.grading.programs import own_work
from mlkata.grading.rules import broken_rules
from mlkata.grading.running import run_call, run_examples
from mlkata.grading.scoring import (
    is_constant,
    is_stub,
    results_of_stubs,
    share_earned,
    share_on_fresh_inputs,
)
from mlkata.grading.suite.judging import JudgedCall
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source
from mlkata.grading.tracing import TracedRun, trace_call, trace_example
from mlkata.grading.verdict import Picture, RunResult, Verdict, WorkedExample
from mlkata_sandbox.api import (
    ChildLostError,
    MissingLibraryError,
    Sandbox,
    is_known_library,
    require_libraries,
)

log = logging.getLogger(__name__)

Result = TypeVar("Result")

OUR_FAULT = "Something went wrong on our side, so your code was not judged. Please try again."
_SUITES_KEPT = 96  # A prepared suite takes 1.2 MB on average.
_EARNING_NOTHING = {"forbidden-import", "hard-coded"}
_TRIES = 20  # Enough to get past every spare child, should all have been killed.


class Grader:
    """The way in to grading. It is blocking and thread-safe, and keeps each problem's suite."""

    def __init__(self, sandbox: Sandbox, allowed_packages: Iterable[str] = ()) -> None:
        self._allowed_packages = {"numpy", *allowed_packages}
        self._sandbox = sandbox
        self._cached_suite = lru_cache(_SUITES_KEPT)(lambda problem: Suite(problem, sandbox))
        self._lock = threading.Lock()

    def grade(self, problem: Problem, code: Code | str, seed: int) -> Verdict:
        """Never raises: a fault of ours, or of the problem's author, is a `grader_error`."""
        try:
            work, verdicts, failing = own_work(problem, code), {}, set[str]()
            for part, own in coded_parts(problem):
                grade = partial(grade_part, self.suite(own), work, seed, failing=failing)
                verdicts[part.id] = _retried(grade)
                if not verdicts[part.id].passed:
                    failing.update(part.names)
            return combined_verdict(problem, verdicts)
        except Exception as error:
            return Verdict(
                problem=problem.slug,
                problem_version=problem.version,
                status="grader_error",
                score=None,
                summary=_reported(problem, error),
            )

    def run(self, problem: Problem, code: Code | str, call: str | None = None) -> RunResult:
        """Runs the examples of every part, or else the learner's own call."""
        try:
            if call and call.strip():
                return _retried(
                    partial(run_call, self.suite(problem), own_work(problem, code), call.strip())
                )
            parts = coded_parts(problem)
            results = {
                part.id: _retried(partial(run_examples, self.suite(own), own_work(problem, code)))
                for part, own in [each for each in parts if each[1].examples] or parts[:1]
            }
            return combined_run(problem, results)
        except Exception as error:
            return RunResult(status="grader_error", summary=_reported(problem, error))

    def trace(
        self,
        problem: Problem,
        code: Code | str,
        call: str | None = None,
        example: int | None = None,
    ) -> TracedRun:
        """A run, with what each line computed in the learner's own call or in one example."""
        result, work = self.run(problem, code, call), own_work(problem, code)
        if result.status == "grader_error":
            return TracedRun(**vars(result))
        try:
            if call and call.strip():
                return _retried(
                    partial(trace_call, self.suite(problem), work, call.strip(), result)
                )
            return _retried(partial(trace_example, self.suite, problem, work, example, result))
        except Exception as error:
            return TracedRun(status="grader_error", summary=_reported(problem, error))

    def locate(self, problem: Problem, code: Code | str, seed: int) -> Located | None:
        """The faulty places of failing code, or None when we are not sure. It never raises.

        This takes many times as long as a verdict, and its result is for staff, or to be given
        to the learner by degrees.
        """
        from mlkata.grading.locating.locate import locate  # Most processes never need it.

        def passes(suite: Suite, edited: Code) -> bool:
            return grade_part(suite, edited, seed, explains=False).passed

        try:
            suites = {
                part.id if problem.parts else None: self.suite(own)
                for part, own in coded_parts(problem)
            }
            return _retried(partial(locate, suites, own_work(problem, code), passes))
        except Exception as error:
            _reported(problem, error)
            return None

    def plot(self, problem: Problem, code: Code | str) -> Picture:
        return _retried(lambda: plots.draw(self.suite(problem), own_work(problem, code)))

    def examples(self, problem: Problem) -> list[WorkedExample]:
        """Every part's examples, with the results that the solution gives.

        Whoever reads these may soon submit, so the problem's libraries are warmed up.
        """
        try:
            return [
                example
                for part, own in coded_parts(problem)
                for example in in_part(problem, part.id, self._worked_examples(own))
            ]
        except MissingLibraryError as error:
            return examples_without_results(problem, str(error))

    def _worked_examples(self, problem: Problem) -> list[WorkedExample]:
        suite = self.suite(problem)
        self._sandbox.warm(problem.packages)
        cases = _retried(suite.examples).cases
        return [
            WorkedExample(
                call=case.input.text,
                expected=case.expected_text(15 if isinstance(case.expected, float) else 6),
                note=example.note,
            )
            for case, example in zip(cases, problem.examples, strict=True)
        ]

    def preparations(self, problem: Problem, seed: int) -> list[Callable[[], object]]:
        """Steps that make in advance what the problem's first verdicts would have to wait for."""
        suites = [self.suite(own) for _, own in coded_parts(problem)]
        steps: list[Callable[[], object]] = []
        for suite in suites:
            steps += [partial(suite.has_few_answers, seed), suite.growth_calls]
            steps += [partial(results_of_stubs, suite, seed)]
        return steps + [step for suite in suites for step in explaining.preparations(suite)]

    def suite(self, problem: Problem) -> Suite:
        require_libraries(problem.packages)
        others = set(problem.packages) - self._allowed_packages
        if package := min(filterfalse(is_known_library, others), default=None):
            message = f"{package} is not allowed here; start mlkata with --allow-package {package}"
            raise DefectError.at(["packages"], message)
        with self._lock:
            return self._cached_suite(problem)


def grade_part(
    suite: Suite, code: Code, seed: int, *, explains: bool = True, failing: Collection[str] = ()
) -> Verdict:
    """The verdict on one part, whose own problem the suite is made from.

    `failing` names what the earlier parts that did not pass grade. It affects only the feedback.
    """
    problem, examples, hidden = suite.problem, suite.examples(), suite.hidden(seed)
    growth_calls = suite.growth_calls()
    with LearnerProcess(suite.sandbox, problem, code) as process:
        on_examples = process.call(examples.packed)
        on_growth = process.call(growth_calls)
        # If one of those extra calls ended the child, the first hidden test takes the blame.
        ending = [] if process.is_alive else on_growth[-1:]
        # From here on the child knows hidden inputs, so nothing it says reaches the learner.
        on_hidden = ending or process.call(hidden.packed)
    public, secret = (
        suite.judged(examples.cases, on_examples),
        suite.judged(hidden.cases, on_hidden),
    )

    failed = {(each.file, each.line or 0) for each in process.loaded.skipped}
    source = Source(code, problem.function, variables=problem.variables, failed=failed)
    broken = broken_rules(suite, source, seed, on_growth, on_examples + on_hidden)
    tests = [
        *map(reporting.public_result, public),
        *map(reporting.hidden_result, secret),
        *map(reporting.broken_rule, broken),
    ]
    score = share_earned(secret or public)
    if score and not broken and suite.has_few_answers(seed):
        fresh_score = share_on_fresh_inputs(suite, code, seed)
        if fresh_score < score:
            score = fresh_score
            tests.append(reporting.failure_on_fresh_inputs())
    status = reporting.overall(process, tests)
    summary = reporting.summary(process, tests, status, problem)

    if not explains:
        explanation, style = Explanation(), []
    elif status == "passed":
        explanation, style = Explanation(), remarks.on_style(source, suite.solution, on_examples)
    else:
        explanation = _explanation(suite, source, seed, process, public, secret)
        style = remarks.on_reassignment(source)
        is_cheating = any(finding.name in _EARNING_NOTHING for finding in explanation.findings)
        if broken or is_cheating or (score and is_stub(suite, secret or public, seed)):
            score = 0.0
        if helpers := used_by(source, failing):
            explanation.findings = allowing_for(helpers, explanation.findings, problem)
        if broken:
            summary += " A rule was broken, so the score is 0."
        elif not explanation.findings:
            constant = is_constant(on_examples + on_hidden)
            summary += reporting.what_we_saw(tests, is_constant=constant)
        if helpers and not explanation.findings and not broken:
            summary += f" This part uses “{helpers[0]}”, which does not pass yet, so start there."

    diagnoses = in_words([*explanation.findings, *broken], problem)
    ladder = mistake_ladder(problem, diagnoses)
    crash = explanation.crash or reporting.first_crash(public)
    error = crash and reporting.code_error(crash, source)
    failing_case = explanation.failing_case
    return Verdict(
        problem=problem.slug,
        problem_version=problem.version,
        passed=status == "passed",
        status=status,
        score=score,
        summary=summary,
        tests=tests,
        diagnoses=diagnoses,
        counterexample=failing_case and reporting.counterexample(failing_case, source),
        hint=ladder.hint(1) if ladder.rungs and status != "passed" else None,
        error=error,
        remarks=[*remarks.on_loading(process, source, error), *style],
        stdout=reporting.printed(process, on_examples),
    )


def _explanation(
    suite: Suite,
    source: Source,
    seed: int,
    process: LearnerProcess,
    public: Sequence[JudgedCall],
    secret: Sequence[JudgedCall],
) -> Explanation:
    """Why a part failed. A second child is used only when the first leaves that open."""
    # A `return` that slipped out of its function parses, and fails only when compiled.
    strays = (each for each in process.loaded.skipped if "'return' outside" in each.message)
    if failure := process.loaded.failure or next(strays, None):
        return Explanation(findings=read_error(failure, source), crash=failure)
    if suite.problem.is_variable:  # Any failing input would show the answer.
        is_unset = all(call.result and call.result.value is None for call in secret)
        return Explanation(findings=[Finding("not-implemented", "variable")] if is_unset else [])
    ran = [(call.case, call.result) for call in public if call.result]
    if ran and not process.is_alive and not any(call.result for call in secret):
        # An example ended the child. Finding that out again would double the wait.
        last = FailingCase(*ran[-1])
        failure = last.result.failure
        is_to_blame = failure and failure.is_this_calls_own
        findings = read_error(failure, source) if failure else []
        return Explanation(last if is_to_blame else None, findings, failure)
    only_breaks_a_rule = all(call.status == "passed" for call in [*public, *secret])
    if only_breaks_a_rule and not suite.has_few_answers(seed):
        return Explanation()
    explanation = explain(suite, source, seed, process.overrun)
    if not explanation.failing_case and any(call.status == "timeout" for call in secret):
        return Explanation(findings=explanation.findings or [Finding("out-of-time", "slow")])
    return explanation


def _retried(work: Callable[[], Result]) -> Result:
    for _ in range(_TRIES - 1):
        try:
            return work()
        except ChildLostError as error:
            log.warning("Trying again: %s", error)
    return work()


def _reported(problem: Problem, error: Exception) -> str:
    """Logs why nothing could be judged, and returns what the learner is told."""
    if isinstance(error, MissingLibraryError):
        return str(error)
    if isinstance(error, DefectError):
        log.error("The problem %s is broken: %s. Run `mlkata check` on it.", problem.slug, error)
    else:
        log.error("Could not grade %s", problem.slug, exc_info=error)
    return OUR_FAULT
