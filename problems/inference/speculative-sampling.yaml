title: Speculative sampling
difficulty: hard
topic: Decoding
module: Generation
track: Inference
order: 1005
give_up: true

statement: |
  ## Goal

  Write `verify_draft(draft, Q, P, u, v)`, which decides how many of a small model's guesses to
  keep, and then adds one more token.

  ## Background

  A large **target** model generates one token in a pass, but can score several in a pass. So let a
  small **draft** model sample $k$ tokens, and have the target score them all at once. The rule
  below makes the output follow the target's distribution exactly, however poor the draft model is.

  ## Inputs

  | In code | Shape | Meaning |
  | --- | --- | --- |
  | `draft` | $(k,)$ | The drafted tokens, as integers, with $k \ge 1$ |
  | `Q` | $(k, V)$ | Row $i$ is the distribution from which `draft[i]` was sampled |
  | `P` | $(k + 1, V)$ | Row $i$ is the target's distribution after the first $i$ drafted tokens |
  | `u` | $(k,)$ | A uniform random number in $[0, 1)$ for each drafted token |
  | `v` | number | One more, for the final draw |

  All but `v` are arrays, and you must leave them unchanged. Rows hold probabilities, which may be
  0, though never that of a drafted token in `Q`. Use no randomness of your own.

  ## Method

  Go through the draft in order. With $p$ and $q$ for row $i$ of `P` and `Q`, and $x$ for `draft[i]`:

  1. **Accept** $x$ if $u_i < p_x / q_x$, strictly, and go on.
  2. Otherwise drop $x$ and the rest of the draft. Draw one token from the **residual**, and stop:

     $$
     r_j = \frac{\max(p_j - q_j, 0)}{\sum_l \max(p_l - q_l, 0)}
     $$

  If all $k$ tokens are accepted, draw one more from the last row of `P`.

  To **draw** from a distribution, take the lowest token whose cumulative probability is strictly
  greater than `v`.

  ## Return

  A list of 1 to $k + 1$ integers: the accepted tokens, and then the drawn one.

function: verify_draft
rules: [keep-inputs]

starter: |
  import numpy as np


  def verify_draft(draft, Q, P, u, v):
      """Return the accepted tokens of the draft, followed by one drawn token."""
      raise NotImplementedError

solution: |
  import numpy as np


  def draw(weights, v):
      cumulative = np.cumsum(weights)
      return int(np.argmax(cumulative / cumulative[-1] > v))


  def verify_draft(draft, Q, P, u, v):
      accepted = []
      for i, token in enumerate(draft):
          if u[i] < P[i, token] / Q[i, token]:
              accepted.append(int(token))
          else:
              residual = np.maximum(P[i] - Q[i], 0)
              return accepted + [draw(residual, v)]
      return accepted + [draw(P[-1], v)]

setup: |
  def draw_round(rng, k, rejected):
      """A round in which only the token at index `rejected` fails, and no comparison is a tie."""
      draft = rng.integers(0, 4, k)
      Q = np.array([np.roll([8, 1, 3, 4], token) for token in draft]) / 16
      rows = [[4, 3, 7, 2], [4, 5, 1, 6], [4, 2, 4, 6]]
      P = np.array([np.roll(rows[rng.integers(0, 3)], token) for token in [*draft, 1]]) / 16
      u = np.where(np.arange(k) == rejected, 0.625, 0.375)
      return draft, Q, P, u

examples:
  - call: verify_draft(np.array([0]), np.array([[0.5, 0.5]]), np.array([[0.4, 0.6], [0.1, 0.9]]), np.array([0.7]), 0.3)
    note: Token 0 is accepted, since $0.7 < 0.4 / 0.5$. The last row has cumulative probabilities
      0.1 and 1, so $v = 0.3$ draws token 1.
  - call: verify_draft(np.array([0]), np.array([[0.8, 0.1, 0.1]]), np.array([[0.4, 0.2, 0.4], [1.0, 0.0, 0.0]]), np.array([0.6]), 0.3)
    note: Token 0 is rejected, since $0.6 \ge 0.4 / 0.8$. The positive part of $p - q$ is
      $(0, 0.1, 0.3)$, so the residual is $(0, 0.25, 0.75)$ and $v = 0.3$ draws token 2.

