title: Deriving the DPO loss
difficulty: hard
topic: Learning from rewards
module: Adapting and generating
track: Adapting and generating
order: 1103
give_up: true
packages: [torch]

statement: |
  ## Goal

  For each of $n$ prompts, a person has compared two answers, and picked a winner and a loser. Direct
  preference optimisation (DPO) trains a language model on those choices with the log loss. Derive
  it, then write `dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta)`.

  | Symbol | In code | Meaning |
  | --- | --- | --- |
  | $\log p_w$ | `chosen` | The log-probability of the whole winning answer, under the model being trained |
  | $\log p_l$ | `rejected` | The same for the losing answer |
  | $\log q_w$ | `ref_chosen` | The log-probability of the winner, under a frozen reference model |
  | $\log q_l$ | `ref_rejected` | The same for the loser |
  | $\beta$ | `beta` | A positive float. The higher it is, the more it costs to leave the reference |

  The first four are float32 tensors of shape $(n,)$, with $n \ge 1$. They are **already logarithms**.

  ## Background

  Suppose that each answer has a hidden reward $r$. The model that earns the most reward, less $\beta$
  times its KL divergence from the reference, gives an answer the probability

  $$
  p = \frac{q \, e^{r / \beta}}{Z}
  $$

  Here $q$ is the reference's probability. $Z$ makes the probabilities sum to 1, so it depends on the
  prompt but not on the answer. Three steps turn this into a loss.

  1. **The reward.** Solve for $r$. Any model now implies a reward for each answer.
  2. **The margin.** Find $m$, the winner's reward less the loser's.
  3. **The loss.** Predict that the winner wins with probability $\sigma(m)$, where $\sigma$ is the
     sigmoid. It did win, so take the log loss for a label of 1.

  ## Return

  The mean loss over the $n$ pairs, as a tensor with no axes. Gradients must flow from it to `chosen`
  and `rejected`. The reference's tensors need none.

  ## Edge cases

  - Long answers have log-probabilities as low as $-2000$, and a margin may reach $\pm 1000$. The
    loss must stay finite and right.
  - Training starts from the reference, where every margin is exactly 0. The gradient must be right
    there too.

function: dpo_loss
tolerance: {relative: 1e-4, absolute: 1e-5}

starter: |
  import torch
  import torch.nn.functional as F


  def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
      """Return the mean DPO loss of n pairs of answers, given their log-probabilities."""
      raise NotImplementedError

solution: |
  import torch
  import torch.nn.functional as F


  def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
      winner = chosen - ref_chosen
      loser = rejected - ref_rejected
      margin = beta * (winner - loser)
      return -F.logsigmoid(margin).mean()

setup: |
  def draw_answers(rng, n):
      return tuple(torch.tensor(-rng.uniform(1, 9, n)).float() for _ in range(4))

examples:
  - call: dpo_loss(torch.tensor([-3.0]), torch.tensor([-8.0]), torch.tensor([-3.0]), torch.tensor([-8.0]), 0.1)
    note: The model is still the reference, so the margin is 0 and the loss is $\log 2$. That the
      winner is the likelier answer earns nothing.
  - call: dpo_loss(torch.tensor([-4.0, -6.0]), torch.tensor([-5.0, -2.0]), torch.tensor([-5.0, -4.0]),
      torch.tensor([-2.0, -2.0]), 0.5)
    note: The margins are 2 and $-1$, which cost 0.1269 and 1.3133.

tests:
  - name: random pairs
    sizes: [1, 2, 5, 30]
    generate: |
      def case(rng, size):
          return *draw_answers(rng, size), float(rng.choice([0.1, 0.25, 0.5]))
  - name: long answers with huge margins
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          chosen, rejected, ref_chosen, ref_rejected = draw_answers(rng, size)
          shift = torch.tensor(np.resize([-800.0, 600.0], size)).float()
          return chosen - 1000 + shift, rejected - 500, ref_chosen - 1000, ref_rejected - 500, 0.5
  - name: gradients reach both answers
    sizes: [4]
    call: |
      leaves = [t.requires_grad_() for t in (chosen, rejected)]
      loss = dpo_loss(*leaves, ref_chosen, ref_rejected, 0.25)
      torch.autograd.grad(loss, leaves, materialize_grads=True) if getattr(loss, "requires_grad", False) else "no gradient"
    generate: |
      def case(rng, size):
          return dict(zip(["chosen", "rejected", "ref_chosen", "ref_rejected"], draw_answers(rng, size)))
  - name: gradients while the model is still the reference
    sizes: [2]
    call: |
      leaves = [t.clone().requires_grad_() for t in (chosen, rejected)]
      loss = dpo_loss(*leaves, chosen, rejected, 0.25)
      torch.autograd.grad(loss, leaves, materialize_grads=True) if getattr(loss, "requires_grad", False) else "no gradient"
    generate: |
      def case(rng, size):
          return dict(zip(["chosen", "rejected"], draw_answers(rng, size)))

