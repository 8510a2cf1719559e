title: Cross-entropy from logits
difficulty: hard
topic: Neural networks
module: Deep learning
track: From a coin flip to cross-entropy
order: 116
give_up: true

statement: |
  ## Goal

  Write `cross_entropy_from_logits(logits, labels)`, which goes straight from a network's raw scores
  to the cross-entropy. It must be exact, with no epsilon, however wrong the network is.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $z_{ij}$ | `logits[i, j]` | $(m, c)$ | The score of sample $i$ for class $j$ |
  | $y_i$ | `labels[i]` | $(m,)$ | The true class of sample $i$, from 0 to $c - 1$ |
  | $m$ | `logits.shape[0]` | number | How many samples there are, at least 1 |
  | $c$ | `logits.shape[1]` | number | How many classes there are, at least 2 |

  ## Background

  The obvious method is a softmax followed by a logarithm. Try it on the scores $(0, 1000)$ when the
  first class is the true one. Its probability is about $e^{-1000}$, which underflows to 0, so the
  loss comes out infinite. An epsilon of `1e-15` gives 34.5 instead. The true loss is 1000.

  That tiny probability need never be formed, because the logarithm undoes the softmax's
  exponential. For one row $z$ with true class $y$,

  $$
  -\log \frac{e^{z_y}}{\sum_j e^{z_j}} = \log \sum_j e^{z_j} - z_y .
  $$

  The first term is called **logsumexp**. It can still overflow, but a factor $e^a$ can be taken out
  of the sum, for any number $a$ that you choose:

  $$
  \operatorname{logsumexp}(z) = a + \log \sum_j e^{z_j - a}
  $$

  ## Formula

  $$
  L = \frac{1}{m} \sum_{i=1}^{m} \left[ \operatorname{logsumexp}(z_i) - z_{i,\,y_i} \right]
  $$

  ## Inputs

  `logits` is a NumPy array of floats with shape $(m, c)$ and values from $-1000$ to $1000$.
  `labels` is an array of $m$ integers. Use NumPy only: SciPy's `logsumexp` is what you are writing.

  ## Return

  One float, not rounded.

  ## Edge cases

  The true class may lie 2000 below the best score in its row, and one row may lie far below
  another. The result must be finite and right in both cases.

function: cross_entropy_from_logits

