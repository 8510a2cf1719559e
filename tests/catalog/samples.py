"""The smallest problem file, and ways to vary it."""

import yaml

from mlkata.catalog.problem import Variant

SMALLEST = """\
title: Mean squared error
statement: Return the mean of $(y_i - p_i)^2$.
function: mse
solution: |
  import numpy as np
  def mse(y, p):
      return float(np.mean((y - p) ** 2))
examples:
  - call: mse(np.array([1.0, 0.0]), np.array([0.5, 0.5]))
tests:
  - name: one sample
    call: mse(np.array([3.0]), np.array([1.0]))
  - name: random batches
    generate: |
      def case(rng, size):
          return rng.normal(size=size), rng.normal(size=size)
hints:
  - What does one sample contribute?
"""
SOLUTION = yaml.safe_load(SMALLEST)["solution"]
HINT = "What does one sample contribute?"


def write(folder, text=SMALLEST, name="mse.yaml"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def changed(**keys):
    """The smallest file with these keys added or replaced."""
    return yaml.safe_dump(yaml.safe_load(SMALLEST) | keys, sort_keys=False)


def edited(old, new):
    assert old in SMALLEST
    return SMALLEST.replace(old, new, 1)


# Files that are loosely written but sound: the text, a value to look at, and what it must be.
MEANT = {
    "exponent": (SMALLEST + "tolerance: {absolute: 1e-15}", "tolerance.absolute", 1e-15),
    "no as text": (SMALLEST + "topic: no", "topic", "no"),
    "no as false": (SMALLEST + "give_up: no", "give_up", False),
    "yes as true": (SMALLEST + "give_up: Yes", "give_up", True),
    "number as text": (SMALLEST + "module: 1.10", "module", "1.10"),
    "quoted number": (SMALLEST + "decimals: '4'", "decimals", 4),
    "blank": (SMALLEST + "topic:", "topic", "General"),
    "blank list": (SMALLEST + "mistakes:", "mistakes", ()),
    "null": (SMALLEST + "decimals: null", "decimals", None),
    "tilde": (SMALLEST + "explanation: ~", "explanation", None),
    "quoted null": (SMALLEST + "topic: 'null'", "topic", "null"),
    "own slug": (SMALLEST + "slug: mse", "slug", "mse"),
    "plain LaTeX": (SMALLEST + r"explanation: $\theta \nabla$", "explanation", r"$\theta \nabla$"),
    "doubled backslash": (SMALLEST + r'explanation: "$\\theta$"', "explanation", r"$\theta$"),
    "meant newlines": (SMALLEST + r'explanation: "$$\ne^x\n$$"', "explanation", "$$\ne^x\n$$"),
    "escapes in code": (SMALLEST + r'setup: "e = 1\nu = e"', "setup", "e = 1\nu = e"),
    "comment after a word": (SMALLEST + "difficulty: easy # or hard", "difficulty", "easy"),
    "comment after text": (SMALLEST + "topic: Losses  # shown in the list", "topic", "Losses"),
    "comment after a sentence": (SMALLEST + "explanation: Done. # later", "explanation", "Done."),
    "hash in quotes": (SMALLEST + "topic: 'Week #1'", "topic", "Week #1"),
    "alias": (SMALLEST + "topic: &same Losses\nmodule: *same", "module", "Losses"),
    "deletion": (
        SMALLEST + "accept: [replace: {float: }]",
        "accept",
        (Variant(replace={"float": ""}),),
    ),
    "list of functions": (edited("function: mse", "function: [mse]"), "function", ("mse",)),
}
