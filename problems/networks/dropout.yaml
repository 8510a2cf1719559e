title: Dropout
difficulty: medium
topic: Regularisation
module: Layers
track: Neural networks
order: 604
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  Write `dropout(x, p, training, rng)`, which silences a random share of a layer's outputs during
  training and leaves their expected values unchanged.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x$ | `x` | any | The outputs of a layer |
  | $p$ | `p` | number | The probability that an entry is **dropped** |
  | | `training` | bool | `True` during training, `False` during evaluation |
  | | `rng` | | A NumPy random `Generator` |

  ## Background

  A unit that may vanish at any step cannot be relied on, so the network learns to spread its
  evidence over many units. That makes it harder to memorise the training set.

  Nothing is dropped during evaluation. The next layer should see inputs of the same average size
  in both modes, so training scales the survivors up to make up for the rest. This is called
  *inverted* dropout.

  ## Formula

  During training, **each entry independently** becomes

  $$
  y_i = \begin{cases}
  0 & \text{with probability } p \\
  x_i / (1 - p) & \text{with probability } 1 - p
  \end{cases}
  $$

  During evaluation, $y_i = x_i$ whatever $p$ is.

  ## Inputs

  `x` is a float array with one or more axes, and `p` is a float from 0 to 1.

  Take all your randomness from `rng`. Then generators with the same seed give the same result, and
  a second call with one generator drops different entries. You may draw from it in any way that
  you like: the tests look at the properties of the result, never at which entries were dropped.

  ## Return

  A float array with the shape of `x`. Do not change `x`.

  ## Edge cases

  During training, $p = 0$ keeps every entry as it is, and $p = 1$ gives all zeros, with no `nan`.

function: dropout

starter: |
  import numpy as np


  def dropout(x, p, training, rng):
      """Return x after inverted dropout, which drops each entry with probability p."""
      raise NotImplementedError

solution: |
  import numpy as np


  def dropout(x, p, training, rng):
      if not training:
          return x
      if p == 1:
          return np.zeros_like(x)
      kept = rng.random(x.shape) >= p
      return x * kept / (1 - p)

examples:
  - call: dropout(np.array([1.0, -2.0, 3.0]), 0.25, False, np.random.default_rng(0))
    note: During evaluation nothing is dropped and nothing is scaled.
  - call: |
      y = dropout(np.full(1000, 3.0), 0.25, True, np.random.default_rng(0))
      np.min(y), np.max(y)
    note: A dropped entry is 0, and a survivor is $3 / (1 - 0.25) = 4$.
  - call: |
      y = dropout(np.ones(10_000), 0.3, True, np.random.default_rng(0))
      np.mean(np.equal(y, 0)).round(1)
    note: About 3,000 of the 10,000 entries are dropped, so the share rounds to 0.3.

# No result depends on which entries were dropped, so any use of the generator passes, and is
# diagnosed alike when it is wrong. Each tolerance on a share is over six standard deviations.
tests:
  - name: evaluation changes nothing
    sizes: [2, 9]
    call: dropout(x, p, False, np.random.default_rng(0))
    generate: |
      def case(rng, size):
          return {"x": rng.normal(size=(size, 2)), "p": 1.0 if size == 2 else rng.uniform(0.1, 0.9)}
  - name: p is 0
    sizes: [12]
    call: dropout(x, 0.0, True, np.random.default_rng(0))
    generate: &vector |
      def case(rng, size):
          return {"x": rng.normal(size=size)}
  - name: p is 1
    sizes: [12]
    call: dropout(x, 1.0, True, np.random.default_rng(0))
    generate: *vector
  - name: the input keeps its shape and its values
    sizes: [5]
    call: np.shape(dropout(x, 0.4, True, np.random.default_rng(0)))
    generate: |
      def case(rng, size):
          return {"x": rng.normal(size=(size, 1, 2))}
  - name: each entry is dropped or scaled up
    sizes: [1, 2, 3]
    call: |
      x = np.linspace(-2, 3, 600).reshape(shape)
      y = dropout(x.copy(), p, True, np.random.default_rng(0))
      factors = np.unique((y / x).round(6))
      {"different factors": len(factors), "least": factors[0], "greatest": factors[-1]}
    generate: |
      def case(rng, size):
          shape = [(1, 2, 300), (600,), (2, 300)][size % 3]
          return {"shape": shape, "p": int(rng.integers(10, 45) + 45 * (size % 2)) / 100}
  - name: the share that is dropped
    sizes: [1, 2]
    tolerance:
      absolute: 0.05
    call: |
      y = dropout(np.ones((2, 5000)), p, True, np.random.default_rng(seed))
      np.mean(np.equal(y, 0))
    generate: &rate |
      def case(rng, size):
          p = rng.uniform(0.15, 0.35) if size % 2 else rng.uniform(0.65, 0.85)
          return {"p": p, "seed": int(rng.integers(1000))}
  - name: entries are dropped independently
    sizes: [1, 2]
    tolerance:
      absolute: 0.07
    call: |
      y = np.array(dropout(np.ones((2, 5000)), p, True, np.random.default_rng(seed)))
      np.mean(y[0] != y[1])
      np.mean(y[:, ::2] != y[:, 1::2])
    generate: *rate
  - name: the same seed drops the same entries
    sizes: [1]
    call: |
      first = dropout(np.ones(200), p, True, np.random.default_rng(seed))
      again = dropout(np.ones(200), p, True, np.random.default_rng(seed))
      np.array_equal(first, again)
    generate: *rate
  - name: a second call drops other entries
    sizes: [1]
    call: |
      rng = np.random.default_rng(seed)
      first, second = dropout(np.ones(200), p, True, rng), dropout(np.ones(200), p, True, rng)
      not np.array_equal(first, second)
    generate: *rate

