title: The gradient of an embedding table
difficulty: medium
topic: Gradients
module: Sequence models
track: Neural networks
order: 609
give_up: true

statement: |
  ## Goal

  An embedding layer turned tokens into vectors with `Y = E[tokens]`. Given the gradient of the
  loss $L$ in $Y$, write `embedding_backward(tokens, G, vocab_size)` to find its gradient in $E$.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $E$ | not passed | $(V, d)$ | The table, with one learned vector for each token id |
  | $V$ | `vocab_size` | integer | How many rows the table has |
  | $t_i$ | `tokens[i]` | $(n,)$ | The token id at position $i$, from 0 to $V - 1$ |
  | $G$ | `G` | $(n, d)$ | The upstream gradient, $G_{ij} = \partial L / \partial Y_{ij}$ |

  ## Background

  A network cannot multiply a word, so each word is given an integer id, and the id picks a row out
  of a table. The forward pass only copies: row $i$ of $Y$ is row $t_i$ of $E$.

  The backward pass sends each position's gradient back to the row that it was copied from. A
  common word is copied to many positions, and changing its row changes the loss through every one
  of them.

  ## Formula

  Row $v$ of the gradient adds up the rows of $G$ at the positions that hold token $v$:

  $$
  \frac{\partial L}{\partial E_{vj}} = \sum_{i \,:\, t_i = v} G_{ij}
  $$

  ## Inputs

  `tokens` is an integer array with at least one entry, and `G` is a float array. They have the
  shapes $(n,)$ and $(n, d)$ for one sequence, or $(B, n)$ and $(B, n, d)$ for a batch of $B$
  sequences. For a batch, the sum runs over every position of every sequence.

  ## Return

  A float array of shape $(V, d)$.

  ## Edge cases

  - A token may occur any number of times, and nothing is averaged.
  - A token that never occurs has a row of zeros.
  - Id 0 is an ordinary token. It does not stand for padding here.

function: embedding_backward

starter: |
  import numpy as np


  def embedding_backward(tokens, G, vocab_size):
      """Return the gradient (vocab_size, d) in the table E, given the gradient G in E[tokens]."""
      raise NotImplementedError

solution: |
  import numpy as np


  def embedding_backward(tokens, G, vocab_size):
      gradient = np.zeros((vocab_size, G.shape[-1]))
      np.add.at(gradient, tokens, G)
      return gradient

examples:
  - call: embedding_backward(np.array([2, 0]), np.array([[1.0, 2.0], [3.0, 4.0]]), 4)
    note: The first position's gradient goes to row 2, and the second's to row 0. Tokens 1 and 3 do
      not occur.
  - call: |
      embedding_backward(np.array([1, 0, 1]), np.array([[1.0, 2.0], [3.0, 4.0], [0.5, -1.0]]), 2)
    note: Token 1 occurs twice, so its row is $(1 + 0.5, \; 2 - 1) = (1.5, 1)$.
  - call: embedding_backward(np.array([[0, 1], [1, 1]]), np.array([[[1.0], [2.0]], [[3.0], [4.0]]]), 2)
    note: In a batch of two sequences, token 1 occurs three times and collects $2 + 3 + 4 = 9$.

