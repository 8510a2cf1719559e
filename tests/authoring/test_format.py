"""What the format can express, from a file through to a verdict."""

from pathlib import Path

import pytest
import yaml

from mlkata.catalog.loading import load_problem
from tests.catalog.samples import SMALLEST, SOLUTION, changed, write

KINDS = yaml.safe_load(Path(__file__).with_name("kinds.yaml").read_bytes())


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_each_kind_of_answer_is_judged_rightly(tmp_path, grader, check, kind):
    text = changed(**{key: value for key, value in kind.items() if key != "wrong"})
    problem = load_problem(write(tmp_path, text))
    for code in kind["solution"], *kind["alternatives"]:
        assert grader.grade(problem, code, 99).passed
    for code in kind["wrong"]:
        assert grader.grade(problem, code, 99).status in {"failed", "error"}
    report = check(text)
    assert report.errors + report.warnings == []


def test_the_smallest_file_gives_a_starter_a_diagnosis_and_a_failing_input(tmp_path, grader):
    problem = load_problem(write(tmp_path, SMALLEST))
    assert "def mse(y, p):\n    raise NotImplementedError" in problem.starter_code
    assert grader.examples(problem)[0].expected == "0.25"
    assert grader.grade(problem, SOLUTION, 1).passed
    verdict = grader.grade(problem, SOLUTION.replace("mean", "sum"), 1)
    assert [each.id for each in verdict.diagnoses] == ["sum-not-mean"]
    assert verdict.counterexample.call.startswith("mse(")


def test_each_test_has_its_own_tolerance_and_weight(tmp_path, grader):
    call = "mse(np.ones(1), np.zeros(1))"
    tests = [
        {"name": "loose", "call": call, "tolerance": {"absolute": 0.1}, "weight": 3},
        {"name": "tight", "call": call.replace("ones(1)", "full(1, 2)")},
    ]
    problem = load_problem(write(tmp_path, changed(tests=tests)))
    assert grader.grade(problem, SOLUTION.replace("return", "return 0.01 +"), 1).score == 0.75
