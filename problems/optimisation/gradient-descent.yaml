title: Gradient descent
difficulty: easy
topic: Optimisers
module: Training models
track: Optimisation
order: 402
give_up: true

statement: |
  ## Goal

  Write `gradient_descent(gradient, start, learning_rate, steps)`, which walks downhill on a loss
  and returns every point that it visits.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $\nabla L$ | `gradient` | function | Takes a point and returns the gradient there |
  | $w_0$ | `start` | $(d,)$ | The starting point |
  | $\eta$ | `learning_rate` | number | How far to move per unit of gradient, greater than 0 |
  | $T$ | `steps` | integer | How many updates to make, 0 or more |

  ## Background

  The gradient of a loss points in the direction in which the loss rises fastest, so a short step
  the opposite way lowers it. The gradient describes only the ground nearby, and must be measured
  again after each step. As the ground flattens towards a minimum, the steps shrink by themselves.

  ## The formula

  $$
  w_{t+1} = w_t - \eta \, \nabla L(w_t), \qquad t = 0, 1, \dots, T - 1
  $$

  ## Inputs

  `start` is an array, which you must not change. `gradient` returns an array of shape $(d,)$.

  ## Return

  A float array of shape $(T + 1, d)$ whose rows are $w_0, w_1, \dots, w_T$.

  ## Edge cases

  - Make exactly `steps` updates, even if the point has stopped moving or is moving away.
  - With `steps = 0` the path has one row, the start.
  - `start` may be an array of integers.

function: gradient_descent
rules: [keep-inputs]

