title: A mixture of experts
difficulty: hard
topic: Transformers
module: Efficiency
track: Inference
order: 1006
give_up: true
packages: [torch]

statement: |
  ## Goal

  A mixture of experts has $E$ feed-forward layers, but sends each token through only $k$ of them. So
  it holds many more weights than any one token pays for. Write
  `mixture_of_experts(x, logits, experts, k)`.

  | In code | Shape | Meaning |
  | --- | --- | --- |
  | `x` | $(n, d)$ | A float32 tensor of $n \ge 1$ tokens |
  | `logits` | $(n, E)$ | A float32 tensor of the router's score $z_{ie}$ for token $i$ and expert $e$ |
  | `experts` | list of $E$ | Functions $f_e$. Each maps a tensor $(m, d)$ to another, row by row |
  | `k` | integer | How many experts each token uses, from 1 to $E$ |

  ## Method

  **Route.** Token $i$ chooses the set $C_i$ of its $k$ highest logits. Its gates are a softmax over
  **those $k$ only**, so they sum to 1:

  $$
  y_i = \sum_{e \in C_i} g_{ie} \, f_e(x_i), \qquad
  g_{ie} = \frac{\exp z_{ie}}{\sum_{c \in C_i} \exp z_{ic}}
  $$

  **Run only what was chosen.** An expert must be given each token that chose it once, and no other
  rows. You may call it several times, with no rows, or not at all if no token chose it.

  **Measure the balance.** Left alone, a router may send everything to a few experts, so training adds
  a penalty. Let $s_e$ be expert $e$'s share of all $nk$ choices. Let $P_e$ be its mean probability
  over the $n$ tokens, under a softmax over **all $E$** logits. Then

  $$
  \text{balance} = E \sum_{e} s_e P_e
  $$

  ## Return

  The tuple `(y, balance)`: a tensor of shape $(n, d)$, and a tensor with no axes. Gradients must flow
  from both to `logits`, and from `y` to `x`. The shares $s_e$ are counts, and have no gradient.

  ## Edge cases

  No token has two equal logits. An expert may be chosen by no token.

function: mixture_of_experts

starter: |
  import torch


  def mixture_of_experts(x, logits, experts, k):
      """Return (y, balance), running each expert only on the tokens that chose it."""
      raise NotImplementedError

solution: |
  import torch


  def mixture_of_experts(x, logits, experts, k):
      top, chosen = logits.topk(k, dim=1)
      gates = top.softmax(dim=1)
      y = torch.zeros_like(x)
      for e, expert in enumerate(experts):
          rows, slots = torch.where(chosen == e)
          outputs = expert(x[rows])
          y[rows] += gates[rows, slots, None] * outputs
      counts = torch.bincount(chosen.flatten(), minlength=len(experts))
      shares = counts / chosen.numel()
      probabilities = logits.softmax(dim=1).mean(dim=0)
      return y, len(experts) * torch.dot(shares, probabilities)

setup: |
  def draw_routing(rng, tokens, count, k):
      """Distinct logits, of which the last is always the lowest."""
      others = np.array([rng.permutation(count - 1) for _ in range(tokens)])
      logits = np.column_stack([others * rng.uniform(0.5, 1.5, (tokens, 1)), -rng.uniform(1, 2, tokens)])
      x = rng.uniform(1, 3, (tokens, 2))
      return dict(x=torch.tensor(x).float(), logits=torch.tensor(logits).float(), k=k)

examples:
  - call: 'mixture_of_experts(torch.tensor([[1.0]]), torch.tensor([[6.0, 1.0, 3.0]]).log(), [lambda t: 3 * t, lambda t: 100 * t, lambda t: 30 * t], 2)'
    note: The probabilities are 0.6, 0.1 and 0.3. The first and last experts get gates of $2/3$ and
      $1/3$, so $y = 2 + 10$. Each has half of the choices, so the balance is $3 (0.3 + 0.15)$.
  - call: 'mixture_of_experts(torch.tensor([[1.0], [2.0]]), torch.tensor([[1.0, 0.0], [0.0, 1.0]]), [lambda t: -t, lambda t: 10 * t], 1)'
    note: With $k = 1$ every gate is 1. The experts are used equally, which gives a balance of 1.

