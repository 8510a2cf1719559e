"""The grammar. It keeps a term's factors flat, and `reading` settles how far each one reaches."""

from collections.abc import Iterator
from functools import cache

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from mlkata.derivation.errors import UnreadableError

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


def parse(tokens: list[Token], end: int) -> Tree[Token]:
    try:
        return _parser().parse(tokens)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise UnreadableError("The expression stops before it is complete.", end) from None
        raise UnreadableError(
            "Something is missing or out of place here.", error.token.start_pos
        ) from None
