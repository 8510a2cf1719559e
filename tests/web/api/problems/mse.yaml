title: Mean squared error
statement: Return the mean of $(y_i - p_i)^2$.
order: 1
give_up: true
function: mse
solution: |
  import numpy as np

  def mse(y, p):
      secret_solution = (y - p) ** 2
      return float(np.mean(secret_solution))
explanation: The secret explanation.
examples:
  - call: mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))
tests:
  - name: random batches
    generate: |
      def case(rng, size):
          secret_test = rng.normal(size=size)
          return secret_test, rng.normal(size=size)
hints: [Secret concept., Secret approach., Secret outline.]
mistakes:
  - id: other
    replace:
      (y - p) ** 2: abs(y - p)
    message: The errors are not squared.
    hints: [Secret question., Secret cause.]
symbols:
  - {name: y, indexed: n}
  - {name: p, indexed: n}
  - {name: n, domain: count}
steps:
  - id: mean
    title: The mean
    prompt: Write the mean squared error.
    answer: sum((y_i - p_i)^2) / n
    hints: [Secret step concept., Secret step approach.]
    mistakes:
      - id: other
        answer: sum(y_i - p_i) / n
        message: The errors can cancel.
        hints: [Secret step question., Secret step cause.]
plot:
  title: The cost of one prediction
  x_label: prediction
  y_label: loss
  series:
    - label: target 0
      x: '[0.0, 1.0, 2.0]'
      y: '[mse(np.zeros(1), np.array([q])) for q in (0.0, 1.0, 2.0)]'
