"""The functions that an answer may call."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from mlkata.derivation.errors import UnreadableError
from mlkata.derivation.tree import (
    ONE,
    UNWRITTEN,
    Counter,
    Node,
    Number,
    Reduction,
    Variable,
    apply,
    with_index,
)


class Function(NamedTuple):
    arity: int
    compute: Callable[..., Any]
    latex: str
    """A format string for the arguments, or a name to put before them."""


_FACTORIALS = np.array([math.factorial(n) for n in range(101)], dtype=float)


def _binomial(n: Any, k: Any) -> Any:
    def factorial(x: Any) -> Any:
        return np.interp(x, range(len(_FACTORIALS)), _FACTORIALS, left=math.nan, right=math.nan)

    return factorial(n) / (factorial(k) * factorial(n - k))


FUNCTIONS = {
    "log": Function(1, np.log, r"\log"),
    "log2": Function(1, np.log2, r"\log_{2}"),
    "log10": Function(1, np.log10, r"\log_{10}"),
    "exp": Function(1, np.exp, "e^{%s}"),
    "sqrt": Function(1, np.sqrt, r"\sqrt{%s}"),
    "abs": Function(1, np.abs, r"\operatorname{abs}"),
    "sign": Function(1, np.sign, r"\operatorname{sign}"),
    "sigmoid": Function(1, lambda z: 1 / (1 + np.exp(-z)), r"\operatorname{sigmoid}"),
    "tanh": Function(1, np.tanh, r"\tanh"),
    "sinh": Function(1, np.sinh, r"\sinh"),
    "cosh": Function(1, np.cosh, r"\cosh"),
    "sin": Function(1, np.sin, r"\sin"),
    "cos": Function(1, np.cos, r"\cos"),
    "max": Function(2, np.maximum, r"\max"),
    "min": Function(2, np.minimum, r"\min"),
    "clip": Function(3, np.clip, r"\operatorname{clip}"),
    "binom": Function(2, _binomial, r"\binom{%s}{%s}"),
}
LOGARITHMS = {"log", "log2", "log10"}
REDUCTIONS = {"sum", "prod", "mean"}


class Bounds(NamedTuple):
    """What was written about a sum's index. The rest is worked out from its body."""

    letter: str | None = None
    first: Node | None = None
    last: Node | None = None


def reduce(name: str, body: Node, limits: Bounds) -> Node:
    letter = limits.letter or _unwritten_letter(body)
    body = with_index(body, Counter(letter))
    first, last = limits.first or ONE, limits.last
    if last is None:
        sizes = {index.size for index in body.free if index.letter == letter and index.size}
        if len(sizes) != 1:
            raise UnreadableError(
                "We cannot tell what this runs over. Give it an index and bounds."
            )
        if first == Number(0):
            first = ONE  # With no upper bound it still runs over everything.
        last = Variable(sizes.pop())
    if name != "mean":
        return Reduction(name, letter, first, last, body)
    count = last if first == ONE else apply("add", last, apply("negate", first), ONE)
    return apply(
        "multiply", apply("divide", ONE, count), Reduction("sum", letter, first, last, body)
    )


def _unwritten_letter(body: Node) -> str:
    written = body.letters - {UNWRITTEN.letter}
    if len(written) > 1:
        raise UnreadableError("Several indices appear here. Say which one this runs over.")
    return written.pop() if written else "i"


def dot(left: Node, right: Node) -> Node:
    if UNWRITTEN.letter not in left.letters & right.letters:
        raise UnreadableError("A dot product needs a vector, with no index, on each side.")
    return _total(apply("multiply", left, right))


def _total(vector: Node) -> Node:
    letter = min(set("ijklmnopqrstuvwxyz") - vector.letters, default=None)
    return reduce("sum", vector, Bounds(letter))


def _square(x: Node) -> Node:
    return apply("power", x, Number(2))


# Functions that are shorthand for others: the number of arguments, and the expansion.
_SHORTHANDS: dict[str, tuple[int, Callable[..., Node]]] = {
    "array": (1, lambda x: x),
    "negative": (1, lambda x: apply("negate", x)),
    "square": (1, _square),
    "log1p": (1, lambda x: apply("log", apply("add", ONE, x))),
    "relu": (1, lambda x: apply("max", Number(0), x)),
    "norm": (1, lambda x: apply("sqrt", _total(_square(x)))),
    "softmax": (1, lambda z: apply("divide", apply("exp", z), _total(apply("exp", z)))),
    "logsumexp": (1, lambda z: apply("log", _total(apply("exp", z)))),
    "dot": (2, dot),
    "power": (2, lambda x, y: apply("power", x, y)),
    "multiply": (2, lambda x, y: apply("multiply", x, y)),
    "divide": (2, lambda x, y: apply("divide", x, y)),
}
NAMES = {name: name for name in [*FUNCTIONS, *_SHORTHANDS, *REDUCTIONS]} | {
    "ln": "log",
    "log_e": "log",
    "log_2": "log2",
    "log_10": "log10",
    "√": "sqrt",
    "σ": "sigmoid",
    "expit": "sigmoid",
    "sgn": "sign",
    "maximum": "max",
    "minimum": "min",
    "comb": "binom",
    "pow": "power",
    "inner": "dot",
    "matmul": "dot",
    "asarray": "array",
    "float": "array",
    "product": "prod",
    "average": "mean",
    "avg": "mean",
    "∑": "sum",
    "Σ": "sum",
    "∏": "prod",
    "Π": "prod",
}


def call(name: str, *arguments: Node) -> Node:
    expand: Callable[..., Node]
    if name in REDUCTIONS:
        arity, expand = 1, lambda body: reduce(name, body, Bounds())
    elif name in FUNCTIONS:
        arity, expand = FUNCTIONS[name].arity, lambda *given: apply(name, *given)
    else:
        arity, expand = _SHORTHANDS[name]
    if len(arguments) != arity:
        raise UnreadableError(f"`{name}` takes {arity} argument{'s' * (arity > 1)} here.")
    return expand(*arguments)
