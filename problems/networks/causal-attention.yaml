title: Causal attention
difficulty: hard
topic: Attention
module: Sequence models
track: Neural networks
order: 610
give_up: true

statement: |
  ## Goal

  Write `causal_attention(Q, K, V)`, which lets each position of a sequence gather information from
  itself and from the positions before it, but never from those after it.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $q_i$ | `Q[i]` | `Q` is $(T, d_k)$ | The query of position $i$: what it looks for |
  | $k_j$ | `K[j]` | `K` is $(T, d_k)$ | The key of position $j$: what it can be found by |
  | $v_j$ | `V[j]` | `V` is $(T, d_v)$ | The value of position $j$: what it hands over |
  | $y_i$ | row $i$ of the result | the result is $(T, d_v)$ | What position $i$ gathers |

  ## Background

  Attention is a soft lookup. A query is scored against the keys by dot products, a softmax turns
  the scores into weights that sum to 1, and the output is the weighted average of the values.

  A dot product of $d_k$ terms typically grows like $\sqrt{d_k}$. The scores are divided by that,
  so that longer vectors do not push the softmax to its extremes.

  A language model is trained to predict the next token at every position at once. If a position
  could attend to later ones, it could read the answer. *Causal* attention gives them a weight of 0.

  ## Formula

  $$
  S_{ij} = \frac{q_i \cdot k_j}{\sqrt{d_k}}, \qquad
  A_{ij} = \begin{cases}
  \dfrac{\exp S_{ij}}{\sum_{l \le i} \exp S_{il}} & j \le i \\
  0 & j > i
  \end{cases}, \qquad
  y_i = \sum_{j} A_{ij} \, v_j
  $$

  ## Inputs

  `Q`, `K` and `V` are two-dimensional float arrays. Every dimension is at least 1, and $d_v$ need
  not equal $d_k$.

  ## Return

  A float array of shape $(T, d_v)$. Return the outputs only, not the weights.

  ## Edge cases

  - The first position sees only itself, so its output is its own value.
  - Scores may be as large as $\pm 5000$, and the result must stay finite and right. That includes
    a row in which a later position scores far above all the visible ones.

function: causal_attention

starter: |
  import numpy as np


  def causal_attention(Q, K, V):
      """Return the outputs (T, d_v) of attention in which position i sees positions 0 to i."""
      raise NotImplementedError

solution: |
  import numpy as np


  def causal_attention(Q, K, V):
      scores = Q @ K.T / np.sqrt(K.shape[1])
      visible = np.tri(len(Q), dtype=bool)
      masked = np.where(visible, scores, -np.inf)
      shifted = masked - masked.max(axis=1, keepdims=True)
      exps = np.exp(shifted)
      weights = exps / exps.sum(axis=1, keepdims=True)
      return weights @ V

examples:
  - call: causal_attention(np.zeros((3, 2)), np.ones((3, 2)), np.array([[3.0], [9.0], [0.0]]))
    note: Every score is 0, so each position averages the values that it can see. That gives 3, then
      $(3 + 9) / 2 = 6$, then $(3 + 9 + 0) / 3 = 4$.
  - call: |
      causal_attention(np.ones((2, 4)), np.array([[0.0, 0.0, 0.0, 0.0], [1.0, 1.0, 0.0, 0.0]]),
                       np.array([[10.0, 0.0], [0.0, 10.0]]))
    note: The second position has the scores 0 and $2 / \sqrt{4} = 1$, so its weights are
      $1 / (1 + e) = 0.2689$ and $e / (1 + e) = 0.7311$. The first has the same scores, but it
      cannot see the second key.

