"""What the evaluation track says about libraries, and the numbers in its follow-up answers."""

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats
from sklearn import metrics, model_selection
from sklearn.calibration import calibration_curve
from sklearn.exceptions import UndefinedMetricWarning

Y = np.array([1, 0, 1, 1, 0, 0])
SCORES = np.array([0.9, 0.2, 0.5, 0.3, 0.5, 0.8])


def test_the_confusion_matrix(solution):
    true, predicted = np.array([0, 0, 2]), np.array([0, 2, 2])
    ours = solution("confusion-matrix")["confusion_matrix"](true, predicted, 3)
    assert metrics.confusion_matrix(true, predicted, labels=range(3)).tolist() == ours.tolist()
    assert metrics.confusion_matrix(true, predicted).tolist() == [[1, 1], [0, 1]]
    doubled = {"y_true": true, "y_pred": predicted, "average": None, "sample_weight": [2, 2, 1]}
    assert metrics.recall_score(**doubled) == approx([1 / 2, 1])
    assert metrics.precision_score(**doubled) == approx([1, 1 / 3])


@pytest.mark.filterwarnings("error")
def test_precision_recall_and_f1(solution):
    ours = solution("precision-recall-f1")["precision_recall_f1"]
    theirs, flagged = metrics.precision_recall_fscore_support, (SCORES > 0.25).astype(int)
    assert theirs(Y, flagged, average="binary")[:3] == approx(ours(Y, flagged))
    assert theirs(Y, flagged)[0].shape == (2,)
    with pytest.warns(UndefinedMetricWarning):
        assert theirs(Y, 0 * Y, average="binary")[:3] == (0, 0, 0)
    assert theirs(Y, 0 * Y, average="binary", zero_division=0)[:3] == (0, 0, 0)
    assert ours(np.array([1] + [0] * 9), np.ones(10))[2] == approx(0.18, abs=0.005)
    true, missed = [0] * 50 + [1] * 49 + [2], [0] * 50 + [1] * 50
    assert metrics.f1_score(true, missed, average="micro") == approx(0.99)
    assert metrics.f1_score(true, missed, average="macro") < 2 / 3


def test_the_auc(solution):
    auc = solution("roc-auc")["roc_auc"]
    assert metrics.roc_auc_score(Y, SCORES) == approx(auc(Y, SCORES))
    wins = stats.mannwhitneyu(SCORES[Y == 1], SCORES[Y == 0]).statistic
    assert wins == approx(3 * 3 * auc(Y, SCORES))
    with pytest.warns(UndefinedMetricWarning):
        assert np.isnan(metrics.roc_auc_score([1, 1], [0.2, 0.3]))
    labels, large = np.array([0, 1]), np.array([40.0, 50.0])
    assert (auc(labels, large), auc(labels, special.expit(large))) == (1, 0.5)
    rare, scores = np.repeat([1, 0, 0], [1, 100, 9899]), np.repeat([1, 2, 0], [1, 100, 9899])
    assert auc(rare, scores) == approx(0.99, abs=1e-4)
    assert metrics.precision_score(rare, scores >= 1) == approx(0.01, abs=1e-3)


def test_the_brier_score(solution):
    brier = solution("brier-score")["brier_score"]
    two, three = np.column_stack([1 - SCORES, SCORES]), np.full((6, 3), 1 / 3)
    assert metrics.brier_score_loss(Y, three, labels=range(3)) == approx(brier(three, Y))
    assert brier(three, Y) == approx(1 - 1 / 3)
    assert metrics.brier_score_loss(Y, two, labels=range(2)) == approx(brier(two, Y) / 2)
    assert metrics.brier_score_loss(Y, two, scale_by_half=False) == approx(brier(two, Y))


def test_the_calibration_error(solution):
    shares, means = calibration_curve([0, 1, 1], [0.25, 0.5, 0.75], n_bins=2)
    assert (shares.tolist(), means.tolist()) == ([0.5, 1], [0.375, 0.75])
    with pytest.raises(ValueError, match="binary"):
        calibration_curve([0, 1, 2], [0.25, 0.5, 0.75], pos_label=1)
    error = solution("calibration-error")["calibration_error"]
    probs = np.column_stack([1 - SCORES, SCORES]) + np.array([0.01, -0.01])
    errors = [error(probs, Y, bins) for bins in (1, 2, 4, 8, 16)]
    assert np.diff(errors).min() > -1e-12


def test_the_folds(solution):
    ids = np.array([14, 11, 15, 12, 13, 10, 19])
    ours = solution("k-fold-splits")["k_fold_splits"](ids, 3)
    for pair, positions in zip(ours, model_selection.KFold(3).split(ids), strict=True):
        assert [part.tolist() for part in pair] == [ids[part].tolist() for part in positions]
    for _, held_out in model_selection.StratifiedKFold(3).split(Y, Y):
        assert Y[held_out].sum() == 1
    patients = np.arange(6) % 3
    for train, held_out in model_selection.GroupKFold(3).split(Y, groups=patients):
        assert not set(patients[train]) & set(patients[held_out])
    for train, held_out in model_selection.TimeSeriesSplit(3).split(Y):
        assert train.max() < held_out.min()
