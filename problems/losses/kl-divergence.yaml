title: KL divergence
difficulty: medium
topic: Information theory
module: Information theory
track: Losses and information
order: 208
give_up: true

statement: |
  ## Goal

  Write `kl_divergence(p, q)`, the Kullback–Leibler divergence: the price of believing the
  distribution $q$ when outcomes really come from $p$.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $p_k$ | `p[k]` | `(c,)` | The true probability of outcome $k$ |
  | $q_k$ | `q[k]` | `(c,)` | The model's probability of outcome $k$ |

  ## Background

  When outcome $k$ happens, the model's surprise is $-\log q_k$, while someone who knew the truth
  would feel only $-\log p_k$. The divergence is the difference between the two, averaged over what
  really happens. It is never negative, and it is 0 only when the distributions are equal.

  It is not a distance, because the order matters. Doubting something that often happens is
  expensive, whereas allowing for something that never happens costs only the probability wasted
  on it.

  ## Formula

  $$
  D(p \,\|\, q) = \sum_{k} p_k \log \frac{p_k}{q_k}
  $$

  The logarithm is the natural one, so the result is in *nats*.

  ## Inputs

  `p` and `q` are float arrays of the same length $c \ge 2$. Each sums to 1, and has no negative
  entry.

  ## Return

  One float, not rounded.

  ## Edge cases

  - Where $p_k = 0$, the term is 0, even if $q_k$ is 0 too.
  - If $q_k = 0$ anywhere that $p_k > 0$, the model has ruled out something that happens. Return
    infinity, `np.inf`.
  - A probability may be as small as `1e-30` without being 0. Use no epsilon.

function: kl_divergence

starter: |
  import numpy as np


  def kl_divergence(p, q):
      """Return the KL divergence D(p || q) in nats, as a float that may be infinite."""
      raise NotImplementedError

solution: |
  import numpy as np


  def kl_divergence(p, q):
      possible = p > 0
      p, q = p[possible], q[possible]
      # A q of 0 gives an infinite ratio, and infinity is then the right answer.
      with np.errstate(divide="ignore"):
          log_ratios = np.log(p / q)
      return float(np.sum(p * log_ratios))

examples:
  - call: kl_divergence(np.array([0.5, 0.5]), np.array([0.9, 0.1]))
    note: The sum is $0.5 \log(0.5 / 0.9) + 0.5 \log(0.5 / 0.1) = -0.2939 + 0.8047 = 0.5108$.
  - call: kl_divergence(np.array([1.0, 0.0]), np.array([0.5, 0.5]))
    note: Only the first outcome counts, and it gives $1 \times \log 2 = 0.6931$.
  - call: kl_divergence(np.array([0.5, 0.5]), np.array([1.0, 0.0]))
    note: These are the same two distributions in the other order. Now the model rules out something
      that happens half the time.

setup: |
  def spread(rng, size):
      return rng.dirichlet(np.full(size, 2))

tests:
  - name: every outcome is possible
    sizes: [2, 3, 7, 30, 200]
    smallest: 2
    generate: |
      def case(rng, size):
          return spread(rng, size), spread(rng, size)
  - name: equal distributions
    sizes: [5]
    smallest: 2
    generate: |
      def case(rng, size):
          p = spread(rng, size)
          return p, p.copy()
  - name: a zero in p only
    sizes: [3, 12]
    smallest: 2
    generate: |
      def case(rng, size):
          return np.insert(spread(rng, size - 1), rng.integers(size), 0), spread(rng, size)
  - name: a zero in both at the same place
    sizes: [3, 12]
    smallest: 3
    generate: |
      def case(rng, size):
          place = rng.integers(size)
          return tuple(np.insert(spread(rng, size - 1), place, 0) for _ in "pq")
  - name: a zero in q only
    sizes: [3, 12]
    smallest: 2
    generate: |
      def case(rng, size):
          return spread(rng, size), np.insert(spread(rng, size - 1), rng.integers(size), 0)
  - name: a tiny probability in q
    sizes: [3, 9]
    smallest: 2
    generate: |
      def case(rng, size):
          tiny = float(f"1e-{rng.integers(20, 31)}")
          return spread(rng, size), np.insert(spread(rng, size - 1), rng.integers(size), tiny)

