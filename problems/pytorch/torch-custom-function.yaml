title: Write your own backward pass
difficulty: hard
topic: Gradients
module: PyTorch
track: PyTorch in practice
order: 807
give_up: true
packages: [torch]
rules: [keep-inputs]

statement: |
  ## Goal

  Add two operations to autograd: one with its true gradient, and one with a useful false one.

  ## Background

  A subclass of `torch.autograd.Function` is one node of the graph. You write both of its passes, as
  static methods, and use it as `Name.apply(...)`.

  | Method | Receives | Returns |
  | --- | --- | --- |
  | `forward(ctx, ...)` | The arguments of `apply` | The output. Nothing in here is recorded |
  | `backward(ctx, upstream)` | The loss's gradient for the output | The loss's gradient for **each** argument, in order, with `None` for one that is not a tensor |

  `ctx` carries things from one pass to the other. Store tensors with `ctx.save_for_backward(a, b)`,
  and read them from the tuple `ctx.saved_tensors`. Other nodes may share your arguments and
  `upstream`, so do not change them in place.

  In the examples, `both_passes(function, upstream, ...)` applies your function to the remaining
  arguments, sends `upstream` back through it, and reports the output and each tensor's gradient.

starter: |
  import torch


  class Swish(torch.autograd.Function):
      """x * sigmoid(beta * x), with one beta for each column."""

      @staticmethod
      def forward(ctx, x, beta):
          raise NotImplementedError

      @staticmethod
      def backward(ctx, upstream):
          raise NotImplementedError


  class RoundThrough(torch.autograd.Function):
      """Clamps to [-1, 1] and rounds to a multiple of step. The gradient ignores the rounding."""

      @staticmethod
      def forward(ctx, x, step):
          raise NotImplementedError

      @staticmethod
      def backward(ctx, upstream):
          raise NotImplementedError

solution: |
  import torch


  class Swish(torch.autograd.Function):
      @staticmethod
      def forward(ctx, x, beta):
          ctx.save_for_backward(x, beta)
          return x * torch.sigmoid(beta * x)

      @staticmethod
      def backward(ctx, upstream):
          x, beta = ctx.saved_tensors
          gate = torch.sigmoid(beta * x)
          slope = gate * (1 - gate)
          grad_x = upstream * (gate + beta * x * slope)
          grad_beta = (upstream * x**2 * slope).sum(dim=0)
          return grad_x, grad_beta


  class RoundThrough(torch.autograd.Function):
      @staticmethod
      def forward(ctx, x, step):
          ctx.save_for_backward(x)
          return step * torch.round(x.clamp(-1, 1) / step)

      @staticmethod
      def backward(ctx, upstream):
          (x,) = ctx.saved_tensors
          inside = x.abs() <= 1
          return upstream * inside, None

setup: |
  def draw(rng, *shape):
      return torch.tensor(rng.normal(size=shape), dtype=torch.float32)

  def both_passes(function, upstream, *arguments):
      arguments = [a.detach().requires_grad_() if torch.is_tensor(a) else a for a in arguments]
      output = function.apply(*arguments)
      output.backward(upstream)
      tensors = filter(torch.is_tensor, arguments)
      return {"output": output.detach()} | {f"gradient of {name}": a.grad for name, a in zip(["x", "beta"], tensors)}

