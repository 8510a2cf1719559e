title: k nearest neighbours
difficulty: medium
topic: Classification
module: Learning from tables
track: Classical models
order: 504
give_up: true

statement: |
  ## Goal

  Write `knn_predict(X, y, queries, k)`, which labels each new point by a vote among the training
  samples closest to it.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x_i$ | `X[i]` | `X` is $(n, d)$ | A training sample |
  | $y_i$ | `y[i]` | `y` is $(n,)$ | Its label, an integer that is 0 or more |
  | $q$ | a row of `queries` | `queries` is $(m, d)$ | A point to classify |
  | $k$ | `k` | integer | How many neighbours vote, from 1 to $n$ |

  ## Background

  This classifier has no training step. It keeps the data, and assumes that points which lie close
  together tend to share a label. With $k = 1$ it follows every sample, including the mislabelled
  ones. A larger $k$ outvotes that noise, but blurs the finer detail.

  ## The formula

  The distance from a query to a sample is Euclidean:

  $$
  \lVert q - x_i \rVert = \sqrt{\sum_{j=1}^{d} (q_j - x_{ij})^2}
  $$

  For each query, take the $k$ samples at the smallest distances. Each casts one vote for its own
  label, and the label with the most votes wins.

  ## Inputs

  `X` and `queries` are float arrays, and `y` is an integer array. The labels need not be
  consecutive. Use the features as they are, without rescaling.

  ## Return

  An integer array of shape $(m,)$, with one label for each query.

  ## Edge cases

  - Of samples at the same distance, the one that comes **earlier** in `X` counts as nearer. NumPy's
    default sort does not promise to keep equal values in their order.
  - Of labels with the same number of votes, the **smallest** wins.
  - A sample that coincides with the query is a neighbour like any other.

function: knn_predict

