title: Sinusoidal positional encoding
difficulty: medium
topic: Attention
module: Sequence models
track: Neural networks
order: 612
give_up: true

statement: |
  ## Goal

  Write `positional_encoding(length, d, base)`, which builds the table of waves that tells a
  transformer where each token stands.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $T$ | `length` | integer | How many positions there are. They run from $t = 0$ to $T - 1$ |
  | $d$ | `d` | integer | How many columns there are, numbered from 0 |
  | $B$ | `base` | number | Sets how slow the slowest wave is. 10,000 is usual |
  | $P$ | the result | $(T, d)$ | Row $t$ is the code for position $t$ |

  ## Background

  Attention compares tokens by their content. Without a mask it takes no notice of their order, and
  a causal mask says only which tokens came earlier. To supply the positions, a code for each one is
  added to the token's embedding.

  The code works like the hands of a clock. Each **pair of neighbouring columns** holds the sine
  and the cosine of one hand's angle. The first hand turns by one radian for each position, and each
  later hand turns more slowly. Fast hands tell neighbours apart, and slow hands tell distant
  positions apart.

  ## Formula

  Pair $i = 0, 1, 2, \ldots$ fills the columns $2i$ and $2i + 1$, which share one frequency
  $\omega_i$. Angles are in radians.

  $$
  \omega_i = \frac{1}{B^{2i/d}}, \qquad
  P_{t, \, 2i} = \sin(\omega_i t), \qquad
  P_{t, \, 2i+1} = \cos(\omega_i t)
  $$

  ## Inputs

  `length` and `d` are integers of at least 1, and `base` is a float greater than 1.

  ## Return

  A float array of shape $(T, d)$.

  ## Edge cases

  When $d$ is odd, the last pair has room for its sine only. The exponent still divides by $d$
  itself.

function: positional_encoding

starter: |
  import numpy as np


  def positional_encoding(length, d, base):
      """Return the (length, d) table with sines in its even columns and cosines in its odd ones."""
      raise NotImplementedError

