title: The objective of logistic regression
difficulty: medium
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 109
give_up: true

statement: |
  ## Goal

  So far the predictions were given. Now a model makes them, from one feature and two coefficients.
  Write `neg_log_likelihood(coeffs, x, y)`, which says how badly a choice of coefficients fits the
  data.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $\beta_0, \beta_1$ | `coeffs` | $(2,)$ | The intercept, then the slope |
  | $x_i$ | `x[i]` | $(n,)$ | The feature of sample $i$ |
  | $y_i$ | `y[i]` | $(n,)$ | Its label: 0 or 1 |
  | $p_i$ | | $(n,)$ | The model's probability that $y_i = 1$ |
  | $n$ | `len(x)` | number | How many samples there are, from 1 to 2,000 |

  ## Background

  **Logistic regression** scores each sample with a straight line, and turns the score into a
  probability with the sigmoid. The slope says how quickly the probability changes with $x$, and
  the intercept slides the curve sideways.

  The best coefficients are those with the greatest log-likelihood. By convention, optimisers only
  minimise, so we flip the sign: the peak of the log-likelihood is the lowest point of the
  **negative log-likelihood**. The coefficients are the first argument because they are what the
  optimiser will vary in the next exercise, while the data stays fixed.

  ## Formula

  $$
  z_i = \beta_0 + \beta_1 x_i, \qquad p_i = \frac{1}{1 + e^{-z_i}}
  $$

  $$
  \mathrm{NLL} = -\sum_{i=1}^{n} \left[ y_i \log p_i + (1 - y_i) \log(1 - p_i) \right]
  $$

  ## Inputs

  Three NumPy arrays: `coeffs` and `x` hold floats, and `y` holds the integers 0 and 1. You may use
  SciPy. Each exercise starts from an empty file, so define any helper that you need.

  ## Return

  One float: the **sum** over the samples, not the mean, and not rounded.

  ## Edge cases

  Every score satisfies $|z_i| \le 15$. A probability can then come within $3 \times 10^{-7}$ of 0
  or 1 but never reaches them, so no epsilon is needed, and a large one changes the answer. With
  many samples, a product of the probabilities underflows.

function: neg_log_likelihood
packages: [scipy]

