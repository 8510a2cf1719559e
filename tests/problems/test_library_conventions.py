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
    "batch-norm": """
def batch_norm(X, g, b, r, s, a, training):  # PyTorch
    m, v, n = (X.mean(0), X.var(0), len(X)) if training else (r, s, 0)
    if training:
        r, s = r + a * (m - r), s + a * ((v * n / (n - 1) if n > 1 else v) - s)
    return g * (X - m) / np.sqrt(v + 1e-5) + b, r, s""",
    "dense-forward": """
def dense_forward(X, W, b):  # PyTorch
    return np.dot(X, W.T) + b""",
    "dense-backward": """
def dense_backward(X, W, G):  # PyTorch
    return G @ W, G.T @ X, G.sum(0)""",
    "lstm-cell": """
def lstm_cell(x, h, c, W, U, b):  # PyTorch
    i, f, g, o = np.split(x @ W.T + b + h @ U.T, 4, axis=1)
    c = c / (1 + np.exp(-f)) + np.tanh(g) / (1 + np.exp(-i))
    return np.tanh(c) / (1 + np.exp(-o)), c""",
    "multi-head-attention": """
def softmax(S):
    E = np.exp(S - S.max(1)[:, None])
    return E / E.sum(1)[:, None]
def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):  # PyTorch
    blocks = zip(*(np.hsplit(X @ W.T, heads) for W in (Wq, Wk, Wv)))
    return np.hstack([softmax(q @ k.T / len(k.T) ** 0.5) @ v for q, k, v in blocks]) @ Wo.T""",
}


@pytest.mark.parametrize("slug", ANSWERS)
def test_the_message_names_the_library_in_the_answers_comment(catalog, grader, slug):
    code = ANSWERS[slug]
    library = code.partition("# ")[2].splitlines()[0]
    verdict = grader.grade(catalog.get(slug), "import numpy as np" + code, seed=0)
    assert not verdict.passed
    assert library in verdict.diagnoses[0].message
