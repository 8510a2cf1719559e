title: Attention with an online softmax
difficulty: hard
topic: Attention
module: Efficiency
track: Inference
order: 1003
give_up: true

statement: |
  ## Goal

  Write `attend_block(scores, V, peak, total, weighted)`, which folds one more block of keys into a
  running computation of attention.

  ## Background

  Attention over $t$ tokens has $t^2$ scores, too many to store for a long text. FlashAttention
  reads the keys a block at a time and throws each block's scores away. The difficulty is that a
  stable softmax subtracts the largest score, which is not known until the end. An **online**
  softmax subtracts the largest so far, and corrects its sums when a larger one arrives.

  ## The state

  For each of $n$ queries, three things summarise the scores $s_j$ and values $v_j$ seen so far.

  | In code | Shape | For one query | Before any key |
  | --- | --- | --- | --- |
  | `peak` | $(n,)$ | $m = \max_j s_j$ | `-inf` |
  | `total` | $(n,)$ | $\ell = \sum_j e^{s_j - m}$ | 0 |
  | `weighted` | $(n, d)$ | $w = \sum_j e^{s_j - m} v_j$ | zeros |

  After the last block, the caller divides $w$ by $\ell$ to get the output of attention. You do not.

  ## Inputs

  The state, and a block of $b \ge 1$ new keys: `scores` has shape $(n, b)$ and is already scaled,
  and `V` has shape $(b, d)$. All are float arrays.

  ## Return

  The tuple `(peak, total, weighted)` that the table defines for the old and new keys together.
  Leave the arguments unchanged.

  ## Edge cases

  - Scores may be in the thousands, of either sign.
  - A masked key has the score `-inf`, and adds nothing.
  - A query whose keys have **all** been masked so far keeps the state in the last column, with no
    `nan`.

function: attend_block
rules: [keep-inputs]

starter: |
  import numpy as np


  def attend_block(scores, V, peak, total, weighted):
      """Return (peak, total, weighted) after one more block of keys."""
      raise NotImplementedError

solution: |
  import numpy as np


  def attend_block(scores, V, peak, total, weighted):
      new_peak = np.maximum(peak, scores.max(axis=1))
      shift = np.nan_to_num(new_peak)  # finite, because -inf minus -inf is nan
      rescale = np.exp(peak - shift)
      weights = np.exp(scores - shift[:, None])
      new_total = rescale * total + weights.sum(axis=1)
      new_weighted = rescale[:, None] * weighted + weights @ V
      return new_peak, new_total, new_weighted

setup: |
  def empty_state(n, d):
      return np.full(n, -np.inf), np.zeros(n), np.zeros((n, d))

  def draw_block(rng, n):
      """A block and a state, in which the peak rises for even rows and stays for odd ones."""
      scores = rng.normal(size=(n, n + 1))
      peak = scores.max(axis=1) - rng.uniform(0.5, 2, n) * (-1) ** np.arange(n)
      return scores, rng.normal(size=(n + 1, 2)), peak, rng.uniform(1, 3, n), rng.normal(size=(n, 2))

examples:
  - call: attend_block(np.array([[1.0, 1.0]]), np.array([[2.0], [4.0]]), *empty_state(1, 1))
    note: This is a first block. Both weights are $e^0 = 1$, so the total is 2 and the weighted sum
      is 6.
  - call: attend_block(np.array([[2.0]]), np.array([[10.0]]), np.array([1.0]), np.array([2.0]), np.array([[6.0]]))
    note: A larger score follows. The two old keys now weigh $e^{-1}$ each, so the total is
      $2/e + 1$ and the weighted sum is $6/e + 10$.
  - call: attend_block(np.array([[-np.inf], [3.0]]), np.array([[5.0]]), *empty_state(2, 1))
    note: The key is masked for the first query, whose state stays empty.

tests:
  - name: peaks that rise and peaks that stay
    sizes: [1, 2, 3, 12]
    generate: |
      def case(rng, size):
          return draw_block(rng, size)
  - name: a first block with negative scores
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return -rng.uniform(1, 5, (size, 2)), rng.normal(size=(2, 3)), *empty_state(size, 3)
  - name: scores in the thousands
    sizes: [2, 4]
    generate: |
      def case(rng, size):
          scores, V, peak, total, weighted = draw_block(rng, size)
          offset = np.resize([2000.0, -2000.0], size)
          return scores + offset[:, None], V, peak + np.resize([2e3, -2e3, -2e3, 4e3], size), total, weighted
  - name: masked keys and wholly masked rows
    sizes: [1, 3, 5]
    generate: |
      def case(rng, size):
          scores, V, peak, total, weighted = draw_block(rng, size)
          scores[:2] = scores[:, 0] = peak[0] = -np.inf
          total[0] = weighted[0] = 0
          return scores, V, peak, total, weighted

