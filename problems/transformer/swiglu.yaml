title: The SwiGLU feed-forward layer
difficulty: easy
topic: Activations
module: Layers
track: The modern transformer
order: 902
give_up: true
packages: [torch]

statement: |
  ## Goal

  Write `swiglu(x, W_gate, W_up, W_down)`, the feed-forward layer of many language models.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x$ | one vector of `x` | $(d,)$ | The features of one token |
  | $W_{\text{gate}}$ | `W_gate` | $(h, d)$ | It makes $h$ gates |
  | $W_{\text{up}}$ | `W_up` | $(h, d)$ | It makes $h$ values |
  | $W_{\text{down}}$ | `W_down` | $(d, h)$ | It maps the gated values back to $d$ features |

  Each matrix has **one row for each output**, as the weight of an `nn.Linear` does. There are no
  biases.

  ## Background

  An ordinary feed-forward layer widens a token, applies an activation and narrows it again. A
  *gated* layer widens it twice. One copy goes through the activation, and multiplies the other
  entry by entry. So one set of features decides how much of another gets through.

  ## Formula

  The activation is SiLU, also called Swish. With $\sigma$ for the sigmoid and $\odot$ for the
  entry-by-entry product,

  $$
  \operatorname{SiLU}(z) = z \, \sigma(z), \qquad
  y = W_{\text{down}} \big( \operatorname{SiLU}(W_{\text{gate}} \, x) \odot W_{\text{up}} \, x \big)
  $$

  ## Inputs

  All four are float32 tensors. The **last** axis of `x` holds the features, so its shape may be
  $(d,)$, $(n, d)$ or $(n, t, d)$.

  ## Return

  A tensor with the shape of `x`. Gradients must flow from it to all four arguments.

  ## Edge cases

  A gate may be as large as $\pm 500$ before the activation, and the result must stay finite.

function: swiglu

starter: |
  import torch
  import torch.nn.functional as F


  def swiglu(x, W_gate, W_up, W_down):
      """Return the SwiGLU layer's output for each vector along the last axis of x."""
      raise NotImplementedError

solution: |
  import torch
  import torch.nn.functional as F


  def swiglu(x, W_gate, W_up, W_down):
      gate = x @ W_gate.T
      value = x @ W_up.T
      hidden = F.silu(gate) * value
      return hidden @ W_down.T

setup: |
  def draw_layer(rng, h, *shape):
      d = shape[-1]
      return tuple(torch.tensor(rng.normal(size=s)).float() for s in (shape, (h, d), (h, d), (d, h)))

examples:
  - call: swiglu(torch.tensor([1.0]), torch.tensor([[2.0]]), torch.tensor([[3.0]]), torch.tensor([[10.0]]))
    note: The gate is $2 \sigma(2) \approx 1.7616$ and the value is 3. Their product is multiplied by 10.
  - call: swiglu(torch.tensor([[1.0, 0.0], [0.0, 1.0]]), torch.tensor([[0.0, -1.0]]), torch.tensor([[5.0, 2.0]]),
      torch.tensor([[1.0], [10.0]]))
    note: The first token's gate is 0, so its value of 5 is shut out. The second token's gate is
      $-\sigma(-1) \approx -0.2689$, which multiplies a value of 2.

