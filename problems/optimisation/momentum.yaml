title: Momentum
difficulty: easy
topic: Optimisers
module: Training models
track: Optimisation
order: 403
give_up: true

statement: |
  ## Goal

  Write `momentum_descent(gradient, start, learning_rate, beta, steps)`: gradient descent that
  remembers which way it was going. It returns every point that it visits.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $\nabla L$ | `gradient` | function | Takes a point and returns the gradient there |
  | $w_0$ | `start` | $(d,)$ | The starting point |
  | $v_t$ | | $(d,)$ | The velocity, which starts at zero |
  | $\eta$ | `learning_rate` | number | The learning rate, greater than 0 |
  | $\beta$ | `beta` | number | The share of the velocity that is kept, with $0 \le \beta < 1$ |
  | $T$ | `steps` | integer | How many updates to make, 0 or more |

  ## Background

  In a narrow valley, gradient descent bounces between the walls and creeps along the floor.
  Momentum steps along a running total of the gradients, in which older ones count for less and
  less. Across the valley the gradients alternate in sign and cancel. Along it they agree, and
  build up speed.

  ## The formula

  With $v_0 = 0$, each step updates the velocity and then moves by the new velocity:

  $$
  v_{t+1} = \beta v_t + \nabla L(w_t), \qquad w_{t+1} = w_t - \eta \, v_{t+1}
  $$

  Some books multiply the gradient by $1 - \beta$. This exercise does not.

  ## Inputs

  `start` is a float array, which you must not change. `gradient` returns an array of shape $(d,)$.

  ## Return

  An array of shape $(T + 1, d)$ whose rows are $w_0, w_1, \dots, w_T$.

  ## Edge cases

  - With `beta = 0` this is plain gradient descent.
  - A gradient of zero does not stop the point. Make exactly `steps` updates.
  - With `steps = 0` the path has one row, the start.

function: momentum_descent
rules: [keep-inputs]

