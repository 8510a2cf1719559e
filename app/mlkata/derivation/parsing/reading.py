"""Parses tokens into a tree, settling what the notation leaves open.

Written maths has no fixed precedence: `1/2n` divides by n, while `1/n (a + b)` multiplies by the
bracket, and the sum in `∑ a_i + b_i` reaches over the plus sign. So the grammar only finds brackets
and terms. `_Reader` then goes through each term from right to left, and lets every function, sum
and fraction bar take as many of the factors on its right as a person would give it.

Where people really differ, the reader notes an `Ambiguity` and takes the usual side. The text is
then read again with those choices reversed, and an answer is right if any reading of it is.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, repeat, takewhile
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from mlkata.derivation import functions, sums
from mlkata.derivation.functions import LOGARITHMS, REDUCTIONS, Keyword
from mlkata.derivation.parsing.definitions import Definition
from mlkata.derivation.parsing.notation import TypedText, is_code, normalise
from mlkata.derivation.parsing.products import (
    MAX_DEPTH,
    TOO_DEEP,
    Ambiguity,
    Multiplicand,
    check_limits,
    product,
)
from mlkata.derivation.parsing.series import DOTS, NO_PATTERN, listed_entry, without_dots
from mlkata.derivation.parsing.tokens import CONSTANTS, Head, Scanner
from mlkata.derivation.parsing.vocabulary import Vocabulary
from mlkata.derivation.parsing.working import Alternatives, Working
from mlkata.derivation.shapes import UNIT, Shape
from mlkata.derivation.sums import Bounds
from mlkata.derivation.tree import (
    ONE,
    WHOLE,
    Entry,
    Node,
    Number,
    Reduction,
    UnreadableError,
    Variable,
    apply,
    as_vector,
    is_operation,
    join,
    with_indices,
)

MAX_TOWER = 3
MAX_READINGS = 8
MAX_MATRIX_POWER = 4

Branch = Tree[Token] | Token

# The grammar keeps a term's factors flat, and `_Reader` settles how far each one reaches.
_GRAMMAR = """
?start: _condition | expression _OVER expression -> over | cases
cases: expression _IF _condition (_ELSE start)?
_condition: expression | comparison
comparison: expression (COMPARISON expression)+
expression: SIGN? term (SIGN SIGN? term)*
term: _item (_item | OPERATOR SIGN? _item)*
_item: _factor | _head SIGN? _item
_head: REDUCTION | PREFIX | raised
raised: PREFIX POWER NUMBER | PREFIX POWER group
_factor: _operand | power
power: _operand POWER SIGN? _factor
_operand: _atom | indexed | method | transposed
indexed: _operand INDEX
transposed: _operand TRANSPOSE
method: _operand METHOD (group | _OPEN _CLOSE)
_atom: NUMBER | SYMBOL | capital | group | call | fraction
capital: CAPITAL
call: CALL group
fraction: FRACTION _atom _atom
group: _OPEN _argument (_COMMA _argument)* LOOP? _CLOSE
_argument: start | KEYWORD

%declare NUMBER SYMBOL CAPITAL INDEX SIGN OPERATOR POWER FRACTION _OVER
%declare TRANSPOSE COMPARISON KEYWORD _IF _ELSE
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


class Answer(NamedTuple):
    """One reading of what was typed, and what the text says that its symbols mean."""

    node: Node
    restated: Sequence[Definition]


def answers(typed: str, vocabulary: Vocabulary) -> Iterator[Answer]:
    """The usual reading, then any others that the notation allows. Only the first may raise."""
    read = partial(_first_readable, vocabulary=vocabulary, is_code=is_code(typed))

    def is_formula(text: TypedText) -> bool:
        nodes = nodes_of(text, vocabulary, is_code=is_code(typed))
        return bool(nodes) and not _is_size(nodes[0], vocabulary)

    places = Working(normalise(typed), vocabulary.by_spelling, is_formula).candidates()
    yield from read(next(places))
    with suppress(UnreadableError):
        for choices in places:
            with suppress(UnreadableError):
                yield from read(choices)


def readings(typed: str, vocabulary: Vocabulary) -> Iterator[Node]:
    return (answer.node for answer in answers(typed, vocabulary))


def nodes_of(text: TypedText, vocabulary: Vocabulary, *, is_code: bool) -> list[Node]:
    """Every reading of one expression, or none if it cannot be read."""
    try:
        return list(_readings(_parse(text, vocabulary, is_code=is_code), is_code=is_code))
    except UnreadableError:
        return []


