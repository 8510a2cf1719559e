"""Recognises a problem's symbols, in any of their spellings and with any style of index."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mlkata.catalog.steps import Symbol
from mlkata.derivation.parsing.notation import TypedText, normalise
from mlkata.derivation.sums import Bounds, reduce
from mlkata.derivation.tree import WHOLE, Counter, Node, Number, UnreadableError, Variable, apply

# The letter that each sum so far was given, and the letter that stands for it in the tree.
SumLetters = Mapping[str, str]

POSITION = r"(?:\d+|∞|[A-Za-z](?: ?[-+] ?\d+)?)"
SUBSCRIPT = rf"_(?:\d+|[A-Za-z])|_[{{(] ?{POSITION} ?[}})]|_\{{\([A-Za-z]\)\}}|\[ ?{POSITION} ?\]"
# These could also be a power or a product, so their letter must be free to serve as an index.
_LOOKALIKE = r" ?\^ ?(?:\{ ?\( ?[a-z] ?\) ?\}|\([a-z]\)|\{[a-z]\})|\([a-z]\)|[ijk]"
_PLACE = rf"(?:{POSITION}|[:·*])"
PAIR = rf"(?:_\{{|_\(|\[) ?{_PLACE}(?: ?, ?| |\]\[|(?<=[:·*])|(?=[:·*])){_PLACE} ?[}})\]]"
# The last of these puts the column first, as in `x_j^{(i)}`.
_MATRIX_INDEX = (
    rf"{PAIR}|_(?:[A-Za-z\d]{{2}}(?![_A-Za-z])|[ijkl]{{2}})|[ijkl]{{2}}|\([ijkl], ?[ijkl]\)"
    r"|(?P<reversed>_[a-z] ?\^ ?(?:\{ ?\([a-z]\) ?\}|\([a-z]\)))"
)
_VECTOR_INDEX = f"{SUBSCRIPT}|(?P<lookalike>{_LOOKALIKE})"
_BAR = "\u0304"


@dataclass(frozen=True)
class _Spelling:
    symbol: Symbol
    patterns: list[re.Pattern[str]]
    """The symbol with no index, with one, and so on up to as many as it takes."""


class Vocabulary:
    """The symbols of one problem, with patterns for each spelling, bare and indexed."""

    def __init__(self, symbols: Sequence[Symbol]) -> None:
        self.symbols = symbols
        self.by_spelling = {text: symbol for symbol in symbols for text in spellings_of(symbol)}
        self._by_initial: dict[str, list[_Spelling]] = {}
        # Of two readings of `X_c`, a spelling of its own comes before X with the index c.
        for text, symbol in sorted(self.by_spelling.items(), key=lambda item: -len(item[0])):
            self._by_initial.setdefault(text[:1], []).append(_compile(text, symbol))

    @property
    def has_matrices(self) -> bool:
        return any(len(symbol.indexed) == 2 for symbol in self.symbols)

    def match(self, text: str, start: int, bound: SumLetters) -> tuple[Node, int] | None:
        """The longest symbol at `start`, and where it ends. One index on a matrix picks a row."""
        found: list[tuple[Node, int]] = []
        means: list[tuple[Node, int]] = []
        for spelling in self._by_initial.get(text[start], ()):
            symbol = spelling.symbol
            for count, pattern in enumerate(spelling.patterns):
                match = pattern.match(text, start)
                if not match or self._is_arithmetic(match, bound):
                    continue
                written = self.indices(match["index"], count, bound) if count else ()
                if match.groupdict().get("reversed"):
                    written = written[::-1]
                indices = written + (WHOLE,) * (len(symbol.indexed) - count)
                variable = Variable(symbol.name, symbol.indexed, indices)
                found.append((variable, match.end()))
                if variable.shape and not count and text.startswith(_BAR, match.end()):
                    means.append((reduce("mean", variable, Bounds("i")), match.end() + 1))
        return max(found + means, key=lambda item: item[1], default=None)

    def indices(self, text: str, count: int, bound: SumLetters) -> tuple[Node, ...]:
        parts = re.findall(_PLACE, text)
        places = parts if len(parts) == count else parts[0]
        return tuple(WHOLE if place in ":·*" else self.position(place, bound) for place in places)

    def count(self, text: str) -> str | None:
        """The name of the count that this spells, if it spells one."""
        symbol = self.by_spelling.get(text)
        return symbol.name if symbol and symbol.domain == "count" else None

    def position(self, text: str, bound: SumLetters) -> Node:
        """An index or a bound, such as `1`, `i` or `n - 1`."""
        if text.isdigit():
            return Number(min(float(text), 1e300))
        if text == "∞":
            return Number(math.inf)
        letter, offset = text[0], text[1:].replace(" ", "")
        symbol = None if letter in bound else self.by_spelling.get(letter)
        is_whole = symbol and symbol.domain in {"count", "index"}
        start = Variable(symbol.name) if symbol and is_whole else Counter(bound.get(letter, letter))
        if not offset:
            return start
        step = self.position(offset[1:], bound)
        return apply("add", start, apply("negate", step) if offset[0] == "-" else step)

    def resolve_lengths(self, source: TypedText) -> TypedText:
        """Writes `len(y)`, `y.size` and `X.shape[1]` as the count that they stand for."""

        def count(match: re.Match[str]) -> str:
            symbol = self.by_spelling.get(match[1] or match[2])
            axis = int(match[3] or match[4] or 0)
            if not (symbol and -len(symbol.indexed) <= axis < len(symbol.indexed)):
                raise UnreadableError("This has no length.", source.origins[match.start()])
            return normalise(symbol.indexed[axis]).text

        return source.rewrite(_LENGTH, count)

    def _is_arithmetic(self, match: re.Match[str], bound: SumLetters) -> bool:
        letter = (match.groupdict().get("lookalike") or "").strip(" ^{}()")
        return letter in self.by_spelling and letter not in bound


_WORD = r"[\w\u0300-\u036f]{1,30}"
_LENGTH = re.compile(
    rf"(?:len|size)\( ?({_WORD}) ?\)|\b({_WORD})\.(?:size(?:\((-?\d)\))?|shape\[(-?\d)\])"
)


def spellings_of(symbol: Symbol) -> set[str]:
    return {normalise(text).text.replace(" ", "") for text in (symbol.name, *symbol.spellings)}


def _compile(text: str, symbol: Symbol) -> _Spelling:
    parts = re.split(r"_i\b", text, maxsplit=1) if symbol.indexed else [text]
    before, after = _spaced(parts[0]), _spaced(parts[1]) if parts[1:] else ""
    gap = " ?" if after else ""
    indices = ["", _VECTOR_INDEX, _MATRIX_INDEX][: len(symbol.indexed) + 1]
    return _Spelling(symbol, [re.compile(f"{before}(?P<index>{i}){gap}{after}") for i in indices])


def _spaced(text: str) -> str:
    """A pattern that allows a space around punctuation, but not inside a word."""
    return " ?".join(map(re.escape, re.findall(r"[\w\u0300-\u036f]+|.", text)))
