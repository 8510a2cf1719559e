"""Checks what a learner says that the problem's own symbols mean.

`X^T (p - y)` may be the answer, and yet `X^T (p - y) where p = Xw` is not. Only a symbol that the
problem defines can be misstated, and only in terms of what it is made from. So `k = n p`, where k
counts the labels, is an equation on the way to solving for p, and is no definition of k.
"""

from mlkata.derivation.marking import MarkScheme
from mlkata.derivation.parsing.reading import readings, restatements
from mlkata.derivation.parsing.vocabulary import Vocabulary
from mlkata.derivation.tree import Node


def misstated_symbol(answer: str, node: Node, scheme: MarkScheme) -> str | None:
    """A symbol that this reading of the answer uses, and that the answer defines wrongly."""
    vocabulary = scheme.vocabulary
    used = _names(node) & {symbol.name for symbol in vocabulary.symbols if symbol.equals}
    if not used:
        return None
    counts = {symbol.name for symbol in vocabulary.symbols if symbol.domain == "count"}
    for symbol, meanings in restatements(answer, vocabulary):
        mentioned = _names(meanings[0]) - counts
        if symbol.name not in used or not mentioned:
            continue
        is_definition = mentioned <= _sources(symbol.name, vocabulary)
        if is_definition and all(scheme.differ(symbol, meaning) for meaning in meanings):
            return symbol.name
    return None


def _sources(name: str, vocabulary: Vocabulary) -> set[str]:
    """The symbols from which the problem defines this one, directly or through others."""
    needed = {name}
    for symbol in reversed(vocabulary.symbols):
        if symbol.name in needed and symbol.equals:
            needed |= _names(next(readings(symbol.equals, vocabulary)))
    return needed - {name}


def _names(node: Node) -> set[str]:
    return {variable.name for variable in node.variables()}
