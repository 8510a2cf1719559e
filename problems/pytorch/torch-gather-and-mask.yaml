title: Gather and mask
difficulty: easy
topic: Tensors
module: PyTorch
track: PyTorch in practice
order: 801
give_up: true
packages: [torch]
rules: [vectorised, keep-inputs]

statement: |
  ## Goal

  Score a batch of sentences, in three steps: pick out each token's log-probability, mark which
  positions are real, and average over those. Use no Python loops, and leave the arguments unchanged.

  ## Background

  A PyTorch tensor works much like a NumPy array, and broadcasts by the same rules.

  | NumPy | PyTorch |
  | --- | --- |
  | `x.sum(axis=1, keepdims=True)` | `x.sum(dim=1, keepdim=True)` |
  | `x[..., None]` | The same, or `x.unsqueeze(-1)` |
  | `np.take_along_axis(x, index, axis)` | `x.gather(dim, index)` |
  | `np.where(mask, 0, x)` | `x.masked_fill(mask, 0)` |
  | `np.maximum(x, 1)` | `x.clamp(min=1)` |
  | Floats have 64 bits by default | Floats have 32 bits by default |

  What is new is that PyTorch can record how a tensor was computed, and find gradients from that
  record. A trip through NumPy or Python numbers loses the record, so **use tensor operations
  throughout**. The tests take gradients through your results.

  Sentences differ in length, but a tensor is rectangular. So a batch of $n$ sentences is filled out
  on the right with **padding**, to a common width $t$. Padding must never affect a result.

starter: |
  import torch


  def token_log_probs(logits, targets):
      """Return the log-probability of each target, with shape (n, t)."""
      raise NotImplementedError


  def length_mask(lengths, width):
      """Return a bool tensor of shape (n, width) that is True at the real positions."""
      raise NotImplementedError


  def masked_mean(values, mask):
      """Return each row's mean over the positions where mask is True, with shape (n,)."""
      raise NotImplementedError

solution: |
  import torch


  def token_log_probs(logits, targets):
      log_probs = torch.log_softmax(logits, dim=-1)
      picked = log_probs.gather(-1, targets.unsqueeze(-1))
      return picked.squeeze(-1)


  def length_mask(lengths, width):
      positions = torch.arange(width)
      return positions < lengths[:, None]


  def masked_mean(values, mask):
      kept = values.masked_fill(~mask, 0.0)
      counts = mask.sum(dim=1).clamp(min=1)
      return kept.sum(dim=1) / counts

setup: |
  def draw(rng, *shape):
      return torch.tensor(rng.normal(0, 2, shape), dtype=torch.float32)

  def draw_tokens(rng, n, t, classes):
      return draw(rng, n, t, classes), torch.tensor(rng.integers(0, classes, (n, t)))

  def draw_masked(rng, n, t):
      mask = rng.permuted(np.arange(t) <= np.arange(1, n + 1)[:, None] % (t - 1), axis=1)
      return draw(rng, n, t), torch.tensor(mask)

  def gradient_of_sum(result, x):
      if not getattr(result, "requires_grad", False):
          return "no gradient reaches the input"
      return torch.autograd.grad(result.sum(), x)[0]

