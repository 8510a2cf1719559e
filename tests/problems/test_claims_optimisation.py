"""What the optimisation track says about libraries, and the numbers in its follow-up answers."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression

from tests.support import require_package

torch = require_package("torch")

X = np.random.default_rng(0).normal(size=(30, 2))
Y = (X[:, 0] + np.random.default_rng(1).normal(size=30) > 0.5).astype(int)
START = np.array([1.0, -2.0])


def torch_path(optimiser, **options):
    """Five steps on the bowl whose gradient is 2w."""
    w = torch.tensor(START, requires_grad=True)
    stepper, path = optimiser([w], **options), [START]
    for _ in range(5):
        stepper.zero_grad()
        (w**2).sum().backward()
        stepper.step()
        path.append(w.detach().numpy().copy())
    return np.array(path)


def test_gradient_checking(solution):
    estimate = solution("gradient-checking")["numerical_gradient"]
    assert estimate(lambda x: x.clip(0).sum(), np.array([0, 0.05]), 0.1) == approx([0.5, 0.75])
    assert optimize.approx_fprime([1.0], lambda x: x[0] ** 2, 0.5) == approx([2.5])
    x = torch.tensor(START, requires_grad=True)
    assert torch.autograd.gradcheck(torch.square, x, eps=0.5)  # Exact only if it is central.
    with pytest.warns(UserWarning, match="double precision"):
        assert not torch.autograd.gradcheck(torch.exp, x.float(), raise_exception=False)


def test_gradient_descent(solution):
    descend = solution("gradient-descent")["gradient_descent"]
    assert torch_path(torch.optim.SGD, lr=0.1) == approx(descend(lambda w: 2 * w, START, 0.1, 5))
    assert descend(lambda w: 4 * w, START, 0.5, 2) == approx(np.outer([1, -1, 1], START))
    plain = descend(lambda w: X.T @ (X @ w - Y), START, 0.01, 5)
    scaled = descend(lambda w: 10 * X.T @ (10 * X @ w - Y), START / 10, 0.01 / 100, 5)
    assert 10 * scaled == approx(plain)


def test_momentum(solution):
    descend = solution("momentum")["momentum_descent"]
    path = descend(lambda w: 2 * w, START, 0.1, 0.9, 5)
    assert torch_path(torch.optim.SGD, lr=0.1, momentum=0.9) == approx(path)
    damped = torch_path(torch.optim.SGD, lr=0.1, momentum=0.9, dampening=0.9)
    assert damped[1] == approx(path[1])
    assert damped[2] == approx(path[1] - 0.1 * (0.9 * 2 * START + 0.1 * 2 * path[1]))
    for rate, beta in (0.1, 0.9), (0.01, 0.99):
        assert np.diff(descend(np.ones_like, START, rate, beta, 2000)[-2:, 0]) == approx([-1])


@pytest.mark.parametrize("decay", [0, 0.5])
def test_adam(solution, decay):
    adam = solution("adam")["Adam"]
    optimiser, w = adam(0.1), START
    for _ in range(5):
        w = optimiser.step(w, 2 * w + decay * w)
    assert torch_path(torch.optim.Adam, lr=0.1, weight_decay=decay)[-1] == approx(w, rel=1e-12)
    assert adam(0.1, 0, 0).step(START, np.array([50, -0.01])) == approx([0.9, -1.9])


def test_gradient_clipping(solution):
    w = torch.tensor(START, requires_grad=True)
    w.grad = torch.tensor(np.array([3e-6, 4e-6]))
    assert torch.nn.utils.clip_grad_norm_([w], 1e-6).item() == approx(5e-6)
    assert w.grad.numpy() * 1e6 == approx([3 / 6, 4 / 6])
    w.grad = torch.tensor(np.array([100, 0.5]))
    torch.nn.utils.clip_grad_value_([w], 1)
    assert w.grad.tolist() == [1, 0.5]
    with np.errstate(invalid="ignore"):
        (clipped,), _ = solution("gradient-clipping")["clip_by_global_norm"](
            [START * [1, np.inf]], 1
        )
    np.testing.assert_equal(clipped, [0, np.nan])


def test_newtons_method(solution):
    fit = solution("newton-logistic-regression")["newton_logistic"]
    model = LogisticRegression(solver="newton-cholesky", fit_intercept=False, C=np.inf, tol=1e-10)
    assert model.fit(X, Y).coef_[0] == approx(fit(X, Y, 10))
    assert fit(X * [1000, 1], Y, 2) * [1000, 1] == approx(fit(X, Y, 2))
    separable = np.array([[1.0, 1], [1, -1]]), np.array([1, 0])
    assert fit(*separable, 20)[1] > fit(*separable, 10)[1] + 9
    with pytest.raises(np.linalg.LinAlgError):
        fit(*separable, 100)


def test_l2_regularisation(solution):
    objective = solution("l2-regularisation")["regularised_log_loss"]
    model = LogisticRegression(C=1 / (30 * 0.2), tol=1e-10).fit(X, Y)
    _, grad_w, grad_b = objective(X, Y, model.coef_[0], model.intercept_[0], 0.2)
    assert [*grad_w, grad_b] == approx([0, 0, 0], abs=1e-6)
    assert objective(X, Y, np.zeros(2), special.logit(Y.mean()), 1e9)[2] == approx(0)
    decayed = torch_path(torch.optim.SGD, lr=0.1, weight_decay=0.5)
    assert decayed[1] == approx(START - 0.1 * 2.5 * START)
    separated = (X[:, 0] > 0).astype(int)
    for sign in 1, -1:
        once, twice = (objective(X, separated, np.array([k * sign, 0]), 0, 0)[0] for k in (1, 2))
        assert (twice < once) == (sign == 1)
