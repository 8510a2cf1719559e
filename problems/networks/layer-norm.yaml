title: Layer normalisation
difficulty: easy
topic: Normalisation
module: Layers
track: Neural networks
order: 606
give_up: true

statement: |
  ## Goal

  Write `layer_norm(X, gamma, beta, eps)`, which standardises each vector of features by its own
  mean and variance.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x$ | one vector of `X` | $(d,)$ | The $d$ features of one sample, or of one token |
  | $\gamma$, $\beta$ | `gamma`, `beta` | $(d,)$ | A learned scale and shift for each feature |
  | $\varepsilon$ | `eps` | number | A small positive constant |

  ## Background

  Batch normalisation compares a feature with the same feature in other samples. That is awkward
  when batches are small, or when text is generated one token at a time.

  Layer normalisation compares a feature with the **other features of the same vector**. No sample
  affects another, there are no running estimates, and training and evaluation are the same. This
  is why transformers use it.

  ## Formula

  For each vector $x$ separately,

  $$
  \mu = \frac{1}{d} \sum_{j=1}^{d} x_j, \qquad
  v = \frac{1}{d} \sum_{j=1}^{d} (x_j - \mu)^2, \qquad
  y_j = \gamma_j \frac{x_j - \mu}{\sqrt{v + \varepsilon}} + \beta_j
  $$

  ## Inputs

  `X` is a float array whose **last** axis holds the features, with $d \ge 1$. It may be one vector
  $(d,)$, a batch $(n, d)$ or a batch of sequences $(n, t, d)$. `gamma` and `beta` are float arrays,
  and `eps` is a float.

  ## Return

  A float array with the shape of `X`.

  ## Edge cases

  A vector whose features are all equal has $v = 0$, and the formula maps it to $\beta$.

function: layer_norm

starter: |
  import numpy as np


  def layer_norm(X, gamma, beta, eps):
      """Return X standardised along its last axis, then scaled by gamma and shifted by beta."""
      raise NotImplementedError

solution: |
  import numpy as np


  def layer_norm(X, gamma, beta, eps):
      mean = X.mean(axis=-1, keepdims=True)
      var = X.var(axis=-1, keepdims=True)
      standardised = (X - mean) / np.sqrt(var + eps)
      return gamma * standardised + beta

setup: |
  def draw_features(rng, *shape):
      gamma, beta = rng.normal(size=(2, shape[-1]))
      return rng.normal(1, 2, shape), gamma, beta, float(rng.choice([1e-5, 1e-3, 0.1]))

examples:
  - call: layer_norm(np.array([[1.0, 2.0, 3.0], [10.0, 20.0, 30.0]]), np.ones(3), np.zeros(3), 1e-5)
    note: The first row has mean 2 and variance $2/3$, so its last entry becomes
      $1 / \sqrt{2/3} \approx 1.2247$. The second row is ten times as large, and gives almost the
      same result.
  - call: layer_norm(np.array([0.0, 6.0]), np.array([5.0, 10.0]), np.array([1.0, 2.0]), 16.0)
    note: This $\varepsilon$ is far too large for real use, but it shows its place. The mean is 3
      and the variance is 9, so we divide by $\sqrt{9 + 16} = 5$. The results are
      $5 \cdot (-0.6) + 1$ and $10 \cdot 0.6 + 2$.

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
  - name: features that barely vary
    sizes: [2, 5]
    generate: |
      def case(rng, size):
          X, gamma, beta, _ = draw_features(rng, size, 3)
          return rng.normal(0, 0.005, X.shape), gamma, beta, 1e-4 if size % 2 else 1e-6
  - name: a vector of equal features
    sizes: [1, 5]
    generate: |
      def case(rng, size):
          X, *rest = draw_features(rng, size, 4)
          X[0] = rng.integers(1, 5)
          return X, *rest

hints:
  - Every vector along the last axis has its own mean and its own variance. The scale and the shift
    are shared by all the vectors.
  - A negative axis counts from the end, so it finds the features however many axes there are. A
    reduction can keep that axis with length 1, so that its result lines up with the input.
  - Compute the mean and the variance along the last axis. Subtract the one, divide by the root of
    the other plus the constant, then scale and shift.

