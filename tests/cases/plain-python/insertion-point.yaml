title: Where a value belongs
statement: Return the first position in the sorted `seq` at which `x` could be put, keeping it sorted.
function: position
solution: |
  def position(x, seq):
      return len([item for item in seq if item < x])
examples:
  - call: position(7, [1, 5, 10])
  - call: position(42, [1, 5, 10])
tests:
  - name: sorted lists
    sizes: [1, 2, 3, 5, 8, 20]
    generate: |
      def case(rng, size):
          return int(rng.integers(-6, 12)), sorted(rng.integers(-5, 10, size).tolist())
  - name: a value that is there
    call: position(5, [1, 5, 5, 10])
  - name: before all
    call: position(-9, [1, 5, 10])
  - name: the last value
    call: position(10, [1, 5, 10])
  - name: nothing
    call: position(3, [])
