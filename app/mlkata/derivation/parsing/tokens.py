"""Splits normalised text into the grammar's tokens.

Which letters make a symbol depends on the problem, so this is not left to the grammar.
"""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lark import Token

from mlkata.derivation.functions import NAMES, REDUCTIONS, Keyword
from mlkata.derivation.parsing.notation import TypedText
from mlkata.derivation.parsing.series import DOTS
from mlkata.derivation.parsing.vocabulary import PAIR, POSITION, SUBSCRIPT, Vocabulary
from mlkata.derivation.shapes import ANY, UNIT
from mlkata.derivation.sums import Bounds
from mlkata.derivation.tree import Counter, Node, Number, Ones, UnreadableError, Variable, apply

MAX_BRACKETS = 20
CONSTANTS = {"e": math.e, "π": math.pi, "pi": math.pi}

_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖"}
_BARS = {"|": "bars", "‖": "norm"}
_NAME = "|".join(sorted((name for name in NAMES if name[0].isascii()), key=len, reverse=True))
# A name that ends in a digit needs its argument next, since `log2` may also be the log of 2.
_FUNCTION = re.compile(rf"\\?((?i:{_NAME})|[σ√∑Σ∏Π])(?:(?<!\d)|(?=[(\[{{\\]| [^-+*/)]))", re.ASCII)
_SIMPLE = re.compile(
    r"(?P<NUMBER>(?:\d+(?:\.(?![A-Za-z.])\d*)?|\.\d+)(?:[eE][-+]?\d+)?)"
    r"|(?P<SUBSCRIPTS>['\"][a-z, ]+⇒[a-z ]*['\"])"
    r"|(?P<TRANSPOSE>\^ ?(?:[Tt⊤']|\{ ?[Tt⊤'] ?\}|\([T⊤]\))|[⊤']|\.T\b)"
    r"|(?P<POWER>\*\*|\^)|(?P<SIGN>[-+])|(?P<OPERATOR>[*/@·•⊙⊗])|(?P<COMPARISON>==?|[<>≤≥≠])"
    r"|(?P<FRACTION>\\[dtc]?(?:frac|binom))|(?P<_OVER>\\over\b)|(?P<_IF>if\b)|(?P<_ELSE>else\b)"
    rf"|(?P<PAIR>{PAIR}|_[ijkl]{{2}})|(?P<INDEX>{SUBSCRIPT})|(?P<DOTS>\.\.\.+)"
    r"|(?P<KEYWORD>(?:axis|dim|keepdims?|ord) ?= ?(?:-?\d|True|False)(?= ?[,)]))"
    rf"|\.(?P<METHOD>{_NAME})(?=\()|(?P<_COMMA>,)",
    re.ASCII,
)
_SUPERSCRIPT_INDEX = re.compile(r"\^ ?(?:\{\(([a-z])\)\}|\(([a-z])\))")
_KEYWORDS = {"dim": "axis", "keepdim": "keepdims"}
_BASE = re.compile(r"_(?:(?P<number>\d+(?:\.\d+)?)|(?P<symbol>\w) ?)")
# An identity matrix or a vector of ones, with any sizes that it is given.
_ONES = re.compile(
    r"(?P<name>eye|identity|ones)\((?P<tuple>\()?(?P<sizes>[\w, ]+)(?(tuple)\))\)"
    r"|(?P<letter>I(?:d\b)?|δ(?=_)|𝟙|1(?=_))(?:_(?P<size>[A-Za-z])\b|_\{(?P<pair>\w ?· ?\w)\})?"
)
_COMPARED_INDEX = re.compile(r"[ijk](?= ?[=≠<>≤≥])|(?:(?<=[=≠<>≤≥])|(?<=[=≠<>≤≥] ))[ijk]\b")
_CONSTANT = re.compile("|".join(CONSTANTS))
_UNKNOWN = re.compile(r"\\?[A-Za-z]\w{0,29}|[^\W\d][\u0300-\u036f]*|.")

