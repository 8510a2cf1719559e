title: Datasets and padded batches
difficulty: medium
topic: Tensors
module: PyTorch
track: PyTorch in practice
order: 804
give_up: true
packages: [torch]

statement: |
  ## Goal

  Feed text to a language model: cut a stream of tokens into pieces, and join pieces of different
  lengths into one batch.

  ## Background

  PyTorch splits the loading of data into three jobs.

  | Piece | Its job |
  | --- | --- |
  | A **dataset** | Says how many samples there are, with `__len__`, and gives sample `i`, with `__getitem__` |
  | A **collate function** | Turns a list of samples into one batch |
  | A `DataLoader` | Chooses the indices, fetches those samples and collates them |

  You write the first two, and `DataLoader(dataset, batch_size=8, collate_fn=...)` does the rest.

  A language model predicts each token from those before it. So the piece `[5, 6, 7]` has the inputs
  `[5, 6]` and the targets `[6, 7]`. Short rows are padded. A padded **input** must be a real token
  id, since the model looks it up. A padded **target** is $-100$, which `F.cross_entropy` ignores.

starter: |
  import torch
  from torch.utils.data import Dataset


  class Pieces(Dataset):
      """Cuts a stream of tokens into pieces that each give up to `context` predictions."""

      def __init__(self, tokens, context):
          raise NotImplementedError

      def __len__(self):
          raise NotImplementedError

      def __getitem__(self, i):
          raise NotImplementedError


  def collate(pieces, pad_id):
      """Return (inputs, targets, mask), each of shape (n, longest piece - 1)."""
      raise NotImplementedError

solution: |
  import torch
  from torch.nn.utils.rnn import pad_sequence
  from torch.utils.data import Dataset

  IGNORED = -100


  class Pieces(Dataset):
      def __init__(self, tokens, context):
          self.tokens = tokens
          self.context = context
          self.starts = range(0, len(tokens) - 1, context)

      def __len__(self):
          return len(self.starts)

      def __getitem__(self, i):
          start = self.starts[i]
          return self.tokens[start : start + self.context + 1]


  def collate(pieces, pad_id):
      heads = [piece[:-1] for piece in pieces]
      tails = [piece[1:] for piece in pieces]
      inputs = pad_sequence(heads, batch_first=True, padding_value=pad_id)
      targets = pad_sequence(tails, batch_first=True, padding_value=IGNORED)
      mask = targets != IGNORED
      return inputs, targets, mask

setup: |
  def samples(dataset):
      return [dataset[i] for i in range(len(dataset))]

  def draw_pieces(rng, size):
      lengths = [2, *rng.permutation(size) + 3]
      return [torch.tensor(rng.integers(2, 10, length)) for length in lengths]

