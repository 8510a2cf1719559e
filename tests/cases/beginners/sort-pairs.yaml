# A plain-Python task for beginners. Model-written and model-labelled.
title: Sort people by age
statement: |
  Write `sort_age(people)`. It takes a list of `(name, age)` tuples, with whole ages from 0 to 120.
  Return a list of them from oldest to youngest. People of the same age keep their original order.
  The list may be empty, and you may change it.
function: sort_age
solution: |
  def sort_age(people):
      return sorted(people, key=lambda person: person[1], reverse=True)
examples:
- {call: 'sort_age([(''A'', 19), (''C'', 35), (''B'', 23)])'}
tests:
- name: different ages
  sizes: [1, 2, 5, 12, 30]
  generate: |
    def case(rng, size):
        names = [chr(65 + int(i)) for i in rng.integers(0, 26, size)]
        return (list(zip(names, (rng.permutation(size) * 3 + 5).tolist())),)
- name: repeated ages
  sizes: [2, 5, 12]
  generate: |
    def case(rng, size):
        names = [chr(65 + int(i)) for i in rng.integers(0, 26, size)]
        return (list(zip(names, rng.integers(18, 21, size).tolist())),)
- name: an empty list
  sizes: [1]
  generate: |
    def case(rng, size):
        return ([],)
