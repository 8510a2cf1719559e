title: The sigmoid
difficulty: easy
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 107
give_up: true

statement: |
  ## Goal

  A model's raw score can be any real number, but a probability must lie between 0 and 1. Write
  `sigmoid(z)`, which turns each score in an array into a probability.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $z$ | `z` | any | Scores, also called *logits*, from $-1000$ to $1000$ |
  | $\sigma(z)$ | the result | that of `z` | The probability for each score |

  ## Background

  The *odds* of an event with probability $p$ are $p / (1 - p)$, which can be any positive number.
  The logarithm of the odds can be any number at all, so it is a natural thing for a model to
  predict. Solving $z = \log \frac{p}{1 - p}$ for $p$ gives the **sigmoid**, or logistic function.

  Its graph is an S. It passes through $\sigma(0) = 0.5$, approaches 1 on the right and 0 on the
  left, and is symmetric: $\sigma(-z) = 1 - \sigma(z)$.

  ## Formula

  $$
  \sigma(z) = \frac{1}{1 + e^{-z}} = \frac{e^{z}}{1 + e^{z}}
  $$

  ## Inputs

  `z` is a NumPy array of floats, with one dimension or several.

  ## Return

  An array of the same shape, with the sigmoid applied to each entry.

  ## Edge cases

  The two forms of the formula are equal on paper but not on a computer. A float ends near
  $e^{709}$, so `np.exp(1000)` *overflows* to `inf`, and `inf / inf` is `nan`. Your result must hold
  no `nan`. An overflow warning is accepted if the values are right, but try to avoid that too.

function: sigmoid

starter: |
  import numpy as np


  def sigmoid(z):
      """Return the sigmoid of each entry of the array z, in an array of the same shape."""
      raise NotImplementedError

solution: |
  import numpy as np


  def sigmoid(z):
      small = np.exp(-np.abs(z))
      numerator = np.where(z >= 0, 1, small)
      return numerator / (1 + small)

examples:
  - call: sigmoid(np.array([-2.0, 0.0, 2.0]))
    note: Since $e^2 \approx 7.389$, the values are $1 / 8.389 \approx 0.1192$, then $1 / 2$, then
      $7.389 / 8.389 \approx 0.8808$.
  - call: sigmoid(np.array([[-1000.0, 1000.0], [-1.0, 1.0]]))
    note: The first row is 0 and 1 to more digits than a float holds. The second is
      $1 / (1 + e) \approx 0.2689$ and $1 - 0.2689 = 0.7311$.

tests:
  - name: moderate scores
    sizes: [1, 3, 10, 100]
    generate: |
      def case(rng, size):
          return rng.uniform(-5, 5, size)
  - name: a table of scores
    sizes: [2, 12]
    generate: |
      def case(rng, size):
          return rng.uniform(-5, 5, (size, 3))
  - name: three dimensions
    sizes: [4]
    generate: |
      def case(rng, size):
          return rng.uniform(-5, 5, (size, 1, 2))
  - name: zero among the scores
    sizes: [5]
    generate: |
      def case(rng, size):
          return rng.permutation([0.0, *rng.uniform(-2, 2, size - 1)])
  - name: the tails
    sizes: [60]
    generate: |
      def case(rng, size):
          return rng.uniform(6, 25, size) * (-1) ** np.arange(1, size + 1)
  - name: very large scores
    sizes: [5]
    generate: |
      def case(rng, size):
          return rng.uniform(750, 1000, size)
  - name: very negative scores
    sizes: [5]
    generate: |
      def case(rng, size):
          return -rng.uniform(750, 1000, size)
  - name: large and small together
    sizes: [6]
    generate: |
      def case(rng, size):
          return rng.uniform(0.75, 1, (size, 3)) * [-1000, 1, 1000]

hints:
  - NumPy's functions work on every entry at once, so the formula needs no loop, whatever the shape.
  - Try both forms of the formula by hand at $z = 1000$ and $z = -1000$. The exponential is safe
    when its argument is not positive.
  - To avoid the warning too, compute $e^{-|z|}$ once. Both forms can be written with it, and
    `np.where` can choose between them by the sign of $z$.