hints:
  - The old sums were measured against the old peak. One factor for each query converts every old
    term to the new peak, so you do not need the old scores.
  - Find the new peak first. Convert the old sums, then add the block's terms, measured against the
    same new peak.
  - Where the new peak is still minus infinity, subtract any finite number in its place. Every
    exponential in that row is then 0. Return the true peak.

mistakes:
  - id: nothing-rescaled
    replace:
      np.exp(peak - shift): np.ones_like(peak)
    message: Your old sums are carried over as they are, even when the peak rises.
    hints:
      - In the second example, what does each old key weigh once the peak is 2?
  - id: total-not-rescaled
    replace:
      rescale * total: total
    message: Your weighted sum is converted to the new peak, but your total is not.
  - id: weighted-not-rescaled
    replace:
      rescale[:, None] * weighted: weighted
    message: Your total is converted to the new peak, but your weighted sum is not.
  - id: old-peak-forgotten
    replace:
      np.maximum(peak, scores.max(axis=1)): scores.max(axis=1)
    message: Your peak is the largest score of this block alone. It must cover the earlier keys too.
  - id: shared-peak
    replace:
      scores.max(axis=1): scores.max()
    message: Your code takes one maximum over the whole block. Each query needs its own.
  - id: masked-row-nan
    replace:
      np.nan_to_num(new_peak): new_peak
    message: A query with no visible key yet gets `nan`, which would spoil every later block.
    hints:
      - What is `-np.inf - (-np.inf)`?
      - In such a row, subtract a finite number in place of the peak.
  - id: divided-early
    replace:
      new_total, new_weighted: new_total, new_weighted / np.maximum(new_total, 1)[:, None]
    message: Your weighted sum is divided by the total. The caller does that once, at the end.

alternatives:
  - |
    import math
    import numpy as np

    def attend_block(scores, V, peak, total, weighted):
        m, l, w = peak.copy(), total.copy(), weighted.copy()
        for (i, j), s in np.ndenumerate(scores):
            if s > -math.inf:
                top = max(m[i], s)
                old, new = math.exp(m[i] - top), math.exp(s - top)
                m[i], l[i], w[i] = top, old * l[i] + new, old * w[i] + new * V[j]
        return m, l, w
  - |
    import numpy as np

    def attend_block(scores, V, peak, total, weighted):
        both = np.column_stack([peak, scores])
        m = both.max(axis=1)
        e = np.exp(both - np.where(np.isinf(m), 0, m)[:, None])
        sums = e[:, :1] * np.column_stack([total, weighted]) + e[:, 1:] @ np.insert(V, 0, 1, axis=1)
        return m, sums[:, 0], sums[:, 1:]

symbols:
  - name: b
    domain: count
  - name: s
    indexed: b
  - name: m
  - name: M
  - name: L
    domain: positive

steps:
  - id: factor
    title: The correction
    prompt: The peak moves from $m$ to $M$. By what factor must an old term $e^{s_j - m}$ be
      multiplied to become $e^{s_j - M}$?
    answer: exp(m - M)
    hints:
      - Divide the term that you want by the term that you have.
    mistakes:
      - id: inverted-factor
        answer: exp(M - m)
        message: This factor makes old terms grow when the peak rises. They should shrink.
  - id: total
    title: The new total
    prompt: The old total is $L$, and the new block has scores $s_1, \ldots, s_b$. Write the new
      total, measured against $M$.
    answer: exp(m - M) * L + sum(exp(s_j - M))
    hints:
      - Every old term takes the same factor, so their sum does too.
    mistakes:
      - id: total-not-rescaled
        answer: L + sum(exp(s_j - M))
        message: The old total is still measured against the old peak.

explanation: |
  Since $e^{s - M} = e^{s - m} e^{m - M}$, one factor converts both old sums from the peak $m$ to
  the peak $M$. No exponent is positive, so nothing overflows. On a first block the factor is
  $e^{-\infty} = 0$, and no special case is needed.

  The result is exact attention, up to rounding, for any size of block. The number of scores to
  compute is the same as before. The saving is that only one block of them exists at a time.

in_libraries: |
  `torch.nn.functional.scaled_dot_product_attention` gives `weighted / total[:, None]` for all the
  keys in one call, and its fused kernels work in blocks like this. It takes queries and keys and
  scales the scores itself. `peak + np.log(total)` is `scipy.special.logsumexp` of each row of scores.

follow_ups:
  - question: Two devices each handle half of the keys. How do you combine their states?
    answer: Take the larger peak $M$, multiply each device's two sums by its own $e^{m - M}$, and
      add them. The order of the blocks does not matter.
  - question: Can the final division be by a tiny total?
    answer: No. The key with the peak score adds $e^0 = 1$, so the total is at least 1 unless every
      key was masked. It is then exactly 0.
