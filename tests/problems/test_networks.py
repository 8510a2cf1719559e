"""The networks track's solutions, against SciPy, scikit-learn and finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, ndimage, optimize, signal, special, stats
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler, scale


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def finite_differences(loss, at):
    flat = optimize.approx_fprime(at.ravel(), lambda values: loss(values.reshape(at.shape)))
    return flat.reshape(at.shape)


def test_dense_layers_and_relu_reproduce_a_scikit_learn_network(solution, rng):
    dense, relu = solution("dense-forward")["dense_forward"], solution("relu-gelu")["relu"]
    x = rng.normal(size=(9, 4))
    model = MLPRegressor(hidden_layer_sizes=[5], random_state=0)
    model.partial_fit(x, rng.normal(size=(9, 3)))
    (w1, w2), (b1, b2) = model.coefs_, model.intercepts_
    assert_allclose(dense(relu(dense(x, w1, b1)), w2, b2), model.predict(x))


def test_dense_gradients_match_finite_differences(solution, rng):
    forward = solution("dense-forward")["dense_forward"]
    x, w, b = rng.normal(size=(5, 4)), rng.normal(size=(4, 3)), rng.normal(size=3)

    def loss(x, w, b):
        return np.sin(forward(x, w, b)).sum()

    dx, dw, db = solution("dense-backward")["dense_backward"](x, w, np.cos(forward(x, w, b)))
    assert_allclose(dx, finite_differences(lambda x: loss(x, w, b), x), atol=1e-5)
    assert_allclose(dw, finite_differences(lambda w: loss(x, w, b), w), atol=1e-5)
    assert_allclose(db, finite_differences(lambda b: loss(x, w, b), b), atol=1e-5)


def test_gelu_is_within_the_stated_distance_of_the_exact_form(solution):
    x = np.linspace(-8, 8, 1601)
    assert_allclose(solution("relu-gelu")["gelu"](x), x * stats.norm.cdf(x), rtol=0, atol=5e-4)


@pytest.mark.parametrize("p", [0.1, 0.5, 0.8])
def test_dropout_has_the_moments_of_a_scaled_bernoulli_variable(solution, rng, p):
    y = solution("dropout")["dropout"](np.full(200_000, 3.0), p, True, rng)
    assert y.mean() == pytest.approx(3, rel=0.03)
    assert y.var() == pytest.approx(stats.bernoulli.var(1 - p) * (3 / (1 - p)) ** 2, rel=0.03)


def test_batch_norm_matches_a_standard_scaler_in_both_modes(solution, rng):
    batch_norm = solution("batch-norm")["batch_norm"]
    train, test = rng.normal(5, 100, (2, 12, 3))  # So spread out that epsilon does not show.
    gamma, beta = rng.normal(size=(2, 3))
    scaler = StandardScaler().fit(train)

    y, mean, var = batch_norm(train, gamma, beta, np.zeros(3), np.ones(3), 1.0, True)
    assert_allclose(y, gamma * scaler.transform(train) + beta, atol=1e-7)
    assert_allclose([mean, var], [scaler.mean_, scaler.var_])

    y, *estimates = batch_norm(test, gamma, beta, mean, var, 1.0, False)
    assert_allclose(y, gamma * scaler.transform(test) + beta, atol=1e-7)
    assert_array_equal(estimates, [mean, var])


def test_batch_norms_estimates_are_exponential_moving_averages(solution, rng):
    batch_norm = solution("batch-norm")["batch_norm"]
    batches, mean, var = rng.normal(size=(6, 5, 2)), np.zeros(2), np.zeros(2)
    for x in batches:
        _, mean, var = batch_norm(x, np.ones(2), np.zeros(2), mean, var, 0.1, True)
    averages = signal.lfilter([0.1], [1, -0.9], [batches.mean(axis=1), batches.var(axis=1)], axis=1)
    assert_allclose([mean, var], averages[:, -1])


@pytest.mark.parametrize("shape", [(5,), (3, 5), (2, 3, 5)])
def test_layer_norm_standardises_each_vector(solution, rng, shape):
    x, (gamma, beta) = rng.normal(size=shape), rng.normal(size=(2, 5))
    standardised = scale(x.reshape(-1, 5), axis=1).reshape(shape)
    y = solution("layer-norm")["layer_norm"](x, gamma, beta, 1e-14)
    assert_allclose(y, gamma * standardised + beta)


@pytest.mark.parametrize(("stride", "padding"), [(1, 0), (1, 2), (2, 1), (3, 0)])
def test_convolution_matches_scipys_cross_correlation(solution, rng, stride, padding):
    x, k, b = rng.normal(size=(2, 7, 9)), rng.normal(size=(4, 2, 3, 2)), rng.normal(size=4)
    padded = np.stack([np.pad(channel, padding) for channel in x])
    maps = np.concatenate([signal.correlate(padded, kernel, mode="valid") for kernel in k])
    y = solution("conv2d")["conv2d"](x, k, b, stride, padding)
    assert_allclose(y, maps[:, ::stride, ::stride] + b[:, None, None])


@pytest.mark.parametrize(("size", "stride"), [(2, 2), (3, 1), (3, 2), (2, 3), (1, 2)])
def test_pooling_matches_scipys_maximum_filter(solution, rng, size, stride):
    x = rng.normal(size=(2, 7, 10))
    maxima = ndimage.maximum_filter(x, size, origin=-(size // 2), axes=(1, 2))
    inside = maxima[:, : 7 - size + 1, : 10 - size + 1]
    y = solution("max-pooling")["max_pool2d"](x, size, stride)
    assert_array_equal(y, inside[:, ::stride, ::stride])


@pytest.mark.parametrize("tokens", [[3, 0, 3, 1, 3], [[0, 2, 2], [2, 4, 0]]])
def test_the_embedding_gradient_matches_finite_differences(solution, rng, tokens):
    tokens, table = np.array(tokens), rng.normal(size=(6, 4))
    weights = rng.normal(size=table[tokens].shape)
    backward = solution("embedding-gradient")["embedding_backward"]
    expected = finite_differences(lambda table: np.sum(weights * np.sin(table[tokens])), table)
    assert_allclose(backward(tokens, weights * np.cos(table[tokens]), 6), expected, atol=1e-5)


def test_each_position_rotates_the_code_of_the_one_before(solution):
    table = solution("positional-encoding")["positional_encoding"](20, 6, 1000.0)
    turn = linalg.expm(np.kron(np.diag([1, 0.1, 0.01]), [[0, -1], [1, 0]]))
    assert_array_equal(table[0], [0, 1, 0, 1, 0, 1])
    assert_allclose(table[1:], table[:-1] @ turn)


@pytest.mark.parametrize("spread", [1, 40])
def test_causal_attention_is_scipys_softmax_over_each_prefix(solution, rng, spread):
    (q, k), v = rng.normal(0, spread, (2, 6, 4)), rng.normal(size=(6, 3))
    expected = [special.softmax(k[: i + 1] @ q[i] / 2) @ v[: i + 1] for i in range(6)]
    assert_allclose(solution("causal-attention")["causal_attention"](q, k, v), expected)


@pytest.mark.parametrize("heads", [1, 2, 3, 6])
def test_multi_head_attention_is_a_sum_over_its_heads(solution, rng, heads):
    x, (wq, wk, wv, wo) = rng.normal(size=(5, 6)), rng.normal(size=(4, 6, 6))
    expected = np.zeros_like(x)
    for own in np.split(np.arange(6), heads):
        scores = x @ wq[:, own] @ (x @ wk[:, own]).T / np.sqrt(len(own))
        expected += special.softmax(scores, axis=1) @ x @ wv[:, own] @ wo[own]
    attention = solution("multi-head-attention")["multi_head_attention"]
    assert_allclose(attention(x, wq, wk, wv, wo, heads), expected)


def test_the_lstm_cell_matches_one_with_separate_weights_for_each_gate(solution, rng):
    x, (h, c) = rng.normal(size=(5, 2)), rng.normal(size=(2, 5, 3))
    w, u, b = rng.normal(size=(4, 2, 3)), rng.normal(size=(4, 3, 3)), rng.normal(size=(4, 3))
    i, f, g, o = x @ w + h @ u + b[:, None]
    memory = special.expit(f) * c + special.expit(i) * np.tanh(g)
    states = solution("lstm-cell")["lstm_cell"](x, h, c, np.hstack(w), np.hstack(u), b.ravel())
    assert_allclose(states, [special.expit(o) * np.tanh(memory), memory])


@pytest.mark.parametrize("p", [0.01, 0.5, 0.9, 0.999])
def test_the_nucleus_ends_at_the_quantile_of_the_ranks(solution, rng, p):
    probs = rng.dirichlet(np.ones(30))
    ranks = stats.rankdata(-probs)
    kept = probs * (ranks <= stats.rv_discrete(values=(ranks, probs)).ppf(p))
    assert_allclose(solution("top-p-sampling")["top_p_filter"](probs, p), kept / kept.sum())


def test_top_p_draws_follow_the_nucleus(solution, rng):
    sample = solution("top-p-sampling")["top_p_sample"]
    tokens = sample(np.array([0.15, 0.5, 0.05, 0.3]), 0.7, 8000, rng)
    drawn, counts = np.unique(tokens, return_counts=True)
    assert_array_equal(drawn, [1, 3])
    assert stats.chisquare(counts, [5000, 3000]).pvalue > 1e-6
