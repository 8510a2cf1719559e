"""The solutions of the classical models track, against scikit-learn and finite differences."""

import numpy as np
import pytest
from scipy import optimize, special
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import log_loss
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

SAMPLES, FEATURES, CLASSES = 60, 4, 3


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def samples(rng):
    return rng.normal(0.5, 1, (SAMPLES, FEATURES))


@pytest.fixture
def queries(rng):
    return rng.normal(size=(25, FEATURES))


@pytest.fixture
def labels(rng):
    return rng.permutation([*range(CLASSES), *rng.integers(0, CLASSES, SAMPLES - CLASSES)])


def test_standardisation_agrees_with_scikit_learn_on_a_constant_column_too(
    solution, samples, queries
):
    samples[:, 1] = 7
    scaler = StandardScaler().fit(samples)
    train, test = solution("standardisation")["standardise"](samples, queries)
    assert train == pytest.approx(scaler.transform(samples))
    assert test == pytest.approx(scaler.transform(queries))


def test_least_squares_agrees_with_scikit_learn(solution, rng, samples):
    y = rng.normal(3, 1, SAMPLES)
    model = LinearRegression().fit(samples, y)
    got = solution("least-squares")["least_squares"](samples, y)
    assert got == pytest.approx([model.intercept_, *model.coef_])


@pytest.mark.parametrize("rows", [FEATURES - 1, SAMPLES])
def test_ridge_agrees_with_scikit_learn(solution, rng, samples, rows):
    features, y = samples[:rows], rng.normal(3, 1, rows)
    model = Ridge(alpha=2.5).fit(features, y)
    got = solution("ridge-regression")["ridge_regression"](features, y, 2.5)
    assert got == pytest.approx([model.intercept_, *model.coef_])


@pytest.mark.parametrize("k", [1, 4, SAMPLES])
def test_nearest_neighbours_agree_with_scikit_learn(solution, samples, labels, queries, k):
    expected = KNeighborsClassifier(k).fit(samples, labels).predict(queries)
    got = solution("k-nearest-neighbours")["knn_predict"](samples, labels, queries, k)
    assert got.tolist() == expected.tolist()


@pytest.mark.parametrize("steps", [1, 3, 30])
def test_k_means_agrees_with_scikit_learn(solution, samples, steps):
    start = samples[:CLASSES]
    model = KMeans(CLASSES, init=start, n_init=1, max_iter=steps, tol=0).fit(samples)
    centres, clusters = solution("k-means")["k_means"](samples, start, steps)
    assert centres == pytest.approx(model.cluster_centers_)
    assert clusters.tolist() == model.labels_.tolist()


@pytest.mark.parametrize("k", [1, FEATURES])
def test_pca_agrees_with_scikit_learn_up_to_signs(solution, samples, k):
    model = PCA(k).fit(samples)
    components, variances = solution("pca")["pca"](samples, k)
    assert np.abs(components @ model.components_.T) == pytest.approx(np.eye(k), abs=1e-9)
    assert variances == pytest.approx(model.explained_variance_)


def test_the_best_split_is_as_good_as_scikit_learns(solution, samples, labels):
    tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(samples, labels).tree_
    names = solution("gini-split")
    feature, threshold, impurity = names["best_split"](samples, labels)
    assert names["gini"](labels) == pytest.approx(tree.impurity[0])
    assert impurity == pytest.approx(tree.impurity[1:] @ tree.n_node_samples[1:] / SAMPLES)
    assert (feature, threshold) == pytest.approx((tree.feature[0], tree.threshold[0]))


@pytest.mark.parametrize("most_uses", [4, 2000])
def test_naive_bayes_agrees_with_scikit_learn(solution, rng, labels, most_uses):
    counts, new = rng.poisson(1, (SAMPLES, 8)), rng.integers(0, most_uses, (10, 8))
    expected = MultinomialNB(alpha=0.5).fit(counts, labels).predict_proba(new)
    got = solution("naive-bayes")["naive_bayes"](counts, labels, new, 0.5)
    assert got == pytest.approx(expected)


def test_softmax_regression_reaches_scikit_learns_fit(solution, samples, labels):
    model = LogisticRegression(C=1e12, tol=1e-10).fit(samples, labels)
    fit = solution("softmax-regression")["fit_softmax_regression"]
    weights, b = fit(samples, labels, CLASSES, 1.0, 500)
    got = special.softmax(samples @ weights + b, axis=1)
    assert got == pytest.approx(model.predict_proba(samples), abs=1e-5)


def test_a_softmax_regression_step_agrees_with_finite_differences(solution, samples, labels):
    fit = solution("softmax-regression")["fit_softmax_regression"]
    before, after = (np.append(*fit(samples, labels, CLASSES, 0.5, steps)) for steps in (2, 3))

    def loss(theta):
        scores = samples @ theta[:-CLASSES].reshape(FEATURES, CLASSES) + theta[-CLASSES:]
        return log_loss(labels, special.softmax(scores, axis=1))

    assert after == pytest.approx(before - 0.5 * optimize.approx_fprime(before, loss), abs=1e-6)
