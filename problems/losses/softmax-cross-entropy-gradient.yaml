title: The softmax cross-entropy gradient
difficulty: hard
topic: Gradients
module: Loss functions
track: Losses and information
order: 210
give_up: true

statement: |
  ## Goal

  Derive the gradient of the mean cross-entropy with respect to the logits, then write it as
  `softmax_cross_entropy_gradient(logits, labels)`. Backpropagation through almost every classifier
  starts with this array.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $z_{ik}$ | `logits[i, k]` | `(m, c)` | The raw score of class $k$ for sample $i$ |
  | $y_i$ | `labels[i]` | `(m,)` | The true class, an integer from 0 to $c - 1$ |
  | $t_{ik}$ | | `(m, c)` | The one-hot target: 1 if $k = y_i$, and 0 otherwise |
  | $p_{ik}$ | | `(m, c)` | The softmax of row $i$, $e^{z_{ik}} / \sum_j e^{z_{ij}}$ |

  ## Background

  Raising one logit raises its own probability and lowers all the others, so the softmax alone has
  a whole $c \times c$ table of derivatives for each sample. You will not need it. The loss takes a
  logarithm, which undoes the exponential on top of the softmax and leaves two terms that are easy
  to differentiate.

  ## Formula

  With natural logarithms, the loss is

  $$
  L = -\frac{1}{m} \sum_{i=1}^{m} \log p_{i, y_i}
    = \frac{1}{m} \sum_{i=1}^{m} \left[ \log \sum_{j} e^{z_{ij}} - \sum_{j} t_{ij} z_{ij} \right]
  $$

  You are to find $\partial L / \partial z_{ik}$ for every $i$ and $k$. The derivation steps lead
  there.

  ## Inputs

  `logits` is a float array and `labels` an integer array, with $m \ge 1$ and $c \ge 2$. Your
  function must not change either of them.

  ## Return

  An array of shape `(m, c)` whose entry `[i, k]` is $\partial L / \partial z_{ik}$, not rounded.

  ## Edge cases

  - Logits reach $\pm 1000$, and the result must hold no `nan`.
  - Some classes may not occur in `labels`.

function: softmax_cross_entropy_gradient
rules: [keep-inputs]

