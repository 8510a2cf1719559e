"""The solutions of the training track, and its claims, against PyTorch."""

from itertools import pairwise

import numpy as np
import pytest

from tests.support import require_package

torch = require_package("torch")
F = torch.nn.functional


@pytest.fixture(params=range(2))
def rng(request):
    return np.random.default_rng(request.param)


def leaves(*arrays):
    return [torch.tensor(array, requires_grad=True) for array in arrays]


def assert_autograd_agrees(got, function, inputs, upstream):
    tensors = leaves(*inputs)
    function(*tensors).backward(torch.tensor(upstream))
    for gradient, tensor in zip(got, tensors, strict=True):
        assert gradient == pytest.approx(tensor.grad.numpy(), abs=1e-10)


@pytest.mark.parametrize(
    ("name", "function"),
    [("relu", torch.relu), ("sigmoid", torch.sigmoid), ("tanh", torch.tanh), ("silu", F.silu)],
)
def test_activation_gradients_agree_with_autograd(solution, rng, name, function):
    z = np.append(rng.normal(0, 3, 20), [0, -1000, 1000])
    g = rng.normal(size=z.shape)
    got = solution("activation-backward")["activation_backward"](name, z, g)
    assert_autograd_agrees([got], function, [z], g)


def test_torch_maximum_shares_a_tie():
    (z,) = leaves(0.0)
    torch.maximum(z, torch.zeros_like(z)).backward()
    assert z.grad == 0.5


@pytest.mark.parametrize("widths", [(3, 2), (3, 6, 5, 4)])
def test_mlp_gradients_are_the_transposes_of_those_that_torch_adds_up(solution, rng, widths):
    x, y = rng.normal(size=(7, widths[0])), rng.integers(0, widths[-1], 7)
    linears, modules = [], []
    for fan_in, fan_out in pairwise(widths):
        linear = torch.nn.Linear(fan_in, fan_out).double()
        linear.weight.data = torch.tensor(rng.normal(size=linear.weight.shape))
        linear.bias.data = torch.tensor(rng.normal(size=fan_out))
        linears.append(linear)
        modules += [linear, torch.nn.ReLU()]
    model = torch.nn.Sequential(*modules[:-1])
    layers = [(each.weight.data.numpy().T, each.bias.data.numpy()) for each in linears]
    got = solution("mlp-backward")["mlp_backward"](x, y, layers)
    for passes in (1, 2):
        F.cross_entropy(model(torch.tensor(x)), torch.tensor(y)).backward()
        for (weights, biases), linear in zip(got, linears, strict=True):
            assert passes * weights.T == pytest.approx(linear.weight.grad.numpy())
            assert passes * biases == pytest.approx(linear.bias.grad.numpy())


@pytest.mark.parametrize("distribution", ["normal", "uniform"])
@pytest.mark.parametrize(("scheme", "torch_name"), [("xavier", "xavier"), ("he", "kaiming")])
def test_initial_weights_are_spread_like_torchs(solution, rng, scheme, torch_name, distribution):
    torch.manual_seed(0)
    expected = getattr(torch.nn.init, f"{torch_name}_{distribution}_")(torch.empty(200, 500))
    got = solution("weight-initialisation")["initial_weights"](500, 200, scheme, distribution, rng)
    levels = [0.02, 0.2, 0.8, 0.98]
    assert np.quantile(got, levels) == pytest.approx(np.quantile(expected, levels), rel=0.03)


def test_torchs_other_starting_variances():
    torch.manual_seed(0)
    weights = torch.nn.Linear(400, 200).weight.data
    assert weights.abs().max().item() == pytest.approx(400**-0.5, rel=0.001)
    assert weights.var().item() == pytest.approx(2 / 400 / 6, rel=0.03)
    torch.nn.init.kaiming_normal_(weights, mode="fan_out")
    assert weights.var().item() == pytest.approx(2 / 200, rel=0.03)


@pytest.mark.parametrize("shape", [(5,), (4, 5), (2, 3, 5)])
def test_layer_norm_gradients_agree_with_autograd(solution, rng, shape):
    x, g = rng.normal(size=(2, *shape))
    gamma, beta = rng.normal(size=(2, 5))
    got = solution("layer-norm-backward")["layer_norm_backward"](x, gamma, g, 1e-5)
    assert_autograd_agrees(got, lambda x, *rest: F.layer_norm(x, (5,), *rest), [x, gamma, beta], g)
    assert got[0].sum(axis=-1) == pytest.approx(0)


def test_torchs_variance_needs_no_correction_to_match_layer_norm():
    x = torch.tensor([0.0, 6.0])
    assert (torch.var(x), torch.var(x, correction=0)) == (18, 9)


@pytest.mark.parametrize(("keys", "causal"), [(6, False), (4, True)])
def test_attention_gradients_agree_with_autograd(solution, rng, keys, causal):
    *inputs, g = (rng.normal(size=shape) for shape in [(4, 3), (keys, 3), (keys, 2), (4, 2)])
    got = solution("attention-backward")["attention_backward"](*inputs, g, causal)

    def attend(*tensors):
        return F.scaled_dot_product_attention(*tensors, is_causal=causal)

    assert_autograd_agrees(got, attend, inputs, g)
    assert got[1].sum(axis=0) == pytest.approx(0)


def test_adamw_agrees_with_torch_through_freezing(solution, rng):
    parameters = {"W": rng.normal(size=(3, 2)), "b": rng.normal(size=2)}
    tensors = dict(zip(parameters, leaves(*parameters.values()), strict=True))
    groups = [{"params": [tensors["W"]]}, {"params": [tensors["b"]], "weight_decay": 0}]
    reference = torch.optim.AdamW(groups, lr=0.1, weight_decay=0.3)
    adamw = solution("adamw")["AdamW"](0.1, 0.3)
    for names in ["b", "Wb", "W", "", "Wb", "b", "Wb"]:
        gradients = {name: rng.normal(size=parameters[name].shape) for name in names}
        reference.zero_grad()
        for name, gradient in gradients.items():
            tensors[name].grad = torch.tensor(gradient)
        reference.step()
        parameters = adamw.step(parameters, gradients)
        for name, tensor in tensors.items():
            assert parameters[name] == pytest.approx(tensor.data.numpy())


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [("AdamW", {}, 200 * (1 - 0.1 * 0.01)), ("Adam", {"weight_decay": 0.01}, 200 - 0.1)],
)
def test_how_torch_decays_a_bias_with_no_gradient(name, settings, expected):
    (bias,) = leaves([200.0])
    bias.grad = torch.zeros_like(bias)
    getattr(torch.optim, name)([bias], lr=0.1, **settings).step()
    assert bias.item() == pytest.approx(expected)


@pytest.mark.parametrize("gradient", [0.01, 50.0])
def test_a_steady_gradient_settles_at_one_over_the_decay(solution, gradient):
    adamw, parameters = solution("adamw")["AdamW"](0.1, 0.5), {"W": np.zeros((1, 1))}
    for _ in range(300):
        parameters = adamw.step(parameters, {"W": np.full((1, 1), gradient)})
    assert parameters["W"].item() == pytest.approx(-2, rel=1e-4)
