title: Low-rank adaptation (LoRA)
difficulty: medium
topic: Fine-tuning
module: Adapting and generating
track: Adapting and generating
order: 1101
give_up: true
packages: [torch]

statement: |
  ## Goal

  Write a module `LoRALinear(base, rank, alpha)`. It wraps a trained `nn.Linear`, leaves that layer
  as it is, and learns a small correction to it.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $W$, $b$ | `base.weight`, `base.bias` | $(m, d)$, $(m,)$ | The trained layer, from $d$ features to $m$ |
  | $r$ | `rank` | integer | The rank of the correction, at least 1 |
  | $\alpha$ | `alpha` | number | It sets the correction's size |
  | $A$ | `self.A` | $(r, d)$ | A new parameter |
  | $B$ | `self.B` | $(m, r)$ | A new parameter |

  ## Background

  Fine-tuning all of $W$ means a gradient and an optimiser's state for each of its $md$ entries. LoRA
  trains two thin matrices instead, with $r(m + d)$ entries. For a token $x$,

  $$
  y = Wx + b + \frac{\alpha}{r} B A x
  $$

  ## What to write

  - **`__init__`** keeps the layer as `self.base`, and freezes all its parameters. `self.A` and
    `self.B` are `nn.Parameter`s, and the only ones that train. $A$ starts random, on a scale of your
    choice, and $B$ starts at **zero**. So at first the module computes just what `base` does.
  - **`forward(x)`** takes a float32 tensor with the $d$ features on its last axis, and returns $y$
    for each token.
  - **`merge()`** returns a **new** `nn.Linear` that computes the same as the module does now. It
    leaves the module and `base` unchanged.

  ## Edge cases

  `base.bias` may be `None`, and then the merged layer has no bias either. In place of training, the
  tests copy numbers into `A` and `B` with `load_state_dict`.

function: LoRALinear

starter: |
  import torch
  from torch import nn


  class LoRALinear(nn.Module):
      def __init__(self, base, rank, alpha):
          super().__init__()
          raise NotImplementedError

      def forward(self, x):
          """Return the base layer's output plus the scaled low-rank correction."""
          raise NotImplementedError

      def merge(self):
          """Return a new nn.Linear that computes the same as this module."""
          raise NotImplementedError

solution: |
  import copy

  import torch
  from torch import nn


  class LoRALinear(nn.Module):
      def __init__(self, base, rank, alpha):
          super().__init__()
          self.base = base.requires_grad_(False)
          self.scale = alpha / rank
          self.A = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(rank, base.in_features)))
          self.B = nn.Parameter(torch.zeros(base.out_features, rank))

      def forward(self, x):
          return self.base(x) + self.scale * (x @ self.A.T @ self.B.T)

      def merge(self):
          merged = copy.deepcopy(self.base)
          with torch.no_grad():
              merged.weight += self.scale * (self.B @ self.A)
          return merged

setup: |
  def draw_layer(rng, rank, *batch, bias=True):
      d, m = rank + 1, rank + 2
      shapes = dict(W=(m, d), b=(m,), A=(rank, d), B=(m, rank), x=(*batch, d))
      drawn = {name: torch.tensor(rng.normal(size=shape)).float() for name, shape in shapes.items()}
      return drawn | dict(b=drawn["b"] if bias else None, rank=rank, alpha=rank * float(rng.choice([2, 4])))

examples:
  - call: |
      base = torch.nn.Linear(2, 1)
      _ = base.load_state_dict({"weight": torch.tensor([[1.0, 2.0]]), "bias": torch.tensor([0.5])})
      layer = LoRALinear(base, 1, 2.0)
      layer(torch.tensor([1.0, 1.0]))
      sorted(name for name, p in layer.named_parameters() if p.requires_grad)
    note: $B$ is zero, so the output is the base layer's $1 + 2 + 0.5$. Only $A$ and $B$ train.
  - call: |
      base = torch.nn.Linear(2, 1, bias=False)
      _ = base.load_state_dict({"weight": torch.tensor([[1.0, 2.0]])})
      layer = LoRALinear(base, 2, 6.0)
      _ = layer.load_state_dict({"A": torch.eye(2), "B": torch.tensor([[10.0, 20.0]])}, strict=False)
      layer(torch.tensor([1.0, 1.0]))
      layer.merge().weight
    note: The scale is $6 / 2 = 3$, and $BA = (10, 20)$. So the merged weight is $(1 + 30, 2 + 60)$.