starter: |
  import numpy as np


  def softmax_cross_entropy_gradient(logits, labels):
      """Return the gradient of the mean cross-entropy in the logits, with shape (m, c)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def softmax_cross_entropy_gradient(logits, labels):
      samples, classes = logits.shape
      shifted = logits - np.max(logits, axis=1, keepdims=True)
      exps = np.exp(shifted)
      probs = exps / np.sum(exps, axis=1, keepdims=True)
      targets = np.eye(classes)[labels]
      return (probs - targets) / samples

examples:
  - call: softmax_cross_entropy_gradient(np.array([[0.0, 0.0, 0.0, 0.0]]), np.array([1]))
    note: Every class has probability 0.25. Raising a wrong logit raises the loss at that rate, and
      raising the true one lowers it at the rate $1 - 0.25$.
  - call: |-
      softmax_cross_entropy_gradient(
          np.array([[2.0, 1.0, 0.0], [1000.0, 0.0, 0.0]]), np.array([0, 2])
      )
    note: The rows have probabilities $(0.6652, 0.2447, 0.0900)$ and $(1, 0, 0)$. Each row is half
      of what it would be alone, because the loss is a mean of two samples.

tests:
  - name: moderate logits
    sizes: [1, 2, 6, 30, 100]
    generate: |
      def case(rng, size):
          classes = rng.integers(2, 4) if size < 4 else rng.choice([3, 4, 5, 8])
          return rng.uniform(-4, 4, (size, classes)), rng.integers(0, classes, size)
  - name: the last class never occurs
    sizes: [2, 9]
    generate: |
      def case(rng, size):
          return rng.uniform(-4, 4, (size, 3)), rng.integers(0, 2, size)
  - name: logits far apart within a row
    sizes: [1, 10]
    generate: |
      def case(rng, size):
          logits = rng.uniform(-4, 4, (size, 3)) + rng.permutation([-900, 0, 900])
          return logits, rng.integers(0, 3, size)
  - name: rows far apart from one another
    sizes: [2, 11]
    generate: |
      def case(rng, size):
          logits = rng.uniform(-4, 4, (size, 3)) + np.resize([900, -900], (size, 1))
          return logits, rng.integers(0, 3, size)

hints:
  - A logit appears in only one sample's loss, so differentiate one row's bracket, and remember the
    factor in front of the sum.
  - The derivative of the first term in the bracket is a quantity from the table. So is that of the
    second.
  - Compute each row's softmax, after subtracting the row's maximum. Take 1 from the entry of each
    row's true class, and divide everything by the number of samples.

mistakes:
  - id: sum-not-mean
    replace:
      (probs - targets) / samples: (probs - targets)
    message: This is the gradient of the summed loss, which is $m$ times that of the mean.
  - id: divided-target-only
    replace:
      (probs - targets) / samples: probs - targets / samples
    message: One sample works, but with several, only the target is divided by $m$.
    hints:
      - What should each row of the gradient add up to, and what do yours add up to?
      - Division binds more tightly than subtraction.
      - Divide the whole difference by the number of samples.
  - id: true-class-only
    replace:
      (probs - targets): (probs - 1) * targets
    message: The true classes' entries are right, but every other entry is 0.
    hints:
      - If a wrong class's logit rises, what happens to the probability of the true class?
      - Every logit is in the softmax's denominator, so every logit affects the loss.
      - Differentiate the log of the row's total with respect to each logit.
  - id: whole-columns-indexed
    replace:
      np.eye(classes)[labels]: np.isin(np.arange(classes), labels)
    message: One sample works, but with several, each row loses 1 at every label in the batch.
    hints:
      - How many entries does `probs[:, labels]` select?
      - A slice with an index array selects whole columns, where you want one entry in each row.
      - Pair each label with its own row number.
  - id: extra-chain-rule
    replace:
      (probs - targets): (probs - targets) * probs * (1 - probs)
    message: Your gradient has an extra factor of $p(1 - p)$, so it vanishes when the model is
      confidently wrong.
    hints:
      - Is your first factor a derivative in the probabilities, or already one in the logits?
      - The softmax's derivative has been applied a second time.
      - Differentiate the statement's second form of the loss, in which no probability appears.
  - id: missing-softmax
    replace:
      (probs - targets): (logits - targets)
    message: Your code uses the logits as though they were probabilities.
    hints:
      - What should each row of the gradient add up to, and what do yours add up to?
      - The input holds raw scores, which may be any real numbers.
      - Apply the softmax to each row first.
  - id: unstable-exp
    replace:
      logits - np.max(logits, axis=1, keepdims=True): logits
    message: Moderate logits work, but large ones overflow in `exp`.
  - id: global-max
    replace:
      np.max(logits, axis=1, keepdims=True): np.max(logits)
    message: A row whose logits lie far below another row's comes out as `nan`.
  - id: wrong-axis
    replace:
      axis=1: axis=0
    message: Your softmax runs down the columns, so the samples compete in place of the classes.

alternatives:
  - |
    import numpy as np

    def softmax_cross_entropy_gradient(logits, labels):
        gradient = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
        gradient[np.arange(len(labels)), labels] -= 1
        return gradient / len(labels)
  - |
    import math

    def softmax_cross_entropy_gradient(logits, labels):
        rows = []
        for row, label in zip(logits.tolist(), labels.tolist()):
            weights = [math.exp(z - max(row)) for z in row]
            total = sum(weights)
            rows.append([(w / total - (k == label)) / len(labels) for k, w in enumerate(weights)])
        return rows

explanation: |
  The derivative of $\log \sum_j e^{z_j}$ in $z_k$ is the softmax $p_k$, and that of
  $\sum_j t_j z_j$ is $t_k$. So

  $$
  \frac{\partial L}{\partial z_{ik}} = \frac{p_{ik} - t_{ik}}{m}
  $$

  This is prediction minus target, as it is for the sigmoid with the log loss. One sample's entries
  lie between $-1$ and 1 before the division, and they do not fade when the model is confidently
  wrong. Each row adds up to 0, because adding a constant to all of a row's logits changes nothing.

in_libraries: |
  In PyTorch, `F.cross_entropy(logits, labels).backward()` leaves this array in `logits.grad`,
  provided that `logits` has `requires_grad=True`. With `reduction="sum"` it is $m$ times as large.

follow_ups:
  - question: How does the gradient change under label smoothing? Where is it 0?
    answer: It is still $(p - t) / m$, with the smoothed target as $t$. It is 0 where the prediction
      equals that target, which finite logits can reach.
  - question: If the logits are $XW$, what is the gradient of the loss with respect to $W$?
    answer: It is $X^\top G$, where $G$ is the array that you return. Entry $(j, k)$ adds up, over
      the samples, feature $j$ times the gradient in logit $k$.

symbols:
  - name: c
    spellings: [C, K]
    domain: count
  - name: m
    domain: count
  - name: z
    indexed: c
  - name: t
    indexed: c
    domain: one-hot
  - name: p
    indexed: c
    equals: softmax(z)

steps:
  - id: log-total
    title: The log of the total
    prompt: Take one sample, and drop its index $i$. Differentiate $\log \sum_j e^{z_j}$ with
      respect to one logit, $z_k$.
    answer: exp(z_k) / sum_j exp(z_j)
    hints:
      - The derivative of $\log u$ is the derivative of $u$, divided by $u$.
      - Only one term of the sum depends on $z_k$.
      - That term's derivative goes on top, and the whole sum stays underneath.
    mistakes:
      - id: missing-chain-rule
        answer: 1 / sum_j exp(z_j)
        message: This differentiates the logarithm, but not what is inside it.
  - id: one-sample
    title: One sample's loss
    prompt: Now differentiate $\ell = \log \sum_j e^{z_j} - \sum_j t_j z_j$ with respect to $z_k$.
      Write the result in terms of $p_k$ and $t_k$.
    answer: p_k - t_k
    uses: [p, t]
    hints:
      - Compare the result of the step before with the table of symbols.
      - In the second sum, only one term depends on $z_k$.
      - That term is a constant times $z_k$. Keep the sign in front of it.
    mistakes:
      - id: true-class-entry
        answer: p_k - 1
        message: This holds when $k$ is the true class. What is subtracted for the other classes?
      - id: true-class-only
        answer: t_k * (p_k - 1)
        message: This is 0 for every wrong class, but their logits are in the total too.
  - id: batch
    title: The mean over the batch
    prompt: The loss $L$ is the mean of $m$ such losses. Write its derivative with respect to this
      sample's $z_k$, in terms of $p_k$, $t_k$ and $m$.
    answer: (p_k - t_k) / m
    uses: [p, t, m]
    hints:
      - How many of the $m$ losses depend on this sample's logits?
      - The others have derivative 0, so no sum is left.
      - The constant factor of the mean stays.
    mistakes:
      - id: sum-not-mean
        answer: p_k - t_k
        message: This is the derivative of the sample's own loss. What share of $L$ is that loss?
  - id: matrix-gradient
    title: On to the weights, in matrix form
    prompt: Let $P$ and $T$ be the $m \times c$ matrices of all the $p_{ik}$ and $t_{ik}$. Suppose
      that the logits came from $Z = XW$, where $X$ is $m \times d$. Write $\partial L / \partial W$
      in terms of $X$, $P$, $T$ and $m$.
    symbols:
      - {name: m, spellings: [n, N], domain: count}
      - {name: d, domain: count}
      - {name: c, spellings: [C, K], domain: count}
      - {name: X, spellings: [x], indexed: [m, d]}
      - {name: W, spellings: [w], indexed: [d, c]}
      - {name: T, spellings: [t, Y], indexed: [m, c], domain: one-hot}
      - {name: Z, spellings: [z], indexed: [m, c], equals: X W}
      - {name: P, spellings: [p], indexed: [m, c], equals: softmax(Z)}
    answer: 1/m X^T (P - T)
    hints:
      - First write the result of the step before as one $m \times c$ matrix.
      - $W_{jk}$ changes $z_{ik}$ at the rate $X_{ij}$, for every sample $i$.
      - The sum over the samples is a matrix product, and the result has the shape of $W$.
    mistakes:
      - id: missing-softmax
        answer: 1/m X^T (Z - T)
        message: Your expression uses the logits as though they were probabilities.

plot:
  title: The gradient as the true logit changes
  x_label: logit of the true class
  y_label: gradient
  caption: The two wrong classes have logits 1 and 0. The three curves always add up to 0, and the
    more likely wrong class is pushed down harder.
  setup: |
    z = np.linspace(-6, 8, 57)
    rows = [softmax_cross_entropy_gradient(np.array([[v, 1.0, 0.0]]), np.array([0]))[0] for v in z]
  series:
    - label: true class
      x: z
      y: '[row[0] for row in rows]'
    - label: wrong class with logit 1
      x: z
      y: '[row[1] for row in rows]'
    - label: wrong class with logit 0
      x: z
      y: '[row[2] for row in rows]'