starter: |
  import numpy as np


  def momentum_descent(gradient, start, learning_rate, beta, steps):
      """Return the start and the point after each step, with shape (steps + 1, d)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def momentum_descent(gradient, start, learning_rate, beta, steps):
      w = start
      velocity = np.zeros_like(w)
      path = [w]
      for _ in range(steps):
          velocity = beta * velocity + gradient(w)
          w = w - learning_rate * velocity
          path.append(w)
      return np.array(path)

examples:
  - call: 'momentum_descent(lambda w: 2 * w, np.array([4.0]), 0.25, 0.5, 3)'
    note: The gradients are 8, 4 and 0, so the velocities are 8, $0.5 \times 8 + 4 = 8$ and
      $0.5 \times 8 + 0 = 4$. The third step coasts past the minimum.
  - call: 'momentum_descent(lambda w: np.array([1.0, -2.0]), np.zeros(2), 0.1, 0.9, 3)'
    note: On a constant slope the velocity is 1, then 1.9, then 2.71 times the gradient.

tests:
  - name: a quadratic bowl
    sizes: [1, 4, 15, 50]
    call: 'momentum_descent(lambda w: curvature * w, start, learning_rate, beta, steps)'
    generate: |
      def case(rng, size):
          d = 1 if size < 3 else int(rng.integers(2, 4))
          return {
              "curvature": rng.uniform(0.5, 3, d),
              "start": rng.normal(0, 2, d),
              "learning_rate": float(rng.uniform(0.05, 0.3)),
              "beta": float(rng.uniform(0.3, 0.95)),
              "steps": size,
          }
  - name: coordinates that affect one another
    sizes: [3, 20]
    call: 'momentum_descent(lambda w: np.tanh(w) + np.mean(w) - 1, start, 0.2, 0.8, steps)'
    generate: |
      def case(rng, size):
          return {"start": rng.normal(size=min(size + 1, 6)), "steps": size}
  - name: no momentum
    sizes: [5]
    call: 'momentum_descent(lambda w: 2 * w, start, 0.1, 0.0, steps)'
    generate: |
      def case(rng, size):
          return {"start": rng.normal(size=2), "steps": size}
  - name: coasting over flat ground
    sizes: [6]
    call: 'momentum_descent(lambda w: np.maximum(w, 0), start, 1.5, 0.5, steps)'
    generate: |
      def case(rng, size):
          return {"start": rng.uniform(1, 3, 2), "steps": size}
  - name: no steps
    sizes: [3]
    call: 'momentum_descent(lambda w: 2 * w, start, 0.1, 0.9, 0)'
    generate: |
      def case(rng, size):
          return {"start": rng.normal(size=size)}

hints:
  - The gradient no longer moves the point. It changes the velocity, and the velocity moves the
    point.
  - Two arrays are carried from one step to the next, so both are created before the loop.
  - Record the start. At each step, shrink the velocity and add the current gradient, then move
    against the new velocity and record the new point.

mistakes:
  - id: averaged-gradient
    replace:
      + gradient(w): + (1 - beta) * gradient(w)
    message: Your velocity takes in only $1 - \beta$ of each gradient, so even the first step is
      short.
    hints:
      - What should the velocity be after one step from rest?
      - You have the moving-average form of momentum, which needs a different learning rate.
      - Add the whole gradient to the velocity that is kept.
  - id: old-velocity
    replace:
      'velocity = beta * velocity + ': 'old, velocity = velocity, beta * velocity + '
      learning_rate * velocity: learning_rate * old
    message: Your first step goes nowhere. Does the point move before the velocity is updated?
    hints:
      - Which velocity appears in the formula for $w_{t+1}$?
      - Each move uses the velocity from the step before, which is zero at first.
      - Update the velocity first, and then the point.
  - id: velocity-forgotten
    replace:
      beta * velocity + gradient(w): gradient(w)
    message: Your path is that of plain gradient descent, whatever $\beta$ is.
    hints:
      - What does your velocity hold as the second step begins?
      - Nothing is carried between steps. The velocity may be reset, or never stored or used.
      - Create the velocity once, before the loop, and build each new value on the last.
  - id: one-step-memory
    replace:
      velocity = np.zeros_like(w): previous = np.zeros_like(w)
      beta * velocity: beta * previous
      "w = w - ": "previous = gradient(w)\n        w = w - "
    message: Two steps are right, but after that only the latest two gradients affect each step.
    hints:
      - How much of the first gradient should still be in the third velocity?
      - You keep the previous gradient, where the formula keeps the previous velocity.
      - Carry the whole velocity forward, since it holds all the earlier gradients.
  - id: look-ahead-gradient
    replace:
      gradient(w): gradient(w - learning_rate * beta * velocity)
    message: Your gradient is measured ahead of the current point, as in Nesterov's method.
    hints:
      - At which point does the formula measure the gradient?
      - Looking ahead is a useful variant, but it follows a different path.
      - Measure the gradient at $w_t$, before any part of the move.
  - id: shared-rows
    replace:
      w = start: w = start.copy()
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

alternatives:
  - |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        path = np.tile(start, (steps + 1, 1))
        move = 0
        for t in range(steps):
            move = beta * move - learning_rate * gradient(path[t])
            path[t + 1] = path[t] + move
        return path
  - |
    import numpy as np

    def momentum_descent(gradient, start, learning_rate, beta, steps):
        points = [start, start]
        while len(points) < steps + 2:
            before, now = points[-2:]
            points.append(now - learning_rate * gradient(now) + beta * (now - before))
        return np.stack(points[1:])

explanation: |
  Unrolling the update shows that the velocity is a sum of all the gradients so far, each shrunk by
  $\beta$ for every step of its age:

  $$
  v_{t+1} = \sum_{k=0}^{t} \beta^k \, \nabla L(w_{t-k})
  $$

  A gradient that stays the same is magnified by up to $1 / (1 - \beta)$, which is 10 for the usual
  $\beta = 0.9$. One that flips its sign at every step is shrunk to $1 / (1 + \beta)$ of its size.
  Momentum therefore speeds up the flat directions without unsettling the steep ones. The price is
  overshoot, since the point needs several steps to stop.

in_libraries: |
  `torch.optim.SGD(params, lr, momentum=beta)` follows this path exactly. Its `dampening=beta`
  multiplies the gradient by $1 - \beta$, but only from the second step on, so that is not quite the
  moving average of the books.

follow_ups:
  - question: >-
      If you raise $\beta$ from 0.9 to 0.99, what learning rate keeps the same top speed?
    answer: >-
      A tenth of the old one. On a steady slope the step approaches $\eta / (1 - \beta)$ times the
      gradient, and $1 / (1 - \beta)$ has gone from 10 to 100.
  - question: >-
      Show that the form with $(1 - \beta) \nabla L$ follows the same path with another learning
      rate.
    answer: >-
      Multiply the velocity's update by $1 - \beta$. Then $u_t = (1 - \beta) v_t$ obeys the other
      form, and also starts at zero. A learning rate of $\eta / (1 - \beta)$ turns $u_t$ into the
      same step.

symbols:
  - name: g
  - name: \beta
    spellings: [b]
    domain: probability

steps:
  - id: three-steps
    title: Gathering speed
    prompt: The gradient is the same number $g$ everywhere, and the velocity starts at 0. Write the
      velocity after three steps, in terms of $g$ and $\beta$.
    answer: g * (1 + beta + beta^2)
    hints:
      - Apply the rule for the velocity three times.
      - After one step the velocity is $g$.
      - Each further step multiplies all that you have by $\beta$, and adds $g$.
    mistakes:
      - id: no-decay
        answer: g * (1 + 2 * beta)
        message: The oldest gradient has been through two updates, but is shrunk only once.
  - id: top-speed
    title: The top speed
    prompt: On that slope the velocity settles at a value which an update leaves unchanged. Find it,
      without a sum.
    answer: g / (1 - beta)
    form: no-sums
    hints:
      - Call the settled velocity $v$. What does one update turn it into?
      - The velocity that is lost in a step must equal the gradient that is added.
      - Solve $v = \beta v + g$ for $v$.
    mistakes:
      - id: averaged-gradient
        answer: g
        message: The velocity reaches $g$ after one step. What does the second step do to it?

plot:
  title: Twenty-five steps in a narrow valley
  x_label: first parameter
  y_label: second parameter
  caption: Both paths use the same learning rate. Only the one with momentum nears the minimum at
    (0, 0).
  setup: |
    def walk(beta):
        valley = lambda w: np.array([1, 48]) * w
        return np.array(momentum_descent(valley, np.array([-4.0, 1.0]), 0.04, beta, 25))
  series:
    - {label: no momentum, style: path, x: 'walk(0.0)[:, 0]', y: 'walk(0.0)[:, 1]'}
    - {label: beta 0.6, style: path, x: 'walk(0.6)[:, 0]', y: 'walk(0.6)[:, 1]'}
