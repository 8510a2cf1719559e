title: Expected calibration error
difficulty: hard
topic: Calibration
module: Model evaluation
track: Evaluation
order: 305
give_up: true

statement: |
  ## Goal

  Write `calibration_error(probs, labels, num_bins)`, which measures how far a classifier's
  confidence is from its accuracy.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $p_{ik}$ | `probs[i, k]` | `(m, c)` | The probability given to class $k$ for sample $i$ |
  | $y_i$ | `labels[i]` | `(m,)` | The true class, an integer from 0 to $c - 1$ |
  | $B$ | `num_bins` | number | How many bins of equal width cover 0 to 1, at least 1 |
  | $m_b$ | | `(B,)` | How many samples fall in bin $b$ |

  ## Background

  A model is *calibrated* if, of all the predictions that it makes with 80% confidence, 80% are
  right. No single prediction can show this, so we group predictions of similar confidence and
  check each group.

  A sample's *prediction* is the class with the largest probability in its row, and its
  *confidence* is that largest probability. This holds for two classes as well. The sample goes
  into the bin $b$, from 0 to $B - 1$, for which

  $$
  \frac{b}{B} < \text{confidence} \le \frac{b + 1}{B}
  $$

  ## Formula

  Let $\text{acc}_b$ be the share of the predictions in bin $b$ that are right, and
  $\text{conf}_b$ the mean of their confidences. The expected calibration error is

  $$
  \text{ECE} = \sum_{b=0}^{B-1} \frac{m_b}{m} \left| \text{acc}_b - \text{conf}_b \right|
  $$

  ## Inputs

  `probs` is a float array whose rows sum to 1, and `labels` is an integer array, with $m \ge 1$
  and $c \ge 2$. Each row has a single largest entry. `num_bins` is an integer.

  ## Return

  One float from 0 to 1, not rounded.

  ## Edge cases

  - An empty bin adds nothing.
  - A confidence exactly on an edge belongs to the **lower** bin, and a confidence of 1 to the last
    bin. The tests put a confidence on an edge only where a float holds that edge exactly, as it
    does 0.75, so you need not allow for rounding.

function: calibration_error

starter: |
  import numpy as np


  def calibration_error(probs, labels, num_bins):
      """Return the expected calibration error over bins of equal width, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def calibration_error(probs, labels, num_bins):
      confidences = np.max(probs, axis=1)
      is_right = np.argmax(probs, axis=1) == labels
      bins = np.ceil(confidences * num_bins) - 1
      error = 0.0
      for b in range(num_bins):
          inside = bins == b
          if np.any(inside):
              gap = np.mean(is_right[inside]) - np.mean(confidences[inside])
              error += np.mean(inside) * abs(gap)
      return float(error)

examples:
  - call: |-
      calibration_error(
          np.array([[0.9, 0.1], [0.2, 0.8], [0.85, 0.15], [0.4, 0.6]]), np.array([0, 0, 0, 1]), 4
      )
    note: The last bin holds the confidences 0.9, 0.8 and 0.85, of which two are right, so its gap
      is $|0.6667 - 0.85| = 0.1833$. The bin below holds 0.6, which is right, a gap of 0.4. The
      error is $0.75 \times 0.1833 + 0.25 \times 0.4 = 0.2375$.
  - call: calibration_error(np.array([[0.75, 0.25], [1.0, 0.0]]), np.array([0, 1]), 4)
    note: The confidence 0.75 is on an edge, so it goes in the lower bin, alone, with a gap of 0.25.
      The confidence 1 is wrong, a gap of 1. Each bin has half the weight, which gives 0.625.

setup: |
  def clear_rows(rng, size, classes, num_bins):
      """Rows in hundredths, each with one largest entry, which is on no bin's edge."""
      rows = []
      while len(rows) < size:
          row = rng.multinomial(100, rng.dirichlet(np.ones(classes))).tolist()
          if row.count(max(row)) == 1 and max(row) * num_bins % 100:
              rows.append(row)
      return np.array(rows) / 100

  def labels_for(rng, probs, is_right):
      classes = probs.shape[1]
      shifts = np.where(is_right, 0, rng.integers(1, classes, len(probs)))
      return (probs.argmax(axis=1) + shifts) % classes

