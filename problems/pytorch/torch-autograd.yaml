title: Gradients with autograd
difficulty: medium
topic: Gradients
module: PyTorch
track: PyTorch in practice
order: 802
give_up: true
packages: [torch]

statement: |
  ## Goal

  Let PyTorch do the backward pass: find a gradient, use it to update parameters, and differentiate
  it once more.

  ## Background

  When a tensor has `requires_grad=True`, PyTorch records each operation on it in a **graph**.
  **Autograd** walks that graph backwards, applying the chain rule as you have done by hand.

  | Tool | What it does |
  | --- | --- |
  | `x.requires_grad_()` | Starts recording from `x`. It changes `x` itself |
  | `x.detach()` | Gives a tensor that shares the numbers of `x`, and is in no graph |
  | `y.backward()` | **Adds** the gradient of the number `y` to the `.grad` of every tensor that the recording started from |
  | `torch.autograd.grad(y, [x])` | Returns a tuple of gradients, and touches no `.grad` |
  | `with torch.no_grad():` | Records nothing inside the block |
  | `y.item()` | Gives the Python number in a tensor of one entry |

  Below, `f` is a function that takes a float tensor `x`, of any shape, and returns a tensor of
  shape `()`. It is made of PyTorch operations, and its result depends on `x`.

starter: |
  import torch


  def value_and_gradient(f, x):
      """Return f(x) as a float, and its gradient at x as a tensor that is in no graph."""
      raise NotImplementedError


  def sgd_update(parameters, lr):
      """Move each parameter against its .grad, in place, and set that .grad to None."""
      raise NotImplementedError


  def hessian_vector(f, x, v):
      """Return the Hessian of f at x, times v."""
      raise NotImplementedError

solution: |
  import torch


  def value_and_gradient(f, x):
      point = x.detach().requires_grad_()
      value = f(point)
      (gradient,) = torch.autograd.grad(value, [point])
      return value.item(), gradient


  def sgd_update(parameters, lr):
      with torch.no_grad():
          for parameter in parameters:
              if parameter.grad is not None:
                  parameter -= lr * parameter.grad
                  parameter.grad = None


  def hessian_vector(f, x, v):
      start = x.detach().requires_grad_()
      (slope,) = torch.autograd.grad(f(start), [start], create_graph=True)
      along_v = (slope * v).sum()
      return torch.autograd.grad(along_v, [start])[0]

setup: |
  def draw(rng, *shape):
      return torch.tensor(rng.normal(size=shape), dtype=torch.float32)

  def wavy(x):
      return x.sin().sum() + x.sum() ** 2

  def parameter(values, grad=None):
      made = torch.nn.Parameter(values.clone())
      made.grad = None if grad is None else grad.clone()
      return made

  def state(p):
      return {"values": p.detach(), "grad": p.grad, "requires_grad": p.requires_grad}

