"""`forbid` holds under any alias, and leaves the learner's own names alone."""

import pytest

from mlkata.grading.forbidden import forbidden_use
from mlkata.grading.syntax import Source
from tests.problem_making import MSE, mse_problem

FORBID = ["sorted", "sort", "np.cov", "np.var", "F.cross_entropy", "np.linalg", "heapq.merge"]


def found_in(top, body):
    code = f"import numpy as np\n{top}\ndef f(x):\n    {body}\n"
    use = forbidden_use(Source(code, ["f"]), FORBID, ["torch"])
    return use and use.name


@pytest.mark.parametrize(
    ("top", "body", "name"),
    [
        ("", "return np.cov(x)", "np.cov"),
        ("import numpy", "return numpy.ma.cov(x)", "np.cov"),
        ("from numpy import cov as c", "return c(x)", "np.cov"),
        ("from numpy import *", "return cov(x)", "np.cov"),
        ("c = np.cov", "return c(x)", "np.cov"),
        ("n = np", "return n.cov(x)", "np.cov"),
        ("", "from numpy import cov; return cov(x)", "np.cov"),
        ("", "return getattr(np, 'cov')(x)", "np.cov"),
        ("", "cov = np.cov(x); return cov", "np.cov"),
        ("", "return x.var()", "np.var"),
        ("", "var = x.var(ddof=1); return dict(var=var)", "np.var"),
        ("", "return list(map(sorted, x))", "sorted"),
        ("sorted = sorted", "return sorted(x)", "sorted"),
        ("def g(x, sorted=sorted): return sorted(x)", "return g(x)", "sorted"),
        ("def g(sorted): return sorted", "return g(sorted(x))", "sorted"),
        ("import builtins", "return builtins.sorted(x)", "sorted"),
        ("", "x.sort(); return x", "sort"),
        ("def sort(x): return np.sort(x)", "return sort(x)", "sort"),
        ("import torch", "return torch.nn.functional.cross_entropy(x, x)", "F.cross_entropy"),
        ("from torch.nn import functional as G", "return G.cross_entropy(x, x)", "F.cross_entropy"),
        ("from numpy.linalg import inv", "return inv(x)", "np.linalg"),
    ],
)
def test_a_use_is_found(top, body, name):
    assert found_in(top, body) == name


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("", "cov = x @ x.T; var = cov[0]; return var"),
        ("def sort(x): return x", "return sort(x)"),
        ("def cross_entropy(x): return x", "return cross_entropy(x)"),
        ("", "sorted = list(x); return sorted"),
        ("", "return [sorted for sorted in x]"),
        ("class A:\n    def sort(self): return 1", "return A().sort()"),
        ("class A:\n    def __init__(self): self.var = 1", "return A().var"),
        ("import collections as c\nS = c.namedtuple('S', 'mean var')", "return S(1, 2).var"),
        ("from utils import sort", "return sort(x)"),
        ("import utils", "return utils.sort(x)"),
        ("print(np.cov([1, 2]), sorted([1]))", "return x  # Like np.cov."),
        ("from numpy import cov", "return 'sorted'"),
        ("", "return x.merge(np.argsort(x))"),
    ],
)
def test_the_learners_own_names_and_demos_are_fine(top, body):
    assert found_in(top, body) is None


def test_a_use_scores_0_and_is_shown_its_line(grader):
    verdict = grader.grade(mse_problem(forbid=["mean"]), MSE, 1)
    assert (verdict.passed, verdict.score) == (False, 0)
    assert "uses `mean` on line 3" in verdict.diagnoses[0].message
