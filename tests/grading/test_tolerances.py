"""Small results are compared on their own scale, unless they are only rounding noise."""

import pytest
import yaml

from mlkata.authoring.checking import check_file
from mlkata.catalog.problem import Problem

PROBABILITIES = "def case(rng, size):\n    return rng.uniform(0.1, 0.9, size)\n"
LABELLED = (
    "def case(rng, size):\n    return rng.uniform(0.1, 0.9, size), rng.integers(2, size=size) * 1.0"
)
COUNTS = "def case(rng, size):\n    return rng.integers(1, 99, size).tolist()\n"
SINGLES = "def case(rng, size):\n    return rng.uniform(0.5, 1, size).astype('f4')\n"


def code(expression):
    return f"import math, numpy as np\ndef f(p, y=None):\n    return {expression}\n"


def problem(expression, test, **keys):
    test = {"generate": test, "sizes": [100, 101, 103]} if "def case" in test else {"call": test}
    return Problem.model_validate(
        {"slug": "f", "title": "f", "statement": "f", "function": "f", "solution": code(expression)}
        | {
            "examples": [{"call": "f(np.array([0.5]), np.ones(1))"}],
            "tests": [{"name": "t"} | test],
        }
        | keys
    )


@pytest.mark.parametrize(
    ("solution", "test", "right", "wrong"),
    [
        ("np.prod(p)", PROBABILITIES, "np.exp(np.log(p).sum())", "np.prod(p[:50])"),
        ("np.prod(p)", PROBABILITIES, "math.prod(p)", "round(np.prod(p), 12)"),
        ("np.prod(p)", "f(np.full(90, 0.5))", "math.prod(p)", "np.prod(p[:50])"),
        ("np.prod(p)", "x = [0.5] * 90; f(x)", "math.prod(p)", "np.prod(p[:50])"),
        ("np.prod(p)", SINGLES, "np.prod(p, dtype=float)", "np.prod(p[:50])"),
        ("len(p), np.prod(p)", PROBABILITIES, "[len(p), math.prod(p)]", "len(p), np.prod(p[:50])"),
        ("p * np.prod(p)", PROBABILITIES, "p * math.prod(p)", "p * np.prod(p[:50])"),
        (
            "np.prod(np.where(y == 1, p, 1 - p))",
            LABELLED,
            "np.prod(p**y * (1 - p) ** (1 - y))",
            "np.prod(np.where(y == 1, p, 1 - p)[:50])",
        ),
        ("np.log1p(p**40)", "f(np.array([0.5]))", "np.log(1 + p**40)", "np.log1p(p**40).round(9)"),
    ],
)
def test_a_small_result_has_its_own_scale(grader, solution, test, right, wrong):
    assert grader.grade(problem(solution, test), code(right), 1).passed
    assert grader.grade(problem(solution, test), code(wrong), 1).score == 0


@pytest.mark.parametrize("test", [PROBABILITIES, COUNTS, SINGLES, "x = [1, 2, 4]; f(x)"])
@pytest.mark.parametrize("noise", ["np.mean(p - np.mean(p))", "np.mean(p - np.mean(p)) ** 2"])
def test_rounding_noise_keeps_the_absolute_bound(grader, noise, test):
    for seed in range(4):
        assert grader.grade(problem(noise, test), code("1e-12"), seed).passed


def test_an_entry_is_judged_beside_the_others_in_its_array(grader):
    task = problem("1 / (1 + np.exp(-p))", "f(np.array([-50.0, 0.0]))")
    assert grader.grade(task, code("(1 + np.tanh(p / 2)) / 2"), 1).passed


def test_an_explicit_tolerance_is_obeyed_even_on_a_worker(grader):
    task = problem("np.prod(p)", PROBABILITIES, tolerance={"absolute": 1e-9})
    default = problem("np.prod(p)", PROBABILITIES)
    for sent, passes in (task, True), (default, False):
        received = Problem.model_validate_json(sent.model_dump_json())
        assert grader.grade(received, code("np.prod(p[:50])"), 1).passed == passes


@pytest.mark.parametrize("call", ["f(np.zeros(1), 0.5)", "f([0, 0], 2)", "x = [0.0]; f(x, 0.5)"])
@pytest.mark.parametrize("epsilon", [1e-15, 1e-10])
def test_a_loss_that_is_0_but_for_a_clip_is_noise(grader, call, epsilon):
    task = problem(f"-y * np.log(1 - np.clip(p, {epsilon}, 1)).mean()", call)
    assert grader.grade(task, code("-y * np.log1p(-np.array(p)).mean()"), 1).passed


def test_a_far_tail_has_its_own_scale_though_its_mean_is_0(grader):
    task = problem("np.exp(-((p - y) ** 2) / 2)", "f(30.0, 0.0)")
    assert grader.grade(task, code("np.exp(-((p - y) ** 2) / 2).round(12)"), 1).score == 0


def test_what_an_authors_alternative_gives_is_accepted(grader):
    rounded_away = code("1 - (1 - np.prod(p))")
    assert not grader.grade(problem("np.prod(p)", PROBABILITIES), rounded_away, 1).passed
    task = problem("np.prod(p)", PROBABILITIES, alternatives=[rounded_away])
    assert grader.grade(task, rounded_away, 1).passed


@pytest.mark.parametrize(
    ("solution", "warns"), [("np.prod(p)", True), ("np.mean(p - np.mean(p))", False)]
)
def test_check_warns_of_a_tolerance_far_above_the_answer(grader, tmp_path, solution, warns):
    task = problem(solution, PROBABILITIES, tolerance={"absolute": 1e-9})
    keys = task.model_dump(mode="json", exclude_defaults=True, exclude={"slug"})
    (tmp_path / "f.yaml").write_text(yaml.safe_dump(keys))
    warnings = check_file(tmp_path / "f.yaml", grader).warnings
    assert any("even 0 passes" in each.message for each in warnings) == warns
