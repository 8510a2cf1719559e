title: Weight initialisation
difficulty: medium
topic: Neural networks
module: Training deep networks
track: Backpropagation and training
order: 703
give_up: true

statement: |
  ## Goal

  Write `initial_weights(fan_in, fan_out, scheme, distribution, rng)`, which draws the starting
  weights of a dense layer $Y = XW + b$.

  | Symbol | In code | Meaning |
  | --- | --- | --- |
  | $d$, $m$ | `fan_in`, `fan_out` | The layer's numbers of inputs and of outputs |
  | $v$ | set by `scheme` | The **variance** of each weight |
  | | `distribution` | `"normal"` or `"uniform"` |
  | | `rng` | A NumPy random generator |

  ## Background

  An output adds up $d$ products. If the weights are independent, with mean 0 and variance $v$, its
  mean square is $d v$ times that of the inputs. Every layer applies such a factor, so unless it is
  near 1 the signal of a deep network explodes or vanishes before training begins. Gradients travel
  the other way, and meet a factor of $m v$.

  Xavier (or Glorot) initialisation compromises between the two directions, and suits tanh. He (or
  Kaiming) initialisation keeps the forward signal steady, and makes up for ReLU, which halves the
  mean square.

  ## Formula

  | `scheme` | $v$ |
  | --- | --- |
  | `"xavier"` | $2 / (d + m)$ |
  | `"he"` | $2 / d$ |

  Draw every weight independently, with mean 0 and variance $v$. For `"normal"`, use a normal
  distribution that is not truncated. For `"uniform"`, use the interval from $-a$ to $a$, and work
  out the $a$ that gives this variance.

  ## Inputs

  `fan_in` and `fan_out` are integers of at least 1. Take all your randomness from `rng`.

  ## Return

  A float array of shape `(fan_in, fan_out)`. The tests measure its statistics, so you may use
  whichever methods of `rng` you like.

  ## Edge cases

  - Two generators with the same seed give the same weights.
  - Two calls with one generator give different weights, as two layers need.

function: initial_weights

starter: |
  import numpy as np


  def initial_weights(fan_in, fan_out, scheme, distribution, rng):
      """Return random weights (fan_in, fan_out) with mean 0 and the scheme's variance."""
      raise NotImplementedError

solution: |
  import numpy as np


  def initial_weights(fan_in, fan_out, scheme, distribution, rng):
      if scheme == "xavier":
          variance = 2 / (fan_in + fan_out)
      else:
          variance = 2 / fan_in
      shape = (fan_in, fan_out)
      if distribution == "normal":
          return rng.normal(0, np.sqrt(variance), shape)
      limit = np.sqrt(3 * variance)
      return rng.uniform(-limit, limit, shape)

# Seven standard deviations of the gap between two spreads, each measured on 40,000 normal weights.
tolerance:
  relative: 0.035

setup: |
  def share_within(W, spreads):
      """The share of the weights that lie within so many standard deviations of 0."""
      return np.mean(np.abs(W) < spreads * np.std(W))

examples:
  - call: np.std(initial_weights(50, 800, "he", "normal", np.random.default_rng(0)))
    note: The variance is $2/50$, so the standard deviation is about 0.2. Your digits may differ.
  - call: np.max(initial_weights(100, 500, "xavier", "uniform", np.random.default_rng(0)))
    note: The variance is $2/600$, which needs $a = 0.1$. The largest of 50,000 weights is very near
      that limit.

