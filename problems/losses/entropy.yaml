title: Entropy
difficulty: easy
topic: Information theory
module: Information theory
track: Losses and information
order: 207
give_up: true

statement: |
  ## Goal

  Write `entropy(counts)`, which measures in **bits** how unpredictable an outcome is, given how
  often each outcome has been seen.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $n_k$ | `counts[k]` | `(c,)` | How many times outcome $k$ was seen |
  | $p_k$ | | `(c,)` | Its share of all the observations |

  ## Background

  An outcome of probability $1/8$ is as surprising as three fair coins all landing heads, so we say
  that it carries 3 bits of information. In general the *surprise* of an outcome is
  $-\log_2 p$: nothing for a certainty, and more the rarer it is.

  Entropy is the surprise that you should expect, with each outcome weighted by how often it
  happens. It is 0 when one outcome is certain, and it is largest, at $\log_2 c$, when all $c$
  outcomes are equally likely. Decision trees use it to say how mixed the classes in a node are.

  ## Formula

  $$
  p_k = \frac{n_k}{\sum_j n_j}
  \qquad\qquad
  H = -\sum_{k} p_k \log_2 p_k
  $$

  ## Inputs

  `counts` is an array of $c \ge 1$ integers. None is negative, and at least one is above 0.

  ## Return

  One float, in bits, not rounded.

  ## Edge cases

  A count may be 0. An outcome that never happens adds nothing to the sum, since $p \log_2 p$ tends
  to 0 as $p$ does. Use no epsilon. `-0.0` is accepted for 0.

function: entropy

