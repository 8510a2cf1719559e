title: Batch normalisation
difficulty: medium
topic: Normalisation
module: Layers
track: Neural networks
order: 605
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  Write `batch_norm(X, gamma, beta, running_mean, running_var, momentum, training)`, the forward
  pass of batch normalisation in both of its modes.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | A batch of $n$ samples with $d$ features |
  | $\gamma$, $\beta$ | `gamma`, `beta` | $(d,)$ | A learned scale and shift for each feature |
  | $r$ | `running_mean` | $(d,)$ | The running estimate of each feature's mean |
  | $s$ | `running_var` | $(d,)$ | The running estimate of each feature's variance |
  | $\alpha$ | `momentum` | number | The weight of the **new batch** in the estimates |
  | | `training` | bool | `True` during training, `False` during evaluation |
  | $\varepsilon$ | not passed | number | Always `1e-5` |

  ## Background

  A layer is easier to train when its inputs keep a steady scale. Batch normalisation standardises
  each feature across the samples of the batch, and then lets the network choose a scale and a
  shift of its own.

  A prediction should not depend on which other samples happen to share its batch. So training also
  keeps running estimates of the mean and the variance, and evaluation uses those in their place.

  ## Formula

  In both modes,

  $$
  Y_{ij} = \gamma_j \frac{X_{ij} - \mu_j}{\sqrt{v_j + \varepsilon}} + \beta_j
  $$

  **During training**, $\mu$ and $v$ come from this batch, and the estimates move towards them:

  $$
  \mu_j = \frac{1}{n} \sum_{i=1}^{n} X_{ij}, \qquad
  v_j = \frac{1}{n} \sum_{i=1}^{n} (X_{ij} - \mu_j)^2
  $$

  $$
  r' = (1 - \alpha) \, r + \alpha \mu, \qquad s' = (1 - \alpha) \, s + \alpha v
  $$

  The same $v$, divided by $n$ and with no $\varepsilon$ in it, goes into the update. PyTorch
  differs here, and updates with a variance that divides by $n - 1$.

  **During evaluation**, $\mu = r$ and $v = s$, and the estimates stay as they are: $r' = r$ and
  $s' = s$.

  ## Inputs

  The first five arguments are float arrays, with $n, d \ge 1$ and $s \ge 0$. `momentum` is a float
  from 0 to 1.

  ## Return

  A tuple of three float arrays in both modes: $Y$ with shape $(n, d)$, then $r'$ and $s'$ with
  shape $(d,)$. Do not change any argument.

  ## Edge cases

  A feature's variance may be tiny or 0, as it is in a training batch of one sample. The formula
  needs no special case for this.

function: batch_norm

