"""Every entry of the vocabulary has a wrong program that earns it, and the matcher is exact."""

from importlib.resources import files

import pytest
import yaml

from mlkata.grading.diagnosis.evidence import Evidence
from mlkata.grading.diagnosis.matching import match
from mlkata_sandbox.protocol import CallResult
from tests.grading.test_labelled import ENTRIES
from tests.problem_making import MSE, mse_doing, mse_problem

TABLES = "def case(rng, size):\n    return rng.normal(size=(2, size, size + 2))[0], 1.0"
SUM = MSE.replace("mean", "sum")
CHANGES = {
    "extra-factor": ({"solution": SUM}, SUM.replace("float(", "len(y) * float(")),
    "divided-twice": ({}, MSE.replace("float(", "1 / len(y) * float(")),
    "column-factor": (
        {"tests": [{"name": "tables", "generate": TABLES}]},
        MSE.replace("np.mean(", "1 / len(y) * np.sum("),
    ),
    "not-finite": ({}, mse_doing("y = y / np.zeros(1)")),
    "wrong-shape": ({}, "import numpy as np\ndef mse(y, p): return np.ones((1, 1))"),
    "shape-mismatch": ({}, mse_doing("np.ones((1, 9)) @ np.ones((2, 1))")),
    "wrong-signature": ({}, "def mse(y): return 1"),
    "caret-for-power": ({}, MSE.replace("**", "^")),
    "missing-operator": ({}, mse_doing("len(y)(y - p)")),
    "forbidden-function": ({"forbid": ["mean"]}, MSE),
    "reduction-for-elementwise": ({}, mse_doing("np.max(0, y)")),
    "hidden-error": ({}, "def mse(y, p):\n    try: return y.men()\n    except: return y[0]"),
    "out-of-time": ({"limits": {"cpu_seconds": 0.1}}, mse_doing("while True: pass")),
    "broken-graph": ({}, mse_doing("raise RuntimeError('element 0 does not require grad')")),
    "module-not-set-up": ({}, mse_doing("raise AttributeError('before Module.__init__() call')")),
    "keeps-state": ({}, "calls = []\n" + mse_doing("calls.append(1); y = y * len(calls)")),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_wrong_program_earns_the_entry(grader, name):
    changes, code = CHANGES[name]
    assert grader.grade(mse_problem(**changes), code, 1).diagnoses[0].name == name


def test_no_entry_lacks_a_program():
    text = files("mlkata.grading.diagnosis").joinpath("vocabulary.yaml").read_text()
    entries = {name for section in yaml.safe_load(text).values() for name in section}
    labels = (set(it.get("mistakes", ())) - set(it.get("not_found", ())) for it in ENTRIES)
    tested_elsewhere = {"rows-for-columns", "wrong-length", "wrong-labels", "wrong-type"}
    tested_elsewhere |= {"missing-values"}
    assert entries - set().union(*labels, CHANGES, tested_elsewhere) == set()


@pytest.mark.parametrize(
    ("returned", "names"),
    [
        (lambda right, n: right, []),
        (lambda right, n: -right, ["missing-negative"]),
        (lambda right, n: -n * right, ["missing-negative", "sum-not-mean"]),
        (lambda right, n: right + 1, ["plus-one"]),
        (lambda right, n: -right - 1, ["missing-negative", "plus-one"]),
        (lambda right, n: round(n * right, 3), ["sum-not-mean", "wrong-rounding"]),
        (lambda right, n: right * (n if n < 7 else 1.5), None),
        (lambda right, n: 42.0, None),
        (lambda right, n: float("nan"), None),
    ],
)
def test_a_mistake_is_matched_only_when_every_number_fits(grader, returned, names):
    listed = {"id": "plus-one", "replace": {"return ": "return 1 + "}, "message": "One too many."}
    suite = grader.suite(mse_problem(mistakes=[listed]))
    cases = suite.public().cases
    results = [CallResult(returned(case.expected, len(case.bindings["y"]))) for case in cases]
    findings = match(Evidence(suite, results, suite.judge(cases, results)))
    assert (findings and [finding.name for finding in findings]) == names
