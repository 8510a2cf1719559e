"""The solutions for inference, RMS normalisation and rotary embeddings, against libraries."""

from itertools import product

import numpy as np
import pytest
from scipy import special

from tests.support import require_package


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def torch():
    return require_package("torch")


def test_rms_norm_agrees_with_pytorch(solution, rng, torch):
    x, gamma = rng.normal(size=(2, 3, 5)), rng.normal(size=5)
    expected = torch.nn.functional.rms_norm(torch.tensor(x), (5,), torch.tensor(gamma), 0.1)
    assert solution("rms-norm")["rms_norm"](x, gamma, 0.1) == pytest.approx(expected.numpy())


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_pytorchs_rms_norm_defaults_to_the_machine_epsilon(solution, torch, dtype):
    x = np.array([1e-8, -2e-8], dtype)
    got = solution("rms-norm")["rms_norm"](x, 1, np.finfo(dtype).eps)
    layer = torch.nn.RMSNorm(2, elementwise_affine=False)
    assert got == pytest.approx(layer(torch.tensor(x)).numpy(), rel=1e-5)
    assert torch.nn.LayerNorm(2).eps == 1e-5


def test_rotary_layouts_agree_with_their_pytorch_idioms(solution, rng, torch):
    rotary = solution("rotary-embeddings")["apply_rotary"]
    x, positions = rng.normal(size=(3, 4)), np.array([5, 0, 70])
    angles = torch.tensor(np.outer(positions, [1, 0.1]))
    pairs = torch.view_as_complex(torch.tensor(x).reshape(3, 2, 2))
    turned = torch.view_as_real(pairs * torch.polar(torch.ones_like(angles), angles))
    assert rotary(x, positions, 100.0, "interleaved") == pytest.approx(turned.flatten(1).numpy())
    a, b = torch.tensor(x).chunk(2, dim=-1)
    doubled = angles.repeat(1, 2)
    turned = torch.tensor(x) * doubled.cos() + torch.cat([-b, a], dim=-1) * doubled.sin()
    assert rotary(x, positions, 100.0, "halves") == pytest.approx(turned.numpy())


def test_rotary_scores_survive_a_shift_and_a_conversion_of_layout(solution, rng):
    rotary = solution("rotary-embeddings")["apply_rotary"]
    x, positions = rng.normal(size=(4, 6)), np.arange(4)
    before = rotary(x, positions, 100.0, "interleaved")
    after = rotary(x[:, [0, 2, 4, 1, 3, 5]], positions + 1000, 100.0, "halves")
    assert after @ after.T == pytest.approx(before @ before.T)


def test_a_wide_beam_ranks_every_sequence(solution, rng):
    table, end = np.log(rng.dirichlet(np.ones(3), (3, 3))), 2

    def model(tokens):
        return table[len(tokens), sum(tokens) % 3]

    scores = {}
    for path in product(range(3), repeat=3):
        tokens = path[: path.index(end) + 1] if end in path else path
        scores[tokens] = sum(model(tokens[:i])[token] for i, token in enumerate(tokens))
    beam = solution("beam-search")["beam_search"](model, 27, 3, end)
    assert [tuple(tokens) for tokens, _ in beam] == sorted(scores, key=scores.get, reverse=True)
    assert {tuple(tokens): score for tokens, score in beam} == pytest.approx(scores)


def test_a_beam_step_agrees_with_pytorchs_topk(solution, rng, torch):
    first, second = np.log(rng.dirichlet(np.ones(4))), np.log(rng.dirichlet(np.ones(4), 4))
    first[3] = -np.inf
    search = solution("beam-search")["beam_search"]
    beam = search(lambda tokens: second[tokens[0]] if tokens else first, 3, 2, 3)
    best = torch.topk(torch.tensor(first[:, None] + second).flatten(), 3)
    assert [tokens for tokens, _ in beam] == [list(divmod(i, 4)) for i in best.indices.tolist()]


@pytest.mark.parametrize("blocks", [1, 3, 7])
def test_online_attention_agrees_with_pytorch_and_scipy(solution, rng, torch, blocks):
    attend = solution("online-softmax-attention")["attend_block"]
    queries, keys, values = qkv = rng.normal(size=(3, 7, 4))
    scores = np.where(np.tri(7), queries @ keys.T / 2, -np.inf)
    state = np.full(7, -np.inf), np.zeros(7), np.zeros((7, 4))
    for block in reversed(np.array_split(np.arange(7), blocks)):
        state = attend(scores[:, block], values[block], *state)
    peak, total, weighted = state
    expected = torch.nn.functional.scaled_dot_product_attention(*torch.tensor(qkv), is_causal=True)
    assert weighted / total[:, None] == pytest.approx(expected.numpy())
    assert peak + np.log(total) == pytest.approx(special.logsumexp(scores, axis=1))


def test_quantised_weights_agree_with_pytorch(solution, rng, torch):
    weights = rng.normal(size=(4, 9))
    codes, scales = solution("int8-quantisation")["quantise_int8"](weights)
    zero_points = torch.zeros(4, dtype=torch.int32)
    expected = torch.fake_quantize_per_channel_affine(
        torch.tensor(weights).float(), torch.tensor(scales).float(), zero_points, 0, -127, 127
    )
    assert scales[:, None] * codes == pytest.approx(expected.numpy())
    assert np.all(np.abs(scales[:, None] * codes - weights) <= scales[:, None] / 2)


@pytest.mark.parametrize(
    ("limits", "steps"), [({}, 127.5), ({"quant_min": -127, "quant_max": 127}, 127)]
)
def test_the_scales_of_pytorchs_observer(torch, limits, steps):
    observer = torch.ao.quantization.PerChannelMinMaxObserver(
        dtype=torch.qint8, qscheme=torch.per_channel_symmetric, **limits
    )
    observer(torch.tensor([[1.0, -3.0]]))
    assert observer.calculate_qparams()[0].item() == pytest.approx(3 / steps)


def test_speculative_sampling_follows_the_target_exactly(solution):
    """Every threshold is a multiple of 1/12, so a grid of midpoints integrates without error."""
    verify = solution("speculative-sampling")["verify_draft"]
    drafter, target = np.array([[4, 3, 1, 0]]) / 8, np.array([[1, 2, 2, 3], [2, 2, 2, 2]]) / 8
    grid = (np.arange(12) + 0.5) / 12
    first, accepted = np.zeros(4), 0
    for token, u, v in product(range(3), grid, grid):
        tokens = verify(np.array([token]), drafter, target, np.array([u]), v)
        chance = drafter[0, token] / len(grid) ** 2
        first[tokens[0]] += chance
        accepted += chance * (len(tokens) - 1)
    assert first == pytest.approx(target[0])
    assert accepted == pytest.approx(np.minimum(drafter[0], target[0]).sum())


@pytest.mark.parametrize("v", [0.0, 0.25, 0.9])
def test_the_draw_is_a_search_from_the_right(solution, torch, v):
    r = np.array([0, 0.25, 0, 0.75])
    got = solution("speculative-sampling")["draw"](r, v)
    assert got == torch.searchsorted(torch.tensor(r).cumsum(0), v, right=True)
    assert got == np.searchsorted(r.cumsum(), v, side="right")
    assert np.searchsorted(r.cumsum(), 0) == torch.searchsorted(torch.tensor(r).cumsum(0), 0) == 0
    assert torch.multinomial(torch.tensor([0.0, 5.0]), 1) == 1
