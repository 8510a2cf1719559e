title: ReLU and GELU
difficulty: easy
topic: Neural networks
module: Layers
track: Neural networks
order: 603
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  Write two activation functions, `relu(x)` and `gelu(x)`. Each acts on every entry of an array
  separately.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x$ | `x` | any | The outputs of a layer, before the activation |
  | $\Phi(x)$ | not passed | that of `x` | The chance that a standard normal value is below $x$ |

  ## Background

  A stack of dense layers is still a linear map. An activation between them is what lets a network
  bend.

  The rectified linear unit (ReLU) is a gate that is either open or shut: it passes a positive
  input and blocks a negative one. The Gaussian error linear unit (GELU) opens gradually. It passes
  the share $\Phi(x)$ of its input, which is nearly all of a large positive one and nearly none of
  a large negative one.

  NumPy has no $\Phi$. Many transformers replace it by a curve built from $\tanh$, and this
  exercise asks for **that approximation**, not for the exact $x \, \Phi(x)$.

  ## Formula

  $$
  \operatorname{relu}(x) = \max(x, 0)
  $$

  $$
  \operatorname{gelu}(x) = \frac{x}{2}
  \left( 1 + \tanh \left[ \sqrt{2 / \pi} \, \left( x + 0.044715 \, x^3 \right) \right] \right)
  $$

  ## Inputs

  `x` is a float array with one or more axes, and values from $-1000$ to $1000$.

  ## Return

  Each function returns a float array with the shape of `x`. Neither may change `x`, because the
  backward pass will need it.

  ## Edge cases

  Both functions give 0 at 0, and finite results over the whole range of inputs.

starter: |
  import numpy as np


  def relu(x):
      """Return max(x, 0) for each entry of x."""
      raise NotImplementedError


  def gelu(x):
      """Return the tanh approximation of GELU for each entry of x."""
      raise NotImplementedError

solution: |
  import numpy as np


  def relu(x):
      return np.maximum(x, 0)


  def gelu(x):
      inner = np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)
      gate = (1 + np.tanh(inner)) / 2
      return x * gate

# Wide enough for the square root to be typed as a constant of six digits.
tolerance:
  absolute: 1e-6

parts:
  - id: relu
    points: 1
    function: relu
    examples:
      - call: relu(np.array([-2.0, 0.0, 0.5, 3.0]))
        note: Only the negative entry changes.
    tests:
      - name: relu of a vector
        sizes: [3, 30]
        call: relu(x)
        generate: &vector |
          def case(rng, size):
              return {"x": rng.uniform(-3, 3, size)}
      - name: relu with several axes
        sizes: [2, 6]
        call: relu(x)
        generate: &block |
          def case(rng, size):
              return {"x": rng.uniform(-4, 4, (size, 2, 3) if size % 3 == 0 else (size, 2))}
      - name: relu of zero and of large values
        sizes: [2, 20]
        call: relu(x)
        generate: &extremes |
          def case(rng, size):
              signs = (-1.0) ** np.arange(size)
              return {"x": np.append(signs * rng.uniform(10, 1000, size), 0.0)}
    hints:
      - ReLU multiplies the input by a gate that jumps from 0 to 1 at zero.
      - Look for the NumPy function that compares two arrays entry by entry, not the one that finds
        an array's largest entry.
      - Compare each entry with zero, and keep the larger of the two.
    mistakes:
      - id: maximum-along-an-axis
        replace:
          np.maximum(x, 0): np.max(x, 0)
        message: Your `relu` returns the largest entry along the first axis, not a value for each entry.
        hints:
          - What does the second argument of `np.max` mean?
          - It is an axis, so `np.max` searches along axis 0 and compares nothing with zero.
          - Use the NumPy function of a similar name that compares entry by entry.
      - id: gate-only
        replace:
          np.maximum(x, 0): np.where(x > 0, 1.0, 0.0)
        message: Your `relu` gives 1 for every positive input, which is its slope and not its value.
        hints:
          - What should `relu` return for 3?
          - The comparison says whether the gate is open, but the input never passes through it.
          - Keep the entry itself wherever it is positive.

  - id: gelu
    points: 2
    function: gelu
    examples:
      - call: gelu(np.array([-1.0, 0.0, 1.0]))
        note: At $x = 1$, the square bracket holds $0.7979 \cdot 1.044715 = 0.8336$, whose $\tanh$ is
          $0.6824$. So the result is $(1 + 0.6824) / 2 = 0.8412$. At $x = -1$ it is
          $-(1 - 0.6824) / 2 = -0.1588$.
    tests:
      - name: gelu of a vector
        sizes: [3, 10, 100]
        call: gelu(x)
        generate: *vector
      - name: gelu with several axes
        sizes: [2, 6]
        call: gelu(x)
        generate: *block
      - name: gelu of zero and of large values
        sizes: [2, 20]
        call: gelu(x)
        generate: *extremes
    hints:
      - GELU multiplies the input by a gate that rises smoothly from 0 to 1.
      - NumPy's arithmetic and its `tanh` already act on each entry.
      - Build it from the inside. Form the cubic, scale all of it, take the `tanh`, move that from
        the range $(-1, 1)$ to the range $(0, 1)$, and multiply by the input.
    mistakes:
      - id: exact-gelu
        replace:
          import numpy as np: |-
            import math
            import numpy as np
          np.tanh(inner): np.vectorize(math.erf)(x / np.sqrt(2))
        message: >-
          Your `gelu` is the exact $x \, \Phi(x)$, which is PyTorch's default. This exercise asks
          for the approximation, which differs from it by up to 0.0005.
        hints: &other-form
          - Which function does the formula on this page use for the gate?
          - GELU has several forms in use, and trained weights expect the one that they were trained
            with.
          - Follow the formula that has $\tanh$ and the cubic.
      - id: sigmoid-gelu
        replace:
          np.tanh(inner): np.tanh(1.702 * x / 2)
        message: Your `gelu` is $x \, \sigma(1.702 x)$, a coarser approximation than the one asked for.
        hints: *other-form
      - id: misplaced-bracket
        replace:
          (x + 0.044715 * x**3): x + 0.044715 * x**3
        message: In your `gelu`, $\sqrt{2 / \pi}$ multiplies $x$ but not the cubic term.
        hints:
          - In the formula, how far does the bracket after the square root reach?
          - Multiplication binds more tightly than addition, so the second term is left out.
          - Form the sum of the two terms first, and then scale it.
      - id: misplaced-root
        replace:
          np.sqrt(2 / np.pi): np.sqrt(2) / np.pi
        message: The constant in your `gelu` is $\sqrt{2} / \pi \approx 0.45$, where we expect about
          0.80.
        hints:
          - What lies under the square root in the formula?
          - The root is taken before the division by $\pi$.
          - Divide first, and take the root of the quotient.
      - id: gelu-gate-only
        replace:
          return x * gate: return gate
        message: Your `gelu` levels off at 1. It returns the gate, without the input that passes
          through it.
        hints:
          - What should GELU be close to when $x$ is 10?
          - The $\tanh$ part only says what share of the input to keep.
          - Multiply that share by the input.

