# One small problem for each kind of answer that the format can express.
# Its `alternatives` must pass, and each program under `wrong` must fail.

tuple:
  function: extent
  solution: |
    def extent(x):
        return x.min(), x.max()
  examples: [call: 'extent(np.array([2, 1, 3]))']
  tests:
    - name: random
      generate: 'def case(rng, size): return rng.normal(size=size)'
  alternatives: ['def extent(x): return [min(x), max(x)]']
  wrong: ['def extent(x): return max(x), min(x)']

dict:
  function: tally
  solution: |
    def tally(words):
        return {word: words.count(word) for word in words}
  examples: [call: "tally(['a', 'b', 'a'])"]
  tests:
    - name: random
      generate: "def case(rng, size): return rng.choice(['a', 'b', 'c'], size).tolist()"
  alternatives: ['def tally(w): return {k: float(w.count(k)) for k in sorted(set(w))[::-1]}']
  wrong:
    - 'def tally(w): return {k: 1 for k in w}'
    - "def tally(w): return {k: w.count(k) for k in 'abcd'}"

several functions:
  function: [forward, backward]
  solution: |
    def forward(x):
        return x**2
    def backward(x, upstream):
        return 2 * x * upstream
  examples: [call: 'forward(3.0); backward(3.0, 1.0)']
  tests:
    - name: random
      generate: "def case(rng, size): return {'x': rng.normal(size=size), 'g': rng.normal()}"
      call: forward(x); backward(x, g)
  alternatives: ["forward = lambda x: x * x\nbackward = lambda x, g: (x + x) * g"]
  wrong:
    - 'def forward(x): return x * x'
    - "forward = lambda x: x * x\nbackward = lambda x, g: 2 * x"

class with state:
  function: Total
  solution: |
    class Total:
        def __init__(self):
            self.value = 0
        def add(self, x):
            self.value += x
        def read(self):
            return self.value
  examples: [call: 't = Total(); _ = t.add(2); t.read()']
  tests:
    - name: two additions
      generate: "def case(rng, size): return {'a': rng.normal(), 'b': rng.normal()}"
      call: t = Total(); _ = t.add(a); t.read(); _ = t.add(b); t.read()
  alternatives:
    - |
      class Total(list):
          def add(self, x):
              self.append(x)
              return self
          def read(self):
              return sum(self)
  wrong:
    - |
      class Total:
          def add(self, x): self.value = x
          def read(self): return self.value

function as an argument:
  function: slope
  solution: |
    def slope(f, x, h):
        return (f(x + h) - f(x - h)) / (2 * h)
  examples: [call: 'slope(lambda x: x**2, 3.0, 0.1)']
  tests:
    - name: cubics
      generate: "def case(rng, size): return {'a': rng.uniform(1, 2), 'x': rng.normal()}"
      call: 'slope(lambda v: a * v**3, x, 0.1)'
  alternatives: ['def slope(f, x, h): return 0.5 * (f(x - h) - f(x + h)) / -h']
  wrong: ['def slope(f, x, h): return (f(x + h) - f(x)) / h']

generator as an argument:
  function: jitter
  solution: |
    def jitter(x, rng):
        return x + rng.random(len(x))
  examples: [call: 'jitter(np.zeros(2), np.random.default_rng(0))']
  tests:
    - name: random
      generate: "def case(rng, size): return {'x': rng.normal(size=size), 's': rng.integers(99)}"
      call: jitter(x, np.random.default_rng(s))
  alternatives: ['def jitter(x, rng): return [v + rng.random() for v in x]']
  wrong: ["import numpy as np\ndef jitter(x, rng): return x + np.random.rand(len(x))"]

expected exception:
  function: first
  solution: |
    def first(items):
        if not items:
            raise ValueError("there are no items")
        return items[0]
  examples: [call: 'first([4, 5])']
  tests:
    - {name: some items, call: 'first([6, 7])'}
    - {name: no items, call: 'first([])', raises: ValueError}
  alternatives: ["def first(items):\n  head, *_ = items\n  return head"]
  wrong:
    - 'def first(items): return items[0]'
    - 'def first(items): return items[0] if items else None'

answer that is not unique:
  function: normal_to
  solution: |
    import numpy as np
    def normal_to(v):
        return np.array([-v[1], v[0]]) / np.linalg.norm(v)
  check: |
    def check(got, expected, v):
        return abs(got @ v) < 1e-9 and abs(got @ got - 1) < 1e-9
  examples: [call: 'normal_to(np.array([3.0, 4.0]))']
  tests:
    - name: random
      generate: 'def case(rng, size): return rng.uniform(1, 2, 2)'
  alternatives: ['def normal_to(v): return [v[1] / (v @ v)**0.5, -v[0] / (v @ v)**0.5]']
  wrong:
    - 'def normal_to(v): return [-v[1], v[0]]'
    - "def normal_to(v): return 'text'"

statistical property:
  function: flips
  solution: |
    def flips(p, n, rng):
        return rng.binomial(1, p, n)
  examples: [call: 'flips(1.0, 3, np.random.default_rng(0))']
  tests:
    - name: the share of heads
      generate: "def case(rng, size): return {'p': rng.uniform(0.1, 0.3), 's': rng.integers(99)}"
      call: np.mean(flips(p, 20_000, np.random.default_rng(s)))
      tolerance: {absolute: 0.03}
  alternatives: ['def flips(p, n, rng): return 1 - rng.random(n) <= p']
  wrong: ['def flips(p, n, rng): return rng.random(n) < p**2']

further package:
  function: squash
  packages: [scipy]
  solution: |
    from scipy.special import expit
    def squash(x):
        return expit(x)
  examples: [call: squash(0.0)]
  tests: [{name: one, call: squash(1.0)}]
  alternatives: ["import math\ndef squash(x): return 1 / (1 + math.exp(-x))"]
  wrong: ["import yaml\ndef squash(x): return yaml and 1 / (1 + 2.718281828459**-x)"]
