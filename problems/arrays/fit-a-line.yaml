title: Fit a line
difficulty: medium
topic: Gradient descent
module: NumPy
track: Arrays first
order: 6
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  Train your first model. It predicts $w x_i + b$ for the input $x_i$, and its **loss** is the mean
  squared error against the targets $y_i$:

  $$
  L = \frac{1}{n} \sum_{i=1}^{n} (w x_i + b - y_i)^2
  $$

  Derive the two slopes of $L$. Then write `fit_line(x, y, lr, steps)`, which uses them to improve
  the weight $w$ and the bias $b$.

  ## Background

  The slope $\partial L / \partial w$ says how fast the loss rises as $w$ grows while $b$ stays
  fixed. If it is positive, a slightly smaller $w$ is better, and if it is negative, a larger one
  is. **Gradient descent** therefore takes many small steps against the slopes:

  $$
  w \leftarrow w - \eta \frac{\partial L}{\partial w}, \qquad
  b \leftarrow b - \eta \frac{\partial L}{\partial b}
  $$

  The **learning rate** $\eta$, which is `lr` in code, sets the size of the steps.

  Two rules give the slopes. The slope of a sum is the sum of its terms' slopes. And by the **chain
  rule**, the slope of $e^2$ is $2e$ times the slope of $e$. For example, $(3w - 5)^2$ has the slope
  $2 (3w - 5) \cdot 3$.

  ## The training loop

  Start from $w = 0$ and $b = 0$, and do this exactly `steps` times:

  1. Compute **both** slopes over all the samples, at the present $w$ and $b$.
  2. Update $w$ and $b$.

  Each step needs the one before, so use a Python loop for the steps. Arrays can handle the samples.

  ## Inputs

  `x` and `y` are float arrays of shape `(n,)`, with $n \ge 1$. Leave both unchanged. `lr` is a
  positive float, and `steps` is an integer that may be 0.

  ## Return

  The tuple `(w, b)` of two floats, as they stand after the last step, whether or not they have
  reached the best line.

function: fit_line

