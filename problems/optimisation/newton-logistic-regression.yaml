title: Newton's method for logistic regression
difficulty: hard
topic: Logistic regression
module: Training models
track: Optimisation
order: 406
give_up: true

statement: |
  ## Goal

  Write `newton_logistic(X, y, steps)`, which fits a logistic regression in a handful of steps and
  needs no learning rate.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One sample to a row |
  | $y$ | `y` | $(n,)$ | The labels, each 0 or 1 |
  | $w$ | | $(d,)$ | The weights, which start at zero |
  | $p$ | | $(n,)$ | The predicted probabilities |
  | $g$, $H$ | | $(d,)$, $(d, d)$ | The gradient and the Hessian of the loss |
  | $T$ | `steps` | integer | How many updates to make, 0 or more |

  ## Background

  The gradient says which way is downhill, but not how far to go. The **Hessian**, the matrix of
  second derivatives, says how quickly the slope changes. Together they describe a quadratic bowl
  that matches the loss near the current weights. Newton's method jumps to the bottom of that bowl,
  and fits a new one there.

  The loss is the negative log-likelihood, summed over the samples, with
  $\sigma(z) = 1 / (1 + e^{-z})$ turning scores into probabilities.

  ## The formula

  Start from $w = 0$. Each step computes

  $$
  p = \sigma(Xw), \qquad g = X^\top (p - y), \qquad H = X^\top S X, \qquad
  w \leftarrow w - H^{-1} g
  $$

  where $S$ is the diagonal matrix with $S_{ii} = p_i (1 - p_i)$.

  ## Inputs

  `X` is a float array and `y` an integer array. Add no intercept: if one is wanted, `X` already has
  a column of ones.

  ## Return

  The weights after `steps` full steps, an array of shape $(d,)$.

  ## Edge cases

  - With `steps = 0` the weights are all zero.
  - The classes overlap and $H$ is always invertible, so add no damping or regularisation.

function: newton_logistic
tolerance: {absolute: 1.0e-7}

