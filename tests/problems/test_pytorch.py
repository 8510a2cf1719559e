"""The solutions of the PyTorch track against PyTorch's own functions, and the track's claims."""

import copy
import math
from functools import partial

import pytest

from tests.support import require_package

torch = require_package("torch")
nn, F = torch.nn, torch.nn.functional
assert_close = torch.testing.assert_close


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def wavy(x):
    return x.sin().sum() + x.sum() ** 2


def test_token_log_probs_are_minus_the_cross_entropy(solution):
    logits, targets = torch.randn(2, 3, 5), torch.randint(5, (2, 3))
    got = solution("torch-gather-and-mask")["token_log_probs"](logits, targets)
    assert_close(got, -F.cross_entropy(logits.transpose(1, 2), targets, reduction="none"))


def test_the_two_attention_functions_read_a_mask_in_opposite_ways(solution):
    real = solution("torch-gather-and-mask")["length_mask"](torch.tensor([1]), 3)
    x = torch.randn(1, 3, 2)
    _, weights = nn.MultiheadAttention(2, 1, batch_first=True)(x, x, x, key_padding_mask=~real)
    assert weights[0, 0].tolist() == [1, 0, 0]
    assert_close(F.scaled_dot_product_attention(x, x, x, attn_mask=real)[0, 2], x[0, 0])


def test_gradients_and_curvature_agree_with_the_functional_forms(solution):
    names, x, v = solution("torch-autograd"), torch.randn(2, 3), torch.randn(2, 3)
    gradient, value = torch.func.grad_and_value(wavy)(x)
    assert_close(names["value_and_gradient"](wavy, x), (value.item(), gradient))
    assert_close(names["hessian_vector"](wavy, x, v), torch.autograd.functional.hvp(wavy, x, v)[1])


def test_the_update_is_a_step_of_sgd_and_zero_grad(solution):
    ours = nn.Linear(2, 1)
    theirs = copy.deepcopy(ours)
    for model in ours, theirs:
        model(torch.ones(2)).sum().backward()
    solution("torch-autograd")["sgd_update"](ours.parameters(), 0.1)
    optimiser = torch.optim.SGD(theirs.parameters(), lr=0.1)
    optimiser.step()
    optimiser.zero_grad()
    assert_close(ours.state_dict(), theirs.state_dict())
    assert ours.weight.grad is theirs.weight.grad is None


def test_the_running_mean_is_that_of_batch_normalisation(solution):
    ours, theirs = solution("torch-module")["Centre"](3, 0.1), nn.BatchNorm1d(3)
    for x in torch.randn(2, 4, 3):
        ours(x)
        theirs(x)
    assert_close(ours.running_mean, theirs.running_mean)
    assert ours.eval()(torch.ones(1, 3)).requires_grad


def test_a_loader_makes_every_token_but_the_first_a_target_once(solution):
    names = solution("torch-collate")
    pieces = names["Pieces"](torch.arange(12), 3)
    loader = torch.utils.data.DataLoader(pieces, 2, collate_fn=partial(names["collate"], pad_id=0))
    assert torch.cat([targets[mask] for _, targets, mask in loader]).tolist() == [*range(1, 12)]
    with pytest.raises(RuntimeError, match="equal size"):
        list(torch.utils.data.DataLoader(pieces, 2))


def test_pad_sequence_puts_time_first_and_pads_with_zero():
    padded = nn.utils.rnn.pad_sequence([torch.tensor([1, 2, 3]), torch.tensor([4])])
    assert padded.tolist() == [[1, 4], [2, 0], [3, 0]]


def test_the_three_loops_together_restore_the_best_model(solution):
    names, model = solution("torch-training-loop"), nn.Linear(1, 2)
    optimiser = torch.optim.SGD(model.parameters(), lr=0.2)
    x, y = torch.ones(3, 1), torch.tensor([0, 0, 1])
    train = partial(names["train_epoch"], model, optimiser, [(x[:2], y[:2])])
    validate = partial(names["validation_loss"], model, [(x[:2], y[:2]), (x[2:], y[2:])])
    losses = names["fit_early"](model, train, validate, 50, 2)
    assert losses.index(min(losses)) == len(losses) - 3
    assert F.cross_entropy(model(x), y).item() == pytest.approx(min(losses))


