"""The solutions of the evaluation track, against SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.model_selection import KFold

SAMPLES = 60


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.mark.parametrize("present", [[0, 1, 2, 3], [0, 1], [1, 3]])
def test_confusion_matrix_agrees_with_scikit_learn(solution, rng, present):
    y_true, y_pred = rng.choice(present, (2, SAMPLES))
    np.testing.assert_array_equal(
        solution("confusion-matrix")["confusion_matrix"](y_true, y_pred, 4),
        metrics.confusion_matrix(y_true, y_pred, labels=range(4)),
    )


@pytest.mark.parametrize("share_positive", [0, 0.3, 1])
@pytest.mark.parametrize("share_flagged", [0, 0.6])
def test_precision_recall_and_f1_agree_with_scikit_learn(
    solution, rng, share_positive, share_flagged
):
    y_true = rng.binomial(1, share_positive, SAMPLES)
    y_pred = rng.binomial(1, share_flagged, SAMPLES)
    *expected, _ = metrics.precision_recall_fscore_support(
        y_true, y_pred, average="binary", zero_division=0
    )
    scores = solution("precision-recall-f1")["precision_recall_f1"](y_true, y_pred)
    assert scores == pytest.approx(expected)


@pytest.mark.parametrize("distinct_scores", [1, 4, 10**6])
def test_roc_auc_agrees_with_scikit_learn(solution, rng, distinct_scores):
    y_true, scores = rng.binomial(1, 0.3, SAMPLES), rng.integers(0, distinct_scores, SAMPLES) / 7
    area = solution("roc-auc")["roc_auc"](y_true, scores)
    assert area == pytest.approx(metrics.roc_auc_score(y_true, scores))


@pytest.mark.parametrize("classes", [2, 5])
def test_brier_score_agrees_with_scikit_learn(solution, rng, classes):
    probs, labels = rng.dirichlet(np.ones(classes), SAMPLES), rng.integers(0, classes, SAMPLES)
    expected = metrics.brier_score_loss(labels, probs, labels=range(classes), scale_by_half=False)
    assert solution("brier-score")["brier_score"](probs, labels) == pytest.approx(expected)


@pytest.mark.parametrize("num_bins", [1, 4, 15])
def test_calibration_error_agrees_with_scipys_binning(solution, rng, num_bins):
    probs, labels = rng.dirichlet(np.ones(3), SAMPLES), rng.integers(0, 3, SAMPLES)
    probs[:3] = [[1, 0, 0], [0.25, 0.75, 0], [0.25, 0.25, 0.5]]
    confidences, is_right = probs.max(axis=1), probs.argmax(axis=1) == labels
    # SciPy's bins include their lower edge, so the confidences are mirrored.
    gaps = stats.binned_statistic(
        -confidences, is_right - confidences, "sum", bins=num_bins, range=(-1, 0)
    ).statistic
    error = solution("calibration-error")["calibration_error"](probs, labels, num_bins)
    assert error == pytest.approx(np.abs(gaps).sum() / SAMPLES)


@pytest.mark.parametrize(("samples", "k"), [(2, 2), (12, 3), (14, 4), (23, 5), (7, 7)])
def test_k_fold_splits_agree_with_scikit_learn(solution, rng, samples, k):
    ids = rng.choice(100, samples, replace=False)
    expected = [(ids[train], ids[validation]) for train, validation in KFold(k).split(ids)]
    np.testing.assert_equal(solution("k-fold-splits")["k_fold_splits"](ids, k), expected)
