title: Binary cross-entropy from logits
difficulty: medium
topic: Numerical stability
module: Loss functions
track: Losses and information
order: 201
give_up: true

statement: |
  ## Goal

  Write `bce_with_logits(y, z)`, which computes the binary cross-entropy straight from a model's
  raw scores, and stays accurate however large they grow.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y[i]` | `(n,)` | The target of sample $i$, from 0 to 1 |
  | $z_i$ | `z[i]` | `(n,)` | Its logit, the score before the sigmoid |
  | $p_i$ | | `(n,)` | The predicted probability of a 1 |

  ## Background

  The sigmoid turns a logit into a probability, and the loss takes that probability's logarithm.
  On paper this is harmless. In floating point, the sigmoid of 40 is exactly 1, so $\log(1 - p)$
  is $-\infty$ where it should be $-40$. Clipping $p$ removes the infinity, but then a logit of 40
  and a logit of 400 cost the same, and the worst mistakes no longer teach the model anything.

  The cure is to do the algebra first. The logarithm undoes much of the sigmoid, and what remains
  can be computed without forming $p$ at all.

  ## Formula

  $$
  L = -\frac{1}{n} \sum_{i=1}^{n} \left[ y_i \log p_i + (1 - y_i) \log(1 - p_i) \right],
  \qquad p_i = \frac{1}{1 + e^{-z_i}}
  $$

  The logarithm is the natural one.

  ## Inputs

  `y` and `z` are float arrays of the same length $n \ge 1$.

  ## Return

  One float, not rounded.

  ## Edge cases

  - Logits reach $\pm 1000$. The result must still be the formula's value, so no probability may
    be clipped and no epsilon added.
  - A target may be *soft*, such as 0.3. The formula holds as it stands, with both terms active.

function: bce_with_logits

starter: |
  import numpy as np


  def bce_with_logits(y, z):
      """Return the mean binary cross-entropy of logits z against targets y, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def bce_with_logits(y, z):
      # The large terms cancel first, so that rounding them cannot swallow the small one.
      large = np.maximum(z, 0) - y * z
      small = np.log1p(np.exp(-np.abs(z)))
      losses = large + small
      return float(np.mean(losses))

# An answer that loses a tiny loss to rounding is still right.
tolerance:
  absolute: 1e-9

examples:
  - call: bce_with_logits(np.array([1.0, 0.0]), np.array([2.0, -1.0]))
    note: The true labels get probabilities 0.8808 and 0.7311, which cost 0.1269 and 0.3133. Their
      mean is 0.2201.
  - call: bce_with_logits(np.array([0.0, 1.0]), np.array([800.0, 800.0]))
    note: The first sample is wrong, and $1 - p \approx e^{-800}$ costs 800. The second is right,
      and costs next to nothing. Their mean is 400.
  - call: bce_with_logits(np.array([0.3]), np.array([1.0]))
    note: Here $p = 0.7311$, so the loss is $0.3 \times 0.3133 + 0.7 \times 1.3133 = 1.0133$.

tests:
  - name: moderate logits
    sizes: [3, 8, 40, 300]
    generate: |
      def case(rng, size):
          return rng.integers(0, 2, size).astype(float), rng.uniform(-5, 5, size)
  - name: soft targets
    sizes: [1, 6, 50]
    generate: |
      def case(rng, size):
          return rng.uniform(0.05, 0.95, size), rng.uniform(-5, 5, size)
  - name: logits at which the sigmoid rounds to 0 or 1
    sizes: [2, 30]
    generate: |
      def case(rng, size):
          z = rng.uniform(40, 90, size) * rng.choice([-1, 1], size)
          return (z < 0).astype(float), z
  - name: very large positive logits
    sizes: [1, 12]
    generate: |
      def case(rng, size):
          return np.arange(size) % 2.0, rng.uniform(750, 1000, size)
  - name: very large negative logits
    sizes: [1, 12]
    generate: |
      def case(rng, size):
          return 1 - np.arange(size) % 2.0, rng.uniform(-1000, -750, size)

hints:
  - Substitute the sigmoid into the formula, and apply the log rules before you write any code.
  - One sample's loss simplifies to $\log(1 + e^z) - yz$. Only the first term can overflow, and only
    for positive $z$.
  - For positive $z$, take a factor of $e^z$ out of $1 + e^z$, so that the exponent left inside the
    log is negative. Use the plain form for negative $z$, subtract $yz$, and average.

mistakes:
  - id: unstable-exp
    replace:
      large + small: np.log1p(np.exp(z)) - y * z
    message: Your formula is right, but a large positive logit overflows in `exp`.
    hints:
      - What is `np.exp(800)`, and roughly what should $\log(1 + e^{800})$ be?
      - A float ends near $e^{709}$, so the exponential is `inf` before the log can undo it.
      - For positive $z$, take $e^z$ out of the bracket on paper, so that only $e^{-z}$ is computed.
  - id: unstable-exp
    replace:
      large + small: z + np.log1p(np.exp(-z)) - y * z
    message: Your formula is right, but a large negative logit overflows in `exp`.
    hints:
      - What does `exp` receive when $z = -800$?
      - Writing the loss with $e^{-z}$ protects positive logits only.
      - Use one form for each sign of $z$, so that the exponent is never positive.
  - id: underflow
    code: |
      import numpy as np

      def bce_with_logits(y, z):
          p = 1 / (1 + np.exp(-z))
          return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
    message: Moderate logits work, but for large ones a probability becomes exactly 0 or 1 before
      its logarithm is taken.
    hints:
      - What is `1 / (1 + np.exp(-40.0))`, and what is 1 minus that?
      - Once the probability has been rounded to 1, the size of the logit is lost.
      - Simplify the log of the sigmoid on paper, so that the probability is never formed.
  - id: wrong-epsilon
    replace:
      large + small:
        - y * np.minimum(np.logaddexp(0, -z), 13) + (1 - y) * np.minimum(np.logaddexp(0, z), 13)
        - y * np.minimum(np.logaddexp(0, -z), 38) + (1 - y) * np.minimum(np.logaddexp(0, z), 38)
    message: Moderate logits work, but the cost of a confident mistake stops growing. Is a
      probability clipped, or an epsilon added?
    hints:
      - Should a wrong logit of 800 cost more than a wrong logit of 80?
      - An epsilon puts a ceiling on each sample's loss, and the true loss has none.
      - Write the loss in terms of the logit, so that there is no probability to protect.
  - id: missing-abs
    replace:
      np.exp(-np.abs(z)): np.exp(-z)
    message: Positive logits are scored correctly, but a negative logit $z$ costs $|z|$ too much.
    hints:
      - What should a logit of $-5$ cost when the target is 0, and what does yours cost?
      - The term $\log(1 + e^{-z})$ belongs to the form for positive $z$, but it is used for both
        signs.
      - Make the exponent negative whatever the sign of the logit.
  - id: missing-term
    replace:
      large + small: y * np.logaddexp(0, -z)
    message: Targets of 1 are scored correctly, but targets of 0 cost nothing.
  - id: hard-targets-only
    replace:
      y * z: (y == 1) * z
    message: Targets of 0 and 1 work, but a soft target is treated as though it were 0.
    hints: &soft
      - Which of the formula's two terms are active when the target is 0.3?
      - A test on the target chooses one term, where a soft target needs a share of each.
      - Multiply by the target, in place of branching on it.
  - id: hard-targets-only
    replace:
      y * z: (y > 0.5) * z
    message: Targets of 0 and 1 work, but a soft target is rounded to one or the other.
    hints: *soft

alternatives:
  - |
    import numpy as np

    def bce_with_logits(y, z):
        return np.mean(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z))
  - |
    import math

    def bce_with_logits(y, z):
        total = 0.0
        for target, logit in zip(y, z):
            if logit >= 0:
                total += (1 - target) * logit + math.log(1 + math.exp(-logit))
            else:
                total += -target * logit + math.log(1 + math.exp(logit))
        return total / len(y)

explanation: |
  Since $-\log(1 - p) = \log(1 + e^z)$ and $-\log p = \log(1 + e^z) - z$, one sample's loss is
  $\log(1 + e^z) - yz$. The first term is called the *softplus* of $z$. Taking the larger of 1 and
  $e^z$ out of the bracket gives

  $$
  \ell = \max(z, 0) - yz + \log\left(1 + e^{-|z|}\right)
  $$

  The exponent is never positive, so nothing overflows. If the exponential underflows to 0, all
  that is lost is a correction too small to matter.

  The order matters a little. For $y = 1$ and $z = 40$ the loss is $4.2 \times 10^{-18}$, and adding
  that to 40 before subtracting 40 leaves 0. `np.logaddexp(0, z) - y * z` does so. It is accepted,
  because so small an error makes no difference to training.

in_libraries: |
  PyTorch's `F.binary_cross_entropy_with_logits(z, y)` gives the same mean, and accepts soft
  targets. It takes the logits first. SciPy's `scipy.special.log_expit(z)` is $\log p$, and
  `log_expit(-z)` is $\log(1 - p)$, both safe for large logits.

follow_ups:
  - question: Differentiate $\log(1 + e^z) - yz$ in $z$. How large can the gradient become?
    answer: The gradient is $\sigma(z) - y$, which stays between $-1$ and 1. A confident mistake
      approaches that size, so its pull neither fades nor explodes.
  - question: For a soft target of 0.3, which logit gives the lowest loss? Why is that loss not 0?
    answer: >-
      The one that makes $p = 0.3$, which is $\log(0.3 / 0.7) \approx -0.85$. The loss there is
      about 0.61, the entropy of the target: even the right probability cannot predict an uncertain
      outcome.

symbols:
  - name: z
  - name: y
    domain: probability
  - name: p
    equals: sigmoid(z)

steps:
  - id: cost-of-zero
    title: The cost of a 0
    prompt: With $p = 1 / (1 + e^{-z})$, write $-\log(1 - p)$ in terms of $z$ alone, mentioning it
      only once, and with no fraction inside a log.
    answer: log(1 + e^z)
    form: no-fraction-in-log
    uses: [z]
    max_symbols: 1
    hints:
      - Put $1 - p$ over a common denominator.
      - Multiply its top and bottom by $e^z$, which leaves 1 on top.
      - Now use $-\log(1 / a) = \log a$.
    mistakes:
      - id: swapped-outcomes
        answer: log(1 + e^(-z))
        message: This is $-\log p$, the cost of a 1. It falls as $z$ rises.
        hints:
          - When the target is 0, should a large logit cost much or little?
  - id: loss
    title: One sample's loss
    prompt: Write $-[y \log p + (1 - y) \log(1 - p)]$ in terms of $y$ and $z$, and simplify it until
      one logarithm is left, with no product inside it.
    answer: log(1 + e^z) - y * z
    form: [one-log, logs-expanded]
    uses: [y, z]
    max_symbols: 4
    hints:
      - Collect the terms that are multiplied by $y$.
      - They combine into $-y \log \frac{p}{1 - p}$. What is $p / (1 - p)$ in terms of $z$?
      - The term without $y$ is the result of the step before.
    mistakes:
      - id: swapped-outcomes
        answer: log(1 + e^(-z)) + y * z
        message: This is the loss with the targets 0 and 1 exchanged.
        hints:
          - At $y = 0$, your expression should be the result of the step before. Is it?

plot:
  title: The cost of one logit
  x_label: logit
  y_label: loss
  caption: On the wrong side of 0 the loss becomes a straight line. A clipped probability would make
    it level off.
  setup: z = np.linspace(-50, 50, 201)
  series:
    - label: target 1
      x: z
      y: '[bce_with_logits(np.ones(1), np.array([logit])) for logit in z]'
    - label: target 0
      x: z
      y: '[bce_with_logits(np.zeros(1), np.array([logit])) for logit in z]'
