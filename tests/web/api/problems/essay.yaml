title: Signs
statement: Write two functions, and say why they differ.
order: 3
private: true
solution: |
  def plus(x):
      return x + 1

  def minus(x):
      return x - 1
parts:
  - id: plus
    points: 3
    function: plus
    examples: [{call: plus(1)}]
    tests: [{name: a negative number, call: plus(-7)}]
  - id: minus
    points: 1
    function: minus
    examples: [{call: minus(5)}]
    tests: [{name: a negative number, call: minus(-7)}]
  - id: why
    points: 2
    statement: Why do they differ?
    written: true
