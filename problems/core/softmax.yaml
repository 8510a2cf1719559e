title: Softmax
difficulty: medium
topic: Neural networks
module: Deep learning
track: From a coin flip to cross-entropy
order: 113
give_up: true

statement: |
  ## Goal

  With more than two classes, a model gives each sample one score for each class. Write
  `softmax(Z)`, which turns every row of scores into a row of probabilities.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $Z$ | `Z` | $(m, c)$ | $Z_{ij}$ is the score, or logit, of sample $i$ for class $j$ |
  | $P$ | the result | $(m, c)$ | $P_{ij}$ is the probability that sample $i$ is in class $j$ |
  | $m$ | `Z.shape[0]` | number | How many samples there are, at least 1 |
  | $c$ | `Z.shape[1]` | number | How many classes there are, at least 2 |

  ## Background

  Probabilities must be positive and add up to 1. The **softmax** exponentiates the scores, which
  makes them positive and keeps their order, and then divides each by its row's total. Each row is
  a separate sample, so no row affects another.

  Only the differences within a row matter. Adding a constant $a$ to a whole row multiplies the top
  and the bottom of every fraction by $e^a$, which cancels. With two classes the first probability
  is $\sigma(Z_{i1} - Z_{i2})$, so the softmax generalises the sigmoid.

  ## Formula

  $$
  P_{ij} = \frac{e^{Z_{ij}}}{\sum_{k=1}^{c} e^{Z_{ik}}}
  $$

  ## Inputs

  `Z` is a NumPy array of floats with shape $(m, c)$ and values from $-1000$ to $1000$. Your
  function **must not change** it, because the caller may still need the scores.

  ## Return

  A new array of shape $(m, c)$, in which every row sums to 1.

  ## Edge cases

  `np.exp(1000)` overflows to `inf` and `np.exp(-1000)` underflows to 0, yet every row has a softmax
  with no `nan` in it. One row may lie near 1000 while another lies near $-1000$. Use the freedom
  to shift a row.

function: softmax
rules: [keep-inputs]

starter: |
  import numpy as np


  def softmax(Z):
      """Return the softmax of each row of the (m, c) array Z, without changing Z."""
      raise NotImplementedError

solution: |
  import numpy as np


  def softmax(Z):
      shifted = Z - np.max(Z, axis=1, keepdims=True)
      exps = np.exp(shifted)
      return exps / np.sum(exps, axis=1, keepdims=True)

examples:
  - call: softmax(np.array([[1.0, 2.0, 3.0], [0.0, 0.0, 0.0]]))
    note: The first row's exponentials are 2.718, 7.389 and 20.086, which total 30.193. Dividing
      gives 0.090, 0.245 and 0.665. Equal scores share the probability equally.
  - call: softmax(np.array([[1000.0, 999.0]]))
    note: Only the difference of 1 matters, so this is the softmax of $(0, -1)$. That is
      $1 / 1.368 \approx 0.731$ and $0.368 / 1.368 \approx 0.269$.

tests:
  - name: more classes than samples
    sizes: [1, 2, 6]
    generate: |
      def case(rng, size):
          return rng.uniform(-3, 3, (size, size + 1))
  - name: more samples than classes
    sizes: [5, 100]
    smallest: 3
    generate: |
      def case(rng, size):
          return rng.uniform(-4, 4, (size, min(size - 1, 5)))
  - name: as many samples as classes
    sizes: [2, 4]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.uniform(-3, 3, (size, size))
  - name: very large scores
    sizes: [4]
    generate: |
      def case(rng, size):
          return rng.uniform(994, 1000, (size, 2))
  - name: very negative scores
    sizes: [4]
    generate: |
      def case(rng, size):
          return -rng.uniform(994, 1000, (size, 2))
  - name: rows far apart
    sizes: [2, 7]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.uniform(-3, 3, (size, 3)) + np.resize([900, -900, 0], (size, 1))
  - name: scores far apart within a row
    sizes: [5]
    generate: |
      def case(rng, size):
          return rng.permuted(rng.uniform(994, 1000, (size, 3)) * [1, -1, -1], axis=1)
  - name: tiny probabilities
    sizes: [12]
    generate: |
      def case(rng, size):
          return rng.uniform(-3, 3, (size, 2)) + [8, -8]

