title: Backpropagation through an activation
difficulty: easy
topic: Gradients
module: Backward passes
track: Backpropagation and training
order: 701
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  An activation computed $a = f(z)$, entry by entry. Given the gradient of the loss $L$ in $a$,
  write `activation_backward(name, z, g)` to find its gradient in $z$.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $f$ | `name` | text | Which activation it was |
  | $z$ | `z` | any | The activation's **input** |
  | $g$ | `g` | as `z` | The upstream gradient, $g_i = \partial L / \partial a_i$ |

  ## Background

  Each input affects only its own output, so the chain rule has a single term. The gradient that
  arrives is multiplied by the slope of $f$ at that entry. Where $f$ is flat, nothing gets through,
  and the weights before it stop learning.

  ## Formula

  $$
  \frac{\partial L}{\partial z_i} = g_i \, f'(z_i)
  $$

  Work out $f'$ for each of these four.

  | `name` | $f(z)$ |
  | --- | --- |
  | `"relu"` | $\max(z, 0)$ |
  | `"sigmoid"` | $\sigma(z) = 1 / (1 + e^{-z})$ |
  | `"tanh"` | $\tanh z = (e^z - e^{-z}) / (e^z + e^{-z})$ |
  | `"silu"` | $z \, \sigma(z)$, a smooth relative of ReLU that many language models use |

  ## Inputs

  `name` is one of the four above. `z` and `g` are float arrays of one shape, with one or more axes.
  Do not change them.

  ## Return

  A float array with the shape of `z`.

  ## Edge cases

  - ReLU has no derivative at exactly 0. Use a slope of **0** there.
  - `z` ranges from $-1000$ to $1000$, and the result must stay finite. A slope below $10^{-12}$ may
    come out as 0.

function: activation_backward

