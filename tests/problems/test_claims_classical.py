"""What the classical track says about libraries, and the numbers in its follow-up answers."""

import numpy as np
import pytest
from pytest import approx
from scipy import special
from scipy.cluster.vq import kmeans2
from sklearn import linear_model, preprocessing
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from tests.support import require_package

torch, pd = require_package("torch"), require_package("pandas")

X = np.random.default_rng(0).normal(size=(20, 3))
TARGETS = np.random.default_rng(1).normal(size=20)
LABELS = np.arange(20) % 3


def test_standardisation(solution):
    train = np.column_stack([X, np.full(20, 5)])
    scaled = solution("standardisation")["standardise"](train, train + 1)[1]
    assert preprocessing.StandardScaler().fit(train).transform(train + 1) == approx(scaled)
    assert [pd.Series(TARGETS).std(), torch.tensor(TARGETS).std()] == approx(
        [TARGETS.std(ddof=1)] * 2
    )
    robust = preprocessing.RobustScaler().fit([[1], [2], [3], [4], [1000]])
    assert (robust.center_[0], robust.scale_[0]) == (3, 2)


def test_least_squares(solution):
    fit = solution("least-squares")["least_squares"]
    model = linear_model.LinearRegression().fit(X, TARGETS)
    assert [model.intercept_, *model.coef_] == approx(fit(X, TARGETS))
    assert np.polyfit(X[:, 0], TARGETS, 1)[::-1] == approx(fit(X[:, :1], TARGETS))
    assert np.linalg.lstsq(X[:, [0, 0]], X[:, 0])[0] == approx([0.5, 0.5])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_ridge_regression(solution):
    expected = solution("ridge-regression")["ridge_regression"](X, TARGETS, 4)
    for model in linear_model.Ridge(4), linear_model.ElasticNet(4 / 20, l1_ratio=0, tol=1e-14):
        model.fit(X, TARGETS)
        assert [model.intercept_, *model.coef_] == approx(expected)


def test_nearest_neighbours(solution):
    predict = solution("k-nearest-neighbours")["knn_predict"]
    for k in 2, 3:  # Both give tied votes.
        model = KNeighborsClassifier(k).fit(X, LABELS)
        assert model.predict(X + 0.3) == approx(predict(X, LABELS, X + 0.3, k))
    assert predict(X, LABELS, X, 1) == approx(LABELS)
    assert KNeighborsClassifier(20, weights="distance").fit(X, LABELS).score(X + 1e-3, LABELS) == 1


def test_k_means(solution):
    k_means = solution("k-means")["k_means"]
    centres, labels = k_means(X, X[:3], 1)
    model = KMeans(3, init=X[:3], n_init=1, max_iter=1, tol=0).fit(X)
    assert model.cluster_centers_ == approx(centres)
    assert model.labels_ == approx(labels)
    stale = kmeans2(X, X[:3], iter=1, minit="matrix")[1]
    assert stale.tolist() == k_means(X, X[:3], 0)[1].tolist() != labels.tolist()

    line, start = np.array([[0.0], [1], [9]]), np.array([[1.0], [100]])
    assert KMeans(2, init=start, n_init=1, max_iter=1).fit(line).cluster_centers_[1] == approx([9])
    with pytest.warns(UserWarning, match="empty"):
        assert kmeans2(line, start, iter=1, minit="matrix")[0][1] == [100]


@pytest.mark.parametrize(
    ("samples", "start", "total", "nudged_total"),
    [
        ([[5, 1], [5, -1], [-5, 1], [-5, -1]], [[0, 1], [0, -1]], 100, 100),
        ([[0], [2], [3]], [[1], [3]], 2, 0.5),  # A tie: not even a local minimum.
    ],
)
def test_where_k_means_settles(solution, samples, start, total, nudged_total):
    samples, start = np.array(samples), np.array(start)
    for nudge, expected in (0, total), (-1e-9, nudged_total):
        centres, labels = solution("k-means")["k_means"](samples, start + nudge, 5)
        assert np.sum((samples - centres[labels]) ** 2) == approx(expected)


def test_pca(solution):
    pca = solution("pca")["pca"]
    (components, variances), model = pca(X, 2), PCA(2).fit(X)
    assert abs(model.components_ @ components.T) == approx(np.eye(2))
    assert model.explained_variance_ == approx(variances)
    assert model.explained_variance_ratio_ == approx(variances / np.cov(X, rowvar=False).trace())
    assert np.cov(X).shape == (20, 20)
    assert abs(pca(X * [1, 1000, 1], 1)[0][0]) == approx([0, 1, 0], abs=1e-3)


def test_gini_split(solution):
    split = solution("gini-split")["best_split"]
    labels = (X[:, 1] > 0.2).astype(int)
    tree = DecisionTreeClassifier(max_depth=1).fit(X, labels).tree_
    assert (tree.feature[0], tree.threshold[0]) == approx(split(X, labels)[:2])
    stumps = (DecisionTreeClassifier(max_depth=1, random_state=seed) for seed in range(8))
    assert {stump.fit(X[:, [1, 1]], labels).tree_.feature[0] for stump in stumps} == {0, 1}
    assert split(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([0, 0, 1, 1]))[2] == 0.5
    assert split(np.exp(X), LABELS)[::2] == split(X, LABELS)[::2]


def test_naive_bayes(solution):
    predict, counts = solution("naive-bayes")["naive_bayes"], (3 * abs(X)).astype(int)
    priors = np.bincount(LABELS) / 20
    once = predict(counts, LABELS, counts, 0.5)
    assert MultinomialNB(alpha=0.5).fit(counts, LABELS).predict_proba(counts) == approx(once)
    flat = MultinomialNB(fit_prior=False).fit(counts, LABELS)
    assert np.exp(flat.class_log_prior_) == approx([1 / 3] * 3)
    assert predict(counts, LABELS, counts, 1e12)[0] == approx(priors)
    doubled, squared = np.tile(counts, 2), once**2 / priors
    assert predict(doubled, LABELS, doubled, 0.5) == approx(squared / squared.sum(1)[:, None])


def test_softmax_regression(solution):
    w, b = solution("softmax-regression")["fit_softmax_regression"](X[:, :2], LABELS, 3, 0.5, 4)
    layer = torch.nn.Linear(2, 3).double()
    optimiser = torch.optim.SGD([torch.nn.init.zeros_(each) for each in layer.parameters()], 0.5)
    for _ in range(4):
        optimiser.zero_grad()
        scores = layer(torch.tensor(X[:, :2]))
        torch.nn.functional.cross_entropy(scores, torch.tensor(LABELS)).backward()
        optimiser.step()
    assert layer.weight.detach().numpy() == approx(w.T)
    assert layer.bias.tolist() == approx(b)
    assert linear_model.LogisticRegression().fit(X[:, :2], LABELS).coef_.shape == (3, 2)
    assert special.softmax(X[:, :2], axis=1)[:, 1] == approx(special.expit(X[:, 1] - X[:, 0]))
