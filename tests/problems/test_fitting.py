"""The lasso, EM and the learning-rate schedule, against scikit-learn and PyTorch."""

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import Lasso, Ridge
from sklearn.mixture import GaussianMixture

from tests.support import require_package

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.fixture(params=range(3))
def data(request):
    rng = np.random.default_rng(request.param)
    features = rng.normal(size=(30, 4))
    return features, features @ [2.0, 0.0, -1.0, 0.0] + rng.normal(size=30)


@pytest.mark.parametrize("sweeps", [1, 2, 100])
def test_lasso_agrees_with_scikit_learn(solution, data, sweeps):
    model = Lasso(alpha=0.2, fit_intercept=False, max_iter=sweeps, tol=0).fit(*data)
    assert solution("lasso")["lasso"](*data, 0.2, sweeps) == pytest.approx(model.coef_)


def test_lasso_keeps_no_feature_from_the_stated_penalty_up(solution, data):
    features, targets = data
    limit = np.abs(features.T @ targets).max() / len(targets)
    lasso = solution("lasso")["lasso"]
    assert not lasso(*data, limit * 1.001, 5).any()
    assert lasso(*data, limit * 0.999, 5).any()


def test_scikit_learns_ridge_sums_its_squared_errors(data):
    features, targets = data
    weights = Ridge(alpha=3, fit_intercept=False).fit(*data).coef_
    assert features.T @ (targets - features @ weights) == pytest.approx(3 * weights)


def test_scikit_learn_defaults_to_an_intercept_and_full_covariances():
    assert Lasso().fit_intercept
    assert GaussianMixture().covariance_type == "full"


def test_em_step_agrees_with_scikit_learn_despite_an_outlier(solution, data):
    samples = np.vstack([data[0], np.full(4, 100.0)])
    weights, means, variances = np.array([0.3, 0.7]), samples[:2], 1 + samples[2:4] ** 2
    model = GaussianMixture(
        2,
        covariance_type="diag",
        reg_covar=0.1,
        max_iter=1,
        init_params="random",
        random_state=0,
        weights_init=weights,
        means_init=means,
        precisions_init=1 / variances,
    ).fit(samples)
    got = solution("gaussian-mixture-em")["em_step"](samples, weights, means, variances, 0.1)
    for ours, theirs in zip(got, (model.weights_, model.means_, model.covariances_), strict=True):
        assert ours == pytest.approx(theirs)


def test_em_never_lowers_the_likelihood(solution, data):
    samples = data[0]
    mixture = np.array([0.5, 0.5]), samples[:2], np.ones((2, 4))
    history = []
    for _ in range(6):
        weights, means, variances = mixture
        densities = stats.norm.pdf(samples[:, None], means, scale=np.sqrt(variances)).prod(axis=2)
        history.append(np.log(densities @ weights).sum())
        mixture = solution("gaussian-mixture-em")["em_step"](samples, *mixture, 0)
    assert history == sorted(history)


def torch_rates(name, steps, **options):
    torch = require_package("torch")
    optimiser = torch.optim.SGD([torch.zeros(1, requires_grad=True)], lr=0.5)
    scheduler = getattr(torch.optim.lr_scheduler, name)(optimiser, **options)
    rates = []
    for _ in range(steps):
        rates.append(scheduler.get_last_lr()[0])
        optimiser.step()
        scheduler.step()
    return rates


def test_the_decay_agrees_with_pytorchs_until_that_climbs_again(solution):
    schedule = solution("warmup-cosine-schedule")["warmup_cosine"]
    ours = [schedule(step, 4, 10, 0.5, 0.1) for step in range(4, 12)]
    theirs = torch_rates("CosineAnnealingLR", 8, T_max=6, eta_min=0.1)
    assert ours[:-1] == pytest.approx(theirs[:-1])
    assert theirs[-1] > ours[-1] == 0.1


def test_pytorch_follows_the_schedule_divided_by_its_peak(solution):
    schedule = solution("warmup-cosine-schedule")["warmup_cosine"]
    rates = torch_rates("LambdaLR", 12, lr_lambda=lambda t: schedule(t, 4, 10, 0.5, 0.1) / 0.5)
    assert rates == pytest.approx([schedule(t, 4, 10, 0.5, 0.1) for t in range(12)])


def test_pytorchs_linear_warm_up_cannot_start_from_zero():
    with pytest.raises(ValueError, match="greater than 0"):
        torch_rates("LinearLR", 1, start_factor=0.0)
