title: Debug a training loop
difficulty: medium
topic: Training loops
module: PyTorch
track: PyTorch in practice
order: 808
give_up: true
packages: [torch]

statement: |
  ## Goal

  The code in the editor runs without an error, and returns losses that look plausible. It has
  **four faults**. Find them and mend them.

  ## Background

  Most faults in training code are silent. The shapes fit, the loss is a number, and the model is
  only worse than it should be. To find them, follow one batch through the code and ask at each line
  what it holds. Then ask what is left over from the batch before, and from the epoch before.

  ## What it should do

  `train_classifier(model, optimiser, training, validation, orders, batch_size)` trains `model` in
  place, for one epoch for each entry of `orders`. In each epoch it:

  1. Takes the training samples in that order, `batch_size` at a time. The last batch may be short.
  2. For each batch, runs the model once in training mode, and takes one optimiser step on the
     gradient of that batch's mean cross-entropy.
  3. Measures the mean cross-entropy on all the validation data, in evaluation mode.

  ## Inputs

  | Argument | Meaning |
  | --- | --- |
  | `model` | Turns inputs of shape $(n, d)$ into logits of shape $(n, c)$. It may hold batch normalisation, and it has no gradients yet |
  | `optimiser` | An optimiser for the model's parameters |
  | `training`, `validation` | Each is a pair `(x, y)` of float inputs and integer class indices |
  | `orders` | A list of one or more integer tensors. Each is a shuffle of the training samples' indices |
  | `batch_size` | A positive int |

  ## Return

  A list of floats: the validation loss after each epoch.

function: train_classifier

starter: |
  import torch
  import torch.nn.functional as F


  def train_classifier(model, optimiser, training, validation, orders, batch_size):
      """Train for one epoch for each order, and return the validation loss after each."""
      x, y = training
      x_val, y_val = validation
      losses = []
      model.train()
      for order in orders:
          shuffled = x[order]
          for start in range(0, len(x), batch_size):
              inputs = shuffled[start : start + batch_size]
              labels = y[start : start + batch_size]
              outputs = torch.softmax(model(inputs), dim=1)
              loss = F.cross_entropy(outputs, labels)
              loss.backward()
              optimiser.step()
          model.eval()
          with torch.no_grad():
              losses.append(F.cross_entropy(model(x_val), y_val).item())
      return losses

solution: |
  import torch
  import torch.nn.functional as F


  def train_classifier(model, optimiser, training, validation, orders, batch_size):
      x, y = training
      x_val, y_val = validation
      losses = []
      for order in orders:
          model.train()
          for start in range(0, len(x), batch_size):
              chosen = order[start : start + batch_size]
              inputs, labels = x[chosen], y[chosen]
              optimiser.zero_grad()
              loss = F.cross_entropy(model(inputs), labels)
              loss.backward()
              optimiser.step()
          model.eval()
          with torch.no_grad():
              losses.append(F.cross_entropy(model(x_val), y_val).item())
      return losses

setup: |
  def run(train, weight, training, validation, orders, batch_size, normalise=False):
      model = layer = torch.nn.Linear(weight.shape[1], weight.shape[0], bias=False)
      layer.load_state_dict({"weight": weight})
      if normalise:
          model = torch.nn.Sequential(torch.nn.BatchNorm1d(weight.shape[1], eps=0.1, affine=False), layer)
      optimiser = torch.optim.SGD(model.parameters(), lr=0.5)
      losses = train(model, optimiser, training, validation, orders, batch_size)
      return {"losses": losses, "weight": layer.weight.detach()}

  def draw_samples(rng, n):
      y = np.arange(n) % 2
      return torch.tensor(rng.uniform(0.2, 1, (n, 1)) + y[:, None]).float(), torch.tensor(y)

  def draw_task(rng, n, epochs, batch_size):
      return {
          "weight": torch.tensor(rng.uniform(-1, 1, (2, 1))).float(),
          "training": draw_samples(rng, n),
          "validation": draw_samples(rng, 2),
          "orders": [torch.arange(n).roll(epoch + 1) for epoch in range(epochs)],
          "batch_size": batch_size,
      }

