title: Reshape or transpose?
difficulty: medium
topic: Arrays
module: NumPy
track: Arrays first
order: 5
give_up: true
rules: [vectorised, keep-inputs]

statement: |
  ## Goal

  Some image models read a picture as a list of small squares, called **patches**. Write
  `to_patches(image, p)`, which cuts an image into $p \times p$ patches, and
  `from_patches(patches, h, w, p)`, which puts them back. Use no loop or comprehension.

  ```text
  image             patches, for p = 2
  0 1 | 2 3         0 1 4 5
  4 5 | 6 7         2 3 6 7
  ```

  Each patch becomes one row. The patches come in **reading order**, left to right and then top to
  bottom, and so do the pixels within each patch.

  ## Background

  Two operations change an array's shape. `reshape` keeps the numbers in reading order, and only
  changes where the rows break. `transpose` reorders the axes, which changes the reading order.

  ```python
  a = np.arange(6).reshape(2, 3)    # [[0, 1, 2], [3, 4, 5]]
  a.reshape(3, 2)                   # [[0, 1], [2, 3], [4, 5]]
  a.transpose(1, 0)                 # [[0, 3], [1, 4], [2, 5]]
  ```

  So `reshape` can **split** an axis, or **merge** axes that are neighbours. Splitting an axis of
  length 6 into `(3, 2)` makes 3 groups of 2 consecutive items. To merge axes that are not
  neighbours, first bring them together with `transpose`, which lists the old axes in their new
  order. `np.einsum` can do the same with a letter for each axis.

  ```python
  b = np.zeros((2, 3, 4))
  b.transpose(2, 0, 1).shape        # (4, 2, 3)
  np.einsum("ijk->kij", b).shape    # the same
  b.reshape(6, 4).shape             # (6, 4): the first two axes are merged
  ```

  Lengths must be integers, so divide them with `//`.

  ## Inputs

  `image` is an array of shape `(h, w)`, which you can read with `h, w = image.shape`. The integer
  $p \ge 1$ divides both $h$ and $w$, and the image need not be square. `patches` has the shape that
  `to_patches` returns. Leave both arrays unchanged.

  ## Return

  `to_patches` returns an array of shape `((h // p) * (w // p), p * p)`, even for one patch.
  `from_patches` returns the image, of shape `(h, w)`.

function: [to_patches, from_patches]

starter: |
  import numpy as np


  def to_patches(image, p):
      """Return one row for each p by p patch of the image, in reading order."""
      raise NotImplementedError


  def from_patches(patches, h, w, p):
      """Return the (h, w) image from which the patches were cut."""
      raise NotImplementedError

