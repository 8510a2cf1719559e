title: Logistic regression, step by step
statement: |
  Write the notebook's eight functions. `course_utils` has `sigmoid`, `with_bias` and `STEP`.
files: [course_utils.py]
solution: |
  import numpy as np
  from course_utils import STEP, sigmoid, with_bias

  def standardise(x):
      return (x - x.mean(axis=0)) / x.std(axis=0)

  def logits(x, w):
      return with_bias(x) @ w

  def probabilities(x, w):
      return sigmoid(logits(x, w))

  def cost(x, y, w):
      return np.mean(np.logaddexp(0, logits(x, w)) - y * logits(x, w))

  def gradient(x, y, w):
      return with_bias(x).T @ (probabilities(x, w) - y) / len(y)

  def step(x, y, w):
      return w - STEP * gradient(x, y, w)

  def penalty(w):
      return np.sum(w[1:] ** 2) / 2

  def brier(x, y, w):
      return np.mean((probabilities(x, w) - y) ** 2)
setup: |
  X, Y, W = np.array([[0.0, 1.0], [2.0, 4.0]]), np.array([0.0, 1.0]), np.array([0.5, 1.0, -1.0])

  def data(rng, size):
      x = rng.normal(size=(size + 1, 2)) + np.arange(size + 1)[:, None] / size
      return {"x": x, "y": rng.integers(0, 2, size + 1), "w": rng.normal(size=3)}
parts:
  - id: standardise
    function: standardise
    examples:
      - call: standardise(X)
    tests:
      - name: random data
        generate: &data |
          def case(rng, size):
              return data(rng, size)
        call: standardise(x)
  - id: logits
    function: logits
    examples:
      - call: logits(X, W)
    tests:
      - {name: random data, generate: *data, call: 'logits(x, w)'}
  - id: probabilities
    function: probabilities
    examples:
      - call: probabilities(X, W)
    tests:
      - {name: random data, generate: *data, call: 'probabilities(x, w)'}
  - id: cost
    function: cost
    examples:
      - call: cost(X, Y, W)
    tests:
      - {name: random data, generate: *data, call: 'cost(x, y, w)'}
  - id: gradient
    function: gradient
    examples:
      - call: gradient(X, Y, W)
    tests:
      - {name: random data, generate: *data, call: 'gradient(x, y, w)'}
  - id: step
    function: step
    examples:
      - call: step(X, Y, W)
    tests:
      - {name: random data, generate: *data, call: 'step(x, y, w)'}
  - id: penalty
    function: penalty
    examples:
      - call: penalty(W)
    tests:
      - {name: random data, generate: *data, call: 'penalty(w)'}
  - id: brier
    function: brier
    examples:
      - call: brier(X, Y, W)
    tests:
      - {name: random data, generate: *data, call: 'brier(x, y, w)'}
