title: Residual block
function: Block
statement: Write `Block(d, h)`, an nn.Module with `fc1` (d to h), `fc2` (h to d) made in that order, and forward `x + fc2(relu(fc1(x)))`, then divided by its RMS over the last axis (eps 1e-5 inside the root).
packages: [torch]
solution: |
  import torch
  from torch import nn
  class Block(nn.Module):
      def __init__(self, d, h):
          super().__init__()
          self.fc1 = nn.Linear(d, h)
          self.fc2 = nn.Linear(h, d)
      def forward(self, x):
          y = x + self.fc2(torch.relu(self.fc1(x)))
          return y / torch.sqrt((y ** 2).mean(-1, keepdim=True) + 1e-5)
examples:
  - call: Block(2, 3)(torch.tensor([[1.0, -2.0], [0.5, 3.0], [2.0, 1.0]]))
tests:
  - name: random batches
    call: Block(3, 4)(x)
    generate: |
      def case(rng, size):
          return {"x": torch.tensor(rng.normal(size=(size, 3)), dtype=torch.float32)}
  - name: parameter count
    call: sum(p.numel() for p in Block(3, 5).parameters())