def _is_size(node: Node, vocabulary: Vocabulary) -> bool:
    """As in `X is n × d`."""
    counts = [Variable(symbol.name) for symbol in vocabulary.symbols if symbol.domain == "count"]
    return is_operation(node, "multiply") and all(part in [ONE, *counts] for part in node.children)


def _first_readable(
    choices: Alternatives, vocabulary: Vocabulary, *, is_code: bool
) -> Iterator[Answer]:
    errors = []
    for source, restated in choices:
        try:
            nodes = _readings(_parse(source, vocabulary, is_code=is_code), is_code=is_code)
            return map(Answer, chain([next(nodes)], nodes), repeat(restated))
        except UnreadableError as error:
            errors.append(error)
    raise errors[0]


def _parse(source: TypedText, vocabulary: Vocabulary, *, is_code: bool) -> Tree[Token]:
    tokens = Scanner(vocabulary.resolve_lengths(source), vocabulary, is_code=is_code).tokens()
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


def _readings(parsed: Tree[Token], *, is_code: bool) -> Iterator[Node]:
    choices = [frozenset[Ambiguity]()]
    for unusual in choices:
        reader = _Reader(unusual, is_code=is_code)
        try:
            node = reader.read(parsed)
            if DOTS in node.walk():
                raise UnreadableError(NO_PATTERN)
            yield node
        except UnreadableError:
            if not unusual:
                raise
        for ambiguity in reader.ambiguities:
            if unusual | {ambiguity} not in choices and len(choices) < MAX_READINGS:
                choices.append(unusual | {ambiguity})


