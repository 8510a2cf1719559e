"""Explains a failure on public inputs, in a child that never saw the hidden ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.grading.attempt import Attempt, OnSlow
from app.grading.counterexample import Proof, find_proof
from app.grading.diagnosis.diagnose import diagnose
from app.grading.diagnosis.evidence import Evidence
from app.grading.diagnosis.vocabulary import Finding
from app.grading.suite import Suite
from app.grading.syntax import Source
from sandbox.protocol import Failure

_LARGEST_SHOWN = 400


@dataclass
class Explanation:
    proof: Proof | None = None
    findings: Sequence[Finding] = field(default_factory=list)
    crash: Failure | None = None


def explain(
    suite: Suite, source: Source, seed: int, overrun: Failure | None, on_slow: OnSlow
) -> Explanation:
    pool = suite.pool()
    secret_calls = suite.once(("secret calls", seed), lambda _: _secret_calls(suite, seed))
    with Attempt(suite.sandbox, suite.problem, source.code, on_slow, overrun) as attempt:
        outcomes = attempt.call(pool.batch)
        statuses = suite.judge(pool.cases, outcomes)
        if all(status in {"passed", "not_run"} for status in statuses):
            return Explanation()
        proof = find_proof(suite, attempt, outcomes, statuses, secret_calls)
        if proof and proof.earlier:
            return Explanation(proof, [Finding("keeps-state")], proof.outcome.failure)
        evidence = Evidence(suite, outcomes, statuses)
        try:
            findings = diagnose(evidence, source, attempt)
        except (RecursionError, MemoryError):
            findings = []  # Code too deeply nested to study still gets its verdict.
    return Explanation(proof, findings, proof.outcome.failure if proof else None)


def _secret_calls(suite: Suite, seed: int) -> frozenset[str]:
    """A small public input may equal a hidden one by chance."""
    inputs = [case.input for case in suite.hidden(seed).cases]
    hidden = {each.text for each in inputs if each.written or each.elements <= _LARGEST_SHOWN}
    return frozenset(hidden - {case.input.text for case in suite.examples().cases})
