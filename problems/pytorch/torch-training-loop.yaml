title: Train, validate and stop early
difficulty: medium
topic: Training loops
module: PyTorch
track: PyTorch in practice
order: 805
give_up: true
packages: [torch]

statement: |
  ## Goal

  Write the three loops of almost every PyTorch project: one epoch of training, one pass of
  validation, and the loop around them that decides when to stop.

  ## Background

  An **optimiser** holds a model's parameters. Its `step()` updates them from their `.grad`, and its
  `zero_grad()` clears those gradients. An **epoch** is one pass over the training data.

  Training for too long fits the noise in that data. So after each epoch we measure the loss on
  held-out **validation** data, stop when it no longer falls, and go back to the best model seen.

  ## Inputs

  `model` is a classifier, which turns `x` of shape $(n, d)$ into logits of shape $(n, c)$. It may
  have layers that depend on the mode, such as batch normalisation, and it **may arrive in either
  mode**. `batches` is an iterable of one or more pairs `(x, y)`, such as a list or a `DataLoader`,
  where `y` holds $n$ class indices. A batch's loss is `F.cross_entropy(logits, y)`, the mean over
  its samples.

starter: |
  import torch
  import torch.nn.functional as F


  def train_epoch(model, optimiser, batches):
      """Take one optimiser step for each batch, in training mode."""
      raise NotImplementedError


  def validation_loss(model, batches):
      """Return the mean loss over all the samples, as a float, without changing the model's state."""
      raise NotImplementedError


  def fit_early(model, train, validate, max_epochs, patience):
      """Train until validation stops improving, restore the best model, and return the losses."""
      raise NotImplementedError

solution: |
  import copy

  import torch
  import torch.nn.functional as F


  def train_epoch(model, optimiser, batches):
      model.train()
      for x, y in batches:
          optimiser.zero_grad()
          loss = F.cross_entropy(model(x), y)
          loss.backward()
          optimiser.step()


  def validation_loss(model, batches):
      model.eval()
      total, count = 0.0, 0
      with torch.no_grad():
          for x, y in batches:
              total += F.cross_entropy(model(x), y).item() * len(y)
              count += len(y)
      return total / count


  def fit_early(model, train, validate, max_epochs, patience):
      losses = []
      best_loss = float("inf")
      for epoch in range(max_epochs):
          train()
          losses.append(validate())
          if losses[-1] < best_loss:
              best_loss, best_epoch = losses[-1], epoch
              best_state = copy.deepcopy(model.state_dict())
          if epoch - best_epoch >= patience:
              break
      model.load_state_dict(best_state)
      return losses

setup: |
  def linear(weight):
      layer = torch.nn.Linear(weight.shape[1], weight.shape[0], bias=False)
      layer.load_state_dict({"weight": weight})
      return layer

  def normalised(weight):
      return torch.nn.Sequential(torch.nn.BatchNorm1d(1, eps=0.1, affine=False), linear(weight))

  def sgd(model, lr, momentum=0.0):
      return torch.optim.SGD(model.parameters(), lr=lr, momentum=momentum)

  def state(model):
      return {"weight": model[1].weight.detach(), "running_mean": model[0].running_mean}

  def draw_task(rng, lengths):
      batches = [(torch.tensor(rng.normal(1, 1, (n, 1))).float(), torch.tensor(rng.integers(0, 2, n))) for n in lengths]
      return {"weight": torch.tensor([[rng.uniform(0.5, 1.5)], [-1.0]]).float(), "batches": batches}

  class Watched(torch.nn.Linear):
      recorded = False

      def forward(self, x):
          self.recorded |= torch.is_grad_enabled()
          return super().forward(x)

  def scripted(fit, losses, patience):
      """Run `fit` for up to len(losses) epochs, on a model whose state counts its epochs."""
      model, epochs = torch.nn.BatchNorm1d(1), []

      def train():
          epochs.append(None)
          model.bias.data += 1
          model.running_mean += 1

      def validate():
          return losses[(len(epochs) - 1) % len(losses)]

      returned = fit(model, train, validate, len(losses), patience)
      return {"returned": returned, "epochs run": len(epochs), "parameters from epoch": int(model.bias.item()), "buffers from epoch": int(model.running_mean.item())}

  def script(rng, levels, patience):
      offset = int(rng.integers(1, 9))
      return {"losses": [(level + offset) / 4 for level in levels], "patience": patience}

