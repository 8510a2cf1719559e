title: Cross-entropy loss
difficulty: easy
topic: Neural networks
module: Deep learning
track: From a coin flip to cross-entropy
order: 114
give_up: true

statement: |
  ## Goal

  A classifier gives each of $m$ samples a probability for each of $c$ classes. Write
  `cross_entropy_loss(Y_pred, Y_true)`, which measures how badly those probabilities fit the true
  classes.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $\hat{Y}$ | `Y_pred` | $(m, c)$ | $\hat{Y}_{ij}$ is the probability that sample $i$ is in class $j$ |
  | $Y$ | `Y_true` | $(m, c)$ | One-hot labels: 1 in the true class's column, 0 elsewhere |
  | $m$ | `Y_pred.shape[0]` | number | How many samples there are, at least 1 |
  | $c$ | `Y_pred.shape[1]` | number | How many classes there are, at least 2 |
  | $\varepsilon$ | `1e-15` | number | Keeps 0 out of the logarithm |

  ## Background

  The likelihood of the labels is the product, over the samples, of the probability given to each
  true class. Take its logarithm, flip the sign and average, as you did for the log loss, and you
  have the **cross-entropy**. Minimising it is therefore maximum likelihood.

  A one-hot row is 0 everywhere but at the true class, so only that class counts. The way in which
  the remaining probability is shared among the wrong classes makes no difference.

  The logarithm makes a confident wrong answer costly. Giving the true class 0.9 costs
  $-\log 0.9 \approx 0.1$, while giving it 0.01 costs $-\log 0.01 \approx 4.6$.

  ## Formula

  $$
  L = -\frac{1}{m} \sum_{i=1}^{m} \sum_{j=1}^{c} Y_{ij} \log\left(\hat{Y}_{ij} + \varepsilon\right)
  $$

  The logarithm is the natural one.

  ## Inputs

  Two NumPy arrays of shape $(m, c)$, **predictions first**. Each row of `Y_pred` already holds
  probabilities that sum to 1, so apply no softmax. `Y_true` holds integers.

  Use NumPy only, and work on whole arrays: a Python loop over the rows or the classes fails.

  ## Return

  One float, rounded with `round(loss, 4)`.

  ## Edge cases

  A probability may be exactly 0 or 1. Use $\varepsilon$ = `1e-15` exactly, because it sets the
  cost of giving the true class a probability of 0. A perfect prediction may return `0.0` or `-0.0`.

function: cross_entropy_loss
rules: [vectorised]
decimals: 4

