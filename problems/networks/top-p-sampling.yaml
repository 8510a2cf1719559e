title: Top-p sampling
difficulty: medium
topic: Language models
module: Sequence models
track: Neural networks
order: 614
give_up: true

statement: |
  ## Goal

  A language model has given a probability to every possible next token. Write
  `top_p_filter(probs, p)`, which cuts off the unlikely ones, and
  `top_p_sample(probs, p, count, rng)`, which draws tokens from what is left.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $q_v$ | `probs[v]` | $(V,)$ | The model's probability for the token with id $v$ |
  | $p$ | `p` | number | How much probability the kept tokens must cover |
  | | `count` | integer | How many tokens to draw, at least 1 |
  | | `rng` | | A NumPy random `Generator` |

  ## Background

  Always taking the likeliest token makes dull, repetitive text. Sampling from the whole
  distribution goes wrong in another way: thousands of poor tokens are each unlikely, but together
  they come up often.

  Top-p sampling keeps only the *nucleus*, the few likeliest tokens that together cover the
  probability $p$. The nucleus is small when the model is sure, and large when it is not.

  ## Formula

  1. Rank the tokens from the most to the least probable. Among equal probabilities, the **lower id
     comes first**.
  2. The nucleus $N$ is the shortest run from the top of that ranking whose probabilities add up to
     **at least** $p$.
  3. Share all the probability among the nucleus, in proportion:

  $$
  q'_v = \begin{cases}
  q_v \big/ \sum_{u \in N} q_u & v \in N \\
  0 & \text{otherwise}
  \end{cases}
  $$

  ## Inputs

  `probs` is a float array of probabilities, not logits. They are at least 0 and sum to 1. `p` is a
  float with $0 < p \le 1$.

  ## Return

  `top_p_filter` returns $q'$, a float array of shape $(V,)$ in the **original order** of the
  tokens.

  `top_p_sample` returns an integer array of shape `(count,)`, holding token ids drawn independently
  from $q'$. Take all your randomness from `rng`, in any way that you like. The tests look at how
  often each token is drawn, and check that the same seed gives the same tokens while a second call
  with one generator gives new ones.

  ## Edge cases

  - The likeliest token is always kept, however small $p$ is.
  - A running total that equals $p$ completes the nucleus. Where the tests try this, they use
    numbers such as 0.25 that floats hold exactly.
  - $p = 1$ leaves the distribution as it is, even if rounding keeps the last total just under 1.

starter: |
  import numpy as np


  def top_p_filter(probs, p):
      """Return the distribution with the tokens outside the nucleus at 0, in the original order."""
      raise NotImplementedError


  def top_p_sample(probs, p, count, rng):
      """Return an array of count token ids, drawn independently from the nucleus."""
      raise NotImplementedError

solution: |
  import numpy as np


  def top_p_filter(probs, p):
      ranking = np.argsort(-probs, kind="stable")
      totals = np.cumsum(probs[ranking])
      size = np.sum(totals < p) + 1 if p < 1 else len(probs)
      nucleus = ranking[:size]
      kept = np.zeros_like(probs)
      kept[nucleus] = probs[nucleus]
      return kept / kept.sum()


  def top_p_sample(probs, p, count, rng):
      filtered = top_p_filter(probs, p)
      return rng.choice(len(probs), count, p=filtered)

setup: |
  def draw_cut(rng, size, kept):
      """Distinct probabilities, and a p well between two of their running totals."""
      scale = 100 if size < 10 else 10_000
      parts = np.arange(1, size + 1)
      parts += np.sort(rng.multinomial(scale - parts.sum(), rng.dirichlet(np.ones(size))))
      p = parts[::-1][:kept].sum() - parts[-kept] / 2
      # The likeliest token is never first, so that ranks are not ids.
      shuffled = rng.permutation(parts[:-1])
      probs = np.insert(shuffled, rng.integers(1, size), parts[-1]) / scale
      return {"probs": probs, "p": float(p / scale)}

