"""Reads definitions such as `r = Xw - y` and `S_ii = p_i(1 - p_i)`, and puts them in their place.

This works on text, before anything is parsed, because a learner's own names are not in the
problem's vocabulary.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from mlkata.derivation.parsing.notation import TypedText
from mlkata.derivation.tree import UnreadableError

MAX_EXPANDED_CHARACTERS = 4000
_TOO_LONG = "With its definitions put in, this expression is too large."
# A name may be used before it is defined, in a chain of this many definitions.
_PASSES = 4

_INDEX = r"_[ijkl]{1,2}(?![a-z]{2})|(?:_\{|\[) ?[ijkl](?: ?,? ?[ijkl])? ?[}\]]|\^\{?\([ijk]\)\}?"
_NAME = (
    r"(?P<stem>(?:σ|sigmoid|softmax) ?\(\w+\)|\\?[^\W\d][\w\u0300-\u036f]*?)"
    rf"(?P<index> ?(?:{_INDEX})|\(\w+\))?"
)
_HEAD = re.compile(rf" ?{_NAME} ?(?::?==?|≈|(?<= )(?P<verb>is|be|as|equals|denotes?) )")
EQUALS = re.compile(":?(?<!=)=(?!=)")
_AFTERTHOUGHT = re.compile(
    r",(?! ?-?\d)|\.(?: |$)|∈|\bfor (?:all |each |every |[ijk](?: ?= ?\d| ?∈| in\b))"
    r"|\b(?:is|are|and|which|since|because|as|with|applied|(?:element|entry|row)[- ]?wise)\b"
)
_CONDITION = re.compile(r"\b(?:if|where|when|for)\b(?![□■])")
_ELSEWHERE = re.compile(r"(?:,? and|,) (?P<value>[^,=]+?) (?:elsewhere|otherwise)\b")
_CAPITALS = re.compile(r"(?<![^\W\d])(?<![\\.])(?:[A-Z]{2,}|(?<=\d)[A-Z])(?!\w)")


class Definition(NamedTuple):
    """A name and its meaning. `S_ii = ...` has the stem `S` and the letters `ii`."""

    stem: str
    letters: str
    meaning: TypedText
    is_in_words: bool = False
    """As in `p is ...`, which more often describes a name than defines it."""
    is_premise: bool = False
    """Whether the answer is inferred from it, so that it may be an equation to solve."""
    is_conclusion: bool = False
    """Whether it is inferred from the answer, so that it may say where that is 0."""
    applied: TypedText | None = None
    """The answer with this put in."""

    @property
    def name(self) -> str:
        return f"{self.stem}_{self.letters}" if self.letters else self.stem

    @property
    def whole(self) -> TypedText:
        """The meaning of the stem alone: the array that has these entries."""
        if not self.letters:
            return self.meaning
        if self.letters[0] == self.letters[1:]:
            return self.meaning.between("diag(tabulate(", "))")
        is_turned = self.letters[0] > self.letters[-1]
        return self.meaning.between("tabulate(", ")^⊤" if is_turned else ")")


def definition_in(text: TypedText, spellings: Collection[str]) -> Definition | None:
    """The definition with which the text begins, if it begins with one."""
    head = _HEAD.match(text.text)
    if not head:
        return None
    stem, index = head["stem"], head["index"] or ""
    if stem + index in spellings:
        stem, index = stem + index, ""
    if stem not in spellings and (stem in {"i", "j", "k"} or index.startswith("(")):
        return None
    meaning = _meaning(text.cut(head.end(), len(text.text)))
    return Definition(stem, _letters(index), meaning, is_in_words=bool(head["verb"]))


def _meaning(text: TypedText) -> TypedText:
    """The last link of a chain, without any words after it. Cases that are not given are 0."""
    rest = TypedText("0", text.origins[-1:] * 2)
    if elsewhere := _ELSEWHERE.search(text.outline):
        text, rest = text.cut(0, elsewhere.start()), text.cut(*elsewhere.span("value"))
    text = text.split(_AFTERTHOUGHT)[0]
    value, *conditions = text.split(_CONDITION)
    if len(conditions) != 1 or re.search(r"\belse\b", text.outline) or value.text.strip() == "0":
        return (value if value.text.strip() == "0" else text).split(EQUALS)[-1]
    return value.split(EQUALS)[-1].followed(" if ", conditions[0]).followed(" else ", rest)


def _letters(index: str) -> str:
    return "".join(re.findall("[ijkl]", index))


def expansion(
    source: TypedText, definitions: Sequence[Definition], spellings: Collection[str]
) -> tuple[TypedText, list[Definition]]:
    """The text with names replaced by their meanings, and the definitions that it did not need.

    The latest definition comes first, so that one may use those that follow it.
    """
    words = {*spellings, *(each.stem for each in definitions)}
    unused, expanded = list(definitions), source
    for _ in range(_PASSES):
        before = expanded
        for definition in definitions:
            found = mentions(definition.stem, expanded, words)
            unused = [each for each in unused if not (found and each is definition)]
            growth = len(found) * len(definition.meaning.text)
            if len(expanded.text) + growth > MAX_EXPANDED_CHARACTERS:
                raise UnreadableError(_TOO_LONG, source.origins[0])
            for mention in reversed(found):
                expanded = _replaced(expanded, mention, definition)
        if expanded is before:
            break
        definitions = [each for each in definitions if each.stem not in spellings]
    return expanded, unused


def _replaced(source: TypedText, mention: re.Match[str], definition: Definition) -> TypedText:
    index = re.compile(_INDEX).match(source.text, mention.end())
    if index and _letters(index[0]) == definition.letters:
        return source.spliced(mention.start(), index.end(), definition.meaning)
    return source.spliced(*mention.span(), definition.whole)


def mentions(name: str, source: TypedText, words: Collection[str]) -> list[re.Match[str]]:
    """Where a name stands alone, with an index, or as one letter of a product such as `X^TDX`.

    One of the known `words`, such as `TP` or `d_k`, is no product and has no index.
    """
    longer = [re.escape(word) for word in words if word.startswith(f"{name}_")]
    pattern = (
        rf"(?:(?<![\w\\.^])|(?<=\^T)|(?<=\b\d))(?!{'|'.join([*longer, '$'])})"
        rf"{re.escape(name)}(?:(?![\w\u0300-\u036f])|(?={_INDEX}|_\{{))"
    )
    found = {match.start(): match for match in re.finditer(pattern, source.text)}
    if len(name) == 1 and name.isupper():
        letter = re.compile(rf"(?<!\^){name}")
        for run in _CAPITALS.finditer(source.text):
            if run[0] == name or run[0] not in words:
                found |= {each.start(): each for each in letter.finditer(source.text, *run.span())}
    return [found[start] for start in sorted(found)]