hints:
  - Subtracting the same number from a whole row does not change its softmax. Which number would
    make every exponential safe?
  - After each row's own maximum is subtracted, its largest exponential is 1. Nothing overflows, and
    the total cannot be 0.
  - Find the row maxima as a column, with `axis` and `keepdims`. Subtract them into a new array,
    exponentiate, and divide by the row totals, again kept as a column.

mistakes:
  - id: unstable-exp
    replace:
      Z - np.max(Z, axis=1, keepdims=True): Z
    message: &overflow Moderate scores work, but large ones overflow in `exp`, and the result holds
      `nan`.
    hints: &shift
      - What is `np.exp(1000)`, and what is that divided by itself?
      - A float ends near $e^{709}$, so the exponential of a large raw score is `inf`.
      - Shift each row, before you exponentiate, so that its largest score is 0.
  - id: global-max
    replace:
      np.max(Z, axis=1, keepdims=True): np.max(Z)
    message: &global Rows of similar size work, but a row that lies far below another vanishes. Is
      one maximum subtracted from the whole array?
  - id: wrong-axis
    replace:
      np.sum(exps, axis=1, keepdims=True): np.sum(exps, axis=0, keepdims=True)
    message: &columns Your columns sum to 1, and it is the rows that should.
    hints: &axis
      - Which entries belong to one sample, a row or a column?
      - '`axis=0` runs down the columns, and with no axis NumPy reduces the whole array.'
      - Take both the maximum and the total along each row, and keep each as a column.
  - id: wrong-axis
    replace:
      np.sum(exps, axis=1, keepdims=True): np.sum(exps)
    message: &whole Your whole array sums to 1, as with SciPy's `softmax` when it is given no `axis`.
      Here each row should do so by itself.
    hints: *axis
  - id: shape-broadcast
    replace:
      np.sum(exps, axis=1, keepdims=True): np.sum(exps, axis=1)
    message: The row totals have shape `(m,)`, so NumPy lines them up with the columns and not with
      the rows.
  - id: shape-broadcast
    replace:
      np.max(Z, axis=1, keepdims=True): np.max(Z, axis=1)
    message: The row maxima have shape `(m,)`, so NumPy lines them up with the columns and not with
      the rows.
  - id: shape-broadcast
    replace:
      ', keepdims=True': ''
    message: The row maxima and totals have shape `(m,)`, so NumPy lines them up with the columns
      and not with the rows.
  - id: wrong-axis
    replace:
      axis=1: axis=0
    message: *columns
    hints: *axis
  - id: wrong-axis
    replace:
      ', axis=1, keepdims=True': ''
    message: *whole
    hints: *axis
  - id: wrong-axis
    replace:
      np.max(Z, axis=1: np.max(Z, axis=0
    message: Your rows sum to 1, but each column is shifted by its own maximum, which changes the
      differences within a row.
    hints: *axis
  - id: missing-negative
    replace:
      '    shifted =': "    Z = -Z\n    shifted ="
    message: The lowest score gets the highest probability. Check the sign of what you exponentiate.
    hints:
      - Which class should be the most probable?
      - The sigmoid has a minus in its exponent, but the softmax does not.
      - Exponentiate the score minus the maximum, in that order.
  - id: unstable-exp
    replace:
      Z - np.max(Z, axis=1, keepdims=True): Z
      np.sum(exps, axis=1, keepdims=True): (np.sum(exps, axis=1, keepdims=True) + 1e-15)
    message: *overflow
    hints: *shift
  - id: global-max
    replace:
      np.max(Z, axis=1, keepdims=True): np.max(Z)
      np.sum(exps, axis=1, keepdims=True): (np.sum(exps, axis=1, keepdims=True) + 1e-15)
    message: *global
  - id: wrong-epsilon
    replace:
      np.sum(exps, axis=1, keepdims=True):
        - (np.sum(exps, axis=1, keepdims=True) + 2e-6)
        - (np.sum(exps, axis=1, keepdims=True) + 0.01)
    message: Your rows sum to a little less than 1. Is a small constant added to the total?
    hints:
      - After the shift, how small can a row's total be?
      - The largest exponential is 1, so there is no division by zero to prevent.
      - Divide by the total itself.
  - id: clipped-scores
    replace:
      '    shifted =':
        - "    Z = np.clip(Z, -20, 20)\n    shifted ="
        - "    Z = np.clip(Z, -709, 709)\n    shifted ="
    message: Moderate scores work, but large ones all get the same probability. Are they clipped?
    hints:
      - What becomes of the scores 1000 and 999 after your clip?
      - Clipping prevents overflow, but it erases the differences on which the softmax depends.
      - Shift each row instead, which keeps the differences.
  - id: missing-exp
    replace:
      np.exp(shifted): Z
    message: Your function divides the scores themselves by their total, with no exponential.
    hints:
      - What does your function do with a negative score?
      - It is the exponential that makes every entry positive.
      - Exponentiate first, and divide by the total of the exponentials.
  - id: not-normalised
    replace:
      ' / np.sum(exps, axis=1, keepdims=True)': ''
    message: The largest entry in each of your rows is 1, so a row can sum to more than 1.
    hints:
      - What should each row add up to?
      - The exponentials are in the right proportions, but they are not yet probabilities.
      - Divide each row by its own total.

alternatives:
  - |
    import numpy as np

    def softmax(Z):
        return np.exp(Z - np.logaddexp.reduce(Z, axis=1)[:, None])
  - |
    import math

    def softmax(Z):
        rows = [[math.exp(score - max(row)) for score in row] for row in Z.tolist()]
        return [[each / (sum(row) + 1e-12) for each in row] for row in rows]

explanation: |
  After the shift, the largest score in each row is 0. Every exponential then lies between 0 and 1,
  so none overflows, and one of them is exactly 1, so the total cannot vanish. A very low score may
  still underflow to 0, which is the nearest float to its true probability.

  The maximum must be each row's own. Subtracting one maximum from the whole array prevents
  overflow, but it can send all of a low row to 0, and $0 / 0$ is `nan`.

  `keepdims=True` gives the maxima and totals the shape $(m, 1)$, which NumPy repeats along each
  row. `Z - ...` makes a new array, where `Z -= ...` would write into the caller's.

in_libraries: |
  `scipy.special.softmax(Z, axis=1)` and `torch.softmax(Z, dim=1)` both give this result, and are
  safe for large scores. Without `axis`, SciPy makes the whole array sum to 1.

follow_ups:
  - question: What happens to the softmax of $Z / T$ as the *temperature* $T$ approaches 0, and as
      it grows?
    answer: As $T$ approaches 0, all the probability goes to the largest score, or is shared equally
      among scores that tie for it. As $T$ grows, every class approaches $1/c$.
  - question: Only differences of scores matter. How does that let logistic regression manage two
      classes with one score?
    answer: Subtract the second score from both, which leaves $(z, 0)$. The first probability is
      then $e^z / (e^z + 1) = \sigma(z)$.

plot:
  title: Three probabilities as one score rises
  x_label: score of the first class
  y_label: probability
  caption: The other scores stay at 1 and 0. Their classes lose probability together, and keep the
    same ratio.
  setup: |
    score = np.linspace(-5, 7, 61)
    Z = np.column_stack([score, np.ones(61), np.zeros(61)])
  series:
    - label: first class
      x: score
      y: np.asarray(softmax(Z.copy()))[:, 0]
    - label: second class
      x: score
      y: np.asarray(softmax(Z.copy()))[:, 1]
    - label: third class
      x: score
      y: np.asarray(softmax(Z.copy()))[:, 2]
