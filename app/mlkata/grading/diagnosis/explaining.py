"""Explains a failure on public inputs, in a child that never saw the hidden ones."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from mlkata.grading.diagnosis.counterexample import FailingCase, find_failing_case
from mlkata.grading.diagnosis.diagnose import diagnose
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source
from mlkata_sandbox.api import SandboxError
from mlkata_sandbox.protocol import Failure

log = logging.getLogger(__name__)


@dataclass
class Explanation:
    failing_case: FailingCase | None = None
    findings: Sequence[Finding] = ()
    crash: Failure | None = None


def explain(suite: Suite, source: Source, seed: int, overrun: Failure | None) -> Explanation:
    """The verdict is decided already, and stands even if explaining it goes wrong."""
    explanation = Explanation()
    try:
        public = suite.public()
        with LearnerProcess(suite.sandbox, suite.problem, source.code, overrun) as process:
            outcomes = process.call(public.batch)
            evidence = Evidence(suite, outcomes, suite.judge(public.cases, outcomes))
            if failing_case := find_failing_case(suite, process, outcomes, evidence.failing, seed):
                explanation = Explanation(failing_case, crash=failing_case.outcome.failure)
            if failing_case and failing_case.earlier:
                explanation.findings = [Finding("keeps-state")] * ("random" not in source.text)
            elif evidence.failing:
                explanation.findings = diagnose(evidence, source, process)
    except SandboxError:
        raise
    except Exception:
        log.warning("Could not explain a failure in %s", suite.problem.slug, exc_info=True)
    return explanation