starter: |
  import numpy as np


  def activation_backward(name, z, g):
      """Return the gradient of the loss in z, given its gradient g in f(z)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def activation_backward(name, z, g):
      s = np.exp(-np.logaddexp(0, -z))  # The sigmoid, with no overflow.
      if name == "relu":
          slope = z > 0
      elif name == "sigmoid":
          slope = s * (1 - s)
      elif name == "tanh":
          slope = 1 - np.tanh(z) ** 2
      else:
          slope = s + z * s * (1 - s)
      return g * slope

examples:
  - call: activation_backward("relu", np.array([-2.0, 0.0, 3.0]), np.array([5.0, 6.0, -7.0]))
    note: Only the last input is positive, so only its gradient gets through, sign and all.
  - call: activation_backward("sigmoid", np.array([0.0, np.log(3)]), np.array([8.0, 16.0]))
    note: The outputs were $1/2$ and $3/4$, where the slopes are $1/4$ and $3/16$.
  - call: activation_backward("silu", np.array([0.0, -2.0]), np.array([1.0, 1.0]))
    note: SiLU dips below zero before it rises, so its slope at $-2$ is negative.

tests:
  - name: ReLU, with an input of exactly zero
    sizes: [1, 8]
    generate: |
      def case(rng, size):
          z = rng.uniform(0.1, 3, size) * (-1) ** np.arange(size)
          return "relu", np.append(z, 0.0), np.append(rng.normal(size=size), 2.0)
  - name: the sigmoid
    sizes: [1, 8]
    generate: |
      def case(rng, size):
          return "sigmoid", rng.normal(0, 2, size), rng.normal(size=size)
  - name: tanh
    sizes: [1, 8]
    generate: |
      def case(rng, size):
          return "tanh", rng.normal(0, 2, size), rng.normal(size=size)
  - name: SiLU
    sizes: [1, 8]
    generate: |
      def case(rng, size):
          return "silu", rng.normal(0, 2, size), rng.normal(size=size)
  - name: arrays with several axes
    sizes: [2, 3, 4, 5]
    generate: |
      def case(rng, size):
          z, g = rng.normal(size=(2, 2, size, size))
          return ["relu", "sigmoid", "tanh", "silu"][size % 4], z, g
  - name: inputs far from zero
    sizes: [1, 2, 3, 4]
    generate: |
      def case(rng, size):
          z = np.array([-1000.0, -12.0, 12.0, 1000.0])
          return ["relu", "sigmoid", "tanh", "silu"][size % 4], z, rng.uniform(1, 3, 4)

hints:
  - The result is the upstream gradient times the local slope, entry by entry. No sum and no matrix
    product is needed.
  - The slopes of the sigmoid and of tanh can each be written with the function's own output. SiLU
    is a product, so it needs the product rule.
  - Compute the output from `z` first, in a way that cannot divide infinity by infinity. Choose the
    slope by name, and multiply by `g` once, at the end.

mistakes:
  - id: missing-upstream-gradient
    replace:
      g * slope: 1.0 * slope
    message: Your result is the slope of the activation alone. The upstream gradient plays no part.
    hints:
      - If the loss does not depend on an output, what is its gradient in that input?
      - The chain rule has two factors, and you have the local one.
      - Multiply by `g`, entry by entry.
  - id: slope-at-zero
    replace:
      z > 0: z >= 0
    message: Your ReLU lets the gradient through at exactly 0, where the agreed slope is 0.
    hints:
      - What does the first example give for its middle entry?
      - Your comparison counts 0 as positive.
      - Make the comparison strict.
  - id: masked-by-gradient
    replace:
      z > 0: g > 0
    message: Your ReLU blocks the negative gradients. It should block those whose input was not
      positive.
    hints:
      - Can a negative gradient pass back through an active unit?
      - The gate was set in the forward pass, before any gradient existed.
      - Build the mask from `z`.
  - id: output-for-slope
    replace:
      z > 0: np.maximum(z, 0)
    message: For ReLU, your code multiplies by the output, not by the slope.
    hints:
      - How steep is ReLU at 3, and how steep at 30?
      - Its output grows with the input, but its slope does not.
      - Use a factor that is either 0 or 1.
  - id: input-for-output
    replace:
      slope = s * (1 - s): slope = z * (1 - z)
      np.tanh(z) ** 2: z**2
    message: Your slopes for the sigmoid and tanh treat `z` as the activation's output. It is the
      input.
    hints: &output
      - In $s (1 - s)$, what does $s$ stand for?
      - These short forms are written in terms of $f(z)$.
      - Apply the activation to `z` first.
  - id: input-for-output
    replace:
      slope = s * (1 - s): slope = z * (1 - z)
    message: Your slope for the sigmoid treats `z` as the activation's output. It is the input.
    hints: *output
  - id: input-for-output
    replace:
      np.tanh(z) ** 2: z**2
    message: Your slope for tanh treats `z` as the activation's output. It is the input.
    hints:
      - In $1 - t^2$, what does $t$ stand for?
      - This short form is written in terms of $\tanh z$.
      - Apply the activation to `z` first.
  - id: missing-product-rule
    replace:
      s + z * s * (1 - s): s
    message: Your slope for SiLU is $\sigma(z)$, as though that factor were a constant.
    hints:
      - Which factors of $z \, \sigma(z)$ change with $z$?
      - Both do, so the derivative has two terms.
      - Add the term in which the sigmoid is differentiated.
  - id: missing-product-rule
    replace:
      s + z * s * (1 - s): z * s * (1 - s)
    message: Your slope for SiLU differentiates the sigmoid, but not the $z$ in front of it.
  - id: overflow
    replace:
      slope = s * (1 - s): slope = np.exp(-z) / (1 + np.exp(-z)) ** 2
    message: Your slope for the sigmoid is right near 0, but is `nan` for a very negative input.
    hints:
      - What is `np.exp(1000.0)`?
      - The top and the bottom of the fraction both overflow.
      - Write the slope in terms of the sigmoid's output, which stays between 0 and 1.

alternatives:
  - |
    import numpy as np

    def activation_backward(name, z, g):
        if name == "relu":
            return np.where(z <= 0, 0.0, g)
        if name == "tanh":
            return g / np.cosh(z) ** 2
        s = 1 / (1 + np.exp(-z))
        if name == "sigmoid":
            return g * s * (1 - s)
        return g * s * (1 + z * (1 - s))
  - |
    import math
    import numpy as np

    SLOPES = {
        "relu": lambda x: float(x > 0),
        "tanh": lambda x: 1 - math.tanh(x) ** 2,
        "sigmoid": lambda x: (1 - math.tanh(x / 2) ** 2) / 4,
        "silu": lambda x: (1 + math.tanh(x / 2)) / 2 + x * SLOPES["sigmoid"](x),
    }

    def activation_backward(name, z, g):
        return g * np.vectorize(SLOPES[name])(z)

explanation: |
  The Jacobian of an activation is diagonal, so multiplying by it is an entry-by-entry product, and
  the matrix is never built.

  The sigmoid's slope is at most $1/4$, so ten sigmoids in a row shrink a gradient at least a
  millionfold unless the weights make up for it. The slope of tanh reaches 1, but only at 0. ReLU's
  is exactly 1 for every active unit, which is one reason that it made deep networks easier to
  train.

in_libraries: |
  PyTorch's autograd gives the same gradients for `torch.relu`, `torch.sigmoid`, `torch.tanh` and
  `torch.nn.functional.silu`, including the slope of 0 for ReLU at 0. Other spellings of ReLU need
  not agree there: `torch.maximum(z, torch.zeros_like(z))` shares a tie, and has a slope of $1/2$.

follow_ups:
  - question: For which of the four is the output enough to find the slope, so that `z` need not be
      kept?
    answer: ReLU, the sigmoid and tanh. SiLU dips and rises again, so two inputs with different
      slopes can share one negative output.
  - question: A ReLU unit's input is negative for every sample. What gradient do its incoming
      weights get?
    answer: Zero, so the loss gives them no reason to move, and the unit is called dead. A leaky
      ReLU avoids this by keeping a small slope on the negative side.

symbols:
  - name: z
  - name: g
  - name: s
    equals: sigmoid(z)
  - name: t
    equals: (exp(z) - exp(-z)) / (exp(z) + exp(-z))

steps:
  - id: tanh
    title: Through tanh
    prompt: Let $t = \tanh z$. Write $\partial L / \partial z$ in terms of $t$ and the upstream
      gradient $g$.
    answer: g * (1 - t^2)
    uses: [g, t]
    hints:
      - Use the quotient rule on $(e^z - e^{-z}) / (e^z + e^{-z})$.
      - The top and the bottom are each other's derivatives.
      - Split the result into two fractions, recognise $t$, and multiply by $g$.
    mistakes:
      - id: sigmoid-slope
        answer: g * t * (1 - t)
        message: That is the pattern for the sigmoid. At $z = 0$ it gives 0, where tanh is steepest.
      - id: missing-upstream-gradient
        answer: 1 - t^2
        message: This is the slope of tanh. How does the loss respond to its output?
  - id: silu
    title: Through SiLU
    prompt: Let $s = \sigma(z)$, so that the output is $z s$. Write $\partial L / \partial z$ in
      terms of $z$, $s$ and $g$.
    answer: g * (s + z * s * (1 - s))
    hints:
      - Both factors depend on $z$.
      - The derivative of $s$ is $s (1 - s)$.
      - Differentiate each factor in turn, add the two terms, and multiply by $g$.
    mistakes:
      - id: missing-product-rule
        answer: g * s
        message: This treats $s$ as a constant, but it changes with $z$ too.
  - id: relu-batch
    title: A whole batch through ReLU
    prompt: Let $Z$ and $G$ be matrices with one sample in each row. Write $\partial L / \partial Z$
      for ReLU. You can use cases, `np.where`, or a condition such as `(Z > 0)`, which is 1 where it
      holds. Type a product of entries as `*` or `\odot`.
    symbols:
      - {name: n, domain: count}
      - {name: d, domain: count}
      - {name: Z, spellings: [z], indexed: [n, d]}
      - {name: G, spellings: [g], indexed: [n, d]}
    answer: G ⊙ (Z > 0)
    hints:
      - What is the slope of ReLU on each side of 0?
      - Each entry of $Z$ affects only its own output, so nothing is summed.
      - Multiply each entry of $G$ by the slope at the same entry of $Z$.
    mistakes:
      - id: relu-of-gradient
        answer: relu(G)
        message: This lets through the positive gradients. Whose sign sets the slope of ReLU?
      - id: output-for-slope
        answer: G ⊙ relu(Z)
        message: This multiplies by the output of ReLU, where the chain rule needs its slope.

plot:
  title: How much gradient gets through
  x_label: z
  y_label: slope
  caption: The sigmoid and tanh are flat on both sides. ReLU and SiLU stay open on the right.
  setup: |
    z = np.linspace(-6, 6, 241)

    def slope(name):
        return activation_backward(name, z, np.ones_like(z))
  series:
    - {label: ReLU, x: z, y: slope("relu")}
    - {label: sigmoid, x: z, y: slope("sigmoid")}
    - {label: tanh, x: z, y: slope("tanh")}
    - {label: SiLU, x: z, y: slope("silu")}
