title: Backpropagation through attention
difficulty: hard
topic: Attention
module: Training deep networks
track: Backpropagation and training
order: 705
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  Attention turned queries, keys and values into an output $Y$. Given the gradient of the loss $L$
  in $Y$, write `attention_backward(Q, K, V, G, causal)` to find its gradients in all three.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $Q$ | `Q` | $(n, d_k)$ | The queries |
  | $K$ | `K` | $(m, d_k)$ | The keys |
  | $V$ | `V` | $(m, d_v)$ | The values |
  | $G$ | `G` | $(n, d_v)$ | The upstream gradient, $\partial L / \partial Y$ |
  | | `causal` | bool | Whether query $i$ sees only the keys $j \le i$ |

  ## Background

  Attention is a matrix product, a softmax and another matrix product. Each product goes backwards
  like a dense layer. The new part is the softmax: raising one score raises its own weight and
  lowers all the others in its row, so its gradient involves the whole row.

  ## Formula

  The forward pass was

  $$
  S = \frac{Q K^\top}{\sqrt{d_k}}, \qquad
  A_{ij} = \frac{\exp S_{ij}}{\sum_l \exp S_{il}}, \qquad
  Y = A V
  $$

  If `causal` is true, every $S_{ij}$ with $j > i$ is set to $-\infty$ before the softmax, so its
  weight is 0. Within a row,

  $$
  \frac{\partial A_{ij}}{\partial S_{ik}} = A_{ij} (\delta_{jk} - A_{ik})
  $$

  where $\delta_{jk}$ is 1 if $j = k$ and 0 otherwise. No row affects another.

  ## Inputs

  `Q`, `K`, `V` and `G` are two-dimensional float arrays, and every dimension is at least 1. When
  `causal` is true, $n = m$. Otherwise they may differ. Do not change any argument.

  ## Return

  A tuple `(dQ, dK, dV)` of float arrays, with the shapes of `Q`, `K` and `V`.

  ## Edge cases

  - A query that sees only one key gives it a weight of 1 whatever the score, so its gradient is 0.
  - Scores may be as large as $\pm 5000$, and the result must stay finite and right, even when a
    hidden key scores far above the visible ones.

function: attention_backward

starter: |
  import numpy as np


  def attention_backward(Q, K, V, G, causal):
      """Return (dQ, dK, dV), given the gradient G of the loss in the output of attention."""
      raise NotImplementedError

solution: |
  import numpy as np


  def attention_backward(Q, K, V, G, causal):
      scale = np.sqrt(Q.shape[1])
      S = Q @ K.T / scale
      if causal:
          S = np.where(np.tri(len(Q), dtype=bool), S, -np.inf)
      exps = np.exp(S - S.max(axis=1, keepdims=True))
      A = exps / exps.sum(axis=1, keepdims=True)

      dV = A.T @ G
      dA = G @ V.T
      average = (A * dA).sum(axis=1, keepdims=True)
      dS = A * (dA - average)
      dQ = dS @ K / scale
      dK = dS.T @ Q / scale
      return dQ, dK, dV

# Large scores lose a few digits, which differ with the order of the arithmetic.
tolerance:
  absolute: 1e-7

setup: |
  def draw_attention(rng, n, m, d_k, d_v):
      return [rng.normal(size=shape) for shape in [(n, d_k), (m, d_k), (m, d_v), (n, d_v)]]

examples:
  - call: |
      Q, K = np.array([[2.0, 0.0, 0.0, 0.0]]), np.array([[0.0, 4.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0]])
      attention_backward(Q, K, np.array([[6.0], [2.0]]), np.array([[1.0]]), False)
    note: Both scores are 0, so both weights are $1/2$. The gradient in the weights is $(6, 2)$, and
      in the scores it is $(1, -1)$. With $\sqrt{d_k} = 2$, the query gets half of the first key
      minus half of the second.
  - call: |
      Q, K = np.array([[1.0], [0.0]]), np.array([[1.0], [3.0]])
      attention_backward(Q, K, np.array([[6.0], [2.0]]), np.array([[10.0], [1.0]]), True)
    note: The weights are $(1, 0)$ and $(1/2, 1/2)$. The first position's gradient of 10 all goes to
      its own value, and none of it to a query or a key.

