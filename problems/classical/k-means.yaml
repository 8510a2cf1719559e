title: k-means clustering
difficulty: medium
topic: Unsupervised learning
module: Learning from tables
track: Classical models
order: 505
give_up: true

statement: |
  ## Goal

  Write `k_means(X, centres, steps)`, which finds groups in data that have no labels. The starting
  centres are given, so nothing is random.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x_i$ | `X[i]` | `X` is $(n, d)$ | A sample |
  | $\mu_j$ | `centres[j]` | `centres` is $(k, d)$ | The centre of cluster $j$, counting from 0 |
  | $c_i$ | | integer | The cluster to which sample $i$ belongs |
  | $T$ | `steps` | integer | How many times to move the centres, 0 or more |

  ## Background

  A good clustering keeps samples near their centres: it has a small
  $\sum_i \lVert x_i - \mu_{c_i} \rVert^2$, where the distance is Euclidean. If the centres were
  known, the best clusters would be easy to find, as would the best centres if the clusters were
  known. So k-means takes turns at the two easy problems.

  ## The formula

  One step **assigns** every sample to its nearest centre, and then **moves** every centre to the
  mean of its samples:

  $$
  c_i = \arg\min_j \lVert x_i - \mu_j \rVert, \qquad
  \mu_j \leftarrow \text{the mean of the } x_i \text{ with } c_i = j
  $$

  After `steps` steps, assign the samples once more, so that the labels match the final centres.

  ## Inputs

  `X` and `centres` are arrays of floats or integers. Do not change them.

  ## Return

  A tuple `(centres, labels)`: the final centres as a float array of shape $(k, d)$, in their
  original order, and each sample's nearest final centre as an integer array of shape $(n,)$.

  ## Edge cases

  - A centre with no samples stays where it is for that step.
  - A sample equally near to several centres goes to the one with the lowest index.
  - With `steps = 0` the centres do not move, but the samples are still labelled.

function: k_means
rules: [keep-inputs]

starter: |
  import numpy as np


  def k_means(X, centres, steps):
      """Return the centres after this many steps, and each sample's nearest final centre."""
      raise NotImplementedError

solution: |
  import numpy as np


  def nearest_centres(X, centres):
      offsets = X[:, None] - centres
      return np.sum(offsets**2, axis=2).argmin(axis=1)


  def k_means(X, centres, steps):
      centres = centres.astype(float)
      labels = nearest_centres(X, centres)
      for _ in range(steps):
          for cluster in np.unique(labels):
              centres[cluster] = X[labels == cluster].mean(axis=0)
          labels = nearest_centres(X, centres)
      return centres, labels

examples:
  - call: k_means(np.array([[0.0], [2.0], [7.0], [9.0]]), np.array([[0.0], [3.0]]), 1)
    note: The samples 2, 7 and 9 are nearest to the second centre, which moves to their mean of 6.
      In the final assignment, the sample at 2 is nearer to the first centre.
  - call: k_means(np.array([[0.0], [2.0], [7.0], [9.0]]), np.array([[0.0], [3.0]]), 2)
    note: A second step moves the centres to $(0 + 2) / 2$ and $(7 + 9) / 2$, where they settle.
  - call: k_means(np.array([[0.0, 0.0], [2.0, 4.0]]), np.array([[9.0, 9.0], [1.0, 1.0]]), 1)
    note: Both samples choose the second centre. The first has none, and stays at $(9, 9)$.

tests:
  - name: scattered samples
    sizes: [4, 10, 25, 50, 80]
    smallest: 3
    generate: |
      def is_clear(X, centres, steps):
          """No sample is ever so nearly between two centres that rounding could decide."""
          for _ in range(steps + 1):
              distances = np.linalg.norm(X[:, None] - centres, axis=2)
              if np.diff(np.sort(distances)[:, :2]).min() < 1e-6:
                  return False
              groups = [X[distances.argmin(axis=1) == j] for j in range(len(centres))]
              centres = np.array([g.mean(0) if len(g) else c for g, c in zip(groups, centres)])
          return True

      def case(rng, size):
          k, d = (2, 2) if size < 7 else (3, 2) if size < 50 else (5, 3)
          steps = {25: 2, 50: 1, 80: 4}.get(size) or int(rng.integers(1, 4))
          while True:
              X = rng.normal(0, 3, (size, d))
              if is_clear(X, X[:k], steps):
                  return X, X[:k].copy(), steps
  - name: separate groups of integers, and more steps than they need
    sizes: [5, 20]
    smallest: 3
    generate: |
      def case(rng, size):
          X = rng.integers(0, 4, (size, 2)) + 10 * (np.arange(size) % 2)[:, None]
          return X, np.array([[9, 8], [4, 5]]), 6
  - name: a centre with no samples
    sizes: [3, 12]
    smallest: 2
    generate: |
      def case(rng, size):
          centres = rng.permutation(np.array([[20.0, 30.0], [1.0, 1.0]]))
          return rng.uniform(1, 5, (size, 2)), centres, 2
  - name: a single cluster
    sizes: [6]
    generate: |
      def case(rng, size):
          return rng.normal(size=(size, 2)), rng.normal(size=(1, 2)), 1
  - name: no steps, and samples midway between centres
    sizes: [8]
    generate: |
      def case(rng, size):
          X = np.array([1.0, *rng.integers(0, 5, size - 1)])[:, None]
          return X, rng.permutation(np.array([[0.0], [2.0], [4.0]])), 0

