"""What the losses track says about libraries, and the numbers in its follow-up answers."""

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_class_weight

from tests.support import require_package

torch = require_package("torch")
F, tensor = torch.nn.functional, torch.tensor

Y = np.array([1.0, 0.0, 1.0, 0.0])
Z = np.array([2.0, -0.5, -3.0, 0.2])
LOGITS = np.array([[1.0, 2.0, -1.0], [0.5, 0.0, 3.0], [0.0, 1.0, 1.5]])
LABELS = np.array([0, 2, 0])
PROBS = special.softmax(LOGITS, axis=1)


def test_bce_from_logits(solution):
    loss = solution("bce-from-logits")["bce_with_logits"]
    soft = np.array([0.3, 0, 1, 0.9])
    assert F.binary_cross_entropy_with_logits(tensor(Z), tensor(soft)) == approx(loss(soft, Z))
    assert special.log_expit([-1000.0, 1000.0]) == approx([-1000, 0])
    best = optimize.minimize_scalar(lambda z: loss(0.3, z))
    assert (best.x, best.fun) == approx((-0.85, 0.61), abs=0.005)


def test_a_tiny_loss_survives_the_solutions_order_of_addition(solution):
    assert solution("bce-from-logits")["bce_with_logits"](1, 40) == approx(np.exp(-40), abs=0)
    assert np.exp(-40) == approx(4.2e-18, abs=0.05e-18)
    assert np.logaddexp(0, 40) - 40 == 0


def test_class_weights(solution):
    names, weights = solution("class-weights"), np.array([1.0, 2.0, 5.0])
    loss = names["weighted_cross_entropy"]
    theirs = F.nll_loss(tensor(PROBS).log(), tensor(LABELS), weight=tensor(weights))
    assert theirs == approx(loss(PROBS, LABELS, weights))
    with pytest.raises(ValueError, match="classes"):
        compute_class_weight("balanced", classes=np.arange(3), y=LABELS)
    present = compute_class_weight("balanced", classes=np.unique(LABELS), y=LABELS)
    assert present == approx([3 / (2 * 2), 3 / (2 * 1)])
    rare = np.array([1] + [0] * 9)

    def best(weights):
        return optimize.fminbound(lambda p: loss(np.tile([1 - p, p], (10, 1)), rare, weights), 0, 1)

    assert best(np.ones(2)) == approx(0.1, abs=1e-4)
    assert best(names["balanced_weights"](rare, 2)) == approx(0.5, abs=1e-4)


def test_entropy(solution):
    entropy, counts = solution("entropy")["entropy"], np.array([4, 2, 2])
    nats = entropy(counts) * np.log(2)
    assert stats.entropy(counts, base=2) == approx(entropy(counts))
    assert stats.entropy(counts) == approx(nats)
    assert torch.distributions.Categorical(tensor(counts / 8)).entropy() == approx(nats)
    assert [entropy(np.ones(3)), entropy(np.ones(6))] == approx([1.58, 2.58], abs=0.005)


def test_focal_loss(solution):
    focal, p = solution("focal-loss")["focal_loss"], special.expit(Z)
    assert not [name for name in [*dir(torch.nn), *dir(F)] if "focal" in name.lower()]
    costs = F.binary_cross_entropy(tensor(p), tensor(Y), reduction="none")
    assert (0.5 * (1 - (-costs).exp()) ** 2 * costs).mean() == approx(focal(Y, p, 2, 0.5))
    assert focal(Y, p, 0, 0.5) == approx(metrics.log_loss(Y, p) / 2)
    for gamma, totals, share in (0, [100.5, 23.0], 0.19), (2, [0.01, 18.7], 0.999):
        easy, difficult = 10_000 * focal(1, 0.99, gamma, 1), 10 * focal(1, 0.1, gamma, 1)
        assert [easy, difficult] == approx(totals, rel=0.01)
        assert difficult / (easy + difficult) == approx(share, rel=0.02)


def test_hinge_loss(solution):
    hinge = solution("hinge-loss")["hinge_loss"]
    assert metrics.hinge_loss(Y, Z) == approx(hinge(Y, Z))
    assert metrics.hinge_loss(np.ones(4), Z) == approx(hinge(np.zeros(4), Z))
    assert LinearSVC().loss == "squared_hinge"


