title: An autograd engine
difficulty: hard
topic: Backpropagation
module: Projects
track: Projects
order: 1201
give_up: true

statement: |
  ## Goal

  Build the machinery behind `loss.backward()`, in about eighty lines, and train a network with it.
  Each part uses the code of the parts before it, so keep all of it in the editor.

  ## Background

  Every value in a computation is a **node**, which remembers what it was made from.

  | Attribute | Meaning |
  | --- | --- |
  | `data` | Its value, as a NumPy array of floats. A number is an array of shape `()`. |
  | `parents` | A list of pairs `(parent, rule)`, one for each operand. It is empty for an input. |
  | `grad` | The derivative of the final result with respect to `data`. It starts as zeros of that shape. |

  A **rule** is one step of the chain rule. It is a function that takes the gradient of the node
  and returns what that contributes to the gradient of the parent. For $c = ab$, the rule for $a$
  takes $g$ to $gb$.

  No operation changes the `data` of its operands, and both operands are always nodes.

starter: |
  import numpy as np


  class Node:
      def __init__(self, data, parents=()):
          self.data = np.array(data, dtype=float)
          self.parents = list(parents)
          self.grad = np.zeros_like(self.data)

      def __add__(self, other):
          raise NotImplementedError

      def __mul__(self, other):
          raise NotImplementedError

      def tanh(self):
          raise NotImplementedError


  def backpropagate(root):
      raise NotImplementedError


  def unbroadcast(g, shape):
      raise NotImplementedError


  def product(a, b):
      raise NotImplementedError


  def average(a):
      raise NotImplementedError


  class TanhLayer:
      def __init__(self, W, b):
          raise NotImplementedError

      def __call__(self, x):
          raise NotImplementedError

      def parameters(self):
          raise NotImplementedError


  def descend(parameters, learning_rate):
      raise NotImplementedError


  def train_network(X, y, weights, learning_rate, steps):
      raise NotImplementedError

solution: |
  import numpy as np


  def unbroadcast(g, shape):
      while np.ndim(g) > len(shape):
          g = np.sum(g, axis=0)
      stretched = tuple(axis for axis, length in enumerate(shape) if length == 1)
      return np.sum(g, axis=stretched, keepdims=True)


  class Node:
      def __init__(self, data, parents=()):
          self.data = np.array(data, dtype=float)
          self.parents = list(parents)
          self.grad = np.zeros_like(self.data)

      def __add__(self, other):
          to_self = lambda g: unbroadcast(g, self.data.shape)
          to_other = lambda g: unbroadcast(g, other.data.shape)
          return Node(self.data + other.data, [(self, to_self), (other, to_other)])

      def __mul__(self, other):
          to_self = lambda g: unbroadcast(g * other.data, self.data.shape)
          to_other = lambda g: unbroadcast(g * self.data, other.data.shape)
          return Node(self.data * other.data, [(self, to_self), (other, to_other)])

      def tanh(self):
          t = np.tanh(self.data)
          return Node(t, [(self, lambda g: g * (1 - t**2))])


  def backpropagate(root):
      order, seen = [], set()

      def visit(node):
          if node not in seen:
              seen.add(node)
              for parent, _ in node.parents:
                  visit(parent)
              order.append(node)

      visit(root)
      for node in order:
          node.grad = np.zeros_like(node.data)
      root.grad = np.ones_like(root.data)
      for node in reversed(order):
          for parent, rule in node.parents:
              parent.grad = parent.grad + rule(node.grad)


  def product(a, b):
      return Node(a.data @ b.data, [(a, lambda g: g @ b.data.T), (b, lambda g: a.data.T @ g)])


  def average(a):
      return Node(a.data.mean(), [(a, lambda g: np.full(a.data.shape, g / a.data.size))])


  class TanhLayer:
      def __init__(self, W, b):
          self.W, self.b = Node(W), Node(b)

      def __call__(self, x):
          return (product(x, self.W) + self.b).tanh()

      def parameters(self):
          return [self.W, self.b]


  def descend(parameters, learning_rate):
      for node in parameters:
          node.data = node.data - learning_rate * node.grad


  def train_network(X, y, weights, learning_rate, steps):
      layers = [TanhLayer(W, b) for W, b in weights]
      parameters = [node for layer in layers for node in layer.parameters()]
      losses = []
      for _ in range(steps):
          h = Node(X)
          for layer in layers:
              h = layer(h)
          error = h + Node(-y[:, None])
          loss = average(error * error)
          losses.append(float(loss.data))
          backpropagate(loss)
          descend(parameters, learning_rate)
      return losses

