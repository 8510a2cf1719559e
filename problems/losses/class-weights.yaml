title: Class weights
difficulty: medium
topic: Imbalanced classes
module: Loss functions
track: Losses and information
order: 202
give_up: true

statement: |
  ## Goal

  Make a rare class count for as much as a common one. Write two functions:
  `weighted_cross_entropy(probs, labels, weights)`, which applies any class weights, and
  `balanced_weights(labels, num_classes)`, which chooses them from the data.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $p_{ik}$ | `probs[i, k]` | `(m, c)` | The probability given to class $k$ for sample $i$ |
  | $y_i$ | `labels[i]` | `(m,)` | The true class of sample $i$, an integer from 0 to $c - 1$ |
  | $w_k$ | `weights[k]` | `(c,)` | The weight of class $k$ |
  | $c$ | `num_classes` | number | How many classes there are, at least 2 |
  | $m_k$ | | `(c,)` | How many of the $m$ labels equal $k$ |

  ## Background

  If one transaction in a thousand is a fraud, a model can reach a low mean loss while ignoring
  fraud altogether. Class weights change what it is asked to care about: a sample whose class has
  weight 3 counts as though it appeared three times.

  *Balanced* weights are inversely proportional to the sizes of the classes, so that each class
  carries the same total weight, $m / c$.

  ## Formula

  The loss is a weighted mean, in which each sample takes the weight of its **true** class:

  $$
  L = \frac{\sum_{i=1}^{m} w_{y_i} \left( -\log p_{i, y_i} \right)}{\sum_{i=1}^{m} w_{y_i}}
  \qquad\qquad
  w_k^{\text{balanced}} = \frac{m}{c \, m_k}
  $$

  The logarithm is the natural one.

  ## Inputs

  `probs`, `labels` and `weights` are arrays, with $m \ge 1$. Each row of `probs` sums to 1. Every
  probability is above 0, so no epsilon is needed. Every weight passed in is above 0.

  ## Return

  `weighted_cross_entropy` returns one float. `balanced_weights` returns a float array of shape
  `(c,)`. Neither is rounded.

  ## Edge cases

  A class may be absent from `labels`. Its balanced weight is 0, and it still counts towards $c$.

starter: |
  import numpy as np


  def weighted_cross_entropy(probs, labels, weights):
      """Return the mean cross-entropy, weighting each sample by its true class, as a float."""
      raise NotImplementedError


  def balanced_weights(labels, num_classes):
      """Return one weight for each class, inversely proportional to its size; 0 if it is absent."""
      raise NotImplementedError

solution: |
  import numpy as np


  def weighted_cross_entropy(probs, labels, weights):
      losses = -np.log(probs[np.arange(len(labels)), labels])
      sample_weights = weights[labels]
      return float(np.sum(sample_weights * losses) / np.sum(sample_weights))


  def balanced_weights(labels, num_classes):
      counts = np.bincount(labels, minlength=num_classes)
      present = counts > 0
      weights = np.zeros(len(counts))
      weights[present] = len(labels) / (num_classes * counts[present])
      return weights