tests:
  - name: two experts for each token
    sizes: [1, 2, 5, 12]
    call: |
      experts = [lambda t, e=e: (e + 1) * t**2 + e for e in range(logits.shape[1])]
      mixture_of_experts(x, logits, experts, k)
    generate: |
      def case(rng, size):
          return draw_routing(rng, size, 3 + size // 4, 2)
  - name: one expert, or all of them
    sizes: [3, 4]
    call: |
      experts = [lambda t, e=e: (e + 1) * t**2 + e for e in range(logits.shape[1])]
      mixture_of_experts(x, logits, experts, k)
    generate: |
      def case(rng, size):
          return draw_routing(rng, size, 3, 3 if size % 2 else 1)
  - name: experts are given only their own tokens
    sizes: [2, 7]
    call: |
      given = [0, 0, 0, 0]
      def expert(rows, e):
          given[e] += rows.numel() // x.shape[1]
          return (e + 1) * rows
      y, _ = mixture_of_experts(x, logits, [lambda t, e=e: expert(t, e) for e in range(4)], k)
      {"y": y, "rows given to each expert": given}
    generate: |
      def case(rng, size):
          return draw_routing(rng, size, 4, 2)
  - name: gradients reach the router and the tokens
    sizes: [3]
    call: |
      experts = [lambda t, e=e: (e + 1) * t**2 + e for e in range(logits.shape[1])]
      y, balance = mixture_of_experts(x.requires_grad_(), logits.requires_grad_(), experts, k)
      torch.autograd.grad(y.sum() + balance, [x, logits], materialize_grads=True)
    generate: |
      def case(rng, size):
          return draw_routing(rng, size, 3, 2)

hints:
  - Loop over the experts, not over the tokens. Each expert gathers its tokens, runs once, and adds
    its share to their outputs.
  - '`topk` gives the best logits and their experts, both $(n, k)$. The places where an expert appears
    tell you both its tokens and their gates.'
  - Start from zeros, and add each expert's gated outputs to its rows. For the balance, count the
    choices of every expert, unused ones included, and take a second softmax over all the logits.

mistakes:
  - id: gates-not-renormalised
    replace:
      top.softmax(dim=1): logits.softmax(dim=1).gather(1, chosen)
    message: Your gates come from a softmax over all the experts, so the chosen ones sum to less than
      1. Some models do that, but here the softmax is over the chosen $k$.
  - id: equal-gates
    replace:
      top.softmax(dim=1): torch.ones_like(top) / k
    message: Your chosen experts count equally. Each should be weighted by its gate.
  - id: overwritten-output
    replace:
      y[rows] +=: y[rows] =
    message: Each token keeps the output of only one of its experts. Are you assigning where you
      should add?
  - id: every-expert-runs
    replace:
      expert(x[rows]): expert(x)[rows]
    message: Your results are right, but every expert is run on every token, so nothing is saved.
    hints:
      - Do you select an expert's rows before you call it, or afterwards?
      - Gather the tokens that chose it, and pass only those.
  - id: shares-of-tokens
    replace:
      chosen.numel(): len(x)
    message: Your balance is $k$ times too large. The shares are of all $nk$ choices, and sum to 1.
  - id: balance-from-gates
    replace:
      logits.softmax(dim=1).mean: torch.zeros_like(logits).scatter(1, chosen, gates).mean
    message: Your balance averages the gates. $P_e$ comes from a softmax over all the logits.
  - id: detached-gates
    replace:
      top.softmax(dim=1): top.softmax(dim=1).detach()
    message: Your values are right, but no gradient flows from `y` to the logits, so the router cannot
      learn which expert helps. Do the gates pass through `.item()`, `.tolist()` or `.detach()`?

alternatives:
  - |
    import torch

    def mixture_of_experts(x, logits, experts, k):
        n, E = logits.shape
        p = torch.softmax(logits, -1)
        rows, balance = [], 0
        for i in range(n):
            best = logits[i].argsort(descending=True)[:k].tolist()
            rows.append(sum(p[i, e] * experts[e](x[i : i + 1]) for e in best) / p[i, best].sum())
            balance = balance + p[:, best].mean(0).sum() * E / (n * k)
        return torch.cat(rows), balance
  - |
    import torch

    def mixture_of_experts(x, logits, experts, k):
        used = logits >= logits.sort(1).values[:, -k, None]
        gates = logits.masked_fill(~used, float("-inf")).softmax(1)
        y = x.new_zeros(x.shape)
        for f, mine, gate in zip(experts, used.T, gates.T):
            if mine.any():
                y = y.index_add(0, mine.nonzero()[:, 0], f(x[mine]) * gate[mine].unsqueeze(1))
        return y, (used.float().mean(0) / k * logits.softmax(1).mean(0)).sum() * len(experts)

explanation: |
  The loop has $E$ turns however many tokens there are, and the experts see $nk$ rows between them,
  not $nE$. A token chooses an expert at most once, so `rows` has no repeats and `+=` is safe.

  Choosing has no gradient. The router learns through the gates, which say how much each chosen
  output counts. The balance works in the same way. Its counts cannot be differentiated, but they
  weight the probabilities, which can. So the busiest experts' probabilities are pushed down hardest.

in_libraries: |
  The layer is built from `torch.topk`, which returns values and then indices, and from indexing or
  `index_add`. `torch.bincount` stops at the highest index that occurs, so it needs `minlength` to
  count an unused last expert.

follow_ups:
  - question: With $k = 1$, what does the router learn from `y`?
    answer: Nothing. A softmax over one logit is always 1, so its gradient is 0. Models that use one
      expert for each token take the gate from the softmax over all the experts instead.
  - question: What is the balance when the choices are shared equally, and when every token is certain
      of the same single expert?
    answer: With equal shares it is $\sum_e P_e = 1$. With $k = 1$ and one expert taking everything,
      it approaches $E$.