tests:
  - name: every token is different
    sizes: [1, 4, 12]
    generate: |
      def case(rng, size):
          return rng.permutation(size), rng.normal(size=(size, size // 4 + 2)), size
  - name: repeated tokens
    sizes: [3, 8, 20, 100]
    smallest: 2
    generate: |
      def case(rng, size):
          vocab_size = size // 3 + 1
          return rng.integers(0, vocab_size, size), rng.normal(size=(size, 2)), vocab_size
  - name: one token throughout
    sizes: [2, 15]
    generate: |
      def case(rng, size):
          return np.full(size, rng.integers(0, 3)), rng.normal(size=(size, 1)), 3
  - name: tokens that never occur
    sizes: [2, 10]
    generate: |
      def case(rng, size):
          return rng.integers(1, size + 1, size), rng.normal(size=(size, 2)), size + 2
  - name: a batch of sequences
    sizes: [1, 3, 8]
    generate: |
      def case(rng, size):
          shape, vocab_size = (2, size + 1), size + 2
          return rng.integers(0, vocab_size, shape), rng.normal(size=(*shape, 2)), vocab_size

hints:
  - The forward pass gathers rows from the table. The backward pass scatters rows back into it, and
    adds wherever several land in the same place.
  - Check your method on a repeated token. Indexing with an array and then using `+=` writes to
    each row only once, however often it is named.
  - Start from a table of zeros. Visit every position, in a loop or with the `at` method of a NumPy
    ufunc, and add its row of the upstream gradient to the row that its token names.

mistakes:
  - id: repeats-overwritten
    replace:
      np.add.at(gradient, tokens, G): gradient[tokens] += G
    message: When a token is repeated, only its last position counts.
    hints:
      - What does `a[[0, 0]] += 1` do to `a[0]`? Try it.
      - Each write to a row replaces the one before. That holds for `=`, and also for `+=` with an
        array of indices, which reads all the rows before it writes any.
      - Add one position at a time, or use an operation that accumulates, such as `np.add.at`.
  - id: first-occurrence-only
    replace:
      np.add.at(gradient, tokens, G): gradient[np.flip(tokens)] = np.flip(G, range(tokens.ndim))
    message: When a token is repeated, only its first position counts.
    hints:
      - Through how many positions does a repeated token's row affect the loss?
      - Your search for each token stops at its first match.
      - Add up the gradients at all the positions that hold the token.
  - id: repeats-averaged
    replace:
      return gradient: |-
        counts = np.bincount(tokens.ravel(), minlength=len(gradient))
            return gradient / np.maximum(counts, 1)[:, None]
    message: A repeated token receives the mean of its positions' gradients, not their sum.
    hints:
      - If a word appears twice as often, does its vector matter more to the loss?
      - The chain rule adds the effects along every path, and divides by nothing.
      - Leave each row's total as it is.
  - id: table-too-short
    replace:
      (vocab_size, G: (tokens.max() + 1, G
    message: Your table ends at the largest token that occurs, so it can have too few rows.
    hints:
      - Could you subtract your result from the table if the last word were not in this batch?
      - The number of rows is taken from the tokens, which need not cover the vocabulary.
      - Give the result one row for every id in the vocabulary.
  - id: unused-rows-removed
    replace:
      return gradient: return gradient[np.unique(tokens)]
    message: Your result has rows only for the tokens that occur.
    hints:
      - In your result, which row belongs to token 2?
      - Leaving out a row moves all the later ones, so ids no longer match rows.
      - Keep a row of zeros for each token that is absent.
  - id: batches-overwritten
    replace:
      np.add.at(gradient, tokens, G): |-
        for ids, rows in zip(tokens, G):
                gradient[ids] += rows
    message: One sequence works, but in a batch a token that is repeated within a sequence counts
      only once.
    hints:
      - For a batch, does each turn of your loop handle one token or several?
      - Adding with an array of indices writes to each row once, however often it is named.
      - Flatten the batch into one list of positions before you accumulate.
  - id: width-from-second-axis
    replace:
      G.shape[-1]: G.shape[1]
    message: One sequence works, but for a batch your table's width is the length of a sequence.
    hints:
      - What is `G.shape[1]` when `G` has the shape $(B, n, d)$?
      - The vectors lie along axis 1 only when there is no batch axis.
      - Read the width from the last axis.

alternatives:
  - |
    import numpy as np

    def embedding_backward(tokens, G, vocab_size):
        one_hot = np.eye(vocab_size)[tokens.ravel()]
        return one_hot.T @ G.reshape(tokens.size, -1)
  - |
    import numpy as np

    def embedding_backward(tokens, G, vocab_size):
        return np.array([G[tokens == token].sum(axis=0) for token in range(vocab_size)])

explanation: |
  A lookup is a dense layer in disguise. If $A$ has a one-hot row for each position, then $Y = AE$,
  and the gradient in the weights is $A^\top G$ as for any dense layer. Nearly all of $A$ is zero,
  so it is far cheaper to add each row of $G$ straight into its place.

  The trap is that `gradient[tokens] += G` looks as if it does so. NumPy reads the named rows, adds
  `G` to that copy, and writes the rows back, so the last write to a repeated row wins. `np.add.at`
  performs the additions one after another. The wrong version raises no error and still trains,
  only less well, which is why a gradient check should include a repeated token.

in_libraries: |
  In PyTorch, `F.embedding(tokens, E).backward(G)` puts this gradient in `E.grad`, and `index_add_`
  does the work of `np.add.at`. With `padding_idx=0`, row 0 receives no gradient, and with
  `sparse=True` only the rows that were used are stored.

follow_ups:
  - question: >-
      With 50,000 words and a batch of 512 tokens, at most what share of the rows is not zero? How
      could an optimiser make use of that?
    answer: >-
      At most 512 of 50,000, which is about 1%. An optimiser can store and update those rows alone.
      That is exact for plain gradient descent, but momentum or weight decay would have moved the
      other rows too.
  - question: >-
      Many language models use the same table again in their output layer. What is its gradient
      then?
    answer: >-
      The sum of the gradients from its two uses. The output layer scores every word, so its share
      reaches every row, and the total is no longer sparse.
