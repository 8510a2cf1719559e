title: Grouped and stratified splits
difficulty: medium
topic: Cross-validation
module: Applied machine learning
track: Applied machine learning
order: 551
give_up: true

statement: |
  ## Goal

  Write `assign_folds(y, groups, k)`, which deals samples into `k` folds for cross-validation,
  keeping each group whole and spreading each class evenly.

  ## Background

  Suppose that each patient has several scans. If one patient's scans fall in both training and
  validation, a model can score well just by recognising the patient. A *grouped* split keeps them
  in one fold. If the illness is rare, a careless split may also leave a fold with no ill patient.
  A *stratified* split gives each fold a similar share of each class.

  ## Method

  Start with empty folds, numbered from 0 to `k - 1`. Take the groups from the largest to the
  smallest; among groups of equal size, the lowest id goes first. Put each group, whole, into:

  1. the fold that so far has the fewest **samples of this group's class**;
  2. if several tie, the one of them with the fewest **samples in all**;
  3. if several still tie, the one of them with the lowest number.

  ## Inputs

  `y` and `groups` are integer arrays of the same length, from 1 to 200, in no particular order.
  `y[i]` is a class, counted from 0, and `groups[i]` is the id of the sample's group. Ids need not
  be consecutive. All the samples of one group have the same class. `k` is at least 2.

  ## Return

  An integer array of shape `(n,)`: the fold of each sample, in the samples' original order.

  ## Edge cases

  - With fewer than `k` groups, a fold would be empty. Raise `ValueError`.
  - A class may have fewer than `k` groups. That is not an error.

function: assign_folds

starter: |
  import numpy as np


  def assign_folds(y, groups, k):
      """Return each sample's fold. Raise ValueError if there are fewer than k groups."""
      raise NotImplementedError

solution: |
  import numpy as np


  def assign_folds(y, groups, k):
      ids, sizes = np.unique(groups, return_counts=True)
      if len(ids) < k:
          raise ValueError("each fold needs at least one group")
      folds = np.full(len(y), np.nan)
      for g in np.argsort(-sizes, kind="stable"):
          members = groups == ids[g]
          same_class = np.isin(y, y[members])
          loads = [(np.sum(folds[same_class] == f), np.sum(folds == f)) for f in range(k)]
          folds[members] = loads.index(min(loads))
      return folds.astype(int)

examples:
  - call: assign_folds(np.array([0, 0, 0, 1, 1, 0, 1]), np.array([7, 7, 7, 4, 4, 2, 9]), 2)
    note: Group 7 goes to fold 0. Neither fold has class 1 yet, so group 4 goes to the emptier,
      fold 1. Group 2 also goes to fold 1, which has no class 0. Group 9 goes to fold 0, which has no
      class 1.
  - call: assign_folds(np.array([0, 0, 0, 0]), np.array([8, 3, 5, 1]), 3)
    note: The sizes are equal, so groups 1, 3, 5 and 8 go in that order to folds 0, 1, 2 and 0.
  - call: assign_folds(np.array([0, 0, 1]), np.array([5, 5, 6]), 3)
    raises: ValueError
    note: Two groups cannot fill three folds.

setup: |
  def shuffled(rng, labels, sizes, k):
      ids = rng.choice(3 * len(sizes), len(sizes), replace=False)
      order = rng.permutation(int(np.sum(sizes)))
      return np.repeat(labels, sizes)[order], np.repeat(ids, sizes)[order], int(k)