alternatives:
  - |
    import numpy as np

    def relu(x):
        return x * (x > 0)

    def gelu(x):
        return x / (1 + np.exp(-2 * 0.797885 * x * (1 + 0.044715 * x * x)))
  - |
    import math
    import numpy as np

    def relu(x):
        result = x.copy()
        result[result < 0] = 0
        return result

    def gelu(x):
        scale = math.sqrt(2 / math.pi)
        values = [0.5 * v * (1 + math.tanh(scale * (v + 0.044715 * v**3))) for v in x.flat]
        return np.reshape(values, x.shape)

explanation: |
  Both activations are the input times a gate. ReLU's gate is a step, so its slope is exactly 0 for
  every negative input, and a unit that is negative on all the data receives no gradient and stops
  learning. GELU's gate is smooth. The function dips to about $-0.17$ near $x = -0.75$ and then
  returns towards 0, so slightly negative inputs still pass some gradient back.

  Large inputs need no special care, because $\tanh$ settles at $\pm 1$ and never overflows. Far
  from zero the two functions agree.

in_libraries: |
  PyTorch has `F.relu(x)` and `F.gelu(x, approximate="tanh")`. Without that option, `F.gelu` is the
  exact $x \, \Phi(x)$, which differs by up to 0.0005. SciPy has $\Phi$ as `scipy.special.ndtr`.

follow_ups:
  - question: >-
      What is the slope of GELU at 0? What slope would you give ReLU there?
    answer: >-
      GELU's slope is $1/2$, the value of its gate there. ReLU has slope 0 on the left and 1 on the
      right, and any value between them will serve. PyTorch uses 0.
  - question: >-
      Both functions satisfy $f(x) - f(-x) = x$. Why?
    answer: >-
      Each is $x \, g(x)$ for a gate with $g(x) + g(-x) = 1$ at every $x$ but perhaps 0. So
      $f(x) - f(-x) = x \, (g(x) + g(-x)) = x$.

plot:
  title: Two activations
  x_label: input
  y_label: output
  caption: GELU rounds off the corner of ReLU, and dips a little below zero on the way.
  setup: x = np.linspace(-4, 3, 141)
  series:
    - label: ReLU
      x: x
      y: relu(x.copy())
    - label: GELU
      x: x
      y: gelu(x.copy())
