title: The best split by Gini impurity
difficulty: medium
topic: Decision trees
module: Learning from tables
track: Classical models
order: 507
give_up: true

statement: |
  ## Goal

  A decision tree grows by finding the question "is this feature at most that value?" which best
  separates the classes. Write `gini(y)`, which measures how mixed some labels are, and
  `best_split(X, y)`, which finds the question.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One sample to a row |
  | $y$ | `y` | $(n,)$ | The labels, integers that are 0 or more |
  | $p_c$ | | number | The share of a group's labels that equal $c$ |
  | $j$, $t$ | | integer, number | A column of $X$, counting from 0, and a threshold |
  | $y_L$, $y_R$ | | $(n_L,)$, $(n_R,)$ | The labels where $X_{ij} \le t$, and the rest |

  ## Background

  Draw two labels from a group at random, replacing the first. The chance that they differ is the
  group's **Gini impurity**, which is 0 when all its labels agree. A split is judged by the
  impurities of its two sides, with each side weighted by its share of the samples.

  ## The formula

  $$
  G(y) = 1 - \sum_c p_c^2, \qquad
  \text{impurity}(j, t) = \frac{n_L}{n} \, G(y_L) + \frac{n_R}{n} \, G(y_R)
  $$

  The candidate thresholds for a column are the **midpoints** between its neighbouring distinct
  values, in sorted order. The best split has the lowest impurity of all the candidates in all the
  columns.

  ## Inputs

  `X` is a float array, and `y` is an integer array that is never empty. There may be any number of
  classes, and their labels need not be consecutive.

  ## Return

  `gini` returns a float. `best_split` returns a tuple `(feature, threshold, impurity)`: $j$, $t$
  and the weighted impurity of that split.

  ## Edge cases

  - If several splits are equally good, any of them is accepted.
  - Values may repeat. A constant column has no candidates, but at least one column has some.
  - Return a best split even when it is no improvement on leaving the samples together.

starter: |
  import numpy as np


  def gini(y):
      """Return the Gini impurity of an array of labels."""
      raise NotImplementedError


  def best_split(X, y):
      """Return the feature, the threshold and the weighted impurity of a best split."""
      raise NotImplementedError

solution: |
  import numpy as np


  def gini(y):
      shares = np.bincount(y) / len(y)
      return float(1 - np.sum(shares**2))


  def best_split(X, y):
      splits = []
      for feature, column in enumerate(X.T):
          values = np.unique(column)
          for threshold in (values[:-1] + values[1:]) / 2:
              left, right = y[column <= threshold], y[column > threshold]
              impurity = (len(left) * gini(left) + len(right) * gini(right)) / len(y)
              splits.append((feature, float(threshold), impurity))
      return min(splits, key=lambda split: split[2])

