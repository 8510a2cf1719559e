title: The confusion matrix
difficulty: easy
topic: Classification metrics
module: Model evaluation
track: Evaluation
order: 301
give_up: true

statement: |
  ## Goal

  Write `confusion_matrix(y_true, y_pred, num_classes)`, which counts how often each class is taken
  for each other class.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y_true[i]` | `(n,)` | The true class of sample $i$ |
  | $\hat{y}_i$ | `y_pred[i]` | `(n,)` | Its predicted class |
  | $c$ | `num_classes` | number | How many classes there are, at least 2 |
  | $C_{jk}$ | | `(c, c)` | How many samples of class $j$ were predicted as class $k$ |

  ## Background

  An accuracy of 90% says how often a classifier is wrong, but not in what way. Its errors may be
  spread evenly, or it may never recognise one class at all.

  The confusion matrix keeps a separate count for every pair of a true class and a predicted one.
  The right predictions lie on its diagonal, and every other entry is one particular kind of error.

  ## Formula

  $$
  C_{jk} = \sum_{i=1}^{n} [\, y_i = j \text{ and } \hat{y}_i = k \,]
  $$

  The bracket is 1 when its condition holds, and 0 otherwise. **Rows are true classes and columns
  are predicted classes**, both in order from 0 to $c - 1$.

  ## Inputs

  `y_true` and `y_pred` are arrays of the same length $n \ge 1$, holding integers from 0 to
  $c - 1$. `num_classes` is an integer.

  ## Return

  An array of shape `(c, c)` that holds counts, and so adds up to $n$.

  ## Edge cases

  A class may be absent from the labels, from the predictions or from both. It still has its row
  and its column.

function: confusion_matrix

starter: |
  import numpy as np


  def confusion_matrix(y_true, y_pred, num_classes):
      """Return a table of counts, with a row for each true class and a column for each guess."""
      raise NotImplementedError

solution: |
  import numpy as np


  def confusion_matrix(y_true, y_pred, num_classes):
      counts = np.zeros((num_classes, num_classes), dtype=int)
      np.add.at(counts, (y_true, y_pred), 1)
      return counts

examples:
  - call: confusion_matrix(np.array([0, 0, 0, 1, 1]), np.array([0, 1, 1, 1, 1]), 2)
    note: Of the three true 0s, one is predicted as 0 and two as 1, which makes the first row. Both
      true 1s are predicted as 1.
  - call: confusion_matrix(np.array([0, 2, 2]), np.array([0, 0, 2]), 3)
    note: One true 2 is taken for a 0, and is counted in row 2, column 0. Class 1 never occurs, so
      its row and column hold zeros.

tests:
  - name: random predictions
    sizes: [1, 4, 12, 60, 400]
    generate: |
      def case(rng, size):
          classes = int(rng.integers(2, 4 if size < 8 else 7))
          return rng.integers(0, classes, size), rng.integers(0, classes, size), classes
  - name: every prediction is right
    sizes: [2, 20]
    generate: |
      def case(rng, size):
          y = rng.integers(0, 3, size)
          return y, y.copy(), 3
  - name: the same class is always predicted
    sizes: [3, 25]
    generate: |
      def case(rng, size):
          return rng.integers(0, 3, size), np.full(size, rng.integers(0, 3)), 3
  - name: the last class never occurs
    sizes: [2, 20]
    generate: |
      def case(rng, size):
          return rng.integers(0, 2, size), rng.integers(0, 2, size), 3
  - name: an earlier class never occurs
    sizes: [3, 20]
    generate: |
      def case(rng, size):
          others = np.delete(np.arange(3), rng.integers(0, 2))
          return rng.choice(others, size), rng.choice(others, size), 3

hints:
  - Each sample belongs to exactly one cell, and its two classes are that cell's address.
  - The table's size comes from `num_classes`. The data decides only what is added to it.
  - Start with a square table of zeros. For each sample, add 1 at the row of its true class and the
    column of its predicted class. A loop is fine.

mistakes:
  - id: transposed
    replace:
      (y_true, y_pred), 1: (y_pred, y_true), 1
    message: Your matrix is the transpose of ours, so its rows are the predicted classes.
    hints:
      - What should row 0 add up to, in the first example?
      - Some books put the predictions in the rows. This exercise puts the true classes there.
      - Index with the true class first, and the predicted class second.
  - id: repeats-counted-once
    replace:
      np.add.at(counts, (y_true, y_pred), 1): counts[y_true, y_pred] += 1
    message: The right cells are filled, but none goes above 1, however many samples belong to it.
    hints:
      - What does `a = np.zeros(2); a[[0, 0, 0]] += 1` leave in `a`?
      - Assigning 1 forgets earlier samples, and so does `+=` with index arrays, which writes to a
        repeated position only once.
      - Add the samples one at a time, or use a function that accumulates, such as `np.add.at`.
  - id: size-from-largest-label
    replace:
      (num_classes, num_classes): (max(y_true.max(), y_pred.max()) + 1,) * 2
    message: When the last class never occurs, your matrix is too small.
    hints: &size
      - How could your code know about a class that is in neither array?
      - The classes are worked out from the data, and a small test set may not hold them all.
      - Let `num_classes` set the size, and use the labels themselves as the indices.
  - id: absent-class-dropped
    code: |
      import numpy as np

      def confusion_matrix(y_true, y_pred, num_classes):
          seen = np.union1d(y_true, y_pred)
          return np.array([[np.sum((y_true == j) & (y_pred == k)) for k in seen] for j in seen])
    message: A class that never occurs has no row or column in your matrix, as in scikit-learn's by
      default. Here every class has both.
    hints: *size
  - id: errors-not-counted
    replace:
      (y_true, y_pred), 1: (y_true, y_pred), y_true == y_pred
    message: Your diagonal is right, but the wrong predictions are not counted anywhere.
    hints:
      - What should all the entries add up to?
      - A sample is counted only when its two classes agree.
      - Count every sample, whether its prediction is right or wrong.
  - id: shares-for-counts
    replace:
      return counts: return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    message: Your rows hold shares that add up to 1, where the exercise asks for counts.
    hints:
      - What should all the entries add up to?
      - Each row has been divided by its total, as it often is for display.
      - Return the counts as they are.

alternatives:
  - |
    import numpy as np

    def confusion_matrix(y_true, y_pred, num_classes):
        one_hot = np.eye(num_classes)
        return one_hot[y_true].T @ one_hot[y_pred]
  - |
    from collections import Counter

    def confusion_matrix(y_true, y_pred, num_classes):
        pairs = Counter(zip(y_true.tolist(), y_pred.tolist()))
        return [[pairs[j, k] for k in range(num_classes)] for j in range(num_classes)]

explanation: |
  `np.add.at` adds 1 for every pair of indices, even when a pair repeats. The shorter
  `counts[y_true, y_pred] += 1` does not: it reads all the cells, adds 1 to the copies and writes
  them back, so a cell that appears ten times still gains only 1.

  Most scores for predicted classes can be read from this table. Accuracy is the diagonal's total
  over $n$. A diagonal entry divided by its row's total is that class's *recall*, and divided by
  its column's total it is that class's *precision*.

in_libraries: |
  scikit-learn's `confusion_matrix(y_true, y_pred, labels=range(num_classes))` gives the same table,
  with the true classes in its rows. Without `labels`, it leaves out any class that is in neither
  array.

follow_ups:
  - question: With two classes and 1 as the positive one, which cell holds the false alarms?
    answer: >-
      Row 0, column 1: samples that are really 0, but were predicted as 1.
  - question: You collect twice as many test samples of class 0. Which of the recalls and precisions
      would you expect to change?
    answer: Row 0 doubles, and no other row changes. Each recall is a share of one row, so the
      recalls stay the same. Each precision is a share of a column, so class 0's rises, and that of
      any class for which 0 is mistaken falls.
