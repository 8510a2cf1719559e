title: Beam search
difficulty: medium
topic: Decoding
module: Generation
track: Inference
order: 1002
give_up: true

statement: |
  ## Goal

  Write `beam_search(model, width, max_length, end)`, which looks for the most probable sequences
  of tokens.

  ## Background

  Greedy decoding takes the likeliest token at every step. It can miss the likeliest sequence,
  which may begin with a less likely token. Trying every sequence takes exponential time. Beam
  search lies between the two: it keeps the best few sequences so far, called the **beam**.

  ## Method

  A sequence's **score** is the sum of its tokens' log-probabilities, with no correction for length.
  A sequence is **finished** when its last token is `end`.

  Start with a beam that holds only the empty sequence, with score 0. Then, `max_length` times:

  1. Each unfinished sequence gives one candidate for every token that could come next. A token
     whose log-probability is `-inf` gives none.
  2. Each finished sequence is a candidate as it stands, and competes with the others.
  3. The `width` candidates with the highest scores become the beam, or all of them if there are
     fewer. Among equal scores, prefer the sequence that comes first as Python compares lists.

  ## Inputs

  - `model(tokens)` takes a list or tuple of the tokens so far, which may be empty. It returns a
    1-D array with the log-probability of each next token. At least one of them is finite.
  - `width` and `max_length` are integers of at least 1, and `end` is a token's index.

  In the examples, `markov(table)` makes a model from a table of probabilities. Row 0 is for the
  first token, and row $j + 1$ is for the token after token $j$.

  ## Return

  The last beam, best first, as a list of pairs `(tokens, score)`. `tokens` is a list of integers,
  and includes `end` if the sequence finished. Unfinished sequences are returned too.

function: beam_search

starter: |
  import numpy as np


  def beam_search(model, width, max_length, end):
      """Return the last beam as a list of (tokens, score), best first."""
      raise NotImplementedError

solution: |
  import numpy as np


  def beam_search(model, width, max_length, end):
      beam = [([], 0.0)]
      for _ in range(max_length):
          candidates = []
          for tokens, score in beam:
              if end in tokens:
                  candidates.append((tokens, score))
                  continue
              for token, log_p in enumerate(model(tokens)):
                  if np.isfinite(log_p):
                      candidates.append((tokens + [token], score + float(log_p)))
          candidates.sort(key=lambda pair: (-pair[1], pair[0]))
          beam = candidates[:width]
      return beam

setup: |
  def markov(table):
      with np.errstate(divide="ignore"):
          logs = np.log(np.array(table, dtype=float))
      return lambda tokens: logs[tokens[-1] + 1 if len(tokens) else 0].copy()

  def seeded_model(seed, vocabulary):
      """A model whose every prediction depends on all the tokens so far."""
      def model(tokens):
          weights = np.random.default_rng([seed, len(tokens), *tokens]).uniform(0.05, 1, vocabulary)
          return np.log(weights / weights.sum())
      return model

examples:
  - call: beam_search(markov([[0.6, 0.4, 0], [0.3, 0.2, 0.5], [0.1, 0, 0.9], [1, 0, 0]]), 1, 2, 2)
    note: Width 1 is greedy. It takes token 0 and then ends, with score
      $\ln(0.6 \cdot 0.5) = \ln 0.3$.
  - call: beam_search(markov([[0.6, 0.4, 0], [0.3, 0.2, 0.5], [0.1, 0, 0.9], [1, 0, 0]]), 2, 3, 2)
    note: Width 2 keeps token 1 as well, and finds a better sequence, with probability
      $0.4 \cdot 0.9 = 0.36$. Both are finished after two steps, so the third changes nothing.
  - call: beam_search(markov([[0.5, 0.5, 0], [0.5, 0.5, 0], [0.5, 0.5, 0], [1, 0, 0]]), 3, 1, 2)
    note: Only two sequences are possible, and neither finishes. They tie, so `[0]` comes first.

tests:
  - name: models that read the whole sequence
    sizes: [1, 2, 3, 4, 5, 6]
    call: beam_search(seeded_model(seed, vocabulary), width, max_length, end)
    generate: |
      def case(rng, size):
          vocabulary = 3 + size // 3
          return dict(seed=int(rng.integers(1, 100)), vocabulary=vocabulary, width=2 + size // 2,
                      max_length=min(size, 4), end=size % vocabulary)
  - name: a finished sequence is overtaken and dropped
    call: beam_search(markov([[0.1, 0.9, 0], [1, 0, 0], [0, 0.6, 0.4], [0, 0.3, 0.7]]), 2, 2, 0)
  - name: the best sequence finishes at once and the search goes on
    call: beam_search(markov([[0.7, 0.3], [0.5, 0.5], [0.2, 0.8]]), 2, 4, 0)
  - name: a tie between sequences whose parents differ in score
    call: beam_search(markov([[0.25, 0.75, 0], [0.25, 0.75, 0], [0.25, 0.75, 0], [1, 0, 0]]), 2, 2, 2)
  - name: a beam wider than the number of sequences
    call: beam_search(markov([[0.7, 0.3], [0.6, 0.4], [0.5, 0.5]]), 9, 3, 1)
  - name: a sequence whose probability underflows
    call: 'beam_search(lambda tokens: np.log([0.15, 0.2, 0.21, 0.219, 0.221]), 1, 520, 0)'

