title: A key-value cache
difficulty: medium
topic: Attention
module: Efficiency
track: Inference
order: 1001
give_up: true
packages: [torch]

statement: |
  ## Goal

  Write a class `KVCache`, which lets one layer of causal attention take a sequence a few tokens at a
  time, with the same outputs as if it had taken them all at once.

  ## Background

  Under causal attention, a new token cannot change the keys and values of earlier ones. So a model
  that generates text keeps them, and computes only the new token's. The prompt arrives as one long
  chunk. After it come single tokens, or short chunks when several guesses are checked at once.

  ## Methods

  | Call | What it does |
  | --- | --- |
  | `KVCache()` | Makes an empty cache, which shares nothing with any other |
  | `attend(q, k, v)` | Stores the keys and values of $n \ge 1$ new tokens, and returns those tokens' outputs |
  | `length()` | Returns the number of tokens stored, as an integer |
  | `truncate(keep)` | Keeps the first `keep` tokens and forgets the rest, as when a guess is rejected |

  `q`, `k`, `v` and the outputs are float32 tensors of shape $(H, n, w)$, for $H$ heads of width $w$.
  Only $n$ differs between calls to one cache.

  ## Formula

  Say that $p$ tokens were stored before the call. Counting from 0, new token $i$ is at position
  $p + i$, and sees positions 0 to $p + i$. In each head, with the softmax over those positions,

  $$
  y_i = \sum_{j=0}^{p+i} \operatorname{softmax}_j \left( \frac{q_i \cdot k_j}{\sqrt{w}} \right) v_j
  $$

  You may use `F.scaled_dot_product_attention`.

  ## Edge cases

  `keep` is an integer of at least 0. If it is no less than the length, nothing changes. Both
  `length` and `truncate` must work on an empty cache.

function: KVCache

starter: |
  import torch


  class KVCache:
      def __init__(self):
          raise NotImplementedError

      def attend(self, q, k, v):
          """Store n new keys and values, and return the outputs (H, n, w) for their queries."""
          raise NotImplementedError

      def length(self):
          """Return the number of tokens stored."""
          raise NotImplementedError

      def truncate(self, keep):
          """Forget all but the first `keep` tokens."""
          raise NotImplementedError

solution: |
  import torch


  class KVCache:
      def __init__(self):
          self.keys = None
          self.values = None

      def attend(self, q, k, v):
          past = self.length()
          if self.keys is not None:
              k = torch.cat([self.keys, k], dim=1)
              v = torch.cat([self.values, v], dim=1)
          self.keys, self.values = k, v
          scores = q @ k.mT / q.shape[-1] ** 0.5
          seen = torch.ones_like(scores, dtype=torch.bool).tril(past)
          return scores.masked_fill(~seen, -torch.inf).softmax(dim=-1) @ v

      def length(self):
          return 0 if self.keys is None else self.keys.shape[1]

      def truncate(self, keep):
          if self.keys is not None:
              self.keys = self.keys[:, :keep]
              self.values = self.values[:, :keep]

setup: |
  def draw_chunk(rng, heads, tokens, width=2):
      """The queries, keys and values of some new tokens."""
      return tuple(torch.tensor(rng.normal(size=(heads, tokens, width))).float() for _ in "qkv")

examples:
  - call: |
      cache = KVCache()
      cache.attend(torch.zeros(1, 2, 1), torch.zeros(1, 2, 1), torch.tensor([[[2.0], [4.0]]]))
      cache.attend(torch.zeros(1, 1, 1), torch.zeros(1, 1, 1), torch.tensor([[[9.0]]]))
      cache.length()
    note: The scores are equal, so each output is the mean of the values so far. The last is
      $(2 + 4 + 9) / 3$.
  - call: |
      cache, zeros = KVCache(), torch.zeros(1, 2, 1)
      _ = cache.attend(zeros, zeros, torch.tensor([[[2.0], [90.0]]]))
      _ = cache.truncate(1)
      cache.attend(zeros, zeros, torch.tensor([[[4.0], [9.0]]]))
    note: The 90 is forgotten. The first new token sees 2 and 4, and the second sees 9 as well.

