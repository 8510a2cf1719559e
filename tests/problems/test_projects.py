"""The language model and boosted trees projects, and their claims, against the libraries."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import log_loss
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeRegressor

from tests.problems import loans
from tests.support import require_package


@pytest.fixture(scope="module")
def trees(solution):
    require_package("pandas")
    return solution("boosted-trees")


@pytest.fixture(scope="module")
def model(catalog, solution):
    require_package("torch")
    names = solution("small-language-model") | {"np": np}
    exec(catalog.get("small-language-model").setup, names)
    return names


def test_the_saved_loans_are_the_generated_ones():
    assert {name: (loans.FOLDER / name).read_text() for name in loans.tables()} == loans.tables()


def test_a_tree_agrees_with_scikit_learn(trees):
    rng = np.random.default_rng(0)
    x, r = rng.normal(size=(80, 3)), rng.normal(size=80)
    ours = trees["tree_predict"](trees["grow_tree"](x, r, 3), x)
    assert ours == pytest.approx(DecisionTreeRegressor(max_depth=3).fit(x, r).predict(x))


def test_scikit_learn_starts_from_the_log_odds_and_encodes_missing_values():
    x, y = np.arange(4.0)[:, None], [0, 1, 1, 1]
    still = GradientBoostingClassifier(n_estimators=1, learning_rate=0).fit(x, y)
    assert still.decision_function(x) == pytest.approx(np.full(4, np.log(3)))
    cities = np.array([["Lyon"], [None]], dtype=object)
    assert OneHotEncoder(handle_unknown="ignore").fit_transform(cities).shape == (2, 2)


def test_the_leak_and_one_probability_earn_nothing_on_new_loans(trees):
    train, new = (trees["pd"].read_csv(loans.FOLDER / name) for name in loans.tables())
    y = new.pop("defaulted")
    assert log_loss(y, np.full(len(y), train["defaulted"].mean())) == pytest.approx(0.63, abs=0.01)
    assert log_loss(y, trees["predict_defaults"](train, new)) < 0.45
    assert ((train["reminders"] >= 3) == train["defaulted"]).mean() > 0.99
    assert not new["reminders"].any()


def test_a_block_agrees_with_pytorch_whose_causal_flag_ignores_a_cache(model):
    torch, functional = model["torch"], model["F"]
    p = model["new_parameters"](3, 3, 4, 1)["blocks"][0]
    x = torch.tensor(np.random.default_rng(0).normal(size=(2, 5, 4)))
    q, k, v = (functional.rms_norm(x, [4], eps=1e-6) @ p[name] for name in "qkv")
    attended = functional.scaled_dot_product_attention(q, k, v, is_causal=True)
    h = x + attended @ p["out"]
    expected = h + (functional.rms_norm(h, [4], eps=1e-6) @ p["up"]).relu() @ p["down"]
    assert torch.allclose(model["prenorm_block"](x, p)[0], expected)
    last = functional.scaled_dot_product_attention(q[:, -1:], k, v, is_causal=True)
    assert torch.allclose(last, v[:, :1])


def test_the_model_learns_its_text(model, catalog):
    [plot] = [part.plot for part in catalog.get("small-language-model").parts if part.plot]
    exec(plot.setup, model)
    losses = eval(plot.series[0].y, model)
    assert losses[0] > np.log(256) > 5.5
    assert losses[-1] < 1.3
