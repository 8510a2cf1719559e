title: The contrastive loss (InfoNCE)
difficulty: medium
topic: Embeddings
module: Adapting and generating
track: Adapting and generating
order: 1102
give_up: true
packages: [torch]

statement: |
  ## Goal

  A batch holds $n$ matching pairs, such as pictures and their captions, each embedded as a vector.
  Write `info_nce(a, b, temperature)`, a loss that is low when every vector is more like its own
  partner than like anyone else's.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $a_i$, $b_i$ | `a[i]`, `b[i]` | `a` and `b` are $(n, d)$ | The two sides of pair $i$, as float32 tensors |
  | $\tau$ | `temperature` | number | A positive float. The lower it is, the sharper the softmax |

  ## Method

  **Compare every pair** by cosine similarity, so that a vector's length does not matter:

  $$
  S_{ij} = \frac{1}{\tau} \, \frac{a_i \cdot b_j}{\lVert a_i \rVert \, \lVert b_j \rVert}
  $$

  **Treat it as classification.** Row $i$ of $S$ holds the logits with which $a_i$ picks one of the
  $n$ vectors of `b`, and the right class is $i$. Column $i$ does the same for $b_i$. The loss is the
  mean of **both directions'** cross-entropies, with natural logarithms:

  $$
  L = -\frac{1}{2n} \sum_{i} \left[ \log \frac{\exp S_{ii}}{\sum_j \exp S_{ij}}
  + \log \frac{\exp S_{ii}}{\sum_j \exp S_{ji}} \right]
  $$

  The sums over $j$ include $j = i$.

  ## Return

  A tensor with no axes, from which gradients flow to `a` and `b`. Leave the arguments unchanged.

  ## Edge cases

  No vector is zero, and $n \ge 1$. The temperature may be as low as 0.01, and the result must stay
  finite and right.

function: info_nce
rules: [keep-inputs]
tolerance: {relative: 1e-4, absolute: 2e-5}

starter: |
  import torch
  import torch.nn.functional as F


  def info_nce(a, b, temperature):
      """Return the contrastive loss of n matching pairs, averaged over both directions."""
      raise NotImplementedError

solution: |
  import torch
  import torch.nn.functional as F


  def info_nce(a, b, temperature):
      cosines = F.normalize(a, dim=1) @ F.normalize(b, dim=1).T
      logits = cosines / temperature
      partners = torch.arange(len(a))
      by_row = F.cross_entropy(logits, partners)
      by_column = F.cross_entropy(logits.T, partners)
      return (by_row + by_column) / 2

setup: |
  def draw_pairs(rng, n, d):
      """Two batches of vectors, none of which is zero."""
      sides = rng.normal(size=(2, n, d))
      sides[:, :, 0] = rng.uniform(1, 3, (2, n)) * rng.choice([-1, 1], (2, n))
      return tuple(torch.tensor(side).float() for side in sides)

examples:
  - call: info_nce(torch.tensor([[1.0, 0.0], [0.0, 1.0]]), torch.tensor([[3.0, 0.0], [0.0, 5.0]]), 0.5)
    note: Partners have a cosine of 1, and the others 0. So every row and column has the logits 2 and 0,
      and costs $\log(1 + e^{-2}) \approx 0.1269$.
  - call: info_nce(torch.tensor([[1.0, 0.0], [0.0, 1.0]]), torch.tensor([[1.0, 0.0], [1.0, 0.0]]), 1.0)
    note: The rows of $S$ are $(1, 1)$ and $(0, 0)$, and each costs $\log 2 \approx 0.6931$. The columns
      cost 0.3133 and 1.3133. The loss is the mean of all four.

