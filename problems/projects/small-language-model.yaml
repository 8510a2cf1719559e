title: A small language model
difficulty: hard
topic: Attention
module: Projects
track: Projects
order: 1202
give_up: true
packages: [torch]
limits:
  cpu_seconds: 10

statement: |
  ## Goal

  Build every piece between a text and a model that continues it: the tokeniser, the batches, the
  transformer, its training and its generation. Each part uses the code of the parts before it, so
  keep all of it in the editor.

  ## The parameters

  The model has width $d$, one attention head, and no biases. Its parameters are a dict of float64
  tensors. Your own calls can make one with `new_parameters(vocabulary, positions, d, blocks)`.

  | Entry | Shape | Meaning |
  | --- | --- | --- |
  | `params["tokens"]` | $(V, d)$ | A row for each token |
  | `params["positions"]` | $(T_{\max}, d)$ | A row for each position |
  | `params["blocks"]` | list | A dict `p` for each block, in order |
  | `p["q"]`, `p["k"]`, `p["v"]`, `p["out"]` | $(d, d)$ | The attention's matrices |
  | `p["up"]`, `p["down"]` | $(d, 2d)$, $(2d, d)$ | The MLP's matrices |

  Matrices multiply from the right, as in `x @ p["q"]`. To **normalise** is to divide by
  $\sqrt{\operatorname{mean}(x^2) + 10^{-6}}$ along the last axis, with no gain.

starter: |
  import torch
  import torch.nn.functional as F


  def learn_merges(text, count):
      raise NotImplementedError


  def bpe_encode(text, merges):
      raise NotImplementedError


  def bpe_decode(ids, merges):
      raise NotImplementedError


  def shifted_batch(ids, starts, length):
      raise NotImplementedError


  def prenorm_block(x, p, past=None):
      raise NotImplementedError


  def language_model(ids, params, past=None):
      raise NotImplementedError


  def train_language_model(ids, params, schedule, length, learning_rate):
      raise NotImplementedError


  def continue_tokens(prompt, params, count):
      raise NotImplementedError

solution: |
  from collections import Counter

  import torch
  import torch.nn.functional as F


  def merged(ids, pair, token):
      result = []
      for each in ids:
          if result and (result[-1], each) == tuple(pair):
              result[-1] = token
          else:
              result.append(each)
      return result


  def learn_merges(text, count):
      ids, merges = list(text.encode()), []
      while len(merges) < count and ids[1:]:
          counts = Counter(zip(ids, ids[1:]))
          pair = max(sorted(counts), key=counts.get)
          ids = merged(ids, pair, 256 + len(merges))
          merges.append(pair)
      return merges


  def bpe_encode(text, merges):
      ids = list(text.encode())
      for token, pair in enumerate(merges, 256):
          ids = merged(ids, pair, token)
      return ids


  def bpe_decode(ids, merges):
      pieces = [bytes([byte]) for byte in range(256)]
      for left, right in merges:
          pieces.append(pieces[left] + pieces[right])
      return b"".join(pieces[each] for each in ids).decode(errors="replace")


  def shifted_batch(ids, starts, length):
      places = torch.tensor(starts)[:, None] + torch.arange(length)
      return ids[places], ids[places + 1]


  def normalised(x):
      return x / torch.sqrt(x.square().mean(-1, keepdim=True) + 1e-6)


  def prenorm_block(x, p, past=None):
      h = normalised(x)
      Q, K, V = h @ p["q"], h @ p["k"], h @ p["v"]
      if past is not None:
          K, V = torch.cat([past[0], K], 1), torch.cat([past[1], V], 1)
      _, new, d = x.shape
      visible = torch.ones(new, K.shape[1]).tril(K.shape[1] - new).bool()
      scores = (Q @ K.mT / d**0.5).masked_fill(~visible, -torch.inf)
      x = x + scores.softmax(-1) @ V @ p["out"]
      return x + F.relu(normalised(x) @ p["up"]) @ p["down"], (K, V)


  def language_model(ids, params, past=None):
      seen = past[0][0].shape[1] if past else 0
      x = params["tokens"][ids] + params["positions"][seen : seen + ids.shape[1]]
      caches = []
      for number, p in enumerate(params["blocks"]):
          x, cache = prenorm_block(x, p, past[number] if past else None)
          caches.append(cache)
      return normalised(x) @ params["tokens"].T, caches


  def train_language_model(ids, params, schedule, length, learning_rate):
      weights = [params["tokens"], params["positions"]]
      weights += [w for p in params["blocks"] for w in p.values()]
      optimiser = torch.optim.Adam([w.requires_grad_() for w in weights], learning_rate)
      losses = []
      for starts in schedule:
          inputs, targets = shifted_batch(ids, starts, length)
          logits, _ = language_model(inputs, params)
          loss = F.cross_entropy(logits.flatten(end_dim=1), targets.flatten())
          optimiser.zero_grad()
          loss.backward()
          optimiser.step()
          losses.append(loss.item())
      return losses


  @torch.no_grad()
  def continue_tokens(prompt, params, count):
      ids, unread, past = list(prompt), prompt, None
      for _ in range(count):
          logits, past = language_model(torch.tensor([unread]), params, past)
          unread = [int(logits[0, -1].argmax())]
          ids += unread
      return ids

