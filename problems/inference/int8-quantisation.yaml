title: Quantising weights to 8 bits
difficulty: easy
topic: Quantisation
module: Efficiency
track: Inference
order: 1004
give_up: true

statement: |
  ## Goal

  Write `quantise_int8(W)`, which stores a matrix of weights as 8-bit integers, with one scale for
  each row.

  ## Background

  Generating a token reads the model's weights from memory, and that often takes longer than the
  arithmetic. An `int8` takes a quarter of the space of a `float32`. We keep integers $q_{ij}$ and
  a scale $s_i$ such that $W_{ij} \approx s_i q_{ij}$. With a scale for each **row**, one very large
  weight coarsens only its own row.

  ## Formula

  $$
  s_i = \frac{\max_j |W_{ij}|}{127}, \qquad q_{ij} = \operatorname{round}\left(\frac{W_{ij}}{s_i}\right)
  $$

  The scheme is symmetric: 0 maps to 0, the codes run from $-127$ to $127$, and $-128$ is unused.
  Round to the nearest integer. No test has a quotient halfway between two.

  ## Inputs

  `W` is a finite float array of shape $(n, d)$, with $n, d \ge 1$. Leave it unchanged.

  ## Return

  The tuple `(q, scales)`. `q` has shape $(n, d)$ and the dtype `np.int8`. `scales` is a `float64`
  array of shape $(n,)$.

  ## Edge cases

  A row of zeros gets the scale 1 and codes of 0. Every other row follows the formula, however
  small its weights are.

function: quantise_int8
rules: [keep-inputs]

starter: |
  import numpy as np


  def quantise_int8(W):
      """Return (q, scales), with q of dtype int8 and W close to scales[:, None] * q."""
      raise NotImplementedError

solution: |
  import numpy as np


  def quantise_int8(W):
      largest = np.abs(W).max(axis=1)
      scales = np.where(largest == 0, 1.0, largest / 127)
      codes = np.rint(W / scales[:, None])
      return codes.astype(np.int8), scales

setup: |
  def draw_weights(rng, n, d):
      """Weights well away from ties. The largest in each row is negative and positive by turns."""
      steps = rng.integers(-100, 100, (n, d)) + rng.choice([0.2, 0.4, 0.6, 0.8], (n, d))
      steps[np.arange(n), rng.integers(0, d, n)] = np.resize([-127, 127], n)
      return np.round(steps * np.resize([0.01, 0.1, 0.02], (n, 1)), 6)

examples:
  - call: quantise_int8(np.array([[1.27, 0.5, -0.026], [10.2, -254.0, 1.4]]))
    note: The scales are $1.27 / 127 = 0.01$ and $254 / 127 = 2$. So $-0.026$ is $-2.6$ steps and
      rounds to $-3$, and $1.4$ is $0.7$ steps and rounds to 1.
  - call: quantise_int8(np.array([[0.0, 0.0], [4.0, 1.0]]))
    note: The row of zeros gets the scale 1. In the other, $127 / 4 = 31.75$ rounds to 32.
  - call: quantise_int8(np.array([[4.0, 1.0]]))[0].dtype.name
    note: Whole numbers in a wider type would save no memory.

