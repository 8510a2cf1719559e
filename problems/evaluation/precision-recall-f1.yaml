title: Precision, recall and F1
difficulty: easy
topic: Classification metrics
module: Model evaluation
track: Evaluation
order: 302
give_up: true

statement: |
  ## Goal

  Write `precision_recall_f1(y_true, y_pred)`, which gives three scores for a classifier whose job
  is to find the 1s.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $y_i$ | `y_true[i]` | `(n,)` | The true label: 1 for positive, 0 for negative |
  | $\hat{y}_i$ | `y_pred[i]` | `(n,)` | The predicted label: 0 or 1 |
  | $TP$ | | number | True positives: how many 1s were predicted as 1 |
  | $FP$ | | number | False positives: how many 0s were predicted as 1 |
  | $FN$ | | number | False negatives: how many 1s were predicted as 0 |

  ## Background

  If one patient in a hundred is ill, a test that always says "healthy" is 99% accurate and finds
  nobody. Two other questions are more useful. *Precision* asks: of the samples that were flagged,
  what share are really positive? *Recall* asks: of the samples that are really positive, what
  share were flagged?

  Either is easy to raise alone, by flagging only the surest case or by flagging everything. The
  *F1 score* is their harmonic mean, which is high only when both are.

  ## Formula

  $$
  P = \frac{TP}{TP + FP}
  \qquad
  R = \frac{TP}{TP + FN}
  \qquad
  F_1 = \frac{2PR}{P + R}
  $$

  ## Inputs

  `y_true` and `y_pred` are integer arrays of the same length $n \ge 1$.

  ## Return

  A tuple of three floats from 0 to 1: precision, recall and F1, in that order, not rounded.

  ## Edge cases

  Any of the three fractions whose denominator is 0 has the value 0. So if neither array holds a 1,
  all three scores are 0, although every prediction is right.

function: precision_recall_f1

starter: |
  import numpy as np


  def precision_recall_f1(y_true, y_pred):
      """Return (precision, recall, F1) for the label 1. A score that would be 0 / 0 is 0."""
      raise NotImplementedError

solution: |
  import numpy as np


  def ratio(top, bottom):
      return float(top / bottom) if bottom else 0.0


  def precision_recall_f1(y_true, y_pred):
      true_positives = np.sum((y_true == 1) & (y_pred == 1))
      precision = ratio(true_positives, np.sum(y_pred))
      recall = ratio(true_positives, np.sum(y_true))
      f1 = ratio(2 * precision * recall, precision + recall)
      return precision, recall, f1

examples:
  - call: precision_recall_f1(np.array([1, 1, 1, 1, 0, 0]), np.array([1, 0, 0, 0, 1, 0]))
    note: Here $TP = 1$, $FP = 1$ and $FN = 3$. Precision is $1/2$, recall is $1/4$, and
      $F_1 = 0.25 / 0.75 = 0.3333$.
  - call: precision_recall_f1(np.array([1, 0, 0]), np.array([0, 0, 0]))
    note: Nothing is flagged, so precision has a denominator of 0. Recall is $0/1$, and then F1 has
      a denominator of 0 too.

tests:
  - name: some of the positives are found
    sizes: [2, 5, 9, 16, 60, 300]
    generate: |
      def case(rng, size):
          y_true = rng.choice(2, size, p=[0.6, 0.4])
          y_pred = rng.choice(2, size, p=[0.4, 0.6])
          found = rng.integers(size)
          y_true[found] = y_pred[found] = 1
          return y_true, y_pred
  - name: every prediction is right
    sizes: [8]
    generate: |
      def case(rng, size):
          y = rng.permutation(1 - np.arange(size) % 2)
          return y, y.copy()
  - name: every prediction is wrong
    sizes: [7]
    smallest: 2
    generate: |
      def case(rng, size):
          y = rng.permutation(np.arange(size) % 2)
          return y, 1 - y
  - name: nothing is flagged
    sizes: [6]
    generate: |
      def case(rng, size):
          return rng.permutation(1 - np.arange(size) % 2), np.zeros(size, dtype=int)
  - name: no sample is positive
    sizes: [6]
    generate: |
      def case(rng, size):
          return np.zeros(size, dtype=int), rng.permutation(1 - np.arange(size) % 2)
  - name: neither array holds a 1
    call: precision_recall_f1(np.zeros(4, dtype=int), np.zeros(4, dtype=int))

probes:
  - precision_recall_f1(np.array([0]), np.array([0]))

hints:
  - Precision and recall share a numerator. They differ in whether they compare it with what was
    flagged or with what is really positive.
  - Two comparisons joined by `&`, each in its own brackets, mark one kind of sample. Summing the
    marks counts them.
  - Count the true positives and the two denominators. Write the three divisions so that each gives
    0 when its denominator is 0; a small helper function saves repeating the test.

