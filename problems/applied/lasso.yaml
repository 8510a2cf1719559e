title: The lasso by coordinate descent
difficulty: hard
topic: Regularisation
module: Applied machine learning
track: Applied machine learning
order: 557
give_up: true

statement: |
  ## Goal

  Write `lasso(X, y, lam, sweeps)`, which fits a linear model and sets the weights of unhelpful
  features to exactly 0.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One sample in each row, as floats |
  | $y$ | `y` | $(n,)$ | The targets, as floats |
  | $\lambda$ | `lam` | number | The strength of the penalty, at least 0 |
  | | `sweeps` | integer | How many passes to make over the weights, at least 0 |

  ## Background

  Ridge regression penalises the squares of the weights. The lasso penalises their absolute values:

  $$
  L(w) = \frac{1}{2n} \sum_{i=1}^{n} \Big( y_i - \sum_{j=1}^{d} X_{ij} w_j \Big)^2
  + \lambda \sum_{j=1}^{d} |w_j|
  $$

  The absolute value has a corner at 0, so we cannot just set the gradient to zero. But if every
  weight except one is held still, the best value of that one has a formula. **Coordinate descent**
  applies it to each weight in turn.

  ## Method

  Start from $w = 0$. One sweep updates the weights in order, from the first to the last, and each
  update sees the **newest** values of the others. To update $w_j$, find what the other features
  leave unexplained, and compare it with feature $j$:

  $$
  r_i = y_i - \sum_{k \ne j} X_{ik} w_k, \qquad
  \rho = \frac{1}{n} \sum_i X_{ij} r_i, \qquad
  z = \frac{1}{n} \sum_i X_{ij}^2
  $$

  Move $\rho$ towards 0 by $\lambda$, stopping if it gets there. This is **soft thresholding**.
  Then divide by $z$:

  $$
  w_j = \frac{\operatorname{sign}(\rho) \max(|\rho| - \lambda, 0)}{z}
  $$

  There is no intercept, and the data are neither centred nor scaled.

  ## Return

  The weights after exactly `sweeps` sweeps, as a float array of shape $(d,)$. Leave `X` and `y`
  unchanged.

  ## Edge cases

  A column of zeros has $z = 0$, and its weight stays 0. There may be more features than samples.

function: lasso
rules: [keep-inputs]

starter: |
  import numpy as np


  def lasso(X, y, lam, sweeps):
      """Return the weights after `sweeps` sweeps of coordinate descent from zero."""
      raise NotImplementedError

solution: |
  import numpy as np


  def lasso(X, y, lam, sweeps):
      n, d = X.shape
      w = np.zeros(d)
      for _ in range(sweeps):
          for j in range(d):
              column = X[:, j]
              z = column @ column / n
              if z == 0:
                  continue
              residual = y - X @ w + column * w[j]
              rho = column @ residual / n
              shrunk = np.sign(rho) * max(abs(rho) - lam, 0)
              w[j] = shrunk / z
      return w

setup: |
  def draw_regression(rng, n, d):
      X = rng.uniform(1, 3, (n, d)) * rng.choice([-1, 1], (n, d))
      w = rng.uniform(1, 3, d) * (-1) ** np.arange(d)
      return X, X @ w + rng.normal(size=n)

examples:
  - call: lasso(np.array([[2.0, 0.0], [0.0, 2.0]]), np.array([3.0, 0.5]), 1.0, 1)
    note: Both features have $z = 2$. The first has $\rho = 3$, so its weight is $(3 - 1) / 2$. The
      second has $\rho = 0.5$, which is within $\lambda$ of 0.
  - call: lasso(np.array([[1.0, 2.0], [1.0, 0.0]]), np.array([-6.0, -2.0]), 1.0, 1)
    note: The first feature has $\rho = -4$ and $z = 1$, so its weight is $-3$. That leaves
      $r = (-3, 1)$ for the second, which has $\rho = -3$ and $z = 2$, so its weight is $-1$.
  - call: lasso(np.array([[1.0, 2.0], [1.0, 0.0]]), np.array([-6.0, -2.0]), 1.0, 2)
    note: In the second sweep, the first feature sees $r = (-4, -2)$, which leaves out its own
      contribution. Its weight becomes $-2$, and then the second becomes $-1.5$.

