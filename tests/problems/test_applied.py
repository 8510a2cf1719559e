"""The applied problems agree with the libraries, and what their prose claims is true."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from tests.support import require_package


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def metrics():
    return require_package("sklearn.metrics")


def test_folds_keep_groups_whole_and_balance_each_class(solution, rng):
    assign = solution("grouped-and-stratified-splits")["assign_folds"]
    for _ in range(20):
        groups = rng.integers(0, 25, 120)
        y = groups % 3
        folds = assign(y, groups, 4)
        assert all(len(set(folds[groups == g])) == 1 for g in set(groups))
        for label in range(3):
            counts = np.bincount(folds[y == label], minlength=4)
            assert np.ptp(counts) <= np.bincount(groups[y == label]).max()


def test_folds_of_one_class_are_those_of_group_k_fold(solution, rng):
    selection = require_package("sklearn.model_selection")
    groups = np.repeat(np.arange(9), rng.permutation(9) + 1)
    y = np.zeros_like(groups)
    folds = solution("grouped-and-stratified-splits")["assign_folds"](y, groups, 3)
    for fold, (_, held_out) in enumerate(selection.GroupKFold(3).split(y, groups % 2, groups)):
        assert np.array_equal(held_out, np.flatnonzero(folds == fold))
    mixed = np.arange(len(groups)) % 2
    for train, held_out in selection.StratifiedGroupKFold(3).split(y, mixed, groups):
        assert not set(groups[train]) & set(groups[held_out])


def test_average_precision_agrees_with_scikit_learn(solution, metrics, rng):
    ours = solution("average-precision")["average_precision"]
    for levels in (1, 3, 1000):
        y, scores = rng.integers(0, 2, 60), rng.integers(0, levels, 60) / 7
        assert ours(y, scores) == pytest.approx(metrics.average_precision_score(y, scores))
    with pytest.warns(UserWarning, match="No positive"):
        assert metrics.average_precision_score([0, 0], [0.1, 0.2]) == 0
    precision, recall, _ = metrics.precision_recall_curve(np.arange(100) == 0, np.zeros(100))
    assert metrics.auc(recall, precision) == pytest.approx(0.505)


def test_ndcg_agrees_with_scikit_learn_given_gains(solution, metrics, rng):
    relevance, scores = rng.integers(0, 5, 30), rng.normal(size=30)
    for k in (1, 5, 40):
        *_, ndcg = solution("ranking-metrics")["ranking_metrics"](np.argsort(-scores), relevance, k)
        assert ndcg == pytest.approx(metrics.ndcg_score([2**relevance - 1], [scores], k=k))
    assert ndcg != pytest.approx(metrics.ndcg_score([relevance], [scores]))


def test_cosine_search_agrees_with_the_libraries(solution, metrics, rng):
    torch = require_package("torch")
    queries, items = rng.normal(size=(4, 3)), rng.normal(size=(9, 3))
    items[0] = 0
    found = solution("cosine-top-k")["cosine_top_k"](queries, items, 9)
    table = metrics.pairwise.cosine_similarity(queries, items)
    assert np.array_equal(found, np.argsort(-table))
    q, x = (torch.nn.functional.normalize(torch.tensor(v)) for v in (queries, items))
    assert np.array_equal(found, (q @ x.T).topk(9).indices)
    with pytest.raises(RuntimeError):
        (q @ x.T).topk(10)
    distances = cdist(queries, items, "cosine")
    assert np.isnan(distances[:, 0]).all()
    assert np.allclose(distances[:, 1:], 1 - table[:, 1:])


def test_bootstrap_agrees_with_scipy(solution, rng):
    data = rng.exponential(size=25)

    def theirs(**options):
        seeded = np.random.default_rng(1)
        result = stats.bootstrap((data,), np.mean, n_resamples=200, rng=seeded, **options)
        return np.array(result.confidence_interval)

    interval = solution("bootstrap-interval")["bootstrap_interval"]
    ours = np.array(interval(data, np.mean, 200, 0.95, np.random.default_rng(1)))
    assert np.allclose(ours, theirs(method="percentile"))
    assert np.allclose(2 * data.mean() - ours[::-1], theirs(method="basic"))
    assert np.allclose(theirs(), theirs(method="BCa"))
    assert not np.allclose(ours, theirs())


def test_the_bootstrap_example_draws_what_its_note_says(rng):
    resamples = np.array([0, 3, 9])[rng.integers(0, 3, size=(5, 3))]
    assert resamples[0].tolist() == [9, 3, 3]
    assert resamples.mean(axis=1).tolist() == [5, 0, 0, 7, 5]


def test_ab_test_agrees_with_the_chi_squared_test(solution):
    ab_test = solution("ab-test")["ab_test"]
    z, p = ab_test(30, 100, 50, 300)
    table = [[30, 70], [50, 250]]
    assert (z**2, p) == pytest.approx(stats.chi2_contingency(table, correction=False)[:2])
    assert stats.chi2_contingency(table).pvalue > p
    with pytest.raises(ValueError, match="zero"):
        stats.chi2_contingency([[0, 40], [0, 60]])
    assert ab_test(190, 1900, 228, 1900)[1] < 0.05 < ab_test(180, 1800, 216, 1800)[1]
