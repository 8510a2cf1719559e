title: Masks and one-hot rows
difficulty: easy
topic: Arrays
module: NumPy
track: Arrays first
order: 3
give_up: true
rules: [vectorised, keep-inputs]

statement: |
  ## Goal

  Write `one_hot(labels, k)`, which turns each class label into a row of $k$ numbers: a 1 in the
  label's column, and 0 elsewhere. A label of `-1` means "unknown", and its row is all zeros. Use
  no loop or comprehension.

  ## Background

  If cat, dog and fish are numbered 0, 1 and 2, arithmetic treats a dog as halfway between a cat
  and a fish. **One-hot** rows give each class a column of its own instead.

  NumPy has two ways to select many elements at once. Comparing an array gives a **mask**, an array
  of `True` and `False`. Indexing with a mask keeps the elements where it is `True`.

  ```python
  a = np.array([7, 2, 9, 4])
  mask = a > 5          # [True, False, True, False]
  a[mask]               # [7, 9]
  np.arange(4)          # [0, 1, 2, 3], like range
  np.arange(4)[mask]    # [0, 2], the positions of 7 and 9
  ```

  You can also index with **arrays of positions**. In a table, `T[i, j]` is row `i` and column `j`,
  and two arrays of positions are read in pairs. Either kind of selection can be assigned to.

  ```python
  T = np.zeros((2, 3))    # 2 rows and 3 columns of 0.0
  rows = np.array([0, 1])
  columns = np.array([2, 0])
  T[rows, columns] = 5    # sets T[0, 2] and T[1, 0]
  ```

  As in a list, position `-1` is the last one, so an unknown label used as a position raises no
  error.

  ## Inputs

  `labels` is an integer array of shape `(n,)`, with $n \ge 1$ and values from $-1$ to $k - 1$.
  `k` is the number of classes, at least 1. Leave `labels` unchanged.

  ## Return

  An array of shape `(n, k)` that holds 0s and 1s, as floats or integers. `mask.astype(float)`
  turns a mask into numbers.

  ## Edge cases

  A class that never occurs still has its column. Every label may be unknown.

function: one_hot

starter: |
  import numpy as np


  def one_hot(labels, k):
      """Return an (n, k) array with a 1 in each label's column. A label of -1 gives zeros."""
      raise NotImplementedError

solution: |
  import numpy as np


  def one_hot(labels, k):
      table = np.zeros((len(labels), k))
      known = labels >= 0
      rows = np.arange(len(labels))[known]
      table[rows, labels[known]] = 1
      return table

examples:
  - call: one_hot(np.array([2, 0, 1, 2]), 3)
    note: The first label is 2, so the first row has its 1 in column 2, counting from 0.
  - call: one_hot(np.array([1, -1, 0]), 4)
    note: The second label is unknown, so its row is all zeros. Classes 2 and 3 never occur, but
      there are still four columns.

tests:
  - name: every label is known
    sizes: [1, 3, 8, 30]
    generate: |
      def case(rng, size):
          return rng.integers(0, size + 1, size), size + 1
  - name: some labels are unknown
    sizes: [2, 5, 30]
    smallest: 2
    generate: |
      def case(rng, size):
          labels = rng.integers(-1, 3, size)
          labels[0], labels[-1] = -1, 2
          return labels, 3
  - name: the first and last classes never occur
    sizes: [2, 9]
    generate: |
      def case(rng, size):
          return rng.integers(1, 3, size), 4
  - name: every label is unknown
    call: one_hot(np.array([-1, -1, -1]), 2)
  - name: one class
    call: one_hot(np.array([0, -1, 0]), 1)

hints:
  - Start from a table of zeros. Each known label says where one 1 goes.
  - The row of that 1 is the label's position, and its column is the label's value. One mask can
    remove the unknown labels from both.
  - Make a mask of the known labels. Apply it to the row numbers and to the labels, index the table
    with the two results, and assign 1.

mistakes:
  - id: negative-index
    replace:
      labels >= 0: labels >= -1
    message: An unknown label gets a 1 in the last column, where its row should be all zeros.
    hints:
      - Which column does position `-1` select?
      - Negative positions count from the end.
      - Use a mask to leave out the unknown labels.
  - id: class-zero-dropped
    replace:
      labels >= 0: labels > 0
    message: Label 0 gets a row of zeros, as though it were unknown.
    hints:
      - What is the smallest label that names a class?
      - Let your condition keep 0, and leave out only $-1$.
  - id: whole-columns
    replace:
      table[rows,: table[:,
    message: Each label fills its whole column with 1s, and not only its own row.
    hints:
      - Which rows does `:` select?
      - Give an array of row numbers, so that rows and columns are read in pairs.
  - id: rows-shifted
    replace:
      np.arange(len(labels))[known]: np.arange(known.sum())
    message: The rows after an unknown label move up, so they no longer match their labels.
    hints:
      - In the second example, which row belongs to the label 0?
      - Number the rows first, and apply the mask to those numbers.
  - id: rows-dropped
    replace:
      return table: return table[known]
    message: Unknown labels have no row in your result. Each should have a row of zeros.
    hints:
      - How many rows should the second example have?
      - Make a row for every label, and use the mask only to place the 1s.
  - id: classes-from-labels
    replace:
      (len(labels), k): (len(labels), labels.max() + 1)
    message: Your columns stop at the largest label, as PyTorch's do by default. There should always
      be `k`.
    hints:
      - How many columns should the second example have?
      - A batch need not hold every class, so take the width from `k`.

alternatives:
  - |
    import numpy as np

    def one_hot(labels, k):
        return (labels[:, None] == np.arange(k)).astype(int)
  - |
    import numpy as np

    def one_hot(labels, k):
        table = np.eye(k)[labels]
        table[labels == -1] = 0
        return table

explanation: |
  The mask does the work of an `if`, and the two arrays of positions do the work of a `for`. The
  same mask is applied to the row numbers and to the labels, so the pairs stay together.

  Broadcasting gives another way. Compare a column of labels, of shape `(n, 1)`, with
  `np.arange(k)`, and the result is an `(n, k)` mask. No column number equals $-1$, so unknown
  labels need no special care.

in_libraries: |
  PyTorch's `torch.nn.functional.one_hot(labels, k)` returns integers, and raises an error for a
  negative label. Without `k`, it stops at the largest label. scikit-learn's
  `OneHotEncoder(categories=[range(k)], handle_unknown="ignore")` takes a column of labels, gives
  unknown ones a row of zeros, and returns a sparse matrix.

follow_ups:
  - question: What do the sums of the result along axis 0 and along axis 1 tell you?
    answer: Along axis 0, how many samples each class has. Along axis 1, whether each label is known.
  - question: '`P` has shape `(n, k)` and every label is known. How do you pick from each row the
      entry in its label''s column?'
    answer: '`P[np.arange(n), labels]`. It equals `(P * one_hot(labels, k)).sum(axis=1)`, but builds
      no table.'
