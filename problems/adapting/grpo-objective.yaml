title: The GRPO objective
difficulty: hard
topic: Learning from rewards
module: Adapting and generating
track: Adapting and generating
order: 1104
give_up: true

statement: |
  ## Goal

  A language model has written $G$ answers to one prompt, and each has earned a reward. Write
  `grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta)`, the number that group
  relative policy optimisation (GRPO) **maximises**.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $\ell_{it}$ | `logp` | $(G, T)$ | The log-probability of token $t$ of answer $i$, under the model being trained |
  | $\ell^{\text{old}}_{it}$ | `old_logp` | $(G, T)$ | The same, under the model that wrote the answers |
  | $\ell^{\text{ref}}_{it}$ | `ref_logp` | $(G, T)$ | The same, under a frozen reference model |
  | | `mask` | $(G, T)$ | Booleans: `True` for a real token, `False` for padding |
  | $R_i$ | `rewards` | $(G,)$ | Each answer's reward, as a float |
  | $c$ | `clip` | number | How far a ratio may usefully move from 1, with $0 < c < 1$ |
  | $\beta$ | `beta` | number | The weight of the penalty, at least 0 |

  ## Method

  **Compare within the group.** An answer's *advantage* says how much better it did than the others.
  All its tokens share it. The standard deviation here divides by $G$, not by $G - 1$:

  $$
  A_i = \frac{R_i - \operatorname{mean}(R)}{\operatorname{std}(R) + 10^{-4}}
  $$

  **Reward a change, up to a point.** The ratio $\rho_{it} = \exp(\ell_{it} - \ell^{\text{old}}_{it})$
  says how much likelier a token has become. The answers describe only models near the one that
  wrote them, so a token's gain is capped:

  $$
  s_{it} = \min\big( \rho_{it} A_i, \; \operatorname{clip}(\rho_{it}, 1 - c, 1 + c) \, A_i \big)
  $$

  **Stay near the reference.** With $u = \ell^{\text{ref}}_{it} - \ell_{it}$, a token's penalty is
  $k_{it} = e^u - u - 1$. This estimates the KL divergence, and is never negative.

  **Average twice.** Take the mean of $s_{it} - \beta k_{it}$ over each answer's real tokens. Then
  take the mean over the answers, so that a long one counts no more than a short one.

  ## Return

  One float, where higher is better. Leave the arguments unchanged.

  ## Edge cases

  Every answer has at least one real token. Log-probabilities lie between $-20$ and 0, and those at
  padding must not affect the result. If all the rewards are equal, as when $G = 1$, every advantage
  is 0.

function: grpo_objective
rules: [keep-inputs]

