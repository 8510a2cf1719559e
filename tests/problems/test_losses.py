"""The solutions of the losses track, against references that were written independently."""

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.utils.class_weight import compute_class_weight

SAMPLES, CLASSES = 40, 5


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def labels(rng):
    return rng.permutation([*range(CLASSES), *rng.integers(0, CLASSES, SAMPLES - CLASSES)])


@pytest.fixture
def binary(labels):
    return labels % 2


@pytest.mark.parametrize("scale", [3, 1000])
def test_bce_from_logits_agrees_with_scipy_on_soft_targets(solution, rng, scale):
    y, z = rng.random(SAMPLES), rng.uniform(-scale, scale, SAMPLES)
    expected = -np.mean(y * special.log_expit(z) + (1 - y) * special.log_expit(-z))
    assert solution("bce-from-logits")["bce_with_logits"](y, z) == pytest.approx(expected)


def test_weighted_cross_entropy_agrees_with_scikit_learn(solution, rng, labels):
    probs, weights = rng.dirichlet(np.ones(CLASSES), SAMPLES), rng.uniform(0.2, 5, CLASSES)
    loss = solution("class-weights")["weighted_cross_entropy"](probs, labels, weights)
    assert loss == pytest.approx(metrics.log_loss(labels, probs, sample_weight=weights[labels]))


def test_balanced_weights_agree_with_scikit_learn(solution, labels):
    expected = compute_class_weight("balanced", classes=np.arange(CLASSES), y=labels)
    assert solution("class-weights")["balanced_weights"](labels, CLASSES) == pytest.approx(expected)


@pytest.mark.parametrize("alpha", [0, 0.1, 1])
@pytest.mark.parametrize("scale", [3, 1000])
def test_label_smoothing_mixes_the_plain_and_uniform_losses(solution, rng, labels, alpha, scale):
    logits = rng.uniform(-scale, scale, (SAMPLES, CLASSES))
    costs = -special.log_softmax(logits, axis=1)
    expected = (1 - alpha) * costs[range(SAMPLES), labels].mean() + alpha * costs.mean()
    loss = solution("label-smoothing")["smoothed_cross_entropy"](logits, labels, alpha)
    assert loss == pytest.approx(expected)


@pytest.mark.parametrize("gamma", [0, 0.5, 2])
def test_focal_loss_is_a_reweighted_log_loss(solution, rng, binary, gamma):
    p = rng.uniform(0.001, 0.999, SAMPLES)
    weights = np.array([0.75, 0.25])[binary] * np.abs(binary - p) ** gamma
    total = metrics.log_loss(binary, p, sample_weight=weights, normalize=False)
    loss = solution("focal-loss")["focal_loss"](binary, p, gamma, 0.25)
    assert loss == pytest.approx(total / SAMPLES)


def test_hinge_loss_agrees_with_scikit_learn(solution, rng, binary):
    scores = rng.normal(0, 2, SAMPLES)
    loss = solution("hinge-loss")["hinge_loss"](binary, scores)
    assert loss == pytest.approx(metrics.hinge_loss(binary, scores))


@pytest.mark.parametrize("delta", [0.3, 1, 2.5])
def test_huber_loss_agrees_with_scipy(solution, rng, delta):
    y_true, y_pred = rng.normal(0, 2, (2, SAMPLES))
    loss = solution("huber-loss")["huber_loss"](y_true, y_pred, delta)
    assert loss == pytest.approx(special.huber(delta, y_true - y_pred).mean())


@pytest.mark.parametrize("counts", [[7], [4, 2, 2], [9, 0, 1], [0, 3], [5000, 1, 2]])
def test_entropy_agrees_with_scipy(solution, counts):
    bits = solution("entropy")["entropy"](np.array(counts))
    assert bits == pytest.approx(stats.entropy(counts, base=2))


@pytest.mark.parametrize(
    ("p", "q"),
    [
        ([0.2, 0.3, 0.5], [0.6, 0.1, 0.3]),
        ([0.0, 0.4, 0.6], [0.6, 0.1, 0.3]),
        ([0.0, 0.4, 0.6], [0.0, 0.7, 0.3]),
        ([0.2, 0.3, 0.5], [0.0, 0.7, 0.3]),
        ([0.2, 0.3, 0.5], [1e-30, 0.7, 0.3]),
    ],
)
def test_kl_divergence_agrees_with_scipy(solution, p, q):
    nats = solution("kl-divergence")["kl_divergence"](np.array(p), np.array(q))
    assert nats == pytest.approx(stats.entropy(p, q))


def test_perplexity_is_the_reciprocal_geometric_mean_of_the_real_tokens(solution, rng):
    probs, lengths = rng.uniform(0.001, 1, (SAMPLES, 9)), rng.integers(1, 10, SAMPLES)
    tokens = np.concatenate([row[:length] for row, length in zip(probs, lengths, strict=True)])
    score = solution("perplexity")["perplexity"](probs, lengths)
    assert score == pytest.approx(1 / stats.gmean(tokens))


@pytest.mark.parametrize("offset", [0, 900])
def test_softmax_gradient_agrees_with_finite_differences(solution, rng, labels, offset):
    def loss(flat):
        log_probs = special.log_softmax(flat.reshape(SAMPLES, CLASSES), axis=1)
        return -log_probs[range(SAMPLES), labels].mean()

    logits = rng.normal(offset, 2, (SAMPLES, CLASSES))
    gradient = solution("softmax-cross-entropy-gradient")["softmax_cross_entropy_gradient"]
    expected = optimize.approx_fprime(logits.ravel(), loss, 1e-6)
    assert gradient(logits, labels).ravel() == pytest.approx(expected, abs=1e-7)
