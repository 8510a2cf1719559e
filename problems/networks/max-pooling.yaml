title: Max pooling
difficulty: medium
topic: Convolution
module: Convolutional networks
track: Neural networks
order: 608
give_up: true

statement: |
  ## Goal

  Write `max_pool2d(X, size, stride)`, which shrinks an image by keeping only the largest value in
  each window.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(C, H, W)$ | An image with $C$ channels, $H$ rows and $W$ columns |
  | $k$ | `size` | integer | The height and the width of a window |
  | $s$ | `stride` | integer | How far the window moves at each step, down or across |
  | $Y$ | the result | $(C, H', W')$ | The largest value of each window, in each channel |

  ## Background

  Each channel that a convolutional layer produces is a map of how strongly one pattern was seen at
  each place. Later layers often need to know that the pattern was seen, and only roughly where.
  Max pooling keeps the strongest response in each neighbourhood and forgets its exact position.

  Pooling has no weights. Unlike a convolution, it treats **each channel separately**.

  ## Formula

  Counting every index from 0,

  $$
  Y_{c, i, j} = \max_{0 \le u < k, \; 0 \le v < k} X_{c, \; si + u, \; sj + v}
  $$

  There is no padding, and there is an output for every window that lies wholly inside the image:

  $$
  H' = \left\lfloor \frac{H - k}{s} \right\rfloor + 1, \qquad
  W' = \left\lfloor \frac{W - k}{s} \right\rfloor + 1
  $$

  ## Inputs

  `X` is a float array whose values may have either sign. The integers satisfy $1 \le k \le H$,
  $k \le W$ and $s \ge 1$. The images are small, so loops are fast enough.

  ## Return

  A float array of shape $(C, H', W')$, even when some of those are 1.

  ## Edge cases

  - Windows overlap when $s < k$, and leave gaps when $s > k$.
  - Rows or columns at the bottom or on the right that are too few to fill another window are
    ignored.
  - Every value in a window may be negative.

function: max_pool2d

starter: |
  import numpy as np


  def max_pool2d(X, size, stride):
      """Return the maximum of each size-by-size window of X (C, H, W), with shape (C, H', W')."""
      raise NotImplementedError

solution: |
  import numpy as np


  def max_pool2d(X, size, stride):
      channels, height, width = X.shape
      rows = (height - size) // stride + 1
      columns = (width - size) // stride + 1
      Y = np.empty((channels, rows, columns))
      for i, j in np.ndindex(rows, columns):
          top, left = i * stride, j * stride
          window = X[:, top : top + size, left : left + size]
          Y[:, i, j] = window.max(axis=(1, 2))
      return Y

examples:
  - call: max_pool2d(np.array([[[1.0, 3.0, -2.0, -5.0], [4.0, 2.0, -1.0, -6.0]]]), 2, 2)
    note: The left window holds 1, 3, 4 and 2. The right one holds only negative values, and the
      largest of them is $-1$.
  - call: max_pool2d(np.array([[[1.0, 5.0, 2.0, 0.0], [3.0, 4.0, 1.0, 0.0]]]), 2, 1)
    note: With a stride of 1 there are $(4 - 2) / 1 + 1 = 3$ windows. The 5 lies in the first two.
  - call: max_pool2d(np.array([[[1.0, 2.0, 9.0], [3.0, 4.0, 9.0]]]), 2, 2)
    note: The last column cannot fill a window, so its 9s are ignored.

tests:
  - name: windows that tile the image
    sizes: [1, 2, 4]
    generate: |
      def case(rng, size):
          return rng.normal(size=(1, 2 * size, 2 * size + 2)), 2, 2
  - name: several channels
    sizes: [2, 3, 5]
    generate: |
      def case(rng, size):
          k = 2 + size // 5
          return rng.normal(size=(size + 1, k, 2 * k)), k, k
  - name: overlapping windows
    sizes: [2, 4, 6]
    generate: |
      def case(rng, size):
          return rng.normal(size=(1, size + 1, size + 3)), 2 + size // 4, 1 + size // 6
  - name: gaps between the windows
    sizes: [3, 7]
    generate: |
      def case(rng, size):
          return rng.normal(size=(1, size + 1, size + 3)), 1 + size // 4, 3
  - name: rows and columns left over
    sizes: [1, 3]
    generate: |
      def case(rng, size):
          return rng.normal(size=(1, 2 * size + 1, 5)), 2, 2
  - name: negative values only
    sizes: [1, 3]
    generate: |
      def case(rng, size):
          return rng.uniform(-9, -1, (1, 2 * size, 2)), 2, 2
  - name: one window covers the image
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return rng.normal(size=(2, size, size)), size, 2

hints:
  - Each output summarises one square window of one channel. The size says how large a window is,
    and the stride says where it starts.
  - The window for output $(i, j)$ has its top left corner at row $si$ and column $sj$. One slice
    can take it from all the channels at once.
  - Work out the output's size and make an array of that size. For each position, slice out the
    window and take its maximum over the rows and the columns, leaving the channels apart.

