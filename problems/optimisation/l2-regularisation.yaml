title: L2 regularisation
difficulty: medium
topic: Regularisation
module: Training models
track: Optimisation
order: 407
give_up: true

statement: |
  ## Goal

  Write `regularised_log_loss(X, y, w, b, lam)`, which returns the objective of a logistic
  regression that pays for large weights, together with its gradients.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | One sample $x_i$ to a row |
  | $y$ | `y` | $(n,)$ | The labels, each 0 or 1 |
  | $w$ | `w` | $(d,)$ | The weights |
  | $b$ | `b` | number | The intercept |
  | $\lambda$ | `lam` | number | The strength of the penalty, 0 or more |

  ## Background

  Once a model puts every training sample on the right side, doubling its weights and its intercept
  lowers the log loss. So on data that can be separated they grow without limit, and the model
  becomes certain of everything. An **L2 penalty** charges for the square of each weight. A weight
  then grows only as far as the data can pay for it.

  The intercept is not charged. It reflects how common each class is, and does not make the model
  any more sensitive to its inputs.

  ## The formula

  With $p_i = \sigma(x_i \cdot w + b)$ and $\sigma(z) = 1 / (1 + e^{-z})$,

  $$
  J = -\frac{1}{n} \sum_{i=1}^{n} \left[ y_i \log p_i + (1 - y_i) \log (1 - p_i) \right]
  + \frac{\lambda}{2} \sum_{j=1}^{d} w_j^2
  $$

  The gradients are yours to work out. One sample's log loss has derivative $p_i - y_i$ with respect
  to its score $x_i \cdot w + b$.

  ## Inputs

  `X` and `w` are float arrays, `y` is an integer array, and `b` and `lam` are floats.

  ## Return

  A tuple `(loss, grad_w, grad_b)`: the float $J$, its gradient in $w$ with shape $(d,)$, and its
  derivative in $b$ as a float.

  ## Edge cases

  - The penalty is not divided by $n$.
  - With `lam = 0` the objective is the plain mean log loss.
  - Scores stay between $-10$ and $10$, so no clipping or epsilon is needed.

function: regularised_log_loss

starter: |
  import numpy as np


  def regularised_log_loss(X, y, w, b, lam):
      """Return the penalised mean log loss, its gradient in w and its derivative in b."""
      raise NotImplementedError

solution: |
  import numpy as np


  def regularised_log_loss(X, y, w, b, lam):
      p = 1 / (1 + np.exp(-(X @ w + b)))
      data_loss = -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
      penalty = lam / 2 * np.sum(w**2)
      grad_w = X.T @ (p - y) / len(y) + lam * w
      grad_b = np.mean(p - y)
      return float(data_loss + penalty), grad_w, float(grad_b)

setup: |
  def model_and_data(rng, size):
      d = 2 if size < 4 else int(rng.integers(3, 6))
      X, y = rng.uniform(-1, 1, (size, d)), rng.integers(0, 2, size)
      return X, y, rng.uniform(-1.5, 1.5, d), float(rng.uniform(0.2, 2) * rng.choice([-1, 1]))

examples:
  - call: regularised_log_loss(np.array([[1.0, 1.0]]), np.array([1]),
      np.array([2.0, -2.0]), 0.0, 0.1)
    note: The score is 0, so $p = 0.5$ and $J = \log 2 + 0.05 \times 8 \approx 1.0931$. The data
      contribute $(-0.5, -0.5)$ to the gradient in $w$, and the penalty $(0.2, -0.2)$.
  - call: regularised_log_loss(np.array([[1.0], [1.0]]), np.array([1, 0]),
      np.array([3.0]), -3.0, 1.0)
    note: Both scores are 0, and the errors $-0.5$ and $0.5$ cancel. $J = \log 2 + 4.5$, and only
      the penalty has a gradient. It acts on the weight and leaves the intercept alone.

