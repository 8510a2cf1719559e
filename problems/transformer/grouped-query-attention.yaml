title: Grouped-query attention
difficulty: medium
topic: Attention
module: Attention
track: The modern transformer
order: 905
give_up: true
packages: [torch]

statement: |
  ## Goal

  Write `grouped_query_attention(Q, K, V, heads)`, causal attention in which several query heads
  share one head of keys and values.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $Q$ | `Q` | $(B, T, Hw)$ | The queries of $B$ sequences of $T$ tokens |
  | $K$, $V$ | `K`, `V` | $(B, T, Gw)$ | Their keys and values |
  | $H$ | `heads` | integer | The number of query heads |
  | $G$ | not passed | integer | The number of key and value heads. It divides $H$ |
  | $w$ | not passed | integer | The width of every head |

  ## Background

  A model that generates text keeps the keys and values of every earlier token, and reads them all
  for each new one. Queries are not kept. So having fewer heads of keys and values saves memory and
  time, while the many query heads can still look for different things.

  ## Method

  The tensors are float32, and already projected. In each, head $h$ is the $w$ **neighbouring
  columns** from $hw$ to $(h + 1) w - 1$, counting from 0.

  **Neighbouring query heads share.** Query head $h$ uses key and value head
  $g = \lfloor h / (H / G) \rfloor$. With $H = 4$ and $G = 2$, they use heads 0, 0, 1 and 1.

  $$
  Z_h = \operatorname{softmax} \left( \frac{Q_h K_g^\top}{\sqrt{w}} \right) V_g
  $$

  The attention is **causal**: the softmax of position $i$ runs over positions 0 to $i$.

  ## Return

  The $Z_h$ side by side, in order, as a tensor with the shape of `Q`. There is no output projection.
  You may use `F.scaled_dot_product_attention`.

  ## Edge cases

  $G = H$ is ordinary multi-head attention, and $G = 1$ is called multi-query attention. There is no
  padding.

function: grouped_query_attention

starter: |
  import torch
  import torch.nn.functional as F


  def grouped_query_attention(Q, K, V, heads):
      """Return the outputs (B, T, H * w) of causal attention with shared keys and values."""
      raise NotImplementedError

solution: |
  import torch
  import torch.nn.functional as F


  def split_heads(x, width):
      return x.unflatten(-1, (-1, width)).transpose(1, 2)


  def grouped_query_attention(Q, K, V, heads):
      width = Q.shape[-1] // heads
      sharing = Q.shape[-1] // K.shape[-1]
      q = split_heads(Q, width)
      k = split_heads(K, width).repeat_interleave(sharing, dim=1)
      v = split_heads(V, width).repeat_interleave(sharing, dim=1)
      z = F.scaled_dot_product_attention(q, k, v, is_causal=True)
      return z.transpose(1, 2).reshape(Q.shape)

setup: |
  def draw_groups(rng, batch, length, heads, groups, width):
      shapes = [(batch, length, n * width) for n in (heads, groups, groups)]
      return *(torch.tensor(rng.normal(size=shape)).float() for shape in shapes), heads

examples:
  - call: grouped_query_attention(torch.zeros(1, 2, 4), torch.zeros(1, 2, 2), torch.tensor([[[1.0, 10.0], [3.0, 30.0]]]), 4)
    note: Here $w = 1$ and $G = 2$. The first two query heads read the values 1 and 3, and the last two
      read 10 and 30. The scores are equal, so the second position averages them.
  - call: grouped_query_attention(torch.tensor([[[0.0, 0.0], [1.0, -1.0]]]), torch.tensor([[[0.0], [1.0]]]),
      torch.tensor([[[0.0], [10.0]]]), 2)
    note: Both heads read the same keys and values. At the second position, one has the scores 0 and 1,
      which give the value 10 a weight of 0.7311. The other has 0 and $-1$, which give it 0.2689.

