title: Search by cosine similarity
difficulty: medium
topic: Retrieval
module: Applied machine learning
track: Applied machine learning
order: 554
give_up: true

statement: |
  ## Goal

  Write `cosine_top_k(queries, items, k)`, which finds the `k` items most like each query.

  ## Background

  A search by meaning turns each document and each query into a vector, called an *embedding*, so
  that similar texts point in similar directions. The *cosine similarity* compares directions and
  ignores lengths. It is 1 for the same direction, 0 at right angles and $-1$ for opposites.

  ## Formula

  $$
  \cos(q, x) = \frac{q \cdot x}{\lVert q \rVert \, \lVert x \rVert}, \qquad
  \lVert x \rVert = \sqrt{\textstyle\sum_j x_j^2}
  $$

  ## Inputs

  `queries` has shape `(m, d)` and `items` has shape `(n, d)`. Both hold floats, with one vector in
  each row, and neither is empty. `k` is at least 1. Leave the arrays unchanged.

  ## Return

  An integer array of shape `(m, min(k, n))`. Row `i` holds the indices of the items most similar
  to query `i`, the most similar first.

  ## Edge cases

  - A vector of zeros has no direction. Its similarity to every vector is 0.
  - Items whose similarities are within $10^{-6}$ are tied. Any choice or order of them is right.
  - If `k` is more than `n`, return all the items in order.

function: cosine_top_k
rules: [keep-inputs]

starter: |
  import numpy as np


  def cosine_top_k(queries, items, k):
      """Return, for each query, the indices of the k most similar items, best first."""
      raise NotImplementedError

solution: |
  import numpy as np


  def cosine_top_k(queries, items, k):
      lengths = np.linalg.norm(items, axis=1, keepdims=True)
      directions = np.divide(items, lengths, out=np.zeros(items.shape), where=lengths > 0)
      # A query's length scales its whole row, so it cannot change the order.
      scores = queries @ directions.T
      return np.argsort(-scores, axis=1)[:, :k]

check: |
  import numpy as np

  def check(got, expected, queries, items, k):
      got = np.asarray(got)
      if not np.isin(got, np.arange(len(items))).all():
          return False
      got = got.astype(int)
      if any(len(set(row)) < len(row) for row in got.tolist()):
          return False
      lengths = np.outer(np.linalg.norm(queries, axis=1), np.linalg.norm(items, axis=1))
      cosines = queries @ items.T / np.where(lengths > 0, lengths, 1)
      rows = np.arange(len(queries))[:, None]
      return bool(np.all(np.abs(cosines[rows, got] - cosines[rows, np.asarray(expected)]) <= 1e-6))

examples:
  - call: cosine_top_k(np.array([[1.0, 0.0]]), np.array([[6.0, 8.0], [0.0, 1.0], [4.0, 3.0]]), 2)
    note: The similarities are $6/10$, 0 and $4/5$. Item 0 has the largest dot product, but item 2
      is closest in direction.
  - call: cosine_top_k(np.array([[0.0, 2.0]]), np.array([[0.0, -1.0], [0.0, 0.0], [3.0, 4.0]]), 5)
    note: The similarities are $-1$, 0 and $4/5$. There are only three items to return.

