"""Parses tokens into a tree, settling what the notation leaves open.

Written maths has no fixed precedence: `1/2n` divides by n, while `1/n (a + b)` multiplies by the
bracket, and the sum in `∑ a_i + b_i` reaches over the plus sign. So the grammar only finds brackets
and terms. `_Reader` then goes through each term from right to left, and lets every function, sum
and fraction bar take as many of the factors on its right as a person would give it.

Where people really differ, the reader notes an `Ambiguity` and takes the usual side. The text is
then read again with those choices reversed, and an answer is right if any reading of it is.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from itertools import takewhile
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from mlkata.derivation import functions
from mlkata.derivation.errors import UnreadableError
from mlkata.derivation.functions import LOGARITHMS, REDUCTIONS, Bounds
from mlkata.derivation.parsing.notation import TypedText, normalise
from mlkata.derivation.parsing.tokens import CONSTANTS, Head, Scanner
from mlkata.derivation.parsing.vocabulary import Vocabulary
from mlkata.derivation.parsing.working import candidates
from mlkata.derivation.tree import (
    UNWRITTEN,
    Node,
    Number,
    Operation,
    Reduction,
    apply,
    join,
    with_index,
)

MAX_DEPTH = 50
MAX_TOWER = 3
MAX_PARTS = 500
MAX_READINGS = 8

_TOO_DEEP = f"An expression may be nested at most {MAX_DEPTH} deep."

Branch = Tree[Token] | Token

# The grammar keeps a term's factors flat, and `_Reader` settles how far each one reaches.
_GRAMMAR = """
?start: expression | expression _OVER expression -> over
expression: SIGN? term (SIGN SIGN? term)*
term: _item (_item | OPERATOR SIGN? _item)*
_item: _factor | _head SIGN? _item
_head: REDUCTION | PREFIX | raised
raised: PREFIX POWER NUMBER | PREFIX POWER group
_factor: _operand | power
power: _operand POWER SIGN? _factor
_operand: _atom | indexed | method
indexed: _atom INDEX
method: _operand METHOD (group | _OPEN _CLOSE)
_atom: NUMBER | SYMBOL | group | call | fraction
call: CALL group
fraction: FRACTION _atom _atom
group: _OPEN start (_COMMA start)* LOOP? _CLOSE

%declare NUMBER SYMBOL INDEX SIGN OPERATOR POWER FRACTION _OVER
%declare CALL PREFIX REDUCTION METHOD LOOP _OPEN _CLOSE _COMMA
"""


class _Scanned(Lexer):
    """Hands lark the tokens that `Scanner` has made."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer=_Scanned)


class Ambiguity(Enum):
    """Notation that people really use in two ways."""

    DENOMINATOR = auto()  # a/b(c)
    ARGUMENT = auto()  # log a b
    POWER_OF_CALL = auto()  # log(a)^b
    SUM_CALL = auto()  # sum(a)(b)
    SUM_REACH = auto()  # ∑ a_i - b_i


def readings(typed: str, vocabulary: Vocabulary) -> Iterator[Node]:
    """The usual reading, then any others that the notation allows."""
    *preferred, last = candidates(normalise(typed))
    for source in preferred:
        with suppress(UnreadableError):
            return _readings(_parse(source, vocabulary))
    return _readings(_parse(last, vocabulary))


def _parse(source: TypedText, vocabulary: Vocabulary) -> Tree[Token]:
    tokens = Scanner(vocabulary.resolve_lengths(source), vocabulary).tokens()
    if not tokens:
        raise UnreadableError("Type an expression to check.", source.origins[-1])
    try:
        return _parser().parse(tokens)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            message, position = "The expression stops before it is complete.", source.origins[-1]
        else:
            message, position = "Something is missing or out of place here.", error.token.start_pos
        raise UnreadableError(message, position) from None


def _readings(parsed: Tree[Token]) -> Iterator[Node]:
    choices = [frozenset[Ambiguity]()]
    for unusual in choices:
        reader = _Reader(unusual)
        try:
            yield reader.read(parsed)
        except UnreadableError:
            if not unusual:
                raise
        for ambiguity in reader.ambiguities:
            if unusual | {ambiguity} not in choices and len(choices) < MAX_READINGS:
                choices.append(unusual | {ambiguity})


@dataclass(frozen=True)
class _Factor:
    operator: str
    """The `*`, `/` or `@` before it, or nothing when it is written beside its neighbour."""
    node: Node
    is_function: bool = False