tests:
  - name: the shape
    sizes: [1, 2, 3, 4]
    call: np.shape(initial_weights(d, m, scheme, distribution, np.random.default_rng(0)))
    generate: |
      def case(rng, size):
          scheme, distribution = ["he", "xavier"][size % 2], ["normal", "uniform"][size // 2 % 2]
          return {"d": size, "m": 1 if size > 2 else 3, "scheme": scheme, "distribution": distribution}
  - name: the spread of normal weights
    sizes: [1, 2, 3, 4]
    call: np.std(initial_weights(d, m, scheme, "normal", np.random.default_rng(1)))
    generate: &layers |
      def case(rng, size):
          d, m = [(400, 100), (100, 400), (2, 20_000), (800, 50)][(size - 1) % 4]
          return {"d": d, "m": m, "scheme": "he" if size % 2 else "xavier"}
  - name: the spread of uniform weights
    sizes: [1, 2, 3, 4]
    call: np.std(initial_weights(d, m, scheme, "uniform", np.random.default_rng(2)))
    generate: *layers
  - name: uniform weights fill their interval
    sizes: [1, 2]
    call: |
      W = initial_weights(d, m, scheme, "uniform", np.random.default_rng(3))
      np.min(W)
      np.max(W)
      share_within(W, 1)
    generate: *layers
  - name: normal weights are centred and bell-shaped
    sizes: [1, 2]
    tolerance: {absolute: 0.022}
    call: |
      W = initial_weights(d, m, scheme, "normal", np.random.default_rng(4))
      np.mean(np.greater(W, 0))
      share_within(W, 1)
      bool(share_within(W, 3) < 1)
    generate: *layers
  - name: the randomness comes from the generator
    sizes: [1, 2]
    call: |
      rng = np.random.default_rng(5)
      first = initial_weights(3, 4, "he", distribution, rng)
      second = initial_weights(3, 4, "he", distribution, rng)
      again = initial_weights(3, 4, "he", distribution, np.random.default_rng(5))
      {"same seed repeats": np.array_equal(first, again), "distinct weights": len(np.unique([first, second]))}
    generate: |
      def case(rng, size):
          return {"distribution": "normal" if size % 2 else "uniform"}

probes:
  - np.shape(initial_weights(2, 5, "he", "normal", np.random.default_rng(7)))
  - |
    rng = np.random.default_rng(7)
    first = initial_weights(2, 2, "he", "normal", rng)
    second = initial_weights(2, 2, "he", "normal", rng)
    np.array_equal(first, second)

hints:
  - The scheme chooses a variance, and the distribution chooses how to reach it. Keep the two
    choices apart.
  - NumPy's normal sampler takes a standard deviation. The variance of a uniform value is the
    average of $w^2$ over its interval.
  - That average is $a^2 / 3$. Find the variance, turn it into a standard deviation or a limit, and
    draw the whole array in one call.

mistakes:
  - id: variance-for-deviation
    replace:
      np.sqrt(variance): variance
    message: Your normal weights have a standard deviation of $v$. That should be their variance.
    hints:
      - What does the second argument of `rng.normal` mean?
      - It is a standard deviation, and it was given a variance.
      - Take the square root first.
  - id: limit-is-deviation
    replace:
      3 * variance: variance
    message: Your uniform weights stop at $\sqrt{v}$, so their variance is only a third of $v$.
    hints:
      - Can values that never pass $a$ have a standard deviation of $a$, if most lie well inside?
      - The limit must be further out than the standard deviation.
      - Solve $a^2 / 3 = v$.
  - id: wrong-fan
    replace:
      2 / fan_in: 2 / fan_out
    message: Your He weights are scaled by the number of outputs, like PyTorch's `mode="fan_out"`.
      Here the inputs set the scale.
    hints:
      - How many products are added up in one output?
      - There is one for each input, and here the inputs are the rows of `W`.
      - Divide by `fan_in`.
  - id: missing-relu-gain
    replace:
      2 / fan_in: 1 / fan_in
    message: Your He weights have variance $1/d$, which does not make up for the half that ReLU
      removes.
  - id: fans-not-averaged
    replace:
      2 / (fan_in + fan_out): 1 / (fan_in + fan_out)
    message: Your Xavier variance is half of what it should be. It is 1 over the **mean** of $d$ and
      $m$.
  - id: linear-default
    replace:
      2 / fan_in: 1 / (3 * fan_in)
    message: Your He weights have variance $1 / (3d)$. That is the default of PyTorch's `nn.Linear`,
      and a sixth of He's.
  - id: transposed-weights
    replace:
      shape = (fan_in, fan_out): shape = (fan_out, fan_in)
    message: Your array has one row for each output, as in PyTorch. Here it needs one for each
      input.
  - id: own-generator
    replace:
      shape = (fan_in, fan_out): shape = (fan_in, fan_out); rng = np.random.default_rng(0)
    message: Every call gives the same weights, so two layers of one shape would start as copies.
      Draw from the `rng` that you are given.
  - id: limit-as-width
    replace:
      uniform(-limit, limit,: uniform(-limit / 2, limit / 2,
    message: Your uniform weights reach only half as far as they should, so their variance is a
      quarter of $v$.
    hints:
      - How wide is the interval from $-a$ to $a$?
      - '`rng.random() - 0.5` has a width of 1, so it must be multiplied by $2a$.'

alternatives:
  - |
    def initial_weights(fan_in, fan_out, scheme, distribution, rng):
        fan = {"he": fan_in, "xavier": fan_in + fan_out}[scheme]
        if distribution == "uniform":
            return (1 - 2 * rng.random((fan_out, fan_in)).T) * (6 / fan) ** 0.5
        return -rng.standard_normal((fan_out, fan_in)).T * (2 / fan) ** 0.5
  - |
    import numpy as np

    def initial_weights(fan_in, fan_out, scheme, distribution, rng):
        u, w = rng.random((2, fan_in, fan_out))
        if distribution == "normal":
            unit = np.sqrt(-2 * np.log1p(-u)) * np.cos(2 * np.pi * w)
        else:
            unit = (w - 0.5) * np.sqrt(12)
        return unit / np.sqrt(fan_in / 2 if scheme == "he" else np.mean([fan_in, fan_out]))

explanation: |
  A uniform value between $-a$ and $a$ has variance $a^2 / 3$, so $a = \sqrt{3v}$. That is where the
  6 comes from in the well-known limits $\sqrt{6 / (d + m)}$ and $\sqrt{6 / d}$.

  The argument uses only the mean and variance of the weights, and their symmetry about 0, so either
  distribution will do. The scale matters far more. In a square ReLU layer, Xavier's variance is
  half of He's, and after 20 layers the mean square is about a million times smaller.

in_libraries: |
  `torch.nn.init` has `xavier_normal_`, `xavier_uniform_`, `kaiming_normal_` and `kaiming_uniform_`,
  whose defaults give these variances. They expect the shape (outputs, inputs), so pass them `W.T`.
  A new `nn.Linear` uses neither scheme: its weights are uniform within $\pm 1 / \sqrt{d}$, which is
  a sixth of He's variance.

follow_ups:
  - question: Why not start every weight at the same small value?
    answer: The hidden units of a layer would compute the same output and get the same gradient, so
      they would stay copies of each other. Random weights break that symmetry, and the biases can
      then start at 0.
  - question: What is the fan-in of a convolution with 16 input channels and a 3 by 3 kernel?
    answer: It is $16 \times 3 \times 3 = 144$, the number of products added up in one output.

symbols:
  - name: d
    domain: count
  - name: v
    domain: positive
  - name: q
    domain: positive

steps:
  - id: one-layer
    title: Through one layer
    prompt: Let $z = \sum_{j=1}^{d} x_j w_j$. Each input has mean square $q$. The weights are
      independent of the inputs and of each other, and symmetric about 0 with variance $v$. Write
      the mean square of $\max(z, 0)$.
    answer: d * v * q / 2
    hints:
      - Square the sum. What is the mean of a term with two different weights in it?
      - Only the $d$ squared terms are left, and each has mean $q v$.
      - $z$ is symmetric about 0, so its negative values supply half of its mean square.
    mistakes:
      - id: relu-skipped
        answer: d * v * q
        message: This is the mean square of $z$. How much of it does ReLU keep?
  - id: uniform-limit
    title: The uniform limit
    prompt: A weight is uniform between $-a$ and $a$. Write the $a$ that gives it variance $v$.
    answer: sqrt(3 * v)
    hints:
      - The mean is 0, so the variance is the mean of $w^2$.
      - Integrate $w^2$ from $-a$ to $a$, and divide by the length of the interval.
      - Set the result equal to $v$, and solve for $a$.
    mistakes:
      - id: whole-width
        answer: sqrt(12 * v)
        message: This is the width of the whole interval, which is $2a$.

plot:
  title: A signal crosses 20 ReLU layers
  x_label: layer
  y_label: log10 of the mean square
  caption: With He's variance the signal keeps roughly its size. With Xavier's it halves in each
    layer.
  setup: |
    def signal(scheme):
        rng, history = np.random.default_rng(0), []
        A = rng.normal(size=(16, 128))
        for _ in range(21):
            history.append(np.log10(np.mean(A**2)))
            A = np.maximum(A @ initial_weights(128, 128, scheme, "normal", rng), 0)
        return history
  series:
    - {label: He, x: np.arange(21), y: signal("he")}
    - {label: Xavier, x: np.arange(21), y: signal("xavier")}
