title: Fitting a logistic regression
difficulty: medium
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 110
give_up: true

statement: |
  ## Goal

  Write `fit_logistic(x, y)`, which finds the intercept and the slope that make the labels most
  likely.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x_i$ | `x[i]` | $(n,)$ | The feature of sample $i$, of order 1 |
  | $y_i$ | `y[i]` | $(n,)$ | Its label: 0 or 1 |
  | $\beta_0, \beta_1$ | the result | $(2,)$ | The intercept, then the slope |
  | $p_i$ | | $(n,)$ | The model's probability that $y_i = 1$ |

  ## Background

  For a coin, setting the derivative to zero gave a formula for the best parameter. For logistic
  regression those equations have no closed solution, so we search numerically.

  `scipy.optimize.minimize(f, x0)` starts from the guess `x0` and calls `f` on one array of
  parameters after another, moving downhill. It returns an object whose `.x` is the best array that
  it found. Further arguments for `f` go in `args=(...)`. It only minimises, so to maximise the
  log-likelihood you give it the negative.

  That objective is convex: it is a single bowl, with no false bottom. Any method and any
  reasonable start therefore lead to the same answer.

  ## Formula

  $$
  (\hat\beta_0, \hat\beta_1) = \underset{\beta_0,\, \beta_1}{\operatorname{arg\,min}}
  \; -\sum_{i=1}^{n} \left[ y_i \log p_i + (1 - y_i) \log(1 - p_i) \right]
  $$

  $$
  p_i = \frac{1}{1 + e^{-(\beta_0 + \beta_1 x_i)}}
  $$

  ## Inputs

  Two NumPy arrays of shape $(n,)$: `x` holds floats, and `y` holds the integers 0 and 1. You may
  use SciPy. Each exercise starts from an empty file, so define the objective here.

  ## Return

  The intercept and then the slope, as a tuple, a list or an array. Each must be right to within
  0.01 on the examples. The hidden tests allow 0.15, because some of SciPy's methods now and then
  stop short.

  ## Edge cases

  Either coefficient may be negative, and there is no penalty on their size. The classes always
  overlap, so that no threshold on $x$ separates them and the best fit is finite.

function: fit_logistic
packages: [scipy]
tolerance:
  absolute: 0.01
limits:
  cpu_seconds: 10  # Some of SciPy's methods are written in Python, and any method is allowed.

starter: |
  import numpy as np
  from scipy.optimize import minimize


  def fit_logistic(x, y):
      """Return the (intercept, slope) that minimise the negative log-likelihood.

      x: (n,) features.
      y: (n,) labels, each 0 or 1.
      """
      raise NotImplementedError

solution: |
  import numpy as np
  from scipy.optimize import minimize


  def fit_logistic(x, y):
      def neg_log_likelihood(coeffs):
          z = coeffs[0] + coeffs[1] * x
          # These are -log(p) and -log(1 - p), in a form that is safe for any z.
          costs = y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)
          return np.sum(costs)

      intercept, slope = minimize(neg_log_likelihood, x0=np.zeros(2)).x
      return float(intercept), float(slope)

examples:
  - call: fit_logistic(np.array([-1.0, -1.0, -1.0, 1.0, 1.0]), np.array([0, 0, 1, 0, 1]))
    note: With two values of $x$, the curve can match the fraction of ones at both. The log odds are
      $\log \frac{1}{2}$ at $x = -1$ and 0 at $x = 1$. The line through those points has intercept
      $-\frac{1}{2} \log 2 \approx -0.347$ and slope $0.347$.
  - call: fit_logistic(np.array([-1.0, -1.0, -1.0, -1.0, 1.0, 1.0, 1.0]), np.array([1, 1, 1, 0, 1, 0, 0]))
    note: The log odds are $\log 3$ at $x = -1$ and $-\log 2$ at $x = 1$, so the intercept is
      $(\log 3 - \log 2) / 2 \approx 0.203$ and the slope is $-(\log 3 + \log 2) / 2 \approx -0.896$.

