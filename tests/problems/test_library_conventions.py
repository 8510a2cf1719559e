"""An answer that follows a library's convention, and not ours, is told whose it follows."""

import pytest

ANSWERS = {
    "log-loss": """
def log_loss(y, p):  # PyTorch
    return -np.log(np.where(y, p, 1 - np.array(p))).clip(-100).mean()""",
    "cross-entropy": """
def cross_entropy_loss(P, Y):  # scikit-learn
    eps = np.finfo(float).eps
    return round(-(Y * np.log(P.clip(eps, 1 - eps))).sum(1).mean(), 4)""",
    "cross-entropy-indices": """
def cross_entropy_indices(P, y):  # scikit-learn
    eps = np.finfo(float).eps
    return -np.log(P.clip(eps, 1 - eps)[range(len(y)), y]).mean()""",
    "fit-logistic-regression": """
from scipy.optimize import minimize
def fit_logistic(x, y):  # scikit-learn
    def objective(b):
        z = b[0] + b[1] * x
        return np.mean(np.logaddexp(0, z) - y * z) + b[1] ** 2 / (2 * len(x))
    return minimize(objective, [0, 0], method="L-BFGS-B").x""",
    "softmax": """
def softmax(Z):  # SciPy
    E = np.exp(Z - Z.max())
    return E / E.sum()""",
    "class-weights": """
def weighted_cross_entropy(P, y, w):  # scikit-learn
    return np.average(-np.log(P[range(len(y)), y]), weights=w[y])
def balanced_weights(y, c):
    counts = np.unique(y, return_counts=True)[1]
    return len(y) / (len(counts) * counts)""",
    "entropy": """
def entropy(counts):  # SciPy
    p = counts[counts > 0] / counts.sum()
    return -p @ np.log(p)""",
    "hinge-loss": """
def hinge_loss(y, s):  # scikit-learn
    t = 2 * np.unique(y, return_inverse=True)[1] - 1
    return (1 - t * s).clip(0).mean()""",
    "huber-loss": """
def huber_loss(y, p, beta):  # PyTorch
    r = abs(y - p)
    return np.where(r < beta, r * r / (2 * beta), r - beta / 2).mean()""",
    "kl-divergence": """
def kl_divergence(p, q):  # PyTorch
    return np.where(p > 0, p * np.log(p / q), 0).mean()""",
    "confusion-matrix": """
def confusion_matrix(y, p, c):  # scikit-learn
    seen = np.union1d(y, p)
    return (y == seen[:, None]).astype(int) @ (p[:, None] == seen)""",
    "roc-auc": """
def roc_auc(y, s):  # scikit-learn
    return (np.sign(s[y == 1, None] - s[y == 0]).mean() + 1) / 2""",
    "brier-score": """
def brier_score(P, y):  # scikit-learn
    if P.shape[1] == 2:
        return np.mean((P[:, 1] - y) ** 2)
    return ((P - np.eye(P.shape[1])[y]) ** 2).sum(1).mean()""",
}


@pytest.mark.parametrize("slug", ANSWERS)
def test_the_message_names_the_library_in_the_answers_comment(catalog, grader, slug):
    code = ANSWERS[slug]
    library = code.partition("# ")[2].splitlines()[0]
    verdict = grader.grade(catalog.get(slug), "import numpy as np" + code, seed=0)
    assert not verdict.passed
    assert library in verdict.diagnoses[0].message