_FIRST = r" ?(?P<first>\d+|[A-Za-z](?:\+1)?)"
_START = rf"(?P<letter>[A-Za-z]) ?={_FIRST}"
_SPAN = (
    rf"(?P<letter>[A-Za-z]) ?(?:=|∈|in|from|,){_FIRST}"
    rf"[ ,]*(?:to|\.{{2,3}}|:|,)[ ,]*(?P<last>{POSITION})"
)
_TOP = (
    rf"\^ ?(?:[{{(] ?(?:[a-z] ?= ?)?(?P<last>{POSITION}) ?[}})]|(?P<top>\d+|∞|[A-Za-z](?:-1\b)?))"
)
_BOTTOM = rf"_(?P<open>[{{(] ?)?(?:{_START}|(?P<alone>[A-Za-z])|(?P<bottom>\d+))(?(open) ?[}})])"
_LIMITS = [
    re.compile(f" ?(?:{pattern})(?: ?of\\b)?", re.ASCII)
    for pattern in (
        rf"_?[{{(\[] ?{_SPAN} ?[}})\]]",
        rf"(?P<bracket>\(){_SPAN} ?[,;:]",
        rf"(?:_|from |over )?{_SPAN}",
        rf"_\{{ ?(?P<first>\d+) ?≤ ?(?P<letter>[A-Za-z]) ?≤ ?(?P<last>{POSITION}) ?\}}",
        rf"_\{{ ?(?P<letter>[A-Za-z]) ?∈ ?\[(?P<last>{POSITION})\] ?\}}",
        rf"{_TOP} ?{_BOTTOM}",
        rf"{_BOTTOM}(?: ?{_TOP})?",
        rf"[({{]?{_START}[)}}]? ?{_TOP}",
        r"over (?:all |each |every )?(?P<letter>[a-z])\b",
        r"(?P<letter>[ij])\b",
        _TOP,
        r"(?=of\b)",
    )
]
_CONDITION = re.compile(
    r" ?_[{(] ?(?:[a-z] ?[:|,] ?)?(?P<symbol>[^ ={}]+) ?==? ?(?P<value>-?\d) ?[})]"
)
_RANGE = re.compile(
    rf"for (?P<letter>[A-Za-z]) in range\((?:(?P<first>\d+), ?)?(?P<stop>{POSITION})\)", re.ASCII
)
_TRAILING_SPAN = re.compile(
    rf"(?:, ?|for |from )(?P<open>\()?{_SPAN}(?(open)\))(?= ?[)\]])", re.ASCII
)
_ZIP = re.compile(r"for \(?(\S{1,20}), ?(\S{1,20}?)\)? in zip\((\S{1,20}), ?(\S{1,20}?)\)")


class Head(NamedTuple):
    """A function, sum or product, before its argument."""

    name: str
    limits: Bounds = Bounds()
    base: Node | None = None
    """That of a logarithm such as `log_b`."""


class Transpose(NamedTuple):
    """A transpose as it was written. NumPy's leaves a vector as it is."""

    is_numpy: bool
    exponent: Node | None
    """The problem's own T, which makes `^T` a power when a single number comes before it."""