tests:
  - name: mixed labels
    sizes: [3, 7, 20, 100]
    generate: |
      def case(rng, size):
          return *model_and_data(rng, size), float(rng.uniform(0.1, 0.9))
  - name: a strong penalty
    sizes: [2, 30]
    generate: |
      def case(rng, size):
          return *model_and_data(rng, size), float(rng.integers(3, 50))
  - name: no penalty
    sizes: [1, 12]
    generate: |
      def case(rng, size):
          return *model_and_data(rng, size), 0.0
  - name: weights of zero
    sizes: [8]
    generate: |
      def case(rng, size):
          X, y, w, b = model_and_data(rng, size)
          return X, y, np.zeros_like(w), b, 0.5

hints:
  - The objective is a sum of two parts, so each gradient is the sum of the two parts' gradients.
  - A score changes by $x_{ij}$ for each unit of $w_j$, and by 1 for each unit of $b$. Only one term
    of the penalty holds $w_j$, and none holds $b$.
  - Find the probabilities and the errors. Average the log loss, the errors times the features, and
    the errors alone. Then add the penalty to the first, and its gradient to the second.

mistakes:
  - id: intercept-penalised
    replace:
      np.sum(w**2): (np.sum(w**2) + b**2)
      np.mean(p - y): np.mean(p - y) + lam * b
    message: Your objective charges for the intercept as well as for the weights.
    hints:
      - Which parameters does the sum in the penalty run over?
      - The intercept is treated as one more weight, so it is pulled towards zero.
      - Leave it out of both the penalty and the penalty's gradient.
  - id: intercept-penalised
    replace:
      np.mean(p - y): np.mean(p - y) + lam * b
    message: The loss is right, but your derivative in $b$ includes a penalty that the loss lacks.
    hints:
      - Does the penalty change when $b$ changes?
      - The rule for the weights has been applied to the intercept too.
      - Let the data alone decide the derivative in $b$.
  - id: penalty-not-in-gradient
    replace:
      ' + lam * w': ''
    message: The loss includes the penalty, but the gradient in $w$ does not.
    hints:
      - Would gradient descent with your gradients behave any differently for a larger $\lambda$?
      - An optimiser sees only the gradient, so a penalty that is missing there has no effect.
      - Differentiate the penalty, and add the result to the gradient in $w$.
  - id: penalty-averaged
    replace:
      lam / 2 *: lam / (2 * len(y)) *
      + lam * w: + lam * w / len(y)
    message: Your penalty is divided by the number of samples.
    hints:
      - Which part of the formula does the $1/n$ multiply?
      - Some courses use $\lambda / (2n)$, but here only the log loss is averaged.
      - Add the penalty and its gradient after taking the means.
  - id: half-forgotten
    replace:
      + lam * w: + 2 * lam * w
    message: The loss is right, but the penalty's share of the gradient is twice too large.
    hints:
      - What is the derivative of $\tfrac{1}{2} w_j^2$?
      - The 2 from the square is there, but not the half that cancels it.
      - Differentiate the penalty with its whole coefficient.
  - id: half-forgotten
    replace:
      lam / 2 *: lam *
    message: The gradients are right, but the penalty in your loss is twice too large.
    hints:
      - What multiplies the sum of squares in the formula?
      - Your loss and your gradient belong to penalties of different strengths.
      - Include the half in the loss.
  - id: norm-not-squared
    replace:
      np.sum(w**2): np.linalg.norm(w)
    message: Your penalty grows with the length of $w$, where it should grow with its square.
    hints:
      - If every weight doubles, what should happen to the penalty?
      - A norm takes a square root, which the formula does not have.
      - Use the sum of the squared weights as it is.
  - id: sum-not-mean
    replace:
      ' / len(y)': ''
    message: In your gradient in $w$, the samples are added up where the loss averages them.
    hints:
      - Should the gradient change if every sample appears twice?
      - A matrix product sums over the samples, and nothing divides that sum.
      - Average the data's share of the gradient before adding the penalty's.

alternatives:
  - |
    import math

    def regularised_log_loss(X, y, w, b, lam):
        loss, grad_w, grad_b = 0.5 * lam * w.dot(w), lam * w, 0.0
        for row, label in zip(X, y):
            p = 1 / (1 + math.exp(-row.dot(w) - b))
            loss -= math.log(p if label else 1 - p) / len(X)
            grad_w += (p - label) * row / len(X)
            grad_b += (p - label) / len(X)
        return loss, grad_w, grad_b
  - |
    import numpy as np

    def regularised_log_loss(X, y, w, b, lam):
        sign = 2 * y - 1
        margin = sign * (X.dot(w) + b)
        error = -sign / (1 + np.exp(margin))
        loss = np.logaddexp(0, -margin).mean() + lam * np.linalg.norm(w) ** 2 / 2
        return [loss, (X * error[:, None]).mean(axis=0) + lam * w, error.mean()]

