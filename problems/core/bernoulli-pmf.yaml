title: The Bernoulli distribution
difficulty: easy
topic: Probability
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 101
give_up: true

statement: |
  ## Goal

  A coin lands heads or tails; a message is spam or it is not. Write `bernoulli_pmf(y, p)`, which
  gives the probability of each outcome in a list of such trials.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y[i]` | $(n,)$ | The outcome of trial $i$: 0 or 1 |
  | $p_i$ | `p[i]` | $(n,)$ | The probability that trial $i$ gives a 1 |
  | $n$ | `len(y)` | number | How many trials there are, at least 1 |

  ## Background

  A trial with two outcomes is a **Bernoulli trial**. Call the outcomes 1 and 0. One number, $p$,
  describes it completely, because the two probabilities must add up to 1. The function that gives
  each outcome its probability is the *probability mass function*, or pmf.

  The binomial distribution counts the ones in several such trials. The Bernoulli distribution is
  the binomial with one trial.

  ## Formula

  $$
  P(y) = \begin{cases} p & \text{if } y = 1 \\ 1 - p & \text{if } y = 0 \end{cases}
  $$

  A definition by cases is awkward to multiply, to take logs of and to differentiate, and this
  track will do all three. The two cases can be merged into one expression by using the label as an
  exponent. The derivation step asks you to find that expression.

  ## Inputs

  Two NumPy arrays of shape $(n,)$: `y` holds the integers 0 and 1, and `p` holds floats from 0 to
  1.

  ## Return

  An array of shape $(n,)$, whose entry $i$ is the probability of the outcome $y_i$.

  ## Edge cases

  A probability may be exactly 0 or exactly 1. An impossible outcome then has probability 0, and a
  certain one has probability 1. NumPy takes $0^0$ to be 1, so no special care is needed.

function: bernoulli_pmf

starter: |
  import numpy as np


  def bernoulli_pmf(y, p):
      """Return the probability of each outcome, as an array of shape (n,).

      y: (n,) outcomes, each 0 or 1.
      p: (n,) the probability of a 1 in each trial.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def bernoulli_pmf(y, p):
      probabilities = p**y * (1 - p) ** (1 - y)
      return probabilities

examples:
  - call: bernoulli_pmf(np.array([1, 0, 0]), np.array([0.7, 0.7, 0.2]))
    note: The first outcome is a 1, so its probability is 0.7. The others are zeros, with
      probabilities $1 - 0.7 = 0.3$ and $1 - 0.2 = 0.8$.
  - call: bernoulli_pmf(np.array([1, 0]), np.array([0.0, 0.0]))
    note: This coin never gives a 1, so a 1 has probability 0 and a 0 has probability $1 - 0 = 1$.

tests:
  - name: mixed outcomes
    sizes: [2, 5, 20, 200]
    generate: |
      def case(rng, size):
          return rng.permutation((np.arange(size) + 1) % 2), rng.uniform(0.001, 0.999, size)
  - name: every outcome is 1
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          return np.ones(size, dtype=int), rng.uniform(0.02, 0.98, size)
  - name: every outcome is 0
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          return np.zeros(size, dtype=int), rng.uniform(0.02, 0.98, size)
  - name: unlikely outcomes
    sizes: [30]
    generate: |
      def case(rng, size):
          y = np.arange(size) % 2
          return y, np.abs(1 - y - rng.uniform(0.001, 0.005, size))
  - name: certain outcomes
    sizes: [8]
    generate: |
      def case(rng, size):
          y = rng.permutation(np.arange(size) % 2)
          return y, y.astype(float)
  - name: impossible outcomes
    sizes: [8]
    generate: |
      def case(rng, size):
          y = rng.permutation(np.arange(size) % 2)
          return y, 1.0 - y

hints:
  - Each entry is one of two numbers, $p_i$ or $1 - p_i$, and the outcome decides which.
  - Raising a number to the power 1 keeps it, and raising it to the power 0 turns it into 1. So an
    exponent can switch a factor on or off.
  - Multiply two factors, one for each outcome, with exponents that take turns at being 1. In Python
    a power is `**`, and it works on whole arrays.

mistakes:
  - id: missing-term
    replace:
      ' * (1 - p) ** (1 - y)': ''
    message: Outcomes of 1 are right, but every outcome of 0 gets a probability of 1.
    hints: &missing
      - Where does the probability of a 0 appear in your code?
      - The formula has a part for each outcome, and only the part for a 1 is there.
      - Add the part that uses $1 - p$ and is switched on when the outcome is 0.
  - id: missing-term
    replace:
      p**y * (1 - p) ** (1 - y): y * p
    message: Outcomes of 1 are right, but every outcome of 0 gets a probability of 0.
    hints: *missing
  - id: wrong-epsilon
    replace:
      '    probabilities =':
        - "    p = np.clip(p, 2e-9, 1 - 2e-9)\n    probabilities ="
        - "    p = np.clip(p, 0.05, 0.95)\n    probabilities ="
    message: An impossible outcome gets a probability a little above 0. Are you clipping `p`?
    hints: &epsilon
      - Is there anything in this formula that a 0 would break?
      - An epsilon protects a logarithm. There is none here, so it only changes the answer.
      - Use the probabilities as they are given.
  - id: wrong-epsilon
    replace:
      return probabilities: [return probabilities + 1e-6, return probabilities + 1e-3]
    message: Your probabilities are all slightly too large. Is a small constant added to them?
    hints: *epsilon
  - id: no-clipping
    replace:
      p**y * (1 - p) ** (1 - y): np.exp(y * np.log(p) + (1 - y) * np.log(1 - p))
    message: Ordinary probabilities work, but one of exactly 0 or 1 can give `nan`. Does it reach
      a logarithm?
    hints:
      - What is `np.log(0)`, and what is zero times that?
      - A detour through logarithms fails at 0, where a power does not.
      - Compute the probabilities directly, with no logarithm.
  - id: swapped-outcomes
    replace:
      '    probabilities =': "    y = 1 - y\n    probabilities ="
    message: Each outcome gets the probability of the other one.
    hints:
      - Which outcome has probability $p$?
      - The two cases have changed places.
      - Follow a single outcome of 1 through your code, and make sure that $p$ is what remains.
  - id: outcomes-ignored
    replace:
      p**y * (1 - p) ** (1 - y): p
    message: Your function returns `p` itself, which is right only where the outcome is 1.
    hints:
      - If a 1 has probability 0.7, what is the probability of a 0?
      - The result must depend on which outcome occurred.
      - Use `y` to choose between $p$ and $1 - p$.
  - id: sum-for-product
    replace:
      p**y * (1 - p): p**y + (1 - p)
    message: Every value is too large by exactly 1. Are the two powers added?
    hints:
      - What does the part that is switched off become?
      - A number to the power 0 is 1, not 0.
      - Combine the two parts with the operation that a 1 leaves unchanged.
  - id: missing-brackets
    replace:
      '** (1 - y)': '** 1 - y'
    message: Outcomes of 0 are right, but outcomes of 1 give negative values. Is the whole of
      $1 - y$ in the exponent?
    hints: &brackets
      - Which does Python do first, `**` or `-`?
      - A power binds more tightly than a subtraction, so `a ** 1 - y` means `(a ** 1) - y`.
      - Put brackets round each base and each exponent that holds a subtraction.
  - id: missing-brackets
    replace:
      (1 - p) ** (1 - y): (1 - p ** (1 - y))
    message: Outcomes of 0 are right, but outcomes of 1 get a probability of 0. Is the whole of
      $1 - p$ raised to the power?
    hints: *brackets
  - id: joint-probability
    replace:
      return probabilities: return np.prod(probabilities)
    message: Your function returns the product of the probabilities, and we expect each one
      separately.
    hints:
      - What shape does the statement ask you to return?
      - The product is the probability of all the outcomes together, which a later exercise needs.
      - Return the array before it is reduced.
  - id: log-probability
    replace:
      return probabilities: return y * np.log(p) + (1 - y) * np.log(1 - p)
    message: Your values are the logarithms of the probabilities.
    hints:
      - Can a probability be negative?
      - Logs come later in the track. This exercise asks for the probabilities themselves.
      - Use the outcomes as exponents, with no logarithm.

alternatives:
  - |
    import numpy as np

    def bernoulli_pmf(y, p):
        return np.where(y == 1, p, 1 - p)
  - |
    def bernoulli_pmf(outcomes, chances):
        return [k * q + (1 - k) * (1 - q) for k, q in zip(outcomes, chances)]

explanation: |
  $$
  P(y) = p^y (1 - p)^{1 - y}
  $$

  When $y = 1$ this is $p^1 (1 - p)^0 = p$, and when $y = 0$ it is $p^0 (1 - p)^1 = 1 - p$. The
  binomial probability of $k$ ones in $n$ trials is $\binom{n}{k} p^k (1 - p)^{n - k}$, and putting
  $n = 1$ gives the same expression.

  `np.where(y == 1, p, 1 - p)` computes the same numbers. The form with exponents earns its place
  on paper: a logarithm brings the exponents down, and that is where the log loss comes from.

in_libraries: |
  `scipy.stats.bernoulli.pmf(y, p)` gives the same array. PyTorch's
  `torch.distributions.Bernoulli(p).log_prob(y)` gives its logarithm, and keeps $p$ just inside 0
  and 1, so an impossible outcome gets a finite value there.

follow_ups:
  - question: The expression $yp + (1 - y)(1 - p)$ also merges the two cases. Why is it less
      convenient once you take its logarithm?
    answer: >-
      The logarithm of a sum does not split, so $\log(yp + (1 - y)(1 - p))$ stays as it is. The form
      with exponents is a product of powers, and its logarithm is $y \log p + (1 - y) \log(1 - p)$:
      two terms that are easy to differentiate.
  - question: Use the pmf to show that the mean of $y$ is $p$ and its variance is $p(1 - p)$.
    answer: The mean is $1 \cdot p + 0 \cdot (1 - p) = p$. Since $y^2 = y$, the mean of $y^2$ is $p$
      too, and the variance is $p - p^2 = p(1 - p)$.

plot:
  title: The probability of each outcome
  x_label: p
  y_label: probability
  caption: For every $p$ the two lines add up to 1.
  setup: p = np.linspace(0, 1, 51)
  series:
    - label: outcome 1
      x: p
      y: bernoulli_pmf(np.ones(51, dtype=int), p.copy())
    - label: outcome 0
      x: p
      y: bernoulli_pmf(np.zeros(51, dtype=int), p.copy())

symbols:
  - name: y
    spellings: [Y, k]
    indexed: n
    domain: binary
  - name: p
    spellings: [theta, y_hat]
    indexed: n
    domain: probability
  - name: n
    domain: count

steps:
  - id: exponent-trick
    title: Two cases in one formula
    prompt: The outcome $y = 1$ has probability $p$, and $y = 0$ has probability $1 - p$. Write
      $P(y)$ as one expression, with no cases, in which $y$ appears only in exponents.
    answer: p^y * (1 - p)^(1 - y)
    form: label-as-exponent
    hints:
      - For any positive $a$, what are $a^1$ and $a^0$?
      - An exponent of 1 keeps a factor, and an exponent of 0 turns it into 1. So $y$ can switch a
        factor on when the outcome is 1. Which expression in $y$ is 1 when the outcome is 0?
      - Multiply two factors, one for each outcome's probability. Give each an exponent that is 1
        for its own outcome and 0 for the other.
    mistakes:
      - id: missing-term
        answer: p^y
        message: This is right when $y = 1$, but it gives a probability of 1 when $y = 0$.
        hints:
          - Where does the probability of a 0 appear in your expression?
          - A second factor is needed, which is switched on only when $y = 0$.
      - id: missing-term
        answer: (1 - p)^(1 - y)
        message: This is right when $y = 0$, but it gives a probability of 1 when $y = 1$.
        hints:
          - Where does the probability of a 1 appear in your expression?
          - A second factor is needed, which is switched on only when $y = 1$.
      - id: swapped-outcomes
        answer: p^(1 - y) * (1 - p)^y
        message: This gives each outcome the probability of the other.
        hints:
          - Put $y = 1$ into your expression. Which factor is left?
          - Each exponent should be 1 for the outcome that its own factor describes.
      - id: sum-for-product
        answer: p^y + (1 - p)^(1 - y)
        message: Your expression is too large by exactly 1, for both outcomes.
        hints:
          - What does the part that is switched off become?
          - A part raised to the power 0 is 1, not 0. Which operation is unchanged by a 1?
      - id: same-exponent
        answer: p^y * (1 - p)^y
        message: Both factors are switched on when $y = 1$, and neither when $y = 0$.
        hints:
          - How many factors should be switched on for each outcome?
          - The two exponents must take turns, so that one is 1 whenever the other is 0.
