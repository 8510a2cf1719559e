title: AdamW and weight decay
difficulty: medium
topic: Optimisers
module: Training deep networks
track: Backpropagation and training
order: 706
give_up: true
rules: [keep-inputs]

statement: |
  ## Goal

  Write a class `AdamW(learning_rate, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8)` with one
  method, `step(parameters, gradients)`, which updates all the parameters of a model.

  | Symbol | In code | Meaning |
  | --- | --- | --- |
  | $w$, $g$ | `parameters[name]`, `gradients[name]` | One array of parameters, and its gradient |
  | $m$, $v$ | | That array's running averages of $g$ and $g^2$, which start at zero |
  | $t$ | | How many updates that array has had, counting this one |
  | $\eta$, $\lambda$ | `learning_rate`, `weight_decay` | The learning rate, and the strength of the decay |
  | $\beta_1$, $\beta_2$, $\varepsilon$ | `beta1`, `beta2`, `eps` | As in Adam |

  ## Background

  Under plain gradient descent, an L2 penalty adds $\lambda w$ to the gradient, and so shrinks every
  weight by the same share. Adam would divide that term by the typical size of the gradient, so
  weights with large gradients would hardly shrink at all.

  AdamW *decouples* the decay. It shrinks the weights directly, and keeps the penalty out of $m$ and
  $v$. Biases and normalisation scales are commonly spared, and here they are told apart by shape.

  ## Formula

  For each array, entry by entry,

  $$
  m \leftarrow \beta_1 m + (1 - \beta_1) g, \qquad v \leftarrow \beta_2 v + (1 - \beta_2) g^2, \qquad
  \hat{m} = \frac{m}{1 - \beta_1^t}, \qquad \hat{v} = \frac{v}{1 - \beta_2^t}
  $$

  $$
  w_\text{new} = (1 - \eta \lambda) \, w - \eta \, \frac{\hat{m}}{\sqrt{\hat{v}} + \varepsilon}
  $$

  Only arrays with **two or more axes** decay. For the others, take $\lambda = 0$.

  ## Inputs

  `parameters` and `gradients` are dicts from names to float arrays with one or more axes. Match
  them by name, since their order may differ. A name keeps its shape from call to call. Start from
  the values that you are given, and do not change the dicts or their arrays.

  ## Return

  `step` returns a new dict, with every name in `parameters` and its new value.

  ## Edge cases

  - A name that is missing from `gradients` is frozen for this call. It is returned as it is, with
    no decay, and its $m$, $v$ and $t$ stay as they were.
  - A gradient of zero is an update like any other.
  - Two optimisers share nothing.

function: AdamW

starter: |
  import numpy as np


  class AdamW:
      def __init__(self, learning_rate, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8):
          """Keep the settings, and start with no history."""
          raise NotImplementedError

      def step(self, parameters, gradients):
          """Return a new dict of the parameters after one update."""
          raise NotImplementedError

solution: |
  import numpy as np


  class AdamW:
      def __init__(self, learning_rate, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8):
          self.learning_rate = learning_rate
          self.weight_decay = weight_decay
          self.beta1 = beta1
          self.beta2 = beta2
          self.eps = eps
          self.state = {}

      def step(self, parameters, gradients):
          updated = dict(parameters)
          for name, g in gradients.items():
              w = parameters[name]
              decay = self.weight_decay if w.ndim >= 2 else 0
              m, v, t = self.state.get(name, (0, 0, 0))
              m = self.beta1 * m + (1 - self.beta1) * g
              v = self.beta2 * v + (1 - self.beta2) * g**2
              t += 1
              self.state[name] = m, v, t
              m_hat = m / (1 - self.beta1**t)
              v_hat = v / (1 - self.beta2**t)
              move = self.learning_rate * m_hat / (np.sqrt(v_hat) + self.eps)
              kept = 1 - self.learning_rate * decay
              updated[name] = kept * w - move
          return updated

setup: |
  def draw_model(rng, d):
      return {"W": rng.normal(size=(1, d)), "b": rng.normal(size=d)}

examples:
  - call: |
      parameters = {"W": np.array([[2.0, 2.0]]), "b": np.array([2.0])}
      AdamW(0.1, 0.5).step(parameters, {"W": np.array([[30.0, 0.0]]), "b": np.array([30.0])})
    note: The decay keeps $1 - 0.1 \times 0.5$ of each weight, which is 1.9. Adam's first step then
      moves the one with a gradient by 0.1, to 1.8. The bias makes only that move, from 2 to 1.9.
  - call: |
      adamw, parameters = AdamW(0.1, 0.5), {"W": np.array([[2.0]]), "b": np.array([2.0])}
      adamw.step(parameters, {"b": np.array([1.0])})
      adamw.step(parameters, {"W": np.array([[1.0]])})
    note: In the first call `W` is frozen, and does not even decay. The second call is its first
      update, so $t = 1$ and it goes to 1.8.

