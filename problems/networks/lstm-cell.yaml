title: An LSTM cell
difficulty: medium
topic: Neural networks
module: Sequence models
track: Neural networks
order: 613
give_up: true

statement: |
  ## Goal

  Write `lstm_cell(x, h, c, W, U, b)`, one time step of a long short-term memory (LSTM) network, for
  a batch of $n$ sequences.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x$ | `x` | $(n, d)$ | The input at this step |
  | $h$ | `h` | $(n, m)$ | The hidden state, which was the last step's output |
  | $c$ | `c` | $(n, m)$ | The cell state, which is the memory |
  | $W$ | `W` | $(d, 4m)$ | The weights for the input |
  | $U$ | `U` | $(m, 4m)$ | The weights for the hidden state |
  | $b$ | `b` | $(4m,)$ | The biases |

  ## Background

  A plain recurrent network rewrites its whole state at every step, so old information soon fades.
  An LSTM keeps a separate memory, and changes it only through *gates*: numbers between 0 and 1 that
  it computes afresh at each step.

  - The **input gate** $i$ says how much of a new **candidate** $g$ to write.
  - The **forget gate** $f$ says how much of the old memory to keep. Despite its name, 1 keeps it
    all.
  - The **output gate** $o$ says how much of the memory to reveal.

  ## Formula

  One dense step computes the raw values of all four:

  $$
  z = xW + hU + b
  $$

  Cut the $4m$ columns of $z$ into four blocks of $m$ neighbouring columns. From left to right they
  are $z_i$, $z_f$, $z_g$ and $z_o$: **input, forget, candidate, output**. With the sigmoid
  $\sigma(a) = 1 / (1 + e^{-a})$, and $\odot$ for multiplying entry by entry,

  $$
  i = \sigma(z_i), \qquad f = \sigma(z_f), \qquad g = \tanh(z_g), \qquad o = \sigma(z_o)
  $$

  $$
  c' = f \odot c + i \odot g, \qquad h' = o \odot \tanh(c')
  $$

  ## Inputs

  All six arguments are float arrays, and every dimension is at least 1. The entries of $z$ stay
  between $-100$ and $100$.

  ## Return

  A tuple of two float arrays of shape $(n, m)$: first $h'$, then $c'$.

  ## Edge cases

  The hidden state stays between $-1$ and $1$, but the cell state has no bound and is not clipped.
  Both states may be all zeros, as they are at the start of a sequence.

function: lstm_cell

starter: |
  import numpy as np


  def lstm_cell(x, h, c, W, U, b):
      """Return (new h, new c). The blocks are in the order input, forget, candidate, output."""
      raise NotImplementedError

solution: |
  import numpy as np


  def sigmoid(a):
      return 1 / (1 + np.exp(-a))


  def lstm_cell(x, h, c, W, U, b):
      z = x @ W + h @ U + b
      zi, zf, zg, zo = np.split(z, 4, axis=1)
      candidate = np.tanh(zg)
      new_c = sigmoid(zf) * c + sigmoid(zi) * candidate
      new_h = sigmoid(zo) * np.tanh(new_c)
      return new_h, new_c

setup: |
  def draw_step(rng, n, d, m):
      states = rng.uniform(-1, 1, (n, m)), rng.normal(size=(n, m))
      W, U = rng.normal(0, 0.7, (d, 4 * m)), rng.normal(0, 0.7, (m, 4 * m))
      return rng.normal(size=(n, d)), *states, W, U, rng.normal(size=4 * m)

examples:
  - call: |
      lstm_cell(np.array([[1.0]]), np.array([[0.0]]), np.array([[2.0]]),
                np.zeros((1, 4)), np.zeros((1, 4)), np.zeros(4))
    note: Here $z = 0$, so every gate is $0.5$ and the candidate is 0. Then $c' = 0.5 \cdot 2 = 1$
      and $h' = 0.5 \tanh 1 = 0.3808$.
  - call: |
      lstm_cell(np.array([[1.0]]), np.array([[0.5]]), np.array([[2.0]]),
                np.array([[0.0, 2.0, 0.0, 0.0]]), np.array([[0.0, 0.0, 2.0, 0.0]]),
                np.array([0.0, 0.0, 0.0, -1.0]))
    note: Here $z = (0, 2, 1, -1)$, so $i = 0.5$, $f = 0.8808$, $g = 0.7616$ and $o = 0.2689$. Then
      $c' = 0.8808 \cdot 2 + 0.5 \cdot 0.7616 = 2.1424$ and $h' = 0.2689 \tanh 2.1424 = 0.2616$.

tests:
  - name: a batch of sequences
    sizes: [2, 4, 9, 20]
    generate: |
      def case(rng, size):
          return draw_step(rng, size, size // 2 + 1, size // 4 + 2)
  - name: a single unit
    sizes: [1, 5]
    generate: |
      def case(rng, size):
          return draw_step(rng, size, size // 3 + 1, 1)
  - name: a single sequence
    sizes: [3, 6]
    generate: |
      def case(rng, size):
          return draw_step(rng, 1, 2, size // 2 + 1)
  - name: states of zero
    sizes: [3]
    generate: |
      def case(rng, size):
          x, h, c, *weights = draw_step(rng, size, 1, 2)
          return x, np.zeros_like(h), np.zeros_like(c), *weights
  - name: a large memory, and gates that are wide open or shut
    sizes: [2, 6]
    generate: |
      def case(rng, size):
          m = size // 2 + 1
          x, h, c, W, U, b = draw_step(rng, size, 1, m)
          b = rng.uniform(-30, 30, 4 * m)
          b[m] = 20
          return x, h, rng.uniform(-90, 90, c.shape), W, U, b

hints:
  - The cell keeps a share of its old memory, adds a share of a new candidate, and reveals a share
    of the result. Shares come from sigmoids, and contents come from $\tanh$.
  - Only $z$ needs matrix products. After it is cut into four blocks along the columns, every array
    has the shape of the state, and all the arithmetic is entry by entry.
  - Compute $z$ and split it in the stated order. Apply each block's activation. Update the cell
    state first, because the new hidden state is made from it.

mistakes:
  - id: blocks-out-of-order
    replace:
      zi, zf, zg, zo =: zi, zf, zo, zg =
    message: Your code reads the third block as the output gate and the fourth as the candidate.
    hints: &order
      - In which order does the statement list the four blocks?
      - Books and libraries pack them in different orders, and the weights only make sense in
        theirs.
      - Read the blocks as input, forget, candidate and output, from left to right.
  - id: blocks-out-of-order
    replace:
      zi, zf, zg, zo =: zf, zi, zg, zo =
    message: Your code reads the first block as the forget gate and the second as the input gate.
    hints: *order
  - id: sigmoid-candidate
    replace:
      np.tanh(zg): sigmoid(zg)
    message: >-
      Your candidate passes through a sigmoid, so what it adds to the memory is never negative.
    hints:
      - Which of the four blocks is not a gate?
      - The candidate is the content to be written, and it must be able to take either sign.
      - Give that block the activation that ranges from $-1$ to $1$.
  - id: forget-gate-inverted
    replace:
      sigmoid(zf) * c: (1 - sigmoid(zf)) * c
    message: Your cell keeps the share $1 - f$ of its memory.
    hints:
      - What should happen to the memory when $f = 1$?
      - Despite its name, the forget gate is the share that is kept.
      - Multiply the old cell state by the gate itself.
  - id: output-from-old-memory
    replace:
      np.tanh(new_c): np.tanh(c)
    message: Your new cell state is right, but the hidden state is made from the old one.
    hints:
      - Should what was written at this step show in this step's output?
      - The last formula uses $c'$, and your code uses $c$.
      - Update the cell state first, and make the hidden state from the result.
  - id: missing-tanh
    replace:
      np.tanh(new_c): new_c
    message: Your hidden state is the output gate times the raw cell state, so it has no bound.
    hints:
      - What should $h'$ be close to when $c'$ is 50 and the output gate is open?
      - The cell state is not squashed on its way out.
      - Pass it through $\tanh$ before the output gate is applied.
  - id: memory-squashed
    replace:
      return new_h, new_c: return new_h, np.tanh(new_c)
    message: Your hidden state is right, but the cell state that you return has been through
      $\tanh$.
    hints:
      - What would happen to a memory that was squashed again at every step?
      - The $\tanh$ belongs only on the path to the hidden state.
      - Return the cell state as it was before the $\tanh$.
  - id: missing-recurrence
    replace:
      ' + h @ U': ''
    message: The previous hidden state makes no difference to your result.
    hints:
      - How do the gates know what the cell gave out at the last step?
      - One of the three terms of $z$ is absent.
      - Add the product of the hidden state and its weights.
  - id: swapped-results
    replace:
      return new_h, new_c: return new_c, new_h
    message: Both states are right, but the cell state comes first in your result.
    hints:
      - In which order does the statement list the results?
      - A tuple is read by position, whatever its parts were called.
      - Return the hidden state first.
  - id: transposed-weights
    replace:
      x @ W + h @ U: x @ W.T + h @ U.T
    message: >-
      Your code expects the four blocks in the rows of the weights, as PyTorch stores them. Here
      they are in the columns.
    hints:
      - Which axis of `W` has length $4m$?
      - PyTorch's weights have shape $(4m, d)$, but these have shape $(d, 4m)$.
      - Multiply by both matrices just as they are given.

alternatives:
  - |
    import numpy as np

    def lstm_cell(x, h, c, W, U, b):
        m = h.shape[1]
        z = np.hstack([x, h]) @ np.vstack([W, U]) + b
        gates = 0.5 + 0.5 * np.tanh(z / 2)
        c = gates[:, m : 2 * m] * c + gates[:, :m] * np.tanh(z[:, 2 * m : 3 * m])
        return gates[:, 3 * m :] * np.tanh(c), c
  - |
    import math
    import numpy as np

    def lstm_cell(x, h, c, W, U, b):
        n, m = c.shape
        states = np.zeros((2, n, m))
        for row, unit in np.ndindex(n, m):
            z = [x[row] @ W[:, k] + h[row] @ U[:, k] + b[k] for k in range(unit, 4 * m, m)]
            i, f, _, o = (math.exp(a) / (1 + math.exp(a)) for a in z)
            memory = f * c[row, unit] + i * math.tanh(z[2])
            states[:, row, unit] = o * math.tanh(memory), memory
        return states[0], states[1]

explanation: |
  Packing the four blocks side by side lets two matrix products do the work of eight. Everything
  after that is entry by entry, so each unit has its own memory and its own gates.

  The important line is $c' = f \odot c + i \odot g$. The old memory passes through no weight matrix
  and no squashing function, so along that path the gradient is only multiplied by $f$. While the
  forget gate stays near 1, both the memory and its gradient last for many steps. This is why the
  forget gate's bias is often started at a positive value.

in_libraries: |
  PyTorch's `nn.LSTMCell(d, m)` orders the four blocks in the same way, and returns `(h, c)`. It
  stores the weights transposed, so `weight_ih` is `W.T` and `weight_hh` is `U.T`. It has two
  biases, whose sum is $b$, and so $4m$ more parameters.

follow_ups:
  - question: >-
      Which values of the gates would make the cell count the steps that it has seen?
    answer: >-
      Hold $f$, $i$ and $g$ at 1, which large biases will do. Then $c' = c + 1$. The count shows in
      the cell state only, because $\tanh$ soon flattens it in $h$.
  - question: >-
      How many parameters does the cell have, in terms of $d$ and $m$?
    answer: >-
      $4m(d + m + 1)$, made up of $4md$ in $W$, $4m^2$ in $U$ and $4m$ in $b$.

plot:
  title: How long a memory lasts
  x_label: step
  y_label: cell state
  caption: The cell starts at 1 and nothing is written to it. The forget gate's bias alone decides
    how quickly it fades.
  setup: |
    def memory(forget_bias):
        h, c, history = np.zeros((1, 1)), np.ones((1, 1)), [1.0]
        for _ in range(40):
            b = np.array([0.0, forget_bias, 0.0, 0.0])
            h, c = lstm_cell(np.zeros((1, 1)), h, c, np.zeros((1, 4)), np.zeros((1, 4)), b)
            history.append(float(c[0, 0]))
        return history
  series:
    - label: bias 0
      x: np.arange(41)
      y: memory(0)
    - label: bias 2
      x: np.arange(41)
      y: memory(2)
    - label: bias 4
      x: np.arange(41)
      y: memory(4)

symbols:
  - name: c
  - name: f
    domain: probability
  - name: T
    domain: count

steps:
  - id: fading-memory
    title: A memory left alone
    prompt: One unit starts with the cell state $c$. Its input gate is 0 and its forget gate is $f$
      at every step. Write its cell state after $T$ steps.
    answer: f^T * c
    hints:
      - With the input gate at 0, which term of the update is left?
      - Each step multiplies the cell state by the same number.
      - Multiplying by one number $T$ times raises it to a power.
    mistakes:
      - id: forget-gate-inverted
        answer: (1 - f)^T * c
        message: This keeps the share $1 - f$ at each step. The forget gate is the share that is
          kept.
  - id: half-life
    title: Its half-life
    prompt: After how many steps is half of the memory left? Write it in terms of $f$. It need not
      be a whole number.
    answer: -log(2) / log(f)
    hints:
      - Set the share that is left after $T$ steps equal to one half.
      - A logarithm brings the exponent down.
      - Take the logarithm of both sides, and solve for $T$.
    mistakes:
      - id: missing-negative
        answer: log(2) / log(f)
        message: This is negative, because $\log f$ is. Should the memory double, or halve?
