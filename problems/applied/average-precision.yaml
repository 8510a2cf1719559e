title: Average precision
difficulty: medium
topic: Ranking metrics
module: Applied machine learning
track: Applied machine learning
order: 552
give_up: true

statement: |
  ## Goal

  Write `average_precision(y_true, scores)`, which sums up the precision-recall curve in one number.

  ## Background

  When positives are rare, a model can have a fine ROC AUC while most of what it flags is wrong.
  *Average precision* asks instead: at the moment when each positive is found, what share of the
  flagged samples is positive?

  Take each **distinct** score as a threshold, from the highest to the lowest, and flag every sample
  whose score is at least that high. At threshold number $t$, the precision $P_t$ is the share of
  flagged samples that are positive, and the recall $R_t$ is the share of positives that are flagged.

  ## Formula

  $$
  \text{AP} = \sum_{t \ge 1} (R_t - R_{t-1}) \, P_t, \qquad R_0 = 0
  $$

  Use the precisions as they are, with no smoothing and no trapezoids. One sort and a running total
  give all of them.

  ## Inputs

  `y_true` is an integer array of 0s and 1s, and `scores` is an array of any finite floats. They
  have the same length, from 1 to 300, and are in no particular order.

  ## Return

  One float from 0 to 1, not rounded.

  ## Edge cases

  - Samples with exactly equal scores are flagged together, at one threshold.
  - If there is no positive, recall is undefined. Raise `ValueError`.
  - If there is no negative, the result is 1.

function: average_precision

starter: |
  import numpy as np


  def average_precision(y_true, scores):
      """Return the average precision. Raise ValueError if there is no positive."""
      raise NotImplementedError

solution: |
  import numpy as np


  def average_precision(y_true, scores):
      positives = np.sum(y_true)
      if positives == 0:
          raise ValueError("average precision needs a positive sample")
      order = np.argsort(-scores)
      last_of_tie = np.flatnonzero(np.diff(scores[order], append=np.inf))
      found = np.cumsum(y_true[order])[last_of_tie]
      precision = found / (last_of_tie + 1)
      recall_gained = np.diff(found, prepend=0) / positives
      return float(recall_gained @ precision)

examples:
  - call: average_precision(np.array([1, 0, 1, 0]), np.array([0.9, 0.7, 0.6, 0.2]))
    note: Recall rises by a half at 0.9, where the precision is 1, and again at 0.6, where it is
      $2/3$. That gives $1/2 + 1/3 = 5/6$.
  - call: average_precision(np.array([1, 0, 1, 0]), np.array([0.5, 0.5, 0.5, 0.8]))
    note: No positive is found at 0.8. Both are found at 0.5, where all four samples are flagged, so
      the result is $1 \times 2/4$.
  - call: average_precision(np.array([0, 0]), np.array([0.3, 0.8]))
    raises: ValueError
    note: There is no positive sample.

setup: |
  def both_classes(rng, size):
      return rng.permutation([0, 1, *rng.choice(2, size - 2, p=[0.65, 0.35])])