starter: |
  import numpy as np


  def knn_predict(X, y, queries, k):
      """Return the commonest label among each query's k nearest samples, with shape (m,)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def knn_predict(X, y, queries, k):
      predictions = []
      for query in queries:
          distances = np.sum((X - query) ** 2, axis=1)
          nearest = np.argsort(distances, kind="stable")[:k]
          votes = y[nearest]
          predictions.append(np.bincount(votes).argmax())
      return np.array(predictions)

setup: |
  def scattered(rng, samples, queries, d):
      """Samples and queries such that no query is equally far from two samples."""
      while True:
          X, Q = rng.normal(0, 2, (samples, d)), rng.normal(0, 2, (queries, d))
          if (np.diff(np.sort(np.linalg.norm(Q[:, None] - X, axis=2))) > 1e-9).all():
              return X, Q

examples:
  - call: knn_predict(np.array([[0.0], [2.0], [3.0], [9.0]]), np.array([0, 1, 1, 0]),
      np.array([[0.5]]), 3)
    note: The distances are 0.5, 1.5, 2.5 and 8.5. The three nearest samples vote 0, 1 and 1.
  - call: knn_predict(np.array([[0.0, 3.0], [2.0, 2.0]]), np.array([4, 7]),
      np.array([[0.0, 0.0]]), 1)
    note: The distances are 3 and $\sqrt{8} \approx 2.83$, so the second sample is the nearer.
  - call: knn_predict(np.array([[1.0], [2.0], [6.0]]), np.array([5, 2, 5]), np.array([[0.0]]), 2)
    note: The labels 5 and 2 have one vote each, so the smaller label wins.

tests:
  - name: several classes
    sizes: [5, 12, 30, 60]
    smallest: 3
    generate: |
      def case(rng, size):
          X, queries = scattered(rng, size, 2 if size < 6 else 25, 2 if size < 20 else 4)
          return X, rng.integers(0, 3, size), queries, 3 if size < 20 else 7
  - name: one neighbour, and labels that are not consecutive
    sizes: [4, 25]
    smallest: 2
    generate: |
      def case(rng, size):
          X, queries = scattered(rng, size, 1 if size < 5 else 20, 2)
          return X, 3 * rng.permutation(size) + 2, queries, 1
  - name: every sample votes
    sizes: [9]
    smallest: 3
    generate: |
      def case(rng, size):
          X, queries = scattered(rng, size, 2, 1)
          return X, rng.integers(0, 3, size), queries, size
  - name: tied votes
    sizes: [4, 20]
    smallest: 2
    generate: |
      def case(rng, size):
          X, queries = scattered(rng, size, 2 if size < 5 else 20, 1)
          return X, 5 * rng.permutation(size), queries, 2
  - name: tied distances
    sizes: [4, 30, 60, 90]
    smallest: 2
    generate: |
      def case(rng, size):
          places = size // 6 + 2
          X = 2.0 * rng.integers(0, places, (size, 1))
          queries = np.arange(2.0 * places - 1)[:, None]
          return X, rng.permutation(size), queries, 1 if size < 50 else 3
  - name: queries that are training samples
    sizes: [10]
    smallest: 2
    generate: |
      def case(rng, size):
          X = rng.permutation(size)[:, None] * 2.0
          return X, rng.permutation(size), X[:3], 1

probes:
  - knn_predict(np.arange(40.0)[:, None] ** 2 % 11, np.arange(40), np.arange(10.0)[:, None], 1)

hints:
  - Each query is a separate problem in three parts, which are to measure, to select and to count.
  - '`np.argsort` gives positions from nearest to farthest, and `kind="stable"` keeps ties in their
    order. `np.bincount` counts labels, and `argmax` takes the first of equal counts.'
  - For each query, find its distance to every sample, keep the positions of the first $k$, look up
    their labels and choose the commonest.

mistakes:
  - id: manhattan-distance
    replace:
      (X - query) ** 2: np.abs(X - query)
    message: Your neighbours are the nearest by the sum of absolute differences, not in a straight
      line.
    hints:
      - Which is nearer to the origin, $(0, 3)$ or $(2, 2)$?
      - The differences are added without being squared, or the root is taken before the sum.
      - Square each difference, and add the squares before taking any root.
  - id: sum-then-square
    replace:
      np.sum((X - query) ** 2, axis=1): np.sum(X - query, axis=1).round(9) ** 2
    message: Differences of opposite sign cancel in your distances. Are they added before being
      squared?
    hints:
      - How far is $(5, -5)$ from the origin, by your code?
      - The square is applied to the total, and not to each feature's difference.
      - Square first, and add afterwards.
  - id: farthest-neighbours
    replace:
      '[:k]': '[-k:]'
    message: The samples that vote are the $k$ farthest from the query.
    hints:
      - In which order does `np.argsort` arrange the distances?
      - The end of the sorted order holds the largest distances.
      - Take the neighbours from the other end.
  - id: nearest-skipped
    replace:
      '[:k]': '[1:k + 1]'
    message: The very nearest sample is left out of each vote.
    hints:
      - Is the query always one of the training samples?
      - Skipping the first position suits comparing a data set with itself, which this is not.
      - Start from the very nearest sample.
  - id: vote-tie-to-nearest
    replace:
      np.bincount(votes).argmax(): max(votes, key=list(votes).count)
    message: >-
      Clear majorities are right, but a tied vote goes to whichever of the tied labels has the
      nearest sample.
    hints:
      - Which label does the statement choose when two have the same number of votes?
      - '`Counter.most_common` and `max` both keep whichever tied label they met first.'
      - Go through the candidate labels from smallest to largest.
  - id: distance-tie-by-label
    replace:
      np.argsort(distances, kind="stable"): np.lexsort((y, distances))
    message: When samples are equally far away, you prefer the one with the smaller label.
    hints:
      - How does Python order two pairs whose first items are equal?
      - Sorting pairs of distance and label lets the label break ties.
      - Sort by distance alone, with a sort that keeps the original order.
  - id: unstable-sort
    replace:
      ', kind="stable"': ''
    message: When samples are equally far away, the earlier one is not always the one that you keep.
    hints:
      - In what order does `np.argsort` leave equal values?
      - Its default method is free to shuffle them.
      - Ask for a stable sort.
  - id: labels-averaged
    replace:
      np.bincount(votes).argmax(): round(votes.mean())
    message: You average the neighbours' labels, which can give a label that none of them has.
    hints:
      - What should three neighbours labelled 0, 0 and 2 decide?
      - Labels are names, and a class in between two others means nothing.
      - Count the votes for each label.

alternatives:
  - |
    import math

    def knn_predict(X, y, queries, k):
        def predict(query):
            order = sorted(range(len(X)), key=lambda i: math.dist(X[i], query))
            votes = [y[i] for i in order[:k]]
            return max(sorted(set(votes)), key=votes.count)

        return [predict(query) for query in queries]
  - |
    import numpy as np

    def knn_predict(X, y, queries, k):
        distances = (X**2).sum(1) - 2 * queries @ X.T + (queries**2).sum(1, keepdims=True)
        votes = y[distances.argsort(axis=1, kind="mergesort")[:, :k]]
        classes = np.unique(y)
        return classes[(votes[:, :, None] == classes).sum(axis=1).argmax(axis=1)]

equivalent:
  - mutant: distances = np.mean((X - query) ** 2, axis=1)
    reason: Dividing every distance by the same number keeps their order.

explanation: |
  The square root does not change which samples are nearest, so the solution leaves it out. A stable
  sort settles ties in distance. `np.bincount` lists the counts in order of label and `argmax` takes
  the first of the largest, which settles ties in the vote.

  All the cost falls at prediction time, when each query is compared with all $n$ samples. The
  method is also only as good as its distance. A feature with large units drowns the others, and
  with hundreds of features all the samples tend to be about equally far away.

in_libraries: |
  scikit-learn's `KNeighborsClassifier(n_neighbors=k)` uses the same distance, and also gives a tied
  vote to the smallest label. It does not promise to keep the earlier of two samples at the same
  distance. With `weights="distance"`, nearer samples count for more.

follow_ups:
  - question: >-
      What is the accuracy on the training data when $k = 1$? What is predicted when $k = n$?
    answer: >-
      With $k = 1$ it is 100%, since each sample is its own nearest neighbour, unless identical
      samples have different labels. With $k = n$ every query gets the commonest label.
  - question: >-
      Does an odd $k$ prevent tied votes when there are three classes?
    answer: >-
      No. Three neighbours can vote 1, 1, 1, and five can vote 2, 2, 1. An odd $k$ rules out ties
      only between two classes.

plot:
  title: Predictions along one feature
  x_label: feature
  y_label: label
  caption: One neighbour carves out an island for each stray sample. Five neighbours outvote them.
  setup: |
    x = np.arange(14.0)
    labels = np.array([0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1])
    grid = np.linspace(0.05, 12.95, 130)
  series:
    - {label: samples, style: points, x: x, y: labels}
    - {label: k = 1, x: grid, y: 'knn_predict(x[:, None], labels, grid[:, None], 1)'}
    - {label: k = 5, x: grid, y: 'knn_predict(x[:, None], labels, grid[:, None], 5)'}
