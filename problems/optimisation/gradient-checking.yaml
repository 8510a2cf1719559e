title: Gradient checking
difficulty: easy
topic: Gradients
module: Training models
track: Optimisation
order: 401
give_up: true

statement: |
  ## Goal

  A wrong gradient raises no error: the model merely learns badly. Write the two tools that catch
  one. `numerical_gradient(f, x, h)` estimates a gradient from values of the function alone, and
  `relative_error(a, b)` says how far apart two gradients are.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $f$ | `f` | function | Takes an array of the shape of `x` and returns one number |
  | $x$ | `x` | any | The point at which the gradient is wanted |
  | $h$ | `h` | number | The size of the nudge, greater than 0 |
  | $e_j$ | | as `x` | An array of zeros with a 1 at entry $j$ |
  | $a$, $b$ | `a`, `b` | any, both the same | Two gradients to compare |

  ## Background

  A partial derivative says how fast $f$ changes when one entry of $x$ moves and the others stay
  still. To measure it, nudge that entry a little each way and take the slope between the two
  points. This is the **central difference**.

  A gap of 0.001 between two gradients is negligible if their entries are near 1,000 and alarming
  if they are near 0.001, so the gap is divided by their size.

  ## The formula

  $$
  g_j = \frac{f(x + h e_j) - f(x - h e_j)}{2h}
  \qquad
  \text{error} = \frac{\lVert a - b \rVert}{\lVert a \rVert + \lVert b \rVert}
  $$

  Here $\lVert a \rVert$ is the square root of the sum of the squares of all the entries of $a$.

  ## Inputs

  `x`, `a` and `b` are arrays with one or more dimensions. Use `h` as it is given, even when it is
  too large for a good estimate.

  ## Return

  `numerical_gradient` returns a float array of the shape of `x`. `relative_error` returns a float.

  ## Edge cases

  - `x` may be an array of integers. The nudges and the gradient are still fractional.
  - When `a` and `b` are both all zeros they agree, and the error is 0. Add no epsilon.
  - Leave the arguments exactly as they were. Adding `h` and subtracting it again can change a
    float's last digit, so work on a copy.

rules: [keep-inputs]
tolerance: {absolute: 1.0e-6}

starter: |
  import numpy as np


  def numerical_gradient(f, x, h):
      """Return the central-difference gradient of f at x, in the shape of x."""
      raise NotImplementedError


  def relative_error(a, b):
      """Return the distance between a and b as a share of their combined size."""
      raise NotImplementedError

solution: |
  import numpy as np


  def numerical_gradient(f, x, h):
      gradient = np.zeros(x.shape)
      for index in np.ndindex(x.shape):
          nudge = np.zeros(x.shape)
          nudge[index] = h
          rise = f(x + nudge) - f(x - nudge)
          gradient[index] = rise / (2 * h)
      return gradient


  def relative_error(a, b):
      gap = np.linalg.norm(a - b)
      size = np.linalg.norm(a) + np.linalg.norm(b)
      return float(gap / size) if size else 0.0