solution: |
  import numpy as np


  def to_patches(image, p):
      h, w = image.shape
      split = image.reshape(h // p, p, w // p, p)
      by_patch = split.transpose(0, 2, 1, 3)
      return by_patch.reshape(-1, p * p)


  def from_patches(patches, h, w, p):
      grid = patches.reshape(h // p, w // p, p, p)
      by_row = grid.transpose(0, 2, 1, 3)
      return by_row.reshape(h, w)

setup: |
  def pixels(rng, rows, columns):
      return rng.permutation(rows * columns).reshape(rows, columns)

examples:
  - call: to_patches(np.arange(8).reshape(2, 4), 2)
    note: This is the image above. Its left patch holds 0 and 1 from the top row, then 4 and 5.
  - call: to_patches(np.arange(16).reshape(4, 4), 2)
    note: The second patch is the top right one, which starts at 2. The bottom left one comes third.
  - call: from_patches(np.array([[0, 1, 4, 5], [2, 3, 6, 7]]), 2, 4, 2)
    note: This undoes the first example.

tests:
  - name: cutting and joining
    sizes: [1, 2, 3]
    generate: |
      def case(rng, size):
          p = min(size + 1, 3)
          h, w = size * p, (size + 2) * p
          return dict(image=pixels(rng, h, w), patches=pixels(rng, h * w // p**2, p * p), h=h, w=w, p=p)
    call: to_patches(image, p); from_patches(patches, h, w, p)
  - name: cutting a tall image
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return dict(image=rng.uniform(0, 1, (2 * size + 6, 6)))
    call: to_patches(image, 2)
  - name: joining a tall image
    sizes: [1, 4]
    generate: |
      def case(rng, size):
          return dict(patches=rng.uniform(0, 1, (3 * size + 9, 4)), h=2 * size + 6)
    call: from_patches(patches, h, 6, 2)
  - name: one patch
    call: to_patches(np.arange(9).reshape(3, 3), 3); from_patches(np.arange(9).reshape(1, 9), 3, 3, 3)
  - name: patches of one pixel
    call: to_patches(np.arange(6).reshape(2, 3), 1); from_patches(np.arange(6).reshape(6, 1), 2, 3, 1)

hints:
  - Four numbers locate a pixel. They are its patch's row, its row within the patch, its patch's
    column, and its column within the patch.
  - Splitting both axes of the image gives those four, in that order. The result needs the two that
    choose a patch first, and the two within a patch last.
  - To cut, split into four axes, exchange the middle two, and merge in pairs. To join, undo each of
    those steps, starting with the last.

mistakes:
  - id: reshape-for-transpose
    replace:
      split.transpose(0, 2, 1, 3): split
    message: '`to_patches` leaves the pixels in the reading order of the whole image, so its rows
      are not squares.'
    hints:
      - In the first example, what should follow 0 and 1?
      - A reshape never changes the reading order.
      - Split into four axes, and transpose before you merge.
  - id: reshape-for-transpose
    replace:
      grid.transpose(0, 2, 1, 3): grid
    message: '`from_patches` lays each patch out along the rows of the image, not as a square.'
    hints:
      - From how many patches does the image's top row take pixels?
      - The transpose made in cutting must be undone too.
  - id: reshape-for-transpose
    replace:
      .transpose(0, 2, 1, 3): ''
    message: Both functions change the shape but keep the reading order, so the patches are not
      squares of the image.
    hints:
      - In the first example, what should follow 0 and 1?
      - A reshape never changes the reading order.
      - In each function, split into four axes, and transpose before you merge.
  - id: patches-by-column
    replace:
      split.transpose(0, 2, 1, 3): split.transpose(2, 0, 1, 3)
    message: Each patch is right, but `to_patches` lists them down the image before going across.
    hints:
      - Which patch should be second in the second example?
      - Put the axis of patch rows before the axis of patch columns.
  - id: pixels-by-column
    replace:
      split.transpose(0, 2, 1, 3): split.transpose(0, 2, 3, 1)
    message: The patches are in order, but `to_patches` reads each one column by column.
    hints:
      - Should the first example's first patch start with 0, 1 or with 0, 4?
      - Keep the row within a patch before the column within it.
  - id: split-backwards
    replace:
      image.reshape(h // p, p, w // p, p): image.reshape(p, h // p, p, w // p).transpose(1, 0, 3, 2)
    message: Each row from `to_patches` holds pixels spaced evenly over the image, not neighbours.
    hints:
      - Does splitting 6 into `(2, 3)` make groups of 2 or of 3?
      - In each split, put the number of patches first and `p` second.
  - id: wrong-inverse
    replace:
      patches.reshape(h // p, w // p, p, p): patches.reshape(h // p, p, w // p, p)
    message: '`from_patches` splits the patches as though they were the image, which works only for
      some shapes.'
    hints:
      - What shape did your array have just before the last reshape in `to_patches`?
      - Start from that shape, with the two axes that choose a patch first.
  - id: height-for-width
    replace:
      h, w = image.shape: w, h = image.shape
    message: Square images work, but `to_patches` exchanges the height and the width.
    hints:
      - What is the shape of the first example's image, and how many patches tall is it?
      - The height comes first, both in the shape and in the split.

alternatives:
  - |
    import numpy as np

    def to_patches(image, p):
        h, w = image.shape
        return np.einsum("aibj->abij", image.reshape(h // p, p, -1, p)).reshape(h * w // p**2, -1)

    def from_patches(patches, h, w, p):
        return np.einsum("abij->aibj", patches.reshape(h // p, -1, p, p)).reshape(h, w)
  - |
    import numpy as np

    def places(h, w, p):
        rows, columns = np.indices((h, w))
        return rows // p * (w // p) + columns // p, rows % p * p + columns % p

    def to_patches(image, p):
        patches = np.zeros((image.size // p**2, p**2))
        patches[places(*image.shape, p)] = image
        return patches

    def from_patches(patches, h, w, p):
        return patches[places(h, w, p)]

explanation: |
  Call a patch's row and column `a` and `b`, and a pixel's row and column within it `i` and `j`.
  Splitting the image gives the axes `aibj`, and the result needs `abij`, merged in pairs. So the
  transpose is `np.einsum("aibj->abij", split)`, and joining runs the arrow backwards. A length of
  `-1` asks `reshape` to work that length out.

  A reshape alone gives the right shape and the wrong contents, with no error. Trying your code on
  `np.arange` shows where each number went. The same split and transpose will later give a
  transformer its attention heads.

in_libraries: |
  PyTorch's `torch.nn.functional.unfold(image[None], p, stride=p)` cuts the same patches from a
  float image, but puts each in a **column**, and `fold` joins them. PyTorch calls NumPy's
  `transpose` `permute`. Its own `transpose` exchanges just two axes.

follow_ups:
  - question: How would you halve an image's height and width, by averaging each $2 \times 2$ patch?
    answer: '`image.reshape(h // 2, 2, w // 2, 2).mean(axis=(1, 3))`. No transpose is needed, because
      no axes are merged.'
  - question: '`einsum` multiplies its inputs, and sums over any letter missing after the arrow. What
      is `np.einsum("ik,jk->ij", A, B)`?'
    answer: Entry $(i, j)$ is $\sum_k A_{ik} B_{jk}$, so it is `A @ B.T`.
