title: Attention over a padded batch
difficulty: hard
topic: Attention
module: Attention
track: The modern transformer
order: 904
give_up: true
packages: [torch]

statement: |
  ## Goal

  Write `batched_attention(Q, K, V, real, causal)`, which runs $H$ heads of attention over $B$
  sequences at once. The sequences are padded to one length $T$, and no query may see the padding.

  | In code | Shape | Meaning |
  | --- | --- | --- |
  | `Q`, `K` | $(B, H, T, d_k)$ | Queries and keys, as float32 tensors |
  | `V` | $(B, H, T, d_v)$ | Values, as a float32 tensor |
  | `real` | $(B, T)$ | A boolean tensor: `True` for a real token, `False` for padding |
  | `causal` | `bool` | Whether later positions are hidden too |

  ## Method

  In sequence $b$, query $i$ **sees** key $j$ when `real[b, j]` is true and, if `causal` is set,
  $j \le i$. This is the same for every head. The softmax runs over the keys that the query sees:

  $$
  S_{ij} = \frac{q_i \cdot k_j}{\sqrt{d_k}}, \qquad
  y_i = \sum_{j \text{ seen}} \frac{\exp S_{ij}}{\sum_{l \text{ seen}} \exp S_{il}} \, v_j
  $$

  Padding hides **keys** only. A query at a padded position is treated like any other.

  ## Return

  A tensor of shape $(B, H, T, d_v)$, from which gradients flow to `Q`, `K` and `V`. Leave the
  arguments unchanged, and do not use `F.scaled_dot_product_attention`.

  ## Edge cases

  - Padding may be anywhere, and holds arbitrary finite numbers.
  - A query may see **no key at all**, as when a causal sequence starts with padding. Its output is
    all zeros, and it adds nothing to any gradient. A `nan` there would spread through the model.
  - Scores may be as large as $\pm 10^5$, and the result must stay finite and right.

function: batched_attention
rules: [keep-inputs]
forbid: [scaled_dot_product_attention]

starter: |
  import torch


  def batched_attention(Q, K, V, real, causal):
      """Return the outputs (B, H, T, d_v) of attention that never looks at padding."""
      raise NotImplementedError

solution: |
  import torch


  def batched_attention(Q, K, V, real, causal):
      length, width = Q.shape[-2:]
      seen = real[:, None, None, :]
      if causal:
          seen = seen & torch.ones(length, length, dtype=torch.bool).tril()
      scores = Q @ K.mT / width**0.5
      scores = scores.masked_fill(~seen, -torch.inf)
      weights = torch.softmax(scores, dim=-1)
      weights = weights.masked_fill(~seen, 0)
      return weights @ V

setup: |
  def draw_heads(rng, batch, heads, length):
      """Queries and keys of width 2, and values of width 3."""
      return [torch.tensor(rng.normal(size=(batch, heads, length, d))).float() for d in (2, 2, 3)]

  def padded_at_end(batch, length):
      return torch.arange(length) < length - torch.arange(batch)[:, None] % length

  def column(*numbers):
      """One sequence with one head of width 1."""
      return torch.tensor(numbers).reshape(1, 1, -1, 1)

examples:
  - call: batched_attention(torch.zeros(1, 1, 3, 1), torch.zeros(1, 1, 3, 1), torch.tensor([[[[2.0], [4.0], [90.0]]]]),
      torch.tensor([[True, True, False]]), False)
    note: The scores are equal, so every query averages the two real values. That includes the query
      at the padded position.
  - call: batched_attention(torch.zeros(1, 1, 3, 1), torch.zeros(1, 1, 3, 1), torch.tensor([[[[90.0], [2.0], [4.0]]]]),
      torch.tensor([[False, True, True]]), True)
    note: The first query sees nothing, so its output is 0. The second sees only itself, and the third
      averages 2 and 4.