tests:
  - name: several classes
    sizes: [2, 6, 17, 43, 90]
    generate: |
      def case(rng, size):
          classes = 3 if size < 8 else rng.integers(3, 7)
          num_bins = int(rng.choice([3, 5, 10, 15]))
          probs = clear_rows(rng, size, classes, num_bins)
          return probs, labels_for(rng, probs, rng.random(size) < 0.6), num_bins
  - name: two classes
    sizes: [3, 31]
    generate: |
      def case(rng, size):
          probs = clear_rows(rng, size, 2, 5)
          return probs, labels_for(rng, probs, rng.random(size) < 0.7), 5
  - name: one bin
    sizes: [13]
    generate: |
      def case(rng, size):
          probs = clear_rows(rng, size, 3, 1)
          return probs, labels_for(rng, probs, rng.random(size) < 0.5), 1
  - name: too confident in some bins and too cautious in others
    sizes: [19, 37]
    smallest: 2
    generate: |
      def case(rng, size):
          probs = clear_rows(rng, size, 3, 7)
          is_right = np.floor(probs.max(axis=1) * 7) % 2 == 1
          return probs, labels_for(rng, probs, is_right), 7
  - name: confidences on an edge
    sizes: [2, 11]
    smallest: 2
    generate: |
      def case(rng, size):
          rows = [[0.75, 0.125, 0.125], [0.1, 0.8, 0.1], [0.25, 0.25, 0.5], [0.3, 0.3, 0.4]]
          kinds = rng.permutation(np.arange(size) % 4)
          probs = np.array(rows)[kinds]
          return probs, labels_for(rng, probs, kinds % 3 == 0), 4
  - name: confidences of exactly 1
    sizes: [2, 9]
    generate: |
      def case(rng, size):
          is_certain = np.arange(size) % 2 == 0
          top = np.where(is_certain, 1, rng.uniform(0.81, 0.99, size))
          probs = np.column_stack([top, 1 - top])
          return probs, labels_for(rng, probs, ~is_certain), 4

hints:
  - Only two facts about a sample matter. They are its confidence, and whether its prediction is
    right.
  - Within a bin, average each of those first, and only then take the difference. A boolean mask
    selects the bin's samples.
  - Loop over the bins, with the lower edge left out and the upper edge included. Skip a bin if it
    is empty. Otherwise add its absolute gap, times its share of the samples.

mistakes:
  - id: bins-not-weighted
    replace:
      np.mean(inside) * abs(gap): abs(gap) / len(set(bins))
    message: Each bin's gap is right, but the occupied bins all count equally.
    hints: &weights
      - Should a bin with one sample matter as much as a bin with a thousand?
      - The error is an average over the samples, so a bin counts in proportion to its size.
      - Multiply each gap by the bin's share of all the samples, and add up the products.
  - id: bins-not-weighted
    replace:
      np.mean(inside) * abs(gap): abs(gap) / num_bins
    message: Each bin's gap is right, but every bin has the same weight, $1/B$.
    hints: *weights
  - id: missing-abs
    replace:
      abs(gap): gap
    message: &signed The gaps keep their signs, so too much confidence in one bin cancels too little
      in another.
    hints: &absolute
      - One bin is 0.2 too confident and another 0.2 too cautious. Is the model calibrated?
      - A gap in either direction is an error.
      - Take the absolute value of each bin's gap, before you add it to the total.
  - id: missing-abs
    replace:
      abs(gap): -gap
    message: *signed
    hints: *absolute
  - id: gap-for-each-sample
    replace:
      np.mean(is_right[inside]) - np.mean(confidences[inside]):
        np.mean(np.abs(is_right[inside] - confidences[inside]))
    message: Your code takes an absolute gap for each sample, so the bins make no difference.
    hints:
      - Ten predictions have confidence 0.8, and eight are right. What should the error be?
      - Right and wrong predictions within a bin are meant to offset one another.
      - Average within the bin first, and take the absolute value afterwards.
  - id: true-class-as-confidence
    replace:
      np.max(probs, axis=1): probs[np.arange(len(labels)), labels]
    message: Your confidence is the probability of the true class, which differs from ours when the
      prediction is wrong.
    hints:
      - A model gives 0.9 to the wrong class. How confident was it?
      - Confidence belongs to the model's own prediction, and does not depend on the label.
      - Take the largest probability in each row.
  - id: bin-centre-as-confidence
    replace:
      np.mean(confidences[inside]): (b + 0.5) / num_bins
    message: Each bin's accuracy is compared with the middle of the bin.
    hints:
      - With a single bin, should it matter whether the confidences are all 0.6 or all 0.99?
      - The samples in a bin need not be centred in it.
      - Use the mean of their own confidences.
  - id: edge-in-upper-bin
    replace:
      np.ceil(confidences * num_bins) - 1:
        np.minimum(np.floor(confidences * num_bins), num_bins - 1)
    message: A confidence exactly on an edge goes into the bin above it.
    hints: &edges
      - With four bins, which should hold 0.75, and which should hold 1?
      - Rounding down includes a bin's lower edge, as `np.histogram` and `np.digitize` do by
        default. Here a bin includes its upper edge.
      - Test with `<` at the lower edge, and with `<=` at the upper one.
  - id: certainty-dropped
    replace:
      np.ceil(confidences * num_bins) - 1: np.floor(confidences * num_bins)
    message: A confidence on an edge goes into the bin above it, and a confidence of 1 into no bin
      at all.
    hints: *edges
  - id: empty-bin
    replace:
      if np.any(inside): if True
    message: An empty bin makes your result `nan`.
    hints:
      - What is the mean of an empty array?
      - It is `nan`, and a weight of 0 does not remove it from the sum.
      - Skip any bin that holds no samples.
  - id: positive-class-as-confidence
    replace:
      '    bins =': |2-
            if probs.shape[1] == 2:
                confidences, is_right = np.maximum(probs[:, 1], 1e-300), labels == 1
            bins =
    message: With two classes your code bins the probability of a 1, as scikit-learn's
      `calibration_curve` does. Here the confidence is always the largest probability in the row.
    hints:
      - How confident is a model that gives the two classes 0.9 and 0.1?
      - It predicts class 0 with a confidence of 0.9, and belongs in the bin for 0.9.
      - Treat two classes like any other number of them.

