title: Train
function: train
statement: Run `steps` steps of SGD with rate `lr` on the MSE of `model(x)` (n, 1) against `y` (n,). Return the list of losses, each before its step.
packages: [torch]
solution: |
  import torch
  def train(model, x, y, lr, steps):
      opt = torch.optim.SGD(model.parameters(), lr=lr)
      losses = []
      for _ in range(steps):
          opt.zero_grad()
          loss = ((model(x).squeeze(1) - y) ** 2).mean()
          loss.backward()
          opt.step()
          losses.append(loss.item())
      return losses
examples:
  - call: train(torch.nn.Linear(2, 1), torch.tensor([[1.0, 2.0], [0.0, -1.0], [2.0, 0.5]]), torch.tensor([1.0, 0.0, 2.0]), 0.1, 3)
tests:
  - name: small networks
    generate: |
      def case(rng, size):
          model = torch.nn.Sequential(torch.nn.Linear(2, 2), torch.nn.Tanh(), torch.nn.Linear(2, 1))
          return model, torch.randn(size, 2), torch.randn(size), 0.1, 4