solution: |
  import numpy as np


  def positional_encoding(length, d, base):
      positions = np.arange(length)
      columns = np.arange(d)
      exponents = 2 * (columns // 2) / d
      angles = positions[:, None] / base**exponents
      table = np.where(columns % 2 == 0, np.sin(angles), np.cos(angles))
      return table

examples:
  - call: positional_encoding(2, 4, 100.0)
    note: The frequencies are $1 / 100^{0} = 1$ and $1 / 100^{2/4} = 0.1$. Row 0 has all its angles
      at 0, and row 1 is $(\sin 1, \cos 1, \sin 0.1, \cos 0.1)$.
  - call: positional_encoding(3, 3, 8.0)
    note: The second frequency is $1 / 8^{2/3} = 0.25$. Its pair has no room for a cosine, so row 2
      is $(\sin 2, \cos 2, \sin 0.5)$.

tests:
  - name: an even number of columns
    sizes: [4, 7, 20, 50]
    generate: |
      def case(rng, size):
          return size + 1, 2 * (size // 3 + int(rng.integers(2, 4))), 10000.0
  - name: an odd number of columns
    sizes: [4, 9, 30]
    generate: |
      def case(rng, size):
          return size + 1, 2 * (size // 3 + int(rng.integers(1, 3))) + 1, 10000.0
  - name: other bases
    sizes: [4, 12, 25]
    generate: |
      def case(rng, size):
          return size + 1, 2 * (size // 4 + 2), rng.uniform(10, 500)
  - name: one or two columns
    sizes: [5, 6]
    generate: |
      def case(rng, size):
          return size + 1, size % 2 + 1, 10000.0
  - name: a single position
    sizes: [6]
    generate: |
      def case(rng, size):
          return 1, 2 * size, rng.uniform(10, 500)

hints:
  - Every entry is the sine or the cosine of a position times a frequency. The row gives the
    position, and the column gives both the frequency and the choice of wave.
  - Column $j$ belongs to pair $i = \lfloor j / 2 \rfloor$. A column of positions combined with a
    row of frequencies broadcasts to the whole table of angles.
  - Work out each column's pair, and from that its frequency. Form the angles, then take sines in
    the even columns and cosines in the odd ones. Try an odd width before you submit.

mistakes:
  - id: frequency-for-each-column
    replace:
      2 * (columns // 2) / d: columns / d
    message: Your sines are right, but each cosine turns more slowly than the sine beside it.
    hints:
      - Which exponent does the formula give to column 1?
      - Your exponent uses the column's own number, so a pair does not share its frequency.
      - Give each odd column the exponent of the even column before it.
  - id: column-taken-for-pair
    replace:
      2 * (columns // 2) / d: 2 * columns / d
    message: Your exponent is $2j / d$ for column $j$. In the formula, $i$ counts pairs of columns.
    hints:
      - What is $i$ for column 3?
      - Using the column as $i$ gives every column its own frequency, and slows them too quickly.
      - Halve the column's number and round down to find its pair.
  - id: exponent-doubled
    replace:
      2 * (columns // 2) / d: 4 * (columns // 2) / d
    message: Each pair shares a frequency, but its exponent is twice what it should be.
    hints:
      - If your index runs over 0, 2, 4 and so on, is it $i$ or $2i$?
      - The number of an even column is already $2i$, and it is doubled again.
      - Double the index only if it counts the pairs.
  - id: exponent-halved
    replace:
      2 * (columns // 2) / d: (columns // 2) / d
    message: Each pair shares a frequency, but its exponent is half what it should be.
    hints:
      - What should the exponent be close to for the last pair?
      - Your exponent is $i / d$, which reaches only about one half.
      - Use twice the pair's number.
  - id: not-interleaved
    replace:
      return table: return np.hstack([table[:, ::2], table[:, 1::2]])
    message: Your values are right, but all the sines come before all the cosines.
    hints:
      - What should row 0 look like?
      - Joining two blocks puts them one after the other, and here they should alternate.
      - Write the sines into the even columns and the cosines into the odd ones.
  - id: waves-swapped
    replace:
      np.sin(angles), np.cos(angles): np.cos(angles), np.sin(angles)
    message: Your even columns hold cosines and your odd columns hold sines.
    hints:
      - Is the first column even or odd?
      - Columns are numbered from 0, so the first one is even.
      - Start each pair with its sine.
  - id: positions-from-one
    replace:
      np.arange(length): np.arange(1, length + 1)
    message: Your first row is the code for position 1.
    hints:
      - What are all the angles in the first row?
      - Every row is one position too far along.
      - Number the positions from 0.
  - id: frequencies-inverted
    replace:
      / base**exponents: '* base**exponents'
    message: Your later columns turn faster than the first pair, where they should turn more slowly.
    hints:
      - Can a frequency in the formula be greater than 1?
      - The positions are multiplied by the power of the base.
      - Divide by that power, or negate its exponent.
  - id: fixed-base
    replace:
      base**exponents: 10000.0**exponents
    message: Your code behaves as though `base` were always 10,000.
    hints:
      - Does your result change when `base` does?
      - A constant stands where the argument should.
      - Use the value that was passed in.
  - id: last-column-empty
    replace:
      return table: return table * (columns < d - d % 2)
    message: An even width works, but with an odd width the last column is left at 0.
    hints:
      - How many sines does a table with five columns hold?
      - Only the complete pairs are filled in.
      - Fill every even column with a sine, whether or not a cosine follows it.

alternatives:
  - |
    import math
    import numpy as np

    def positional_encoding(length, d, base):
        P = np.zeros((length, d))
        for t in range(length):
            for j in range(0, d, 2):
                P[t, j] = math.sin(t / base ** (j / d))
                if j + 1 < d:
                    P[t, j + 1] = math.cos(t / base ** (j / d))
        return P
  - |
    import numpy as np

    def positional_encoding(length, d, base):
        angles = np.outer(range(length), np.exp(-np.log(base) * np.arange(0, d, 2) / d))
        return np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(length, -1)[:, :d]

explanation: |
  Integer division gives both columns of a pair the same exponent, and broadcasting forms every
  angle at once. Choosing the wave column by column means that an odd width needs no special case.

  The wavelengths grow geometrically from $2\pi$ towards $2\pi B$, like the place values of a
  number. Each sine is kept with its cosine because moving on by $k$ positions then rotates the pair
  through the angle $\omega_i k$, wherever it started. A rotation is a linear map, so a single
  weight matrix can express "the token $k$ places back" at every position.

in_libraries: |
  PyTorch's `nn.Transformer` adds no positions, so you build this table and add it yourself. Without
  it or a mask, shuffling an encoder's tokens only shuffles its outputs. A learned table is an
  `nn.Embedding(length, d)`, which has no row for a position past its length.

follow_ups:
  - question: >-
      For an even $d$, show that the dot product of rows $t$ and $u$ depends only on $t - u$.
    answer: >-
      Pair $i$ contributes $\sin \omega_i t \sin \omega_i u + \cos \omega_i t \cos \omega_i u$,
      which is $\cos \omega_i (t - u)$. The dot product is the sum of those over the pairs.
  - question: >-
      What would go wrong if the number $t$ itself were added to each embedding?
    answer: >-
      It has no bound, so at late positions it would drown the token's content. It is also the same
      in every feature, and layer normalisation removes exactly that kind of shift.

plot:
  title: Fast and slow waves
  x_label: position
  y_label: value
  caption: Four of the 32 columns, with a base of 10,000. Columns 4 and 5 are a pair, a quarter of a
    turn apart.
  setup: table = np.asarray(positional_encoding(80, 32, 10000.0))
  series:
    - label: column 4
      x: np.arange(80)
      y: table[:, 4]
    - label: column 5
      x: np.arange(80)
      y: table[:, 5]
    - label: column 10
      x: np.arange(80)
      y: table[:, 10]
    - label: column 16
      x: np.arange(80)
      y: table[:, 16]

symbols:
  - name: \omega
    spellings: [w]
    domain: positive
  - name: t
    domain: positive
  - name: k
    domain: positive
  - name: s
    equals: sin(omega * t)
  - name: c
    equals: cos(omega * t)

steps:
  - id: shifted-sine
    title: The sine, further along
    prompt: At position $t$, a pair holds $s = \sin(\omega t)$ and $c = \cos(\omega t)$. Write its
      sine at position $t + k$ in terms of $s$, $c$, $\omega$ and $k$, without $t$.
    answer: s * cos(omega * k) + c * sin(omega * k)
    uses: [s, c, \omega, k]
    hints:
      - The new angle is the old angle plus $\omega k$.
      - Use the identity $\sin(a + b) = \sin a \cos b + \cos a \sin b$.
      - Take $a = \omega t$, and replace its sine and its cosine by their names.
    mistakes:
      - id: sine-of-a-sum
        answer: s + sin(omega * k)
        message: The sine of a sum is not the sum of the sines. Yours could be as large as 2.
  - id: shifted-cosine
    title: The cosine, further along
    prompt: Write the pair's cosine at position $t + k$ in the same terms.
    answer: c * cos(omega * k) - s * sin(omega * k)
    uses: [s, c, \omega, k]
    hints:
      - The angle is the same as in the last step.
      - Use the identity $\cos(a + b) = \cos a \cos b - \sin a \sin b$.
      - Both results are weighted sums of $s$ and $c$, with weights that do not depend on $t$.
    mistakes:
      - id: shifted-backwards
        answer: c * cos(omega * k) + s * sin(omega * k)
        message: This is the cosine at position $t - k$.
