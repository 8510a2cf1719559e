title: Gradient accumulation
difficulty: medium
topic: Training loops
module: PyTorch
track: PyTorch in practice
order: 806
give_up: true
packages: [torch]

statement: |
  ## Goal

  Write `accumulated_step(model, optimiser, micro_batches)`. It takes **one** optimiser step on a
  batch that is too large for memory, and so comes in pieces.

  ## Background

  A forward pass keeps its intermediate results until its backward pass has used them. That is what
  fills the memory. But `backward` adds into `.grad`, so we can go forward and backward on one
  **micro-batch** at a time, and step when all their gradients have been added up.

  The step must be the one that the whole batch would have given. For a language model, the loss is
  the mean cross-entropy over all $N$ real targets in the whole batch:

  $$L = \frac{1}{N} \sum_{\text{real targets}} -\log p(\text{target})$$

  Sentences differ in length, so micro-batches hold **different numbers of real targets**.

  ## Inputs

  `micro_batches` is a list of one or more pairs `(inputs, targets)` of integer tensors. The two of
  a pair have the same shape $(n, t)$, which may differ from pair to pair. A target of $-100$ is
  padding. `model(inputs)` gives logits of shape $(n, t, v)$. The model is already in training mode,
  and may have old gradients, which must not count.

  `F.cross_entropy` takes logits of shape $(m, v)$ and $m$ targets, and skips targets of $-100$.

  ## Return

  The loss $L$ from before the step, as a Python float.

  ## Rules and edge cases

  - Finish each micro-batch's backward pass before the next one's forward pass.
  - A micro-batch may be all padding, and then it adds nothing.
  - If $N = 0$, take no step and return `0.0`.

function: accumulated_step

starter: |
  import torch
  import torch.nn.functional as F


  def accumulated_step(model, optimiser, micro_batches):
      """Take one step on the mean loss of all the real targets, and return that loss."""
      raise NotImplementedError

solution: |
  import torch.nn.functional as F

  IGNORED = -100


  def accumulated_step(model, optimiser, micro_batches):
      count = sum(int((targets != IGNORED).sum()) for _, targets in micro_batches)
      if count == 0:
          return 0.0
      optimiser.zero_grad()
      whole_loss = 0.0
      for inputs, targets in micro_batches:
          logits = model(inputs).flatten(end_dim=1)
          share = F.cross_entropy(logits, targets.flatten(), reduction="sum") / count
          share.backward()
          whole_loss += share.item()
      optimiser.step()
      return whole_loss

