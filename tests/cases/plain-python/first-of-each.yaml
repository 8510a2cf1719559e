title: Remove repeats
statement: Return the items of `lst` without repeats, each where it first appears.
function: distinct
solution: |
  def distinct(lst):
      return list(dict.fromkeys(lst))
examples:
  - call: distinct([1, 5, 1, 1, 3])
tests:
  - name: lists with repeats
    sizes: [2, 4, 7, 12, 30]
    generate: |
      def case(rng, size):
          return (rng.integers(0, size // 2 + 2, size).tolist(),)
  - name: nothing
    call: distinct([])
