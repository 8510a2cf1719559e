title: The k largest
statement: Return the `k` largest items of `lst`, largest first. `k` is from 0 to `len(lst)`.
function: largest
solution: |
  def largest(lst, k):
      return sorted(lst)[::-1][:k]
examples:
  - call: largest([9, 4, 9, 2, 7], 3)
tests:
  - name: lists of numbers
    sizes: [1, 3, 5, 9, 20]
    generate: |
      def case(rng, size):
          return rng.integers(-5, 12, size).tolist(), int(rng.integers(1, size + 1))
  - name: none wanted
    call: largest([4, 5, 2], 0)
  - name: all wanted
    call: largest([4, -5, 2], 3)