examples:
  - call: data = torch.tensor([[2.0]]), torch.tensor([0]); run(train_classifier, torch.zeros(2, 1), data, data, [torch.tensor([0])], 1)
    note: The helper `run` trains a linear layer from these weights, by SGD at rate 0.5. Here there is
      one sample and one step. Both classes start at probability 0.5, so the weights' gradient is
      $2 \cdot (-0.5, 0.5)$. The logits become $(1, -1)$, and the loss is $\log(1 + e^{-2}) \approx 0.1269$.
  - call: data = torch.tensor([[1.0], [4.0], [2.0], [6.0]]), torch.tensor([0, 1, 0, 1]); run(train_classifier, torch.zeros(2, 1), data, data, [torch.tensor([1, 0, 3, 2]), torch.tensor([3, 0, 2, 1])], 2, normalise=True)
    note: Two epochs of two shuffled batches, with batch normalisation before the linear layer. Each
      of the four faults changes this result.

tests:
  - name: one batch
    sizes: [1, 4]
    call: run(train_classifier, weight, training, validation, orders, batch_size)
    generate: |
      def case(rng, size):
          return draw_task(rng, size, 1, 4)
  - name: several batches, of which the last is short
    sizes: [1, 3]
    call: run(train_classifier, weight, training, validation, orders, batch_size)
    generate: |
      def case(rng, size):
          return draw_task(rng, 2 * size + 1, 1, 2)
  - name: several epochs with batch normalisation
    sizes: [1, 2]
    call: run(train_classifier, weight, training, validation, orders, batch_size, normalise=True)
    generate: |
      def case(rng, size):
          return draw_task(rng, 3 * size, size + 1, 3)

hints:
  - One fault shows with a single sample and a single step. One needs a shuffle, one needs a second
    step, and one needs a second epoch.
  - What does the loss function expect? Which label goes with which input? What does `backward` do
    to a gradient that is already there? Which mode is the model in?
  - Look at the softmax, at the slice of `y`, at what is missing before `backward`, and at where
    `model.train()` stands.

mistakes:
  - id: extra-softmax
    replace:
      model(inputs), labels: model(inputs).softmax(1), labels
    message: A softmax is applied twice. What does `F.cross_entropy` expect to be given?
    hints:
      - Compare the training loss's line with the validation loss's.
      - '`F.cross_entropy` applies a softmax itself.'
      - Give it the logits.
  - id: labels-not-shuffled
    replace:
      y[chosen]: 'y[start : start + batch_size]'
    message: Your inputs are trained against other samples' labels.
    hints:
      - If the order starts with 3, which input comes first, and which label?
      - The inputs are shuffled, and the labels are not.
      - Index both by the same order.
  - id: missing-zero-grad
    replace:
      optimiser.zero_grad(): pass
    message: Each step also uses the gradients of all the earlier batches.
    hints:
      - What does `.grad` hold just before the second `backward`?
      - '`backward` adds to it, and `step` does not clear it.'
      - Clear the gradients for each batch.
  - id: cleared-once-an-epoch
    replace:
      optimiser.zero_grad(): pass
      model.train(): model.train(); optimiser.zero_grad()
    message: The gradients are cleared only once in each epoch, so a step also uses those of the
      epoch's earlier batches.
  - id: order-ignored
    replace:
      'order[start : start + batch_size]': slice(start, start + batch_size)
    message: Your inputs keep their labels, but they are no longer shuffled. Take both in the epoch's order.
  - id: missing-eval-mode
    replace:
      model.eval(): pass
    message: The model is validated in training mode, so batch normalisation uses the validation
      data's own statistics.
  - id: missing-train-mode
    replace:
      model.train(): model.train(not losses)
    message: From the second epoch on, your model is trained in evaluation mode.
    hints:
      - Which mode is the model in when the second epoch starts?
      - Validation changes the mode, and nothing changes it back.
      - Set the mode at the start of each epoch.
  - id: three-faults-left
    replace:
      y[chosen]: 'y[start : start + batch_size]'
      optimiser.zero_grad(): pass
      model.train(): model.train(not losses)
    message: The loss is now given logits, and three faults remain. Follow one sample through the
      shuffle. Does it keep its label?
  - id: three-faults-left
    replace:
      model(inputs), labels: model(inputs).softmax(1), labels
      optimiser.zero_grad(): pass
      model.train(): model.train(not losses)
    message: The labels now follow their inputs, and three faults remain. Work through the first
      example by hand. What is the loss function given?
  - id: three-faults-left
    replace:
      model(inputs), labels: model(inputs).softmax(1), labels
      y[chosen]: 'y[start : start + batch_size]'
      model.train(): model.train(not losses)
    message: The gradients are now cleared, and three faults remain. Work through the first example
      by hand. What is the loss function given?
  - id: three-faults-left
    replace:
      model(inputs), labels: model(inputs).softmax(1), labels
      y[chosen]: 'y[start : start + batch_size]'
      optimiser.zero_grad(): pass
    message: Every epoch now trains in training mode, and three faults remain. Work through the
      first example by hand. What is the loss function given?
  - id: four-faults-left
    replace:
      model(inputs), labels: model(inputs).softmax(1), labels
      y[chosen]: 'y[start : start + batch_size]'
      optimiser.zero_grad(): pass
      model.train(): model.train(not losses)
    message: All four faults remain. Start with the first example, which is small enough that only
      one of them affects it.