probes:
  - k_means(np.array([[0.0, 0.0]]), np.array([[0.0, 3.0], [2.0, 2.0]]), 0)
  - k_means(np.array([[1.0, 1.0], [5.0, 1.0]]), np.array([[4.0, 1.0], [-1.0, 3.0]]), 1)

hints:
  - Assigning and moving are separate jobs. The first is needed again at the end, so it makes a good
    helper function.
  - Subtracting an array of shape $(k, d)$ from one of shape $(n, 1, d)$ gives every sample's offset
    from every centre. A Boolean mask picks out one cluster's rows.
  - Make a float copy of the centres. In each step, label the samples and replace each centre that
    has any by their mean. Label the samples again before you return.

mistakes:
  - id: stale-labels
    replace:
      "        labels = nearest_centres(X, centres)\n": ''
      "        for cluster in": "        labels = nearest_centres(X, centres)\n        for cluster
      in"
    message: >-
      Your centres are right, but your labels date from before the centres last moved, as those of
      SciPy's `kmeans2` do.
    hints:
      - Can moving the centres change which one is nearest to a sample?
      - The labels that you return are those that the last step began with.
      - Assign the samples once more after the loop.
  - id: empty-cluster
    replace:
      np.unique(labels): range(len(centres))
    message: A centre with no samples becomes `nan`, which spoils the assignments after it.
    hints:
      - What is the mean of no rows at all?
      - Every centre is replaced by a mean, whether or not it has any samples.
      - Leave a centre alone when its cluster is empty.
  - id: empty-cluster-at-origin
    replace:
      "        for cluster in": "        centres = np.zeros(centres.shape)\n        for cluster in"
    message: A centre with no samples jumps to the origin, where it should stay still.
    hints:
      - What do your new centres hold before any means are stored in them?
      - An empty cluster is skipped, so it keeps a starting value of zero.
      - Begin each update from the current centres.
  - id: wrong-axis
    replace:
      .mean(axis=0): .mean()
    message: All the coordinates of each moved centre are the same number.
    hints:
      - What shape should the mean of a cluster have?
      - Without an axis, the mean pools all the features, and that one number fills the row.
      - Average over the samples only.
  - id: integer-array
    replace:
      centres.astype(float): centres.copy()
    message: Float inputs work, but centres that start as integers lose the fractions of their
      means.
    hints:
      - What does an integer array hold after you store 2.5 in it?
      - A copy keeps the type of the original, and so does `np.zeros_like`.
      - Convert the centres to floats at the start.
  - id: manhattan-distance
    replace:
      offsets**2: np.abs(offsets)
    message: Your samples choose centres by the sum of absolute differences, not in a straight line.
    hints:
      - Which is nearer to the origin, $(0, 3)$ or $(2, 2)$?
      - The differences are added without being squared, or the root is taken before the sum.
      - Add up the squared differences.
  - id: never-reassigned
    replace:
      range(steps): range(min(steps, 1))
    message: The first step is right, but the later steps move nothing.
    hints:
      - Which centres does your second step measure distances to?
      - The loop ends after one step, or keeps using the first assignment.
      - Assign the samples afresh in every step, using the latest centres.
  - id: empty-cluster-relocated
    replace:
      '        for cluster in': |2-
                far = np.argsort(-np.sum((X - centres[labels]) ** 2, axis=1))
                empty = np.setdiff1d(range(len(centres)), labels)[: len(X)]
                labels[far[: len(empty)]] = empty
                for cluster in
    message: >-
      A centre with no samples moves to a sample that is far from its own centre, as in
      scikit-learn. Here it stays where it is.
    hints:
      - What does the statement say about a centre with no samples?
      - Moving it is a useful repair, but it leads to different clusters.
      - Leave a centre alone when its cluster is empty.

