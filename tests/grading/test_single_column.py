"""Inputs with one column say nothing about a factor of the number of columns."""

SUMS_EVERY_PAIR = "def mean_squared_error(y, p):\n    return ((p - y) ** 2).sum() / len(y)"


def test_a_single_column_is_no_sign_of_dividing_by_the_columns(grader, catalog):
    problem = catalog.get("mean-squared-error")
    only_the_plain_broadcast = problem.changed(mistakes=problem.mistakes[:1])
    verdict = grader.grade(only_the_plain_broadcast, SUMS_EVERY_PAIR, seed=7)
    assert verdict.status == "failed"
    assert {diagnosis.name for diagnosis in verdict.diagnoses} <= {"shape-broadcast"}