# No result depends on any one draw, so any use of the generator passes. The tolerance on the
# shares is over six standard deviations.
parts:
  - id: top-p-filter
    points: 2
    function: top_p_filter
    examples:
      - call: top_p_filter(np.array([0.15, 0.5, 0.05, 0.3]), 0.7)
        note: The ranking is 1, 3, 0, 2, and its running totals are 0.5, 0.8, 0.95 and 1. The second is
          the first to reach 0.7, so tokens 1 and 3 are kept, with $0.5 / 0.8$ and $0.3 / 0.8$.
      - call: top_p_filter(np.array([0.25, 0.25, 0.5]), 0.75)
        note: Token 2 comes first, and token 0 wins the tie for second place. Their total is exactly
          0.75, which is enough.
    tests:
      - name: the nucleus of a distribution
        sizes: [3, 5, 8, 20, 60]
        smallest: 3
        call: top_p_filter(probs, p)
        generate: |
          def case(rng, size):
              return draw_cut(rng, size, rng.integers(2, size))
      - name: the likeliest token is enough
        sizes: [2, 9]
        smallest: 2
        call: top_p_filter(probs, p)
        generate: |
          def case(rng, size):
              return draw_cut(rng, size, 1)
      - name: a running total equals p
        sizes: [4, 7]
        smallest: 3
        call: top_p_filter(probs, p)
        generate: |
          def case(rng, size):
              ranked = 0.5 ** np.minimum(np.arange(1, size + 1), size - 1)
              return {"probs": rng.permutation(ranked), "p": float(ranked[: size // 2].sum())}
      - name: equal probabilities at the cut
        sizes: [4, 9, 60, 150]
        smallest: 3
        call: top_p_filter(probs, p)
        generate: |
          def case(rng, size):
              # Some tokens are twice as likely as the rest, and the cut falls among the rest.
              parts = rng.permutation(np.where(np.arange(size) < size // 3, 2, 1))
              left_out = rng.integers(1, size // 2 + 1)
              return {"probs": parts / parts.sum(), "p": float(1 - (left_out + 0.5) / parts.sum())}
      - name: p is 1
        sizes: [3, 10]
        smallest: 2
        call: top_p_filter(probs, 1.0)
        generate: |
          def case(rng, size):
              # Ten tenths add up to just under 1.
              probs = np.full(10, 0.1) if size in (4, 10) else draw_cut(rng, size, 1)["probs"]
              return {"probs": np.insert(probs, rng.integers(size), 0)}
    probes:
      # NumPy's default sort may happen to be stable on a short array.
      - top_p_filter(np.tile([1, 2, 1], 8) / 32, 0.7)
    hints:
      - Work in ranked order to decide how many tokens to keep, then go back to the original order
        to build the distribution. The token that carries the total up to $p$ is part of the
        nucleus.
      - '`np.argsort` gives the ranking, and its `kind="stable"` leaves equal values in their
        original order. `np.cumsum` gives the running totals.'
      - Rank the tokens, count the totals that fall short of $p$, and keep one more token than
        that. Copy their probabilities into an array of zeros and divide by its sum.
    mistakes:
      - id: crossing-token-dropped
        replace:
          np.sum(totals < p) + 1 if p < 1 else len(probs): max(np.sum(totals <= p), 1)
        message: Your nucleus stops before the token that carries the total past $p$, so it can cover
          less than $p$.
        hints: &crossing
          - What do the tokens that you keep add up to, in the first example?
          - Keeping only the tokens whose running total is within $p$ leaves out the one that crosses
            it.
          - Keep a token whenever the total before it is still short of $p$.
      - id: crossing-token-dropped
        replace:
          np.sum(totals < p) + 1 if p < 1 else len(probs): np.sum(totals <= p)
        message: Your nucleus stops before the token that carries the total past $p$, so it can even be
          empty.
        hints: *crossing
      - id: total-must-exceed-p
        replace:
          totals < p: totals <= p
        message: When a running total equals $p$ exactly, your code keeps one token too many.
        hints:
          - Is a total of 0.75 at least 0.75?
          - Your nucleus ends only once the total is greater than $p$.
          - Let a total that equals $p$ end it too.
      - id: not-renormalised
        replace:
          kept / kept.sum(): kept
        message: '`top_p_filter` keeps the right tokens, but their probabilities no longer sum to 1.'
        hints:
          - Where does the probability of the removed tokens go?
          - The kept probabilities are returned as they were.
          - Divide them by their own total.
      - id: left-in-ranked-order
        replace:
          kept[nucleus] = probs[nucleus]: kept[:size] = probs[nucleus]
        message: Your probabilities are right, but they are in ranked order, so they belong to the wrong
          tokens.
        hints:
          - Which token does the first entry of your result stand for?
          - Sorting moved the probabilities away from their ids, and nothing moves them back.
          - Keep the ranking's indices, and use them to write each probability into its own place.
      - id: ties-reversed
        replace:
          np.argsort(-probs, kind="stable"): np.argsort(probs, kind="stable")[::-1]
        message: Among equal probabilities, your code prefers the higher id.
        hints:
          - What happens to two equal values when you sort upwards and then reverse the result?
          - Reversing puts the largest first, but it also reverses every tie.
          - Sort the negated probabilities, with a stable sort.
      - id: unstable-sort
        replace:
          ', kind="stable"': ''
        message: &unstable Distinct probabilities work, but among equal ones your code does not always
          prefer the lower id.
        hints: &stable
          - What does `np.argsort` promise about the order of equal values?
          - Its default method promises nothing, and reversing its result does not help.
          - Sort the negated probabilities, with a stable sort.
      - id: unstable-sort
        replace:
          np.argsort(-probs, kind="stable"): np.argsort(probs)[::-1]
        message: *unstable
        hints: *stable
      - id: total-never-reaches-p
        replace:
          np.sum(totals < p) + 1 if p < 1 else len(probs): np.argmax(totals >= p) + 1
        message: When rounding keeps every running total just under $p = 1$, your code keeps one token
          where it should keep them all.
        hints:
          - What is the last entry of `np.cumsum(np.full(10, 0.1))`?
          - No total reaches $p$, and `np.argmax` gives 0 when nothing is true.
          - Count the totals that fall short, in place of searching for the first that does not.
      - id: ranked-upwards
        replace:
          np.argsort(-probs: np.argsort(probs
        message: Your nucleus is built from the least likely tokens.
        hints:
          - Which token does your ranking start with?
          - NumPy sorts from the smallest to the largest.
          - Rank by the negated probabilities.

  - id: top-p-sample
    points: 1
    function: top_p_sample
    examples:
      - call: |
          probs = np.array([0.15, 0.5, 0.05, 0.3])
          tokens = top_p_sample(probs, 0.7, 200, np.random.default_rng(0))
          [token in tokens for token in range(4)]
        note: In 200 draws only tokens 1 and 3 appear, which are the first example's nucleus.
    tests:
      - name: independent draws from the nucleus
        sizes: [5, 6]
        smallest: 5
        call: |
          tokens = top_p_sample(probs, p, 400, np.random.default_rng(0))
          {"shape": np.shape(tokens), "drawn": np.bincount(tokens, minlength=len(probs)) > 0,
           "in mixed order": np.count_nonzero(np.diff(tokens)) > 20}
        generate: &lopsided |
          def case(rng, size):
              # Three tokens are kept, so that one too few does not look like greedy decoding.
              ranked = np.array([0.5, 0.2, 0.15, *np.full(size - 3, 0.15 / (size - 3))])
              return {"probs": np.roll(ranked, rng.integers(1, size)), "p": 0.8}
      - name: how often each token is drawn
        sizes: [5]
        smallest: 5
        tolerance:
          absolute: 0.08
        call: |
          tokens = top_p_sample(probs, p, 2500, np.random.default_rng(0))
          [np.mean(np.equal(tokens, token)) for token in range(len(probs))]
        generate: *lopsided
      - name: a single draw
        sizes: [5]
        smallest: 5
        call: top_p_sample(probs, 0.5, 1, np.random.default_rng(0))
        generate: |
          def case(rng, size):
              ranked = [0.6, *np.full(size - 1, 0.4 / (size - 1))]
              return {"probs": np.roll(ranked, rng.integers(1, size))}
      - name: the generator decides the draws
        sizes: [5]
        smallest: 5
        call: |
          rng, twin = np.random.default_rng(1), np.random.default_rng(1)
          first, again, second = (top_p_sample(probs.copy(), p, 100, g) for g in (rng, twin, rng))
          {"same seed, same tokens": np.array_equal(first, again),
           "next call, other tokens": not np.array_equal(first, second)}
        generate: *lopsided
    hints:
      - Your filter already gives the distribution to draw from.
      - The generator's `choice` method takes a probability for each item.
      - Filter, then ask the generator that you were given for `count` token ids with those
        probabilities.
    mistakes:
      - id: uniform-over-nucleus
        replace:
          p=filtered: p=(filtered > 0) / np.sum(filtered > 0)
        message: Your draws come from the nucleus, but all its tokens are drawn equally often.
        hints:
          - Should a token with probability 0.8 come up as often as one with 0.2?
          - The generator is told which tokens to choose from, but not how likely each is.
          - Pass the filtered probabilities to the draw.
      - id: always-likeliest
        replace:
          rng.choice(len(probs), count, p=filtered): np.full(count, filtered.argmax())
        message: Every draw is the likeliest token, and the rest of the nucleus never appears.
        hints:
          - How often should a token with a filtered probability of 0.2 come up?
          - Taking the largest probability is greedy decoding, which has no randomness in it.
          - Let the generator choose each token, weighted by the filtered probabilities.
      - id: samples-unfiltered
        replace:
          p=filtered: p=probs
        message: '`top_p_filter` is right, but `top_p_sample` draws from the whole distribution.'
        hints:
          - Does `p` make any difference to your draws?
          - The original probabilities are used where the filtered ones should be.
          - Filter first, and draw from the result.
      - id: ignores-generator
        replace:
          rng.choice: np.random.choice
        message: Two generators with the same seed give different tokens. Does your randomness come from
          `rng`?
        hints:
          - Which generator do the functions in `np.random` draw from?
          - They use a global one, and a generator that you make yourself is no more tied to `rng`.
          - Call a method of the generator that was passed in.

equivalent:
  - mutant: size = np.sum(totals < p) + 1 if p <= 1 else len(probs)
    reason: It differs only in a tail that is lost to rounding, which is within the tolerance.
  - mutant: size = np.sum(totals < p) + 1 if p < 2 else len(probs)
    reason: It differs only in a tail that is lost to rounding, which is within the tolerance.

alternatives:
  - |
    import numpy as np

    def top_p_filter(probs, p):
        result, total = np.zeros(len(probs)), 0.0
        for token in sorted(range(len(probs)), key=lambda v: (-probs[v], v)):
            result[token] = probs[token]
            total += probs[token]
            if total >= p and p < 1:
                break
        return result / total

    def top_p_sample(probs, p, count, rng):
        totals = np.cumsum(top_p_filter(probs, p))
        return np.searchsorted(totals, rng.random(count) * totals[-1], side="right")
  - |
    import numpy as np

    def top_p_filter(probs, p):
        ids = np.arange(len(probs))
        ahead = (probs > probs[:, None]) | ((probs == probs[:, None]) & (ids < ids[:, None]))
        weights = probs * ((ahead @ probs < p) | (p == 1))
        return weights / weights.sum()

    def top_p_sample(probs, p, count, rng):
        noise = rng.exponential(size=(count, len(probs)))
        return np.argmax(top_p_filter(probs, p) / noise, axis=1)

explanation: |
  The totals that fall short of $p$ belong to tokens that are needed but are not yet enough, so the
  nucleus is those and one more. That one rule keeps the likeliest token for any $p$ and stops at a
  total that equals $p$. If rounding leaves every total short, the slice runs past the end and takes
  all the tokens. Rounding can also reach 1 too soon, as it does for `[1, 1e-20]`, so the solution
  keeps everything when $p = 1$.

  Dividing by the nucleus's total leaves the ratios between its tokens as they were. Top-p removes
  the tail without sharpening the rest, which is how it differs from lowering the temperature.

in_libraries: |
  In PyTorch the pieces are `torch.sort(probs, descending=True, stable=True)`, `cumsum` and
  `torch.multinomial`. The last accepts weights that do not sum to 1, and draws without replacement
  unless you pass `replacement=True`. NumPy's `rng.choice` is the other way round on both counts.

follow_ups:
  - question: >-
      Top-k sampling keeps a fixed number of tokens. For which distributions does it keep too many,
      and for which too few?
    answer: >-
      Too many when the model is sure, since poor tokens fill the remaining places. Too few when
      many tokens are about equally good. The nucleus adapts to both.
  - question: >-
      Does it matter whether a temperature is applied before or after the nucleus is chosen?
    answer: >-
      Yes. Applied first, it changes the running totals, and so which tokens are kept. With
      $p = 0.7$, the probabilities 0.6, 0.3 and 0.1 keep two tokens, but at a temperature of 0.5 the
      first has 0.78 and is kept alone. Applied afterwards, it only reweights the two.

plot:
  title: The nucleus adapts to the model's confidence
  x_label: p
  y_label: tokens kept, out of 30
  caption: The same p keeps a handful of tokens when the model is sure, and most of them when it is
    not.
  setup: |
    thresholds = np.linspace(0.02, 0.98, 49)

    def nucleus_sizes(decay):
        weights = decay ** np.arange(30)
        return [np.count_nonzero(top_p_filter(weights / weights.sum(), p)) for p in thresholds]
  series:
    - label: a sure model
      x: thresholds
      y: nucleus_sizes(0.45)
    - label: an unsure model
      x: thresholds
      y: nucleus_sizes(0.95)