starter: |
  import numpy as np


  def cross_entropy_loss(Y_pred, Y_true):
      """Return the mean cross-entropy, rounded to 4 decimal places.

      Y_pred: (m, c) probabilities, each row summing to 1.
      Y_true: (m, c) one-hot labels.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def cross_entropy_loss(Y_pred, Y_true):
      log_probs = np.log(Y_pred + 1e-15)
      costs = -np.sum(Y_true * log_probs, axis=1)
      loss = float(np.mean(costs))
      return round(loss, 4)

examples:
  - call: cross_entropy_loss(np.array([[0.7, 0.2, 0.1], [0.1, 0.8, 0.1]]), np.array([[1, 0, 0], [0, 1, 0]]))
    note: The true classes were given 0.7 and 0.8, so the loss is
      $-(\log 0.7 + \log 0.8) / 2 = (0.35667 + 0.22314) / 2 \approx 0.2899$.
  - call: cross_entropy_loss(np.array([[0.0, 1.0]]), np.array([[1, 0]]))
    note: The true class was given 0, so only $\varepsilon$ is left, and
      $-\log 10^{-15} = 15 \log 10 \approx 34.5388$.

tests:
  - name: ordinary probabilities
    sizes: [1, 2, 4, 9, 20, 50]
    generate: |
      def case(rng, size):
          c = 2 + size // 2
          return rng.dirichlet([3] * c, size), np.eye(c, dtype=int)[rng.integers(0, c, size)]
  - name: two classes
    sizes: [5, 200]
    generate: |
      def case(rng, size):
          return rng.dirichlet([3, 3], size), np.eye(2, dtype=int)[rng.integers(0, 2, size)]
  - name: more classes than samples
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          c = size + 2
          return rng.dirichlet([3] * c, size), np.eye(c, dtype=int)[rng.integers(0, c, size)]
  - name: the true class has probability 0
    sizes: [2, 8]
    generate: |
      def case(rng, size):
          probs, labels = rng.dirichlet([3, 3, 3], size), rng.integers(0, 3, size)
          probs[-1] = np.insert(rng.dirichlet([3, 3]), labels[-1], 0)
          return probs, np.eye(3, dtype=int)[labels]
  - name: a wrong class has probability 0
    sizes: [2, 7]
    generate: |
      def case(rng, size):
          probs, labels = rng.dirichlet([3, 3, 3], size), rng.integers(0, 3, size)
          probs[-1] = np.insert(rng.dirichlet([3, 3]), (labels[-1] + 1) % 3, 0)
          return probs, np.eye(3, dtype=int)[labels]
  - name: certain and right
    sizes: [6]
    generate: |
      def case(rng, size):
          labels = np.eye(3, dtype=int)[rng.integers(0, 3, size)]
          return labels.astype(float), labels

hints:
  - Each sample costs the negative log of the probability that it gave to its true class. The loss
    is the average of those costs.
  - Multiplying a table entry by entry with the one-hot labels turns everything but the true
    classes into 0, with no loop.
  - Add $\varepsilon$ and take logs, multiply by the labels, and sum along each row. Then average
    over the rows, flip the sign and round.

mistakes:
  - id: no-clipping
    replace:
      Y_pred + 1e-15: Y_pred
    message: Ordinary probabilities work, but a probability of exactly 0 reaches the logarithm.
    hints:
      - What is `np.log(0)`, and what is zero times that?
      - Nothing keeps 0 out of the logarithm. An $\varepsilon$ added afterwards comes too late.
      - Add $\varepsilon$ to the probabilities inside the logarithm's brackets.
  - id: extra-softmax
    replace:
      '    log_probs =': |2-
            Y_pred = np.exp(Y_pred) / np.exp(Y_pred).sum(axis=1, keepdims=True)
            log_probs =
    message: Your result is the loss after a softmax has been applied to `Y_pred`, whose rows are
      already probabilities. PyTorch's `cross_entropy` applies one because it takes raw scores.
  - id: wrong-epsilon
    replace:
      1e-15: [1.001e-15, 1e-3]
    message: A probability of 0 for the true class costs too little. Is your $\varepsilon$ larger
      than `1e-15`?
    hints: &epsilon
      - What does the second example cost with your $\varepsilon$?
      - When the true class has probability 0, the cost is $-\log \varepsilon$, so its size matters.
      - Use exactly the $\varepsilon$ that the statement gives.
  - id: wrong-epsilon
    replace:
      1e-15: [1e-323, 0.999e-15]
    message: A probability of 0 for the true class costs too much. Is your $\varepsilon$ smaller
      than `1e-15`, as scikit-learn's is?
    hints: *epsilon
  - id: binary-formula
    replace:
      Y_true * log_probs: Y_true * log_probs + (1 - Y_true) * np.log(1 - Y_pred + 1e-15)
    message: &separate The wrong classes add to your loss too, as though each column were a separate
      yes-or-no question.
    hints: &binary
      - How many terms does the formula have for each entry of the table?
      - The log loss needs a $(1 - y)$ term because its second class has no column. Here every class
        has one.
      - Keep only the term that the one-hot label switches on.
  - id: binary-formula
    replace:
      np.sum(Y_true * log_probs, axis=1): np.log(np.where(Y_true, Y_pred, 1 - Y_pred) + 1e-15)
    message: *separate
    hints: *binary
  - id: shape-broadcast
    replace:
      np.sum(Y_true * log_probs, axis=1): log_probs[:, np.argmax(Y_true, axis=1)]
    message: Every row is scored against every sample's label, which makes an $(m, m)$ table in
      place of $m$ entries.
    hints:
      - What is the shape of the probabilities that you select?
      - A `:` takes every row for each label. Only two flat arrays of indices are read in pairs.
      - Index with an array of row numbers beside the labels, or multiply by the one-hot table.
  - id: predicted-class
    replace:
      np.sum(Y_true * log_probs, axis=1): np.max(log_probs, axis=1)
    message: Your loss scores the class that the model thinks most likely, whatever the labels say.
    hints:
      - Does your result change when the labels do?
      - The largest probability in a row need not belong to the true class.
      - Let `Y_true` choose the entry in each row.
  - id: labels-ignored
    replace:
      Y_true * log_probs: Y_pred * log_probs
    message: Your result is the entropy of the predictions, in which the labels play no part.
    hints:
      - Does your result change when the labels do?
      - The predictions appear both inside the logarithm and in front of it.
      - Weight the logs by the labels.
  - id: missing-log
    replace:
      np.log(Y_pred + 1e-15): Y_pred
    message: Your result uses the true classes' probabilities themselves, with no logarithm.
    hints:
      - What should a probability of 1 for the true class cost?
      - It is the logarithm that makes a perfect answer free and a confident wrong one costly.
      - Take the log of the probabilities before you weight them.
  - id: log-after-mean
    replace:
      np.mean(costs): -np.log(np.mean(np.exp(-costs)))
    message: Your result is the negative log of the average probability. The formula averages the
      logs.
    hints:
      - Is $\log(a + b)$ equal to $\log a + \log b$?
      - Averaging first lets good predictions hide a very bad one.
      - Take each sample's logarithm first, and average last.
  - id: zero-skipped
    replace:
      np.log(Y_pred + 1e-15): np.log(np.where(Y_pred > 0, Y_pred, 1))
    message: Giving the true class a probability of 0 costs nothing in your loss, though it is the
      worst prediction there is.
    hints:
      - What does your function return for the second example?
      - Leaving out the zeros avoids `-inf`, but it also forgives them.
      - Keep every entry, and add $\varepsilon$ inside the logarithm.

alternatives:
  - |
    import numpy as np

    def cross_entropy_loss(Y_pred, Y_true):
        chosen = np.clip(Y_pred[Y_true == 1], 1e-15, 1 - 1e-15)
        return np.round(-np.log(chosen).mean(), 4)
  - |
    import numpy as np

    def cross_entropy_loss(P, Y, eps=1e-15):
        return round(-np.einsum("ij,ij->", Y, np.log(P + eps)) / len(Y), 4)

explanation: |
  The product `Y_true * log_probs` keeps one entry in each row, so summing along `axis=1` gives one
  cost for each sample, and the mean of those is the loss. A mean over the whole table would divide
  by $m \times c$ and come out $c$ times too small.

  The zeros of `Y_true` do not protect the logarithm. NumPy takes every log before it multiplies,
  and $0 \times -\infty$ is `nan`, so $\varepsilon$ is needed even when the 0 is in a wrong class.

  With two classes, a row of predictions is $(1 - p, p)$ and a row of labels is $(1 - y, y)$. The
  inner sum is then $y \log p + (1 - y) \log(1 - p)$, so the log loss is the case $c = 2$.

in_libraries: |
  scikit-learn's `log_loss(Y_true, Y_pred)` takes the labels first, and does not round. It clips at
  about `2e-16`, so a probability of 0 for the true class costs 36.04, where here it costs 34.54.
  PyTorch's `F.cross_entropy` takes raw scores and applies a softmax itself, so it gives the wrong
  loss for probabilities.

follow_ups:
  - question: One-hot labels are almost all zeros. How would you compute the same loss from class
      numbers? That is the next exercise, `cross-entropy-indices`.
    answer: Look up each row's true class with `Y_pred[np.arange(m), labels]`, and average the
      negative logarithms of those $m$ numbers.
  - question: Here $\varepsilon$ caps every cost at 34.5. How could you avoid it, given the scores
      from before the softmax? That is `cross-entropy-logits`.
    answer: Do the algebra first. For scores $z$ and true class $y$, the cost is
      $\log \sum_j e^{z_j} - z_y$, in which no probability is formed.
  - question: What is the loss of a model that gives every class $1/c$?
    answer: >-
      It is $\log c$, whatever the labels are: about 2.30 for ten classes.

plot:
  title: The cost of one sample
  x_label: probability given to the true class
  y_label: loss
  caption: A probability of 0.9 costs about 0.1, and a probability of 0.01 costs about 4.6.
  setup: |
    p = np.linspace(0.01, 0.99, 99)
    rows = np.column_stack([p, (1 - p) / 2, (1 - p) / 2])
  series:
    - label: three classes
      x: p
      y: '[cross_entropy_loss(np.array([row]), np.array([[1, 0, 0]])) for row in rows]'
