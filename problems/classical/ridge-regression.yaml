title: Ridge regression
difficulty: medium
topic: Linear regression
module: Learning from tables
track: Classical models
order: 503
give_up: true

statement: |
  ## Goal

  Write `ridge_regression(X, y, lam)`: least squares with a penalty on the size of the weights.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One sample $x_i$ to a row |
  | $y$ | `y` | $(n,)$ | The targets |
  | $\lambda$ | `lam` | number | The strength of the penalty, 0 or more |
  | $b$, $w$ | | number, $(d,)$ | The intercept and the weights |
  | $\bar{x}$, $\bar{y}$ | | $(d,)$, number | The mean row of $X$, and the mean target |

  ## Background

  When two features are nearly the same, least squares may give one a huge positive weight and the
  other a huge negative one, to chase a little noise. With more features than samples it has no
  single answer at all. Charging for the squared weights cures both troubles.

  The intercept is not penalised, so that adding 100 to every target adds 100 to every prediction
  and changes nothing else.

  ## The formula

  Minimise

  $$
  \sum_{i=1}^{n} (y_i - b - x_i \cdot w)^2 + \lambda \sum_{j=1}^{d} w_j^2
  $$

  The best model always predicts $\bar{y}$ at $\bar{x}$, which fixes $b$ once $w$ is known. Write
  $X_c$ and $y_c$ for the data with those means subtracted, and $I$ for the identity matrix. Then

  $$
  (X_c^\top X_c + \lambda I) \, w = X_c^\top y_c
  $$

  ## Inputs

  `X` and `y` are float arrays. `X` has no column of ones. Do not rescale its columns.

  ## Return

  One array of shape $(d + 1,)$: the intercept first, then the weights in the order of the columns.

  ## Edge cases

  - When $\lambda > 0$, columns may repeat and there may be more features than samples.
  - When $\lambda = 0$ this is least squares, and the tests give data with exactly one answer.

function: ridge_regression
tolerance: {absolute: 1.0e-7}

