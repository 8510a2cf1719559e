import re

import pytest

from mlkata.grading.hints import ladder_for
from tests.problem_making import MSE, RANDOM_PAIRS, mse_doing, mse_problem

PROBLEM = mse_problem(limits={"cpu_seconds": 0.3})


def statuses(verdict):
    return [test.status for test in verdict.tests]


@pytest.mark.parametrize(
    ("act", "status"), [("while True: pass", "timeout"), ("import os; os._exit(0)", "error")]
)
def test_an_ending_names_its_test_and_keeps_the_finished_ones(grader, act, status):
    code = mse_doing(f"if len(y) == 20:\n        {act}")
    verdict = grader.grade(PROBLEM, code, 1)
    assert statuses(verdict) == ["passed"] * 4 + [status, "not_run"]
    assert "random batches, size 20" in verdict.summary
    assert (verdict.score, verdict.error, verdict.counterexample) == (0.6, None, None)


@pytest.mark.parametrize(("act", "kind"), [("while True: pass", "Timeout"), ("y[9]", "IndexError")])
def test_on_a_public_input_the_learners_line_is_shown(grader, act, kind):
    verdict = grader.grade(PROBLEM, mse_doing(f"if len(y) == 1:\n        {act}"), 1)
    assert (verdict.error.type, verdict.error.line) == (kind, 4)
    assert re.fullmatch(
        r"mse\(np.array\(\[-?\d\.\d\]\), np.array\(\[-?\d\.\d\]\)\)", verdict.counterexample.call
    )


def test_the_score_is_weighted_and_examples_earn_nothing(grader):
    tests = [
        {"name": "small", "generate": RANDOM_PAIRS, "sizes": [3], "weight": 3},
        {"name": "large", "generate": RANDOM_PAIRS, "sizes": [50]},
    ]
    verdict = grader.grade(mse_problem(tests=tests), MSE.replace("(y - p)", "(y - p)[:10]"), 1)
    assert (verdict.passed, verdict.score) == (False, 0.75)


def test_a_constant_answer_scores_nothing(grader):
    perfect = {"name": "perfect", "call": "mse(np.ones(2), np.ones(2))"}
    problem = mse_problem(tests=[perfect, {"name": "random", "generate": RANDOM_PAIRS}])
    verdict = grader.grade(problem, "def mse(y, p): return 0.0", 1)
    assert "passed" in statuses(verdict)
    assert (verdict.score, verdict.diagnoses) == (0, [])
    assert "same value" in verdict.summary


@pytest.mark.parametrize(
    "changes",
    [
        {"solution": mse_doing("1 / 0")},
        {"solution": mse_doing("while True: pass"), "limits": {"cpu_seconds": 0.1}},
        {"tests": [{"name": "broken", "generate": "def case(rng, size): return missing"}]},
        {"check": "def check(got, expected, y, p): return missing"},
        {"packages": ["yaml"]},
    ],
)
def test_an_authors_fault_is_never_the_learners(grader, changes):
    verdict = grader.grade(mse_problem(**changes), MSE, 1)
    assert (verdict.status, verdict.score, verdict.error) == ("grader_error", None, None)


def test_the_seed_decides_the_hidden_inputs(grader):
    def first_values(seed):
        return [case.bindings["y"][0] for case in grader.suite(PROBLEM).hidden(seed).cases[1:]]

    assert set(first_values(1)).isdisjoint(first_values(2))


def test_random_code_gets_the_same_verdict_every_time(grader):
    draws = "np.random.default_rng().random(), np.random.rand(), random.random(), hash('a')"
    code = "import random\n" + mse_doing(f"print({draws})")
    assert len({grader.grade(PROBLEM, code, 1).stdout for _ in range(8)}) == 1


@pytest.mark.parametrize(
    ("result", "names"),
    [
        ("-np.mean((y - p) ** 2)", ["missing-negative"]),
        ("(y - p) @ (y - p)", ["sum-not-mean"]),
        ("-sum((y - p) ** 2)", ["missing-negative", "sum-not-mean"]),
        ("np.mean((y - p) ** 2) / len(y)", ["divided-twice"]),
        ("round(np.mean((y - p) ** 2), 3)", ["wrong-rounding"]),
        ("np.mean(np.round((y - p) ** 2, 3))", ["wrong-rounding"]),
        ("(y - p) ** 2", ["not-reduced"]),
        ("-((y - p) ** 2)", ["not-reduced", "missing-negative"]),
        ("[np.mean((y - p) ** 2)]", ["wrong-type"]),
        ("np.mean((y[:, None] - p) ** 2)", ["shape-broadcast"]),
        ("np.mean((y - p).astype(np.float16) ** 2)", ["low-precision"]),
        ("np.mean((y - p) ^ 2)", ["caret-for-power"]),
        ("np.mean(np.ln(y))", ["undefined-name"]),
        ("print(np.mean((y - p) ** 2))", ["no-return"]),
        ("0.15625 if len(y) == 2 else 1.0", ["hard-coded"]),
        ("np.mean(abs(y - p))", []),
        ("np.sqrt(np.mean((y - p) ** 2))", []),
        ("np.nan * y[0]", []),
    ],
)
def test_general_mistakes_need_no_authoring(grader, result, names):
    verdict = grader.grade(PROBLEM, f"import numpy as np\ndef mse(y, p):\n    return {result}", 1)
    assert [diagnosis.name for diagnosis in verdict.diagnoses] == names
    assert verdict.counterexample