starter: |
  import numpy as np


  def neg_log_likelihood(coeffs, x, y):
      """Return the summed negative log-likelihood of a logistic model, as a float.

      coeffs: (intercept, slope).
      x: (n,) features.
      y: (n,) labels, each 0 or 1.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def neg_log_likelihood(coeffs, x, y):
      intercept, slope = coeffs
      z = intercept + slope * x
      p = 1 / (1 + np.exp(-z))
      terms = y * np.log(p) + (1 - y) * np.log(1 - p)
      return float(-np.sum(terms))

examples:
  - call: neg_log_likelihood(np.array([-1.0, 2.0]), np.array([0.0, 1.0, 2.0]), np.array([0, 1, 1]))
    note: The scores are $-1$, 1 and 3, so the true labels get 0.7311, 0.7311 and 0.9526. Their
      negative logs add up to $0.3133 + 0.3133 + 0.0486 \approx 0.675$.
  - call: neg_log_likelihood(np.array([0.0, 0.0]), np.array([-1.0, 3.0]), np.array([0, 1]))
    note: With both coefficients 0, every probability is 0.5, and $2 \log 2 \approx 1.3863$.

tests:
  - name: mixed labels
    sizes: [2, 4, 9, 30, 100]
    generate: |
      def case(rng, size):
          y = rng.permutation(np.arange(size) % 2)
          return rng.uniform(-2, 2, 2), rng.uniform(-2, 2, size), y
  - name: one label throughout
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          return rng.uniform(-1, 1, 2), rng.uniform(-2, 2, size), np.full(size, size % 2)
  - name: scores close to 0
    sizes: [5]
    generate: |
      def case(rng, size):
          coeffs = np.array([rng.uniform(0.4, 0.7), rng.uniform(0.1, 0.3)])
          return coeffs, rng.uniform(-1, 1, size), rng.permutation(np.arange(size) % 2)
  - name: confident predictions, some of them wrong
    sizes: [4, 20]
    generate: |
      def case(rng, size):
          x = rng.uniform(3.6, 3.7, size) * (-1) ** np.arange(size)
          return np.array([rng.uniform(-0.2, 0.2), 4.0]), x, np.arange(size) // 2 % 2
  - name: thousands of samples
    sizes: [2000]
    generate: |
      def case(rng, size):
          return rng.uniform(0.5, 2, 2), rng.uniform(-2, 2, size), rng.integers(0, 2, size)

probes:
  - neg_log_likelihood(np.array([0.5, 0.2]), np.ones(2000), np.zeros(2000, dtype=int))
  - neg_log_likelihood(np.array([0.0, 5.0]), np.array([3.0]), np.array([0]))
  - neg_log_likelihood(np.array([0.0, 5.0]), np.array([-3.0]), np.array([1]))

hints:
  - This joins two earlier exercises. The sigmoid makes the predictions, and the log-likelihood
    scores them.
  - Go from coefficients to scores, from scores to probabilities, and from probabilities to logs.
  - Unpack the intercept and the slope, form the line, and apply the sigmoid. Then add up the log of
    each true label's probability, and flip the sign.

mistakes:
  - id: swapped-coefficients
    replace:
      intercept, slope = coeffs: slope, intercept = coeffs
    message: Your result is the one for the coefficients in the opposite order. The intercept comes
      first.
  - id: missing-term
    replace:
      ' + (1 - y) * np.log(1 - p)': ''
    message: Samples labelled 1 are scored correctly, but samples labelled 0 cost nothing.
    hints:
      - What should it cost to predict 0.99 for a sample whose label is 0?
      - When $y_i = 0$, the term $y_i \log p_i$ vanishes, and nothing takes its place.
      - Add a second term that is switched on by $1 - y_i$ and uses the probability of a 0.
  - id: missing-negative
    replace:
      np.exp(-z): np.exp(z)
    message: Each label is scored with the probability of the other one. Check the sign in the
      sigmoid's exponent.
    hints:
      - Should a large positive score give a probability near 0 or near 1?
      - With the sign of $z$ reversed, the sigmoid gives $1 - p$.
      - With 1 on top of the fraction, the exponent must be $-z$, and that minus covers the whole
        score.
  - id: missing-sigmoid
    replace:
      1 / (1 + np.exp(-z)): z
    message: &raw The line's score goes into the logarithm as though it were a probability.
  - id: missing-sigmoid
    replace:
      1 / (1 + np.exp(-z)): ['np.clip(z, 1e-16, 1 - 1e-16)', 'np.clip(z, 1e-5, 1 - 1e-5)']
    message: *raw
  - id: underflow
    replace:
      np.sum(terms): np.log(np.prod(np.exp(terms)))
    message: Short inputs work, but on a long one the product becomes 0 before its logarithm is
      taken.
  - id: wrong-epsilon
    replace:
      '    terms =':
        - "    p = np.clip(p, 1e-6, 1 - 1e-6)\n    terms ="
        - "    p = np.clip(p, 0.05, 0.95)\n    terms ="
    message: &cheap Confident mistakes cost too little. Is an epsilon changing probabilities that
      are close to 0 or 1?
    hints: &epsilon
      - How small is the probability when the score is $-15$? How does your epsilon compare?
      - The probabilities never reach 0 or 1 here, so an epsilon can only distort them.
      - Leave the epsilon out.
  - id: wrong-epsilon
    replace:
      '    terms =':
        - "    p = (p + 2e-11) / (1 + 4e-11)\n    terms ="
        - "    p = (p + 1e-7) / (1 + 2e-7)\n    terms ="
    message: *cheap
    hints: *epsilon
  - id: missing-sigmoid
    replace:
      1 / (1 + np.exp(-z)): z
      y * np.log(p) + (1 - y) * np.log(1 - p): np.log(np.where(y == 1, p, 1 - p))
    message: *raw
  - id: missing-intercept
    replace:
      intercept + slope * x: slope * x
    message: Your result does not depend on the intercept.
    hints: &line
      - What should the score be when $x_i = 0$?
      - The score is a straight line, in which only the slope is multiplied by $x_i$.
      - Multiply `x` by the slope, then add the intercept.
  - id: missing-brackets
    replace:
      np.exp(-z): np.exp(-intercept + slope * x)
    message: Your slope acts in the opposite direction. Does the minus in the exponent cover the
      whole score?
    hints:
      - Is `-a + b` the same as `-(a + b)`?
      - The minus sign reaches the intercept but not the slope.
      - Compute the score on a line of its own, and negate that.
  - id: sign-of-one-term
    replace:
      + (1 - y): '- (1 - y)'
    message: Samples labelled 1 are right, but those labelled 0 count with the opposite sign.
    hints:
      - Can one sample's cost be negative?
      - The minus sign in front of the sum applies to both terms.
      - Add the two terms inside brackets, and negate the whole.
  - id: missing-log
    replace:
      np.sum(terms): np.sum(np.exp(terms))
    message: Your result adds up the true labels' probabilities, with no logarithm.
    hints:
      - Should a negative log-likelihood be positive or negative?
      - The sum of the probabilities is the first score of this track, and not the log-likelihood.
      - Take each probability's logarithm before you add.

alternatives:
  - |
    import numpy as np

    def neg_log_likelihood(coeffs, x, y):
        z = coeffs[0] + coeffs[1] * x
        return np.sum(np.logaddexp(0, z) - y * z)
  - |
    import math

    def neg_log_likelihood(coeffs, x, y):
        total = 0.0
        for feature, label in zip(x, y):
            p = 1 / (1 + math.exp(-coeffs[0] - coeffs[1] * feature))
            total -= math.log((p if label else 1 - p) + 1e-12)
        return total

explanation: |
  The solution follows the model in order: a line, a sigmoid, and the log of each true label's
  probability. Dividing the result by $n$ would give the log loss, which has the same minimiser.

  This direct form is accurate while the scores are moderate. Above about $z = 37$ the sigmoid
  rounds to exactly 1, and $\log(1 - p)$ is lost. Putting the sigmoid into the formula and
  simplifying avoids that, since one sample's cost is $\log(1 + e^{z}) - yz$. NumPy computes the
  first term safely as `np.logaddexp(0, z)`, which is useful when an optimiser tries a wild guess.

in_libraries: |
  Given the scores `z`, PyTorch's `F.binary_cross_entropy_with_logits(z, y, reduction="sum")` is the
  same number. Given the probabilities, so is scikit-learn's `log_loss(y, p, normalize=False)`. Both
  take the mean by default.

follow_ups:
  - question: Derive $\log(1 + e^{z}) - yz$ from the formula.
    answer: From the sigmoid, $\log p = z - \log(1 + e^z)$ and $\log(1 - p) = -\log(1 + e^z)$.
      Weight them by $y$ and $1 - y$ and add, to get $yz - \log(1 + e^z)$. The cost is its negative.
  - question: With the slope fixed at 0, which intercept is best? Compare it with the estimate for a
      coin.
    answer: Every sample then has the same $p$, as a coin does, so the best $p$ is $k / n$ for $k$
      ones. The intercept that gives it is the log of the odds, $\log \frac{k}{n - k}$.

plot:
  title: The objective as the slope varies
  x_label: slope
  y_label: negative log-likelihood
  caption: The intercept is held at 0. The curve is a bowl with one lowest point, which the next
    exercise finds.
  setup: |
    x = np.array([-2.0, -1.5, -1.0, -0.5, 0.5, 1.0, 1.5, 2.0])
    y = np.array([0, 0, 1, 0, 1, 0, 1, 1])
    slopes = np.linspace(-1, 4, 51)
  series:
    - label: eight samples
      x: slopes
      y: '[neg_log_likelihood(np.array([0.0, b]), x.copy(), y.copy()) for b in slopes]'