alternatives:
  - |
    import torch
    import torch.nn.functional as F

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        x, y = training
        losses = []
        model.train()
        for order in orders:
            for inputs, labels in zip(x[order].split(batch_size), y[order].split(batch_size)):
                F.nll_loss(torch.log(torch.softmax(model(inputs), dim=1)), labels).backward()
                optimiser.step()
                optimiser.zero_grad()
            model.eval()
            losses.append(F.cross_entropy(model(validation[0]), validation[1]).item())
            model.train()
        return losses
  - |
    import torch
    from torch.utils.data import DataLoader, TensorDataset

    def train_classifier(model, optimiser, training, validation, orders, batch_size):
        criterion, history = torch.nn.CrossEntropyLoss(), []
        for order in orders:
            for x, y in DataLoader(TensorDataset(*training), batch_size, sampler=order.tolist()):
                model.train().zero_grad()
                criterion(model(x), y).backward()
                optimiser.step()
            with torch.inference_mode():
                history.append(float(criterion(model.eval()(validation[0]), validation[1])))
        return history

explanation: |
  | Fault | What it does |
  | --- | --- |
  | A softmax before `F.cross_entropy` | The loss takes probabilities for logits. They differ by at most 1, so with two classes the training loss cannot fall below $\log(1 + e^{-1}) \approx 0.31$ |
  | The inputs are shuffled without the labels | The labels become noise, and the model can learn only how common each class is |
  | No `zero_grad` | Each step uses the sum of all the gradients so far |
  | `model.train()` is outside the loop | After the first validation, dropout is off and batch normalisation stops updating |

  Each fault has a smallest run that shows it: one step, one shuffle, two steps or two epochs. Trying
  such runs in turn is quicker than staring at a curve that all four have shaped.

in_libraries: |
  `DataLoader(TensorDataset(x, y), batch_size, shuffle=True)` shuffles inputs and labels together.
  `F.cross_entropy` takes logits, and `F.nll_loss` takes log-probabilities. Neither complains when
  it is given probabilities.

follow_ups:
  - question: A good first check is to overfit one small batch. Which of these faults would it show?
    answer: The extra softmax, since the training loss stalls well above 0, and the labels, if the
      batch is reshuffled each epoch. The other two may get past it, so it proves nothing about them.
  - question: What should the loss be before any training, with $c$ classes?
    answer: About $\log c$, since small logits give each class a probability near $1 / c$. A much
      larger loss suggests that the weights or the inputs are badly scaled.
