title: The loss of a neural network
difficulty: medium
topic: Neural networks
module: Deep learning
track: From a coin flip to cross-entropy
order: 112
give_up: true

statement: |
  ## Goal

  Replace logistic regression's straight line with a small neural network. Write
  `network_nll(X, y, W1, b1, w2, b2)`, which runs the network and returns the negative
  log-likelihood of the labels.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One row $x_i$ for each sample |
  | $y$ | `y` | $(n,)$ | The labels: 0 or 1 |
  | $W_1$ | `W1` | $(d, h)$ | The weights of the $h$ hidden units |
  | $b_1$ | `b1` | $(h,)$ | Their biases |
  | $w_2$ | `w2` | $(h,)$ | The weights of the output unit |
  | $b_2$ | `b2` | number | Its bias |
  | $z$ | | $(n,)$ | The network's outputs: $z_i$ is the **probability** that $y_i = 1$ |

  ## Background

  Nothing in the likelihood depended on how the probabilities were made. Any function $f$ with
  values between 0 and 1 will do, and its output $z_i = f(x_i)$ becomes the parameter of a Bernoulli
  distribution for the label $y_i$. On this page $z$ is that probability, and not a logit.

  Here $f$ has two layers. The first makes $h$ new features, each a weighted sum passed through
  $\tanh$. The second is a logistic regression on those features. The $\tanh$ matters: without it,
  the two layers would collapse into one linear score.

  So a network needs no new loss. Substitute its output into the negative log-likelihood, apply the
  log rules, and a familiar formula appears. The derivation step asks you to do that.

  ## Formula

  $$
  z = \sigma\left( \tanh(X W_1 + b_1) \, w_2 + b_2 \right), \qquad \sigma(a) = \frac{1}{1 + e^{-a}}
  $$

  $$
  \mathrm{NLL} = -\sum_{i=1}^{n} \log P(y_i \mid x_i), \qquad
  P(y_i \mid x_i) = z_i^{\,y_i} \, (1 - z_i)^{1 - y_i}
  $$

  ## Inputs

  `b2` is a float, and the rest are NumPy arrays with the shapes in the table. `y` holds integers.
  The biases $b_1$ are added to every row of $X W_1$.

  ## Return

  One float: the **sum** over the samples, not the mean, and not rounded.

  ## Edge cases

  Any of $n$, $d$ and $h$ may be 1. Every output lies between 0.001 and 0.999, so nothing needs
  clipping. There may be 2,000 samples, where a product of the probabilities underflows.

function: network_nll