parts:
  - id: train
    title: One epoch
    function: train_epoch
    statement: |
      Write `train_epoch(model, optimiser, batches)`, which returns nothing. In training mode, take
      the batches in order. Run the model once on each, and take one step on the gradient of that
      batch's loss alone. The parameters may arrive with old gradients, which must not count.
    examples:
      - call: model = linear(torch.zeros(2, 1)); _ = train_epoch(model, sgd(model, 1.0), [(torch.tensor([[2.0]]), torch.tensor([0]))]); model.weight
        note: The helper `linear` makes a layer with these weights and no bias. Both classes have
          probability 0.5, so the logits' gradient is $(-0.5, 0.5)$. With $x = 2$, the weights'
          gradient is $(-1, 1)$.
    tests:
      - name: several batches with momentum
        sizes: [1, 2, 4]
        call: model = normalised(weight); _ = train_epoch(model, sgd(model, 0.5, momentum=0.5), batches); state(model)
        generate: |
          def case(rng, size):
              return draw_task(rng, [3] * size)
      - name: a model in evaluation mode
        sizes: [2]
        call: model = normalised(weight).eval(); _ = train_epoch(model, sgd(model, 0.5), batches); state(model)
        generate: |
          def case(rng, size):
              return draw_task(rng, [3] * size)
      - name: old gradients
        sizes: [1]
        call: model = linear(weight); model.weight.grad = torch.ones(2, 1); _ = train_epoch(model, sgd(model, 0.5), batches); model.weight
        generate: |
          def case(rng, size):
              return draw_task(rng, [2] * size)
    hints:
      - '`backward` adds to the gradients that are already there, and `step` does not clear them.'
      - Set the mode once. Everything else happens for each batch.
      - Clear the gradients, compute the loss, go backward, and step.
    mistakes:
      - id: missing-zero-grad
        replace:
          optimiser.zero_grad(): pass
        message: Gradients are never cleared, so each step also uses those of all the earlier batches.
      - id: cleared-too-late
        replace:
          optimiser.zero_grad(): pass
          optimiser.step(): optimiser.step(); optimiser.zero_grad()
        message: Your first step includes the gradients that the model arrived with. Clear them
          before the backward pass.
      - id: missing-train-mode
        replace:
          model.train(): pass
        message: A model that arrives in evaluation mode, as it does after validation, is trained in
          that mode.
      - id: extra-softmax
        replace:
          loss = F.cross_entropy(model(x), y): loss = F.cross_entropy(model(x).softmax(1), y)
        message: Your loss is given probabilities. `F.cross_entropy` takes logits, and applies the
          softmax itself.

  - id: validate
    title: The validation loss
    function: validation_loss
    statement: |
      Write `validation_loss(model, batches)`. Return the mean loss over **all the samples**, as a
      Python float. The batches may differ in size. Run the model in evaluation mode, without
      recording gradients. You may leave it in either mode.
    examples:
      - call: validation_loss(linear(torch.tensor([[1.0], [0.0]])), [(torch.zeros(2, 1), torch.tensor([0, 1])), (torch.tensor([[3.0]]), torch.tensor([1]))])
        note: The first two samples each lose $\log 2 \approx 0.6931$, and the third loses
          $\log(1 + e^3) \approx 3.0486$. The mean of the three is about 1.4783.
    tests:
      - name: batches of different sizes
        sizes: [1, 2, 4]
        call: model = normalised(weight); validation_loss(model, batches); state(model)
        generate: |
          def case(rng, size):
              return draw_task(rng, [3] * size + [2])
      - name: a float, with nothing recorded
        sizes: [1]
        call: |
          model = Watched(1, 2)
          loss = validation_loss(model, batches)
          {"the loss is a float": isinstance(loss, float), "gradients were recorded": model.recorded}
        generate: |
          def case(rng, size):
              return {"batches": draw_task(rng, [2] * size)["batches"]}
    hints:
      - The result should not depend on how the samples are split into batches.
      - The mode and the recording of gradients are separate switches, and you need both.
      - Keep a total of the samples' losses and a count of the samples, and divide once at the end.
    mistakes:
      - id: mean-of-means
        replace:
          .item() * len(y): .item()
          count += len(y): count += 1
        message: Every batch has the same weight in your mean, so a sample in a small batch counts
          for more.
        hints:
          - In the example, what share of your result comes from the third sample?
          - A mean of means is sure to be the overall mean only when the groups are of one size.
          - Weight each batch's loss by its size.
      - id: missing-eval-mode
        replace:
          model.eval(): pass
        message: The model is validated in training mode, so the validation data changes its running
          statistics. `torch.no_grad()` does not set the mode.
      - id: gradients-recorded
        replace:
          torch.no_grad(): torch.enable_grad()
        message: The loss is right, but a graph is recorded for each batch, which wastes memory.
          `model.eval()` does not stop that.
      - id: tensor-for-float
        replace:
          .item() * len(y): ' * len(y)'
        message: The loss is right, but it is a tensor and not a Python float.

  - id: stop
    title: Stop early and restore
    points: 2
    function: fit_early
    statement: |
      Write `fit_early(model, train, validate, max_epochs, patience)`. Here `train` and `validate`
      are functions of no arguments, such as `lambda: validation_loss(model, batches)`. `max_epochs`
      and `patience` are at least 1. In each epoch, call `train()`, and then `validate()`, which
      returns a finite float.

      - An epoch **improves** when its loss is strictly below every earlier one. The first always does.
      - Stop once `patience` epochs **in a row** have not improved, or after `max_epochs` epochs.
      - However you stop, give `model` back the parameters **and buffers** that it had after the
        last epoch that improved. `model.state_dict()` has both, and `model.load_state_dict` loads them.

      Return the list of the validation losses of all the epochs that ran.
    examples:
      - call: scripted(fit_early, [3.0, 2.0, 2.5, 2.0, 1.0], patience=2)
        note: The helper `scripted` allows one epoch for each of these losses, and reports what your
          function did, counting epochs from 1. Epochs 3 and 4 do not beat epoch 2, so epoch 5 never runs.
    tests:
      - name: the loss falls and then rises
        sizes: [1, 2, 3]
        call: scripted(fit_early, losses, patience)
        generate: |
          def case(rng, size):
              return script(rng, [3, 1, 6, 5, 4, 0], size)
      - name: an improvement renews the patience
        sizes: [1, 2]
        call: scripted(fit_early, losses, patience)
        generate: |
          def case(rng, size):
              return script(rng, [4, *[5] * size, 2, *[3] * (size + 1), 0], size + 1)
      - name: a tie is no improvement
        sizes: [1, 2]
        call: scripted(fit_early, losses, patience)
        generate: |
          def case(rng, size):
              return script(rng, [2] * (size + 1) + [0], size)
      - name: the epochs run out
        sizes: [1, 2, 3]
        call: scripted(fit_early, losses, patience)
        generate: |
          def case(rng, size):
              return script(rng, [4003, 4001, 4002][:size], 3)
    hints:
      - Remember three things about the best epoch so far, its loss, when it was, and the model's state.
      - The tensors in a `state_dict` share their numbers with the model, so training goes on changing them.
      - On an improvement, take a deep copy of the state. Leave the loop when the best epoch is
        `patience` epochs old, and load the copy after the loop.
    mistakes:
      - id: state-not-copied
        replace:
          copy.deepcopy(model.state_dict()): model.state_dict()
        message: The model ends as its last epoch left it. Either nothing is restored, or the state
          that you saved went on changing with the model.
        hints:
          - Print your saved state after one more epoch. Is it the same?
          - '`state_dict()` shares the model''s numbers, and so does a shallow copy of it.'
          - Save with `copy.deepcopy`, or clone each tensor, and load it into the model at the end.
      - id: buffers-not-restored
        replace:
          copy.deepcopy(model.state_dict()): model.state_dict() | copy.deepcopy(dict(model.named_parameters()))
        message: The parameters come from the best epoch, but the buffers come from the last.
      - id: tie-improves
        replace:
          '] < best_loss': '] <= best_loss'
        message: An epoch that only equals the best loss is counted as an improvement.
      - id: one-epoch-late
        replace:
          '>= patience': '> patience'
        message: You wait for `patience + 1` epochs without an improvement, as PyTorch's
          `ReduceLROnPlateau` does. This exercise stops after `patience` of them.
      - id: patience-not-renewed
        replace:
          epoch - best_epoch >=: 'sum(losses[i] >= min(losses[:i]) for i in range(1, epoch + 1)) >='
        message: You count every epoch that did not improve. An improvement should start the count again.
      - id: compared-with-last-epoch
        replace:
          'losses[-1] < best_loss': epoch == 0 or losses[-1] < losses[-2]
        message: Each loss is compared with that of the epoch before. To improve, it must be below
          all the earlier ones.
      - id: restored-only-on-early-stop
        replace:
          model.load_state_dict(best_state): pass
          break: model.load_state_dict(best_state); break
        message: The best state is restored after an early stop, but not when the epochs run out.