# Both labels occur near each end of the range, so the classes overlap and the fit is well posed.
tests:
  - name: ones become more common as x grows
    sizes: [9, 25, 80]
    smallest: 5
    tolerance: {absolute: 0.15}
    generate: |
      def case(rng, size):
          x = rng.uniform(-2, 2, size - 5)
          y = rng.random(size - 5) < 1 / (1 + np.exp(rng.uniform(0.3, 0.7) - x))
          return np.r_[-1, -1, 1, 1, -2, x], np.r_[0, 1, 0, 1, 0, y]
  - name: ones become rarer as x grows
    sizes: [12, 60]
    smallest: 5
    tolerance: {absolute: 0.15}
    generate: |
      def case(rng, size):
          x = rng.uniform(-2, 2, size - 5)
          y = rng.random(size - 5) < 1 / (1 + np.exp(1.2 * x - rng.uniform(0.5, 1)))
          return np.r_[1, 1, -1, -1, -2, x], np.r_[1, 0, 1, 0, 1, y]
  - name: the feature is not centred
    sizes: [40]
    smallest: 5
    tolerance: {absolute: 0.15}
    generate: |
      def case(rng, size):
          x = rng.uniform(-1.5, 2.5, size - 5)
          y = rng.random(size - 5) < 1 / (1 + np.exp(-0.5 * x))
          return np.r_[-1, -1, 2, 2, 2, x], np.r_[0, 1, 0, 1, 1, y]
  - name: a steep rise with a few stray labels
    sizes: [20, 24]
    smallest: 18
    tolerance: {absolute: 0.15}
    generate: |
      def case(rng, size):
          x = np.linspace(-1.2, 1.2, size - 4) + rng.uniform(0.3, 0.5)
          middle = x.mean()
          return np.r_[x, x[-1], x[0], middle + 0.2, middle - 0.2], np.r_[x > middle, 0, 1, 0, 1]

hints:
  - Fitting is a search for the coefficients with the lowest negative log-likelihood. You write the
    objective, and `minimize` does the search.
  - The objective takes one array that holds both coefficients, and returns one number. A function
    defined inside `fit_logistic` can see `x` and `y`.
  - Define the last exercise's objective, pass the function itself to `minimize` with a start such
    as two zeros, and return the result's `.x`.

mistakes:
  - id: swapped-coefficients
    replace:
      float(intercept), float(slope): float(slope), float(intercept)
    message: Your two coefficients are in the opposite order. The intercept comes first.
  - id: missing-negative
    replace:
      z = coeffs[0] + coeffs[1] * x: z = -coeffs[0] - coeffs[1] * x
    message: Both coefficients have the opposite sign, so your model predicts the probability of a
      0. Check the sign in the sigmoid's exponent.
    hints:
      - Should a large positive score give a probability near 0 or near 1?
      - With the sign of the score reversed, the sigmoid gives $1 - p$, and the optimiser makes up
        for it by reversing the coefficients.
      - With 1 on top of the fraction, the exponent must be minus the whole score.
  - id: missing-sigmoid
    replace:
      y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z): (z - y) ** 2
    message: Your coefficients are those of a straight line fitted to the labels, with no sigmoid.
  - id: shape-broadcast
    replace:
      '        return np.sum(costs)': |2-
                return np.sum(np.logaddexp(0, z) - y[:, None] * z)
    message: Your slope is always 0, as happens when every score is paired with every label. Does a
      column of shape `(n, 1)` meet a row of shape `(n,)`?
  # This objective has no minimum, so the range stands for wherever an optimiser gives up.
  - id: missing-term
    replace:
      ' + (1 - y) * np.logaddexp(0, z)': ''
      float(intercept), float(slope): ['5.0, slope - 1e12', '1e12, slope + 1e12']
    message: Your intercept is very large whatever the data, so the model predicts 1 everywhere. Do
      samples labelled 0 cost anything in your objective?
    hints:
      - Which predictions would make your objective smallest?
      - If only the ones are scored, calling everything a 1 is perfect.
      - Add the term that is switched on by $1 - y_i$ and uses the probability of a 0.
  - id: squared-error
    replace:
      y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z): (1 / (1 + np.exp(-z)) - y) ** 2
    message: Your coefficients minimise the squared error of the probabilities, which is a different
      fit.
    hints:
      - Which objective does the formula minimise?
      - Squared error and the log-likelihood weigh the samples differently, so their best curves
        differ.
      - Minimise the negative log-likelihood.
  - id: missing-intercept
    replace:
      z = coeffs[0] + coeffs[1] * x: z = coeffs[1] * x
    message: Your intercept stays at 0, and the slope is the best one without it.
    hints:
      - Does your objective change when the intercept does?
      - An optimiser leaves alone any parameter that makes no difference.
      - Add the intercept to the score.
  - id: missing-brackets
    replace:
      z = coeffs[0] + coeffs[1] * x: z = coeffs[0] - coeffs[1] * x
    message: Your intercept is right, but your slope has the opposite sign. Does the minus in the
      exponent cover the whole score?
    hints:
      - Is `-a + b` the same as `-(a + b)`?
      - The minus sign reaches the intercept but not the slope.
      - Compute the score on a line of its own, and negate that.
  - id: bounded-slope
    replace:
      x0=np.zeros(2): x0=np.zeros(2), bounds=[(None, None), (0, None)]
    message: Positive slopes are found, but your slope never goes below 0.
    hints:
      - What should the slope be when ones become rarer as $x$ grows?
      - The probabilities are bounded, but the coefficients are not.
      - Let the optimiser try any value for both coefficients.
  - id: penalised
    replace:
      np.sum(costs): np.sum(costs) + coeffs[1] ** 2 / 2
    message: Your slope is pulled towards 0, as it is by a penalty on its square. scikit-learn's
      `LogisticRegression` adds that penalty by default, and this exercise has none.
    hints:
      - Does your objective have a term that the formula does not?
      - Regularisation trades fit for smaller coefficients, and this exercise asks for the best fit.
      - Minimise the negative log-likelihood alone.
  - id: standardised-feature
    replace:
      '    def neg_log': "    x = (x - x.mean()) / x.std()\n\n    def neg_log"
    message: Your coefficients fit a standardised copy of `x`, and not `x` itself.
    hints:
      - In what units is your slope?
      - Shifting and scaling the feature changes the coefficients that describe the same curve.
      - Fit to `x` as it is given, or convert the coefficients back afterwards.

