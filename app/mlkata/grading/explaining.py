"""Explains a failure on public inputs, in a child that never saw the hidden ones."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from mlkata.grading.attempt import Attempt, OnSlow
from mlkata.grading.counterexample import Proof, find_proof
from mlkata.grading.diagnosis.diagnose import diagnose
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.suite import Suite
from mlkata.grading.syntax import Source
from mlkata_sandbox.errors import SandboxError
from mlkata_sandbox.protocol import Failure

log = logging.getLogger(__name__)


@dataclass
class Explanation:
    proof: Proof | None = None
    findings: Sequence[Finding] = ()
    crash: Failure | None = None


def explain(
    suite: Suite, source: Source, seed: int, overrun: Failure | None, on_slow: OnSlow
) -> Explanation:
    """The verdict is decided already, and stands even if explaining it goes wrong."""
    explanation = Explanation()
    try:
        pool = suite.pool()
        with Attempt(suite.sandbox, suite.problem, source.code, on_slow, overrun) as attempt:
            outcomes = attempt.call(pool.batch)
            evidence = Evidence(suite, outcomes, suite.judge(pool.cases, outcomes))
            if proof := find_proof(suite, attempt, outcomes, evidence.failing, seed):
                explanation = Explanation(proof, crash=proof.outcome.failure)
            if proof and proof.earlier:
                explanation.findings = [Finding("keeps-state")] * ("random" not in source.code)
            elif evidence.failing:
                explanation.findings = diagnose(evidence, source, attempt)
    except SandboxError:
        raise
    except Exception:
        log.warning("Could not explain a failure in %s", suite.problem.slug, exc_info=True)
    return explanation
