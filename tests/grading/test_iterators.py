import pytest


@pytest.mark.parametrize(
    "splits",
    [
        "(pair for pair in solved(*arguments))",
        "zip(*zip(*solved(*arguments)))",
        "[map(iter, pair) for pair in solved(*arguments)]",
        "dict(enumerate(solved(*arguments))).values()",
    ],
)
def test_right_splits_pass_as_an_iterator_or_a_view(grader, catalog, splits):
    problem = catalog.get("k-fold-splits")
    [name] = problem.function
    code = problem.solution.replace(f"def {name}(", "def solved(")
    assert grader.grade(problem, f"{code}\ndef {name}(*arguments): return {splits}", 1).passed
