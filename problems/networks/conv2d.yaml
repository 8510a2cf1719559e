title: A convolutional layer
difficulty: hard
topic: Convolution
module: Convolutional networks
track: Neural networks
order: 607
give_up: true

statement: |
  ## Goal

  Write `conv2d(X, K, b, stride, padding)`, which slides a bank of filters over one image.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(C, H, W)$ | An image with $C$ channels, $H$ rows and $W$ columns |
  | $K$ | `K` | $(F, C, h, w)$ | $F$ filters, each with $h$ rows and $w$ columns in every channel |
  | $b$ | `b` | $(F,)$ | One bias for each filter |
  | $s$ | `stride` | integer | How far the window moves at each step, down or across |
  | $p$ | `padding` | integer | How many zeros are added on each of the four sides |
  | $Y$ | the result | $(F, H', W')$ | One map of responses for each filter |

  ## Background

  An edge looks the same wherever it is in a picture, so the same few weights can look for it
  everywhere. A filter is laid over a small window of the image, through all the channels. Each
  pixel is multiplied by the weight on top of it, and the products and the bias are added up to
  give one output. Then the window moves on.

  In signal processing, a convolution first flips the filter. Neural networks **do not flip it**,
  because the weights are learned either way. Strictly, they compute a cross-correlation.

  ## Formula

  Let $P$ be $X$ with $p$ rows of zeros above and below, and $p$ columns of zeros to the left and
  right, in every channel. Counting every index from 0,

  $$
  Y_{f, i, j} = b_f + \sum_{c=0}^{C-1} \sum_{u=0}^{h-1} \sum_{v=0}^{w-1}
  K_{f, c, u, v} \, P_{c, \; si + u, \; sj + v}
  $$

  There is an output for every window that lies wholly inside $P$:

  $$
  H' = \left\lfloor \frac{H + 2p - h}{s} \right\rfloor + 1, \qquad
  W' = \left\lfloor \frac{W + 2p - w}{s} \right\rfloor + 1
  $$

  ## Inputs

  `X`, `K` and `b` are float arrays, $s \ge 1$ and $p \ge 0$. The filters always fit inside $P$.
  The images are small, so loops are fast enough.

  ## Return

  A float array of shape $(F, H', W')$, even when some of those are 1. No activation is applied.

  ## Edge cases

  Neither the image nor the filters need be square. Rows or columns at the bottom or on the right
  that are too few to fill another window are ignored.

function: conv2d