def test_huber_loss(solution):
    huber = solution("huber-loss")["huber_loss"]
    ours = huber(Y, Z, 2)
    assert F.huber_loss(tensor(Z), tensor(Y), delta=2) == approx(ours)
    assert F.smooth_l1_loss(tensor(Z), tensor(Y), beta=2) == approx(ours / 2)
    assert special.huber(2, Y - Z).mean() == approx(ours)
    assert huber(1000 * Y, 1000 * Z, 2000) == approx(1e6 * ours)
    best = optimize.minimize_scalar(lambda c: huber(np.array([0, 0, 0, 100]), c, 1))
    assert best.x == approx(1 / 3, abs=1e-5)


def test_kl_divergence(solution):
    divergence, (p, q, _) = solution("kl-divergence")["kl_divergence"], PROBS
    for a, b in (p, q), ([1, 0], [1, 0]), ([0.5, 0.5], [1, 0]):
        assert stats.entropy(a, b) == approx(divergence(np.array(a), np.array(b)))
    assert F.kl_div(tensor(q).log(), tensor(p), reduction="sum") == approx(divergence(p, q))
    with pytest.warns(UserWarning, match="mean"):
        assert F.kl_div(tensor(q).log(), tensor(p)) == approx(divergence(p, q) / 3)


def test_one_direction_covers_two_peaks_and_the_other_chooses(solution):
    divergence, x = solution("kl-divergence")["kl_divergence"], np.linspace(-8, 8, 161)

    def bump(centre, width):
        return special.softmax(-(((x - centre) / width) ** 2) / 2)

    p = (bump(-4, 1) + bump(4, 1)) / 2
    shapes = [(centre, width) for centre in range(5) for width in range(1, 7)]
    assert min(shapes, key=lambda shape: divergence(p, bump(*shape)))[0] == 0
    assert min(shapes, key=lambda shape: divergence(bump(*shape), p)) == (4, 1)


def test_label_smoothing(solution):
    loss = solution("label-smoothing")["smoothed_cross_entropy"]
    theirs = F.cross_entropy(tensor(LOGITS), tensor(LABELS), label_smoothing=0.3)
    assert theirs == approx(loss(LOGITS, LABELS, 0.3))
    wrong_share = 0.3 * 2 / 3
    targets = np.where(np.eye(3)[LABELS], 1 - wrong_share, wrong_share / 2)
    assert F.cross_entropy(tensor(LOGITS), tensor(targets)) == approx(theirs.item())
    best = optimize.minimize_scalar(lambda gap: loss(np.array([[gap, 0]]), [0], 0.2))
    assert best.fun == approx(0.325, abs=5e-4)


def test_perplexity(solution):
    def perplexity(row, length):
        return solution("perplexity")["perplexity"](np.array([row]), np.array([length]))

    theirs = F.cross_entropy(tensor(LOGITS), tensor([0, 2, -100])).exp()
    assert theirs == approx(perplexity(PROBS[range(3), LABELS], 2))
    assert perplexity([1e-10] + [0.05] * 9, 10) == approx(148, abs=0.5)
    assert perplexity([1e-10] * 3 + [0.05] * 9997, 10_000) == approx(20.12, abs=0.005)
    assert perplexity([0.5, 0.1, 0.1], 3) == approx(stats.gmean([2, 10], weights=[1, 2]))


def test_the_softmax_gradient(solution):
    gradient = solution("softmax-cross-entropy-gradient")["softmax_cross_entropy_gradient"]

    def autograd(features=None, **options):
        leaf = tensor(LOGITS, requires_grad=True)
        logits = leaf if features is None else tensor(features) @ leaf
        F.cross_entropy(logits, tensor(LABELS), **options).backward()
        return leaf.grad.numpy()

    assert autograd() == approx(gradient(LOGITS, LABELS))
    assert autograd(reduction="sum") == approx(3 * gradient(LOGITS, LABELS))
    assert autograd(label_smoothing=0.3) == approx((PROBS - 0.7 * np.eye(3)[LABELS] - 0.1) / 3)
    assert autograd(PROBS) == approx(PROBS.T @ gradient(PROBS @ LOGITS, LABELS))