hints:
  - An answer's reward depends on how much likelier the model finds it than the reference does. With
    logarithms, that ratio is a difference.
  - The sigmoid of a very negative margin rounds to 0, so do not take its logarithm as a separate step.
  - Subtract the reference from each answer, take the loser's result from the winner's, and scale by
    $\beta$. Then negate and average `F.logsigmoid`.

mistakes:
  - id: no-reference
    replace:
      chosen - ref_chosen: chosen
      rejected - ref_rejected: rejected
    message: Your loss does not use the reference. A reward measures how far the model has moved from it.
  - id: swapped-outcomes
    replace:
      winner - loser: loser - winner
    message: Your margin has the opposite sign, so training would favour the rejected answers.
  - id: beta-outside
    replace:
      beta * (winner - loser): winner - loser
      -F.logsigmoid: -beta * F.logsigmoid
    message: Your $\beta$ multiplies the loss. It belongs to the margin, inside the sigmoid.
  - id: divided-by-beta
    replace:
      beta * (winner - loser): (winner - loser) / beta
    message: Your margin is divided by $\beta$. Solving for the reward makes $\beta$ a factor.
  - id: averaged-margins
    replace:
      F.logsigmoid(margin).mean(): F.logsigmoid(margin.mean())
    message: Your code averages the margins, so one good pair can hide a bad one. Average the losses.
  - id: underflow
    replace:
      F.logsigmoid(margin): torch.sigmoid(margin).log()
    message: Ordinary margins work, but a very negative one gives an infinite loss.
    hints:
      - What are $\sigma(-400)$ and $e^{400}$ in float32?
      - They are 0 and infinity, although the loss is only about 400.
      - Use a function that takes the logarithm of the sigmoid in one step.
  - id: capped-loss
    replace:
      -F.logsigmoid(margin).mean(): F.binary_cross_entropy(margin.sigmoid(), torch.ones_like(margin))
    message: No pair costs you more than 100, which is where `F.binary_cross_entropy` stops. Work from
      the margin itself, not from its sigmoid.
  - id: corner-at-zero
    replace:
      -F.logsigmoid(margin).mean(): (F.relu(-margin) + (-margin.abs()).exp().log1p()).mean()
    message: Your values are right, but at a margin of exactly 0 your gradient is 0, so training would
      never start. `abs`, `relu` and `clamp` have corners there, which `F.logsigmoid` avoids.
  - id: corner-at-zero
    replace:
      -F.logsigmoid(margin).mean(): ((-margin).clamp(min=0) + (-margin.abs()).exp().log1p()).mean()
    message: Your values are right, but at a margin of exactly 0 your gradient is twice ours. `abs`,
      `relu` and `clamp` have corners there, which `F.logsigmoid` avoids.
  - id: no-gradient
    replace:
      .mean(): .mean().item()
    message: Your loss has the right value, but no gradient. Return the tensor itself, without
      `.item()`, `float` or `.detach()`.

alternatives:
  - |
    import torch
    import torch.nn.functional as F

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        logits = beta * ((chosen - rejected) - (ref_chosen - ref_rejected))
        return F.binary_cross_entropy_with_logits(logits, torch.ones_like(logits))
  - |
    import torch

    def dpo_loss(chosen, rejected, ref_chosen, ref_rejected, beta):
        rewards = beta * torch.stack([chosen - ref_chosen, rejected - ref_rejected])
        return (rewards.logsumexp(0) - rewards[0]).sum() / len(chosen)

explanation: |
  The reward is $\beta \log(p / q) + \beta \log Z$. No one can compute $Z$, which sums over every
  possible answer. But two answers to one prompt share it, so it cancels from their margin:

  $$
  L = -\frac{1}{n} \sum \log \sigma \left( \beta \log \frac{p_w}{q_w} - \beta \log \frac{p_l}{q_l} \right)
  $$

  This is logistic regression in which every label is 1, and the logit comes from a language model.
  A pair's slope in its margin is $-\sigma(-m)$, so the pairs that are ranked most wrongly pull hardest.