parts:
  - id: swish
    title: An activation with a parameter
    function: Swish
    statement: |
      `Swish.apply(x, beta)` takes float tensors `x` of shape $(n, d)$ and `beta` of shape $(d,)$,
      and returns

      $$y_{ij} = x_{ij} \, \sigma(\beta_j x_{ij})$$

      where $\sigma$ is the sigmoid. Its backward pass returns the gradients for `x` and for `beta`.
      Everything must stay finite when $\beta_j x_{ij}$ is as large as $\pm 1000$, and `x` may hold zeros.
    examples:
      - call: both_passes(Swish, torch.tensor([[1.0], [10.0]]), torch.tensor([[2.0], [4.0]]), torch.tensor([0.0]))
        note: With $\beta = 0$ the sigmoid is 0.5 and its slope is 0.25. So $y = x / 2$, and the
          gradient of `x` is half of `upstream`. That of `beta` is
          $0.25 \, (1 \cdot 2^2 + 10 \cdot 4^2) = 41$.
    tests:
      - name: random batches
        sizes: [1, 2, 6]
        call: both_passes(Swish, upstream, x, beta)
        generate: |
          def case(rng, size):
              d = size // 2 + 1
              return {"upstream": draw(rng, size, d), "x": draw(rng, size, d), "beta": draw(rng, d)}
      - name: zero and very large inputs
        sizes: [2]
        call: both_passes(Swish, upstream, x, beta)
        generate: |
          def case(rng, size):
              x = torch.tensor([[-10.0, 0.0, 10.0]] * size)
              return {"upstream": draw(rng, size, 3), "x": x, "beta": torch.full((3,), 100.0)}
      - name: two uses before either backward pass
        sizes: [2]
        call: torch.autograd.grad(Swish.apply(Swish.apply(x, beta), beta).sum(), [x, beta])
        generate: |
          def case(rng, size):
              return {"x": draw(rng, size, 2).requires_grad_(), "beta": draw(rng, 2).requires_grad_()}
    hints:
      - $x$ appears twice in $y$, so its derivative has two terms. $\beta$ appears once.
      - The sigmoid's slope is $\sigma (1 - \sigma)$. One $\beta_j$ serves a whole column, so it
        collects a gradient from every row.
      - Save both inputs. In the backward pass, compute the sigmoid again, multiply each derivative
        by `upstream`, and sum the second over the rows.
    mistakes:
      - id: upstream-ignored
        replace:
          upstream * (gate: (gate
          upstream * x**2: x**2
        message: Your backward pass returns the operation's own derivatives. The chain rule
          multiplies them by `upstream`.
      - id: missing-term
        replace:
          (gate + beta * x * slope): gate
        message: Your gradient for `x` treats the sigmoid as a constant, but that depends on `x` too.
      - id: missing-chain-rule
        replace:
          beta * x * slope: x * slope
        message: Your gradient for `x` lacks the factor $\beta$ that comes from inside the sigmoid.
      - id: mean-not-sum
        replace:
          .sum(dim=0): .mean(dim=0)
        message: Your gradient for `beta` averages over the rows. Each row's use of it adds to the gradient.
      - id: unstable-exp
        replace:
          gate * (1 - gate): torch.exp(-beta * x) / (1 + torch.exp(-beta * x)) ** 2
        message: For a very negative $\beta x$, an exponential in your slope overflows and gives
          `nan`. In float32, `exp` overflows just below 89.
    steps:
      - id: by-x
        title: The derivative in x
        symbols:
          - {name: x}
          - {name: \beta}
          - {name: s, equals: sigmoid(beta * x)}
        prompt: Let $s = \sigma(\beta x)$ and $y = x s$. Write $\partial y / \partial x$ in terms of
          $x$, $\beta$ and $s$.
        answer: s + beta * x * s * (1 - s)
        hints:
          - Use the product rule, and then the chain rule for $s$.
        mistakes:
          - id: missing-chain-rule
            answer: s + x * s * (1 - s)
            message: The sigmoid is differentiated, but not what is inside it.
      - id: by-beta
        title: The derivative in beta
        prompt: Now write $\partial y / \partial \beta$.
        answer: x^2 * s * (1 - s)
        hints:
          - One factor of $x$ stands outside the sigmoid. What does the chain rule bring out of it?

  - id: round
    title: A gradient through rounding
    function: RoundThrough
    statement: |
      To train a network whose weights will be stored in a few bits, we round them in the forward
      pass. But rounding is flat almost everywhere, so its true gradient is 0 and nothing would be
      learned. The **straight-through estimator** goes backward as though there had been no rounding.

      `RoundThrough.apply(x, step)` takes a float tensor of any shape and a Python float, which is
      one of $1, \frac{1}{2}, \frac{1}{4}, \ldots$

      - **Forward:** clamp `x` to $[-1, 1]$, then round it to the nearest multiple of `step`. A tie
        goes to the even multiple, as with `torch.round`.
      - **Backward:** pass `upstream` on unchanged where $-1 \le x \le 1$, and give 0 elsewhere.
    examples:
      - call: both_passes(RoundThrough, torch.tensor([5.0, 6.0, 7.0]), torch.tensor([0.3, -1.0, 1.1]), 0.5)
        note: The nearest multiple of 0.5 to 0.3 is 0.5. The $-1$ is just inside the range, and keeps
          its gradient. The 1.1 is clamped, so it has none.
    tests:
      - name: inside and outside the range
        sizes: [1, 3, 12]
        call: both_passes(RoundThrough, upstream, x, step)
        generate: |
          def case(rng, size):
              x = torch.tensor(np.array([rng.uniform(-1, 1, size), rng.uniform(1, 3, size) * (-1) ** np.arange(size)]))
              return {"upstream": draw(rng, 2, size), "x": x.float(), "step": 0.5 ** (size % 5)}
      - name: the ends of the range, and ties
        sizes: [1, 2]
        call: both_passes(RoundThrough, upstream, x, step)
        generate: |
          def case(rng, size):
              step = 0.5**size
              x = torch.tensor([-1.0, 1.0, step / 2, 3 * step / 2, -1.0625, 1.0625])
              return {"upstream": torch.tensor(rng.uniform(1, 5, 6)).float(), "x": x, "step": step}
    hints:
      - The backward pass is that of the clamp alone.
      - It needs to know where the input was out of range, which the output no longer shows.
      - Save the input. Return `upstream` times a mask, and then `None` for `step`.
    mistakes:
      - id: clamp-ignored
        replace:
          upstream * inside: upstream
        message: Your gradient also passes where `x` was clamped. Is the mask missing, or made from
          values that were already clamped?
      - id: ends-excluded
        replace:
          <= 1: < 1
        message: An input of exactly $-1$ or $1$ loses its gradient. The range includes its ends.
      - id: upstream-ignored
        replace:
          upstream * inside: inside.float()
        message: Your backward pass returns the mask itself. The chain rule multiplies it by `upstream`.
      - id: ties-round-up
        replace:
          torch.round(x.clamp(-1, 1) / step): torch.floor(x.clamp(-1, 1) / step + 0.5)
        message: A value halfway between two multiples goes up. It should go to the even multiple.

alternatives:
  - |
    import torch
    from torch.autograd import Function

    class Swish(Function):
        @staticmethod
        def forward(x, beta):
            return x / (1 + torch.exp(-x * beta))

        @staticmethod
        def setup_context(ctx, inputs, output):
            ctx.save_for_backward(*inputs, output)

        @staticmethod
        def backward(ctx, g):
            x, beta, y = ctx.saved_tensors
            s = (x * beta).sigmoid()
            return g * (beta * y + s * (1 - beta * y)), torch.einsum("ij,ij->j", g, y * (x - y))

    class RoundThrough(Function):
        @staticmethod
        def forward(ctx, x, step):
            ctx.outside = (x < -1) | (x > 1)
            return torch.clip((x / step).round() * step, -1, 1)

        @staticmethod
        def backward(ctx, g):
            return g.masked_fill(ctx.outside, 0), None
  - |
    import torch

    class Swish(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, beta):
            z = x * beta[None, :]
            s = torch.sigmoid(z)
            bend = s * torch.sigmoid(-z)
            ctx.save_for_backward(s + z * bend, x * x * bend)
            return x * s

        @staticmethod
        def backward(ctx, grad_output):
            by_x, by_beta = ctx.saved_tensors
            return grad_output * by_x, grad_output * by_beta

    class RoundThrough(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, step):
            clamped = torch.nn.functional.hardtanh(x)
            ctx.save_for_backward(clamped == x)
            return clamped.div(step).round().mul(step)

        @staticmethod
        def backward(ctx, grad_output):
            return torch.where(ctx.saved_tensors[0], grad_output, 0.0), None

explanation: |
  Each `backward` is one link of the chain rule: the upstream gradient times a local derivative,
  summed over any axis that the forward pass broadcast along. Autograd joins the links.

  `Swish` saves only its inputs, and computes the sigmoid again. That trades a little time for
  memory, since the same formula in plain operations would keep the sigmoid too.

  PyTorch does not check that a backward pass is the true derivative, and `RoundThrough` relies on
  that. Small updates add up in the unrounded weight, until it crosses over to the next multiple.

in_libraries: |
  With $\beta = 1$, Swish is `F.silu`. `torch.autograd.gradcheck(Swish.apply, (x, beta))` compares a
  backward pass with finite differences, and should be given float64 tensors. If you return a
  gradient of shape $(n, d)$ for `beta`, autograd sums it down to $(d,)$ for you.

follow_ups:
  - question: Can the straight-through estimator be written without a `Function`?
    answer: Yes. With `c` for the clamped input and `q` for its rounding, `c + (q - c).detach()` has
      the value of `q` and the gradient of `c`.
  - question: Why use `save_for_backward`, when `ctx.x = x` seems to work?
    answer: PyTorch raises an error if a saved tensor is changed in place before the backward pass.
      A plain attribute gets no such check, and the gradient would silently be wrong.
