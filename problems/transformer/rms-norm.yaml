title: RMS normalisation
difficulty: easy
topic: Normalisation
module: Layers
track: The modern transformer
order: 901
give_up: true

statement: |
  ## Goal

  Write `rms_norm(X, gamma, eps)`, which divides each vector of features by its root mean square.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x$ | one vector of `X` | $(d,)$ | The $d$ features of one token |
  | $\gamma$ | `gamma` | $(d,)$ | A learned scale for each feature |
  | $\varepsilon$ | `eps` | number | A small positive constant |

  ## Background

  Layer normalisation centres a vector and then rescales it. Transformers turn out to train about
  as well with the rescaling alone. RMS normalisation subtracts **no mean** and adds **no shift**,
  so it has one statistic to compute and half as many parameters.

  ## Formula

  For each vector $x$ separately,

  $$
  r = \sqrt{\frac{1}{d} \sum_{j=1}^{d} x_j^2 + \varepsilon}, \qquad y_j = \gamma_j \frac{x_j}{r}
  $$

  ## Inputs

  `X` is a float array whose **last** axis holds the features, with $d \ge 1$. It may be one vector
  $(d,)$, a batch $(n, d)$ or a batch of sequences $(n, t, d)$.

  ## Return

  A float array with the shape of `X`.

  ## Edge cases

  A vector of zeros stays zero. A vector of equal, non-zero features does not become zero.

function: rms_norm

starter: |
  import numpy as np


  def rms_norm(X, gamma, eps):
      """Return X divided by its root mean square along the last axis, then scaled by gamma."""
      raise NotImplementedError

solution: |
  import numpy as np


  def rms_norm(X, gamma, eps):
      mean_square = np.mean(X**2, axis=-1, keepdims=True)
      rms = np.sqrt(mean_square + eps)
      return gamma * X / rms

setup: |
  def draw_features(rng, *shape):
      gamma = rng.uniform(0.5, 3, shape[-1])
      return rng.normal(1, 2, shape), gamma, float(rng.choice([1e-5, 1e-3, 0.1]))

examples:
  - call: rms_norm(np.array([[1.0, 7.0], [3.0, 3.0]]), np.ones(2), 1e-6)
    note: The first row has mean square $(1 + 49) / 2 = 25$, so it is divided by about 5. The second
      is divided by about 3, and gives ones where layer normalisation would give zeros.
  - call: rms_norm(np.array([3.0, -3.0]), np.array([5.0, 10.0]), 16.0)
    note: This $\varepsilon$ is far too large for real use, but it shows its place. We divide by
      $\sqrt{9 + 16} = 5$, and then multiply by 5 and by 10.

tests:
  - name: a batch of vectors
    sizes: [1, 3, 8, 30]
    generate: |
      def case(rng, size):
          return draw_features(rng, size, size // 3 + 2)
  - name: one vector with no batch axis
    sizes: [1, 3, 16]
    generate: |
      def case(rng, size):
          return draw_features(rng, size)
  - name: a batch of sequences
    sizes: [1, 3, 6]
    generate: |
      def case(rng, size):
          return draw_features(rng, size, 2, size // 2 + 3)
  - name: tiny features, zeros and negative scales
    sizes: [2, 5]
    generate: |
      def case(rng, size):
          X = rng.normal(0, 0.005, (size, 3))
          X[0] = 0
          return X, np.array([-2.0, 0.0, 1.0]), 1e-4 if size % 2 else 1e-6

hints:
  - Read the name backwards. Each vector along the last axis has its own root mean square.
  - A negative axis counts from the end. A reduction can keep that axis with length 1, so that its
    result lines up with the input.
  - Average the squares along the last axis, add the constant and take the root. Divide by that,
    then scale.

mistakes:
  - id: centred
    replace:
      '    mean_square =': "    X = X - X.mean(axis=-1, keepdims=True)\n    mean_square ="
    message: Your code subtracts each vector's mean, as layer normalisation does.
    hints:
      - What should a vector of equal features become?
      - RMS normalisation keeps the rescaling and drops the centring.
  - id: variance-for-mean-square
    replace:
      np.mean(X**2,: np.var(X,
    message: Your divisor measures the spread about the mean. It should measure the distance from 0.
  - id: length-for-rms
    replace:
      np.mean(: np.sum(
    message: Your squares are added up but not averaged, so you divide by the vector's length.
  - id: wrong-axis
    replace:
      axis=-1: axis=0
    message: Your mean square is taken along the first axis. The features are on the last.
  - id: wrong-axis
    replace:
      axis=-1: axis=None
    message: Your code uses one mean square for the whole array. Each vector needs its own.
  - id: second-axis
    replace:
      axis=-1: axis=1
    message: A batch of shape $(n, d)$ works, but other shapes do not. Is the axis fixed at 1?
  - id: epsilon-outside-root
    replace:
      np.sqrt(mean_square + eps): np.sqrt(mean_square) + eps
    message: Your $\varepsilon$ is added after the root. It belongs with the mean square.
    hints:
      - In the second example, do you divide by 5?
  - id: wrong-epsilon
    replace:
      + eps): + 1e-6)
    message: Your code behaves as though `eps` were always `1e-6`.
  - id: missing-root
    replace:
      np.sqrt(: (
    message: Your code divides by the mean square and not by its root.

alternatives:
  - |
    import numpy as np

    def rms_norm(X, gamma, eps):
        scale = (np.einsum("...j,...j->...", X, X) / len(gamma) + eps) ** -0.5
        return X * np.asarray(scale)[..., None] * gamma
  - |
    import math
    import numpy as np

    def rms_norm(X, gamma, eps):
        if X.ndim > 1:
            return np.stack([rms_norm(part, gamma, eps) for part in X])
        r = math.sqrt(sum(x * x for x in X) / len(X) + eps)
        return np.array([g * x / r for x, g in zip(X, gamma)])

explanation: |
  With `keepdims=True` the mean square has shape $(\ldots, 1)$ and broadcasts over the features.

  The root mean square is the vector's length divided by $\sqrt{d}$. So, before $\gamma$, the layer
  keeps a vector's direction and sets its length to nearly $\sqrt{d}$. A typical feature then has a
  size near 1, however wide the model is.

in_libraries: |
  `torch.nn.functional.rms_norm(X, (d,), gamma, eps)` is the same function, and `torch.nn.RMSNorm`
  is the layer. For `float32` its `eps` defaults to about `1.2e-7`, where that of
  `torch.nn.LayerNorm` is `1e-5`, so pass the value that a model was trained with.

follow_ups:
  - question: For which vectors does this agree with layer normalisation that has no shift?
    answer: Those with mean 0. Centring then does nothing, and the mean square is the variance.
  - question: Why do models that run in `float16` compute the mean square in `float32`?
    answer: The largest `float16` is 65,504, so the square of a feature of 256 already overflows.

plot:
  title: One feature grows
  x_label: a
  y_label: output for the vector (a, 1, 1, 1)
  caption: With four features and no scaling, no output can pass 2. A large feature shrinks the rest.
  setup: |
    a = np.linspace(-10, 10, 201)
    rows = np.column_stack([a, np.ones((201, 3))])
  series:
    - label: first feature
      x: a
      y: rms_norm(rows, np.ones(4), 1e-6)[:, 0]
    - label: second feature
      x: a
      y: rms_norm(rows, np.ones(4), 1e-6)[:, 1]
