title: Backpropagation through a dense layer
difficulty: medium
topic: Gradients
module: Layers
track: Neural networks
order: 602
give_up: true

statement: |
  ## Goal

  A dense layer computed $Y = XW + b$, and the rest of the network turned $Y$ into a loss $L$.
  Given the gradient of $L$ in $Y$, write `dense_backward(X, W, G)` to find its gradients in $X$,
  $W$ and $b$.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | The layer's input, with one sample in each row |
  | $W$ | `W` | $(d, m)$ | The weights |
  | $b$ | not passed | $(m,)$ | The biases |
  | $G$ | `G` | $(n, m)$ | The upstream gradient, $G_{ik} = \partial L / \partial Y_{ik}$ |

  ## Background

  Backpropagation visits the layers from last to first. Each layer is told how the loss responds to
  its outputs. It works out how the loss responds to its parameters, so that they can be updated,
  and to its inputs, so that the layer before it can do the same.

  A layer needs to know nothing else about the loss. If $L$ is a mean over the batch, then the
  factor $1/n$ is already in $G$, so the layer **does not divide** by anything.

  ## Formula

  The forward pass was

  $$
  Y_{ik} = \sum_{j=1}^{d} X_{ij} W_{jk} + b_k
  $$

  Let $\theta$ be any one entry of $X$, $W$ or $b$. It reaches the loss only through $Y$, so the
  chain rule adds up its effect through every output:

  $$
  \frac{\partial L}{\partial \theta}
  = \sum_{i=1}^{n} \sum_{k=1}^{m} G_{ik} \frac{\partial Y_{ik}}{\partial \theta}
  $$

  Most of those terms are zero. Work out which are left for each kind of entry.

  ## Inputs

  `X`, `W` and `G` are two-dimensional float arrays. Every dimension is at least 1.

  ## Return

  A tuple `(dX, dW, db)` of float arrays, in that order. Each has the shape of the thing that it
  is the gradient in: $(n, d)$, $(d, m)$ and $(m,)$.

  ## Edge cases

  The shapes stay the same when $n$, $d$ or $m$ is 1. With one unit, `db` has shape `(1,)`.

function: dense_backward

starter: |
  import numpy as np


  def dense_backward(X, W, G):
      """Return (dX, dW, db) for Y = X @ W + b, given the gradient G of the loss in Y."""
      raise NotImplementedError

solution: |
  import numpy as np


  def dense_backward(X, W, G):
      dX = G @ W.T
      dW = X.T @ G
      db = G.sum(axis=0)
      return dX, dW, db

setup: |
  def draw_layer(rng, n, d, m):
      return rng.normal(size=(n, d)), rng.normal(size=(d, m)), rng.normal(size=(n, m))

examples:
  - call: dense_backward(np.array([[1.0, 2.0]]), np.array([[3.0], [4.0]]), np.array([[0.5]]))
    note: Here $Y = 3 X_{11} + 4 X_{12} + b$ and $G = 0.5$. So `dX` is $0.5 \cdot (3, 4)$, `dW` is
      $0.5 \cdot (1, 2)$ as a column, and `db` is $0.5$.
  - call: |
      dense_backward(np.array([[1.0], [2.0]]), np.array([[3.0, -1.0]]),
                     np.array([[1.0, 2.0], [4.0, 0.0]]))
    note: The first sample feeds both units, so its gradient is $1 \cdot 3 + 2 \cdot (-1) = 1$. The
      first weight serves both samples, so its gradient is $1 \cdot 1 + 2 \cdot 4 = 9$. The first
      bias has the gradient $1 + 4 = 5$.

