title: Double
statement: Return twice $x$.
order: 2
function: double
limits:
  cpu_seconds: 0.5
solution: |
  def double(x):
      return 2 * x
examples:
  - call: double(3)
tests:
  - name: a negative number
    call: double(-4)
