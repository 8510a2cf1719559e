title: Recall, reciprocal rank and NDCG
difficulty: medium
topic: Ranking metrics
module: Applied machine learning
track: Applied machine learning
order: 553
give_up: true

statement: |
  ## Goal

  Write `ranking_metrics(ranked, relevance, k)`, which scores the first `k` results of one search in
  three ways.

  ## Background

  `ranked` lists the ids of the items that a search returned, best first. `relevance[j]` is the true
  grade of item `j`, for **every** item, returned or not. An item is *relevant* when its grade is
  above 0. Positions count from 1, and only the first `k` results count.

  - **Recall** is the share of all the relevant items that are among those results.
  - **Reciprocal rank** is 1 over the position of the first relevant one, or 0 if there is none.
  - **NDCG**, the normalised discounted cumulative gain, rewards high grades in early positions.

  ## Formula

  If the result at position $i$ has grade $r_i$, then

  $$
  \text{DCG} = \sum_{i=1}^{k} \frac{2^{r_i} - 1}{\log_2(i + 1)}, \qquad
  \text{NDCG} = \frac{\text{DCG}}{\text{ideal DCG}}
  $$

  The ideal DCG is the same sum for the best `k` of all the items, highest grade first.

  ## Inputs

  `relevance` is an integer array of 1 to 200 grades, each from 0 to 4. `ranked` is an integer
  array of distinct indices into it. `k` is at least 1.

  ## Return

  A tuple of three floats, `(recall, reciprocal_rank, ndcg)`, not rounded.

  ## Edge cases

  - `ranked` may be shorter than `k`, or empty. The missing positions earn nothing, and the ideal
    list still has `k` items, or all of them if there are fewer.
  - If no item is relevant, return `(0.0, 0.0, 0.0)`.

function: ranking_metrics

starter: |
  import numpy as np


  def ranking_metrics(ranked, relevance, k):
      """Return the recall, reciprocal rank and NDCG of the first k results."""
      raise NotImplementedError

solution: |
  import numpy as np


  def dcg(grades):
      positions = np.arange(1, len(grades) + 1)
      return np.sum((2**grades - 1) / np.log2(positions + 1))


  def ranking_metrics(ranked, relevance, k):
      if not np.any(relevance):
          return 0.0, 0.0, 0.0
      shown = relevance[ranked[:k]]
      ideal = np.sort(relevance)[::-1][:k]
      recall = np.count_nonzero(shown) / np.count_nonzero(relevance)
      hits = np.flatnonzero(shown)
      reciprocal_rank = 1 / (hits[0] + 1) if len(hits) else 0.0
      return float(recall), float(reciprocal_rank), float(dcg(shown) / dcg(ideal))

examples:
  - call: ranking_metrics(np.array([2, 0, 3, 1]), np.array([2, 1, 0, 0]), 3)
    note: The first three results have grades 0, 2 and 0. One of the two relevant items is found,
      at position 2. The DCG is $3 / \log_2 3$, and the ideal is $3 + 1 / \log_2 3$.
  - call: ranking_metrics(np.array([1]), np.array([1, 1, 1]), 2)
    note: One of three relevant items is found, in first place. The ideal list has two items, so
      the NDCG is $1 / (1 + 1 / \log_2 3)$.
  - call: ranking_metrics(np.array([0, 1]), np.array([0, 0]), 2)
    note: No item is relevant.

