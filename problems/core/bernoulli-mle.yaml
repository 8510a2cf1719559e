title: Maximum likelihood for a coin
difficulty: easy
topic: Probability
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 102
give_up: true

statement: |
  ## Goal

  You have flipped a coin $n$ times, and you do not know how likely it is to give a 1. Write
  `bernoulli_mle(y)`, which returns the probability that explains the flips best.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y[i]` | $(n,)$ | The outcome of flip $i$: 0 or 1 |
  | $n$ | `len(y)` | number | How many flips there are, at least 1 |
  | $k$ | | number | How many of the flips are ones |
  | $p$ | | number | The probability of a 1, the same for every flip |
  | $\hat{p}$ | the result | number | The estimate of $p$ |

  ## Background

  The last exercise fixed $p$ and asked how probable an outcome was. Now turn the question round:
  the outcomes are fixed, and $p$ is free. The probability of the observed data, seen as a function
  of the parameter, is the **likelihood**. **Maximum likelihood** chooses the parameter under which
  the data would have been most probable.

  For the flips 1, 1, 0, 1, the choice $p = 0.5$ gives a likelihood of $0.5^3 \times 0.5 = 0.0625$,
  and $p = 0.9$ gives $0.9^3 \times 0.1 = 0.0729$. Something in between does better than both.

  The same principle trains most classifiers. The *log loss*, the *logistic loss* and *binary
  cross-entropy* are three names for one formula: the negative logarithm of this likelihood,
  averaged over the samples, where each sample may have its own $p$.

  ## Formula

  The flips are independent, so their probabilities multiply:

  $$
  \hat{p} = \underset{0 \le p \le 1}{\operatorname{arg\,max}}
  \; \prod_{i=1}^{n} p^{y_i} (1 - p)^{1 - y_i}
  $$

  No search is needed. Take the logarithm, which has its peak in the same place, differentiate with
  respect to $p$, and set the derivative to zero. The derivation steps follow that path.

  ## Inputs

  `y` is a NumPy array of shape $(n,)$ that holds the integers 0 and 1.

  ## Return

  One float, not rounded.

  ## Edge cases

  When every flip is the same, the likelihood is greatest at an end of the range. Return 0 or 1,
  with no smoothing.

function: bernoulli_mle

starter: |
  import numpy as np


  def bernoulli_mle(y):
      """Return the probability of a 1 that makes the 0/1 outcomes in y most likely."""
      raise NotImplementedError

solution: |
  import numpy as np


  def bernoulli_mle(y):
      k = np.sum(y)
      n = len(y)
      return float(k / n)

examples:
  - call: bernoulli_mle(np.array([1, 1, 0, 1]))
    note: The likelihood is $p^3 (1 - p)$. It is 0.1029 at 0.7, 0.1055 at 0.75 and 0.1024 at 0.8.
  - call: bernoulli_mle(np.array([0, 0, 0]))
    note: The likelihood is $(1 - p)^3$, which is greatest at $p = 0$.

tests:
  - name: mostly ones
    sizes: [3, 7, 31, 997]
    smallest: 3
    generate: |
      def case(rng, size):
          return (rng.permutation(size) < rng.integers(size // 2 + 1, size)).astype(int)
  - name: mostly zeros
    sizes: [6, 13, 101, 2003]
    smallest: 3
    generate: |
      def case(rng, size):
          return (rng.permutation(size) >= rng.integers(size // 2 + 1, size)).astype(int)
  - name: every flip is 1
    sizes: [1, 9]
    generate: |
      def case(rng, size):
          return np.ones(size, dtype=int)
  - name: every flip is 0
    sizes: [1, 9]
    generate: |
      def case(rng, size):
          return np.zeros(size, dtype=int)

probes:
  - bernoulli_mle(np.tile([1, 0, 0], 600))

hints:
  - The likelihood depends on the flips only through how many are ones and how many are zeros.
  - Write the log-likelihood in terms of $k$ and $n$, and find where its derivative in $p$ is zero.
  - The answer is a ratio of two counts. Adding up an array of zeros and ones gives one of them.

mistakes:
  - id: wrong-epsilon
    replace:
      k / n: ['np.clip(k / n, 2e-9, 1 - 2e-9)', 'np.clip(k / n, 0.05, 0.95)']
    message: When every flip is the same, your estimate stops short of 0 or 1.
    hints:
      - Which $p$ makes three zeros in a row most probable?
      - The estimate is kept away from the ends, but the maximum can lie at an end.
      - The closed formula takes no logarithm, so it needs no margin.
  - id: swapped-outcomes
    replace:
      np.sum(y): np.sum(1 - y)
    message: Your estimate is the probability of a 0, and $p$ is the probability of a 1.
    hints:
      - What should the estimate be when every flip is a 1?
      - The zeros are being counted in place of the ones.
      - Count the ones.
  - id: odds-not-probability
    replace:
      k / n: k / (n - k)
    message: Your estimate compares the ones with the zeros, so it is the odds and can exceed 1.
    hints:
      - What does your function give for three ones in four flips?
      - The odds are $p / (1 - p)$, and we need $p$ itself.
      - Compare the ones with all the flips.
  - id: smoothed
    replace:
      k / n: (k + 1) / (n + 2)
    message: Your estimate is pulled towards one half, as though there were an extra 1 and an extra
      0. scikit-learn's `BernoulliNB` smooths in that way, but maximum likelihood does not.
    hints:
      - Which flips appear in the likelihood?
      - Imaginary flips express a prior belief. Maximum likelihood uses the data alone.
      - Count only the flips that were observed.
  - id: off-by-one
    replace:
      len(y): len(y) - 1
    message: Your estimate divides by one less than the number of flips.
    hints:
      - What does your function give when all four of four flips are ones?
      - The $n - 1$ of a sample variance has no place in this estimate.
      - Divide by the number of flips.
  - id: floor-division
    replace:
      k / n: k // n
    message: Your estimate is 0 unless every flip is a 1. Is its fractional part thrown away?
    hints:
      - What is `3 // 4` in Python?
      - Both `//` and `int` round down to a whole number.
      - Divide with `/`, and keep the result as a float.
  - id: most-common-outcome
    replace:
      k / n: k > n / 2
    message: Your function returns the more common outcome, and we expect a probability.
    hints:
      - How probable are the flips 1, 1, 0, 1 if $p = 1$?
      - A single 0 rules out $p = 1$, so mixed flips need an estimate between the ends.
      - Return how common the ones are.
  - id: maximum-not-maximiser
    replace:
      k / n: (k / n) ** k * (1 - k / n) ** (n - k)
    message: Your function returns the greatest likelihood, and we expect the $p$ that reaches it.
    hints:
      - On a graph of the likelihood against $p$, which axis holds the answer?
      - The height of the peak is the max. Its position is the arg max.
      - Return the value of $p$ that you put into the likelihood.