starter: |
  import numpy as np


  def conv2d(X, K, b, stride, padding):
      """Return the responses (F, H', W') of the filters K (F, C, h, w) to the image X (C, H, W)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def conv2d(X, K, b, stride, padding):
      h, w = K.shape[2:]
      sides = (padding, padding)
      padded = np.pad(X, ((0, 0), sides, sides))
      rows = (padded.shape[1] - h) // stride + 1
      columns = (padded.shape[2] - w) // stride + 1
      Y = np.empty((len(K), rows, columns))
      for i, j in np.ndindex(rows, columns):
          top, left = i * stride, j * stride
          window = padded[:, top : top + h, left : left + w]
          Y[:, i, j] = (K * window).sum(axis=(1, 2, 3)) + b
      return Y

setup: |
  def draw_image(rng, shape, filters, h, w):
      K = rng.normal(size=(filters, shape[0], h, w))
      return rng.normal(size=shape), K, rng.normal(size=filters)

examples:
  - call: |
      conv2d(np.array([[[1.0, 2.0, 4.0], [0.0, 1.0, 3.0]]]),
             np.array([[[[-1.0, 1.0], [-2.0, 2.0]]]]), np.array([0.5]), 1, 0)
    note: The filter fits in two places. On the left it gives $-1 + 2 - 0 + 2 + 0.5 = 3.5$, and on
      the right $-2 + 4 - 2 + 6 + 0.5 = 6.5$.
  - call: |
      conv2d(np.array([[[1.0, 2.0], [3.0, 4.0]]]), np.array([[[[1.0, 10.0], [100.0, 1000.0]]]]),
             np.array([0.0]), 2, 1)
    note: Padding makes the image 4 by 4, and a stride of 2 cuts it into four windows with one real
      pixel each. The pixel 1 is at the bottom right of its window, so it meets the weight 1000.
  - call: |
      conv2d(np.array([[[1.0, 2.0]], [[3.0, 4.0]]]), np.array([[[[10.0]], [[1.0]]]]),
             np.array([0.5]), 1, 0)
    note: A 1 by 1 filter only mixes the two channels. It gives $10 \cdot 1 + 3 + 0.5 = 13.5$ and
      $10 \cdot 2 + 4 + 0.5 = 24.5$.

tests:
  - name: one channel and one filter
    sizes: [2, 4, 7]
    generate: |
      def case(rng, size):
          return *draw_image(rng, (1, size + 1, size + 2), 1, 2, 2), 1, 0
  - name: several channels and filters
    sizes: [1, 3, 5]
    generate: |
      def case(rng, size):
          return *draw_image(rng, (2, size, size + 2), size // 2 + 2, (size + 1) // 2, 2), 1, 0
  - name: padding
    sizes: [1, 3, 4]
    generate: |
      def case(rng, size):
          return *draw_image(rng, (1, size, 2), 1, 3, 2), 1, size // 4 + 1
  - name: a stride that leaves pixels over
    sizes: [2, 3, 6]
    generate: |
      def case(rng, size):
          return *draw_image(rng, (1, size + 1, size + 4), 1, 2, 2), 2 + size // 6, 0
  - name: stride, padding and channels together
    sizes: [4, 5, 8]
    generate: |
      def case(rng, size):
          shape = (size // 3 + 1, size + 1, size)
          return *draw_image(rng, shape, size // 4 + 1, 2, 3), 2, 1
  - name: a filter as large as the image
    sizes: [3]
    generate: |
      def case(rng, size):
          return *draw_image(rng, (1, size, 2), 2, size, 2), 2, 0

hints:
  - Each output is one window of the padded image, multiplied entry by entry with one filter and
    summed. The window reaches through all the channels.
  - Pad the two spatial axes once, at the start. The window for output $(i, j)$ then has its top
    left corner at row $si$ and column $sj$.
  - Pad, work out the output's size, and make an array of that size. For each position, slice out
    the window, multiply it by each filter, sum over channels, rows and columns, and add the bias.

mistakes:
  - id: bias-inside-sum
    replace:
      (K * window).sum(axis=(1, 2, 3)) + b: (K * window + b[:, None, None, None]).sum(axis=(1, 2, 3))
    message: Each output holds its bias once for every weight in the filter.
    hints:
      - How many times should a filter's bias be counted in one output?
      - The bias is added to every product before they are summed.
      - Sum the products first, and add the bias to the total.
  - id: flipped-filter
    replace:
      (K * window): (K[:, :, ::-1, ::-1] * window)
    message: >-
      Your filters are flipped, as they are in signal processing and in SciPy's `convolve`.
    hints:
      - Which weight should meet the top left pixel of a window?
      - A true convolution reverses the filter's rows and columns. This layer does not.
      - Lay each filter over the window just as it is given.
  - id: one-sided-padding
    replace:
      sides = (padding, padding): sides = (padding, 0)
    message: Your image is padded above and on the left only.
    hints:
      - How many rows does an image gain when $p = 1$?
      - The padded image is larger by $p$ in each direction, where it should be larger by $2p$.
      - Add the zeros on all four sides, and count both sides in the output's size.
  - id: padding-ignored-in-size
    replace:
      (padded.shape[1] - h) // stride + 1: max((X.shape[1] - h) // stride + 1, 0)
      (padded.shape[2] - w) // stride + 1: max((X.shape[2] - w) // stride + 1, 0)
    message: Your output has the size that it would have with no padding.
    hints:
      - Which image does the window slide over?
      - The number of positions is worked out from the image before it was padded.
      - Use the padded height and width to find the output's size.
  - id: last-window-missed
    replace:
      ' // stride + 1': ' // stride'
    message: Your output lacks its last row and its last column.
    hints:
      - In how many places does a filter fit when it is exactly as large as the image?
      - The quotient counts the moves that the window makes, and leaves out where it starts.
      - Count one more position than there are moves.
  - id: stride-ignored-in-window
    replace:
      i * stride, j * stride: i, j
    message: Your output has the right size, but the window moves one pixel at a time whatever the
      stride is.
    hints:
      - With a stride of 2, at which column does the second window start?
      - The output's indices are used directly as positions in the image.
      - Multiply each output index by the stride to find the window's corner.
  - id: last-channel-only
    replace:
      (K * window): (K * window)[:, -1:]
    message: Only the last channel of the image affects your result.
    hints:
      - What becomes of the first channel's contribution when you reach the second?
      - Each channel's sum replaces the one before it.
      - Add up the channels' contributions.
  - id: bias-for-each-channel
    replace:
      ' + b': ' + len(X) * b'
    message: With $C$ channels, each bias is added $C$ times.
    hints:
      - Is $b_f$ inside the sum over the channels, or outside it?
      - The bias is added along with each channel's contribution.
      - Add it once, after the channels have been summed.
  - id: missing-bias
    replace:
      ' + b': ''
    message: The weighted sums are right, but the biases make no difference to your result.
    hints:
      - What should a filter give on an image that is all zeros?
      - Each filter adds its own constant to every one of its outputs.
      - Add the filter's bias to each window's sum.

alternatives:
  - |
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    def conv2d(X, K, b, stride, padding):
        P = np.pad(X, [(0, 0), (padding, padding), (padding, padding)])
        windows = sliding_window_view(P, K.shape[2:], axis=(1, 2))[:, ::stride, ::stride]
        return np.einsum("cijuv,fcuv->fij", windows, K) + b.reshape(-1, 1, 1)
  - |
    import numpy as np

    def conv2d(X, K, b, stride, padding):
        (C, H, W), (F, _, h, w) = X.shape, K.shape
        tops = range(-padding, H + padding - h + 1, stride)
        lefts = range(-padding, W + padding - w + 1, stride)

        def response(f, top, left):
            total = b[f]
            for c, u, v in np.ndindex(C, h, w):
                if 0 <= top + u < H and 0 <= left + v < W:
                    total += K[f, c, u, v] * X[c, top + u, left + v]
            return total

        return np.array([[[response(f, t, l) for l in lefts] for t in tops] for f in range(F)])

explanation: |
  Once the image is padded, every window is an ordinary slice of shape $(C, h, w)$. Multiplying it
  by `K` broadcasts it against all $F$ filters, so only the two loops over positions are left.

  A convolutional layer is a dense layer with $Chw$ inputs and $F$ units, applied to every window.
  Libraries use this: they lay the windows out as the rows of a matrix and take one matrix product.
  The layer has $F(Chw + 1)$ parameters however large the image is, and shifting the image by one
  stride shifts the output by one place, apart from at the edges.

in_libraries: |
  PyTorch's `F.conv2d(X, K, b, stride, padding)` has the same layout and does not flip the filters.
  It also takes a batch, with shape $(N, C, H, W)$. In `scipy.signal`, `convolve` flips the filter
  and `correlate` does not.

follow_ups:
  - question: >-
      With a stride of 1 and an odd filter size, which padding keeps the image's size?
    answer: >-
      For an $h \times h$ filter, $p = (h - 1) / 2$. That is 1 for a 3 by 3 filter, and 2 for a 5 by
      5.
  - question: >-
      How large a patch of the image does one output see after two 3 by 3 layers? How do their
      weights compare in number with those of one layer that sees as much?
    answer: >-
      With a stride of 1 it sees 5 by 5. With $C$ channels throughout, the two layers have $18 C^2$
      weights, against $25 C^2$ for one 5 by 5 layer, and there is room for an activation between
      them.

symbols:
  - name: H
    domain: count
  - name: h
    domain: count
  - name: p
    domain: count
  - name: s
    domain: count

steps:
  - id: last-corner
    title: The last window
    prompt: An image of height $H$ gains $p$ rows on each side, and its rows are then numbered from
      0. What is the last row at which a window of height $h$ can start?
    answer: H + 2*p - h
    hints:
      - How many rows does the padded image have, and what is the number of the last one?
      - A window that starts at row $r$ ends at row $r + h - 1$.
      - Set the window's last row equal to the padded image's last row, and solve for $r$.
    mistakes:
      - id: one-sided-padding
        answer: H + p - h
        message: This counts the padding on one side only.
      - id: off-by-one
        answer: H + 2*p - h + 1
        message: This is how many starting rows there are. They are numbered from 0.
  - id: output-height
    title: The number of windows
    prompt: Windows start at the rows $0, s, 2s$ and so on. Suppose that one starts exactly at that
      last row. How many windows are there, in terms of $H$, $p$, $h$ and $s$? The division is
      exact, so leave out the rounding.
    answer: (H + 2*p - h) / s + 1
    hints:
      - A fence of three panels has how many posts?
      - Find how many moves of $s$ rows lead from row 0 to the last starting row.
      - There is one window after each move, and one before the first.
    mistakes:
      - id: last-window-missed
        answer: (H + 2*p - h) / s
        message: This counts the moves between the windows, not the windows.
