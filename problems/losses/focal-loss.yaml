title: Focal loss
difficulty: medium
topic: Imbalanced classes
module: Loss functions
track: Losses and information
order: 204
give_up: true

statement: |
  ## Goal

  Write `focal_loss(y, p, gamma, alpha)`, a binary cross-entropy that pays less attention to the
  samples that the model already gets right.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y[i]` | `(n,)` | The true label: 0 or 1 |
  | $p_i$ | `p[i]` | `(n,)` | The predicted probability that $y_i = 1$ |
  | $\gamma$ | `gamma` | number | How strongly easy samples are discounted, at least 0 |
  | $\alpha$ | `alpha` | number | The weight of the label 1, from 0 to 1 |
  | $q_i$ | | `(n,)` | The probability given to the label that occurred |
  | $a_i$ | | `(n,)` | The weight of the label that occurred |

  ## Background

  An object detector examines many thousands of patches in one image, and nearly all of them are
  plain background. Each of those is easy and costs little, yet together they outweigh the few
  difficult patches.

  Class weights cannot tell an easy sample from a difficult one. The focal loss does, by
  multiplying each sample's cross-entropy by a power of the probability that the model gave to the
  *wrong* label. With $\gamma = 2$, a sample predicted correctly at 0.9 keeps a hundredth of its
  loss, while a bad mistake keeps nearly all of it.

  ## Formula

  $$
  q_i = \begin{cases} p_i & y_i = 1 \\ 1 - p_i & y_i = 0 \end{cases}
  \qquad
  a_i = \begin{cases} \alpha & y_i = 1 \\ 1 - \alpha & y_i = 0 \end{cases}
  $$

  $$
  L = -\frac{1}{n} \sum_{i=1}^{n} a_i \, (1 - q_i)^{\gamma} \log q_i
  $$

  The logarithm is the natural one.

  ## Inputs

  `y` is an integer array and `p` a float array, of the same length $n \ge 1$. Predictions lie
  between 0.001 and 0.999, so no clipping is needed. `gamma` and `alpha` are floats.

  ## Return

  One float, not rounded.

  ## Edge cases

  `gamma` need not be a whole number. It may be 0, which leaves a class-weighted cross-entropy.

function: focal_loss

starter: |
  import numpy as np


  def focal_loss(y, p, gamma, alpha):
      """Return the mean focal loss of probabilities p against 0/1 labels y, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def focal_loss(y, p, gamma, alpha):
      p_true = np.where(y == 1, p, 1 - p)
      weights = np.where(y == 1, alpha, 1 - alpha)
      focus = (1 - p_true) ** gamma
      losses = -weights * focus * np.log(p_true)
      return float(np.mean(losses))

examples:
  - call: focal_loss(np.array([1]), np.array([0.5]), 2.0, 0.25)
    note: Here $q = 0.5$, so the loss is $0.25 \times 0.5^2 \times 0.6931 = 0.0433$.
  - call: focal_loss(np.array([0, 0]), np.array([0.1, 0.8]), 2.0, 0.25)
    note: The easy sample costs $0.75 \times 0.1^2 \times 0.1054 = 0.0008$, and the difficult one
      $0.75 \times 0.8^2 \times 1.6094 = 0.7725$. Their mean is 0.3867.

setup: |
  def focal_arguments(rng, y):
      alpha = rng.choice([0.1, 0.25, 0.4, 0.7, 0.9])
      return y, rng.uniform(0.001, 0.999, len(y)), float(rng.uniform(0.3, 4)), float(alpha)

tests:
  - name: mixed labels
    sizes: [2, 5, 16, 60, 300]
    generate: |
      def case(rng, size):
          return focal_arguments(rng, rng.integers(0, 2, size))
  - name: every label is 1
    sizes: [1, 12]
    generate: |
      def case(rng, size):
          return focal_arguments(rng, np.ones(size, dtype=int))
  - name: every label is 0
    sizes: [1, 12]
    generate: |
      def case(rng, size):
          return focal_arguments(rng, np.zeros(size, dtype=int))
  - name: gamma is 0
    sizes: [4, 30]
    generate: |
      def case(rng, size):
          y, p, _, alpha = focal_arguments(rng, rng.integers(0, 2, size))
          return y, p, 0.0, alpha

hints:
  - Once each sample is described by the probability of its own label, the two classes need no
    separate treatment.
  - '`np.where` can choose between two values according to the label. You need it for two things.'
  - Form the array of $q_i$ and the array of $a_i$. Multiply the weight, the focusing factor and the
    negative log together, then take the mean over all the samples.

mistakes:
  - id: one-alpha-for-both
    replace:
      np.where(y == 1, alpha, 1 - alpha): alpha
    message: Samples labelled 1 are scored correctly, but samples labelled 0 are weighted by
      $\alpha$ too.
    hints:
      - Can a factor that every sample shares change the balance between the classes?
      - $\alpha$ is the weight of the label 1 only.
      - Choose each sample's weight by its label, as you choose its probability.
  - id: swapped-weights
    replace:
      np.where(y == 1, alpha, 1 - alpha): np.where(y == 1, 1 - alpha, alpha)
    message: The two labels have each other's weights.
    hints:
      - Which label does the statement weight by $\alpha$?
      - Your code gives $\alpha$ to the label 0, and $1 - \alpha$ to the label 1.
      - Exchange the two weights.
  - id: focus-ignores-label
    replace:
      (1 - p_true) ** gamma: (1 - p) ** gamma
    message: Samples labelled 1 are scored correctly, but for the label 0 it is the mistakes that
      are discounted.
    hints:
      - A sample labelled 0 is predicted at 0.01. Should its focusing factor be near 0 or near 1?
      - The factor is built from $p_i$, which is the probability of the true label only for a 1.
      - Build it from the same probability whose logarithm you take.
  - id: focus-reversed
    replace:
      (1 - p_true) ** gamma: p_true ** gamma
    message: Your loss discounts the difficult samples and keeps the easy ones.
    hints:
      - What should the focusing factor be when the true label has probability 0.99?
      - The power is taken of the probability of the right label.
      - Take it of the probability left over for the wrong label.
  - id: power-inside-bracket
    replace:
      (1 - p_true) ** gamma: (1 - p_true ** gamma)
    message: Your focusing factor behaves like $1 - q^\gamma$. Which part does the power apply to?
    hints:
      - What should the factor be when $\gamma = 0$, and what is yours?
      - '`**` binds more tightly than subtraction.'
      - Subtract first, inside brackets, and then take the power.
  - id: fixed-gamma
    replace:
      '** gamma': '** 2'
    message: Your results are those for $\gamma = 2$, whatever `gamma` is.
    hints:
      - Where does your code use the argument `gamma`?
      - The examples use 2, but the tests use other values too.
      - Take the exponent from the argument.
  - id: missing-term
    replace:
      np.where(y == 1, alpha, 1 - alpha): y * alpha
    message: Samples labelled 1 are scored correctly, but samples labelled 0 cost nothing.

alternatives:
  - |
    import numpy as np

    def focal_loss(y, p, gamma, alpha):
        ones = alpha * y * (1 - p) ** gamma * np.log(p)
        zeros = (1 - alpha) * (1 - y) * p**gamma * np.log1p(-p)
        return -(ones + zeros).sum() / y.size
  - |
    import math

    def focal_loss(y, p, gamma, alpha):
        total = 0.0
        for label, prediction in zip(y, p):
            miss = abs(label - prediction)
            total -= (alpha if label else 1 - alpha) * math.pow(miss, gamma) * math.log(1 - miss)
        return total / len(y)

explanation: |
  Writing everything in terms of $q_i$ folds the two labels into one case. The two factors in front
  of the logarithm then have separate jobs: $a_i$ is fixed by the sample's class, while
  $(1 - q_i)^\gamma$ changes during training and fades as the sample is learnt.

  Near $q = 1$, the cross-entropy $-\log q$ is about $1 - q$, so the focal loss is about
  $(1 - q)^{\gamma + 1}$. Its slope there is 0 for any $\gamma > 0$, and so easy samples stop
  pulling on the weights.

in_libraries: |
  `torch.nn` has no focal loss, but it takes two lines.
  `F.binary_cross_entropy(p, y, reduction="none")` gives each sample's $-\log q_i$, and the
  exponential of its negative gives $q_i$. With $\gamma = 0$ and $\alpha = 0.5$, the result is half
  of the ordinary log loss.

follow_ups:
  - question: There are 10,000 samples at $q = 0.99$ and 10 at $q = 0.1$. What share of the total
      loss do the 10 have with $\gamma = 0$, and with $\gamma = 2$?
    answer: With $\gamma = 0$, the easy samples cost 100.5 in all and the difficult ones 23.0, which
      is 19%. With $\gamma = 2$ the totals are 0.01 and 18.7, so the 10 have 99.9%. This takes every
      sample to have the same class weight.
  - question: A mislabelled sample looks like a difficult one. What does the focal loss do with it?
    answer: It keeps nearly all of that sample's loss while it discounts the others, so the wrong
      label gains influence. The focal loss suits clean labels better than noisy ones.

plot:
  title: The cost of one sample labelled 1, with alpha = 1
  x_label: predicted probability
  y_label: loss
  caption: Raising gamma flattens the right-hand side, where the easy samples are, and changes bad
    mistakes much less.
  setup: p = np.linspace(0.02, 0.98, 49)
  series:
    - label: gamma = 0
      x: p
      y: '[focal_loss(np.array([1]), np.array([q]), 0.0, 1.0) for q in p]'
    - label: gamma = 2
      x: p
      y: '[focal_loss(np.array([1]), np.array([q]), 2.0, 1.0) for q in p]'
    - label: gamma = 5
      x: p
      y: '[focal_loss(np.array([1]), np.array([q]), 5.0, 1.0) for q in p]'