starter: |
  import numpy as np


  def network_nll(X, y, W1, b1, w2, b2):
      """Return the summed negative log-likelihood of a two-layer network, as a float.

      X: (n, d) features.      y: (n,) labels, each 0 or 1.
      W1: (d, h) weights.      b1: (h,) biases.
      w2: (h,) weights.        b2: a float.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def network_nll(X, y, W1, b1, w2, b2):
      hidden = np.tanh(X @ W1 + b1)
      logits = hidden @ w2 + b2
      z = 1 / (1 + np.exp(-logits))
      terms = y * np.log(z) + (1 - y) * np.log(1 - z)
      return float(-np.sum(terms))

examples:
  - call: network_nll(np.array([[1.0], [-1.0]]), np.array([1, 0]), np.array([[1.0]]), np.array([0.0]), np.array([2.0]), 0.0)
    note: The hidden unit gives $\tanh(\pm 1) = \pm 0.7616$, so the outputs are
      $\sigma(\pm 1.5232)$, or 0.821 and 0.179. Each true label gets 0.821, and
      $-2 \log 0.821 \approx 0.394$.
  - call: network_nll(np.array([[1.0, 2.0]]), np.array([0]), np.array([[1.0, 0.0], [0.0, -1.0]]), np.array([-0.5, 1.0]), np.array([1.0, 0.5]), 0.5)
    note: The hidden units give $\tanh 0.5 = 0.4621$ and $\tanh(-1) = -0.7616$. The output is
      $\sigma(0.4621 - 0.3808 + 0.5) = 0.6414$, and $-\log(1 - 0.6414) \approx 1.025$.

tests:
  - name: several hidden units
    sizes: [1, 2, 5, 20, 100]
    generate: |
      def case(rng, size):
          d, h = min(size, 3), min(size + 1, 4)
          X, y = rng.uniform(-2, 2, (size, d)), rng.permutation(np.arange(size) % 2)
          W1, b1, w2 = (rng.uniform(-1, 1, shape) for shape in [(d, h), h, h])
          return X, y, W1, b1, w2, float(rng.uniform(-1, 1))
  - name: one hidden unit
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          X, y = rng.uniform(-2, 2, (size, 2)), rng.permutation((np.arange(size) + 1) % 2)
          W1, b1, w2 = rng.uniform(-1, 1, (2, 1)), rng.uniform(0.1, 1, 1), rng.uniform(0.1, 0.4, 1)
          return X, y, W1, b1, w2, float(rng.uniform(0.4, 0.6))
  - name: confident predictions, some of them wrong
    sizes: [4, 12]
    generate: |
      def case(rng, size):
          X = (rng.uniform(1, 2, size) * (-1) ** np.arange(size))[:, None]
          W1, b1, w2 = rng.uniform(2, 3, (1, 2)), rng.uniform(-0.4, 0.4, 2), rng.uniform(2.6, 3, 2)
          return X, np.arange(size) // 2 % 2, W1, b1, w2, float(rng.uniform(-0.2, 0.2))
  - name: thousands of samples
    sizes: [2000]
    generate: |
      def case(rng, size):
          X, y = rng.uniform(-2, 2, (size, 2)), rng.integers(0, 2, size)
          W1, b1, w2 = (rng.uniform(-1, 1, shape) for shape in [(2, 2), 2, 2])
          return X, y, W1, b1, w2, float(rng.uniform(-1, 1))

probes:
  - network_nll(np.ones((2000, 1)), np.ones(2000, dtype=int), np.ones((1, 1)), np.zeros(1), np.ones(1), -0.5)

hints:
  - There are two separate jobs. The network turns features into probabilities, and the loss scores
    those probabilities as it would any others.
  - Follow the shapes. The hidden layer is $(n, h)$, and multiplying it by `w2` leaves one number
    for each sample.
  - Compute the hidden layer with `@` and `np.tanh`, then the output with `@` and a sigmoid. Add up
    the log of each true label's probability, and flip the sign.

mistakes:
  - id: missing-term
    replace:
      ' + (1 - y) * np.log(1 - z)': ''
    message: Samples labelled 1 are scored correctly, but samples labelled 0 cost nothing.
    hints:
      - What probability does the network give to the label 0?
      - A Bernoulli probability has two factors, so its log has two terms.
      - Add the term that is switched on by $1 - y_i$.
  - id: missing-negative
    replace:
      np.exp(-logits): np.exp(logits)
    message: Each label is scored with the probability of the other one. Check the sign in the
      sigmoid's exponent.
    hints:
      - Should a large positive score give a probability near 0 or near 1?
      - With the sign of its argument reversed, the sigmoid gives $1 - z$.
      - With 1 on top of the fraction, the exponent must be minus the whole score.
  - id: missing-sigmoid
    replace:
      1 / (1 + np.exp(-logits)): logits
    message: &raw The output unit's score goes into the logarithm as though it were a probability.
  - id: missing-sigmoid
    replace:
      1 / (1 + np.exp(-logits)):
        - np.clip(logits, 1e-16, 1 - 1e-16)
        - np.clip(logits, 1e-5, 1 - 1e-5)
    message: *raw
  - id: underflow
    replace:
      np.sum(terms): np.log(np.prod(np.exp(terms)))
    message: Short inputs work, but on a long one the product becomes 0 before its logarithm is
      taken.
  - id: wrong-epsilon
    replace:
      '    terms =':
        - "    z = np.clip(z, 0.005, 0.995)\n    terms ="
        - "    z = np.clip(z, 0.05, 0.95)\n    terms ="
    message: Confident predictions are treated as less confident than they are. Are you clipping
      them?
    hints:
      - Can an output in this exercise be exactly 0 or 1?
      - A wide margin changes predictions that were perfectly usable.
      - Use the network's outputs as they are.
  - id: missing-sigmoid
    replace:
      1 / (1 + np.exp(-logits)): logits
      y * np.log(z) + (1 - y) * np.log(1 - z): np.log(np.where(y == 1, z, 1 - z))
    message: *raw
  - id: missing-activation
    replace:
      np.tanh(X @ W1 + b1): X @ W1 + b1
    message: Your hidden layer has no $\tanh$, so the network is only a linear model.
    hints: &activation
      - Which function does the formula apply to the hidden layer, and which to the output?
      - The hidden units need $\tanh$, with values from $-1$ to 1. Only the output is a sigmoid.
      - Apply `np.tanh` to the first layer's weighted sums, biases included.
  - id: wrong-activation
    replace:
      np.tanh(X @ W1 + b1): 1 / (1 + np.exp(-(X @ W1 + b1)))
    message: Your hidden layer uses the sigmoid, and this network uses $\tanh$ there.
    hints: *activation
  - id: wrong-activation
    replace:
      np.tanh(X @ W1 + b1): np.maximum(X @ W1 + b1, 0)
    message: Your hidden layer uses ReLU, and this network uses $\tanh$ there.
    hints: *activation
  - id: bias-after-activation
    replace:
      np.tanh(X @ W1 + b1): np.tanh(X @ W1) + b1
    message: Your hidden biases are added after the $\tanh$, and they belong inside it.
    hints: *activation
  - id: missing-bias
    replace:
      W1 + b1: W1
    message: Your result does not depend on `b1`.
    hints: &bias
      - Does your code use all six arguments?
      - Each layer adds a bias to its weighted sums.
      - Add each layer's bias after its matrix product and before its activation.
  - id: missing-bias
    replace:
      w2 + b2: w2
    message: Your result does not depend on `b2`.
    hints: *bias
  - id: missing-bias
    replace:
      W1 + b1: W1
      w2 + b2: w2
    message: Your result depends on neither `b1` nor `b2`.
    hints: *bias
  - id: extra-sigmoid
    replace:
      '    terms =': "    z = 1 / (1 + np.exp(-z))\n    terms ="
    message: The sigmoid is applied twice. The network's output is already a probability.
    hints:
      - On this page, is $z$ a logit or a probability?
      - A second sigmoid squeezes every output into the range from 0.5 to 0.73.
      - Apply the sigmoid once, and put its result straight into the loss.
  - id: sign-of-one-term
    replace:
      + (1 - y): '- (1 - y)'
    message: Samples labelled 1 are right, but those labelled 0 count with the opposite sign.
    hints:
      - Can one sample's cost be negative?
      - The minus sign in front of the sum applies to both terms.
      - Add the two terms inside brackets, and negate the whole.

alternatives:
  - |
    import numpy as np

    def network_nll(X, y, W1, b1, w2, b2):
        a = np.dot(np.tanh(np.dot(X, W1) + b1), w2) + b2
        return np.logaddexp(0, (1 - 2 * y) * a).sum()
  - |
    import math
    import numpy as np

    def network_nll(X, y, W1, b1, w2, b2):
        total = 0.0
        for row, label in zip(X, y):
            z = 1 / (1 + math.exp(-(np.tanh(row @ W1 + b1) @ w2 + b2)))
            total -= math.log((z if label else 1 - z) + 1e-12)
        return total

explanation: |
  The first three lines are the *forward pass*, whose shapes go from $(n, d)$ to $(n, h)$ to $(n,)$.
  The last two are the same as in logistic regression, because the log rules give

  $$
  \mathrm{NLL} = -\sum_{i=1}^{n} \left[ y_i \log z_i + (1 - y_i) \log(1 - z_i) \right]
  $$

  whatever produced $z_i$. The loss comes from the distribution that we assume for the labels, and
  not from the model. One thing is lost with the hidden layer: the loss is no longer convex in the
  weights, so the starting point now matters.

in_libraries: |
  In PyTorch the network is `nn.Linear(d, h)`, `nn.Tanh()` and `nn.Linear(h, 1)`, and
  `F.binary_cross_entropy_with_logits` with `reduction="sum"` scores its output. `nn.Linear` stores
  its weights as (outputs, inputs), so it holds `W1.T`. scikit-learn's `MLPClassifier` stores them
  as (inputs, outputs), as this exercise does.

follow_ups:
  - question: Exchange two hidden units, with their weights and biases. Why is the loss unchanged,
      and what does that say about the number of minima?
    answer: The output adds up the hidden units' contributions, and a sum does not depend on their
      order. So a minimum whose $h$ units all differ has at least $h!$ copies, each with the same
      loss.
  - question: If the labels were real numbers with Gaussian noise about $f(x_i)$, which loss would
      the same argument give?
    answer: Squared error. With a fixed variance $s^2$, one sample's negative log density is
      $(y_i - f(x_i))^2 / 2s^2$ plus a constant.

plot:
  title: The cost of one sample along its feature
  x_label: x
  y_label: negative log-likelihood
  caption: With two hidden units, this network expects a 1 in the middle and a 0 on both sides. A
    single sigmoid cannot do that.
  setup: |
    grid = np.linspace(-3, 3, 61)

    def cost(x, label):
        W1, b1, w2 = np.array([[2.0, 2.0]]), np.array([2.0, -2.0]), np.array([2.5, -2.5])
        return network_nll(np.array([[x]]), np.array([label]), W1, b1, w2, -2.5)
  series:
    - label: label 1
      x: grid
      y: '[cost(x, 1) for x in grid]'
    - label: label 0
      x: grid
      y: '[cost(x, 0) for x in grid]'

symbols:
  - name: y
    spellings: [y_true, Y]
    indexed: n
    domain: binary
  - name: z
    spellings:
      - f(x_i)
      - f(X_i)
      - f_\theta(x_i)
      - f(x_i; \theta)
      - f(x_i, \theta)
      - f_w(x_i)
      - f(x_i; w)
      - y_hat
      - y_pred
      - p
    indexed: n
    domain: probability
  - name: n
    spellings: [N, m, M]
    domain: count
  - name: P(y_i)
    spellings: [P(y_i \mid x_i)]
    indexed: n
    equals: z^y * (1 - z)^(1 - y)

steps:
  - id: expand
    title: From the network's output to its loss
    prompt: The network's output $z_i = f(x_i)$ is the probability that $y_i = 1$. Put it into the
      negative log-likelihood $-\sum_{i=1}^{n} \log P(y_i \mid x_i)$, and use the log rules until no
      product or power is left inside a log.
    answer: -sum(y_i * log(z_i) + (1 - y_i) * log(1 - z_i))
    form: logs-expanded
    uses: [y, z, n]
    hints:
      - However many layers produced it, $z_i$ is the parameter of one Bernoulli distribution.
      - Write $P(y_i \mid x_i)$ with the label as an exponent, using $z_i$ as the probability of a
        1.
      - The log splits that probability's two factors into two terms and brings each exponent down.
        The minus sign applies to both terms.
    mistakes:
      - id: missing-negative
        answer: sum(y_i * log(z_i) + (1 - y_i) * log(1 - z_i))
        message: This is the log-likelihood, which a better network makes larger. The step asks for
          its negative.
        hints:
          - Is the log of a probability positive or negative? Which should a loss be?
          - Keep the minus sign from the prompt in front of the whole sum.
      - id: missing-term
        answer: -sum(y_i * log(z_i))
        message: Samples labelled 1 are counted, but samples labelled 0 cost nothing.
        hints:
          - What probability does the network give to the label 0?
          - A Bernoulli probability has two factors, so its log has two terms.
      - id: mean-not-sum
        answer: -mean(y_i * log(z_i) + (1 - y_i) * log(1 - z_i))
        message: This is the average over the samples, but the step asks for their total.
        hints:
          - Does the expression in the prompt divide by anything?
      - id: extra-sigmoid
        answer: -sum(y_i * log(sigmoid(z_i)) + (1 - y_i) * log(1 - sigmoid(z_i)))
        message: Here $z_i$ is already a probability, so it needs no further sigmoid.
        hints:
          - What is the last operation inside the network?
