"""The PyTorch problems on transformers, inference and adapting, against PyTorch and their prose."""

import math

import numpy as np
import pytest

from tests.support import require_package


@pytest.fixture
def torch():
    torch = require_package("torch")
    torch.manual_seed(0)
    return torch


@pytest.fixture
def functional(torch):
    return torch.nn.functional


def test_swiglu_takes_the_weights_of_linear_layers(solution, torch, functional):
    gate, up, down = (torch.nn.Linear(*shape, bias=False) for shape in [(3, 5), (3, 5), (5, 3)])
    x = torch.randn(2, 4, 3)
    ours = solution("swiglu")["swiglu"](x, gate.weight, up.weight, down.weight)
    torch.testing.assert_close(ours, down(functional.silu(gate(x)) * up(x)))


def test_glu_gates_the_first_half_by_a_plain_sigmoid(torch, functional):
    x = torch.randn(6)
    torch.testing.assert_close(functional.glu(x), x[:3] * x[3:].sigmoid())


def test_the_lowest_value_of_silu(torch, functional):
    z = torch.linspace(-5, 0, 5001)
    lowest, where = functional.silu(z).min(dim=0)
    assert (round(lowest.item(), 3), round(z[where].item(), 2)) == (-0.278, -1.28)


def test_exp_overflows_float32_above_88(torch):
    assert torch.tensor([88.0, 89.0]).exp().isfinite().tolist() == [True, False]


@pytest.mark.parametrize("causal", [False, True])
def test_batched_attention_and_its_gradients_match_pytorch(solution, torch, functional, causal):
    tensors = [torch.randn(3, 2, 4, width, requires_grad=True) for width in (2, 2, 3)]
    real = torch.tensor([[1, 1, 1, 0], [0, 0, 1, 1], [0, 0, 0, 0]]).bool()
    seen = real[:, None, None].expand(3, 2, 4, 4)
    ours = solution("batched-attention")["batched_attention"](*tensors, real, causal)
    theirs = functional.scaled_dot_product_attention(*tensors, seen.tril() if causal else seen)
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(*(torch.autograd.grad(y.sum(), tensors) for y in (ours, theirs)))


def test_multihead_attention_reads_true_as_hidden(torch):
    layer, x = torch.nn.MultiheadAttention(2, 1), torch.randn(2, 2)
    mask = torch.tensor([False, True])
    for masks in ({"key_padding_mask": mask}, {"attn_mask": mask.expand(2, 2)}):
        assert layer(x, x, x, **masks)[1].tolist() == [[1, 0], [1, 0]]


def test_a_causal_mask_already_hides_padding_at_the_end(solution, torch):
    attend = solution("batched-attention")["batched_attention"]
    tensors, real = torch.randn(3, 1, 2, 4, 2), torch.tensor([[True, True, False, False]])
    masked, unmasked = (attend(*tensors, mask, True) for mask in (real, torch.ones_like(real)))
    torch.testing.assert_close(masked[:, :, :2], unmasked[:, :, :2])


@pytest.mark.parametrize("groups", [1, 2, 3, 6])
def test_heads_are_grouped_as_pytorch_groups_them(solution, torch, functional, groups):
    by_head = [torch.randn(2, heads, 5, 4) for heads in (6, groups, groups)]
    theirs = functional.scaled_dot_product_attention(*by_head, is_causal=True, enable_gqa=True)
    *joined, expected = (torch.cat(x.unbind(1), dim=-1) for x in (*by_head, theirs))
    ours = solution("grouped-query-attention")["grouped_query_attention"](*joined, 6)
    torch.testing.assert_close(ours, expected)


def test_pytorchs_repeat_is_numpys_tile(torch):
    assert torch.arange(2).repeat(2).tolist() == np.tile([0, 1], 2).tolist() == [0, 1, 0, 1]
    assert torch.arange(2).repeat_interleave(2).tolist() == np.repeat([0, 1], 2).tolist()


@pytest.mark.parametrize("chunks", [[6], [1] * 6, [3, 1, 2]])
def test_cached_attention_equals_attention_all_at_once(solution, torch, functional, chunks):
    tensors, cache = torch.randn(3, 2, 6, 4), solution("kv-cache")["KVCache"]()
    ours = torch.cat([cache.attend(*chunk) for chunk in tensors.split(chunks, dim=2)], dim=1)
    theirs = functional.scaled_dot_product_attention(*tensors, is_causal=True)
    torch.testing.assert_close(ours, theirs)


def test_is_causal_shows_a_lone_query_only_the_first_key(torch, functional):
    q, k, v = torch.randn(3, 2, 5, 4)
    last = functional.scaled_dot_product_attention(q[:, -1:], k, v, is_causal=True)
    torch.testing.assert_close(last, v[:, :1])