alternatives:
  - |
    import math
    import numpy as np

    def k_means(X, centres, steps):
        centres = list(centres)

        def nearest(x):
            return min(range(len(centres)), key=lambda j: math.dist(x, centres[j]))

        for _ in range(steps):
            groups = [[] for _ in centres]
            for x in X:
                groups[nearest(x)].append(x)
            centres = [sum(g) / len(g) if g else c for g, c in zip(groups, centres)]
        return np.array(centres), [nearest(x) for x in X]
  - |
    import numpy as np

    def k_means(X, centres, steps):
        def assign(centres):
            return ((centres**2).sum(1) - 2 * X @ centres.T).argmin(1)

        for _ in range(steps):
            members = np.eye(len(centres))[assign(centres)]
            sizes = members.sum(0)[:, None]
            moved = np.where(sizes > 0, members.T @ X / np.maximum(sizes, 1), centres)
            if np.array_equal(moved, centres):
                break
            centres = moved
        return centres, assign(centres)

equivalent:
  - mutant: return np.mean(offsets**2, axis=2).argmin(axis=1)
    reason: Dividing every distance by the same number keeps their order.

explanation: |
  Neither half of a step can raise the total squared distance. Assigning gives each sample its best
  centre, and the mean is the point with the least squared distance to a cluster's samples. There
  are only finitely many ways to group the samples, so the process must settle.

  It settles where a step changes nothing. That place depends on the start, and need not be the best
  clustering, or even a local minimum when a sample is tied between two centres. In practice k-means
  is run several times from centres that are well spread out, and the result with the least total is
  kept.

in_libraries: |
  scikit-learn's `KMeans(k, init=centres, n_init=1, max_iter=steps, tol=0)` takes the same steps,
  except that it moves an empty cluster's centre to a sample that is far from its own. SciPy's
  `kmeans2` leaves such a centre still, but returns the labels from before the last move.

follow_ups:
  - question: >-
      Place four samples and two centres so that k-means settles on a plainly poor clustering.
    answer: >-
      Put the samples at $(\pm 5, \pm 1)$ and the centres at $(0, 1)$ and $(0, -1)$. Each centre is
      already the mean of its two samples, so nothing moves. The total is 100, where splitting left
      from right gives 4.
  - question: >-
      Why can you not choose $k$ by minimising the total squared distance?
    answer: >-
      The best total never rises as $k$ grows, and it is 0 once every sample has a centre of its
      own. Look for the $k$ at which the gains become small, or judge the clusters by what they are
      for.

symbols:
  - name: n
    spellings: [N]
    domain: count
  - name: x
    indexed: n
  - name: \mu
    spellings: [m, c]

steps:
  - id: derivative
    title: The cost of one cluster
    prompt: A cluster holds $n$ numbers $x_i$, and its cost is $\sum_i (x_i - \mu)^2$. Differentiate
      the cost in $\mu$.
    answer: 2 * sum(mu - x_i)
    hints:
      - Differentiate one term, and then add the terms up.
      - The square gives twice what is inside it, times the derivative of what is inside it.
      - When $\mu$ rises by 1, each $x_i - \mu$ falls by 1.
    mistakes:
      - id: missing-chain-rule
        answer: 2 * sum(x_i - mu)
        message: The square is differentiated, but not the difference inside it.
  - id: centre
    title: The best centre
    prompt: Set the derivative to zero and solve for $\mu$.
    answer: sum(x_i) / n
    hints:
      - Split the sum into two sums.
      - Adding up $\mu$ over the samples gives $n \mu$.
      - Move the other sum across, and divide.

plot:
  title: How three centres find three groups
  x_label: first feature
  y_label: second feature
  caption: All the centres start in one corner. Each path shows where one of them is after each
    step.
  setup: |
    groups = np.array([[0, 0], [6, 1], [3, 6]]).repeat(15, axis=0)
    samples = groups + np.random.default_rng(0).normal(0, 0.8, groups.shape)

    def path(centre, axis):
        start = np.array([[-2.0, -1.0], [0.5, -1.5], [-1.5, 0.5]])
        return [k_means(samples, start.copy(), steps)[0][centre][axis] for steps in range(5)]
  series:
    - {label: samples, style: points, x: 'samples[:, 0]', y: 'samples[:, 1]'}
    - {label: centre 0, style: path, x: 'path(0, 0)', y: 'path(0, 1)'}
    - {label: centre 1, style: path, x: 'path(1, 0)', y: 'path(1, 1)'}
    - {label: centre 2, style: path, x: 'path(2, 0)', y: 'path(2, 1)'}
