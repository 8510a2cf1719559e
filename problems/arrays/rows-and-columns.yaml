title: Rows and columns
difficulty: easy
topic: Arrays
module: NumPy
track: Arrays first
order: 2
give_up: true
rules: [vectorised, keep-inputs]

statement: |
  ## Goal

  Each row of a table counts how often some words occur in one document. Write `row_shares(X)`,
  which divides every entry by the total of its own row, so that long and short documents can be
  compared. Use no loop or comprehension.

  $$
  S_{ij} = \frac{X_{ij}}{\sum_{k=1}^{d} X_{ik}}
  $$

  ## Background

  A table of $n$ rows and $d$ columns is an array of shape `(n, d)`. Each position in the shape is
  an **axis**, numbered from 0. `sum`, `mean` and `max` can work along one axis, and the axis that
  you name is the one that **disappears**.

  ```python
  A = np.array([[1, 2, 3],
                [4, 5, 9]])       # shape (2, 3)
  A.max()                         # 9
  A.max(axis=0)                   # [4, 5, 9], shape (3,): one for each column
  A.max(axis=1)                   # [3, 9], shape (2,): one for each row
  A.max(axis=1, keepdims=True)    # [[3], [9]], shape (2, 1): the axis stays, with length 1
  ```

  Arithmetic on arrays of different shapes follows a rule called **broadcasting**. Line the shapes
  up from the **right**. Wherever one has length 1, or no axis at all, its values are repeated to
  match the other. Any other difference is an error.

  | Shapes | What happens |
  | --- | --- |
  | `(2, 3)` and `(3,)` | Each column gets its own number |
  | `(2, 3)` and `(2, 1)` | Each row gets its own number |
  | `(2, 3)` and `(2,)` | An error, because 3 meets 2 |

  ## Inputs

  `X` is an array of integers or floats, of shape `(n, d)` with $n, d \ge 1$. No entry is negative,
  and every row has a positive total. Leave `X` unchanged.

  ## Return

  A float array of shape `(n, d)`, whose rows each add up to 1.

function: row_shares

starter: |
  import numpy as np


  def row_shares(X):
      """Return a new array in which each entry of X is divided by its row's total."""
      raise NotImplementedError

solution: |
  import numpy as np


  def row_shares(X):
      totals = X.sum(axis=1, keepdims=True)
      return X / totals

examples:
  - call: row_shares(np.array([[1.0, 1.0, 2.0], [3.0, 0.0, 7.0]]))
    note: The first row is divided by 4, and the second by 10.
  - call: row_shares(np.array([[1, 3], [2, 8]]))
    note: The totals are again 4 and 10. This table is square, so totals of the wrong shape raise
      no error. Check that the 3 becomes 0.75, and not 0.3.

tests:
  - name: more columns than rows
    sizes: [1, 2, 5, 20]
    generate: |
      def case(rng, size):
          return rng.uniform(1, 9, (size, size + 1))
  - name: a square table
    sizes: [2, 6]
    generate: |
      def case(rng, size):
          return rng.uniform(1, 9, (size, size))
  - name: integer counts with zeros
    sizes: [2, 12]
    generate: |
      def case(rng, size):
          X = rng.integers(1, 9, (size, 3))
          X[:, 1] = 0
          return X
  - name: one column
    sizes: [3]
    generate: |
      def case(rng, size):
          return rng.uniform(1, 9, (size, 1))
  - name: totals below 1
    sizes: [3]
    generate: |
      def case(rng, size):
          return rng.uniform(0.01, 0.2, (size, 4))

hints:
  - You need one total for each row. Which axis must disappear to leave $n$ numbers?
  - Shapes line up from the right, so totals of shape `(n,)` would meet the columns. A column of
    totals, of shape `(n, 1)`, meets the rows.
  - Sum along the second axis and keep it with length 1. Then divide the table by the result.

mistakes:
  - id: wrong-axis
    replace:
      axis=1: axis=0
    message: Your columns add up to 1, where the rows should.
    hints:
      - How many totals do you get for the first example, and how many rows does it have?
      - The axis that you name disappears, so axis 0 leaves one total for each column.
      - Sum along the other axis.
  - id: wrong-axis
    replace:
      axis=1: axis=None
    message: Every entry is divided by the total of the whole table. Each row needs its own.
    hints:
      - What does `sum` return when it is given no axis?
      - Name the axis that should disappear.
  - id: shape-broadcast
    replace:
      ', keepdims=True': ''
    message: The row totals are lined up with the columns, not with the rows that they came from.
    hints:
      - What is the shape of your totals?
      - Shapes line up from the right, so `(n,)` meets the $d$ of `(n, d)`.
      - Keep the summed axis, so that the totals form a column.
  - id: divided-by-mean
    replace:
      X.sum: X.mean
    message: Each row is divided by its mean, so it adds up to the number of columns.
    hints:
      - What do the rows of your result add up to?
      - Divide by the row's total.
  - id: divided-by-maximum
    replace:
      X.sum: X.max
    message: Each row is divided by its largest entry, not by its total.
    hints:
      - What do the rows of your result add up to?
      - Add up each row, along the same axis.
  - id: divided-by-length
    replace:
      X.sum(: 'np.linalg.norm(X, '
    message: Each row's squares add up to 1, as with scikit-learn's `normalize` by default. Here
      the entries themselves should.
    hints:
      - Should the row `[3, 4]` be divided by 5 or by 7?
      - Divide by the plain sum of the row.
  - id: integer-division
    replace:
      X / totals: X // totals
    message: Your shares are rounded down to whole numbers.
    hints:
      - What is `1 // 4`?
      - Divide with `/`, which makes a new array of floats even from integers.

alternatives:
  - |
    def row_shares(X):
        return (X.T / X.sum(axis=1)).T
  - |
    import numpy as np

    def row_shares(X):
        shares = X.astype(float)
        shares *= 1 / np.sum(X, -1).reshape(len(X), 1)
        return shares

explanation: |
  Summing along axis 1 with `keepdims=True` turns `(n, d)` into `(n, 1)`, and broadcasting repeats
  each total across its own row. Reduce, keep the axis, and combine with the original: you will
  meet this pattern again in softmax and in layer normalisation.

  Without `keepdims`, a table such as `(2, 3)` raises an error, but a square one silently divides
  column $j$ by the total of row $j$. So try your code on shapes whose lengths all differ.

in_libraries: |
  `sklearn.preprocessing.normalize(X, norm="l1")` and PyTorch's
  `torch.nn.functional.normalize(X, p=1, dim=1)` do this. By default, both divide by the root of
  the sum of squares instead. PyTorch's own names for `axis` and `keepdims` are `dim` and `keepdim`.

follow_ups:
  - question: Why does `X / X.sum(axis=0)` make each column add up to 1 without `keepdims`?
    answer: The totals have shape `(d,)`. Shapes line up from the right, so they already meet the
      columns.
  - question: What would a row of zeros give?
    answer: Each entry would be $0 / 0$. NumPy prints a warning and gives `nan`, "not a number",
      which then spreads to every sum or mean that includes it.
