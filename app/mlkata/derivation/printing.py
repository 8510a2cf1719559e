"""A tree as LaTeX. Only the author's names and our own words reach the output."""

import math
import re

from mlkata.derivation.functions import COMPARISONS, FUNCTIONS
from mlkata.derivation.parsing.tokens import CONSTANTS
from mlkata.derivation.shapes import ANY, UNIT, without_units
from mlkata.derivation.tree import (
    WHOLE,
    Counter,
    Entry,
    Node,
    Number,
    Ones,
    Operation,
    Reduction,
    Variable,
    Whole,
    is_operation,
)

_CONSTANTS = {CONSTANTS["e"]: "e", CONSTANTS["π"]: r"\pi", math.inf: r"\infty"}
_SUPERSCRIPTS = {"transpose": r"\top", "inverse": "-1", "pinv": "+"}
_TEMPLATES = {
    **{name: function.latex for name, function in FUNCTIONS.items()},
    "norm": r"\left\| %s \right\|",
    "trace": r"\operatorname{tr}",
    "diag": r"\operatorname{diag}",
    "column": r"\operatorname{column}",
    "det": r"\det",
    "no-axis": r"\operatorname{sum}",
}


def latex(node: Node) -> str:
    match node:
        case Number(value):
            digits, _, exponent = f"{value:.15g}".partition("e")
            scaled = rf"\left({digits} \cdot 10^{{{int(exponent)}}}\right)" if exponent else digits
            return _CONSTANTS.get(value, scaled)
        case Counter(letter):
            return letter
        case Whole():
            return ":"
        case Ones(sizes, is_identity):
            stem = "I" if is_identity else r"\mathbf{1}"
            shown = sizes[:1] if is_identity else without_units(sizes)
            subscript = "" if ANY in sizes else "_{" + r" \times ".join(shown) + "}"
            return stem + subscript + (r"^{\top}" if sizes[0] == UNIT else "")
        case Variable(name, _, indices):
            return _symbol(name, indices)
        case Entry(array, indices):
            return rf"\left({latex(array)}\right)_{{{','.join(map(latex, indices))}}}"
        case Reduction(name, letter, first, last, body):
            is_open = is_operation(body, "add", "negate") or _ends_in_reduction(body)
            inside = rf"\left[{latex(body)}\right]" if is_open else latex(body)
            return rf"\{name}_{{{letter}={latex(first)}}}^{{{latex(last)}}} {inside}"
    assert isinstance(node, Operation)
    return _operation(node.name, node.arguments)


def _symbol(name: str, indices: tuple[Node, ...]) -> str:
    subscript = "" if set(indices) <= {WHOLE} else f"_{{{','.join(map(latex, indices))}}}"
    if indices and (place := re.search(r"_i\b", name)):
        return name[: place.start()] + subscript + name[place.end() :]
    return (f"{{{name}}}" if "^" in name or (subscript and "_" in name) else name) + subscript


def _operation(name: str, arguments: tuple[Node, ...]) -> str:
    first = arguments[0]
    match name:
        case "add":
            return _terms(arguments)
        case "negate":
            return "-" + _bracketed(first, when=is_operation(first, "add", "negate"))
        case "multiply":
            return _factors(arguments)
        case "divide":
            return rf"\frac{{{latex(first)}}}{{{latex(arguments[1])}}}"
        case "power":
            is_square = len(first.shape) == 2 and first.shape[0] == first.shape[1]
            return _raised(first, (r"\circ " if is_square else "") + latex(arguments[1]))
        case "matmul":
            return _matrix_product(*arguments)
        case "ravel":
            is_row = first.shape[:1] == (UNIT,)
            return _raised(first, r"\top") if is_row else _bracketed(first, when=_is_open(first))
        case "cases":
            return _cases(arguments)
    if name in _SUPERSCRIPTS:
        return _raised(first, _SUPERSCRIPTS[name])
    template = _TEMPLATES[name]
    printed = tuple(map(latex, arguments))
    return (
        template % printed if "%" in template else rf"{template}\left({', '.join(printed)}\right)"
    )


def _raised(base: Node, superscript: str) -> str:
    is_compound = isinstance(base, Operation | Reduction) and not is_operation(base, "norm")
    return f"{_bracketed(base, when=is_compound)}^{{{superscript}}}"


def _matrix_product(left: Node, right: Node) -> str:
    if is_operation(left, "column"):
        before = _bracketed(left.children[0], when=_is_open(left.children[0]))
    elif len(left.shape) == 1:
        before = _raised(left, r"\top")
    else:
        is_scaled = is_operation(left, "multiply") and not _multiplies_entries(left)
        is_plain = (is_scaled and not _ends_in_reduction(left)) or not _is_open(left)
        before = _bracketed(left, when=not is_plain)
    after = _bracketed(right, when=_is_open(right) or is_operation(right, "matmul"))
    return rf"{before} \, {after}"


def _cases(parts: tuple[Node, ...]) -> str:
    rows = [
        rf"{latex(value)} & \text{{if }} " + _condition(condition)
        for value, condition in zip(parts[::2], parts[1::2], strict=False)
    ]
    if len(parts) % 2:
        rows.append(rf"{latex(parts[-1])} & \text{{otherwise}}")
    return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"


def _condition(node: Node) -> str:
    if is_operation(node, *COMPARISONS):
        return latex(node).removeprefix(r"\left[").removesuffix(r"\right]")
    return latex(node)


def _terms(terms: tuple[Node, ...]) -> str:
    text = ""
    for place, term in enumerate(terms, 1):
        runs_on = _ends_in_reduction(term) and any(later.varies for later in terms[place:])
        printed = _bracketed(term, when=runs_on or is_operation(term, "add"))
        if text:
            printed = f" - {printed[1:]}" if printed.startswith("-") else f" + {printed}"
        text += printed
    return text


def _factors(factors: tuple[Node, ...]) -> str:
    """Beside a matrix, a product of entries needs its own sign."""
    is_marked = _multiplies_entries(Operation("multiply", factors))
    text = ""
    for place, factor in enumerate(factors):
        runs_on = place < len(factors) - 1 and _ends_in_reduction(factor)
        is_product = is_marked and is_operation(factor, "matmul")
        is_sum = is_operation(factor, "add", "negate")
        printed = _bracketed(factor, when=runs_on or is_product or is_sum)
        if is_marked and factor.shape and any(earlier.shape for earlier in factors[:place]):
            text += r" \odot "
        elif text:
            text += r" \cdot " if printed[0].isdigit() else r" \, "
        text += printed
    return text


def _multiplies_entries(product: Node) -> bool:
    return sum(bool(factor.shape) for factor in product.children) > 1 and product.has_matrix


def _is_open(node: Node) -> bool:
    """Whether it needs brackets to be a factor of a matrix product."""
    return is_operation(node, "add", "negate", "multiply") or isinstance(node, Reduction)


def _ends_in_reduction(node: Node) -> bool:
    if is_operation(node, "multiply", "negate"):
        return _ends_in_reduction(node.children[-1])
    return isinstance(node, Reduction)


def _bracketed(node: Node, *, when: bool) -> str:
    return rf"\left({latex(node)}\right)" if when else latex(node)
