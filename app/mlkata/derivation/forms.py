"""What is left to do in an answer that has the right value."""

from collections.abc import Iterator, Sequence

from mlkata.catalog.steps import Form, Step, Symbol
from mlkata.derivation.functions import LOGARITHMS
from mlkata.derivation.tree import Node, Operation, Reduction, is_operation


def work_left(node: Node, step: Step, symbols: Sequence[Symbol]) -> str | None:
    """The first thing left to do, in words that follow "The value is right, but"."""
    return next(_shortcomings(node, step, symbols), None)


def _shortcomings(node: Node, step: Step, symbols: Sequence[Symbol]) -> Iterator[str]:
    labels = {symbol.name for symbol in symbols if symbol.domain in {"binary", "one-hot"}}
    for name in (variable.name for variable in node.variables()):
        if step.uses and name not in step.uses:
            allowed = ", ".join(f"${name}$" for name in step.uses)
            yield f"it still mentions ${name}$. Write it using only {allowed}."
    for form in step.form:
        yield from _breaches(form, node, labels)
    if step.max_symbols and _mentions(node) > step.max_symbols:
        yield "it can be made shorter. Multiply out, and look for parts that cancel."


def _breaches(form: Form, node: Node, labels: set[str]) -> Iterator[str]:
    logged = [part.children[0] for part in node.walk() if is_operation(part, *LOGARITHMS)]
    match form:
        case "logs-expanded":
            for argument in logged:
                yield from _inside_log(argument, labels)
        case "no-fraction-in-log" if any(map(_holds_fraction, logged)):
            yield "a logarithm still holds a fraction. What is the log of a quotient?"
        case "one-log" if sum(bool(argument.variables()) for argument in logged) > 1:
            yield "it still has more than one logarithm. Can you combine them?"
        case "label-as-exponent" if _outside_exponents(node) & labels:
            yield "the label is not yet used only as an exponent. What are $a^1$ and $a^0$?"
        case "polynomial" if _denominators(node):
            yield "it still divides by a symbol. Multiply out the top, and cancel."
        case "polynomial" if any(map(_is_power_of_sum, node.walk())):
            yield "a bracket is still raised to a power. Multiply it out."
        case "single-fraction" if len(_denominators(node)) > 1 or _adds_to_fraction(node):
            yield "it is not yet a single fraction. Put everything over one denominator."
        case "no-sums" if _has_sum(node):
            yield "it still runs over an index. What does that sum or product come to?"


def _has_sum(node: Node) -> bool:
    return any(isinstance(part, Reduction) for part in node.walk())


def _mentions(node: Node) -> int:
    """`x * x` counts once, as `x^2` does."""
    parts = set(node.children) if is_operation(node, "multiply") else node.children
    return sum(map(_mentions, parts)) if parts else len(node.variables())


def _denominators(node: Node) -> list[Node]:
    """Everything with a symbol in it that the node divides by, at any depth."""
    found = []
    for part in node.walk():
        match part:
            case Operation("divide", (_, bottom)) | Operation(
                "power", (bottom, Operation("negate"))
            ):
                if bottom.variables():
                    found.append(bottom)
    return found


def _holds_fraction(argument: Node) -> bool:
    """A sigmoid is a fraction too, but the log of one alone is a finished form."""
    inner = (part for child in argument.children for part in child.walk())
    return bool(_denominators(argument)) or any(is_operation(part, "sigmoid") for part in inner)


def _is_power_of_sum(node: Node) -> bool:
    return is_operation(node, "power") and is_operation(node.children[0], "add")


def _adds_to_fraction(node: Node) -> bool:
    return any(is_operation(part, "add") and _denominators(part) for part in node.walk())


def _inside_log(node: Node, labels: set[str]) -> Iterator[str]:
    """A quotient may stay, since the log of the odds is a finished form."""
    product = "a logarithm still holds a product. What is the log of a product?"
    match node:
        case Reduction("prod"):
            yield product
        case Operation("multiply", factors) if sum(bool(f.variables()) for f in factors) > 1:
            yield product
        case Operation("power") if node.variables():
            yield "a logarithm still holds a power. Which rule brings an exponent down?"
        case Operation("multiply" | "divide", parts):
            for part in parts:
                yield from _inside_log(part, labels)
        case Operation("add" | "cases") if _outside_exponents(node) & labels:
            yield (
                "a logarithm still holds the label. Start from the form that has the label "
                "as an exponent, where the log rules can bring it out."
            )


def _outside_exponents(node: Node) -> set[str]:
    match node:
        case Operation("exp"):
            return set()
        case Operation("power", (base, _)):
            return _outside_exponents(base)
        case _ if node.children:
            return set[str]().union(*map(_outside_exponents, node.children))
    return {variable.name for variable in node.variables()}
