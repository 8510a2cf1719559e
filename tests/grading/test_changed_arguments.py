"""The remark about a changed argument is for code that need not change it."""

from mlkata.catalog.problem import Problem

IN_PLACE = "def double(x):\n    x *= 2\n    return x"


def test_no_remark_is_made_when_the_solution_changes_its_argument_too(grader):
    problem = Problem.model_validate(
        {"slug": "double", "title": "Double", "statement": "Double it in place."}
        | {"function": "double", "solution": IN_PLACE}
        | {"examples": [{"call": "double(np.array([1.0, 2.0]))"}]}
    )
    verdict = grader.grade(problem, IN_PLACE, seed=1)
    assert verdict.passed
    assert not verdict.remarks
