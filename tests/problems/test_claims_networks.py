"""What the networks track says about libraries, and the numbers in its follow-up answers."""

import numpy as np
import pytest
from pytest import approx
from scipy import signal, special
from sklearn.neural_network import MLPRegressor

from tests.support import require_package

torch = require_package("torch")
nn, F, tensor = torch.nn, torch.nn.functional, torch.tensor


def draw(*shapes):
    rng = np.random.default_rng(0)
    return [rng.normal(size=shape) for shape in shapes]


def values(result):
    return result.detach().numpy()


def test_dense_layer(solution):
    x, w, b, g = draw((5, 3), (3, 2), 2, (5, 2))
    leaves = [tensor(each, requires_grad=True) for each in (x, w.T, b)]
    y = F.linear(*leaves)
    assert values(y) == approx(solution("dense-forward")["dense_forward"](x, w, b))
    assert nn.Linear(3, 2).weight.shape == (2, 3)
    assert MLPRegressor(hidden_layer_sizes=(2,)).partial_fit(x, g[:, 0]).coefs_[0].shape == (3, 2)
    y.backward(tensor(g))
    dx, dw, db = solution("dense-backward")["dense_backward"](x, w, g)
    for leaf, gradient in zip(leaves, (dx, dw.T, db), strict=True):
        assert values(leaf.grad) == approx(gradient)


def test_relu_and_gelu(solution):
    x, gelu = np.linspace(-5, 5, 201), solution("relu-gelu")["gelu"]
    assert values(F.gelu(tensor(x), approximate="tanh")) == approx(gelu(x))
    assert values(F.gelu(tensor(x))) == approx(x * special.ndtr(x))
    assert abs(gelu(x) - x * special.ndtr(x)).max() == approx(0.0005, abs=0.00005)
    assert gelu(x) - gelu(-x) == approx(x)
    zero = torch.zeros(1, requires_grad=True)
    assert [torch.autograd.grad(f(zero), zero)[0].item() for f in (F.relu, F.gelu)] == [0, 0.5]


def test_dropout():
    torch.manual_seed(0)
    x = torch.ones(1, 200, 2, 2, requires_grad=True)
    y = F.dropout(x, 0.75)
    assert y.unique().tolist() == [0, 4]
    assert torch.autograd.grad(y.sum(), x)[0].equal(y)
    assert nn.Dropout(0.75).eval()(x).equal(x)
    assert nn.Dropout2d(0.5)(x).sum((2, 3)).unique().tolist() == [0, 8]


def test_batch_norm(solution):
    norm = solution("batch-norm")["batch_norm"]
    x, w, b, gamma, beta, r = draw((5, 3), (3, 3), 3, 3, 3, 3)
    s = np.full(3, 2.0)
    y, new_mean, new_var = norm(x, gamma, beta, r, s, 0.1, True)
    mean, var = tensor(r), tensor(s)
    assert values(F.batch_norm(tensor(x), mean, var, tensor(gamma), tensor(beta), True)) == approx(
        y
    )
    assert values(mean) == approx(new_mean)
    assert values(var) - 0.9 * s == approx((new_var - 0.9 * s) * 5 / 4)
    with pytest.raises(ValueError, match="more than 1 value"):
        F.batch_norm(tensor(x[:1]), mean, var, training=True)
    assert norm(x + b, gamma, beta, r, s, 0.1, True)[0] == approx(y)
    a = gamma / np.sqrt(s + 1e-5)
    assert norm(x @ w + b, gamma, beta, r, s, 0.1, False)[0] == approx(
        x @ (w * a) + a * (b - r) + beta
    )
    assert norm(np.array([[1e-4], [-1e-4]]), 1, 0, 0, 1, 0.1, True)[0].std() == approx(
        0.03, abs=0.005
    )


def test_layer_norm(solution):
    norm = solution("layer-norm")["layer_norm"]
    x, gamma, beta = draw((5, 3), 3, 3)
    y = norm(x, gamma, beta, 1e-9)
    assert values(F.layer_norm(tensor(x), (3,), tensor(gamma), tensor(beta), 1e-9)) == approx(y)
    assert nn.LayerNorm(3).eps == 1e-5
    assert values(tensor(x).var(-1)) == approx(x.var(-1, ddof=1))
    assert norm(3 * x + 7, gamma, beta, 1e-9) == approx(y, abs=1e-5)
    assert abs(norm(x[:, :2], 1, 0, 1e-12)) == approx(np.ones((5, 2)))


