"""The autograd project's solution, and its claims, against PyTorch."""

import numpy as np
import pytest

from tests.support import require_package


@pytest.fixture(scope="module")
def project(catalog, solution):
    names = solution("autograd-engine")
    exec(catalog.get("autograd-engine").setup, names)
    return names


def test_training_agrees_with_pytorch(project):
    torch = require_package("torch")
    x, y = project["spirals"](10)
    weights = project["random_weights"](np.random.default_rng(0), [2, 5, 4, 1])
    layers = [[torch.tensor(each, requires_grad=True) for each in pair] for pair in weights]
    optimiser, losses = torch.optim.SGD([each for pair in layers for each in pair], 0.1), []
    for _ in range(5):
        h = torch.tensor(x)
        for w, b in layers:
            h = torch.tanh(h @ w + b)
        loss = torch.nn.functional.mse_loss(h[:, 0], torch.tensor(y))
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    assert project["train_network"](x, y, weights, 0.1, 5) == pytest.approx(losses)


def test_the_spirals_need_hidden_layers(project):
    x, y = project["spirals"](30)
    weights = project["random_weights"](np.random.default_rng(0), [2, 16, 16, 1])
    assert project["train_network"](x, y, weights, 0.1, 600)[-1] < 0.05
    assert project["train_network"](x, y, [(np.zeros((2, 1)), np.zeros(1))], 0.1, 600)[-1] > 0.7


def test_pytorch_accumulates_keeps_only_inputs_and_notices_changes():
    torch = require_package("torch")
    a = torch.tensor(3.0, requires_grad=True)
    for _ in range(2):
        b = a * a
        (b * 1).backward()
    assert (a.grad, b.retains_grad) == (12, False)
    b = a * a
    with torch.no_grad():
        a -= 1
    with pytest.raises(RuntimeError, match="inplace"):
        b.backward()
