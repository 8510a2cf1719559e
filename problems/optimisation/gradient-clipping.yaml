title: Gradient clipping
difficulty: easy
topic: Gradients
module: Training models
track: Optimisation
order: 405
give_up: true

statement: |
  ## Goal

  Write `clip_by_global_norm(gradients, max_norm)`, which shortens a model's gradient when it is
  too long and keeps its direction.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $G_k$ | `gradients[k]` | any | The gradient for one of the model's parameter arrays |
  | $c$ | `max_norm` | number | The greatest length allowed, greater than 0 |
  | $N$ | | number | The global norm: the length of all the gradients together |

  ## Background

  Now and then a batch meets a cliff in the loss, and its gradient is hundreds of times the usual
  size. One such step can undo hours of training. Clipping puts a ceiling on that size.

  A model keeps its parameters in several arrays, but its gradient is one direction in the space of
  all of them. That direction is kept only if every entry of every array shrinks by the same factor.

  ## The formula

  With $j$ running over all the entries of an array,

  $$
  N = \sqrt{\sum_k \sum_j G_{kj}^2}, \qquad
  G_k' = \begin{cases} G_k & \text{if } N \le c \\ \dfrac{c}{N} \, G_k & \text{if } N > c
  \end{cases}
  $$

  ## Inputs

  `gradients` is a Python list of one or more float arrays, whose shapes may differ. Do not change
  the list or its arrays.

  ## Return

  A tuple `(clipped, norm)`. `clipped` is the list of the $G_k'$, in their original order and
  shapes. `norm` is $N$, the global norm **before** clipping, as a float.

  ## Edge cases

  - A short gradient is never lengthened.
  - The gradients may all be zero. They are then returned as they are, with a norm of 0.
  - Add no epsilon to $N$.

function: clip_by_global_norm
rules: [keep-inputs]

starter: |
  import numpy as np


  def clip_by_global_norm(gradients, max_norm):
      """Return the list of clipped gradients, and their global norm before clipping."""
      raise NotImplementedError

solution: |
  import numpy as np


  def clip_by_global_norm(gradients, max_norm):
      norm = np.sqrt(sum(np.sum(g**2) for g in gradients))
      scale = max_norm / max(norm, max_norm)
      clipped = [g * scale for g in gradients]
      return clipped, float(norm)

setup: |
  def layers(rng, size):
      shapes = [(size,), (1,)] if size < 3 else [(size, 3), (3,), (2, 1, 2)]
      return [rng.normal(size=shape) for shape in shapes]

examples:
  - call: clip_by_global_norm([np.array([1.0, -2.0]), np.array([2.0])], 1.5)
    note: $N = \sqrt{1 + 4 + 4} = 3$, so every entry is multiplied by $1.5 / 3$.
  - call: clip_by_global_norm([np.array([0.3, 0.4])], 1.0)
    note: $N = \sqrt{0.09 + 0.16} = 0.5$, which is within the limit.

tests:
  - name: a gradient that is too long
    sizes: [1, 2, 5, 40]
    generate: |
      def case(rng, size):
          gradients = [g + np.sign(g) for g in layers(rng, size)]
          return gradients, float(rng.uniform(0.2, 1.4))
  - name: a gradient within the limit
    sizes: [2, 10]
    generate: |
      def case(rng, size):
          gradients = layers(rng, size)
          return gradients, float(np.ceil(sum(np.abs(g).sum() for g in gradients)) + 1)
  - name: only the arrays together are too long
    sizes: [2, 6]
    generate: |
      def case(rng, size):
          return [rng.uniform(1.5, 1.9, 1) for _ in range(size + 1)], 2.0
  - name: a single array
    sizes: [4]
    generate: |
      def case(rng, size):
          return [rng.normal(0, 100, (size, 2))], 5.0
  - name: gradients of zero
    sizes: [3]
    generate: |
      def case(rng, size):
          return [np.zeros((size, 2)), np.zeros(2)], 1.0

hints:
  - Think of all the arrays as one long vector. It has one length, and gets one scale factor.
  - Sums of squares can be added across arrays, although lengths cannot.
  - Total the squares of every entry and take the root. Choose a factor that is 1 unless the norm
    is over the limit, and build a new list of scaled arrays.

