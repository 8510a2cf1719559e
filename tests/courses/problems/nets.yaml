title: Layers and classifiers
statement: |
  Fill in the package `nets`: its layers first, and then the classifiers that are built on them.
solution: |
  import numpy as np

  def affine_forward(x, w, b):
      return x @ w + b

  def affine_backward(dout, x, w):
      return dout @ w.T, x.T @ dout, dout.sum(axis=0)

  def relu_forward(x):
      return np.maximum(x, 0)

  def affine_relu_forward(x, w, b):
      return relu_forward(affine_forward(x, w, b))

  class TwoLayerNet:
      def __init__(self, w1, w2):
          self.w1, self.w2 = w1, w2

      def scores(self, x):
          hidden = affine_relu_forward(x, self.w1, 1.0)
          return affine_forward(hidden, self.w2, 0.5)

  class NearestNeighbour:
      def __init__(self, points):
          self.points = points

      def distances(self, x):
          return np.sqrt(((x[:, None] - self.points[None]) ** 2).sum(axis=2))
setup: |
  def matrices(rng, size):
      shapes = {"x": (size, 3), "w": (3, 4), "b": 4, "dout": (size, 4), "v": (4, 2)}
      return {name: rng.normal(size=shape) for name, shape in shapes.items()}
parts:
  - id: affine-forward
    points: 2
    function: affine_forward
    examples:
      - call: affine_forward(np.eye(2), np.ones((2, 1)), np.ones(1))
    tests:
      - name: random batches
        generate: &matrices |
          def case(rng, size):
              return matrices(rng, size)
        call: affine_forward(x, w, b)
  - id: affine-backward
    points: 3
    function: affine_backward
    examples:
      - call: affine_backward(np.ones((2, 1)), np.eye(2), np.ones((2, 1)))
    tests:
      - {name: random batches, generate: *matrices, call: 'affine_backward(dout, x, w)'}
  - id: relu
    function: relu_forward
    examples:
      - call: relu_forward(np.array([-1.0, 2.0]))
    tests:
      - {name: random batches, generate: *matrices, call: 'relu_forward(x)'}
  - id: affine-relu
    function: affine_relu_forward
    examples:
      - call: affine_relu_forward(np.eye(2), np.array([[1.0], [-3.0]]), np.ones(1))
    tests:
      - {name: random batches, generate: *matrices, call: 'affine_relu_forward(x, w, b)'}
  - id: two-layer-net
    points: 4
    function: TwoLayerNet
    examples:
      - call: TwoLayerNet(np.eye(2), np.eye(2)).scores(np.array([[1.0, -3.0]]))
    tests:
      - {name: random batches, generate: *matrices, call: 'TwoLayerNet(w, v).scores(x)'}
  - id: nearest-neighbour
    points: 2
    function: NearestNeighbour
    examples:
      - call: NearestNeighbour(np.zeros((1, 2))).distances(np.array([[3.0, 4.0]]))
    tests:
      - {name: random batches, generate: *matrices, call: 'NearestNeighbour(w.T).distances(x)'}