probes:
  - beam_search(markov([[0.2, 0.8, 0], [1, 0, 0], [0, 0.7, 0.3], [0, 0.5, 0.5]]), 2, 2, 0)
  - beam_search(markov([[0.7, 0.3], [0.5, 0.5], [0.2, 0.8]]), 2, 2, 0)
  - beam_search(markov([[0.2, 0.8, 0], [0.2, 0.8, 0], [0.2, 0.8, 0], [1, 0, 0]]), 2, 2, 2)

hints:
  - All the candidates of a step compete in one pool. Several survivors may share a parent.
  - Keep each sequence with its score. Python sorts tuples by their first item, and breaks ties by
    the second.
  - At each step, build a fresh list of candidates, carrying over the finished ones and extending
    the rest. Sort it by falling score and then by tokens, and cut it to the width.

mistakes:
  - id: score-not-accumulated
    replace:
      score + float(log_p): float(log_p)
    message: Your score is the log-probability of the last token alone.
    hints:
      - The probability of a sequence is a product. What does that become in logs?
  - id: finished-extended
    replace:
      'if end in tokens:': 'if False:'
    message: Your sequences keep growing after the end token.
  - id: finished-dropped
    replace:
      candidates.append((tokens, score)): pass
    message: Your finished sequences vanish at the next step. They should stay as candidates.
  - id: impossible-tokens-kept
    replace:
      np.isfinite(log_p): 'True'
    message: Your beam is filled up with impossible sequences, whose score is `-inf`.
  - id: length-normalised
    replace:
      (-pair[1],: (-pair[1] / len(pair[0]),
    message: Your candidates are ranked by their score per token. Many decoders do that, but here
      the plain sum decides.
  - id: tie-break
    replace:
      (-pair[1], pair[0]): -pair[1]
    message: Your ties go to the candidate with the better parent. Compare their tokens instead.
  - id: stopped-early
    replace:
      beam = candidates[:width]: "beam = candidates[:width]\n        if end in beam[0][0]:\n            break"
    message: Your search stops when the best sequence finishes, so the rest of the beam is cut short.
  - id: worst-kept
    replace:
      (-pair[1],: (pair[1],
    message: Your beam keeps the lowest scores. A log-probability nearer to 0 is better.

alternatives:
  - |
    import heapq
    import math

    def beam_search(model, width, max_length, end):
        def children(cost, seq):
            if seq[-1:] == (end,):
                return [(cost, seq)]
            return [(cost - p, seq + (t,)) for t, p in enumerate(model(seq)) if p > -math.inf]

        beam = [(0, ())]
        for _ in range(max_length):
            beam = heapq.nsmallest(width, [c for item in beam for c in children(*item)])
        return [(list(seq), -cost) for cost, seq in beam]
  - |
    import numpy as np

    def beam_search(model, width, max_length, end):
        live, done = [[[], 0.0]], []
        while live and len(live[0][0]) < max_length:
            totals = np.array([score + model(seq) for seq, score in live])
            pool = done + [[live[i][0] + [j], totals[i, j]] for i, j in np.argwhere(totals > -np.inf)]
            best = sorted(sorted(pool), key=lambda item: item[1], reverse=True)[:width]
            live = [item for item in best if item[0][-1] != end]
            done = [item for item in best if item[0][-1] == end]
        return best

explanation: |
  Each step pools the candidates of every parent and keeps the best, so it costs at most `width`
  calls of the model. Scores are sums of logs because a product of hundreds of probabilities can
  underflow to 0, and then every sequence would tie.

  The search is not exact. A prefix that falls out of the beam never returns, however well it would
  have gone on.

in_libraries: |
  In PyTorch, a step usually adds the beam's scores to a table of log-probabilities with a row for
  each sequence, and calls `torch.topk` on the flattened table. Dividing an index by the size of the
  vocabulary gives the parent, and the remainder is the token. `topk` promises no order among ties.
  Many decoders also set finished sequences aside and correct scores for length, so their results
  can differ from these.

follow_ups:
  - question: Why does this score favour short sequences?
    answer: Every token adds a log-probability of at most 0, so a score can only fall as a sequence
      grows. The usual remedy divides it by a power of the length.
  - question: If you want only the best sequence, when can you stop?
    answer: As soon as a finished sequence scores above all the others in the beam. Their scores
      cannot rise, so none can overtake it.
