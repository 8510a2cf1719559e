title: Warm-up and cosine decay
difficulty: easy
topic: Optimisers
module: Training models
track: Backpropagation and training
order: 707
give_up: true

statement: |
  ## Goal

  Write `warmup_cosine(step, warmup, total, peak, floor)`, which gives the learning rate for one
  step of training.

  | Symbol | In code | Meaning |
  | --- | --- | --- |
  | $t$ | `step` | The step: an integer, counted from 0 |
  | $W$ | `warmup` | The step at which the rate reaches its peak: an integer, at least 0 |
  | $T$ | `total` | The step at which it reaches its floor: an integer, with $T > W$ |
  | $\eta_{\max}$, $\eta_{\min}$ | `peak`, `floor` | Floats, with $0 \le \eta_{\min} \le \eta_{\max}$ |

  ## Background

  No single learning rate suits a whole run. At first, Adam's averages rest on very few gradients,
  and large steps can wreck the model. At the end, small steps let the noise of the batches settle.
  So the rate often climbs quickly, and then falls slowly.

  ## The schedule

  1. **Warm-up.** The rate climbs in a straight line, from **0** at step 0 to the peak at step $W$.
  2. **Decay.** From step $W$ to step $T$, it follows half a cosine wave. If $p$ is the fraction of
     *this phase* that has passed, the rate is

     $$
     \eta_{\min} + (\eta_{\max} - \eta_{\min}) \, \frac{1 + \cos \pi p}{2}
     $$

  3. **Afterwards.** Beyond step $T$, it stays at the floor.

  ## Return

  One float, not rounded.

  ## Edge cases

  With $W = 0$ there is no warm-up, and step 0 has the peak rate.

function: warmup_cosine
tolerance:
  absolute: 1e-12

starter: |
  import math


  def warmup_cosine(step, warmup, total, peak, floor):
      """Return the learning rate at `step`."""
      raise NotImplementedError

solution: |
  import math


  def warmup_cosine(step, warmup, total, peak, floor):
      if step < warmup:
          return peak * step / warmup
      progress = (step - warmup) / (total - warmup)
      height = (1 + math.cos(math.pi * min(progress, 1))) / 2
      return floor + (peak - floor) * height

examples:
  - call: warmup_cosine(1, 4, 10, 1.0, 0.2)
    note: A quarter of the warm-up has passed, so the rate is a quarter of the peak.
  - call: warmup_cosine(6, 4, 10, 1.0, 0.2)
    note: Two of the six steps of decay have passed. As $\cos(\pi / 3) = 0.5$, the rate is
      $0.2 + 0.8 \cdot 0.75$.
  - call: warmup_cosine(13, 4, 10, 1.0, 0.2)
    note: The decay is over, so the rate is the floor.

tests:
  - name: during the warm-up
    sizes: [1, 7, 500]
    generate: |
      def case(rng, size):
          return size, size + int(rng.integers(1, 5)), 5 * size + 9, rng.uniform(1, 2), 0.1
  - name: during the decay
    sizes: [1, 8, 2000]
    generate: |
      def case(rng, size):
          warmup = int(rng.integers(2, 6))
          return warmup + size, warmup, warmup + 3 * size + 1, rng.uniform(1, 2), 0.5
  - name: after the end
    sizes: [1, 6, 21]
    generate: |
      def case(rng, size):
          return 6 + size, 2, 6, rng.uniform(1, 2), 0.1
  - name: the first step with no warm-up
    sizes: [1, 10]
    generate: |
      def case(rng, size):
          return 0, 0, size, rng.uniform(1, 2), 0.1
  - name: every step of a short run
    call: '[warmup_cosine(t, 3, 9, 3e-4, 3e-5) for t in range(12)]'
  - name: a floor of zero and no warm-up
    call: '[warmup_cosine(t, 0, 5, 0.01, 0.0) for t in range(8)]'

