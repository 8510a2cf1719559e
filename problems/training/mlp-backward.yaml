title: Backpropagation through a whole network
difficulty: hard
topic: Gradients
module: Backward passes
track: Backpropagation and training
order: 702
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  Write `mlp_backward(X, y, layers)`, which returns the gradient of a classifier's loss in every one
  of its weights and biases. The classifier is a multilayer perceptron (MLP): dense layers with ReLU
  between them.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $A^{(0)}$ | `X` | $(n, d_0)$ | A batch, with one sample in each row |
  | $y$ | `y` | $(n,)$ | The true class of each sample, an integer from 0 to $d_M - 1$ |
  | $W^{(l)}$, $b^{(l)}$ | `layers[l - 1]` | $(d_{l-1}, d_l)$, $(d_l,)$ | The weights and biases of layer $l$, out of $M$ |

  ## Background

  You have differentiated a dense layer, an activation and the cross-entropy separately.
  Backpropagation joins them up. Run the network forwards, and **keep each layer's input**. Then
  start from the gradient in the logits and walk backwards. Each layer turns the gradient in its
  output into gradients in its parameters, and into one in its input for the layer before.

  ## Formula

  For $l = 1, \ldots, M$,

  $$
  Z^{(l)} = A^{(l-1)} W^{(l)} + b^{(l)}, \qquad A^{(l)} = \max(Z^{(l)}, 0)
  $$

  The last layer has **no ReLU**: $Z^{(M)}$ holds the logits. With $P$ as the softmax of each row of
  the logits, the loss is the **mean** cross-entropy,

  $$
  L = -\frac{1}{n} \sum_{i=1}^{n} \ln P_{i, y_i}
  $$

  ## Inputs

  `X` is a float array and `y` an integer array, with $n \ge 1$. `layers` is a list of one or more
  pairs `(W, b)` of float arrays, from first to last. Do not change any of them.

  ## Return

  A list of pairs `(dW, db)`, in the order and with the shapes of `layers`. Do not return the loss.

  ## Edge cases

  - With one layer there is no ReLU at all. `X` may hold negative values.
  - The slope of ReLU at exactly 0 is **0**.
  - Logits may be as large as $\pm 2000$, and the result must stay finite.
  - A batch need not contain every class.

function: mlp_backward

starter: |
  import numpy as np


  def mlp_backward(X, y, layers):
      """Return [(dW, db), ...], the gradients of the mean cross-entropy, first layer first."""
      raise NotImplementedError

solution: |
  import numpy as np


  def mlp_backward(X, y, layers):
      inputs = []
      A = X
      for W, b in layers:
          inputs.append(A)
          Z = A @ W + b
          A = np.maximum(Z, 0)

      exps = np.exp(Z - Z.max(axis=1, keepdims=True))
      P = exps / exps.sum(axis=1, keepdims=True)
      one_hot = np.eye(P.shape[1])[y]
      G = (P - one_hot) / len(X)

      gradients = []
      for (W, b), A in zip(reversed(layers), reversed(inputs)):
          gradients.append((A.T @ G, G.sum(axis=0)))
          active = A > 0  # A ReLU's output is positive exactly where its input was.
          G = (G @ W.T) * active
      return gradients[::-1]

setup: |
  def draw_network(rng, n, *widths):
      layers = [(rng.normal(size=(d, m)), rng.normal(size=m)) for d, m in zip(widths, widths[1:])]
      return rng.normal(size=(n, widths[0])), rng.integers(0, widths[-1], n), layers

  def in_eighths(X, y, layers):
      """Multiples of 1/8 add up exactly, so rounding cannot switch a ReLU on or off."""
      def snap(a):
          return np.round(8 * a) / 8
      return snap(X), y, [(snap(W), snap(b)) for W, b in layers]