setup: |
  class Bigram(torch.nn.Module):
      """Row i of the table holds the logits that follow token i."""

      def __init__(self, table):
          super().__init__()
          self.table = torch.nn.Parameter(table.clone())

      def forward(self, inputs):
          return self.table[inputs]

  class Watched(Bigram):
      """Notes a forward pass that starts while another still waits for its backward pass."""

      waiting = overlapped = False

      def forward(self, inputs):
          logits = super().forward(inputs)
          if logits.requires_grad:
              self.overlapped |= self.waiting
              self.waiting = True
              logits.register_hook(lambda _: setattr(self, "waiting", False))
          return logits

  def run(step, table, micro_batches, weight_decay=0.0, old_gradient=None):
      model = Bigram(table)
      model.table.grad = None if old_gradient is None else old_gradient.clone()
      optimiser = torch.optim.SGD(model.parameters(), lr=1.0, weight_decay=weight_decay)
      return {"loss": step(model, optimiser, micro_batches), "table": model.table.detach()}

  def draw_task(rng, counts, rows=1):
      micro_batches = []
      for count in counts:
          inputs, targets = rng.integers(0, 3, (2, rows, count // rows + 1))
          targets.reshape(-1)[count:] = -100
          micro_batches.append((torch.tensor(inputs), torch.tensor(targets)))
      return {"table": torch.tensor(rng.normal(size=(3, 3))).float(), "micro_batches": micro_batches}

examples:
  - call: run(accumulated_step, torch.zeros(2, 2), [(torch.tensor([[0, 0, 0]]), torch.tensor([[1, 1, 1]])), (torch.tensor([[1, 0]]), torch.tensor([[0, -100]]))])
    note: The helper `run` takes one step of SGD at rate 1, on a model whose logits after token $i$
      are row $i$ of a table. There are four real targets, and each loses $\log 2$. Each moves its
      row by $0.5 / 4$, so the first row moves three times as far as the second.

tests:
  - name: unequal numbers of targets
    sizes: [1, 2, 4]
    call: run(accumulated_step, table, micro_batches)
    generate: |
      def case(rng, size):
          return draw_task(rng, range(1, size + 1))
  - name: several rows, with weight decay
    sizes: [2, 3]
    call: run(accumulated_step, table, micro_batches, weight_decay=0.1)
    generate: |
      def case(rng, size):
          return draw_task(rng, range(3, 3 * size + 1, 3), rows=2)
  - name: a micro-batch of padding alone
    sizes: [1, 3]
    call: run(accumulated_step, table, micro_batches)
    generate: |
      def case(rng, size):
          return draw_task(rng, [size, 0] if size > 1 else [0, size])
  - name: no real targets, with weight decay
    sizes: [2]
    call: run(accumulated_step, table, micro_batches, weight_decay=0.1)
    generate: |
      def case(rng, size):
          return draw_task(rng, [0] * size)
  - name: old gradients
    sizes: [2]
    call: run(accumulated_step, table, micro_batches, old_gradient=torch.ones(3, 3))
    generate: |
      def case(rng, size):
          return draw_task(rng, [2] * size)
  - name: a float, and one graph at a time
    sizes: [2]
    call: |
      model = Watched(table)
      loss = accumulated_step(model, torch.optim.SGD(model.parameters(), lr=1.0), micro_batches)
      {"the loss is a float": isinstance(loss, float), "two graphs were held at once": model.overlapped}
    generate: |
      def case(rng, size):
          return draw_task(rng, [2] * size)

hints:
  - Every real target must have the weight $1 / N$, whichever micro-batch it is in.
  - You can count $N$ from the targets alone, before the model runs. `F.cross_entropy` can return a
    sum in place of a mean.
  - Count, and clear the gradients. For each micro-batch, go backward from its summed loss over the
    count. Step once, after the loop.

mistakes:
  - id: mean-of-means
    replace:
      ', reduction="sum") / count': ) / len(micro_batches)
    message: Every micro-batch has the same weight in your loss, so a target counts for more when it
      has few companions.
    hints:
      - In the example, how far does each row of your table move?
      - Each micro-batch's mean has already divided by its own count, and the counts differ.
      - Sum within each micro-batch, and divide by the count for the whole batch.
  - id: mean-of-means
    replace:
      optimiser.zero_grad(): optimiser.zero_grad(); micro_batches = [b for b in micro_batches if (b[1] >= 0).any()]
      ', reduction="sum") / count': ) / len(micro_batches)
    message: Every micro-batch that has targets has the same weight in your loss, however many it has.
  - id: padding-counted
    replace:
      int((targets != IGNORED).sum()): targets.numel()
    message: Your loss is divided by the number of positions, padding included.
  - id: mean-of-nothing
    replace:
      ', reduction="sum") / count': ) * (targets != IGNORED).sum() / count
    message: Your weights are right, but a micro-batch of padding alone gives `nan`. Its mean is 0
      divided by 0, and a weight of 0 does not remove that.
  - id: missing-zero-grad
    replace:
      optimiser.zero_grad(): pass
    message: Your step includes the gradients that the model arrived with.
  - id: cleared-every-time
    replace:
      share.backward(): optimiser.zero_grad(); share.backward()
    message: Only the last micro-batch reaches the step. Are the gradients cleared inside the loop?
  - id: stepped-every-time
    replace:
      optimiser.step(): pass
      share.backward(): share.backward(); optimiser.step(); optimiser.zero_grad()
    message: Your code takes a step for each micro-batch, where the whole batch should take one.
  - id: graphs-kept
    replace:
      share.backward(): pass
      share.item(): share
      optimiser.step(): whole_loss.backward(); optimiser.step()
      return whole_loss: return whole_loss.item()
    message: The step is right, but all the micro-batches' graphs are held at once, so no memory is saved.
    hints:
      - When are a forward pass's intermediate results freed?
      - Adding the losses up joins their graphs, and they all wait for one backward pass.
      - Call `backward` inside the loop.
  - id: stepped-on-nothing
    replace:
      'if count == 0:': 'if not (count := max(count, 1)):'
    message: With no real targets your code still takes a step, and weight decay moves the
      parameters even when the gradient is 0.