class _Reader:
    """Makes one reading of a parse, taking the less usual side of each `unusual` ambiguity."""

    def __init__(self, unusual: frozenset[Ambiguity]) -> None:
        self.ambiguities: list[Ambiguity] = []
        self._unusual = unusual
        self._nesting = 0
        self._tower = 0

    def read(self, branch: Branch) -> Node:
        if isinstance(branch, Token):
            leaf: Node = branch.value
            return leaf
        self._nesting += 1
        try:
            if self._nesting > 2 * MAX_DEPTH:
                raise UnreadableError(_TOO_DEEP)
            node: Node = getattr(self, f"_{branch.data}")(*branch.children)
            _check_limits(node)
        except UnreadableError as error:
            raise _placed(error, branch) from None
        self._nesting -= 1
        return node

    def _choose(self, ambiguity: Ambiguity, *, usually: bool) -> bool:
        self.ambiguities.append(ambiguity)
        return usually != (ambiguity in self._unusual)

    def _expression(self, *parts: Branch) -> Node:
        """Reads from the right, so that a sum can see which later terms need its index."""
        terms: list[Node] = []
        for part in reversed(parts):
            if isinstance(part, Tree):
                terms.insert(0, _product(self._factors(part.children, terms)))
            elif part.value == "-":
                terms[0] = apply("negate", terms[0])
        return join("add", terms)

    def _factors(self, parts: list[Branch], later_terms: list[Node]) -> list[_Factor]:
        factors: list[_Factor] = []
        for part in reversed(parts):
            try:
                self._prepend(part, factors, later_terms)
                _check_limits(factors[0].node)
            except UnreadableError as error:
                raise _placed(error, part) from None
        return factors

    def _prepend(self, part: Any, factors: list[_Factor], later_terms: list[Node]) -> None:
        match _kind(part):
            case "SIGN":
                if part.value == "-":
                    factors[0] = replace(factors[0], node=apply("negate", factors[0].node))
            case "OPERATOR":
                if part.value == "/":
                    self._extend_denominator(factors)
                factors[0] = replace(factors[0], operator=part.value)
            case "REDUCTION":
                self._reduce(part.value, factors, later_terms)
            case "PREFIX":
                self._apply(part.value, factors)
            case "raised":
                head, _, exponent = part.children
                self._apply(head.value, factors)
                if not isinstance(power := self.read(exponent), Number):
                    raise UnreadableError("Put this power after the function's argument.")
                factors[0] = replace(factors[0], node=apply("power", factors[0].node, power))
            case _:
                self._prepend_operand(part, factors)

    def _prepend_operand(self, part: Any, factors: list[_Factor]) -> None:
        is_power = _kind(part) == "power"
        base = part.children[0] if is_power else part
        if _kind(base) != "call":
            factors.insert(0, _Factor("", self.read(part)))
            return
        head, group = base.children
        has_caret = is_power and part.children[1].value == "^"
        if head.value.name in REDUCTIONS:
            runs_on = not is_power and factors and not factors[0].operator and factors[0].node.free
            opens = (has_caret or runs_on) and self._choose(
                Ambiguity.SUM_CALL, usually=bool(runs_on)
            )
        else:
            opens = (
                has_caret
                and head.value.name in LOGARITHMS
                and self._choose(
                    Ambiguity.POWER_OF_CALL, usually=_kind(part.children[-1]) != "NUMBER"
                )
            )
        if not opens:
            factors.insert(0, _Factor("", self.read(part), is_function=True))
            return
        # The brackets only begin the argument, as in `log(1 - p)^{1 - y}`.
        argument = Tree("power", [group, *part.children[1:]]) if is_power else group
        factors.insert(0, _Factor("", self.read(argument)))
        if head.value.name in REDUCTIONS:
            self._reduce(head.value, factors, [])
        else:
            self._apply(head.value, factors)

    def _extend_denominator(self, factors: list[_Factor]) -> None:
        """`a/p(1 - p)` and `1/2n` divide by both factors, but `1/n ∑` divides by one."""
        beside = list(takewhile(lambda f: not (f.operator or f.is_function), factors[1:]))
        if beside:
            together = _product([factors[0], *beside])
            is_scale = bool(together.free or _reduces(together)) and not factors[0].node.free
            if self._choose(Ambiguity.DENOMINATOR, usually=not is_scale):
                factors[: 1 + len(beside)] = [_Factor("", together)]

    def _apply(self, head: Head, factors: list[_Factor]) -> None:
        """Without brackets, a function takes one factor, or all those up to the next function."""
        first = factors[0].node
        further = list(takewhile(lambda f: _is_product(f.node) or not f.is_function, factors[1:]))
        runs_on = isinstance(first, Number) or _is_power(first) or _is_product(first)
        if not (
            further
            and self._choose(Ambiguity.ARGUMENT, usually=runs_on and not further[0].operator)
        ):
            further = []
        node = functions.call(head.name, _product([factors[0], *further]))
        factors[: 1 + len(further)] = [_Factor("", node, is_function=True)]

    def _reduce(self, head: Head, factors: list[_Factor], later_terms: list[Node]) -> None:
        """A sum takes its term up to the next sum, and the later terms that need its index."""
        letter = head.limits.letter

        def reach(nodes: list[Node]) -> int:
            needs = [node.letters & {letter, ""} if letter else node.letters for node in nodes]
            return max((count for count, need in enumerate(needs, 1) if need), default=0)

        count = max(1, reach([factor.node for factor in factors]))
        count += len(list(takewhile(lambda factor: not _reduces(factor.node), factors[count:])))
        terms = [_product(factors[:count])]
        extra = reach(later_terms) if count == len(factors) else 0
        if extra and self._choose(Ambiguity.SUM_REACH, usually=True):
            terms += later_terms[:extra]
            del later_terms[:extra]
        node = functions.reduce(head.name, join("add", terms), head.limits)
        factors[:count] = [_Factor("", node, is_function=True)]

    def _power(self, base: Branch, _operator: Token, *rest: Any) -> Node:
        *signs, written = rest
        self._tower += 1
        if self._tower >= MAX_TOWER:
            raise UnreadableError(f"Powers may be stacked at most {MAX_TOWER} high.")
        # In `p^{y}_i`, the index belongs to the base as well.
        is_indexed = _kind(written) == "indexed"
        exponent = self.read(written.children[0] if is_indexed else written)
        self._tower -= 1
        if signs and signs[0].value == "-":
            exponent = apply("negate", exponent)
        lower = self.read(base)
        is_exp = lower == Number(CONSTANTS["e"])
        node = apply("exp", exponent) if is_exp else apply("power", lower, exponent)
        return _subscripted(node, written.children[1]) if is_indexed else node

    def _indexed(self, atom: Branch, index: Token) -> Node:
        return _subscripted(self.read(atom), index)

    def _method(self, owner: Branch, name: Token, group: Tree[Token] | None = None) -> Node:
        arguments = map(self.read, group.children if group else [])
        return functions.call(name.value, self.read(owner), *arguments)

    def _call(self, head: Token, group: Tree[Token]) -> Node:
        parts = _innermost(group).children
        if head.value.name in REDUCTIONS and len(parts) == 2 and isinstance(parts[1], Token):
            return functions.reduce(head.value.name, self.read(parts[0]), parts[1].value)
        return functions.call(head.value.name, *map(self._argument, group.children))

    def _argument(self, part: Branch) -> Node:
        if isinstance(part, Token) and isinstance(part.value, Bounds):
            raise UnreadableError("A loop must sit directly inside `sum(...)` or `prod(...)`.")
        return self.read(part)

    def _group(self, *parts: Branch) -> Node:
        inside = [self._argument(part) for part in parts]
        if len(inside) > 1:
            raise UnreadableError("These brackets hold a comma, but belong to no function.")
        return inside[0]

    def _fraction(self, command: Token, top: Branch, bottom: Branch) -> Node:
        name = "binom" if command.value.endswith("binom") else "divide"
        return apply(name, self.read(top), self.read(bottom))

    def _over(self, top: Branch, bottom: Branch) -> Node:
        return apply("divide", self.read(top), self.read(bottom))


