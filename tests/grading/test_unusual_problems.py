"""Problems and answers that are legitimate, but unlike the bundled ones."""

import pytest

from tests.problem_making import MSE, mse_doing, mse_problem

SUMMED = MSE.replace("mean", "sum")


def problem_of(solution, call, **changes):
    function = solution.removeprefix("def ").partition("(")[0]
    keys = {"function": function, "solution": solution, "examples": [{"call": call}], "tests": []}
    return mse_problem(**keys | changes)


def generating(result, **changes):
    generate = f"def case(rng, size):\n    {result}"
    return mse_problem(tests=[{"name": "generated", "generate": generate, **changes}])


def names(verdict):
    return [diagnosis.name for diagnosis in verdict.diagnoses]


@pytest.mark.parametrize(
    ("solution", "call", "expected"),
    [
        ("def f(x): return x % 2", "f(2**70 + 1)", "1"),
        (
            "def f(x): return x.most_common(1)",
            "f(__import__('collections').Counter('aab'))",
            "[('a', 2)]",
        ),
        ("def f(x): return x == 'a'", "f(np.array(['a', 'b']))", "[True, False]"),
        ("def f(x, k=1): return x * k", "f(2, k=3)", "6"),
        ("def cut(x, cut): return x > cut", "cut(2, 1)", "True"),
    ],
)
def test_arguments_arrive_as_they_were_written(grader, solution, call, expected):
    problem = problem_of(solution, call)
    assert grader.examples(problem)[0].expected == expected
    assert grader.grade(problem, solution, 1).passed


def test_an_argument_is_watched_beside_keywords(grader):
    problem = problem_of("def f(x, k): return x + k", "f(np.ones(2), k=3)", rules=["keep-inputs"])
    assert names(grader.grade(problem, "def f(x, k): x += k; return x", 1)) == ["mutates-input"]


@pytest.mark.parametrize(
    ("shape", "answer"), [("(0, 3)", "[]"), ("(500, 500)", "(x / 3).tolist()")]
)
def test_lists_stand_for_arrays_of_any_size(grader, shape, answer):
    problem = problem_of("def f(x): return x / 3", f"f(np.ones({shape}))")
    assert grader.grade(problem, f"def f(x): return {answer}", 1).passed


@pytest.mark.parametrize(
    "result",
    [
        "return tuple(rng.normal(size=size).reshape(2, -1))",
        "while size == 1: pass\n    return rng.normal(size=size), rng.normal(size=size)",
    ],
)
def test_a_generator_may_dislike_sizes_that_we_chose(grader, result):
    verdict = grader.grade(generating(result, sizes=[4, 20]), SUMMED, 1)
    assert verdict.status == "failed"
    assert verdict.counterexample


@pytest.mark.parametrize("first", ["np.ones(size)", "np.linspace(0, 0.7, size)"])
@pytest.mark.parametrize("size", [4, 1000])
def test_a_generator_that_draws_nothing_does_not_give_its_test_away(grader, first, size):
    problem = generating(f"return {first}, np.zeros(size)", sizes=[size], smallest=size)
    verdict = grader.grade(problem, mse_doing("if len(y) > 2: return 9.0"), 1)
    assert (verdict.status, verdict.counterexample) == ("failed", None)


def test_the_vectorised_rule_needs_a_generator_that_grows(grader):
    problem = generating("return np.ones(3), np.zeros(3)").model_copy(
        update={"rules": ("vectorised",)}
    )
    assert grader.grade(problem, MSE, 1).status == "grader_error"


@pytest.mark.parametrize("result", ["np.sqrt(np.mean((y - p) ** 2))", "np.mean(abs(y - p))", "0.3"])
def test_one_example_is_too_little_to_name_a_factor(grader, result):
    problem = mse_problem(
        examples=[{"call": "mse(np.array([1.0, 0.0]), np.full(2, 0.5))"}], tests=[]
    )
    verdict = grader.grade(problem, f"import numpy as np\ndef mse(y, p): return {result}", 1)
    assert (verdict.passed, verdict.diagnoses) == (False, [])


@pytest.mark.parametrize(
    ("code", "found"),
    [
        (mse_doing(f"k = 0x{'f' * 4000}; y = round(y[0], 1)"), []),
        (mse_doing("y = y + np.random.rand()"), []),
        (MSE.replace("return", "loss =") + "    pass", ["no-return"]),
        (
            "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n"
            + mse_doing("print(y)").replace("mean", "sum"),
            ["sum-not-mean"],
        ),
    ],
    ids=["unprintable", "random", "leftover pass", "rewrapped output"],
)
def test_odd_wrong_code_gets_no_false_diagnosis(grader, code, found):
    verdict = grader.grade(mse_problem(), code, 1)
    assert (verdict.status, names(verdict)) == ("failed", found)