alternatives:
  - |
    import torch
    import torch.nn.functional as F

    def accumulated_step(model, optimiser, micro_batches):
        model.zero_grad()
        total, seen = 0.0, 0
        for x, y in micro_batches:
            loss = F.cross_entropy(model(x).permute(0, 2, 1), y, reduction="none").sum()
            loss.backward()
            total, seen = total + loss.item(), seen + (y >= 0).sum().item()
        if seen:
            for p in model.parameters():
                p.grad /= seen
            optimiser.step()
        return total / max(seen, 1)
  - |
    import torch

    def accumulated_step(model, optimiser, micro_batches):
        useful = [(x, y, y.ne(-100)) for x, y in micro_batches if y.ne(-100).any()]
        if not useful:
            return 0.0
        n = sum(real.sum() for _, _, real in useful)
        optimiser.zero_grad()
        parts = []
        for x, y, real in useful:
            loss = torch.nn.CrossEntropyLoss()(model(x)[real], y[real]) * (real.sum() / n)
            loss.backward()
            parts.append(loss.detach())
        optimiser.step()
        return torch.stack(parts).sum().item()

explanation: |
  $L$ is a sum of shares, one for each micro-batch: its summed loss over $N$. The gradient of a sum
  is the sum of the gradients, so `.grad` ends up holding the gradient of $L$. Each `backward` frees
  its own graph, and `item()` keeps only a number.

  The usual recipe divides each micro-batch's mean by the number of micro-batches. That is right
  when they all hold the same number of targets. With text they seldom do, and the recipe then
  quietly minimises another loss, which changes with the size of the micro-batches.

in_libraries: |
  By default `F.cross_entropy` divides by the number of targets that are not ignored, and gives
  `nan` when there are none. With `reduction="sum"` it gives 0 there.

follow_ups:
  - question: Does accumulation still match the whole batch when the model has batch normalisation?
    answer: No. Each micro-batch is normalised by its own statistics, so the model computes another
      function. Layer normalisation treats each token alone, and is unaffected.
  - question: Where does gradient clipping belong?
    answer: After the last backward pass and before the step. The norm to limit is that of the whole
      gradient, and clipping the pieces would change its direction.

symbols:
  - {name: K, domain: count}
  - {name: c, indexed: K, domain: positive}
  - {name: m, indexed: K, domain: positive}

steps:
  - id: whole-loss
    title: The loss of the whole batch
    prompt: There are $K$ micro-batches. Micro-batch $k$ has $c_k$ real targets, and their mean loss
      is $m_k$. Write the mean loss over all the real targets.
    answer: sum(c_k * m_k) / sum(c_k)
    hints:
      - Turn each mean back into a sum, and then divide by the number of targets in all.
    mistakes:
      - id: mean-of-means
        answer: sum(m_k) / K
        message: This gives each micro-batch the same weight, however many targets it holds.
  - id: naive-weight
    title: What the usual recipe does
    prompt: Suppose that we minimise $\frac{1}{K} \sum_k m_k$ instead. What weight does the loss of
      one target in micro-batch $k$ have in it?
    answer: 1 / (K * c_k)
    hints:
      - The target's loss is divided once inside $m_k$, and once more outside it.
