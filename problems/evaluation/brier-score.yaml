title: The Brier score
difficulty: easy
topic: Calibration
module: Model evaluation
track: Evaluation
order: 304
give_up: true

statement: |
  ## Goal

  Write `brier_score(probs, labels)`, which judges predicted probabilities by their squared
  distance from what happened.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $p_{ik}$ | `probs[i, k]` | `(m, c)` | The probability given to class $k$ for sample $i$ |
  | $y_i$ | `labels[i]` | `(m,)` | The true class, an integer from 0 to $c - 1$ |
  | $t_{ik}$ | | `(m, c)` | The one-hot outcome: 1 if $k = y_i$, and 0 otherwise |

  ## Background

  Two forecasters both expect rain, one with probability 0.6 and the other with 0.99. Accuracy
  cannot tell them apart, whatever the weather does. A score for probabilities should reward
  confidence when it is right and charge for it when it is wrong.

  It should also be *proper*: a forecaster must expect the best score by reporting what they really
  believe. The log loss is proper, and so is the Brier score. But where one confident mistake can
  make the log loss infinite, the Brier score of any sample lies between 0, the best, and 2.

  ## Formula

  $$
  B = \frac{1}{m} \sum_{i=1}^{m} \sum_{k=0}^{c-1} (p_{ik} - t_{ik})^2
  $$

  ## Inputs

  `probs` is a float array whose rows sum to 1, and `labels` is an integer array, with $m \ge 1$
  and $c \ge 2$.

  ## Return

  One float from 0 to 2, not rounded.

  ## Edge cases

  - With two classes, both columns still count. The result is twice that of the common binary
    version, which looks at one column only.
  - A probability may be exactly 0 or 1, and some classes may not occur in `labels`.

function: brier_score

