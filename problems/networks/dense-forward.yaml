title: A dense layer
difficulty: easy
topic: Neural networks
module: Layers
track: Neural networks
order: 601
give_up: true

statement: |
  ## Goal

  Write `dense_forward(X, W, b)`, the forward pass of a dense (or fully connected) layer. Nearly
  every network has some, and most of a large transformer's weights sit in them.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | A batch of $n$ samples, one in each row, with $d$ features |
  | $W$ | `W` | $(d, m)$ | $W_{jk}$ is the weight from feature $j$ to unit $k$ |
  | $b$ | `b` | $(m,)$ | One bias for each of the $m$ units |
  | $Y$ | the result | $(n, m)$ | The output of each unit for each sample |

  ## Background

  One unit is a linear model. It multiplies each feature by a weight, adds up the products, and
  adds its bias. A dense layer is $m$ such units side by side, all reading the same features, and
  column $k$ of $W$ holds the weights of unit $k$. PyTorch stores the transpose, with a row for each
  unit.

  Every sample passes through the same units, and no sample affects another.

  ## Formula

  $$
  Y_{ik} = \sum_{j=1}^{d} X_{ij} W_{jk} + b_k
  $$

  No activation function is applied. That is the job of the next layer.

  ## Inputs

  `X`, `W` and `b` are float arrays. Every dimension is at least 1.

  ## Return

  A float array with the shape of `X`, except that its last axis has length $m$.

  ## Edge cases

  The features always lie along the **last** axis of `X`, but it need not have two axes.

  - One sample may arrive alone, with shape $(d,)$. The result has shape $(m,)$.
  - A batch of sequences has shape $(n, t, d)$. The layer acts on each of the $t$ positions
    separately, and the result has shape $(n, t, m)$.

function: dense_forward

starter: |
  import numpy as np


  def dense_forward(X, W, b):
      """Return the outputs (..., m) of a dense layer for the inputs X (..., d)."""
      raise NotImplementedError

symbols:
  - {name: n, domain: count}
  - {name: d, domain: count}
  - {name: m, domain: count}
  - {name: X, spellings: [x], indexed: [n, d]}
  - {name: W, spellings: [w], indexed: [d, m]}
  - {name: b, indexed: m}

steps:
  - id: matrix-form
    title: The whole batch at once
    prompt: Write all of $Y$ in terms of $X$, $W$ and $b$, with a matrix product in place of the sum.
      A vector that is added to a matrix is added to each of its rows.
    answer: X W + b
    form: no-sums
    hints:
      - Entry $(i, k)$ of a matrix product pairs row $i$ on the left with column $k$ on the right.
      - Which index does the formula sum over, and where does it stand in $X$ and in $W$?
      - That index must be the left factor's column and the right factor's row. Then add the biases.

solution: |
  import numpy as np


  def dense_forward(X, W, b):
      weighted = X @ W
      return weighted + b

setup: |
  def draw_layer(rng, leading, d, m):
      return rng.normal(size=(*leading, d)), rng.normal(size=(d, m)), rng.normal(size=m)

examples:
  - call: |
      dense_forward(np.array([[1.0, 2.0]]), np.array([[1.0, 0.0, -1.0], [3.0, 2.0, -2.0]]),
                    np.array([0.5, 0.0, 1.0]))
    note: The first unit gives $1 \cdot 1 + 2 \cdot 3 + 0.5 = 7.5$, the second
      $1 \cdot 0 + 2 \cdot 2 + 0 = 4$, and the third $1 \cdot (-1) + 2 \cdot (-2) + 1 = -4$.
  - call: |
      dense_forward(np.array([[1.0, 0.0], [0.0, 0.0]]), np.array([[1.0, 2.0], [3.0, 4.0]]),
                    np.array([10.0, 20.0]))
    note: The first sample picks out the first row of $W$, giving $(1 + 10, 2 + 20)$. The second is
      all zeros, so only the biases are left.
  - call: dense_forward(np.array([1.0, 2.0]), np.array([[1.0], [3.0]]), np.array([0.5]))
    note: One sample with no batch axis gives a result with none, $1 \cdot 1 + 2 \cdot 3 + 0.5 = 7.5$.

