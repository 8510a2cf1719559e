"""Failing inputs are found beyond the smallest sizes, cut down, and never hidden ones."""

import ast

import pytest

from tests.libraries.samples import MEANS, means_problem, problem, value_of
from tests.problem_making import MSE, mse_doing, mse_problem


def arguments(grader, verdict):
    [statement] = ast.parse(verdict.counterexample.call).body
    return value_of(grader, ["pandas"], ast.unparse(ast.List(statement.value.args)))


def pandas_problem(solution, generate, call, **keys):
    tests = [{"name": "random", "generate": generate, **keys}]
    return problem("pandas", "f", solution, call, tests=tests)


def test_a_table_is_cut_down_by_rows(grader):
    verdict = grader.grade(means_problem(), MEANS.replace("mean()", "mean().round(3)"), 1)
    [table] = arguments(grader, verdict)
    assert table.shape == (1, 2)
    assert table.index[0].counts_from_zero


def test_a_cut_leaves_no_row_that_refers_to_a_missing_one(grader):
    generate = """
def case(rng, size):
    ids = 10 + rng.permutation(size)
    orders = {"id": rng.choice(ids, size + 2), "paid": rng.uniform(1, 9, size + 2)}
    return pd.DataFrame({"id": ids}), pd.DataFrame(orders)
"""
    code = "def f(people, orders): return orders.paid.sum() + len(people)"
    call = "f(pd.DataFrame({'id': [10]}), pd.DataFrame({'id': [10], 'paid': [1.0]}))"
    task = pandas_problem(code, generate, call)
    people, orders = arguments(grader, grader.grade(task, f"{code} + (orders.id.nunique() > 3)", 1))
    assert set(orders.columns[0].cells) == set(people.columns[0].cells)
    assert orders.shape[0] <= 5


def test_a_cut_leaves_no_gap_in_a_series_of_days_and_keeps_its_first_value(grader):
    generate = """
def case(rng, size):
    values = np.where(np.arange(size) % 3 == 1, np.nan, rng.uniform(1, 9, size))
    return pd.Series(values, pd.date_range("2024-03-01", periods=size))
"""
    code = "def f(s): return s.sum()"
    task = pandas_problem(code, generate, "f(pd.Series([1.0], [pd.Timestamp('2024')]))")
    [series] = arguments(grader, grader.grade(task, f"{code} + (s.isna().sum() > 1)", 1))
    days = [int(label.text[8:10]) for label in series.index[0].cells]
    assert days == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("slip", ["if len(y) > 8: return -1.0", "if len(y) > 8: y[99]"])
def test_a_slip_that_needs_a_larger_input_gets_one(grader, slip):
    verdict = grader.grade(mse_problem(), mse_doing(slip), 1)
    assert len(arguments(grader, verdict)[0]) == 9


def test_a_median_for_a_mean_gets_a_failing_input(grader):
    cities = """
def case(rng, size):
    return pd.DataFrame({"city": np.arange(size) % 4, "price": rng.uniform(1, 9, size)})
"""
    task = means_problem(tests=[{"name": "cities", "generate": cities}])
    [table] = arguments(grader, grader.grade(task, MEANS.replace("mean()", "median()"), 1))
    assert table.shape[0] <= 9


def test_no_piece_of_a_hidden_input_is_shown(grader):
    """This generator draws nothing, so its public input of a size is the hidden one."""
    fixed = "def case(rng, size):\n    return np.arange(size) + 1000.0 * size, np.zeros(size)"
    task = mse_problem(tests=[{"name": "fixed", "generate": fixed, "sizes": list(range(8, 21))}])
    verdict = grader.grade(task, mse_doing("if y.max() > 8000: return -1.0"), 1)
    assert (verdict.passed, verdict.counterexample) == (False, None)


def test_a_hint_on_the_sign_assumes_nothing_about_the_problem(grader):
    verdict = grader.grade(mse_problem(), MSE.replace("return ", "return -"), 1)
    assert verdict.diagnoses[0].name == "missing-negative"
    assert "prediction" not in verdict.hint.text