in_libraries: |
  The loss is `F.binary_cross_entropy_with_logits(margin, torch.ones_like(margin))`, and also
  `F.softplus(-margin).mean()`. `F.binary_cross_entropy` of the sigmoid is not the same, because it
  caps each pair's loss at 100.

follow_ups:
  - question: Can the loss fall while the winning answer becomes less likely?
    answer: Yes. Only the margin counts, so it is enough that the loser's log-probability falls further.
  - question: Why is the reference needed only once?
    answer: It is frozen and the answers are fixed, so its two log-probabilities for each pair can be
      computed before training, and stored.

symbols:
  - {name: p, domain: probability}
  - {name: q, domain: probability}
  - {name: Z, domain: positive}
  - {name: \beta, domain: positive}

steps:
  - id: reward
    title: The reward
    prompt: Solve $p = q \, e^{r / \beta} / Z$ for $r$, in terms of $p$, $q$, $Z$ and $\beta$.
    answer: beta * log(p / q) + beta * log(Z)
    hints:
      - Get the exponential alone on one side.
      - Take the natural logarithm of both sides, and then multiply by $\beta$.
    mistakes:
      - id: missing-term
        answer: beta * log(p / q)
        message: $Z$ is missing. It cancels only when two rewards are subtracted.
      - id: divided-by-beta
        answer: log(p * Z / q) / beta
        message: The logarithm equals $r / \beta$, so it must be multiplied by $\beta$, not divided.

  - id: margin
    title: The margin
    symbols:
      - {name: p_w, domain: probability}
      - {name: p_l, domain: probability}
      - {name: q_w, domain: probability}
      - {name: q_l, domain: probability}
      - {name: Z, domain: positive}
      - {name: \beta, domain: positive}
    prompt: Both answers are to the same prompt. Write the winner's reward less the loser's, in terms
      of $p_w$, $q_w$, $p_l$, $q_l$ and $\beta$.
    answer: beta * (log(p_w / q_w) - log(p_l / q_l))
    uses: [p_w, p_l, q_w, q_l, '\beta']
    hints:
      - Write the reward twice, once for each answer. Which term is the same in both?
      - $Z$ depends only on the prompt, so it cancels.
    mistakes:
      - id: no-reference
        answer: beta * log(p_w / p_l)
        message: The reference gives the two answers different probabilities, so those do not cancel.

  - id: loss
    title: The loss of one pair
    symbols:
      - {name: m}
    prompt: The log loss of a prediction $\hat{y}$ is $-y \log \hat{y} - (1 - y) \log(1 - \hat{y})$.
      Here $\hat{y} = \sigma(m)$, and the winner won. Write the loss in terms of $m$.
    answer: -log(sigmoid(m))
    hints:
      - The event that was predicted did happen. What is its label?
      - With $y = 1$, only one of the two terms is left.
    mistakes:
      - id: swapped-outcomes
        answer: -log(1 - sigmoid(m))
        message: This is the loss for a label of 0, as though the other answer had won.

  - id: slope
    title: Which pairs pull hardest
    prompt: Differentiate that loss with respect to $m$.
    answer: sigmoid(m) - 1
    hints:
      - The derivative of $\sigma(m)$ is $\sigma(m)(1 - \sigma(m))$.
      - The logarithm's derivative cancels one of those two factors.
    mistakes:
      - id: missing-chain-rule
        answer: -1 / sigmoid(m)
        message: The logarithm is differentiated, but not the sigmoid inside it.

plot:
  title: The cost of one pair
  x_label: how much the winner's log-probability has risen
  y_label: loss
  caption: With a higher beta, a smaller move from the reference is enough to bring the loss near 0.
  setup: |
    rises = np.linspace(-10, 10, 41)

    def after(rise, beta):
        start = torch.tensor([-20.0])
        return float(dpo_loss(start + float(rise), start.clone(), start.clone(), start.clone(), beta))
  series:
    - label: beta = 0.1
      x: rises
      y: '[after(rise, 0.1) for rise in rises]'
    - label: beta = 0.5
      x: rises
      y: '[after(rise, 0.5) for rise in rises]'