def _product(factors: list[_Factor]) -> Node:
    nodes = [factors[0].node]
    for factor in factors[1:]:
        if factor.operator == "/":
            nodes = [apply("divide", join("multiply", nodes), factor.node)]
        elif factor.operator == "@":
            nodes = [functions.dot(join("multiply", nodes), factor.node)]
        else:
            nodes.append(factor.node)
        _check_limits(nodes[0])
    return join("multiply", nodes)


def _subscripted(node: Node, index: Token) -> Node:
    if UNWRITTEN.letter not in node.letters:
        raise UnreadableError("What comes before this subscript takes no index.", index.start_pos)
    return with_index(node, index.value)


def _innermost(group: Any) -> Any:
    """Looks through the second pair of brackets in `sum([... for ...])`."""
    inner = group.children[0]
    while _kind(inner) in {"expression", "term"} and len(inner.children) == 1:
        inner = inner.children[0]
    return inner if _kind(inner) == "group" and len(group.children) == 1 else group


def _kind(branch: Branch) -> str:
    return branch.type if isinstance(branch, Token) else branch.data


def _is_power(node: Node) -> bool:
    return isinstance(node, Operation) and node.name == "power"


def _is_product(node: Node) -> bool:
    return isinstance(node, Reduction) and node.name == "prod"


def _reduces(node: Node) -> bool:
    return any(isinstance(part, Reduction) for part in node.walk())


def _check_limits(node: Node) -> None:
    if node.depth > MAX_DEPTH:
        raise UnreadableError(_TOO_DEEP)
    if node.size > MAX_PARTS:
        raise UnreadableError(f"An expression may have at most {MAX_PARTS} parts.")


def _placed(error: UnreadableError, branch: Branch) -> UnreadableError:
    if error.position is None:
        while isinstance(branch, Tree):
            branch = branch.children[0]
        error.position = branch.start_pos
    return error