mistakes:
  - id: maximum-starts-at-zero
    replace:
      window.max(axis=(1, 2)): window.max(axis=(1, 2), initial=0)
    message: A window whose values are all negative gives 0, which is not one of its values.
    hints:
      - What is your best value so far before you have looked at any pixel?
      - A search that starts from 0 never accepts a negative number.
      - Start from the window's first value or from minus infinity, or let NumPy take the maximum.
  - id: average-pooling
    replace:
      window.max(: window.mean(
    message: Your outputs are the means of their windows. This layer keeps the largest value.
    hints:
      - Should one strong response be weakened by quiet neighbours?
      - Average pooling and max pooling use the same windows, and reduce them differently.
      - Reduce each window with a maximum.
  - id: pooled-across-channels
    replace:
      .max(axis=(1, 2)): .max()
    message: Every channel receives the same result, the largest value in any channel.
    hints:
      - Which axes does your window have when you reduce it?
      - A maximum with no axis runs over the channels too.
      - Reduce over the rows and the columns only.
  - id: stride-taken-from-size
    replace:
      channels, height, width = X.shape: (channels, height, width), stride = X.shape, size
    message: >-
      Your windows always lie side by side, whatever the stride is, as they do in PyTorch when no
      stride is passed.
    hints:
      - How many windows does the second example have?
      - The window moves by its own size, which is right only when $s = k$.
      - Use the stride both to count the windows and to place them.
  - id: stride-ignored-in-window
    replace:
      i * stride, j * stride: i, j
    message: Your output has the right size, but the window moves one pixel at a time whatever the
      stride is.
    hints:
      - With a stride of 2, at which column does the second window start?
      - The output's indices are used directly as positions in the image.
      - Multiply each output index by the stride to find the window's corner.
  - id: partial-windows
    replace:
      (height - size) // stride + 1: len(range(0, height, stride))
      (width - size) // stride + 1: len(range(0, width, stride))
    message: Your output includes windows that hang over the edge of the image.
    hints:
      - What does NumPy do with a slice that runs past the end of an axis?
      - It shortens the slice without complaint, so an incomplete window still gives a maximum.
      - Stop at the last corner from which a whole window fits.
  - id: size-ignores-window
    replace:
      (height - size) // stride + 1: height // stride
      (width - size) // stride + 1: width // stride
    message: Your output's size is the image's divided by the stride, whatever the window's size is.
    hints:
      - How many windows of width 2 fit into 4 columns with a stride of 1?
      - Dividing by the stride counts the windows when they lie side by side, but not in general.
      - Use the formulas for $H'$ and $W'$.
  - id: last-window-missed
    replace:
      ' // stride + 1': ' // stride'
    message: Your output lacks its last row and its last column.
    hints:
      - In how many places does a window fit when it is exactly as large as the image?
      - The quotient counts the moves that the window makes, and leaves out where it starts.
      - Count one more position than there are moves.

alternatives:
  - |
    from numpy.lib.stride_tricks import sliding_window_view

    def max_pool2d(X, size, stride):
        windows = sliding_window_view(X, (size, size), axis=(1, 2))
        return windows[:, ::stride, ::stride].max(axis=(-2, -1))
  - |
    import numpy as np

    def max_pool2d(X, size, stride):
        def pool(line):
            return [max(line[at : at + size]) for at in range(0, len(line) - size + 1, stride)]

        return np.apply_along_axis(pool, 1, np.apply_along_axis(pool, 2, X))

explanation: |
  The windows are placed exactly as in a convolution with no padding, and only the reduction
  differs. Slicing all the channels at once and reducing over axes 1 and 2 keeps the channels apart.

  A peak can move within its window without changing the output, which makes the network less
  sensitive to small shifts. The usual choice of $k = s = 2$ discards three values in every four,
  so the next layer has a quarter of the positions to visit, and each of its filters sees twice as
  far across the image.

in_libraries: |
  PyTorch's `F.max_pool2d(X, size, stride)` gives the same result. If the stride is left out it
  equals the size, and not 1 as in a convolution. With `ceil_mode=True`, a last window may hang over
  the edge.

follow_ups:
  - question: >-
      In the backward pass, which inputs receive gradient? What changes when the windows overlap?
    answer: >-
      Only the largest input of each window, which receives that output's whole gradient. With
      overlap, one input can be the largest in several windows, and their gradients add up.
  - question: >-
      Does it matter whether ReLU comes before or after max pooling? Which order is cheaper?
    answer: >-
      The result is the same, because ReLU never reverses the order of two values. Pooling first is
      cheaper, since it leaves fewer values for ReLU.

plot:
  title: Pooling keeps the peaks
  x_label: column
  y_label: value
  caption: Each window of four columns is replaced by its largest value, drawn at the window's
    centre.
  setup: |
    columns = np.arange(48)
    signal = np.sin(columns / 5) + 0.4 * np.sin(1.9 * columns)
  series:
    - label: a row of the image
      x: columns
      y: signal
    - label: pooled
      x: columns[::4] + 1.5
      y: max_pool2d(np.tile(signal, (1, 4, 1)), 4, 4)[0, 0]
      style: points
