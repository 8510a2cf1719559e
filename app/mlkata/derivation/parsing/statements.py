"""Divides a learner's working into statements, and finds the definitions in each.

Statements end at line breaks, semicolons, arrows and words such as "so". A definition may be a
statement, stand beside one after a comma, or follow "where", "with" or "let".
"""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from mlkata.catalog.steps import Symbol
from mlkata.derivation.parsing.definitions import EQUALS, Definition, definition_in, mentions
from mlkata.derivation.parsing.notation import TypedText

_INFERENCE = (
    r"⇒|[,.]? ?\b(?i:(?:and )?(?:so|then|thus|hence|therefore)|giving|(?:which )?gives)\b[,:]?"
    r"|,? ?\bi\.e\.,?|(?:(?<== 0)|(?<==0)),? (?=[^\W\d]\w* ?=)"
)
_THEN = rf";|(?P<inference>{_INFERENCE})"
_NEW_LINE = r"(?<![-+*/·•⊙@=^])\n(?![+*/·•⊙@=^]"
# A line break may end a statement or only wrap it, and a leading minus sign may begin either.
USUAL_BREAK = re.compile(rf"{_THEN}|{_NEW_LINE}|- )")
OTHER_BREAKS = [re.compile(rf"{_THEN}|{_NEW_LINE})"), re.compile(_THEN)]
_SPACE = re.compile(r"\s+")
REMARK = re.compile(
    r"[,.]? ?\b(?i:where|with|which|since|because)\b(?![□■])"
    r"|,? ?\b(?:at|when|iff?)\b(?!.*\belse\b)"
    r"|(?<=\S)[,.]? (?:and )?(?i:it|this|that|here|zero|only)\b"
    r"|(?<=[= ]0),? for\b"
    r"|(?:, ?|\bfor (?:all |each )?)[^\W\d]\w* ?(?:∈|in\b)"
    r"| ?∈ ?R\b"
    r"|(?:, ?|\bfor )[ijk] ?= ?1[ ,]*(?:2[ ,]*)?(?:to|\.{2,3})[ ,]*[A-Za-z]$"
)
_LET = re.compile(
    r" ?(?:and )?(?i:(?P<let>let|define|given|where|with|since|because|here)\b(?! ?\():?)? ?"
)
# In "which is zero where p = y", nothing is being defined.
_WHERE = re.compile(
    r"(?<!zero )(?<!is 0 )(?<!vanishes )\b(?i:where|with|since|because|here)\b(?![□■])"
)
_WHEN = re.compile(r",? ?(?:when|if)\b")
_ENDS_IN_ZERO = re.compile(r"= ?0 ?$")
_COMMA = re.compile(r"(?:,|\.(?= )) ?(?:and\b)?|\band\b")
_CLAUSE = re.compile(
    rf"(?:{_WHERE.pattern}:?|{_COMMA.pattern})"
    r"(?: ?(?:the|each|entries|elements)\b(?: [a-z]{4,}\b(?! ?=| is))*)?"
)
_BRACKETED_CLAUSE = re.compile(r" \((?=where |with )(.*)\) ?$")
_DIAGONAL = re.compile(
    r" (?:is (?:an? |the )?(?:\w ?[·x] ?\w )?diagonal (?:matrix )?(?:with|of|having)|has diagonal)"
    r"(?: diagonal)?(?: entries| elements)?"
)
_LAST_COMMA = re.compile(", ?$")

Joint = Literal["line", "inference", "comma"]

Symbols = Mapping[str, Symbol]
"""By spelling."""


class Statement(NamedTuple):
    """An expression or a chain of equalities, and the definitions that it holds."""

    text: TypedText
    joint: Joint
    """What divides it from the statement before."""
    is_let: bool
    defined: Definition | None
    clauses: list[Definition]
    """Those after "where"."""


def statements_in(source: TypedText, breaks: re.Pattern[str], symbols: Symbols) -> list[Statement]:
    """At least one statement. A line that is only a remark belongs to the line before it."""
    outline = source.outline
    if re.fullmatch(r"\s?□+■\s?", outline) and source.text.lstrip().startswith("{"):
        source = source.cut(outline.index("□") + 1, outline.index("■"))  # A boxed equation.
    source = source.rewrite(_DIAGONAL, "_ii =").rewrite(_BRACKETED_CLAUSE, " {0}")
    lines: list[tuple[TypedText, Joint]] = []
    joint: Joint = "line"
    dividers = [*breaks.finditer(source.outline), None]
    for part, divider in zip(source.split(breaks), dividers, strict=True):
        line = part.rewrite(_SPACE, " ").rewrite(_LAST_COMMA, "")
        if lines and (REMARK.match(line.outline.strip()) or line.text.startswith("and ")):
            lines[-1] = lines[-1][0].followed(" ", line), lines[-1][1]
        elif line.text.strip():
            lines.append((line, joint))
            joint = "line"
        if lines and divider and divider["inference"]:
            joint = "inference"
    statements = [each for line in lines for each in _beside_one_another(*line, symbols)]
    return statements or [Statement(source.cut(0, 0), "line", False, None, [])]


def _beside_one_another(line: TypedText, joint: Joint, symbols: Symbols) -> Iterator[Statement]:
    """Divides a line at each comma that has a definition on one side of it."""
    opening = _LET.match(line.text)
    assert opening
    line = line.cut(opening.end(), len(line.text))
    outline, is_let, start = line.outline, bool(opening["let"]), 0
    remark = REMARK.search(outline)
    end = remark.start() if remark else len(outline)
    for comma in _COMMA.finditer(outline, 0, end):
        before, after = line.cut(start, comma.start()), line.cut(comma.end(), end)
        defined, following = definition_in(before, symbols), definition_in(after, symbols)
        if following or (defined and (is_let or mentions(defined.stem, after, symbols))):
            yield Statement(before, joint, is_let, defined, [])
            start, joint = comma.end(), "comma"
    clauses = _clauses(line, end, symbols)
    defined = definition_in(line.cut(start, end if clauses else len(outline)), symbols)
    yield Statement(line.cut(start, len(outline)), joint, is_let, defined, clauses)


def _clauses(line: TypedText, start: int, symbols: Symbols) -> list[Definition]:
    """Each definition in the remark that begins at `start`. It runs up to the next one."""
    outline = line.outline
    is_set_to_zero = bool(_ENDS_IN_ZERO.search(outline, 0, start))
    is_case = is_set_to_zero or "else" in outline[:start]
    opening = None if is_case else _WHEN.match(outline, start)
    opening = opening or _WHERE.search(outline, start)
    if not opening:
        return []
    found, end = [], len(outline)
    dividers = [opening, *_CLAUSE.finditer(outline, opening.start())]
    for divider in reversed(dividers):
        clause = _name_first(line.cut(divider.end(), end), line, symbols)
        if defined := definition_in(clause, symbols):
            found.append(defined._replace(is_premise=is_set_to_zero))
            end = divider.start()
    return found[::-1]


def _name_first(clause: TypedText, line: TypedText, symbols: Symbols) -> TypedText:
    """Turns `Xw = z` round, but not a `q = p` whose q the line uses."""
    left, *rest = clause.split(EQUALS)
    symbol = symbols.get(rest[0].text.strip()) if len(rest) == 1 else None
    is_new = line.text.count(left.text.strip()) == 1
    if symbol and symbol.equals and is_new and left.text.strip() not in symbols:
        return rest[0].followed("=", left)
    return clause
