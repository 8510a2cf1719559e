"""What is left to do in an answer that has the right value."""

from collections.abc import Iterator, Sequence

from mlkata.catalog.steps import Step, Symbol
from mlkata.derivation.functions import LOGARITHMS
from mlkata.derivation.tree import Node, Operation, Reduction


def work_left(node: Node, step: Step, symbols: Sequence[Symbol]) -> str | None:
    return next(_shortcomings(node, step, symbols), None)


def _shortcomings(node: Node, step: Step, symbols: Sequence[Symbol]) -> Iterator[str]:
    labels = {symbol.name for symbol in symbols if symbol.domain in {"binary", "one-hot"}}
    if step.form == "logs-expanded":
        for part in node.walk():
            if isinstance(part, Operation) and part.name in LOGARITHMS:
                yield from _inside_log(part.arguments[0], labels)
    if step.form == "label-as-exponent" and _outside_exponents(node) & labels:
        yield "the label is not yet used only as an exponent. What are $a^1$ and $a^0$?"
    mentioned = [variable.name for variable in node.variables()]
    for name in mentioned:
        if step.uses and name not in step.uses:
            allowed = ", ".join(f"${name}$" for name in step.uses)
            yield f"it still mentions ${name}$. Write it using only {allowed}."
    if step.max_symbols and len(mentioned) > step.max_symbols:
        yield "it can be made shorter. Multiply out, and look for parts that cancel."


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
        case Operation("add") if _outside_exponents(node) & labels:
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
        case Operation() | Reduction():
            return set[str]().union(*map(_outside_exponents, node.children))
    return {variable.name for variable in node.variables()}