starter: |
  import numpy as np


  def fit_line(x, y, lr, steps):
      """Return (w, b) after the given number of gradient descent steps from (0, 0)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def fit_line(x, y, lr, steps):
      w, b = 0.0, 0.0
      for _ in range(steps):
          errors = w * x + b - y
          slope_w = 2 * np.mean(errors * x)
          slope_b = 2 * np.mean(errors)
          w -= lr * slope_w
          b -= lr * slope_b
      return float(w), float(b)

setup: |
  def draw_points(rng, n):
      x = rng.uniform(-1, 2, n)
      return x, rng.uniform(1, 3) * x + rng.normal(1, 1, n)

examples:
  - call: fit_line(np.array([1.0, 2.0]), np.array([3.0, 5.0]), 0.1, 1)
    note: Both predictions start at 0, so the errors are $-3$ and $-5$. The slopes are $-13$ for $w$
      and $-8$ for $b$, and one step reaches $(1.3, 0.8)$.
  - call: fit_line(np.array([-1.0, 0.0, 1.0]), np.array([-1.0, 1.0, 3.0]), 0.3, 100)
    note: These points lie on $y = 2x + 1$, and a hundred steps are enough to find it.

tests:
  - name: one step
    sizes: [1, 3, 20]
    generate: |
      def case(rng, size):
          return *draw_points(rng, size), 0.1, 1
  - name: a few steps
    sizes: [1, 2, 5, 30]
    generate: |
      def case(rng, size):
          return *draw_points(rng, size), 0.05, size % 7 + 1
  - name: a long run
    sizes: [20]
    generate: |
      def case(rng, size):
          return *draw_points(rng, size), 0.02, 120
  - name: no steps
    sizes: [3]
    generate: |
      def case(rng, size):
          return *draw_points(rng, size), 0.1, 0

hints:
  - Both slopes are built from the errors, which are the predictions minus the targets.
  - An error grows by $x_i$ for each unit of $w$, and by 1 for each unit of $b$. The chain rule
    multiplies each of those by twice the error, and the loss then averages over the samples.
  - Inside the loop, compute the array of errors once. Reduce it to the two slopes, and subtract
    each slope, times the learning rate, from its own parameter.

mistakes:
  - id: missing-factor
    replace:
      2 * np.mean: np.mean
    message: Your steps are half as large as they should be, as though the loss were half the mean
      squared error.
    hints:
      - What is the slope of $e^2$?
      - Keep the factor of 2 in both slopes.
  - id: sum-not-mean
    replace:
      np.mean: np.sum
    message: Your steps are $n$ times too large, as though the loss were a sum and not a mean.
    hints:
      - Should repeating every sample change the step?
      - The $1/n$ of the loss stays in both slopes.
  - id: wrong-sign
    replace:
      '-= lr': += lr
    message: Your steps go uphill, so the loss grows.
    hints:
      - If the predictions are too low, should $b$ rise or fall?
      - Take the errors as predictions minus targets, and subtract the slopes.
  - id: missing-chain-rule
    replace:
      errors * x: errors
    message: Your $w$ moves exactly as $b$ does. Its slope should weight each error by its input.
    hints:
      - How much does a prediction change when $w$ grows by 1?
      - Multiply each error by its $x_i$ before you average.
  - id: updated-too-soon
    replace:
      b -= lr * slope_b: b -= lr * 2 * np.mean(w * x + b - y)
    message: Your slope for $b$ is taken after $w$ has already moved.
    hints:
      - In the first example, is your slope for $b$ equal to $-8$?
      - Compute both slopes before you change either parameter.
  - id: stale-errors
    replace:
      w * x + b - y: -y
    message: The first step is right, but every later step repeats it.
    hints:
      - Do your errors change as $w$ and $b$ do?
      - Compute the predictions and the errors inside the loop.
  - id: off-by-one
    replace:
      range(steps): range(1, steps)
    message: Your code takes one step too few.
    hints:
      - How many updates does it make when `steps` is 1?
      - Run the loop exactly `steps` times.
  - id: one-step-only
    replace:
      range(steps): range(min(steps, 1))
    message: Your result is the line after one step, however many more are asked for.
    hints:
      - Is your `return` inside the loop, or do $w$ and $b$ start again on each pass?
      - Set them before the loop, and return them after it.
  - id: slopes-not-reset
    replace:
      w, b = 0.0, 0.0: w = b = slope_w = slope_b = 0.0
      slope_w = 2: slope_w += 2
      slope_b = 2: slope_b += 2
    message: The first step is right, but later ones add their slopes to those of the steps before.
    hints:
      - What do your slopes hold when the second step begins?
      - Start both sums from 0 in every step.

alternatives:
  - |
    import numpy as np

    def fit_line(x, y, lr, steps):
        X = np.column_stack([x, np.ones(len(x))])
        theta = np.zeros(2)
        for _ in range(steps):
            theta += 2 * lr / len(x) * X.T @ (y - X @ theta)
        return theta[0], theta[1]
  - |
    def fit_line(x, y, lr, steps):
        w = b = 0
        for _ in range(steps):
            dw = db = 0
            for xi, yi in zip(x, y):
                dw += 2 * (w * xi + b - yi) * xi / len(x)
                db += 2 * (w * xi + b - yi) / len(x)
            w, b = w - lr * dw, b - lr * db
        return w, b

explanation: |
  With the errors $e_i = w x_i + b - y_i$, the chain rule gives

  $$
  \frac{\partial L}{\partial w} = \frac{2}{n} \sum_i e_i x_i, \qquad
  \frac{\partial L}{\partial b} = \frac{2}{n} \sum_i e_i
  $$

  Near the best line both slopes approach 0, so the steps shrink by themselves.

  Predict, measure the errors, find the slopes, and step: large neural networks are trained by the
  same loop, with more parameters and another loss.

in_libraries: |
  In PyTorch, `mse_loss` with `torch.optim.SGD` takes exactly these steps from the same start, and
  `loss.backward()` finds the slopes for you. scikit-learn's `LinearRegression` solves for the best
  line directly. Its `SGDRegressor` steps after each sample, on **half** the squared error.

follow_ups:
  - question: What happens in the second example with a learning rate of 1.1?
    answer: Each step carries $b$ past 1, and leaves it 1.2 times as far away as before. The loss
      grows without limit.
  - question: Why does the best line pass through the mean of $x$ and the mean of $y$?
    answer: There the slope for $b$ is 0, so the mean error is 0. That says
      $w \bar{x} + b = \bar{y}$.

symbols:
  - name: x
    indexed: n
  - name: y
    indexed: n
  - name: w
  - name: b
  - name: n
    spellings: [N]
    domain: count

steps:
  - id: bias-slope
    title: The slope for the bias
    prompt: Write $\partial L / \partial b$ in terms of $w$, $b$, $x_i$, $y_i$ and $n$. You can type
      a sum over the samples as `sum(...)`.
    answer: 2/n * sum(w * x_i + b - y_i)
    hints:
      - Start with one sample's squared error, and use the chain rule.
      - What is inside the square grows by 1 for each unit of $b$.
      - Twice the error is one sample's slope. Average it over the samples.
    mistakes:
      - id: missing-factor
        answer: 1/n * sum(w * x_i + b - y_i)
        message: This is half the slope. Differentiating a square brings down a 2.
  - id: weight-slope
    title: The slope for the weight
    prompt: Write $\partial L / \partial w$ in terms of the same symbols.
    answer: 2/n * sum((w * x_i + b - y_i) * x_i)
    hints:
      - Only the slope of what is inside the square differs from the last step.
      - How much does $w x_i + b - y_i$ grow for each unit of $w$?
      - That factor differs from sample to sample, so it belongs inside the sum.
    mistakes:
      - id: missing-chain-rule
        answer: 2/n * sum(w * x_i + b - y_i)
        message: This is the slope for $b$. What is inside the square has another slope for $w$.
      - id: missing-factor
        answer: 1/n * sum((w * x_i + b - y_i) * x_i)
        message: This is half the slope. Differentiating a square brings down a 2.
  - id: dot-product
    title: The same slope, with whole arrays
    prompt: Multiplying two arrays entry by entry and adding up is a **dot product**, typed `u @ v`.
      Write $\partial L / \partial w$ again with one, in terms of the arrays $x$ and $y$ and with no
      sum or mean.
    answer: 2/n * x @ (w * x + b - y)
    form: no-sums
    hints:
      - Each term of your sum is a product of two numbers. Which two arrays do they come from?
      - One array holds all the errors. Write it with no index.
      - Join the two arrays with `@`, and keep the factor in front.

plot:
  title: The line as it learns
  x_label: x
  y_label: y
  caption: The line starts flat at 0, and settles among the points.
  setup: |
    x = np.linspace(-1, 2, 13)
    y = 2 * x + 1 + 0.5 * np.sin(9 * x)

    def line_after(steps):
        w, b = fit_line(x, y, 0.05, steps)
        return w * x + b
  series:
    - label: data
      x: x
      y: y
      style: points
    - label: 1 step
      x: x
      y: line_after(1)
    - label: 5 steps
      x: x
      y: line_after(5)
    - label: 100 steps
      x: x
      y: line_after(100)
