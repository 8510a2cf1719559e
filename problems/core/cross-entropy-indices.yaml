title: Cross-entropy from class numbers
difficulty: easy
topic: Neural networks
module: Deep learning
track: From a coin flip to cross-entropy
order: 115
give_up: true

statement: |
  ## Goal

  Labels usually arrive as class numbers, and not as one-hot rows. Write
  `cross_entropy_indices(probs, labels)`, which computes the cross-entropy from them.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $P$ | `probs` | $(m, c)$ | $P_{ij}$ is the probability that sample $i$ is in class $j$ |
  | $y_i$ | `labels[i]` | $(m,)$ | The true class of sample $i$, from 0 to $c - 1$ |
  | $m$ | `probs.shape[0]` | number | How many samples there are, at least 1 |
  | $c$ | `probs.shape[1]` | number | How many classes there are, at least 2 |
  | $\varepsilon$ | `1e-15` | number | Keeps 0 out of the logarithm |

  ## Background

  A one-hot row does nothing but select one entry. With 50,000 classes, as in a language model's
  vocabulary, that means taking 50,000 logarithms for each sample and multiplying all but one of
  them by 0. It is far cheaper to look the entry up.

  NumPy can look up many entries at once. When a table is indexed with two integer arrays, they are
  read in pairs: `A[[0, 1], [2, 0]]` holds `A[0, 2]` and `A[1, 0]`.

  ## Formula

  $$
  L = -\frac{1}{m} \sum_{i=1}^{m} \log\left(P_{i,\,y_i} + \varepsilon\right)
  $$

  ## Inputs

  `probs` is a NumPy array of shape $(m, c)$ whose rows already sum to 1, so apply no softmax.
  `labels` is an array of $m$ integers. Classes are numbered from 0.

  ## Return

  One float, **not** rounded.

  ## Edge cases

  A probability may be exactly 0 or 1. Use $\varepsilon$ = `1e-15` exactly, because it sets the
  cost of giving the true class a probability of 0. Some classes may not occur among the labels.

function: cross_entropy_indices

starter: |
  import numpy as np


  def cross_entropy_indices(probs, labels):
      """Return the mean cross-entropy, as a float.

      probs: (m, c) probabilities, each row summing to 1.
      labels: (m,) class numbers, from 0 to c - 1.
      """
      raise NotImplementedError

solution: |
  import numpy as np


  def cross_entropy_indices(probs, labels):
      rows = np.arange(len(labels))
      chosen = probs[rows, labels]
      costs = -np.log(chosen + 1e-15)
      return float(np.mean(costs))

examples:
  - call: cross_entropy_indices(np.array([[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]]), np.array([0, 2]))
    note: The labels select 0.7 and 0.6, so the loss is
      $-(\log 0.7 + \log 0.6) / 2 = (0.35667 + 0.51083) / 2 = 0.43375$.
  - call: cross_entropy_indices(np.array([[0.0, 1.0]]), np.array([0]))
    note: The true class was given 0, so the loss is $-\log 10^{-15} \approx 34.5388$.

tests:
  - name: ordinary probabilities
    sizes: [1, 2, 4, 9, 40]
    generate: |
      def case(rng, size):
          c = 2 + size // 2
          return rng.dirichlet([3] * c, size), rng.integers(0, c, size)
  - name: two classes
    sizes: [5, 200]
    generate: |
      def case(rng, size):
          return rng.dirichlet([3, 3], size), rng.permutation(np.arange(size) % 2)
  - name: some classes never occur
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          return rng.dirichlet([3] * 4, size), rng.integers(1, 3, size)
  - name: the true class has probability 0
    sizes: [2, 8]
    generate: |
      def case(rng, size):
          probs, labels = rng.dirichlet([3, 3, 3], size), rng.integers(0, 3, size)
          probs[-1] = np.insert(rng.dirichlet([3, 3]), labels[-1], 0)
          return probs, labels
  - name: a wrong class has probability 0
    sizes: [7]
    generate: |
      def case(rng, size):
          probs, labels = rng.dirichlet([3, 3, 3], size), rng.integers(0, 3, size)
          probs[-1] = np.insert(rng.dirichlet([3, 3]), (labels[-1] + 1) % 3, 0)
          return probs, labels
  - name: certain and right
    sizes: [6]
    generate: |
      def case(rng, size):
          labels = rng.integers(0, 3, size)
          return np.eye(3)[labels], labels

hints:
  - Each row contributes one number, the probability in the column that its label names.
  - Index the table with two arrays of length $m$. One holds the row numbers and the other the
    column numbers.
  - Make the row numbers with `np.arange` and pair them with the labels. Add $\varepsilon$ to the
    chosen probabilities, take logs, average, and flip the sign.

