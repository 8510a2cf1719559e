"""Only a loop over the data is told that whole-array operations could replace it."""

import pytest

from mlkata.grading.remarks import on_style
from mlkata.grading.syntax import Source

STEPS = [
    "for _ in range(1000): w = w - 0.1 * slope(x, w)",
    "for t in tqdm(range(1, n)): w[0] -= slope(x, w)[0] / t",
    "for t in itertools.count(): w = w - slope(x, w)",
    "for t in range(n): path[t + 1] = path[t] - slope(x, path[t])",
    "for t in range(n): path.append(path[t] - slope(x, path[t]))",
    "while abs(slope(x, w)) > 1e-9: w -= slope(x, w); n += 1",
    "for p in x.parameters(): p.requires_grad = False",
    "for rows, columns in [(n, n), (n, 1)]: w += rows * columns",
    "q, k, v = (x @ w[name] for name in 'qkv')",
    "k, v = (join(pair) for pair in zip(path, (x, w)))",
]
OVER_DATA = [
    "for value, weight in zip(x, path): w += value * weight",
    "for value in x: w += value",
    "for i, value in enumerate(x): w += value",
    "for i in range(len(x)): w += x[i]",
    "for i in range(n): path[i] = x[i] ** 2",
    "while n < len(x): w += x[n]; n += 1",
    "w = sum(x[i] for i in range(n))",
    "for _ in range(n): w -= sum(slope(value, w) for value in x)",
]


@pytest.mark.parametrize("loop", STEPS + OVER_DATA)
def test_which_loops_get_the_remark(loop):
    source = Source(f"def f(x, w, n, path):\n    {loop}\n", ["f"])
    remarks = on_style(source, Source("def f(): pass", ["f"]), [])
    assert any("whole arrays" in remark for remark in remarks) == (loop in OVER_DATA)


def test_a_fit_by_gradient_descent_passes_without_a_remark(catalog, grader):
    code = """import numpy as np
def fit_logistic(x, y):
    z, w = np.stack([np.ones(len(x)), (x - x.mean()) / x.std()]), np.zeros(2)
    for _ in range(2000):
        w -= 3 * z @ (1 / (1 + np.exp(-w @ z)) - y) / len(x)
    return np.array([w[0] - w[1] * x.mean() / x.std(), w[1] / x.std()])
"""
    verdict = grader.grade(catalog.get("fit-logistic-regression"), code, seed=0)
    assert verdict.passed
    assert not verdict.remarks