mistakes:
  - id: clipped-separately
    replace:
      g * scale for: g * max_norm / max(np.linalg.norm(g), max_norm) for
    message: Each array is clipped by its own length, which changes the direction of the whole.
    hints:
      - If two arrays are each just under the limit, how long are they together?
      - Arrays of different lengths receive different factors.
      - Work out one factor from the global norm, and apply it to every array.
  - id: clipped-by-value
    replace:
      g * scale for: np.clip(g, -max_norm, max_norm) for
    message: Large entries are cut off at the limit, while smaller ones are left as they were.
    hints:
      - Does $(1, 1)$ point the same way as $(100, 1)$?
      - Limiting each entry changes the direction, and can still leave the norm too large.
      - Multiply all the entries by one factor.
  - id: always-rescaled
    replace:
      max(norm, max_norm): norm
    message: Long gradients are clipped correctly, but short ones are stretched up to the limit.
    hints:
      - What is your factor when the norm is half of the limit?
      - The limit is a ceiling, and you have made it a target.
      - Rescale only when the norm is over the limit.
  - id: always-rescaled
    replace:
      max(norm, max_norm): (norm or 1)
    message: A gradient that is within the limit is stretched up to it, unless it is zero.
    hints:
      - What is your factor when the norm is half of the limit?
      - The limit is a ceiling, and you have made it a target.
      - Rescale only when the norm is over the limit.
  - id: norms-added
    replace:
      np.sqrt(sum(np.sum(g**2) for g in gradients)): sum(np.linalg.norm(g) for g in gradients)
    message: Your norm is the sum of the arrays' lengths, which is more than their joint length.
    hints:
      - How long is the vector $(3, 4)$, and what do you get if 3 and 4 are in separate arrays?
      - A root is taken for each array, before the adding.
      - Add up all the squares first, and take one root.
  - id: missing-root
    replace:
      np.sqrt(sum(: (sum(
    message: Your norm is the square of the true one.
    hints:
      - If every entry doubles, what should happen to the norm?
      - A sum of squares is a squared length.
      - Take the root of the total before you compare it or divide by it.
  - id: norm-after-clipping
    replace:
      float(norm): float(norm * scale)
    message: The gradients are right, but the norm that you return is the one after clipping.
    hints:
      - Could your norm ever reveal that a gradient had exploded?
      - After clipping, the norm is never above the limit.
      - Return the norm that you measured at the start.

alternatives:
  - |
    import numpy as np

    def clip_by_global_norm(gradients, max_norm):
        norm = np.linalg.norm(np.concatenate([g.ravel() for g in gradients]))
        if norm <= max_norm:
            return gradients, norm
        return [g / norm * max_norm for g in gradients], norm
  - |
    import math

    def clip_by_global_norm(gradients, max_norm):
        norm = math.hypot(*(entry for g in gradients for entry in g.flat))
        copies = [g.copy() for g in gradients]
        for g in copies:
            g /= max(1, norm / max_norm)
        return copies, norm

explanation: |
  Multiplying a vector by $c / N$ multiplies its length by the same amount, so a clipped gradient
  has length exactly $c$ and points where it did before. A step of plain gradient descent can then
  move the parameters by at most $\eta c$, whatever the batch holds.

  Writing the factor as $c / \max(N, c)$ covers both cases and never divides by zero. The norm is
  returned from before clipping because that is the number worth watching: if it is over the limit
  on most steps, clipping is acting as a smaller learning rate and no longer as a safety net.

in_libraries: |
  `torch.nn.utils.clip_grad_norm_(params, max_norm)` scales each `.grad` in place, and returns the
  norm from before clipping. It divides by $N + 10^{-6}$, where this exercise adds no epsilon.
  `clip_grad_value_` limits each entry separately, which changes the direction.

follow_ups:
  - question: >-
      What happens to all the other entries when one entry is `inf`? What should a trainer do then?
    answer: >-
      The norm is `inf`, so the factor is 0. Every finite entry becomes 0, and the infinite one
      becomes `nan`. A trainer should check that the norm is finite, and skip the step if it is not.
  - question: >-
      Is the mean of two clipped gradients the same as their mean, clipped?
    answer: >-
      No. With a limit of 1, the gradients 10 and $-1$ are clipped to 1 and $-1$, whose mean is 0.
      Their mean, 4.5, is clipped to 1. So when gradients are accumulated over several batches, clip
      once, at the end.

plot:
  title: Clipping at a norm of 2
  x_label: norm before
  y_label: norm after
  caption: Short gradients pass through untouched, and long ones all end at the limit.
  setup: |
    norms = np.linspace(0.1, 5, 50)

    def norm_after(norm):
        clipped, _ = clip_by_global_norm([np.array([0.6 * norm]), np.array([0.8 * norm])], 2.0)
        return np.linalg.norm(clipped)
  series:
    - label: global norm
      x: norms
      y: '[norm_after(norm) for norm in norms]'
