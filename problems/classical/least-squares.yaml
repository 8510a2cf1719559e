title: Least squares
difficulty: medium
topic: Linear regression
module: Learning from tables
track: Classical models
order: 502
give_up: true

statement: |
  ## Goal

  Write `least_squares(X, y)`, which finds the linear model with the smallest total squared error.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One sample $x_i$ to a row |
  | $y$ | `y` | $(n,)$ | The targets |
  | $b$, $w$ | | number, $(d,)$ | The intercept and the weights |
  | $A$ | | $(n, d + 1)$ | $X$ with a column of ones in front |
  | $\theta$ | | $(d + 1,)$ | All the coefficients: $(b, w_1, \dots, w_d)$ |

  ## Background

  The model predicts $b + x_i \cdot w$ for sample $i$. The intercept behaves like the weight of a
  feature that is always 1, so all the predictions together are $A\theta$.

  The total squared error is a bowl in $\theta$, and its lowest point is where its gradient is zero.
  That condition is a system of linear equations, so no iteration is needed.

  ## The formula

  The $\theta$ that minimises

  $$
  \sum_{i=1}^{n} (y_i - b - x_i \cdot w)^2
  $$

  solves the **normal equations**, $A^\top A \, \theta = A^\top y$. You may use anything in
  `np.linalg`.

  ## Inputs

  Two float arrays. `X` has two dimensions even when there is one feature, and has no column of
  ones.

  ## Return

  One array of shape $(d + 1,)$: the intercept first, then the weights in the order of the columns.

  ## Edge cases

  - The columns of $A$ are always linearly independent, so there is exactly one answer.
  - There may be only $d + 1$ samples, and the model then passes through all of them.

function: least_squares
tolerance: {absolute: 1.0e-7}