def test_choosing_every_expert_gives_a_dense_mixture(solution, torch):
    x, logits = torch.randn(5, 2), torch.randn(5, 3)
    experts = [torch.nn.Linear(2, 2) for _ in range(3)]
    y, balance = solution("mixture-of-experts")["mixture_of_experts"](x, logits, experts, 3)
    outputs = torch.stack([expert(x) for expert in experts])
    torch.testing.assert_close(y, torch.einsum("ne,end->nd", logits.softmax(1), outputs))
    assert balance.item() == pytest.approx(1)


def test_one_certain_expert_has_the_worst_balance_and_no_gradient(solution, torch):
    mix = solution("mixture-of-experts")["mixture_of_experts"]
    x, experts = torch.randn(4, 2), [torch.sin, torch.cos, torch.tanh]
    logits = torch.tensor([[9.0, 1.0, 0.0]] * 4, requires_grad=True)
    y, balance = mix(x, logits, experts, 1)
    assert balance.item() == pytest.approx(3, abs=0.01)
    assert not torch.autograd.grad(y.sum(), logits)[0].any()


def test_bincount_stops_at_the_highest_index(torch):
    chosen = torch.tensor([0, 1, 1])
    assert chosen.bincount().tolist() == [1, 2]
    assert chosen.bincount(minlength=3).tolist() == [1, 2, 0]


def test_lora_trains_b_first_and_merges_to_the_same_function(solution, torch):
    base, x = torch.nn.Linear(4, 3), torch.randn(5, 4)
    before = base(x)
    layer = solution("lora")["LoRALinear"](base, 2, 4.0)
    optimiser = torch.optim.SGD(layer.parameters(), lr=0.1)
    layer(x).sum().backward()
    assert layer.B.grad.any()
    assert not layer.A.grad.any()
    optimiser.step()
    assert not torch.allclose(layer(x), before)
    torch.testing.assert_close(layer.merge()(x), layer(x))
    assert torch.equal(base(x), before)


def test_only_the_method_freezes_a_module(torch):
    layer = torch.nn.Linear(1, 1).eval()
    layer.requires_grad = False
    assert all(p.requires_grad for p in layer.parameters())
    assert not any(p.requires_grad for p in layer.requires_grad_(False).parameters())


def test_lora_of_rank_8_trains_one_weight_in_256(solution, torch):
    layer = solution("lora")["LoRALinear"](torch.nn.Linear(4096, 4096, device="meta"), 8, 16.0)
    trained = sum(p.numel() for p in layer.parameters() if p.requires_grad)
    assert trained == 65_536 == layer.base.weight.numel() / 256


def test_info_nce_is_cross_entropy_of_all_the_cosines(solution, torch, functional):
    a, b = torch.randn(2, 5, 3)
    logits = functional.cosine_similarity(a[:, None], b[None], dim=-1) / 0.1
    theirs = functional.cross_entropy(torch.cat([logits, logits.T]), torch.arange(5).repeat(2))
    torch.testing.assert_close(solution("info-nce")["info_nce"](a, b, 0.1), theirs)
    torch.testing.assert_close(functional.cosine_similarity(a, b), logits.diag() * 0.1)


def test_identical_embeddings_cost_the_log_of_the_batch_size(solution, torch):
    same = torch.ones(7, 2)
    assert solution("info-nce")["info_nce"](same, same, 0.5).item() == pytest.approx(math.log(7))


def test_dpo_is_the_log_loss_of_the_margin(solution, torch, functional):
    chosen, rejected, ref_chosen, ref_rejected = -9 * torch.rand(4, 6)
    margin = 0.3 * (chosen - ref_chosen - rejected + ref_rejected)
    ours = solution("dpo-loss")["dpo_loss"](chosen, rejected, ref_chosen, ref_rejected, 0.3)
    theirs = functional.binary_cross_entropy_with_logits(margin, torch.ones(6))
    torch.testing.assert_close(ours, theirs)
    torch.testing.assert_close(ours, functional.softplus(-margin).mean())
    log_loss = solution("log-loss")["log_loss"]
    assert ours.item() == pytest.approx(log_loss([1] * 6, margin.sigmoid().tolist()), rel=1e-5)


def test_binary_cross_entropy_caps_a_loss_that_dpo_does_not(solution, torch, functional):
    margin, zero = torch.tensor([-400.0]), torch.zeros(1)
    assert functional.binary_cross_entropy(margin.sigmoid(), torch.ones(1)) == 100
    assert solution("dpo-loss")["dpo_loss"](margin, zero, zero, zero, 1.0) == 400