starter: |
  import numpy as np


  def newton_logistic(X, y, steps):
      """Return the weights after this many Newton steps from zero, with shape (d,)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def newton_logistic(X, y, steps):
      w = np.zeros(X.shape[1])
      for _ in range(steps):
          p = 1 / (1 + np.exp(-X @ w))
          gradient = X.T @ (p - y)
          curvature = p * (1 - p)
          hessian = (X.T * curvature) @ X
          w = w - np.linalg.solve(hessian, gradient)
      return w

setup: |
  def overlapping(rng, size, intercept=False):
      """The first d rows appear again with the other label, so no plane separates the classes."""
      d = 1 if size < 5 else int(rng.integers(2, min(5, (size - 1) // 2) + 1))
      while True:
          X, y = rng.uniform(-2, 2, (size, d)), rng.integers(0, 2, size)
          if intercept:
              X[:, 0] = 1
          X[-d:], y[-d:] = X[:d], 1 - y[:d]
          if np.linalg.svd(X[:d], compute_uv=False).min() > 0.5:
              return X, y

examples:
  - call: newton_logistic(np.ones((4, 1)), np.array([1, 1, 1, 0]), 1)
    note: Every $p_i$ is 0.5, so $g = 2 - 3 = -1$ and $H = 4 \times 0.25 = 1$. The step leads to 1.
  - call: newton_logistic(np.ones((4, 1)), np.array([1, 1, 1, 0]), 4)
    note: Three more steps reach $\log 3 \approx 1.0986$, at which $p = 3/4$, the share of ones.
  - call: newton_logistic(np.array([[1.0, 0.0], [1.0, 1.0]] * 3), np.array([0, 0, 0, 1, 1, 1]), 1)
    note: Here $g = (0, -0.5)$, and $H$ has rows $(1.5, 0.75)$ and $(0.75, 0.75)$. Solving $Hs = g$
      gives $s = (2/3, -4/3)$, which is subtracted from zero.

tests:
  - name: one step
    sizes: [3, 8, 40]
    smallest: 3
    generate: |
      def case(rng, size):
          return *overlapping(rng, size), 1
  - name: two or three steps
    sizes: [5, 9, 20, 60]
    smallest: 3
    generate: |
      def case(rng, size):
          return *overlapping(rng, size), int(rng.integers(2, 4))
  - name: enough steps to converge, with a column of ones
    sizes: [30, 150]
    smallest: 5
    generate: |
      def case(rng, size):
          return *overlapping(rng, size, intercept=True), 8
  - name: no steps
    sizes: [6]
    smallest: 3
    generate: |
      def case(rng, size):
          return *overlapping(rng, size), 0

hints:
  - The probabilities depend on the weights, so the gradient and the Hessian both change at every
    step.
  - Multiplying by $S$ only scales each sample, which broadcasting can do. To apply $H^{-1}$ to a
    vector, solve a linear system with `np.linalg.solve`.
  - Start from zeros. In a loop, find the probabilities, the gradient, each sample's curvature and
    the Hessian, then solve for the step and subtract it.

mistakes:
  - id: stale-hessian
    replace:
      p * (1 - p): np.full(len(y), 0.25)
    message: The first step is right, but later steps still use the Hessian from the start.
    hints:
      - Which parts of $H$ depend on $w$?
      - The curvature $p_i (1 - p_i)$ is 0.25 only while the weights are zero.
      - Rebuild the Hessian from the current probabilities in every step.
  - id: unweighted-hessian
    replace:
      (X.T * curvature) @ X: X.T @ X
    message: Your steps are those of the Hessian $X^\top X$, which belongs to least squares.
    hints:
      - Where does $S$ enter your Hessian?
      - Every sample is given a curvature of 1, though the log loss never has more than 0.25.
      - Scale each sample by its own curvature in one of the two copies of $X$.
  - id: diagonal-hessian
    replace:
      np.linalg.solve(hessian, gradient): gradient / np.diag(hessian)
    message: One feature works, but with more, each weight is updated as though it were alone.
    hints:
      - What do the entries of $H$ off its diagonal describe?
      - Dividing entry by entry is not the same as applying the inverse of a matrix.
      - Solve the linear system with the whole Hessian.
  - id: mean-not-sum
    replace:
      X.T @ (p - y): X.T @ (p - y) / len(y)
    message: Your steps are $n$ times too short. Is the gradient averaged while the Hessian is
      summed?
    hints:
      - If the loss is divided by $n$, what happens to its first and second derivatives?
      - The factor cancels in $H^{-1} g$ only when both of them have it.
      - Sum both over the samples, or average both.
  - id: missing-negative
    replace:
      w - np.linalg.solve: w + np.linalg.solve
    message: Your steps lead uphill, away from the best weights.
    hints:
      - Is your gradient that of the loss, or of the log-likelihood?
      - $p - y$ goes with subtracting the step, and $y - p$ with adding it.
      - Make the sign of the update match the sign of the gradient.
  - id: wrong-curvature
    replace:
      p * (1 - p): p
    message: Your Hessian weights each sample by its probability alone.
    hints:
      - How steep is the sigmoid where $p$ is close to 1?
      - The curvature should vanish for confident predictions of either class.
      - Weight each sample by the derivative of the sigmoid.

alternatives:
  - |
    import numpy as np

    def newton_logistic(X, y, steps):
        n, d = X.shape
        w = np.zeros(d)
        for _ in range(steps):
            g, H = np.zeros(d), np.zeros((d, d))
            for row, label in zip(X, y):
                p = 1 / (1 + np.exp(-row.dot(w)))
                g += (label - p) * row / n
                H += p * (1 - p) * np.outer(row, row) / n
            w += np.linalg.inv(H) @ g
        return w
  - |
    import numpy as np

    def newton_logistic(X, y, steps):
        w = np.zeros(X.shape[1])
        for _ in range(steps):
            z = X @ w
            p = 0.5 + 0.5 * np.tanh(z / 2)
            root = 0.5 / np.cosh(z / 2)
            w = np.linalg.lstsq(X * root[:, None], root * z + (y - p) / root, rcond=None)[0]
        return w

explanation: |
  Near $w$, a move of $s$ changes the loss by about $g^\top s + \tfrac{1}{2} s^\top H s$. That is
  least where $Hs = -g$, which is Newton's step. The samples near the decision boundary have the
  largest $p_i (1 - p_i)$, so they do most to shape the bowl.

  Close to the minimum, the number of correct digits roughly doubles with each step. Each step is
  dear, though: building $H$ takes about $n d^2$ operations and solving with it $d^3$. That suits a
  regression with a hundred features and rules out a network with millions of weights. The solution
  never forms $S$, which would have $n^2$ entries, nearly all of them zero.

in_libraries: |
  scikit-learn's `LogisticRegression(solver="newton-cholesky")` takes Newton steps until they
  converge. By default it adds an intercept and an L2 penalty. With `fit_intercept=False` and
  `C=np.inf` it reaches the same weights as this exercise.

follow_ups:
  - question: >-
      What happens to $w$ and to $H$ when a line separates the classes perfectly?
    answer: >-
      The loss has no minimum, so $w$ keeps growing. Every $p_i$ goes to 0 or 1, which takes $S$ and
      $H$ towards zero, until rounding leaves a system that cannot be solved. An L2 penalty cures
      both.
  - question: >-
      If one feature is multiplied by 1,000, do the predictions after each step change?
    answer: >-
      No. That feature's weight is 1,000 times smaller at every step, and the scores are the same.
      The Hessian undoes any invertible linear change of the features, which gradient descent cannot
      do.

symbols:
  - name: n
    spellings: [N, m]
    domain: count
  - name: x
    indexed: n
  - name: y
    indexed: n
    domain: binary
  - name: w
  - name: p
    spellings: [y_hat]
    indexed: n
    equals: sigmoid(w * x_i)

steps:
  - id: second-derivative
    title: The second derivative
    prompt: With one feature, $p_i = \sigma(w x_i)$ and the loss has derivative
      $\sum_i (p_i - y_i) x_i$. Differentiate that in $w$, in terms of $p_i$ and $x_i$.
    answer: sum(p_i * (1 - p_i) * x_i^2)
    uses: [p, x, n]
    hints:
      - Only $p_i$ depends on $w$.
      - The derivative of $\sigma(z)$ in $z$ is $\sigma(z) (1 - \sigma(z))$.
      - The chain rule brings out a factor from $w x_i$, which joins the one already there.
    mistakes:
      - id: missing-chain-rule
        answer: sum(p_i * (1 - p_i) * x_i)
        message: The sigmoid is differentiated, but not the score $w x_i$ inside it.
  - id: first-step
    title: The first step
    prompt: Start at $w = 0$ and take one Newton step. Write the new $w$ in terms of $x_i$ and
      $y_i$.
    answer: 4 * sum((y_i - 1/2) * x_i) / sum(x_i^2)
    hints:
      - What is every $p_i$ when $w = 0$?
      - Put that value into the first derivative and into the second.
      - Subtract the first derivative divided by the second from 0.
    mistakes:
      - id: unweighted-hessian
        answer: sum((y_i - 1/2) * x_i) / sum(x_i^2)
        message: This step is too short. What is $p_i (1 - p_i)$ at the start?
  - id: hessian
    title: The Hessian
    prompt: With $d$ features the gradient is $X^\top (p - y)$, where $p = \sigma(Xw)$. Write the
      Hessian in terms of $X$ and $p$ alone. `diag(v)` is the matrix with the vector $v$ on its
      diagonal.
    symbols:
      - {name: n, spellings: [N, m], domain: count}
      - {name: d, domain: count}
      - {name: X, spellings: [x], indexed: [n, d]}
      - {name: p, spellings: [y_hat], indexed: n, domain: probability}
      - {name: S, indexed: [n, n], equals: diag(p (1 - p))}
    answer: X^T diag(p ⊙ (1 - p)) X
    uses: [X, p, n]
    hints:
      - Entry $(j, k)$ is like the second derivative that you found, with $X_{ij} X_{ik}$ for $x_i^2$.
      - Each sample's row is weighted by one number, and a diagonal matrix on the left scales rows.
      - Scale the rows of $X$, and let a product with $X^\top$ add up over the samples.
    mistakes:
      - id: unweighted-hessian
        answer: X^T X
        message: This weights every sample alike. How much does $p_i$ change with the score?

plot:
  title: The fitted curve after each step
  x_label: feature
  y_label: probability of a 1
  caption: The first step finds the general shape, and a few more settle it.
  setup: |
    x = np.linspace(-3, 3, 13)
    labels = np.array([0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 1, 1, 1])
    grid = np.linspace(-3, 3, 61)

    def curve(steps):
        intercept, slope = newton_logistic(np.column_stack([np.ones(13), x]), labels, steps)
        return 1 / (1 + np.exp(-intercept - slope * grid))
  series:
    - {label: samples, style: points, x: x, y: labels}
    - {label: 1 step, x: grid, y: curve(1)}
    - {label: 2 steps, x: grid, y: curve(2)}
    - {label: 6 steps, x: grid, y: curve(6)}
