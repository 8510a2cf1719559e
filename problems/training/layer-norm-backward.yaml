title: Backpropagation through layer normalisation
difficulty: hard
topic: Normalisation
module: Training deep networks
track: Backpropagation and training
order: 704
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  Layer normalisation turned `X` into an output of the same shape. Given the gradient of the loss
  $L$ in that output, write `layer_norm_backward(X, gamma, G, eps)` to find its gradients in `X`,
  $\gamma$ and $\beta$.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x$ | one vector of `X` | $(d,)$ | The features of one sample, or of one token |
  | $g$ | the same vector of `G` | $(d,)$ | The upstream gradient, $g_j = \partial L / \partial y_j$ |
  | $\gamma$, $\beta$ | `gamma`, not passed | $(d,)$ | The scale and shift, shared by all the vectors |
  | $\varepsilon$ | `eps` | number | A small positive constant |

  ## Background

  An input reaches the output by three routes: directly, through the mean, and through the variance.
  The last two touch **every** output of its vector, and the chain rule adds all three.

  $\gamma$ and $\beta$ are used once for each vector, so their gradients are sums over all the
  vectors. If the loss is a mean, its factor is already in `G`.

  ## Formula

  For each vector $x$ separately, the forward pass was

  $$
  \mu = \frac{1}{d} \sum_{j} x_j, \qquad
  s = \sqrt{\frac{1}{d} \sum_{j} (x_j - \mu)^2 + \varepsilon}, \qquad
  u_j = \frac{x_j - \mu}{s}, \qquad
  y_j = \gamma_j u_j + \beta_j
  $$

  Find the gradient in $u$ first. Then use $\partial \mu / \partial x_k = 1/d$ and
  $\partial s / \partial x_k = u_k / d$ to carry it back to $x$.

  ## Inputs

  `X` and `G` are float arrays of one shape, which is $(d,)$, $(n, d)$ or $(n, t, d)$. The features
  lie along the **last** axis, and $d \ge 1$. Do not change any argument.

  ## Return

  A tuple `(dX, dgamma, dbeta)` of float arrays. `dX` has the shape of `X`, and the others have
  shape $(d,)$.

  ## Edge cases

  A vector of equal features has $s = \sqrt{\varepsilon}$, and its gradient is finite. Entries of
  `gamma` may be zero or negative.

function: layer_norm_backward

starter: |
  import numpy as np


  def layer_norm_backward(X, gamma, G, eps):
      """Return (dX, dgamma, dbeta), given the gradient G of the loss in the layer's output."""
      raise NotImplementedError

solution: |
  import numpy as np


  def layer_norm_backward(X, gamma, G, eps):
      s = np.sqrt(X.var(axis=-1, keepdims=True) + eps)
      U = (X - X.mean(axis=-1, keepdims=True)) / s

      H = G * gamma
      through_mean = H.mean(axis=-1, keepdims=True)
      through_variance = U * (H * U).mean(axis=-1, keepdims=True)
      dX = (H - through_mean - through_variance) / s

      leading = tuple(range(X.ndim - 1))
      dgamma = (G * U).sum(axis=leading)
      dbeta = G.sum(axis=leading)
      return dX, dgamma, dbeta

setup: |
  def draw_pass(rng, *shape):
      X, G = rng.normal(1, 2, shape), rng.normal(size=shape)
      return X, rng.normal(size=shape[-1]), G, float(rng.choice([1e-5, 1e-3, 0.1]))

examples:
  - call: layer_norm_backward(np.array([[0.0, 6.0]]), np.array([5.0, 1.0]), np.array([[2.0, 0.0]]), 16.0)
    note: This large $\varepsilon$ makes $s = 5$ and $u = (-0.6, 0.6)$. The gradient in $u$ is
      $(10, 0)$. The first input gets 2 directly, $-1$ through the mean and $-0.36$ through the
      variance, which makes 0.64.
  - call: layer_norm_backward(np.array([[1.0, 2.0, 6.0], [4.0, 4.0, 4.0]]), np.ones(3), np.ones((2, 3)), 0.01)
    note: Here the loss is the sum of the outputs. A standardised vector always adds up to 0, so `X`
      cannot change the loss, and `dX` is 0.

