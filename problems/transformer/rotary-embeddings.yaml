title: Rotary position embeddings
difficulty: medium
topic: Positions
module: Attention
track: The modern transformer
order: 903
give_up: true

statement: |
  ## Goal

  Write `apply_rotary(X, positions, base, layout)`, which marks each query or key with its position
  by rotating pairs of its features. The method is known as RoPE.

  ## Background

  Rotate one vector in the plane by $m\theta$ and another by $n\theta$. Their dot product then
  depends on $m$ and $n$ only through $m - n$. So when queries and keys are rotated by their
  positions, attention scores see **how far apart** two tokens are, wherever they stand.

  ## Formula

  The $d$ features form $d/2$ pairs. At position $m$, pair $i = 0, \ldots, d/2 - 1$ turns through
  the angle $\phi = m \cdot \text{base}^{-2i/d}$, in radians:

  $$
  (a, b) \mapsto (a \cos\phi - b \sin\phi, \; a \sin\phi + b \cos\phi)
  $$

  Two ways of forming the pairs are in use, and weights trained for one are wrong for the other.

  | `layout` | $a$ of pair $i$ | $b$ of pair $i$ |
  | --- | --- | --- |
  | `"interleaved"` | feature $2i$ | feature $2i + 1$ |
  | `"halves"` | feature $i$ | feature $i + d/2$ |

  Each new value goes back to the place that its old value came from.

  ## Inputs

  - `X` is a float array of shape $(\ldots, t, d)$, with $t \ge 1$ tokens and an even $d \ge 2$. It
    may have leading axes, such as batch and head, which all share the same positions.
  - `positions` is an integer array of shape $(t,)$. Positions are at least 0, but need not start
    at 0 or be in order.
  - `base` is a float above 1, and `layout` is one of the two strings.

  ## Return

  A new float array with the shape of `X`. Leave the arguments unchanged.

function: apply_rotary
rules: [keep-inputs]

starter: |
  import numpy as np


  def apply_rotary(X, positions, base, layout):
      """Return X with each pair of features rotated by an angle that grows with its position."""
      raise NotImplementedError