tests:
  - name: every item is ranked
    sizes: [3, 8, 30, 200]
    generate: |
      def case(rng, size):
          return rng.permutation(size), rng.integers(0, 5, size), size // 3 + 1
  - name: fewer results than k, and the best item is missed
    sizes: [4, 20]
    smallest: 3
    generate: |
      def case(rng, size):
          relevance = rng.permutation([4, *rng.integers(1, 4, size - 1)])
          return rng.permutation(np.flatnonzero(relevance < 4))[: size // 2], relevance, size - 1
  - name: the first relevant result is at position k or just after it
    sizes: [4, 5, 10, 11]
    smallest: 3
    generate: |
      def case(rng, size):
          ranked, relevance = rng.permutation(size), np.zeros(size, dtype=int)
          relevance[ranked[-2:]] = rng.integers(1, 5, 2)
          return ranked, relevance, size - 1 - size % 2
  - name: k is more than the number of items
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          return rng.permutation(size), rng.integers(1, 5, size), size + 2
  - name: nothing is returned
    sizes: [3]
    generate: |
      def case(rng, size):
          return np.array([], dtype=int), rng.integers(1, 5, size), 2
  - name: nothing is relevant
    sizes: [4]
    generate: |
      def case(rng, size):
          return rng.permutation(size), np.zeros(size, dtype=int), 2

hints:
  - All three metrics start from the grades of the first `k` results, in the order shown.
  - Index `relevance` with the ids to get those grades. Recall and the ideal list also need the
    items that were not shown.
  - Write a helper for the DCG of a list of any length. Call it on the shown grades, and on all the
    grades sorted downwards and cut to `k`. Deal first with the case of no relevant item.

mistakes:
  - id: linear-gain
    replace:
      (2**grades - 1): grades
    message: Your NDCG uses the grade itself as the gain, as scikit-learn's `ndcg_score` does. Here
      the gain is $2^r - 1$.
    hints:
      - What is an item of grade 3 worth in first place?
      - Turn grades into gains in both the DCG and the ideal DCG.
  - id: ideal-from-results
    replace:
      np.sort(relevance)[::-1][:k]: np.sort(shown)[::-1] if shown.any() else relevance
    message: Your ideal list only reorders the results shown, so missing a better item costs nothing.
    hints: &ideal
      - What would a perfect search have put in its first `k` places?
      - Sort the grades of all the items, and keep the best `k`.
  - id: ideal-not-cut
    replace:
      '[::-1][:k]': '[::-1]'
    message: Your ideal DCG counts items beyond position `k`, so a perfect search can score below 1.
    hints: *ideal
  - id: ideal-too-short
    replace:
      '[::-1][:k]': '[::-1][:len(shown) or k]'
    message: When there are fewer than `k` results, you shorten the ideal list to match.
    hints: *ideal
  - id: precision-for-recall
    replace:
      / np.count_nonzero(relevance): / k
    message: Your first value divides by `k`, which gives the precision.
    hints: &recall
      - How many relevant items were there to find?
      - Divide by the number of grades above 0 in the whole of `relevance`.
  - id: recall-capped
    replace:
      / np.count_nonzero(relevance): / min(k, np.count_nonzero(relevance))
    message: Your recall divides by `k` when there are more than `k` relevant items.
    hints: *recall
  - id: rank-not-cut
    replace:
      np.flatnonzero(shown): np.flatnonzero(relevance[ranked])
    message: Your reciprocal rank gives credit for a result beyond position `k`.
    hints:
      - Cut the results to `k` before you look for the first relevant one.
  - id: last-hit
    replace:
      hits[0]: hits[-1]
    message: Your reciprocal rank comes from the last relevant result, and not from the first.
    hints:
      - Does a later relevant result overwrite the position that you had found?

alternatives:
  - |
    import math

    def ranking_metrics(ranked, relevance, k):
        wanted = sorted((int(r) for r in relevance if r > 0), reverse=True)
        if not wanted:
            return 0, 0, 0
        found = first = gain = 0
        for position, item in enumerate(ranked[:k], 1):
            if relevance[item] > 0:
                found += 1
                first = first or 1 / position
                gain += (2 ** relevance[item] - 1) / math.log2(position + 1)
        best = sum((2**r - 1) / math.log2(i + 2) for i, r in enumerate(wanted[:k]))
        return found / len(wanted), first, gain / best
  - |
    import numpy as np

    def ranking_metrics(ranked, relevance, k):
        if relevance.max() == 0:
            return np.zeros(3)
        gains = np.exp2(relevance) - 1
        got = np.pad(gains[ranked], (0, k))[:k]
        best = np.pad(-np.sort(-gains), (0, k))[:k]
        weights = 1 / np.log(np.arange(k) + 2)
        first = np.max((got > 0) / np.arange(1, k + 1))
        return (got > 0).sum() / (gains > 0).sum(), first, got @ weights / (best @ weights)

explanation: |
  The three answer different questions. Recall ignores the order within the first `k`, which suits
  a first stage whose results will be ranked again. Reciprocal rank suits a person who wants one
  answer. NDCG uses every position and grade, and dividing by the ideal puts searches with many
  and with few relevant items on the same scale.

  Each is usually averaged over many searches. The mean reciprocal rank is known as MRR.

in_libraries: |
  `sklearn.metrics.ndcg_score` takes a score for every item, with one row for each search, in place
  of a list of ids. It uses the grades themselves as gains: pass it `2**relevance - 1` to get the
  NDCG defined here.

follow_ups:
  - question: Does the base of the logarithm change the NDCG?
    answer: No. Another base multiplies the DCG and the ideal DCG by the same constant.
  - question: There are 50 relevant items, and `k` is 10. What does a perfect search score?
    answer: Its reciprocal rank and NDCG are 1, but its recall is only $10/50 = 0.2$.