tests:
  - name: a batch of samples
    sizes: [1, 4, 9, 30]
    generate: |
      def case(rng, size):
          return draw_layer(rng, [size], size // 4 + 2, size // 3 + 3)
  - name: as many units as features and samples
    sizes: [2, 3, 6]
    generate: |
      def case(rng, size):
          return draw_layer(rng, [size], size, size)
  - name: a single unit
    sizes: [1, 8]
    generate: |
      def case(rng, size):
          return draw_layer(rng, [size], 3, 1)
  - name: one sample with no batch axis
    sizes: [1, 5]
    generate: |
      def case(rng, size):
          return draw_layer(rng, [], size, 2)
  - name: a batch of sequences
    sizes: [2, 5]
    generate: |
      def case(rng, size):
          return draw_layer(rng, [size, 2], 3, 2)

hints:
  - Each output is the dot product of one sample with one unit's weights, plus that unit's bias.
  - A matrix product forms all of those dot products at once. The axis that is summed over must
    come last in its left operand and first in its right one.
  - Take the matrix product of the inputs with the weights, then add the biases. Broadcasting
    repeats them for every sample, whatever the leading axes are.

mistakes:
  - id: missing-bias
    replace:
      weighted + b: weighted
    message: The weighted sums are right, but the biases make no difference to your result.
    hints:
      - What should the layer return for a sample that is all zeros?
      - Each unit adds its own constant after it has weighed the features.
      - Add the biases to the weighted sums, and return that total.
  - id: transposed-weights
    replace:
      X @ W: X @ W.T
    message: >-
      Your code reads each row of `W` as one unit's weights, as PyTorch does. Here each unit has a
      column.
    hints:
      - Which axis of `W` has one entry for each feature?
      - PyTorch stores the weights with shape $(m, d)$, but these have shape $(d, m)$.
      - Sum over the first axis of the weights, which needs no transpose.
  - id: weights-on-the-left
    replace:
      X @ W: W @ X
    message: Your product has the weights on the left, so it mixes the samples with one another.
    hints:
      - Should the output for one sample depend on the other rows of `X`?
      - Books often write $Wx$ for a column vector $x$, but here each sample is a row.
      - Order the product so that the two axes of length $d$ meet in the middle.
  - id: elementwise-product
    replace:
      X @ W: X * W
    message: Your code multiplies `X` and `W` entry by entry, and never sums over the features.
    hints:
      - How many features should contribute to one output?
      - On arrays, `*` pairs up entries. It is not the matrix product.
      - Use the operator or the function that multiplies matrices.
  - id: bias-for-each-feature
    replace:
      weighted + b: weighted + len(W) * b
    message: With $d$ features, each bias is added $d$ times.
    hints:
      - Is $b_k$ inside the sum over $j$, or outside it?
      - The bias is added along with every product, where it should be added to their total.
      - Finish the sum over the features, and then add the bias once.
  - id: bias-for-each-sample
    replace:
      weighted + b: weighted + b[:, None]
    message: Your biases run down the rows, one for each sample. Each belongs to a unit.
    hints:
      - Which axis of the result has the same length as `b`?
      - Reshaping `b` into a column lines it up with the samples.
      - Leave `b` flat. NumPy lines it up with the last axis.
  - id: extra-activation
    replace:
      weighted + b: np.maximum(weighted + b, 0)
    message: Positive outputs are right, but negative ones become 0.
    hints:
      - Does anything in the formula keep an output from being negative?
      - A ReLU is applied to the result, and this layer has no activation.
      - Return the weighted sums plus the biases as they are.

alternatives:
  - |
    import numpy as np

    def dense_forward(X, W, b):
        return np.einsum("...j,jk->...k", X, W) + b
  - |
    import numpy as np

    def dense_forward(X, W, b):
        if X.ndim > 1:
            return np.array([dense_forward(part, W, b) for part in X])
        return np.array([sum(X * W[:, k]) + b[k] for k in range(len(b))])

explanation: |
  The sum over $j$ is the definition of a matrix product, so the whole layer is $Y = XW + b$. The
  `@` operator sums over the last axis of `X` and leaves its other axes alone, and broadcasting
  lines `b` up with the last axis of the product. That is why one line serves a single sample, a
  batch and a batch of sequences.

  The layer has $dm + m$ parameters, and costs $dm$ multiplications for each sample.

in_libraries: |
  PyTorch's `nn.Linear(d, m)` stores its weights as $(m, d)$, with one unit to a row, so this layer
  is `F.linear(X, W.T, b)`. It also acts on the last axis. scikit-learn's `MLPRegressor` keeps its
  `coefs_` as $(d, m)$, like this exercise.

follow_ups:
  - question: >-
      Show that two dense layers with nothing between them are equal to one. What are its $W$ and
      $b$?
    answer: >-
      $(X W_1 + b_1) W_2 + b_2 = X (W_1 W_2) + (b_1 W_2 + b_2)$. So $W = W_1 W_2$ and
      $b = b_1 W_2 + b_2$, and depth gains nothing without an activation.
  - question: >-
      How could you do without $b$, by adding a column to $X$ and a row to $W$?
    answer: >-
      Add a column of ones to $X$, and put $b$ in the matching row of $W$. The product then adds
      $1 \cdot b_k$ to each output of unit $k$.
