# A plain-Python task for beginners. Model-written and model-labelled.
title: Remove duplicates
statement: |
  Write `remove_extras(lst)`. Return a list of the first occurrence of each integer in `lst`, in
  their original order. The list may be empty, and you may change it.
function: remove_extras
solution: |
  def remove_extras(lst):
      kept = []
      for value in lst:
          if value not in kept:
              kept.append(value)
      return kept
examples:
- {call: 'remove_extras([3, 1, 3, 2, 1])'}
tests:
- name: many duplicates
  sizes: [1, 2, 5, 12, 30]
  generate: |
    def case(rng, size):
        return (rng.integers(0, size // 2 + 2, size).tolist(),)
- name: no duplicates
  sizes: [1, 7]
  generate: |
    def case(rng, size):
        return ((rng.permutation(size) * 3 - 4).tolist(),)
- name: one value throughout
  sizes: [2, 6]
  generate: |
    def case(rng, size):
        return ([int(rng.integers(1, 9))] * size,)
- name: an empty list
  sizes: [1]
  generate: |
    def case(rng, size):
        return ([],)