tests:
  - name: a batch of samples
    sizes: [2, 5, 12, 30]
    generate: |
      def case(rng, size):
          return draw_layer(rng, size, size // 4 + 2, size // 3 + 3)
  - name: as many units as features and samples
    sizes: [2, 3, 6]
    generate: |
      def case(rng, size):
          return draw_layer(rng, size, size, size)
  - name: a single sample
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return draw_layer(rng, 1, size, 2)
  - name: a single unit
    sizes: [3, 8]
    generate: |
      def case(rng, size):
          return draw_layer(rng, size, 2, 1)

hints:
  - Ask which outputs each entry touches. An input touches one row of $Y$, while a weight or a bias
    touches one column.
  - Whatever was shared in the forward pass is summed over in the backward pass. A sum of products
    over one index is a matrix product.
  - For `dX`, combine the upstream gradient with the weights and sum over the units. For `dW`,
    combine it with the inputs and sum over the samples. For `db`, sum it over the samples. Only
    one placing of the transposes gives each shape.

mistakes:
  - id: mean-not-sum
    replace:
      dW = X.T @ G: dW = X.T @ G / len(X)
      G.sum(axis=0): G.mean(axis=0)
    message: Your `dX` is right, but `dW` and `db` are divided by the number of samples.
    hints: &averaged
      - If the loss is a mean over the batch, which array already holds the factor $1/n$?
      - The chain rule adds up the samples' contributions. Averaging them divides a second time.
      - Sum over the samples, and leave the total as it is.
  - id: mean-not-sum
    replace:
      G.sum(axis=0): G.mean(axis=0)
    message: Your `db` is averaged over the samples, where the chain rule adds them up.
    hints: *averaged
  - id: wrong-axis
    replace:
      G.sum(axis=0): G.sum(axis=1)
    message: Your `db` has one total for each sample. It should have one for each unit.
    hints:
      - Which entries of $Y$ does $b_k$ take part in?
      - Summing along axis 1 adds up the units and keeps the samples.
      - Sum away the axis of length $n$.
  - id: bias-gradient-not-summed
    replace:
      G.sum(axis=0): G
    message: Your `db` has a row for each sample, but all the samples share one set of biases.
    hints:
      - How many outputs change when one bias changes?
      - Broadcasting copied `b` to every row, and each copy has its own effect on the loss.
      - Add those effects up over the samples.
  - id: bias-gradient-as-row
    replace:
      G.sum(axis=0): G.sum(axis=0, keepdims=True)
    message: Your `db` has the right numbers, but its shape is `(1, m)` where `b` has `(m,)`.
    hints:
      - How many axes does `b` have?
      - The summed axis is kept with length 1, as `keepdims=True` does.
      - Let the sum remove that axis.
  - id: transposed-gradient
    replace:
      X.T @ G: G.T @ X
    message: >-
      Your `dW` is the transpose of the one that we expect. PyTorch stores weights as $(m, d)$, but
      here they are $(d, m)$.
    hints:
      - Could you subtract your `dW` from `W` when $d$ and $m$ differ?
      - Your product has the units on its rows, and `W` has the features there.
      - Put the operand that has the features on the left of the product.
  - id: missing-transpose
    replace:
      G @ W.T: G @ W
    message: Your `dX` uses `W` in the forward direction, from features to units.
    hints:
      - Which index of $W_{jk}$ is summed over in the gradient of $X_{ij}$?
      - The gradient travels from the $m$ units back to the $d$ features. A square `W` hides this.
      - Turn the weights round, so that the two axes of length $m$ meet.
  - id: swapped-results
    replace:
      return dX, dW, db: return dW, db, dX
    message: The three gradients are right, but they come in the order `dW`, `db`, `dX`.
    hints:
      - In which order does the statement list the results?
      - A tuple is read by position, whatever its parts were called.
      - Return the gradient in the input first.
  - id: transposed-weights
    replace:
      G @ W.T: G @ W
      X.T @ G: G.T @ X
    message: >-
      Your gradients are those for weights of shape $(m, d)$, as PyTorch stores them. Here `W` has
      shape $(d, m)$.
    hints:
      - Which axis of `W` has one entry for each unit?
      - The forward pass here is $XW + b$, with no transpose.
      - Arrange each product so that it has the shape of the thing that it is the gradient in.

alternatives:
  - |
    import numpy as np

    def dense_backward(X, W, G):
        return np.einsum("ik,jk->ij", G, W), np.einsum("ij,ik->jk", X, G), np.ones(len(G)) @ G
  - |
    import numpy as np

    def dense_backward(X, W, G):
        dX, dW, db = [], np.zeros(W.shape), np.zeros(W.shape[1])
        for x, g in zip(X, G):
            dX.append(W.dot(g))
            dW += np.outer(x, g)
            db += g
        return [np.array(dX), dW, db]

explanation: |
  $W_{jk}$ appears in column $k$ of $Y$, once for each sample, multiplied by $X_{ij}$. The bias
  $b_k$ appears in the same places, multiplied by 1. $X_{ij}$ appears in row $i$, once for each
  unit, multiplied by $W_{jk}$. Adding up those terms gives

  $$
  \frac{\partial L}{\partial X} = G W^\top, \qquad
  \frac{\partial L}{\partial W} = X^\top G, \qquad
  \frac{\partial L}{\partial b} = \sum_{i} G_{i}
  $$

  The backward pass takes two matrix products where the forward pass took one, so it costs about
  twice as much. It also needs $X$, which is why training keeps every layer's input in memory.

in_libraries: |
  In PyTorch, `Y.backward(G)` adds these gradients to the `.grad` of each tensor that requires one.
  `nn.Linear` stores its weights as $(m, d)$, so their gradient is the transpose of `dW`.

follow_ups:
  - question: >-
      Why is `b` not needed to compute any of the three gradients?
    answer: >-
      The bias is only added, so no derivative of $Y$ contains it. It does affect the loss through
      the value of $Y$, but that is already in $G$.
  - question: >-
      Which of the three can the first layer of a network skip?
    answer: >-
      `dX`. Its input is the data, which are not trained, and there is no earlier layer to pass the
      gradient to. That saves one of the two matrix products.

symbols:
  - name: n
    domain: count
  - name: d
    domain: count
  - name: m
    domain: count
  - name: X
    spellings: [x]
    indexed: [n, d]
  - name: W
    spellings: [w]
    indexed: [d, m]
  - name: G
    spellings: [g, dY, dL/dY, ∂L/∂Y, '\frac{\partial L}{\partial Y}']
    indexed: [n, m]

steps:
  - id: weight-gradient
    title: The gradient in one weight
    prompt: Write $\partial L / \partial W_{jk}$ as a sum, in terms of entries of $X$ and $G$. Use
      $i$ for the sample, and name the index that you sum over, as in `sum_i X_ij`.
    answer: \sum_{i=1}^{n} X_{ij} G_{ik}
    hints:
      - Which outputs does $W_{jk}$ take part in?
      - It takes part in $Y_{ik}$ for every sample $i$. Differentiate $Y_{ik}$ with respect to it.
      - Multiply that derivative by the upstream gradient of the same output, and add over $i$.
    mistakes:
      - id: mean-not-sum
        answer: 1/n * \sum_{i=1}^{n} X_{ij} G_{ik}
        message: You have averaged over the samples. Any factor of $1/n$ is already in $G$.
      - id: missing-upstream-gradient
        answer: \sum_{i=1}^{n} X_{ij}
        message: This is how the outputs respond to the weight. How does the loss respond to them?
  - id: bias-gradient
    title: The gradient in one bias
    prompt: Write $\partial L / \partial b_k$ as a sum over the samples $i$.
    answer: \sum_{i=1}^{n} G_{ik}
    hints:
      - A bias behaves like the weight of a feature that is always 1.
      - Each $Y_{ik}$ in column $k$ rises by exactly as much as $b_k$ does.
      - Take the gradient in a weight, and put 1 in the place of the input.
  - id: input-gradient
    title: The gradient in one input
    prompt: Write $\partial L / \partial X_{ij}$ as a sum, in terms of entries of $G$ and $W$. Use
      $k$ for the unit.
    answer: \sum_{k=1}^{m} G_{ik} W_{jk}
    hints:
      - Which outputs does $X_{ij}$ take part in?
      - It takes part in $Y_{ik}$ for every unit $k$, and in no other sample's outputs.
      - Multiply the derivative of $Y_{ik}$ by its upstream gradient, and add over $k$.
  - id: weight-matrix
    title: All the weights at once
    prompt: Write the whole $d \times m$ matrix $\partial L / \partial W$. One matrix product does it,
      and you can type a transpose as `X^T` or `X.T`.
    answer: X^T G
    hints:
      - Look at your sum for one weight. Which index does it run over?
      - A matrix product sums over the columns of its left factor and the rows of its right.
      - The sample is the row of both $X$ and $G$, so one of them must be transposed.
  - id: bias-vector
    title: All the biases at once
    prompt: Write the whole vector $\partial L / \partial b$. You can sum a matrix along an axis, as
      in NumPy, or multiply it by a vector of ones, `\mathbf{1}`.
    answer: G.sum(axis=0)
    hints:
      - The result has one entry for each unit.
      - Your sum for one bias runs down one column of $G$.
      - Sum along the axis that runs over the samples.
  - id: input-matrix
    title: All the inputs at once
    prompt: Write the whole $n \times d$ matrix $\partial L / \partial X$.
    answer: G W^T
    hints:
      - Look at your sum for one input. Which index does it run over?
      - The rows of the result are samples, so the factor whose rows are samples goes on the left.
      - The unit is the column of both $G$ and $W$, so one of them must be transposed.