hints:
  - The sum is an expectation under $p$, so only the outcomes that $p$ allows take part in it.
  - Treat the two kinds of zero in order. First set aside the outcomes where $p$ is 0, and only then
    ask whether $q$ is 0 anywhere.
  - Apply one mask, made from $p$, to both arrays. A zero that remains in $q$ means infinity.
    Otherwise weight each log ratio by $p$, and add them up.

mistakes:
  - id: swapped-arguments
    replace:
      possible = p > 0: p, q = q, p; possible = p > 0
    message: Your code computes $D(q \,\|\, p)$, the divergence in the other direction.
    hints:
      - Which of the two distributions says how often each outcome really happens?
      - That one supplies the weights and the top of the ratio, and in your code `q` does.
      - Exchange the parts that `p` and `q` play.
  - id: no-clipping
    replace:
      possible = p > 0: possible = p >= 0
    message: Positive probabilities work, but a zero in `p` reaches the logarithm.
    hints:
      - What is `np.log(0)`, and what is zero times that?
      - The term should be 0, but floating point makes it `nan`, which spreads to the sum.
      - Leave out the outcomes where `p` is 0, before you divide or take a logarithm.
  - id: impossible-outcome-skipped
    replace:
      possible = p > 0: possible = (p > 0) & (q > 0)
    message: An outcome that `q` rules out is skipped, even when `p` says that it happens.
    hints:
      - How surprised is a model by an outcome to which it gave probability 0?
      - Skipping that term hides the worst error of all, and can even make the sum negative.
      - Skip only the zeros of `p`. A zero of `q` among the rest makes the result infinite.
  - id: infinite-for-shared-zero
    replace:
      possible = p > 0: |-
        if np.any(q == 0):
                return np.inf
            possible = p > 0
    message: Your result is infinite whenever `q` holds a 0, even where `p` is 0 too.
    hints:
      - Is a model wrong to rule out something that never happens?
      - The test for a zero in `q` also looks at the outcomes that should have been set aside.
      - Look for zeros in `q` only where `p` is above 0.
  - id: wrong-epsilon
    replace:
      np.log(p / q): [np.log(p / (q + 1e-19)), np.log(p / (q + 1e-7))]
    message: When `q` is tiny or 0, your result is too small. Is an epsilon keeping it away from 0?
    hints:
      - What should the result be when `q` rules out something that happens?
      - An epsilon puts a ceiling on each log ratio, and the divergence has none.
      - Use the probabilities as they are, and treat exact zeros as the edge cases describe.
  - id: cross-entropy-for-divergence
    replace:
      np.log(p / q): -np.log(q)
    message: Your result is the cross-entropy, which is not 0 even when the distributions are equal.
    hints:
      - What does your function return when `q` equals `p`?
      - It counts all of the model's surprise, including the part that no model could avoid.
      - Each logarithm should compare the two probabilities of its outcome.
  - id: ratios-not-weighted
    replace:
      np.sum(p * log_ratios): np.sum(log_ratios)
    message: Your code adds up the log ratios without weighting them.
    hints:
      - Should an error about a very rare outcome matter as much as one about a common outcome?
      - The divergence is an average over what really happens.
      - Multiply each log ratio by the true probability of its outcome.
  - id: mean-over-outcomes
    replace:
      np.sum(p * log_ratios): np.sum(p * log_ratios) / len(possible)
    message: Your result is divided by the number of outcomes, as PyTorch's `kl_div` is by default.
      The divergence is the sum.
    hints:
      - Should an outcome that is impossible in both distributions change the result?
      - The weights $p_k$ add up to 1, so the sum is already an average.
      - Add up the terms, and do not divide.

alternatives:
  - |
    import math

    def kl_divergence(p, q):
        total = 0.0
        for true, believed in zip(p, q):
            if true == 0:
                continue
            if believed == 0:
                return math.inf
            total += true * (math.log(true) - math.log(believed))
        return total
  - |
    import numpy as np

    def kl_divergence(p, q):
        if np.any((q == 0) & (p != 0)):
            return np.inf
        return p @ np.log(np.divide(p, q, out=np.ones_like(p), where=p != 0))

