"""What the first track says about libraries, and the numbers in its follow-up answers."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB
from sklearn.neural_network import MLPClassifier

from tests.support import require_package

Y = np.array([1, 0, 1, 1, 0, 1])
P = np.array([0.9, 0.2, 0.6, 0.3, 0.5, 0.8])
X = np.array([0.5, -1.0, 2.0, -0.3, 0.7, 1.1])
LOGITS = np.array([[1.0, 2.0, -1.0], [0.5, 0.0, 3.0]])
LABELS = np.array([0, 2])
PROBS = special.softmax(LOGITS, axis=1)


@pytest.fixture(scope="module")
def torch():
    return require_package("torch")


@pytest.fixture(scope="module")
def functional(torch):
    return torch.nn.functional


@pytest.fixture(scope="module")
def floats(torch):
    return lambda values: torch.tensor(values, dtype=torch.float64)


def test_the_pmf(solution, torch, floats):
    pmf = solution("bernoulli-pmf")["bernoulli_pmf"](Y, P)
    coin = torch.distributions.Bernoulli
    assert stats.bernoulli.pmf(Y, P) == approx(pmf)
    assert coin(floats(P)).log_prob(floats(Y)).numpy() == approx(np.log(pmf))
    assert coin(floats(0)).log_prob(floats(1)).isfinite()
    assert stats.bernoulli.stats(0.3) == approx((0.3, 0.3 * 0.7))


def test_the_estimate():
    assert stats.fit(stats.bernoulli, Y).params.p == approx(4 / 6, abs=1e-3)
    smoothed = BernoulliNB().fit([[0], [0], [0], [1]], [0, 0, 0, 1])
    assert np.exp(smoothed.feature_log_prob_[0, 0]) == approx(1 / 5) == stats.beta.mean(1, 4)
    share_of_peak = stats.binom.pmf(7, 10, 0.6) / stats.binom.pmf(7, 10, 0.7)
    assert share_of_peak == approx(0.81, abs=0.005)
    assert share_of_peak**100 == approx(4e-10, abs=0.5e-10)
    assert stats.beta.std(8, 4) / stats.beta.std(701, 301) == approx(10, abs=1)


def test_the_three_scores(solution, torch):
    score = solution("likelihood-score")["likelihood_score"](Y, P)
    likelihood = solution("likelihood")["likelihood"](Y, P)
    log = solution("log-likelihood")["log_likelihood"](Y, P)
    assert score == approx(len(Y) * (1 - metrics.mean_absolute_error(Y, P)))
    assert likelihood == approx(stats.bernoulli.pmf(Y, P).prod())
    assert log == approx(stats.bernoulli.logpmf(Y, P).sum())
    assert log == approx(-metrics.log_loss(Y, P, normalize=False))
    assert -np.log(likelihood ** (1 / len(Y))) == approx(metrics.log_loss(Y, P))
    assert torch.full((150,), 0.5).prod() == 0


def test_where_a_product_underflows():
    assert 0.9**7060 > 0 == 0.9**7075
    assert 0 < math.prod([0.9] * 10_000) < 10 * 2.0**-1074


def test_the_log_loss(solution, functional, floats):
    log_loss = solution("log-loss")["log_loss"]
    assert metrics.log_loss([1], [0.0], labels=[0, 1]) == approx(-np.log(2.2e-16), abs=0.01)
    with pytest.raises(ValueError, match="label"):
        metrics.log_loss([1], [0.5])
    assert functional.binary_cross_entropy(floats(P), floats(Y)).item() == approx(log_loss(Y, P))
    assert functional.binary_cross_entropy(floats([0]), floats([1])) == 100
    assert np.exp(-100) == approx(4e-44, abs=0.5e-44)
    assert np.round(-np.log([1e-7, 1e-16])).tolist() == [16, 37]
    assert log_loss(Y, [0.5] * 6) == approx(0.693, abs=5e-4)
    assert log_loss([1] + [0] * 9, [0.1] * 10) == approx(0.325, abs=5e-4)


@pytest.mark.filterwarnings("error")
def test_the_sigmoid(solution, floats):
    z = np.array([-1000, -2, 0, 40, 1000.0])
    p = solution("sigmoid")["sigmoid"](z)
    assert special.expit(z) == approx(p)
    assert floats(z).sigmoid().numpy() == approx(p)
    assert (1 + np.tanh(z / 2)) / 2 == approx(p)
    assert special.logit(p[1]) == approx(-2)
    assert p[3] == 1
    assert -np.logaddexp(0, 40) == approx(-40)


def test_the_logistic_objective(solution, functional, floats):
    nll = solution("logistic-nll")["neg_log_likelihood"]
    z, ours = 0.3 + 2 * X, nll([0.3, 2], X, Y)
    theirs = functional.binary_cross_entropy_with_logits
    assert theirs(floats(z), floats(Y), reduction="sum").item() == approx(ours)
    assert theirs(floats(z), floats(Y)).item() == approx(ours / len(Y))
    assert metrics.log_loss(Y, special.expit(z), normalize=False) == approx(ours)
    best = optimize.minimize_scalar(lambda intercept: nll([intercept, 0], X, Y)).x
    assert best == approx(np.log(4 / 2), abs=1e-5)


def test_the_fit(solution):
    def fitted(**options):
        model = LogisticRegression(tol=1e-8, **options).fit(X[:, None], Y)
        return [model.intercept_[0], model.coef_[0, 0]]

    nll = solution("logistic-nll")["neg_log_likelihood"]
    intercept, slope = solution("fit-logistic-regression")["fit_logistic"](X, Y)
    penalised = optimize.minimize(lambda b: nll(b, X, Y) + b[1] ** 2 / 2, [0, 0]).x
    assert fitted(C=np.inf) == approx([intercept, slope], abs=1e-3)
    assert fitted() == approx(penalised, abs=1e-3)
    assert abs(penalised[1]) < abs(slope)
    assert special.expit(intercept + slope * X).sum() == approx(Y.sum(), abs=1e-4)


def test_the_two_slopes(solution, functional, floats):
    slopes = solution("squared-error-vs-log-loss")["loss_gradients"]
    a, b = floats(X).requires_grad_(), floats(X).requires_grad_()
    functional.mse_loss(a.sigmoid(), floats(Y), reduction="sum").backward()
    functional.binary_cross_entropy_with_logits(b, floats(Y), reduction="sum").backward()
    assert np.array([a.grad.numpy(), b.grad.numpy()]) == approx(np.array(slopes(Y, X)))
    z = np.linspace(-5, 5, 10_001)
    p, (squared, log) = special.expit(z), slopes(1, z)
    assert (p[squared.argmin()], squared.min()) == approx((1 / 3, -8 / 27), abs=1e-3)
    assert np.gradient(squared, z) == approx(2 * p * (1 - p) ** 2 * (3 * p - 1), abs=1e-4)
    assert np.gradient(log, z) == approx(p * (1 - p), abs=1e-4)


def test_the_weight_gradient(solution, functional, floats):
    features, w = np.column_stack([X, P]), np.array([0.4, -1.0])
    ours = solution("log-loss-gradient")["log_loss_gradient"](features, Y, w)

    def loss(weights):
        return functional.binary_cross_entropy_with_logits(floats(features) @ weights, floats(Y))

    tracked = floats(w).requires_grad_()
    loss(tracked).backward()
    assert tracked.grad.numpy() == approx(ours)
    nudged = [(loss(floats(w + h)) - loss(floats(w - h))).item() / 2e-6 for h in 1e-6 * np.eye(2)]
    assert nudged == approx(ours, abs=1e-8)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_network(solution, torch, functional, floats):
    nll = solution("network-nll")["network_nll"]
    features = np.column_stack([X, P])
    first, second = torch.nn.Linear(2, 3).double(), torch.nn.Linear(3, 1).double()
    logits = second(first(floats(features)).tanh())[:, 0]
    theirs = functional.binary_cross_entropy_with_logits(logits, floats(Y), reduction="sum").item()
    w1, b1, w2, b2 = (p.detach().numpy() for p in [*first.parameters(), *second.parameters()])
    for order in [0, 1, 2], [1, 0, 2]:
        assert nll(features, Y, w1.T[:, order], b1[order], w2[0, order], b2[0]) == approx(theirs)
    assert MLPClassifier((3,), max_iter=1).fit(features, Y).coefs_[0].shape == (2, 3)


def test_the_softmax(solution, floats):
    softmax = solution("softmax")["softmax"]
    assert special.softmax(LOGITS + 1000, axis=1) == approx(softmax(LOGITS))
    assert floats(LOGITS + 1000).softmax(dim=1).numpy() == approx(softmax(LOGITS))
    assert special.softmax(LOGITS).sum() == approx(1)
    assert softmax(np.array([[2, 2, 1]]) / 1e-3)[0] == approx([0.5, 0.5, 0])
    assert softmax(LOGITS / 1e9) == approx(np.full((2, 3), 1 / 3))


def test_the_cross_entropies(solution, torch, functional, floats):
    one_hot = solution("cross-entropy")["cross_entropy_loss"]
    indices = solution("cross-entropy-indices")["cross_entropy_indices"]
    ours = solution("cross-entropy-logits")["cross_entropy_from_logits"](LOGITS, LABELS)
    labels = torch.tensor(LABELS)
    assert indices(PROBS, LABELS) == approx(ours)
    assert metrics.log_loss(np.eye(3)[LABELS], PROBS) == approx(ours)
    assert metrics.log_loss(LABELS, PROBS, labels=range(3)) == approx(ours)
    assert functional.nll_loss(floats(PROBS).log(), labels).item() == approx(ours)
    assert functional.cross_entropy(floats(LOGITS), labels).item() == approx(ours)
    assert functional.cross_entropy(floats(PROBS), labels).item() != approx(ours)
    assert special.logsumexp(LOGITS) == approx(np.log(np.exp(LOGITS).sum()))
    assert np.exp(special.log_softmax(LOGITS)).sum() == approx(1)
    smoothed = functional.cross_entropy(floats(LOGITS), labels, label_smoothing=0.1).item()
    assert smoothed == approx(0.9 * ours - 0.1 * np.log(PROBS).mean())
    certain = np.array([[0.0, 1.0]])
    assert metrics.log_loss([0], certain, labels=range(2)) == approx(36.04, abs=0.005)
    assert one_hot(certain, np.array([[1, 0]])) == approx(34.54, abs=0.005)
    assert one_hot(np.full((1, 10), 0.1), np.eye(10)[:1]) == approx(2.30, abs=0.005)
