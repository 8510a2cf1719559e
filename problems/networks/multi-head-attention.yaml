title: Multi-head attention
difficulty: hard
topic: Attention
module: Sequence models
track: Neural networks
order: 611
give_up: true

statement: |
  ## Goal

  Write `multi_head_attention(X, Wq, Wk, Wv, Wo, heads)`, a self-attention layer in which several
  heads each look at the sequence in their own way.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(T, d)$ | A sequence of $T$ tokens, one in each row |
  | $W_Q$, $W_K$, $W_V$ | `Wq`, `Wk`, `Wv` | $(d, d)$ | They make the queries, keys and values |
  | $W_O$ | `Wo` | $(d, d)$ | It mixes the heads' outputs |
  | $H$ | `heads` | integer | How many heads there are. It divides $d$ |
  | $w$ | not passed | integer | The width of one head, $d / H$ |

  ## Background

  One softmax gives each token one set of weights. But a verb may need to find its subject and its
  object at once, and a single average would blur the two together. So the columns of the queries,
  keys and values are shared out among $H$ heads. Each head attends by itself, and a last
  projection combines what they found.

  ## Formula

  First project the tokens. There are no biases.

  $$
  Q = X W_Q, \qquad K = X W_K, \qquad V = X W_V
  $$

  Head $h = 0, \ldots, H - 1$ takes the **$w$ neighbouring columns** from $hw$ to $(h + 1) w - 1$ of
  each. Call those blocks $Q_h$, $K_h$ and $V_h$. With the softmax taken along each row,

  $$
  Z_h = \operatorname{softmax} \left( \frac{Q_h K_h^\top}{\sqrt{w}} \right) V_h
  $$

  Then set the heads' outputs side by side, in order, and project them:

  $$
  Y = \begin{bmatrix} Z_0 & Z_1 & \cdots & Z_{H-1} \end{bmatrix} W_O
  $$

  There is **no mask**. Every token attends to every token, itself included.

  ## Inputs

  The first five arguments are float arrays, with $T, d \ge 1$. `heads` is an integer from 1 to $d$.

  ## Return

  $Y$, a float array of shape $(T, d)$.

  ## Edge cases

  - With one head this is ordinary attention. With $d$ heads, each has a single column.
  - Scores may run into the thousands, with either sign, and the result must stay finite and right.

function: multi_head_attention

starter: |
  import numpy as np


  def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):
      """Return the output (T, d) of unmasked self-attention with the given number of heads."""
      raise NotImplementedError

solution: |
  import numpy as np


  def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):
      length, d = X.shape
      width = d // heads

      def split(W):
          return (X @ W).reshape(length, heads, width).swapaxes(0, 1)

      Q, K, V = split(Wq), split(Wk), split(Wv)
      scores = Q @ K.swapaxes(1, 2) / np.sqrt(width)
      exps = np.exp(scores - scores.max(axis=2, keepdims=True))
      weights = exps / exps.sum(axis=2, keepdims=True)
      outputs = weights @ V
      joined = outputs.swapaxes(0, 1).reshape(length, d)
      return joined @ Wo

setup: |
  def draw_attention(rng, length, d, heads):
      return rng.normal(size=(length, d)), *rng.normal(0, 0.6, (4, d, d)), heads

examples:
  - call: multi_head_attention(np.eye(2), np.eye(2), np.eye(2), np.eye(2), np.eye(2), 2)
    note: Head 0 has the column $(1, 0)$ as its queries, keys and values, and $w = 1$. The first
      token's scores are 1 and 0, so it gathers $e / (e + 1) = 0.7311$. The second token's are both
      0, so it gathers $0.5$. Head 1 is the mirror image.
  - call: multi_head_attention(np.eye(2), np.eye(2), np.eye(2), np.eye(2), 10 * np.eye(2), 1)
    note: With one head, $w = 2$. Each token scores $1 / \sqrt{2}$ against itself and 0 against the
      other, which gives the weights $0.6698$ and $0.3302$. $W_O$ then multiplies by 10.

