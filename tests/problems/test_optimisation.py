"""The solutions of the optimisation track, against libraries and finite differences."""

import numpy as np
import pytest
from scipy import optimize, special
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

SAMPLES, FEATURES = 60, 3


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def data(rng):
    features = rng.normal(size=(SAMPLES, FEATURES))
    return features, rng.binomial(1, special.expit(features @ rng.normal(size=FEATURES)))


def test_numerical_gradient_agrees_with_scipys_exact_one(solution, rng):
    x = rng.normal(size=5)
    got = solution("gradient-checking")["numerical_gradient"](optimize.rosen, x, 1e-5)
    assert got == pytest.approx(optimize.rosen_der(x), rel=1e-6)


@pytest.mark.parametrize(("factor", "error"), [(1, 0), (3, 0.5), (0, 1), (-1, 1)])
def test_relative_error_of_a_rescaled_gradient(solution, rng, factor, error):
    a = rng.normal(size=(4, 3))
    assert solution("gradient-checking")["relative_error"](a, factor * a) == pytest.approx(error)


def test_gradient_descent_follows_the_closed_form_on_a_bowl(solution, rng):
    curvature, start = rng.uniform(0.5, 3, (2, FEATURES))
    path = solution("gradient-descent")["gradient_descent"](lambda w: curvature * w, start, 0.1, 20)
    assert path == pytest.approx(start * (1 - 0.1 * curvature) ** np.arange(21)[:, None])


def test_momentum_agrees_with_scikit_learn(solution, rng):
    w = rng.uniform(-1, 1, FEATURES)
    path = solution("momentum")["momentum_descent"](optimize.rosen_der, w, 1e-4, 0.9, 20)
    reference = SGDOptimizer([w], learning_rate_init=1e-4, momentum=0.9, nesterov=False)
    for point in path:
        assert point == pytest.approx(w)
        reference.update_params([w], [optimize.rosen_der(w)])


def test_adam_agrees_with_scikit_learn(solution, rng):
    # scikit-learn adds epsilon before the bias correction, so the two agree only without it.
    got = rng.normal(size=FEATURES)
    expected = got.copy()
    adam = solution("adam")["Adam"](0.1, eps=0)
    reference = AdamOptimizer([expected], learning_rate_init=0.1, epsilon=0)
    for gradient in rng.normal(size=(20, FEATURES)):
        got = adam.step(got, gradient)
        reference.update_params([expected], [gradient])
        assert got == pytest.approx(expected)


@pytest.mark.parametrize("max_norm", [0.5, 100])
def test_clipping_finds_the_nearest_gradient_within_the_limit(solution, rng, max_norm):
    whole = rng.normal(size=8)
    clip = solution("gradient-clipping")["clip_by_global_norm"]
    clipped, norm = clip([whole[:6].reshape(2, 3), whole[6:]], max_norm)
    nearest = optimize.minimize(
        lambda g: np.sum((g - whole) ** 2),
        np.zeros(8),
        constraints={"type": "ineq", "fun": lambda g: max_norm**2 - g @ g},
        tol=1e-12,
    )
    assert np.concatenate(clipped, axis=None) == pytest.approx(nearest.x, abs=1e-5)
    assert norm == pytest.approx(np.linalg.norm(whole))


def test_newtons_method_reaches_scikit_learns_fit(solution, data):
    model = LogisticRegression(C=1e12, fit_intercept=False, tol=1e-10).fit(*data)
    got = solution("newton-logistic-regression")["newton_logistic"](*data, 8)
    assert got == pytest.approx(model.coef_[0], abs=1e-5)


def test_a_newton_step_agrees_with_finite_differences(solution, data):
    features, y = data
    newton = solution("newton-logistic-regression")["newton_logistic"]

    def gradient(w):
        return optimize.approx_fprime(w, lambda v: log_loss(y, special.expit(features @ v)), 1e-5)

    w = newton(features, y, 1)
    step = np.linalg.solve(optimize.approx_fprime(w, gradient, 1e-4), gradient(w))
    assert newton(features, y, 2) == pytest.approx(w - step, abs=1e-3)


def test_l2_gradients_agree_with_finite_differences(solution, rng, data):
    objective = solution("l2-regularisation")["regularised_log_loss"]
    theta = rng.normal(size=FEATURES + 1)
    _, grad_w, grad_b = objective(*data, theta[1:], theta[0], 0.3)
    expected = optimize.approx_fprime(theta, lambda t: objective(*data, t[1:], t[0], 0.3)[0])
    assert [grad_b, *grad_w] == pytest.approx(expected, abs=1e-6)


def test_the_l2_objective_is_flat_at_scikit_learns_fit(solution, data):
    model = LogisticRegression(C=1 / (SAMPLES * 0.3), tol=1e-10).fit(*data)
    objective = solution("l2-regularisation")["regularised_log_loss"]
    _, grad_w, grad_b = objective(*data, model.coef_[0], model.intercept_[0], 0.3)
    assert [grad_b, *grad_w] == pytest.approx(np.zeros(FEATURES + 1), abs=1e-6)
