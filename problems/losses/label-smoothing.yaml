title: Label smoothing
difficulty: medium
topic: Regularisation
module: Loss functions
track: Losses and information
order: 203
give_up: true

statement: |
  ## Goal

  Write `smoothed_cross_entropy(logits, labels, alpha)`, the cross-entropy against targets that
  stop a little short of certainty.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $z_{ik}$ | `logits[i, k]` | `(m, c)` | The raw score of class $k$ for sample $i$ |
  | $y_i$ | `labels[i]` | `(m,)` | The true class, an integer from 0 to $c - 1$ |
  | $\alpha$ | `alpha` | number | How much probability is spread out, from 0 to 1 |
  | $t_{ik}$ | | `(m, c)` | The smoothed target |
  | $p_{ik}$ | | `(m, c)` | The softmax of row $i$ of the logits |

  ## Background

  A one-hot target asks for probability 1, which a softmax can only approach. The loss therefore
  keeps falling as the true logit pulls away from the others, and training makes the model ever
  more confident, even about samples whose labels are wrong.

  Label smoothing takes a share $\alpha$ of the target and spreads it evenly over **all** $c$
  classes, the true one included. The loss is then lowest at a finite gap between the logits.

  ## Formula

  $$
  t_{ik} = (1 - \alpha) \, [k = y_i] + \frac{\alpha}{c}
  \qquad\qquad
  L = -\frac{1}{m} \sum_{i=1}^{m} \sum_{k=0}^{c-1} t_{ik} \log p_{ik}
  $$

  Here $[k = y_i]$ is 1 for the true class and 0 otherwise, $p_{ik} = e^{z_{ik}} / \sum_j
  e^{z_{ij}}$, and the logarithm is the natural one.

  ## Inputs

  `logits` is a float array and `labels` an integer array, with $m \ge 1$ and $c \ge 2$. `alpha` is
  a float.

  ## Return

  One float, not rounded.

  ## Edge cases

  - `alpha` may be 0, which gives the ordinary cross-entropy, or 1, which ignores the labels.
  - Logits reach $\pm 1000$. The result must still be the formula's value, with no epsilon.
  - Some classes may not occur in `labels`.

function: smoothed_cross_entropy

