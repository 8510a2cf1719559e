"""Recognises a problem's symbols, in any of their spellings and with any style of index."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mlkata.catalog.steps import Symbol
from mlkata.derivation.errors import UnreadableError
from mlkata.derivation.parsing.notation import TypedText, normalise
from mlkata.derivation.tree import UNWRITTEN, Counter, Node, Number, Variable, apply

# The letter that each sum so far was given, and the letter that stands for it in the tree.
SumLetters = Mapping[str, str]

POSITION = r"(?:\d+|[A-Za-z](?: ?[-+] ?\d+)?)"
SUBSCRIPT = rf"_(?:\d+|[A-Za-z])|_[{{(] ?{POSITION} ?[}})]|_\{{\([A-Za-z]\)\}}|\[ ?{POSITION} ?\]"
# These could also be a power or a product, so their letter must be free to serve as an index.
_LOOKALIKE = r" ?\^ ?(?:\{ ?\( ?[a-z] ?\) ?\}|\([a-z]\)|\{[a-z]\})|\([a-z]\)|[ijk]"
_PAIR = rf"_[A-Za-z\d]{{2}}|(?:_\{{|\[) ?{POSITION}(?: ?, ?| |\]\[){POSITION} ?[}}\]]"
_INDEX_BY_RANK = ["", f"{SUBSCRIPT}|(?P<lookalike>{_LOOKALIKE})", _PAIR]


@dataclass(frozen=True)
class _Spelling:
    symbol: Symbol
    indexed: re.Pattern[str]
    bare: re.Pattern[str]


class Vocabulary:
    """The symbols of one problem, with patterns for each spelling, bare and indexed."""

    def __init__(self, symbols: Sequence[Symbol]) -> None:
        self.symbols = symbols
        self.by_spelling = {text: symbol for symbol in symbols for text in spellings_of(symbol)}
        self._by_initial: dict[str, list[_Spelling]] = {}
        for text, symbol in self.by_spelling.items():
            self._by_initial.setdefault(text[:1], []).append(_compile(text, symbol))

    def match(self, text: str, start: int, bound: SumLetters) -> tuple[Variable, int] | None:
        """The longest symbol at `start`, and where it ends."""
        found = []
        for spelling in self._by_initial.get(text[start], ()):
            symbol = spelling.symbol
            match = spelling.indexed.match(text, start) if symbol.indexed else None
            if match and not self._is_arithmetic(match, bound):
                indices = self.indices(match["index"], len(symbol.indexed), bound)
            elif len(symbol.indexed) < 2 and (match := spelling.bare.match(text, start)):
                indices = (UNWRITTEN,) * len(symbol.indexed)
            else:
                continue
            found.append((Variable(symbol.name, symbol.indexed, indices), match.end()))
        return max(found, key=lambda item: item[1], default=None)

    def indices(self, text: str, rank: int, bound: SumLetters) -> tuple[Node, ...]:
        parts = re.findall(POSITION, text)
        return tuple(
            self.position(part, bound) for part in (parts if len(parts) == rank else parts[0])
        )

    def position(self, text: str, bound: SumLetters) -> Node:
        """An index or a bound, such as `1`, `i` or `n - 1`."""
        if text.isdigit():
            return Number(min(float(text), 1e300))
        letter, offset = text[0], text[1:].replace(" ", "")
        symbol = None if letter in bound else self.by_spelling.get(letter)
        is_whole = symbol and symbol.domain in {"count", "index"}
        start = Variable(symbol.name) if symbol and is_whole else Counter(bound.get(letter, letter))
        if not offset:
            return start
        step = self.position(offset[1:], bound)
        return apply("add", start, apply("negate", step) if offset[0] == "-" else step)

    def resolve_lengths(self, source: TypedText) -> TypedText:
        """Writes `len(y)`, `y.size` and `y.shape[0]` as the count that they stand for."""

        def count(match: re.Match[str]) -> str:
            symbol = self.by_spelling.get(match[1] or match[2])
            if not (symbol and symbol.indexed):
                raise UnreadableError("This has no length.", source.origins[match.start()])
            return normalise(symbol.indexed[0]).text

        return source.rewrite(_LENGTH, count)

    def _is_arithmetic(self, match: re.Match[str], bound: SumLetters) -> bool:
        letter = (match.groupdict().get("lookalike") or "").strip(" ^{}()")
        return letter in self.by_spelling and letter not in bound


_WORD = r"[\w\u0300-\u036f]{1,30}"
_LENGTH = re.compile(rf"(?:len|size)\( ?({_WORD}) ?\)|\b({_WORD})\.(?:size\b|shape\[0\])")


def spellings_of(symbol: Symbol) -> set[str]:
    return {normalise(text).text.replace(" ", "") for text in (symbol.name, *symbol.spellings)}


def _compile(text: str, symbol: Symbol) -> _Spelling:
    parts = re.split(r"_i\b", text, maxsplit=1) if symbol.indexed else [text]
    before, after = _spaced(parts[0]), _spaced(parts[1]) if parts[1:] else ""
    index = _INDEX_BY_RANK[len(symbol.indexed)]
    gap = " ?" if after else ""
    return _Spelling(
        symbol,
        indexed=re.compile(f"{before}(?P<index>{index}){gap}{after}"),
        bare=re.compile(before + gap + after),
    )


def _spaced(text: str) -> str:
    """A pattern that allows a space around punctuation, but not inside a word."""
    return " ?".join(map(re.escape, re.findall(r"[\w\u0300-\u036f]+|.", text)))
