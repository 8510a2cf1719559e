title: A first score for predictions
difficulty: easy
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 103
give_up: true

statement: |
  ## Goal

  A classifier gives each sample its own probability of being a 1. Write
  `likelihood_score(y_true, y_pred)`, a score that is higher when those predictions match the
  labels.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y_true[i]` | $(n,)$ | The true label of sample $i$: 0 or 1 |
  | $p_i$ | `y_pred[i]` | $(n,)$ | The predicted probability that $y_i = 1$ |
  | $n$ | `len(y_true)` | number | How many samples there are, at least 1 |

  ## Background

  Reward each sample with the probability that the model gave to its true label: $p_i$ if the label
  is 1, and $1 - p_i$ if it is 0. Multiplying by $y_i$ and by $1 - y_i$ makes that choice without an
  `if`. Adding up the rewards gives a score from 0 to $n$.

  Some courses call this sum the "likelihood". In statistics that word means the **product** of the
  same numbers, which is the next exercise, and the two behave differently:

  | | The sum | The product |
  | --- | --- | --- |
  | Meaning | How many labels you would expect to get right by guessing with these probabilities | The probability of getting them all right |
  | Range | 0 to $n$ | 0 to 1 |
  | One true label is given probability 0 | Loses at most 1 | Becomes 0 |

  ## Formula

  $$
  S = \sum_{i=1}^{n} \left[ y_i \, p_i + (1 - y_i)(1 - p_i) \right]
  $$

  ## Inputs

  Two NumPy arrays of shape $(n,)$: `y_true` holds the integers 0 and 1, and `y_pred` holds floats
  from 0 to 1.

  ## Return

  One float: the total, neither averaged nor rounded.

  ## Edge cases

  A prediction may be exactly 0 or exactly 1. There is no logarithm, so nothing needs clipping.

function: likelihood_score

starter: |
  import numpy as np


  def likelihood_score(y_true, y_pred):
      """Return the sum of the probabilities given to the true labels, as a float.

      y_true: (n,) labels, each 0 or 1.
      y_pred: (n,) predicted probabilities of a 1.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def likelihood_score(y_true, y_pred):
      rewards = y_true * y_pred + (1 - y_true) * (1 - y_pred)
      return float(np.sum(rewards))

examples:
  - call: likelihood_score(np.array([1, 0, 1]), np.array([0.9, 0.2, 0.6]))
    note: The rewards are 0.9, $1 - 0.2$ and 0.6, and $0.9 + 0.8 + 0.6 = 2.3$.
  - call: likelihood_score(np.array([1, 0, 1]), np.array([1.0, 0.0, 0.0]))
    note: The model is certain three times and wrong once, yet it still scores $1 + 1 + 0 = 2$.

tests:
  - name: mixed labels
    sizes: [2, 5, 20, 100, 1000]
    generate: |
      def case(rng, size):
          return rng.permutation(np.arange(size) % 2), rng.uniform(0.001, 0.999, size)
  - name: every label is 1
    sizes: [1, 7]
    generate: |
      def case(rng, size):
          return np.ones(size, dtype=int), rng.uniform(0.02, 0.98, size)
  - name: every label is 0
    sizes: [1, 7]
    generate: |
      def case(rng, size):
          return np.zeros(size, dtype=int), rng.uniform(0.02, 0.98, size)
  - name: predictions of exactly 0 and 1
    sizes: [4, 9]
    generate: |
      def case(rng, size):
          y = rng.integers(0, 2, size)
          return y, np.where(np.arange(size) % 3 == 1, 1.0 - y, y)

hints:
  - Each sample earns the probability that the model gave to its true label.
  - One of $y_i$ and $1 - y_i$ is 1 and the other is 0, so multiplying by them keeps one of two
    terms.
  - Build the array of rewards with arithmetic on the whole arrays, then add it up.

mistakes:
  - id: missing-term
    replace:
      ' + (1 - y_true) * (1 - y_pred)': ''
    message: Samples labelled 1 are scored correctly, but samples labelled 0 earn nothing.
    hints:
      - What should a prediction of 0.1 earn when the label is 0?
      - When $y_i = 0$, the term $y_i p_i$ vanishes, and nothing takes its place.
      - Add a second term that is switched on by $1 - y_i$ and uses the probability of a 0.
  - id: wrong-epsilon
    replace:
      '    rewards =':
        - "    y_pred = np.clip(y_pred, 2e-6, 1 - 2e-6)\n    rewards ="
        - "    y_pred = np.clip(y_pred, 0.05, 0.95)\n    rewards ="
    message: A certain and right prediction earns a little less than 1. Are you clipping the
      predictions?
    hints:
      - Is there anything in this formula that a 0 would break?
      - Clipping protects a logarithm. There is none here, so it only changes the answer.
      - Use the predictions as they are given.
  - id: product-for-sum
    replace:
      np.sum: np.prod
    message: Your result is the product of the rewards. That is the true likelihood, but this
      exercise asks for their sum.
    hints:
      - What should two perfect predictions score?
      - Each sample's reward is right, and they are combined in the other way.
      - Add the rewards up.
  - id: swapped-outcomes
    replace:
      np.sum(rewards): np.sum(1 - rewards)
    message: Your score adds up the probabilities of the wrong labels, so a worse model scores
      higher.
    hints:
      - What does a perfect prediction earn in your code?
      - '`y_pred` is the probability of a 1, so it is the reward when the label is 1.'
      - Pair $y_i$ with $p_i$, and $1 - y_i$ with $1 - p_i$.
  - id: missing-complement
    replace:
      (1 - y_pred): y_pred
    message: Your score is the sum of the predictions, whatever the labels are.
    hints:
      - If the model gives 0.2 to a 1, what does it give to a 0?
      - Samples labelled 0 are rewarded with the probability of a 1.
      - Reward them with the probability of a 0.
  - id: thresholded
    replace:
      np.sum(rewards): np.sum((y_pred >= 0.5) == y_true)
    message: &counted Your score counts the right guesses, so it ignores how confident each one was.
    hints: &thresholded
      - Should 0.6 and 0.99 earn the same when the label is 1?
      - The probabilities are turned into 0 or 1 before they are scored.
      - Use the probabilities themselves as the rewards.
  - id: thresholded
    replace:
      np.sum(rewards): np.sum((y_pred > 0.5) == y_true)
    message: *counted
    hints: *thresholded
  - id: extra-log
    replace:
      np.sum(rewards): np.sum(y_true * np.log(y_pred) + (1 - y_true) * np.log(1 - y_pred))
    message: Your result adds up the logarithms of the rewards. This score uses no logarithm.
    hints:
      - Can this score be negative?
      - The sum of the logs is the log-likelihood, which comes two exercises later.
      - Add up the rewards as they are.

alternatives:
  - |
    import numpy as np

    def likelihood_score(y_true, y_pred):
        return len(y_true) - np.abs(y_true - y_pred).sum()
  - |
    def likelihood_score(labels, predictions):
        return sum(p if y == 1 else 1 - p for y, p in zip(labels, predictions))

explanation: |
  For each sample one term is switched on and the other is 0, so `rewards` holds the probability
  given to each true label.

  The score does rise as predictions improve, but it is a poor thing to maximise. Suppose that 70%
  of the labels are 1 and the model predicts the same $p$ for all of them. The score for each
  sample is $0.7p + 0.3(1 - p)$ on average, a straight line that is highest at $p = 1$. The sum
  rewards exaggeration. The product, as you found for the coin, peaks at the honest $p = 0.7$.

in_libraries: |
  The nearest library function is scikit-learn's `mean_absolute_error(y_true, y_pred)`. This score
  is $n$ times 1 minus that error.

follow_ups:
  - question: Show that the score equals $n - \sum_i |y_i - p_i|$.
    answer: For a 1 the reward is $p_i = 1 - |1 - p_i|$, and for a 0 it is
      $1 - p_i = 1 - |0 - p_i|$. Each is $1 - |y_i - p_i|$, and there are $n$ of them to add.
  - question: Find two sets of predictions for the labels 1, 1 that the sum and the product rank in
      opposite orders.
    answer: The predictions 1 and 0.1 have a sum of 1.1 and a product of 0.1. The predictions 0.5
      and 0.5 have a smaller sum, 1, but a larger product, 0.25.

plot:
  title: The score of one shared prediction
  x_label: prediction for every sample
  y_label: score
  caption: Seven of ten labels are 1, yet the score is highest at 1 and not at 0.7.
  setup: p = np.linspace(0, 1, 51)
  series:
    - label: seven ones and three zeros
      x: p
      y: '[likelihood_score(np.repeat([1, 0], [7, 3]), np.full(10, q)) for q in p]'
