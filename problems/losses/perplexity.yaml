title: Perplexity
difficulty: medium
topic: Language models
module: Information theory
track: Losses and information
order: 209
give_up: true

statement: |
  ## Goal

  Write `perplexity(probs, lengths)`, the usual score of a language model, for a batch of sentences
  of different lengths.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $p_{it}$ | `probs[i, t]` | `(m, T)` | The probability given to token $t$ of sentence $i$ |
  | $n_i$ | `lengths[i]` | `(m,)` | How many tokens sentence $i$ has, from 1 to $T$ |
  | $N$ | | number | How many tokens there are in all, $\sum_i n_i$ |

  ## Background

  A language model reads a sentence one token at a time, and gives a probability to the token that
  really comes next. Its perplexity is the exponential of its cross-entropy per token. A model that
  always hesitates evenly among 20 tokens has a perplexity of 20, and a perfect model has 1.

  Sentences are stored as the rows of one rectangular array. The first $n_i$ entries of row $i$ are
  real, and the rest are *padding*, which must have no effect on the score.

  ## Formula

  $$
  \text{perplexity} = \exp\left( -\frac{1}{N} \sum_{i=0}^{m-1} \sum_{t=0}^{n_i - 1} \log p_{it}
  \right)
  $$

  The logarithm is the natural one. Every real token of the batch counts equally, so a long
  sentence counts for more than a short one.

  ## Inputs

  `probs` is a float array and `lengths` an integer array, with $m \ge 1$. A real token's
  probability is at least 0.001 and at most 1, so no epsilon is needed.

  ## Return

  One float for the whole batch, not rounded.

  ## Edge cases

  - Padding may hold any value from 0 to 1, including exactly 0. Only `lengths` says which entries
    are real.
  - A sentence may have hundreds of tokens, and the product of their probabilities may be too small
    for a float.

function: perplexity

starter: |
  import numpy as np


  def perplexity(probs, lengths):
      """Return the perplexity over all the real tokens of a padded batch, as a float."""
      raise NotImplementedError

solution: |
  import numpy as np


  def perplexity(probs, lengths):
      is_real = np.arange(probs.shape[1]) < lengths[:, None]
      log_probs = np.log(probs[is_real])
      cross_entropy = -np.mean(log_probs)
      return float(np.exp(cross_entropy))

examples:
  - call: perplexity(np.array([[0.5, 0.125]]), np.array([2]))
    note: The tokens cost $\log 2$ and $\log 8$, whose mean is $\log 4$. The perplexity is 4.
  - call: perplexity(np.array([[0.5, 0.5, 0.5], [0.2, 0.9, 0.0]]), np.array([3, 1]))
    note: The 0.9 and the 0.0 are padding. The four real tokens cost
      $(3 \times 0.6931 + 1.6094) / 4 = 0.9222$ each on average, and $e^{0.9222} = 2.515$.

setup: |
  def ragged(rng, size):
      width = rng.integers(2, 4) if size < 4 else rng.integers(8, 13)
      lengths = rng.permutation([width - 1, width, *rng.integers(1, width + 1, size)][:size])
      return rng.uniform(0.001, 1, (size, width)), lengths

probes:
  - perplexity(np.full((1, 400), 0.1), np.array([400]))

tests:
  - name: sentences of different lengths
    sizes: [1, 2, 5, 20, 60]
    generate: |
      def case(rng, size):
          return ragged(rng, size)
  - name: no padding
    sizes: [1, 6]
    generate: |
      def case(rng, size):
          width = rng.integers(2, 5)
          return rng.uniform(0.001, 1, (size, width)), np.full(size, width)
  - name: padding of exactly 0
    sizes: [2, 15]
    generate: |
      def case(rng, size):
          probs, lengths = ragged(rng, size)
          return probs * (np.arange(probs.shape[1]) < lengths[:, None]), lengths
  - name: a real token with probability 1
    sizes: [4]
    generate: |
      def case(rng, size):
          probs, lengths = ragged(rng, size)
          probs[0, 0] = 1
          return probs, lengths
  - name: one sentence of many tokens
    sizes: [600]
    generate: |
      def case(rng, size):
          return rng.uniform(0.001, 0.1, (1, size)), np.array([size])

hints:
  - Once the padding is gone, the sentences no longer matter. The score depends only on the real
    tokens, taken as one collection.
  - Comparing a row of positions with a column of lengths gives a mask of the same shape as `probs`.
    Select with it before you take any logarithm.
  - Gather the real tokens' probabilities, and take the mean of their negative logs. Exponentiate
    once, at the very end.

