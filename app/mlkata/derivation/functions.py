"""The functions that an answer may call.

A few are computed directly. The rest are shorthand, and are written out in terms of those and of
sums, so that `G.mean(axis=0)` and `1/n ∑ᵢ Gᵢ` become the same tree.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from mlkata.derivation.sums import (
    along,
    diagonal,
    dot,
    einsum,
    numpy_transpose,
    outer,
    tabulated,
    total,
    transpose,
)
from mlkata.derivation.tree import (
    ONE,
    Node,
    Number,
    Operation,
    UnreadableError,
    apply,
    as_vector,
)


class Function(NamedTuple):
    """A function that works entry by entry."""

    arity: int
    compute: Callable[..., Any]
    latex: str
    """A format string for the arguments, or a name to put before them."""


_FACTORIALS = np.array([math.factorial(n) for n in range(101)], dtype=float)


def _binomial(n: Any, k: Any) -> Any:
    def factorial(x: Any) -> Any:
        return np.interp(x, range(len(_FACTORIALS)), _FACTORIALS, left=math.nan, right=math.nan)

    return factorial(n) / (factorial(k) * factorial(n - k))


def _comparison(compare: np.ufunc, sign: str) -> Function:
    """It is 1 where it holds, and 0 elsewhere."""
    return Function(2, lambda a, b: compare(a, b).astype(float), rf"\left[%s {sign} %s\right]")


COMPARISONS = {
    "<": _comparison(np.less, r"\lt"),
    ">": _comparison(np.greater, r"\gt"),
    "≤": _comparison(np.less_equal, r"\le"),
    "≥": _comparison(np.greater_equal, r"\ge"),
    "=": _comparison(np.equal, "="),
    "≠": _comparison(np.not_equal, r"\ne"),
}
FUNCTIONS = {
    **COMPARISONS,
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
    "floor": Function(1, np.floor, r"\operatorname{floor}"),
    "ceil": Function(1, np.ceil, r"\operatorname{ceil}"),
    "clip": Function(3, np.clip, r"\operatorname{clip}"),
    "binom": Function(2, _binomial, r"\binom{%s}{%s}"),
}
LOGARITHMS = {"log", "log2", "log10"}
REDUCTIONS = {"sum", "prod", "mean"}


@dataclass(frozen=True)
class Keyword(Node):
    """An argument such as `axis=0`, or the subscripts of `einsum`. No finished tree has one."""

    name: str
    value: Any


def _softmax(z: Node, axis: int | None) -> Node:
    """Of each row, unless an axis is given."""
    sums = along("sum", apply("exp", z), -1 if axis is None else axis, keepdims=True)
    return apply("divide", apply("exp", z), sums)


def _logsumexp(z: Node, axis: int | None, *, keepdims: bool) -> Node:
    return apply("log", along("sum", apply("exp", z), axis, keepdims=keepdims))


def _norm(x: Node, axis: int | None, *, keepdims: bool) -> Node:
    if axis is not None:
        return apply("sqrt", along("sum", _square(x), axis, keepdims=keepdims))
    return apply("norm", x) if x.shape else apply("abs", x)


def _inverse(node: Node) -> Node:
    return apply("inverse", node) if node.shape else apply("divide", ONE, node)


def _tensordot(left: Node, right: Node, left_axis: Node, right_axis: Node) -> Node:
    left = left if left_axis == ONE else numpy_transpose(left)
    return dot(left, numpy_transpose(right) if right_axis == ONE else right)


def _swap_axes(x: Node, *axes: Node) -> Node:
    rank = len(x.shape)
    numbers = map(whole_number, axes)
    places = [number % rank for number in numbers if number is not None and -rank <= number < rank]
    if len(places) < len(axes):
        raise UnreadableError("This array has no such axis.")
    return x if len(set(places)) == 1 else transpose(x)


def _square(x: Node) -> Node:
    return apply("power", x, Number(2))


def _log1p(x: Node) -> Node:
    return apply("log", apply("add", ONE, x))


def logarithm(x: Node, base: Node) -> Node:
    return apply("divide", apply("log", x), apply("log", base))


# Functions that are shorthand for others: the number of arguments, and the expansion.
_SHORTHANDS: dict[str, tuple[int, Callable[..., Node]]] = {
    "array": (1, lambda x: x),
    "negative": (1, lambda x: apply("negate", x)),
    "square": (1, _square),
    "log1p": (1, _log1p),
    "softplus": (1, lambda x: _log1p(apply("exp", x))),
    "logaddexp": (2, lambda x, y: apply("log", apply("add", apply("exp", x), apply("exp", y)))),
    "relu": (1, lambda x: apply("max", Number(0), x)),
    "step": (1, lambda x: apply(">", x, Number(0))),
    "heaviside": (2, lambda x, _: apply(">", x, Number(0))),
    "sech": (1, lambda x: apply("divide", ONE, apply("cosh", x))),
    "where": (3, lambda condition, x, y: apply("cases", x, condition, y)),
    "power": (2, lambda x, y: apply("power", x, y)),
    "multiply": (2, lambda x, y: apply("multiply", x, y)),
    "divide": (2, lambda x, y: apply("divide", x, y)),
    "subtract": (2, lambda x, y: apply("add", x, apply("negate", y))),
    "dot": (2, dot),
    "inner": (2, lambda x, y: dot(x, numpy_transpose(y))),
    "vdot": (2, lambda x, y: total(apply("multiply", x, y))),
    "tensordot": (4, _tensordot),
    "rowsum": (1, partial(along, "sum", axis=1, keepdims=True)),
    "colsum": (1, partial(along, "sum", axis=0)),
    "outer": (2, outer),
    "transpose": (1, numpy_transpose),
    "swapaxes": (3, _swap_axes),
    "column": (1, lambda x: apply("column", x)),
    "row": (1, lambda x: transpose(as_vector(x))),
    "ravel": (1, as_vector),
    "inverse": (1, _inverse),
    "solve": (2, lambda a, b: dot(_inverse(a), b)),
    "pinv": (1, lambda x: apply("pinv", x)),
    "det": (1, lambda x: apply("det", x)),
    "trace": (1, lambda x: apply("trace", x) if x.shape else x),
    "diag": (1, diagonal),
    "tabulate": (1, tabulated),
}
# Functions that take `axis` and `keepdims`.
_ALONG_AN_AXIS: dict[str, Callable[..., Node]] = {
    **{name: partial(along, name) for name in REDUCTIONS},
    "softmax": lambda z, axis, keepdims: _softmax(z, axis),
    "logsumexp": _logsumexp,
    "norm": _norm,
}
NAMES = {name: name for name in [*FUNCTIONS, *_SHORTHANDS, *_ALONG_AN_AXIS] if name.isalnum()} | {
    "einsum": "einsum",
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
    "matmul": "dot",
    "mm": "dot",
    "inv": "inverse",
    "tr": "trace",
    "diagonal": "diag",
    "diagflat": "diag",
    "flatten": "ravel",
    "squeeze": "ravel",
    "hadamard": "multiply",
    "swapdims": "swapaxes",
    "asarray": "array",
    "copy": "array",
    "clone": "array",
    "float": "array",
    "product": "prod",
    "average": "mean",
    "avg": "mean",
    "∑": "sum",
    "Σ": "sum",
    "∏": "prod",
    "Π": "prod",
}


def call(name: str, *given: Node) -> Node:
    """Applies the function that `NAMES` calls `name`, to arguments and `Keyword`s."""
    keywords = {each.name: each.value for each in given if isinstance(each, Keyword)}
    arguments = [each for each in given if not isinstance(each, Keyword)]
    expand: Callable[..., Node]
    if name in _ALONG_AN_AXIS:
        if len(arguments) == 2 and (number := whole_number(arguments[1])) is not None:
            keywords["ord" if name == "norm" else "axis"] = number
            arguments.pop()
        order = keywords.pop("ord", 2) if name == "norm" else 2
        if order == 1 and not keywords and [len(each.shape) for each in arguments] == [1]:
            return total(apply("abs", *arguments))
        if order != 2:
            raise UnreadableError("Write this norm as a sum, as in `sum(abs(w))`.")
        axis, keepdims = keywords.pop("axis", None), bool(keywords.pop("keepdims", False))
        arity, expand = 1, partial(_ALONG_AN_AXIS[name], axis=axis, keepdims=keepdims)
    elif name == "einsum":
        arity, expand = len(arguments), partial(einsum, keywords.pop("subscripts", ""))
    elif name == "log" and len(arguments) == 2:
        arity, expand = 2, logarithm
    elif name == "transpose" and len(arguments) == 3:
        arity, expand = _SHORTHANDS["swapaxes"]  # As in PyTorch.
    elif name in FUNCTIONS:
        arity, expand = FUNCTIONS[name].arity, partial(apply, name)
    else:
        arity, expand = _SHORTHANDS[name]
    if keywords:
        raise UnreadableError(f"`{name}` takes no `{min(keywords)}` here.")
    if len(arguments) != arity:
        raise UnreadableError(f"`{name}` takes {arity} argument{'s' * (arity > 1)} here.")
    return expand(*arguments)


def whole_number(node: Node) -> int | None:
    match node:
        case Number(value) if float(value).is_integer():
            return int(value)
        case Operation("negate", (Number(value),)) if float(value).is_integer():
            return -int(value)
    return None