starter: |
  import numpy as np


  def smoothed_cross_entropy(logits, labels, alpha):
      """Return the mean cross-entropy of logits against smoothed labels, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def smoothed_cross_entropy(logits, labels, alpha):
      classes = logits.shape[1]
      one_hot = np.eye(classes)[labels]
      targets = (1 - alpha) * one_hot + alpha / classes
      shifted = logits - np.max(logits, axis=1, keepdims=True)
      totals = np.sum(np.exp(shifted), axis=1, keepdims=True)
      log_probs = shifted - np.log(totals)
      return float(-np.mean(np.sum(targets * log_probs, axis=1)))

examples:
  - call: smoothed_cross_entropy(np.array([[2.0, 1.0, 0.0]]), np.array([0]), 0.3)
    note: The targets are 0.8, 0.1 and 0.1, and the negative log-probabilities are 0.4076, 1.4076
      and 2.4076. The weighted sum is 0.7076.
  - call: smoothed_cross_entropy(np.array([[1000.0, 0.0]]), np.array([0]), 0.1)
    note: The model is right, but far too sure. The other class has a target of 0.05 and a
      log-probability of $-1000$, so the loss is 50.

tests:
  - name: moderate logits
    sizes: [1, 2, 6, 30, 150]
    generate: |
      def case(rng, size):
          classes = rng.integers(2, 4) if size < 4 else rng.choice([3, 4, 5, 8])
          logits = rng.uniform(-4, 4, (size, classes))
          return logits, rng.integers(0, classes, size), float(rng.uniform(0.05, 0.6))
  - name: no smoothing
    sizes: [2, 20]
    generate: |
      def case(rng, size):
          return rng.uniform(-4, 4, (size, 3)), rng.integers(0, 3, size), 0.0
  - name: full smoothing
    sizes: [9]
    generate: |
      def case(rng, size):
          return rng.uniform(-4, 4, (size, 3)), rng.integers(0, 3, size), 1.0
  - name: logits far apart within a row
    sizes: [1, 10]
    generate: |
      def case(rng, size):
          logits = rng.uniform(-4, 4, (size, 3)) + rng.permutation([-900, 0, 900])
          return logits, rng.integers(0, 3, size), float(rng.uniform(0.05, 0.6))
  - name: rows far apart from one another
    sizes: [2, 11]
    generate: |
      def case(rng, size):
          logits = rng.uniform(-4, 4, (size, 3)) + np.resize([900, -900], (size, 1))
          return logits, rng.integers(0, 3, size), float(rng.uniform(0.05, 0.6))

hints:
  - Every class now has a target above 0, so you need the log-probability of every class, and not
    only that of the true one.
  - The log of a softmax is the logit minus the log of the row's total of exponentials. Subtracting
    each row's maximum first changes nothing, and prevents overflow.
  - Build the one-hot table and mix it with the uniform one. Compute the log-softmax of each row,
    multiply the two tables, sum along the rows, then average and negate.

mistakes:
  - id: spread-over-wrong-classes
    replace:
      (1 - alpha) * one_hot + alpha / classes:
        (1 - alpha) * one_hot + (1 - one_hot) * alpha / (classes - 1)
    message: Your code shares $\alpha$ among the $c - 1$ wrong classes. Some texts do, but this
      exercise shares it among all $c$.
    hints:
      - With three classes and $\alpha = 0.3$, what is the true class's target in the first example?
      - The true class should get back its own share of $\alpha$.
      - Add the same amount to every class, after scaling the one-hot row.
  - id: true-class-not-refunded
    replace:
      (1 - alpha) * one_hot + alpha / classes: np.where(one_hot == 1, 1 - alpha, alpha / classes)
    message: The wrong classes have the right targets, but the true class has only $1 - \alpha$.
    hints:
      - What does one row of your targets add up to?
      - The true class's share of $\alpha$ is overwritten or left out.
      - Add the even share to every entry, including the true class's.
  - id: alpha-not-shared
    replace:
      alpha / classes: alpha
    message: Every class receives the whole of $\alpha$, so a row of targets adds up to more than 1.
    hints:
      - What does one row of your targets add up to?
      - $\alpha$ is the amount to be spread over the whole row.
      - Divide it by the number of classes.
  - id: one-hot-not-scaled
    replace:
      (1 - alpha) * one_hot: one_hot
    message: The even share is added, but nothing is taken from the true class to pay for it.
    hints:
      - What does one row of your targets add up to?
      - The row holds a full one-hot target and $\alpha$ besides.
      - Scale the one-hot row down before you add the even share.
  - id: unstable-exp
    replace:
      logits - np.max(logits, axis=1, keepdims=True): logits
    message: Moderate logits work, but large ones overflow in `exp`.
  - id: global-max
    replace:
      np.max(logits, axis=1, keepdims=True): np.max(logits)
    message: A row whose logits lie far below another row's gives a result that is not finite.
  - id: underflow
    replace:
      shifted - np.log(totals): np.log(np.exp(shifted) / totals)
    message: When a row's logits are far apart, a probability becomes 0 before its logarithm is
      taken.
  - id: wrong-epsilon
    replace:
      shifted - np.log(totals): [np.log(np.exp(shifted) / totals + 1e-30),
        np.log(np.exp(shifted) / totals + 1e-7)]
    message: A class far below the others costs too little. Is an epsilon keeping its probability
      away from 0?
    hints:
      - What is the log-probability of the second class in the second example?
      - An epsilon puts a floor under every log-probability, and the true ones have none.
      - Compute the log of the softmax from the logits, without forming the probabilities.

alternatives:
  - |
    import numpy as np

    def smoothed_cross_entropy(logits, labels, alpha):
        costs = np.logaddexp.reduce(logits, axis=1)[:, None] - logits
        return (1 - alpha) * costs[range(len(labels)), labels].mean() + alpha * costs.mean()
  - |
    import math

    def smoothed_cross_entropy(logits, labels, alpha):
        total = 0.0
        for row, label in zip(logits.tolist(), labels):
            top = max(row)
            log_total = top + math.log(sum(math.exp(z - top) for z in row))
            for k, z in enumerate(row):
                target = alpha / len(row) + (1 - alpha if k == label else 0)
                total += target * (log_total - z)
        return total / len(labels)

explanation: |
  Cross-entropy is linear in its target, so the smoothed loss is a mixture: $1 - \alpha$ times the
  ordinary loss, plus $\alpha$ times the loss against a uniform target. The second part grows
  whenever any class's probability approaches 0, and that is what holds the logits together.

  The loss is lowest when the prediction equals the target. At that point the true logit leads each
  of the others by $\log\left(1 + c(1 - \alpha) / \alpha\right)$, which is about 4.5 for ten
  classes and $\alpha = 0.1$.

in_libraries: |
  PyTorch's `F.cross_entropy(logits, labels, label_smoothing=alpha)` is the same loss. It too shares
  $\alpha$ among all $c$ classes.

follow_ups:
  - question: What is the lowest loss that a model can reach with two classes and $\alpha = 0.2$?
      Why can losses with different $\alpha$ not be compared?
    answer: The target is $(0.9, 0.1)$, and the lowest loss is its entropy, about 0.325. Each
      $\alpha$ has its own floor, so a higher loss need not mean a worse model.
  - question: Which $\alpha$ makes the version that spreads over the $c - 1$ wrong classes agree
      with this one?
    answer: That version needs $\alpha (c - 1) / c$. Each wrong class then gets $\alpha / c$, and
      the true class keeps the rest, as it does here.

plot:
  title: The loss as the true class pulls ahead
  x_label: lead of the true logit over the other two
  y_label: loss
  caption: Without smoothing, a larger lead is always better. With it, the loss has a minimum and
    then rises.
  setup: |
    lead = np.linspace(0, 10, 51)
    rows = [np.array([[z, 0.0, 0.0]]) for z in lead]
  series:
    - label: alpha = 0
      x: lead
      y: '[smoothed_cross_entropy(row, np.array([0]), 0.0) for row in rows]'
    - label: alpha = 0.1
      x: lead
      y: '[smoothed_cross_entropy(row, np.array([0]), 0.1) for row in rows]'
    - label: alpha = 0.3
      x: lead
      y: '[smoothed_cross_entropy(row, np.array([0]), 0.3) for row in rows]'
