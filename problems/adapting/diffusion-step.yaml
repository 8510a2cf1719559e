title: One step of a diffusion model
difficulty: medium
topic: Generative models
module: Adapting and generating
track: Adapting and generating
order: 1105
give_up: true

statement: |
  ## Goal

  A diffusion model makes an image by starting from noise and cleaning it a little at a time. Write
  one such step, `diffusion_step(x, predicted_noise, t, betas, z)`.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $x_t$ | `x` | any | The noisy data after $t$ steps of noising |
  | $\hat{\epsilon}$ | `predicted_noise` | as `x` | A network's estimate of the noise in $x_t$ |
  | $t$ | `t` | integer | The step to undo, **from 1** to $T$ |
  | $\beta_1, \ldots, \beta_T$ | `betas` | $(T,)$ | Each step's variance, strictly between 0 and 1. So $\beta_t$ is `betas[t - 1]` |
  | $z$ | `z` | as `x` | Fresh standard normal noise, already drawn for you |

  ## Background

  Noising starts from clean data $x_0$. Step $t$ multiplies the data by $\sqrt{\alpha_t}$, where
  $\alpha_t = 1 - \beta_t$, and adds normal noise of variance $\beta_t$. A sum of independent normal
  variables is normal, so $t$ steps amount to one jump with standard normal noise $\epsilon$:

  $$
  x_t = \sqrt{\bar{\alpha}_t} \, x_0 + \sqrt{1 - \bar{\alpha}_t} \, \epsilon, \qquad
  \bar{\alpha}_t = \alpha_1 \alpha_2 \cdots \alpha_t, \qquad \bar{\alpha}_0 = 1
  $$

  A network is trained to predict $\epsilon$ from $x_t$ and $t$. If it were exactly right, Bayes' rule
  would make $x_{t-1}$ normal, with this mean and variance:

  $$
  \mu = \frac{1}{\sqrt{\alpha_t}}
  \left( x_t - \frac{\beta_t}{\sqrt{1 - \bar{\alpha}_t}} \, \hat{\epsilon} \right), \qquad
  \sigma^2 = \frac{1 - \bar{\alpha}_{t-1}}{1 - \bar{\alpha}_t} \, \beta_t
  $$

  The DDPM sampler draws from that distribution, as $x_{t-1} = \mu + \sigma z$.

  ## Return

  $x_{t-1}$, as a float array with the shape of `x`. Do not clip it, and draw no random numbers of
  your own. All the input arrays hold floats, and must be left unchanged.

  ## Edge cases

  At $t = 1$ the variance is 0, so the finished sample gets no fresh noise.

function: diffusion_step
rules: [keep-inputs]

starter: |
  import numpy as np


  def diffusion_step(x, predicted_noise, t, betas, z):
      """Return the sample after undoing step t, which counts from 1."""
      raise NotImplementedError

solution: |
  import numpy as np


  def diffusion_step(x, predicted_noise, t, betas, z):
      beta = betas[t - 1]
      kept_before = np.prod(1 - betas[: t - 1])
      kept = kept_before * (1 - beta)
      removed = beta / np.sqrt(1 - kept) * predicted_noise
      mean = (x - removed) / np.sqrt(1 - beta)
      variance = (1 - kept_before) / (1 - kept) * beta
      return mean + np.sqrt(variance) * z

setup: |
  def draw_step(rng, shape, t, steps):
      x, noise = rng.normal(size=(2, *shape))
      z = rng.uniform(0.5, 2, shape) * rng.choice([-1, 1], shape)
      return x, noise, t, np.arange(1, steps + 1) / (2 * steps + 2), z

examples:
  - call: diffusion_step(np.array([1.4, 1.0]), np.array([1.0, -1.0]), 1, np.array([0.36, 0.5]), np.ones(2))
    note: Here $\sqrt{\alpha_1} = 0.8$, and the noise is scaled by $0.36 / 0.6$. The first entry is
      $(1.4 - 0.6) / 0.8$, and `z` plays no part.
  - call: diffusion_step(np.array([2.0, 2.0]), np.array([1.0, 1.0]), 2, np.array([0.4375, 0.36]), np.array([0.0, 1.0]))
    note: Here $\bar{\alpha}_1 = 0.5625$ and $\bar{\alpha}_2 = 0.36$, so $\mu = (2 - 0.45) / 0.8$. The
      second entry also gets $\sigma = \sqrt{0.4375 \cdot 0.36 / 0.64} \approx 0.4961$.

tests:
  - name: a step in the middle
    sizes: [1, 3, 8]
    generate: |
      def case(rng, size):
          return draw_step(rng, (size,), size + 1, size + 3)
  - name: undoing step 1
    sizes: [1, 5]
    generate: |
      def case(rng, size):
          return draw_step(rng, (size,), 1, size + 3)
  - name: undoing step T on a batch of images
    sizes: [1, 3]
    generate: |
      def case(rng, size):
          return draw_step(rng, (size, 2, 2), size + 3, size + 3)
  - name: a schedule of a thousand steps
    call: '[diffusion_step(np.array([3.0, -0.5]), np.array([0.7, 1.2]), t, np.linspace(1e-4, 0.02, 1000),
      np.array([1.0, -2.0])) for t in (1, 2, 500, 1000)]'

hints:
  - All the coefficients are single numbers that depend only on the schedule and on $t$. Find them
    before you touch the arrays.
  - $\bar{\alpha}_{t-1}$ is a product over the first $t - 1$ entries. A product of no numbers is 1,
    which is just what step 1 needs.
  - Find $\beta_t$ and the two products. Form the mean and the variance, then add `z` times the
    standard deviation.

