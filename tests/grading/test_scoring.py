"""What earns credit, and what cannot."""

import pytest

from tests.problem_making import MSE, RANDOM_PAIRS, mse_doing, mse_problem

POSITIVE = "def positive(x):\n    return bool(x > 0)\n"
YES_OR_NO = mse_problem(
    function="positive",
    solution=POSITIVE,
    examples=[{"call": "positive(1.0)"}],
    tests=[
        {
            "name": "random",
            "generate": "def case(rng, size):\n    return float(rng.normal())",
            "sizes": [1] * 8,
        }
    ],
)


@pytest.mark.parametrize(
    ("answer", "score"),
    [("0.57", 0.57), ("np.float32(0.5)", 0.5), ("1.3", 1), ("True", 1), ("-2", 0), ("None", 0)],
)
def test_a_checks_number_is_the_tests_credit(grader, answer, score):
    check = f"def check(got, expected, *_):\n    return {answer}"
    tests = [{"name": "accuracy", "call": "mse(np.ones(2), np.zeros(2))", "check": check}]
    verdict = grader.grade(mse_problem(tests=tests), MSE, 1)
    assert (verdict.score, verdict.passed) == (score, score == 1)


@pytest.mark.parametrize("keyed_on_input", [False, True])
def test_answers_read_from_statuses_cannot_be_replayed(grader, keyed_on_input):
    cases = grader.suite(YES_OR_NO).hidden(1).cases
    known = {1.0: True} | {case.bindings["x"]: case.expected for case in cases}
    code = f"known = {known}\nanswers = iter(known.values())\npositive = lambda x: "
    code += "known.get(x, True)" if keyed_on_input else "next(answers)"
    verdict = grader.grade(YES_OR_NO, code, 1)
    assert not verdict.passed
    assert verdict.score < 0.8
    assert verdict == grader.grade(YES_OR_NO, code, 1)
    assert grader.grade(YES_OR_NO, POSITIVE, 1).passed


def test_a_problem_with_many_answers_keeps_one_draw(grader):
    assert not grader.suite(mse_problem()).has_few_answers(1)


@pytest.mark.parametrize(
    ("slug", "body"),
    [
        ("roc-auc", "raise ValueError('todo')"),
        ("dropout", "return x"),
        ("dropout", "return x.copy()"),
        ("gradient-clipping", "return x"),
    ],
)
def test_a_stub_earns_nothing(grader, catalog, slug, body):
    problem = catalog.get(slug)
    code = f"def {problem.function[0]}(x, *rest, **options):\n    {body}"
    assert grader.grade(problem, code, 1).score == 0


def test_an_honest_mistake_keeps_the_credit_for_what_works(grader):
    assert grader.grade(mse_problem(), MSE.replace("mean", "sum"), 1).score == 0.2


@pytest.mark.parametrize(
    "debugging",
    ["print(' '.join(map(str, y)))", "print([v for v in y])", "for v in y: print(v)"],
)
def test_printing_is_no_loop_over_the_data(grader, debugging):
    assert grader.grade(mse_problem(rules=["vectorised"]), mse_doing(debugging), 1).passed


def test_a_broken_rule_says_what_it_costs(grader):
    code = mse_doing("print([v for v in y]); y = np.array([v for v in y])")
    verdict = grader.grade(mse_problem(rules=["vectorised"]), code, 1)
    assert verdict.score == 0
    assert "A rule was broken, so the score is 0" in verdict.summary


def test_a_property_that_always_holds_needs_no_fresh_draw(grader):
    tests = [{"name": "a float", "generate": RANDOM_PAIRS, "call": "mse(y, p) >= 0"}]
    assert not grader.suite(mse_problem(tests=tests)).has_few_answers(1)
