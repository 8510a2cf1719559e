"""Whole submissions with labelled verdicts and mistakes."""

import pytest

from mlkata.code import Code
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.reporting import result_text
from mlkata_sandbox.protocol import Call, PackedCalls
from tests.support import ROOT, labelled, require_package

FILES = sorted(path.name for path in (ROOT / "tests" / "cases").glob("*-programs.yaml"))
ENTRIES = [entry for name in FILES for entry in labelled(name)]


def last_result(sandbox, problem, code, calls):
    with LearnerProcess(sandbox, problem, Code.of(code)) as attempt:
        return attempt.call(PackedCalls.of([Call(calls, watch_bindings=True)]))[0]


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry["name"])
def test_gets_its_verdict_and_its_mistakes(grader, sandbox, catalog, entry):
    problem = catalog.get(entry["problem"])
    for package in problem.packages:
        require_package(package)
    verdict = grader.grade(problem, entry["code"], seed=7)

    assert verdict.status != "grader_error"
    assert verdict.passed == (entry["verdict"] == "pass")
    named = {diagnosis.name for diagnosis in verdict.diagnoses}
    labels = set(entry.get("mistakes", []))
    assert labels - set(entry.get("not_found", [])) <= named <= labels
    assert verdict.passed or verdict.hint.level == 1

    if shown := verdict.counterexample:
        replayed = last_result(sandbox, problem, entry["code"], shown.call)
        solved = last_result(sandbox, problem, problem.solution, shown.call)
        assert not solved.failure or "raises" in shown.expected
        differs = replayed.failure or result_text(replayed, 17) != result_text(solved, 17)
        assert differs or "was changed" in shown.got
        assert shown.got.startswith((result_text(replayed), result_text(replayed, 17)))