mistakes:
  - id: no-clipping
    replace:
      chosen + 1e-15: chosen
    message: Ordinary probabilities work, but a probability of exactly 0 reaches the logarithm.
    hints: &zero
      - What is `np.log(0)`?
      - Nothing keeps 0 out of the logarithm. An $\varepsilon$ added afterwards comes too late.
      - Add $\varepsilon$ to the probabilities inside the logarithm's brackets.
  - id: extra-softmax
    replace:
      '    rows =': |2-
            probs = np.exp(probs) / np.exp(probs).sum(axis=1, keepdims=True)
            rows =
    message: Your result is the loss after a softmax has been applied to `probs`, whose rows are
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
  - id: shape-broadcast
    replace:
      probs[rows, labels]: probs[:, labels]
    message: &paired Every row is scored against every sample's label, which makes an $(m, m)$ table
      in place of $m$ entries.
    hints: &pairs
      - What is the shape of the probabilities that you select?
      - A `:` takes every row for each label. Only two flat arrays of indices are read in pairs.
      - Index with an array of row numbers beside the labels, both of shape `(m,)`.
  - id: shape-broadcast
    replace:
      probs[rows, labels]: probs[:, labels]
      np.mean(costs): np.sum(costs) / len(labels)
    message: *paired
    hints: *pairs
  - id: no-clipping
    replace:
      -np.log(chosen + 1e-15): -np.sum(np.eye(probs.shape[1])[labels] * np.log(probs), axis=1)
    message: Ordinary probabilities work, but a 0 anywhere in the table reaches the logarithm.
    hints: *zero
  - id: labels-from-one
    replace:
      probs[rows, labels]: probs[rows, labels - 1]
    message: Each sample is scored with the column before its true class.
    hints:
      - Which column does the label 0 name?
      - The classes are numbered from 0, as NumPy's columns are.
      - Use the labels as they are.
  - id: predicted-class
    replace:
      probs[rows, labels]: np.max(probs, axis=1)
    message: Your loss scores the class that the model thinks most likely, whatever the labels say.
    hints:
      - Does your result change when the labels do?
      - The largest probability in a row need not belong to the true class.
      - Let the label choose the entry in each row.
  - id: labels-select-rows
    replace:
      probs[rows, labels]: probs[labels]
    message: Your labels select whole rows of the table, and they should each select a column.
    hints:
      - Which axis does a single index apply to?
      - With one index, the class numbers are taken for sample numbers.
      - Give two indices, the row numbers first and the labels second.
  - id: labels-as-weights
    replace:
      -np.log(chosen + 1e-15): -np.sum(labels[:, None] * np.log(probs + 1e-15), axis=1)
    message: Your loss multiplies by the class numbers, as though they were one-hot labels.
    hints:
      - Should a sample in class 0 cost nothing?
      - A class number is a position, and its size means nothing.
      - Use the labels as indices.
  - id: log-after-mean
    replace:
      np.mean(costs): -np.log(np.mean(np.exp(-costs)))
    message: Your result is the negative log of the average probability. The formula averages the
      logs.
    hints:
      - Is $\log(a + b)$ equal to $\log a + \log b$?
      - Averaging first lets good predictions hide a very bad one.
      - Take each sample's logarithm first, and average last.
  - id: missing-log
    replace:
      np.log(chosen + 1e-15): chosen
    message: Your result uses the true classes' probabilities themselves, with no logarithm.
    hints:
      - What should a probability of 1 for the true class cost?
      - It is the logarithm that makes a perfect answer free and a confident wrong one costly.
      - Take the log of the chosen probabilities before you average.

alternatives:
  - |
    import numpy as np

    def cross_entropy_indices(probs, labels):
        one_hot = np.eye(probs.shape[1])[labels]
        return -np.sum(one_hot * np.log(np.clip(probs, 1e-15, 1 - 1e-15))) / len(labels)
  - |
    import math

    def cross_entropy_indices(probs, labels):
        return -sum(math.log(row[k] + 1e-15) for row, k in zip(probs, labels)) / len(labels)

explanation: |
  `probs[rows, labels]` pairs row 0 with the first label, row 1 with the second, and so on. It
  reads $m$ numbers and takes $m$ logarithms, however many classes there are. The result is the same
  as with one-hot labels, since the terms left out were all multiplied by 0.

  `probs[:, labels]` looks similar, but it takes every label's column from every row. The entries
  that we want are only the diagonal of that $(m, m)$ table.

in_libraries: |
  PyTorch's `F.nll_loss(probs.log(), labels)` makes the same look-up. It takes logarithms, and adds
  no $\varepsilon$. scikit-learn's `log_loss(labels, probs, labels=range(c))` clips at about
  `2e-16`, so a probability of 0 for the true class costs 36.04, where here it costs 34.54.

follow_ups:
  - question: Label smoothing gives the true class a weight of 0.9, and shares the other 0.1 among
      all $c$ classes, the true one included. Can a single look-up still compute that loss?
    answer: No. Every class now has some weight, so every logarithm in the row is needed. The loss
      is 0.9 times this one, plus 0.1 times the mean of $-\log P_{ij}$ over the whole table.
  - question: The exponential of this loss is called the *perplexity*. What is it for a model that
      gives every class $1/c$?
    answer: It is $e^{\log c} = c$. A perplexity of $c$ means that the model is as unsure as a fair
      choice among $c$ classes.

plot:
  title: The cost of one sample
  x_label: probability given to class 0
  y_label: loss
  caption: The other two classes share what is left. Only the true class's column is read.
  setup: |
    p = np.linspace(0.02, 0.98, 49)
    rows = np.column_stack([p, (1 - p) / 2, (1 - p) / 2])
  series:
    - label: true class 0
      x: p
      y: '[cross_entropy_indices(np.array([row]), np.array([0])) for row in rows]'
    - label: true class 2
      x: p
      y: '[cross_entropy_indices(np.array([row]), np.array([2])) for row in rows]'