tests:
  - name: many steps with the default settings
    sizes: [1, 2, 20]
    call: |
      adamw = AdamW(0.1, 0.5)
      [parameters := adamw.step(parameters, g) for g in gradients]
    generate: |
      def case(rng, size):
          d = 1 if size < 3 else 3
          return {"parameters": draw_model(rng, d), "gradients": [draw_model(rng, d) for _ in range(size)]}
  - name: other settings, shapes and orders
    sizes: [1, 3]
    call: |
      adamw = AdamW(0.3, decay, 0.5, 0.8, 0.01)
      adamw.step(parameters, first)
      adamw.step(parameters, second)
    generate: |
      def case(rng, size):
          shapes = {"kernel": (2, 1, size), "scale": (size,), "shift": (size,)}
          parameters, first, second = [{k: rng.normal(size=s) for k, s in shapes.items()} for _ in range(3)]
          second = dict(reversed(second.items()))
          return {"parameters": parameters, "first": first, "second": second, "decay": 0.1 * (3 - size)}
  - name: a parameter that is frozen for a while
    sizes: [2]
    call: |
      adamw = AdamW(0.1, 0.5)
      adamw.step(parameters, {"b": first["b"]})
      adamw.step(parameters, first)
      adamw.step(parameters, {})
      adamw.step(parameters, second)
    generate: &two-gradients |
      def case(rng, size):
          return {name: draw_model(rng, size) for name in ["parameters", "first", "second"]}
  - name: tiny gradients, and gradients of zero
    sizes: [2]
    call: |
      adamw = AdamW(0.1, 0.5)
      adamw.step(parameters, {name: 1e-8 * g for name, g in first.items()})
      adamw.step(parameters, {name: np.zeros_like(g) for name, g in first.items()})
    generate: *two-gradients
  - name: two optimisers at once
    sizes: [2]
    call: |
      one, other = AdamW(0.1, 0.5), AdamW(0.3, 0.1)
      one.step(parameters, first)
      other.step(parameters, second)
      one.step(parameters, second)
    generate: *two-gradients

hints:
  - Each name has an Adam of its own, with two averages and a count. The decay touches none of them.
  - Keep a dict from names to their state, and add an entry when a name first has a gradient.
  - Start from a copy of the dict of parameters. For each gradient, advance that name's state and
    find Adam's move. Shrink the old value if it has enough axes, and subtract the move.

mistakes:
  - id: coupled-decay
    replace:
      m, v, t = self: g = g + decay * w; m, v, t = self
      kept * w - move: w - move
    message: Your decay is added to the gradient, so it enters the averages. That is Adam with an L2
      penalty, as in `torch.optim.Adam(weight_decay=...)`.
    hints:
      - With a gradient of zero, should a weight of 200 shrink by more than a weight of 2?
      - Adam rescales whatever is in the gradient, so the size of the penalty is lost.
      - Leave the gradient alone, and shrink the weight itself.
  - id: everything-decays
    replace:
      ' if w.ndim >= 2 else 0': ''
    message: Your arrays with one axis decay too, as they do in `torch.optim.AdamW`. Here they are
      spared.
  - id: only-matrices-decay
    replace:
      w.ndim >= 2: w.ndim == 2
    message: Your matrices decay, but arrays with more than two axes do not.
  - id: decay-without-rate
    replace:
      1 - self.learning_rate * decay: 1 - decay
    message: Your weights shrink by the share $\lambda$ in each step. It should be $\eta \lambda$.
  - id: decay-after-move
    replace:
      kept * w - move: kept * (w - move)
    message: Your decay is applied after Adam's move, so it shrinks the move too.
    hints:
      - In the first example, does the first weight end at 1.8 or at 1.805?
      - The decay should see the weight as it was before this step.
      - Shrink first, and then subtract the move.
  - id: shared-count
    replace:
      self.state = {}: self.state = {}; self.calls = 0
      updated = dict(parameters): updated = dict(parameters); self.calls += 1
      t += 1: t = self.calls
    message: Your $t$ counts the calls to `step`, even those in which this parameter was frozen.
    hints:
      - How many gradients are in the averages of a parameter that has only just been unfrozen?
      - The correction must match that number, which can differ between names.
      - Keep a count for each name, beside its averages.
  - id: frozen-as-zero
    replace:
      gradients.items(): '({k: 0 * p for k, p in parameters.items()} | gradients).items()'
    message: Your code treats a missing gradient as zero, so a frozen parameter still changes.
  - id: frozen-dropped
    replace:
      dict(parameters): '{}'
    message: Your result leaves out the parameters that have no gradient. Return them as they are.
  - id: epsilon-inside-root
    replace:
      (np.sqrt(v_hat) + self.eps): np.sqrt(v_hat + self.eps)
    message: Your $\varepsilon$ is under the square root. Add it afterwards.
  - id: state-not-kept
    replace:
      self.state[name] = m, v, t: pass
    message: Every step is like a first step, as though $m$, $v$ and $t$ were forgotten between calls.
    hints:
      - Where are the new averages when `step` returns?
      - Store them and the count on `self`, under the parameter's name.