starter: |
  import numpy as np


  def least_squares(X, y):
      """Return the intercept and then the weights, as one array of shape (d + 1,)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def least_squares(X, y):
      A = np.column_stack([np.ones(len(X)), X])
      theta = np.linalg.solve(A.T @ A, A.T @ y)
      return theta

setup: |
  def independent_columns(rng, rows, columns):
      while True:
          X = rng.normal(1, 2, (rows, columns))
          if np.linalg.svd(X - X.mean(axis=0), compute_uv=False).min() > 0.5:
              return X

examples:
  - call: least_squares(np.array([[0.0], [1.0], [2.0]]), np.array([1.0, 2.0, 6.0]))
    note: The normal equations are $3b + 3w = 9$ and $3b + 5w = 14$, so $w = 2.5$ and $b = 0.5$.
  - call: least_squares(np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 2.0]]), np.array([1.0, 4.0, -3.0]))
    note: The plane $1 + 3x_1 - 2x_2$ passes through all three samples.

tests:
  - name: one feature
    sizes: [3, 10, 60]
    smallest: 2
    generate: |
      def case(rng, size):
          return independent_columns(rng, size, 1), rng.normal(2, 2, size)
  - name: several features
    sizes: [5, 12, 40, 150]
    smallest: 4
    generate: |
      def case(rng, size):
          d = 2 if size < 7 else int(rng.integers(3, 6))
          return independent_columns(rng, size, d), rng.normal(2, 2, size)
  - name: correlated features
    sizes: [30]
    smallest: 4
    generate: |
      def case(rng, size):
          X = independent_columns(rng, size, 2) @ np.array([[1, 1], [0, 0.2]])
          return X, X @ rng.normal(size=2) + rng.normal(3, 1, size)
  - name: as many samples as coefficients
    sizes: [2, 4]
    smallest: 2
    generate: |
      def case(rng, size):
          return independent_columns(rng, size, size - 1), rng.normal(2, 2, size)

hints:
  - With a column of ones among the features, the intercept is one more weight and needs no special
    treatment.
  - The normal equations have the form "a square matrix times $\theta$ equals a vector", which is
    what `np.linalg.solve` is for.
  - Put a column of ones in front of the features, form the two sides of the normal equations with
    matrix products, and solve.

mistakes:
  - id: no-intercept
    replace:
      np.column_stack([np.ones(len(X)), X]): X
    message: Your model has no intercept, so it is forced through the origin and is one coefficient
      short.
    hints:
      - What does your model predict when every feature is 0?
      - The normal equations give one coefficient for each column, and `X` has none for the
        intercept.
      - Add a constant column before you solve.
  - id: swapped-coefficients
    replace:
      '[np.ones(len(X)), X]': '[X, np.ones(len(X))]'
    message: >-
      Your coefficients are right, but the intercept comes last, as it does in NumPy's `polyfit`.
    hints:
      - Which column of your matrix does the intercept belong to?
      - The coefficients come out in the order of the columns.
      - Put the ones in front of the features.
  - id: intercept-is-mean
    replace:
      return theta: return np.array([y.mean(), *theta[1:]])
    message: Your weights are right, but your intercept is the mean of the targets.
    hints:
      - What should the model predict for a sample whose features are all at their means?
      - The mean of $y$ is the intercept only while the features are centred.
      - Allow for what the weights already contribute at the mean of the features.
  - id: intercept-fitted-afterwards
    code: |
      import numpy as np

      def least_squares(X, y):
          w = np.linalg.solve(X.T @ X, X.T @ y)
          return np.array([np.mean(y - X @ w), *w])
    message: Your weights are those of a fit through the origin, with an intercept added afterwards.
    hints:
      - If 100 is added to every target, should the weights change?
      - Without an intercept to help them, the weights tilt to make up the offset.
      - Solve for the intercept and the weights together, or centre the data first.
  - id: features-fitted-separately
    code: |
      import numpy as np

      def least_squares(X, y):
          centred = X - X.mean(axis=0)
          w = centred.T @ y / np.sum(centred**2, axis=0)
          return np.array([y.mean() - X.mean(axis=0) @ w, *w])
    message: One feature works, but with several, each weight is fitted as though it were alone.
    hints:
      - If two features are nearly the same, should each receive the full slope?
      - The formula for a single slope ignores how the features overlap.
      - Solve for all the weights at once, with the whole matrix of products between columns.
  - id: pair-returned
    replace:
      return theta: return theta[0], theta[1:]
    message: Your numbers are right, but the intercept and the weights are returned separately.
    hints:
      - What shape does the statement ask for?
      - A pair of a number and an array is not one array.
      - Join them, with the intercept first.

alternatives:
  - |
    import numpy as np

    def least_squares(X, y):
        centre = X.mean(axis=0)
        w = np.linalg.lstsq(X - centre, y - y.mean(), rcond=None)[0]
        return [y.mean() - centre @ w, *w]
  - |
    import numpy as np

    def least_squares(X, y):
        Q, R = np.linalg.qr(np.insert(X, 0, 1, axis=1))
        return np.linalg.inv(R) @ Q.T @ y

explanation: |
  The gradient of $\lVert y - A\theta \rVert^2$ is $-2 A^\top (y - A\theta)$. Setting it to zero
  says that the residuals are perpendicular to every column of $A$: whatever a feature could explain
  has been explained. For the column of ones, it says that the residuals add up to zero.

  Solving the system is cheaper and more accurate than inverting $A^\top A$. Merely forming that
  product squares the condition number, though, so when features are nearly dependent
  `np.linalg.lstsq`, which works on $A$ itself, is the better tool.

in_libraries: |
  scikit-learn's `LinearRegression().fit(X, y)` gives the same numbers as `intercept_` and `coef_`.
  `np.linalg.lstsq(A, y)` adds no column of ones, and if the columns are dependent it returns the
  shortest of the best answers. `np.polyfit(x, y, 1)` puts the intercept last.

follow_ups:
  - question: >-
      What happens to $A^\top A$ if one feature is a copy of another? Are the predictions still
      unique?
    answer: >-
      It is singular, because weight can move from one copy to the other without changing the fit.
      There are infinitely many best coefficients, but they all give the same predictions wherever
      the two features are equal.
  - question: >-
      Show that least squares is maximum likelihood when the noise is Gaussian.
    answer: >-
      With noise of variance $\sigma^2$, a residual $r_i$ has the log density
      $-r_i^2 / (2 \sigma^2)$ plus a constant. The log-likelihood is the sum of those, so it is
      greatest where $\sum_i r_i^2$ is least, whatever $\sigma$ is.

symbols:
  - name: n
    spellings: [N, m]
    domain: count
  - name: x
    indexed: n
  - name: y
    indexed: n
  - name: w
    also_equals: sum((x_i - x_bar) * (y_i - y_bar)) / sum((x_i - x_bar)^2)
  - name: b
    also_equals: y_bar - w * x_bar
  - name: \bar{x}
    equals: mean(x)
  - name: \bar{y}
    equals: mean(y)

steps:
  - id: derivative
    title: The derivative in the intercept
    prompt: With one feature, the error is $\sum_i (y_i - b - w x_i)^2$. Differentiate it in $b$.
    answer: -2 * sum(y_i - b - w * x_i)
    hints:
      - Differentiate one term, and then add the terms up.
      - The square gives twice the residual, times the derivative of the residual.
      - When $b$ rises by 1, each residual falls by 1.
    mistakes:
      - id: missing-chain-rule
        answer: 2 * sum(y_i - b - w * x_i)
        message: The square is differentiated, but not the residual inside it.
  - id: intercept
    title: The intercept
    prompt: Set that derivative to zero and solve for $b$, in terms of $w$ and the means $\bar{x}$
      and $\bar{y}$.
    answer: mean(y) - w * mean(x)
    hints:
      - Split the sum into three sums.
      - Adding up $b$ over the samples gives $nb$.
      - Divide by $n$, which turns the other two sums into means.
    mistakes:
      - id: intercept-is-mean
        answer: mean(y)
        message: That is right only if $\bar{x}$ or $w$ is 0. What became of the terms $w x_i$?
  - id: slope
    title: The slope
    prompt: With that intercept, each residual is $(y_i - \bar{y}) - w (x_i - \bar{x})$. Find the
      $w$ that minimises the sum of their squares.
    answer: sum((x_i - x_bar) * (y_i - y_bar)) / sum((x_i - x_bar)^2)
    hints:
      - Differentiate in $w$ and set the result to zero.
      - The chain rule multiplies each residual by $x_i - \bar{x}$.
      - Split the sum in two, take $w$ outside one of them, and divide.
    mistakes:
      - id: not-centred
        answer: sum(x_i * y_i) / sum(x_i^2)
        message: This is the slope of the best line through the origin.
  - id: matrix-gradient
    title: The gradient, in matrix form
    prompt: Now allow any number of features, so that $A$ is $n \times p$ with $p = d + 1$. The error
      is $\|A\theta - y\|^2$. Write its gradient in $\theta$, in terms of $A$, $\theta$ and $y$. You
      can type a transpose as `A^T` or `A.T`.
    symbols:
      - {name: n, spellings: [N, m], domain: count}
      - {name: p, domain: count}
      - {name: A, spellings: [X, a, x], indexed: [n, p]}
      - {name: y, spellings: [Y], indexed: n}
      - {name: \theta, spellings: [w, \beta], indexed: p}
    answer: 2 A^T (A theta - y)
    hints:
      - Start with one coefficient, $\theta_j$. By how much does it change the residual of sample $i$?
      - Its slope is a sum over the samples of twice the residual times $A_{ij}$.
      - That sum runs down a column of $A$, which is a row of $A^\top$.
    mistakes:
      - id: missing-factor
        answer: A^T (A theta - y)
        message: This is half the gradient. Differentiating a square brings down a 2.
  - id: matrix-solution
    title: All the coefficients at once
    prompt: Set that gradient to zero and solve for $\theta$. You can type an inverse as `M^{-1}` or
      `inv(M)`.
    answer: (A^T A)^{-1} A^T y
    hints:
      - Multiply out the bracket, and move the term without $\theta$ across.
      - $A$ is not square, so it has no inverse. Which square matrix multiplies $\theta$?
      - Multiply both sides on the left by the inverse of that matrix.
    mistakes:
      - id: missing-inverse
        answer: A^T A A^T y
        message: This multiplies by the matrix that stood before $\theta$. What would undo it?

plot:
  title: The fitted line
  x_label: feature
  y_label: target
  caption: The line passes through the mean of the samples, and their vertical distances from it add
    up to zero.
  setup: |
    x = np.linspace(1, 9, 17)
    targets = 3 + 0.6 * x + np.sin(5 * x)

    def line():
        intercept, slope = least_squares(x[:, None], targets)
        return intercept + slope * x
  series:
    - {label: samples, style: points, x: x, y: targets}
    - {label: fit, x: x, y: line()}