parts:
  - id: gini
    points: 1
    function: gini
    examples:
      - call: gini(np.array([0, 0, 1, 2]))
        note: $1 - (0.5^2 + 0.25^2 + 0.25^2) = 0.625$.
    tests:
      - name: the impurity of some labels
        sizes: [2, 7, 40]
        call: gini(y)
        generate: |
          def case(rng, size):
              return {"y": rng.choice([0, 1, 4, 7], size)}
      - name: the impurity of a single class
        sizes: [5]
        call: gini(y)
        generate: |
          def case(rng, size):
              return {"y": np.full(size, rng.integers(0, 4))}
    hints:
      - The impurity depends only on each class's share of the labels.
      - '`np.unique` and `np.bincount` can both count the labels.'
      - Turn the counts into shares, add up their squares, and subtract that from 1.
    mistakes:
      - id: two-classes-only
        replace:
          np.bincount(y) / len(y): np.array([np.mean(y == 1), np.mean(y != 1)])
        message: Labels of 0 and 1 work, but other classes are not told apart.
        hints:
          - What is the impurity of the labels 0, 2 and 5?
          - Only two shares are computed, however many classes there are.
          - Count each distinct label that is present.
      - id: purity-not-impurity
        replace:
          1 - np.sum(shares**2): np.sum(shares**2)
        message: Your `gini` gives the chance that two labels agree, so a pure group scores highest.
        hints:
          - What should a group with only one class score?
          - The sum of the squared shares measures purity.
          - Turn it into the chance that the two labels differ.

  - id: best-split
    points: 3
    function: best_split
    examples:
      - call: best_split(np.array([[1.0], [2.0], [4.0], [6.0], [7.0]]), np.array([0, 0, 1, 1, 0]))
        note: The candidates are 1.5, 3, 5 and 6.5. At 3 the left side is pure and the right has
          impurity $4/9$, which gives $3/5 \times 4/9 = 4/15$. The others give $2/5$, $7/15$ and $2/5$.
      - call: best_split(np.array([[1.0, 8.0], [2.0, 3.0], [3.0, 8.0]]), np.array([1, 0, 1]))
        note: The second column has one candidate, $(3 + 8) / 2$, and it leaves both sides pure.
    tests:
      - name: several features and classes
        check: &any-best-split |
          def check(got, expected, X, y):
              feature, threshold, impurity = got
              if feature not in range(X.shape[1]):
                  return False
              column = X[:, int(feature)]
              values = np.unique(column)
              if not np.isclose(threshold, (values[:-1] + values[1:]) / 2, rtol=1e-6).any():
                  return False
              sides = y[column <= threshold], y[column > threshold]
              purity = sum(np.sum(np.bincount(side) ** 2) / len(side) for side in sides)
              return np.allclose([impurity, 1 - purity / len(y)], expected[2], rtol=1e-6)
        sizes: [4, 9, 12, 18]
        smallest: 3
        generate: |
          def case(rng, size):
              d = 1 if size < 5 else 2 if size < 10 else 3
              X = np.column_stack([rng.choice(10 * size, size, replace=False) for _ in range(d)])
              return X / 10 - 2, rng.permutation(np.arange(size) % (2 if size < 7 else 3))
      - name: repeated values and a constant column
        check: *any-best-split
        sizes: [6, 40]
        smallest: 3
        generate: |
          def case(rng, size):
              column = rng.permutation([1.0, 4.0, *rng.choice([1, 2, 4, 8], size - 2)])
              return np.column_stack([np.full(size, 3.0), column]), rng.choice([0, 2, 5], size)
      - name: the best split sets one sample apart
        check: *any-best-split
        sizes: [6]
        smallest: 3
        generate: |
          def case(rng, size):
              column = rng.permutation(size) * 2.0
              return column[:, None], (column == column.min()).astype(int)
      - name: the best split is the last candidate
        check: *any-best-split
        sizes: [7]
        smallest: 3
        generate: |
          def case(rng, size):
              column = rng.permutation(size) * 2.0
              return np.column_stack([column % 4, column]), (column == column.max()).astype(int)
      - name: the best split is in each column in turn
        check: *any-best-split
        sizes: [6, 7, 8]
        smallest: 4
        generate: |
          def case(rng, size):
              # One column sorts the classes. In the others they alternate.
              y = (np.arange(size) >= size // 2).astype(int)
              mixed = np.where(y, 2 * (np.arange(size) - size // 2), 2 * np.arange(size) + 1)
              X = np.roll(np.column_stack([np.arange(size), mixed, mixed + 1]), size % 3, axis=1)
              rows = rng.permutation(size)
              return X[rows] * 1.0, y[rows]
      - name: no split helps
        check: *any-best-split
        sizes: [4]
        smallest: 4
        generate: |
          def case(rng, size):
              rows = rng.permutation(4)
              return np.column_stack([rows // 2, rows % 2]) * 2.0, np.array([0, 1, 1, 0])[rows]
    hints:
      - Only the order of a column's values matters, so there are few enough different splits to
        try them all.
      - '`np.unique` gives the distinct values of a column in order. A comparison with the
        threshold gives a mask for one side.'
      - For each column and each midpoint, divide the labels in two and weight each side's impurity
        by its size. Keep the candidate with the lowest result.
    mistakes:
      - id: sides-not-weighted
        replace:
          (len(left) * gini(left) + len(right) * gini(right)) / len(y): (gini(left) + gini(right)) / 2
        message: The two sides of a split count equally, however many samples each has.
        hints: &weighting
          - Is a pure side of one sample worth as much as a pure side of a hundred?
          - Without weights, cutting off a single sample looks far better than it is.
          - Multiply each side's impurity by its share of the samples.
      - id: sides-not-weighted
        replace:
          (len(left) * gini(left) + len(right) * gini(right)) / len(y): gini(left) + gini(right)
        message: The impurities of the two sides are added as they are, with no regard to their sizes.
        hints: *weighting
      - id: threshold-at-value
        replace:
          (values[:-1] + values[1:]) / 2: values[:-1]
        message: You divide the samples in the right place, but your threshold is one of their values.
        hints:
          - Where should a new value go if it lies just above the last one on the left?
          - A threshold on a training value leaves all of the gap to one side.
          - Use the point halfway between each value and the next.
      - id: highest-impurity
        replace:
          return min(: return max(
        message: You return the split that leaves the classes most mixed.
        hints:
          - What is the impurity of a perfect split?
          - A gain is maximised, but an impurity is a cost.
          - Keep the candidate with the lowest score.
      - id: last-column-only
        replace:
          "        values = np.unique(column)": |2-
                    values = np.unique(column)
                    splits = [] if len(values) > 1 else splits
        message: Your split is the best of the last column that can be split. Is the best so far
          forgotten when the next column begins?
      - id: gain-returned
        replace:
          float(threshold), impurity): float(threshold), gini(y) - impurity)
          return min(: return max(
        message: Your split is a best one, but the third value is the fall in impurity that it brings.
        hints:
          - What should the third value be for a perfect split?
          - The gain is the impurity before the split minus the impurity after it.
          - Return the weighted impurity of the two sides itself.

alternatives:
  - |
    from collections import Counter

    def gini(y):
        return sum(count / len(y) * (1 - count / len(y)) for count in Counter(y).values())

    def best_split(X, y):
        best = None
        for j in range(X.shape[1]):
            rows = sorted(zip(X[:, j], y))
            labels = [label for _, label in rows]
            for i in range(1, len(rows)):
                if rows[i - 1][0] < rows[i][0]:
                    share = i / len(rows)
                    score = share * gini(labels[:i]) + (1 - share) * gini(labels[i:])
                    if best is None or score <= best[2]:
                        best = j, (rows[i - 1][0] + rows[i][0]) / 2, score
        return best
  - |
    import numpy as np

    def gini(y):
        return np.mean(y[:, None] != y)

    def best_split(X, y):
        n = len(y)
        order = X.argsort(axis=0)
        values = np.take_along_axis(X, order, axis=0)
        counts = (y[order][:, :, None] == np.unique(y)).cumsum(axis=0)
        left, right = counts[:-1], counts[-1] - counts[:-1]
        purity = sum((side**2).sum(axis=2) / side.sum(axis=2) for side in (left, right))
        scores = np.where(np.diff(values, axis=0) > 0, 1 - purity / n, np.inf)
        i, j = np.unravel_index(scores.argmin(), scores.shape)
        return j, values[i : i + 2, j].mean(), scores[i, j]

equivalent:
  - mutant: left, right = y[column < threshold], y[column > threshold]
    reason: A midpoint never equals a value in its column.
  - mutant: left, right = y[column <= threshold], y[column >= threshold]
    reason: A midpoint never equals a value in its column.

explanation: |
  Every threshold between two neighbouring values divides the training samples in the same way, so
  one candidate for each gap is enough. The midpoint leaves the most room on both sides. Weighting
  by size makes the score the impurity that a sample, chosen at random, finds on its own side.

  The solution recounts the labels for every candidate, which takes about $d n^2$ operations.
  Libraries sort each column once and move the samples across one at a time, updating the counts,
  for about $d n \log n$. A whole tree comes from splitting each side again in the same way.

in_libraries: |
  scikit-learn's `DecisionTreeClassifier(max_depth=1)` finds a best split among the same midpoints,
  and stores it in `tree_.feature[0]` and `tree_.threshold[0]`. It works in 32-bit floats. It tries
  the features in a random order, so `random_state` decides between equally good ones.

follow_ups:
  - question: >-
      Find four samples on which no first split lowers the impurity, though a tree of depth 2 is
      perfect.
    answer: >-
      Take $(0, 0)$ and $(1, 1)$ with label 0, and $(0, 1)$ and $(1, 0)$ with label 1. Either split
      leaves one of each label on both sides, so the impurity stays at 0.5. Splitting on the other
      feature then makes every group pure.
  - question: >-
      Would taking the logarithm of a positive feature change how the training samples are divided?
    answer: >-
      No. The logarithm keeps the order, so the same divisions are on offer with the same
      impurities. The midpoints do move, so a new sample that falls in a gap may change sides.

symbols:
  - name: p
    domain: probability
  - name: k
    spellings: [K]
    domain: count

steps:
  - id: two-classes
    title: Two classes
    prompt: A share $p$ of a group belongs to one class, and the rest to another. Write the group's
      Gini impurity in terms of $p$.
    answer: 2 * p * (1 - p)
    hints:
      - What share does the other class have?
      - Two labels can differ in two ways, depending on which class is drawn first.
      - Add the chances of those two ways, or subtract both squared shares from 1.
    mistakes:
      - id: one-order-only
        answer: p * (1 - p)
        message: This is the chance of one class and then the other. They can also come the other
          way round.
  - id: most-mixed
    title: The most mixed group
    prompt: A group holds $k$ classes in equal shares. Write its impurity in terms of $k$, without
      a sum.
    answer: 1 - 1/k
    form: no-sums
    hints:
      - What is each class's share?
      - The sum has $k$ equal terms.
      - Square one share, multiply by the number of classes, and subtract from 1.
    mistakes:
      - id: one-class-only
        answer: 1 - 1/k^2
        message: Only one squared share is subtracted, but there is one for each class.

plot:
  title: The impurity of a group with two classes
  x_label: share of the labels that are 1
  y_label: Gini impurity
  caption: The curve bends downwards, so the weighted impurity of two sides is never more than that
    of the whole group.
  series:
    - label: gini
      x: np.arange(41) / 40
      y: '[gini(np.array([1] * ones + [0] * (40 - ones))) for ones in range(41)]'