tests:
  - name: a few sweeps
    sizes: [2, 5, 12, 40]
    generate: |
      def case(rng, size):
          return *draw_regression(rng, size, min(size, 4)), 0.5, size % 3 + 1
  - name: a penalty that removes features
    sizes: [3, 20]
    generate: |
      def case(rng, size):
          X, y = draw_regression(rng, size, 3)
          return X, y, float(np.abs(X.T @ y).max() / size / 2), 8
  - name: a weight that returns to zero
    call: lasso(np.array([[1.0, 2.0], [2.0, 3.0]]), np.array([4.0, 6.0]), 3.0, 12)
  - name: a column of zeros
    sizes: [2, 6]
    generate: |
      def case(rng, size):
          X, y = draw_regression(rng, size, 2)
          return np.insert(X, 0, 0.0, axis=1), y, 0.1, 2
  - name: more features than samples
    sizes: [2, 4]
    generate: |
      def case(rng, size):
          return *draw_regression(rng, size, size + 2), 0.2, 4
  - name: small features and no penalty
    sizes: [3, 10]
    generate: |
      def case(rng, size):
          X, y = draw_regression(rng, size, 2)
          return X / 1000, y, 0.0, 2
  - name: no sweeps
    sizes: [3]
    generate: |
      def case(rng, size):
          return *draw_regression(rng, size, 2), 0.1, 0

hints:
  - Each update is a regression on one feature. Its target is whatever the other features have not
    explained.
  - The full residual leaves out every feature's contribution. Add that of feature $j$ back to get
    $r$.
  - Loop over the sweeps, and inside that over the columns. Skip a column of zeros. Otherwise find
    $r$, $\rho$ and $z$, and overwrite that one weight straight away.

mistakes:
  - id: full-residual
    replace:
      ' + column * w[j]': ''
    message: The first sweep is right, but later ones subtract the contribution of the very feature
      that is being updated.
    hints:
      - If a weight is already the best possible, should its update change it?
      - The sum in $r$ runs over the other features only.
      - Add the feature's own contribution back to the residual.
  - id: hard-threshold
    replace:
      np.sign(rho) * max(abs(rho) - lam, 0): rho * (abs(rho) > lam)
    message: Small values of $\rho$ become 0, but large ones are not moved towards 0.
    hints:
      - In the first example, why is the first weight 1 and not 1.5?
      - Take $\lambda$ off the size of every $\rho$ that survives.
  - id: lost-sign
    replace:
      'np.sign(rho) * ': ''
    message: Your weights are never negative. The sign of $\rho$ is lost.
  - id: positive-weights-only
    replace:
      np.sign(rho) * max(abs(rho) - lam, 0): max(rho - lam, 0)
    message: Every negative $\rho$ gives a weight of 0, even when it is below $-\lambda$.
  - id: assumed-unit-scale
    replace:
      shrunk / z: shrunk
    message: Your update does not divide by $z$, so it suits only columns whose mean square is 1.
  - id: threshold-after-dividing
    replace:
      abs(rho) - lam: abs(rho) - lam * z
    message: Your code thresholds $\rho / z$ by $\lambda$. Threshold $\rho$ first, and then divide.
  - id: penalty-against-sum
    replace:
      abs(rho) - lam: abs(rho) - lam / n
    message: Your penalty is $n$ times too weak, as when $\rho$ and $z$ are sums and not means.
  - id: stale-weights
    replace:
      '        for j in': "        old = w.copy()\n        for j in"
      X @ w + column * w[j]: X @ old + column * old[j]
    message: Your updates all use the weights from the start of the sweep.
    hints:
      - In the second example, which residual does the second feature see?
      - Store each new weight before you compute the next residual.
  - id: division-by-zero
    replace:
      'if z == 0:': 'if False:'
    message: Ordinary columns work, but a column of zeros makes your code divide by $z = 0$.
  - id: fitted-intercept
    replace:
      w = np.zeros(d): w, X, y = np.zeros(d), X - X.mean(axis=0), y - y.mean()
    message: Your code centres the data, as scikit-learn does to fit an intercept. This model has
      none.
  - id: never-back-to-zero
    replace:
      w[j] = shrunk / z: w[j] = shrunk / z if shrunk else w[j]
    message: When $\rho$ is within $\lambda$ of 0, your weight keeps its old value. It should become
      0.
    hints:
      - Can a feature that helped in the first sweep be useless in the second?
      - Store the result of every update, even when it is 0.

