title: The log-likelihood
difficulty: medium
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 105
give_up: true

statement: |
  ## Goal

  Write `log_likelihood(y_true, y_pred)`, the natural logarithm of the likelihood, so that it still
  works for thousands of samples.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y_true[i]` | $(n,)$ | The true label of sample $i$: 0 or 1 |
  | $p_i$ | `y_pred[i]` | $(n,)$ | The predicted probability that $y_i = 1$ |
  | $n$ | `len(y_true)` | number | How many samples there are, from 1 to 5,000 |

  ## Background

  The likelihood of 5,000 fair coin flips is $2^{-5000}$, or about $10^{-1505}$. The smallest
  positive float is about $5 \times 10^{-324}$, so a computer rounds that product to 0. This is
  **underflow**, and after it every model looks equally bad.

  The logarithm of the same number is about $-3466$, which is easy to store. Nothing is lost by
  using it: the logarithm always rises, so whichever model has the greatest likelihood also has the
  greatest **log-likelihood**. And because $\log(ab) = \log a + \log b$, it can be computed without
  ever forming the product.

  ## Formula

  $$
  \ell = \log \prod_{i=1}^{n} P(y_i) = \sum_{i=1}^{n} \log P(y_i),
  \qquad P(y_i) = p_i^{\,y_i} \, (1 - p_i)^{1 - y_i}
  $$

  ## Inputs

  Two NumPy arrays of shape $(n,)$: `y_true` holds the integers 0 and 1, and `y_pred` holds floats
  from 0.001 to 0.999.

  ## Return

  One float: the total, neither averaged nor rounded. It is negative, and closer to 0 for a better
  model.

  ## Edge cases

  With thousands of samples the product underflows, and your result must still be right. No
  prediction is exactly 0 or 1, so nothing needs clipping.

function: log_likelihood

starter: |
  import numpy as np


  def log_likelihood(y_true, y_pred):
      """Return the natural log of the likelihood, as a float.

      y_true: (n,) labels, each 0 or 1.
      y_pred: (n,) predicted probabilities of a 1, strictly between 0 and 1.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def log_likelihood(y_true, y_pred):
      terms = y_true * np.log(y_pred) + (1 - y_true) * np.log(1 - y_pred)
      return float(np.sum(terms))

examples:
  - call: log_likelihood(np.array([1, 0, 1]), np.array([0.9, 0.2, 0.6]))
    note: $\log 0.9 + \log 0.8 + \log 0.6 = -0.1054 - 0.2231 - 0.5108 = -0.8393$, which is
      $\log 0.432$.
  - call: log_likelihood(np.ones(2000, dtype=int), np.full(2000, 0.5))
    note: The product $0.5^{2000}$ underflows, but $2000 \log 0.5 \approx -1386.29$.

tests:
  - name: mixed labels
    sizes: [2, 4, 9, 30, 100]
    generate: |
      def case(rng, size):
          return rng.permutation(np.arange(size) % 2), rng.uniform(0.02, 0.98, size)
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
  - name: confident predictions, some of them wrong
    sizes: [4, 20]
    generate: |
      def case(rng, size):
          y, gap = rng.integers(0, 2, size), rng.uniform(0.0015, 0.0019, size)
          return y, np.where(y == np.arange(size) % 2, 1 - gap, gap)
  - name: thousands of samples
    sizes: [5000]
    generate: |
      def case(rng, size):
          return rng.integers(0, 2, size), rng.uniform(0.001, 0.999, size)

probes:
  - log_likelihood(np.array([1]), np.array([0.001]))
  - log_likelihood(np.array([0]), np.array([0.999]))

hints:
  - The log of a product is the sum of the logs, and only the sum is safe to compute.
  - Take the logarithm of each sample's probability before the samples are combined.
  - Form an array that holds $\log p_i$ where the label is 1 and $\log(1 - p_i)$ where it is 0, then
    add it up.

mistakes:
  - id: missing-term
    replace:
      ' + (1 - y_true) * np.log(1 - y_pred)': ''
    message: Samples labelled 1 are counted, but samples labelled 0 make no difference.
    hints:
      - What should a prediction of 0.99 do to the result when the label is 0?
      - When $y_i = 0$, the term $y_i \log p_i$ vanishes, and nothing takes its place.
      - Add a second term that is switched on by $1 - y_i$ and uses the probability of a 0.
  - id: underflow
    replace:
      np.sum(terms): np.log(np.prod(np.exp(terms)))
    message: Short inputs work, but on a long one the product becomes 0 before its logarithm is
      taken.
    hints: &underflow
      - What does `0.5 ** 2000` give in Python?
      - A float below about $10^{-324}$ is 0, and no later step can recover what it was.
      - Take each sample's logarithm first and add them, so that the product is never formed.
  - id: underflow
    replace:
      np.sum(terms):
        - np.log(np.prod(np.exp(terms)) + 5e-324)
        - np.log(np.prod(np.exp(terms)) + 1e-7)
    message: Short inputs work, but on a long one your result stops falling. Does the product become
      0, and leave only a small constant inside the logarithm?
    hints: *underflow
  - id: wrong-epsilon
    replace:
      '    terms =':
        - "    y_pred = np.clip(y_pred, 0.002, 0.998)\n    terms ="
        - "    y_pred = np.clip(y_pred, 0.05, 0.95)\n    terms ="
    message: Confident predictions are treated as less confident than they are. Are you clipping
      them?
    hints:
      - Can a prediction in this exercise be exactly 0 or 1?
      - A wide margin changes predictions that were perfectly usable.
      - Use the predictions as they are given.
  - id: log-of-sum
    replace:
      np.sum(terms): np.log(np.sum(np.exp(terms)))
    message: Your result is the log of the sum of the probabilities, and we need the sum of their
      logs.
    hints:
      - Is $\log(a + b)$ equal to $\log a + \log b$?
      - The product becomes a sum only when the logarithm moves inside it.
      - Take each sample's logarithm first, and add last.
  - id: product-of-logs
    replace:
      np.sum(terms): np.prod(terms)
    message: Each sample's logarithm is right, but you multiply them.
    hints:
      - What does the logarithm turn a product into?
      - Probabilities multiply, so their logarithms add.
      - Add the logarithms up. A running total starts from 0.
  - id: missing-log
    replace:
      np.sum(terms): np.sum(np.exp(terms))
    message: Your result adds up the probabilities themselves, with no logarithm.
    hints: &log
      - Should the result be positive or negative?
      - The log of a probability is negative, and your code never takes one.
      - Take the logarithm of each sample's probability, and add those up.
  - id: missing-log
    replace:
      np.sum(terms): np.prod(np.exp(terms))
    message: Your result is the likelihood itself, with no logarithm.
    hints: *log
  - id: swapped-outcomes
    replace:
      '    terms =': "    y_true = 1 - y_true\n    terms ="
    message: Each label is scored with the probability of the other one.
    hints:
      - What does your function give for one label of 1 and a prediction of 0.9?
      - '`y_pred` is the probability of a 1, so its log belongs to the samples labelled 1.'
      - Exchange the two cases.
  - id: missing-complement
    replace:
      np.log(1 - y_pred): np.log(y_pred)
    message: Samples labelled 0 are scored with the probability of a 1.
    hints: &complement
      - If the model gives 0.2 to a 1, what is the log of the probability that it gives to a 0?
      - A label of 0 has probability $1 - p_i$, and that whole difference belongs in the logarithm.
      - Subtract first, and take the logarithm afterwards.
  - id: complement-outside-log
    replace:
      np.log(1 - y_pred): (1 - np.log(y_pred))
    message: Samples labelled 0 are scored with $1 - \log p_i$, which is not $\log(1 - p_i)$.
    hints: *complement
  - id: sign-of-one-term
    replace:
      + (1 - y_true): '- (1 - y_true)'
    message: Samples labelled 1 are right, but those labelled 0 count with the opposite sign.
    hints:
      - Can the log of a probability be positive?
      - The two terms come from two factors that are multiplied, so both have the same sign.
      - Add the two terms.

alternatives:
  - |
    import numpy as np

    def log_likelihood(y_true, y_pred):
        return np.log(np.where(y_true == 1, y_pred, 1 - y_pred) + 1e-12).sum()
  - |
    import math

    def log_likelihood(y_true, y_pred):
        return math.fsum(math.log(p) if y else math.log1p(-p) for y, p in zip(y_true, y_pred))

explanation: |
  The logarithm splits each sample's two factors and brings their exponents down, so
  $\log P(y_i) = y_i \log p_i + (1 - y_i) \log(1 - p_i)$. Each of these terms is of moderate size,
  and so is their sum.

  `np.log(np.prod(...))` is the same on paper and different on a computer, because the product has
  become 0 by the time that the logarithm sees it. Adding an epsilon then hides the `-inf` but does
  not bring the value back.

  A sum is also easier to differentiate than a product, since each sample contributes its own term.

in_libraries: |
  `scipy.stats.bernoulli.logpmf(y_true, y_pred).sum()` is the same number. scikit-learn's
  `log_loss(y_true, y_pred, normalize=False)` has the opposite sign, and without `normalize=False`
  it is also divided by $n$.

follow_ups:
  - question: Two models have log-likelihoods of $-1000$ and $-1003$ on the same data. How many
      times more probable is the data under the first?
    answer: $e^3$ times, which is about 20. Only the difference matters, and that is fortunate,
      since both likelihoods would underflow.
  - question: Would a logarithm in base 2 change which model is best?
    answer: No. It divides every log-likelihood by the same positive number, $\log 2$, so their
      order stays the same.

plot:
  title: The log-likelihood of one shared prediction
  x_label: prediction for every sample
  y_label: log-likelihood
  caption: Of 2,000 labels, 70% are 1. The likelihood underflows for every prediction, but its
    logarithm still peaks at 0.7.
  setup: p = np.linspace(0.05, 0.95, 37)
  series:
    - label: 1,400 ones and 600 zeros
      x: p
      y: '[log_likelihood(np.repeat([1, 0], [1400, 600]), np.full(2000, q)) for q in p]'