tests:
  - name: a batch of tokens
    sizes: [1, 3, 8]
    generate: |
      def case(rng, size):
          return draw_layer(rng, size // 2 + 3, size, 2)
  - name: one token, with square matrices
    sizes: [2, 4]
    generate: |
      def case(rng, size):
          return draw_layer(rng, size, size)
  - name: a batch of sequences
    sizes: [2, 3]
    generate: |
      def case(rng, size):
          return draw_layer(rng, 4, size, 2, 3)
  - name: very large gates
    sizes: [2]
    generate: |
      def case(rng, size):
          _, _, W_up, W_down = draw_layer(rng, 2, size, 1)
          x = torch.tensor(rng.uniform(1, 2, (size, 1))).float()
          return x, torch.tensor([[200.0], [-200.0]]), W_up, W_down
  - name: gradients reach every argument
    sizes: [3]
    call: |
      leaves = [t.requires_grad_() for t in (x, W_gate, W_up, W_down)]
      torch.autograd.grad(swiglu(*leaves).sum(), leaves, materialize_grads=True)
    generate: |
      def case(rng, size):
          return dict(zip(["x", "W_gate", "W_up", "W_down"], draw_layer(rng, 3, size, 2)))

hints:
  - The gates and the values are two separate projections of the same token. Only the gates go
    through the activation.
  - The formula treats a token as a column, but here tokens lie along the last axis. So multiply by
    each matrix's transpose, on the right.
  - Project twice, apply `F.silu` to the gates, multiply by the values entry by entry, and project
    down.

mistakes:
  - id: sigmoid-gate
    replace:
      F.silu(gate): torch.sigmoid(gate)
    message: Your gate is $\sigma(z)$, as in the original GLU. SiLU multiplies that by $z$.
    hints:
      - In the second example, what does a gate of 0 let through?
      - $\sigma(0)$ is a half, but $\operatorname{SiLU}(0)$ is 0.
  - id: other-activation
    replace:
      F.silu: F.gelu
    message: Your activation is GELU, which makes this the layer called GEGLU. Here it is SiLU.
  - id: other-activation
    replace:
      F.silu: F.relu
    message: Your activation is ReLU, so a negative gate lets nothing through. Here it is SiLU.
  - id: activated-values
    replace:
      F.silu(gate) * value: gate * F.silu(value)
    message: Your activation is applied to the projection by `W_up`. It belongs on the one by `W_gate`.
  - id: activated-product
    replace:
      F.silu(gate) * value: F.silu(gate * value)
    message: Your activation is applied to the product. It belongs on the gates alone.
    hints:
      - If `W_up` is doubled, what should happen to the output?
      - The output is linear in the values, so activate first and multiply afterwards.
  - id: missing-term
    replace:
      F.silu(gate) * value: F.silu(gate)
    message: Your result does not depend on `W_up`. The activated gates should multiply its values.
  - id: unstable-exp
    replace:
      F.silu(gate): gate * (gate.exp() / (1 + gate.exp()))
    message: Moderate gates work, but large ones do not. In float32, `exp` overflows above about 88.
    hints:
      - What is infinity divided by infinity?
      - Use `torch.sigmoid` or `F.silu`, which are safe for any input.

alternatives:
  - |
    import torch
    import torch.nn.functional as F

    def swiglu(x, W_gate, W_up, W_down):
        gate, value = F.linear(x, torch.cat([W_gate, W_up])).chunk(2, dim=-1)
        return F.linear(gate * torch.sigmoid(gate) * value, W_down)
  - |
    import torch

    def swiglu(x, W_gate, W_up, W_down):
        if x.ndim > 1:
            return torch.stack([swiglu(part, W_gate, W_up, W_down) for part in x])
        z = W_gate @ x
        return W_down @ (z / (1 + torch.exp(-z)) * (W_up @ x))

explanation: |
  A matrix product acts on the last axis and leaves the others alone, so one line serves a token, a
  batch or a batch of sequences. The transposes come from storing a row for each output.

  SiLU is close to $z$ for a large positive gate, and close to 0 for a large negative one. An open
  gate therefore multiplies two linear functions of the token together, which a single ReLU layer
  can only approximate.

in_libraries: |
  `F.linear(x, W)` is `x @ W.T`, and `F.silu` is the activation. `F.glu` is a different gate. It
  cuts its input in two, and multiplies the first half by the plain sigmoid of the second.

follow_ups:
  - question: An ordinary feed-forward layer has two matrices and a width of $4d$. Which $h$ gives
      SwiGLU as many weights?
    answer: Two matrices hold $8d^2$ weights and three hold $3dh$, so $h = 8d/3$.
  - question: Can a gate change the sign of its value?
    answer: Yes. SiLU is negative for every negative input. Its lowest value is about $-0.278$, near
      $z = -1.28$.

plot:
  title: One gate
  x_label: gate before the activation
  y_label: output for a value of 1
  caption: A large negative gate lets almost nothing through, and a positive one scales the value.
  setup: |
    z = np.linspace(-6, 3, 46)
    tokens = torch.tensor(np.column_stack([z, np.ones(46)])).float()
  series:
    - label: SwiGLU
      x: z
      y: swiglu(tokens, torch.tensor([[1.0, 0.0]]), torch.tensor([[0.0, 1.0]]), torch.ones(2, 1))[:, 0].tolist()