starter: |
  import numpy as np


  def ridge_regression(X, y, lam):
      """Return the unpenalised intercept and then the weights, with shape (d + 1,)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def ridge_regression(X, y, lam):
      x_mean = X.mean(axis=0)
      centred = X - x_mean
      penalty = lam * np.eye(X.shape[1])
      # The centred columns add up to zero, so centring y as well would change nothing.
      w = np.linalg.solve(centred.T @ centred + penalty, centred.T @ y)
      intercept = y.mean() - x_mean @ w
      return np.array([intercept, *w])

examples:
  - call: ridge_regression(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0]), 3.0)
    note: The centred feature is $(-1, 0, 1)$ and the centred targets are $(-2, -1, 3)$, so
      $(2 + 3) w = 5$. To predict 3 at the mean feature of 1, the intercept must be 2.
  - call: ridge_regression(np.array([[1.0, 1.0], [3.0, 3.0]]), np.array([0.0, 6.0]), 2.0)
    note: The equations are $4 w_1 + 2 w_2 = 6$ and $2 w_1 + 4 w_2 = 6$, so the two copies of the
      feature share the weight equally. The intercept is $3 - (2 + 2)$.

tests:
  - name: more samples than features
    sizes: [3, 8, 25, 120]
    smallest: 2
    generate: |
      def case(rng, size):
          d = 1 if size < 4 else int(rng.integers(2, min(size, 6)))
          return rng.normal(1, 2, (size, d)), rng.normal(3, 2, size), float(rng.uniform(1.5, 6))
  - name: more features than samples
    sizes: [2, 6]
    smallest: 2
    generate: |
      def case(rng, size):
          X = rng.normal(1, 2, (size, 2 * size - 1))
          return X, rng.normal(3, 2, size), float(rng.uniform(0.1, 0.9))
  - name: a repeated feature
    sizes: [10]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.normal(1, 2, (size, 1)).repeat(2, axis=1), rng.normal(3, 2, size), 0.5
  - name: a very strong penalty
    sizes: [15]
    smallest: 3
    generate: |
      def case(rng, size):
          return rng.normal(1, 2, (size, 2)), rng.normal(50, 2, size), 1000.0
  - name: no penalty
    sizes: [4, 20]
    smallest: 4
    generate: |
      def case(rng, size):
          while True:
              X = rng.normal(1, 2, (size, 2))
              if np.linalg.svd(X - X.mean(axis=0), compute_uv=False).min() > 0.5:
                  return X, rng.normal(3, 2, size), 0.0

hints:
  - Centring the data takes the intercept out of the problem, so the penalty can treat all the
    remaining coefficients alike.
  - The penalty adds $\lambda$ to the diagonal of a $d \times d$ matrix, and to nothing else.
  - Subtract the means, solve the linear system for the weights, and then choose the intercept that
    makes the prediction at the mean row equal the mean target.

mistakes:
  - id: intercept-penalised
    code: |
      import numpy as np

      def ridge_regression(X, y, lam):
          A = np.column_stack([np.ones(len(X)), X])
          return np.linalg.solve(A.T @ A + lam * np.eye(A.shape[1]), A.T @ y)
    message: Your intercept is penalised along with the weights, so it is pulled towards zero.
    hints:
      - With an enormous $\lambda$, what should the model predict? What does yours predict?
      - The column of ones receives the same $\lambda$ as the features.
      - Centre the data and find the intercept afterwards, or give that one column no penalty.
  - id: penalty-on-every-entry
    replace:
      lam * np.eye(X.shape[1]): lam
    message: One feature works, but with more, $\lambda$ is added to every entry of the matrix.
    hints:
      - What does NumPy do when you add a number to a matrix?
      - The number is broadcast, which penalises the square of the weights' sum, not each one.
      - Add it along the diagonal only.
  - id: penalty-scaled-by-samples
    replace:
      lam * np.eye: len(X) * lam * np.eye
    message: Your penalty is $n$ times too strong, as though the squared errors were averaged.
    hints:
      - Does the objective on this page divide by $n$ anywhere?
      - A mean or a covariance makes the data count for less against the same $\lambda$.
      - Use plain sums of products on both sides of the system.
  - id: intercept-is-mean
    replace:
      ' - x_mean @ w': ''
    message: Your weights are right, but your intercept is the mean of the targets.
    hints:
      - What does your model predict at $\bar{x}$?
      - That intercept suits the centred features, but the model is used on the original ones.
      - Take away what the weights contribute at the mean row.
  - id: not-centred
    replace:
      centred = X - x_mean: centred = X
    message: Your weights are those of a fit through the origin, with an intercept added afterwards.
    hints:
      - If 100 is added to every target, should the weights change?
      - The system is built from the raw data, so the weights try to do the intercept's work.
      - Subtract the means before you form the products.
  - id: not-centred
    replace:
      centred = X - x_mean: centred = X
      centred.T @ y): centred.T @ (y - y.mean()))
    message: The targets are centred, but the matrix in your system comes from the raw features.
    hints:
      - If 100 is added to one feature in every sample, should its weight change?
      - Products of raw features measure their distance from zero as well as their spread.
      - Subtract each column's mean before you form the products.
  - id: swapped-coefficients
    replace:
      '[intercept, *w]': '[*w, intercept]'
    message: Your coefficients are right, but the intercept comes last.
    hints:
      - Which coefficient does the statement put first?
      - The intercept is joined to the wrong end of the weights.
      - Put it in front of them.

alternatives:
  - |
    import numpy as np

    def ridge_regression(X, y, lam):
        A = np.c_[np.ones(len(X)), X]
        return np.linalg.inv(A.T @ A + np.diag([0] + [lam] * X.shape[1])) @ A.T @ y
  - |
    import numpy as np

    def ridge_regression(X, y, lam):
        U, s, Vt = np.linalg.svd(X - X.mean(0), full_matrices=False)
        w = Vt.T @ (s / (s**2 + lam) * (U.T @ (y - y.mean())))
        return np.append(np.mean(y - X @ w), w)

explanation: |
  The penalty adds $2 \lambda w$ to the gradient, which becomes the $\lambda I$ in the system. That
  raises every eigenvalue of $X_c^\top X_c$ by $\lambda$, so none is zero and the system always has
  one solution.

  Along a direction with eigenvalue $s$, the least-squares weight is multiplied by
  $s / (s + \lambda)$. Directions in which the data vary a great deal are hardly touched, while
  those with little variation, where noise decides the fit, are nearly removed. The model accepts
  some bias in exchange for much less variance.

in_libraries: |
  scikit-learn's `Ridge(alpha=lam)` minimises the same sum, and leaves the intercept unpenalised.
  Its `ElasticNet` averages the squared errors, so with `l1_ratio=0` the same fit needs
  `alpha=lam / n`.

follow_ups:
  - question: >-
      Why can the training error not be used to choose $\lambda$?
    answer: >-
      The training error never falls as $\lambda$ grows, so it would always choose 0. The penalty
      pays off only on new data, so choose it by cross-validation.
  - question: >-
      A feature is converted from metres to millimetres. Is it now penalised more or less?
    answer: >-
      Less. The values are 1,000 times larger, so a weight 1,000 times smaller has the same effect,
      and its square costs a millionth as much.

symbols:
  - name: n
    spellings: [N, m]
    domain: count
  - name: x
    indexed: n
  - name: y
    indexed: n
  - name: w
  - name: \lambda
    spellings: [lam]
    domain: positive

steps:
  - id: derivative
    title: The derivative
    prompt: With one feature and centred data, the objective is
      $\sum_i (y_i - w x_i)^2 + \lambda w^2$. Differentiate it in $w$.
    answer: 2 * lambda * w - 2 * sum(x_i * (y_i - w * x_i))
    hints:
      - Differentiate the errors and the penalty separately.
      - Each residual changes by $-x_i$ for each unit of $w$.
      - Apply the chain rule to each square, and add the penalty's derivative outside the sum.
    mistakes:
      - id: penalty-not-in-gradient
        answer: -2 * sum(x_i * (y_i - w * x_i))
        message: The squared errors are differentiated, but the penalty depends on $w$ too.
  - id: weight
    title: The best weight
    prompt: Set the derivative to zero and solve for $w$.
    answer: sum(x_i * y_i) / (lambda + sum(x_i^2))
    hints:
      - Multiply out the sum, and gather the terms that hold $w$.
      - Two terms hold $w$. One is from the data and one is from the penalty.
      - Take $w$ outside a bracket, and divide by the bracket.
    mistakes:
      - id: penalty-scaled-by-samples
        answer: sum(x_i * y_i) / (n * lambda + sum(x_i^2))
        message: The penalty is counted once for each sample. Is $\lambda$ inside your sum?
  - id: matrix-gradient
    title: The gradient, in matrix form
    prompt: Now let $X$ and $y$ be centred data with $d$ features. The objective is
      $\|Xw - y\|^2 + \lambda \|w\|^2$. Write its gradient in $w$.
    symbols:
      - {name: n, spellings: [N, m], domain: count}
      - {name: d, domain: count}
      - {name: X, spellings: [X_c, Xc, x], indexed: [n, d], also_equals: X - X.mean(axis=0)}
      - {name: y, spellings: [y_c, yc, Y], indexed: n, also_equals: y - mean(y)}
      - {name: w, indexed: d}
      - {name: \lambda, spellings: [lam], domain: positive}
    answer: 2 X^T (X w - y) + 2 lambda w
    hints:
      - Each entry of the gradient is like the derivative that you found for one feature.
      - For weight $j$, the residuals are multiplied by column $j$ of $X$ and added up.
      - One product with $X^\top$ does that for every column. Add the gradient of the penalty.
    mistakes:
      - id: penalty-not-in-gradient
        answer: 2 X^T (X w - y)
        message: The squared errors are differentiated, but the penalty depends on $w$ too.
      - id: missing-factor
        answer: X^T (X w - y) + lambda w
        message: This is half the gradient. Differentiating a square brings down a 2.
      - id: missing-factor
        answer: 2 X^T (X w - y) + lambda w
        message: The penalty's share is half what it should be. It is a square too.
  - id: matrix-solution
    title: All the weights at once
    prompt: Set that gradient to zero and solve for $w$. Write $I$ for the identity matrix.
    answer: (X^T X + lambda I)^{-1} X^T y
    hints:
      - Gather the two terms that hold $w$.
      - To take $w$ outside a bracket, first write $\lambda w$ as a matrix times $w$.
      - Multiply both sides on the left by the inverse of the bracket.
    mistakes:
      - id: missing-identity
        answer: (X^T X + lambda)^{-1} X^T y
        message: This adds $\lambda$ to every entry of $X^\top X$. Which entries should gain it?
      - id: penalty-scaled-by-samples
        answer: (X^T X + n lambda I)^{-1} X^T y
        message: The penalty is counted once for each sample, but the objective counts it once.

plot:
  title: A polynomial of degree 9 through twelve noisy samples
  x_label: x
  y_label: target
  caption: With almost no penalty the curve chases the noise. A moderate one smooths it, and a
    strong one flattens it towards the mean.
  setup: |
    x = np.linspace(-1, 1, 12)
    targets = 3 + np.sin(2.5 * x) + np.array([2, -3, 3, 2, -3, -2, 3, 1, -4, 0, 3, -2]) / 10
    grid = np.linspace(-1, 1, 101)

    def curve(lam):
        theta = np.asarray(ridge_regression(x[:, None] ** np.arange(1, 10), targets, lam))
        return grid[:, None] ** np.arange(10) @ theta
  series:
    - {label: samples, style: points, x: x, y: targets}
    - {label: lam 1e-8, x: grid, y: curve(1e-8)}
    - {label: lam 0.05, x: grid, y: curve(0.05)}
    - {label: lam 20, x: grid, y: curve(20.0)}