starter: |
  import numpy as np


  def brier_score(probs, labels):
      """Return the mean squared distance from each row to its one-hot label, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def brier_score(probs, labels):
      outcomes = np.eye(probs.shape[1])[labels]
      errors = (probs - outcomes) ** 2
      return float(np.sum(errors) / len(labels))

examples:
  - call: brier_score(np.array([[0.7, 0.2, 0.1], [0.5, 0.3, 0.2]]), np.array([0, 1]))
    note: The first row scores $0.3^2 + 0.2^2 + 0.1^2 = 0.14$, and the second
      $0.5^2 + 0.7^2 + 0.2^2 = 0.78$. Their mean is 0.46.
  - call: brier_score(np.array([[1.0, 0.0]]), np.array([1]))
    note: The model is certain and wrong. Each column is out by 1, which gives the worst score, 2.

tests:
  - name: several classes
    sizes: [1, 2, 7, 30, 150]
    generate: |
      def case(rng, size):
          classes = 3 if size < 4 else rng.choice([4, 5, 8])
          return rng.dirichlet(np.ones(classes), size), rng.integers(0, classes, size)
  - name: two classes
    sizes: [1, 25]
    generate: |
      def case(rng, size):
          return rng.dirichlet(np.ones(2), size), rng.integers(0, 2, size)
  - name: the last class never occurs
    sizes: [2, 10]
    generate: |
      def case(rng, size):
          return rng.dirichlet(np.ones(3), size), rng.integers(0, 2, size)
  - name: certain predictions
    sizes: [2, 14]
    generate: |
      def case(rng, size):
          return np.eye(3)[rng.integers(0, 3, size)], rng.integers(0, 3, size)

hints:
  - The labels are class numbers, but the formula compares each row with a whole row of 0s and one
    1.
  - Row $k$ of an identity matrix is the one-hot form of class $k$. Take the number of classes from
    the shape of `probs`.
  - Build the table of outcomes, subtract it from the probabilities, and square. Add up each row,
    and average over the rows.

mistakes:
  - id: divided-by-all-entries
    replace:
      len(labels): errors.size
    message: With $c$ classes, your result is $1/c$ of what we expect. Is the mean taken over the
      classes too?
  - id: true-class-only
    replace:
      (probs - outcomes) ** 2: outcomes * (probs - outcomes) ** 2
    message: Only the true class's error is counted. The probabilities of the wrong classes cost
      nothing.
    hints:
      - How many squares make up one row's score in the first example?
      - Cross-entropy looks at the true class alone, but the Brier score looks at every class.
      - Compare each wrong class's probability with 0, and add those squares too.
  - id: absolute-for-squared
    replace:
      '** 2': ''
      (probs - outcomes): np.abs(probs - outcomes)
    message: Your code adds up the sizes of the errors, and not their squares.
    hints:
      - What should an error of 0.3 in one entry cost?
      - Absolute error is not proper. It rewards a forecaster for exaggerating.
      - Square each difference before you add them up.
  - id: distance-not-squared
    replace:
      np.sum(errors): np.sum(np.sqrt(np.sum(errors, axis=1)))
    message: Your result is the mean distance of the rows from their outcomes, and not the mean
      squared distance.
    hints:
      - Is there a square root in the formula?
      - A norm, such as `np.linalg.norm`, ends by taking one.
      - Use each row's sum of squares as it is.
  - id: probabilities-thresholded
    replace:
      (probs - outcomes): (np.eye(probs.shape[1])[probs.argmax(axis=1)] - outcomes)
    message: Each row scores either 0 or 2, so the model's confidence is lost.
    hints:
      - Should right predictions at 0.6 and at 0.99 score the same?
      - The probabilities are replaced by the most likely class before they are compared.
      - Make only the labels one-hot, and use the probabilities as they are.
  - id: labels-not-one-hot
    replace:
      np.eye(probs.shape[1])[labels]: labels[:, None]
    message: Each probability is compared with the number of the true class, and not with 0 or 1.
    hints:
      - What should a row be compared with when its label is 2?
      - A label names a column. Its size means nothing.
      - Turn each label into a one-hot row first.
  - id: whole-columns-indexed
    replace:
      np.eye(probs.shape[1])[labels]: np.isin(np.arange(probs.shape[1]), labels)
    message: One sample works, but with several, each row's outcome has a 1 at every label in the
      batch.
    hints:
      - How many entries does `outcomes[:, labels]` select?
      - A slice with an index array selects whole columns, where you want one entry in each row.
      - Pair each label with its own row number.
  - id: size-from-largest-label
    replace:
      np.eye(probs.shape[1]): np.eye(labels.max() + 1)
    message: When the last class never occurs, your one-hot table has too few columns.
    hints:
      - How wide is your table when every label is 0?
      - The labels cannot reveal a class that never occurs in them.
      - Take the number of classes from the shape of `probs`.
  - id: binary-halved
    replace:
      np.sum(errors) / len(labels): np.sum(errors) / len(labels) / (2 if probs.shape[1] == 2 else 1)
    message: With two classes your result is half of ours, as scikit-learn's is by default. Here
      both columns count.
    hints:
      - What should a certain and wrong forecast score, with two classes?
      - The binary version looks at one column, and the other column has an equal error.
      - Treat two classes like any other number of them.

alternatives:
  - |
    import numpy as np

    def brier_score(probs, labels):
        p_true = probs[np.arange(len(labels)), labels]
        return np.mean(1 - 2 * p_true + (probs * probs).sum(axis=1))
  - |
    def brier_score(probs, labels):
        total = 0.0
        for row, label in zip(probs, labels):
            for k, p in enumerate(row):
                total += (1 - p if k == label else p) ** 2
        return total / len(probs)

explanation: |
  Indexing the identity matrix with the labels builds the one-hot table, and the rest is a squared
  error, summed over the classes and averaged over the samples.

  To see that the score is proper, let the class be drawn from a distribution $q$. The expected
  score of the forecast $p$ is

  $$
  \sum_k (p_k - q_k)^2 + \sum_k q_k (1 - q_k)
  $$

  The second sum is the outcome's own uncertainty, which no forecaster can change. The first is 0
  when $p = q$, and positive otherwise.

in_libraries: |
  scikit-learn's `brier_score_loss(labels, probs, labels=range(c))` agrees for three classes or
  more. For two it halves the result, unless it is given `scale_by_half=False`.

follow_ups:
  - question: What does a model score if it always gives $1/c$ to every class?
    answer: It scores $(1 - 1/c)^2 + (c - 1) / c^2 = 1 - 1/c$, whatever the labels are. That is 0.5
      for two classes.
  - question: Repeat the derivation with absolute error in place of the square. What should a
      forecaster who believes 0.7 then report?
    answer: They should report 1. For one column, the expected error of the forecast $p$ is
      $0.7(1 - p) + 0.3p$, which falls all the way to $p = 1$. Absolute error rewards exaggeration,
      so it is not proper.

symbols:
  - name: p
    domain: probability
  - name: q
    domain: probability

steps:
  - id: expected-score
    title: The expected score
    prompt: There are two classes. Class 1 really occurs with probability $q$, and a forecaster
      reports the row $(1 - p, \; p)$. Write the expected Brier score, counting both columns.
    answer: 2 * q * (1 - p)^2 + 2 * (1 - q) * p^2
    hints:
      - Find the score when class 1 occurs, and the score when class 0 does.
      - In each case, the two columns are out by the same amount.
      - Weight each of the two scores by the true probability of its case, and add them.
    mistakes:
      - id: one-column-only
        answer: q * (1 - p)^2 + (1 - q) * p^2
        message: This is the error in one column. The other column has an error too.
      - id: swapped-outcomes
        answer: 2 * (1 - q) * (1 - p)^2 + 2 * q * p^2
        message: Each outcome's score is weighted by the probability of the other outcome.
  - id: derivative
    title: Why honesty pays
    prompt: Differentiate the expected score with respect to $p$, and simplify until you can see
      where it is 0.
    answer: 4 * (p - q)
    max_symbols: 2
    hints:
      - Treat $q$ as a constant, and differentiate the two squares.
      - The square of $1 - p$ gains a minus sign from the chain rule.
      - Multiply out the brackets. The terms in $pq$ cancel.
    mistakes:
      - id: missing-chain-rule
        answer: 4 * q * (1 - p) + 4 * (1 - q) * p
        message: Your derivative is always positive. What is the derivative of $1 - p$?

plot:
  title: The score of each forecast, when it rains on 7 days in 10
  x_label: forecast probability of rain
  y_label: Brier score
  caption: The best score goes to the forecast of 0.7. Both caution and exaggeration cost more.
  setup: |
    p = np.linspace(0, 1, 51)
    days = np.repeat([0, 1], [3, 7])
  series:
    - label: Brier score
      x: p
      y: '[brier_score(np.tile([1 - q, q], (10, 1)), days) for q in p]'
