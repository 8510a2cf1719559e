title: The gradient of the log loss
difficulty: medium
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 111
give_up: true

statement: |
  ## Goal

  Write `log_loss_gradient(X, y, w)`, which says how the mean log loss of a logistic model changes
  with each of its weights.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One row for each sample, one column for each feature |
  | $y$ | `y` | $(n,)$ | The labels: 0 or 1 |
  | $w$ | `w` | $(d,)$ | One weight for each feature |
  | $z$ | | $(n,)$ | The logits, $Xw$ |
  | $p$ | | $(n,)$ | The probabilities, $\sigma(z) = 1 / (1 + e^{-z})$ |

  ## Background

  In the last exercise the optimiser felt its way by nudging one coefficient at a time. That costs
  a pass over the data for every weight, which is hopeless for a large model. The **gradient** gives
  all the slopes at once. It points uphill, so gradient descent takes small steps the other way.

  The loss is the mean of one term for each sample:

  $$
  L = \frac{1}{n} \sum_{i=1}^{n} \ell_i, \qquad
  \ell_i = -\left[ y_i \log p_i + (1 - y_i) \log(1 - p_i) \right]
  $$

  A weight acts on it through a chain: $w_j$ changes $z_i$, which changes $p_i$, which changes
  $\ell_i$. Since $z_i = \sum_j X_{ij} w_j$, the first link is
  $\partial z_i / \partial w_j = X_{ij}$.

  ## Formula

  $$
  \frac{\partial L}{\partial w_j} = \frac{1}{n} \sum_{i=1}^{n} \frac{d\ell_i}{dz_i} \, X_{ij}
  $$

  The derivation steps find $d\ell_i / dz_i$ from the other two links. It is very short.

  ## Inputs

  Three NumPy arrays: `X` and `w` hold floats, and `y` holds the integers 0 and 1. There is no
  separate intercept. A model that needs one has a column of ones in `X` already.

  ## Return

  An array of shape $(d,)$: the gradient of the **mean** loss, not rounded.

  ## Edge cases

  There may be one sample or one feature, and there may be more features than samples. The logits
  stay between $-15$ and $15$, so no epsilon is needed.

function: log_loss_gradient

