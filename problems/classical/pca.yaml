title: Principal component analysis
difficulty: hard
topic: Unsupervised learning
module: Learning from tables
track: Classical models
order: 506
give_up: true

statement: |
  ## Goal

  Write `pca(X, k)`, which finds the $k$ perpendicular directions along which the data vary most.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One sample to a row, with $n \ge 2$ |
  | $X_c$ | | $(n, d)$ | $X$ with each column's mean subtracted |
  | $C$ | | $(d, d)$ | The covariance matrix |
  | $v_j$, $\lambda_j$ | | $(d,)$, number | A principal component, and the variance along it |
  | $k$ | `k` | integer | How many components to keep, from 1 to $\min(n - 1, d)$ |

  ## Background

  Features that rise and fall together make a cloud of samples that is long in some directions and
  thin in others. Describing each sample by its position along the long directions keeps most of
  the information in fewer numbers.

  Along a unit vector $v$ the data have variance $v^\top C v$. That is greatest when $v$ is the
  eigenvector of $C$ with the largest eigenvalue. The best direction perpendicular to it is the
  eigenvector with the second largest, and so on.

  ## The formula

  $$
  C = \frac{1}{n - 1} X_c^\top X_c, \qquad C v_j = \lambda_j v_j, \qquad \lVert v_j \rVert = 1,
  \qquad \lambda_1 > \lambda_2 > \dots
  $$

  You may use anything in `np.linalg`.

  ## Inputs

  `X` is a float array. Centre its columns, but do not rescale them.

  ## Return

  A tuple `(components, variances)`. `components` has shape $(k, d)$, with $v_1, \dots, v_k$ as its
  **rows**. `variances` has shape $(k,)$ and holds $\lambda_1, \dots, \lambda_k$, largest first.

  ## Edge cases

  - If $v_j$ is a component then so is $-v_j$. Either sign is accepted for each row, in the examples
    too.
  - There are at least two features, and there may be more features than samples.
  - The eigenvalues that you return differ from one another, and from the largest that you leave out.

function: pca

starter: |
  import numpy as np


  def pca(X, k):
      """Return the first k components as rows of unit length, and the variance along each."""
      raise NotImplementedError

solution: |
  import numpy as np


  def pca(X, k):
      centred = X - X.mean(axis=0)
      covariance = centred.T @ centred / (len(X) - 1)
      variances, vectors = np.linalg.eigh(covariance)
      largest = np.argsort(-variances)[:k]
      return vectors.T[largest], variances[largest]

check: |
  def check(got, expected, *arguments):
      (components, variances), (right_components, right_variances) = got, expected
      return np.allclose(variances, right_variances, rtol=1e-6, atol=1e-9) and all(
          any(np.allclose(sign * row, right, rtol=0, atol=1e-6) for sign in (1, -1))
          for row, right in zip(components, right_components)
      )

setup: |
  def cloud(rng, rows, columns, k):
      """Samples whose k largest variances stand apart from one another and from the rest."""
      while True:
          X = rng.normal(0, 2, (rows, columns)) + rng.integers(1, 6, columns)
          spreads = np.append(np.linalg.svd(X - X.mean(axis=0), compute_uv=False), 0)
          if (spreads[:k] - spreads[1 : k + 1]).min() > 0.03 * spreads[0] + 0.1:
              return X

examples:
  - call: pca(np.array([[1.0, 1.0], [4.0, 5.0], [7.0, 9.0]]), 1)
    note: The centred samples are $(-3, -4)$, $(0, 0)$ and $(3, 4)$. They lie at $-5$, 0 and 5 along
      the direction $(0.6, 0.8)$, so the variance is $(25 + 0 + 25) / 2$.
  - call: pca(np.array([[1.0, 0.0], [-1.0, 0.0], [0.0, 3.0], [0.0, -3.0]]), 2)
    note: The features are uncorrelated, with variances $2/3$ and $18/3$. The components are the two
      axes, with the second axis first.

tests:
  - name: the first component
    sizes: [3, 10, 80]
    smallest: 2
    generate: |
      def case(rng, size):
          return cloud(rng, size, 2 if size < 7 else 4, 1), 1
  - name: several components
    sizes: [6, 20, 60]
    smallest: 4
    generate: |
      def case(rng, size):
          d, k = (3, 2) if size < 20 else (5, 3)
          return cloud(rng, size, d, k), k
  - name: every component
    sizes: [5, 30]
    smallest: 4
    generate: |
      def case(rng, size):
          return cloud(rng, size, 3, 3), 3
  - name: more features than samples
    sizes: [5]
    smallest: 3
    generate: |
      def case(rng, size):
          return cloud(rng, size, size + 2, 2), 2

hints:
  - The components are eigenvectors of the covariance matrix, ranked by their eigenvalues.
  - '`np.linalg.eigh` suits a symmetric matrix. It lists the eigenvalues from smallest to largest,
    and gives the eigenvectors as columns.'
  - Centre the columns, form the covariance and decompose it. Find the positions of the $k$ largest
    eigenvalues, and use those positions to pick both the variances and the vectors.