parts:
  - id: numerical-gradient
    points: 2
    function: numerical_gradient
    examples:
      - call: 'numerical_gradient(lambda v: v[0] * v[1], np.array([2.0, 5.0]), 0.5)'
        note: The first entry is $(2.5 \times 5 - 1.5 \times 5) / 1 = 5$, and the second is
          $(2 \times 5.5 - 2 \times 4.5) / 1 = 2$.
      - call: 'numerical_gradient(lambda v: np.sum(v**3), np.array([1.0]), 0.1)'
        note: $(1.1^3 - 0.9^3) / 0.2 = (1.331 - 0.729) / 0.2 = 3.01$. The true derivative is 3.
    tests:
      - name: a vector and a large nudge
        sizes: [1, 3, 8]
        call: 'numerical_gradient(lambda v: np.sum(v**3) + np.sum(v)**2, x, h)'
        generate: |
          def case(rng, size):
              return {"x": rng.uniform(-2, 2, size), "h": float(rng.uniform(0.1, 0.5))}
      - name: a vector and a small nudge
        sizes: [2, 12]
        call: 'numerical_gradient(lambda v: np.sin(c @ v), x, 1e-5)'
        generate: |
          def case(rng, size):
              return {"c": rng.normal(size=size), "x": rng.normal(size=size)}
      - name: arrays with two or three dimensions
        sizes: [2, 3, 4]
        call: 'numerical_gradient(lambda v: np.sum(v**3) + np.sum(v[0])**2, x, 0.1)'
        generate: |
          def case(rng, size):
              return {"x": rng.uniform(-2, 2, (size, 3) if size < 4 else (size, 2, 3))}
      - name: an array of integers
        sizes: [2, 5]
        call: 'numerical_gradient(lambda v: np.sum(v**2) / 7, x, 0.01)'
        generate: |
          def case(rng, size):
              return {"x": rng.integers(1, 7, size)}
    hints:
      - Each entry of the gradient is an experiment of its own, in which one entry of $x$ moves and
        the rest stay where they were.
      - '`np.ndindex(x.shape)` visits every position of an array of any shape.'
      - Start with a float array of zeros. For each position, evaluate the function just above and
        just below the point, and store the slope.
    mistakes:
      - id: one-sided-difference
        replace:
          f(x + nudge) - f(x - nudge): 2 * (f(x + nudge) - f(x))
        message: >-
          Your estimates are the slopes from $x$ to $x + h$, which look to one side only, as SciPy's
          `approx_fprime` does.
        hints:
          - At which two points does the formula evaluate $f$?
          - A forward difference uses $f(x)$ itself, and is much less accurate for the same $h$.
          - Step down as well as up, and divide by the distance between those two points.
      - id: half-the-distance
        replace:
          rise / (2 * h): rise / h
        message: Every entry of your gradient is twice as large as it should be.
        hints:
          - How far apart are $x_j - h$ and $x_j + h$?
          - The rise is measured over two nudges but divided by one.
          - Divide by the whole distance between the two points.
      - id: missing-brackets
        replace:
          rise / (2 * h): rise / 2 * h
        message: >-
          Your gradient is $h^2$ times what it should be. Is $h$ multiplying where it should divide?
        hints:
          - In which order does Python work out `a / 2 * h`?
          - Division and multiplication run from left to right, so only the 2 is in the denominator.
          - Put brackets round the whole denominator.
      - id: entry-not-restored
        replace:
          "        gradient[index] =": "        x = x - nudge\n        gradient[index] ="
        message: The first entry is right, but later ones are measured at a point that has drifted.
        hints:
          - What does your array hold just after the first entry has been measured?
          - Each entry is left at $x_j - h$, so it affects every measurement after it.
          - Put the original value back before moving on, or start each entry from a fresh copy.
      - id: integer-array
        replace:
          gradient = np.zeros(x.shape): gradient = np.zeros_like(x)
        message: Float inputs work, but for an array of integers the gradient loses its fractions.
        hints:
          - What is the `dtype` of `np.zeros_like(x)` when `x` holds integers?
          - An integer array drops the fractional part of whatever is stored in it.
          - Make the result, and any array that you nudge, a float array.
      - id: integer-array
        replace:
          gradient = np.zeros(x.shape): gradient = np.zeros_like(x)
          f(x + nudge) - f(x - nudge): f((x + nudge).astype(x.dtype)) - f((x - nudge).astype(x.dtype))
        message: &integer-point Float inputs work, but nudged integers lose their fractions.
        hints: &integer-point-hints
          - What does an integer array hold after you store 2.99 in it?
          - A copy of an integer array is an integer array too, so it cannot move by $h$.
          - Convert the point to floats before you copy or nudge it.
      - id: integer-array
        replace:
          f(x + nudge) - f(x - nudge): f((x + nudge).astype(x.dtype)) - f((x - nudge).astype(x.dtype))
        message: *integer-point
        hints: *integer-point-hints

  - id: relative-error
    points: 1
    function: relative_error
    examples:
      - call: relative_error(np.array([3.0, 4.0]), np.array([3.0, 0.0]))
        note: The difference $(0, 4)$ has length 4, and the gradients have lengths 5 and 3, which gives
          $4 / 8$.
    tests:
      - name: the relative error
        sizes: [2, 6, 30]
        call: relative_error(a, b)
        generate: |
          def case(rng, size):
              a, b = rng.normal(size=(2, size) if size < 6 else (2, size, 3))
              return {"a": a, "b": b}
      - name: the relative error of tiny gradients
        sizes: [4]
        call: relative_error(a * 1e-9, b * 1e-9)
        generate: |
          def case(rng, size):
              return {"a": rng.normal(size=size), "b": rng.normal(size=size)}
      - name: the relative error when gradients are zero
        sizes: [3]
        call: |
          relative_error(np.zeros_like(a), np.zeros_like(a))
          relative_error(np.zeros_like(a), a)
        generate: |
          def case(rng, size):
              return {"a": rng.normal(size=size)}
    hints:
      - The error compares the length of the difference with the lengths of the two gradients.
      - Without an `axis`, `np.linalg.norm` measures all the entries together.
      - Measure the three lengths, and deal with a zero denominator before you divide.
    mistakes:
      - id: zero-over-zero
        replace:
          ' if size else 0.0': ''
        message: Two gradients that are both zero agree, but your error for them is not a number.
        hints:
          - What are the numerator and the denominator when both gradients are zero?
          - Zero divided by zero is `nan` in NumPy.
          - Test for that case before you divide.
      - id: lengths-compared
        replace:
          np.linalg.norm(a - b): abs(np.linalg.norm(a) - np.linalg.norm(b))
        message: Your error compares the lengths of the gradients and ignores their directions.
        hints:
          - What is your error for a gradient and its negative?
          - The difference of two lengths is not the length of the difference.
          - Subtract the arrays first, and measure the result.