parts:
  - id: weighted-cross-entropy
    points: 1
    function: weighted_cross_entropy
    examples:
      - call: |-
          weighted_cross_entropy(
              np.array([[0.8, 0.2], [0.9, 0.1], [0.5, 0.5]]), np.array([0, 0, 1]), np.array([1.0, 4.0])
          )
        note: The losses are 0.2231, 0.1054 and 0.6931, with weights 1, 1 and 4. Their weighted sum is
          about 3.101, and dividing by 6 gives 0.5168.
    tests:
      - name: the loss with unequal weights
        sizes: [1, 2, 6, 25, 200]
        generate: |
          def case(rng, size):
              classes = rng.integers(2, 4 if size < 5 else 6)
              probs = rng.dirichlet(np.full(classes, 3), size)
              return probs, rng.integers(0, classes, size), rng.uniform(0.2, 6, classes)
      - name: the loss with equal weights
        sizes: [4, 30]
        generate: |
          def case(rng, size):
              probs = rng.dirichlet(np.full(3, 3), size)
              return probs, rng.integers(0, 3, size), np.full(3, rng.uniform(2, 6))
    hints:
      - There is one weight for each class, but the loss needs one for each sample. Indexing an
        array with the labels turns the first kind into the second.
      - A weighted mean divides by the total of the weights that were really used.
      - Pick each row's true probability, take its negative log, and form the weighted mean.
    mistakes:
      - id: divided-by-samples
        replace:
          / np.sum(sample_weights): / len(labels)
        message: The samples are weighted correctly, but the total is divided by the number of samples.
        hints:
          - If every weight were doubled, should the loss change?
          - A sample of weight 3 counts three times in the numerator, but only once in your denominator.
          - Divide by the total weight of the samples.
      - id: divided-by-class-weights
        replace:
          / np.sum(sample_weights): / np.sum(weights)
        message: The samples are weighted correctly, but the denominator counts each class's weight
          once, however many samples the class has.
        hints:
          - How many terms does the sum in the formula's denominator have?
          - It runs over the samples, and yours runs over the classes.
          - Add up the same per-sample weights that the numerator uses.
      - id: weighted-by-prediction
        replace:
          weights[labels]: weights[np.argmax(probs, axis=1)]
        message: Each sample takes the weight of its predicted class.
        hints:
          - Which weight should a fraud receive when the model calls it harmless?
          - If the prediction chooses the weight, a model can escape a heavy class by never predicting
            it.
          - Look each weight up by the true label.
      - id: weights-ignored
        replace:
          weights[labels]: np.ones(len(labels))
        message: Your loss is the plain mean cross-entropy, so the weights have no effect.
        hints:
          - What should happen to the loss when the class of the worst sample gains weight?
          - The weights are unused, or they cancel within each sample before the samples are added.
          - Sum the weighted losses and the weights separately, and divide once at the end.

  - id: balanced-weights
    points: 1
    function: balanced_weights
    examples:
      - call: balanced_weights(np.array([0, 0, 0, 1]), 2)
        note: The counts are 3 and 1, so the weights are $4 / (2 \times 3)$ and $4 / (2 \times 1)$.
      - call: balanced_weights(np.array([0, 1, 1]), 3)
        note: The counts are 1, 2 and 0. The first two weights are $3 / (3 \times 1)$ and
          $3 / (3 \times 2)$, and the absent class gets 0.
    tests:
      - name: balanced weights when every class occurs
        call: balanced_weights(labels, num_classes)
        sizes: [3, 11, 200]
        smallest: 3
        generate: |
          def case(rng, size):
              classes = int(rng.integers(2, min(size, 6)))
              rest = rng.choice(classes, size - classes, p=rng.dirichlet(np.ones(classes)))
              return {"labels": rng.permutation([*range(classes), *rest]), "num_classes": classes}
      - name: balanced weights when the last class is absent
        call: balanced_weights(labels, num_classes)
        sizes: [1, 20]
        generate: |
          def case(rng, size):
              classes = int(rng.integers(3, 5))
              return {"labels": rng.integers(0, classes - 1, size), "num_classes": classes}
      - name: balanced weights when an earlier class is absent
        call: balanced_weights(labels, num_classes)
        sizes: [3, 20]
        generate: |
          def case(rng, size):
              others = np.delete(np.arange(4), rng.integers(0, 3))
              return {"labels": np.append(rng.choice(others, size - 1), 3), "num_classes": 4}
    hints:
      - A class's weight depends only on how often it occurs, and one that never occurs still needs
        an entry.
      - '`np.bincount` counts the labels, and can be told how many classes to expect.'
      - Start from zeros, and fill in the formula for the classes that occur.
    mistakes:
      - id: missing-class-count
        replace:
          (num_classes * counts[present]): counts[present]
        message: Your balanced weights have the right proportions, but are $c$ times too large.
        hints:
          - If all the classes are the same size, what should each weight be?
          - Each class is given a total weight of $m$, where the classes should share $m$ between them.
          - Divide by the number of classes as well.
      - id: absent-class-dropped
        replace:
          np.bincount(labels, minlength=num_classes): np.bincount(labels)
        message: When the last class is absent from the labels, your array of weights is too short.
        hints:
          - How long is `np.bincount([0, 1, 1])`, and how does it know?
          - The labels cannot reveal a class that never occurs in them.
          - Let `num_classes` decide how many counts there are.
      - id: absent-class-divided
        replace:
          present = counts > 0: present = counts >= 0
        message: An absent class gets an infinite weight, because its count of 0 is divided by.
        hints:
          - What weight does the statement give to a class that never occurs?
          - The formula is applied to every class, including those with no samples.
          - Apply it only where the count is above 0.
      - id: integer-weights
        replace:
          np.zeros(len(counts)): np.zeros_like(counts)
        message: Your balanced weights are cut down to whole numbers.
        hints:
          - What is the `dtype` of the array that holds your weights?
          - An array made like the counts holds integers, and drops the fraction of anything stored in
            it. So does `//`.
          - Keep the weights in a float array, and divide with `/`.
      - id: absent-class-not-counted
        replace:
          num_classes * counts[present]: np.sum(present) * counts[present]
        message: Your $c$ counts only the classes that occur, as scikit-learn's does. Here an absent
          class counts too.
        hints:
          - What is $c$ when `num_classes` is 3 and the labels are 0, 0 and 2?
          - The number of classes is worked out from the labels, which cannot reveal an absent one.
          - Divide by `num_classes`.
      - id: absent-class-dropped
        replace:
          num_classes * counts[present]: np.sum(present) * counts[present]
          return weights: return weights[present]
        message: Your weights cover only the classes that occur, as scikit-learn's do. Here an absent
          class has a weight of 0, and still counts towards $c$.
        hints:
          - How many weights should there be when `num_classes` is 3 and the labels are 0, 0 and 2?
          - A function such as `np.unique` finds only the classes that occur.
          - Count all `num_classes` classes, and give 0 to those with no samples.

