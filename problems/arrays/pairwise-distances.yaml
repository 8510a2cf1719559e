title: Every distance at once
difficulty: medium
topic: Arrays
module: NumPy
track: Arrays first
order: 4
give_up: true
rules: [vectorised, keep-inputs]

statement: |
  ## Goal

  Each row of `A` and of `B` is a point with $d$ coordinates. Write `squared_distances(A, B)`, which
  returns the **squared** distance from every point of `A` to every point of `B`. Use no loop or
  comprehension.

  $$
  D_{ij} = \sum_{k=1}^{d} (A_{ik} - B_{jk})^2
  $$

  Finding the nearest point is the heart of clustering and of search. The nearest point also has
  the smallest squared distance, so no root is needed.

  ## First, by broadcasting

  Combining every element with every other was a trap in the mean squared error. Here it is what we
  want. In an index, `:` keeps a whole axis, and `None` inserts a new one of length 1.

  ```python
  u = np.array([10, 20, 30])
  v = np.array([1, 2])
  u[:, None] - v[None, :]    # (3, 1) with (1, 2) gives (3, 2): [[9, 8], [19, 18], [29, 28]]
  ```

  Arrays can have more than two axes. Shapes `(n, 1, d)` and `(1, m, d)` broadcast to `(n, m, d)`,
  which has $d$ numbers for each pair of points.

  ## Then, by one matrix product

  That array can be huge, and a **matrix product** avoids it. For `P` of shape `(n, d)` and `Q` of
  shape `(d, m)`, `P @ Q` has shape `(n, m)`. Its entry $(i, j)$ is $\sum_k P_{ik} Q_{kj}$, the
  **dot product** of row $i$ of `P` and column $j$ of `Q`. The **transpose** `B.T` turns the rows
  of `B` into columns.

  Multiply out the square in the formula, and one of its three sums is a dot product. Either method
  passes, so try both.

  ## Inputs

  `A` and `B` are float arrays of shapes `(n, d)` and `(m, d)`, with $n, m, d \ge 1$. Leave both
  unchanged.

  ## Return

  A float array of shape `(n, m)`. Rounding error, such as `-1e-15` in place of 0, is accepted.

function: squared_distances

starter: |
  import numpy as np


  def squared_distances(A, B):
      """Return the (n, m) squared distances between the rows of A and the rows of B."""
      raise NotImplementedError

solution: |
  import numpy as np


  def squared_distances(A, B):
      a_squares = np.sum(A**2, axis=1)
      b_squares = np.sum(B**2, axis=1)
      D = a_squares[:, None] - 2 * A @ B.T + b_squares
      return D

examples:
  - call: squared_distances(np.array([[0.0, 0.0], [1.0, 2.0]]), np.array([[3.0, 4.0], [1.0, 2.0], [1.0, 0.0]]))
    note: From $(0, 0)$ to $(3, 4)$ is $3^2 + 4^2 = 25$. From $(1, 2)$ to $(3, 4)$ is
      $2^2 + 2^2 = 8$, which starts the second row.
  - call: squared_distances(np.array([[1.0], [4.0]]), np.array([[2.0], [7.0]]))
    note: These points lie on a line. Row 0 belongs to the point 1, and holds $(1 - 2)^2$ and
      $(1 - 7)^2$.

tests:
  - name: sets of different sizes
    sizes: [1, 2, 5, 15]
    generate: |
      def case(rng, size):
          return rng.normal(0, 2, (size, size + 2)), rng.normal(0, 2, (size + 1, size + 2))
  - name: square arrays
    sizes: [1, 2, 5]
    generate: |
      def case(rng, size):
          return rng.normal(0, 2, (size, size)), rng.normal(0, 2, (size, size))
  - name: many points against one
    sizes: [6]
    generate: |
      def case(rng, size):
          return rng.normal(0, 2, (size, 2)), rng.normal(0, 2, (1, 2))
  - name: a set against itself
    sizes: [5]
    generate: |
      def case(rng, size):
          A = rng.integers(-5, 6, (size, 3)).astype(float)
          return A, A.copy()

hints:
  - The result has one axis for the points of `A` and one for those of `B`. The axis of coordinates
    is summed away.
  - Give `A` a new axis in the middle, and `B` one at the front. Their difference then has shape
    `(n, m, d)`.
  - Square that difference and sum along its last axis. For the second method, add a column of the
    sums of squares of `A` to a row of those of `B`, and take away twice the dot products.