def test_convolution_and_pooling(solution):
    conv, pool = solution("conv2d")["conv2d"], solution("max-pooling")["max_pool2d"]
    x, k, b = draw((2, 5, 5), (3, 2, 3, 3), 3)
    assert values(F.conv2d(tensor(x), tensor(k), tensor(b), 2, 1)) == approx(conv(x, k, b, 2, 1))
    first = conv(x, k, 0, 1, 0)[:1]
    assert signal.correlate(x, k[0], "valid") == approx(first)
    assert signal.convolve(x, np.flip(k[0]), "valid") == approx(first)
    assert conv(x, k, b, 1, 1).shape == (3, 5, 5)
    assert conv(conv(x, k[:2], 0, 1, 0), k, b, 1, 0).shape == (3, 1, 1)
    assert values(F.max_pool2d(tensor(x), 2, 1)) == approx(pool(x, 2, 1))
    assert values(F.max_pool2d(tensor(x), 2)) == approx(pool(x, 2, 2))
    assert F.max_pool2d(tensor(x), 2, ceil_mode=True).shape == (2, 3, 3)
    assert pool(x.clip(0), 2, 1) == approx(pool(x, 2, 1).clip(0))


def test_embedding_gradient(solution):
    tokens, (table, g) = np.array([0, 2, 2]), draw((4, 2), (3, 2))
    expected = solution("embedding-gradient")["embedding_backward"](tokens, g, 4)

    def gradient(**options):
        e = tensor(table, requires_grad=True)
        F.embedding(tensor(tokens), e, **options).backward(tensor(g))
        return e.grad

    assert values(gradient()) == approx(expected)
    assert values(tensor(0 * table).index_add_(0, tensor(tokens), tensor(g))) == approx(expected)
    assert not gradient(padding_idx=0)[0].any()
    assert gradient(sparse=True).coalesce().indices().tolist() == [[0, 2]]


def test_positional_encoding(solution):
    table = solution("positional-encoding")["positional_encoding"](6, 4, 100.0)
    products = table @ table.T
    assert products[1:, 1:] == approx(products[:-1, :-1])
    encoder = nn.Transformer(4, 2, 1, 1, 8, batch_first=True).double().eval().encoder
    x = tensor(draw((5, 4))[0])
    assert values(encoder(x.flip(0))) == approx(values(encoder(x).flip(0)))
    with pytest.raises(IndexError):
        nn.Embedding(6, 4)(tensor(6))


def test_causal_attention(solution):
    arrays = draw((5, 4), (5, 4), (5, 3))
    expected = solution("causal-attention")["causal_attention"](*arrays)
    for options in {"is_causal": True}, {"attn_mask": tensor(np.tri(5, dtype=bool))}:
        result = F.scaled_dot_product_attention(*map(tensor, arrays), **options)
        assert values(result) == approx(expected)


def test_multi_head_attention(solution):
    attend = solution("multi-head-attention")["multi_head_attention"]
    x, *weights = draw((5, 4), *[(4, 4)] * 4)
    layer, batch = nn.MultiheadAttention(4, 2, bias=False), tensor(x)[:, None]
    layer.in_proj_weight.data = tensor(np.hstack(weights[:3]).T)
    layer.out_proj.weight.data = tensor(weights[3].T)
    assert values(layer(batch, batch, batch)[0][:, 0]) == approx(attend(x, *weights, 2))
    assert attend(x[::-1], *weights, 2) == approx(attend(x, *weights, 2)[::-1])
    hidden = tensor(~np.tri(5, dtype=bool))
    assert not layer(batch, batch, batch, attn_mask=hidden)[1][0][hidden].any()


def test_lstm_cell(solution):
    step = solution("lstm-cell")["lstm_cell"]
    x, h, c, w, u, b = draw((5, 3), (5, 2), (5, 2), (3, 8), (2, 8), 8)
    cell = nn.LSTMCell(3, 2)
    cell.weight_ih.data, cell.weight_hh.data = tensor(w.T), tensor(u.T)
    cell.bias_ih.data, cell.bias_hh.data = tensor(b - 1), tensor(np.ones(8))
    result = torch.stack(cell(tensor(x), (tensor(h), tensor(c))))
    assert values(result) == approx(np.array(step(x, h, c, w, u, b)))
    assert sum(each.numel() for each in cell.parameters()) == 4 * 2 * (3 + 2 + 1) + 4 * 2
    assert step(x, h, c, w, u, b + 50)[1] == approx(c + 1)


def test_top_p_sampling(solution):
    cut, probs = solution("top-p-sampling")["top_p_filter"], np.array([0.6, 0.3, 0.1])
    assert cut(np.array([1, 1e-20]), 1.0).tolist() == [1, 1e-20]
    cooled = special.softmax(np.log(probs) / 0.5)
    assert cooled[0] == approx(0.78, abs=0.005)
    assert [np.count_nonzero(cut(each, 0.7)) for each in (probs, cooled)] == [2, 1]
    assert sorted(torch.multinomial(tensor(5 * probs), 3).tolist()) == [0, 1, 2]
    assert len(np.random.default_rng(0).choice(3, 10, p=probs)) == 10
    with pytest.raises(ValueError, match="sum to 1"):
        np.random.default_rng(0).choice(3, p=5 * probs)
