title: Deriving the log loss
difficulty: hard
topic: Logistic regression
module: Introduction to machine learning
track: From a coin flip to cross-entropy
order: 106
give_up: true

statement: |
  ## Goal

  A classifier looks at $n$ samples and gives each a probability of being a 1. Derive one number
  that says how badly those probabilities fit the true labels, then write it as
  `log_loss(y_true, y_pred)`. This page does not print the formula: you will build it.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y_true[i]` | list of $n$ | The true label of sample $i$: 0 or 1 |
  | $\hat{y}_i$ or $p_i$ | `y_pred[i]` | list of $n$ | The predicted probability that $y_i = 1$ |
  | $n$ | `len(y_true)` | number | How many samples there are, at least 1 |

  ## Background

  Start from one sample. The model gives probability $\hat{y}_i$ to the label 1, which leaves
  $1 - \hat{y}_i$ for the label 0. Using the label as an exponent covers both cases at once:

  $$
  P(y_i) = \hat{y}_i^{\,y_i} \, (1 - \hat{y}_i)^{1 - y_i}
  $$

  A good model gives high probability to the labels that really occurred. Three steps turn that
  idea into a loss.

  1. **The likelihood.** The samples are independent. What is the probability of all $n$ labels
     together?
  2. **The log-likelihood.** That number soon becomes too small for a computer to hold. Take its
     natural logarithm, and use the log rules until no product or power is left inside a log.
  3. **The loss.** Optimisers minimise, and a score should not grow merely because there is more
     data. Turn the log-likelihood into a cost per sample.

  ## Inputs

  `y_true` and `y_pred` are Python **lists** of the same length, not arrays.

  ## Return

  One float, not rounded.

  ## Edge cases

  A prediction may be exactly 0 or exactly 1, and $\log 0$ is not finite. Use `np.clip` to keep
  every prediction a small distance $\varepsilon$ away from both ends. The choice of
  $\varepsilon$ is yours: anything from `1e-16` to `1e-7` is accepted.

function: log_loss

starter: |
  import numpy as np


  def log_loss(y_true, y_pred):
      """Return the log loss of predicted probabilities against 0/1 labels, as a float."""
      y = np.array(y_true, dtype=float)
      p = np.array(y_pred, dtype=float)
      raise NotImplementedError

solution: |
  import numpy as np


  def log_loss(y_true, y_pred):
      y = np.array(y_true, dtype=float)
      p = np.array(y_pred, dtype=float)
      eps = 1e-15
      p = np.clip(p, eps, 1 - eps)
      log_probabilities = y * np.log(p) + (1 - y) * np.log(1 - p)
      return float(-np.mean(log_probabilities))

accept:
  - replace:
      1e-15: [1e-16, 1e-7]
  - replace:
      1e-15: [1e-16, 1e-7]
      p = np.clip(p, eps, 1 - eps): pass
      np.log(p): np.log(p + eps)
      np.log(1 - p): np.log(1 - p + eps)
  # Keras clips, and then adds as much again.
  - code: |
      import numpy as np

      def log_loss(y_true, y_pred):
          y, p = np.array(y_true), np.clip(y_pred, 1e-7, 1 - 1e-7)
          return float(-np.mean(y * np.log(p + 1e-7) + (1 - y) * np.log(1 - p + 1e-7)))

examples:
  - call: log_loss([1, 0, 1, 0], [0.9, 0.1, 0.8, 0.2])
  - call: log_loss([1, 1, 0], [0.6, 0.3, 0.9])
  - call: log_loss([1, 0], [1.0, 0.0])

tests:
  - name: mixed labels
    sizes: [4, 7, 16, 40, 100, 300, 1000]
    generate: |
      def case(rng, size):
          return rng.integers(0, 2, size).tolist(), rng.uniform(0.001, 0.999, size).tolist()
  - name: every label is 1
    sizes: [1, 5, 30]
    generate: |
      def case(rng, size):
          return [1] * size, rng.uniform(0.001, 0.999, size).tolist()
  - name: every label is 0
    sizes: [1, 6, 25]
    generate: |
      def case(rng, size):
          return [0] * size, rng.uniform(0.001, 0.999, size).tolist()
  - name: confident predictions
    sizes: [4, 50]
    generate: |
      def case(rng, size):
          gap = rng.uniform(0.001, 0.01, size)
          p = np.where(rng.integers(0, 2, size) == 1, gap, 1 - gap)
          return rng.integers(0, 2, size).tolist(), p.round(9).tolist()
  - name: a prediction of exactly 0 for a 1
    sizes: [4, 9]
    generate: |
      def case(rng, size):
          y, p = rng.integers(0, 2, size - 1), rng.uniform(0.001, 0.999, size - 1)
          return [*y.tolist(), 1], [*p.tolist(), 0.0]
  - name: a prediction of exactly 1 for a 0
    sizes: [5, 8]
    generate: |
      def case(rng, size):
          y, p = rng.integers(0, 2, size - 1), rng.uniform(0.001, 0.999, size - 1)
          return [0, *y.tolist()], [1.0, *p.tolist()]
  - name: certain and right
    sizes: [4, 12]
    generate: |
      def case(rng, size):
          y = rng.permutation(np.arange(size) % 2)
          return y.tolist(), y.astype(float).tolist()

probes:
  - log_loss([1] * 400, [0.1] * 400)

hints:
  - The loss is the likelihood after three changes. Take its logarithm, flip its sign, and share it
    among the samples.
  - Each sample costs the negative log of the probability that the model gave to its true label.
    Multiplying by $y_i$ and by $1 - y_i$ selects that probability without an `if`.
  - Convert both lists to arrays and clip the predictions. Form one term for the label 1 and one for
    the label 0, add them, then take the mean and negate it.

mistakes:
  - id: missing-term
    replace:
      ' + (1 - y) * np.log(1 - p)': ''
    message: Samples labelled 1 are scored correctly, but samples labelled 0 cost nothing.
    hints:
      - What should it cost to predict 0.99 for a sample whose label is 0?
      - When $y_i = 0$, the term $y_i \log \hat{y}_i$ vanishes, and nothing takes its place.
      - Add a second term that is switched on by $1 - y_i$ and uses the probability of a 0.
  - id: no-clipping
    replace:
      p = np.clip(p, eps, 1 - eps): pass
    message: Ordinary probabilities work, but a prediction of exactly 0 or 1 reaches the logarithm.
    hints:
      - What is `np.log(0)`, and what is zero times that?
      - Nothing keeps the predictions away from 0 and 1 before the logs are taken.
      - Clip the predictions to just inside both ends, and use the array that `np.clip` returns.
  - id: one-sided-clip
    replace:
      np.clip(p, eps, 1 - eps): np.maximum(p, eps)
    message: &floor A prediction of exactly 0 is handled, but one of exactly 1 is not.
    hints:
      - Which of your two logarithms receives 0 when the prediction is 1?
      - The predictions have a floor but no ceiling, so $1 - \hat{y}_i$ can still be 0.
      - Give the clip an upper bound that is as far below 1 as the lower bound is above 0.
  - id: one-sided-clip
    replace:
      np.clip(p, eps, 1 - eps): np.minimum(p, 1 - eps)
    message: A prediction of exactly 1 is handled, but one of exactly 0 is not.
    hints:
      - Which of your two logarithms receives 0 when the prediction is 0?
      - The predictions have a ceiling but no floor.
      - Give the clip a lower bound that is as far above 0 as the upper bound is below 1.
  - id: wrong-epsilon
    replace:
      1e-15: [1.1e-7, 0.1]
    message: Your $\varepsilon$ is larger than `1e-7`, so confident mistakes cost too little.
    hints: &large
      - How much can one sample cost at most, with your $\varepsilon$?
      - A wide margin changes predictions that were perfectly usable.
      - Choose an $\varepsilon$ from `1e-16` to `1e-7`.
  - id: wrong-epsilon
    replace:
      1e-15: [1e-323, 5e-17]
    message: Your $\varepsilon$ is so small that `1 - eps` rounds to exactly 1, so the upper end is
      not protected.
    hints:
      - What does `1 - 1e-20 == 1` give in Python?
      - Floats just below 1 are about $10^{-16}$ apart, so a smaller step is lost.
      - Choose an $\varepsilon$ from `1e-16` to `1e-7`.
  - id: underflow
    replace:
      np.mean(log_probabilities): np.log(np.prod(np.exp(log_probabilities))) / len(y)
    message: Short lists work, but on a long one the product becomes 0 before its logarithm is
      taken.
  - id: wrong-epsilon
    replace:
      p = np.clip(p, eps, 1 - eps): pass
      y * np.log(p) + (1 - y) * np.log(1 - p): np.log(np.where(y == 1, p, 1 - p) + eps)
      1e-15: [1.1e-7, 1e-3]
    message: Your $\varepsilon$ is larger than `1e-7`, so confident mistakes cost too little.
    hints: *large
  - id: wrong-epsilon
    replace:
      p = np.clip(p, eps, 1 - eps): pass
      y * np.log(p) + (1 - y) * np.log(1 - p): np.log(np.where(y == 1, p, 1 - p) + eps)
      1e-15: [1e-323, 9e-17]
    message: Your $\varepsilon$ is smaller than `1e-16`, so a certain mistake costs too much.
    hints:
      - How much can one sample cost at most, with your $\varepsilon$?
      - A certain mistake costs $-\log \varepsilon$, so the statement limits its size both ways.
      - Choose an $\varepsilon$ from `1e-16` to `1e-7`.
  - id: one-sided-clip
    replace:
      np.clip(p, eps, 1 - eps): p + eps
    message: *floor
    hints:
      - Which of your two logarithms is in trouble when the prediction is 1?
      - Adding $\varepsilon$ moves the predictions away from 0, but not away from 1.
      - Clip the predictions to just inside both ends.
  - id: swapped-outcomes
    replace:
      '    log_probabilities =': "    y = 1 - y\n    log_probabilities ="
    message: Each label is scored with the probability of the other one, so good predictions cost
      the most.
    hints:
      - What does your function give for one label of 1 and a prediction of 0.9?
      - $\hat{y}_i$ is the probability of a 1, so its log belongs to the samples labelled 1.
      - Exchange the two cases.
  - id: sign-of-one-term
    replace:
      + (1 - y): '- (1 - y)'
    message: Samples labelled 1 are right, but those labelled 0 count with the opposite sign.
    hints:
      - Can one sample's cost be negative?
      - The minus sign that turns the log-likelihood into a cost applies to both terms.
      - Add the two terms inside brackets, and negate the whole.
  - id: missing-complement
    replace:
      np.log(1 - p): np.log(p)
    message: Samples labelled 0 are scored with the probability of a 1.
    hints: &complement
      - If the model gives 0.2 to a 1, what is the log of the probability that it gives to a 0?
      - A label of 0 has probability $1 - \hat{y}_i$, and that whole difference belongs in the log.
      - Subtract first, and take the logarithm afterwards.
  - id: complement-outside-log
    replace:
      np.log(1 - p): (1 - np.log(p))
    message: Samples labelled 0 are scored with $1 - \log \hat{y}_i$, which is not
      $\log(1 - \hat{y}_i)$.
    hints: *complement
  - id: wrong-epsilon
    replace:
      p = np.clip(p, eps, 1 - eps): pass
      np.log(p): np.maximum(np.log(p), -100)
      np.log(1 - p): np.maximum(np.log(1 - p), -100)
    message: A certain mistake costs 100, as it does in PyTorch, which stops each logarithm at
      $-100$. This exercise clips the predictions instead.
    hints:
      - How large an $\varepsilon$ has a logarithm of $-100$?
      - It is about $4 \times 10^{-44}$, far below the range that the statement accepts.
      - Clip the predictions with an $\varepsilon$ from `1e-16` to `1e-7`.

alternatives:
  - |
    import math

    def log_loss(y_true, y_pred):
        total = 0.0
        for label, p in zip(y_true, y_pred):
            p = min(max(p, 1e-7), 1 - 1e-7)
            total -= math.log(p if label else 1 - p)
        return total / len(y_true)
  - |
    import numpy as np

    def log_loss(y_true, y_pred):
        p = np.asarray(y_pred)
        return -np.log(np.where(np.asarray(y_true) == 1, p, 1 - p) + 1e-12).mean()

explanation: |
  Independence makes the likelihood a product, the logarithm turns that product into a sum and
  brings the exponents down, and negating and averaging gives a cost per sample:

  $$
  L = -\frac{1}{n} \sum_{i=1}^{n} \left[ y_i \log \hat{y}_i + (1 - y_i) \log (1 - \hat{y}_i) \right]
  $$

  None of the three changes moves the best model, so minimising the log loss is maximum likelihood.
  For each sample only one of the two terms is switched on. Both are still computed, and
  $0 \times \log 0$ is `nan` in floating point, which is why even a perfect prediction needs the
  clip.

in_libraries: |
  `sklearn.metrics.log_loss(y_true, y_pred)` clips at the precision of the predictions' type, which
  is about `2e-16` for 64-bit floats. It needs `labels=[0, 1]` when only one label occurs. PyTorch's
  `F.binary_cross_entropy(y_pred, y_true)` takes the predictions first. It stops each logarithm at
  $-100$, so a certain mistake costs 100, where this exercise accepts about 16 to 37.

follow_ups:
  - question: What is the log loss of a model that always predicts 0.5? Why is that a useful
      baseline?
    answer: >-
      It is $\log 2 \approx 0.693$ whatever the labels are, so a model that scores more is worse
      than one that knows nothing. With unequal classes the baseline to beat is lower: if one label
      in ten is a 1, always predicting 0.1 scores 0.325.
  - question: Why does clipping at `1e-20` protect one end and not the other?
    answer: Floats are packed closely near 0, so `1e-20` is stored well. Just below 1 they are about
      $10^{-16}$ apart, so `1 - 1e-20` rounds to 1, and $\log(1 - p)$ still meets a 0.

symbols:
  - name: y
    spellings: [y_true, ytrue, Y]
    indexed: n
    domain: binary
  - name: \hat{y}
    spellings: [p, p_hat, y_pred, ypred, y_prob, Y_hat]
    indexed: n
    domain: probability
  - name: n
    spellings: [N, m, M]
    domain: count
  - name: P(y_i)
    indexed: n
    equals: p^y * (1 - p)^(1 - y)

steps:
  - id: likelihood
    title: The likelihood
    prompt: The samples are independent. Write the probability of all $n$ labels together, in terms
      of $y_i$ and $\hat{y}_i$.
    answer: prod(p_i^y_i * (1 - p_i)^(1 - y_i))
    uses: [y, '\hat{y}', n]
    hints:
      - Two fair coins are tossed independently. How do you find the probability that both land
        heads?
      - The probability of independent events all happening is the product of their probabilities.
      - Take the probability of one label from the background, and multiply it over every sample
        $i$. You can type a product as `prod(...)` or `\prod_{i=1}^{n}`.
    mistakes:
      - id: sum-for-product
        answer: sum(p_i^y_i * (1 - p_i)^(1 - y_i))
        message: Each sample's probability is right, but you have added them, so the result could
          exceed 1.
        hints:
          - Two fair coins each land heads with probability 0.5. Is it certain that both do?
          - Adding suits events that exclude one another. These labels all happen together.
          - Keep each sample's probability, and combine them as independent events combine.
      - id: missing-term
        answer: prod(p_i^y_i)
        message: Samples labelled 1 are counted, but a sample labelled 0 always contributes 1.
        hints:
          - What does your factor equal when $y_i = 0$, and what should it equal?
          - One sample's probability has two factors, and each label switches one of them on.
          - Use the whole of $P(y_i)$ from the background for each sample.
      - id: swapped-outcomes
        answer: prod(p_i^(1 - y_i) * (1 - p_i)^y_i)
        message: This is the probability that every label is the opposite of the one observed.
        hints:
          - When $y_i = 1$, which of your two factors is left?
          - $\hat{y}_i$ is the probability of a 1, so it should be left when the label is 1.

  - id: log-likelihood
    title: The log-likelihood
    prompt: Take the natural logarithm of the likelihood. Use the log rules until no product or
      power is left inside a log.
    answer: sum(y_i * log(p_i) + (1 - y_i) * log(1 - p_i))
    uses: [y, '\hat{y}', n]
    form: logs-expanded
    hints:
      - Two rules do all the work. They are $\log(ab) = \log a + \log b$ and $\log a^b = b \log a$.
      - The first rule turns the product over samples into a sum, and then splits each sample's two
        factors.
      - Each sample now gives two logs of powers. Bring each exponent down in front of its log.
    mistakes:
      - id: missing-negative
        answer: -sum(y_i * log(p_i) + (1 - y_i) * log(1 - p_i))
        message: Your expression has the opposite sign. The log of a probability is never positive.
        hints:
          - Does either log rule introduce a minus sign?
          - This step only takes the logarithm. Turning it into a cost comes afterwards.
      - id: missing-term
        answer: sum(y_i * log(p_i))
        message: Samples labelled 1 are counted, but samples labelled 0 contribute nothing.
        hints:
          - How many factors does each sample have in the likelihood?
          - The log of two factors is two terms, and only the first is here.
          - Apply the same rules to the factor that holds $1 - \hat{y}_i$.
      - id: product-for-sum
        answer: sum(y_i * log(p_i) * (1 - y_i) * log(1 - p_i))
        message: Your expression is 0 for every set of labels. Are one sample's two logs still
          multiplied together?
        hints:
          - What is $y_i (1 - y_i)$ when the label is 0, and when it is 1?
          - The rule for the log of a product applies within each sample too.

  - id: loss
    title: The loss
    prompt: Turn the log-likelihood into a cost per sample, which is lower for a better model and
      does not grow with the amount of data.
    answer: -1/n * sum(y_i * log(p_i) + (1 - y_i) * log(1 - p_i))
    uses: [y, '\hat{y}', n]
    hints:
      - A better model has a higher log-likelihood. What must change if a better model is to have a
        lower loss?
      - The log-likelihood also has one term for each sample, so twice the data makes it about twice
        as large.
      - Flip the sign of the whole log-likelihood, and average where it adds.
    mistakes:
      - id: missing-negative
        answer: 1/n * sum(y_i * log(p_i) + (1 - y_i) * log(1 - p_i))
        message: Your expression has the opposite sign, so a better model would score higher.
        hints:
          - Is the log of a probability positive or negative? Which should a cost be?
          - An optimiser that minimised this would look for the worst model.
          - Flip the sign of the whole expression, exactly once.
      - id: missing-term
        answer: -1/n * sum(y_i * log(p_i))
        message: Samples labelled 1 are counted, but samples labelled 0 cost nothing.
        hints:
          - What should it cost to predict 0.99 for a sample whose label is 0?
          - Each sample has two terms in the log-likelihood, and the loss keeps both.

plot:
  title: The cost of one prediction
  x_label: predicted probability
  y_label: loss
  caption: The cost climbs without bound as the model grows sure of the wrong label.
  setup: p = np.linspace(0.01, 0.99, 99).tolist()
  series:
    - label: label 1
      x: p
      y: '[log_loss([1], [q]) for q in p]'
    - label: label 0
      x: p
      y: '[log_loss([0], [q]) for q in p]'