parts:
  - id: dataset
    title: The dataset
    function: Pieces
    statement: |
      Write the class `Pieces(tokens, context)`. `tokens` is a 1-D int64 tensor with at least one
      entry, and `context` is an int $c \ge 1$. Sample $i$ is the tensor of up to $c + 1$ tokens that
      starts at position $i \cdot c$. So each piece starts on the token that ended the one before,
      and every token but the first is a target exactly once.

      Keep a short last piece, provided that it has at least two tokens. A stream of one token has no
      pieces. You are asked only for indices from 0 to `len(dataset) - 1`, in any order.
    examples:
      - call: samples(Pieces(torch.tensor([1, 2, 3, 4, 5, 6]), 2))
        note: The pieces start at positions 0, 2 and 4, and the last is short. The helper `samples`
          lists `dataset[i]` for each index.
      - call: len(Pieces(torch.tensor([1, 2, 3, 4, 5]), 2))
        note: A third piece would hold only the 5, with nothing to predict.
    tests:
      - name: every piece is full
        sizes: [1, 2, 4]
        call: samples(Pieces(tokens, context))
        generate: |
          def case(rng, size):
              return {"tokens": torch.tensor(rng.integers(0, 50, size * size + 1)), "context": size}
      - name: a short last piece
        sizes: [1, 2, 3, 6]
        call: samples(Pieces(tokens, context))
        generate: |
          def case(rng, size):
              return {"tokens": torch.tensor(rng.integers(0, 50, 4 * size - 2 + size % 3)), "context": 4}
      - name: out of order, and twice
        sizes: [2]
        call: data = Pieces(tokens, 3); data[2]; data[0]; data[2]
        generate: |
          def case(rng, size):
              return {"tokens": torch.tensor(rng.integers(0, 50, size + 9))}
      - name: a stream of one token
        call: len(Pieces(torch.tensor([7]), 3))
    hints:
      - Count the predictions and not the tokens. A stream has one fewer of them.
      - Each piece makes up to $c$ predictions, so the number of pieces is a division rounded up.
      - Store the stream, and slice it when a sample is asked for. A slice that runs past the end
        stops there.
    mistakes:
      - id: last-piece-dropped
        replace:
          len(tokens) - 1,: len(tokens) - context,
        message: A short last piece is dropped, so the end of the stream is never learned.
      - id: piece-with-no-target
        replace:
          len(tokens) - 1,: len(tokens),
        message: Your dataset can end with a piece of one token, which has nothing to predict.
        hints:
          - How many predictions does a stream of five tokens hold?
          - The last token is a target, but never an input.
          - Count the pieces from one less than the stream's length.
      - id: piece-too-short
        replace:
          self.context + 1: self.context
        message: Your full pieces have `context` tokens. They need one more, as the last input's target.

  - id: collate
    title: The collate function
    points: 2
    function: collate
    rules: [keep-inputs]
    statement: |
      Write `collate(pieces, pad_id)`. `pieces` is a list of $n \ge 1$ int64 tensors, each 1-D with
      at least two tokens, none negative. Leave them unchanged. Return a tuple of three tensors of
      shape $(n, t)$, where $t$ is one less than the longest piece's length. Rows keep the order of
      the list, and are padded on the right.

      | Result | dtype | A row holds | Padded with |
      | --- | --- | --- | --- |
      | `inputs` | `torch.int64` | The piece without its last token | `pad_id` |
      | `targets` | `torch.int64` | The piece without its first token | $-100$ |
      | `mask` | `torch.bool` | `True` for each real input | `False` |

      Many models pad with a token that also occurs in text, so **`pad_id` may appear inside a piece**.
    examples:
      - call: collate([torch.tensor([5, 6]), torch.tensor([7, 0, 8, 9])], 0)
        note: The first row has one real input, 5, whose target is 6. In the second row the 0 is a
          real token, so the mask is `True` there.
    tests:
      - name: pieces of different lengths
        sizes: [1, 2, 6]
        generate: |
          def case(rng, size):
              return draw_pieces(rng, size), size % 2
      - name: the padding token occurs in the text
        sizes: [1, 3]
        generate: |
          def case(rng, size):
              pieces = draw_pieces(rng, size)
              return pieces, int(pieces[1][1])
      - name: a batch of one piece
        sizes: [1, 4]
        generate: |
          def case(rng, size):
              return [torch.tensor(rng.integers(1, 10, size + 1))], 0
      - name: the dtypes
        sizes: [2]
        call: '[str(each.dtype) for each in collate(pieces, 0)]'
        generate: |
          def case(rng, size):
              return {"pieces": draw_pieces(rng, size)}
    hints:
      - Split each piece into inputs and targets first, and pad afterwards.
      - A token's value cannot tell you whether it is padding. Its row's length can.
      - Start from tensors full of padding and copy each row in, or use `pad_sequence` from
        `torch.nn.utils.rnn` with `batch_first=True`.
    mistakes:
      - id: mask-from-values
        replace:
          targets != IGNORED: inputs != pad_id
        message: Your mask hides every input that equals `pad_id`, even where it is a real token.
        hints:
          - In the example, is the 0 in the second row padding?
          - The same id can be text in one place and padding in another.
          - Make the mask from the lengths, or from the targets.
      - id: padded-before-shifting
        replace:
          pad_sequence(heads, batch_first=True, padding_value=pad_id): pad_sequence(pieces, batch_first=True, padding_value=pad_id)[:, :-1]
        message: A short piece's last token is left among its inputs. Did you pad first, and then cut
          off the last column?
      - id: targets-padded-with-token
        replace:
          return inputs, targets, mask: return inputs, targets.masked_fill(~mask, pad_id), mask
        message: Your targets are padded with `pad_id`, so the model would be trained to predict padding.
      - id: time-first
        replace:
          batch_first=True: batch_first=False
        message: Your results have shape $(t, n)$. That is the default of `pad_sequence`, and this
          exercise puts the batch first.
      - id: pad-id-ignored
        replace:
          padding_value=pad_id: padding_value=0
        message: Your inputs are padded with 0, whatever `pad_id` is.
      - id: float-tokens
        replace:
          return inputs, targets, mask: return inputs.float(), targets.float(), mask
        message: The numbers are right, but they are floats, which an embedding cannot look up.
          `torch.zeros` and `torch.ones` make floats unless you give a `dtype`.

