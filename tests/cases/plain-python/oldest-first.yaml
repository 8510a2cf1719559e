title: Oldest first
statement: Sort a list of (name, age) pairs with the oldest first. No two ages are equal.
function: by_age
solution: |
  def by_age(people):
      return sorted(people, key=lambda person: -person[1])
examples:
  - call: by_age([("F", 18), ("M", 23), ("F", 19)])
tests:
  - name: several people
    sizes: [1, 2, 3, 6, 15]
    generate: |
      def case(rng, size):
          ages = rng.permutation(80)[:size] + 1
          return ([("MF"[int(rng.integers(2))], int(age)) for age in ages],)
  - name: nobody
    call: by_age([])