mistakes:
  - id: precision-recall-swapped
    replace:
      return precision, recall, f1: return recall, precision, f1
    message: Your precision is our recall, and your recall is our precision.
    hints:
      - A true 0 is predicted as 1. Which of the two scores should suffer?
      - Either false positives and false negatives have changed places, or the results have.
      - Divide by the number flagged for precision, and return precision first.
  - id: agreements-as-true-positives
    replace:
      (y_true == 1) & (y_pred == 1): y_true == y_pred
    message: Every right prediction is counted as a true positive, including the 0s.
    hints:
      - Should precision rise when one more 0 is correctly left unflagged?
      - Testing that the two labels are equal also finds the true negatives.
      - Count only the samples where both labels are 1.
  - id: arithmetic-mean
    replace:
      ratio(2 * precision * recall, precision + recall): (precision + recall) / 2
    message: Precision and recall are right, but your F1 is their ordinary average.
    hints:
      - With a precision of 0.01 and a recall of 1, is a score of about 0.5 deserved?
      - The ordinary average lets one good score hide a bad one.
      - Use the harmonic mean from the formula.
  - id: missing-factor-of-two
    replace:
      2 * precision * recall: precision * recall
    message: Precision and recall are right, but your F1 is half of what it should be.
    hints:
      - What should F1 be when precision and recall are both 1?
      - A mean of two equal numbers must equal them, and yours comes to half.
      - Look again at the numerator of the formula.
  - id: zero-denominator
    replace:
      float(top / bottom) if bottom else 0.0: np.divide(top, bottom)
    message: Ordinary inputs work, but when there are no true positives your code divides by 0.
    hints:
      - What is the precision of a model that flags nothing?
      - Each of the three fractions can be $0/0$, including F1 when there are no true positives.
      - Test each denominator before you divide, and give 0 when it is 0.
  - id: negatives-as-positives
    replace:
      '  true_positives = ': '  y_true, y_pred = 1 - y_true, 1 - y_pred; true_positives = '
    message: Your scores are those of the label 0.
    hints:
      - Which label does the statement call positive?
      - In a confusion matrix, the top left cell holds the true negatives.
      - Count a true positive where both labels are 1.

alternatives:
  - |
    def precision_recall_f1(y_true, y_pred):
        pairs = list(zip(y_true.tolist(), y_pred.tolist()))
        tp, fp, fn = (pairs.count(pair) for pair in [(1, 1), (0, 1), (1, 0)])
        if tp == 0:
            return 0, 0, 0
        return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
  - |
    import numpy as np

    def precision_recall_f1(y_true, y_pred):
        flagged, positive = y_pred.sum(), y_true.sum()
        denominators = np.array([flagged, positive, (flagged + positive) / 2])
        return (y_true @ y_pred) / np.maximum(denominators, 1e-12)

explanation: |
  $TP + FP$ is the number of samples flagged, and $TP + FN$ is the number that are really positive,
  so each denominator is the sum of one array.

  Substituting the counts gives $F_1 = 2TP / (2TP + FP + FN)$. Both kinds of error weigh the same
  in it, and true negatives appear in none of the three scores. Adding a million easy negatives
  would lift the accuracy to nearly 1, but it leaves these scores where they were.

in_libraries: |
  scikit-learn's `precision_recall_fscore_support(y_true, y_pred, average="binary")` returns these
  three first. It too gives 0 for a denominator of 0, with a warning that `zero_division=0`
  silences. Without `average`, it returns each score for every class.

follow_ups:
  - question: One sample in ten is positive, and a model flags everything. What is its F1?
    answer: Its precision is 0.1 and its recall is 1, so its F1 is $0.2 / 1.1 \approx 0.18$.
  - question: With several classes, you can average the classes' F1 scores, or pool their counts
      first. Which of the two notices a rare class that is always missed?
    answer: >-
      Averaging the scores, which is called *macro* F1: the missed class adds a 0, with as much
      weight as any other. Pooling the counts, or *micro* F1, equals the accuracy when each sample
      has one label, and a rare class hardly moves it.

symbols:
  - name: a
    spellings: [TP, tp]
    domain: positive
  - name: b
    spellings: [FP, fp]
    domain: positive
  - name: c
    spellings: [FN, fn]
    domain: positive

steps:
  - id: f1-from-counts
    title: F1 from the counts
    prompt: Let $a$, $b$ and $c$ stand for $TP$, $FP$ and $FN$. Write $F_1$ in terms of them, and
      simplify it to a single fraction.
    answer: 2 * a / (2 * a + b + c)
    form: single-fraction
    max_symbols: 4
    hints:
      - A harmonic mean is the reciprocal of the mean of the reciprocals.
      - The reciprocals $1/P$ and $1/R$ have the same denominator, so they are easy to add.
      - Add them, halve the sum, and turn the fraction upside down.
    mistakes:
      - id: missing-factor-of-two
        answer: a / (2 * a + b + c)
        message: With no errors at all, your expression gives $1/2$, where it should give 1.
      - id: true-positives-counted-once
        answer: 2 * a / (a + b + c)
        message: With no errors at all, your expression gives 2. In how many of the two denominators
          does $a$ appear?

plot:
  title: The three scores as the threshold moves
  x_label: threshold
  y_label: score
  caption: Samples at or above the threshold are flagged. Raising it trades recall for precision,
    and F1 stays nearer to the lower of the two.
  setup: |
    y = np.repeat([0, 1], [300, 100])
    scores = np.random.default_rng(0).normal(2.0 * y, 1)
    thresholds = np.linspace(-2, 3, 51)
    results = [precision_recall_f1(y, (scores >= t).astype(int)) for t in thresholds]
  series:
    - label: precision
      x: thresholds
      y: '[result[0] for result in results]'
    - label: recall
      x: thresholds
      y: '[result[1] for result in results]'
    - label: F1
      x: thresholds
      y: '[result[2] for result in results]'
