"""The arrays track's solutions and claims, against PyTorch, SciPy and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn import linear_model, metrics, preprocessing

from tests.support import require_package


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def torch():
    return require_package("torch")


def test_mean_squared_error_matches_scikit_learn_for_both_shapes(solution, rng):
    error = solution("mean-squared-error")["mean_squared_error"]
    y, p = rng.normal(size=(2, 7))
    for shaped in (p, p[:, None]):
        assert_allclose(error(y, shaped), metrics.mean_squared_error(y, shaped))
    assert_allclose(error(y, np.full(7, y.mean())), y.var())


def test_pytorch_compares_a_column_with_every_target(solution, torch):
    error = solution("mean-squared-error")["mean_squared_error"]
    loss, y = torch.nn.functional.mse_loss, torch.tensor([1.0, 5.0])
    assert loss(3 * y, y) == error(y.numpy(), 3 * y.numpy())
    with pytest.warns(UserWarning, match="broadcasting"):
        assert loss(y[:, None], y) == 8


def test_row_shares_are_l1_normalisation_where_libraries_default_to_l2(solution, rng, torch):
    x = rng.uniform(size=(3, 5))
    shares = solution("rows-and-columns")["row_shares"](x)
    unit_rows = x / np.linalg.norm(x, axis=1, keepdims=True)
    assert_allclose(preprocessing.normalize(x, norm="l1"), shares)
    assert_allclose(preprocessing.normalize(x), unit_rows)
    assert_allclose(torch.nn.functional.normalize(torch.tensor(x), p=1, dim=1), shares)
    assert_allclose(torch.nn.functional.normalize(torch.tensor(x)), unit_rows)


def test_one_hot_matches_scikit_learn_on_unknown_labels(solution):
    labels = np.array([1, -1, 0, 1])
    encoder = preprocessing.OneHotEncoder(categories=[range(4)], handle_unknown="ignore")
    encoded = encoder.fit_transform(labels[:, None])
    assert sparse.issparse(encoded)
    assert_array_equal(solution("masks-and-one-hot")["one_hot"](labels, 4), encoded.toarray())


def test_pytorch_one_hot_infers_the_width_and_refuses_unknown_labels(solution, torch):
    one_hot, labels = torch.nn.functional.one_hot, torch.tensor([1, 0, 1])
    ours = solution("masks-and-one-hot")["one_hot"](labels.numpy(), 4)
    assert_array_equal(one_hot(labels, 4), ours)
    assert (one_hot(labels).shape, one_hot(labels).dtype) == ((3, 2), torch.int64)
    with pytest.raises(RuntimeError, match="non-negative"):
        one_hot(torch.tensor([-1]), 4)


def test_squared_distances_match_the_libraries(solution, rng, torch):
    a, b = rng.normal(size=(4, 3)), rng.normal(size=(5, 3))
    ours = solution("pairwise-distances")["squared_distances"](a, b)
    assert_allclose(cdist(a, b, "sqeuclidean"), ours)
    assert_allclose(metrics.euclidean_distances(a, b, squared=True), ours)
    assert_allclose(cdist(a, b), np.sqrt(ours))
    assert_allclose(metrics.euclidean_distances(a, b), np.sqrt(ours))
    assert_allclose(torch.cdist(torch.tensor(a), torch.tensor(b)), np.sqrt(ours))


def test_the_matrix_product_loses_small_distances_far_from_the_origin(solution):
    distances = solution("pairwise-distances")["squared_distances"]
    assert distances(np.array([[1e9]]), np.array([[1e9 + 1]])) == 0


def test_patches_are_the_columns_of_pytorch_unfold(solution, rng, torch):
    ours, image = solution("reshape-or-transpose"), rng.normal(size=(6, 12))
    columns = torch.nn.functional.unfold(torch.tensor(image)[None], 3, stride=3)
    assert_array_equal(ours["to_patches"](image, 3), columns.T)
    assert_array_equal(ours["from_patches"](columns.numpy().T, 6, 12, 3), image)
    assert_array_equal(torch.nn.functional.fold(columns, (6, 12), 3, stride=3)[0], image)


def test_fit_line_takes_the_steps_of_pytorch(solution, rng, torch):
    x, y = torch.tensor(rng.normal(size=(2, 9)))
    line = torch.zeros(2, dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.SGD([line], lr=0.1)
    for _ in range(5):
        optimiser.zero_grad()
        torch.nn.functional.mse_loss(line[0] * x + line[1], y).backward()
        optimiser.step()
    assert_allclose(solution("fit-a-line")["fit_line"](x.numpy(), y.numpy(), 0.1, 5), line.detach())


def test_fit_line_reaches_least_squares_and_steps_twice_as_far_as_scikit_learn(solution, rng):
    fit, (x, y) = solution("fit-a-line")["fit_line"], rng.normal(size=(2, 9))
    best = linear_model.LinearRegression().fit(x[:, None], y)
    assert_allclose(fit(x, y, 0.1, 500), [best.coef_[0], best.intercept_])
    one_step = linear_model.SGDRegressor(penalty=None, learning_rate="constant", eta0=0.1)
    one_step.partial_fit(x[:1, None], y[:1])
    assert_allclose(fit(x[:1], y[:1], 0.05, 1), [one_step.coef_[0], one_step.intercept_[0]])


def test_a_large_learning_rate_overshoots_further_at_each_step(solution):
    fit, x = solution("fit-a-line")["fit_line"], np.array([-1.0, 0.0, 1.0])
    gaps = [fit(x, 2 * x + 1, 1.1, steps)[1] - 1 for steps in range(4)]
    assert_allclose(gaps, -((-1.2) ** np.arange(4)))