class Scanner:
    """Reads one text from left to right, tracking its open brackets and the letters of its sums."""

    def __init__(self, source: TypedText, vocabulary: Vocabulary, *, is_code: bool) -> None:
        self._is_code = is_code
        self._text, self._origins = source.text, source.origins
        self._vocabulary = vocabulary
        self._at = 0
        self._bound: dict[str, str] = {}
        self._brackets: list[int] = []

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        while self._at < len(self._text):
            start = self._at
            for kind, value in self._next():
                follows_operand = tokens and tokens[-1].type in {"NUMBER", "SYMBOL", "CAPITAL"}
                if (
                    kind == "NUMBER"
                    and follows_operand
                    and not self._text.endswith("^-1 ", 0, start)
                ):
                    raise self._error("An operator seems to be missing before this number.", start)
                tokens.append(_token(kind, value, self._origins[start]))
        if self._brackets:
            raise self._error("This bracket is never closed.", self._brackets[-1])
        return tokens

    def _next(self) -> Iterator[tuple[str, Any]]:
        character = self._text[self._at]
        if character == " ":
            self._at += 1
        elif character in ")]}" or (character in _BARS and self._expected() == character):
            yield self._close()
        elif character in "f," and (loop := self._loop()):
            yield "LOOP", loop
        elif (index := _SUPERSCRIPT_INDEX.match(self._text, self._at)) and self._is_index(index):
            self._at = index.end()
            yield "INDEX", (Counter(index[1] or index[2]),)
        elif character in _CLOSERS and not self._is_subscript():
            if character == "[" and self._is_code and self._text[self._at - 1 : self._at].isalpha():
                raise self._error("We cannot read this index. Multiply by a mask.", self._at)
            if character in _BARS:
                yield "CALL", Head(_BARS[character])
            yield self._open(self._at)
            self._at += 1
        elif character == "\\" and self._symbol_at(self._at):
            yield from self._word()  # A spelling such as `\frac{∂L}{∂Y}`.
        elif ones := self._ones():
            yield "SYMBOL", ones
        elif simple := _SIMPLE.match(self._text, self._at):
            yield self._simple(simple)
        else:
            yield from self._word()

    def _simple(self, match: re.Match[str]) -> tuple[str, Any]:
        kind = str(match.lastgroup)
        start, self._at = match.span()
        match kind:
            case "NUMBER" if math.isinf(float(match[0])):
                raise self._error("This number is too large.", start)
            case "NUMBER":
                return kind, Number(float(match[0]))
            case "TRANSPOSE":
                return self._transpose(match[0], start)
            case "COMPARISON":
                return kind, match[0][0]
            case "INDEX" | "PAIR":
                count = 2 if kind == "PAIR" else 1
                return "INDEX", self._vocabulary.indices(match[0], count, self._bound)
            case "SUBSCRIPTS":
                return "KEYWORD", Keyword("subscripts", match[0][1:-1].replace(" ", ""))
            case "DOTS":
                return "SYMBOL", DOTS
            case "KEYWORD":
                name, _, value = match[0].replace(" ", "").partition("=")
                number = int({"True": "1", "False": "0"}.get(value, value))
                return kind, Keyword(_KEYWORDS.get(name, name), number)
            case "METHOD":
                return kind, NAMES[match[kind]]
        return kind, match[0]

    def _transpose(self, written: str, start: int) -> tuple[str, Any]:
        """Where T is a symbol and the problem has no matrices, `^T` is a power."""
        letter = written.strip("^{}() ")
        symbol = self._vocabulary.by_spelling.get(letter)
        if letter == "'" and not self._vocabulary.has_matrices:
            raise self._error("We cannot read `'` here. Write the derivative out.", start)
        if letter in self._bound or (
            symbol and (letter == "t" or not self._vocabulary.has_matrices)
        ):
            self._at = start + 1
            return "POWER", "^"
        is_beside_a_factor = re.match(r" ?[\w(]", self._text[self._at :])
        return "TRANSPOSE", Transpose(
            is_numpy=letter == ".T" and not is_beside_a_factor,
            exponent=Variable(symbol.name) if symbol and not symbol.indexed else None,
        )

    def _ones(self) -> Ones | None:
        """`I`, `I_d`, `eye(d)`, `1_n` or `ones(n)`, unless a symbol has that name."""
        match = _ONES.match(self._text, self._at)
        if not match or (self._symbol_at(self._at) and not match["name"]):
            return None
        is_identity = (match["name"] or match["letter"]) not in {"ones", "𝟙", "1"}
        written = re.findall(r"\w+", match["sizes"] or match["size"] or match["pair"] or "")
        sizes = [UNIT if each == UNIT else self._vocabulary.count(each) or ANY for each in written]
        if match["name"] and (ANY in sizes or len(sizes) > 2 or set(sizes) <= {UNIT}):
            raise self._error("Give its size as one of the problem's counts.", self._at)
        is_sized = bool(sizes) and ANY not in sizes and set(sizes) != {UNIT}
        self._at = match.end() if is_sized else match.end("letter")
        shape = tuple(sizes) if is_sized else (ANY,)
        return Ones((shape[0], shape[0]) if is_identity else shape, is_identity)

    def _word(self) -> Iterator[tuple[str, Any]]:
        """The longest symbol, function or constant. Of two that tie, the problem's own wins."""
        start = self._at
        variable, end = self._symbol_at(start) or (None, start)
        function = _FUNCTION.match(self._text, start)
        constant = _CONSTANT.match(self._text, start)
        if function and function.end() > end:
            self._at = function.end()
            yield from self._head(function[1])
        elif self._text[start] in self._bound and end <= start + 1:
            self._at += 1
            yield "SYMBOL", Counter(self._bound[self._text[start]])
        elif constant and constant.end() > end:
            self._at = constant.end()
            yield "SYMBOL", Number(CONSTANTS[constant[0]])
        elif variable:
            self._at = end
            self._refuse_function_notation(variable, start)
            yield "CAPITAL" if self._text[start].isupper() else "SYMBOL", variable
        elif _COMPARED_INDEX.match(self._text, start):
            self._at += 1
            yield "SYMBOL", Counter(self._text[start])
        elif self._text[start - 1 : start + 2] == " x ":
            self._at += 1
            yield "OPERATOR", "·"
        else:
            raise self._unknown()

    def _head(self, written: str) -> Iterator[tuple[str, Any]]:
        name = NAMES.get(written) or NAMES[written.lower()]
        if name == "sqrt" and self._text.startswith("[", self._at):
            raise self._error("Write this root as a power, as in `x^(1/3)`.", self._at)
        if self._text.startswith("'", self._at):
            raise self._error("Write this function's derivative out.", self._at)
        if name not in REDUCTIONS:
            base = self._base() if name == "log" else None
            has_brackets = self._text[self._at :].lstrip().startswith(("(", "[", "{"))
            yield "CALL" if has_brackets else "PREFIX", Head(name, base=base)
            return
        if bounds := self._condition():
            yield "REDUCTION", Head(name, bounds)
            return
        for pattern in _LIMITS:
            if match := pattern.match(self._text, self._at):
                self._at = match.end()
                yield "REDUCTION", Head(name, self._limits(match))
                if "bracket" in pattern.groupindex:
                    yield self._open(match.start("bracket"))
                return
        is_call = written.isascii() and self._text.startswith(("(", "["), self._at)
        yield "CALL" if is_call else "REDUCTION", Head(name)

    def _base(self) -> Node | None:
        match = _BASE.match(self._text, self._at)
        if not match:
            return None
        symbol = self._vocabulary.by_spelling.get(match["symbol"])
        if match["symbol"] and not (symbol and not symbol.indexed):
            raise self._error("The base of a logarithm must be a single number.", self._at)
        self._at = match.end()
        return Variable(symbol.name) if symbol else Number(float(match["number"][:100]))

    def _condition(self) -> Bounds | None:
        """The bounds of a sum over some of the samples, such as `_{i: y_i = 1}`."""
        match = _CONDITION.match(self._text, self._at)
        found = self._symbol_at(match.start("symbol")) if match else None
        if not (match and found and found[1] == match.end("symbol")):
            return None
        symbol = found[0]
        if symbol.shape or len(symbol.letters) != 1:
            return None
        self._at = match.end()
        condition = apply("=", symbol, Number(float(match["value"])))
        return Bounds(self._bind(*symbol.letters), condition=condition)

    def _limits(self, match: re.Match[str]) -> Bounds:
        found = match.groupdict()
        letter = found.get("letter") or found.get("alone")
        outer = {written: used for written, used in self._bound.items() if written != letter}
        first, last = (
            self._vocabulary.position(text, outer) if text else None
            for text in (
                found.get("first") or found.get("bottom"),
                found.get("last") or found.get("top"),
            )
        )
        if stop := found.get("stop"):
            first = first or Number(0)
            last = self._vocabulary.position(stop, self._bound)
            last = apply("add", last, apply("negate", Number(1)))
        for bound in (first, last):
            if bound and (unknown := bound.letters - set(self._bound.values())):
                raise self._error(self._not_a_symbol(unknown.pop()), match.start())
        return Bounds(letter and self._bind(letter), first, last)

    def _bind(self, letter: str) -> str:
        """A sum over `n` up to `N` gets another letter, since both may spell the same count."""
        unused = (other for other in "ijlrst" if other not in self._text)
        is_taken = letter in self._vocabulary.by_spelling
        return self._bound.setdefault(letter, next(unused, letter) if is_taken else letter)

    def _loop(self) -> Bounds | None:
        """Bounds that follow the body, as in a Python generator."""
        if match := _RANGE.match(self._text, self._at) or _TRAILING_SPAN.match(
            self._text, self._at
        ):
            symbol = self._vocabulary.by_spelling.get(match["letter"])
            if symbol and symbol.indexed:
                return None  # These are a function's arguments, as in `tensordot(X, G, 0, 0)`.
            if symbol:
                raise self._error("This index is also a symbol. Use another letter.", self._at)
            self._at = match.end()
            return self._limits(match)
        if match := _ZIP.match(self._text, self._at):
            found = [self._symbol_at(match.start(group)) for group in range(1, 5)]
            names = [
                symbol[0].name
                for group, symbol in enumerate(found, 1)
                if symbol and isinstance(symbol[0], Variable) and symbol[1] == match.end(group)
            ]
            if len(names) == 4 and names[:2] == names[2:]:
                self._at = match.end()
                return Bounds()
        return None

    def _symbol_at(self, start: int) -> tuple[Node, int] | None:
        return self._vocabulary.match(self._text, start, self._bound)

    def _refuse_function_notation(self, variable: Node, start: int) -> None:
        """`p(y)` is as likely to mean a function of y as a product."""
        if not isinstance(variable, Variable) or variable.free or len(variable.sizes) == 2:
            return
        if self._text[self._at : -1].startswith("("):
            inner = self._symbol_at(self._at + 1)
            if inner and self._text[inner[1] : inner[1] + 1] in {")", "|", ";"}:
                raise self._error(
                    f"${variable.name}$ is not a function. If you mean a product, write `*`.", start
                )

    def _is_index(self, match: re.Match[str]) -> bool:
        """`(1 - y)^{(i)}` holds an index, where `(1 - p)^{(y)}` holds a power."""
        letter = match[1] or match[2]
        return letter not in self._vocabulary.by_spelling and letter not in CONSTANTS

    def _is_subscript(self) -> bool:
        """`log(p)[i]` holds an index, where `y[p]` and `log[p]` do not."""
        return bool(re.match(r"[)T]\[[ijk:](?:, ?[ijk:])?\]", self._text[self._at - 1 :]))

    def _open(self, at: int) -> tuple[str, None]:
        self._brackets.append(at)
        if len(self._brackets) > MAX_BRACKETS:
            raise self._error(f"Brackets may be nested at most {MAX_BRACKETS} deep.", at)
        return "_OPEN", None

    def _close(self) -> tuple[str, None]:
        character, expected = self._text[self._at], self._expected()
        if expected is None:
            raise self._error(f"This `{character}` has no opening bracket.", self._at)
        if character != expected:
            raise self._error(f"We expected `{expected}` here, not `{character}`.", self._at)
        self._brackets.pop()
        self._at += 1
        return "_CLOSE", None

    def _expected(self) -> str | None:
        return _CLOSERS[self._text[self._brackets[-1]]] if self._brackets else None

    def _unknown(self) -> UnreadableError:
        start = self._at
        while start and self._text[start - 1 : start + 1].isalpha():
            start -= 1
        word = _UNKNOWN.findall(self._text, start)[0]
        if word[-1].isalnum() or word[0].isalpha():
            return self._error(self._not_a_symbol(word), start)
        shown = f"`{word}`" if word.isprintable() else "this character"
        return self._error(f"We cannot read {shown} here.", start)

    def _not_a_symbol(self, word: str) -> str:
        names = ", ".join(f"${symbol.name}$" for symbol in self._vocabulary.symbols)
        known = f"The symbols here are {names}." if names else "This problem has no `symbols`."
        return f"We do not know `{word}`. {known}"

    def _error(self, message: str, at: int) -> UnreadableError:
        return UnreadableError(message, self._origins[at])


def _token(kind: str, value: Any, position: int) -> Token:
    token = Token(kind, "", start_pos=position)
    token.value = value
    return token