alternatives:
  - |
    import numpy as np

    def fit_logistic(x, y):
        X, w = np.column_stack([np.ones(len(x)), x]), np.zeros(2)
        for _ in range(25):
            p = 1 / (1 + np.exp(-X @ w))
            w -= np.linalg.solve((X.T * (p * (1 - p))) @ X, X.T @ (p - y))
        return w
  - |
    import numpy as np
    from scipy.optimize import minimize

    def objective(coeffs, x, y):
        p = np.clip(1 / (1 + np.exp(-coeffs[0] - coeffs[1] * x)), 1e-12, 1 - 1e-12)
        return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))

    def fit_logistic(x, y):
        return list(minimize(objective, [1, 1], args=(x, y), method="Nelder-Mead").x)

equivalent:
  - mutant: return np.mean(costs)
    reason: Dividing the objective by a constant does not move its minimum.

explanation: |
  The inner function sees `x` and `y`, so the optimiser has only the coefficients to vary. By
  default `minimize` uses BFGS, which learns the bowl's curvature from the gradients that it meets.
  We supply no gradient, so SciPy estimates each one from nearby values.

  On the way it may try coefficients far from the answer, where the sigmoid rounds to 0 or 1. The
  solution never forms $p$. It uses $-\log p = \log(1 + e^{-z})$ and
  $-\log(1 - p) = \log(1 + e^{z})$, which `np.logaddexp` computes for any $z$.

  This completes the road from a score that is higher when predictions match to a fitted model:
  choose a distribution for the labels, write the likelihood, take its log, flip the sign, and
  minimise.

in_libraries: |
  scikit-learn's `LogisticRegression` adds a penalty by default: half the square of the slope, at
  `C=1`. Its slope is therefore closer to 0 than this one. `LogisticRegression(C=np.inf)` has no
  penalty, and agrees. It takes `x` as a column, `x[:, None]`.

follow_ups:
  - question: What happens to the slope if every 0 lies to the left of every 1? How would a penalty
      on its size help?
    answer: A steeper curve always fits better, so there is no best slope, and the optimiser stops
      wherever the gains become too small to notice. A penalty grows with the slope while the gains
      fade, so the total has a finite minimum.
  - question: At the best fit, the predicted probabilities add up to the number of ones. Which
      derivative says so?
    answer: The one in the intercept, which is $\sum_i (p_i - y_i)$. It is 0 at the minimum, so
      $\sum_i p_i = \sum_i y_i$.

plot:
  title: The fitted sigmoid
  x_label: x
  y_label: probability of a 1
  caption: The curve rises through the region where the two classes overlap.
  setup: |
    x = np.linspace(-2, 2, 17)
    y = np.array([0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 1, 1, 1])
    grid = np.linspace(-3, 3, 61)

    def curve(coeffs):
        return 1 / (1 + np.exp(-(coeffs[0] + coeffs[1] * grid)))
  series:
    - label: samples
      x: x
      y: y
      style: points
    - label: fitted curve
      x: grid
      y: curve(fit_logistic(x.copy(), y.copy()))