hints:
  - Decide which phase the step is in, and then how far through that phase it is.
  - The decay starts at step $W$ and lasts for $T - W$ steps. Its fraction must be 0 at the start and
    1 at the end.
  - Return early for steps strictly before $W$. Otherwise find the fraction, cap it at 1, and put it
    into the formula.

mistakes:
  - id: cosine-rises-again
    replace:
      min(progress, 1): progress
    message: Beyond step $T$ your rate follows the cosine back up, as PyTorch's `CosineAnnealingLR`
      does. Here it stays at the floor.
  - id: off-by-one
    replace:
      peak * step / warmup: peak * (step + 1) / warmup
    message: Your warm-up is one step ahead. Some training code counts that way, but here step 0 has
      a rate of 0.
  - id: warm-up-from-floor
    replace:
      peak * step / warmup: floor + (peak - floor) * step / warmup
    message: Your warm-up starts from the floor. It should start from 0.
  - id: progress-of-whole-run
    replace:
      (step - warmup) / (total - warmup): step / total
    message: Your cosine starts at step 0, so the rate drops suddenly when the warm-up ends.
    hints:
      - What should $p$ be at step $W$?
      - Measure both the steps taken and the length of the phase from $W$.
  - id: decay-too-long
    replace:
      (total - warmup): total
    message: &long Your decay is paced to last for $T$ steps, but it has only $T - W$.
  - id: floor-added-to-peak
    replace:
      (peak - floor) * height: peak * height
    message: Your decay starts from the peak plus the floor. Scale the cosine by the gap between them.
  - id: floor-as-clip
    replace:
      floor + (peak - floor) * height: max(floor, peak * height)
    message: Your cosine heads for 0 and is cut off at the floor. It should arrive there smoothly, at
      step $T$.
  - id: division-by-zero
    replace:
      step < warmup: step <= warmup
    message: With no warm-up, your code divides by $W = 0$ at step 0.
  - id: decay-too-long
    replace:
      (total - warmup): total if step <= total else 1
    message: *long

alternatives:
  - |
    import numpy as np

    def warmup_cosine(step, warmup, total, peak, floor):
        angle = np.interp(step, [warmup, total], [0, np.pi / 2])
        ramp = min(step / warmup, 1) if warmup else 1
        return ramp * (peak * np.cos(angle) ** 2 + floor * np.sin(angle) ** 2)
  - |
    from math import cos, pi

    def warmup_cosine(step, warmup, total, peak, floor):
        if step >= total:
            return floor
        if step >= warmup:
            wave = cos(pi * (step - warmup) / (total - warmup))
            return (peak + floor) / 2 + (peak - floor) / 2 * wave
        return step / warmup * peak

explanation: |
  As $p$ goes from 0 to 1, $(1 + \cos \pi p) / 2$ falls from 1 to 0, and it is flat at both ends. So
  the rate lingers near the peak, and settles gently on the floor. The phases agree at steps $W$ and
  $T$, so there are no jumps.

  The rate depends only on the step. A run that resumes from a checkpoint needs no other state for
  its schedule.

in_libraries: |
  In PyTorch, `LambdaLR` multiplies the optimiser's first rate by any function of the step, so give
  it this one divided by the peak. `CosineAnnealingLR(T_max=total - warmup, eta_min=floor)` is the
  decay alone, and it climbs again after `T_max`. `LinearLR` cannot start from exactly 0.

follow_ups:
  - question: What is the average rate during the decay?
    answer: Halfway between the peak and the floor, because the cosine averages 0 over half a wave. A
      straight line between them has the same average.
  - question: Is step 1,000 of a run of 10,000 steps the same as the end of a run of 1,000?
    answer: No. The short run has reached its floor, while the long one is still near its peak. The
      schedule depends on $T$ from the end of the warm-up onwards.

plot:
  title: The schedule
  x_label: step
  y_label: learning rate
  caption: A warm-up of 10 steps, a decay until step 100, and then the floor.
  setup: steps = list(range(121))
  series:
    - label: rate
      x: steps
      y: '[warmup_cosine(t, 10, 100, 1.0, 0.1) for t in steps]'