starter: |
  import numpy as np


  def log_loss_gradient(X, y, w):
      """Return the gradient in w of the mean log loss, with shape (d,).

      X: (n, d) features.
      y: (n,) labels, each 0 or 1.
      w: (d,) weights.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def log_loss_gradient(X, y, w):
      z = X @ w
      p = 1 / (1 + np.exp(-z))
      errors = p - y
      return X.T @ errors / len(y)

examples:
  - call: log_loss_gradient(np.array([[1.0, 2.0], [1.0, -1.0], [1.0, 0.5]]), np.array([1, 0, 1]), np.zeros(2))
    note: Every $p_i$ is 0.5, and the three values of $d\ell_i / dz_i$ are $-0.5$, 0.5 and $-0.5$.
      The first column gives $(-0.5 + 0.5 - 0.5) / 3 \approx -0.1667$, and the second gives
      $(-1 - 0.5 - 0.25) / 3 \approx -0.5833$.
  - call: log_loss_gradient(np.array([[2.0, 1.0]]), np.array([0]), np.array([1.0, -1.0]))
    note: The logit is $2 - 1 = 1$, where $d\ell / dz \approx 0.7311$. Multiplying by the features
      gives 1.462 and 0.731.

tests:
  - name: more samples than features
    sizes: [3, 5, 20, 200]
    smallest: 2
    generate: |
      def case(rng, size):
          d, y = min(size - 1, 4), rng.permutation(np.arange(size) % 2)
          return rng.uniform(-2, 2, (size, d)), y, rng.uniform(-0.8, 0.8, d)
  - name: more features than samples
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          y = rng.permutation((np.arange(size) + 1) % 2)
          return rng.uniform(-1, 1, (size, size + 1)), y, rng.uniform(-1, 1, size + 1)
  - name: as many features as samples
    sizes: [3]
    generate: |
      def case(rng, size):
          y = rng.permutation(np.arange(size) % 2)
          return rng.uniform(-2, 2, (size, size)), y, rng.uniform(-1, 1, size)
  - name: one feature
    sizes: [8]
    generate: |
      def case(rng, size):
          return rng.uniform(-2, 2, (size, 1)), rng.integers(0, 2, size), rng.uniform(0.5, 2, 1)
  - name: confident predictions, some of them wrong
    sizes: [4, 12]
    generate: |
      def case(rng, size):
          X = np.column_stack([np.ones(size), rng.uniform(2, 3, size)])
          return X, np.arange(size) % 2, np.array([rng.uniform(-1, 1), 4.0 * (-1) ** (size // 4)])

hints:
  - Each sample pulls on the weights in proportion to its features and to how wrong it is.
  - In $d\ell / dz$ the sigmoid's slope cancels the denominators that come from the logs. The sum
    over the samples is then a product of a matrix and a vector.
  - Compute the logits, the probabilities, and each sample's $d\ell / dz$. Multiply by the transpose
    of `X`, so that $(d, n)$ meets $(n,)$, and divide by the number of samples.

mistakes:
  - id: missing-sigmoid
    replace:
      1 / (1 + np.exp(-z)): z
    message: Your gradient uses the logits as though they were probabilities, as linear regression
      would.
  - id: missing-negative
    replace:
      np.exp(-z): np.exp(z)
    message: Your gradient is the one for the opposite weights. Check the sign in the sigmoid's
      exponent.
    hints:
      - Should a large positive logit give a probability near 0 or near 1?
      - With the sign of $z$ reversed, the sigmoid gives $1 - p$.
      - With 1 on top of the fraction, the exponent must be $-z$.
  - id: missing-term
    replace:
      p - y: y * (p - 1)
    message: Samples labelled 1 are right, but samples labelled 0 add nothing to your gradient.
    hints:
      - Should a model that gives 0.9 to a 1 be corrected when the label is 0?
      - The log loss has a term for each label, and only one has been differentiated.
      - Include the derivative of the term that $1 - y_i$ switches on.
  - id: shape-broadcast
    replace:
      p - y: p[:, None] - y
    message: &table Your result has a column for every sample. Does a column of shape `(n, 1)` meet
      a row of shape `(n,)`?
  - id: shape-broadcast
    replace:
      p - y: p - y[:, None]
    message: *table
  - id: wrong-axis
    replace:
      X.T @ errors / len(y): np.mean(X * errors[:, None], axis=1)
    message: Your result has one entry for each sample, because it averages over the features.
    hints: &axis
      - How many entries should a gradient in $w$ have?
      - The sum in the formula runs over the samples, and each feature keeps its own total.
      - Reduce down the columns, with `axis=0`.
  - id: wrong-axis
    replace:
      X.T @ errors / len(y): np.sum(X * errors[:, None], axis=1) / len(y)
    message: Your result has one entry for each sample, because it adds up over the features.
    hints: *axis
  - id: wrong-axis
    replace:
      X.T @ errors / len(y): np.mean(X * errors[:, None])
    message: Your result is one number, because it averages over the features as well as the
      samples.
    hints: *axis
  - id: wrong-axis
    replace:
      X.T @ errors / len(y): np.sum(X * errors[:, None]) / len(y)
    message: Your result is one number, because it adds the features' slopes together.
    hints: *axis
  - id: wrong-epsilon
    replace:
      '    errors =':
        - "    p = np.clip(p, 1e-3, 1 - 1e-3)\n    errors ="
        - "    p = np.clip(p, 0.01, 0.99)\n    errors ="
    message: Confident predictions are treated as less confident than they are. Are you clipping
      them?
    hints:
      - Once the derivative is simplified, is any logarithm or division by $p$ left?
      - The gradient is safe for every $p$, so a clip only changes it.
      - Use the sigmoid's value as it is.
  - id: extra-chain-rule
    replace:
      p - y: (p - y) * p * (1 - p)
    message: Your gradient has an extra factor of $p(1 - p)$, so it vanishes when the model is
      confidently wrong.
    hints:
      - What are the denominators of $d\ell / dp$?
      - The sigmoid's slope cancels them, and is then used up.
      - Once you have simplified, do not multiply by it again.
  - id: missing-chain-rule
    replace:
      p - y: (1 - y) / (1 - p) - y / p
    message: Your gradient uses the loss's derivative in $p$, where it needs the derivative in $z$.
    hints:
      - Which link of the chain lies between $z_i$ and $\ell_i$?
      - The sigmoid's own slope is missing.
      - Multiply by $dp / dz$, and simplify.
  - id: factor-of-two
    replace:
      p - y: 2 * (p - y)
    message: Your gradient is twice what we expect.
    hints:
      - Where does your 2 come from?
      - Differentiating a square gives a 2, but the log loss has no square.
      - Derive $d\ell / dz$ from the log loss itself.
  - id: thresholded
    replace:
      p - y: (p >= 0.5) - y
    message: &hard Your gradient uses predictions of 0 or 1 in place of the probabilities.
    hints: &thresholded
      - Is there anything left to learn from a label of 1 that is given 0.6?
      - A threshold throws away the confidence that the loss measures.
      - Compare the labels with the probabilities themselves.
  - id: thresholded
    replace:
      p - y: (p > 0.5) - y
    message: *hard
    hints: *thresholded
  - id: features-ignored
    replace:
      X.T @ errors / len(y): np.mean(errors)
    message: Your result is the mean derivative in the logits. The last link, from logits to
      weights, is missing.
    hints:
      - How much does $z_i$ change when $w_j$ does?
      - Each weight acts through its own feature, so each has its own slope.
      - Weight each sample's derivative by its features before you average.

alternatives:
  - |
    import numpy as np

    def log_loss_gradient(X, y, w):
        signs = 2 * y - 1
        return np.mean(X * (-signs / (1 + np.exp(signs * X.dot(w))))[:, None], axis=0)
  - |
    import math

    def log_loss_gradient(X, y, w):
        gradient = [0.0] * len(w)
        for row, label in zip(X, y):
            p = min(max(1 / (1 + math.exp(-sum(row * w))), 1e-15), 1 - 1e-15)
            for j, feature in enumerate(row):
                gradient[j] += (p - label) * feature / len(y)
        return gradient

explanation: |
  The sigmoid's slope is $p(1 - p)$, and the loss's slope in $p$ is $(p - y) / (p(1 - p))$. Their
  product is $p - y$, the prediction's error. Each entry of the gradient is the mean of the errors,
  weighted by one feature:

  $$
  \nabla_w L = \frac{1}{n} X^\top (p - y)
  $$

  No logarithm survives, so the gradient needs no clipping, even where the loss would. Linear
  regression's gradient has the same form, with $Xw$ in place of $p$.

in_libraries: |
  In PyTorch, `F.binary_cross_entropy_with_logits(X @ w, y).backward()` leaves this gradient in
  `w.grad`, provided that `w` has `requires_grad=True`. The labels must be floats.

follow_ups:
  - question: Check your gradient by nudging one weight by $10^{-6}$ each way and measuring the
      change in the loss.
    answer: Compute $(L(w + h e_j) - L(w - h e_j)) / 2h$, where $h = 10^{-6}$ and $e_j$ is 1 at
      weight $j$ and 0 elsewhere. For moderate logits it should be within about $10^{-8}$ of entry
      $j$ of your gradient.
  - question: Differentiate again to get $\frac{1}{n} X^\top \operatorname{diag}(p(1 - p)) X$. Why
      does that show that the loss is convex?
    answer: Along any direction $v$, the curvature is
      $\frac{1}{n} \sum_i p_i (1 - p_i) (x_i \cdot v)^2$, where $x_i$ is row $i$ of $X$. No term is
      negative, so the loss never curves downwards.

plot:
  title: Gradient descent with your gradient
  x_label: first weight
  y_label: second weight
  caption: Forty steps from each of two starts. The loss is convex, so both paths head for the same
    weights.
  setup: |
    X = np.column_stack([np.ones(8), [-2.0, -1.5, -1.0, -0.5, 0.5, 1.0, 1.5, 2.0]])
    y = np.array([0, 0, 1, 0, 1, 1, 0, 1])

    def descend(*start):
        path = [np.array(start)]
        for _ in range(40):
            gradient = log_loss_gradient(X.copy(), y.copy(), path[-1].copy())
            path.append(path[-1] - np.asarray(gradient))
        return np.array(path)
  series:
    - label: from (-3, -2)
      x: descend(-3.0, -2.0)[:, 0]
      y: descend(-3.0, -2.0)[:, 1]
      style: path
    - label: from (3, 3)
      x: descend(3.0, 3.0)[:, 0]
      y: descend(3.0, 3.0)[:, 1]
      style: path

symbols:
  - name: z
    indexed: n
  - name: y
    spellings: [y_true]
    indexed: n
    domain: binary
  - name: p
    spellings: [y_hat, p_hat, y_pred]
    indexed: n
    equals: sigmoid(z)
  - name: n
    spellings: [N, m]
    domain: count

steps:
  - id: sigmoid-derivative
    title: The sigmoid's derivative
    prompt: Let $p = \sigma(z) = 1 / (1 + e^{-z})$. Find $dp/dz$. You may write it in terms of $z$,
      but the next step is easier if you can write it in terms of $p$.
    answer: p * (1 - p)
    hints:
      - Write the sigmoid as $(1 + e^{-z})^{-1}$ and use the chain rule.
      - The outer power gives one minus sign, and the derivative of $e^{-z}$ gives another.
      - Split your fraction into two factors, each with denominator $1 + e^{-z}$. One is $p$. What
        do the two add up to?
    mistakes:
      - id: missing-negative
        answer: -e^(-z) / (1 + e^(-z))^2
        message: Your derivative is always negative, but the sigmoid always rises.
        hints:
          - What is the derivative of $e^{-z}$?
          - The chain rule gives two minus signs here, and only one has been counted.
      - id: missing-chain-rule
        answer: -1 / (1 + e^(-z))^2
        message: This differentiates the outer power, but not what is inside it.
        hints:
          - The derivative of $u^{-1}$ is $-u^{-2}$ times what?
          - Multiply by the derivative of $1 + e^{-z}$.
      - id: missing-chain-rule
        answer: 1 / (1 + e^(-z))^2
        message: Your derivative tends to 1 for large $z$, where the sigmoid is flat. Is the
          derivative of the inner function missing?
        hints:
          - The derivative of $u^{-1}$ is $-u^{-2}$ times what?
          - Multiply by the derivative of $1 + e^{-z}$, and keep track of both minus signs.
      - id: missing-square
        answer: e^(-z) / (1 + e^(-z))
        message: Your derivative tends to 1 for very negative $z$, where the sigmoid is flat. Check
          the power of the denominator.
        hints:
          - What happens to the exponent when $u^{-1}$ is differentiated?
      - id: missing-sigmoid
        answer: z * (1 - z)
        message: Your expression uses the logit $z$ as though it were a probability.
        hints:
          - What does your expression give at $z = 2$? Can the sigmoid's slope be negative?

  - id: logit-derivative
    title: The loss's derivative in the logit
    prompt: One sample's loss is $\ell = -[y \log p + (1 - y) \log(1 - p)]$, where $p = \sigma(z)$.
      Find $d\ell/dz$ with the chain rule, and simplify it as far as it will go.
    answer: p - y
    max_symbols: 3
    hints:
      - The loss depends on $z$ only through $p$, so $d\ell/dz = (d\ell/dp)(dp/dz)$.
      - Differentiating the two logs in $p$ gives two fractions. Mind the sign that comes from
        $1 - p$.
      - Multiply each fraction by the result of the step before, which cancels its denominator. Then
        multiply out the brackets and collect terms.
    mistakes:
      - id: missing-negative
        answer: y - p
        message: Your expression has the opposite sign. It is the derivative of the log-likelihood,
          not of the loss.
        hints:
          - When $y = 1$, should raising $z$ raise the loss or lower it?
          - The minus sign in front of the bracket applies to both terms.
      - id: missing-chain-rule
        answer: -y / p + (1 - y) / (1 - p)
        message: This is the derivative in $p$, which is a good start. The step asks for the
          derivative in $z$.
        hints:
          - How fast does $p$ change when $z$ changes?
          - Multiply by $dp/dz$ from the step before, then simplify.
      - id: extra-chain-rule
        answer: (p - y) * p * (1 - p)
        message: Your derivative vanishes when the model is confidently wrong, as squared error's
          does. Has $dp/dz$ been used twice?
        hints:
          - What are the denominators of $d\ell/dp$?
          - Multiplying by $dp/dz$ once cancels them, and then it is used up.
      - id: mean-not-sum
        answer: (p - y) / n
        message: This step is about one sample's loss, so there is nothing to average yet.
        hints:
          - Does $n$ appear in the loss that the prompt gives?
      - id: missing-sigmoid
        answer: z - y
        message: Your expression uses the logit $z$ as though it were a probability.
        hints:
          - Which quantity appears in the loss, $z$ or $\sigma(z)$?
  - id: matrix-gradient
    title: The whole gradient
    prompt: Put that result into the formula for $\partial L / \partial w_j$. Write the gradient of
      the mean loss, in terms of $X$, $p$, $y$ and $n$. One matrix product gives all $d$ entries, and
      you can type a transpose as `X^T` or `X.T`.
    symbols:
      - {name: n, spellings: [N, m], domain: count}
      - {name: d, domain: count}
      - {name: X, spellings: [x], indexed: [n, d]}
      - {name: w, spellings: [\theta], indexed: d}
      - {name: y, spellings: [y_true, Y], indexed: n, domain: binary}
      - {name: z, indexed: n, equals: X w}
      - {name: p, spellings: [y_hat, p_hat, y_pred], indexed: n, equals: sigmoid(z)}
    answer: 1/n X^T (p - y)
    hints:
      - Entry $j$ is a sum over the samples. Which entries of $X$ does it use?
      - It is the dot product of column $j$ of $X$ with a vector of length $n$.
      - The columns of $X$ are the rows of $X^\top$. Keep the factor that makes the loss a mean.
    mistakes:
      - id: missing-sigmoid
        answer: 1/n X^T (X w - y)
        message: Your expression uses the logits $Xw$ as though they were probabilities.
      - id: extra-chain-rule
        answer: 1/n X^T ((p - y) ⊙ p ⊙ (1 - p))
        message: The sigmoid's derivative is already part of $d\ell / dz$, so it is used twice here.