AUTHORED = mse_problem(
    mistakes=[
        {
            "id": "no-square",
            "replace": {"(y - p) ** 2": "abs(y - p)"},
            "message": "A.",
            "hints": ["1", "2"],
        },
        {"id": "median", "replace": {"np.mean": "np.median"}, "message": "B."},
    ]
)


@pytest.mark.parametrize(
    ("result", "names"),
    [
        ("np.linalg.norm(p - y, 1) / y.size", ["no-square"]),
        ("np.linalg.norm(p - y, 1)", ["sum-not-mean", "no-square"]),
        ("np.percentile(np.abs(p - y), 50)", ["no-square", "median"]),
    ],
)
def test_an_authors_mistakes_are_found_by_behaviour_alone_or_in_pairs(grader, result, names):
    verdict = grader.grade(AUTHORED, f"import numpy as np\ndef mse(y, p):\n    return {result}", 1)
    assert [diagnosis.name for diagnosis in verdict.diagnoses] == names


def test_a_mistake_brings_its_own_hints_and_others_get_the_problems(grader):
    known = grader.grade(AUTHORED, MSE.replace("(y - p) ** 2", "np.abs(p - y)"), 1)
    assert (known.diagnoses[0].id, ladder_for(AUTHORED, known).rungs) == ("other", ("1", "2"))
    unknown = grader.grade(AUTHORED, MSE.replace("** 2", "** 4"), 1)
    assert unknown.hint.text == AUTHORED.hints[0]


def test_state_kept_between_calls_is_shown_as_a_sequence(grader):
    code = "import numpy as np\ndef mse(y, p, seen=[]):\n"
    code += "    seen.extend((y - p) ** 2)\n    return np.mean(seen)"
    verdict = grader.grade(PROBLEM, code, 1)
    assert verdict.diagnoses[0].name == "keeps-state"
    assert len(verdict.counterexample.call.splitlines()) == 2
    replayed = eval(grader.run(PROBLEM, code, verdict.counterexample.call).tests[0].got)
    assert replayed[-1] == pytest.approx(float(verdict.counterexample.got), abs=1e-6)


def test_a_hidden_test_is_never_the_counterexample(grader):
    fixed = {
        "name": "fixed",
        "generate": "def case(rng, size): return np.full(size, 9.0), np.ones(size)",
    }
    problem = mse_problem(tests=[fixed | {"sizes": [1, 3]}])
    verdict = grader.grade(problem, mse_doing("if y[0] == 9: return 0"), 1)
    assert verdict.counterexample.call == "mse(np.array([9.0, 9.0]), np.array([1.0, 1.0]))"


def test_a_large_failing_input_is_shown_as_a_short_expression(grader, catalog):
    code = "import numpy as np\ndef log_likelihood(y, p):\n"
    code += "    return np.log(np.prod(np.where(y, p, 1 - p)))"
    shown = grader.grade(catalog.get("log-likelihood"), code, 1).counterexample
    assert len(shown.call) < 100
    assert shown.got == "-inf"


@pytest.mark.parametrize(
    ("body", "is_vectorised"),
    [
        ("y, p = map(np.asarray, (y, p)); return sum((y - p) ** 2) / len(y)", True),
        (
            "y, p = [np.asarray(a) for a in (y, p)]; return ((y - p)[range(len(y))] ** 2).mean()",
            True,
        ),
        ("[n] = map(int, y.shape); return (y - p) @ (y - p) / n", True),
        ("return np.mean([d * d for d in y - p])", False),
        ("return sum(d * d for d in y - p) / len(y)", False),
        ("return np.mean(list(map(np.square, y - p)))", False),
        ("return np.vectorize(pow)(y - p, 2).mean()", False),
        (
            "return len(y) and ((y - p)[0] ** 2 + mse(y[1:], p[1:]) * (len(y) - 1)) / len(y)",
            False,
        ),
    ],
)
def test_the_vectorised_rule(grader, body, is_vectorised):
    demo = "\nfor n in map(int, '123'): print(mse(np.ones(n), np.zeros(n)))"
    code = f"import numpy as np\ndef mse(y, p):\n    {body}{demo}"
    verdict = grader.grade(mse_problem(rules=["vectorised"]), code, 1)
    assert (verdict.passed, verdict.score) == (is_vectorised, is_vectorised)
    assert [each.id for each in verdict.diagnoses] == ["not-vectorised"] * (not is_vectorised)