tests:
  - name: a rejection part of the way through
    sizes: [1, 2, 3, 6]
    generate: |
      def case(rng, size):
          return *draw_round(rng, size, (size - 1) // 2), (2 * int(rng.integers(0, 16)) + 1) / 32
  - name: every token accepted
    sizes: [1, 2, 5]
    generate: |
      def case(rng, size):
          return *draw_round(rng, size, size), (2 * int(rng.integers(0, 16)) + 1) / 32
  - name: the final draw across the range of v
    sizes: [1, 2, 3, 4]
    call: '[verify_draft(draft, Q, P, u, v)[-1] for v in np.arange(1, 32, 2) / 32]'
    generate: |
      def case(rng, size):
          return dict(zip(["draft", "Q", "P", "u"], draw_round(rng, size, 2 - size % 2)))
  - name: a token that the target rules out is rejected even when u is 0
    call: verify_draft(np.array([0]), np.array([[0.5, 0.5]]), np.array([[0.0, 1.0], [1.0, 0.0]]), np.array([0.0]), 0.5)
  - name: a token of probability 0 is not drawn even when v is 0
    call: verify_draft(np.array([0]), np.array([[0.5, 0.5]]), np.array([[0.5, 0.5], [0.0, 1.0]]), np.array([0.9]), 0.0)
  - name: tokens that the target likes more are always accepted
    call: verify_draft(np.array([1, 0]), np.array([[0.9, 0.1], [0.2, 0.8]]), np.array([[0.7, 0.3], [0.4, 0.6], [0.6, 0.4]]), np.array([0.99, 0.99]), 0.5)

probes:
  - verify_draft(np.array([1]), np.array([[0.2, 0.8]]), np.array([[1.0, 0.0], [0.5, 0.5]]), np.array([0.0]), 0.3)
  - verify_draft(np.array([1]), np.array([[0.2, 0.8]]), np.array([[0.1, 0.9], [0.0, 1.0]]), np.array([0.5]), 0.0)

hints:
  - A round always ends in exactly one draw. What differs is the distribution that it is drawn from.
  - Write a helper that draws from non-negative weights, by comparing their running share of the
    total with the random number.
  - Walk through the draft and collect tokens while they pass. At the first failure, return them
    with a draw from that row's residual. After the loop, return them with a draw from the extra row.

mistakes:
  - id: resampled-from-target
    replace:
      np.maximum(P[i] - Q[i], 0): P[i]
    message: After a rejection you draw from $p$ itself. Tokens that the draft favours have had their
      full share already, and would come out too often.
    hints:
      - Which tokens does the draft model propose less often than the target wants?
  - id: absolute-residual
    replace:
      np.maximum(P[i] - Q[i], 0): np.abs(P[i] - Q[i])
    message: Your residual is $|p - q|$. Where $q$ exceeds $p$, it should be 0.
  - id: residual-reversed
    replace:
      P[i] - Q[i]: Q[i] - P[i]
    message: Your residual is the positive part of $q - p$, where it should be that of $p - q$.
  - id: residual-not-normalised
    replace:
      cumulative / cumulative[-1]: cumulative
    message: Your draw compares `v` with a residual that does not sum to 1.
  - id: ratio-inverted
    replace:
      P[i, token] / Q[i, token]: Q[i, token] / P[i, token]
    message: Your test uses $q_x / p_x$, so it keeps the tokens that the draft proposes too often.
  - id: no-extra-token
    replace:
      accepted + [draw(P[-1], v)]: accepted
    message: When the whole draft is accepted, you add no token from the last row of `P`.
  - id: wrong-last-row
    replace:
      P[-1]: P[-2]
    message: Your extra token is drawn from the row of the last drafted token. It has a row of its own.
  - id: accepts-at-equality
    replace:
      u[i] <: u[i] <=
    message: Your test accepts at equality, so a token with $p_x = 0$ gets through when $u_i = 0$.
  - id: draws-at-equality
    replace:
      '> v': '>= v'
    message: Your draw stops where the cumulative probability equals `v`, so it can pick a token of
      probability 0.
    hints:
      - Which `side` does `np.searchsorted` use by default?

alternatives:
  - |
    import numpy as np

    def verify_draft(draft, Q, P, u, v):
        rows = np.arange(len(draft))
        n = int(np.cumprod(u * Q[rows, draft] < P[rows, draft]).sum())
        r = P[n] if n == len(draft) else (P[n] - Q[n]).clip(0)
        return [*draft[:n], np.searchsorted(np.cumsum(r / r.sum()), v, side="right")]
  - |
    def verify_draft(draft, Q, P, u, v):
        out, weights = [], P[-1]
        for x, q, p, chance in zip(draft, Q, P, u):
            if chance >= min(1, p[x] / q[x]):
                weights = [max(a - b, 0) for a, b in zip(p, q)]
                break
            out.append(x)
        left = v * sum(weights)
        for token, weight in enumerate(weights):
            left -= weight
            if left < 0:
                return out + [token]

explanation: |
  Token $j$ is drafted and accepted with probability $q_j \min(1, p_j / q_j) = \min(p_j, q_j)$. That
  falls short of $p_j$ by $\max(p_j - q_j, 0)$. The shortfalls add up to the chance of a rejection,
  so a draw from the residual gives each token just what it lacks, and the total is $p_j$.

  The rest of the draft must go after a rejection, because its rows were computed for a prefix that
  holds the rejected token. The residual never divides by zero: a rejection needs $p_x < q_x$, and
  then $p$ exceeds $q$ somewhere else.

in_libraries: |
  NumPy and PyTorch have no function for the whole rule. The draw is
  `torch.searchsorted(r.cumsum(0), v, right=True)`, or `np.searchsorted` with `side="right"`. Both
  default to the left side, which can pick a token of probability 0. `torch.multinomial` draws from
  weights that need not sum to 1, but uses random numbers of its own.

follow_ups:
  - question: How likely is a drafted token to be accepted?
    answer: The chance is $\sum_j \min(p_j, q_j)$, which is 1 minus the total variation distance
      between the two distributions.
  - question: If each token is accepted independently with probability $a < 1$, how many does a round
      return on average?
    answer: It returns $1 + a + \cdots + a^k = (1 - a^{k+1}) / (1 - a)$. For $a = 0.8$ and $k = 4$,
      that is about 3.36 tokens for one pass of the target.
