# A plain-Python task for beginners. Model-written and model-labelled.
title: The k largest values
statement: |
  Write `top_k(lst, k)`. Return a list of the `k` largest integers in `lst`, largest first, keeping
  duplicates. `k` is from 0 to `len(lst)`. The list may be empty, and you may change it.
function: top_k
solution: |
  def top_k(lst, k):
      ordered = sorted(lst, reverse=True)
      return ordered[:k]
examples:
- {call: 'top_k([4, 9, 1, 7], 2)'}
tests:
- name: mixed values
  sizes: [1, 2, 5, 12, 30]
  generate: |
    def case(rng, size):
        return rng.integers(-20, 50, size).tolist(), int(rng.integers(1, size + 1))
- name: many duplicates
  sizes: [3, 8, 20]
  generate: |
    def case(rng, size):
        return rng.integers(0, 4, size).tolist(), size // 2 + 1
- name: negative values
  sizes: [2, 7]
  generate: |
    def case(rng, size):
        return rng.integers(-9, 0, size).tolist(), (size + 1) // 2
- name: the whole list
  sizes: [1, 6]
  generate: |
    def case(rng, size):
        return rng.integers(0, 9, size).tolist(), size
- name: k is 0
  sizes: [3]
  generate: |
    def case(rng, size):
        return rng.integers(0, 9, size).tolist(), 0
- name: an empty list
  sizes: [1]
  generate: |
    def case(rng, size):
        return [], 0
