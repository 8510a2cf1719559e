title: The likelihood
difficulty: easy
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 104
give_up: true

statement: |
  ## Goal

  Write `likelihood(y_true, y_pred)`, the probability that a model gives to all of the true labels
  together.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y_true[i]` | $(n,)$ | The true label of sample $i$: 0 or 1 |
  | $p_i$ | `y_pred[i]` | $(n,)$ | The predicted probability that $y_i = 1$ |
  | $n$ | `len(y_true)` | number | How many samples there are, at least 1 |

  ## Background

  Treat each label as the flip of its own coin, which gives a 1 with probability $p_i$. If the
  samples are independent, the probability of the whole sequence is the product of the
  probabilities of its parts. That product is the **likelihood** of the model.

  Like the last exercise's sum, it is higher when the predictions match the labels. It is much
  stricter, though. One factor near 0 drags the whole product down, and no number of good
  predictions can lift it again, so a model gains nothing by pretending to be certain.

  Every factor is below 1, so the likelihood shrinks as data is added, even for a good model. Its
  size means little alone. It is for comparing models on the same data.

  ## Formula

  $$
  \mathcal{L} = \prod_{i=1}^{n} p_i^{\,y_i} \, (1 - p_i)^{1 - y_i}
  $$

  ## Inputs

  Two NumPy arrays of shape $(n,)$: `y_true` holds the integers 0 and 1, and `y_pred` holds floats
  from 0.001 to 0.999.

  ## Return

  One float, not rounded.

  ## Edge cases

  The result may be as small as `1e-200`. It is compared by relative error, so 0 is not close
  enough. An ordinary 64-bit float holds such a number, but a 32-bit one does not.

function: likelihood
tolerance:
  absolute: 0

starter: |
  import numpy as np


  def likelihood(y_true, y_pred):
      """Return the probability of all the labels together, as a float.

      y_true: (n,) labels, each 0 or 1.
      y_pred: (n,) predicted probabilities of a 1.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def likelihood(y_true, y_pred):
      probabilities = y_pred**y_true * (1 - y_pred) ** (1 - y_true)
      return float(np.prod(probabilities))

examples:
  - call: likelihood(np.array([1, 0, 1]), np.array([0.9, 0.2, 0.6]))
    note: The true labels were given 0.9, $1 - 0.2$ and 0.6, and
      $0.9 \times 0.8 \times 0.6 = 0.432$.
  - call: likelihood(np.array([1, 0, 1]), np.array([0.99, 0.01, 0.01]))
    note: Two excellent predictions cannot make up for one very bad one, as
      $0.99 \times 0.99 \times 0.01 = 0.009801$.

tests:
  - name: mixed labels
    sizes: [2, 4, 9, 20, 60]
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
  - name: confident predictions
    sizes: [6]
    generate: |
      def case(rng, size):
          gap = rng.uniform(0.001, 0.0018, size)
          return np.arange(size) // 2 % 2, np.where(np.arange(size) % 2, 1 - gap, gap)
  - name: a tiny likelihood
    sizes: [100, 200]
    generate: |
      def case(rng, size):
          y, given = rng.integers(0, 2, size), rng.uniform(0.1, 0.13, size)
          return y, np.where(y == 1, given, 1 - given)

probes:
  - likelihood(np.ones(200, dtype=int), np.full(200, 0.1))

hints:
  - The probability that independent events all happen is the product of their probabilities.
  - First find the probability of each true label, as you did in `bernoulli_pmf`.
  - Build that array from `y_pred` and `1 - y_pred`, then multiply its entries together with
    `np.prod`.

mistakes:
  - id: missing-term
    replace:
      ' * (1 - y_pred) ** (1 - y_true)': ''
    message: Samples labelled 1 are counted, but samples labelled 0 make no difference.
    hints: &missing
      - What should a prediction of 0.99 do to the likelihood when the label is 0?
      - Only the factor for a 1 is there, so the probability of a 0 is never used.
      - Give each sample labelled 0 the probability that the model left for a 0.
  - id: missing-term
    replace:
      y_pred**y_true * (1 - y_pred) ** (1 - y_true): y_pred * y_true
    message: Your likelihood is right when every label is 1, but a single label of 0 makes it 0.
    hints: *missing
  - id: wrong-epsilon
    replace:
      '    probabilities =':
        - "    y_pred = np.clip(y_pred, 0.002, 0.998)\n    probabilities ="
        - "    y_pred = np.clip(y_pred, 0.01, 0.99)\n    probabilities ="
    message: Confident predictions are treated as less confident than they are. Are you clipping
      them?
    hints: &epsilon
      - Is there anything in this formula that a tiny number would break?
      - An epsilon protects a logarithm. There is none here, so it only changes the answer.
      - Return the plain product, however small it is.
  - id: wrong-epsilon
    replace:
      np.prod(probabilities): [np.prod(probabilities) + 1e-150, np.prod(probabilities) + 1e-7]
    message: Moderate likelihoods are right, but a tiny one comes out far too large. Is a small
      constant added to it, or used as a floor?
    hints: *epsilon
  - id: wrong-epsilon
    replace:
      np.prod(probabilities): [np.prod(probabilities + 1e-8), np.prod(probabilities + 1e-3)]
    message: Your result is too large. Is a small constant added to each probability?
    hints: *epsilon
  - id: sum-for-product
    replace:
      np.prod: np.sum
    message: Each sample's probability is right, but you add them, so the result can exceed 1.
    hints: &product
      - Two fair coins each land heads with probability 0.5. How probable is it that both do?
      - Adding suits events that exclude one another. These labels all happen together.
      - Multiply the samples' probabilities. A running product starts from 1.
  - id: mean-for-product
    replace:
      np.prod: np.mean
    message: Each sample's probability is right, but you average them.
    hints: *product
  - id: swapped-outcomes
    replace:
      '    probabilities =': "    y_true = 1 - y_true\n    probabilities ="
    message: Your result is the probability that every label is the opposite of the true one.
    hints:
      - What does your function give for one label of 1 and a prediction of 0.9?
      - '`y_pred` is the probability of a 1, so it should be the factor when the label is 1.'
      - Exchange the two cases.
  - id: labels-ignored
    replace:
      y_pred**y_true * (1 - y_pred) ** (1 - y_true): y_pred
    message: Your result is the product of the predictions, whatever the labels are.
    hints: *missing
  - id: extra-log
    replace:
      np.prod(probabilities): np.sum(np.log(probabilities))
    message: Your result is the logarithm of the likelihood, which is the next exercise.
    hints:
      - Can a probability be negative?
      - A sum of logs is the log of the product, and we need the product itself.
      - Multiply the probabilities with no logarithm, or undo it with `np.exp` at the end.
  - id: added-powers
    replace:
      y_pred**y_true * (1: y_pred**y_true + (1
    message: Each sample's factor is too large by exactly 1. Are its two powers added?
    hints:
      - What does the power that is switched off become?
      - A number to the power 0 is 1, not 0.
      - Combine the two powers with the operation that a 1 leaves unchanged.
  - id: last-sample-only
    replace:
      np.prod(probabilities): probabilities[-1]
    message: Your result is the probability of the last label alone.
    hints:
      - What happens to the running result each time round your loop?
      - Each sample replaces the ones before it.
      - Start from 1 before the loop, and multiply by each sample's probability inside it.

alternatives:
  - |
    import numpy as np

    def likelihood(y_true, y_pred):
        p = np.clip(y_pred, 1e-12, 1 - 1e-12)
        return np.exp(y_true @ np.log(p) + (1 - y_true) @ np.log1p(-p))
  - |
    import math

    def likelihood(y_true, y_pred):
        return math.prod(p if y else 1 - p for y, p in zip(y_true, y_pred))

explanation: |
  The first line is the Bernoulli pmf, with a different $p$ for each sample. Independence lets
  `np.prod` combine its entries.

  The product shrinks exponentially with $n$. A model that gives every true label 0.5 has a
  likelihood of $2^{-n}$, and the smallest positive float is $2^{-1074}$. A little past a thousand
  samples the result *underflows* to 0, and good models can no longer be told from bad ones. The
  next exercise solves that.

in_libraries: |
  `scipy.stats.bernoulli.pmf(y_true, y_pred).prod()` is the same number, and underflows in the same
  way. PyTorch's default floats have 32 bits, in which a product of 150 halves is already 0.

follow_ups:
  - question: A model gives every true label 0.9. After how many samples does its likelihood
      underflow?
    answer: After about 7,070, where $0.9^n$ falls below the smallest positive float, $2^{-1074}$. A
      running product can instead stick at a few times that float, because multiplying by 0.9 rounds
      back to the same number. Either way, the value is lost.
  - question: The $n$-th root of the likelihood does not shrink with $n$. What kind of average is
      it?
    answer: It is the geometric mean of the probabilities given to the true labels. Its negative
      logarithm is the log loss.

plot:
  title: The likelihood of one shared prediction
  x_label: prediction for every sample
  y_label: likelihood
  caption: Seven of ten labels are 1, and the likelihood peaks at 0.7.
  setup: p = np.linspace(0.01, 0.99, 99)
  series:
    - label: seven ones and three zeros
      x: p
      y: '[likelihood(np.repeat([1, 0], [7, 3]), np.full(10, q)) for q in p]'
