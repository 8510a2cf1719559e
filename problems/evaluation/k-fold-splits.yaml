title: K-fold splits
difficulty: medium
topic: Cross-validation
module: Model evaluation
track: Evaluation
order: 306
give_up: true

statement: |
  ## Goal

  Write `k_fold_splits(ids, k)`, which divides a data set for cross-validation, so that every
  sample is held out exactly once.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | | `ids` | `(n,)` | The samples' identifiers, already shuffled |
  | $k$ | `k` | number | How many folds to make |
  | $n_j$ | | `(k,)` | The size of fold $j$, for $j$ from 0 to $k - 1$ |

  ## Background

  A model must be judged on samples that it was not trained on. With little data, one held-out set
  is either too small to trust or too large to spare.

  Cross-validation cuts the data into $k$ *folds*. Each fold in turn is the validation set, while a
  fresh model is trained on all the others, and the $k$ scores are then averaged.

  ## Formula

  The folds are **consecutive** runs of `ids`, from left to right, and as nearly equal as possible.
  Divide $n$ by $k$ to get a quotient $q$ and a remainder $r$. The **first** $r$ folds each take one
  extra sample:

  $$
  n = qk + r, \quad 0 \le r < k
  \qquad\qquad
  n_j = \begin{cases} q + 1 & j < r \\ q & j \ge r \end{cases}
  $$

  ## Inputs

  `ids` is an array of $n \ge 1$ different integers, which need not run from 0 to $n - 1$. Do not
  shuffle or sort it. `k` is an integer.

  ## Return

  A list of $k$ pairs `(train, validation)`, each part an array or a list of identifiers. In pair
  $j$, `validation` is fold $j$, and `train` is everything else. Both keep the order that the
  identifiers have in `ids`.

  ## Edge cases

  - $k$ may equal $n$, which holds out one sample at a time.
  - If $k < 2$ or $k > n$, some training or validation set would be empty. Raise `ValueError`.

function: k_fold_splits

starter: |
  import numpy as np


  def k_fold_splits(ids, k):
      """Return a list of k (train, validation) pairs. Raise ValueError unless 2 <= k <= n."""
      raise NotImplementedError

solution: |
  import numpy as np


  def k_fold_splits(ids, k):
      n = len(ids)
      if k < 2 or k > n:
          raise ValueError("k must be from 2 to the number of samples")
      quotient, remainder = divmod(n, k)
      sizes = quotient + (np.arange(k) < remainder)
      folds = np.repeat(np.arange(k), sizes)
      return [(ids[folds != j], ids[folds == j]) for j in range(k)]

examples:
  - call: k_fold_splits(np.array([3, 0, 2, 1]), 2)
    note: The folds are `[3, 0]` and `[2, 1]`. Each is the validation set once, and comes second in
      its pair.
  - call: k_fold_splits(np.array([14, 11, 15, 12, 13]), 3)
    note: Since $5 = 1 \times 3 + 2$, the first two folds take an extra sample. The sizes are 2, 2
      and 1.
  - call: k_fold_splits(np.array([0, 1]), 3)
    raises: ValueError
    note: Two samples cannot fill three folds.

tests:
  - name: folds of equal size
    sizes: [4, 6, 20, 60]
    smallest: 2
    generate: |
      def case(rng, size):
          divisors = [k for k in range(2, 7) if size % k == 0 and k < size]
          return rng.permutation(size), int(rng.choice(divisors or [size]))
  - name: folds of unequal size
    sizes: [5, 7, 23, 103]
    smallest: 3
    generate: |
      def case(rng, size):
          others = [k for k in range(2, min(size, 8)) if size % k]
          return rng.permutation(size), int(rng.choice(others))
  - name: several samples left over
    sizes: [6, 14]
    smallest: 6
    generate: |
      def case(rng, size):
          return rng.permutation(size), 4
  - name: identifiers that are not positions
    sizes: [4, 17]
    smallest: 3
    generate: |
      def case(rng, size):
          return rng.choice(np.arange(20, 100), size, replace=False), 3
  - name: one sample held out at a time
    sizes: [2, 7]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.permutation(size), size
  - name: too few folds
    sizes: [5]
    smallest: 2
    raises: ValueError
    generate: |
      def case(rng, size):
          return rng.permutation(size), 1
  - name: too many folds
    sizes: [4]
    raises: ValueError
    generate: |
      def case(rng, size):
          return rng.permutation(size), size + 1

hints:
  - Settle the sizes of the folds first. They must add up to $n$, and differ by at most 1.
  - Each fold starts where the one before it stops. Its training set is what lies before it,
    followed by what lies after it.
  - Check $k$, then find the quotient and remainder. Walk along `ids` with a start position, slice
    off each fold, and join the two remaining pieces for its training set.

