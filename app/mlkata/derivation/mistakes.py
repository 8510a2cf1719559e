"""Mistakes that any derivation invites, made by altering the author's answer."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from mlkata.derivation.functions import LOGARITHMS
from mlkata.derivation.shapes import UNIT, inner_size
from mlkata.derivation.tree import (
    Node,
    Operation,
    Reduction,
    Variable,
    apply,
    is_operation,
    join,
    with_children,
)


class CommonMistake(NamedTuple):
    """What we say about a mistake that no author had to list."""

    message: str
    hints: tuple[str, ...]


COMMON_MISTAKES = {
    "missing-negative": CommonMistake(
        "Your expression has the opposite sign. Is a minus sign missing, or is there one too many?",
        (
            "Try one small case by hand. Should the result be positive or negative?",
            "Follow each minus sign from the line before, including any in front of a bracket.",
        ),
    ),
    "sum-not-mean": CommonMistake(
        "Your expression is too large by a factor of the number of terms. "
        "Did you add up where this step averages?",
        (
            "If every sample appeared twice, should this quantity change?",
            "A total grows with the number of terms. Share it among them.",
        ),
    ),
    "mean-not-sum": CommonMistake(
        "Your expression is too small by a factor of the number of terms. "
        "Did you average where this step does not?",
        (
            "Where did the division by the number of terms come from?",
            "Nothing in this step asks for an average, so leave that division out.",
        ),
    ),
    "sum-for-product": CommonMistake(
        "The parts are right, but you add them where they should be multiplied.",
        (
            "How do the parts combine? Try a case with only two of them.",
            "Keep each part as it is, and change the operation that joins them.",
        ),
    ),
    "product-for-sum": CommonMistake(
        "The parts are right, but you multiply them where they should be added.",
        (
            "How do the parts combine? Try a case with only two of them.",
            "Keep each part as it is, and change the operation that joins them.",
        ),
    ),
    "missing-term": CommonMistake(
        "Part of the expression is there, but a term is missing.",
        (
            "Does every part of the line before still appear in yours?",
            "Work through the line before, one part at a time, and keep what each part gives.",
        ),
    ),
    "wrong-sign": CommonMistake(
        "The terms are right, but one has the wrong sign.",
        (
            "Does a minus sign in front of a bracket reach every term inside it?",
            "Work out the sign of each term separately, then put them together.",
        ),
    ),
    "swapped-symbols": CommonMistake(
        "Two symbols seem to have changed places.",
        (
            "What does each symbol stand for, and which values can it take?",
            "The shape of your expression is right. Exchange two of its symbols throughout.",
        ),
    ),
    "wrong-log-base": CommonMistake(
        "Your expression would be right with its logarithms to another base. "
        "Which base does this step use?",
        (
            "Both `log` and `ln` mean the natural logarithm here, which measures in nats. "
            "For bits, write `log2`.",
        ),
    ),
    "wrong-shape": CommonMistake(
        "The shapes do not fit.",
        (
            "Write the shape under each symbol. Which shape must the result have?",
            "A product of an $a \\times b$ matrix and a $b \\times c$ matrix is $a \\times c$. "
            "It sums over the size that they share.",
            "Find the size that should be summed over. Order and transpose the factors so that it "
            "is on the inside.",
        ),
    ),
    "not-reduced": CommonMistake(
        "Your expression has one value for each index, but this step asks for a single number. "
        "Is a sum or a product missing, or does a bracket close too early?",
        (
            "Which part of your expression still depends on one particular sample?",
            "Every indexed symbol must sit inside a sum or a product that runs over its index.",
        ),
    ),
}


def rescalings(answer: Node) -> Iterator[tuple[str, Callable[[Node], Node]]]:
    """Mistakes that change the whole by a factor, and so can accompany any other."""
    yield "missing-negative", lambda node: apply("negate", node)
    count = next(_term_counts(answer), None)
    if count and not count.free:
        yield "mean-not-sum", lambda node: apply("divide", node, count)
        if count in answer.variables():
            yield "sum-not-mean", lambda node: apply("multiply", node, count)


def _term_counts(answer: Node) -> Iterator[Node]:
    """How many terms each sum or matrix product has, from the outside in."""
    for part in answer.walk():
        if isinstance(part, Reduction):
            yield part.last
        elif is_operation(part, "matmul"):
            size = inner_size(*(factor.shape for factor in part.children))
            if size and size != UNIT:
                yield Variable(size)


def alterations(answer: Node) -> Iterator[tuple[str, Node]]:
    yield from _local_alterations(answer)
    for base in sorted(LOGARITHMS):
        yield "wrong-log-base", _renamed(answer, dict.fromkeys(LOGARITHMS, base))
    shapes = {variable.name: variable.sizes for variable in answer.variables()}
    for one, other in combinations(shapes, 2):
        if shapes[one] == shapes[other]:
            yield "swapped-symbols", _renamed(answer, {one: other, other: one})


def _local_alterations(node: Node) -> Iterator[tuple[str, Node]]:
    match node:
        case Reduction("prod"):
            yield "sum-for-product", replace(node, name="sum")
        case Reduction("sum"):
            yield "product-for-sum", replace(node, name="prod")
        case Operation("add", terms) if all(term.variables() for term in terms):
            for place, term in enumerate(terms):
                others = [*terms[:place], *terms[place + 1 :]]
                yield "missing-term", join("add", others)
                yield "wrong-sign", apply("add", *others, apply("negate", term))
    for place, child in enumerate(node.children):
        for mistake, altered in _local_alterations(child):
            children = [*node.children[:place], altered, *node.children[place + 1 :]]
            yield mistake, with_children(node, children)


def _renamed(node: Node, names: dict[str, str]) -> Node:
    node = with_children(node, [_renamed(child, names) for child in node.children])
    if isinstance(node, Variable | Operation):
        return replace(node, name=names.get(node.name, node.name))
    return node