alternatives:
  - |
    def bernoulli_mle(y):
        return y.mean()
  - |
    def bernoulli_mle(flips):
        return list(flips).count(1) / len(flips)

explanation: |
  With $k$ ones in $n$ flips, the log-likelihood is $k \log p + (n - k) \log(1 - p)$. Its derivative
  is zero where

  $$
  \frac{k}{p} = \frac{n - k}{1 - p}, \qquad \text{so} \qquad \hat{p} = \frac{k}{n}.
  $$

  The second derivative is negative everywhere, so this is the only peak. When $k$ is 0 or $n$ the
  derivative is never zero and the best $p$ lies at an end, where $k / n$ is still right.

  The estimate is the fraction of ones, as you might have guessed. What matters is the method,
  which still works when $p$ depends on a thousand weights and there is nothing to guess.

in_libraries: |
  `scipy.stats.fit(scipy.stats.bernoulli, y)` searches for the same $p$ numerically, so its answer
  is close but not exact. scikit-learn's `BernoulliNB` adds an imaginary 1 and an imaginary 0 to
  each count by default (`alpha=1`), which gives $(k + 1) / (n + 2)$.

follow_ups:
  - question: After three zeros, the estimate says that a 1 is impossible. What would you do
      instead, and is that still maximum likelihood?
    answer: Add an imaginary 1 and an imaginary 0, which gives $(k + 1) / (n + 2) = 1/5$. That is no
      longer maximum likelihood. It is the mean of $p$ given the data, if every $p$ was equally
      plausible beforehand.
  - question: Seven ones in ten flips and 700 in 1,000 give the same estimate. How do the two
      likelihood curves differ?
    answer: Both peak at 0.7, but the second is about ten times narrower. At $p = 0.6$ the first is
      still 0.81 of its peak, and the second is $4 \times 10^{-10}$ of its own. More data makes the
      same estimate more certain.

plot:
  title: The estimate as the flips come in
  x_label: number of flips
  y_label: estimate of p
  caption: The coin's true probability is 0.7. The estimate swings at first, and then settles.
  setup: |
    flips = (np.random.default_rng(1).random(200) < 0.7).astype(int)
    counts = np.arange(1, 201)
  series:
    - label: estimate
      x: counts
      y: '[bernoulli_mle(flips[:n].copy()) for n in counts]'
    - label: true probability
      x: '[1, 200]'
      y: '[0.7, 0.7]'