mistakes:
  - id: remainder-never-validated
    replace:
      np.repeat(np.arange(k), sizes): np.arange(n) // quotient
    message: When $k$ does not divide $n$, the last few samples are never held out.
    hints: &remainder
      - What do your folds' sizes add up to, for 7 samples and 3 folds?
      - Every fold has the size `n // k`, which leaves the remainder over.
      - Give one extra sample to each of the first folds, until the remainder is used up.
  - id: remainder-dropped
    replace:
      folds = np.repeat(np.arange(k), sizes):
        ids, folds = ids[:quotient * k], np.repeat(np.arange(k), quotient)
    message: When $k$ does not divide $n$, the last few samples are left out of every split.
    hints: *remainder
  - id: remainder-in-last-fold
    replace:
      (np.arange(k) < remainder): (np.arange(k) == k - 1) * remainder
    message: All the samples that are left over go into your last fold.
    hints: &spread
      - What sizes does the formula give for 14 samples and 4 folds, and what are yours?
      - The sizes may differ by at most 1, and the larger folds come first.
      - Give one extra sample to each of the first folds, until the remainder is used up.
  - id: fold-size-rounded-up
    replace:
      np.repeat(np.arange(k), sizes): np.arange(n) // -(-n // k)
    message: Your fold size is rounded up for every fold, so too few samples are left for the end.
    hints: *spread
  - id: larger-folds-scattered
    replace:
      quotient + (np.arange(k) < remainder): np.diff(np.arange(k + 1) * n // k)
    message: Your folds have the right sizes, but the larger ones do not come first.
    hints: *spread
  - id: folds-interleaved
    replace:
      np.repeat(np.arange(k), sizes): np.arange(n) % k
    message: Your folds take every $k$th sample, where the exercise asks for consecutive runs.
    hints:
      - Which identifiers make up the first fold in the first example?
      - Dealing the samples out in turn gives the right sizes, but other members.
      - Cut the array into slices that lie side by side.
  - id: validation-first
    replace:
      (ids[folds != j], ids[folds == j]): (ids[folds == j], ids[folds != j])
    message: In each of your pairs, the single fold comes first and the rest second.
    hints:
      - Which part of a pair should the model be trained on?
      - The training set and the validation set have changed places.
      - Put the other folds first, and the held-out fold second.
  - id: validation-in-training
    replace:
      ids[folds != j]: ids
    message: Your training sets hold every sample, including those that are held out.
    hints:
      - What would a model that memorises its training set score on your validation set?
      - The fold is never removed. Functions such as `np.delete` return a new array, and leave the
        old one as it was.
      - Build each training set from the samples before the fold and those after it.
  - id: training-set-sorted
    replace:
      ids[folds != j]: np.sort(ids[folds != j])
    message: Your training sets have the right members, but they come out sorted.
    hints:
      - In which order does the statement ask for the identifiers?
      - '`np.setdiff1d` sorts its result, and a `set` forgets the order too.'
      - Select by position, with slices or a mask.
  - id: positions-for-identifiers
    replace:
      n = len(ids): n = len(ids); ids = np.arange(n)
    message: Your splits hold the positions 0 to $n - 1$, as scikit-learn's `KFold` gives them.
      This exercise asks for the identifiers.
    hints:
      - Which numbers appear in the result of the second example?
      - Only the length of `ids` affects your result.
      - Use your positions to index `ids`.
  - id: k-not-checked
    replace:
      'if k < 2 or k > n:': 'if False:'
    message: Your splits are right, but a `k` that leaves a set empty raises no error.
    hints:
      - What is left to train on when $k = 1$? What is in the last fold when $k > n$?
      - Slicing and `np.array_split` give empty arrays without complaint.
      - Check both ends of the range first, and raise `ValueError` outside it.

alternatives:
  - |
    import numpy as np

    def k_fold_splits(ids, k):
        if not 2 <= k <= len(ids):
            raise ValueError(f"cannot make {k} folds")
        folds = np.array_split(ids, k)
        return [(np.concatenate(folds[:j] + folds[j + 1 :]), folds[j]) for j in range(k)]
  - |
    import math

    def k_fold_splits(ids, k):
        ids = ids.tolist()
        if k not in range(2, len(ids) + 1):
            raise ValueError(f"cannot make {k} folds")
        splits, start = [], 0
        for folds_left in range(k, 0, -1):
            stop = start + math.ceil((len(ids) - start) / folds_left)
            splits.append([ids[:start] + ids[stop:], ids[start:stop]])
            start = stop
        return splits

explanation: |
  The solution gives every position the number of its fold. One comparison then selects the
  validation set and its opposite selects the training set, so the two cannot overlap or miss a
  sample, and both keep their order. `np.array_split` makes folds of the same sizes.

  The splits protect you only if everything that learns from data is fitted inside them. Scaling or
  choosing features on the whole data set first lets each validation fold leak into its own model,
  and the scores then come out too good.

in_libraries: |
  scikit-learn's `KFold(k).split(ids)` makes the same folds, and does not shuffle by default. It
  yields positions, so index `ids` with them to get the identifiers. `StratifiedKFold`, `GroupKFold`
  and `TimeSeriesSplit` handle rare classes, related samples and time.

follow_ups:
  - question: One sample in fifty is positive. What can go wrong with these folds, and how would you
      build better ones?
    answer: >-
      A fold may hold no positives, so that its recall and its AUC are undefined. *Stratify*: split
      the positives and the negatives into $k$ folds separately, and join each pair.
  - question: The samples are daily prices, or several scans from each patient. Why does shuffling
      make the score misleading in each case?
    answer: Shuffled prices let the model train on the days just after the one that it must predict,
      so validate only on later days. Shuffled scans put one patient on both sides, so the model can
      score by recognising the patient. Keep each patient within one fold.

plot:
  title: Where each validation fold lies, for 14 samples and 4 folds
  x_label: identifier
  y_label: split
  caption: Every sample is held out in exactly one split. The first two folds have four samples, and
    the last two have three.
  setup: splits = list(k_fold_splits(np.arange(14), 4))
  series:
    - label: held out
      style: points
      x: '[i for _, validation in splits for i in validation]'
      y: '[j for j, (_, validation) in enumerate(splits) for _ in validation]'
