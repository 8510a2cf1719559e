title: Hinge loss
difficulty: easy
topic: Margins
module: Loss functions
track: Losses and information
order: 205
give_up: true

statement: |
  ## Goal

  Write `hinge_loss(y, scores)`, the loss that trains a support vector machine.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y[i]` | `(n,)` | The true label: 0 or 1 |
  | $s_i$ | `scores[i]` | `(n,)` | The model's raw score, positive when it predicts a 1 |
  | $t_i$ | | `(n,)` | The label as a sign: $+1$ for a 1, and $-1$ for a 0 |

  ## Background

  Not every classifier deals in probabilities. A score can be any real number: its sign gives the
  predicted class, and its size grows with the sample's distance from the boundary. For a linear
  model with weights $w$, that distance is $|s| / \lVert w \rVert$.

  The product $t_i s_i$ is called the *margin*. It is positive when the prediction is right and
  negative when it is wrong. The hinge loss asks for a margin of at least 1. A sample that has it
  costs nothing, and any other costs the amount by which it falls short, even if it is on the right
  side of the boundary.

  ## Formula

  $$
  L = \frac{1}{n} \sum_{i=1}^{n} \max(0, \; 1 - t_i s_i)
  $$

  ## Inputs

  `y` is an integer array and `scores` a float array, of the same length $n \ge 1$. The labels
  arrive as **0 and 1**, not as signs.

  ## Return

  One float, not rounded.

  ## Edge cases

  The labels may all be the same. If every margin is at least 1, the loss is 0.

function: hinge_loss

starter: |
  import numpy as np


  def hinge_loss(y, scores):
      """Return the mean hinge loss of raw scores against 0/1 labels, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def hinge_loss(y, scores):
      signs = 2 * y - 1
      margins = signs * scores
      losses = np.maximum(0, 1 - margins)
      return float(np.mean(losses))

examples:
  - call: hinge_loss(np.array([1, 1, 0]), np.array([2.0, 0.4, 0.5]))
    note: The margins are 2, 0.4 and $-0.5$, which cost 0, 0.6 and 1.5. Their mean is 0.7.
  - call: hinge_loss(np.array([0, 1]), np.array([-3.0, 1.0]))
    note: The margins are 3 and 1, so neither sample falls short.

tests:
  - name: mixed labels and scores
    sizes: [2, 5, 16, 60, 300]
    generate: |
      def case(rng, size):
          return rng.integers(0, 2, size), rng.uniform(-3, 3, size)
  - name: right, but inside the margin
    sizes: [1, 14]
    generate: |
      def case(rng, size):
          y = rng.integers(0, 2, size)
          return y, (2 * y - 1) * rng.uniform(0.05, 0.95, size)
  - name: right, and beyond the margin
    sizes: [1, 14]
    generate: |
      def case(rng, size):
          y = rng.integers(0, 2, size)
          return y, (2 * y - 1) * rng.uniform(1, 9, size)
  - name: every label is 0
    sizes: [1, 9]
    generate: |
      def case(rng, size):
          return np.zeros(size, dtype=int), rng.uniform(-3, 3, size)
  - name: every label is 1
    sizes: [9]
    generate: |
      def case(rng, size):
          return np.ones(size, dtype=int), rng.uniform(-3, 3, size)

hints:
  - The formula is written for labels of $-1$ and $+1$, and yours are 0 and 1.
  - Each sample is compared with 0 on its own. `np.maximum` does that entry by entry, whereas
    `np.max` finds the largest entry of one array.
  - Turn the labels into signs, and multiply by the scores. Find how far each margin falls short of
    1, raise the negative shortfalls to 0, and average.

mistakes:
  - id: labels-not-signs
    replace:
      2 * y - 1: y
    message: Samples labelled 1 are scored correctly, but a sample labelled 0 costs 1 whatever its
      score.
    hints:
      - What is the label times the score, when the label is 0?
      - The formula needs $-1$ for that class, so that a negative score gives a positive margin.
      - Turn the labels into signs before you multiply.
  - id: missing-hinge
    replace:
      np.maximum(0, 1 - margins): (1 - margins)
    message: A sample beyond the margin has a negative cost, which cancels the cost of others.
    hints: &hinge
      - What should a sample with a margin of 5 cost?
      - Each sample's cost has a floor at 0, and that floor must apply before the samples meet.
      - Compare every shortfall with 0, entry by entry, and average afterwards.
  - id: hinge-after-mean
    replace:
      np.maximum(0, 1 - margins): np.maximum(0, np.mean(1 - margins))
    message: The floor at 0 is applied to the mean, so good samples can pay for bad ones.
    hints: *hinge
  - id: max-over-samples
    replace:
      np.maximum(0, 1 - margins): np.max(1 - margins, 0)
    message: Your result is the largest shortfall of any one sample.
    hints:
      - What does the second argument of `np.max` mean?
      - '`np.max(a, 0)` reduces `a` along axis 0. It does not compare anything with 0.'
      - Use the function that takes the larger of two values, entry by entry.
  - id: missing-margin
    replace:
      1 - margins: -margins
    message: Only wrong predictions cost anything. A right one that is close to the boundary is
      free.
    hints:
      - What should a sample with a margin of 0.4 cost?
      - Your loss asks for a margin of 0, which is the perceptron's loss.
      - Measure each shortfall from a margin of 1.
  - id: scores-thresholded
    replace:
      signs * scores: signs * np.sign(scores)
    message: Every right prediction costs 0 and every wrong one costs 2, so the size of the score is
      lost.
    hints:
      - Should a score of 0.1 and a score of 5 cost the same, for the label 1?
      - The scores are turned into predicted classes before the margin is formed.
      - Convert only the labels, and use the scores as they are.
  - id: swapped-signs
    replace:
      2 * y - 1: 1 - 2 * y
    message: Your loss rewards scores that are on the wrong side of the boundary.
    hints:
      - What margin does your code find for the label 1 and a score of 2?
      - Either the two labels have each other's signs, or the margin is added to 1.
      - Make the margin positive for a right prediction, and subtract it from 1.
  - id: signs-from-labels-seen
    replace:
      2 * y - 1: np.where(y > y.min(), 1, -1)
    message: When every label is 1, your code takes them all for the negative class, as scikit-learn
      does. Here a 1 is always positive.
    hints:
      - Should one sample's sign depend on the other samples' labels?
      - The two classes are worked out from the data, which may hold only one of them.
      - Send 0 to $-1$ and 1 to $+1$, whichever labels occur.
  - id: squared-hinge
    replace:
      np.mean(losses): np.mean(losses**2)
    message: Your code squares each shortfall, as scikit-learn's `LinearSVC` does by default. This
      exercise asks for the plain hinge.
    hints:
      - What should a sample with a margin of $-2$ cost?
      - Squaring gives a different loss, which charges far more for a large shortfall.
      - Average the shortfalls as they are.

alternatives:
  - |
    import numpy as np

    def hinge_loss(y, scores):
        return np.where(y == 1, 1 - scores, 1 + scores).clip(min=0).mean()
  - |
    def hinge_loss(y, scores):
        total = 0.0
        for label, score in zip(y, scores):
            margin = score if label else -score
            if margin < 1:
                total += 1 - margin
        return total / len(y)

explanation: |
  The map $2y - 1$ sends 0 and 1 to $-1$ and $+1$, so one product measures the margin for both
  classes.

  A wrong prediction costs at least 1, which makes the mean hinge loss an upper bound on the error
  rate. Unlike the error rate, it is convex and has a slope to follow. Unlike the log loss, it is
  exactly flat beyond the margin, so the samples there have no say in where the boundary goes. The
  samples that do are the *support vectors*.

in_libraries: |
  `sklearn.metrics.hinge_loss(y, scores)` agrees when both labels occur. When only one does, it
  takes that one for the negative class, even if it is 1. `LinearSVC` trains on the *square* of each
  sample's hinge loss by default.

follow_ups:
  - question: If every prediction is right, what happens to the loss when all the scores are
      multiplied by 100? Why does a support vector machine also penalise its weights?
    answer: Every margin grows 100 times, and once they all reach 1 the loss is 0, although the
      boundary has not moved. A penalty on the weights stops that. The only cheap way left to reach
      a margin of 1 is then to keep the boundary far from the samples.
  - question: What is the slope of one sample's loss on each side of the hinge? What would you use
      at the hinge itself?
    answer: The slope in $s$ is $-t$ while the margin is below 1, and 0 above it. At the hinge, any
      value between those two is a valid *subgradient*, and 0 is a simple choice.

plot:
  title: The cost of one score
  x_label: score
  y_label: loss
  caption: Each line reaches 0 one unit beyond the boundary, so a score between -1 and 1 costs
    something for either label.
  setup: s = np.linspace(-3, 3, 61)
  series:
    - label: label 1
      x: s
      y: '[hinge_loss(np.array([1]), np.array([score])) for score in s]'
    - label: label 0
      x: s
      y: '[hinge_loss(np.array([0]), np.array([score])) for score in s]'
