title: ROC AUC with ties
difficulty: medium
topic: Ranking metrics
module: Model evaluation
track: Evaluation
order: 303
give_up: true

statement: |
  ## Goal

  Write `roc_auc(y_true, scores)`, which measures how well scores rank the positive samples above
  the negative ones, without choosing a threshold.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y_true[i]` | `(n,)` | The true label: 1 for positive, 0 for negative |
  | $s_i$ | `scores[i]` | `(n,)` | Any real number; higher means more likely to be positive |
  | $n_1$, $n_0$ | | numbers | How many samples are positive, and how many negative |

  ## Background

  Flag every sample whose score reaches a threshold, and lower that threshold from the top. The
  *ROC curve* follows the share of positives flagged, upwards, against the share of negatives
  flagged, rightwards. It runs from $(0, 0)$ to $(1, 1)$. Samples with equal scores are flagged
  together, so a tie between the classes draws one sloping segment.

  The area under the curve, or *AUC*, has a second meaning. Pick one positive and one negative at
  random: the area is the probability that the positive has the higher score, with a tie counting
  as half. A perfect ranking scores 1, and guessing scores about 0.5.

  ## Formula

  $$
  \text{AUC} = \frac{1}{n_1 n_0} \sum_{i:\, y_i = 1} \; \sum_{j:\, y_j = 0}
  \left( [s_i > s_j] + \tfrac{1}{2} [s_i = s_j] \right)
  $$

  A bracket is 1 when its condition holds, and 0 otherwise.

  ## Inputs

  `y_true` is an integer array and `scores` a float array, of the same length, in no particular
  order. There are from 1 to 200 samples, so comparing every pair is fast enough.

  ## Return

  One float from 0 to 1, not rounded. A ranking that is worse than chance scores below 0.5.

  ## Edge cases

  - Scores are tied only when they are exactly equal. Any number of them may be.
  - If all the labels are the same, there are no pairs to compare. Raise `ValueError`.

function: roc_auc

starter: |
  import numpy as np


  def roc_auc(y_true, scores):
      """Return the area under the ROC curve. Raise ValueError if only one class occurs."""
      raise NotImplementedError

solution: |
  import numpy as np


  def roc_auc(y_true, scores):
      positives = scores[y_true == 1]
      negatives = scores[y_true == 0]
      pairs = len(positives) * len(negatives)
      if pairs == 0:
          raise ValueError("the AUC needs samples of both classes")
      wins = np.sum(positives[:, None] > negatives)
      ties = np.sum(positives[:, None] == negatives)
      return float((wins + ties / 2) / pairs)

examples:
  - call: roc_auc(np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.7, 0.6, 0.3, 0.2]))
    note: There are $2 \times 3$ pairs. The positive at 0.9 beats all three negatives, and the one
      at 0.6 beats two, which gives $5/6$.
  - call: roc_auc(np.array([0, 1, 0, 1]), np.array([0.2, 0.5, 0.5, 0.8]))
    note: Of the four pairs, three are won and one is tied at 0.5, which gives $3.5 / 4$.
  - call: roc_auc(np.array([1, 1]), np.array([0.3, 0.8]))
    raises: ValueError
    note: There is no negative sample.

setup: |
  def both_classes(rng, size):
      return rng.permutation([0, 1, *rng.choice(2, size - 2, p=[0.65, 0.35])])

tests:
  - name: no ties
    sizes: [2, 5, 17, 200]
    smallest: 2
    generate: |
      def case(rng, size):
          steps = 10 if size < 8 else 1000
          return both_classes(rng, size), rng.choice(steps, size, replace=False) / steps
  - name: many ties
    sizes: [4, 9, 30, 120]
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
          return both_classes(rng, size), np.full(size, rng.uniform(0, 1))
  - name: scores outside 0 to 1, ranked worse than chance
    sizes: [6, 40]
    smallest: 2
    generate: |
      def case(rng, size):
          y = both_classes(rng, size)
          return y, rng.uniform(-4, 8, size) - 8 * y
  - name: scores that are close but not equal
    sizes: [20]
    smallest: 3
    generate: |
      def case(rng, size):
          y = both_classes(rng, size)
          return y, (500_000 + rng.integers(0, 2, size) + y) / 1e6
  - name: every label is 0
    sizes: [4]
    raises: ValueError
    generate: |
      def case(rng, size):
          return np.zeros(size, dtype=int), rng.uniform(0, 1, size)
  - name: every label is 1
    sizes: [3]
    raises: ValueError
    generate: |
      def case(rng, size):
          return np.ones(size, dtype=int), rng.uniform(0, 1, size)

hints:
  - You need not draw the curve. The area is the share of positive and negative pairs that are in
    the right order.
  - Split the scores by label. Comparing a column of one kind with a row of the other tests every
    pair at once.
  - Raise the error if either group is empty. Otherwise count the pairs that the positive wins, add
    half of those that are tied, and divide by the number of pairs.

mistakes:
  - id: ties-as-losses
    replace:
      wins + ties / 2: wins
    message: Distinct scores work, but a tie between a positive and a negative earns nothing.
    hints: &ties
      - What should a model score if it gives every sample the same number?
      - A tied pair is in neither the right order nor the wrong one.
      - Count the tied pairs separately, and give each half a point.
  - id: ties-as-wins
    replace:
      wins + ties / 2: wins + ties
    message: Distinct scores work, but a tie between a positive and a negative earns a whole point.
    hints: *ties
  - id: ties-broken-by-position
    replace:
      wins + ties / 2:
        wins + np.sum(np.tril(scores[:, None] == scores)[y_true == 1][:, y_true == 0])
    message: &position Distinct scores work, but with ties your result depends on the order in which
      the samples are listed.
    hints: &together
      - Should shuffling the samples ever change the AUC?
      - Sorting puts tied samples in some order, and your code treats that order as a ranking.
      - Handle equal scores as one group. Give them their average rank, or draw one point of the
        curve for each distinct score.
  - id: ties-broken-by-position
    replace:
      wins + ties / 2:
        wins + np.sum(np.triu(scores[:, None] == scores)[y_true == 1][:, y_true == 0])
    message: *position
    hints: *together
  # NumPy's default sort may leave ties in yet another order.
  - id: ties-broken-by-position
    replace:
      '  positives = ': '  scores = np.argsort(np.argsort(scores)); positives = '
    message: *position
    hints: *together
  - id: ties-broken-by-position
    replace:
      '  positives = ': '  scores = -np.argsort(np.argsort(-scores)); positives = '
    message: *position
    hints: *together
  - id: ranking-reversed
    replace:
      '> negatives': < negatives
    message: Your result is 1 minus the AUC, so a perfect ranking scores 0.
    hints:
      - In a pair that is in the right order, which sample has the higher score?
      - A comparison, a sort or the curve's two axes are the wrong way round.
      - Follow one positive at 0.9 and one negative at 0.1 through your code.
  - id: scores-thresholded
    replace:
      '  positives = ': '  scores = scores >= 0.5; positives = '
    message: Your result is the AUC of the scores after they are turned into 0s and 1s at 0.5.
    hints: &threshold
      - Every positive scores 0.4 and every negative 0.1. How good is that ranking?
      - One threshold gives only one point of the curve.
      - Compare the scores with one another, and not with a fixed number.
  - id: scores-thresholded
    replace:
      '  positives = ': '  scores = scores > 0.5; positives = '
    message: Your result is the AUC of the scores after they are turned into 0s and 1s at 0.5.
    hints: *threshold
  - id: never-below-half
    replace:
      (wins + ties / 2) / pairs: 0.5 + abs((wins + ties / 2) / pairs - 0.5)
    message: A ranking that is worse than chance is reported as though it had been reversed.
    hints:
      - What should the AUC be when every negative outscores every positive?
      - Your result is reflected so that it never falls below 0.5.
      - Return the share of pairs as it is.
  - id: one-class-accepted
    replace:
      raise ValueError("the AUC needs samples of both classes"): return np.nan
    message: When only one class occurs, your function gives `nan`, as scikit-learn's does. This
      exercise asks for a `ValueError`.
    hints:
      - How many pairs are there when every label is 1?
      - NumPy turns $0/0$ into `nan`, which a caller can easily miss.
      - Check that both classes occur before you divide, and raise `ValueError` if they do not.

alternatives:
  - |
    import numpy as np

    def roc_auc(y_true, scores):
        ones = int(y_true.sum())
        if ones in (0, len(y_true)):
            raise ValueError("one class")
        _, group, sizes = np.unique(scores, return_inverse=True, return_counts=True)
        ranks = (np.cumsum(sizes) - (sizes - 1) / 2)[group]
        return (ranks @ y_true - ones * (ones + 1) / 2) / (ones * (len(y_true) - ones))
  - |
    def roc_auc(y_true, scores):
        if len(set(y_true.tolist())) < 2:
            raise ValueError("one class")
        area = x = y = 0.0
        for threshold in sorted(set(scores.tolist()), reverse=True):
            flagged = scores >= threshold
            next_x, next_y = flagged[y_true == 0].mean(), flagged[y_true == 1].mean()
            area += (next_x - x) * (y + next_y) / 2
            x, y = next_x, next_y
        return area

explanation: |
  Cut the unit square into one row for each positive and one column for each negative, in order of
  score. Each cell is a pair, and it lies under the ROC curve exactly when the positive scores
  higher. A group of tied samples forms a rectangle that the curve crosses corner to corner, which
  is why a tie is worth half.

  Comparing every pair takes $n_1 n_0$ steps. For large data, sort once and give tied scores their
  average rank, counting from 1 at the lowest. If the positives' ranks add up to $R$, then
  $R - n_1(n_1 + 1)/2$ is the same count of wins and half ties.

in_libraries: |
  `sklearn.metrics.roc_auc_score(y_true, scores)` gives the same number, ties included. When only
  one class occurs it warns and returns `nan`, where this exercise raises an error. SciPy's
  `mannwhitneyu(positives, negatives).statistic` is the count of wins and half ties.

follow_ups:
  - question: In exact arithmetic, why does passing every score through a sigmoid leave the AUC
      unchanged? What does that imply about AUC as a test of probabilities?
    answer: >-
      The AUC depends only on the order of the scores, and the sigmoid keeps that order. So a
      perfect AUC says nothing about whether the probabilities are honest. On a computer the sigmoid
      can create ties: 40 and 50 both become exactly 1. Rank by the raw scores.
  - question: A model has an AUC of 0.99, and one sample in 10,000 is positive. Must its precision
      be good?
    answer: No. Suppose that it finds every positive by flagging 1% of the negatives. That is about
      100 false alarms for each positive, so its precision is about 1%.

plot:
  title: The AUC as the classes move apart
  x_label: distance between the classes' mean scores
  y_label: AUC
  caption: Keeping only whether each score is above 1 creates many ties, and draws the AUC towards
    0.5.
  setup: |
    y = np.repeat([0, 1], 40)
    noise = np.tile(np.random.default_rng(0).normal(size=40), 2)
    gaps = np.linspace(-3, 3, 25)
  series:
    - label: full scores
      x: gaps
      y: '[roc_auc(y, noise + gap * y) for gap in gaps]'
    - label: scores cut to 0 or 1
      x: gaps
      y: '[roc_auc(y, 1.0 * (noise + gap * y > 1)) for gap in gaps]'