tests:
  - name: a prompt, then single tokens
    sizes: [1, 2, 6]
    call: c = KVCache(); c.attend(*prompt); c.attend(*first); c.attend(*second); c.length()
    generate: |
      def case(rng, size):
          prompt, first, second = (draw_chunk(rng, 1 + size // 3, n) for n in (size, 1, 1))
          return dict(prompt=prompt, first=first, second=second)
  - name: a chunk after a prompt
    sizes: [1, 2, 5]
    call: c = KVCache(); _ = c.attend(*prompt); c.attend(*chunk)
    generate: |
      def case(rng, size):
          return dict(prompt=draw_chunk(rng, 2, size, 3), chunk=draw_chunk(rng, 2, 2 + size // 2, 3))
  - name: truncating, then going on
    sizes: [1, 2, 4, 5, 7]
    call: c = KVCache(); _ = c.attend(*prompt); _ = c.truncate(keep); c.length(); c.attend(*chunk)
    generate: |
      def case(rng, size):
          return dict(prompt=draw_chunk(rng, 2, 4), keep=size - 1, chunk=draw_chunk(rng, 2, 2))
  - name: an empty cache, beside one in use
    sizes: [3]
    call: a, b = KVCache(), KVCache(); _ = a.attend(*first); _ = b.truncate(2); b.length(); b.attend(*second); a.length()
    generate: |
      def case(rng, size):
          return dict(first=draw_chunk(rng, 1, size), second=draw_chunk(rng, 1, 2))

hints:
  - The new queries attend to the old keys and the new ones together, so the scores have $n$ rows and
    $p + n$ columns.
  - The mask is no longer a square's lower triangle. Every new token sees all $p$ old ones, so the
    diagonal moves $p$ columns to the right.
  - Note the length, then join the new keys and values to the stored ones along the token axis. Score,
    mask with the shifted triangle, and average. To truncate, slice both stores.

mistakes:
  - id: mask-not-shifted
    replace:
      tril(past): tril()
    message: The first chunk is right, but later queries are masked as though they stood at the start
      of the sequence. That is also what `is_causal=True` does when there are more keys than queries.
    hints:
      - How many keys should a single new token see?
      - It sees them all, but the first row of an ordinary triangle allows only one.
      - Shift the triangle by the number of tokens stored before the call.
  - id: missing-mask
    replace:
      .masked_fill(~seen, -torch.inf): ''
    message: Single tokens are right, but within a chunk your tokens see later ones.
  - id: mask-only-on-prompt
    replace:
      tril(past): tril(k.shape[1] if past else 0)
    message: The first chunk is masked, but within later chunks your tokens see later ones.
  - id: only-last-chunk-kept
    replace:
      past = self.length(): past, new = self.length(), (k, v)
      self.keys, self.values = k, v: self.keys, self.values = new
    message: Your cache holds only the latest chunk. Store the joined keys and values.
  - id: kept-the-end
    replace:
      '[:, :keep]': '[:, max(self.values.shape[1] - keep, 0):]'
    message: Your `truncate` keeps the last tokens. It should keep the first.
  - id: missing-scale
    replace:
      ' / q.shape[-1] ** 0.5': ''
    message: Your scores are not divided by $\sqrt{w}$.

alternatives:
  - |
    import math
    import torch

    class KVCache:
        def __init__(self):
            self.tokens = []

        def attend(self, q, k, v):
            outputs = []
            for i in range(q.shape[1]):
                self.tokens.append((k[:, i], v[:, i]))
                scores = torch.stack([(q[:, i] * key).sum(1) for key, _ in self.tokens])
                weights = torch.softmax(scores / math.sqrt(q.shape[2]), 0)
                outputs.append(sum(a[:, None] * value for a, (_, value) in zip(weights, self.tokens)))
            return torch.stack(outputs, 1)

        def length(self):
            return len(self.tokens)

        def truncate(self, keep):
            del self.tokens[keep:]
  - |
    import torch
    import torch.nn.functional as F

    class KVCache:
        def __init__(self):
            self.n = 0

        def attend(self, q, k, v):
            both = torch.stack([k, v])
            self.store = torch.cat([self.store[:, :, : self.n], both], 2) if self.n else both
            positions = torch.arange(self.store.size(2))
            mask = positions[self.n :, None] >= positions
            self.n = len(positions)
            return F.scaled_dot_product_attention(q, *self.store, attn_mask=mask)

        def length(self):
            return self.n

        def truncate(self, keep):
            self.n = min(self.n, keep)

explanation: |
  The new scores are the last $n$ rows of the full causal matrix. Row $i$ of them is row $p + i$ of
  the whole, which is why the triangle is shifted by $p$. For a single token it hides nothing, and
  for the prompt it is the usual triangle.

  Without a cache, each new token means running all $t$ tokens again, with about $t^2$ scores. With
  one, it takes $t$. `torch.cat` copies the whole cache on each call, so fast implementations set
  the memory aside beforehand and write into it.

in_libraries: |
  `F.scaled_dot_product_attention(q, k, v, is_causal=True)` starts its triangle at the top left. With
  one query and a full cache, that query sees only the first key, and no error is raised. Pass the
  shifted triangle as `attn_mask` instead.

follow_ups:
  - question: Why are the queries not kept?
    answer: A query is used once, for its own token's output. A key and a value are used by every later
      token.
  - question: With rotary embeddings, which position should a new token be rotated for?
    answer: Position $p + i$, not $i$. The stored keys were rotated for their own positions when they
      arrived, and are not rotated again.