tests:
  - name: rows of different sizes
    sizes: [1, 2, 3, 20]
    generate: |
      def case(rng, size):
          return (draw_weights(rng, size, 3 + size // 4),)
  - name: a single column
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return (draw_weights(rng, size, 1),)
  - name: a row of zeros and a row of tiny weights
    sizes: [2, 5]
    smallest: 2
    generate: |
      def case(rng, size):
          W = draw_weights(rng, size, 3)
          W[0], W[1] = 0, W[1] * 1e-14
          return (W,)
  - name: the codes are 8-bit integers
    sizes: [3]
    call: quantise_int8(W)[0].dtype.name
    generate: |
      def case(rng, size):
          return dict(W=draw_weights(rng, size, 2))

hints:
  - A row's scale is the size of one step. It is chosen so that the weight farthest from zero is
    127 steps away.
  - Converting a float to an integer type cuts off the fraction, so round first.
  - Find each row's largest magnitude, turn it into a scale and mend the scales of zero rows. Divide
    by the scales as a column, round, and convert.

mistakes:
  - id: truncated
    replace:
      np.rint(: np.trunc(
    message: Your codes are cut towards zero, as `astype` does by itself. Round to the nearest first.
    hints:
      - Which integer is nearest to $-2.6$?
  - id: signed-maximum
    replace:
      np.abs(W).max: W.max
    message: Your scale comes from the largest value, not the largest magnitude.
    hints:
      - In the first example, which weight of the second row is farthest from zero?
  - id: one-scale
    replace:
      np.abs(W).max(axis=1): np.full(len(W), np.abs(W).max())
    message: Your rows all share one scale, so rows of small weights lose their detail.
  - id: wrong-range
    replace:
      / 127): / 128)
    message: Your scale divides by 128, but the largest `int8` is 127.
  - id: observer-range
    replace:
      largest / 127: largest / 127.5
      np.rint(W / scales[:, None]): np.clip(np.rint(W / scales[:, None]), -128, 127)
    message: Your scale divides by 127.5, as PyTorch's observers do to use all 256 codes. Here the
      codes stop at $\pm 127$.
  - id: zero-row
    replace:
      np.where(largest == 0, 1.0, largest / 127): largest / 127
    message: A row of zeros gets the scale 0 in your code. It should get 1.
  - id: tiny-row-as-zero
    replace:
      largest == 0: np.isclose(largest, 0)
    message: Your code treats a row of tiny weights as a row of zeros. Compare with 0 exactly.
  - id: wide-codes
    replace:
      codes.astype(np.int8): codes.astype(np.int64)
    message: Your codes have the right values, but take 64 bits each. Convert them to `np.int8`.
  - id: float-codes
    replace:
      codes.astype(np.int8): codes
    message: Your codes have the right values, but are still floats. Convert them to `np.int8`.

alternatives:
  - |
    import numpy as np

    def quantise_int8(W):
        tops = [max(abs(w) for w in row) or 127 for row in W]
        q = [[round(127 * w / top) for w in row] for row, top in zip(W, tops)]
        return np.array(q, dtype=np.int8), np.array(tops) / 127
  - |
    import numpy as np

    def quantise_int8(W):
        scales = np.linalg.norm(W, np.inf, axis=1) / 127
        scales[~W.any(axis=1)] = 1
        return np.floor(W.T / scales + 0.5).T.clip(-127, 127).astype("int8"), scales

explanation: |
  The largest magnitude in a row lands on $\pm 127$, so nothing needs clipping. Rounding moves each
  weight by at most half a step, $s_i / 2$, which is $1/254$ of the row's largest magnitude. Cutting
  off the fraction would double that bound, and would only ever shrink the weights.

in_libraries: |
  PyTorch's `torch.fake_quantize_per_channel_affine`, given these scales, zero points of 0, axis 0
  and the range $-127$ to $127$, returns `scales[:, None] * q`. Its `PerChannelMinMaxObserver`
  chooses symmetric scales for `qint8` by dividing by 127.5, unless you give it that narrower range.

follow_ups:
  - question: Must you rebuild the float matrix to compute $W x$?
    answer: No. A row's scale is common to its whole sum, so $(W x)_i \approx s_i \sum_j q_{ij} x_j$.
      Multiply by the codes, and scale each output once.
  - question: One weight in a row is 1,000 times as large as any other. What happens to the others?
    answer: They are at most 0.127 steps from zero, so all become 0. Giving each small group of
      weights its own scale limits the damage.

plot:
  title: An outlier coarsens its row
  x_label: weight
  y_label: weight after quantising and restoring
  caption: With one weight of 40 in the row, weights between -1 and 1 share just seven codes.
  setup: |
    w = np.linspace(-1, 1, 200)

    def restored(extra):
        q, scales = quantise_int8(np.append(w, extra)[None])
        return scales[0] * q[0, :-1]
  series:
    - label: no outlier
      x: w
      y: restored(0.0)
    - label: an outlier of 40
      x: w
      y: restored(40.0)
