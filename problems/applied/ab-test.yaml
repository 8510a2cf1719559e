title: An A/B test
difficulty: medium
topic: Uncertainty
module: Applied machine learning
track: Applied machine learning
order: 556
give_up: true

statement: |
  ## Goal

  Write `ab_test(x_a, n_a, x_b, n_b)`, which asks whether the gap between two success rates could
  be chance.

  ## Background

  Visitors are sent at random to the old model, A, or the new one, B. Of A's $n_a$ visitors, $x_a$
  click; of B's $n_b$, $x_b$ do. Suppose that the two models are really equally good. The best
  estimate of their shared rate then *pools* all the visitors, and the gap between the two observed
  rates is roughly normal, with mean 0.

  The score $z$ measures the gap in standard deviations. The *p-value* is the probability, on that
  supposition, of a gap at least this large **in either direction**.

  ## Formula

  $$
  r = \frac{x_a + x_b}{n_a + n_b}, \qquad
  z = \frac{x_b / n_b - x_a / n_a}{\sqrt{r (1 - r) \left(\frac{1}{n_a} + \frac{1}{n_b}\right)}},
  \qquad p = 2 \, \Phi(-|z|)
  $$

  $\Phi(t)$ is the probability that a standard normal value is below $t$. It equals
  $\tfrac{1}{2} \operatorname{erfc}(-t / \sqrt{2})$, and Python has `math.erfc`. Apply no continuity
  correction.

  ## Inputs

  Four integers. Each $n$ is at least 1, and each $x$ is from 0 to its $n$.

  ## Return

  A tuple of two floats, `(z, p)`, not rounded. `z` is positive when B's rate is higher.

  ## Edge cases

  - If nobody clicks, or everybody does, the formula gives $0/0$. Return `(0.0, 1.0)`.
  - If that happens in only one of the two groups, use the formula as usual.

function: ab_test

starter: |
  import math


  def ab_test(x_a, n_a, x_b, n_b):
      """Return the z score of B's rate minus A's, and its two-sided p-value."""
      raise NotImplementedError

solution: |
  import math


  def ab_test(x_a, n_a, x_b, n_b):
      rate_a, rate_b = x_a / n_a, x_b / n_b
      pooled = (x_a + x_b) / (n_a + n_b)
      variance = pooled * (1 - pooled) * (1 / n_a + 1 / n_b)
      if variance == 0:
          return 0.0, 1.0
      z = (rate_b - rate_a) / math.sqrt(variance)
      p = math.erfc(abs(z) / math.sqrt(2))
      return z, p

examples:
  - call: ab_test(20, 50, 30, 50)
    note: The pooled rate is 0.5, so the standard deviation is $\sqrt{0.25 \times 0.04} = 0.1$. The
      gap of 0.2 gives $z = 2$, and $p \approx 0.0455$.
  - call: ab_test(30, 100, 50, 300)
    note: The pooled rate is $80/400 = 0.2$. B's rate is lower, so $z$ is negative.
  - call: ab_test(0, 40, 0, 60)
    note: Nobody clicked, so there is no sign of a difference.

tests:
  - name: B is better, in groups of unequal size
    sizes: [2, 10, 300]
    generate: |
      def case(rng, size):
          x = int(rng.integers(size, 4 * size))
          return x, 10 * size, 2 * x + int(rng.integers(1, 6)), 20 * size
  - name: A is better, in groups of unequal size
    sizes: [2, 10, 300]
    generate: |
      def case(rng, size):
          x = int(rng.integers(5 * size, 8 * size))
          return 3 * x + int(rng.integers(1, 6)), 30 * size, x, 10 * size
  - name: the rates are equal
    sizes: [5]
    generate: |
      def case(rng, size):
          return size, 4 * size, 2 * size, 8 * size
  - name: nobody clicks in one group, and everybody in the other
    sizes: [1, 6, 200]
    generate: |
      def case(rng, size):
          return 0, size, size + 1, size + 1
  - name: clicks are very rare
    call: ab_test(12, 1_000_000, 25, 1_200_000)
  - name: nobody clicks, or everybody does
    sizes: [4, 5]
    generate: |
      def case(rng, size):
          return size % 2 * size, size, size % 2 * (size + 3), size + 3

hints:
  - The test supposes that both groups share one rate, so the variance uses only the pooled rate.
  - Pool the counts, not the two rates. For the p-value, put $-|z|$ into the formula for $\Phi$ and
    double it.
  - Work out the variance first, and return early if it is 0. Then divide B's rate minus A's by its
    square root.