mistakes:
  - id: off-by-one
    replace:
      '    beta = betas[t - 1]': "    t = t + 1\n    beta = betas[t - 1]"
    message: Your code undoes step $t + 1$. Steps count from 1 here, so $\beta_t$ is `betas[t - 1]`.
  - id: index-wraps-round
    replace:
      (1 - kept_before): (1 - np.cumprod(1 - betas)[t - 2])
    message: Later steps are right, but at $t = 1$ your code uses $\bar{\alpha}_T$ for
      $\bar{\alpha}_0$.
    hints:
      - Which entry of an array does the index $-1$ pick?
      - $\bar{\alpha}_0$ is 1, and it is not among the cumulative products.
  - id: variance-as-deviation
    replace:
      np.sqrt(variance): variance
    message: Your fresh noise is scaled by the variance. It should be scaled by the standard deviation.
  - id: forward-variance
    replace:
      np.sqrt(variance): np.sqrt(beta) * (t > 1)
    message: &beta Your fresh noise has variance $\beta_t$. Some samplers choose that, but this one
      uses the smaller $\sigma^2$ of the statement.
  - id: forward-variance
    replace:
      np.sqrt(variance): np.sqrt(beta)
    message: *beta
  - id: no-fresh-noise
    replace:
      ' + np.sqrt(variance) * z': ''
    message: Your code returns the mean, with no fresh noise.
  - id: cumulative-scale
    replace:
      np.sqrt(1 - beta): np.sqrt(kept)
    message: Your mean is divided by $\sqrt{\bar{\alpha}_t}$, which undoes the shrinking of all $t$
      steps. Undo only the last.
  - id: single-step-noise
    replace:
      beta / np.sqrt(1 - kept): np.sqrt(beta)
    message: Your predicted noise is scaled by $\sqrt{\beta_t}$, as when $\alpha_t$ stands in for
      $\bar{\alpha}_t$ under the root.

alternatives:
  - |
    import numpy as np

    def diffusion_step(x, predicted_noise, t, betas, z):
        bars = np.concatenate([[1.0], np.cumprod(1 - betas)])
        now, before, beta = bars[t], bars[t - 1], betas[t - 1]
        clean = (x - (1 - now) ** 0.5 * predicted_noise) / now**0.5
        mean = (before**0.5 * beta * clean + (1 - beta) ** 0.5 * (1 - before) * x) / (1 - now)
        return mean + z * (beta * (1 - before) / (1 - now)) ** 0.5
  - |
    from math import sqrt

    def diffusion_step(x, predicted_noise, t, betas, z):
        noise = 0.0
        for beta in betas[:t]:
            earlier, noise = noise, (1 - beta) * noise + beta
        result = (x - beta * predicted_noise / sqrt(noise)) / sqrt(1 - beta)
        if t > 1:
            result += sqrt(beta * earlier / noise) * z
        return result

explanation: |
  A prediction of the noise is also a prediction of the clean data, as the derivation shows. The mean
  $\mu$ is a weighted sum of that prediction and $x_t$. While the data are very noisy, the prediction
  is a blur of many possible images, so the sampler moves only a little towards it and asks again.

  At $t = 1$, $1 - \bar{\alpha}_1$ is $\beta_1$, and $\mu$ is the predicted clean data itself. The
  slice `betas[:0]` is empty and its product is 1, so the solution needs no special case.

in_libraries: |
  PyTorch has no sampler of its own. Code written with it usually keeps a table,
  `torch.cumprod(1 - betas, dim=0)`, and counts steps from 0, so its entry `t - 1` is our
  $\bar{\alpha}_t$. Both `torch.normal` and NumPy's `normal` take $\sigma$, not $\sigma^2$.

follow_ups:
  - question: Why does noising shrink the data by $\sqrt{1 - \beta_t}$?
    answer: Data of variance 1 then keep a variance of $(1 - \beta_t) + \beta_t = 1$. The process heads
      for standard normal noise, which is easy to draw when sampling starts.
  - question: Why is training cheap for each example, when sampling needs $T$ calls of the network?
    answer: Training jumps straight from $x_0$ to one random step, and calls the network once. In
      sampling, each step's input is the output of the step before.

symbols:
  - name: x
    spellings: [x_t]
  - name: \epsilon
    spellings: [eps]
  - name: a
    domain: probability
  - name: \beta
    spellings: [beta_t]
    domain: probability

steps:
  - id: variance
    title: One more step of noise
    prompt: The noise so far has variance $1 - a$. One more step multiplies it by $\sqrt{1 - \beta}$,
      and adds independent noise of variance $\beta$. What is its variance now?
    answer: 1 - a * (1 - beta)
    hints:
      - Multiplying by a number multiplies the variance by its square. Independent variances add.
    mistakes:
      - id: unsquared-scale
        answer: sqrt(1 - beta) * (1 - a) + beta
        message: A variance scales with the square of the factor.
  - id: clean
    title: The clean data
    prompt: Write $a$ for $\bar{\alpha}_t$ and $x$ for $x_t$. Solve the formula for the jump to find
      the clean data, in terms of $x$, $\epsilon$ and $a$.
    answer: (x - sqrt(1 - a) * epsilon) / sqrt(a)
    hints:
      - Subtract the scaled noise, and then undo the shrinking.