class _Reader:
    """Makes one reading of a parse, taking the less usual side of each `unusual` ambiguity."""

    def __init__(self, unusual: frozenset[Ambiguity], *, is_code: bool) -> None:
        self._is_code = is_code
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
                raise UnreadableError(TOO_DEEP)
            node: Node = getattr(self, f"_{branch.data}")(*branch.children)
            check_limits(node)
        except UnreadableError as error:
            raise _placed(error, branch) from None
        self._nesting -= 1
        return node

    def _choose(self, ambiguity: Ambiguity, usually: bool) -> bool:
        self.ambiguities.append(ambiguity)
        return usually != (ambiguity in self._unusual)

    def _expression(self, *parts: Branch) -> Node:
        """Reads from the right, so that a sum can see which later terms need its index."""
        terms: list[Node] = []
        for part in reversed(parts):
            if isinstance(part, Tree):
                terms.insert(0, self._product(self._factors(part.children, terms)))
            elif part.value == "-":
                terms[0] = apply("negate", terms[0])
        return join("add", without_dots("sum", terms))

    def _product(self, factors: list[Multiplicand]) -> Node:
        return product(factors, self._choose)

    def _comparison(self, *parts: Any) -> Node:
        """`a < b < c` holds where both of its comparisons do."""
        sides, signs = [self.read(part) for part in parts[::2]], parts[1::2]
        pairs = zip(signs, sides, sides[1:], strict=False)
        return join("multiply", [apply(sign.value, left, right) for sign, left, right in pairs])

    def _cases(self, *parts: Branch) -> Node:
        value, condition, *others = map(self.read, parts)
        if others and is_operation(others[0], "cases"):
            others = list(others[0].children)
        return apply("cases", value, condition, *others)

    def _factors(self, parts: list[Branch], later_terms: list[Node]) -> list[Multiplicand]:
        factors: list[Multiplicand] = []
        for part in reversed(parts):
            try:
                self._prepend(part, factors, later_terms)
                check_limits(factors[0].node)
            except UnreadableError as error:
                raise _placed(error, part) from None
        return factors

    def _prepend(self, part: Any, factors: list[Multiplicand], later_terms: list[Node]) -> None:
        match _kind(part):
            case "SIGN":
                if part.value == "-":
                    factors[0] = replace(factors[0], node=apply("negate", factors[0].node))
            case "OPERATOR":
                if part.value == "/":
                    self._extend_denominator(factors)
                sign = "∗" if part.value == "*" and not self._is_code else part.value
                factors[0] = replace(factors[0], operator=sign)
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

    def _prepend_operand(self, part: Any, factors: list[Multiplicand]) -> None:
        is_power = _kind(part) == "power"
        base = part.children[0] if is_power else part
        if _kind(base) != "call":
            factors.insert(0, Multiplicand("", self.read(part)))
            return
        head, group = base.children
        has_caret = is_power and part.children[1].value == "^"
        if head.value.name in REDUCTIONS:
            runs_on = (
                not is_power and factors and not factors[0].operator and factors[0].node.varies
            )
            opens = (has_caret or runs_on) and self._choose(Ambiguity.SUM_CALL, bool(runs_on))
        else:
            opens = (
                has_caret
                and head.value.name in LOGARITHMS
                and self._choose(Ambiguity.POWER_OF_CALL, _kind(part.children[-1]) != "NUMBER")
            )
        if not opens:
            factors.insert(0, Multiplicand("", self.read(part), is_function=True))
            return
        # The brackets only begin the argument, as in `log(1 - p)^{1 - y}`.
        argument = Tree("power", [group, *part.children[1:]]) if is_power else group
        factors.insert(0, Multiplicand("", self.read(argument)))
        if head.value.name in REDUCTIONS:
            self._reduce(head.value, factors, [])
        else:
            self._apply(head.value, factors)

    def _extend_denominator(self, factors: list[Multiplicand]) -> None:
        """`a/p(1 - p)` and `1/2n` divide by both factors, but `1/n ∑` divides by one."""
        beside = list(takewhile(lambda f: not (f.operator or f.is_function), factors[1:]))
        if not beside:
            return
        together = self._product([factors[0], *beside])
        is_scale = (together.varies or _reduces(together)) and not factors[0].node.varies
        if not self._choose(Ambiguity.DENOMINATOR, not is_scale):
            return
        if is_scale:  # The less usual side of `1/2n X^T r` divides by n, and not by the arrays.
            beside = list(takewhile(lambda factor: not factor.node.varies, beside)) or beside
        factors[: 1 + len(beside)] = [Multiplicand("", self._product([factors[0], *beside]))]

    def _apply(self, head: Head, factors: list[Multiplicand]) -> None:
        """Without brackets, a function takes one factor, or all those up to the next function."""
        first = factors[0].node
        further = list(takewhile(lambda f: _is_product(f.node) or not f.is_function, factors[1:]))
        runs_on = isinstance(first, Number) or is_operation(first, "power") or _is_product(first)
        if not (further and self._choose(Ambiguity.ARGUMENT, runs_on and not further[0].operator)):
            further = []
        node = _called(head, self._product([factors[0], *further]))
        factors[: 1 + len(further)] = [Multiplicand("", node, is_function=True)]

    def _reduce(self, head: Head, factors: list[Multiplicand], later_terms: list[Node]) -> None:
        """A sum takes its term up to the next sum, and the later terms that need its index."""
        letter = head.limits.letter
        beside_matrix = any(factor.node.has_matrix for factor in factors)

        def needs(node: Node) -> bool:
            """A whole vector may be short for its entries, but not beside a matrix."""
            has_letter = letter in node.letters if letter else bool(node.free)
            return has_letter or (bool(node.shape) and not beside_matrix)

        def reach(nodes: list[Node]) -> int:
            return max((count for count, node in enumerate(nodes, 1) if needs(node)), default=0)

        count = max(1, reach([factor.node for factor in factors]))
        count += len(list(takewhile(lambda factor: not _reduces(factor.node), factors[count:])))
        terms = [self._product(factors[:count])]
        extra = reach(later_terms) if count == len(factors) else 0
        if extra and self._choose(Ambiguity.SUM_REACH, True):
            terms += later_terms[:extra]
            del later_terms[:extra]
        node = sums.reduce(head.name, join("add", terms), head.limits)
        factors[:count] = [Multiplicand("", node, is_function=True)]

    def _power(self, base: Branch, operator: Token, *rest: Any) -> Node:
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
        if lower == Number(CONSTANTS["e"]):
            node: Node = apply("exp", exponent)
        elif operator.value == "^" and len(lower.shape) == 2 and UNIT not in lower.shape:
            node = self._matrix_power(lower, exponent)
        else:
            node = apply("power", lower, exponent)
        return _subscripted(node, written.children[1]) if is_indexed else node

    def _matrix_power(self, matrix: Node, exponent: Node) -> Node:
        times = functions.whole_number(exponent)
        if times == -1:
            return apply("inverse", matrix)
        is_possible = matrix.shape[0] == matrix.shape[1] and times in range(2, MAX_MATRIX_POWER + 1)
        if times and is_possible and self._choose(Ambiguity.MATRIX_POWER, True):
            return self._product([Multiplicand("@", matrix)] * times)
        return apply("power", matrix, exponent)

    def _transposed(self, operand: Branch, sign: Token) -> Node:
        node = self.read(operand)
        if sign.value.exponent and not node.shape:
            return apply("power", node, sign.value.exponent)
        return sums.numpy_transpose(node) if sign.value.is_numpy else sums.transpose(node)

    def _indexed(self, atom: Branch, index: Token) -> Node:
        return self._oriented(_subscripted(self.read(atom), index))

    def _capital(self, symbol: Token) -> Node:
        return self._oriented(symbol.value)

    def _oriented(self, node: Node) -> Node:
        """Row i of X is a column when it is written `x_i`, but `X_i` and `X_{i,:}` may be rows."""
        if not self._is_code and _is_row(node) and self._choose(Ambiguity.ROW, False):
            return sums.transpose(node)
        return node

    def _method(self, owner: Branch, name: Token, group: Tree[Token] | None = None) -> Node:
        arguments = map(self._argument, group.children if group else [])
        return functions.call(name.value, self.read(owner), *arguments)

    def _call(self, head: Token, group: Tree[Token]) -> Node:
        parts = _innermost(group).children
        if head.value.name in REDUCTIONS and len(parts) == 2 and _kind(parts[1]) == "LOOP":
            return sums.reduce(head.value.name, self._group(parts[0]), parts[1].value)
        arguments = [self._argument(part) for part in group.children]
        if head.value.name == "diag" and DOTS in arguments:
            return sums.diagonal(listed_entry(arguments))
        if head.value.name == "bars":
            return functions.call(self._meaning_of_bars(arguments[0].shape), *arguments)
        return _called(head.value, *arguments)

    def _meaning_of_bars(self, shape: Shape) -> str:
        is_square = len(shape) == 2 and shape[0] == shape[1]
        if shape and self._choose(Ambiguity.BARS, is_square):
            return "det" if is_square else "norm"
        return "abs"

    def _argument(self, part: Branch) -> Node:
        if isinstance(part, Token) and isinstance(part.value, Bounds):
            raise UnreadableError("A loop must sit directly inside `sum(...)` or `prod(...)`.")
        return self.read(part)

    def _group(self, *parts: Branch) -> Node:
        inside = [self._argument(part) for part in parts]
        if isinstance(inside[0], Keyword):
            raise UnreadableError("This argument belongs to no function.")
        if len(inside) > 1:
            raise UnreadableError("These brackets hold a comma, but belong to no function.")
        return inside[0]

    def _fraction(self, command: Token, top: Branch, bottom: Branch) -> Node:
        name = "binom" if command.value.endswith("binom") else "divide"
        return apply(name, self.read(top), self.read(bottom))

    def _over(self, top: Branch, bottom: Branch) -> Node:
        return apply("divide", self.read(top), self.read(bottom))