hints:
  - Dropout multiplies the input by a random mask of zeros and ones, and then by a constant that
    restores its expected value.
  - A uniform random number between 0 and 1 falls below $p$ with probability $p$. The generator can
    draw one for every entry in a single call.
  - Deal first with evaluation, and then with the one value of $p$ that you cannot divide for.
    Otherwise draw a mask with the shape of the input, apply it, and scale what is left.

mistakes:
  - id: missing-rescale
    replace:
      x * kept / (1 - p): x * kept
    message: The survivors keep their old values, so the output is smaller on average than the
      input.
    hints:
      - If a quarter of the entries become 0, what happens to their mean?
      - Nothing makes up for the entries that were dropped.
      - During training, divide the survivors by the probability of surviving.
  - id: rescaled-at-evaluation
    replace:
      "        return x\n": "        return x * (1 - p)\n"
      x * kept / (1 - p): x * kept
    message: Your code scales down during evaluation. Inverted dropout scales up during training.
    hints:
      - In which mode does the formula change the size of the survivors?
      - Both schemes keep the two modes in step, but only one leaves evaluation untouched.
      - Move the correction into training, where it becomes a division.
  - id: rescaled-by-p
    replace:
      kept / (1 - p): kept / p
    message: The survivors are divided by $p$, the probability of being dropped.
    hints:
      - When $p$ is tiny, almost nothing is dropped. How much should the survivors grow?
      - The scale has to make up for the share that is kept. The two agree only at $p = 0.5$.
      - Divide by the probability of surviving.
  - id: inverted-mask
    replace:
      '>= p': < p
    message: Your mask keeps an entry with probability $p$. It should drop one with that
      probability.
    hints:
      - With $p = 0.1$, how many of 100 entries should be left?
      - The mask is 1 for the entries that should have been dropped.
      - Reverse the comparison, or draw with the probability of surviving.
  - id: p-as-keep-probability
    code: |
      def dropout(x, p, training, rng):
          if not training:
              return x
          return x * (rng.random(x.shape) < p) / p
    message: Your code treats $p$ as the probability of keeping an entry. Here it is that of
      dropping one.
    hints:
      - What should $p = 0$ do to the input?
      - Both conventions are in use, and your mask and your scale follow the other one.
      - Work out the probability of surviving first, and use it in both places.
  - id: drops-at-evaluation
    replace:
      'if not training:': 'if False:'
    message: Your code drops entries during evaluation too.
    hints:
      - Should a trained network give two answers for the same input?
      - The result does not depend on `training`.
      - Hand the input back unchanged when `training` is false.
  - id: shared-mask
    replace:
      rng.random(x.shape): rng.random(x.shape[-1])
    message: Every row loses the same entries. Each entry should have a draw of its own.
    hints:
      - How many random numbers does your code draw for an input of shape `(2, 5000)`?
      - One row of draws is broadcast over the whole batch.
      - Draw an array with the full shape of the input.
  - id: ignores-generator
    replace:
      rng.random(x.shape): np.random.random(x.shape)
    message: Two generators with the same seed give different results. Does your randomness come
      from `rng`?
    hints:
      - Which generator do the functions in `np.random` draw from?
      - They use a global one, and a generator that you make yourself is no more tied to `rng`.
      - Call a method of the generator that was passed in.
  - id: fixed-seed
    replace:
      rng.random(x.shape): np.random.default_rng(0).random(x.shape)
    message: Every call drops the same entries, even when the generator has moved on.
    hints:
      - What would a network learn if the same units were silent at every step?
      - The random numbers start from the same seed in every call.
      - Draw from the generator that was passed in, and do not seed anything.
  - id: divides-by-zero
    replace:
      'if p == 1:': 'if False:'
    message: Ordinary rates work, but $p = 1$ makes your code divide by zero.
    hints:
      - What is $0 / 0$ in floating point?
      - With $p = 1$ nothing survives, so the scale is not defined.
      - Return the zeros for that case before you divide.

