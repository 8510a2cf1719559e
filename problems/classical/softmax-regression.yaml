title: Softmax regression
difficulty: hard
topic: Classification
module: Learning from tables
track: Classical models
order: 509
give_up: true

statement: |
  ## Goal

  Write `fit_softmax_regression(X, y, k, learning_rate, steps)`, which trains a linear classifier
  for $k$ classes by gradient descent.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One sample to a row |
  | $y$ | `y` | $(n,)$ | The labels, from 0 to $k - 1$ |
  | $k$ | `k` | integer | The number of classes, at least 2 |
  | $W$, $b$ | | $(d, k)$, $(k,)$ | The weights and the biases, which start at zero |
  | $Z$, $P$ | | $(n, k)$ | The scores and the probabilities |
  | $\eta$ | `learning_rate` | number | The learning rate, greater than 0 |
  | $T$ | `steps` | integer | How many updates to make, 0 or more |

  ## Background

  Logistic regression has one score for each sample. Softmax regression has one for each class, and
  turns each sample's scores into probabilities that add up to 1. It is also the last layer of most
  neural classifiers, so this is a whole training loop in miniature.

  ## The formula

  The loss is the mean cross-entropy, with no regularisation:

  $$
  Z = XW + b, \qquad P_{ic} = \frac{e^{Z_{ic}}}{\sum_l e^{Z_{il}}}, \qquad
  L = -\frac{1}{n} \sum_{i=1}^{n} \log P_{i, y_i}
  $$

  Let $Y$ be the one-hot labels: $Y_{ic}$ is 1 when $y_i = c$, and 0 otherwise. Then

  $$
  \frac{\partial L}{\partial Z} = \frac{P - Y}{n}
  $$

  Carry that back to $W$ and $b$ with the chain rule. Each step computes both gradients from the
  same $P$, over all the samples, and subtracts $\eta$ times each gradient from its parameter.

  ## Inputs

  `X` is a float array with no column of ones, and `y` is an integer array. Use the features as they
  are, without rescaling.

  ## Return

  A tuple `(W, b)` after exactly `steps` updates, with shapes $(d, k)$ and $(k,)$.

  ## Edge cases

  - A class may have no samples. It still has its weights and its bias.
  - Large features can drive the scores into the thousands, and the result must stay finite.
  - With `steps = 0` both arrays are all zeros.

function: fit_softmax_regression
tolerance: {absolute: 1.0e-7}

starter: |
  import numpy as np


  def fit_softmax_regression(X, y, k, learning_rate, steps):
      """Return the weights (d, k) and the biases (k,) after this many steps from zero."""
      raise NotImplementedError

symbols:
  - {name: n, spellings: [N, m], domain: count}
  - {name: d, domain: count}
  - {name: K, spellings: [C], domain: count}
  - {name: X, spellings: [x], indexed: [n, d]}
  - {name: W, indexed: [d, K]}
  - {name: b, indexed: K}
  - {name: Y, spellings: [y], indexed: [n, K], domain: one-hot}
  - {name: Z, indexed: [n, K], equals: X W + b}
  - {name: P, spellings: [p], indexed: [n, K], equals: softmax(Z)}

steps:
  - id: weight-gradient
    title: The gradient in the weights
    prompt: Carry $\partial L / \partial Z$ back through $Z = XW + b$. Write
      $\partial L / \partial W$ in terms of $X$, $P$, $Y$ and $n$.
    answer: 1/n X^T (P - Y)
    hints:
      - $W_{jc}$ changes $Z_{ic}$ at the rate $X_{ij}$, for every sample $i$.
      - Multiply each rate by the gradient in that score, and add over the samples.
      - That sum is a matrix product, and the result has the shape of $W$.
  - id: bias-gradient
    title: The gradient in the biases
    prompt: Write $\partial L / \partial b$ in terms of $P$, $Y$ and $n$. You can add up the rows of a
      matrix with `M.sum(axis=0)` or `1^T M`.
    answer: (P - Y).sum(axis=0) / n
    hints:
      - A bias behaves like the weight of a feature that is always 1.
      - $b_c$ raises column $c$ of $Z$ by the same amount in every row.
      - Add up $\partial L / \partial Z$ over the samples, which leaves one number for each class.

solution: |
  import numpy as np


  def fit_softmax_regression(X, y, k, learning_rate, steps):
      W, b = np.zeros((X.shape[1], k)), np.zeros(k)
      one_hot = np.eye(k)[y]
      for _ in range(steps):
          Z = X @ W + b
          powers = np.exp(Z - Z.max(axis=1, keepdims=True))
          P = powers / powers.sum(axis=1, keepdims=True)
          error = (P - one_hot) / len(X)
          W = W - learning_rate * X.T @ error
          b = b - learning_rate * error.sum(axis=0)
      return W, b