mistakes:
  - id: one-sided
    replace:
      p = math.erfc: p = 0.5 * math.erfc
    message: Your p-value counts only one tail, so it is half of the right one.
    hints:
      - Would an equally large gap the other way be as surprising?
      - Count both tails.
  - id: sign-kept
    replace:
      abs(z): z
    message: When A's rate is higher, your p-value is above 1.
    hints:
      - The p-value depends on the size of $z$, and not on its sign.
  - id: groups-swapped
    replace:
      rate_b - rate_a: rate_a - rate_b
    message: Your $z$ has the wrong sign. It should be positive when B's rate is higher.
    hints:
      - Subtract A's rate from B's.
  - id: not-pooled
    replace:
      pooled * (1 - pooled) * (1 / n_a + 1 / n_b):
        rate_a * (1 - rate_a) / n_a + rate_b * (1 - rate_b) / n_b
    message: Your variance uses each group's own rate. This test uses the pooled rate for both.
    hints:
      - If the models are equally good, how many rates are there to estimate?
  - id: rates-averaged
    replace:
      (x_a + x_b) / (n_a + n_b): (rate_a + rate_b) / 2
    message: Your pooled rate is the mean of the two rates, which ignores the groups' sizes.
    hints:
      - Divide all the clicks by all the visitors.
  - id: continuity-correction
    replace:
      abs(z): max(0, abs(z) - (1 / n_a + 1 / n_b) / 2 / math.sqrt(variance))
    message: Your p-value has Yates's continuity correction, which SciPy's `chi2_contingency`
      applies by default.
    hints:
      - Work out the p-value from $z$ itself.
  - id: one-group-without-clicks
    replace:
      'if variance == 0:': 'if variance == 0 or x_a == 0 or x_b == 0:'
    message: You return `(0.0, 1.0)` when one group has no clicks, even if the other has some.
    hints:
      - Is 0 out of 200 against 200 out of 200 likely to be chance?
      - The formula fails only when the pooled rate is 0 or 1.

alternatives:
  - |
    from statistics import NormalDist

    def ab_test(x_a, n_a, x_b, n_b):
        if x_a + x_b in (0, n_a + n_b):
            return 0, 1
        r = (x_a + x_b) / (n_a + n_b)
        z = (x_b / n_b - x_a / n_a) / (r * (1 - r) / n_a + r * (1 - r) / n_b) ** 0.5
        return z, 2 * (1 - NormalDist().cdf(abs(z)))
  - |
    import math
    import numpy as np

    def ab_test(x_a, n_a, x_b, n_b):
        seen = np.array([[x_a, n_a - x_a], [x_b, n_b - x_b]], dtype=float)
        expected = np.outer(seen.sum(1), seen.sum(0)) / seen.sum()
        if not expected.all():
            return 0.0, 1.0
        chi2 = np.sum((seen - expected) ** 2 / expected)
        return np.sign(x_b * n_a - x_a * n_b) * chi2**0.5, 1 - math.erf((chi2 / 2) ** 0.5)

symbols:
  - name: r
    domain: probability
  - name: n
    domain: count
  - name: m
    domain: count

steps:
  - id: one-rate
    title: The variance of one rate
    prompt: Each of $n$ visitors clicks independently with probability $r$. What is the variance of
      the share who click?
    answer: r * (1 - r) / n
    hints:
      - One visitor's click has variance $r(1 - r)$, and independent variances add.
      - Dividing a quantity by $n$ divides its variance by $n^2$.
    mistakes:
      - id: count-not-share
        answer: n * r * (1 - r)
        message: That is the variance of the number of clicks, and not of their share.
  - id: gap
    title: The variance of the gap
    prompt: A second, independent group has $m$ visitors and the same $r$. What is the variance of
      the difference between the two shares?
    answer: r * (1 - r) * (1/n + 1/m)
    hints:
      - Negating a quantity leaves its variance unchanged.
    mistakes:
      - id: variances-subtracted
        answer: r * (1 - r) * (1/n - 1/m)
        message: The variances are subtracted, but noise in either group adds noise to the gap.

explanation: |
  The gap's standard deviation shrinks with the square root of the groups' size, so detecting half
  the gap takes about four times the visitors. The normal curve is an approximation, and a poor one
  when a group expects only a handful of clicks.

  The p-value is not the probability that the models are equally good, and it does not say that the
  gap matters. With enough visitors, even a tiny real gap has a tiny p-value.

in_libraries: |
  `scipy.stats.chi2_contingency(table, correction=False)`, on the 2 by 2 table of clicks and
  non-clicks, gives the same p-value, and its statistic is $z^2$. By default it applies Yates's
  continuity correction, which raises the p-value. It raises `ValueError` if nobody clicks.

follow_ups:
  - question: You test every day, and stop as soon as $p < 0.05$. What goes wrong?
    answer: Each look is another chance for noise to cross the line, so equal models are declared
      different more than 5% of the time. Fix the size in advance, or use a sequential test.
  - question: Two equal models are compared on 20 independent metrics. How likely is it that some
      metric has $p < 0.05$?
    answer: About $1 - 0.95^{20}$, or 64%. Choose one metric beforehand, or divide the threshold by 20.

plot:
  title: The same gap, with more visitors
  x_label: visitors in each group
  y_label: p-value
  caption: Rates of 10% and 12% need about 1,900 visitors in each group before $p$ falls below 0.05.
  setup: hundreds = range(1, 41)
  series:
    - label: p-value
      x: '[100 * h for h in hundreds]'
      y: '[ab_test(10 * h, 100 * h, 12 * h, 100 * h)[1] for h in hundreds]'