alternatives:
  - |
    import numpy as np

    def dropout(x, p, training, rng):
        if not training or p == 0:
            return x.copy()
        scale = 1 / (1 - p) if p < 1 else 0.0
        return x * rng.binomial(1, 1 - p, size=x.shape) * scale
  - |
    import numpy as np

    def dropout(x, p, training, rng):
        values = x.ravel().tolist()
        if training:
            values = [v / (1 - p) if rng.uniform() < 1 - p else 0.0 for v in values]
        return np.reshape(values, x.shape)

equivalent:
  - mutant: kept = rng.random(x.shape) > p
    reason: A uniform draw almost never equals p exactly.

explanation: |
  An entry is $x / (1 - p)$ with probability $1 - p$ and is otherwise 0, so its expected value is
  $x$. That is why evaluation can skip the layer altogether. What dropout adds is noise, with
  variance $x^2 p / (1 - p)$, which grows without bound as $p$ nears 1.

  Passing the generator in keeps a run repeatable without making it repetitive. One seed fixes the
  whole sequence of masks, and yet each call moves the generator on and gets a new one.

in_libraries: |
  PyTorch's `F.dropout(x, p, training)` also takes $p$ as the chance of dropping, and scales during
  training. Its `training` is `True` by default. The module `nn.Dropout` follows `model.train()` and
  `model.eval()`, but the function knows only what you pass to it.

follow_ups:
  - question: >-
      What must the forward pass remember so that the backward pass can be computed?
    answer: >-
      The mask. The gradient is multiplied by the same mask and the same $1 / (1 - p)$, so a dropped
      entry receives none.
  - question: >-
      Neighbouring pixels carry nearly the same information. Why might you drop whole channels of an
      image in place of single entries?
    answer: >-
      A single dropped pixel can be guessed from its neighbours, so the network hardly misses it.
      Dropping a channel removes a feature everywhere at once. PyTorch's `nn.Dropout2d` does that.

symbols:
  - name: x
  - name: p
    domain: probability
  - name: s
    domain: positive
    also_equals: 1 / (1 - p)

steps:
  - id: expected-value
    title: The expected output
    prompt: An entry $x$ becomes 0 with probability $p$, and is otherwise multiplied by a scale
      $s$. Write its expected value in terms of $x$, $p$ and $s$.
    answer: (1 - p) * s * x
    hints:
      - An expected value weighs each outcome by its probability.
      - There are two outcomes, and one of them contributes nothing.
      - Multiply the value of a survivor by the probability of surviving.
    mistakes:
      - id: p-as-keep-probability
        answer: p * s * x
        message: This lets the entry survive with probability $p$, which is the probability that it
          is dropped.
  - id: variance
    title: The noise that is added
    prompt: With $s = 1 / (1 - p)$ the expected value is $x$. Write the variance of the output in
      terms of $x$ and $p$.
    answer: x^2 * p / (1 - p)
    uses: [x, p]
    hints:
      - A variance is the expected square minus the square of the expected value.
      - The square of the output is $x^2 / (1 - p)^2$ for a survivor, and otherwise 0.
      - Weigh that square by the probability of surviving, and subtract $x^2$.
    mistakes:
      - id: missing-rescale
        answer: x^2 * p * (1 - p)
        message: This is the variance before the survivors are scaled up.
      - id: mean-not-subtracted
        answer: x^2 / (1 - p)
        message: This is the expected square. A variance is measured from the mean.