examples:
  - call: fit_softmax_regression(np.array([[2.0], [-2.0]]), np.array([0, 1]), 2, 0.5, 1)
    note: Every probability starts at 0.5, so $(P - Y) / n$ has rows $(-0.25, 0.25)$ and
      $(0.25, -0.25)$. Weighting them by 2 and $-2$ gives $(-1, 1)$ for the gradient in $W$. For $b$
      they cancel.
  - call: fit_softmax_regression(np.array([[2.0]]), np.array([0]), 3, 0.3, 1)
    note: Here $P - Y = (-2/3, 1/3, 1/3)$. The biases move by $-0.3$ times that, and the weights by
      twice as much.

tests:
  - name: one step
    sizes: [3, 10]
    generate: |
      def case(rng, size):
          d, k = (1, 2) if size < 4 else (2, 3)
          return rng.normal(size=(size, d)), rng.permutation(np.arange(size) % k), k, 0.5, 1
  - name: many steps
    sizes: [4, 9, 25, 60]
    smallest: 3
    generate: |
      def case(rng, size):
          d, k = (2, 3) if size < 20 else (5, 4)
          y = rng.permutation([*range(k), *rng.integers(0, k, size - k)])
          rate = float(rng.uniform(0.1, 0.6))
          return rng.normal(size=(size, d)), y, k, rate, min(size - 1, 25)
  - name: a class with no samples
    sizes: [8]
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.normal(size=(size, 2)), np.arange(size) % 2, 3, 0.3, 3
  - name: features of very different sizes
    sizes: [4, 12]
    smallest: 2
    generate: |
      def case(rng, size):
          X = rng.normal(size=(size, 1))
          X[0] = rng.integers(200, 300)
          return X, rng.permutation(np.arange(size) % 2), 2, 1.0, 2
  - name: no steps
    sizes: [5]
    generate: |
      def case(rng, size):
          return rng.normal(size=(size, 2)), rng.integers(0, 3, size), 3, 0.1, 0

hints:
  - A gradient has the shape of its parameter. The weight $W_{jc}$ affects column $c$ of the scores
    in proportion to feature $j$, and the bias $b_c$ affects that column equally in every row.
  - Only one product of $X$ and $P - Y$ has shape $(d, k)$. Subtracting each row's largest score
    leaves its softmax unchanged and prevents overflow.
  - Build the one-hot labels once. In each step find the scores, the probabilities and the errors,
    and then update the weights and the biases from those same errors.

mistakes:
  - id: sum-not-mean
    replace:
      ' / len(X)': ''
    message: Your steps are $n$ times too long, as though the loss were a sum over the samples.
    hints:
      - Should the result change if every sample appears twice?
      - The matrix product and the sum both add over the samples, and nothing divides them.
      - Divide both gradients by the number of samples.
  - id: bias-not-trained
    replace:
      b = b - learning_rate * error.sum(axis=0): pass
    message: Your biases stay at zero.
    hints:
      - How many numbers are in your gradient for $b$, and what are they?
      - Either $b$ is never updated, or its errors are added over the classes too, where they
        cancel.
      - Add up the errors over the samples only, and update $b$ with the result.
  - id: bias-not-in-scores
    replace:
      X @ W + b: X @ W
    message: The first step is right, but your biases never affect the probabilities.
    hints:
      - Where does your code use $b$, apart from updating it?
      - The scores come from the weights alone.
      - Add the biases to every row of the scores.
  - id: wrong-axis
    replace:
      axis=1, keepdims: axis=0, keepdims
    message: Your probabilities add up to 1 down each column, over the samples.
    hints:
      - Which entries of $P$ are alternatives to one another?
      - The softmax runs over the samples, where it should run over the classes.
      - Shift and normalise along each row.
  - id: unstable-exp
    replace:
      Z - Z.max(axis=1, keepdims=True): Z
    message: Ordinary features work, but large scores overflow in the softmax.
    hints:
      - What is `np.exp(1000)`, and what is that divided by itself?
      - The raw scores are exponentiated, and one `nan` spreads to all the weights.
      - Subtract each row's largest score first.
  - id: global-max
    replace:
      Z.max(axis=1, keepdims=True): Z.max()
    message: When one sample has far larger scores than another, the other's probabilities are lost.
    hints:
      - What is left of a row of small scores after you subtract 1,000 and exponentiate?
      - One shift is used for the whole array, so some rows become zero divided by zero.
      - Shift each row by its own largest score.
  - id: classes-from-labels
    replace:
      "    W, b = np.zeros(": "    k = y.max() + 1\n    W, b = np.zeros("
    message: When the last class has no samples, your result has no weights or bias for it.
    hints:
      - Where does your code get the number of classes from?
      - The labels show only the classes that happen to be in this data.
      - Size the parameters and the one-hot labels by the argument `k`.
  - id: missing-negative
    replace:
      P - one_hot: one_hot - P
    message: Your steps lead uphill, and make the true classes less likely.
    hints:
      - Should the true class's bias rise or fall in the first step?
      - $P - Y$ goes with subtracting the gradient, and $Y - P$ with adding it.
      - Make the sign of the update match the sign of the errors.
  - id: transposed-weights
    replace:
      return W, b: return W.T, b
    message: >-
      Your weights have a row for each class, as in PyTorch and scikit-learn. Here each class has a
      column.
    hints:
      - Which shape must $W$ have for the product $XW$?
      - Your numbers are right, but their shape is $(k, d)$.
      - Keep the features on the first axis.