tests:
  - name: groups of many sizes, and three classes
    sizes: [4, 9, 20, 40]
    smallest: 2
    generate: |
      def case(rng, size):
          k = min(size, 2 + size // 10)
          return shuffled(rng, rng.integers(0, 3, size), rng.integers(1, 5, size), k)
  - name: every sample is its own group, and one class is rare
    sizes: [7, 30]
    smallest: 3
    generate: |
      def case(rng, size):
          return shuffled(rng, 1 * (np.arange(size) < size // 4), np.ones(size, dtype=int), 3)
  - name: one large group among small ones
    sizes: [5, 9]
    smallest: 3
    generate: |
      def case(rng, size):
          return shuffled(rng, np.zeros(size, dtype=int), [size] + [1] * (size - 1), 2)
  - name: exactly as many groups as folds
    sizes: [2, 4]
    smallest: 2
    generate: |
      def case(rng, size):
          return shuffled(rng, np.arange(size) % 2, np.arange(1, size + 1), size)
  - name: fewer groups than folds
    sizes: [1, 3]
    raises: ValueError
    generate: |
      def case(rng, size):
          return shuffled(rng, np.arange(size) % 2, np.full(size, 3), size + 1)

hints:
  - You are dealing out groups, not samples. All that matters about a group is its size, its id and
    its class.
  - '`np.unique` gives the sorted ids and their counts, and a stable sort keeps that order among
    equal sizes. Python compares tuples by their first item, then their second.'
  - Keep a table of how many samples of each class each fold holds. For each group in turn, choose
    the fold by the three rules, write it at the group's positions, and update the table.

mistakes:
  - id: not-stratified
    replace:
      (np.sum(folds[same_class] == f), np.sum(folds == f)): np.sum(folds == f)
    message: Each group goes to the fold with the fewest samples, whatever their class. That is the
      rule of scikit-learn's `GroupKFold`, which does not stratify.
    hints:
      - Could your code put every group of a rare class in one fold?
      - Compare the folds first by their samples of this group's class.
  - id: fold-size-ignored
    replace:
      (np.sum(folds[same_class] == f), np.sum(folds == f)): np.sum(folds[same_class] == f)
    message: When folds tie on the group's class, you take the first, even if another is emptier.
    hints:
      - Where does the first group of each class go in your code?
      - Break the tie by each fold's total, and only then by its number.
  - id: smallest-group-first
    replace:
      argsort(-sizes: argsort(sizes
    message: The groups are placed from the smallest to the largest.
    hints: &order
      - If the largest group comes last, what is left to balance it?
      - Sort the groups by falling size, and then by rising id.
  - id: groups-not-sorted
    replace:
      np.argsort(-sizes, kind="stable"): range(len(ids))
    message: The groups are placed in order of id, whatever their size.
    hints: *order
  - id: ties-reversed
    replace:
      np.argsort(-sizes, kind="stable"): np.argsort(sizes, kind="stable")[::-1]
    message: Among groups of equal size, you place the highest id first.
    hints:
      - What does reversing a sorted list do to the items that were tied?
      - Sort the negated sizes with a stable sort.
  - id: groups-counted
    replace:
      np.sum(folds[same_class] == f), np.sum(folds == f):
        len(set(groups[same_class & (folds == f)])), len(set(groups[folds == f]))
    message: You balance the number of groups in each fold, and not the number of samples.
    hints:
      - Does a group of ten fill a fold as much as a group of one?
      - Add the group's size to the fold's counts.
  - id: ties-by-appearance
    replace:
      np.argsort(-sizes, kind="stable"): np.lexsort((np.unique(groups, return_index=True)[1], -sizes))
    message: Among groups of equal size, you place first the one that appears first in `groups`.
    hints:
      - In the second example, which group should go to fold 0?
      - Sort the groups by falling size, and then by rising id.
  - id: unstable-sort
    replace:
      ', kind="stable"': ''
    message: Your groups of equal size are not always placed in order of id, as when a sort is not
      stable.
    hints:
      - What does `np.argsort` promise about equal values?
      - By default it promises nothing. Pass `kind="stable"`.

equivalent:
  - mutant: 'loads = [(np.mean(folds[same_class] == f), np.sum(folds == f)) for f in range(k)]'
    reason: Every fold's count is divided by the same number.
  - mutant: 'loads = [(np.sum(folds[same_class] == f), np.mean(folds == f)) for f in range(k)]'
    reason: Every fold's count is divided by the same number.

alternatives:
  - |
    import numpy as np

    def assign_folds(y, groups, k):
        ids, first, inverse, sizes = np.unique(
            groups, return_index=True, return_inverse=True, return_counts=True
        )
        if k > len(ids):
            raise ValueError("too few groups")
        table = np.zeros((k, y.max() + 1), dtype=int)
        chosen = np.empty(len(ids), dtype=int)
        for g in np.lexsort((ids, -sizes)):
            chosen[g] = np.lexsort((table.sum(axis=1), table[:, y[first[g]]]))[0]
            table[chosen[g], y[first[g]]] += sizes[g]
        return chosen[inverse]
  - |
    from collections import Counter

    def assign_folds(y, groups, k):
        size, label = Counter(groups), dict(zip(groups, y))
        if len(size) < k:
            raise ValueError("too few groups")
        held, fold = [Counter() for _ in range(k)], {}
        for g in sorted(size, key=lambda g: (-size[g], g)):
            fold[g] = min(range(k), key=lambda f: (held[f][label[g]], held[f].total()))
            held[fold[g]][label[g]] += size[g]
        return [fold[g] for g in groups]

explanation: |
  Keeping groups whole is a hard rule, since breaking it leaks. Balance is only a wish: a group
  that holds most of a class cannot be spread. Placing the large groups first leaves the small ones
  to fill the gaps. As each group goes where its class is scarcest, two folds' counts of a class
  never differ by more than that class's largest group.

  To validate on fold `f`, train on `folds != f` and score on `folds == f`.

in_libraries: |
  scikit-learn's `GroupKFold` places the largest group first too, but ignores the classes.
  `StratifiedKFold` ignores the groups. `StratifiedGroupKFold` does both, and allows a group to mix
  classes; its greedy rule differs, so its folds may too. All three yield pairs of training and
  validation indices, not a fold for each sample.

follow_ups:
  - question: Your model will score new scans of patients that it was trained on. Is a grouped
      split still the right test?
    answer: Not quite. It measures how the model does on new patients. A split should copy the way
      the model will be used, so train on the earlier scans and validate on the later ones.
  - question: You make five altered copies of each image, and then split at random. What goes wrong?
    answer: Near copies of validation images are in the training set, so the score is too good.
      Split first and alter only the training images, or make each image and its copies one group.
