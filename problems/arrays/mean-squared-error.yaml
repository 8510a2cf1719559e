title: Mean squared error without a loop
difficulty: easy
topic: Arrays
module: NumPy
track: Arrays first
order: 1
give_up: true
rules: [vectorised, keep-inputs]

statement: |
  ## Goal

  Write `mean_squared_error(y, p)`, which measures how far $n$ predictions $p_i$ are from their
  targets $y_i$. Use no loop or comprehension.

  $$
  \text{MSE} = \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i)^2
  $$

  ## Background

  Machine learning keeps its numbers in NumPy **arrays**. An array is like a list, except that
  arithmetic applies to every element at once, in fast compiled code.

  ```python
  import numpy as np

  a = np.array([1.0, 2.0, 6.0])
  b = np.array([10.0, 20.0, 30.0])
  a + b       # [11, 22, 36]
  a ** 2      # [1, 4, 36]
  a.sum()     # 9
  a.mean()    # 3
  ```

  Every array has a **shape**, a tuple of its lengths. Here `a.shape` is `(3,)`: three numbers in a
  flat line. The same numbers can stand in a column, a table of shape `(3, 1)`.

  ```python
  column = np.array([[1.0], [2.0], [6.0]])
  column.shape          # (3, 1)
  column.ravel()        # [1, 2, 6], flat again
  (column + b).shape    # (3, 3)
  ```

  The last line is the trap. Given a column and a flat array, NumPy combines **every** element of
  one with **every** element of the other, and raises no error. Many models return their
  predictions as a column, so make the shapes agree before you do arithmetic.

  ## Inputs

  `y` is a float array of shape `(n,)`, with $n \ge 1$. `p` is a float array of shape `(n,)` **or**
  `(n, 1)`. Leave both unchanged: `p - y` makes a new array, but `p -= y` overwrites the caller's.

  ## Return

  One number, as a Python or NumPy float.

function: mean_squared_error

starter: |
  import numpy as np


  def mean_squared_error(y, p):
      """Return the mean of the squared errors. p has shape (n,) or (n, 1)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def mean_squared_error(y, p):
      errors = p.ravel() - y
      return float(np.mean(errors**2))

examples:
  - call: mean_squared_error(np.array([1.0, 2.0, 3.0]), np.array([2.0, 2.0, 0.0]))
    note: The errors are 1, 0 and $-3$. Their squares add up to 10, and $10 / 3 \approx 3.3333$.
  - call: mean_squared_error(np.array([1.0, 5.0]), np.array([[1.0], [5.0]]))
    note: These predictions are a column, and they are perfect. If you get 8, each has been
      compared with both targets.

tests:
  - name: flat predictions
    sizes: [1, 2, 7, 100]
    generate: |
      def case(rng, size):
          return rng.normal(0, 3, size), rng.normal(0, 3, size)
  - name: predictions in a column
    sizes: [1, 2, 7, 100]
    generate: |
      def case(rng, size):
          return rng.normal(0, 3, size), rng.normal(0, 3, (size, 1))
  - name: perfect predictions
    sizes: [4]
    generate: |
      def case(rng, size):
          y = rng.normal(0, 3, size)
          return y, y.copy()

hints:
  - Read the name backwards. Find the errors, square them, and take their mean.
  - Each of those is one operation on a whole array. The errors should have shape `(n,)`, so print
    their shape to see.
  - Flatten the predictions, which does no harm if they are flat already. Subtract the targets,
    raise the result to the power 2, and average it.

mistakes:
  - id: shape-broadcast
    replace:
      p.ravel(): p
    message: &column Flat predictions work, but in a column each prediction is compared with every
      target.
    hints: &flatten
      - What is the shape of `p - y` in the second example?
      - Shapes `(n, 1)` and `(n,)` combine into a table of shape `(n, n)`.
      - Flatten the predictions, and use the array that `ravel` returns.
  - id: shape-broadcast
    replace:
      p.ravel(): p
      np.mean(errors**2): np.sum(errors**2) / len(y)
    message: *column
    hints: *flatten
  - id: column-only
    replace:
      p.ravel() - y: p - y[:, None]
    message: &flat A column of predictions works, but flat predictions are each compared with every
      target.
    hints: &either
      - What is the shape of your errors in the first example?
      - The predictions come in either shape, so a column of targets suits only one of them.
      - Give both arrays the same shape, whichever one `p` has.
  - id: column-only
    replace:
      p.ravel() - y: p - y[:, None]
      np.mean(errors**2): np.sum(errors**2) / len(y)
    message: *flat
    hints: *either
  - id: squared-after-sum
    replace:
      np.mean(errors**2): np.sum(errors) ** 2 / len(y)
    message: The errors are added before they are squared, so those of opposite sign cancel.
    hints:
      - What should errors of 3 and $-3$ give?
      - Square each error first, and add afterwards.
  - id: squared-after-mean
    replace:
      np.mean(errors**2): np.mean(errors) ** 2
    message: Your result is the square of the mean error, so errors of opposite sign cancel.
    hints:
      - What should errors of 3 and $-3$ give?
      - Square each error first, and average afterwards.
  - id: not-squared
    replace:
      errors**2: np.abs(errors)
    message: Your result is the mean absolute error. The errors are not squared.
    hints:
      - How much should an error of 3 add to the sum?
      - Raise the errors to the power 2, which also removes their signs.
  - id: extra-root
    replace:
      np.mean(errors**2): np.sqrt(np.mean(errors**2))
    message: Your result is the square root of the mean squared error.
    hints:
      - Is there a root in the formula?
      - That is another measure, the RMSE. Stop at the mean.
  - id: difference-of-squares
    replace:
      errors**2: p.ravel() ** 2 - y**2
    message: Your code squares the predictions and the targets, and then subtracts.
    hints:
      - Is $(3 - 1)^2$ the same as $3^2 - 1^2$?
      - Subtract first, and square the difference.

alternatives:
  - |
    def mean_squared_error(y, p):
        errors = y - p.reshape(y.shape)
        return (errors * errors).sum() / len(y)
  - |
    import numpy as np

    def mean_squared_error(y, p):
        if p.ndim == 2:
            p = p[:, 0]
        return np.dot(y - p, y - p) / y.size

explanation: |
  The subtraction and the square each make an array of $n$ numbers, and the mean reduces it to one.
  The loops are still there, but they run inside NumPy. Code written this way is called
  **vectorised**.

  Without `ravel`, a column gives an $n \times n$ table of errors. Its mean is still one plausible
  number, which is why this bug survives in real code. When a result surprises you, print the
  shapes first.

in_libraries: |
  `sklearn.metrics.mean_squared_error(y, p)` gives the same number for either shape. PyTorch's
  `torch.nn.functional.mse_loss(p, y)` agrees when the shapes match. Given a column and a flat
  array, it prints a warning and averages the whole $n \times n$ table.

follow_ups:
  - question: A model must predict the same number for every sample. Which number is best?
    answer: The mean of the targets. Its mean squared error is then their variance, which is the
      score that any useful model must beat.
  - question: Which costs more, ten errors of 1, or one error of 10 and nine of 0?
    answer: The first has a mean squared error of 1 and the second of 10, though both have a mean
      absolute error of 1. Squaring makes one large error count for more than many small ones.

plot:
  title: One guess for every sample
  x_label: the guess
  y_label: mean squared error
  caption: For the targets 1, 2 and 6, the error is least at their mean, 3.
  setup: guesses = np.linspace(0, 6, 61)
  series:
    - label: error
      x: guesses
      y: '[mean_squared_error(np.array([1.0, 2.0, 6.0]), np.full(3, g)) for g in guesses]'