alternatives:
  - |
    import numpy as np

    def fit_softmax_regression(X, y, k, learning_rate, steps):
        A = np.c_[X, np.ones(len(X))]
        theta = np.zeros((A.shape[1], k))
        for _ in range(steps):
            Z = A @ theta
            P = np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True))
            P[np.arange(len(y)), y] -= 1
            theta -= learning_rate / len(y) * A.T @ P
        return theta[:-1], theta[-1]
  - |
    import numpy as np

    def fit_softmax_regression(X, y, k, learning_rate, steps):
        W, b = np.zeros((len(X[0]), k)), np.zeros(k)
        for _ in range(steps):
            errors = []
            for row, label in zip(X, y):
                z = row @ W + b
                p = np.exp(z - max(z))
                errors.append(p / sum(p) - (np.arange(k) == label))
            W -= learning_rate * np.mean([np.outer(r, e) for r, e in zip(X, errors)], axis=0)
            b -= learning_rate * np.mean(errors, axis=0)
        return W, b

explanation: |
  Since $Z_{ic} = \sum_j X_{ij} W_{jc} + b_c$, the chain rule gives

  $$
  \nabla_W L = \frac{1}{n} X^\top (P - Y), \qquad
  \frac{\partial L}{\partial b_c} = \frac{1}{n} \sum_{i=1}^{n} (P_{ic} - Y_{ic})
  $$

  Each sample pulls its true class's weights towards itself, and pushes every other class's away in
  proportion to the probability that the class took. The loss itself is never computed.

  The loss is convex, so starting from zero is safe here, unlike in a network with a hidden layer.
  Each row of $P - Y$ adds up to zero, so the biases and each row of $W$ always do too, which is a
  handy check on your code.

in_libraries: |
  PyTorch's `nn.Linear(d, k)`, started at zero and trained on `F.cross_entropy` with `SGD`, takes
  the same steps. It stores the weights as $(k, d)$, the transpose of $W$. So does scikit-learn's
  `LogisticRegression` for three or more classes, which also adds an L2 penalty by default.

follow_ups:
  - question: >-
      Show that with two classes this model is logistic regression. What are its weights?
    answer: >-
      Divide the top and the bottom of $P_{i1}$ by $e^{Z_{i1}}$ to get $\sigma(Z_{i1} - Z_{i0})$.
      The weights are column 1 of $W$ minus column 0, and the intercept is $b_1 - b_0$.
  - question: >-
      What happens to the probabilities if the same vector is added to every column of $W$?
    answer: >-
      Nothing. All of a sample's scores rise by the same amount, which cancels in the softmax. So
      the best weights are never unique without a penalty.

plot:
  title: Three classes along one feature
  x_label: feature
  y_label: probability
  caption: The classes are centred on -2, 0 and 2. Every score is a straight line, yet after 150
    steps the middle class has a hill of its own.
  setup: |
    grid = np.linspace(-4, 4, 81)

    def probability(c):
        labels = np.arange(3).repeat(5)
        x = 2.0 * (labels - 1) + np.tile(np.linspace(-1.2, 1.2, 5), 3)
        W, b = fit_softmax_regression(x[:, None], labels, 3, 0.5, 150)
        powers = np.exp(grid[:, None] @ W + b)
        return powers[:, c] / powers.sum(axis=1)
  series:
    - {label: class 0, x: grid, y: probability(0)}
    - {label: class 1, x: grid, y: probability(1)}
    - {label: class 2, x: grid, y: probability(2)}
