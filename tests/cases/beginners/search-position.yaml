# A plain-Python task for beginners. Model-written and model-labelled.
title: Where a value belongs
statement: |
  Write `search(x, seq)`. The list of integers `seq` is in ascending order, and may be empty.
  Return the first position at which `x` can be inserted so that the list stays in order.
function: search
solution: |
  def search(x, seq):
      for position, value in enumerate(seq):
          if x <= value:
              return position
      return len(seq)
examples:
- {call: 'search(4, [1, 3, 5, 7])'}
- {call: 'search(9, [1, 5])'}
tests:
- name: a value in the list, with duplicates
  sizes: [1, 2, 5, 12, 30]
  generate: |
    def case(rng, size):
        seq = sorted(rng.integers(-size, size + 1, size).tolist())
        return seq[int(rng.integers(size))], seq
- name: a value that is not in the list
  sizes: [1, 2, 5, 12, 30]
  generate: |
    def case(rng, size):
        seq = sorted(rng.integers(-size, size + 1, size).tolist())
        seq = [4 * v for v in seq]
        return seq[int(rng.integers(size))] + int(rng.choice([-1, 1])), seq
- name: before the first
  sizes: [1, 6]
  generate: |
    def case(rng, size):
        seq = sorted(rng.integers(-size, size + 1, size).tolist())
        return seq[0] - 1, seq
- name: after the last
  sizes: [1, 6]
  generate: |
    def case(rng, size):
        seq = sorted(rng.integers(-size, size + 1, size).tolist())
        return seq[-1] + 2, seq
- name: equal to the last
  sizes: [2, 6]
  generate: |
    def case(rng, size):
        seq = sorted(rng.integers(-size, size + 1, size).tolist())
        return seq[-1], seq
- name: an empty list
  sizes: [1]
  generate: |
    def case(rng, size):
        return int(rng.integers(-5, 6)), []