alternatives:
  - |
    import math
    import torch

    class Pieces(torch.utils.data.Dataset):
        def __init__(self, tokens, context):
            self.stream, self.c = tokens, context

        def __len__(self):
            return math.ceil((len(self.stream) - 1) / self.c)

        def __getitem__(self, i):
            return self.stream[i * self.c : (i + 1) * self.c + 1]

    def collate(pieces, pad_id):
        shape = len(pieces), max(map(len, pieces)) - 1
        inputs, targets = torch.full(shape, pad_id), torch.full(shape, -100)
        mask = torch.zeros(shape, dtype=torch.bool)
        for row, piece in enumerate(pieces):
            k = len(piece) - 1
            inputs[row, :k], targets[row, :k], mask[row, :k] = piece[:k], piece[1:], True
        return inputs, targets, mask
  - |
    import torch
    import torch.nn.functional as F

    class Pieces:
        def __init__(self, tokens, context):
            cuts = [tokens[s : s + context + 1] for s in range(0, len(tokens), context)]
            self.items = [cut.clone() for cut in cuts if len(cut) > 1]

        def __len__(self):
            return len(self.items)

        def __getitem__(self, i):
            return self.items[i]

    def collate(pieces, pad_id):
        lengths = torch.tensor([len(p) for p in pieces])
        longest = int(lengths.max())
        table = torch.stack([F.pad(p, (0, longest - len(p))) for p in pieces])
        mask = torch.arange(1, longest) < lengths[:, None]
        return torch.where(mask, table[:, :-1], pad_id), torch.where(mask, table[:, 1:], -100), mask

explanation: |
  A piece may start anywhere before the last token, so `range(0, len(tokens) - 1, context)` lists
  the starts, and its length is the dataset's. A slice is a view of the stream, so nothing is copied
  until a batch is made.

  The collate function shifts before it pads, which keeps the three results aligned. No token is
  $-100$, so the targets show exactly where the padding is. To give it to a loader, fix its second
  argument: `collate_fn=functools.partial(collate, pad_id=0)`.

in_libraries: |
  A `DataLoader`'s default collate function stacks tensors, and raises an error when their lengths
  differ. `pad_sequence` pads with 0 and puts time first, unless told otherwise. The default
  `ignore_index` of `F.cross_entropy` is $-100$.

follow_ups:
  - question: Why pad each batch to its own longest piece, and not to the longest in the dataset?
    answer: Padding costs as much to compute as text. Putting pieces of similar length in the same
      batch saves still more.
  - question: Does a causal model need the mask in its attention, when padding is on the right?
    answer: No. A real token attends only to itself and to earlier positions, which are all real.
      The outputs at the padding are meaningless, but their targets are ignored.
