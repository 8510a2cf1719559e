title: Why not squared error?
difficulty: medium
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 108
give_up: true

statement: |
  ## Goal

  Squared error serves well for regression, so why do classifiers use the log loss? Write
  `loss_gradients(y, z)`, which returns the slope of both losses for each sample, and compare them.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y[i]` | $(n,)$ | The true label of sample $i$: 0 or 1 |
  | $z_i$ | `z[i]` | $(n,)$ | The model's score, or logit |
  | $p_i$ | | $(n,)$ | The predicted probability, $\sigma(z_i) = 1 / (1 + e^{-z_i})$ |
  | $S$, $\ell$ | | number | One sample's squared error and log loss |

  ## Background

  An optimiser improves a model by moving its scores downhill, in steps that are proportional to
  the slope of the loss. A useful loss is therefore steep where the model is badly wrong. For one
  sample the two candidates are

  $$
  S = (p - y)^2, \qquad \ell = -\left[ y \log p + (1 - y) \log(1 - p) \right].
  $$

  Both depend on $z$ through the sigmoid, which is almost flat far from 0. A model that is
  confidently wrong sits on one of those flat parts. Whether it can get out depends on whether the
  loss is steep enough in $p$ to make up for that.

  ## Formula

  The sigmoid's slope is $dp/dz = p(1 - p)$, so the chain rule gives

  $$
  \frac{dS}{dz} = 2(p - y) \cdot p(1 - p), \qquad
  \frac{d\ell}{dz} = \left( \frac{1 - y}{1 - p} - \frac{y}{p} \right) \cdot p(1 - p).
  $$

  Simplify the second on paper before you write it. What cancels is the point of the exercise.

  ## Inputs

  Two NumPy arrays of shape $(n,)$, labels first: `y` holds the integers 0 and 1, and `z` holds
  floats from $-10$ to $10$.

  ## Return

  A pair of arrays of shape $(n,)$: first $dS/dz$, then $d\ell/dz$. Each has one entry for each
  sample, with no sum and no division by $n$.

  ## Edge cases

  Near the ends of the range, $dS/dz$ is tiny but not 0. Do not round it, and do not clip $p$.

function: loss_gradients

starter: |
  import numpy as np


  def loss_gradients(y, z):
      """Return (squared error's derivative in z, log loss's derivative in z), each of shape (n,).

      y: (n,) labels, each 0 or 1.
      z: (n,) logits.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def loss_gradients(y, z):
      p = 1 / (1 + np.exp(-z))
      squared_error = 2 * (p - y) * p * (1 - p)
      log_loss = p - y
      return squared_error, log_loss

examples:
  - call: loss_gradients(np.array([1, 0]), np.array([0.0, 0.0]))
    note: Here $p = 0.5$ and $p(1 - p) = 0.25$. For the label 1, the slopes are
      $2 \times (-0.5) \times 0.25 = -0.25$ and $-2 \times 0.25 = -0.5$. The label 0 mirrors them.
  - call: loss_gradients(np.array([1]), np.array([-6.0]))
    note: The model is confidently wrong, with $p \approx 0.00247$. Squared error's slope is
      $2 \times (-0.9975) \times 0.00247 \times 0.9975 \approx -0.0049$. The log loss's is
      $-0.9975$, about 200 times as steep.

tests:
  - name: mixed labels
    sizes: [2, 3, 10, 100]
    generate: |
      def case(rng, size):
          return rng.permutation(np.arange(size) % 2), rng.uniform(-4, 4, size)
  - name: one label throughout
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          return np.full(size, size % 2), rng.uniform(0.2, 3, size) * rng.choice([-1, 1], size)
  - name: confidently wrong
    sizes: [4, 20]
    generate: |
      def case(rng, size):
          y = rng.permutation(np.arange(size) % 2)
          return y, (1 - 2 * y) * rng.uniform(7, 10, size)
  - name: confidently right
    sizes: [4, 20]
    generate: |
      def case(rng, size):
          y = rng.permutation(np.arange(size) % 2)
          return y, (2 * y - 1) * rng.uniform(5, 10, size)

hints:
  - Both derivatives are written in terms of $p$, and you are given $z$.
  - Multiply $p(1 - p)$ into each fraction of the second formula. Both denominators cancel.
  - Apply the sigmoid to `z`, compute each derivative with arithmetic on the whole arrays, and
    return the two with squared error first.

mistakes:
  - id: missing-sigmoid
    replace:
      1 / (1 + np.exp(-z)): z
    message: Your derivatives use the logit $z$ as though it were the probability $p$.
  - id: missing-negative
    replace:
      np.exp(-z): np.exp(z)
    message: Your derivatives are those for the opposite logit. Check the sign in the sigmoid's
      exponent.
    hints:
      - Should a large positive logit give a probability near 0 or near 1?
      - With the sign of $z$ reversed, the sigmoid gives $1 - p$.
      - With 1 on top of the fraction, the exponent must be $-z$.
  - id: missing-negative
    replace:
      log_loss = p - y: log_loss = y - p
    message: The log loss's derivative has the right size but the opposite sign.
    hints: &sign
      - When the label is 1, should raising $z$ raise the loss or lower it?
      - A loss falls as $p$ moves towards the label, so its slope is negative when $p < y$.
      - Check the order of the subtraction, and any minus sign in front of it.
  - id: missing-negative
    replace:
      '* (p - y)': '* (y - p)'
    message: Squared error's derivative has the right size but the opposite sign.
    hints: *sign
  - id: missing-factor
    replace:
      '= 2 * ': '= '
    message: Squared error's derivative is half of what we expect.
    hints:
      - What is the derivative of $u^2$?
      - Some books put $\frac{1}{2}$ in front of the square to cancel the 2. This exercise does not.
      - Keep the factor that comes down from the exponent.
  - id: missing-term
    replace:
      log_loss = p - y: log_loss = y * (p - 1)
    message: The log loss's derivative is right for labels of 1, but it is 0 for labels of 0.
    hints:
      - Should a model that gives 0.9 to a 1 be corrected when the label is 0?
      - The log loss has a term for each label, and only one has been differentiated.
      - Include the derivative of the term that $1 - y$ switches on.
  - id: wrong-epsilon
    replace:
      '    squared_error =':
        - "    p = np.clip(p, 1e-3, 1 - 1e-3)\n    squared_error ="
        - "    p = np.clip(p, 0.01, 0.99)\n    squared_error ="
    message: Far from 0, your derivatives stop changing. Is $p$ clipped?
    hints:
      - Once the formula is simplified, is anything left that could divide by zero?
      - A clip hides the very flatness that this exercise measures.
      - Use the sigmoid's value as it is.
  - id: missing-chain-rule
    replace:
      ' * p * (1 - p)': ''
    message: Your derivative of the squared error is taken in $p$, and we need it in $z$.
    hints: &chain
      - How fast does $p$ change when $z$ changes?
      - The loss depends on $z$ through the sigmoid, so the sigmoid's slope is part of the answer.
      - Multiply the derivative in $p$ by $dp/dz$.
  - id: derivative-in-p
    replace:
      log_loss = p - y: log_loss = (1 - y) / (1 - p) - y / p
    message: Your derivative of the log loss is taken in $p$, and we need it in $z$.
    hints: *chain
  - id: swapped-results
    replace:
      return squared_error, log_loss: return log_loss, squared_error
    message: The two arrays are in the opposite order.
    hints:
      - Which derivative does the statement list first?
      - The caller tells the two apart only by their position.
      - Return squared error's derivative first.
  - id: extra-chain-rule
    replace:
      log_loss = p - y: log_loss = (p - y) * p * (1 - p)
    message: Your derivative of the log loss vanishes when the model is confidently wrong. Is the
      sigmoid's slope used twice?
    hints:
      - What happens to $p(1 - p)$ when you multiply it into the two fractions?
      - It cancels their denominators, and is then used up.
      - Once you have simplified, do not multiply by it again.
  - id: losses-not-slopes
    replace:
      return squared_error, log_loss: return (p - y) ** 2, -np.log(np.where(y == 1, p, 1 - p))
    message: Your arrays hold the two losses, and we expect their derivatives.
    hints:
      - Can a loss be negative? Can its slope?
      - The background defines the losses, and the formula differentiates them.
      - Compute $dS/dz$ and $d\ell/dz$.

alternatives:
  - |
    import numpy as np

    def loss_gradients(y, z):
        p = np.clip(np.exp(z) / (1 + np.exp(z)), 1e-12, 1 - 1e-12)
        slope = p * (1 - p)
        return [2 * (p - y) * slope, ((1 - y) / (1 - p) - y / p) * slope]
  - |
    import numpy as np

    def loss_gradients(y, z):
        error = (1 + np.tanh(z / 2)) / 2 - y
        return np.stack([error / (1 + np.cosh(z)), error])

explanation: |
  Multiplying out the second formula gives $(1 - y)p - y(1 - p) = p - y$. The logarithm is steep
  exactly where the sigmoid is flat, and the two effects cancel. What remains is the error itself,
  so the more wrong the model is, the harder it is pushed.

  Squared error has no such cancellation. Its slope keeps the factor $p(1 - p)$, which vanishes at
  both ends, whether the model is right there or wrong. A confidently wrong sample lies on a plateau
  and teaches the model almost nothing. The plateau also makes the sum of squares non-convex in the
  weights, so an optimiser can stall far from the best fit.

in_libraries: |
  PyTorch finds both slopes for you. With `z.requires_grad_()`, call `.backward()` on
  `F.mse_loss(z.sigmoid(), y, reduction="sum")` or on
  `F.binary_cross_entropy_with_logits(z, y, reduction="sum")`, and read `z.grad`. The default
  reduction is the mean, which divides each slope by $n$.

follow_ups:
  - question: For a label of 1, at which $p$ is squared error steepest in $z$? How steep is it
      there?
    answer: The slope is $-2p(1 - p)^2$, which is steepest at $p = 1/3$. There it is $-8/27$, or
      about $-0.30$, while the log loss's is $-2/3$.
  - question: Differentiate both slopes again. Which loss is convex in $z$?
    answer: The log loss. Its second derivative is $p(1 - p)$, which is always positive. For a label
      of 1, squared error's is $2p(1 - p)^2(3p - 1)$, which is negative wherever $p < 1/3$.

plot:
  title: The slope of each loss when the label is 1
  x_label: logit z
  y_label: derivative in z
  caption: On the left the model is confidently wrong. The log loss still pushes with full
    strength there, while squared error's slope vanishes.
  setup: z = np.linspace(-8, 8, 81)
  series:
    - label: squared error
      x: z
      y: loss_gradients(np.ones(81, dtype=int), z.copy())[0]
    - label: log loss
      x: z
      y: loss_gradients(np.ones(81, dtype=int), z.copy())[1]