alternatives:
  - |
    import torch
    from torch import nn

    def train_epoch(model, optimiser, batches):
        criterion = nn.CrossEntropyLoss()
        model.train(True)
        model.zero_grad()
        for inputs, labels in batches:
            criterion(model(inputs), labels).backward()
            optimiser.step()
            optimiser.zero_grad()

    @torch.inference_mode()
    def validation_loss(model, batches):
        was_training = model.training
        model.eval()
        xs, ys = zip(*batches)
        loss = nn.CrossEntropyLoss()(model(torch.cat(xs)), torch.cat(ys))
        model.train(was_training)
        return float(loss)

    def fit_early(model, train, validate, max_epochs, patience):
        history, waited = [], 0
        while len(history) < max_epochs and waited < patience:
            train()
            loss = validate()
            waited += 1
            if not history or loss < min(history):
                waited, saved = 0, {k: v.clone() for k, v in model.state_dict().items()}
            history.append(loss)
        model.load_state_dict(saved)
        return history
  - |
    import io
    import numpy as np
    import torch

    def losses_of(model, x, y):
        return -model(x).log_softmax(1)[torch.arange(len(y)), y]

    def train_epoch(model, optimiser, batches):
        model.train()
        for x, y in batches:
            loss = losses_of(model, x, y).mean()
            optimiser.zero_grad(set_to_none=False)
            loss.backward()
            optimiser.step()

    def validation_loss(model, batches):
        model.eval()
        with torch.no_grad():
            return np.mean([each for x, y in batches for each in losses_of(model, x, y).tolist()])

    def fit_early(model, train, validate, max_epochs, patience):
        losses, files = [], []
        for epoch in range(max_epochs):
            train()
            losses.append(validate())
            files.append(io.BytesIO())
            torch.save(model.state_dict(), files[-1])
            if epoch - np.argmin(losses) == patience:
                break
        best = files[np.argmin(losses)]
        best.seek(0)
        model.load_state_dict(torch.load(best))
        return losses

explanation: |
  Each of the first two functions sets the mode that it needs, so neither depends on what ran before
  it. In the same way, clearing the gradients before the backward pass makes a step independent of
  whatever was left in them.

  Validation turns each batch's mean back into a sum, because the last batch is usually short.

  `state_dict()` returns tensors that share their numbers with the model, and optimisers update
  those numbers in place. Without the deep copy, the "best" state would follow the model to its last
  epoch, and loading it would do nothing.

in_libraries: |
  PyTorch leaves early stopping to you. Its `ReduceLROnPlateau` scheduler has a `patience` too, but
  that is the number of bad epochs that it puts up with: it acts on the one after.

follow_ups:
  - question: Is the best validation loss a fair estimate of the loss on new data?
    answer: It is a little too hopeful, because the epoch was chosen for doing well on that very
      data. Report the loss on a separate test set.
  - question: What else must be saved to resume training exactly where it stopped?
    answer: The optimiser's `state_dict()`, which holds its momentum, along with any schedule's
      state, the place in the data, and the random generators' states.
