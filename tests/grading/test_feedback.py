"""Feedback is true, concerns one mistake at a time, and shows it on a small input."""

import ast

import numpy as np
import pytest

from tests.problem_making import MSE, mse_doing, mse_problem


@pytest.fixture
def verdict_on(grader, catalog):
    def grade(slug, code=None, **edits):
        problem = catalog.get(slug)
        code = f"import numpy as np\n{code}" if code else problem.solution
        for old, new in edits.values():
            assert old in code
            code = code.replace(old, new)
        return grader.grade(problem, code, 3)

    return grade


def names(verdict):
    return [diagnosis.name for diagnosis in verdict.diagnoses]


def said(verdict):
    return " ".join(diagnosis.message for diagnosis in verdict.diagnoses)


def arguments(verdict):
    [statement] = ast.parse(verdict.counterexample.call).body
    return [eval(ast.unparse(each), {"np": np}) for each in statement.value.args]


@pytest.mark.parametrize("body", ["raise NotImplementedError", "pass"])
def test_the_placeholder_that_is_named_is_the_one_that_is_left(grader, body):
    problem = mse_problem(
        function=["mse", "half"],
        solution=f"{MSE}def half(x):\n    return x / 2",
        examples=[{"call": "half(3.0)"}],
    )
    assert "`half`" in said(grader.grade(problem, f"{MSE}def half(x):\n    {body}", 1))


def test_a_second_mistake_takes_back_what_is_said_to_work(verdict_on):
    verdict = verdict_on("softmax", "def softmax(Z):\n    E = np.exp(Z); return E / E.sum(axis=0)")
    assert names(verdict) == ["wrong-axis", "unstable-exp"]
    assert "work" not in said(verdict)
    assert np.abs(arguments(verdict)[0]).max() < 30
    assert "exp" not in verdict.hint.text


def test_an_unknown_mistake_does_not_silence_a_known_one(verdict_on):
    code = """
def numerical_gradient(f, x, h):
    gradient = np.zeros_like(x)
    for i in range(len(x)):
        nudge = np.zeros(x.shape)
        nudge[i] = h
        gradient[i] = (f(x + nudge) - f(x - nudge)) / (2 * h)
    return gradient
"""
    assert "integer-array" in names(verdict_on("gradient-checking", code))


SWALLOWING = """
def sigmoid(z):
    try:
        return 1 / (1 + np.epx(-z))
    except Exception:
        return z * 0 + 0.5
"""
SLIPS = {
    "max for maximum": ("relu-gelu", {"a": ("np.maximum(x, 0)", "np.max(0, x)")}),
    "softmax over the batch": (
        "softmax-cross-entropy-gradient",
        {"a": ("np.sum(exps, axis=1, keepdims=True)", "np.sum(exps)")},
    ),
    "exp for the sigmoid": ("log-loss-gradient", {"a": ("1 / (1 + np.exp(-z))", "np.exp(z)")}),
    "counting from 0": ("adam", {"a": ("self.t = 0", "self.t = -1")}),
    "rows from eig": ("pca", {"a": ("eigh", "eig"), "b": ("vectors.T[", "vectors[")}),
    "rows, with a sign": ("pca", {"a": ("vectors.T[", "-vectors[")}),
    "a sign and a count": ("pca", {"a": ("vectors.T", "-vectors.T"), "b": ("(X) - 1)", "(X))")}),
}


@pytest.mark.parametrize(
    ("slip", "name"),
    [
        ("max for maximum", "reduction-for-elementwise"),
        ("softmax over the batch", "wrong-axis"),
        ("exp for the sigmoid", "missing-sigmoid"),
        ("counting from 0", "not-finite"),
        ("rows from eig", "rows-for-columns"),
        ("rows, with a sign", "rows-for-columns"),
        ("a sign and a count", "divided-by-n"),
    ],
)
def test_a_common_slip_is_named(verdict_on, slip, name):
    slug, edits = SLIPS[slip]
    assert names(verdict_on(slug, **edits)) == [name]


def test_an_error_that_is_caught_is_brought_out(verdict_on):
    verdict = verdict_on("sigmoid", SWALLOWING)
    assert names(verdict) == ["hidden-error", "undefined-name"]
    assert "`AttributeError` on line 5" in said(verdict)


@pytest.mark.parametrize(
    ("statement", "words"),
    [("while True: pass", "on line 3"), ("while len(y) > 50: pass", "too slowly")],
)
def test_a_timeout_gets_its_own_hints(grader, statement, words):
    verdict = grader.grade(mse_problem(limits={"cpu_seconds": 0.2}), mse_doing(statement), 1)
    assert words in said(verdict)
    assert "loop" in verdict.hint.text