starter: |
  import numpy as np


  def entropy(counts):
      """Return the entropy in bits of the distribution that the counts describe, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def entropy(counts):
      seen = counts[counts > 0]
      p = seen / np.sum(seen)
      surprises = -np.log2(p)
      return float(np.sum(p * surprises))

examples:
  - call: entropy(np.array([4, 2, 2]))
    note: The shares are $1/2$, $1/4$ and $1/4$, with surprises of 1, 2 and 2 bits. The expected
      surprise is $0.5 + 0.5 + 0.5 = 1.5$.
  - call: entropy(np.array([9, 0, 1]))
    note: The middle outcome adds nothing. The others give
      $0.9 \times 0.1520 + 0.1 \times 3.3219 = 0.4690$.

tests:
  - name: every outcome has been seen
    sizes: [2, 3, 7, 30, 300]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.integers(1, 3 * size, size)
  - name: some counts are 0
    sizes: [3, 8, 60]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.permutation([0, 1, *rng.integers(0, 9, size - 2)])
  - name: equally likely outcomes
    sizes: [1, 5, 16]
    generate: |
      def case(rng, size):
          return np.full(size, rng.integers(2, 9))
  - name: one outcome is nearly certain
    sizes: [2, 6]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.permutation([1000 * rng.integers(1, 9), *rng.integers(1, 4, size - 1)])

hints:
  - Entropy is an expectation. It belongs to the shares, so doubling every count leaves it alone.
  - NumPy evaluates $0 \times \log 0$ as `nan`, so outcomes that were never seen must stay out of
    the logarithm. A boolean mask can drop them.
  - Keep the counts above 0, and divide them by their total. Multiply each share by its surprise in
    base 2, and add the products up.

mistakes:
  - id: no-clipping
    replace:
      counts[counts > 0]: counts
    message: Positive counts work, but a count of 0 reaches the logarithm.
    hints:
      - What is `np.log2(0)`, and what is zero times that?
      - The term should be 0, but floating point makes it `nan`, which spreads to the sum.
      - Leave out the outcomes that were never seen, before you take the logarithm.
  - id: not-normalised
    replace:
      seen / np.sum(seen): seen
    message: Your code uses the counts as though they were probabilities.
    hints:
      - Should the counts 1, 1 and the counts 50, 50 have different entropies?
      - The formula needs shares that add up to 1.
      - Divide the counts by their total first.
  - id: divided-by-outcomes
    replace:
      seen / np.sum(seen): seen / len(counts)
    message: The counts are divided by the number of outcomes, so the shares need not add up to 1.
    hints:
      - How many observations do the counts 4, 2, 2 describe?
      - The length of the array is the number of different outcomes.
      - Divide by the total of the counts.
  - id: surprises-not-weighted
    replace:
      np.sum(p * surprises): np.sum(surprises)
    message: Your code adds up the surprises without weighting them.
    hints: &weights
      - Should an outcome seen once in a million count as much as one seen every day?
      - An expectation weights each value by its probability, and yours treats the outcomes alike.
      - Multiply each surprise by its outcome's share, and then take the sum.
  - id: surprises-not-weighted
    replace:
      np.sum(p * surprises): np.mean(surprises)
    message: Your result is the plain mean of the surprises, which is right only when the
      outcomes are equally likely.
    hints: *weights
  - id: counts-as-observations
    replace:
      counts[counts > 0]: np.unique(counts, return_counts=True)[1]
    message: Your code counts how often each number appears in the array, but the array already
      holds the counts.
    hints:
      - What does the array `[5, 5]` say about how many outcomes there are?
      - Each entry is one outcome's total, and not one observation.
      - Turn the entries themselves into shares.
  - id: wrong-epsilon
    replace:
      np.log2(p): [np.log2(p + 1e-9), np.log2(p + 1e-5)]
    message: Your results are slightly too low, as they are when an epsilon is added inside the
      logarithm.
    hints:
      - What does your function return when one outcome is certain?
      - An epsilon changes every term, although only the zeros need attention.
      - Leave out the outcomes that were never seen, and use the other shares as they are.
  - id: wrong-log-base
    replace:
      np.log2(p): np.log(p)
    message: Your result is in nats, as SciPy's and PyTorch's are by default. This exercise asks for
      bits.
    hints:
      - What should the entropy of one fair coin be, and what is yours?
      - >-
        `np.log` is the natural logarithm, and a bit is a choice between two.
      - Take the logarithm in base 2.

alternatives:
  - |
    import math

    def entropy(counts):
        total = sum(counts)
        return sum(n / total * math.log(total / n, 2) for n in counts if n)
  - |
    import numpy as np

    def entropy(counts):
        total = counts.sum()
        return (np.log(total) - counts @ np.log(np.maximum(counts, 1)) / total) / np.log(2)

explanation: |
  Dropping the zero counts gives the limit $0 \log 0 = 0$ exactly, with no epsilon.

  Entropy is also the fewest bits per outcome that any code can use on average. In the first
  example, write the outcomes as `0`, `10` and `11`: half the time you send one bit and half the
  time two, which makes 1.5. With natural logarithms the unit is called the *nat*, and the entropy
  of the true distribution is then the floor under a model's expected cross-entropy.

in_libraries: |
  `scipy.stats.entropy(counts, base=2)` gives the same number, and also turns counts into shares.
  Without `base` it uses natural logarithms, as PyTorch's `Categorical(probs).entropy()` does, so
  the result is in nats.

follow_ups:
  - question: Two outcomes are merged into one. Can the entropy rise?
    answer: No. The merged outcome has probability $a + b$, so it is no more surprising than either
      part was, and the other terms do not change. The entropy falls, unless one of the two never
      happened.
  - question: You estimate the entropy of a fair die from three throws. Is the estimate too high or
      too low, and can it ever be right?
    answer: Too low, always. Three throws show at most three faces, so the estimate is at most
      $\log_2 3 \approx 1.58$ bits, and the truth is $\log_2 6 \approx 2.58$.

symbols:
  - name: p
    domain: probability

steps:
  - id: coin
    title: The entropy of a coin
    prompt: A coin lands heads with probability $p$. Write its entropy in bits, typing the logarithm
      as `log2`.
    answer: -p * log2(p) - (1 - p) * log2(1 - p)
    hints:
      - The sum has one term for heads and one for tails.
      - The probability of tails is whatever heads leaves over.
      - Multiply each probability by its own surprise, and add the two.
    mistakes:
      - id: missing-term
        answer: -p * log2(p)
        message: This is the term for heads. Tails can be surprising too.
      - id: surprises-not-weighted
        answer: -log2(p) - log2(1 - p)
        message: These are the two surprises, but neither is weighted by how often it happens.
  - id: slope
    title: Where it peaks
    prompt: Differentiate that entropy with respect to $p$. Then see for yourself where the
      derivative is 0.
    answer: log2((1 - p) / p)
    hints:
      - Write $\log_2 p$ as $\ln p / \ln 2$, and use the product rule on each term.
      - The derivative of $p \ln p$ is $\ln p + 1$. The term for tails gains a minus sign from
        $1 - p$.
      - The two constants cancel, which leaves a difference of two logarithms.
    mistakes:
      - id: missing-chain-rule
        answer: -log2(p) - log2(1 - p) - 2 / ln(2)
        message: The term for tails is differentiated as though $1 - p$ rose with $p$.

plot:
  title: The entropy of a coin
  x_label: heads in 100 tosses
  y_label: entropy in bits
  caption: A fair coin carries one whole bit. A coin that always lands the same way carries none.
  setup: heads = np.arange(101)
  series:
    - label: entropy
      x: heads
      y: '[entropy(np.array([k, 100 - k])) for k in heads]'
