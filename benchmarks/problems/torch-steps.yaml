title: Steps of an optimiser
statement: Fit a linear layer, starting from zeros, by three steps of Adam. Return its weights.
packages: [torch]
function: fit
solution: |
  import torch

  def fit(x, y):
      layer = torch.nn.Linear(x.shape[1], 1, dtype=x.dtype)
      torch.nn.init.zeros_(layer.weight)
      torch.nn.init.zeros_(layer.bias)
      optimiser = torch.optim.Adam(layer.parameters(), lr=0.1)
      for _ in range(3):
          optimiser.zero_grad()
          torch.nn.functional.mse_loss(layer(x)[:, 0], y).backward()
          optimiser.step()
      return layer.weight.detach()
setup: import torch
examples:
  - call: |
      x, y = torch.eye(2), torch.tensor([1.0, -1.0])
      fit(x, y)
tests:
  - name: random data
    generate: |
      def case(rng, size):
          return {"x": rng.normal(size=(size + 2, 3)), "y": rng.normal(size=size + 2)}
    call: |
      x, y = torch.tensor(x), torch.tensor(y)
      fit(x, y)
