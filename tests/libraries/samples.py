"""A small problem for each library, and a way to run a few lines beside one."""

from mlkata.catalog.problem import Problem
from mlkata_sandbox.protocol import Call, PackedCalls
from tests.support import require_package

STEP = """
import torch

def step(w, x, y, rate):
    w = w.detach().clone().requires_grad_()
    optimiser = torch.optim.SGD([w], lr=rate)
    loss = torch.mean((x @ w - y) ** 2)
    loss.backward()
    optimiser.step()
    return w
"""
BATCHES = """
def case(rng, size):
    w, x, y = (rng.normal(size=shape) for shape in (2, (size, 2), size))
    return torch.tensor(w).float(), torch.tensor(x).float(), torch.tensor(y).float(), 0.1
"""
MEANS = """
import pandas as pd

def means(table):
    return table.groupby("city")["price"].mean()
"""
SALES = """
def case(rng, size):
    cities = rng.choice(["Oslo", "Lima"], size)
    return pd.DataFrame({"city": cities, "price": rng.uniform(1, 9, size)})
"""


def problem(package, function, solution, call, **keys):
    require_package(package)
    basics = {"slug": function, "title": function, "statement": "Write it.", "function": function}
    return Problem.model_validate(
        basics | {"packages": [package], "solution": solution, "examples": [{"call": call}]} | keys
    )


def step_problem(**keys):
    call = "step(torch.zeros(2), torch.eye(2), torch.tensor([1.0, 2.0]), 0.5)"
    tests = [{"name": "batches", "generate": BATCHES}]
    return problem("torch", "step", STEP, call, **{"tests": tests} | keys)


def means_problem(**keys):
    call = "means(pd.DataFrame({'city': ['b', 'a', 'b'], 'price': [1.0, 2.0, 4.0]}))"
    tests = [{"name": "sales", "generate": SALES}]
    return problem("pandas", "means", MEANS, call, **{"tests": tests} | keys)


def result_of(grader, packages, source, **bindings):
    """What these lines give in a fresh child."""
    for package in packages:
        require_package(package)
    nothing = Problem.model_validate(
        {"slug": "f", "title": "f", "statement": "f", "function": "f", "packages": packages}
        | {"solution": "def f(): pass", "examples": [{"call": "f()"}]}
    )
    with grader.suite(nothing).author() as author:
        return author.run("", [], PackedCalls.of([Call(source, bindings)]), 30)[0]


def value_of(grader, packages, source, **bindings):
    result = result_of(grader, packages, source, **bindings)
    assert result.failure is None
    return result.value