starter: |
  import numpy as np


  def cross_entropy_from_logits(logits, labels):
      """Return the mean cross-entropy of the softmax of the logits, as a float.

      logits: (m, c) raw scores.
      labels: (m,) class numbers, from 0 to c - 1.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def cross_entropy_from_logits(logits, labels):
      shifted = logits - np.max(logits, axis=1, keepdims=True)
      totals = np.sum(np.exp(shifted), axis=1, keepdims=True)
      log_probs = shifted - np.log(totals)
      chosen = log_probs[np.arange(len(labels)), labels]
      return float(-np.mean(chosen))

examples:
  - call: cross_entropy_from_logits(np.array([[1.0, 2.0, 3.0], [0.0, 0.0, 0.0]]), np.array([2, 0]))
    note: The first row costs $\log(e + e^2 + e^3) - 3 = 0.4076$, and the second costs
      $\log 3 - 0 = 1.0986$. Their mean is 0.7531.
  - call: cross_entropy_from_logits(np.array([[0.0, 1000.0]]), np.array([0]))
    note: With $a = 1000$, logsumexp is $1000 + \log(e^{-1000} + 1) \approx 1000$. The true class's
      score is 0, so the loss is 1000.

tests:
  - name: more classes than samples
    sizes: [1, 2, 6]
    generate: |
      def case(rng, size):
          return rng.uniform(-3, 3, (size, size + 1)), rng.integers(0, size + 1, size)
  - name: more samples than classes
    sizes: [5, 100]
    smallest: 3
    generate: |
      def case(rng, size):
          c = min(size - 1, 5)
          return rng.uniform(-3, 3, (size, c)), rng.permutation(np.arange(size) % c)
  - name: as many samples as classes
    sizes: [4]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.uniform(-3, 3, (size, size)), rng.integers(0, size, size)
  - name: very large scores
    sizes: [4]
    generate: |
      def case(rng, size):
          return rng.uniform(994, 1000, (size, 2)), rng.integers(0, 2, size)
  - name: very negative scores
    sizes: [4]
    generate: |
      def case(rng, size):
          return -rng.uniform(994, 1000, (size, 2)), rng.integers(0, 2, size)
  - name: rows far apart
    sizes: [2, 7]
    smallest: 2
    generate: |
      def case(rng, size):
          offsets = np.resize([900, -900, 0], (size, 1))
          return rng.uniform(-3, 3, (size, 3)) + offsets, rng.integers(0, 3, size)
  - name: the true class is very unlikely
    sizes: [5]
    generate: |
      def case(rng, size):
          labels = rng.integers(0, 2, size)
          return rng.uniform(20, 40, (size, 2)) * (1 - 2 * np.eye(2)[labels]), labels
  - name: the true class's probability underflows
    sizes: [1, 5]
    generate: |
      def case(rng, size):
          labels = rng.integers(0, 3, size)
          signs = 2 * np.eye(3)[(labels + 1) % 3] - 1
          return rng.uniform(900, 1000, (size, 3)) * signs, labels
  - name: confident and right
    sizes: [4]
    generate: |
      def case(rng, size):
          labels = rng.integers(0, 2, size)
          return rng.uniform(900, 1000, (size, 2)) * (2 * np.eye(2)[labels] - 1), labels

probes:
  - cross_entropy_from_logits(np.array([[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]]), np.array([0, 2]))
  - cross_entropy_from_logits(np.array([[-500.0, 500.0]]), np.array([0]))

hints:
  - Stay with logarithms throughout. The only log that you need is that of each row's total.
  - Choose $a$ to be the row's own maximum. The total then lies between 1 and $c$, where its
    logarithm is safe.
  - Subtract each row's maximum, and take the log of the sum of the exponentials along the row.
    Subtract the true class's score, shifted in the same way, and average over the rows.

mistakes:
  - id: unstable-exp
    replace:
      logits - np.max(logits, axis=1, keepdims=True): logits
    message: &overflow Moderate scores work, but large ones overflow in `exp`.
    hints: &shift
      - What is `np.exp(1000)`?
      - A float ends near $e^{709}$, so the total is `inf` before its logarithm can shrink it.
      - Take each row's maximum out of the sum, as the background shows.
  - id: global-max
    replace:
      np.max(logits, axis=1, keepdims=True): np.max(logits)
    message: Rows of similar size work, but a row that lies far below another vanishes. Is one
      maximum subtracted from the whole array?
  - id: wrong-epsilon
    replace:
      shifted - np.log(totals):
        - np.log(np.exp(shifted) / totals + 1e-323)
        - np.log(np.exp(shifted) / totals + 1e-5)
    message: Your loss stops growing when the true class is very unlikely. Is an epsilon or a clip
      standing in for its probability?
    hints:
      - What is the most that one sample can cost in your code? What does the second example cost?
      - An epsilon hides the underflow, but the true probability is lost all the same.
      - Subtract the true class's score from logsumexp, so that no probability is formed.
  - id: underflow
    replace:
      shifted - np.log(totals): np.log(np.exp(shifted) / totals)
    message: When the true class is far behind, its probability becomes 0 before its logarithm is
      taken.
    hints:
      - What probability does the softmax give to the true class in the second example?
      - A float below about $e^{-745}$ is 0, even when the softmax itself is computed safely.
      - Subtract the true class's score from logsumexp, so that no probability is formed.
  - id: wrong-axis
    replace:
      axis=1: axis=0
    message: &columns Your scores are normalised down the columns, and each sample is a row.
    hints: &axis
      - Which entries belong to one sample, a row or a column?
      - '`axis=0` runs down the columns, and with no axis NumPy reduces the whole array.'
      - Take both the maximum and the total along each row.
  - id: wrong-axis
    replace:
      ', axis=1, keepdims=True': ''
    message: &whole Your total runs over the whole array, and each row needs its own.
    hints: *axis
  - id: wrong-axis
    replace:
      np.exp(shifted), axis=1, keepdims=True: np.exp(shifted)
    message: *whole
    hints: *axis
  - id: wrong-axis
    replace:
      np.exp(shifted), axis=1: np.exp(shifted), axis=0
    message: *columns
    hints: *axis
  - id: wrong-axis
    replace:
      np.max(logits, axis=1: np.max(logits, axis=0
    message: Each column is shifted by its own maximum, which changes the differences within a row.
    hints: *axis
  - id: shape-broadcast
    replace:
      np.arange(len(labels)), labels: ':, labels'
    message: Every row is scored against every sample's label, which makes an $(m, m)$ table in
      place of $m$ entries.
    hints:
      - What is the shape of the scores that you select?
      - A `:` takes every row for each label. Only two flat arrays of indices are read in pairs.
      - Index with an array of row numbers beside the labels, both of shape `(m,)`.
  - id: shape-broadcast
    replace:
      np.max(logits, axis=1, keepdims=True): np.max(logits, axis=1)
    message: The row maxima have shape `(m,)`, so NumPy lines them up with the columns and not with
      the rows.
  - id: shape-broadcast
    replace:
      np.exp(shifted), axis=1, keepdims=True: np.exp(shifted), axis=1
    message: The row totals have shape `(m,)`, so NumPy lines them up with the columns and not with
      the rows.
  - id: unstable-exp
    replace:
      logits - np.max(logits, axis=1, keepdims=True): logits
      shifted - np.log(totals): np.log(np.exp(shifted) / totals)
    message: *overflow
    hints: *shift
  - id: extra-softmax
    replace:
      '    shifted =': |2-
            logits = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
            shifted =
    message: Your result is the loss after two softmaxes. The formula with logsumexp already holds
      one.
    hints:
      - Where in the formula is the softmax?
      - Logsumexp minus a score is already the negative log of a softmax.
      - Apply the formula to the raw scores.
  - id: wrong-axis
    replace:
      -np.mean(chosen): np.mean(np.logaddexp.reduce(logits) - logits[range(len(labels)), labels])
    message: *columns
    hints: *axis
  - id: wrong-log-base
    replace:
      np.log(totals): np.log2(totals)
    message: The logarithm of each row's total is taken in base 2, so it does not undo `exp`.
  - id: wrong-log-base
    replace:
      np.log(totals): np.log10(totals)
    message: The logarithm of each row's total is taken in base 10, so it does not undo `exp`.
  - id: half-shifted
    replace:
      shifted - np.log(totals): logits - np.log(totals)
    message: Each row's cost is too small by that row's maximum. Is the maximum taken out of the sum
      and never put back?
    hints: &half
      - In the identity for logsumexp, how many times does $a$ appear?
      - The shift cancels only if both terms have it, or neither.
      - Either add the maximum back and use the raw score, or leave it out and use the shifted one.
  - id: half-shifted
    replace:
      shifted - np.log(totals): 2 * shifted - logits - np.log(totals)
    message: Each row's cost is too large by that row's maximum. Is the maximum added back while the
      true class's score stays shifted?
    hints: *half
  - id: logits-as-probabilities
    replace:
      shifted - np.log(totals): np.log(logits)
    message: The raw scores go into the logarithm as though they were probabilities.
    hints: &normalise
      - What happens to your loss when 5 is added to every score in a row? What should happen?
      - A score means something only in comparison with the others in its row.
      - Subtract the true class's score from the row's logsumexp.
  - id: missing-logsumexp
    replace:
      shifted - np.log(totals): logits
    message: Your loss uses the true class's score alone, and ignores the other classes.
    hints: *normalise
  - id: clipped-scores
    replace:
      '    shifted =':
        - "    logits = np.clip(logits, -50, 50)\n    shifted ="
        - "    logits = np.clip(logits, -709, 709)\n    shifted ="
    message: Moderate scores work, but large ones are treated as though they were equal. Are they
      clipped?
    hints:
      - What becomes of the scores 1000 and 999 after your clip?
      - Clipping prevents overflow, but it erases the differences on which the loss depends.
      - Shift each row instead, which keeps the differences.

alternatives:
  - |
    import numpy as np

    def cross_entropy_from_logits(logits, labels):
        true_scores = np.take_along_axis(logits, labels[:, None], axis=1).ravel()
        return (np.logaddexp.reduce(logits, axis=1) - true_scores).mean()
  - |
    import math

    def cross_entropy_from_logits(logits, labels):
        total = 0.0
        for row, label in zip(logits.tolist(), labels):
            top = max(row)
            total += top + math.log(sum(math.exp(z - top) for z in row)) - row[label]
        return total / len(labels)

explanation: |
  With $a$ as the row's maximum, one exponential is exactly 1 and none is larger, so the total lies
  between 1 and $c$. Some terms may underflow, but they are too small to change it. The true class's
  score is subtracted directly, so nothing is lost when its own exponential underflows.

  That is why $\operatorname{logsumexp}(z) - z_y$ beats $-\log \operatorname{softmax}(z)_y$. The
  second form squeezes the answer through a probability, which cannot be smaller than about
  $e^{-745}$. An epsilon makes the loss finite but flat, so the samples that are most wrong would
  get no gradient at all. Deep learning libraries take logits in their loss functions for this
  reason.

in_libraries: |
  This is PyTorch's `F.cross_entropy(logits, labels)`, which is `F.log_softmax` followed by
  `F.nll_loss`. SciPy has the parts, as `scipy.special.logsumexp` and `log_softmax`. Give them
  `axis=1`, or they work on the whole array.

follow_ups:
  - question: Show that the gradient of one row's cost is $\operatorname{softmax}(z)$ minus the
      one-hot label. Where have you seen that before?
    answer: The derivative of $\log \sum_j e^{z_j}$ in $z_k$ is $e^{z_k} / \sum_j e^{z_j}$, the
      softmax. That of $z_y$ is 1 at the true class and 0 elsewhere. This is prediction minus label,
      like the log loss's $p - y$.
  - question: Show that logsumexp lies between $\max_j z_j$ and $\max_j z_j + \log c$.
    answer: With $a$ as the maximum, one term of the sum is $e^a$ and none is larger. The sum
      therefore lies between $e^a$ and $c \, e^a$. Take logarithms of all three.

plot:
  title: The cost as the true class falls behind
  x_label: lead of the wrong class
  y_label: loss
  caption: The exact loss keeps rising in a straight line. With an epsilon of `1e-15` it would level
    off at 34.5.
  setup: lead = np.linspace(-20, 80, 101)
  series:
    - label: two classes
      x: lead
      y: '[cross_entropy_from_logits(np.array([[0.0, z]]), np.array([0])) for z in lead]'
