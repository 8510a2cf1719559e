title: One EM step for a Gaussian mixture
difficulty: hard
topic: Clustering
module: Applied machine learning
track: Applied machine learning
order: 558
give_up: true

statement: |
  ## Goal

  Write `em_step(X, weights, means, variances, reg)`, which improves a mixture of $K$ Gaussians by
  one round of expectation and maximisation (EM).

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x_{ij}$ | `X` | $(n, d)$ | One sample in each row |
  | $\pi_k$ | `weights` | $(K,)$ | Each component's share: positive, and summing to 1 |
  | $\mu_{kj}$ | `means` | $(K, d)$ | Each component's centre |
  | $v_{kj}$ | `variances` | $(K, d)$ | Its positive variance along each feature |
  | $\varepsilon$ | `reg` | number | A positive constant, added to each new variance |

  ## Background

  k-means gives each sample to one centre. A mixture shares it among all the components, according
  to how likely each was to produce it. Here the features are independent within a component, so its
  log density at sample $i$ is a sum:

  $$
  \log p_k(x_i) = -\frac{1}{2} \sum_{j=1}^{d}
  \left[ \log (2 \pi v_{kj}) + \frac{(x_{ij} - \mu_{kj})^2}{v_{kj}} \right]
  $$

  The $\pi$ with no index is the usual $3.14\ldots$

  ## Method

  **Expectation.** Bayes' rule gives the *responsibility* of component $k$ for sample $i$:

  $$
  r_{ik} = \frac{\pi_k \, p_k(x_i)}{\sum_l \pi_l \, p_l(x_i)}, \qquad N_k = \sum_i r_{ik}
  $$

  **Maximisation.** Refit each component, with the responsibilities as weights. The new variance is
  measured around the **new** mean:

  $$
  \pi'_k = \frac{N_k}{n}, \qquad
  \mu'_{kj} = \frac{1}{N_k} \sum_i r_{ik} x_{ij}, \qquad
  v'_{kj} = \frac{1}{N_k} \sum_i r_{ik} (x_{ij} - \mu'_{kj})^2 + \varepsilon
  $$

  ## Return

  The tuple `(new_weights, new_means, new_variances)`, as float arrays of the same shapes as the old.
  All the input arrays hold floats, and must be left unchanged.

  ## Edge cases

  A sample may be so far from every component that all its densities round to 0. It must still be
  shared out correctly, so stay with logarithms until you can normalise safely, as in a stable
  softmax. You may assume that every $N_k$ is above $10^{-6}$. Any of $n$, $d$ and $K$ may be 1.

function: em_step
rules: [keep-inputs]

starter: |
  import numpy as np


  def em_step(X, weights, means, variances, reg):
      """Return (new_weights, new_means, new_variances) after one round of EM."""
      raise NotImplementedError

solution: |
  import numpy as np


  def em_step(X, weights, means, variances, reg):
      distances = (X[:, None] - means) ** 2 / variances
      log_densities = -0.5 * np.sum(np.log(variances) + distances, axis=2)
      scores = np.log(weights) + log_densities
      shares = np.exp(scores - scores.max(axis=1, keepdims=True))
      r = shares / shares.sum(axis=1, keepdims=True)

      counts = r.sum(axis=0)
      new_means = r.T @ X / counts[:, None]
      squares = (X[:, None] - new_means) ** 2
      spread = np.sum(r[:, :, None] * squares, axis=0) / counts[:, None]
      return counts / len(X), new_means, spread + reg

setup: |
  def draw_mixture(rng, n, d, k):
      X = rng.uniform(-2, 2, (n, d))
      means = X[np.arange(k) % n] + rng.uniform(-1, 1, (k, d))
      shares = rng.permutation(k) + 1.0
      reg = float(rng.choice([0.01, 0.1]))
      return X, shares / shares.sum(), means, rng.uniform(1, 4, (k, d)), reg