tests:
  - name: no ties, and scores of either sign
    sizes: [2, 6, 25, 300]
    smallest: 2
    generate: |
      def case(rng, size):
          return both_classes(rng, size), (rng.permutation(size) - size // 2) / 2
  - name: many ties
    sizes: [5, 30, 120]
    smallest: 3
    generate: |
      def case(rng, size):
          y = both_classes(rng, size)
          return y, (rng.integers(1, 4, size) + y) / 5
  - name: every score is the same
    sizes: [2, 11]
    smallest: 2
    generate: |
      def case(rng, size):
          return both_classes(rng, size), np.zeros(size)
  - name: a negative outscores every positive, by very little
    sizes: [3, 8]
    smallest: 3
    generate: |
      def case(rng, size):
          order = rng.permutation(size)
          return 1 * (order > 0), (500_000_000 - order) / 1e9
  - name: every label is 1
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return np.ones(size, dtype=int), rng.uniform(0, 1, size)
  - name: every label is 0
    sizes: [3]
    raises: ValueError
    generate: |
      def case(rng, size):
          return np.zeros(size, dtype=int), rng.uniform(0, 1, size)

hints:
  - Once the samples are sorted from the highest score down, each threshold flags a first part of
    the list.
  - A running total of the sorted labels counts the positives in every first part. Only the parts
    that end where the score changes, or at the end of the list, belong to a threshold.
  - Find the last position of each run of equal scores. Work out precision and recall there, and
    weight each precision by the rise in recall, starting from 0.

mistakes:
  - id: ties-broken-by-position
    replace:
      np.flatnonzero(np.diff(scores[order], append=np.inf)): np.arange(len(scores))
    message: &position Distinct scores work, but you flag tied samples one at a time, so your result
      depends on the order in which they are listed.
    hints: &ties
      - Can any threshold separate two samples with the same score?
      - Measure precision only at the last sample of each run of equal scores.
  - id: ties-broken-by-position
    replace:
      np.flatnonzero(np.diff(scores[order], append=np.inf)): np.arange(len(scores))
      np.argsort(-scores): np.argsort(scores)[::-1]
    message: *position
    hints: *ties
  - id: ties-broken-by-position
    replace:
      np.flatnonzero(np.diff(scores[order], append=np.inf)): np.arange(len(scores))
      np.argsort(-scores): np.argsort(-scores, kind="stable")
    message: *position
    hints: *ties
  - id: trapezoids
    replace:
      '@ precision': '@ (precision + np.append(1, precision[:-1])) / 2'
    message: You join the curve's points with straight lines, as scikit-learn's
      `auc(recall, precision)` does. Average precision uses steps.
    hints:
      - Which precision does the formula pair with each rise in recall?
      - Use the precision at that threshold alone, and not its mean with the one before.
  - id: interpolated-precision
    replace:
      '@ precision': '@ np.maximum.accumulate(precision[::-1])[::-1]'
    message: You replace each precision with the best one at that threshold or a lower one. That is
      interpolated average precision.
    hints:
      - Use each threshold's own precision, even when a later one is higher.
  - id: ranking-reversed
    replace:
      argsort(-scores): argsort(scores)
    message: You flag the lowest scores first.
    hints:
      - In which direction does `np.argsort` sort?
      - Start from the highest score.
  - id: precisions-not-weighted
    replace:
      recall_gained @ precision: np.mean(precision)
    message: Your result is the plain mean of the precision over all thresholds.
    hints:
      - How much should a threshold count if it finds no new positive?
      - Weight each precision by the rise in recall.
  - id: no-positive-accepted
    replace:
      raise ValueError("average precision needs a positive sample"): return 0.0
    message: With no positive you return 0, as scikit-learn does. Here that is an error.
    hints:
      - Count the positives first, and raise `ValueError` if there are none.
  - id: thresholds-rising
    replace:
      np.diff(found, prepend=0): -np.diff(found, append=0)
    message: You take the thresholds from the lowest up, so the recall starts at 1 and then falls.
    hints:
      - Can a term of your sum be negative?
      - Start from the highest score, so that the recall only rises.

alternatives:
  - |
    def average_precision(y_true, scores):
        if not y_true.any():
            raise ValueError("no positive")
        each = [y_true[scores >= s].mean() for s in scores[y_true == 1]]
        return sum(each) / len(each)
  - |
    import numpy as np

    def average_precision(y_true, scores):
        if 1 not in y_true:
            raise ValueError("no positive")
        _, level, counts = np.unique(-scores, return_inverse=True, return_counts=True)
        hits = np.bincount(level, weights=y_true)
        return np.sum(hits * hits.cumsum() / counts.cumsum()) / hits.sum()

explanation: |
  Each positive raises the recall by the same amount, so AP is the mean, over the positives, of the
  precision at that positive's own score. After one sort, the number flagged is a position in the
  list and the number found is a running total. That takes $O(n \log n)$ steps, where counting
  afresh at each threshold takes $O(n^2)$.

  A model that gives every sample the same score earns the share of positives. That share, and not
  0.5, is the baseline to beat.

in_libraries: |
  `sklearn.metrics.average_precision_score` is the same sum, with the same ties. With no positive
  it warns and returns 0. Passing the result of `precision_recall_curve` to `auc` uses trapezoids,
  and gives a different number.

follow_ups:
  - question: Every negative sample is copied ten times. What happens to the ROC AUC and to AP?
    answer: The AUC is unchanged, since it depends on the share of negatives flagged. AP falls,
      unless the ranking is perfect, since precision depends on their number.
  - question: One sample in 100 is positive, and all the scores are equal. What do trapezoids give,
      starting from a precision of 1 at a recall of 0?
    answer: They give $(1 + 0.01)/2 = 0.505$ to a useless model. Its AP is 0.01.

plot:
  title: The same model as positives become rarer
  x_label: negatives for each positive
  y_label: average precision
  caption: Each class keeps the same scores throughout, so the ROC AUC does not change.
  setup: |
    noise = np.random.default_rng(0).normal(size=15)
    ratios = np.arange(1, 16)
  series:
    - label: average precision
      x: ratios
      y: |
        [average_precision(np.repeat([1, 0], [15, 15 * r]), np.append(noise + 1, np.tile(noise, r)))
         for r in ratios]
