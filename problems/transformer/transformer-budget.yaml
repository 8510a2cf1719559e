title: What a transformer costs
difficulty: medium
topic: Transformers
module: Sequence models
track: The modern transformer
order: 906
give_up: true

statement: |
  ## Goal

  Before you train or serve a model, you need to know whether it fits. Derive its size, its
  arithmetic and its cache, then write
  `transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes)`.

  | Symbol | In code | Meaning |
  | --- | --- | --- |
  | $V$ | `vocab` | The size of the vocabulary |
  | $d$ | `d` | The width of a token's vector |
  | $L$ | `layers` | The number of blocks |
  | $h$ | `heads` | Query heads, each of width $d / h$ |
  | $g$ | `kv_heads` | Key heads, and also value heads, of that same width |
  | $f$ | `d_ff` | The hidden width of the feed-forward layer |
  | | `tied` | Whether the output layer reuses the embedding table |
  | $T$ | `tokens` | The length of one sequence |
  | $b$ | `value_bytes` | The bytes in one cached number |

  `tied` is a bool. The rest are positive integers, where $h$ divides $d$ and $g$ divides $h$.

  ## The model

  There are no biases, and positions are rotary, so they need no parameters.

  1. An **embedding table** holds a vector of width $d$ for each token of the vocabulary.
  2. Each **block** has:
     - grouped-query attention, with four matrices. Those for the queries and the output map width
       $d$ to $d$. Those for the keys and the values map width $d$ to $g$ heads.
     - a SwiGLU layer, with two matrices from width $d$ to $f$, and one back.
     - two RMS norms, each with $d$ gains.
  3. One **final RMS norm** follows the last block.
  4. The **output layer** is a matrix from width $d$ to $V$ logits.

  ## What to count

  **Parameters.** Every learned number, once.

  **FLOPs.** The floating-point operations of one forward pass, which gives logits for all $T$
  tokens. Count only matrix products: an $m \times k$ matrix times a $k \times n$ one costs $2mkn$,
  as each term needs a multiplication and an addition. Looking up an embedding is free. Besides the
  products with weights, each query head multiplies its queries by the keys, and its attention
  weights by the values. Count those two in full, with no saving for the causal mask.

  **Cache.** To generate text without repeating work, every block keeps the keys and the values of
  all $T$ tokens. Count their bytes.

  ## Return

  The tuple `(parameters, flops, cache_bytes)`, as exact whole numbers.

function: transformer_budget
tolerance:
  relative: 1e-14

starter: |
  def transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes):
      """Return (parameters, flops, cache_bytes)."""
      raise NotImplementedError