mistakes:
  - id: missing-negative
    replace:
      '    small =': "    z = -z\n    small ="
    message: Your curve is a mirror image, which falls from 1 to 0. Check the sign in the exponent.
    hints:
      - Should a large positive score give a probability near 0 or near 1?
      - With the sign of $z$ reversed, the formula gives $1 - \sigma(z)$.
      - With 1 on top of the fraction, the exponent must be $-z$.
  - id: unstable-exp
    replace:
      np.exp(-np.abs(z)): np.exp(z)
      np.where(z >= 0, 1, small): small
    message: Moderate scores work, but a large one overflows in `exp`, and the result is `nan`.
    hints:
      - What is `np.exp(1000)`, and what is that divided by itself?
      - When the top and the bottom of a fraction are both `inf`, their ratio is `nan`.
      - Use a form in which an `inf` can appear only on the bottom, or choose the form by the sign
        of $z$.
  - id: wrong-epsilon
    replace:
      numerator / (1 + small):
        - np.clip(numerator / (1 + small), 2e-9, 1 - 2e-9)
        - np.clip(numerator / (1 + small), 1e-3, 1 - 1e-3)
    message: Your values stop short of 0 and 1. Are the scores or the results clipped too tightly?
    hints:
      - What does your function give for $-1000$, and what should it give?
      - The tails are cut off while they still differ from 0 by enough to matter.
      - Leave the clip out. If a logarithm needs protecting later, do it there.
  - id: missing-brackets
    replace:
      numerator / (1 + small): 1 + np.exp(-z)
    message: Your values are $1 + e^{-z}$, which is the denominator alone. Are its brackets missing?
    hints:
      - What does Python make of `1 / 1 + 3`?
      - Division is done before addition.
      - Put the whole denominator in brackets.
  - id: minus-in-denominator
    replace:
      numerator / (1 + small): 1 / (1 - np.exp(-z))
    message: Your values fall outside the range from 0 to 1. Is the exponential subtracted in the
      denominator?
    hints:
      - What is your denominator at $z = 0$?
      - The denominator must always exceed the numerator.
      - Add the exponential to 1.
  - id: sign-ignored
    replace:
      np.where(z >= 0, 1, small): '1'
    message: Positive scores are right, but a negative score gets the value of its positive twin.
    hints:
      - Should $\sigma(-2)$ be above or below 0.5?
      - Using $|z|$ prevents overflow, but it forgets the sign.
      - Treat negative scores separately, using $\sigma(-z) = 1 - \sigma(z)$.
  - id: shifted-scores
    replace:
      '    small =': "    z = z - np.max(z)\n    small ="
    message: The largest score always gets 0.5. Is the maximum subtracted from the scores?
    hints:
      - Should one entry's sigmoid depend on the other entries?
      - Subtracting the maximum leaves a softmax unchanged, but it changes a sigmoid.
      - Leave the scores as they are, and choose a form of the formula that cannot give `nan`.
  - id: tanh-for-sigmoid
    replace:
      numerator / (1 + small): np.tanh(z)
    message: Your function is $\tanh z$, which runs from $-1$ to 1.
    hints: &tanh
      - What does your function give at $z = 0$ and at $z = 2$? Compare the first example.
      - The sigmoid has the shape of $\tanh$, but it is half as tall and twice as wide.
      - Use the formula in the statement, or rescale both the input and the output of $\tanh$.
  - id: tanh-for-sigmoid
    replace:
      numerator / (1 + small): (1 + np.tanh(z)) / 2
    message: Your curve has the right range but is twice as steep, so it is $\sigma(2z)$.
    hints: *tanh

alternatives:
  - |
    import numpy as np

    def sigmoid(z):
        return 1 / (1 + np.exp(-z))
  - |
    import numpy as np

    def sigmoid(z):
        return 0.5 * (1 + np.tanh(z / 2))
  - |
    import numpy as np

    def sigmoid(z):
        return 1 / (1 + np.exp(-np.clip(z, -500, 500)))

equivalent:
  - mutant: numerator = np.where(z > 0, 1, small)
    reason: At 0 the exponential is 1, so both numerators are the same.

explanation: |
  The form $1 / (1 + e^{-z})$ is safe for $z \ge 0$, and $e^z / (1 + e^z)$ is safe for $z < 0$. In
  each case the exponential is $e^{-|z|}$, which lies between 0 and 1, so the solution computes it
  once and chooses only the numerator.

  Writing both forms inside `np.where` would not avoid the overflow, because NumPy computes both
  branches in full before it chooses.

  The plain `1 / (1 + np.exp(-z))` also gives the right values. At $z = -1000$ it overflows with a
  warning, and then `1 / inf` is 0.

in_libraries: |
  It is `scipy.special.expit` in SciPy, and `torch.sigmoid` in PyTorch. Both handle $\pm 1000$
  without a warning. The inverse is `scipy.special.logit`.

follow_ups:
  - question: In floating point, $\sigma(40)$ is exactly 1. What does that do to
      $\log(1 - \sigma(z))$?
    answer: It becomes $\log 0 = -\infty$, where the true value is about $-40$. Use
      $1 - \sigma(z) = \sigma(-z)$, or better still `-np.logaddexp(0, z)`, which never forms the
      probability.
  - question: Show that $\sigma(z) = \frac{1}{2}\left(1 + \tanh \frac{z}{2}\right)$.
    answer: Since $\tanh \frac{z}{2} = \frac{1 - e^{-z}}{1 + e^{-z}}$, adding 1 gives
      $\frac{2}{1 + e^{-z}}$, and half of that is $\sigma(z)$.

plot:
  title: The sigmoid
  x_label: score z
  y_label: probability
  caption: The curve is steepest at 0, and almost flat beyond 5 on either side.
  setup: z = np.linspace(-8, 8, 81)
  series:
    - label: sigmoid
      x: z
      y: sigmoid(z.copy())
