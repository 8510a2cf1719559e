"""Right answers in other people's styles pass, and wrong ones fail, under any seed."""

import pytest

KERAS_LOG_LOSS = """
import numpy as np
def log_loss(y_true, y_pred):
    y, p = np.array(y_true), np.clip(np.array(y_pred), 1e-7, 1 - 1e-7)
    return -np.mean(y * np.log(p + 1e-7) + (1 - y) * np.log(1 - p + 1e-7))
"""
TNC_FIT = """
import numpy as np
from scipy.optimize import minimize
def fit_logistic(x, y):
    def cost(b):
        z = b[0] + b[1] * x
        return np.sum(np.logaddexp(0, z) - y * z)
    return minimize(cost, [0, 0], method="TNC").x
"""


def test_a_log_loss_that_clips_and_adds_passes(grader, catalog):
    assert grader.grade(catalog.get("log-loss"), KERAS_LOG_LOSS, 1).passed


def test_an_optimiser_that_can_stop_short_passes(grader, catalog):
    problem = catalog.get("fit-logistic-regression")
    assert all(grader.grade(problem, TNC_FIT, seed).passed for seed in range(25))


@pytest.mark.parametrize("seed", range(20, 26))
def test_a_split_that_forgets_earlier_columns_fails(grader, catalog, seed):
    problem = catalog.get("gini-split")
    reset = "values = np.unique(column); splits = [] if len(values) > 1 else splits"
    verdict = grader.grade(
        problem, problem.solution.replace("values = np.unique(column)", reset), seed
    )
    assert [part.passed for part in verdict.parts] == [True, False]
    assert all(test.status == "failed" for test in verdict.tests if "in turn, size 6" in test.name)