starter: |
  import numpy as np


  def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
      """Return the GRPO objective of one group of answers, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
      advantages = (rewards - rewards.mean()) / (rewards.std() + 1e-4)
      A = advantages[:, None]
      ratio = np.exp(logp - old_logp)
      clipped = np.clip(ratio, 1 - clip, 1 + clip)
      gain = np.minimum(ratio * A, clipped * A)
      u = ref_logp - logp
      penalty = np.exp(u) - u - 1
      totals = np.sum((gain - beta * penalty) * mask, axis=1)
      return float(np.mean(totals / mask.sum(axis=1)))

setup: |
  def draw_group(rng, answers, tokens):
      """Answers of unequal lengths, whose ratios fall above, below and inside the clipping range."""
      old = -rng.uniform(2, 4, (answers, tokens))
      logp = old + np.resize([0.5, -1.0, 0.1], tokens)
      ref = logp + rng.uniform(0.2, 0.9, old.shape)
      mask = np.arange(tokens) < tokens - np.arange(answers)[:, None] % tokens
      return logp, old, ref, mask, rng.permutation(answers) ** 2.0 + 1

examples:
  - call: grpo_objective(np.log([[0.6], [0.3]]), np.log([[0.3], [0.2]]), np.log([[0.6], [0.3]]),
      np.array([[True], [True]]), np.array([1.0, 0.0]), 0.2, 0.0)
    note: The advantages are very nearly 1 and $-1$. The good answer's ratio of 2 is capped at 1.2.
      The bad answer's ratio of 1.5 counts in full, so the mean is about $(1.2 - 1.5) / 2$.
  - call: grpo_objective(np.full((2, 2), -2.0), np.full((2, 2), -2.0), np.array([[-1.0, -1.0], [-2.0, -9.0]]),
      np.array([[True, True], [True, False]]), np.array([1.0, 1.0]), 0.2, 0.1)
    note: Equal rewards leave only the penalty. It averages $e - 2 \approx 0.7183$ in the first answer,
      and 0 in the second, whose last token is padding.

tests:
  - name: answers of different lengths
    sizes: [2, 3, 5, 16]
    generate: |
      def case(rng, size):
          return *draw_group(rng, size, size // 2 + 2), float(rng.choice([0.2, 0.3])), 0.1
  - name: no padding and no penalty
    sizes: [2, 4]
    generate: |
      def case(rng, size):
          logp, old, ref, mask, rewards = draw_group(rng, size, size)
          return logp, old, ref, np.ones_like(mask), rewards, 0.1, 0.0
  - name: equal rewards
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return *draw_group(rng, size, 2)[:4], np.ones(size), 0.2, 0.5
  - name: rewards that barely differ
    sizes: [2, 6]
    generate: |
      def case(rng, size):
          *tokens, rewards = draw_group(rng, size, 3)
          return *tokens, rewards / 1000, 0.4, 0.04

hints:
  - Each token has a gain and a penalty. Only the advantage is shared along a row.
  - Make the advantages a column, so that they broadcast over the tokens. Take the minimum after
    multiplying by them, because they can be negative.
  - Build a $(G, T)$ array of gains less penalties. Zero its padding, divide each row's sum by that
    row's number of real tokens, and average the rows.

mistakes:
  - id: sample-variance
    replace:
      rewards.std(): rewards.std(ddof=1)
    message: Your standard deviation divides by $G - 1$, as `torch.std` does by default. Here it
      divides by $G$.
  - id: wrong-epsilon
    replace:
      1e-4: [1e-12, 5e-5]
    message: The constant that you add to the standard deviation is less than $10^{-4}$.
  - id: division-by-zero
    replace:
      ' + 1e-4': ''
    message: Nothing is added to your standard deviation, so equal rewards give $0 / 0$.
  - id: always-clipped
    replace:
      np.minimum(ratio * A, clipped * A): clipped * A
    message: Your ratio is always clipped, so a change for the worse is partly forgiven.
    hints:
      - In the first example, what should the bad answer's ratio of 1.5 cost?
      - Compute the gain both with and without clipping, and keep the lower.
  - id: minimum-before-advantage
    replace:
      np.minimum(ratio * A, clipped * A): np.minimum(ratio, clipped) * A
    message: Your code takes the smaller ratio. With a negative advantage, that gives the larger gain.
    hints:
      - Which is smaller, $1.5 \cdot (-1)$ or $1.2 \cdot (-1)$?
      - Multiply by the advantage first, and compare afterwards.
  - id: ratio-to-reference
    replace:
      logp - old_logp: logp - ref_logp
    message: Your ratio compares with the reference model, not with the one that wrote the answers.
  - id: reversed-penalty
    replace:
      u = ref_logp - logp: u = logp - ref_logp
    message: Your $u$ has the opposite sign. It is the reference's log-probability less the model's.
  - id: mean-over-all-tokens
    replace:
      np.mean(totals / mask.sum(axis=1)): totals.sum() / mask.sum()
    message: Your code takes one mean over all the real tokens, so long answers count for more. Some
      variants of GRPO do that, but here each answer is averaged first.
  - id: padding-in-length
    replace:
      mask.sum(axis=1): mask.shape[1]
    message: Your code divides each answer's total by $T$, which counts its padding.
  - id: ignored-mask
    replace:
      ' * mask, axis': ', axis'
      mask.sum(axis=1): mask.shape[1]
    message: Your code scores padding as though it were real tokens.

alternatives:
  - |
    import math
    from statistics import fmean, pstdev

    def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
        rewards = rewards.tolist()
        scores = []
        for i, reward in enumerate(rewards):
            a = (reward - fmean(rewards)) / (pstdev(rewards) + 0.0001)
            terms = []
            for new, old, ref in zip(logp[i][mask[i]], old_logp[i][mask[i]], ref_logp[i][mask[i]]):
                ratio = math.exp(new - old)
                ratio = min(ratio, 1 + clip) if a > 0 else max(ratio, 1 - clip)
                terms.append(a * ratio - beta * (math.expm1(ref - new) - (ref - new)))
            scores.append(fmean(terms))
        return fmean(scores)
  - |
    import numpy as np

    def grpo_objective(logp, old_logp, ref_logp, mask, rewards, clip, beta):
        a = (rewards - np.mean(rewards)) / (np.std(rewards) + 1e-4)
        p, old, ref = np.exp([logp.T, old_logp.T, ref_logp.T])
        s = np.min([a * p / old, a * (p / old).clip(1 - clip, 1 + clip)], axis=0)
        k = ref / p - np.log(ref / p) - 1
        return (s - beta * k).mean(axis=0, where=mask.T).mean()

explanation: |
  A reward means little until it is compared with what was to be expected. Other methods train a
  second network to predict that. GRPO uses the mean of the group.

  The minimum makes the clipping one-sided. Once a good token is $1 + c$ times as likely as it was,
  or a bad one $1 - c$ times, its gain stops growing. A move in the wrong direction always counts in
  full, so there is always a gradient to undo it.

in_libraries: |
  PyTorch has no GRPO loss, so it is written with `torch.clamp` and `torch.minimum`, and negated for
  an optimiser that minimises. `torch.std` divides by $G - 1$ unless given `correction=0`, while
  `np.std` divides by $G$. Trainers differ in this, and in how they average over tokens.

follow_ups:
  - question: When the three models are the same, the objective is 0. How can anything be learned?
    answer: The value is 0 because the advantages sum to 0, but the gradient is not. With respect to a
      real token's log-probability, it is $A_i$ divided by $G$ and by the answer's length.
  - question: What does a prompt teach when every answer to it is wrong, with a reward of 0?
    answer: Nothing about the task. Every advantage is 0, and only the pull towards the reference is
      left. The same holds when every answer earns full marks.

plot:
  title: Clipping is one-sided
  x_label: ratio
  y_label: objective
  caption: One answer's ratio moves while the other's stays at 1. Gains are capped, but losses are not.
  setup: |
    ratios = np.linspace(0.5, 1.5, 41)

    def moved(ratio, reward):
        old = np.full((2, 1), -2.0)
        logp = old + np.log([[ratio], [1.0]])
        mask = np.ones((2, 1), dtype=bool)
        return grpo_objective(logp, old, old, mask, np.array([reward, 0.0]), 0.2, 0.0)
  series:
    - label: the better answer moves
      x: ratios
      y: '[moved(r, 1.0) for r in ratios]'
    - label: the worse answer moves
      x: ratios
      y: '[moved(r, -1.0) for r in ratios]'
