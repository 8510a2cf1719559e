title: Standardising features
difficulty: easy
topic: Preprocessing
module: Learning from tables
track: Classical models
order: 501
give_up: true

statement: |
  ## Goal

  Write `standardise(X_train, X_test)`, which puts every feature on the same scale and learns that
  scale from the training data alone.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X_train` | $(n, d)$ | The training samples, one to a row |
  | | `X_test` | $(m, d)$ | New samples with the same features |
  | $\mu_j$, $\sigma_j$ | | numbers | The mean and standard deviation of column $j$ of `X_train` |

  ## Background

  A distance between two houses that adds square metres to numbers of bedrooms is nearly all square
  metres. Standardising replaces each value by the number of standard deviations that it lies above
  its column's mean, so the units no longer matter.

  The means and standard deviations are part of the model. New samples go through the very same
  transformation, or a given value would mean one thing in training and another afterwards.

  ## The formula

  $$
  \mu_j = \frac{1}{n} \sum_{i=1}^{n} X_{ij}, \qquad
  \sigma_j = \sqrt{\frac{1}{n} \sum_{i=1}^{n} (X_{ij} - \mu_j)^2}, \qquad
  z = \frac{x - \mu_j}{\sigma_j}
  $$

  Here $x$ is any entry of column $j$, in either array. The variance divides by $n$, not $n - 1$.

  ## Inputs

  Two arrays of floats or integers, each with at least one row. Do not change them.

  ## Return

  A tuple `(Z_train, Z_test)` of float arrays, with shapes $(n, d)$ and $(m, d)$.

  ## Edge cases

  A training column may hold one value throughout. In the tests that value is a whole number, so
  $\sigma_j$ is exactly 0. Use 1 in its place: the column is centred but not scaled, in both
  arrays. Add no epsilon, since other columns may have a real spread as small as
  $10^{-12}$.

function: standardise
rules: [keep-inputs]

starter: |
  import numpy as np


  def standardise(X_train, X_test):
      """Return both arrays, scaled by the training columns' means and standard deviations."""
      raise NotImplementedError

solution: |
  import numpy as np


  def standardise(X_train, X_test):
      mean = X_train.mean(axis=0)
      spread = X_train.std(axis=0)
      scale = np.where(spread == 0, 1, spread)
      Z_train = (X_train - mean) / scale
      Z_test = (X_test - mean) / scale
      return Z_train, Z_test

setup: |
  def varied_columns(rng, rows, columns):
      while True:
          X = rng.normal(0, 2, (rows, columns)) + rng.integers(-5, 6, columns)
          if X.std(axis=0).min() > 0.1:
              return X

examples:
  - call: standardise(np.array([[1.0, 10.0], [3.0, 50.0]]), np.array([[4.0, 20.0]]))
    note: The means are 2 and 30, and the standard deviations 1 and 20. The new sample becomes
      $(4 - 2) / 1$ and $(20 - 30) / 20$.
  - call: standardise(np.array([[5.0], [5.0]]), np.array([[7.0]]))
    note: The column is constant, so its scale is 1 and the new value becomes $7 - 5$.

tests:
  - name: features with different means
    sizes: [2, 5, 20, 80]
    smallest: 2
    generate: |
      def case(rng, size):
          d = 2 if size in (3, 4) else 3
          return varied_columns(rng, size, d), varied_columns(rng, size // 2 + 1, d)
  - name: very large and very small scales
    sizes: [6, 25]
    smallest: 2
    generate: |
      def case(rng, size):
          scales = np.array([1e-5, 1e4])
          return varied_columns(rng, size, 2) * scales, varied_columns(rng, 3, 2) * scales
  - name: a tiny spread that is real
    sizes: [5]
    smallest: 2
    generate: |
      def case(rng, size):
          return varied_columns(rng, size, 2) * 1e-11, varied_columns(rng, 2, 2) * 1e-11
  - name: one new sample
    sizes: [9]
    smallest: 2
    generate: |
      def case(rng, size):
          return varied_columns(rng, size, 2), rng.normal(size=(1, 2))
  - name: a constant training column
    sizes: [3, 12]
    smallest: 2
    generate: |
      def case(rng, size):
          X = varied_columns(rng, size, 2)
          X[:, rng.integers(2)] = rng.integers(2, 9)
          return X, varied_columns(rng, 2, 2)
  - name: arrays of integers
    sizes: [7]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.integers(0, 20, (size, 2)), rng.integers(0, 20, (3, 2))

hints:
  - There is one mean and one standard deviation for each feature, and both come from the training
    rows.
  - Reducing along `axis=0` gives one number for each column, which broadcasts over the rows of
    either array.
  - Find the training means and standard deviations, and replace any zero among the latter. Then
    apply the same subtraction and division to both arrays.

mistakes:
  - id: test-scaled-by-itself
    replace:
      (X_test - mean) / scale: (X_test - X_test.mean(0)) / np.where(X_test.std(0), X_test.std(0), 1)
    message: The training data are right, but the new samples are scaled by their own statistics.
    hints:
      - What does your code turn a single new sample into, whatever its values?
      - The two arrays go through different transformations, so they cannot be compared.
      - Compute the statistics once, from the training data, and use them for both.
  - id: test-data-leaked
    replace:
      X_train.mean(: np.vstack([X_train, X_test]).mean(
      X_train.std(: np.vstack([X_train, X_test]).std(
    message: Your means and standard deviations come from both arrays together.
    hints:
      - Should the scaled training data depend on which new samples turn up?
      - Pooling the arrays lets the test data leak into training.
      - Compute the statistics from the training rows alone.
  - id: sample-deviation
    replace:
      std(axis=0): std(axis=0, ddof=1)
    message: >-
      Your values are too close to zero, as though the variance divided by $n - 1$. That is the
      default in pandas and PyTorch, but this page divides by $n$.
    hints:
      - What is the standard deviation of the values 1 and 3, by the formula on this page?
      - The sample standard deviation is larger than the one asked for.
      - Divide the sum of squares by the number of rows.
  - id: divided-by-variance
    replace:
      X_train.std(: X_train.var(
    message: You divide by each column's variance, so the result still depends on the units.
    hints:
      - If a feature is in metres, what are the units of its variance?
      - The variance is the square of the spread.
      - Take its root before you divide.
  - id: wrong-axis
    replace:
      (axis=0): ()
    message: One mean and one standard deviation are used for the whole array.
    hints:
      - How many means should there be?
      - Without an axis, NumPy pools all the features.
      - Reduce over the rows, which leaves one number for each column.
  - id: constant-column
    replace:
      np.where(spread == 0, 1, spread): spread
    message: Columns that vary are right, but a constant one is divided by zero.
    hints:
      - What is the standard deviation of 5, 5 and 5?
      - Dividing by it gives `nan` in the training data and `inf` in the new samples.
      - Replace the zeros among the standard deviations before you divide.
  - id: constant-column-erased
    replace:
      np.where(spread == 0, 1, spread): np.where(spread == 0, np.inf, spread)
    message: A column that was constant in training becomes 0 in the new samples too.
    hints:
      - If a column was always 5 in training, what should a new 7 become?
      - The column is set to zero, where it should only be centred.
      - Subtract its mean as usual, and divide by 1.
  - id: wrong-epsilon
    replace:
      np.where(spread == 0, 1, spread): [spread + 1e-16, spread + 1e-5]
    message: A tiny number stands in for a standard deviation of zero, so new values in a constant
      column become enormous.
    hints:
      - If a column was always 5 in training, what does your code make of a 7?
      - An epsilon prevents the division by zero, but magnifies any difference from the mean.
      - Use a scale of 1 for constant columns, and leave the other scales exact.

alternatives:
  - |
    import statistics
    import numpy as np

    def standardise(X_train, X_test):
        train, test = X_train.astype(float), X_test.astype(float)
        for j, column in enumerate(X_train.T.tolist()):
            mean, deviation = statistics.fmean(column), statistics.pstdev(column) or 1
            train[:, j] = (train[:, j] - mean) / deviation
            test[:, j] = (test[:, j] - mean) / deviation
        return train, test
  - |
    import numpy as np

    def standardise(X_train, X_test):
        n = len(X_train)
        centred = np.vstack([X_train, X_test]) - X_train.sum(0) / n
        variance = (centred[:n] ** 2).sum(0) / n
        variance[variance == 0] = 1
        return np.split(centred * variance**-0.5, [n])

explanation: |
  Subtracting the mean moves a column's centre to 0, and dividing by the standard deviation makes
  its variance 1. That holds exactly for the training data and only roughly for new samples, as it
  should: a new sample that is unusually large must still look unusually large to the model.

  Methods that measure distances, penalise weights or follow gradients all depend on the scale of
  the features. Decision trees use only their order, and do not.

  Real data need one more precaution. A column that is always 0.1 can have a computed standard
  deviation near `1e-17`, so libraries treat any spread as small as the rounding error as zero.

in_libraries: |
  scikit-learn's `StandardScaler().fit(X_train)` learns the same statistics, with a scale of 1 for a
  constant column, and `transform` applies them. NumPy's `std` divides by $n$, but those of pandas
  and PyTorch divide by $n - 1$ unless told otherwise.

follow_ups:
  - question: >-
      In cross-validation, should you standardise before or after splitting into folds?
    answer: >-
      After. Compute the statistics from each fold's training part alone. Otherwise the held-out
      samples help to shape the model that they are meant to test.
  - question: >-
      What does one extreme outlier do to the other values in its column? What could you use in
      place of the mean and the standard deviation?
    answer: >-
      It inflates the standard deviation, so the other values are squeezed together. The median and
      the interquartile range hardly notice it, and scikit-learn's `RobustScaler` uses those.
