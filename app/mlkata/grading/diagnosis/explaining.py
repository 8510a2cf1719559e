"""Explains a failure on public inputs, in a child that never saw the hidden ones."""

import ast
import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mlkata.grading.diagnosis.counterexample import (
    FailingCase,
    find_failing_case,
    find_further_case,
)
from mlkata.grading.diagnosis.diagnose import diagnose
from mlkata.grading.diagnosis.errors import read_error
from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.shrinking import prepare_cuts
from mlkata.grading.diagnosis.suspects import Suspects
from mlkata.grading.diagnosis.vocabulary import Finding, read_vocabulary
from mlkata.grading.differences import difference_of_form
from mlkata.grading.learner_process import LearnerProcess, Overrun
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source, last_name
from mlkata_sandbox.api import SandboxError
from mlkata_sandbox.protocol import Failure

log = logging.getLogger(__name__)


@dataclass
class Explanation:
    """All that can be shown of why some code fails."""

    failing_case: FailingCase | None = None
    findings: Sequence[Finding] = ()
    crash: Failure | None = None


def preparations(suite: Suite) -> list[Callable[[], object]]:
    """The steps that make all that explaining needs, the most useful first."""
    if suite.problem.is_variable:
        return []
    return [
        read_vocabulary,
        suite.public,
        lambda: Suspects.of(suite),
        lambda: prepare_cuts(suite),
        lambda: Suspects.of(suite).mistake_pairs(),
    ]


def explain(suite: Suite, source: Source, seed: int, overrun: Overrun | None) -> Explanation:
    """The verdict is decided already, and stands even if explaining it goes wrong."""
    explanation = Explanation()
    try:
        public = suite.public()
        with LearnerProcess(suite.sandbox, suite.problem, source.code, overrun) as process:
            results = process.call(public.packed)
            evidence = Evidence(suite, results, suite.judge(public.cases, results))
            findings = _diagnosed(evidence, source, process)
            failing_case = find_failing_case(evidence, findings, process, seed)
            if not evidence.failing:
                failing_case = find_further_case(suite, process, seed)
                findings = _plain_to_see(failing_case, source) if failing_case else []
        if failing_case and failing_case.earlier:
            findings = [] if _draws_at_random(source) else [Finding("keeps-state")]
        explanation = Explanation(
            failing_case,
            [_as_seen_in(failing_case, finding, source) for finding in findings],
            failing_case.result.failure if failing_case else None,
        )
    except SandboxError:
        raise
    except Exception:
        log.warning("Could not explain a failure in %s", suite.problem.slug, exc_info=True)
    return explanation


def _diagnosed(evidence: Evidence, source: Source, process: LearnerProcess) -> list[Finding]:
    findings = diagnose(evidence, source, process) if evidence.failing else []
    if len(findings) > 1:
        return [finding._replace(is_alone=False) for finding in findings]
    return findings


def _plain_to_see(failing_case: FailingCase, source: Source) -> list[Finding]:
    """What one result shows by itself: an exception, or another form. It is too little to match."""
    if failure := failing_case.result.failure:
        return read_error(failure, source)
    difference = difference_of_form(failing_case.case, failing_case.result.value)
    return [Finding(difference.mistake)] if difference else []


def _as_seen_in(failing_case: FailingCase | None, finding: Finding, source: Source) -> Finding:
    """Shapes, lengths and labels are quoted only from the input that is shown."""
    if finding.mistake or not failing_case or failing_case.result.failure:
        return finding
    difference = difference_of_form(failing_case.case, failing_case.result.value, source)
    if not difference or difference.mistake != finding.name:
        return finding
    return finding._replace(wording="difference", details={"difference": difference.sentence})


def _draws_at_random(source: Source) -> bool:
    """A random generator is state too, but using one is not the mistake of keeping state."""
    imported = (node for node in source.nodes if isinstance(node, ast.Import | ast.ImportFrom))
    names = [*map(last_name, source.nodes), *map(ast.unparse, imported)]
    return any(name and re.search(r"\brandom\b|^rand(n|int|perm)?$", name) for name in names)