mistakes:
  - id: padding-counted
    replace:
      probs[is_real]: probs
    message: Batches without padding work, but padding is scored as though it were real.
    hints:
      - Which entries of the second example should affect the result?
      - Every entry of the array reaches your mean, whatever `lengths` says.
      - Keep only the first `lengths[i]` entries of row `i`.
  - id: padding-found-by-value
    replace:
      probs[is_real]: probs[probs > 0]
    message: Padding of 0 is left out, but any other padding is scored as though it were real.
    hints:
      - How can you tell that the 0.9 in the second example is padding?
      - Padding may hold any value, so its value cannot identify it.
      - Decide by each entry's position and its row's length.
  - id: padding-in-denominator
    replace:
      np.mean(log_probs): np.sum(log_probs) / probs.size
    message: Padding adds nothing to your total, but it is still counted when you divide.
    hints:
      - Should the score improve when a column of padding is added?
      - A mean over the whole array divides by rows times columns.
      - Divide by the number of real tokens.
  - id: padding-in-total
    replace:
      np.mean(log_probs): np.sum(np.log(probs)) / np.sum(lengths)
    message: You divide by the number of real tokens, but the padding is still in the total.
    hints:
      - Which entries of the second example should affect the result?
      - Padding adds nothing to a sum of logarithms only if it happens to be 1.
      - Leave the padding out of the sum too.
  - id: masked-after-log
    replace:
      np.log(probs[is_real]): np.log(probs) * is_real
      np.mean(log_probs): np.sum(log_probs) / np.sum(lengths)
    message: Most padding is ignored correctly, but padding of exactly 0 reaches the logarithm.
    hints:
      - What is `np.log(0)`, and what is zero times that?
      - Multiplying by a mask cannot remove an infinity. It turns it into `nan`.
      - Select the real entries, or replace the padding, before you take the logarithm.
  - id: mean-of-sentence-perplexities
    code: |
      import numpy as np

      def perplexity(probs, lengths):
          return np.mean([np.exp(-np.log(row[:n]).mean()) for row, n in zip(probs, lengths)])
    message: One sentence is scored correctly, but for several you average their perplexities.
    hints:
      - In the formula, does the exponential come before the average or after it?
      - A mean of exponentials is not the exponential of a mean.
      - Pool the log-probabilities of all the sentences, and exponentiate once.
  - id: sentences-weighted-equally
    replace:
      np.mean(log_probs): np.mean([np.log(row[:n]).mean() for row, n in zip(probs, lengths)])
    message: Each sentence counts equally in your result, where each token should.
    hints:
      - Should a sentence of one token weigh as much as a sentence of fifty?
      - A mean of the sentences' means gives the tokens of short sentences more weight.
      - Add up over all the real tokens, and divide once by their number.
  - id: missing-exp
    replace:
      np.exp(cross_entropy): cross_entropy
    message: Your result is the cross-entropy per token, which is one step short of the perplexity.
    hints:
      - What should a model score if it gives every token 0.25?
      - Your result is still on the scale of logarithms.
      - Undo the logarithm as the last step.
  - id: mixed-bases
    replace:
      np.exp(cross_entropy): 2 ** cross_entropy
    message: Your code takes natural logarithms, but then raises 2 to the result.
    hints: &bases
      - What should a model score if it gives every token 0.25, and what does yours score?
      - The power must undo the logarithm, and it does so only when their bases agree.
      - Use the same base for both. Which one you choose makes no difference.
  - id: mixed-bases
    replace:
      np.log(probs: np.log2(probs
    message: Your code takes logarithms in base 2, but then raises $e$ to the result.
    hints: *bases
  - id: underflow
    replace:
      np.mean(log_probs): np.log(np.prod(probs[is_real])) / np.sum(lengths)
    message: Small batches work, but with many tokens the product of the probabilities becomes 0.
    hints:
      - What is `0.1 ** 400` in floating point?
      - A float below about $10^{-324}$ is 0, and no root or logarithm can recover it.
      - Add logarithms, in place of multiplying probabilities.

alternatives:
  - |
    import math

    def perplexity(probs, lengths):
        bits = [-math.log2(p) for row, n in zip(probs, lengths) for p in row[:n]]
        return 2 ** (sum(bits) / len(bits))
  - |
    import numpy as np

    def perplexity(probs, lengths):
        tokens = np.concatenate([row[:n] for row, n in zip(probs, lengths)])
        return 1 / np.prod(tokens ** (1 / tokens.size))

explanation: |
  Indexing with the mask gathers the real tokens into one flat array, so an ordinary mean has the
  right denominator and the padding never meets the logarithm.

  Undoing the logarithm shows that perplexity is the reciprocal of the geometric mean of the
  probabilities, $\left( \prod p_{it} \right)^{-1/N}$. No base appears in that form, which is why
  bits and nats lead to the same perplexity. A token that the model thought nearly impossible
  matters most in a short text. Where every other token has probability $1/20$, one at $10^{-10}$
  among 10 lifts the perplexity from 20 to 148, but three among 10,000 lift it only to 20.12.

in_libraries: |
  In PyTorch it is `F.cross_entropy(logits, targets).exp()`, with one row of logits for each token.
  Give padding the target $-100$, the default `ignore_index`, and it is left out of both the total
  and the count.

follow_ups:
  - question: You have the perplexities of two batches. What else do you need in order to find the
      perplexity of both together?
    answer: The number of real tokens in each. The perplexity of both is
      $\exp \frac{N_1 \log P_1 + N_2 \log P_2}{N_1 + N_2}$, a geometric mean weighted by those
      numbers.
  - question: One model predicts words, and another predicts characters. Why can their perplexities
      on the same text not be compared directly?
    answer: Perplexity is per token, and the same text holds several times as many characters as
      words, each of them easier to guess. Divide each model's total log-probability by the same
      count, such as the number of characters, and then compare.

plot:
  title: One poor guess among ten tokens
  x_label: probability of the tenth token
  y_label: perplexity
  caption: The other nine tokens each have probability 0.5. The score climbs steeply as the tenth
    approaches 0.
  setup: p = np.geomspace(0.001, 1, 60)
  series:
    - label: perplexity
      x: p
      y: '[perplexity(np.array([[0.5] * 9 + [q]]), np.array([10])) for q in p]'