starter: |
  import numpy as np


  def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
      """Return (Y, new running mean, new running variance) for the batch X (n, d)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
      mean, var = running_mean, running_var
      if training:
          mean, var = X.mean(axis=0), X.var(axis=0)
          running_mean = (1 - momentum) * running_mean + momentum * mean
          running_var = (1 - momentum) * running_var + momentum * var
      standardised = (X - mean) / np.sqrt(var + 1e-5)
      return gamma * standardised + beta, running_mean, running_var

setup: |
  def draw_batch(rng, n, training):
      d = n // 4 + 2
      X, (gamma, beta, mean) = rng.normal(1, 2, (n, d)), rng.normal(size=(3, d))
      return X, gamma, beta, mean, rng.uniform(0.5, 3, d), rng.uniform(0.05, 0.45), training

examples:
  - call: |
      batch_norm(np.array([[1.0], [5.0]]), np.array([3.0]), np.array([10.0]),
                 np.array([0.0]), np.array([1.0]), 0.1, True)
    note: The batch has mean 3 and variance 4, so it standardises to almost exactly $-1$ and $1$, and
      $Y$ is near 7 and 13. The estimates become $0.9 \cdot 0 + 0.1 \cdot 3 = 0.3$ and
      $0.9 \cdot 1 + 0.1 \cdot 4 = 1.3$.
  - call: |
      batch_norm(np.array([[1.0], [5.0]]), np.array([3.0]), np.array([10.0]),
                 np.array([1.0]), np.array([16.0]), 0.1, False)
    note: Evaluation uses the running mean 1 and variance 16. The samples standardise to 0 and
      almost exactly $(5 - 1) / 4 = 1$, so $Y$ is 10 and about 13. The estimates do not move.

tests:
  - name: training
    sizes: [2, 5, 12, 40]
    smallest: 2
    generate: |
      def case(rng, size):
          return draw_batch(rng, size, True)
  - name: evaluation
    sizes: [1, 3, 20]
    generate: |
      def case(rng, size):
          return draw_batch(rng, size, False)
  - name: training on features that barely vary
    sizes: [3, 10]
    smallest: 2
    generate: |
      def case(rng, size):
          X, *rest = draw_batch(rng, size, True)
          return rng.normal(0, 0.005, X.shape), *rest
  - name: training on a constant feature
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          X, *rest = draw_batch(rng, size, True)
          X[:, 0] = rng.integers(1, 5)
          return X, *rest
  - name: evaluation with a running variance of 0
    sizes: [4]
    generate: |
      def case(rng, size):
          X, gamma, beta, mean, var, *rest = draw_batch(rng, size, False)
          var[0] = 0
          return X, gamma, beta, mean, var, *rest
  - name: a momentum of 0 or 1
    sizes: [4, 5]
    smallest: 2
    generate: |
      def case(rng, size):
          return *draw_batch(rng, size, True)[:5], float(size % 2), True

hints:
  - The two modes share one formula. They differ in where the mean and the variance come from, and
    in whether the estimates move.
  - Each feature is a column, so a batch's statistics are taken down the columns. They have shape
    $(d,)$, which broadcasts against the batch.
  - If training, compute the batch's mean and variance, and blend them into new estimates.
    Otherwise take the estimates as the statistics. Then standardise, scale and shift.

mistakes:
  - id: sample-variance
    replace:
      X.var(axis=0): X.var(axis=0, ddof=1)
    message: Your batch variance divides by $n - 1$, where the formula divides by $n$.
    hints: &by-n
      - What variance does the first example give to the values 1 and 5?
      - Dividing by $n - 1$ estimates the variance of a population. This page uses the batch's own.
      - Use the mean of the squared deviations, both to standardise and to update.
  - id: sample-variance
    replace:
      + momentum * var:
        - + momentum * X.var(axis=0, ddof=1)
        - + momentum * var * len(X) / max(len(X) - 1, 1)
    message: >-
      Your running variance is updated with a variance that divides by $n - 1$, as PyTorch's is.
      This page divides by $n$ throughout.
    hints: *by-n
  - id: epsilon-outside-root
    replace:
      np.sqrt(var + 1e-5): (np.sqrt(var) + 1e-5)
    message: Your $\varepsilon$ is added to the standard deviation. It belongs with the variance.
    hints:
      - What do you divide by when the variance is 0, and what does the formula divide by?
      - Outside the root, $\varepsilon$ has far less effect on a feature that barely varies.
      - Add $\varepsilon$ first, and then take the square root.
  - id: missing-epsilon
    replace:
      var + 1e-5: var
    message: Your code divides by the standard deviation with no $\varepsilon$, so a constant
      feature divides by zero.
    hints:
      - What is the variance of a feature that has the same value in every sample?
      - Nothing keeps the denominator away from 0.
      - Add the $\varepsilon$ from the table under the square root.
  - id: reversed-momentum
    replace:
      (1 - momentum) * running_mean + momentum: momentum * running_mean + (1 - momentum)
      (1 - momentum) * running_var + momentum: momentum * running_var + (1 - momentum)
    message: Your update gives the weight `momentum` to the old estimates. Here it is the weight of
      the new batch.
    hints:
      - What should happen to the estimates when `momentum` is 0?
      - Libraries disagree about what the word means, and your code follows the other convention.
      - Exchange the two weights in both updates.
  - id: ignores-mode
    replace:
      'if training:': 'if True:'
    message: Training works, but evaluation behaves just like it.
    hints: &evaluation
      - What would a single sample standardise to, if it were measured against itself?
      - During evaluation, your mean and variance still come from the batch.
      - When `training` is false, standardise with the running estimates and return them unchanged.
  - id: batch-statistics-at-evaluation
    replace:
      mean, var = running_mean, running_var: mean, var = X.mean(axis=0), X.var(axis=0)
    message: During evaluation, your output is standardised with the batch's own statistics.
    hints: *evaluation
  - id: updates-at-evaluation
    replace:
      return gamma: |-
        if not training:
                running_mean = (1 - momentum) * mean + momentum * X.mean(axis=0)
                running_var = (1 - momentum) * var + momentum * X.var(axis=0)
            return gamma
    message: Your output is right in both modes, but evaluation moves the running estimates.
    hints:
      - Should testing a network change the answers that it gives afterwards?
      - The update runs whatever the mode is.
      - Update the estimates only when `training` is true.
  - id: running-statistics-in-training
    replace:
      (X - mean) / np.sqrt(var: (X - running_mean) / np.sqrt(running_var
    message: During training, your output is standardised with the updated running estimates.
    hints:
      - With $\gamma = 1$ and $\beta = 0$, what mean should each column of a training output have?
      - Training keeps the estimates for later, and does not use them itself.
      - During training, standardise with the mean and the variance of this batch.
  - id: wrong-axis
    replace:
      X.mean(axis=0), X.var(axis=0): X.mean(), X.var()
    message: Your batch has one mean and one variance for all its entries. Each feature needs its
      own.
    hints:
      - Should a feature measured in thousands change how its neighbour is scaled?
      - With no axis, `mean` and `var` reduce the whole array.
      - Reduce over the samples only, which leaves one value for each column.

alternatives:
  - |
    import numpy as np

    def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
        if not training:
            scale = gamma * (running_var + 1e-5) ** -0.5
            return X * scale + (beta - running_mean * scale), running_mean, running_var
        mu = X.sum(axis=0) / len(X)
        v = (X**2).mean(axis=0) - mu**2
        Y = gamma * (X - mu) / (v + 1e-5) ** 0.5 + beta
        mean = running_mean + momentum * (mu - running_mean)
        return Y, mean, running_var + momentum * (v - running_var)
  - |
    import math
    import numpy as np

    def batch_norm(X, gamma, beta, running_mean, running_var, momentum, training):
        Y, means, variances = np.empty(X.shape), list(running_mean), list(running_var)
        for j, column in enumerate(X.T):
            mu, v = means[j], variances[j]
            if training:
                mu = sum(column) / len(column)
                v = sum((value - mu) ** 2 for value in column) / len(column)
                means[j] += momentum * (mu - means[j])
                variances[j] += momentum * (v - variances[j])
            Y[:, j] = beta[j] + gamma[j] * (column - mu) / math.sqrt(v + 1e-5)
        return Y, np.array(means), np.array(variances)

explanation: |
  During training, each column of the output has mean $\beta_j$ and the standard deviation
  $|\gamma_j| \sqrt{v_j / (v_j + \varepsilon)}$. That is just under $|\gamma_j|$ for an ordinary
  feature, but only 0.03 of it for one whose own spread is `1e-4`. The price of this steady scale is
  that the samples of a batch affect one another, and that a small batch gives noisy statistics. A
  batch of one is mapped to $\beta$, and everything about the sample is lost.

  The running estimates are exponential moving averages. A batch seen $k$ steps ago has the weight
  $\alpha (1 - \alpha)^k$, so they remember roughly the last $1 / \alpha$ batches. Once they are
  fixed, the layer is only a scale and a shift.

in_libraries: |
  PyTorch's `F.batch_norm` and `nn.BatchNorm1d` give the same $Y$, and `momentum` means the same.
  But they update the running variance with the batch's variance divided by $n - 1$, where this
  exercise divides by $n$. They change the estimates in place, and refuse a training batch of one
  sample.

follow_ups:
  - question: >-
      Why does a dense layer need no bias when batch normalisation follows it?
    answer: >-
      A bias moves a column and its mean by the same amount, so subtracting the mean removes it.
      $\beta$ does its job.
  - question: >-
      How could you fold the evaluation mode into the weights and biases of the layer before it?
    answer: >-
      Let $a = \gamma / \sqrt{s + \varepsilon}$. Multiply column $j$ of the weights by $a_j$, and
      replace the biases $b$ by $a (b - r) + \beta$, entry by entry. The normalisation then costs
      nothing.

plot:
  title: The running mean catches up
  x_label: batches seen
  y_label: running mean
  caption: The data have mean 3 and the estimate starts at 0. A larger momentum arrives sooner, but
    follows the noise of each batch.
  setup: |
    def estimates(momentum):
        mean, var, history = np.zeros(1), np.ones(1), [0.0]
        for X in np.random.default_rng(0).normal(3, 2, (60, 8, 1)):
            _, mean, var = batch_norm(X, np.ones(1), np.zeros(1), mean, var, momentum, True)
            history.append(float(mean[0]))
        return history
  series:
    - label: momentum 0.1
      x: np.arange(61)
      y: estimates(0.1)
    - label: momentum 0.6
      x: np.arange(61)
      y: estimates(0.6)
