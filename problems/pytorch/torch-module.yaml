title: Modules, parameters and buffers
difficulty: medium
topic: Neural networks
module: PyTorch
track: PyTorch in practice
order: 803
give_up: true
packages: [torch]

statement: |
  ## Goal

  Write two subclasses of `nn.Module`: a layer with state of its own, and a network made of layers.

  ## Background

  A module calls `super().__init__()` first, stores what it needs, and defines `forward`. Calling the
  module runs `forward`. How a thing is stored decides what PyTorch does with it:

  | Stored as | In `parameters()`, so it is trained | In `state_dict()`, so it is saved |
  | --- | --- | --- |
  | `self.a = nn.Parameter(tensor)` | Yes | Yes |
  | `self.register_buffer("a", tensor)`, and then read as `self.a` | No | Yes |
  | `self.a = tensor` | No | No |
  | `self.a = module`, or `nn.ModuleList(modules)` | Its parameters are | Its state is |
  | A Python list of modules | No | No |

  Each module also has a flag, `self.training`, which starts as `True`. The methods `train()` and
  `eval()` set it, on the module and on all the modules inside it. They do nothing else, so it is up
  to `forward` to read it.

  The tests read and load your modules' state by name, so use the names given, and register nothing else.

starter: |
  import torch
  from torch import nn


  class Centre(nn.Module):
      """Subtracts each feature's mean, and multiplies by a learned gain."""

      def __init__(self, features, momentum):
          raise NotImplementedError

      def forward(self, x):
          raise NotImplementedError


  class ResidualStack(nn.Module):
      """Applies x + tanh(layer(x)) for each of its linear layers in turn."""

      def __init__(self, width, depth):
          raise NotImplementedError

      def forward(self, x):
          raise NotImplementedError

solution: |
  import torch
  from torch import nn


  class Centre(nn.Module):
      def __init__(self, features, momentum):
          super().__init__()
          self.momentum = momentum
          self.gain = nn.Parameter(torch.ones(features))
          self.register_buffer("running_mean", torch.zeros(features))

      def forward(self, x):
          if self.training:
              mean = x.mean(dim=0)
              self.running_mean += self.momentum * (mean.detach() - self.running_mean)
          else:
              mean = self.running_mean
          return self.gain * (x - mean)


  class ResidualStack(nn.Module):
      def __init__(self, width, depth):
          super().__init__()
          self.layers = nn.ModuleList([nn.Linear(width, width) for _ in range(depth)])

      def forward(self, x):
          for layer in self.layers:
              x = x + torch.tanh(layer(x))
          return x

setup: |
  def draw(rng, *shape):
      return torch.tensor(rng.normal(1, 1, shape), dtype=torch.float32)

  def registered(module):
      return {"trained": sorted(dict(module.named_parameters())), "saved": sorted(module.state_dict())}

  def loaded(module, state):
      module.load_state_dict(state, strict=False)
      return module

  def gradients(module, x):
      x = x.clone().requires_grad_()
      module(x).sin().sum().backward()
      return {"x": x.grad} | {name: p.grad for name, p in sorted(module.named_parameters())}

  def draw_stack(rng, depth):
      state = {}
      for i in range(depth):
          state[f"layers.{i}.weight"] = torch.tensor(rng.uniform(-1, 1, (2, 2))).float()
          state[f"layers.{i}.bias"] = torch.tensor(rng.uniform(-1, 1, 2)).float()
      return {"depth": depth, "state": state, "x": draw(rng, 3, 2)}