alternatives:
  - |
    import numpy as np

    def lasso(X, y, lam, sweeps):
        gram, target = X.T @ X, X.T @ y
        limit = lam * len(y)
        w = np.zeros(len(gram))
        for j in list(np.flatnonzero(np.diag(gram))) * sweeps:
            w[j] = 0
            pull = target[j] - gram[j] @ w
            w[j] = (pull - np.clip(pull, -limit, limit)) / gram[j, j]
        return w
  - |
    import numpy as np

    def lasso(X, y, lam, sweeps):
        w, r = [0.0] * X.shape[1], y.copy()
        for _ in range(sweeps):
            for j, x in enumerate(X.T):
                r += w[j] * x
                rho, z = np.mean(x * r), np.mean(x * x)
                if rho > lam:
                    w[j] = (rho - lam) / z
                elif rho < -lam:
                    w[j] = (rho + lam) / z
                else:
                    w[j] = 0.0
                r -= w[j] * x
        return np.array(w)

explanation: |
  As a function of one weight, the loss is $\frac{z}{2} w^2 - \rho w + \lambda |w|$ plus a constant.
  Just right of 0 its slope is $\lambda - \rho$, and just left it is $-\lambda - \rho$. When
  $|\rho| \le \lambda$, the loss rises on both sides, so the minimum is the corner itself. Ridge's
  penalty is flat at 0, so it shrinks weights without holding them there.

  Every update is an exact minimisation, so the loss never rises and there is no learning rate.
  Keeping the residual up to date, instead of recomputing it, cuts a sweep from $O(nd^2)$ to $O(nd)$.

in_libraries: |
  scikit-learn's `Lasso(alpha=lam, fit_intercept=False)` minimises the same loss by coordinate
  descent. By default it fits an intercept, and it stops when it is close enough to the minimum. Its
  `Ridge` does not divide the squared error by $n$, so the two `alpha`s are on different scales.

follow_ups:
  - question: What is the smallest $\lambda$ at which every weight stays 0?
    answer: While $w = 0$, every feature sees $r = y$. So nothing moves once
      $\lambda \ge \max_j |\sum_i X_{ij} y_i| / n$.
  - question: Why are features usually standardised first?
    answer: Multiplying a feature by 1,000 lets a weight 1,000 times smaller do the same job, for a
      thousandth of the penalty. Without standardising, the units decide which features are kept.

symbols:
  - name: w
  - name: \rho
  - name: z
    domain: positive
  - name: \lambda
    spellings: [lam]
    domain: positive

steps:
  - id: slope
    title: The slope for a positive weight
    prompt: With the other weights held still, the loss is $\frac{z}{2} w^2 - \rho w + \lambda |w|$
      plus a constant. Differentiate it with respect to $w$, for $w > 0$.
    answer: z * w - rho + lambda
    hints:
      - For a positive $w$, $|w|$ is just $w$.
  - id: negative-minimum
    title: A negative minimum
    prompt: Now take $w < 0$. At which $w$ is the slope zero? Use $\rho$, $\lambda$ and $z$.
    answer: (rho + lambda) / z
    hints:
      - For a negative $w$, $|w|$ is $-w$, so one term of the slope changes sign.
    mistakes:
      - id: wrong-side
        answer: (rho - lambda) / z
        message: That is where the slope for a positive weight is zero.

plot:
  title: Weights leave one by one
  x_label: penalty
  y_label: weight
  caption: As the penalty grows, each weight reaches exactly 0.
  setup: |
    X = np.array([[2.0, 0.0], [0.0, 2.0], [1.0, 1.0]])
    y = np.array([4.0, -2.0, 1.0])
    lams = np.linspace(0, 3.5, 36)
  series:
    - label: first weight
      x: lams
      y: '[lasso(X, y, lam, 5)[0] for lam in lams]'
    - label: second weight
      x: lams
      y: '[lasso(X, y, lam, 5)[1] for lam in lams]'