tests:
  - name: queries and keys of different numbers
    sizes: [1, 3, 10]
    generate: |
      def case(rng, size):
          return *draw_attention(rng, size, size + 1, size // 3 + 2, size // 3 + 1), False
  - name: a causal mask
    sizes: [1, 3, 10]
    generate: |
      def case(rng, size):
          return *draw_attention(rng, size, size, 2, 3), True
  - name: every dimension equal
    sizes: [3, 4]
    generate: |
      def case(rng, size):
          return *draw_attention(rng, size, size, size, size), size % 2 == 0
  - name: a single key
    sizes: [3]
    generate: |
      def case(rng, size):
          return *draw_attention(rng, size, 1, 2, 2), False
  - name: very large scores
    sizes: [2, 5]
    smallest: 2
    generate: |
      def case(rng, size):
          Q, K, V, G = draw_attention(rng, size, size, 2, 2)
          Q[:, 0], K[:, 0] = 50 * (-1) ** np.arange(size), 60
          return Q, K, V, G, False
  - name: a hidden key with a very large score
    sizes: [3]
    smallest: 2
    generate: |
      def case(rng, size):
          Q, K, V, G = draw_attention(rng, size, size, 2, 2)
          Q[:, 0], K[:, 0] = 50, 0
          K[-1, 0] = 60
          return Q, K, V, G, True

hints:
  - Recompute the weights, then undo the forward steps in reverse. Find the gradients in $V$ and
    $A$, then in $S$, then in $Q$ and $K$. Each has the shape of the thing that it belongs to.
  - For a product $C = AB$, the gradient in $A$ is that in $C$ times $B^\top$, and the gradient in
    $B$ is $A^\top$ times that in $C$.
  - For the softmax, subtract from each row of the gradient in $A$ its average under that row's
    weights, then multiply by the weights. Remember the scale on the way to $Q$ and $K$.

mistakes:
  - id: diagonal-jacobian
    replace:
      A * (dA - average): A * (1 - A) * dA
    message: Your softmax goes backwards like a sigmoid, as though each score changed only its own
      weight.
    hints:
      - If one weight of a row rises, what must the others do?
      - You have the terms with $j = k$, and none of the rest.
      - Add up the effect of a score on every weight in its row.
  - id: softmax-skipped
    replace:
      A * (dA - average): dA
    message: Your gradient in the weights is used as the gradient in the scores. The softmax lies
      between them.
  - id: denominator-held-constant
    replace:
      A * (dA - average): A * dA
    message: Your softmax goes backwards as though its denominator were a constant.
    hints:
      - Does adding 1 to every score of a row change the output?
      - It does not, so each row of the gradient in the scores must add up to 0.
      - Include the term that comes from $-A_{ij} A_{ik}$.
  - id: unweighted-average
    replace:
      (A * dA).sum(: dA.mean(
    message: Your softmax step subtracts each row's plain mean. It should be weighted by $A$.
  - id: missing-scale
    replace:
      dS @ K / scale: dS @ K
      dS.T @ Q / scale: dS.T @ Q
    message: Your `dV` is right, but `dQ` and `dK` are $\sqrt{d_k}$ times too large.
    hints:
      - What is the derivative of a score in one entry of its query?
      - The forward pass divided by a constant, and the backward pass does not.
      - Divide both gradients by the same constant.
  - id: scaled-by-value-width
    replace:
      Q.shape[1]: V.shape[1]
    message: Your scale uses the width of the values. It should use that of the queries and keys.
  - id: mask-ignored
    replace:
      'if causal:': 'if False:'
    message: Your gradients are those of attention with no mask, even when `causal` is true.
  - id: always-masked
    replace:
      'if causal:': 'if True:'
      np.tri(len(Q),: np.tri(len(Q), len(K),
    message: Your code hides the later keys even when `causal` is false.
  - id: overflow
    replace:
      S - S.max(axis=1, keepdims=True): S
    message: Your gradients are right for ordinary scores, but are not finite for very large ones.
      Subtract each row's largest visible score before the exponential.

alternatives:
  - |
    import numpy as np

    def attention_backward(Q, K, V, G, causal):
        dQ, dK, dV = np.zeros_like(Q), np.zeros_like(K), np.zeros_like(V)
        c = K.shape[1] ** -0.5
        for i, (q, g) in enumerate(zip(Q, G)):
            end = i + 1 if causal else len(K)
            s = c * K[:end] @ q
            a = np.exp(s - max(s))
            a /= a.sum()
            ds = (np.diag(a) - np.outer(a, a)) @ V[:end] @ g
            dQ[i] = c * ds @ K[:end]
            dK[:end] += c * np.outer(ds, q)
            dV[:end] += np.outer(a, g)
        return dQ, dK, dV
  - |
    import numpy as np

    def attention_backward(Q, K, V, G, causal):
        root = len(Q[0]) ** 0.5
        S = np.einsum("id,jd->ij", Q / root, K)
        if causal:
            S += np.triu(np.full(S.shape, -1e9), 1)
        A = np.exp(S - np.logaddexp.reduce(S, axis=1)[:, None])
        D = np.einsum("ic,ic->i", G, A @ V)
        dS = A * (G @ V.T - D[:, None]) / root
        return dS @ K, dS.T @ Q, A.T @ G

explanation: |
  The last product gives $A^\top G$ for the values and $H = G V^\top$ for the weights. The softmax
  turns that into

  $$
  \frac{\partial L}{\partial S_{ik}} = A_{ik} \left( H_{ik} - \sum_j A_{ij} H_{ij} \right)
  $$

  So a score's gradient compares its value with the mixture that the query already receives. The
  first product then hands it to the queries and the keys.

  The mask needs no backward step of its own. A hidden entry has $A_{ik} = 0$, and that factor
  already makes its gradient 0.

in_libraries: |
  Autograd gives the same gradients for `torch.nn.functional.scaled_dot_product_attention(Q, K, V,
  is_causal=causal)`, which divides by $\sqrt{d_k}$ unless you pass a `scale`. It also accepts
  leading axes for the batch and the heads.

follow_ups:
  - question: Can you find $\sum_j A_{ij} H_{ij}$ without holding a whole row of $A$?
    answer: It equals the dot product of row $i$ of $G$ with row $i$ of $Y$. FlashAttention uses
      this to run the backward pass one block of keys at a time.
  - question: The rows of `dK` always add up to the zero vector. Why?
    answer: Adding one vector to every key shifts all the scores of a query by the same amount, and
      the softmax ignores that. So a bias that is added to all these keys gets no gradient.

symbols:
  - name: m
    domain: count
  - name: a
    indexed: m
    domain: distribution
  - name: h
    indexed: m

steps:
  - id: softmax
    title: Back through the softmax
    prompt: Take one query, with scores $s_j$ and weights $a_j$, and let
      $h_j = \partial L / \partial a_j$. Write $\partial L / \partial s_k$ in terms of $a$ and $h$,
      with a sum over $j$.
    answer: a_k * (h_k - \sum_{j=1}^{m} a_j h_j)
    hints:
      - The score $s_k$ changes every weight, so the chain rule has a term for each $j$.
      - Each term is $h_j a_j (\delta_{jk} - a_k)$.
      - The part with $\delta_{jk}$ leaves one term. Take $a_k$ out of the other part.
    mistakes:
      - id: diagonal-jacobian
        answer: a_k * (1 - a_k) * h_k
        message: This is the term with $j = k$ alone. The score lowers the other weights too.
      - id: denominator-held-constant
        answer: a_k * h_k
        message: This treats the denominator of the softmax as a constant.
  - id: values
    title: The gradient in the values
    prompt: Now take all the queries at once. From $Y = AV$, write $\partial L / \partial V$ in terms
      of $A$ and $G$.
    symbols:
      - {name: n, domain: count}
      - {name: m, domain: count}
      - {name: d_k, spellings: [d, dk], domain: count}
      - {name: d_v, domain: count}
      - {name: Q, indexed: [n, d_k]}
      - {name: K, indexed: [m, d_k]}
      - {name: V, indexed: [m, d_v]}
      - {name: G, spellings: [dY], indexed: [n, d_v]}
      - {name: A, indexed: [n, m], domain: distribution, also_equals: softmax(Q K^T / sqrt(d_k))}
      - {name: H, spellings: [dA], indexed: [n, m], equals: G V^T}
      - {name: D, spellings: [dS], indexed: [n, m], also_equals: A ⊙ (H - rowsum(A ⊙ H))}
    answer: A^T G
    hints:
      - This is a dense layer, with $A$ as its input and $V$ as its weights.
      - One value reaches the output of every query, so the sum runs over the queries.
      - The query is the row of both $A$ and $G$, and the result has the shape of $V$.
  - id: scores
    title: The gradient in the scores
    prompt: Let $H = \partial L / \partial A = G V^\top$. Write $\partial L / \partial S$ in terms of
      $A$ and $H$. Type a product of entries as `\odot`, or as `*` in NumPy, and the sum of each row
      as `M.sum(axis=1, keepdims=True)`.
    answer: A * (H - (A * H).sum(axis=1, keepdims=True))
    hints:
      - Each row is the first step again.
      - Its sum over $j$ gives one number for each row.
      - Keep those numbers as a column, so that each is subtracted from its own row.
    mistakes:
      - id: diagonal-jacobian
        answer: A ⊙ (1 - A) ⊙ H
        message: This lets each score change only its own weight. It lowers the others in its row too.
      - id: wrong-axis
        answer: A * (H - (A * H).sum(axis=0))
        message: This sums over the queries, but the softmax runs over the keys.
  - id: keys
    title: The gradient in the keys
    prompt: Let $D = \partial L / \partial S$. Write $\partial L / \partial K$ in terms of $D$, $Q$
      and $d_k$.
    answer: D^T Q / sqrt(d_k)
    hints:
      - Which scores does one key take part in?
      - Key $j$ takes part in column $j$ of $S$, once with each query.
      - Sum over the queries with a matrix product, and keep the scale of the scores.
    mistakes:
      - id: missing-scale
        answer: D^T Q
        message: The scores were divided by a constant, which their derivatives keep.
