title: The Adam optimiser
difficulty: medium
topic: Optimisers
module: Training models
track: Optimisation
order: 404
give_up: true

statement: |
  ## Goal

  Write a class `Adam(learning_rate, beta1=0.9, beta2=0.999, eps=1e-8)` with one method,
  `step(w, gradient)`, which returns the updated parameters. The object remembers what it needs
  from one call to the next.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $w$ | `w` | any | The current parameters |
  | $g$ | `gradient` | as `w` | The gradient of the loss at $w$ |
  | $m$, $v$ | | as `w` | Running averages of $g$ and of $g^2$, which start at zero |
  | $t$ | | integer | The number of this step: 1 in the first call, 2 in the second |
  | $\eta$ | `learning_rate` | number | The learning rate |
  | $\beta_1$, $\beta_2$ | `beta1`, `beta2` | numbers | How slowly $m$ and $v$ forget, in $[0, 1)$ |
  | $\varepsilon$ | `eps` | number | A small positive number that prevents division by zero |

  ## Background

  One learning rate seldom suits every parameter, because their gradients can differ in size a
  thousandfold. Adam divides each parameter's average gradient by the typical size of that
  gradient, so all of them move at a similar pace.

  Both averages start at zero, which makes them too small in the early steps. Dividing by
  $1 - \beta^t$ corrects that bias.

  ## The formula

  Every operation is entry by entry. Each call first updates the stored averages:

  $$
  m \leftarrow \beta_1 m + (1 - \beta_1) g, \qquad v \leftarrow \beta_2 v + (1 - \beta_2) g^2
  $$

  It then corrects them, for use in this step only, and moves:

  $$
  \hat{m} = \frac{m}{1 - \beta_1^t}, \qquad \hat{v} = \frac{v}{1 - \beta_2^t}, \qquad
  w_\text{new} = w - \eta \, \frac{\hat{m}}{\sqrt{\hat{v}} + \varepsilon}
  $$

  ## Inputs

  `w` and `gradient` are float arrays, whose shape is the same in every call to one optimiser. Do
  not change them. Start from the `w` that you are given, which need not be the one you last
  returned.

  ## Return

  `step` returns $w_\text{new}$, a new array of the shape of `w`.

  ## Edge cases

  - $\varepsilon$ is added after the square root, to the corrected value. Its place matters when
    gradients are tiny.
  - A gradient of zero is a step like any other.
  - Two optimisers share nothing.

function: Adam
rules: [keep-inputs]

starter: |
  import numpy as np


  class Adam:
      def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
          """Keep the settings, and start with no history."""
          raise NotImplementedError

      def step(self, w, gradient):
          """Return the parameters after one update, as a new array."""
          raise NotImplementedError

solution: |
  import numpy as np


  class Adam:
      def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
          self.learning_rate = learning_rate
          self.beta1 = beta1
          self.beta2 = beta2
          self.eps = eps
          self.m = 0.0
          self.v = 0.0
          self.t = 0

      def step(self, w, gradient):
          self.t += 1
          self.m = self.beta1 * self.m + (1 - self.beta1) * gradient
          self.v = self.beta2 * self.v + (1 - self.beta2) * gradient**2
          m_hat = self.m / (1 - self.beta1**self.t)
          v_hat = self.v / (1 - self.beta2**self.t)
          return w - self.learning_rate * m_hat / (np.sqrt(v_hat) + self.eps)

examples:
  - call: Adam(0.1).step(np.array([1.0, 1.0]), np.array([50.0, -0.2]))
    note: In the first step $\hat{m} = g$ and $\hat{v} = g^2$, so each parameter moves by almost
      exactly 0.1, however large its gradient is.
  - call: |
      adam = Adam(0.1, 0.5, 0.5)
      adam.step(np.array([1.0]), np.array([4.0]))
      adam.step(np.array([0.9]), np.array([-2.0]))
    note: After the first step $m = 2$ and $v = 8$. In the second,
      $m = 0.5 \times 2 + 0.5 \times (-2) = 0$, so the parameter stays at 0.9.