tests:
  - name: keys and values of different widths
    sizes: [2, 4, 9, 24]
    generate: |
      def case(rng, size):
          Q, K = rng.normal(size=(2, size, size // 3 + 3))
          return Q, K, rng.normal(size=(size, size // 6 + 1))
  - name: square inputs
    sizes: [2, 3, 6]
    generate: |
      def case(rng, size):
          return tuple(rng.normal(size=(3, size, size)))
  - name: a single position
    sizes: [3]
    generate: |
      def case(rng, size):
          return *rng.normal(size=(2, 1, size)), rng.normal(size=(1, 2))
  - name: scores of exactly 0
    sizes: [5]
    smallest: 2
    generate: |
      def case(rng, size):
          return np.zeros((size, 2)), rng.normal(size=(size, 2)), rng.normal(size=(size, 1))
  - name: large scores
    sizes: [4, 12]
    smallest: 2
    generate: |
      def case(rng, size):
          # The rows are in turn far above 0 and far below it, and close within themselves.
          signs = (-1.0) ** np.arange(size)
          Q = np.column_stack([signs * rng.uniform(40, 70, size), rng.normal(size=size)])
          K = np.column_stack([np.full(size, 50.0), rng.normal(size=size)])
          return Q, K, rng.normal(size=(size, 1))
  - name: later positions score far higher
    sizes: [3, 8]
    smallest: 2
    generate: |
      def case(rng, size):
          K = np.vstack([rng.uniform(-1, 1, (size - 1, 1)), [[900.0]]])
          return rng.uniform(1, 3, (size, 1)), K, rng.normal(size=(size, 2))

hints:
  - Row $i$ of the weights is a softmax over the first $i + 1$ scores of that row. The other scores
    must take no part in it, not even in its denominator.
  - The exponential of minus infinity is exactly 0, so a score can be removed before the softmax.
    Subtracting a row's largest remaining score changes no weight, and prevents overflow.
  - Form the table of scaled scores. Replace those above the diagonal, shift each row by its
    maximum, exponentiate, and divide each row by its sum. Multiply the weights by the values.

mistakes:
  - id: missing-scale
    replace:
      ' / np.sqrt(K.shape[1])': ''
    message: Your scores are the plain dot products, so the weights are sharper than they should be.
    hints:
      - In the second example, what is the score for the second key?
      - The dot products are never divided by anything.
      - Divide the scores by the square root of the keys' width before the softmax.
  - id: wrong-scale
    replace:
      np.sqrt(K.shape[1]): K.shape[1]
    message: Your scores are divided by $d_k$, not by its square root.
    hints: &scale
      - In the second example, what should the dot products be divided by?
      - The spread of a dot product grows with the square root of the number of terms in it.
      - Divide by the square root of the number of columns in `K`.
  - id: wrong-scale
    replace:
      np.sqrt(K.shape[1]): np.sqrt(len(K))
    message: Your scores are divided by the square root of the sequence's length, not of the keys'
      width.
    hints: *scale
  - id: missing-mask
    replace:
      np.where(visible, scores, -np.inf): scores
    message: Every position attends to the whole sequence, including the positions after it.
    hints:
      - What should the first row of the output be?
      - Nothing removes the scores for which $j > i$.
      - Mask the scores above the diagonal before the softmax.
  - id: masked-with-zero
    replace:
      scores, -np.inf): scores, 0)
    message: Later positions are given a score of 0, which still earns them some weight.
    hints:
      - What is $e^0$?
      - It is the weight that must be 0, and a score of 0 is an ordinary score.
      - Replace the hidden scores by a value whose exponential is 0.
  - id: masked-after-softmax
    replace:
      np.where(visible, scores, -np.inf): scores
      weights @ V: (weights * visible) @ V
    message: Later positions get no weight, but they still count in the softmax's denominator.
    hints:
      - What does the first row of your weights add up to?
      - The mask is applied after the rows were normalised, so some of each row's weight is lost.
      - Mask the scores first, and take the softmax afterwards.
  - id: mask-reversed
    replace:
      dtype=bool): dtype=bool).T
    message: Each position attends to itself and to the later positions, and not to the earlier
      ones.
    hints:
      - In row $i$ of the scores, on which side of the diagonal does the past lie?
      - The wrong triangle is hidden.
      - Keep the diagonal and everything below it.
  - id: wrong-axis
    replace:
      axis=1, keepdims: axis=0, keepdims
    message: Your softmax runs down the columns, so each key's weights sum to 1 and not each
      query's.
    hints:
      - Which weights are used together to make one output?
      - Row $i$ holds the scores of query $i$, and that row is what must sum to 1.
      - Take the maximum and the sum along each row.
  - id: unstable-exp
    replace:
      masked - masked.max(axis=1, keepdims=True): masked
    message: Moderate scores work, but large ones overflow or vanish in `exp`.
    hints:
      - What is `np.exp(1000)`, and what is that divided by itself?
      - A float ends near $e^{709}$, and the raw scores go straight into the exponential.
      - Subtract each row's largest visible score first, which changes none of its weights.
  - id: global-max
    replace:
      masked.max(axis=1, keepdims=True): masked.max()
    message: One maximum is subtracted from all the scores, so a row far below it becomes $0 / 0$.
  - id: shifted-before-masking
    replace:
      masked.max(axis=1: scores.max(axis=1
    message: When a later position scores far higher than the visible ones, the row becomes $0 / 0$.
    hints:
      - Can the maximum that you subtract belong to a position that is hidden?
      - Shifting by a hidden score can push every visible exponential down to 0.
      - Mask the scores first, and take each row's maximum from what is left.

alternatives:
  - |
    import numpy as np

    def causal_attention(Q, K, V):
        outputs = []
        for i, query in enumerate(Q):
            scores = K[: i + 1] @ query / len(query) ** 0.5
            outputs.append(np.average(V[: i + 1], axis=0, weights=np.exp(scores - max(scores))))
        return np.array(outputs)
  - |
    import numpy as np

    def causal_attention(Q, K, V):
        T, d = Q.shape
        S = np.einsum("id,jd->ij", Q, K) * d**-0.5 - 1e9 * np.triu(np.ones((T, T)), 1)
        return np.exp(S - np.logaddexp.reduce(S, axis=1)[:, None]).dot(V)

explanation: |
  Setting the hidden scores to $-\infty$ removes them from the numerator and the denominator alike,
  so each row is an ordinary softmax over what is left. The order matters. The mask comes before
  the maximum, so the largest visible score becomes 0 and every row's sum is at least 1. The
  diagonal is always visible, so no row is empty.

  Row $i$ of the output depends only on the first $i + 1$ rows of the inputs. One pass over a text
  therefore gives the same outputs as generating it token by token, and during generation the
  earlier keys and values can be stored and used again.

in_libraries: |
  PyTorch's `F.scaled_dot_product_attention(Q, K, V, is_causal=True)` gives the same result. In a
  Boolean `attn_mask` for that function, `True` marks what may be seen. For `nn.MultiheadAttention`
  it marks what is hidden.

follow_ups:
  - question: >-
      How do time and memory grow with $T$? How much work does one more token need, once the earlier
      keys and values are stored?
    answer: >-
      The table of scores has $T^2$ entries, so both grow as $T^2$. One more token needs only its
      own row, which is work in proportion to $T$.
  - question: >-
      How would you also hide padding tokens? What happens to a row in which everything is hidden?
    answer: >-
      Set their columns of the scores to $-\infty$ as well. A row with nothing visible has the
      maximum $-\infty$, and subtracting that gives `nan`. Keep the diagonal visible, or set such
      rows' outputs to zero.

plot:
  title: What two positions attend to
  x_label: position attended to
  y_label: weight
  caption: These queries and keys favour nearby positions on both sides, but the mask cuts off
    everything to the right. With the identity matrix for V, the outputs are the weights themselves.
  setup: |
    positions = np.arange(16)
    vectors = 3 * np.column_stack([np.cos(positions / 5), np.sin(positions / 5)])
    weights = causal_attention(vectors.copy(), vectors.copy(), np.eye(16))
  series:
    - label: position 5
      x: positions
      y: weights[5]
    - label: position 12
      x: positions
      y: weights[12]

symbols:
  - name: d
    spellings: [d_k, dk]
    domain: count
  - name: s
    domain: positive

steps:
  - id: score-variance
    title: The spread of a dot product
    prompt: A query and a key have $d$ entries each. All the entries are independent, with mean 0
      and standard deviation $s$. Write the variance of their dot product in terms of $d$ and $s$.
    answer: d * s^4
    hints:
      - The dot product is a sum of $d$ independent terms, and their variances add.
      - One term has mean 0, so its variance is its expected square.
      - The expected square of a product of independent factors is the product of their expected
        squares, each of which is $s^2$.
    mistakes:
      - id: one-factor-only
        answer: d * s^2
        message: This is the variance of a sum of $d$ entries. Each term here is a product of two.
  - id: divisor
    title: The divisor
    prompt: Now let $s = 1$. By what must the dot product be divided to give it a variance of 1?
    answer: sqrt(d)
    hints:
      - What happens to a variance when the quantity is halved?
      - Dividing a quantity by $c$ divides its variance by $c^2$.
      - Find the $c$ whose square is the variance from the last step.
    mistakes:
      - id: divided-by-variance
        answer: d
        message: That would leave a variance of $1 / d$, because a variance is in squared units.