parts:
  - id: gather
    title: Pick out the targets
    function: token_log_probs
    statement: |
      Write `token_log_probs(logits, targets)`. The float tensor `logits` has shape $(n, t, v)$: a
      score for each of $v$ tokens at every position. The integer tensor `targets` has shape
      $(n, t)$, with entries from 0 to $v - 1$. Return the $(n, t)$ tensor of

      $$\log \operatorname{softmax}(z)_c = z_c - \log \sum_k e^{z_k}$$

      where $z$ is a position's logits and $c$ is its target. Logits may be in the thousands, and
      $n$ or $t$ may be 1. `torch.log_softmax` is allowed.
    examples:
      - call: token_log_probs(torch.tensor([[[0.0, 0.0], [1.0, 3.0]]]), torch.tensor([[0, 1]]))
        note: Equal logits give $\log 0.5 \approx -0.6931$. The second position gives
          $3 - \log(e^1 + e^3) \approx -0.1269$. The batch axis stays, although its length is 1.
    tests:
      - name: batches of sentences
        sizes: [1, 2, 6]
        generate: |
          def case(rng, size):
              return draw_tokens(rng, size, size + 1, size + 2)
      - name: sentences of one token
        sizes: [1, 3]
        generate: |
          def case(rng, size):
              return draw_tokens(rng, size, 1, 3)
      - name: a very unlikely target
        sizes: [2]
        generate: |
          def case(rng, size):
              logits, targets = draw_tokens(rng, size, 2, 3)
              logits[0, 0, (targets[0, 0] + 1) % 3] = 1000
              return logits, targets
      - name: gradients flow to the logits
        sizes: [2]
        call: gradient_of_sum(token_log_probs(logits.clone(), targets), logits)
        generate: |
          def case(rng, size):
              logits, targets = draw_tokens(rng, size, 2, 3)
              return {"logits": logits.requires_grad_(), "targets": targets}
    hints:
      - Turn every logit into a log-probability first. Then each position needs one entry from its
        last axis.
      - The index that `gather` takes must have as many axes as the tensor, and the result has the
        shape of the index.
      - Give the targets a last axis of length 1, gather along it, and remove that axis alone.
    mistakes:
      - id: squeezed-every-axis
        replace:
          picked.squeeze(-1): picked.squeeze()
        message: Every axis of length 1 is removed, so a batch of one sentence loses its batch axis.
        hints:
          - What shape do you return when $n = 1$?
          - With no argument, `squeeze` removes all the axes of length 1.
          - Name the axis to remove.
      - id: underflow
        replace:
          torch.log_softmax(logits, dim=-1): torch.softmax(logits, dim=-1).log()
        message: A very small probability becomes 0 before its logarithm is taken.
      - id: wrong-axis
        replace:
          logits, dim=-1: logits, dim=1
        message: Your softmax runs across the positions. It belongs on the last axis, across the
          tokens that one position could hold.
      - id: missing-log
        replace:
          torch.log_softmax(: torch.softmax(
        message: These are the targets' probabilities, and not their logarithms.
      - id: detached
        replace:
          log_probs.gather: log_probs.detach().gather
        message: The numbers are right, but no gradient can flow back through them. Did they pass
          through `detach`, NumPy or a new `torch.tensor`?

  - id: mask
    title: Mark the real positions
    function: length_mask
    statement: |
      Write `length_mask(lengths, width)`. The integer tensor `lengths` has shape $(n,)$, with
      entries from 0 to the int `width`. Return a tensor of shape `(n, width)` and dtype
      `torch.bool`, whose row $i$ is `True` in its first `lengths[i]` places and `False` after them.
      The width may be more than the longest length.
    examples:
      - call: length_mask(torch.tensor([2, 0, 3]), 4)
        note: The rows start with two, no and three `True` entries.
    tests:
      - name: mixed lengths
        sizes: [1, 3, 8]
        generate: |
          def case(rng, size):
              return torch.tensor(rng.integers(1, size + 1, size)), size + 2
      - name: an empty row and a full row
        sizes: [1, 4]
        generate: |
          def case(rng, size):
              return torch.tensor([0, size]), size
      - name: the mask holds bools
        sizes: [2]
        call: str(length_mask(lengths, 3).dtype)
        generate: |
          def case(rng, size):
              return {"lengths": torch.tensor(rng.integers(1, 4, size))}
    hints:
      - Whether a place is real depends on two numbers, its position and its row's length.
      - Comparing a row of numbers with a column of numbers gives a table of bools.
      - Count the positions with `torch.arange`, and stand the lengths up as a column.
    mistakes:
      - id: one-too-many
        replace:
          positions <: positions <=
        message: Each row marks one position too many. Positions are counted from 0.
      - id: inverted-mask
        replace:
          positions <: positions >=
        message: Your mask is `True` at the padding, as the `key_padding_mask` of
          `nn.MultiheadAttention` is. Here `True` marks a real position.
      - id: width-ignored
        replace:
          arange(width): arange(int(lengths.max()))
        message: Your mask is as wide as the longest row, whatever `width` is.

  - id: mean
    title: Average without the padding
    function: masked_mean
    statement: |
      Write `masked_mean(values, mask)`. The float tensor `values` and the bool tensor `mask` both
      have shape $(n, t)$. Return an $(n,)$ tensor: for each row, the mean of its values where the
      mask is `True`. These may be anywhere in the row.

      The other places may hold anything, **even `-inf` or `nan`**, and their gradient must be 0. A
      row with no `True` gives 0.
    examples:
      - call: masked_mean(torch.tensor([[1.0, 3.0, 50.0], [7.0, 8.0, 9.0]]), torch.tensor([[True, True, False], [False, False, False]]))
        note: The first row gives $(1 + 3) / 2$. The second has nothing to average, so it gives 0.
    tests:
      - name: rows with different counts
        sizes: [1, 3, 8]
        generate: |
          def case(rng, size):
              return draw_masked(rng, size, size + 2)
      - name: padding that is not finite
        sizes: [1, 2]
        generate: |
          def case(rng, size):
              values, mask = draw_masked(rng, size, 3)
              values[~mask] = -np.inf if size % 2 else np.nan
              return values, mask
      - name: a row of padding alone
        sizes: [1, 3]
        generate: |
          def case(rng, size):
              values, mask = draw_masked(rng, size, 3)
              mask[-1] = False
              return values, mask
      - name: gradients flow to the real positions
        sizes: [3]
        call: gradient_of_sum(masked_mean(values.clone(), mask), values)
        generate: |
          def case(rng, size):
              values, mask = draw_masked(rng, size + 1, 3)
              mask[-1] = False
              return {"values": values.requires_grad_(), "mask": mask}
    hints:
      - A mean is a sum over a count, and the padding must stay out of both.
      - Zero times infinity is `nan`, so replace the padding and do not multiply it.
      - Fill the padding with 0, and sum each row. Divide by the row's count, raised to 1 where it
        is 0.
    mistakes:
      - id: multiplied-by-mask
        replace:
          values.masked_fill(~mask, 0.0): values * mask
        message: Finite padding is ignored, but `-inf` or `nan` in the padding reaches your result.
        hints:
          - What is `0 * float("-inf")`?
          - Multiplying by the mask removes only finite numbers.
          - Replace the padding, with `masked_fill` or `torch.where`.
      - id: padding-counted
        replace:
          mask.sum(dim=1).clamp(min=1): mask.shape[1]
        message: Each sum is divided by the full width, so the padding drags the mean towards 0.
      - id: empty-row
        replace:
          .clamp(min=1): ''
        message: A row with no real position divides 0 by 0.
      - id: nan-in-the-gradient
        replace:
          .clamp(min=1): ''
          values.masked_fill(~mask, 0.0): values.nan_to_num(0.0, 0.0, 0.0) * mask
          kept.sum(dim=1) / counts: (kept.sum(dim=1) / counts).nan_to_num()
        message: Your means are right, but an empty row has a gradient of `nan`. Repairing the
          result of a division by 0 does not repair its gradient, so change the divisor.
      - id: inverted-mask
        replace:
          (~mask, 0.0): (mask, 0.0)
        message: Your sum keeps the padding and drops the real values. `masked_fill` overwrites the
          places where its mask is `True`.

alternatives:
  - |
    import torch
    import torch.nn.functional as F

    def token_log_probs(logits, targets):
        return -F.cross_entropy(logits.transpose(1, 2), targets, reduction="none")

    def length_mask(lengths, width):
        return torch.ones(len(lengths), width).cumsum(1) <= lengths.view(-1, 1)

    def masked_mean(values, mask):
        weights = mask / torch.clamp(mask.sum(-1, keepdim=True), min=1e-9)
        return (torch.where(mask, values, 0) * weights).sum(-1)
  - |
    import torch

    def token_log_probs(logits, targets):
        n, t = targets.shape
        return logits[torch.arange(n)[:, None], torch.arange(t), targets] - logits.logsumexp(2)

    def length_mask(lengths, width):
        return torch.ones(width + 1, width, dtype=torch.bool).tril(-1)[lengths]

    def masked_mean(values, mask):
        clean = values.clone()
        clean[~mask] = 0
        counts = mask.sum(1)
        counts[counts == 0] = 1
        return clean.sum(1) / counts

explanation: |
  Along the last axis, `gather` computes `out[i, j, k] = x[i, j, index[i, j, k]]`. With an index of
  shape $(n, t, 1)$, that is one entry for each position. Its gradient goes back to the entries that
  were picked.

  The mask comes from broadcasting a row of positions against a column of lengths. The mean
  replaces the padding before any arithmetic, and mends the count before it divides. Both follow one
  rule: keep a bad number from being made, since hiding it afterwards may leave it in the gradient.

in_libraries: |
  `F.cross_entropy(logits.transpose(1, 2), targets, reduction="none")` is minus the first part. It
  wants the classes on axis 1, hence the transpose. Masks have no single convention: `True` means
  "ignore" in the `key_padding_mask` of `nn.MultiheadAttention`, and "attend" in the `attn_mask` of
  `F.scaled_dot_product_attention`.

follow_ups:
  - question: How do the three functions give each sentence's perplexity?
    answer: Take the masked mean of the log-probabilities, negate it, and exponentiate.
  - question: Is the mean of the rows' means the mean over all the real tokens?
    answer: Not in general. It gives every sentence the same weight, so a token of a short sentence
      counts for more. They are sure to agree only when the lengths are equal.