tests:
  - name: a batch of vectors
    sizes: [1, 3, 12]
    generate: |
      def case(rng, size):
          return draw_pass(rng, size, size // 3 + 2)
  - name: one vector with no batch axis
    sizes: [1, 3, 16]
    generate: |
      def case(rng, size):
          return draw_pass(rng, size)
  - name: a batch of sequences
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return draw_pass(rng, size, 2, size // 2 + 3)
  - name: features that barely vary
    sizes: [2, 5]
    generate: |
      def case(rng, size):
          X, gamma, G, _ = draw_pass(rng, size, 3)
          return X / 400, gamma, G, 1e-4 if size % 2 else 1e-6
  - name: equal features, and a scale of zero
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          X, gamma, G, eps = draw_pass(rng, size, 4)
          X[0], gamma[0] = 2, 0
          return X, gamma, G, eps

hints:
  - Work backwards in two stages. The scale and shift act entry by entry, and give you `dgamma`,
    `dbeta` and the gradient $h$ in $u$.
  - The quotient rule gives $\partial u_j / \partial x_k = (\delta_{jk} - 1/d - u_j u_k / d) / s$,
    where $\delta_{jk}$ is 1 if $j = k$ and 0 otherwise. Multiply by $h_j$ and add over $j$.
  - That leaves $h$, less its mean, less $u$ times the mean of $h u$, all over $s$. These means run
    along the last axis. The parameters' sums run over all the other axes.

mistakes:
  - id: statistics-held-constant
    replace:
      H - through_mean - through_variance: H
    message: Your `dX` treats the mean and the variance as constants, but both depend on `X`.
    hints:
      - If every feature of a vector rises by 1, does the output change?
      - It does not, so each vector's gradient must add up to 0. You have only the direct route.
      - Add one term for the mean and one for the variance.
  - id: variance-held-constant
    replace:
      ' - through_variance': ''
    message: Your `dX` has the direct route and the one through the mean, but not the one through
      the variance.
    hints:
      - When one feature moves away from the mean, what happens to $s$?
      - It grows, and that shrinks every $u_j$ of the vector.
      - Differentiate the denominator of $u_j$ too.
  - id: mean-held-constant
    replace:
      ' - through_mean': ''
    message: Your `dX` has the direct route and the one through the variance, but not the one
      through the mean.
  - id: missing-scale
    replace:
      H = G * gamma: H = G
    message: Your `dX` is right only when $\gamma$ is all ones. The gradient passes through the
      scale first.
  - id: scale-applied-last
    replace:
      H = G * gamma: H = G
      dX = (: dX = gamma * (
    message: Your `dX` is multiplied by $\gamma$ after the means are taken. It belongs inside them.
    hints:
      - Which came last in the forward pass, standardising or scaling?
      - Each feature has its own $\gamma_j$, so it cannot be taken out of a mean over features.
      - Multiply `G` by `gamma` before anything else on the way to `dX`.
  - id: raw-input
    replace:
      (G * U).sum: (G * X).sum
    message: Your `dgamma` uses the raw input, but $\gamma$ multiplied the standardised one.
  - id: first-axis-only
    replace:
      tuple(range(X.ndim - 1)): '0'
    message: Your `dgamma` and `dbeta` are summed over axis 0 alone, which is right only when `X`
      has two axes.
    hints:
      - How many vectors share $\gamma$ when the shape is $(n, t, d)$?
      - All $n t$ of them do, and a single vector has nothing to sum over.
      - Sum over every axis but the last, or reshape to rows first.
  - id: epsilon-outside-root
    replace:
      np.sqrt(X.var(axis=-1, keepdims=True) + eps): np.sqrt(X.var(axis=-1, keepdims=True)) + eps
    message: Your $\varepsilon$ is added to the standard deviation. It belongs under the root.
  - id: sample-variance
    replace:
      X.var(: 'X.var(ddof=1, '
    message: Your variance divides by $d - 1$, as `torch.var` does by default. The layer divides by
      $d$.

alternatives:
  - |
    import numpy as np

    def layer_norm_backward(X, gamma, G, eps):
        d = len(gamma)
        dX, dgamma, dbeta = [], np.zeros(d), np.zeros(d)
        for x, g in zip(X.reshape(-1, d), G.reshape(-1, d)):
            s = (x.var() + eps) ** 0.5
            u = (x - x.mean()) / s
            jacobian = (np.eye(d) - 1 / d - np.outer(u, u) / d) / s
            dX.append(jacobian @ (g * gamma))
            dgamma += g * u
            dbeta += g
        return np.reshape(dX, X.shape), dgamma, dbeta
  - |
    import numpy as np

    def layer_norm_backward(X, gamma, G, eps):
        d = X.shape[-1]
        x, g = X.reshape(-1, d), G.reshape(-1, d)
        centred = x - x.mean(1)[:, None]
        var = (centred**2).mean(1)[:, None] + eps
        dvar = (g * gamma * centred).sum(1)[:, None] * -0.5 * var**-1.5
        dcentred = g * gamma * var**-0.5 + dvar * 2 * centred / d
        dx = dcentred - dcentred.mean(1)[:, None]
        return dx.reshape(X.shape), (g * centred * var**-0.5).sum(0), g.sum(0)

explanation: |
  With $h = g \odot \gamma$, and a bar for the mean over the features,

  $$
  \frac{\partial L}{\partial x} = \frac{h - \overline{h} - u \, \overline{h \odot u}}{s}
  $$

  The output ignores a shift of the whole vector, and all but ignores a stretch. The two subtracted
  terms remove the parts of $h$ that ask for those changes. So each vector's gradient adds up to 0,
  which makes a handy check.

  The formula is exact for any $\varepsilon$, provided that $s$ and $u$ include it. It needs two
  means for each vector, where the full Jacobian would have $d^2$ entries.

in_libraries: |
  Autograd gives the same three gradients for `torch.nn.functional.layer_norm(X, (d,), gamma, beta,
  eps)`, whose `eps` is `1e-5` by default. If you build the layer from `torch.var`, pass
  `correction=0`, because it otherwise divides by $d - 1$.

follow_ups:
  - question: Why is $\beta$ not an argument?
    answer: It is only added, so no derivative of the output depends on its value. Its effect on the
      loss is already in `G`.
  - question: What happens to `dX` if `X` is multiplied by 10 and `G` stays the same?
    answer: Apart from $\varepsilon$, $u$ is unchanged and $s$ is ten times as large, so `dX` is a
      tenth of what it was.

symbols:
  - name: d
    domain: count
  - name: s
    domain: positive
  - name: u
    indexed: d
  - name: h
    indexed: d

steps:
  - id: spread
    title: The gradient in the spread
    prompt: Let $h_j = \partial L / \partial u_j$, where $u_j = (x_j - \mu) / s$. Treat $s$ as a
      variable of its own, and write $\partial L / \partial s$ in terms of $h_j$, $u_j$ and $s$.
    answer: -sum(h_j * u_j) / s
    hints:
      - Every $u_j$ of the vector depends on $s$.
      - The derivative of $u_j$ in $s$ is $-(x_j - \mu) / s^2$. Write that with $u_j$.
      - Multiply by $h_j$, and add over $j$.
  - id: input
    title: The gradient in one input
    prompt: Add the direct route, the one through $\mu$ and the one through $s$. Write
      $\partial L / \partial x_k$ in terms of $h$, $u$, $s$ and $d$, with sums over $j$.
    answer: (h_k - (\sum_{j=1}^{d} h_j) / d - u_k * (\sum_{j=1}^{d} h_j u_j) / d) / s
    hints:
      - With $\mu$ and $s$ held still, $x_k$ changes only $u_k$.
      - The gradient in $\mu$ is $-\sum_j h_j / s$, and you have just found the one in $s$.
      - Multiply them by $1/d$ and by $u_k / d$, and add both to $h_k / s$.
    mistakes:
      - id: statistics-held-constant
        answer: h_k / s
        message: This is the direct route alone. The mean and the spread depend on $x_k$ too.
      - id: variance-held-constant
        answer: (h_k - (\sum_{j=1}^{d} h_j) / d) / s
        message: The route through $s$ is missing.
  - id: scale
    title: The gradient in the scale
    prompt: Let the rows of $U$ and $G$ be the $u$ and $g$ of $n$ vectors. Write the whole of
      $\partial L / \partial \gamma$. You can sum a matrix along an axis as in NumPy.
    symbols:
      - {name: n, domain: count}
      - {name: d, domain: count}
      - {name: U, spellings: [u], indexed: [n, d]}
      - {name: G, spellings: [g], indexed: [n, d]}
    answer: (G * U).sum(axis=0)
    hints:
      - Which outputs does $\gamma_j$ take part in?
      - It multiplies column $j$ of $U$, in every row.
      - Multiply by the upstream gradient entry by entry, and sum over the vectors.
    mistakes:
      - id: shift-for-scale
        answer: G.sum(axis=0)
        message: This is the gradient in $\beta$. What does $\gamma$ multiply?