starter: |
  import numpy as np


  def gradient_descent(gradient, start, learning_rate, steps):
      """Return the start and the point after each step, with shape (steps + 1, d)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def gradient_descent(gradient, start, learning_rate, steps):
      w = start
      path = [w]
      for _ in range(steps):
          w = w - learning_rate * gradient(w)
          path.append(w)
      return np.array(path, dtype=float)

examples:
  - call: 'gradient_descent(lambda w: 2 * w, np.array([4.0]), 0.25, 3)'
    note: The loss is $w^2$. The first step is $4 - 0.25 \times 8 = 2$, and each step halves $w$.
  - call: 'gradient_descent(lambda w: np.array([1, 6]) * w, np.array([2.0, 1.0]), 0.25, 2)'
    note: The first gradient is $(2, 6)$, which leads to $(2 - 0.5, 1 - 1.5)$. The second coordinate
      is so steep that it overshoots its minimum at 0 on every step.

tests:
  - name: a quadratic bowl
    sizes: [1, 4, 15, 50]
    call: 'gradient_descent(lambda w: curvature * w, start, learning_rate, steps)'
    generate: |
      def case(rng, size):
          d = 1 if size == 1 else int(rng.integers(2, 4))
          return {
              "curvature": rng.uniform(0.5, 3, d),
              "start": rng.normal(0, 2, d),
              "learning_rate": float(rng.uniform(0.05, 0.3)),
              "steps": size,
          }
  - name: coordinates that affect one another
    sizes: [3, 20]
    call: 'gradient_descent(lambda w: np.tanh(w) + np.mean(w) - 1, start, 0.2, steps)'
    generate: |
      def case(rng, size):
          return {"start": rng.normal(size=min(size + 1, 6)), "steps": size}
  - name: a learning rate that is too large
    sizes: [8]
    call: 'gradient_descent(lambda w: 2 * w, start, 1.5, steps)'
    generate: |
      def case(rng, size):
          return {"start": rng.normal(size=2), "steps": size}
  - name: the minimum is reached early
    sizes: [6]
    call: 'gradient_descent(lambda w: 2 * w, start, 0.5, steps)'
    generate: |
      def case(rng, size):
          return {"start": rng.normal(size=2), "steps": size + 1}
  - name: no steps
    sizes: [3]
    call: 'gradient_descent(lambda w: 2 * w, start, 0.1, 0)'
    generate: |
      def case(rng, size):
          return {"start": rng.normal(size=size)}
  - name: a start of integers
    sizes: [4]
    call: 'gradient_descent(lambda w: 2 * w, start, 0.1, steps)'
    generate: |
      def case(rng, size):
          return {"start": rng.integers(1, 5, 2), "steps": size}

hints:
  - Each step begins where the last one ended, and uses the gradient at that place.
  - Keep the current point and a list of the points so far. An update with `-=` changes an array in
    place, along with every list entry that refers to it.
  - Record the start. Then, once for each step, make a new point from the current one and record
    it. Turn the record into an array at the end.

mistakes:
  - id: missing-negative
    replace:
      w - learning_rate: w + learning_rate
    message: Your steps have the right length, but they lead uphill.
    hints:
      - If the slope is positive, which way must $w$ move for the loss to fall?
      - The gradient points towards higher loss.
      - Move against the gradient.
  - id: stale-gradient
    replace:
      '* gradient(w)': '* gradient(start)'
    message: Your first step is right, and every later step repeats it.
    hints:
      - At which point is the gradient for your second step measured?
      - The gradient at the start is used throughout, so the path is a straight line.
      - Call `gradient` inside the loop, on the current point.
  - id: shared-rows
    replace:
      w = start: w = start.astype(float)
      w = w - learning_rate: w -= learning_rate
    message: Every row of your path holds the final point.
    hints:
      - How many different arrays does your list refer to?
      - An update in place changes the one array that you appended again and again.
      - Make a new array at each step, or record a copy.
  - id: start-left-out
    replace:
      path = [w]: path = []
    message: The points after each step are right, but the path does not begin with the start.
    hints:
      - How many points does a walk of three steps visit?
      - Points are recorded only after an update, so $w_0$ is lost.
      - Record the start before the loop.
  - id: last-point-left-out
    replace:
      range(steps): range(steps - 1)
    message: Your path is right as far as it goes, but it ends one step early.
    hints:
      - How many rows should there be after one step?
      - The start takes a row without being a step, so $T$ steps need $T + 1$ rows.
      - Check the range of the loop, and that the last update is recorded.
  - id: final-point-only
    replace:
      np.array(path, dtype=float): w
    message: You return the right final point, but not the path that led to it.
    hints:
      - What shape should the result have?
      - Each point is forgotten when the next is made.
      - Collect the start and every later point, one to a row.
  - id: stops-early
    replace:
      "w = w - ": "if not gradient(w).any():\n            break\n        w = w - "
    message: Your path ends as soon as the minimum is reached, so it has too few rows.
    hints:
      - How many updates does the statement ask for once the point has stopped moving?
      - A test for convergence leaves the loop early.
      - Let the number of steps alone decide when to stop.

alternatives:
  - |
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        path = np.empty((steps + 1, len(start)))
        path[0] = start
        for t in range(steps):
            path[t + 1] = path[t] - learning_rate * gradient(path[t])
        return path
  - |
    from itertools import accumulate
    import numpy as np

    def gradient_descent(gradient, start, learning_rate, steps):
        rates = [learning_rate] * steps
        return np.vstack(list(accumulate(rates, lambda w, r: w - r * gradient(w), initial=start)))

explanation: |
  On the bowl $L(w) = \tfrac{1}{2} a w^2$, one step multiplies $w$ by $1 - \eta a$. Below
  $\eta = 1/a$ the point creeps towards the minimum, between $1/a$ and $2/a$ it overshoots but
  still closes in, and above $2/a$ it moves further away each time.

  With several parameters, each direction has its own curvature $a$ and all share one learning
  rate. The steepest direction limits $\eta$, and the flattest then decides how long training
  takes. Momentum, Adam and Newton's method are three answers to that difficulty.

  The solution makes a new array at each step. An update in place would also rewrite the rows
  already recorded, and the caller's `start`.

in_libraries: |
  `torch.optim.SGD(params, lr)` makes this update with whatever gradient `backward()` has left in
  `.grad`. It changes the parameters in place, so a path needs copies of them. Gradients add up from
  one `backward()` to the next until you call `zero_grad()`.

follow_ups:
  - question: >-
      What happens on the bowl when $\eta$ is exactly $2/a$?
    answer: >-
      Each step multiplies $w$ by $-1$. The point jumps between $w_0$ and $-w_0$ for ever, and the
      loss never changes.
  - question: >-
      If every feature of a linear model is multiplied by 10, how must the learning rate change?
    answer: >-
      With squared error and no intercept, the curvature grows 100 times, so divide the learning
      rate by 100. From weights a tenth the size, the predictions then follow the same path as
      before.

symbols:
  - name: w
    spellings: [w_0, w0]
  - name: a
    domain: positive
  - name: \eta
    spellings: [lr, learning_rate]
    domain: positive
  - name: t
    spellings: [T]
    domain: count

steps:
  - id: one-step
    title: One step on a bowl
    prompt: The loss is $L(w) = \tfrac{1}{2} a w^2$, with $a > 0$. Where does one step with learning
      rate $\eta$ lead from $w$?
    answer: w - eta * a * w
    hints:
      - Begin with the derivative of the loss.
      - The 2 from the square cancels the half.
      - Subtract $\eta$ times that derivative from $w$.
    mistakes:
      - id: uphill
        answer: w + eta * a * w
        message: This step moves away from the minimum at 0, however small $\eta$ is.
      - id: half-forgotten
        answer: w - 2 * eta * a * w
        message: Your step is twice too long. What does the half in the loss do to its derivative?
  - id: many-steps
    title: Many steps
    prompt: Starting from $w$, where is the point after $t$ steps?
    answer: (1 - eta * a)^t * w
    hints:
      - Write the result of one step as a factor times $w$.
      - That factor does not depend on $w$, so it is the same at every step.
      - Multiplying by the same factor $t$ times gives a power.
    mistakes:
      - id: stale-gradient
        answer: w - t * eta * a * w
        message: This repeats the first step $t$ times, but the gradient changes as the point moves.
  - id: largest-rate
    title: The limit on the learning rate
    prompt: The point approaches 0 only while $\eta$ is below a certain value. Give that value in
      terms of $a$.
    answer: 2 / a
    upper_limit_of: \eta
    hints:
      - Which numbers have powers that shrink towards 0?
      - The factor may be negative, so long as it stays above $-1$.
      - Set the factor equal to $-1$ and solve for $\eta$.
    mistakes:
      - id: overshoot-ruled-out
        answer: 1 / a
        message: That rate lands on the minimum in one step. A slightly larger one overshoots, but
          does it end further away than it began?

plot:
  title: Two learning rates in a narrow valley
  x_label: first parameter
  y_label: second parameter
  caption: The valley is ten times more curved across than along. The larger rate travels further
    towards the minimum at (0, 0), but bounces from wall to wall.
  setup: |
    def walk(rate):
        valley = lambda w: np.array([1, 10]) * w
        return np.array(gradient_descent(valley, np.array([-4.0, 1.0]), rate, 20))
  series:
    - {label: rate 0.04, style: path, x: 'walk(0.04)[:, 0]', y: 'walk(0.04)[:, 1]'}
    - {label: rate 0.18, style: path, x: 'walk(0.18)[:, 0]', y: 'walk(0.18)[:, 1]'}