alternatives:
  - |
    import math

    def weighted_cross_entropy(probs, labels, weights):
        total = mass = 0.0
        for row, label in zip(probs, labels):
            total -= weights[label] * math.log(row[label])
            mass += weights[label]
        return total / mass

    def balanced_weights(labels, num_classes):
        counts = [list(labels).count(k) for k in range(num_classes)]
        return [len(labels) / num_classes / count if count else 0 for count in counts]
  - |
    import numpy as np

    def weighted_cross_entropy(probs, labels, weights):
        targets = np.eye(len(weights))[labels] * weights
        return -(targets * np.log(probs)).sum() / targets.sum()

    def balanced_weights(labels, num_classes):
        shares = np.eye(num_classes)[labels].mean(axis=0)
        return np.divide(1 / num_classes, shares, out=np.zeros(num_classes), where=shares > 0)

explanation: |
  `weights[labels]` gives each sample its class's weight. Dividing by the total of those keeps the
  loss on the scale of one sample's cross-entropy, so only the ratios of the weights matter.

  With balanced weights, every class that occurs has the same total, and the loss becomes the plain
  mean of the classes' own mean losses. The price is calibration: the model is trained as though
  the classes were equally common, so its probabilities for the rare ones come out too high.

in_libraries: |
  PyTorch's `F.nll_loss(probs.log(), labels, weight=weights)` also divides by the total weight.
  scikit-learn's `compute_class_weight("balanced", ...)` agrees when every class occurs. It refuses
  an absent class, so it is usually given `classes=np.unique(labels)`. Then $c$ counts only the
  classes that occur, and the array is shorter.

follow_ups:
  - question: One sample in ten is a 1, and a model must give every sample the same probability.
      Which probability is best without weights, and which with balanced weights?
    answer: Without weights it is 0.1, the share of 1s. With balanced weights the two classes count
      equally, so it is 0.5.
  - question: Repeating the rare samples gives the same loss in expectation. How do the two
      approaches differ within one small batch?
    answer: With weights, most small batches hold no rare sample, and now and then one arrives and
      dominates the step. With repeats, nearly every batch holds some, so the gradient is steadier,
      but the model sees the same few samples very often.

plot:
  title: The best constant prediction when one label in ten is a 1
  x_label: probability given to class 1
  y_label: loss
  caption: Without weights the loss is lowest at 0.1, the true share. Balanced weights move the
    minimum to 0.5.
  setup: |
    p = np.linspace(0.02, 0.9, 45)
    labels = np.array([0] * 9 + [1])
    tables = [np.tile([1 - q, q], (10, 1)) for q in p]
    balanced = np.array(balanced_weights(labels, 2))
  series:
    - label: equal weights
      x: p
      y: '[weighted_cross_entropy(t, labels, np.ones(2)) for t in tables]'
    - label: balanced weights
      x: p
      y: '[weighted_cross_entropy(t, labels, balanced) for t in tables]'