tests:
  - name: two heads
    sizes: [2, 3, 9]
    smallest: 2
    generate: |
      def case(rng, size):
          return draw_attention(rng, size, 4 + 2 * (size // 6), 2)
  - name: many heads
    sizes: [4, 6, 12]
    smallest: 2
    generate: |
      def case(rng, size):
          heads = size // 4 + 2
          return draw_attention(rng, size, 2 * heads, heads)
  - name: one head
    sizes: [2, 7]
    smallest: 2
    generate: |
      def case(rng, size):
          return draw_attention(rng, size, size // 3 + 2, 1)
  - name: one column for each head
    sizes: [3, 5]
    smallest: 2
    generate: |
      def case(rng, size):
          return draw_attention(rng, size, size // 4 + 2, size // 4 + 2)
  - name: a single token
    sizes: [2]
    generate: |
      def case(rng, size):
          return draw_attention(rng, 1, 2 * (size // 2 + 1), 2)
  - name: large scores
    sizes: [3, 8]
    smallest: 2
    generate: |
      def case(rng, size):
          # One head scores far above 0 and the other far below, and each row is widely spread.
          _, _, _, Wv, Wo, heads = draw_attention(rng, size, 2, 2)
          X = rng.uniform(30, 40, (size, 2))
          X[0] += 40
          return X, np.eye(2), np.diag([1.0, -1.0]), Wv, Wo, heads

hints:
  - Each head is ordinary scaled attention on its own block of columns. The heads meet only in the
    last projection.
  - A loop that slices out each head's columns is a good first version. To do without it, reshape
    the last axis into heads and width, and then move the heads' axis to the front. A reshape alone
    never moves an axis.
  - Project, then split into heads. For each head, scale the scores by its own width, take a stable
    softmax along the rows, and average the values. Undo the split, and apply the output weights.

mistakes:
  - id: scaled-by-full-width
    replace:
      np.sqrt(width): np.sqrt(d)
    message: One head works, but with more your scores are too small. They are divided by
      $\sqrt{d}$.
    hints:
      - How many terms does one head's dot product have?
      - The scale should match the width of a head, not that of the whole model.
      - Divide by the square root of $d / H$.
  - id: missing-scale
    replace:
      ' / np.sqrt(width)': ''
    message: Your scores are the plain dot products, so the weights are sharper than they should be.
    hints:
      - In the second example, what does a token score against itself?
      - The dot products are never divided by anything.
      - Divide the scores by the square root of one head's width before the softmax.
  - id: split-by-reshape
    replace:
      .reshape(length, heads, width).swapaxes(0, 1): .reshape(heads, length, width)
    message: Your heads are cut from runs of rows, so each holds pieces of the wrong tokens.
    hints: &reshape
      - Reshape `np.arange(8).reshape(2, 4)` to `(2, 2, 2)`. Does the first block hold the first two
        columns?
      - A reshape reads the numbers in their stored order, row after row. It cannot move the heads'
        axis past the tokens' axis.
      - Go between $(T, d)$ and $(H, T, w)$ by way of $(T, H, w)$, with a swap of the first two
        axes.
  - id: joined-by-reshape
    replace:
      outputs.swapaxes(0, 1).reshape: outputs.reshape
    message: Each head's output is right, but joining them puts pieces of different tokens in one
      row.
    hints: *reshape
  - id: interleaved-heads
    replace:
      heads, width).swapaxes(0, 1): width, heads).transpose(2, 0, 1)
      outputs.swapaxes(0, 1): outputs.transpose(1, 2, 0)
    message: Your heads take the columns in turn. Each should take a block of neighbouring columns.
    hints:
      - With four columns and two heads, which columns belong to head 0?
      - Splitting the last axis as $(w, H)$ deals the columns out like cards.
      - Put the heads before the width when you split that axis.
  - id: heads-ignored
    replace:
      width = d // heads: heads, width = 1, d
    message: Your result is that of a single head, whatever `heads` is.
    hints:
      - How many tables of weights should there be?
      - The dot products run over all $d$ columns, so every column shares one softmax.
      - Split the queries, keys and values into blocks, and attend within each block.
  - id: missing-output-projection
    replace:
      joined @ Wo: joined
    message: The heads' outputs are right, but `Wo` makes no difference to your result.
    hints:
      - Where does one head's output get combined with another's?
      - The heads are joined, and the last step of the formula is left out.
      - Multiply the joined outputs by the output weights.
  - id: wrong-axis
    replace:
      axis=2, keepdims: axis=1, keepdims
    message: Your softmax runs over the queries, so each key's weights sum to 1 and not each
      query's.
    hints:
      - When the scores have shape $(H, T, T)$, which axis runs over the keys?
      - The columns of each head's table are normalised, where its rows should be.
      - Take the maximum and the sum along the last axis.
  - id: causal-mask
    replace:
      exps = np.exp(: |-
        scores = np.where(np.tri(length), scores, -np.inf)
            exps = np.exp(
    message: Each token attends only to itself and to earlier tokens, but this layer has no mask.
    hints:
      - Should the first token's output depend on the second token?
      - The causal mask belongs to models that predict the next token, and is not asked for here.
      - Take the softmax over each whole row of scores.
  - id: unstable-exp
    replace:
      scores - scores.max(axis=2, keepdims=True): scores
    message: Moderate scores work, but large ones overflow or vanish in `exp`.
    hints:
      - What is `np.exp(1000)`, and what is that divided by itself?
      - A float ends near $e^{709}$, and the raw scores go straight into the exponential.
      - Subtract each row's largest score first, which changes none of its weights.
  - id: transposed-weights
    replace:
      (X @ W): (X @ W.T)
      joined @ Wo: joined @ Wo.T
    message: >-
      Your projections use the transposes of the weights, as PyTorch does. Here each output has a
      column, so $Q = X W_Q$.
    hints:
      - Is there a transpose in the formula for $Q$?
      - The matrices are square, so reading them the other way round raises no error.
      - Multiply by each of the four matrices just as it is given.

alternatives:
  - |
    import numpy as np

    def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):
        outputs = []
        for q, k, v in zip(*(np.hsplit(X @ W, heads) for W in (Wq, Wk, Wv))):
            S = q @ k.T / q.shape[1] ** 0.5
            A = np.exp(S - S.max(axis=1)[:, None])
            outputs.append(A @ v / A.sum(axis=1)[:, None])
        return np.hstack(outputs) @ Wo
  - |
    import numpy as np

    def multi_head_attention(X, Wq, Wk, Wv, Wo, heads):
        d = len(Wq)
        Q, K, V = (np.einsum("td,dhw->thw", X, W.reshape(d, heads, -1)) for W in (Wq, Wk, Wv))
        S = np.einsum("ihw,jhw->ijh", Q, K) * (heads / d) ** 0.5
        A = np.exp(S - np.logaddexp.reduce(S, axis=1, keepdims=True))
        return np.einsum("ijh,jhw,hwd->id", A, V, Wo.reshape(heads, -1, d))

explanation: |
  Reshaping $(T, d)$ to $(T, H, w)$ cuts each row into blocks of neighbouring columns. Swapping the
  first two axes then makes a stack of $H$ matrices, and `@` multiplies stacks matrix by matrix, so
  all the heads run at once. Joining undoes the two steps in the reverse order. Leaving out either
  swap still gives the right shape, which is what makes that mistake hard to see.

  The heads are nearly free. The layer has $4d^2$ weights for any $H$, and the scores take
  $H \cdot T^2 w = T^2 d$ multiplications. What grows is the number of $T \times T$ tables.

in_libraries: |
  PyTorch's `nn.MultiheadAttention(d, heads, bias=False)` cuts the heads in the same way, but stores
  each matrix transposed. Its `in_proj_weight` stacks `Wq.T`, `Wk.T` and `Wv.T`, and its
  `out_proj.weight` is `Wo.T`. In a batch, the sequence axis comes first unless you pass
  `batch_first=True`.

follow_ups:
  - question: >-
      Shuffle the rows of $X$. What happens to $Y$, and why does that call for positional encodings?
    answer: >-
      The rows of $Y$ are shuffled in the same way, and none of them changes. The layer cannot tell
      "dog bites man" from "man bites dog", so the order has to be put into the tokens themselves.
  - question: >-
      Some models let all the heads share one block of keys and values. What does that save while
      text is being generated?
    answer: >-
      The stored keys and values are $H$ times smaller, at $2Tw$ numbers for a layer in place of
      $2Td$. Each new token has to read all of them, so this saves time as well as memory.