tests:
  - name: the first step
    sizes: [1, 6]
    call: Adam(learning_rate).step(w, g)
    generate: |
      def case(rng, size):
          w, g = rng.normal(size=(2, size))
          return {"learning_rate": float(rng.uniform(0.01, 0.5)), "w": w, "g": g}
  - name: many steps with the default settings
    sizes: [2, 5, 40]
    smallest: 2
    call: |
      adam = Adam(0.1)
      [w := adam.step(w, g) for g in gradients]
    generate: |
      def case(rng, size):
          d = 1 if size < 3 else 3
          return {"w": rng.normal(size=d), "gradients": rng.normal(size=(size, d))}
  - name: other settings and a matrix of parameters
    sizes: [2, 4]
    call: |
      adam = Adam(0.5, beta1, beta2, 0.01)
      adam.step(w, g)
      adam.step(2 * w, g - 1)
      adam.step(w, -g)
    generate: |
      def case(rng, size):
          w, g = rng.normal(size=(2, size, 3))
          beta1, beta2 = float(rng.uniform(0.2, 0.6)), float(rng.uniform(0.7, 0.95))
          return {"beta1": beta1, "beta2": beta2, "w": w, "g": g}
  - name: tiny gradients
    sizes: [4]
    call: Adam(0.1).step(w, g * 1e-8)
    generate: |
      def case(rng, size):
          return {"w": rng.normal(size=size), "g": rng.normal(size=size)}
  - name: gradients of zero
    sizes: [3]
    call: |
      adam = Adam(0.1)
      adam.step(w, np.zeros_like(g))
      adam.step(w, g)
      adam.step(w, np.zeros_like(g))
    generate: |
      def case(rng, size):
          return {"w": rng.normal(size=size), "g": rng.normal(size=size)}
  - name: two optimisers at once
    sizes: [3]
    call: |
      first, second = Adam(0.1), Adam(0.3)
      first.step(w, g)
      second.step(w, -g)
      first.step(w, 2 * g)
    generate: |
      def case(rng, size):
          return {"w": rng.normal(size=size), "g": rng.normal(size=size)}

hints:
  - Three things outlive a call. They are the two averages and the count of steps.
  - The shape is unknown until the first step, but a plain 0 broadcasts against any array. The
    corrected averages are local variables.
  - In `step`, advance the count, update and store both averages, divide each by its own
    correction, and return the moved parameters as a new array.

mistakes:
  - id: no-bias-correction
    replace:
      ' / (1 - self.beta1**self.t)': ''
      ' / (1 - self.beta2**self.t)': ''
    message: Your steps use the running averages as they are, with no correction for their start at
      0.
    hints:
      - After one step with $\beta_1 = 0.9$, what share of the gradient is in $m$?
      - Both averages begin too small, and by different amounts, so their ratio is wrong.
      - Divide each average by its own correction, and use the corrected values in the move.
  - id: count-not-advanced
    replace:
      self.t += 1: self.t = 1
    message: The first step is right, but every later one is corrected as though it were the first.
    hints:
      - What should happen to the correction $1 - \beta^t$ as training goes on?
      - The exponent is missing, or the count does not survive from one call to the next.
      - Keep the count on the object, advance it in each call, and raise each $\beta$ to it.
  - id: epsilon-inside-root
    replace:
      (np.sqrt(v_hat) + self.eps): np.sqrt(v_hat + self.eps)
    message: Your steps are too short when the gradient is small. Is $\varepsilon$ under the root?
    hints:
      - What is the square root of `1e-8`?
      - Under the root, $\varepsilon$ acts like a far larger number and swamps small gradients.
      - Take the root first, and add $\varepsilon$ to the result.
  - id: correction-stored
    replace:
      m_hat = self.m /: m_hat = self.m = self.m /
      v_hat = self.v /: v_hat = self.v = self.v /
    message: The first step is right, but the corrected averages are carried into the next one.
    hints:
      - Which values does the second call build on, $m$ and $v$ or $\hat{m}$ and $\hat{v}$?
      - Storing the corrected values applies each correction again at every later step.
      - Store the plain averages, and keep the corrected ones in local variables.
  - id: averages-forgotten
    replace:
      'self.beta1 * self.m + ': ''
      'self.beta2 * self.v + ': ''
    message: The steps are counted, but each one uses only its own gradient.
    hints:
      - What do $m$ and $v$ hold as the second call begins?
      - The averages are reset in every call, or their new values are never stored.
      - Set them to zero once, and save their new values on the object in each step.
  - id: missing-root
    replace:
      np.sqrt(v_hat): v_hat
    message: Your step is divided by the average squared gradient, so larger gradients move less.
    hints:
      - If every gradient were doubled, should Adam's step change?
      - $\hat{v}$ is on the scale of $g^2$, while $\hat{m}$ is on the scale of $g$.
      - Bring $\hat{v}$ back to the scale of the gradient before dividing by it.
  - id: missing-negative
    replace:
      w - self.learning_rate: w + self.learning_rate
    message: Your steps have the right length, but they lead uphill.
    hints:
      - If the gradient is positive, which way must the parameter move?
      - $\hat{m}$ is an average of gradients, so it points towards higher loss.
      - Move against it.