def test_the_plateau_scheduler_waits_one_epoch_more_than_its_patience():
    optimiser = torch.optim.SGD(nn.Linear(1, 1).parameters(), lr=1.0)
    scheduler, rates = torch.optim.lr_scheduler.ReduceLROnPlateau(optimiser, patience=2), []
    for loss in 1.0, 2.0, 2.0, 2.0:
        scheduler.step(loss)
        rates += scheduler.get_last_lr()
    assert rates == [1, 1, 1, 0.1]


def test_an_accumulated_step_is_the_step_of_the_whole_batch(solution):
    ours = nn.Sequential(nn.Embedding(4, 3), nn.LayerNorm(3), nn.Linear(3, 4))
    theirs = copy.deepcopy(ours)
    inputs, targets = torch.randint(4, (2, 3, 5))
    targets[0, 1:] = targets[2] = -100
    pieces = list(zip(inputs.split(1), targets.split(1), strict=True))
    step = solution("torch-gradient-accumulation")["accumulated_step"]
    got = step(ours, torch.optim.SGD(ours.parameters(), lr=0.5), pieces)
    loss = F.cross_entropy(theirs(inputs).transpose(1, 2), targets)
    loss.backward()
    torch.optim.SGD(theirs.parameters(), lr=0.5).step()
    assert got == pytest.approx(loss.item())
    assert_close(ours.state_dict(), theirs.state_dict())


def test_the_cross_entropy_of_padding_alone():
    logits, targets = torch.zeros(1, 2), torch.tensor([-100])
    assert F.cross_entropy(logits, targets).isnan()
    assert F.cross_entropy(logits, targets, reduction="sum") == 0


def test_swish_passes_gradcheck_and_is_silu_at_one(solution):
    swish = solution("torch-custom-function")["Swish"].apply
    x, beta = torch.randn(3, 2).double(), torch.randn(2).double()
    assert_close(swish(x, torch.ones(2)), F.silu(x))
    assert torch.autograd.gradcheck(swish, (x.requires_grad_(), beta.requires_grad_()))


def test_rounding_through_is_the_detached_difference(solution):
    x = torch.linspace(-1.5, 1.5, 25, requires_grad=True)
    got = solution("torch-custom-function")["RoundThrough"].apply(x, 0.25)
    clamped = x.clamp(-1, 1)
    expected = clamped + (torch.round(clamped * 4) / 4 - clamped).detach()
    assert_close(got, expected)
    assert_close(torch.autograd.grad(got.sum(), x), torch.autograd.grad(expected.sum(), x))


def test_a_saved_tensor_may_not_change_before_the_backward_pass(solution):
    x = torch.ones(1, 1)
    y = solution("torch-custom-function")["Swish"].apply(x, torch.ones(1, requires_grad=True))
    x += 1
    with pytest.raises(RuntimeError, match="inplace"):
        y.backward()


def test_exp_overflows_just_below_89_in_float32():
    assert torch.tensor([88.5, 89.0]).exp().isinf().tolist() == [False, True]


def test_a_second_softmax_puts_a_floor_under_the_loss():
    certain = torch.tensor([[100.0, -100.0]]).softmax(1)
    floor = F.cross_entropy(certain, torch.tensor([0])).item()
    assert floor == pytest.approx(math.log(1 + math.exp(-1)))
    assert round(floor, 2) == 0.31


def test_each_fault_of_the_loop_changes_the_second_example(catalog):
    problem = catalog.get("debug-a-training-loop")
    prepare, call = problem.examples[1].call.split("; ")

    def losses(code):
        names = {}
        exec("\n".join([problem.setup, code, prepare]), names)
        return eval(call, names)["losses"]

    right, code = losses(problem.solution), problem.solution
    for old, new in [
        ("model(inputs)", "model(inputs).softmax(1)"),
        ("y[chosen]", "y[start : start + batch_size]"),
        ("optimiser.zero_grad()", "pass"),
        ("model.train()", "model.train(not losses)"),
    ]:
        assert losses(problem.solution.replace(old, new)) != pytest.approx(right, rel=0.01)
        code = code.replace(old, new)
    assert losses(code) == pytest.approx(losses(problem.starter))
