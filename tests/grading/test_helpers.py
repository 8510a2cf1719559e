"""How the helpers in a problem's `setup` appear in the calls that a learner is shown."""

from mlkata.catalog.problem import Problem

TWICE = "def twice(f, x):\n    return f(f(x + SHIFT))"
WRONG = "def double(x):\n    return x + 2"


def failing_call(grader, setup, call):
    problem = Problem.model_validate(
        {"slug": "double", "title": "Double", "statement": "Double it.", "function": "double"}
        | {"solution": "def double(x):\n    return 2 * x", "setup": setup}
        | {"examples": [{"call": call}]}
    )
    return grader.grade(problem, WRONG, seed=1).counterexample.call


def test_a_call_comes_with_only_the_helpers_that_it_needs(grader):
    setup = f"import math\nSHIFT = 1\n\ndef draw(rng):\n    return math.pi\n\n{TWICE}"
    shown = failing_call(grader, setup, "twice(double, 5)")
    assert shown == f"SHIFT = 1\n{TWICE}\ntwice(double, 5)"


def test_a_helper_whose_name_is_part_of_another_word_is_left_out(grader):
    assert failing_call(grader, "def do():\n    pass", "double(5)") == "double(5)"


def test_a_long_helper_does_not_keep_a_failing_input_from_being_shown(grader):
    setup = f"SHIFT = len({'a' * 1000!r})\n{TWICE}"
    assert failing_call(grader, setup, "twice(double, 5)").endswith("twice(double, 5)")