alternatives:
  - |
    import numpy as np

    class AdamW:
        def __init__(self, lr, wd, b1=0.9, b2=0.999, eps=1e-8):
            self.settings, self.history = (lr, wd, b1, b2, eps), {}

        def one(self, name, w, g):
            lr, wd, b1, b2, eps = self.settings
            past = self.history[name] = [g.copy()] + self.history.get(name, [])
            ages = np.arange(len(past))
            mean = np.average(past, axis=0, weights=b1**ages)
            square = np.average(np.square(past), axis=0, weights=b2**ages)
            return w - lr * (mean / (square**0.5 + eps) + wd * w * (w.ndim > 1))

        def step(self, ps, gs):
            return {k: self.one(k, ps[k], gs[k]) if k in gs else ps[k] for k in sorted(ps)}
  - |
    from collections import Counter, defaultdict
    import numpy as np

    class AdamW:
        def __init__(self, learning_rate, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8):
            self.lr, self.wd, self.b1, self.b2, self.eps = learning_rate, weight_decay, beta1, beta2, eps
            self.m, self.v, self.t = defaultdict(float), defaultdict(float), Counter()

        def step(self, parameters, gradients):
            out = {k: w.copy() for k, w in parameters.items()}
            self.t.update(list(gradients))
            for k, g in gradients.items():
                if g.ndim != 1:
                    out[k] *= 1 - self.lr * self.wd
                self.m[k] += (1 - self.b1) * (g - self.m[k])
                self.v[k] += (1 - self.b2) * (g * g - self.v[k])
                size = np.sqrt(self.v[k]) / np.sqrt(1 - self.b2 ** self.t[k]) + self.eps
                out[k] -= self.lr / (1 - self.b1 ** self.t[k]) * self.m[k] / size
            return out

explanation: |
  The two parts of the update never mix. Adam's move depends only on the gradients, and the decay
  only on the weight. Every decaying weight loses the same share $\eta \lambda$ in each step,
  however large or noisy its gradient is.

  The count belongs with the averages, because $1 - \beta^t$ is the total weight that they have
  given to their gradients. A layer that is unfrozen late has empty averages, and needs the full
  correction.

in_libraries: |
  `torch.optim.AdamW` makes the same update, and skips a parameter whose `.grad` is `None`. It
  decays everything else, with `weight_decay=0.01` by default. To spare the biases, put them in a
  parameter group with `weight_decay=0`. By default, the `weight_decay` of `torch.optim.Adam` is the
  L2 penalty instead.

follow_ups:
  - question: A weight's gradient is the same positive number in every step. Where does the weight
      end up?
    answer: Near $-1 / \lambda$, whatever the number is, provided that it is far above $\varepsilon$
      and $0 < \eta \lambda < 1$. Adam's move is then $\eta$, and the decay cancels it there.
  - question: What happens to the decay when a schedule lowers the learning rate?
    answer: It weakens in proportion, because each step removes the share $\eta \lambda$.

symbols:
  - name: w
  - name: \eta
    spellings: [lr]
    domain: probability
  - name: \lambda
    domain: probability
  - name: t
    domain: count

steps:
  - id: decay-alone
    title: Decay alone
    prompt: A decaying weight starts at $w$, and its gradient is always zero. Write its value after
      $t$ steps of AdamW.
    answer: (1 - eta * lambda)^t * w
    hints:
      - What is $\hat{m}$ when every gradient has been zero?
      - Only the decay is left, and it multiplies the weight by a constant.
      - Apply that factor $t$ times.
    mistakes:
      - id: linear-decay
        answer: (1 - t * eta * lambda) * w
        message: Each step removes a share of the present weight, not of the first one.
      - id: decay-without-rate
        answer: (1 - lambda)^t * w
        message: The decay is scaled by the learning rate too.

plot:
  title: Decay holds a weight back
  x_label: step
  y_label: weight
  caption: The gradient is always -1. Without decay the weight grows for ever, and with it the
    weight settles at 1 over the decay.
  setup: |
    def walk(decay):
        adamw, path = AdamW(0.1, decay), [{"W": np.zeros((1, 1))}]
        for _ in range(60):
            path.append(adamw.step(path[-1], {"W": -np.ones((1, 1))}))
        return [point["W"][0, 0] for point in path]
  series:
    - {label: no decay, x: np.arange(61), y: walk(0.0)}
    - {label: decay 0.5, x: np.arange(61), y: walk(0.5)}
    - {label: decay 1, x: np.arange(61), y: walk(1.0)}