SEVERAL = """
import numpy as np
def mse(y, p):
    db = y - p
    grads = {"W": y * p, "b": db}
    return float(y.sum()), grads, db
"""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"W"', '"w"', "The second result, `grads`, has the key `'w'`, where we expected `'W'`."),
        ("y * p", "(y * p)[:, None]", "as `grads['W']`"),
        ("y * p", "y * p * 7", "The first difference is in `grads['W']`."),
        ("grads, db", "grads, db.sum()", "as the third result, `db.sum()`"),
        ("grads, db", "grads", "a tuple of 3 values, and your code returned a tuple of 2 values"),
        ("grads, db", "grads, [*db, 1]", "your code returned a list of"),
    ],
)
def test_the_first_place_that_differs_is_named(grader, old, new, words):
    verdict = grader.grade(mse_problem(solution=SEVERAL), SEVERAL.replace(old, new), 1)
    assert words in verdict.counterexample.note


def test_shapes_are_quoted_from_the_input_that_is_shown(grader):
    verdict = grader.grade(mse_problem(), MSE.replace("return float(", "return np.r_[y, 0] * ("), 1)
    assert f"shape ({len(arguments(verdict)[0]) + 1},)" in said(verdict)


def test_a_failing_input_is_cut_down_until_it_would_pass(grader):
    many = "def case(rng, size):\n    return rng.permutation(12) * 1.0, np.zeros(12)"
    tests = [*mse_problem().tests, {"name": "a dozen", "generate": many}]
    code = mse_doing("if 11 in y and 10 in y: return -1.0")
    y, p = arguments(grader.grade(mse_problem(tests=tests), code, 1))
    assert (sorted(y), len(p)) == ([10, 11], 2)


def test_a_tie_among_neighbours_is_shown_on_one_query(grader, catalog):
    problem = catalog.get("k-nearest-neighbours")
    calls = [
        grader.grade(problem, mistake.programs(problem.solution)[0], 3).counterexample.call
        for mistake in problem.mistakes
    ]
    assert max(map(len, calls)) < 200


def test_a_cut_keeps_the_input_valid(grader):
    shares = "def case(rng, size):\n    return rng.dirichlet(np.ones(size))"
    problem = mse_problem(
        solution="def mse(p):\n    return float(p @ p)",
        examples=[{"call": "mse(np.array([0.25, 0.75]))"}],
        tests=[{"name": "shares", "generate": shares, "smallest": 4}],
    )
    [p] = arguments(grader.grade(problem, "def mse(p):\n    return p @ p + (p.min() < 0.2)", 1))
    assert p.sum() == pytest.approx(1)


def test_a_missing_mean_is_shown_on_more_than_one_sample(grader):
    verdict = grader.grade(mse_problem(), "def mse(y, p):\n    return (y - p) ** 2", 1)
    assert len(arguments(verdict)[0]) == 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("for v in y[9999:]: last = v\n    return last", "a loop or a branch that did not run"),
        ("raise NotImplementedError()\n    return 1.0", "the code after it never runs"),
        ("for v in y:\n        if v > 0: return v\n        else: return 0", "first round"),
        (
            "seen.append(1)  # Not random.\n    return np.mean((y - p) ** 2) * len(seen)",
            "came before",
        ),
    ],
)
def test_the_wording_fits_what_the_code_does(grader, body, words):
    code = f"import numpy as np\nseen = []\ndef mse(y, p):\n    {body}"
    assert words in said(grader.grade(mse_problem(), code, 1))


def test_a_global_that_is_set_again_later_is_remarked_on(grader):
    code = "power = 2\n" + MSE.replace("** 2", "** power") + "power = 3\n"
    assert "`power` is set again on line 5" in grader.grade(mse_problem(), code, 1).remarks[0]


ONE_TOO_FEW = ("totals < p) + 1", "totals < p)")
KEEPS_ALL = ("np.sum(totals < p) + 1 if p < 1 else len(probs)", "len(probs)")
GREEDY = ("rng.choice(len(probs), count, p=filtered)", "np.full(count, probs.argmax())")


@pytest.mark.parametrize("slip", [ONE_TOO_FEW, KEEPS_ALL])
def test_a_part_is_not_blamed_for_the_failing_part_that_it_uses(verdict_on, slip):
    sampling = verdict_on("top-p-sampling", a=slip).parts[1]
    assert names(sampling) == []
    assert "uses “top_p_filter”" in sampling.summary


def test_a_part_that_does_not_use_the_failing_one_keeps_its_diagnosis(verdict_on):
    unused = ("filtered = top_p_filter(probs, p)", "")
    verdict = verdict_on("top-p-sampling", a=ONE_TOO_FEW, b=GREEDY, c=unused)
    assert names(verdict.parts[1]) == ["always-likeliest"]


def test_a_nan_in_an_extra_entry_is_not_put_down_to_arithmetic(grader):
    solution = "import numpy as np\ndef mse(y):\n    return 2 * y[~np.isnan(y)]"
    gaps = "def case(rng, size):\n    return np.r_[rng.normal(size=size), [np.nan] * (size % 2)]"
    problem = mse_problem(
        solution=solution,
        examples=[{"call": "mse(np.ones(2))"}],
        tests=[{"name": "gaps", "generate": gaps}],
    )
    verdict = grader.grade(problem, solution.replace("~np.isnan(y)", "y != np.nan"), 1)
    assert names(verdict) == ["wrong-shape"]