def test_changing_an_input_fails_only_under_the_rule(grader):
    code = mse_doing("y -= p; p = 0")
    assert "changes its argument `y`" in grader.grade(PROBLEM, code, 1).remarks[0]
    verdict = grader.grade(mse_problem(rules=["keep-inputs"]), code, 1)
    assert (verdict.score, verdict.diagnoses[0].id) == (0, "mutates-input")


@pytest.mark.parametrize(
    ("exact", "returned", "passes"),
    [(0.125, 0.12, True), (0.125, 0.13, True), (0.124, 0.13, False), (0.124, 0.124, False)],
)
def test_a_rounded_result_may_differ_only_at_a_tie(grader, exact, returned, passes):
    problem = mse_problem(
        solution="def mse(x): return round(x, 2)",
        examples=[{"call": f"mse({exact})"}],
        tests=[],
        decimals=2,
    )
    assert grader.grade(problem, f"def mse(x): return {returned}", 1).passed == passes


@pytest.mark.parametrize(
    ("epsilon", "passes"), [(1e-16, True), (1e-7, True), (1e-6, False), (1e-20, False)]
)
@pytest.mark.parametrize("form", ["np.log(np.clip(q, eps, 1 - eps))", "np.log(q + eps)"])
def test_the_log_loss_accepts_its_whole_range_of_epsilons(grader, catalog, form, epsilon, passes):
    code = (
        f"import numpy as np\ndef log_loss(y, p, eps={epsilon}):\n"
        f"    q = np.where(y, p, 1 - np.array(p))\n    return -{form}.mean()"
    )
    assert all(
        grader.grade(catalog.get("log-loss"), code, seed).passed == passes for seed in range(3)
    )


def test_an_overflow_with_right_values_passes_with_a_remark(grader, catalog):
    verdict = grader.grade(
        catalog.get("sigmoid"), "import numpy as np\nsigmoid = lambda z: 1 / (1 + np.exp(-z))", 1
    )
    assert verdict.passed
    assert "overflow" in verdict.remarks[0]


def test_an_own_call_sees_the_learners_helpers_and_never_the_solution(grader):
    result = grader.run(PROBLEM, MSE + "def double(x): print('hi'); return 2 * x", "double(21)")
    assert (result.tests[0].got, result.tests[0].expected, result.stdout) == ("42", None, "hi\n")


def test_a_plot_marks_where_the_learners_values_are_not_finite(grader):
    plot = {"title": "T", "x_label": "x", "y_label": "y", "setup": "x = [0.0, 2.0]"}
    plot["series"] = [
        {"label": "curve", "x": "x", "y": "[mse(np.zeros(1), p) for p in x]"},
        {"label": "data", "x": "x", "y": "x"},
    ]
    curve, data = grader.plot(mse_problem(plot=plot), MSE.replace("** 2", "/ p")).curves
    assert (curve.expected.y, curve.got.y) == ([0, 4], [None, -1])
    assert (curve.is_data, data.is_data) == (False, True)


LOGITS = """
def cross_entropy_from_logits(Z, labels):
    top = Z.max(axis=1, keepdims=True)
    total = np.log(np.exp(Z - top).sum(axis=1))
    return np.sum(%s + total - Z[np.arange(len(Z)), labels])%s
"""
PCA = """
def pca(X, k):
    variances, vectors = np.linalg.eigh(np.cov(X.T, bias=True))
    return -vectors.T[::-1][:k], variances[::-1][:k]
"""


@pytest.mark.parametrize(
    ("slug", "code", "name"),
    [
        ("cross-entropy-logits", LOGITS % ("top", " / len(Z)"), "shape-broadcast"),
        ("cross-entropy-logits", LOGITS % ("top[:, 0]", ""), "sum-not-mean"),
        ("pca", PCA, "divided-by-n"),
        (
            "cross-entropy",
            "cross_entropy_loss = lambda P, Y: round(-np.log(P[Y == 1] + 1e-15).mean(), 6)",
            "wrong-rounding",
        ),
    ],
)
def test_mistakes_that_look_alike_are_told_apart(grader, catalog, slug, code, name):
    verdict = grader.grade(catalog.get(slug), f"import numpy as np\n{code}", 1)
    assert [diagnosis.name for diagnosis in verdict.diagnoses] == [name]