alternatives:
  - |
    import numpy as np

    class Adam:
        def __init__(self, lr, b1=0.9, b2=0.999, eps=1e-8):
            self.settings = lr, b1, b2, eps
            self.history = []

        def step(self, w, gradient):
            lr, b1, b2, eps = self.settings
            self.history.insert(0, gradient.copy())
            past = np.array(self.history)
            ages = np.arange(len(past))
            mean = np.average(past, axis=0, weights=b1**ages)
            square = np.average(past**2, axis=0, weights=b2**ages)
            return w - lr * mean / (square**0.5 + eps)
  - |
    import numpy as np

    class Adam:
        def __init__(self, learning_rate, beta1=0.9, beta2=0.999, eps=1e-8):
            self.rate, self.b1, self.b2, self.eps = learning_rate, beta1, beta2, eps
            self.m = self.v = None
            self.left1 = self.left2 = 1.0

        def step(self, w, g):
            if self.m is None:
                self.m, self.v = np.zeros_like(w), np.zeros_like(w)
            self.m += (1 - self.b1) * (g - self.m)
            self.v += (1 - self.b2) * (g * g - self.v)
            self.left1 *= self.b1
            self.left2 *= self.b2
            size = np.sqrt(self.v / (1 - self.left2)) + self.eps
            return w - self.rate / (1 - self.left1) * self.m / size

explanation: |
  After $t$ steps, the weights that an average has given to its gradients add up to $1 - \beta^t$.
  The rest is still on the zero that it started from. Dividing by $1 - \beta^t$ makes it a true
  weighted mean. With the default settings and no correction, the first step would be
  $0.1 / \sqrt{0.001} \approx 3.2$ times too long.

  Apart from $\varepsilon$, the ratio $\hat{m} / \sqrt{\hat{v}}$ does not change when the gradients
  are rescaled. It is near $\pm 1$ when recent gradients agree and near 0 when they cancel, so
  $\eta$ is roughly the distance that a parameter moves in one confident step. The cost is memory:
  two more numbers for every parameter.

in_libraries: |
  `torch.optim.Adam(params, lr, betas=(beta1, beta2), eps=eps)` makes the same update, with the same
  defaults for $\beta_1$, $\beta_2$ and $\varepsilon$, and changes the parameters in place. Its
  `weight_decay` adds $\lambda w$ to the gradient before the averages are taken.

follow_ups:
  - question: >-
      What does Adam become when both $\beta_1$ and $\beta_2$ are 0?
    answer: >-
      The step is $\eta g / (\lvert g \rvert + \varepsilon)$. Each parameter moves by almost exactly
      $\eta$ against the sign of its gradient, unless that gradient is as tiny as $\varepsilon$.
  - question: >-
      Why does adding an L2 penalty to the gradient shrink some weights less than others under Adam?
    answer: >-
      The penalty's gradient $\lambda w$ is divided by $\sqrt{\hat{v}}$ along with the rest, so a
      weight with large gradients is shrunk less. AdamW shrinks the weights in a separate step,
      which treats them all alike.

symbols:
  - name: g
  - name: \beta
    spellings: [b]
    domain: probability
  - name: t
    domain: count

steps:
  - id: two-steps
    title: Two steps of an average
    prompt: An average starts at 0 and is updated by $m \leftarrow \beta m + (1 - \beta) g$, with
      the same $g$ each time. Write $m$ after two updates, in terms of $\beta$ and $g$.
    answer: (1 - beta^2) * g
    hints:
      - Apply the update to 0, and then to the result.
      - After one update the average is $(1 - \beta) g$.
      - Multiply that by $\beta$, and add the share of the new gradient.
    mistakes:
      - id: no-decay
        answer: 2 * (1 - beta) * g
        message: Both gradients count equally here. What does an update do to the old average?
  - id: bias
    title: The bias
    prompt: Write $m$ after $t$ such updates, without a sum.
    answer: (1 - beta^t) * g
    form: no-sums
    hints:
      - Follow the gap $g - m$, which starts at $g$.
      - Each update multiplies that gap by $\beta$.
      - Find the gap after $t$ updates, and subtract it from $g$.
    mistakes:
      - id: power-misplaced
        answer: (1 - beta)^t * g
        message: This shrinks towards 0 as $t$ grows, but the average should approach $g$.

plot:
  title: Adam in a very narrow valley
  x_label: first parameter
  y_label: second parameter
  caption: The second gradient starts 50 times as large as the first, yet both parameters set off at
    the same speed towards the minimum at (0, 0).
  setup: |
    def walk():
        adam, path = Adam(0.2), [np.array([-4.0, 2.0])]
        for _ in range(60):
            path.append(adam.step(path[-1].copy(), np.array([1, 100]) * path[-1]))
        return np.array(path)
  series:
    - {label: Adam, style: path, x: 'walk()[:, 0]', y: 'walk()[:, 1]'}