solution: |
  def transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes):
      kv_width = kv_heads * (d // heads)
      attention = 2 * d * d + 2 * d * kv_width
      feed_forward = 3 * d * d_ff
      matrices = layers * (attention + feed_forward)
      gains = (2 * layers + 1) * d
      tables = 1 if tied else 2
      parameters = matrices + gains + tables * vocab * d

      weight_flops = 2 * tokens * (matrices + vocab * d)
      attention_flops = 4 * layers * tokens**2 * d
      cache_bytes = 2 * layers * tokens * kv_width * value_bytes
      return parameters, weight_flops + attention_flops, cache_bytes

setup: |
  def draw_model(rng, size, group, tied):
      kv_heads, head_width, d_ff, tokens = (int(v) for v in rng.integers(2, 6, 4))
      heads = group * kv_heads
      value_bytes = int(rng.choice([1, 4]))
      return 10 * size, heads * head_width, size, heads, kv_heads, d_ff, tied, tokens, value_bytes

examples:
  - call: transformer_budget(10, 4, 1, 2, 1, 8, False, 3, 2)
    note: Attention has 48 parameters, SwiGLU 96, the norms 12 and the two tables 80. Products with
      weights cost 1,104 FLOPs, and the other two cost 144. The cache holds 12 numbers.
  - call: transformer_budget(10, 4, 1, 2, 1, 8, True, 3, 2)
    note: Tying saves 40 parameters, but the logits must still be computed.
  - call: transformer_budget(32000, 4096, 32, 32, 32, 11008, False, 4096, 2)
    note: These are the sizes of Llama 2 7B. One full sequence needs 2 GiB of cache.

tests:
  - name: as many key heads as query heads
    sizes: [1, 3, 12]
    generate: |
      def case(rng, size):
          return draw_model(rng, size, 1, False)
  - name: grouped queries
    sizes: [1, 2, 7]
    generate: |
      def case(rng, size):
          return draw_model(rng, size, size + 1, False)
  - name: tied embeddings
    sizes: [1, 5]
    generate: |
      def case(rng, size):
          return draw_model(rng, size, 2, True)
  - name: one key head and one token
    call: transformer_budget(7, 6, 2, 3, 1, 5, True, 1, 2)
  - name: a large model, counted exactly
    call: transformer_budget(32000, 8192, 80, 64, 8, 28672, False, 2048, 2)

hints:
  - A matrix from width $k$ to width $n$ has $kn$ parameters, and costs two FLOPs for each of them for
    each token.
  - Keys and values have a total width of $gd / h$. That narrows two matrices and the cache, but every
    query head still has its own $T \times T$ table of scores.
  - Count the matrices of one block. For the parameters, add the gains and one or two tables. For
    the FLOPs, add the output layer and the products that use no weights.

mistakes:
  - id: ignored-groups
    replace:
      kv_heads * (d // heads): d
    message: Your keys and values have the full width $d$, however few heads they have.
  - id: two-feed-forward-matrices
    replace:
      3 * d * d_ff: 2 * d * d_ff
    message: Your feed-forward layer has two matrices. SwiGLU has a third, for the gate.
  - id: missing-final-norm
    replace:
      (2 * layers + 1): 2 * layers
    message: Your parameter count is short by $d$. Is the final norm there?
  - id: ignored-tying
    replace:
      1 if tied else 2: '2'
    message: Your code counts the output layer's parameters even when they are the embedding table's.
  - id: lookup-as-product
    replace:
      (matrices + vocab * d): (matrices + tables * vocab * d)
    message: Without tying, your FLOPs include two tables. Looking up an embedding is free.
  - id: free-tied-output
    replace:
      (matrices + vocab * d): (matrices + (tables - 1) * vocab * d)
    message: With tying, your FLOPs leave out the output layer. Its weights are shared, but the
      product is still computed.
  - id: missing-attention-products
    replace:
      weight_flops + attention_flops: weight_flops
    message: Your FLOPs cover the weights, but not the two products that grow with $T^2$.
  - id: half-of-attention
    replace:
      4 * layers: 2 * layers
    message: Your term in $T^2$ is half of what it should be. There are two products, each counted in
      full at two FLOPs a term.
  - id: grouped-attention-products
    replace:
      tokens**2 * d: tokens**2 * kv_width
    message: Your term in $T^2$ counts the key heads. Every query head computes its own scores.
  - id: keys-only
    replace:
      cache_bytes = 2 *: cache_bytes =
    message: Your cache is half the right size. It holds both keys and values.

alternatives:
  - |
    def transformer_budget(vocab, d, layers, heads, kv_heads, d_ff, tied, tokens, value_bytes):
        head = d // heads
        kv = head * kv_heads
        shapes = [(d, d), (d, kv), (d, kv), (d, d), (d, d_ff), (d, d_ff), (d_ff, d)] * layers
        shapes.append((d, vocab))
        size = sum(k * n for k, n in shapes) + 2 * d * layers + d
        if not tied:
            size += vocab * d
        shapes += [(head, tokens), (tokens, head)] * heads * layers
        flops = sum(2 * tokens * k * n for k, n in shapes)
        return size, flops, (kv + kv) * tokens * layers * value_bytes
  - |
    def transformer_budget(V, d, L, h, g, f, tied, T, b):
        block = 2 * d**2 * (1 + g / h) + 3 * d * f
        size = L * (block + 2 * d) + d + (2 - tied) * V * d
        flops = 2 * T * (L * (block + 2 * T * d) + V * d)
        return round(size), round(flops), round(2 * L * T * b * d * g / h)

explanation: |
  Nearly every parameter of a large model sits in a matrix, and meets each token in one
  multiplication and one addition. So a forward pass costs about two FLOPs per parameter per token.

  The products without weights add $4Td$ per token in each block. In the third example they are 14%
  of the total, and their share grows with $T$. Fewer key heads leave those products as they were.
  Their main benefit is a smaller cache, which is paid for again by every sequence being served.

in_libraries: |
  In PyTorch, `sum(p.numel() for p in model.parameters())` counts a tied matrix once, although
  `state_dict()` lists it under both names. `torch.utils.flop_counter.FlopCounterMode` counts matrix
  products as we do, at $2mkn$, and ignores element-wise work. On a CPU it can miss the products
  inside `F.scaled_dot_product_attention`.

follow_ups:
  - question: Why is training said to cost six FLOPs per parameter per token?
    answer: The backward pass needs two products for each forward one, for the gradients of the input
      and of the weights. Each is as large as the forward product, which makes $2 + 4$.
  - question: How does the cache of the third example change with 8 key heads?
    answer: It falls to a quarter, 512 MiB, so four times as many sequences fit in the same memory.

symbols:
  - {name: d, domain: count}
  - {name: h, spellings: [heads], domain: count}
  - {name: g, spellings: [kv_heads], domain: count}
  - {name: f, spellings: [d_ff], domain: count}
  - {name: L, spellings: [layers], domain: count}
  - {name: T, spellings: [tokens], domain: count}
  - {name: b, spellings: [value_bytes], domain: count}

steps:
  - id: block
    title: The parameters of one block
    prompt: Count the parameters of one block, with its norms, in terms of $d$, $h$, $g$ and $f$.
    answer: 2 * d^2 + 2 * d^2 * g / h + 3 * d * f + 2 * d
    hints:
      - There are seven matrices and two vectors. The keys have a total width of $gd / h$.
    mistakes:
      - id: ignored-groups
        answer: 4 * d^2 + 3 * d * f + 2 * d
        message: That holds only when $g = h$. The matrices for keys and values are narrower.
      - id: missing-norms
        answer: 2 * d^2 + 2 * d^2 * g / h + 3 * d * f
        message: The matrices are right, but the norms' gains are missing.
  - id: attention
    title: The products without weights
    prompt: In one block, how many FLOPs do the two products without weights cost, over all the query
      heads? Use $T$ and $d$.
    answer: 4 * T^2 * d
    hints:
      - One head's scores are a $T \times d/h$ matrix times a $d/h \times T$ one.
    mistakes:
      - id: half-of-attention
        answer: 2 * T^2 * d
        message: That is the cost of one of the two products.
  - id: cache
    title: The cache
    prompt: How many bytes does the cache of the whole model hold? Use $L$, $T$, $d$, $g$, $h$ and $b$.
    answer: 2 * L * T * g * d * b / h
    hints:
      - Each block keeps $g$ keys and $g$ values for each token.