mistakes:
  - id: wrong-axis
    replace:
      axis=-1: axis=0
    message: Your statistics are taken across the samples, as in batch normalisation.
    hints:
      - Should a sample's result change when another sample joins the batch?
      - Reducing axis 0 gives each feature a mean. Here each vector needs one.
      - Reduce along the axis that holds the features.
  - id: wrong-axis
    replace:
      axis=-1: axis=None
    message: Your code uses one mean and one variance for the whole array. Each vector needs its
      own.
  - id: second-axis
    replace:
      axis=-1: axis=1
    message: A batch of shape $(n, d)$ works, but other shapes do not. Is the axis fixed at 1?
    hints:
      - Which axis holds the features when the shape is $(n, t, d)$?
      - Axis 1 is the last one only when there are exactly two.
      - Count the axis from the end.
  - id: shape-broadcast
    replace:
      ', keepdims=True': ''
    message: Each vector's statistics are lined up with the features, not with the vector that they
      came from.
  - id: sample-variance
    replace:
      X.var(: 'X.var(ddof=1, '
    message: >-
      Your variance divides by $d - 1$, as PyTorch's `var` does by default. The formula divides by
      $d$.
    hints:
      - What variance does the first example give to the values 1, 2 and 3?
      - Dividing by $d - 1$ estimates the variance of a population, and these features are no
        sample.
      - Use the plain mean of the squared deviations.
  - id: epsilon-outside-root
    replace:
      np.sqrt(var + eps): (np.sqrt(var) + eps)
    message: Your $\varepsilon$ is added to the standard deviation. It belongs with the variance.
    hints:
      - In the second example, do you divide by 5?
      - $\sqrt{v} + \varepsilon$ and $\sqrt{v + \varepsilon}$ agree only when $\varepsilon$ is too
        small to matter.
      - Add $\varepsilon$ first, and then take the square root.
  - id: wrong-epsilon
    replace:
      + eps): + 1e-5)
    message: Your code behaves as though `eps` were always `1e-5`.
    hints:
      - Does your result change when `eps` does?
      - A constant stands where the argument should.
      - Use the value that was passed in.
  - id: divided-by-variance
    replace:
      np.sqrt(: (
    message: Your code divides by the variance, so a vector with more spread comes out with less.
    hints:
      - If a vector is doubled, by how much does its variance grow?
      - A variance is in squared units, so it cannot cancel the scale of the features.
      - Take the square root before you divide.
  - id: shifted-before-scaling
    replace:
      gamma * standardised + beta: gamma * (standardised + beta)
    message: Your shift is multiplied by $\gamma$ too.
    hints:
      - What should a vector of equal features become?
      - The shift is added before the scale is applied.
      - Scale first, and add the shift last.

alternatives:
  - |
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        rows = X.reshape(-1, len(gamma))
        centred = rows - rows.mean(axis=1)[:, None]
        scale = ((centred**2).mean(axis=1) + eps) ** -0.5
        return (centred * np.outer(scale, gamma) + beta).reshape(X.shape)
  - |
    import math
    import numpy as np

    def layer_norm(X, gamma, beta, eps):
        if X.ndim > 1:
            return np.stack([layer_norm(part, gamma, beta, eps) for part in X])
        mu = sum(X) / len(X)
        v = sum(x * x for x in X) / len(X) - mu * mu
        return np.array([g * (x - mu) / math.sqrt(v + eps) + b for x, g, b in zip(X, gamma, beta)])

explanation: |
  The statistics are taken along `axis=-1` with `keepdims=True`, so they have shape $(\ldots, 1)$
  and broadcast over the features. `gamma` and `beta` have shape $(d,)$ and broadcast over
  everything else.

  Before the scale and the shift, each vector has mean 0 and variance $v / (v + \varepsilon)$. That
  is nearly 1 for an ordinary vector, and falls to 0 for one that barely varies. So $\varepsilon$
  does more than prevent a division by zero. It keeps rounding noise from being blown up to full
  size.

in_libraries: |
  PyTorch's `F.layer_norm(X, (d,), gamma, beta, eps)` gives the same result, and `nn.LayerNorm(d)`
  has `eps=1e-5` by default. If you write it by hand, note that `torch.var` divides by $d - 1$
  unless you pass `correction=0`.

follow_ups:
  - question: >-
      Which changes to a vector leave its output the same, or nearly so?
    answer: >-
      Adding one number to every feature changes nothing. Multiplying them all by one positive
      number changes almost nothing, as long as the variance stays far above $\varepsilon$.
  - question: >-
      With $d = 2$, which standardised vectors are possible? What does that suggest about narrow
      layers?
    answer: >-
      Only $(a, -a)$, with $a$ very near 1 or $-1$ unless the two features are almost equal. Little
      survives but which was larger. Fixing the mean and the variance costs two degrees of freedom,
      which only a wide layer can spare.

plot:
  title: What the constant does
  x_label: a
  y_label: second output for the vector (-a, a)
  caption: The output forgets the size of the input, except where the variance is as small as the
    constant.
  setup: |
    a = np.linspace(-1, 1, 201)

    def second_output(eps):
        return layer_norm(np.column_stack([-a, a]), np.ones(2), np.zeros(2), eps)[:, 1]
  series:
    - label: eps = 0.001
      x: a
      y: second_output(0.001)
    - label: eps = 0.1
      x: a
      y: second_output(0.1)