examples:
  - call: em_step(np.array([[0.0], [4.0]]), np.array([0.25, 0.75]), np.ones((2, 1)), np.ones((2, 1)), 0.1)
    note: The two densities are the same, so each sample is shared as 0.25 and 0.75. Both means move
      to 2, and both variances become $4 + 0.1$.
  - call: em_step(np.array([[0.0], [2.0]]), np.array([0.5, 0.5]), np.array([[0.0], [2.0]]), np.ones((2, 1)), 0.1)
    note: Each sample gives $1 / (1 + e^{-2}) \approx 0.8808$ to the nearer component, and $0.1192$
      to the other. The first mean becomes $0.1192 \cdot 2$.
  - call: em_step(np.array([[0.0], [100.0]]), np.array([0.5, 0.5]), np.array([[0.0], [10.0]]), np.ones((2, 1)), 0.1)
    note: Both densities at 100 round to 0. Their logs, about $-5001$ and $-4051$, show that the
      sample belongs to the second component.

tests:
  - name: overlapping components
    sizes: [2, 3, 7, 40]
    generate: |
      def case(rng, size):
          return draw_mixture(rng, size, min(size // 2 + 1, 4), 2 + (size > 5))
  - name: one feature
    sizes: [1, 3, 10]
    generate: |
      def case(rng, size):
          return draw_mixture(rng, size, 1, 2)
  - name: one component
    sizes: [1, 5]
    generate: |
      def case(rng, size):
          return draw_mixture(rng, size, 2, 1)
  - name: a sample far from every component
    sizes: [2, 9]
    generate: |
      def case(rng, size):
          X, *rest = draw_mixture(rng, size, 2, 2)
          return np.vstack([X, [200.0, -150.0]]), *rest
  - name: a distant sample that two components share
    sizes: [2, 5]
    generate: |
      def case(rng, size):
          X, weights, means, variances, reg = draw_mixture(rng, size, 2, 2)
          means[:, 0], variances[:, 0], X[:, 0] = 0.0, 1.0, 0.0
          X[-1, 0] = 60.0
          return X, weights, means, variances, reg

hints:
  - The responsibilities of one sample are a softmax over the components, of
    $\log \pi_k + \log p_k(x_i)$.
  - Give `X` a middle axis of length 1, and subtracting the means makes an $(n, K, d)$ array. Summing
    over its last axis leads to an $(n, K)$ table of scores.
  - Subtract each row's largest score, exponentiate and normalise the rows. The column sums are the
    $N_k$. Find the new means first, and then the weighted squared distances from them.

mistakes:
  - id: underflow
    replace:
      scores - scores.max(axis=1, keepdims=True): scores
    message: Nearby samples work, but for a distant one every density rounds to 0, and $0 / 0$ is
      `nan`.
    hints: &shift
      - What is `np.exp(-4051)`?
      - Adding a constant to all of one sample's log scores does not change its responsibilities.
      - Subtract each sample's own largest log score before you exponentiate.
  - id: padded-denominator
    replace:
      scores - scores.max(axis=1, keepdims=True): scores
      shares.sum(axis=1, keepdims=True): (shares.sum(axis=1, keepdims=True) + 1e-300)
    message: A sample far from every component counts for nothing, where its responsibilities should
      sum to 1.
    hints: *shift
  - id: missing-prior
    replace:
      np.log(weights) + log_densities: log_densities
    message: Your responsibilities ignore `weights`, as though all components were equally common.
  - id: missing-normaliser
    replace:
      np.log(variances) + distances: distances
    message: Your densities leave out the term in $\log v$, which favours the wider components.
    hints:
      - A wide bell and a narrow one both have area 1. Are they equally tall?
      - Only terms that are the same for every component cancel.
  - id: variance-as-deviation
    replace:
      '    distances =': "    variances = variances**2\n    distances ="
    message: Your code treats `variances` as standard deviations, which is what the `scale` of
      `scipy.stats.norm` expects.
  - id: old-means
    replace:
      X[:, None] - new_means: X[:, None] - means
    message: Your new variances are measured around the old means.
    hints:
      - In the first example, is the spread of 0 and 4 measured from 1 or from 2?
      - Update the means before the variances, and use the updated ones.
  - id: hard-assignment
    replace:
      r = shares / shares.sum(axis=1, keepdims=True): r = np.eye(len(weights))[scores.argmax(axis=1)]
    message: Each sample goes wholly to its likeliest component. EM shares it among them all.
  - id: missing-regulariser
    replace:
      spread + reg: spread
    message: Your new variances do not have `reg` added.
  - id: regulariser-as-floor
    replace:
      spread + reg: np.maximum(spread, reg)
    message: Your code uses `reg` as a floor. It should be added to every variance.

alternatives:
  - |
    import numpy as np

    def em_step(X, weights, means, variances, reg):
        logs = np.array([
            np.log(w) - (np.log(2 * np.pi * v) + (X - m) ** 2 / v).sum(1) / 2
            for w, m, v in zip(weights, means, variances)
        ])
        r = np.exp(logs - np.logaddexp.reduce(logs, axis=0))
        centres = [np.average(X, axis=0, weights=row) for row in r]
        spreads = [np.average((X - c) ** 2, axis=0, weights=row) for c, row in zip(centres, r)]
        return r.mean(1), np.array(centres), np.array(spreads) + reg
  - |
    import numpy as np

    def em_step(X, weights, means, variances, reg):
        P = 1 / variances
        s = X @ (means * P).T - 0.5 * (X**2 @ P.T + (means**2 * P - np.log(P)).sum(1))
        r = weights * np.exp(s - s.max(1)[:, None])
        r /= r.sum(1)[:, None]
        share = (r / r.sum(0)).T
        return r.mean(0), share @ X, share @ X**2 - (share @ X) ** 2 + reg

explanation: |
  If we knew which component made each sample, fitting would be a matter of counts, means and
  variances. If we knew the parameters, Bayes' rule would say which component made each sample. EM
  alternates the two. With $\varepsilon = 0$, no round lowers the likelihood, though it may settle
  short of the best fit.

  The responsibilities are a softmax, so anything common to a row cancels. That is why the solution
  drops the $2\pi$, and why it may subtract the row's maximum. One entry then becomes $e^0 = 1$, so
  the denominator cannot be 0.

in_libraries: |
  scikit-learn's `GaussianMixture(covariance_type="diag", reg_covar=reg)` repeats this step. Its
  default is a full covariance matrix for each component. Its `precisions_init` takes the
  reciprocals of the variances.

follow_ups:
  - question: What goes wrong without `reg`?
    answer: A component can close in on one sample. Its variance then heads for 0 and the likelihood
      for infinity, although the fit is useless.
  - question: How does this turn into k-means?
    answer: Hold all the variances at one shared value, and shrink it towards 0. Each sample's
      responsibility goes wholly to the nearest mean, and each mean becomes the average of its
      samples.
  - question: Why must the components start out different?
    answer: Components with equal means and variances share every sample in the same ratio. They get
      the same update, as in the first example, and never separate.

symbols:
  - name: n
    domain: count
  - name: x
    indexed: n
  - name: r
    indexed: n
    domain: probability
  - name: \mu
    also_equals: sum(r_i * x_i) / sum(r_i)
  - name: v
    domain: positive

steps:
  - id: mean
    title: The best mean
    prompt: For one component and one feature, EM maximises
      $Q = -\frac{1}{2} \sum_i r_i [\log v + (x_i - \mu)^2 / v]$. Find the best $\mu$, in terms of
      $r_i$ and $x_i$.
    answer: sum(r_i * x_i) / sum(r_i)
    hints:
      - Differentiate with respect to $\mu$, holding the $r_i$ fixed, and set the result to zero.
    mistakes:
      - id: divided-by-samples
        answer: sum(r_i * x_i) / n
        message: This divides by all $n$ samples, but the component owns only a share of each.
  - id: variance
    title: The best variance
    prompt: Find the $v$ that maximises $Q$, in terms of $r_i$, $x_i$ and $\mu$.
    answer: sum(r_i * (x_i - mu)^2) / sum(r_i)
    hints:
      - Set the derivative with respect to $v$ to zero, and multiply through by $2v^2$.