symbols:
  - name: p
    spellings: [p_hat, theta, theta_hat, p_MLE, p_hat_MLE]
    domain: probability
    also_equals: k / n
  - name: n
    spellings: [N]
    domain: count
  - name: y
    spellings: [Y]
    indexed: n
    domain: binary
  - name: k
    spellings: [K]
    equals: sum(y)
  - name: \bar{y}
    equals: k / n

steps:
  - id: log-likelihood
    title: The log-likelihood
    prompt: You observe one particular sequence of $n$ independent trials, of which $k$ are ones.
      Each trial is a one with probability $p$. Write the log of that sequence's probability, and
      use the log rules until no product or power is left inside a log.
    answer: k * log(p) + (n - k) * log(1 - p)
    form: logs-expanded
    hints:
      - How many zeros are there, and what is the probability of each?
      - Independent trials multiply, so the likelihood is one power of $p$ times one power of
        $1 - p$.
      - The log of that product is a sum of two logs. Bring each exponent down in front of its log.
    mistakes:
      - id: missing-term
        answer: k * log(p)
        message: The ones are counted, but the zeros contribute nothing.
        hints:
          - Which $p$ would make your expression largest, whatever the data?
          - Each zero is an observation too, with a probability of its own.
      - id: miscounted-zeros
        answer: k * log(p) + (1 - k) * log(1 - p)
        message: This is right for a single trial, but it miscounts the zeros when there are more.
        hints:
          - With 3 ones in 10 trials, how many zeros are there? How many does your expression count?
          - The number of zeros depends on the number of trials.
      - id: miscounted-zeros
        answer: k * log(p) + n * log(1 - p)
        message: Your expression counts every trial as a zero, including those that were ones.
        hints:
          - With 3 ones in 10 trials, how many zeros are there? How many does your expression count?
      - id: swapped-outcomes
        answer: (n - k) * log(p) + k * log(1 - p)
        message: The ones have been given the probability of a zero, and the zeros that of a one.
        hints:
          - Which outcome has probability $p$, and how often did it occur?
      - id: any-order
        answer: log(binom(n, k)) + k * log(p) + (n - k) * log(1 - p)
        message: This is for $k$ ones in any order. It has the same maximiser, but this step asks
          about one particular sequence.
        hints:
          - What does the binomial coefficient count?
          - The order of the trials is known here, so there are no arrangements to count.
      - id: missing-log
        answer: p^k * (1 - p)^(n - k)
        message: This is the likelihood itself, which is the right start. Now take its logarithm.
        hints:
          - Two rules do all the work. They are $\log(ab) = \log a + \log b$ and
            $\log a^b = b \log a$.

  - id: derivative
    title: Its derivative
    prompt: Differentiate the log-likelihood with respect to $p$. The data, $k$ and $n$, are fixed.
    answer: k / p - (n - k) / (1 - p)
    hints:
      - The derivative of $\log u$ is $u' / u$.
      - Take the two terms one at a time. The counts in front of the logs are constants.
      - For the second term $u = 1 - p$, so the chain rule also brings in the derivative of $1 - p$.
    mistakes:
      - id: missing-chain-rule
        answer: k / p + (n - k) / (1 - p)
        message: Your derivative is always positive, so the log-likelihood could have no peak. Has
          the chain rule been applied to both logs?
        hints:
          - As $p$ rises, does $\log(1 - p)$ rise or fall?
          - The derivative of $\log u$ is $1/u$ times the derivative of $u$.
      - id: missing-negative
        answer: (n - k) / (1 - p) - k / p
        message: Your expression has the opposite sign. It is the derivative of the negative
          log-likelihood.
        hints:
          - When $p$ is tiny and some trials were ones, should raising $p$ raise the likelihood?

  - id: estimate
    title: The estimate
    prompt: Set the derivative to zero and solve for $p$. Write the estimate in terms of $k$ and
      $n$.
    answer: k / n
    uses: [k, n, y, '\bar{y}']
    hints:
      - At the peak, the two fractions in the derivative are equal.
      - Multiply both sides by $p(1 - p)$ to clear the denominators.
      - Multiply out the brackets. One term appears on both sides and cancels, and what is left is
        linear in $p$.
    mistakes:
      - id: odds-not-probability
        answer: k / (n - k)
        message: This compares the ones with the zeros, so it is the odds and can exceed 1.
        hints:
          - What does your estimate give for 3 ones in 4 trials?
          - You may have solved for $p / (1 - p)$. Carry on until $p$ stands alone.
      - id: swapped-outcomes
        answer: (n - k) / n
        message: Your estimate falls as more ones are seen, but $p$ is the probability of a one.
        hints:
          - What should the estimate be when every trial is a one?
      - id: swapped-symbols
        answer: n / k
        message: Your estimate is above 1 whenever there is a zero, so it cannot be a probability.
        hints:
          - In your last line, what multiplies $p$? Divide both sides by that.