parts:
  - id: centre
    title: A layer with state
    points: 2
    function: Centre
    statement: |
      `Centre(features, momentum)` is half of batch normalisation. It has a parameter `gain`, which
      starts as ones, and a buffer `running_mean`, which starts as zeros. Both have shape
      `(features,)`. It takes a float tensor `x` of shape `(n, features)`, with $n \ge 1$, and returns
      $\text{gain} \cdot (x - \mu)$ without changing `x`.

      - **In training mode**, $\mu$ is each feature's mean over the batch, and gradients flow through
        it. The running mean $r$ becomes $(1 - \text{momentum})\, r + \text{momentum} \cdot \mu$. It
        is a record and no part of the graph, so it must never require gradients.
      - **In evaluation mode**, $\mu$ is the running mean, which does not change.
    examples:
      - call: layer = Centre(1, 0.1); layer(torch.tensor([[1.0], [3.0]])); layer.running_mean; layer.eval()(torch.tensor([[1.0]]))
        note: The batch has mean 2, so it becomes $-1$ and $1$. The running mean moves a tenth of the
          way from 0 to 2. In evaluation mode, 1 then becomes $1 - 0.2$.
      - call: registered(Centre(3, 0.1))
        note: The gain is trained and saved. The running mean is only saved.
    tests:
      - name: what is trained and what is saved
        call: registered(Centre(2, 0.5))
      - name: two batches, evaluation, and training again
        sizes: [1, 3, 6]
        call: layer = Centre(2, momentum); layer(a); layer(b); layer.eval()(a); layer(b); layer.train()(a); layer.running_mean
        generate: |
          def case(rng, size):
              return {"momentum": float(rng.uniform(0.1, 0.4)), "a": draw(rng, size, 2), "b": draw(rng, 2, 2)}
      - name: evaluation with loaded state
        sizes: [1, 4]
        call: loaded(Centre(3, 0.1), state).eval()(x)
        generate: |
          def case(rng, size):
              return {"state": {"gain": draw(rng, 3), "running_mean": draw(rng, 3)}, "x": draw(rng, size, 3)}
      - name: gradients in training mode
        sizes: [3]
        smallest: 2
        call: |
          layer = loaded(Centre(2, 0.1), {"gain": gain})
          gradients(layer, x)
          {"running_mean.requires_grad": layer.running_mean.requires_grad}
        generate: |
          def case(rng, size):
              return {"gain": torch.tensor(rng.uniform(0.5, 1.5, 2)).float(), "x": draw(rng, size, 2)}
    hints:
      - The optimiser changes the gain, and your own code changes the running mean. Both must be saved.
      - The batch mean is used twice. The output needs it with its graph, and the running mean needs
        only its numbers.
      - Branch on `self.training`. In training, update the buffer from a detached mean, or under
        `torch.no_grad()`. Then centre and scale in either case.
    mistakes:
      - id: buffer-not-registered
        replace:
          self.register_buffer("running_mean", torch.zeros(features)): self.running_mean = torch.zeros(features)
        message: Your `state_dict` has no `running_mean`, so that cannot be saved or loaded.
        hints:
          - Which row of the table describes your running mean?
          - A plain tensor attribute is neither saved nor loaded.
          - Register it as a buffer.
      - id: parameter-not-registered
        replace:
          nn.Parameter(torch.ones(features)): torch.ones(features, requires_grad=True)
        message: Your module has no parameter named `gain`. To be trained, a tensor must be registered
          as a parameter, and requiring gradients is not enough.
      - id: mode-ignored
        replace:
          'if self.training:': 'if True:'
        message: Your layer behaves as in training even after `eval()`. The flag is `self.training`,
          while `self.train` is a method and always counts as true.
      - id: graph-kept-in-buffer
        replace:
          mean.detach(): mean
        message: The numbers are right, but the running mean has joined the graph, and would keep a
          link to every batch that it has seen.
        hints:
          - Does the batch mean require gradients when `x` does?
          - Whatever is computed from it is recorded too.
          - Update the buffer from a detached mean.
      - id: mean-detached
        replace:
          x.mean(dim=0): x.mean(dim=0).detach()
        message: The outputs are right, but the gradient treats the batch mean as a constant. Only
          the running mean should be cut off from the graph.
      - id: momentum-reversed
        replace:
          += self.momentum: += (1 - self.momentum)
        message: Your momentum is the weight of the old running mean. Here, as in PyTorch's batch
          normalisation, it is the weight of the new batch.

  - id: stack
    title: A network of layers
    function: ResidualStack
    statement: |
      `ResidualStack(width, depth)` holds `depth` separate `nn.Linear(width, width)` layers, at least
      one, under the name `layers`. So its parameters are `layers.0.weight`, `layers.0.bias`,
      `layers.1.weight` and so on. It takes `x` of shape `(n, width)`, applies
      $x \leftarrow x + \tanh(\text{layer}(x))$ for each layer in order, and returns the last $x$.
    examples:
      - call: registered(ResidualStack(3, 2))
        note: Two layers have two weights and two biases.
      - call: 'loaded(ResidualStack(1, 1), {"layers.0.weight": torch.tensor([[2.0]]), "layers.0.bias": torch.tensor([-1.0])})(torch.tensor([[1.0]]))'
        note: The result is $1 + \tanh(2 \cdot 1 - 1) \approx 1.7616$.
    tests:
      - name: every layer is registered
        call: registered(ResidualStack(2, 3))
      - name: outputs with loaded weights
        sizes: [1, 2, 4]
        call: loaded(ResidualStack(2, depth), state)(x)
        generate: |
          def case(rng, size):
              return draw_stack(rng, size)
      - name: gradients reach every layer
        sizes: [2]
        call: gradients(loaded(ResidualStack(2, depth), state), x)
        generate: |
          def case(rng, size):
              return draw_stack(rng, size)
    hints:
      - PyTorch finds the modules that are attributes, but does not look inside a Python list.
      - Each layer needs its own call of `nn.Linear`. And the backward pass needs each layer's input,
        so do not overwrite it with `+=`.
      - Build the layers in a comprehension, wrap them in `nn.ModuleList`, and loop over them in `forward`.
    mistakes:
      - id: plain-list
        replace:
          nn.ModuleList(: list(
        message: PyTorch finds no parameters under the name `layers`. Are your layers in a plain list,
          or under another name?
      - id: shared-layer
        replace:
          '[nn.Linear(width, width) for _ in range(depth)]': '[nn.Linear(width, width)] * depth'
        message: All your layers are one layer, with one set of weights. Multiplying a list repeats
          the same object.
      - id: missing-residual
        replace:
          x + torch.tanh: torch.tanh
        message: Each layer's output replaces its input, where it should be added to it.

alternatives:
  - |
    import torch

    class Centre(torch.nn.Module):
        def __init__(self, features, momentum):
            super().__init__()
            self.register_buffer("running_mean", torch.zeros(features))
            self.register_parameter("gain", torch.nn.Parameter(torch.ones(features)))
            self.rate = momentum

        def forward(self, x):
            if not self.training:
                return (x - self.running_mean) * self.gain
            mu = x.sum(0) / len(x)
            with torch.no_grad():
                self.running_mean = (1 - self.rate) * self.running_mean + self.rate * mu
            return (x - mu) * self.gain

    class ResidualStack(torch.nn.Module):
        def __init__(self, width, depth):
            super().__init__()
            self.layers = torch.nn.Sequential(*(torch.nn.Linear(width, width) for _ in range(depth)))

        def forward(self, x):
            for i in range(len(self.layers)):
                x = self.layers[i](x).tanh() + x
            return x
  - |
    from functools import reduce
    import torch
    import torch.nn as nn

    class Centre(nn.Module):
        def __init__(self, features, momentum):
            super(Centre, self).__init__()
            self.gain = nn.Parameter(torch.full((features,), 1.0))
            self.running_mean = nn.Buffer(torch.zeros(features))
            self.momentum = momentum

        def forward(self, x):
            mu = x.mean(0) if self.training else self.running_mean
            if self.training:
                self.running_mean.lerp_(mu.data, self.momentum)
            return self.gain * x - self.gain * mu

    class ResidualStack(nn.Module):
        def __init__(self, width, depth):
            super().__init__()
            self.layers = nn.ModuleList()
            self.squash = nn.Tanh()
            for _ in range(depth):
                self.layers.append(nn.Linear(width, width))

        def forward(self, x):
            return reduce(lambda h, layer: h + self.squash(layer(h)), self.layers, x)

explanation: |
  `nn.Module` watches what is assigned to it, and files parameters, buffers and modules under their
  names. `parameters()`, `state_dict()`, `eval()` and `to(device)` all walk that one tree. Anything
  outside it still works in `forward`, which is why these faults are silent: the model runs, but part
  of it is never trained or never saved.

  The update $r + m(\mu - r)$ is the statement's formula rearranged. It uses a detached mean, while
  the output uses the mean with its graph, since moving one sample moves the mean for all of them.

in_libraries: |
  `nn.BatchNorm1d` keeps its `running_mean` in just this way, with a default momentum of 0.1. It
  also divides by the standard deviation and adds a bias, and it calls its gain `weight`.

follow_ups:
  - question: Does `model.eval()` stop gradients from being recorded?
    answer: No. It only sets the flag. `torch.no_grad()` stops the recording and leaves the flag
      alone, so evaluation usually wants both.
  - question: Why not make the running mean a parameter with `requires_grad=False`?
    answer: It would be saved, but it would also be in `parameters()`. It would be counted in the
      model's size, and code that unfreezes every parameter would start to train it.