mistakes:
  - id: extra-root
    replace:
      return D: return np.sqrt(np.maximum(D, 0))
    message: These are the distances, as SciPy's `cdist` gives by default. Return their squares.
    hints:
      - Should $(0, 0)$ and $(3, 4)$ give 5 or 25?
      - Leave out the root, or square the result of a function that takes it for you.
  - id: transposed
    replace:
      return D: return D.T
    message: Your rows belong to the points of `B`, and your columns to those of `A`.
    hints:
      - How many rows should the first example have?
      - Put the new axes so that the points of `A` stay on axis 0.
  - id: missing-factor
    replace:
      2 * A: A
    message: The dot product is taken away once, where the square has it twice.
    hints:
      - What is the middle term of $(a - b)^2$?
      - Double the matrix product.
  - id: sum-for-difference
    replace:
      '- 2 *': + 2 *
    message: Your result is the squared length of the sum of two points, not of their difference.
    hints:
      - What do you get for a point and itself?
      - Check the sign between the points, or in front of their dot product.
  - id: squared-after-sum
    replace:
      return D: return (A.sum(axis=1)[:, None] - B.sum(axis=1)) ** 2
    message: The differences are added before they are squared, so those of opposite sign cancel.
    hints:
      - What do you get for $(1, 0)$ and $(0, 1)$?
      - Square each coordinate's difference, and then add.
  - id: shape-broadcast
    replace:
      a_squares[:, None]: a_squares
    message: Your code behaves as though the sums of squares of `A` were lined up with the columns.
      They belong to the rows.
    hints:
      - With which axis of `(n, m)` does a flat array line up?
      - Make the sums for `A` a column, of shape `(n, 1)`.

alternatives:
  - |
    def squared_distances(A, B):
        return ((A[:, None, :] - B[None, :, :]) ** 2).sum(axis=2)
  - |
    import numpy as np

    def squared_distances(A, B):
        return np.linalg.norm(np.expand_dims(A, 1) - B, axis=-1) ** 2

explanation: |
  By broadcasting, the answer is `((A[:, None, :] - B[None, :, :]) ** 2).sum(axis=2)`. For 10,000
  points on each side with 100 coordinates, those differences take 80 GB. Multiplying out gives

  $$
  D_{ij} = \sum_k A_{ik}^2 - 2 \sum_k A_{ik} B_{jk} + \sum_k B_{jk}^2
  $$

  The first sum is a column, the last is a row, and the middle one is `A @ B.T`. No array is now
  larger than the result, which takes 0.8 GB.

in_libraries: |
  SciPy's `cdist(A, B, "sqeuclidean")` and scikit-learn's `euclidean_distances(A, B, squared=True)`
  give this table. By default both take the root, as `torch.cdist(A, B)` does.

follow_ups:
  - question: When is the matrix product less accurate than broadcasting?
    answer: When points are close together and far from the origin, because it subtracts large and
      nearly equal numbers. For the one-coordinate points $10^9$ and $10^9 + 1$ it gives 0, not 1.
      It can even fall just below 0, so apply `np.maximum(D, 0)` before taking a root.
  - question: How do you find the nearest point of `B` for each point of `A`?
    answer: '`D.argmin(axis=1)` gives the position of the smallest entry in each row.'

symbols:
  - name: a
    indexed: d
  - name: b
    indexed: d
  - name: d
    domain: count
  - name: P
    equals: sum(a_i^2)
  - name: Q
    equals: sum(b_i^2)
  - name: R
    equals: sum(a_i * b_i)

steps:
  - id: expand
    title: Multiply out the square
    prompt: For two points $a$ and $b$, let $P = \sum_k a_k^2$, $Q = \sum_k b_k^2$ and
      $R = \sum_k a_k b_k$. Write $\sum_k (a_k - b_k)^2$ using only $P$, $Q$ and $R$.
    answer: P - 2 * R + Q
    uses: [P, Q, R]
    hints:
      - Multiply out $(a_k - b_k)(a_k - b_k)$ for one coordinate.
      - Sum each of the three terms separately, and name each sum.
    mistakes:
      - id: missing-factor
        answer: P - R + Q
        message: The product $a_k b_k$ is taken away once, but it arises twice.
      - id: missing-term
        answer: P + Q
        message: The two squares are there, but the products $a_k b_k$ are missing.