def _subscripted(node: Node, index: Token) -> Node:
    """One index on a matrix picks a row."""
    node = as_vector(node)
    missing = len(node.shape) - len(index.value)
    if missing < 0:
        message = "takes only one index" if node.shape else "takes no index"
        raise UnreadableError(f"What comes before this subscript {message}.", index.start_pos)
    indices = (*index.value, *[WHOLE] * missing)
    return node if set(indices) == {WHOLE} else with_indices(node, *indices)


def _is_row(node: Node) -> bool:
    """Whether it is a vector that is made from rows of matrices, and from no column."""
    picked = (part.indices for part in node.walk() if isinstance(part, Variable | Entry))
    kept = {
        indices.index(WHOLE)
        for indices in picked
        if len(indices) == 2 and indices.count(WHOLE) == 1
    }
    return len(node.shape) == 1 and kept == {1}


def _called(head: Head, *arguments: Node) -> Node:
    return functions.call(head.name, *arguments, *filter(None, [head.base]))


def _innermost(group: Any) -> Any:
    """Looks through the second pair of brackets in `sum([... for ...])`."""
    inner = group.children[0]
    while _kind(inner) in {"expression", "term"} and len(inner.children) == 1:
        inner = inner.children[0]
    return inner if _kind(inner) == "group" and len(group.children) == 1 else group


def _kind(branch: Branch) -> str:
    return branch.type if isinstance(branch, Token) else branch.data


def _is_product(node: Node) -> bool:
    return isinstance(node, Reduction) and node.name == "prod"


def _reduces(node: Node) -> bool:
    return any(
        isinstance(part, Reduction) or is_operation(part, "matmul", "norm", "trace")
        for part in node.walk()
    )


def _placed(error: UnreadableError, branch: Branch) -> UnreadableError:
    if error.position is None:
        while isinstance(branch, Tree):
            branch = branch.children[0]
        error.position = branch.start_pos
    return error
