"""The core track's solutions, against stated values, other libraries and finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

TRACK = {
    "bernoulli-pmf": "bernoulli_pmf",
    "bernoulli-mle": "bernoulli_mle",
    "likelihood-score": "likelihood_score",
    "likelihood": "likelihood",
    "log-likelihood": "log_likelihood",
    "log-loss": "log_loss",
    "sigmoid": "sigmoid",
    "squared-error-vs-log-loss": "loss_gradients",
    "logistic-nll": "neg_log_likelihood",
    "fit-logistic-regression": "fit_logistic",
    "log-loss-gradient": "log_loss_gradient",
    "network-nll": "network_nll",
    "softmax": "softmax",
    "cross-entropy": "cross_entropy_loss",
    "cross-entropy-indices": "cross_entropy_indices",
    "cross-entropy-logits": "cross_entropy_from_logits",
}
SAMPLES, FEATURES, CLASSES = 60, 3, 4
STEP = 1e-5


@pytest.fixture(scope="module")
def function(solution):
    return lambda slug: solution(slug)[TRACK[slug]]


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def y(rng):
    return rng.integers(0, 2, SAMPLES)


@pytest.fixture
def p(rng):
    return rng.uniform(0.001, 0.999, SAMPLES)


@pytest.fixture
def labels(rng):
    return rng.permutation(np.arange(SAMPLES) % CLASSES)


def central_difference(f, at, direction=1):
    return (f(at + STEP * direction) - f(at - STEP * direction)) / (2 * STEP)


def test_the_track_keeps_the_slugs_and_names_that_scripts_submit_to(catalog):
    track = catalog.get("log-loss").track
    found = [(each.slug, *each.function) for each in catalog.problems() if each.track == track]
    assert found == list(TRACK.items())


@pytest.mark.parametrize("slug", TRACK)
def test_every_plot_is_finite_and_drawn_from_the_learners_code(catalog, grader, slug):
    problem = catalog.get(slug)
    curves = grader.plot(problem, problem.solution).curves
    assert not all(curve.is_data for curve in curves)
    assert all(curve.got == curve.expected and None not in curve.got.y for curve in curves)


def test_log_loss_gives_the_stated_value(function):
    loss = function("log-loss")([1, 0, 1, 0], [0.9, 0.1, 0.8, 0.2])
    assert loss == pytest.approx(0.164252033486018, rel=1e-13)


@pytest.mark.parametrize(
    ("predicted", "true", "loss"),
    [
        ([[0.7, 0.2, 0.1], [0.1, 0.8, 0.1]], [[1, 0, 0], [0, 1, 0]], 0.2899),
        ([[0.0, 1.0]], [[1, 0]], 34.5388),
        ([[0.0, 1.0]], [[0, 1]], 0.0),
    ],
)
def test_cross_entropy_gives_the_stated_values(function, predicted, true, loss):
    assert function("cross-entropy")(np.array(predicted), np.array(true)) == loss


def test_the_pmf_agrees_with_scipy_even_at_the_ends(function, y, p):
    y[:4], p[:4] = [0, 1, 0, 1], [0, 0, 1, 1]
    assert_allclose(function("bernoulli-pmf")(y, p), stats.bernoulli.pmf(y, p))


def test_the_estimate_maximises_scipys_likelihood(function, y):
    best = minimize_scalar(lambda p: -stats.bernoulli.logpmf(y, p).sum(), bounds=(0, 1))
    assert function("bernoulli-mle")(y) == pytest.approx(best.x, abs=1e-4)


@pytest.mark.parametrize(
    ("slug", "combine"),
    [
        ("likelihood-score", np.sum),
        ("likelihood", np.prod),
        ("log-likelihood", lambda probabilities: np.log(probabilities).sum()),
    ],
)
def test_the_scores_combine_scipys_probabilities(function, y, p, slug, combine):
    assert_allclose(function(slug)(y, p), combine(stats.bernoulli.pmf(y, p)))


def test_log_loss_agrees_with_scikit_learn(function, y, p):
    assert_allclose(function("log-loss")(y.tolist(), p.tolist()), log_loss(y, p))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [5, 1000])
def test_the_exponentials_agree_with_scipy_and_never_warn(function, rng, labels, scale):
    z = rng.uniform(-scale, scale, (SAMPLES, CLASSES))
    costs = -special.log_softmax(z, axis=1)[np.arange(SAMPLES), labels]
    assert_allclose(function("sigmoid")(z), special.expit(z), atol=1e-300)
    assert_allclose(function("softmax")(z), special.softmax(z, axis=1))
    assert_allclose(function("cross-entropy-logits")(z, labels), costs.mean())


def test_both_loss_gradients_agree_with_finite_differences(function, rng, y):
    z = rng.uniform(-10, 10, SAMPLES)
    slopes = [
        central_difference(lambda z: (special.expit(z) - y) ** 2, z),
        central_difference(lambda z: -special.log_expit((2 * y - 1) * z), z),
    ]
    assert_allclose(function("squared-error-vs-log-loss")(y, z), slopes, atol=1e-8)


def test_the_fit_and_its_objective_agree_with_scikit_learn(function, rng, p):
    x = rng.normal(size=SAMPLES)
    y = (p < special.expit(1.5 * x - 0.5)).astype(int)
    model = LogisticRegression(C=1e12, tol=1e-10).fit(x[:, None], y)
    coeffs = np.array([model.intercept_.item(), model.coef_.item()])
    total = log_loss(y, model.predict_proba(x[:, None]), normalize=False)
    assert_allclose(function("fit-logistic-regression")(x, y), coeffs, atol=1e-4)
    assert_allclose(function("logistic-nll")(coeffs, x, y), total)


def test_the_weight_gradient_agrees_with_finite_differences(function, rng, y):
    features, w = rng.normal(size=(SAMPLES, FEATURES)), rng.normal(size=FEATURES)
    slopes = [
        central_difference(lambda w: log_loss(y, special.expit(features @ w)), w, direction)
        for direction in np.eye(FEATURES)
    ]
    assert_allclose(function("log-loss-gradient")(features, y, w), slopes, atol=1e-7)


def test_the_network_agrees_with_scikit_learn(function, rng, y):
    features = rng.normal(size=(SAMPLES, FEATURES))
    network = MLPClassifier([5], activation="tanh", random_state=0)
    network.partial_fit(features, y, classes=[0, 1])
    (w1, w2), (b1, b2) = network.coefs_, network.intercepts_
    total = log_loss(y, network.predict_proba(features), normalize=False)
    assert_allclose(function("network-nll")(features, y, w1, b1, w2.ravel(), b2.item()), total)


def test_both_cross_entropies_agree_with_scikit_learn(function, rng, labels):
    probs = rng.dirichlet([2] * CLASSES, SAMPLES)
    loss = log_loss(labels, probs)
    assert function("cross-entropy")(probs, np.eye(CLASSES)[labels]) == round(loss, 4)
    assert_allclose(function("cross-entropy-indices")(probs, labels), loss)