mistakes:
  - id: not-centred
    replace:
      X - X.mean(axis=0): X
    message: Your components describe the spread about the origin, and not about the mean.
    hints: &centring
      - If every sample moves by the same amount, should the components change?
      - Without centring, the first component mostly points from the origin towards the cloud.
      - Subtract each column's mean first.
  - id: not-centred
    code: |
      import numpy as np

      def pca(X, k):
          _, spreads, components = np.linalg.svd(X)
          return components[:k], spreads[:k] ** 2 / (len(X) - 1)
    message: Your components describe the spread about the origin, and not about the mean.
    hints: *centring
  - id: divided-by-n
    replace:
      (len(X) - 1): len(X)
    message: Your directions are right, but your variances divide by $n$ and so are too small.
    hints: &divisor
      - What does the formula for $C$ divide by?
      - Centring uses up one degree of freedom, which the sample covariance allows for.
      - Divide by one less than the number of samples.
  - id: divided-by-n
    code: |
      import numpy as np

      def pca(X, k):
          _, spreads, components = np.linalg.svd(X - X.mean(axis=0))
          return components[:k], spreads[:k] ** 2 / len(X)
    message: Your directions are right, but your variances divide by $n$ and so are too small.
    hints: *divisor
  - id: smallest-first
    replace:
      np.argsort(-variances): np.argsort(variances)
    message: Your components begin with the direction in which the data vary least.
    hints:
      - In which order do `np.linalg.eigh` and `np.argsort` list their results?
      - Both go from smallest to largest, so the first $k$ are the least useful.
      - Reverse the order, for the values and the vectors alike, before you take $k$.
  - id: rows-for-columns
    replace:
      vectors.T[largest]: vectors[largest]
    message: Your variances are right, but your components are rows of the matrix of eigenvectors.
    hints:
      - In what NumPy returns, is an eigenvector a row or a column?
      - A row takes one coordinate from each eigenvector, and is not an eigenvector itself.
      - Select columns, and then turn them into rows.
  - id: features-rescaled
    replace:
      X - X.mean(axis=0): (X - X.mean(axis=0)) / X.std(axis=0)
    message: Your results are those of standardised data, in which every feature has the same
      spread.
    hints:
      - If every value in `X` doubles, what should happen to the variances?
      - Dividing by the standard deviations changes both the directions and the variances.
      - Subtract the means and leave the scales alone.
  - id: singular-values
    code: |
      import numpy as np

      def pca(X, k):
          _, spreads, components = np.linalg.svd(X - X.mean(axis=0))
          return components[:k], spreads[:k]
    message: Your directions are right, but you return singular values in place of variances.
    hints:
      - If every value in `X` doubles, what happens to a singular value, and to a variance?
      - A singular value is the root of the total squared distance along its direction.
      - Turn each one into a sum of squares, and divide as the covariance does.

alternatives:
  - |
    import numpy as np

    def pca(X, k):
        _, spreads, components = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
        return components[:k], spreads[:k] ** 2 / (len(X) - 1)
  - |
    import numpy as np

    def pca(X, k):
        values, vectors = np.linalg.eig(np.cov(X, rowvar=False))
        pairs = sorted(zip(values, vectors.T), key=lambda pair: -pair[0].real)[:k]
        return np.array([-vector for _, vector in pairs]), [value for value, _ in pairs]

explanation: |
  The covariance matrix is symmetric, so its eigenvectors are perpendicular and can serve as a new
  set of axes. In those axes the features are uncorrelated, and the variance along axis $j$ is
  $v_j^\top C v_j = \lambda_j$. The total variance is unchanged, so keeping the $k$ largest loses
  as little as any $k$ directions can.

  The samples' new coordinates are $X_c V^\top$, where $V$ holds the components as rows. Libraries
  often take the singular value decomposition of $X_c$ instead, which gives the same directions with
  $\lambda_j = s_j^2 / (n - 1)$ and measures small variances more accurately. The two routes may
  disagree about signs, because a line has no preferred end.

in_libraries: |
  scikit-learn's `PCA(k).fit(X)` also centres without rescaling, and divides by $n - 1$. The results
  are `components_`, one to a row, and `explained_variance_`. `np.cov` takes each row as a feature
  unless you pass `rowvar=False`.

follow_ups:
  - question: >-
      What share of the total variance do the first $k$ components keep?
    answer: >-
      The sum of their $k$ eigenvalues over the sum of all $d$. The denominator is also the sum of
      the features' variances, so the other eigenvalues need not be found.
  - question: >-
      One feature is converted from metres to millimetres. What happens to the first component?
    answer: >-
      That feature's variance grows a million times, so the first component will usually point
      almost straight along it. Standardise first when the features have unrelated units.

plot:
  title: The principal axes of a cloud
  x_label: first feature
  y_label: second feature
  caption: Each axis reaches two standard deviations to either side of the mean. The axes are
    perpendicular, though they look so only when both scales are equal.
  setup: |
    samples = np.random.default_rng(1).normal(size=(60, 2)) @ np.array([[2, 1.2], [-0.4, 0.7]]) + 5

    def axis(j):
        components, variances = pca(samples.copy(), 2)
        reach = 2 * np.sqrt(variances[j]) * np.asarray(components[j])
        return samples.mean(axis=0) + np.outer([-1, 1], reach * np.sign(reach[0]))
  series:
    - {label: samples, style: points, x: 'samples[:, 0]', y: 'samples[:, 1]'}
    - {label: first component, x: 'axis(0)[:, 0]', y: 'axis(0)[:, 1]'}
    - {label: second component, x: 'axis(1)[:, 0]', y: 'axis(1)[:, 1]'}