setup: |
  def sent(node, parent, g):
      """All that the node's rules send to this parent, when the node's gradient is g."""
      return sum(rule(np.array(g, dtype=float)) for each, rule in node.parents if each is parent)

  def spirals(n):
      """Two arms of n points each, labelled 1 and -1."""
      t = np.linspace(0.3, 2, n)
      arm = np.column_stack([t * np.cos(3 * t), t * np.sin(3 * t)])
      return np.vstack([arm, -arm]), np.repeat([1.0, -1.0], n)

  def random_weights(rng, widths):
      pairs = zip(widths, widths[1:])
      return [(rng.normal(0, 1.5 / a**0.5, (a, b)), rng.normal(0, 0.5, b)) for a, b in pairs]

parts:
  - id: nodes
    title: Nodes for numbers
    points: 2
    function: Node
    statement: |
      Finish `Node`. `a + b`, `a * b` and `a.tanh()` each return a new node with its `data` and its
      `parents`. In `a * a` the same parent is listed twice. For now every node holds one number.
      The derivative of $\tanh a$ is $1 - \tanh^2 a$.

      The tests use `sent(node, parent, g)`, which adds up what the node's rules for that parent
      make of `g`.
    examples:
      - call: a, b = Node(2.0), Node(5.0); c = a * b; c.data; sent(c, a, 3.0); sent(c, b, 3.0)
        note: The product is 10. A gradient of 3 becomes $3 \times 5$ for $a$, and $3 \times 2$ for $b$.
    tests:
      - name: a sum
        sizes: [1, 2]
        call: a, b = Node(u), Node(v); c = a + b; c.data; sent(c, a, g); sent(c, b, g)
        generate: &numbers |
          def case(rng, size):
              return dict(zip("uvg", rng.uniform(0.2, 0.9, 3) * [1, -2, 3]))
      - name: a product
        sizes: [1, 2]
        call: a, b = Node(u), Node(v); c = a * b; c.data; sent(c, a, g); sent(c, b, g)
        generate: *numbers
      - name: a node times itself
        sizes: [1]
        call: a = Node(u); c = a * a; c.data; sent(c, a, g)
        generate: *numbers
      - name: tanh
        sizes: [1, 2]
        call: a = Node(v); c = a.tanh(); c.data; sent(c, a, g)
        generate: *numbers
    hints:
      - If the node's value moves a little, the result moves by `g` times as much. How much does the
        node's value move when one operand does?
      - A rule can be a `lambda` of `g`. It can use `self.data` and `other.data` later on, because
        it is made inside the method.
      - Compute the value, make one rule for each operand, and pass the pairs to a new `Node`.
    mistakes:
      - id: own-value
        replace:
          g * other.data, self: g * self.data, self
          g * self.data, other: g * other.data, other
        message: In a product, each operand's rule uses that operand's own value. What is the
          derivative of $ab$ with respect to $a$?
      - id: missing-chain-rule
        replace:
          g * (1 - t**2): (1 - t**2)
        message: The rule for `tanh` returns its slope, and ignores the gradient that it is given.
      - id: slope-of-input
        replace:
          1 - t**2: 1 - self.data**2
        message: The slope of `tanh` is computed from its input, and the formula needs its output.

  - id: backward
    title: The backward pass
    points: 3
    function: backpropagate
    statement: |
      Write `backpropagate(root)`. It sets the `grad` of the root to 1, and that of every node
      behind it to the derivative of the root. It replaces whatever gradient an earlier call left
      in those nodes, and returns nothing. The root holds one number.

      A node that is used twice receives a contribution from each use. So it can pass its gradient
      on only once every node that uses it has had its turn. Apply each rule once: a graph of 80
      nodes can have $2^{40}$ paths. No graph here is more than 200 nodes deep.
    examples:
      - call: a = Node(3.0); b = a * a; _ = backpropagate(b * a + b); a.grad; b.grad
        note: The root is $a^3 + a^2$, whose derivative at 3 is $27 + 6$. As a function of $b$ it is
          $ba + b$, with derivative $3 + 1$.
    tests:
      - name: a chain
        sizes: [1, 2]
        call: a, b = Node(u), Node(v); _ = backpropagate((a * b + Node(g)).tanh()); a.grad; b.grad
        generate: *numbers
      - name: a node on a short path and a long one
        sizes: [1, 2]
        call: |
          a = Node(u); h = a * Node(v)
          _ = backpropagate(h * Node(g) + h.tanh().tanh() * h + h)
          a.grad
          h.grad
        generate: *numbers
      - name: a second call
        sizes: [1]
        call: a = Node(u); c = (a * a).tanh(); _ = backpropagate(c); _ = backpropagate(c); a.grad
        generate: *numbers
      - name: very many paths
        call: |
          a = h = Node(0.75)
          for _ in range(40):
              h = (h + h) * Node(0.51)
          _ = backpropagate(h)
          a.grad
    hints:
      - You need an order in which every node comes before its parents.
      - Walk back from the root, and add a node to a list only after all its parents are in it.
        Keep a set of the nodes that you have met. That list, reversed, is the order.
      - Make the list, zero every gradient in it, set the root's to 1, and go through it backwards,
        adding each rule's result to the parent's gradient.
    mistakes:
      - id: gradient-overwritten
        replace:
          parent.grad + rule(node.grad): rule(node.grad)
        message: A node that is used twice keeps only one of its contributions.
      - id: passed-on-too-early
        replace:
          order.append(node): pass
          seen.add(node): seen.add(node); order.insert(0, node)
        message: A node passes its gradient on before all its contributions have arrived. Does it
          take its place in your order as soon as you first meet it?
      - id: gradient-not-reset
        replace:
          node.grad = np.zeros_like(node.data): pass
        message: A second call builds on the gradients that the first one left.

  - id: broadcasting
    title: Arrays, and undoing a broadcast
    points: 3
    function: unbroadcast
    statement: |
      When a bias of shape $(3,)$ is added to a table of shape $(5, 3)$, each of its entries is used
      five times, so its gradient is a sum of five.

      Write `unbroadcast(g, shape)`. It takes a gradient `g` with the shape of a result, and sums it
      down to `shape`, the shape of an operand that was broadcast. Then use it in the rules of `+`
      and `*`, so that nodes work with arrays of any shapes that broadcast.
    examples:
      - call: unbroadcast(np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]), (3,))
        note: The operand was used once for each row, so the rows are added.
      - call: unbroadcast(np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]), (2, 1))
        note: An axis of length 1 was stretched, so it is summed and kept.
    tests:
      - name: axes that were added or stretched
        sizes: [1, 2, 3, 4, 5, 6]
        generate: |
          def case(rng, size):
              if size < 3:
                  return rng.normal(size=(3, 2)), [(2,), (3, 1)][size % 2]
              return rng.normal(size=(2, 3, 2)), [(), (3, 1), (1, 3, 1), (2, 3, 2)][size % 4]
      - name: sums and products of arrays
        sizes: [2, 3]
        smallest: 2
        call: |
          a, b = Node(A), Node(B)
          sent(a + b, a, G)
          sent(a + b, b, G)
          sent(a * b, a, G)
          sent(a * b, b, G)
        generate: |
          def case(rng, size):
              A, B, G = (rng.normal(size=shape) for shape in [(size, 1), (2,), (size, 2)])
              return {"A": A, "B": B, "G": G}
    hints:
      - Broadcasting does two things. It adds axes on the left, and it stretches axes of length 1.
      - Sum the added axes away. Sum the stretched ones too, with `keepdims=True`.
      - Sum over the first axis until the number of axes is right, then deal with each axis whose
        length in `shape` is 1. In the rules, apply this last, after any multiplication.
    mistakes:
      - id: mean-not-sum
        replace:
          np.sum(g: np.mean(g
        message: The uses of an entry are averaged. Each use moves the result, so they add up.
      - id: stretched-axes-kept
        replace:
          np.sum(g, axis=stretched, keepdims=True): g
        message: An axis of length 1 that was stretched is not summed.

  - id: products
    title: Products and reductions
    points: 2
    function: [product, average]
    statement: |
      Write two more operations on nodes. `product(a, b)` is the matrix product of shapes $(n, d)$
      and $(d, m)$. `average(a)` is the mean of all the entries, of shape `()`. Each rule returns an
      array with the shape of its parent.
    examples:
      - call: |
          a, b = Node([[1.0, 2.0]]), Node([[3.0], [4.0]])
          c = product(a, b)
          c.data
          sent(c, a, [[1.0]])
        note: The product is $1 \times 3 + 2 \times 4$, so its slopes with respect to $a$ are 3 and 4.
      - call: a = Node([1.0, 5.0]); c = average(a); c.data; sent(c, a, 1.0)
        note: Each of the two entries has half a share in the mean.
    tests:
      - name: a matrix product
        sizes: [1, 2, 4]
        call: a, b = Node(A), Node(B); c = product(a, b); c.data; sent(c, a, G); sent(c, b, G)
        generate: |
          def case(rng, size):
              A, B, G = (rng.normal(size=shape) for shape in [(size, 2), (2, 2), (size, 2)])
              if size > 2:
                  B, G = rng.normal(size=(2, 3)), rng.normal(size=(size, 3))
              return {"A": A, "B": B, "G": G}
      - name: an average
        sizes: [1, 3]
        call: a = Node(A); c = average(a); c.data; sent(c, a, g)
        generate: |
          def case(rng, size):
              return {"A": rng.normal(size=(size, 2)), "g": rng.uniform(2, 4)}
    hints:
      - You met the product's rules in the dense layer's backward pass.
      - Only one way of multiplying `g` by the other operand, transposed, gives the right shape.
      - For the average, every entry receives the same share of `g`.
    mistakes:
      - id: missing-transpose
        replace:
          g @ b.data.T: g @ b.data
        message: The rule for the left operand multiplies by the right one without transposing it.
      - id: divided-by-rows
        replace:
          g / a.data.size: g / len(a.data)
        message: The average's rule divides by the number of rows, and the mean is over all entries.

  - id: layers
    title: A layer and an optimiser
    points: 2
    function: [TanhLayer, descend]
    statement: |
      `TanhLayer(W, b)` is given arrays of shapes $(d, m)$ and $(m,)$, and keeps them as nodes.
      Called on a node of shape $(n, d)$, it returns the node $\tanh(xW + b)$. Its `parameters()`
      returns the list of its two nodes, $W$ first, and the same nodes every time.

      `descend(parameters, learning_rate)` takes one step of gradient descent on the `data` of each
      node in a list, and returns nothing.
    examples:
      - call: TanhLayer(np.array([[1.0], [2.0]]), np.array([-3.0]))(Node([[1.0, 1.0], [2.0, 1.0]])).data
        note: The scores are 0 and 1.
      - call: w = Node(1.0); w.grad = np.array(4.0); _ = descend([w], 0.1); w.data
        note: $1 - 0.1 \times 4$.
    tests:
      - name: a layer takes a step
        sizes: [1, 2, 5]
        call: |
          layer = TanhLayer(W, b)
          out = layer(Node(x))
          out.data
          _ = backpropagate(average(out))
          _ = descend(layer.parameters(), 0.5)
          [node.data for node in layer.parameters()]
        generate: |
          def case(rng, size):
              x, W, b = (rng.normal(size=shape) for shape in [(size, 2), (2, 2), (2,)])
              return {"x": x, "W": W, "b": b}
    hints:
      - Gradients land on nodes, so the nodes that are trained must outlive each forward pass.
      - Make the two nodes in `__init__`, and build the output from the operations that you have.
      - In `descend`, change each node's `data` with plain arrays. That step is no part of the graph.
    mistakes:
      - id: missing-negative
        replace:
          node.data - learning_rate: node.data + learning_rate
        message: The step goes along the gradient, which is uphill.
      - id: bias-not-trained
        replace:
          "[self.W, self.b]": "[self.W]"
        message: The bias is not among the parameters, so it is never trained.

  - id: spirals
    title: Train on two spirals
    points: 3
    function: train_network
    statement: |
      Write `train_network(X, y, weights, learning_rate, steps)`. `X` has shape $(n, d)$, and `y` of
      shape $(n,)$ holds 1 or $-1$. `weights` is a list of pairs `(W, b)`, one for each `TanhLayer`
      in order, and the last layer has one output.

      In each step, compute the mean squared difference between the outputs and `y` on all the data,
      then backpropagate and descend. Return the list of the losses as floats, each from before its
      step's update. Then draw the plot, in which your engine untangles two spirals.
    examples:
      - call: train_network(np.array([[1.0], [-1.0]]), np.array([1.0, -1.0]), [(np.zeros((1, 1)), np.zeros(1))], 0.25, 2)
        note: Both outputs start at 0, so the loss is 1. The weight's gradient is $-2$, which moves it
          to 0.5, and the next loss is $(1 - \tanh 0.5)^2$.
    tests:
      - name: one layer
        sizes: [2, 5]
        smallest: 2
        generate: |
          def case(rng, size):
              X = rng.normal(size=(size, 2))
              return X, (-1.0) ** np.arange(size), random_weights(rng, [2, 1]), 0.2, 3
      - name: hidden layers on the spirals
        sizes: [6, 20]
        smallest: 2
        generate: |
          def case(rng, size):
              widths = [2, 2, 1] if size < 10 else [2, 8, 8, 1]
              return *spirals(size), random_weights(rng, widths), 0.05, min(size, 10)
    hints:
      - Make the layers once, and a new graph in every step.
      - The outputs have shape $(n, 1)$. What shape must the targets have to line up with them?
      - You have no subtraction, but you can add a node that holds the negated targets.
    mistakes:
      - id: shape-broadcast
        replace:
          y[:, None]: y
        message: The outputs are a column and the targets are flat, so every output is compared with
          every target.
      - id: first-layer-only
        replace:
          for layer in layers for node: for layer in layers[:1] for node
        message: Only the first layer's parameters are trained.
    plot:
      title: Your engine learns two spirals
      x_label: step
      y_label: mean squared error
      caption: A straight line cannot separate the arms. Two hidden layers bend the plane until one can.
      setup: |
        X, y = spirals(30)
        weights = random_weights(np.random.default_rng(0), [2, 16, 16, 1])
      series:
        - label: two hidden layers
          x: np.arange(600)
          y: train_network(X, y, weights, 0.1, 600)
        - label: no hidden layer
          x: np.arange(600)
          y: train_network(X, y, [(np.zeros((2, 1)), np.zeros(1))], 0.1, 600)

alternatives:
  - |
    import numpy as np

    def unbroadcast(g, shape):
        g = np.asarray(g)
        padded = (1,) * (g.ndim - len(shape)) + tuple(shape)
        return g.sum(tuple(i for i in range(g.ndim) if padded[i] != g.shape[i])).reshape(shape)

    class Node:
        def __init__(self, data, parents=()):
            self.data, self.parents = np.array(data, dtype=float), list(parents)
            self.grad = np.zeros_like(self.data)

        def slope(self, factor):
            return self, lambda g: unbroadcast(g * factor, self.data.shape)

        def __add__(self, other):
            return Node(self.data + other.data, [other.slope(1), self.slope(1)])

        def __mul__(self, other):
            return Node(self.data * other.data, [other.slope(self.data), self.slope(other.data)])

        def tanh(self):
            return Node(np.tanh(self.data), [self.slope(np.cosh(self.data) ** -2)])

    def backpropagate(root):
        users, stack = {root: 0}, [root]
        while stack:
            node = stack.pop()
            node.grad = np.zeros_like(node.data)
            for parent, _ in node.parents:
                if parent not in users:
                    stack.append(parent)
                users[parent] = users.get(parent, 0) + 1
        root.grad += 1
        ready = [root]
        for node in ready:
            for parent, rule in node.parents:
                parent.grad += rule(node.grad)
                users[parent] -= 1
                if not users[parent]:
                    ready.append(parent)

    def product(a, b):
        left = lambda g: np.einsum("nm,dm->nd", g, b.data)
        right = lambda g: np.einsum("nd,nm->dm", a.data, g)
        return Node(np.dot(a.data, b.data), [(a, left), (b, right)])

    def average(a):
        return Node(a.data.sum() / a.data.size, [a.slope(np.ones_like(a.data) / a.data.size)])

    class TanhLayer:
        def __init__(self, W, b):
            self.nodes = [Node(W), Node(b)]

        def __call__(self, x):
            return (self.nodes[1] + product(x, self.nodes[0])).tanh()

        def parameters(self):
            return self.nodes

    def descend(parameters, learning_rate):
        for node in parameters:
            node.data -= learning_rate * node.grad

    def train_network(X, y, weights, learning_rate, steps):
        layers, losses = [TanhLayer(*pair) for pair in weights], []
        while len(losses) < steps:
            h = Node(X)
            for layer in layers:
                h = layer(h)
            gap = Node(y.reshape(-1, 1)) + h * Node(-1)
            loss = average(gap * gap)
            backpropagate(loss)
            for layer in layers:
                descend(layer.parameters(), learning_rate)
            losses.append(loss.data.item())
        return losses

explanation: |
  Each operation knows only its own derivative. `backpropagate` knows no calculus at all: it orders
  the graph, and adds up what the rules return. That split is why a new operation costs two lines.

  Every rule runs once, so the gradient of all the parameters costs about as much as a few forward
  passes, however many parameters there are. The price is memory, since each rule keeps the values
  that it needs until the backward pass.

in_libraries: |
  A PyTorch tensor with `requires_grad=True` is a node, and its `grad_fn` holds the rules. There are
  two differences. `backward()` *adds* to each `grad`, which is why a training loop calls
  `zero_grad()`. And only inputs keep their gradient, unless you call `retain_grad()` on another node.

follow_ups:
  - question: Why go from the result back to the inputs, and not forwards?
    answer: One backward pass gives the derivative of one result with respect to every input. One
      forward pass gives the derivative of every result with respect to one input. Training has one
      loss and many parameters.
  - question: What goes wrong if `descend` runs between the forward pass and `backpropagate`?
    answer: The rules of `product` read `data` when they are called, so they would use the new
      weights with the old activations. PyTorch raises an error when a value that a rule needs was
      changed in place.