setup: |
  def new_parameters(vocabulary, positions, d, blocks, seed=0):
      """Random parameters in float64, the same for the same arguments."""
      rng = np.random.default_rng(seed)
      def draw(rows, columns, spread=1):
          return torch.tensor(rng.normal(0, spread / d**0.5, (rows, columns)))
      shapes = {"q": (d, d), "k": (d, d), "v": (d, d), "out": (d, d), "up": (d, 2 * d), "down": (2 * d, d)}
      return {
          "tokens": draw(vocabulary, d),
          "positions": draw(positions, d, 2),
          "blocks": [{name: draw(*shape) for name, shape in shapes.items()} for _ in range(blocks)],
      }

  def most_read_at_once(generate, prompt, params, count):
      """The most tokens that `generate` gives to `language_model` in any call after its first."""
      import inspect
      names, lengths = getattr(inspect.unwrap(generate), "__globals__", {}), []
      model = names.get("language_model")
      def watched(ids, *arguments, **keywords):
          lengths.append(np.shape(ids)[-1])
          return model(ids, *arguments, **keywords)
      names["language_model"] = watched
      try:
          generate(prompt, params, count)
      finally:
          names["language_model"] = model
      return max(lengths[1:], default=1)

parts:
  - id: merges
    title: Learn byte-pair merges
    points: 2
    function: learn_merges
    statement: |
      The tokens 0 to 255 are bytes, and a text starts as its UTF-8 bytes. A **merge** finds the most
      frequent pair of neighbouring tokens, and replaces it everywhere by a new token, going from
      left to right. The first new token is 256. Overlapping pairs are all counted, so `aaa` holds
      two, and a tie goes to the smaller pair, compared as tuples.

      Write `learn_merges(text, count)`, which returns the list of the merged pairs, in order. Stop
      after `count`, or when fewer than two tokens are left.
    examples:
      - call: learn_merges("abab", 5)
        note: '`a` is 97 and `b` is 98. Their pair occurs twice and becomes 256. The two 256s then
          merge, and one token is left.'
    tests:
      - name: random letters
        sizes: [2, 9, 40, 120]
        generate: |
          def case(rng, size):
              return "".join(rng.choice(list("abc" if size < 20 else "abc é"), size + 1)), 2 + size // 10
      - name: a run of one letter
        call: learn_merges("zzzzzab", 9)
      - name: a tie, and a letter of two bytes
        call: learn_merges("éba", 1)
      - name: no text
        call: learn_merges("", 3)
    probes:
      - learn_merges("né", 2)
      - learn_merges("üü", 1)
    hints:
      - Each round has two steps. Count the pairs, and rewrite the list of tokens.
      - '`zip(ids, ids[1:])` gives the pairs. The next part needs the rewriting too, so give it a function.'
      - When you rewrite, a token that has just been merged cannot be used again.
    mistakes:
      - id: first-of-a-tie
        replace:
          sorted(counts): counts
        message: A tie goes to the pair that appears first in the text, and not to the smaller one.
      - id: characters-for-bytes
        replace:
          list(text.encode()), []: list(map(ord, text)), []
        message: The text starts as its characters. A letter such as é is two bytes.

  - id: tokenise
    title: Encode and decode
    points: 2
    function: [bpe_encode, bpe_decode]
    statement: |
      `bpe_encode(text, merges)` applies each merge in the order in which they were learned, and
      returns the list of tokens. `bpe_decode(ids, merges)` returns the text. A model can emit bytes
      that are not valid UTF-8, so decode with `errors="replace"`.
    examples:
      - call: bpe_encode("abc ab", [(98, 99), (97, 98)])
        note: The first merge takes the `bc`, so only the last `ab` is left for the second.
      - call: bpe_decode([257, 33], [(97, 98), (256, 99)])
        note: Token 257 is 256 and `c`, and 256 is `ab`.
    tests:
      - name: encoding
        sizes: [3, 12, 60]
        call: bpe_encode(text, [(98, 99), (97, 97), (97, 98), (257, 256), (195, 169)])
        generate: |
          def case(rng, size):
              return {"text": "".join(rng.choice(["a", "b", "abc", "aaabc", "é"], size))}
      - name: decoding
        sizes: [2, 20]
        call: bpe_decode(ids, [(97, 98), (256, 99), (257, 256)])
        generate: |
          def case(rng, size):
              return {"ids": [195, 169, 258, *rng.choice([32, 256, 257], size).tolist()]}
      - name: half a character
        call: bpe_decode([97, 195], [])
    hints:
      - Encoding repeats what learning did, without the counting.
      - To decode, first build the bytes that each token stands for.
      - Join all the bytes before you turn them into text, since a character may span two tokens.
    mistakes:
      - id: decoded-token-by-token
        replace:
          b"".join(pieces[each] for each in ids).decode(errors="replace"):
            '"".join(pieces[each].decode(errors="replace") for each in ids)'
        message: Each token is decoded by itself, which breaks a character whose bytes lie in two.

  - id: batches
    title: Shifted batches
    points: 1
    function: shifted_batch
    statement: |
      At every position, the model is asked for the token that comes next. `ids` is a 1-D tensor of
      tokens, and `starts` a list of $B$ positions in it. Write `shifted_batch(ids, starts, length)`,
      which returns `(inputs, targets)`: the windows of `length` tokens that begin at each start,
      and those that begin one later. Both have shape $(B, \text{length})$, and always fit in `ids`.
    examples:
      - call: shifted_batch(torch.tensor([5, 6, 7, 8, 9]), [0, 2], 2)
        note: The targets of 5 and 6 are 6 and 7.
    tests:
      - name: random windows
        sizes: [1, 3, 8]
        generate: |
          def case(rng, size):
              starts = [size + 1, *rng.integers(0, size + 1, size).tolist()]
              return torch.tensor(rng.permutation(2 * size + 3)), starts, size + 1
    hints:
      - The targets are the inputs, moved along by one.
      - Slice a window for each start and stack them, or index with a table of positions.
    mistakes:
      - id: not-shifted
        replace:
          places + 1: places
        message: The targets equal the inputs, so the model would learn to copy.

  - id: block
    title: A pre-norm block
    points: 3
    function: prenorm_block
    statement: |
      `prenorm_block(x, p, past=None)` takes `x` of shape $(B, T, d)$. With $h$ for the normalised
      $x$, it makes $Q$, $K$ and $V$ from $h$, and then takes two steps:

      $$
      x \leftarrow x + \operatorname{softmax}\!\left(QK^\top / \sqrt{d}\right) V \, W_{\text{out}}
      $$

      $$
      x \leftarrow x + \operatorname{relu}(\operatorname{normalised}(x) \, W_{\text{up}}) \, W_{\text{down}}
      $$

      A position attends only to itself and to earlier ones. Return `(x, (K, V))`. Leave `past` until
      the last part.
    examples:
      - call: prenorm_block(torch.tensor([[[1.0, -1.0]]]).double(), new_parameters(3, 3, 2, 1)["blocks"][0])
        note: A single position attends to itself alone, so its attention gives its own $V$.
    tests:
      - name: a batch of sequences
        sizes: [1, 2, 5]
        call: prenorm_block(x, new_parameters(3, 3, x.shape[2], 1)["blocks"][0])
        generate: &sequences |
          def case(rng, size):
              shape = (1, size + 1, 2) if size < 4 else (2, size, 4)
              return {"x": torch.tensor(rng.normal(size=shape))}
      - name: the future changes nothing
        sizes: [4]
        call: |
          p = new_parameters(3, 3, x.shape[2], 1)["blocks"][0]
          later = torch.cat([x[:, :-1], x[:, -1:] + 5], 1)
          torch.allclose(prenorm_block(x, p)[0][:, :-1], prenorm_block(later, p)[0][:, :-1])
        generate: *sequences
    hints:
      - Only the input of each branch is normalised. The `x` that it is added to is left as it is.
      - '`K.mT` transposes the last two axes, and `tril` makes the mask.'
      - Fill the hidden scores with minus infinity before the softmax.
    mistakes:
      - id: not-causal
        replace:
          .masked_fill(~visible, -torch.inf): ''
        message: Every position attends to later ones too, so in training it could read its own target.
      - id: residual-normalised
        replace:
          x = x + scores: x = h + scores
        message: The attention is added to the normalised input, and not to `x` itself.
      - id: missing-epsilon
        replace:
          ' + 1e-6': ''
        message: Your normalisation leaves out the $10^{-6}$ under the root.
      - id: scores-not-scaled
        replace:
          ' / d**0.5': ''
        message: The scores are not divided by $\sqrt{d}$.

  - id: model
    title: The whole model
    points: 2
    function: language_model
    statement: |
      `language_model(ids, params, past=None)` takes tokens of shape $(B, T)$. It adds the row of
      each token to the row of its position, runs the blocks, and normalises. The embeddings are
      **tied**: the logits are the result times the transpose of `params["tokens"]`. Return the
      logits, of shape $(B, T, V)$, and a list of each block's `(K, V)`.
    examples:
      - call: language_model(torch.tensor([[2, 0]]), new_parameters(3, 4, 2, 1))[0]
        note: Each of the two positions has a logit for each of three tokens.
    tests:
      - name: two blocks
        sizes: [1, 2, 5]
        call: language_model(ids, new_parameters(5, 9, 3, 2))
        generate: &tokens |
          def case(rng, size):
              return {"ids": torch.tensor(rng.integers(0, 5, (1 + size // 4, size + 2)))}
    hints:
      - Indexing the table of tokens with `ids` gives shape $(B, T, d)$.
      - The first $T$ rows of the positions broadcast over the batch.
    mistakes:
      - id: last-norm-missing
        replace:
          normalised(x) @ params["tokens"].T: x @ params["tokens"].T
        message: The last block's output is not normalised before it becomes logits.

  - id: train
    title: Train it
    points: 3
    function: train_language_model
    statement: |
      Write `train_language_model(ids, params, schedule, length, learning_rate)`. `schedule` has a
      list of starts for each step. In a step, make that batch, take the mean cross-entropy over all
      its positions, and update every tensor of `params` in place with one `torch.optim.Adam`, at its
      default settings apart from the rate. The tensors do not yet require gradients.

      Return the list of the losses as floats, each from before its step's update. Then draw the
      plot, in which your model learns a short text.
    examples:
      - call: train_language_model(torch.tensor([0, 1, 2, 0]), new_parameters(3, 3, 4, 1), [[0], [0]], 3, 0.05)
        note: The same batch comes twice, and costs less the second time.
    tests:
      - name: a few steps
        sizes: [3, 6]
        smallest: 3
        call: |
          params = new_parameters(5, 4, 4, 2)
          train_language_model(ids, params, schedule, 3, 0.02)
          params["tokens"].detach()
        generate: |
          def case(rng, size):
              schedule = rng.integers(0, 6, (size, 2)).tolist()
              return {"ids": torch.tensor(rng.integers(0, 5, 9)), "schedule": schedule}
    hints:
      - Gather the tensors in one list, and call `requires_grad_()` on each.
      - '`F.cross_entropy` wants the classes on axis 1, so merge the batch and position axes.'
      - In each step, zero the gradients, run backward, and step.
    mistakes:
      - id: gradients-not-zeroed
        replace:
          optimiser.zero_grad(): pass
        message: The gradients of earlier steps are still there when the next ones are added.
      - id: blocks-not-trained
        replace:
          weights += [w for p in params["blocks"] for w in p.values()]: pass
        message: Only the embeddings are given to the optimiser.
    plot:
      title: Your model learns its text
      x_label: step
      y_label: cross-entropy
      caption: Guessing evenly among 256 bytes costs 5.5. The text has so few words that a hundred steps bring that close to 1.
      setup: |
        text = (
            "the cat sat on the mat. the dog sat on the log. the cat saw the dog, and the dog saw "
            "the cat. then the cat ran to the log, and the dog ran to the mat. so the cat sat down."
        )
        ids = torch.tensor(list(text.encode()))
        schedule = np.random.default_rng(0).integers(0, len(ids) - 16, (100, 8)).tolist()
      series:
        - label: training loss
          x: np.arange(100)
          y: train_language_model(ids, new_parameters(256, 16, 24, 1), schedule, 16, 0.02)

  - id: generate
    title: Generate with a cache
    points: 3
    function: continue_tokens
    rules: [keep-inputs]
    statement: |
      Earlier positions' keys and values never change, so they need computing only once. Now honour
      `past`. For a block it is the `(K, V)` of the earlier positions, which go before the new ones
      along axis 1. For the model it is the list that its last call returned. Only the new tokens
      are passed in, their positions carry on from the old, and they attend to all the old ones. The
      `(K, V)` that you return covers both.

      Then write `continue_tokens(prompt, params, count)`. It takes a list of at least one token,
      and returns a new list with `count` more, each the likeliest next token. Leave `prompt` unchanged.
      Give the model the prompt once, and after that one token at a time. There are always enough positions.
    examples:
      - call: continue_tokens([1, 2], new_parameters(9, 6, 4, 1), 3)
        note: The parameters are random, so the continuation means nothing yet.
    tests:
      - name: cached and uncached logits agree
        sizes: [1, 2, 5]
        call: |
          params = new_parameters(5, 9, 3, 2)
          _, past = language_model(ids[:, :1], params)
          middle, past = language_model(ids[:, 1:-1], params, past)
          middle
          language_model(ids[:, -1:], params, past)[0]
        generate: *tokens
      - name: continuing a prompt
        sizes: [1, 3, 6]
        call: continue_tokens(prompt, new_parameters(30, 16, 6, 1, seed), 9)
        generate: |
          def case(rng, size):
              return {"prompt": rng.integers(0, 30, size).tolist(), "seed": int(rng.integers(100))}
      - name: one token at a time
        sizes: [2]
        call: most_read_at_once(continue_tokens, prompt, new_parameters(5, len(prompt) + 3, 2, 1), 3)
        generate: |
          def case(rng, size):
              return {"prompt": rng.integers(0, 5, size).tolist()}
    hints:
      - The number of positions that came before is the length of any cached `K`.
      - The mask is no longer square. With $s$ old positions, new position $i$ sees the first $s + i + 1$.
      - Take the `argmax` of the last position's logits, and feed that token alone with the cache.
    mistakes:
      - id: positions-restart
        replace:
          '[seen : seen + ids.shape[1]]': '[: ids.shape[1]]'
        message: With a cache, the new tokens are given the positions from 0 again.
      - id: cache-not-used
        replace:
          torch.tensor([unread]), params, past): torch.tensor([ids]), params)
        message: The tokens are right, but the model reads the whole text again for each one. Give
          it only the newest token, with the cache.
      - id: mask-ignores-cache
        replace:
          .tril(K.shape[1] - new): .tril()
        message: With a cache, the mask still starts in the corner, so a new token sees only the
          first few old ones.

equivalent:
  - mutant: seen = past[0][1].shape[1] if past else 0
    reason: There are as many values as keys.

explanation: |
  The shifted targets and the causal mask work together. One pass over a window of $T$ tokens asks
  $T$ questions at once, and the mask keeps each from seeing its answer. The same mask is why a cache
  is exact: nothing that comes later can change an earlier position's keys and values.

in_libraries: |
  PyTorch has the pieces as `F.rms_norm` and `F.scaled_dot_product_attention`. With `is_causal=True`
  the attention puts its mask in the top left corner, which is wrong when there are more keys than
  queries. With a cache, pass it a mask of your own.

follow_ups:
  - question: Why do the tokens start from bytes, and not from characters?
    answer: There are only 256 bytes, and every text is made of them, so no input is ever unknown.
  - question: What do tied embeddings save?
    answer: A second matrix of $V \times d$ weights. With 50,000 tokens and a width of 768, that is
      38.4 million.