tests:
  - name: random pairs
    sizes: [2, 3, 6, 16]
    generate: |
      def case(rng, size):
          return *draw_pairs(rng, size, 2 + size // 4), float(rng.choice([0.2, 0.5]))
  - name: a single pair
    sizes: [3]
    generate: |
      def case(rng, size):
          return *draw_pairs(rng, 1, size), 0.5
  - name: a very low temperature
    sizes: [2, 5]
    smallest: 2
    generate: |
      def case(rng, size):
          a, b = draw_pairs(rng, size, 2)
          b[0], b[1] = -a[0], 2 * a[0]
          return a, b, 0.01
  - name: gradients reach both sides
    sizes: [3]
    call: |
      leaves = [t.clone().requires_grad_() for t in (a, b)]
      loss = info_nce(*leaves, 0.5)
      torch.autograd.grad(loss, leaves, materialize_grads=True) if getattr(loss, "requires_grad", False) else "no gradient"
    generate: |
      def case(rng, size):
          return dict(zip("ab", draw_pairs(rng, size, 3)))

hints:
  - This is the cross-entropy of an $n \times n$ matrix of logits, whose right answers lie on the
    diagonal.
  - Scale each vector to length 1, and one matrix product gives all the cosines. Its transpose serves
    the other direction.
  - Divide by the temperature, and use the labels 0 to $n - 1$. Take the cross-entropy from logits of
    the matrix and of its transpose, and average the two.

mistakes:
  - id: not-normalised
    replace:
      F.normalize(a, dim=1) @ F.normalize(b, dim=1).T: a @ b.T
    message: Your similarities are plain dot products, so they grow with the vectors' lengths. Use
      cosines.
  - id: one-direction
    replace:
      (by_row + by_column) / 2: by_row
    message: Your loss only has each vector of `a` pick from `b`. Average that with the other direction.
    hints:
      - In the second example, what do the columns cost?
      - The matrix is not symmetric, so its columns need a softmax of their own.
  - id: directions-added
    replace:
      (by_row + by_column) / 2: by_row + by_column
    message: Your loss is twice ours. The two directions are averaged, not added.
  - id: multiplied-by-temperature
    replace:
      cosines / temperature: cosines * temperature
    message: Your cosines are multiplied by the temperature. They should be divided by it.
  - id: extra-softmax
    replace:
      F.cross_entropy(logits, partners): F.cross_entropy(logits.softmax(1), partners)
      F.cross_entropy(logits.T, partners): F.cross_entropy(logits.T.softmax(1), partners)
    message: The softmax is applied twice. `F.cross_entropy` takes logits, and applies its own.
  - id: unstable-exp
    replace:
      F.cross_entropy(logits, partners): -(logits.exp().diag() / logits.exp().sum(1)).log().mean()
      F.cross_entropy(logits.T, partners): -(logits.exp().diag() / logits.exp().sum(0)).log().mean()
    message: Ordinary temperatures work, but a very low one does not. The logits reach $\pm 100$, and
      their exponentials are beyond float32.
    hints:
      - What is `torch.tensor(100.0).exp()`?
      - Stay with logarithms, by using `F.cross_entropy`, `log_softmax` or `logsumexp`.
  - id: no-gradient
    replace:
      (by_row + by_column) / 2: ((by_row + by_column) / 2).item()
    message: Your loss has the right value, but no gradient. Return the tensor itself, without
      `.item()`, `float` or `.detach()`.
  - id: detached-lengths
    replace:
      F.normalize(a, dim=1): (a / a.norm(dim=1, keepdim=True).detach())
      F.normalize(b, dim=1): (b / b.norm(dim=1, keepdim=True).detach())
    message: Your loss has the right value, but its gradient treats the vectors' lengths as constants.
      Do they pass through `.item()`, `math.sqrt` or `.detach()`?
  - id: wrong-axis
    replace:
      dim=1: dim=0
    message: Your code scales each column to length 1. The vectors are the rows.

alternatives:
  - |
    import torch

    def info_nce(a, b, temperature):
        s = torch.cosine_similarity(a[:, None], b[None], dim=2) / temperature
        return ((s.logsumexp(0) + s.logsumexp(1)) / 2 - s.diagonal()).mean()
  - |
    import torch

    def info_nce(a, b, temperature):
        total = 0
        for left, right in ((a, b), (b, a)):
            for i, u in enumerate(left):
                scores = right @ u / (right.norm(dim=1) * u.norm() * temperature)
                total = total - torch.log_softmax(scores, 0)[i]
        return total / (2 * len(a))

explanation: |
  No one has to label the wrong matches: the rest of the batch supplies $n - 1$ of them for each
  vector. One matrix product scores them all, and the loss is then ordinary cross-entropy.

  Cosines lie between $-1$ and 1, which is too narrow a range for a softmax ever to be confident.
  Dividing by a small temperature widens it. It also puts most of the gradient on the wrong matches
  that look most like the right one.

in_libraries: |
  `F.normalize` scales along `dim=1` by default, and `F.cross_entropy` takes logits and averages over
  the rows. `F.cosine_similarity(a, b)` compares only row $i$ with row $i$. For every pair, give it
  `a[:, None]`, `b[None]` and `dim=-1`.

follow_ups:
  - question: What is the loss if the model maps everything to the same vector?
    answer: Every softmax is uniform, so it is $\log n$. That also means that losses at different batch
      sizes cannot be compared directly.
  - question: Can gradient accumulation over small batches stand in for one large batch?
    answer: No. A vector is compared only with those in its own small batch, so it meets fewer wrong
      matches. The loss is not a sum of terms that each depend on one pair.

plot:
  title: Two pairs move apart
  x_label: angle between the pairs, in degrees
  y_label: loss
  caption: Each vector equals its partner. At a low temperature, a small angle is enough to tell the
    pairs apart.
  setup: |
    angles = np.linspace(0, 180, 31)

    def apart(angle, temperature):
        turn = np.radians(angle)
        a = torch.tensor([[1.0, 0.0], [np.cos(turn), np.sin(turn)]]).float()
        return float(info_nce(a, a.clone(), temperature))
  series:
    - label: temperature 1
      x: angles
      y: '[apart(angle, 1.0) for angle in angles]'
    - label: temperature 0.1
      x: angles
      y: '[apart(angle, 0.1) for angle in angles]'
