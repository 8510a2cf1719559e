"""The transformer's budget, GRPO and the diffusion step, against PyTorch and Bayes' rule."""

from importlib import import_module

import numpy as np
import pytest
from scipy import stats

from tests.support import require_package


@pytest.fixture
def torch():
    return require_package("torch")


@pytest.mark.parametrize("tied", [False, True])
def test_the_budget_is_what_pytorch_counts(solution, torch, tied):
    nn = torch.nn
    vocab, d, layers, heads, kv_heads, d_ff, tokens = 11, 12, 2, 6, 2, 20, 5
    head = d // heads
    shapes = [(d, d), (d, kv_heads * head), (d, kv_heads * head), (d, d)]
    shapes += [(d, d_ff), (d, d_ff), (d_ff, d)]
    blocks = [
        nn.ModuleList([nn.RMSNorm(d), nn.RMSNorm(d), *(nn.Linear(*s, bias=False) for s in shapes)])
        for _ in range(layers)
    ]
    embed, final_norm = nn.Embedding(vocab, d), nn.RMSNorm(d)
    output = nn.Linear(d, vocab, bias=False)
    if tied:
        output.weight = embed.weight
    model = nn.ModuleList([embed, output, final_norm, *blocks])

    def split(x):
        by_head = x.view(tokens, -1, head).transpose(0, 1)
        return by_head.repeat_interleave(heads // len(by_head), dim=0)

    cache_bytes = 0
    with import_module("torch.utils.flop_counter").FlopCounterMode(display=False) as counter:
        x = embed(torch.arange(tokens))
        for first_norm, second_norm, query, key, value, mix, gate, up, down in blocks:
            q, k, v = (layer(first_norm(x)) for layer in (query, key, value))
            cache_bytes += k.nbytes + v.nbytes
            attended = (split(q) @ split(k).mT).softmax(-1) @ split(v)
            x = x + mix(attended.transpose(0, 1).reshape(tokens, d))
            x = x + down(nn.functional.silu(gate(second_norm(x))) * up(second_norm(x)))
        output(final_norm(x))

    budget = solution("transformer-budget")["transformer_budget"]
    assert budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, 4) == (
        sum(p.numel() for p in model.parameters()),
        counter.get_total_flops(),
        cache_bytes,
    )
    assert {"0.weight", "1.weight"} <= model.state_dict().keys()


def test_the_budgets_worked_figures(solution):
    budget = solution("transformer-budget")["transformer_budget"]
    assert budget(10, 4, 1, 2, 1, 8, False, 3, 2) == (48 + 96 + 12 + 80, 1104 + 144, 12 * 2)
    parameters, flops, cache = budget(32000, 4096, 32, 32, 32, 11008, False, 4096, 2)
    assert (parameters, cache) == (6_738_415_616, 2 * 2**30)
    assert round(100 * 4 * 32 * 4096**3 / flops) == 14
    assert budget(32000, 4096, 32, 32, 8, 11008, False, 4096, 2)[2] == 512 * 2**20


def test_grpo_agrees_with_pytorch(solution, torch):
    rng = np.random.default_rng(0)
    arrays = *-rng.uniform(1, 2, (3, 4, 5)), np.tri(4, 5, dtype=bool), rng.normal(size=4)
    logp, old, ref, mask, rewards = map(torch.tensor, arrays)
    advantages = ((rewards - rewards.mean()) / (rewards.std(correction=0) + 1e-4))[:, None]
    ratio = (logp - old).exp()
    gain = torch.minimum(ratio * advantages, torch.clamp(ratio, 0.8, 1.2) * advantages)
    scores = gain - 0.1 * (torch.expm1(ref - logp) - (ref - logp))
    expected = np.mean([row[real].mean().item() for row, real in zip(scores, mask, strict=True)])
    objective = solution("grpo-objective")["grpo_objective"]
    assert objective(*arrays, 0.2, 0.1) == pytest.approx(expected)
    assert rewards.std().item() == pytest.approx(arrays[-1].std(ddof=1))


def test_grpo_starts_at_zero_with_a_slope_of_the_shared_advantage(solution):
    objective = solution("grpo-objective")["grpo_objective"]
    start = np.full((2, 3), -1.0)
    rest = start, start, np.ones((2, 3), dtype=bool), np.array([1.0, 0.0]), 0.2, 0.1
    moved = start.copy()
    moved[0, 0] += 1e-6
    assert objective(start, *rest) == pytest.approx(0)
    assert objective(moved, *rest) / 1e-6 == pytest.approx(1 / (2 * 3), rel=1e-3)


@pytest.mark.parametrize("t", [2, 3, 4])
def test_a_diffusion_step_has_the_mean_and_spread_of_bayes_rule(solution, t):
    betas, clean, noise = np.array([0.1, 0.2, 0.3, 0.4]), 0.7, -1.3
    before, now = np.cumprod(1 - betas)[t - 2 : t]
    x = np.sqrt(now) * clean + np.sqrt(1 - now) * noise
    grid = np.linspace(-8, 8, 4001)
    prior = stats.norm.pdf(grid, np.sqrt(before) * clean, np.sqrt(1 - before))
    posterior = prior * stats.norm.pdf(x, np.sqrt(1 - betas[t - 1]) * grid, np.sqrt(betas[t - 1]))
    mean = np.average(grid, weights=posterior)
    spread = np.sqrt(np.average((grid - mean) ** 2, weights=posterior))
    step = solution("diffusion-step")["diffusion_step"]
    got = step(np.full(2, x), np.full(2, noise), t, betas, np.array([0.0, 1.0]))
    assert got == pytest.approx([mean, mean + spread])


def test_pytorch_tabulates_from_step_one_and_draws_by_standard_deviation(torch):
    assert torch.cumprod(1 - torch.tensor([0.5, 0.75]), dim=0).tolist() == [0.5, 0.125]
    draws = torch.normal(0.0, 3.0, (2000,), generator=torch.Generator().manual_seed(0))
    assert draws.std().item() == pytest.approx(3, rel=0.1)
    assert np.random.default_rng(0).normal(0, 3, 2000).std() == pytest.approx(3, rel=0.1)