examples:
  - call: mlp_backward(np.array([[2.0], [-4.0]]), np.array([0, 1]), [(np.zeros((1, 2)), np.zeros(2))])
    note: Every probability is $1/2$, so the gradients in the logits are $(-1/4, 1/4)$ and
      $(1/4, -1/4)$. The first weight gets $2 \cdot (-1/4) - 4 \cdot 1/4 = -1.5$.
  - call: |
      first = np.array([[1.0, -1.0]]), np.zeros(2)
      second = np.array([[1.0, 3.0], [5.0, 1.0]]), np.array([4.0, 0.0])
      mlp_backward(np.array([[2.0]]), np.array([0]), [first, second])
    note: The hidden units give $(2, 0)$ and the logits are $(6, 6)$, with gradient $(-0.5, 0.5)$.
      The first hidden unit receives $-0.5 \cdot 1 + 0.5 \cdot 3 = 1$. The second is off, so the
      weights into it and out of it get 0.

tests:
  - name: one hidden layer
    sizes: [1, 4, 20]
    generate: |
      def case(rng, size):
          return in_eighths(*draw_network(rng, size, 2, size // 4 + 2, size // 4 + 2))
  - name: no hidden layer
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          return draw_network(rng, size, 2, 3)
  - name: a deep network
    sizes: [3, 8]
    generate: |
      def case(rng, size):
          return in_eighths(*draw_network(rng, size, 3, size + 1, size, size + 2, 3))
  - name: layers of equal width
    sizes: [4]
    smallest: 2
    generate: |
      def case(rng, size):
          return in_eighths(*draw_network(rng, size, size, size, size, size))
  - name: a hidden unit at exactly zero
    sizes: [1, 5]
    generate: |
      def case(rng, size):
          X, y, layers = in_eighths(*draw_network(rng, size, 2, 2, 2))
          (W1, b1), (W2, _) = layers
          W1[:, 0], b1[0], W2[0] = 0, 0, [1, -1]
          return X, y, layers
  - name: very large logits
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          X, y, layers = in_eighths(*draw_network(rng, size, 2, 3, 3))
          layers[-1][1][:] += [1500, 1500, -1500]
          y[0] = 2
          return X, y, layers
  - name: one sample's logits are far below another's
    sizes: [2, 4]
    smallest: 2
    generate: |
      def case(rng, size):
          X, y, [(W, b)] = draw_network(rng, size, 2, 3)
          X[:, 0], W[0] = 30 * (-1) ** np.arange(size), 50
          return X, y, [(W, b)]
  - name: a batch of one class
    sizes: [3]
    generate: |
      def case(rng, size):
          X, y, layers = in_eighths(*draw_network(rng, size, 2, 3, 4))
          return X, np.ones_like(y), layers

hints:
  - Carry one array backwards, the gradient in the current layer's $Z$. It always has the shape of
    that $Z$.
  - It starts as the probabilities minus the one-hot labels, over $n$. To reach the layer before,
    it passes first through the weights and then through the ReLU.
  - In a forward loop, store each layer's input. In a backward loop, record `dW` and `db` as for a
    dense layer, then move the gradient one layer back. Put the list in forward order at the end.

mistakes:
  - id: sum-not-mean
    replace:
      ' / len(X)': ''
    message: Your gradients are those of the summed loss, so they are $n$ times too large.
    hints:
      - Should the gradients grow if every sample is repeated?
      - The factor $1/n$ of the mean is missing.
      - Divide the gradient in the logits by $n$, once.
  - id: averaged-twice
    replace:
      G.sum(axis=0): G.mean(axis=0)
    message: Your weight gradients are right, but those of the biases are $n$ times too small.
    hints:
      - Where does the factor $1/n$ first enter your backward pass?
      - It is carried along in the gradient, and the biases get it a second time.
      - Add over the samples for a bias, as the matrix product does for a weight.
  - id: relu-skipped
    replace:
      (G @ W.T) * active: G @ W.T
    message: Your gradient passes back through every hidden unit, even those that were off.
    hints:
      - If a unit's input is negative, does a small change in it affect the loss?
      - The backward pass has no mask, or one that is always true. A ReLU's output is always `>= 0`.
      - After going back through the weights, zero the entries of the units that were off.
  - id: slope-at-zero
    replace:
      inputs = []: inputs, gates = [], [True]
      A = np.maximum(Z, 0): A = np.maximum(Z, 0); gates.append(Z >= 0)
      active = A > 0: active = gates[-1 - len(gradients)]
    message: Your gradient passes through a unit whose input is exactly 0, where the agreed slope is
      0.
  - id: output-for-slope
    replace:
      active = A > 0: active = A
    message: Your gradient is multiplied by each hidden unit's output, not by its slope.
    hints:
      - How steep is ReLU at 2?
      - ReLU was applied again where its derivative was needed.
      - Multiply by a mask of zeros and ones.
  - id: relu-on-logits
    replace:
      Z - Z.max(axis=1, keepdims=True): A - A.max(axis=1, keepdims=True)
    message: Your probabilities come from logits that have been through a ReLU.
    hints:
      - May a logit be negative?
      - The last layer is treated like the hidden ones.
      - Give the softmax the last layer's output as it is.
  - id: reversed-order
    replace:
      gradients[::-1]: gradients
    message: Your gradients are right, but they are listed from the last layer to the first.
  - id: transposed-weights
    replace:
      A.T @ G: G.T @ A
    message: Each `dW` is transposed. PyTorch's `nn.Linear` keeps one row for each output, but here
      `W` has one row for each input.
  - id: overflow
    replace:
      Z - Z.max(axis=1, keepdims=True): Z
    message: Your gradients are right for ordinary logits, but are not finite for very large ones.
    hints:
      - What is `np.exp(1500.0)`?
      - The softmax divides infinity by infinity.
      - Subtract each row's largest logit first.
  - id: one-maximum-for-all
    replace:
      Z.max(axis=1, keepdims=True): Z.max()
    message: Your gradients are not finite when one sample's logits are far below another's.
    hints:
      - What is `np.exp(-3000.0)`?
      - If the largest logit of the whole batch is subtracted, a whole row can round to 0.
      - Subtract each row's own largest logit.

alternatives:
  - |
    import numpy as np

    def mlp_backward(X, y, layers):
        def visit(A, rest):
            (W, b), *later = rest
            Z = A @ W + b
            if later:
                dA, found = visit(Z.clip(min=0), later)
                dZ = np.where(Z > 0, dA, 0)
            else:
                dZ, found = np.exp(Z - np.logaddexp.reduce(Z, axis=1)[:, None]), []
                dZ[np.arange(len(y)), y] -= 1
            return dZ @ W.T, [(A.T @ dZ / len(y), dZ.mean(axis=0))] + found
        return visit(X, layers)[1]
  - |
    import numpy as np

    def mlp_backward(X, y, layers):
        totals = [[np.zeros_like(W), np.zeros_like(b)] for W, b in layers]
        for x, label in zip(X, y):
            seen = [x]
            for W, b in layers[:-1]:
                seen.append(np.maximum(b + seen[-1] @ W, 0))
            z = seen[-1] @ layers[-1][0] + layers[-1][1]
            delta = np.exp(z - np.logaddexp.reduce(z))
            delta[label] -= 1
            for l in range(len(layers) - 1, -1, -1):
                totals[l][0] += np.outer(seen[l], delta) / len(X)
                totals[l][1] += delta / len(X)
                delta = layers[l][0] @ delta * np.sign(seen[l])
        return totals

explanation: |
  Write $G^{(l)}$ for the gradient in $Z^{(l)}$, and $Y$ for the one-hot labels. The whole algorithm
  is a start and a step:

  $$
  G^{(M)} = \frac{P - Y}{n}, \qquad
  G^{(l-1)} = \left( G^{(l)} W^{(l)\top} \right) \odot [Z^{(l-1)} > 0]
  $$

  Along the way, $W^{(l)}$ gets $A^{(l-1)\top} G^{(l)}$ and $b^{(l)}$ gets the column sums of
  $G^{(l)}$. The solution's last step back reaches `X`, which had no ReLU, and is thrown away.

  A layer takes one matrix product forwards and two of the same cost backwards. So all the gradients
  together cost about three forward passes, where central differences need two for every parameter.

in_libraries: |
  In PyTorch, `F.cross_entropy(model(X), y).backward()` leaves these gradients in each parameter's
  `.grad`. `nn.Linear` stores its weight as (outputs, inputs), so its gradient is the transpose of
  `dW`. A second backward pass **adds** to `.grad`, which is why a training loop clears it.

follow_ups:
  - question: Why does training need more memory than prediction?
    answer: Each layer's input must be kept until the backward pass reaches it. Prediction can drop
      it as soon as the next one is computed.
  - question: What goes wrong if each layer's weights are updated as soon as its `dW` is known?
    answer: If the gradient is then passed back through the new weights, the earlier layers get
      something that is not the gradient of the loss that was computed.

symbols:
  - name: d
    domain: count
  - name: m
    domain: count
  - name: W
    spellings: [w]
    indexed: [d, m]
  - name: g
    indexed: m
  - name: r
    indexed: d
    domain: binary

steps:
  - id: one-layer-back
    title: One layer back
    prompt: For one sample, the next layer computes $u_k = \sum_j \max(z_j, 0) W_{jk} + b_k$. Let
      $g_k = \partial L / \partial u_k$, and let $r_j$ be 1 if $z_j > 0$ and 0 otherwise. Write
      $\partial L / \partial z_j$ with a sum over $k$.
    answer: r_j * \sum_{k=1}^{m} W_{jk} g_k
    hints:
      - Which of the $u_k$ does $z_j$ affect?
      - It affects them all, each through one weight and through the same ReLU.
      - Add up weight times gradient over $k$, and multiply by the slope of the ReLU.
    mistakes:
      - id: relu-skipped
        answer: \sum_{k=1}^{m} W_{jk} g_k
        message: This is the gradient in the ReLU's output. One more step leads to its input.
  - id: batch-back
    title: The same for a batch
    prompt: Now put one sample in each row, so that $U = \max(Z, 0) W + b$ and
      $G = \partial L / \partial U$. Let $R$ be 1 where $Z > 0$ and 0 elsewhere. Write
      $\partial L / \partial Z$. Type a product of entries as `\odot`, or as `*` in NumPy.
    symbols:
      - {name: n, domain: count}
      - {name: c, domain: count}
      - {name: d, domain: count}
      - {name: m, domain: count}
      - {name: X, spellings: [x], indexed: [n, c]}
      - {name: Z, spellings: [z], indexed: [n, d]}
      - {name: W, spellings: [w], indexed: [d, m]}
      - {name: G, spellings: [g, dU], indexed: [n, m]}
      - {name: R, spellings: [r], indexed: [n, d], equals: Z > 0}
    answer: (G W^T) ⊙ R
    hints:
      - Your sum over $k$ is one entry of a matrix product.
      - That product must have the shape of $Z$, which is $n \times d$.
      - Then apply the slope of ReLU to each entry.
    mistakes:
      - id: relu-skipped
        answer: G W^T
        message: This is the gradient in the ReLU's output. One more step leads to its input.
  - id: earlier-weights
    title: The weights of the layer before
    prompt: That $Z$ came from $Z = XV + a$, where $X$ is $n \times c$. Write
      $\partial L / \partial V$ in terms of $X$, $G$, $W$ and $R$.
    answer: X^T ((G W^T) ⊙ R)
    hints:
      - This is a dense layer, and you have just found its upstream gradient.
      - A weight's gradient sums input times upstream gradient over the samples.
      - Transpose the input, so that the product sums over the samples.
    mistakes:
      - id: relu-skipped
        answer: X^T G W^T
        message: The gradient passes through the ReLU on its way to these weights.

plot:
  title: A hidden layer learns exclusive or
  x_label: step of gradient descent
  y_label: mean cross-entropy
  caption: No line separates these four points, so one layer stays at ln 2. Your gradients train
    both networks.
  setup: |
    X = np.array([[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]])
    y = np.array([0, 1, 1, 0])

    def losses(*widths):
        rng, history = np.random.default_rng(0), []
        layers = [(rng.normal(0, 0.5, (d, m)), np.zeros(m)) for d, m in zip(widths, widths[1:])]
        for _ in range(80):
            A = X
            for W, b in layers:
                Z = A @ W + b
                A = np.maximum(Z, 0)
            history.append(np.mean(np.logaddexp(*Z.T) - Z[np.arange(4), y]))
            pairs = zip(layers, mlp_backward(X, y, layers))
            layers = [(W - 0.3 * dW, b - 0.3 * db) for (W, b), (dW, db) in pairs]
        return history
  series:
    - {label: no hidden layer, x: np.arange(80), y: 'losses(2, 2)'}
    - {label: eight hidden units, x: np.arange(80), y: 'losses(2, 8, 2)'}