alternatives:
  - |
    import numpy as np

    def calibration_error(probs, labels, num_bins):
        confidences = probs.max(axis=1)
        bins = np.digitize(confidences, np.linspace(0, 1, num_bins + 1), right=True)
        surplus = np.bincount(bins, weights=confidences - (probs.argmax(axis=1) == labels))
        return np.abs(surplus).sum() / len(labels)
  - |
    def calibration_error(probs, labels, num_bins):
        samples = [(max(row), row.index(max(row)) == y) for row, y in zip(probs.tolist(), labels)]
        total = 0.0
        for b in range(num_bins):
            members = [s for s in samples if b / num_bins < s[0] <= (b + 1) / num_bins]
            total += abs(sum(confidence - right for confidence, right in members))
        return total / len(samples)

explanation: |
  Rounding $B \times \text{confidence}$ up and subtracting 1 gives a bin that includes its upper
  edge. A confidence is at least $1/c$, so 0 never needs a bin. The mean of a bin's mask is its
  share of the samples, $m_b / m$.

  A low error does not make a model useful. One that ignores its input and always reports the
  classes' overall shares is perfectly calibrated. The estimate also depends on $B$: wide bins let
  opposite errors cancel, and narrow ones hold so few samples that chance alone opens gaps. Report
  it beside the accuracy, or beside a proper score such as the Brier score.

in_libraries: |
  scikit-learn's nearest function is `calibration_curve`, which returns each occupied bin's share of
  1s and its mean probability, but not its size. It is for two classes only, and it bins the
  probability of a 1, where this exercise bins the largest probability. It too puts an edge in the
  lower bin.

follow_ups:
  - question: A bin is split in two. Can the error fall?
    answer: No. Let $u$ and $v$ be the two halves' signed gaps, each weighted by its share of the
      samples. Together they added $|u + v|$ to the error, and apart they add $|u| + |v|$, which is
      never less.
  - question: Dividing all the logits by a *temperature* changes the confidences but not the
      predictions. On which data should that temperature be chosen?
    answer: On a validation set. The model is usually more accurate on its training data than on new
      data, so a temperature chosen there would leave it too confident. Choosing it on the test set
      would flatter the error that you report.

plot:
  title: Calibration as the logits are scaled
  x_label: factor applied to the logits
  y_label: calibration error
  caption: The unscaled model is well calibrated. Shrinking its logits makes it too cautious and
    stretching them makes it too confident, although its accuracy never changes.
  setup: |
    z = np.linspace(-4, 4, 600)
    # The running count of 1s follows the running total of the probabilities.
    labels = np.diff(np.round(np.cumsum(1 / (1 + np.exp(-z)))), prepend=0).astype(int)
    factors = np.linspace(0.2, 3, 15)
    tables = [1 / (1 + np.exp(np.outer(z, [factor, -factor]))) for factor in factors]
  series:
    - label: 10 bins
      x: factors
      y: '[calibration_error(table, labels, 10) for table in tables]'