solution: |
  import numpy as np


  def apply_rotary(X, positions, base, layout):
      d = X.shape[-1]
      pairs = np.arange(d // 2)
      angles = np.outer(positions, base ** (-2 * pairs / d))
      cos, sin = np.cos(angles), np.sin(angles)
      if layout == "interleaved":
          first, second = 2 * pairs, 2 * pairs + 1
      else:
          first, second = pairs, pairs + d // 2
      a, b = X[..., first], X[..., second]
      rotated = X.copy()
      rotated[..., first] = a * cos - b * sin
      rotated[..., second] = a * sin + b * cos
      return rotated

examples:
  - call: apply_rotary(np.array([[1.0, 0.0], [1.0, 0.0]]), np.array([0, 1]), 10000.0, "interleaved")
    note: Position 0 is not turned. At position 1 the only pair turns by 1 radian, to
      $(\cos 1, \sin 1)$.
  - call: apply_rotary(np.array([[1.0, 2.0, 0.0, 0.0]]), np.array([1]), 100.0, "halves")
    note: The pairs are $(1, 0)$ and $(2, 0)$, and their angles are 1 and $100^{-1/2} = 0.1$. The
      result is $(\cos 1, 2 \cos 0.1, \sin 1, 2 \sin 0.1)$.
  - call: apply_rotary(np.array([[1.0, 2.0, 0.0, 0.0]]), np.array([1]), 100.0, "interleaved")
    note: Now the pairs are $(1, 2)$ and $(0, 0)$. The first becomes
      $(\cos 1 - 2 \sin 1, \sin 1 + 2 \cos 1)$.

tests:
  - name: interleaved pairs
    sizes: [1, 2, 4, 9]
    generate: |
      def case(rng, size):
          X = rng.normal(size=(size, 4 + size // 2 * 2))
          return X, np.arange(size) + 1, 10000.0, "interleaved"
  - name: pairs from the two halves
    sizes: [1, 2, 4, 9]
    generate: |
      def case(rng, size):
          X = rng.normal(size=(size, 4 + size // 2 * 2))
          return X, np.arange(size) + 1, 100.0, "halves"
  - name: batches of heads at scattered positions
    sizes: [1, 2, 3, 4]
    generate: |
      def case(rng, size):
          X = rng.normal(size=(2, 3, size, 6) if size > 2 else (2, size, 2))
          layout = "halves" if size % 2 else "interleaved"
          return X, rng.integers(0, 2000, size), 500.0, layout

equivalent:
  - mutant: first, second = pairs, pairs - d // 2
    reason: Negative indices count from the end, and reach the same second half.

hints:
  - Both layouts do the same rotations. They differ only in where the two members of a pair are kept.
  - The angles form a table with a row for each token and a column for each pair. It broadcasts over
    any leading axes.
  - Pick out all the first members and all the second members. Compute both new values from the old
    ones, and write them to the same places in a new array.

mistakes:
  - id: always-interleaved
    replace:
      layout == "interleaved": 'True'
    message: Your code pairs neighbouring features even when the layout is `"halves"`.
  - id: always-halves
    replace:
      layout == "interleaved": 'False'
    message: Your code pairs the two halves even when the layout is `"interleaved"`.
  - id: rotated-backwards
    replace:
      np.sin(angles): -np.sin(angles)
    message: Your pairs turn through $-\phi$, which is the other way round.
    hints:
      - Where should $(1, 0)$ go under a small positive angle?
  - id: positions-ignored
    replace:
      np.outer(positions,: np.outer(np.arange(len(positions)),
    message: Your code numbers the tokens from 0 and ignores the values in `positions`.
    hints:
      - While generating, a model may pass one token whose position is 500.
  - id: wrong-frequencies
    replace:
      -2 * pairs: -pairs
    message: Your exponent is $-i/d$, where the formula has $-2i/d$.
  - id: wrong-frequencies
    replace:
      -2 * pairs: 2 * pairs
    message: Your later pairs turn faster than the first. The exponent should be negative.
  - id: fixed-base
    replace:
      base **: 10000.0 **
    message: Your code behaves as though `base` were always 10,000.
  - id: overwritten-value
    replace:
      a * sin + b * cos: rotated[..., first] * sin + b * cos
    message: Your new $b$ is computed from the new $a$. Both must come from the old pair.
    hints:
      - A slice is a view, so it changes when you write to the array that it came from.
  - id: pairs-not-put-back
    replace:
      return rotated: return np.concatenate([rotated[..., first], rotated[..., second]], axis=-1)
    message: Your interleaved pairs are rotated rightly, but come back as two halves.

alternatives:
  - |
    import numpy as np

    def apply_rotary(X, positions, base, layout):
        d = X.shape[-1]
        turn = np.exp(1j * positions[:, None] / base ** (np.arange(0, d, 2) / d))
        if layout == "halves":
            z = (X[..., : d // 2] + 1j * X[..., d // 2 :]) * turn
            return np.concatenate([z.real, z.imag], axis=-1)
        z = (X[..., ::2] + 1j * X[..., 1::2]) * turn
        return np.stack([z.real, z.imag], axis=-1).reshape(X.shape)
  - |
    import math
    import numpy as np

    def apply_rotary(X, positions, base, layout):
        d = X.shape[-1]
        out = np.zeros_like(X)
        for row, m in enumerate(positions):
            R = np.zeros((d, d))
            for i in range(d // 2):
                j, k = (i, i + d // 2) if layout == "halves" else (2 * i, 2 * i + 1)
                phi = m * math.exp(-2 * i / d * math.log(base))
                R[j, j] = R[k, k] = math.cos(phi)
                R[k, j], R[j, k] = math.sin(phi), -math.sin(phi)
            out[..., row, :] = X[..., row, :] @ R.T
        return out

explanation: |
  Read a pair as the complex number $a + b\,\mathrm{i}$, and the rotation is a multiplication by
  $e^{\mathrm{i}\phi}$. The dot product of two pairs is the real part of one times the conjugate of
  the other, so the two angles subtract and only $m - n$ is left.

  The first pair turns by a radian for each token, and tells neighbours apart. Later pairs turn ever
  more slowly, and tell distant tokens apart. No rotation changes a vector's length.

in_libraries: |
  In PyTorch the interleaved layout is a complex product: view the pairs with
  `torch.view_as_complex`, multiply by `torch.polar(torch.ones_like(angles), angles)`, and return
  with `torch.view_as_real`. Code that builds `torch.cat([-b, a], dim=-1)`, often under the name
  `rotate_half`, uses the layout of halves.

follow_ups:
  - question: How do you convert a trained model from one layout to the other?
    answer: Within each head, reorder the output features of the query and key projections, so that
      the even ones come first for halves. The same reordering of both leaves every dot product as
      it was.
  - question: Must cached keys be rotated again when a new token arrives?
    answer: No. A key's angles depend only on its own position, so it is rotated once and stored.

plot:
  title: The score depends on the distance
  x_label: key position minus query position
  y_label: dot product of two vectors of 32 ones
  caption: The two curves coincide, though the queries are 1,000 tokens apart.
  setup: |
    gaps = np.arange(-60, 61)

    def scores(at):
        turned = apply_rotary(np.ones((121, 32)), at + gaps, 10000.0, "halves")
        return turned @ turned[60]
  series:
    - label: query at 100
      x: gaps
      y: scores(100)
    - label: query at 1,100
      x: gaps
      y: scores(1100)
      style: points