alternatives:
  - |
    import numpy as np

    def numerical_gradient(f, x, h):
        point = x.astype(float)
        slopes = []
        for j in range(point.size):
            old = point.flat[j]
            point.flat[j] = old + h
            above = f(point)
            point.flat[j] = old - h
            below = f(point)
            point.flat[j] = old
            slopes.append((above - below) / 2 / h)
        return np.reshape(slopes, x.shape)

    def relative_error(a, b):
        if not a.any() and not b.any():
            return 0
        return np.sqrt(np.sum((a - b) ** 2)) / (np.sqrt(np.sum(a**2)) + np.sqrt(np.sum(b**2)))
  - |
    import math
    import numpy as np

    def numerical_gradient(f, x, h):
        nudges = h * np.eye(x.size).reshape(-1, *x.shape)
        return np.array([f(x + e) - f(x - e) for e in nudges]).reshape(x.shape) / (2 * h)

    def relative_error(a, b):
        gap = math.dist(a.ravel(), b.ravel())
        return gap and gap / (math.hypot(*a.ravel()) + math.hypot(*b.ravel()))

explanation: |
  Expand $f$ on both sides of $x$:

  $$
  f(x \pm h) = f(x) \pm h f'(x) + \tfrac{1}{2} h^2 f''(x) \pm \tfrac{1}{6} h^3 f'''(x) + \dots
  $$

  Subtracting cancels the even terms, so the central difference is wrong by a multiple of $h^2$,
  where a one-sided difference is wrong by a multiple of $h$. A smaller $h$ helps only up to a
  point, because the two values of $f$ then share most of their digits and rounding takes over. In
  double precision `1e-5` is a good choice, and a right gradient usually gives a relative error
  below `1e-7`.

  The estimate costs two evaluations for every parameter. That is why it is used to test
  backpropagation on a small model, and never to replace it.

in_libraries: |
  `torch.autograd.gradcheck(f, x)` compares autograd with central differences, entry by entry. It is
  meant for 64-bit floats, and a right gradient can fail in 32 bits. SciPy's
  `approx_fprime(x, f, h)` takes a one-sided difference, so it does not give the values asked for
  here.

follow_ups:
  - question: >-
      What does the central difference give for $\max(0, x)$ at $x = 0$, and at $x = h / 2$?
    answer: >-
      It gives $1/2$ at 0 and $3/4$ at $h/2$, where the true slope is 1. The two points lie on
      either side of the kink, so a check can fail there although the gradient is right.
  - question: >-
      How could you check a gradient of a million entries with only two evaluations of $f$?
    answer: >-
      Pick a random unit vector $u$, and compare $(f(x + hu) - f(x - hu)) / 2h$ with the dot product
      of $u$ and your gradient. That tests all the entries at once, though it cannot say which is
      wrong.

symbols:
  - name: x
  - name: h
    domain: positive

steps:
  - id: forward
    title: A one-sided difference
    prompt: For $f(x) = x^3$, expand $(f(x + h) - f(x)) / h$ and simplify it to a polynomial in $x$
      and $h$.
    answer: 3*x^2 + 3*x*h + h^2
    form: polynomial
    max_symbols: 4
    hints:
      - Multiply out $(x + h)^3$ first.
      - The $x^3$ cancels, and every term that is left has a factor of $h$.
      - Divide each of the three remaining terms by $h$.
    mistakes:
      - id: limit-taken
        answer: 3*x^2
        message: That is the true derivative. Keep the terms in $h$, which are the estimate's error.
  - id: central-error
    title: The error of the central difference
    prompt: Now expand $(f(x + h) - f(x - h)) / (2h)$ for the same $f$, and subtract the true
      derivative. What is left? Simplify fully.
    answer: h^2
    form: polynomial
    max_symbols: 1
    hints:
      - Multiply out $(x + h)^3$ and $(x - h)^3$, and see which terms they share.
      - The terms with an even power of $h$ cancel, and the others double.
      - Divide by $2h$, then take away the derivative of $x^3$.
    mistakes:
      - id: estimate-not-error
        answer: 3*x^2 + h^2
        message: That is the estimate itself. How far is it from the true derivative?

plot:
  title: The error of the estimate, for the sine function at 1
  x_label: log10 of h
  y_label: log10 of the error
  caption: Moving left, the error falls with the square of h until rounding takes over. The jagged
    part depends on the order of the arithmetic, so yours may differ there.
  setup: |
    powers = np.linspace(-12, 0, 49)

    def log_error(power):
        estimate = numerical_gradient(lambda v: np.sin(v[0]), np.array([1.0]), 10**power)
        return np.log10(abs(estimate[0] - np.cos(1)) + 1e-16)
  series:
    - label: central difference
      x: powers
      y: '[log_error(power) for power in powers]'
