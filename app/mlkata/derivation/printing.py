"""A tree as LaTeX. Only the author's names and our own words reach the output."""

from mlkata.derivation.functions import FUNCTIONS
from mlkata.derivation.parsing.tokens import CONSTANTS
from mlkata.derivation.tree import Counter, Node, Number, Operation, Reduction, Variable

_CONSTANTS = {CONSTANTS["e"]: "e", CONSTANTS["π"]: r"\pi"}


def latex(node: Node) -> str:
    match node:
        case Number(value):
            digits, _, exponent = f"{value:.15g}".partition("e")
            scaled = rf"\left({digits} \cdot 10^{{{int(exponent)}}}\right)" if exponent else digits
            return _CONSTANTS.get(value, scaled)
        case Counter(letter):
            return letter
        case Variable(name, _, indices):
            subscript = ",".join(map(latex, indices))
            stem = f"{{{name}}}" if "^" in name or (subscript and "_" in name) else name
            return f"{stem}_{{{subscript}}}" if subscript else stem
        case Reduction(name, letter, first, last, body):
            is_open = _is(body, "add", "negate") or _ends_in_reduction(body)
            inside = rf"\left[{latex(body)}\right]" if is_open else latex(body)
            return rf"\{name}_{{{letter}={latex(first)}}}^{{{latex(last)}}} {inside}"
    assert isinstance(node, Operation)
    return _operation(node.name, node.arguments)


def _operation(name: str, arguments: tuple[Node, ...]) -> str:
    first = arguments[0]
    match name:
        case "add":
            return _terms(arguments)
        case "negate":
            return "-" + _bracketed(first, when=_is(first, "add", "negate"))
        case "multiply":
            return _factors(arguments)
        case "divide":
            return rf"\frac{{{latex(first)}}}{{{latex(arguments[1])}}}"
        case "power":
            base = _bracketed(first, when=isinstance(first, Operation | Reduction))
            return f"{base}^{{{latex(arguments[1])}}}"
    template = FUNCTIONS[name].latex
    printed = tuple(map(latex, arguments))
    return (
        template % printed if "%" in template else rf"{template}\left({', '.join(printed)}\right)"
    )


def _terms(terms: tuple[Node, ...]) -> str:
    text = ""
    for place, term in enumerate(terms, 1):
        runs_on = _ends_in_reduction(term) and any(later.free for later in terms[place:])
        printed = _bracketed(term, when=runs_on or _is(term, "add"))
        if text:
            printed = f" - {printed[1:]}" if printed.startswith("-") else f" + {printed}"
        text += printed
    return text


def _factors(factors: tuple[Node, ...]) -> str:
    text = ""
    for place, factor in enumerate(factors, 1):
        runs_on = place < len(factors) and _ends_in_reduction(factor)
        printed = _bracketed(factor, when=runs_on or _is(factor, "add", "negate"))
        text += (r" \cdot " if printed[0].isdigit() else r" \, ") * bool(text) + printed
    return text


def _ends_in_reduction(node: Node) -> bool:
    if _is(node, "multiply", "negate"):
        return _ends_in_reduction(node.children[-1])
    return isinstance(node, Reduction)


def _is(node: Node, *names: str) -> bool:
    return isinstance(node, Operation) and node.name in names


def _bracketed(node: Node, *, when: bool) -> str:
    return rf"\left({latex(node)}\right)" if when else latex(node)
