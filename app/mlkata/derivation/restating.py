"""Checks what a learner says that the problem's own symbols mean.

`X^T (p - y)` may be the answer, and yet `X^T (p - y) where p = Xw` is not. A definition of a symbol
on which the answer depends must have that symbol's value, or one that its `also_equals` lists.

An equation from which the answer is inferred need not hold for all values. So `k = n p`, on the way
to `p = k / n`, is no definition of k.
"""

from collections.abc import Sequence
from functools import partial

from mlkata.derivation.marking import MarkScheme
from mlkata.derivation.parsing.definitions import Definition, mentions
from mlkata.derivation.parsing.notation import TypedText, normalise
from mlkata.derivation.parsing.reading import nodes_of, readings
from mlkata.derivation.parsing.vocabulary import Vocabulary
from mlkata.derivation.tree import Node, Number


def misstated(
    restated: Sequence[Definition], node: Node, scheme: MarkScheme, *, is_code: bool
) -> Node | None:
    """The first thing on which this reading of the answer depends that is defined wrongly."""
    if not restated:
        return None
    vocabulary = scheme.vocabulary
    read = partial(nodes_of, vocabulary=vocabulary, is_code=is_code)
    needed = _sources(node, vocabulary)
    counts = {symbol.name for symbol in vocabulary.symbols if symbol.domain == "count"}
    for definition in restated:
        defined = next(iter(read(normalise(definition.name))), None)
        meanings = read(definition.meaning)
        symbol = vocabulary.by_spelling.get(definition.stem)
        if not (defined and meanings) or (symbol and symbol.name not in needed):
            continue
        unknowns = _names(meanings[0]) - needed - counts
        if definition.is_premise and (unknowns or (symbol and not symbol.equals)):
            continue
        meanings += read(_by_row(definition.meaning, vocabulary))
        others = symbol.also_equals if symbol else ()
        truths = [defined, *(next(readings(text, vocabulary)) for text in others)]
        is_true = not all(scheme.differ(truth, each) for truth in truths for each in meanings)
        if not (is_true or _is_solved(definition, unknowns, scheme, is_code=is_code)):
            return defined
    return None


def _by_row(meaning: TypedText, vocabulary: Vocabulary) -> TypedText:
    """In `p = σ(w^T x)`, the matrix of samples stands for one of its rows."""
    for spelling, symbol in vocabulary.by_spelling.items():
        if len(symbol.indexed) == 2 and spelling in {"x", "X"}:
            for mention in reversed(mentions(spelling, meaning, vocabulary.by_spelling)):
                row = meaning.cut(*mention.span()).between("", "_i")
                meaning = meaning.spliced(*mention.span(), row)
    return meaning


def _is_solved(
    definition: Definition, unknowns: set[str], scheme: MarkScheme, *, is_code: bool
) -> bool:
    """Whether the answer solves this equation for an unknown, or is 0 where it holds.

    With `y = Aθ` put in, `(A^T A)^{-1} A^T y` comes to θ. And a learner who is asked for a
    derivative may go on to say where it is 0.
    """
    if not definition.applied:
        return False
    read = partial(nodes_of, vocabulary=scheme.vocabulary, is_code=is_code)
    outcomes = [node for name in sorted(unknowns) for node in read(normalise(name))]
    if definition.is_conclusion:
        outcomes.append(Number(0))
    applied = read(definition.applied)
    return not all(scheme.differ(node, outcome) for node in applied for outcome in outcomes)


def _sources(node: Node, vocabulary: Vocabulary) -> set[str]:
    """The node's symbols, and those from which the problem defines them."""
    needed = _names(node)
    for symbol in reversed(vocabulary.symbols):
        if symbol.name in needed and symbol.equals:
            needed |= _names(next(readings(symbol.equals, vocabulary)))
    return needed


def _names(node: Node) -> set[str]:
    return {variable.name for variable in node.variables()}