tests:
  - name: padding at the end
    sizes: [1, 2, 3, 6]
    generate: |
      def case(rng, size):
          return *draw_heads(rng, 2, 1 + size // 2, size), padded_at_end(2, size), False
  - name: causal, with padding at the end
    sizes: [2, 3, 5]
    generate: |
      def case(rng, size):
          return *draw_heads(rng, size, 1 + size // 2, size), padded_at_end(size, size), True
  - name: causal, with padding at the start
    sizes: [2, 5]
    generate: |
      def case(rng, size):
          return *draw_heads(rng, 2, 1, size), padded_at_end(2, size).flip(1), True
  - name: a sequence of nothing but padding, and one with gaps
    sizes: [4]
    generate: |
      def case(rng, size):
          real = torch.stack([torch.arange(size) < 0, torch.arange(size) % 2 == 0])
          return *draw_heads(rng, 2, 2, size), real, False
  - name: very large scores
    sizes: [2]
    generate: |
      def case(rng, size):
          V = column(*(rng.permutation(3) + 1.0).tolist())
          return column(300.0, -300.0, 0.0), column(100.0, 200.0, 300.0), V, torch.tensor([[True, True, False]]), False
  - name: gradients, where a query sees nothing
    sizes: [4]
    smallest: 2
    call: |
      leaves = [t.clone().requires_grad_() for t in (Q, K, V)]
      y = batched_attention(*leaves, real, True)
      torch.autograd.grad(y.sum(), leaves, materialize_grads=True)
    generate: |
      def case(rng, size):
          Q, K, V = draw_heads(rng, 1, 1, size)
          return dict(Q=Q, K=K, V=V, real=torch.arange(size)[None] > 0)

hints:
  - The scores have shape $(B, H, T, T)$, with the keys on the last axis. Build one boolean mask that
    broadcasts to that shape.
  - A score of $-\infty$ gets a weight of 0. But a row of nothing else gives `nan`, so such rows need
    a second look after the softmax.
  - Give the padding mask axes for the heads and the queries, and combine it with a lower triangle if
    asked. Overwrite the hidden scores, take the softmax, overwrite the hidden weights with 0, and
    multiply by the values.

mistakes:
  - id: empty-row-nan
    replace:
      weights.masked_fill(~seen, 0): weights
    message: A query that sees no key gives `nan`. Its output should be zeros.
    hints:
      - What is the softmax of a row in which every score is $-\infty$?
      - It is $0 / 0$. Overwrite those weights before they meet the values.
  - id: empty-row-average
    replace:
      -torch.inf: '-1e30'
      weights.masked_fill(~seen, 0): weights
    message: A query that sees no key averages all the values, hidden ones included. Its output should
      be zeros.
    hints:
      - What is the softmax of a row in which every score is the same large negative number?
      - Weights always sum to 1, so set the hidden ones to 0 afterwards.
  - id: inverted-mask
    replace:
      real[:, None, None, :]: ~real[:, None, None, :]
    message: Your code hides the keys where `real` is `True`. That is how `nn.MultiheadAttention`
      reads its `key_padding_mask`, but here `True` marks a token to keep.
  - id: masked-queries
    replace:
      real[:, None, None, :]: real[:, None, :, None]
    message: Your padding mask hides queries, so padded keys are still seen. The keys lie along the
      last axis of the scores.
  - id: masked-queries
    replace:
      weights @ V: weights @ V * real[:, None, :, None]
    message: Your outputs at padded positions are zeros. Here a padded query attends like any other.
  - id: masked-after-softmax
    replace:
      scores.masked_fill(~seen, -torch.inf): scores
    message: Hidden keys still take a share of the softmax, so the weights that are left sum to less
      than 1.
  - id: missing-scale
    replace:
      ' / width**0.5': ''
    message: Your scores are not divided by $\sqrt{d_k}$.
  - id: nan-gradients
    replace:
      scores.masked_fill(~seen, -torch.inf): scores + torch.where(seen, 0.0, -torch.inf)
    message: Your outputs are right, but a query that sees no key puts `nan` into the gradients.
    hints:
      - Replacing a `nan` after the softmax mends the output. What does the softmax's own gradient use?
      - Adding a mask passes every gradient back, but overwriting a score stops its gradient.
      - Overwrite the hidden scores, with `masked_fill` or `torch.where`.
  - id: mask-too-weak
    replace:
      -torch.inf: '-1e4'
    message: Ordinary scores work, but your hidden keys outscore real ones that are very negative. Give
      them $-\infty$, which no score can be below.

alternatives:
  - |
    import math
    import torch

    def batched_attention(Q, K, V, real, causal):
        out = torch.zeros_like(V)
        for b in range(len(Q)):
            for i in range(Q.shape[2]):
                keys = [j for j in range(i + 1 if causal else Q.shape[2]) if real[b, j]]
                scores = (K[b][:, keys] * Q[b, :, i, None]).sum(-1) / math.sqrt(Q.shape[3])
                out[b, :, i] = (scores.softmax(-1)[..., None] * V[b][:, keys]).sum(1)
        return out
  - |
    import torch

    def batched_attention(Q, K, V, real, causal):
        B, H, T, d = Q.shape
        keep = real.view(B, 1, 1, T).expand(B, H, T, T)
        if causal:
            keep = keep.tril()
        scores = torch.einsum("bhid,bhjd->bhij", Q, K) * d**-0.5
        return (torch.where(keep, scores, -1e9).softmax(-1) * keep) @ V

explanation: |
  The padding mask becomes $(B, 1, 1, T)$ and the triangle is $(T, T)$, so together they broadcast
  over the heads without being copied for each.

  The mask is used twice. Before the softmax, it keeps hidden keys out of the total. After it, it
  replaces the `nan` of a row that has no total. That `nan` returns in the backward pass of the
  softmax, but goes no further, because an overwritten score gets a gradient of exactly 0.

in_libraries: |
  `F.scaled_dot_product_attention(Q, K, V, attn_mask=seen)` reads `True` as "may be seen", as here.
  `nn.MultiheadAttention` reads its boolean `key_padding_mask` and `attn_mask` the opposite way, with
  `True` for "hidden".

follow_ups:
  - question: With causal attention and padding only at the end, does the padding mask change any real
      token's output?
    answer: No. All the padding comes later than every real token, so the triangle already hides it.
      The loss must still leave out the padded positions.
  - question: Why are prompts often padded at the start for generation?
    answer: Every prompt then ends at the last position, so the next tokens are all read from one
      column and appended as another. The price is the queries that see nothing.