tests:
  - name: two groups of two heads
    sizes: [1, 2, 3, 6]
    generate: |
      def case(rng, size):
          return draw_groups(rng, 1 + size // 3, size, 4, 2, 2)
  - name: six heads, in two or three groups
    sizes: [4, 5]
    generate: |
      def case(rng, size):
          return draw_groups(rng, 2, size, 6, 2 + size % 2, 1 + size // 2)
  - name: one group
    sizes: [2, 5]
    generate: |
      def case(rng, size):
          return draw_groups(rng, 1, size, 2, 1, 2)
  - name: no sharing
    sizes: [3]
    generate: |
      def case(rng, size):
          return draw_groups(rng, 1, size, 2, 2, 3)

hints:
  - Once every query head has been given its keys and values, this is ordinary multi-head attention.
  - Find the width from `Q` and `heads`, and then the number of groups from `K`. Split the last axis
    before you move the heads in front of the positions.
  - Bring all three tensors to (batch, head, position, width). Repeat each key and value head next to
    itself, attend causally, move the heads back behind the positions, and join them.

mistakes:
  - id: tiled-heads
    replace:
      repeat_interleave(sharing, dim=1): repeat(1, sharing, 1, 1)
    message: Your query heads take the key and value heads in turn, as 0, 1, 0, 1. Neighbours should
      share, as 0, 0, 1, 1.
    hints:
      - In the first example, which values should the second query head read?
      - '`repeat` copies the whole tensor end to end, and `repeat_interleave` copies each entry in place.'
  - id: reshape-for-transpose
    replace:
      x.unflatten(-1, (-1, width)).transpose(1, 2): x.reshape(len(x), -1, x.shape[1], width)
    message: Your heads are cut from the wrong entries, so different positions are mixed together. A
      reshape cannot move the heads in front of the positions.
  - id: reshape-for-transpose
    replace:
      z.transpose(1, 2).reshape: z.reshape
    message: Each head's output is right, but they are joined in the wrong order. Move the heads back
      behind the positions first.
  - id: missing-mask
    replace:
      ', is_causal=True': ''
    message: Your positions attend to later ones. `F.scaled_dot_product_attention` is causal only
      when asked.
  - id: wrong-scale
    replace:
      is_causal=True: is_causal=True, scale=Q.shape[-1] ** -0.5
    message: Your scores are divided by the root of the whole width $Hw$, not of one head's width $w$.
  - id: missing-scale
    replace:
      is_causal=True: is_causal=True, scale=1.0
    message: Your scores are not divided by $\sqrt{w}$.

alternatives:
  - |
    import torch

    def grouped_query_attention(Q, K, V, heads):
        B, T, d = Q.shape
        w = d // heads
        G = K.shape[2] // w
        scores = torch.einsum("bigrw,bjgw->bgrij", Q.view(B, T, G, -1, w), K.view(B, T, G, w)) / w**0.5
        scores = scores + torch.full((T, T), float("-inf")).triu(1)
        return torch.einsum("bgrij,bjgw->bigrw", scores.softmax(-1), V.view(B, T, G, w)).reshape(B, T, d)
  - |
    import torch
    import torch.nn.functional as F

    def grouped_query_attention(Q, K, V, heads):
        w = Q.size(2) // heads
        q, k, v = (torch.stack(x.split(w, dim=2), dim=1) for x in (Q, K, V))
        z = F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)
        return torch.cat(z.unbind(1), dim=2)

explanation: |
  A head is a run of neighbouring columns, so splitting the last axis finds the heads, and a transpose
  moves them to where a matrix product treats them as a batch.

  `repeat_interleave` then gives each query head a copy of its keys and values. The copy is only a
  convenience. Viewing the queries as $(B, G, H/G, T, w)$ and the keys as $(B, G, 1, T, w)$ pairs the
  same heads by broadcasting. Either way, only $G$ heads need to be kept between tokens.

in_libraries: |
  `F.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)` takes keys and values
  with fewer heads than the queries, and pairs them as here. `Tensor.repeat_interleave` behaves like
  `np.repeat`, while `Tensor.repeat` behaves like `np.tile`.

follow_ups:
  - question: A model has 32 query heads and 8 groups. What shrinks, compared with 32 groups?
    answer: The stored keys and values, and the two matrices that make them, shrink to a quarter. The
      number of scores stays the same, because every query head still has its own.
  - question: Would a model that pairs heads as 0, 1, 0, 1 learn any worse?
    answer: No, it only numbers its query heads differently. But weights that were trained with one
      pairing give wrong results under the other, and no shape reveals it.