tests:
  - name: a new layer
    sizes: [1, 3]
    call: |
      base = torch.nn.Linear(W.shape[1], W.shape[0], bias=b is not None)
      _ = base.load_state_dict({"weight": W, "bias": b}, strict=False)
      layer = LoRALinear(base, rank, alpha)
      trained = sorted(name for name, p in layer.named_parameters() if p.requires_grad)
      {"trained": trained, "A is random": layer.A.unique().numel() > 1, "B": layer.B, "output": layer(x)}
    generate: |
      def case(rng, size):
          drawn = draw_layer(rng, size, 2, bias=size < 3)
          return {name: drawn[name] for name in ("W", "b", "rank", "alpha", "x")}
  - name: outputs after training
    sizes: [1, 2, 3]
    call: |
      base = torch.nn.Linear(W.shape[1], W.shape[0], bias=b is not None)
      _ = base.load_state_dict({"weight": W, "bias": b}, strict=False)
      layer = LoRALinear(base, rank, alpha)
      _ = layer.load_state_dict({"A": A, "B": B}, strict=False)
      layer(x)
    generate: |
      def case(rng, size):
          return draw_layer(rng, size, *[2] * (size % 3))
  - name: merging, with a bias and without
    sizes: [1, 2, 3]
    call: |
      base = torch.nn.Linear(W.shape[1], W.shape[0], bias=b is not None)
      _ = base.load_state_dict({"weight": W, "bias": b}, strict=False)
      layer = LoRALinear(base, rank, alpha)
      _ = layer.load_state_dict({"A": A, "B": B}, strict=False)
      merged = layer.merge()
      {"is a Linear": isinstance(merged, torch.nn.Linear), "has a bias": merged.bias is not None,
       "weight": merged.weight, "layer(x)": layer(x),
       "merged(x) is the same": torch.allclose(merged(x), layer(x), atol=1e-3)}
    generate: |
      def case(rng, size):
          return draw_layer(rng, size, 2, bias=size != 2)
  - name: gradients reach A, B and the input
    sizes: [2]
    call: |
      base = torch.nn.Linear(W.shape[1], W.shape[0], bias=b is not None)
      _ = base.load_state_dict({"weight": W, "bias": b}, strict=False)
      layer = LoRALinear(base, rank, alpha)
      _ = layer.load_state_dict({"A": A, "B": B}, strict=False)
      torch.autograd.grad(layer(x.requires_grad_()).sum(), [layer.A, layer.B, x], materialize_grads=True)
    generate: |
      def case(rng, size):
          return draw_layer(rng, size, 2)

hints:
  - $BA$ has the shape of $W$. The forward pass never needs to build it, but merging does.
  - A parameter is frozen when its `requires_grad` is false. Tokens lie along the last axis, so they
    are multiplied by transposes, first of $A$ and then of $B$.
  - To merge, make a copy of the base layer. Then add the scaled product to the copy's weight, under
    `torch.no_grad()`.