explanation: |
  The chain rule carries each error $p_i - y_i$ back to the parameters, and the penalty adds one
  term:

  $$
  \nabla_w J = \frac{1}{n} X^\top (p - y) + \lambda w, \qquad
  \frac{\partial J}{\partial b} = \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i)
  $$

  A step of gradient descent now multiplies the weights by $1 - \eta \lambda$ as well as following
  the data, which is why the penalty is also called **weight decay**. The pull fades as a weight
  nears zero, so weights become small but seldom vanish.

  Libraries disagree about the half and the $1/n$, so a value of $\lambda$ means little without its
  formula. scikit-learn's `C` is $1 / (n \lambda)$ in this notation.

in_libraries: |
  scikit-learn's `LogisticRegression(C=1 / (n * lam))` minimises this objective, and its default
  solver also leaves the intercept free. In PyTorch, `SGD(params, lr, weight_decay=lam)` adds
  $\lambda w$ to the gradient of every parameter that it is given, biases included.

follow_ups:
  - question: >-
      What does the model predict as $\lambda$ grows very large? What if $b$ were penalised too?
    answer: >-
      The weights go to zero and the intercept remains, so every prediction is the share of labels
      that are 1. If $b$ were penalised too, every prediction would be 0.5, however rare one class
      is.
  - question: >-
      Why should features be standardised before they share one $\lambda$?
    answer: >-
      A feature with large values needs only a small weight, and so pays almost no penalty. Without
      a common scale, the choice of units decides which features are held back.

symbols:
  - name: w
  - name: g
  - name: \lambda
    spellings: [lam]
    domain: positive
  - name: \eta
    spellings: [lr, learning_rate]
    domain: positive

steps:
  - id: derivative
    title: The derivative
    prompt: Take a model with one weight $w$, whose mean log loss has derivative $g$. Write the
      derivative of the whole objective, with the penalty $\tfrac{\lambda}{2} w^2$.
    answer: g + lambda * w
    hints:
      - The derivative of a sum is the sum of the derivatives.
      - Differentiating the square brings down a 2.
      - Combine that 2 with the coefficient, and add the result to $g$.
    mistakes:
      - id: half-forgotten
        answer: g + 2 * lambda * w
        message: The penalty's share is twice too large. What became of the half?
  - id: decay
    title: Weight decay
    prompt: Suppose that $g = 0$. One step of gradient descent with learning rate $\eta$ then
      multiplies $w$ by a factor. Which?
    answer: 1 - eta * lambda
    hints:
      - A step subtracts $\eta$ times the derivative from $w$.
      - With $g = 0$, both terms of the new weight have a factor of $w$.
      - Take $w$ outside a bracket, and give what is in the bracket.
    mistakes:
      - id: weight-not-factor
        answer: (1 - eta * lambda) * w
        message: This is the new weight itself. The step asks only for what multiplies $w$.
      - id: rate-forgotten
        answer: 1 - lambda
        message: The penalty's gradient is scaled by the learning rate, like any other.

plot:
  title: The objective on data that can be separated
  x_label: weight
  y_label: objective
  caption: With no penalty the curve falls for ever. Any penalty gives it a lowest point, and a
    stronger one moves that point towards zero.
  setup: |
    weights = np.linspace(-0.5, 5, 56)

    def objective(lam):
        X, y = np.array([[-2.0], [-0.5], [1.0], [1.5]]), np.array([0, 0, 1, 1])
        return [regularised_log_loss(X, y, np.array([w]), 0.0, lam)[0] for w in weights]
  series:
    - {label: no penalty, x: weights, y: objective(0.0)}
    - {label: lam 0.03, x: weights, y: objective(0.03)}
    - {label: lam 0.15, x: weights, y: objective(0.15)}
