title: Huber loss
difficulty: easy
topic: Robust regression
module: Loss functions
track: Losses and information
order: 206
give_up: true

statement: |
  ## Goal

  Write `huber_loss(y_true, y_pred, delta)`, a regression loss that a few wild values cannot
  dominate.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y_true[i]` | `(n,)` | The true value |
  | $\hat{y}_i$ | `y_pred[i]` | `(n,)` | The predicted value |
  | $r_i$ | | `(n,)` | The residual, $y_i - \hat{y}_i$ |
  | $\delta$ | `delta` | number | The size of residual at which the loss changes form, above 0 |

  ## Background

  Under squared error, one residual of 100 costs as much as 10,000 residuals of 1, so a single
  faulty reading can drag a whole fit towards it. Absolute error resists that, but it has a corner
  at 0, and its slope does not ease off as a prediction becomes good.

  The Huber loss is a parabola for small residuals and a straight line for large ones. The line is
  the parabola's tangent at $|r| = \delta$, so neither the loss nor its slope jumps there.

  ## Formula

  $$
  \ell(r) = \begin{cases}
  \frac{1}{2} r^2 & |r| \le \delta \\
  \delta \left( |r| - \frac{1}{2} \delta \right) & |r| > \delta
  \end{cases}
  \qquad\qquad
  L = \frac{1}{n} \sum_{i=1}^{n} \ell(r_i)
  $$

  ## Inputs

  `y_true` and `y_pred` are float arrays of the same length $n \ge 1$. `delta` is a float.

  ## Return

  One float, not rounded.

  ## Edge cases

  Residuals may have either sign, and one array may hold both small and large ones. At
  $|r| = \delta$ the two cases agree.

function: huber_loss

starter: |
  import numpy as np


  def huber_loss(y_true, y_pred, delta):
      """Return the mean Huber loss with threshold delta, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def huber_loss(y_true, y_pred, delta):
      errors = np.abs(y_true - y_pred)
      quadratic = 0.5 * errors**2
      linear = delta * (errors - 0.5 * delta)
      losses = np.where(errors <= delta, quadratic, linear)
      return float(np.mean(losses))

examples:
  - call: huber_loss(np.array([1.0, 2.0]), np.array([0.5, 5.0]), 1.0)
    note: The residual 0.5 is small, and costs $0.5^2 / 2 = 0.125$. The residual $-3$ is large, and
      costs $1 \times (3 - 0.5) = 2.5$. Their mean is 1.3125.
  - call: huber_loss(np.array([100.0]), np.array([0.0]), 2.0)
    note: The outlier costs $2 \times (100 - 1) = 198$. On the parabola it would cost 5,000.

tests:
  - name: small and large residuals together
    sizes: [2, 5, 16, 60, 300]
    generate: |
      def case(rng, size):
          return rng.uniform(-3, 3, size), rng.uniform(-3, 3, size), float(rng.uniform(0.4, 3))
  - name: every residual is small
    sizes: [1, 20]
    generate: |
      def case(rng, size):
          return rng.uniform(-1, 1, size), rng.uniform(-1, 1, size), float(rng.uniform(2, 4))
  - name: predictions far too high
    sizes: [1, 10]
    generate: |
      def case(rng, size):
          return rng.uniform(-3, 3, size), rng.uniform(10, 90, size), float(rng.uniform(1.5, 4))
  - name: predictions far too low
    sizes: [1, 10]
    generate: |
      def case(rng, size):
          return rng.uniform(10, 90, size), rng.uniform(-3, 3, size), float(rng.uniform(0.1, 0.8))

hints:
  - The loss depends only on the size of a residual, and each sample chooses its own case.
  - An `if` needs a single truth value. `np.where` makes the choice for every entry of an array.
  - Take the absolute residuals, and compute both forms for all of them. Choose between the forms by
    comparing with $\delta$, then average.

mistakes:
  - id: missing-abs
    replace:
      np.abs(y_true - y_pred): (y_true - y_pred)
    message: Predictions that are too low are scored correctly, but those far too high stay on the
      parabola.
    hints: &sign
      - Which case does your code choose for a residual of $-10$?
      - Every negative number is below $\delta$, however large its size.
      - Compare the absolute residual with $\delta$, and use it in the straight part too.
  - id: missing-abs
    replace:
      np.abs(y_true - y_pred): (y_pred - y_true)
    message: Predictions that are too high are scored correctly, but those far too low stay on the
      parabola.
    hints: *sign
  - id: signed-straight-part
    replace:
      delta * (errors -: delta * (y_true - y_pred -
    message: A prediction that is far too high has a negative cost.
    hints: &straight
      - Should residuals of 10 and $-10$ cost the same?
      - The right case is chosen, but the straight part uses the residual with its sign.
      - Use the absolute residual there too.
  - id: signed-straight-part
    replace:
      delta * (errors -: delta * (y_pred - y_true -
    message: A prediction that is far too low has a negative cost.
    hints: *straight
  - id: missing-offset
    replace:
      (errors - 0.5 * delta): errors
    message: Small residuals are right, but each large one costs $\delta^2 / 2$ too much.
    hints:
      - What do your two cases give at exactly $|r| = \delta$?
      - Your line has the right slope, but it passes through the origin, so the loss jumps.
      - Lower the line until it meets the parabola.
  - id: offset-for-delta-one
    replace:
      errors - 0.5 * delta: errors - 0.5
    message: Your straight part has the right slope, but it meets the parabola only when
      $\delta = 1$.
    hints:
      - What do your two cases give at $|r| = \delta = 2$?
      - The constant in the straight part should come to $\delta^2 / 2$, and yours to $\delta / 2$.
      - $\delta$ appears twice in the second case. Check both, and the brackets.
  - id: slope-for-delta-one
    replace:
      delta * (errors - 0.5 * delta): (errors - 0.5 * delta)
    message: Small residuals are right, but your straight part has a slope of 1 whatever $\delta$
      is.
    hints:
      - How steep is the parabola at $r = \delta$?
      - The line must carry on at that slope, and yours does so only when $\delta = 1$.
      - Look for the factor in front of the bracket in the second case.
  - id: missing-half
    replace:
      0.5 * errors**2: errors**2
    message: Large residuals are right, but small ones cost twice as much as they should.
    hints:
      - What do your two cases give at exactly $|r| = \delta$?
      - The quadratic part is the plain squared error, which does not meet the line.
      - Look for the factor in front of the square in the first case.
  - id: fixed-threshold
    replace:
      errors <= delta: errors <= 1
    message: Your loss changes form at a residual of 1, whatever `delta` is.
    hints:
      - With $\delta = 3$, which case should a residual of 2 use?
      - The two forms are right, but the test that chooses between them ignores $\delta$.
      - Compare each absolute residual with the argument.
  - id: smooth-l1
    replace:
      np.mean(losses): np.mean(losses) / delta
    message: Your result is the Huber loss divided by $\delta$, which PyTorch calls the smooth L1
      loss. The two agree only when $\delta = 1$.
    hints:
      - What should a residual of 1 cost when $\delta = 2$?
      - In the Huber loss the parabola does not depend on $\delta$, and the line has slope $\delta$.
      - Follow the formula's two cases, and divide only by the number of samples.

alternatives:
  - |
    import numpy as np

    def huber_loss(y_true, y_pred, delta):
        residuals = y_pred - y_true
        slopes = np.clip(residuals, -delta, delta)
        return np.mean(slopes * (residuals - slopes / 2))
  - |
    def huber_loss(y_true, y_pred, delta):
        total = 0.0
        for actual, predicted in zip(y_true, y_pred):
            size = abs(actual - predicted)
            total += size * size / 2 if size < delta else delta * size - delta**2 / 2
        return total / len(y_true)

equivalent:
  - mutant: losses = np.where(errors < delta, quadratic, linear)
    reason: The two forms agree where the error equals delta.

explanation: |
  The two forms are computed for every sample, and `np.where` keeps the one that applies.

  The reason for the design is in the derivative, which is the residual clipped to
  $[-\delta, \delta]$. Under squared error a sample pulls on the fit in proportion to its residual.
  Here no sample can pull harder than $\delta$, however far away it lies. The best constant
  prediction moves from the mean, when $\delta$ is large, towards a median as $\delta$ shrinks.

in_libraries: |
  PyTorch's `F.huber_loss(y_pred, y_true, delta=delta)` is the same loss. `F.smooth_l1_loss` with
  `beta=delta` is this one divided by $\delta$, so the two agree only at $\delta = 1$.
  `scipy.special.huber(delta, r)` gives each sample's loss, with no mean.

follow_ups:
  - question: The targets are converted from metres to millimetres. What must happen to $\delta$ for
      the fit to stay the same?
    answer: It must be multiplied by 1,000 too, because it has the units of the residuals. Every
      sample's loss then grows a million times, which does not move the minimum.
  - question: For the values 0, 0, 0 and 100, which constant prediction has the lowest loss with
      $\delta = 1$? Compare it with their mean.
    answer: It is $1/3$. The three zeros pull with $3c$ in all, and the 100 pulls back with only
      $\delta = 1$, so they balance at $c = 1/3$. The mean is 25.

symbols:
  - name: r
    domain: positive
  - name: \delta
    spellings: [d]
    domain: positive

steps:
  - id: slope
    title: The slope at the join
    prompt: How steep is the parabola $r^2 / 2$ at the point $r = \delta$?
    answer: delta
    hints:
      - Differentiate the parabola with respect to $r$.
      - The 2 that comes down from the power meets the factor of one half.
      - Then put $\delta$ in the place of $r$.
    mistakes:
      - id: not-evaluated
        answer: r
        message: This is the slope at any $r$. What is it at the join?
      - id: height-for-slope
        answer: delta^2 / 2
        message: This is the parabola's height at the join, which the next step needs. This one asks
          for its slope.
  - id: tangent
    title: The straight part
    prompt: Write the line that has that slope and meets the parabola at $r = \delta$, in terms of
      $r$ and $\delta$. Take $r$ to be positive.
    answer: delta * r - delta^2 / 2
    hints:
      - A line of slope $s$ through the point $(a, b)$ is $b + s(r - a)$.
      - The point is on the parabola, at $r = \delta$.
      - Find the parabola's height there, and use the slope from the step before.
    mistakes:
      - id: missing-offset
        answer: delta * r
        message: The slope is right, but at the join this line is twice as high as the parabola.
      - id: missing-shift
        answer: delta * r + delta^2 / 2
        message: This line has the parabola's height at $r = 0$, where it should have it at
          $r = \delta$.

plot:
  title: The cost of one residual
  x_label: residual
  y_label: loss
  caption: Each curve leaves the parabola at its own delta, and carries on along the tangent.
  setup: r = np.linspace(-4, 4, 81)
  series:
    - label: delta = 0.5
      x: r
      y: '[huber_loss(np.array([value]), np.zeros(1), 0.5) for value in r]'
    - label: delta = 1.5
      x: r
      y: '[huber_loss(np.array([value]), np.zeros(1), 1.5) for value in r]'
    - label: delta = 4
      x: r
      y: '[huber_loss(np.array([value]), np.zeros(1), 4.0) for value in r]'