mistakes:
  - id: base-not-frozen
    replace:
      base.requires_grad_(False): base
    message: The base layer's parameters still train. Setting `requires_grad` on a module, or calling
      `eval()`, does not freeze them.
    hints:
      - Which objects does autograd ask whether they need a gradient?
      - Set it on each parameter, or call the module's method `requires_grad_`.
  - id: bias-not-frozen
    replace:
      self.base = base.requires_grad_(False): self.base = base; base.weight.requires_grad = False
    message: The base layer's weight is frozen, but its bias still trains.
  - id: both-start-at-zero
    replace:
      nn.init.kaiming_uniform_: nn.init.zeros_
    message: Your $A$ does not start random. If both matrices start at zero, so do both gradients, and
      nothing is ever learned.
  - id: wrong-scale
    replace:
      alpha / rank: alpha
    message: Your correction is scaled by $\alpha$. It should be scaled by $\alpha / r$.
  - id: missing-scale
    replace:
      alpha / rank: '1.0'
    message: Your correction is not scaled by $\alpha / r$.
  - id: merged-without-scale
    replace:
      self.scale * (self.B @ self.A): self.B @ self.A
    message: Your forward pass is right, but the merged weight leaves out $\alpha / r$.
  - id: merged-in-place
    replace:
      copy.deepcopy(self.base): self.base
    message: Merging changes the base layer, so afterwards the module adds its correction twice.
    hints:
      - Is the weight that you add to a copy, or the base layer's own?
      - Make a new layer, and change only that.
  - id: bias-not-copied
    replace:
      return merged: "if merged.bias is not None: merged.bias += 1\n        return merged"
    message: Your merged weight is right, but the merged layer gives other outputs. Does it get the
      base layer's bias? A new `nn.Linear` starts with a random one.
  - id: base-without-gradient
    replace:
      self.base(x): self.base(x).detach()
    message: No gradient flows back through the base layer to `x`, so earlier layers would get the
      wrong one. Freeze its parameters, but do not detach it or run it under `no_grad`.
  - id: wrong-scale
    replace:
      alpha / rank: alpha / rank**0.5
    message: Your correction is scaled by $\alpha / \sqrt{r}$. Here the scale is $\alpha / r$.

alternatives:
  - |
    import torch
    import torch.nn.functional as F

    class LoRALinear(torch.nn.Module):
        def __init__(self, base, rank, alpha):
            super().__init__()
            m, d = base.weight.shape
            self.B = torch.nn.Parameter(torch.zeros(m, rank))
            self.A = torch.nn.Parameter(0.01 * torch.randn(rank, d))
            self.base, self.rank, self.alpha = base, rank, alpha
            for p in base.parameters():
                p.requires_grad = False

        def full_weight(self):
            return self.base.weight + self.B @ self.A * self.alpha / self.rank

        def forward(self, x):
            return F.linear(x, self.full_weight(), self.base.bias)

        def merge(self):
            new = torch.nn.Linear(self.base.in_features, self.base.out_features, self.base.bias is not None)
            new.weight.data = self.full_weight().detach()
            if new.bias is not None:
                new.bias.data = self.base.bias.clone()
            return new
  - |
    import torch
    from torch import nn

    class LoRALinear(nn.Module):
        def __init__(self, base, rank, alpha):
            super().__init__()
            self.base = base
            self.requires_grad_(False)
            self.A = nn.Linear(base.in_features, rank).weight
            self.B = nn.Parameter(base.weight.new_zeros(base.out_features, rank))
            self.s = alpha / rank

        def forward(self, x):
            return self.base(x) + torch.einsum("mr,rd,...d->...m", self.s * self.B, self.A, x)

        @torch.no_grad()
        def merge(self):
            state = self.base.state_dict()
            state["weight"] = torch.addmm(state["weight"], self.B, self.A, alpha=self.s)
            new = nn.Linear(self.A.shape[1], self.B.shape[0], bias="bias" in state)
            new.load_state_dict(state)
            return new

explanation: |
  A token is first narrowed to $r$ numbers and then widened, so the forward pass never builds a second
  matrix as large as $W$. The layer is linear, so after training $W + \frac{\alpha}{r} BA$ does the
  same job in one product, at no extra cost.

  Freezing stops gradients **for** the base layer's parameters. It does not stop them passing
  **through** the layer, and the adapters in earlier layers depend on that.

in_libraries: |
  `module.requires_grad_(False)` freezes every parameter of a module. `module.requires_grad = False`
  only sets an attribute that nothing reads, and `module.eval()` freezes nothing either.

follow_ups:
  - question: Which of $A$ and $B$ has a gradient at the first step?
    answer: Only $B$. The gradient of $A$ is multiplied by $B$, which is zero. Once $B$ has moved, $A$
      learns too.
  - question: What share of a $4096 \times 4096$ layer's weights does a rank of 8 train?
    answer: It trains $8 \cdot 8192 = 65{,}536$ numbers in place of $16{,}777{,}216$, which is $1/256$.