tests:
  - name: vectors of very different lengths
    sizes: [3, 8, 30, 100]
    generate: |
      def case(rng, size):
          d = 2 + size // 8
          items = rng.normal(size=(size, d)) * rng.choice([0.5, 1, 10], (size, 1))
          return rng.normal(size=(1 + size // 8, d)), items, size // 2 + 1
  - name: a zero item ranks above those that point away
    sizes: [3, 9]
    smallest: 3
    generate: |
      def case(rng, size):
          items = rng.uniform(1, 4, (size, 2))
          items[0] = 0
          items[2:] *= -1
          return rng.uniform(1, 4, (2, 2)), rng.permutation(items), 2
  - name: a zero query, and items that tie
    sizes: [6]
    smallest: 2
    generate: |
      def case(rng, size):
          items = rng.uniform(-3, 3, (size, 2))
          items[-1] = 2 * items[0]
          return np.array([[0.0, 0.0], items[0]]), items, 2
  - name: only the best item
    sizes: [7]
    generate: |
      def case(rng, size):
          return rng.normal(size=(3, 2)), rng.normal(size=(size, 2)), 1
  - name: k is at least the number of items
    sizes: [1, 4, 5]
    generate: |
      def case(rng, size):
          return rng.normal(size=(2, 3)), rng.normal(size=(size, 3)), size + size % 2
  # On a short row, `np.argpartition` happens to sort everything.
  - name: the best of hundreds of items are still in order
    sizes: [600]
    generate: |
      def case(rng, size):
          queries = rng.normal(size=(1 + size // 50, 3))
          return queries, rng.normal(size=(size, 3)), size // 2 + 1

hints:
  - Between vectors of length 1, the cosine similarity is just the dot product.
  - Divide each row by its length, and leave rows of zeros alone. One matrix product then compares
    every query with every item.
  - Sort the indices of each row of that `(m, n)` table from the highest value down, and keep the
    first `k` columns.

mistakes:
  - id: not-normalised
    replace:
      '@ directions.T': '@ items.T'
    message: You rank by the dot product, so an item's length affects its place.
    hints: &length
      - Should doubling an item's vector change its place?
      - Divide each item by its own length before you compare.
  - id: euclidean-distance
    replace:
      queries @ directions.T: -np.linalg.norm(queries[:, None] - items, axis=2)
    message: You rank by Euclidean distance, which depends on length as well as direction.
    hints: *length
  - id: squared-length
    replace:
      np.divide(items, lengths,: np.divide(items, lengths**2,
    message: You divide by each item's squared length, which favours short vectors.
    hints:
      - A length is the square root of the sum of squares.
  - id: ranking-reversed
    replace:
      argsort(-scores: argsort(scores
    message: You return the least similar items first.
    hints: &direction
      - In which direction does `np.argsort` sort?
      - Put the highest similarity first, and then take `k`.
  - id: best-last
    replace:
      np.argsort(-scores, axis=1)[:, :k]: np.argsort(scores, axis=1)[:, -k:]
    message: You find the right items, but list the most similar one last.
    hints: *direction
  - id: zero-vector
    replace:
      np.divide(items, lengths, out=np.zeros(items.shape), where=lengths > 0): items / lengths
    message: An item of zeros is ranked last, even below items with a negative similarity.
    hints: &zero
      - What is $0/0$ in NumPy, and where does a sort put it?
      - Divide only where the length is above 0.
  - id: zero-vector
    replace:
      np.divide(items, lengths, out=np.zeros(items.shape), where=lengths > 0): items / lengths
      np.argsort(-scores, axis=1): np.argsort(scores, axis=1)[:, ::-1]
    message: An item of zeros is ranked first, even above items with a positive similarity.
    hints: *zero

alternatives:
  - |
    import heapq
    import math

    def cosine_top_k(queries, items, k):
        def cosine(a, b):
            lengths = math.hypot(*a) * math.hypot(*b)
            return a @ b / lengths if lengths else 0.0

        return [heapq.nlargest(k, range(len(items)), lambda j: cosine(q, items[j])) for q in queries]
  - |
    import numpy as np

    def cosine_top_k(queries, items, k):
        q, x = (v / (np.linalg.norm(v, axis=1)[:, None] + 1e-12) for v in (queries, items))
        distance, k = 1 - q @ x.T, min(k, len(items))
        best = np.argpartition(distance, k - 1, axis=1)[:, :k]
        return np.take_along_axis(best, np.take_along_axis(distance, best, 1).argsort(1), 1)

explanation: |
  The items can be scaled to length 1 once, when they are stored. Each batch of queries then costs
  one matrix product. The queries need scaling only if you want the similarities themselves, since
  dividing a whole row by a positive number keeps its order.

  A full sort costs $O(n \log n)$ for each query. With many items, `np.argpartition` finds the best
  `k` in $O(n)$. It promises no order among them, so sort those `k` afterwards.

in_libraries: |
  `sklearn.metrics.pairwise.cosine_similarity` gives the whole table, also with 0 for a vector of
  zeros. In PyTorch, scale the rows with `F.normalize`, multiply, and call `topk`, which raises an
  error if `k` is more than `n`. SciPy's `cdist(..., "cosine")` is a distance, 1 minus the
  similarity, and gives `nan` for a vector of zeros.

follow_ups:
  - question: When do cosine similarity and Euclidean distance give the same ranking?
    answer: When all the items have the same length. If that is 1, then
      $\lVert q - x \rVert^2 = \lVert q \rVert^2 + 1 - 2\, q \cdot x$.
  - question: How large is the table for 10,000 queries and a million items, and how can you avoid it?
    answer: It has $10^{10}$ entries, or 80 GB in `float64`. Work through the items in blocks, and
      keep only each query's best `k` so far.
