# yaml-language-server: $schema=mlkata.schema.json
# Edit this into your own problem, and run `mlkata check` on it after each change.
# The file's name is the problem's slug. Only title, statement, function, solution and examples
# are required.

title: Mean absolute error
difficulty: easy  # easy, medium or hard
topic: Regression

# Markdown, with LaTeX between dollar signs. Settle here everything that a test relies on.
statement: |
  Write `mean_absolute_error(y, p)`, which says how far predictions are from their targets:

  $$
  \frac{1}{n} \sum_{i=1}^{n} |y_i - p_i|
  $$

  `y` and `p` are arrays of the same length $n \ge 1$. Return one float, not rounded.

# What the learner writes. The editor starts with this function's signature.
function: mean_absolute_error

# Every expected value comes from running this, so you never type one.
solution: |
  import numpy as np


  def mean_absolute_error(y, p):
      errors = np.abs(y - p)
      return float(np.mean(errors))

# Public tests, shown on the page with their results.
examples:
  - call: mean_absolute_error(np.array([1.0, 2.0]), np.array([2.0, 0.0]))
    note: The errors are 1 and 2, and their mean is 1.5.

# Hidden tests. Learners see only their names.
tests:
  - name: perfect predictions
    call: mean_absolute_error(np.array([3.0, -1.0]), np.array([3.0, -1.0]))
  # A generator makes one test of each size. It also makes the small failing inputs we show.
  - name: random batches
    sizes: [1, 5, 20, 100]
    generate: |
      def case(rng, size):
          return rng.normal(size=size), rng.normal(size=size)

# The concept, then the approach, then an outline. They are given one at a time.
hints:
  - What does one sample contribute?
  - Being too high by 2 is as bad as being too low by 2.
  - Subtract the arrays, drop the signs, and average what is left.

# Wrong programs, as edits to the solution. Code that behaves like one earns its message.
mistakes:
  - id: signed-errors
    replace:
      np.abs(y - p): y - p
    message: Your errors keep their signs, so they can cancel one another.
    hints:
      - What do you return when one prediction is 2 too high and another is 2 too low?
      - Each difference needs to become a distance before the average is taken.

# Right answers, written in other ways. The check proves that they pass.
alternatives:
  - |
    def mean_absolute_error(y, p):
        return sum(abs(a - b) for a, b in zip(y, p)) / len(y)

# Shown with the solution, once the learner has passed.
explanation: |
  The absolute value turns each difference into a distance, and the mean keeps the result from
  growing with the number of samples.