parts:
  - id: gradient
    title: A value and its gradient
    function: value_and_gradient
    statement: |
      Write `value_and_gradient(f, x)`. Return a pair: $f(x)$ as a Python float, and its gradient as
      a tensor with the shape of `x` and `requires_grad=False`.

      **Leave no trace.** `x` may or may not require gradients, and may already have a `.grad`.
      Neither may change. Nor may the `.grad` of any parameter that `f` uses.
    examples:
      - call: 'value_and_gradient(lambda x: (x**2).sum(), torch.tensor([1.0, -3.0]))'
        note: The value is $1 + 9$, and the gradient of $\sum_i x_i^2$ is $2x$.
    tests:
      - name: vectors and matrices
        sizes: [1, 2, 5]
        call: value_and_gradient(wavy, x)
        generate: |
          def case(rng, size):
              return {"x": draw(rng, size) if size % 2 else draw(rng, size, 3)}
      - name: the types of the results, and x afterwards
        sizes: [2]
        call: |
          value, gradient = value_and_gradient(wavy, x)
          {"value is a float": isinstance(value, float), "gradient.requires_grad": gradient.requires_grad, "x": state(x)}
        generate: |
          def case(rng, size):
              return {"x": draw(rng, size)}
      - name: x already has a gradient
        sizes: [2]
        call: p = parameter(x, grad=old); value_and_gradient(wavy, p); state(p)
        generate: |
          def case(rng, size):
              return {"x": draw(rng, size), "old": draw(rng, size)}
      - name: f has a parameter of its own
        sizes: [3]
        call: 'p = parameter(w); value_and_gradient(lambda x: (p * x**2).sum(), x); state(p)'
        generate: |
          def case(rng, size):
              return {"x": draw(rng, size), "w": draw(rng, size)}
    hints:
      - Recording must start before `f` runs, and from a tensor that is your own.
      - Of the two ways to ask for a gradient, only one leaves every `.grad` alone.
      - Detach `x` and make the result require gradients. Call `f` on it, and ask
        `torch.autograd.grad` for the one gradient.
    mistakes:
      - id: caller-tensor-changed
        replace:
          point = x.detach(): point = x
        message: The results are right, but the caller's `x` now requires gradients.
        hints:
          - What does the underscore at the end of a method's name mean?
          - '`requires_grad_` changes the tensor that it is called on.'
          - Detach first, so that the tensor is your own.
      - id: gradient-left-behind
        replace:
          (gradient,) = torch.autograd.grad(value, [point]): value.backward(); gradient = point.grad
        message: The results are right, but a parameter inside `f` is left with a `.grad`, which the
          next training step would use.
        hints:
          - Which tensors does `backward` write to?
          - It fills in `.grad` for all that the recording started from, and not only for your copy.
          - Use `torch.autograd.grad`, or name your tensor in the `inputs` of `backward`.
      - id: tensor-for-float
        replace:
          value.item(): value
        message: The value is right, but it is a tensor and not a Python float.

  - id: update
    title: A step of gradient descent
    function: sgd_update
    statement: |
      Write `sgd_update(parameters, lr)`, which returns nothing. `parameters` is an iterable of
      tensors that require gradients, and may be a generator, which can be read only once. Change
      each **in place** to $p - \text{lr} \cdot p.\text{grad}$, then set its `.grad` to `None`, so
      that the next backward pass starts afresh. Skip a parameter whose `.grad` is already `None`.

      PyTorch refuses to change such a tensor in place while it is recording. Do not use `torch.optim`.
    forbid: [torch.optim]
    examples:
      - call: p = parameter(torch.tensor([1.0, 2.0]), grad=torch.tensor([10.0, -4.0])); _ = sgd_update([p], 0.5); state(p)
        note: The values become $1 - 0.5 \cdot 10$ and $2 + 0.5 \cdot 4$. The helper `state` reports
          a tensor's values, its `.grad` and whether it requires gradients.
    tests:
      - name: two parameters from a generator
        sizes: [1, 3]
        call: p, q = parameter(a, grad=g), parameter(b, grad=h); _ = sgd_update(iter([p, q]), lr); state(p); state(q)
        generate: |
          def case(rng, size):
              a, g, b, h = draw(rng, size), draw(rng, size), draw(rng, 2, size), draw(rng, 2, size)
              return {"a": a, "g": g, "b": b, "h": h, "lr": float(rng.uniform(0.1, 0.9))}
      - name: a parameter with no gradient
        sizes: [2]
        call: p, q = parameter(a), parameter(b, grad=h); _ = sgd_update([p, q], 0.1); state(p); state(q)
        generate: |
          def case(rng, size):
              return {"a": draw(rng, size), "b": draw(rng, size), "h": draw(rng, size)}
    hints:
      - The model holds these very tensors, so their own numbers must change.
      - An assignment with `=` points a name at a new tensor, while `-=` changes the old one.
      - With recording off, loop once. For each parameter that has a gradient, subtract and clear.
    mistakes:
      - id: name-rebound
        replace:
          parameter -= lr * parameter.grad: parameter = parameter - lr * parameter.grad
        message: The parameters do not move. Does your code make new tensors, where it should change
          the ones that it was given?
        hints:
          - After `p = p - 1`, which tensor does the caller hold?
          - The name now points at a new tensor, which is lost when the loop moves on.
          - Subtract in place.
      - id: gradient-not-cleared
        replace:
          parameter.grad = None: pass
        message: The step is right, but the gradients stay, so the next `backward` would add to them.
      - id: gradient-zeroed
        replace:
          parameter.grad = None: parameter.grad.zero_()
        message: The step is right, but each `.grad` is left as zeros. This exercise asks for
          `None`, as `optimiser.zero_grad()` leaves it.

  - id: curvature
    title: A gradient of a gradient
    function: hessian_vector
    statement: |
      The Hessian $H$ holds the second derivatives of $f$, and for a large model it is too big to
      store. But for a fixed $v$,

      $$H v = \nabla_x \big( \nabla f(x) \cdot v \big)$$

      where the dot multiplies matching entries and adds them all up. Write
      `hessian_vector(f, x, v)`, which returns this tensor. It and `v` have the shape of `x`. Here
      `x` does not require gradients, and the gradient of `f` is not constant.

      A backward pass is itself recorded if you give it `create_graph=True`.
    examples:
      - call: 'hessian_vector(lambda x: (x**3).sum(), torch.tensor([1.0, 2.0]), torch.tensor([1.0, 10.0]))'
        note: The gradient is $3x^2$, so $H$ is diagonal, with entries $6x = (6, 12)$.
    tests:
      - name: vectors
        sizes: [1, 3, 6]
        call: hessian_vector(wavy, x, v)
        generate: |
          def case(rng, size):
              return {"x": draw(rng, size), "v": draw(rng, size)}
      - name: matrices
        sizes: [2]
        call: hessian_vector(wavy, x, v)
        generate: |
          def case(rng, size):
              return {"x": draw(rng, size, 3), "v": draw(rng, size, 3)}
    hints:
      - The dot product of the gradient with $v$ is one number that depends on $x$, so it has a
        gradient too.
      - The first gradient must stay in the graph. The one from your first function does not.
      - Take the gradient while recording, multiply by $v$ and sum, then take the gradient of that.
    mistakes:
      - id: vector-applied-last
        replace:
          (slope * v).sum(): slope.sum()
          '[start])[0]': '[start])[0] * v'
        message: Your result is each row sum of the Hessian, times an entry of $v$. That is $Hv$ for
          a diagonal Hessian, but not in general. Bring $v$ in before the second gradient.
      - id: gradient-added-on
        replace:
          '[start])[0]': '[start])[0] + slope'
        message: Your result is $Hv$ plus the gradient. Did two calls of `backward` add to the same
          `.grad`?