explanation: |
  One mask settles both edge cases. It removes every term with $p_k = 0$, and among those that
  remain, $q_k = 0$ gives an infinite ratio, logarithm and sum.

  Splitting the logarithm shows that the divergence is the cross-entropy minus the entropy of $p$:

  $$
  D(p \,\|\, q) = -\sum_k p_k \log q_k - \left( -\sum_k p_k \log p_k \right)
  $$

  The entropy does not depend on the model, so minimising the cross-entropy and minimising the
  divergence are the same task. For a one-hot $p$ the entropy is 0, and the two are equal.

in_libraries: |
  `scipy.stats.entropy(p, q)` gives the same number, and treats zeros in the same way. PyTorch's is
  `F.kl_div(q.log(), p, reduction="sum")`: the model comes first, and as logarithms. Its default
  reduction is the mean over all the entries, which is not the divergence.

follow_ups:
  - question: Single terms can be negative. Use $\log x \le x - 1$ to show that their sum cannot.
    answer: Over the outcomes with $p_k > 0$, the negative of the divergence is
      $\sum_k p_k \log \frac{q_k}{p_k} \le \sum_k (q_k - p_k)$. Those $p_k$ add up to 1, and those
      $q_k$ to at most 1, so this is at most 0.
  - question: $p$ has two separate peaks, and $q$ can have only one. Where does $q$ go if you
      minimise $D(p \,\|\, q)$, and where if you minimise $D(q \,\|\, p)$?
    answer: Minimising $D(p \,\|\, q)$ spreads $q$ over both peaks, since missing anything that
      happens is very costly. Minimising $D(q \,\|\, p)$ puts it on one peak, if they are far enough
      apart, since what is costly then is probability in the gap where $p$ has almost none.

symbols:
  - name: c
    spellings: [n, K]
    domain: count
  - name: p
    indexed: c
    domain: distribution
  - name: q
    indexed: c
    domain: distribution

steps:
  - id: cross-entropy
    title: The model's expected surprise
    prompt: Outcomes come from $p$, and the model's surprise at outcome $k$ is $-\log q_k$. Write
      its expected surprise as a sum over $k$.
    answer: -sum(p_k * log(q_k))
    hints:
      - An expectation weights each value by how often it occurs.
      - How often an outcome occurs is decided by the truth, and not by the model.
      - Multiply each surprise by the true probability of its outcome, and add them up.
    mistakes:
      - id: swapped-arguments
        answer: -sum(q_k * log(p_k))
        message: Here the outcomes come from $q$, and it is $p$ that is surprised.
  - id: uniform
    title: The divergence from a uniform model
    prompt: Let the model give $1 / c$ to every outcome. Write $D(p \,\|\, q)$ in terms of $p_k$ and
      $c$, with no product or fraction left inside a log.
    answer: log(c) + sum(p_k * log(p_k))
    uses: [p, c]
    form: [logs-expanded, no-fraction-in-log]
    hints:
      - Dividing by $1 / c$ is multiplying by $c$.
      - Split the log of that product into two terms, and sum each of them.
      - The probabilities add up to 1, so one sum is a constant. The other is minus the entropy.
    mistakes:
      - id: wrong-sign
        answer: -log(c) + sum(p_k * log(p_k))
        message: Your expression is always negative. What is $-\log(1 / c)$?

plot:
  title: The divergence in each direction, for two coins
  x_label: the model's probability of heads
  y_label: divergence in nats
  caption: The true coin lands heads with probability 0.2. Both curves touch 0 there, but only
    D(p || q) grows without bound at the ends.
  setup: |
    heads = np.linspace(0.01, 0.99, 99)
    truth = np.array([0.2, 0.8])
  series:
    - label: D(p || q)
      x: heads
      y: '[kl_divergence(truth.copy(), np.array([h, 1 - h])) for h in heads]'
    - label: D(q || p)
      x: heads
      y: '[kl_divergence(np.array([h, 1 - h]), truth.copy()) for h in heads]'
