"""PyTorch's own errors, in plain words."""

import pytest

from tests.problem_making import mse_problem
from tests.support import require_package

SLOPE = """
import torch
def mse(x):
    x = x.clone().requires_grad_()
    y = x.exp()
    STEP
    return torch.autograd.grad(y.sum(), x)[0]
"""


@pytest.mark.parametrize(
    ("step", "name"),
    [
        ("y += 1", "broken-graph"),
        ("x += 1", "broken-graph"),
        ("y = y.detach()", "broken-graph"),
        ("torch.dot(x, x[1:])", "shape-mismatch"),
        ("object.__new__(torch.nn.Module).layer = torch.nn.ReLU()", "module-not-set-up"),
    ],
)
def test_an_error_is_explained(grader, step, name):
    require_package("torch")
    problem = mse_problem(
        packages=["torch"],
        solution=SLOPE.replace("STEP", "pass"),
        examples=[{"call": "mse(torch.tensor([1.0, 2.0]))"}],
        tests=[],
    )
    assert grader.grade(problem, SLOPE.replace("STEP", step), 1).diagnoses[0].name == name