alternatives:
  - |
    import torch

    def value_and_gradient(f, x):
        copy = x.clone().detach()
        copy.requires_grad = True
        y = f(copy)
        y.backward(inputs=[copy])
        return float(y.detach()), copy.grad

    def sgd_update(parameters, lr):
        for p in parameters:
            if p.grad is None:
                continue
            p.data.add_(p.grad, alpha=-lr)
            p.grad = None

    def hessian_vector(f, x, v):
        return torch.autograd.functional.hvp(f, x, v)[1]
  - |
    import torch

    def value_and_gradient(f, x):
        gradient, value = torch.func.grad_and_value(f)(x.detach())
        return value.item(), gradient.detach()

    @torch.no_grad()
    def sgd_update(parameters, lr):
        for p in [p for p in parameters if p.grad is not None]:
            p.copy_(p - lr * p.grad)
            p.grad = None

    def hessian_vector(f, x, v):
        return torch.func.jvp(torch.func.grad(f), (x,), (v,))[1]

explanation: |
  `detach` gives a new starting point for a graph without copying any numbers, and
  `torch.autograd.grad` hands the gradient back without storing it. Together they leave the caller's
  tensors as they were.

  Training uses the other style. `backward` adds into `.grad`, the update reads it, and something
  must clear it. The update runs under `no_grad` because it is not part of the function that is
  being differentiated.

  A backward pass is made of ordinary tensor operations, so it can be recorded and differentiated in
  turn. That gives $Hv$ for a small multiple of the cost of a gradient.

in_libraries: |
  `torch.func.grad_and_value(f)(x)` is the first part, but it returns the gradient first, and the
  value as a tensor. The second is `step()` and then `zero_grad()` on a `torch.optim.SGD`. The third
  is the second result of `torch.autograd.functional.hvp(f, x, v)`.

follow_ups:
  - question: Why does `backward` add to `.grad`, and not overwrite it?
    answer: The gradient of a sum is the sum of the gradients. So a loss can be handled a piece at a
      time, which lets you train on a batch that does not fit in memory.
  - question: How could you find the Hessian's eigenvalue of largest size without forming the Hessian?
    answer: Use power iteration. Start from a random $v$, and keep replacing it by $Hv / \|Hv\|$.
      When one eigenvalue is largest in size, $v \cdot Hv$ approaches it.
