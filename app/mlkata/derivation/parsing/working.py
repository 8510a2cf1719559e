"""Finds the expression to judge among a learner's working.

The text is a list of statements, divided by line breaks, semicolons, arrows and words such as "so".
The last statement counts. It is a chain such as `L = a = b, where ...`, and its last link counts.
Names that the learner defined on the way, such as `r = X @ w - y`, are replaced by their meanings.
A comma may set such a definition before or after the statement that uses it.
"""

import re
from collections.abc import Collection, Iterator

from mlkata.derivation.parsing.notation import TypedText
from mlkata.derivation.tree import UnreadableError

MAX_EXPANDED_CHARACTERS = 4000
MAX_LINES_OF_SOLVING = 6

_THEN = (
    r"[;⇒]|,? ?\b(?i:(?:and )?(?:so|then|thus|hence|therefore)|giving|(?:which )?gives)\b[,:]?"
    r"|,? ?\bi\.e\.,?|(?:(?<== 0)|(?<==0)),? (?=[^\W\d]\w* ?=)"
)
_NEW_LINE = r"(?<![-+*/·•⊙@=^])\n(?![+*/·•⊙@=^]"
# A line break may end a statement or only wrap it, and a leading minus sign may begin either.
_USUAL_BREAK = re.compile(rf"{_THEN}|{_NEW_LINE}|- )")
_OTHER_BREAKS = [re.compile(rf"{_THEN}|{_NEW_LINE})"), re.compile(_THEN)]
_SPACE = re.compile(r"\s+")
_REMARK = re.compile(
    r",? ?\b(?:where|with|which|since|because)\b(?![□■])"
    r"|,? ?\b(?:at|when|iff?)\b(?!.*\belse\b)"
    r"|(?<=\S)[,.]? (?:and )?(?i:it|this|that|zero|only)\b"
    r"|(?<=[= ]0),? for\b"
    r"|(?:, ?|\bfor (?:all |each )?)[^\W\d]\w* ?(?:∈|in\b)"
    r"| ?∈ ?R\b"
    r"|(?:, ?|\bfor )[ijk] ?= ?1[ ,]*(?:2[ ,]*)?(?:to|\.{2,3})[ ,]*[A-Za-z]$"
)
# The `=` of `sum i=1 to n` belongs to the sum, so it is matched first and passed over.
_DIVIDER = re.compile(
    r"(?:[∑∏ΣΠ]|(?i:sum|prod(?:uct)?))(?:\^\w)?[ _]*(?:(?:from|over) )?[A-Za-z] ?= ?(?=\d)"
    r"|(?P<equals>(?<![<>!=+*/-]):?=(?!=)|:|\b(?:is|equals)\b)"
    r"|(?P<list>,|\b(?:and|or|for)\b)"
)
_NAME = re.compile(
    r" ?(?:\\ell|[A-Z]{2,}|[Ll]oss|grad\w*|d[A-Za-z]|(?:∇|(?:\\frac\{ ?)?∂)[^-+]*"
    r"|[^\W\d][\u0300-\u036f]?(?:_\w+)?'? ?(?:\([^()+*/-]*\))?) ?"
)
_LETTER = re.compile(r" ?\w[\u0300-\u036f]?(?:_\w+)? ?")
_SOLVED = re.compile(r" ?(?P<name>\w+) ?= ?(?:\\frac|[-\d./{}() ])+")
_LOCAL_NAME = re.compile(r"\\?(?![ijk]$)[^\W\d][\w\u0300-\u036f]*")
_BEFORE_DEFINITION = re.compile(rf"(?:, ?(?:and )?|\band )(?={_LOCAL_NAME.pattern} ?:?=(?!=))")
_CAPITALS = re.compile(r"(?<![^\W\d])(?<![\\.])(?:[A-Z]{2,}|(?<=\d)[A-Z])(?!\w)")
_EQUALS = re.compile(":?(?<!=)=(?!=)")

Alternatives = list[TypedText]
"""Expressions of which the first that can be read is the answer."""


def candidates(source: TypedText, spellings: Collection[str]) -> Iterator[Alternatives]:
    """Where the answer usually is, and then the other places where it could be."""
    statements = _statements(source, _USUAL_BREAK, spellings)
    yield _choices(statements, spellings)
    if any(name in spellings for name, _ in _definitions(statements)):
        yield _choices(statements, ())  # Code may give a symbol a new meaning, as in `P = P - Y`.
    if "\n" in source.text.strip():
        for breaks in _OTHER_BREAKS:
            yield _choices(_statements(source, breaks, spellings), spellings)
    # A learner who is asked for a derivative may go on to find where it is 0.
    solved = _SOLVED.fullmatch(statements[-1].text)
    if len(statements) > 1 and solved and solved["name"] in spellings:
        yield _choices(statements[:-1], spellings)
    for statement in statements[-MAX_LINES_OF_SOLVING:-1]:
        *earlier, last = _links(statement)
        if earlier and last.text.strip() == "0":
            yield [earlier[-1]]


def final_meanings(source: TypedText, spellings: Collection[str]) -> dict[str, Alternatives]:
    """What each name that the text defines has come to mean by the time of its answer."""
    meanings = list(_definitions(_statements(source, _USUAL_BREAK, spellings)))
    words = {*spellings, *dict(meanings)}
    final: dict[str, Alternatives] = {}
    for place, (name, meaning) in enumerate(meanings, 1):
        if name not in final:
            final[name] = [*_expansion(meaning, meanings[place:], words), meaning]
    return final


def _statements(
    source: TypedText, breaks: re.Pattern[str], spellings: Collection[str]
) -> list[TypedText]:
    outline = _outline(source.text)
    if re.fullmatch(r"\s?□+■\s?", outline) and source.text.lstrip().startswith("{"):
        source = source.cut(outline.index("□") + 1, outline.index("■"))  # A boxed equation.
    parts = [part.rewrite(_SPACE, " ") for part in _split(source, breaks)]
    statements: list[TypedText] = []
    for part in parts:
        if statements and _REMARK.match(part.text.strip()):
            statements.insert(-1, part)  # A last line that begins with "where" is no answer.
        elif part.text.strip():
            statements += _definitions_first(part, spellings)
    return statements or parts[-1:]


def _definitions_first(statement: TypedText, spellings: Collection[str]) -> list[TypedText]:
    """Splits `H = a D, D = b` or `D = b, H = a D` into statements, of which H's is the last.

    Equations that do not build on one another are left together, since either could be the answer.
    """
    parts = _split(statement, _BEFORE_DEFINITION)
    for ordered in (parts[::-1], parts):
        sides = [_split(part, _EQUALS) for part in ordered]
        names = [each[0].text.strip() for each in sides[:-1]]
        if all(
            name not in spellings
            and any(_mentions(name, later[-1], spellings) for later in sides[place:])
            for place, name in enumerate(names, 1)
        ):
            return ordered
    return [statement]


def _split(source: TypedText, divider: re.Pattern[str]) -> list[TypedText]:
    """Splits the text outside its brackets."""
    parts, start = [], 0
    for match in divider.finditer(_outline(source.text)):
        parts.append(source.cut(start, match.start()))
        start = match.end()
    return [*parts, source.cut(start, len(source.text))]


def _choices(statements: list[TypedText], spellings: Collection[str]) -> Alternatives:
    *earlier, last = _links(statements[-1])
    is_set_to_zero = earlier and last.text.strip() == "0"
    is_turned_round = (
        len(earlier) == 1 and _NAME.fullmatch(last.text) and not _LETTER.fullmatch(earlier[0].text)
    )
    if is_set_to_zero or is_turned_round:
        links = [earlier[-1], last]
    elif len(earlier) > 1 and _NAME.fullmatch(last.text):
        links = [last, earlier[-1]]  # The chain may end in a name that we do not know.
    else:
        links = [last]
    meanings = [pair for pair in _definitions(statements) if pair[0] not in spellings]
    words = {*spellings, *dict(meanings)}
    return [text for link in links for text in (*_expansion(link, meanings, words), link)]


def _links(statement: TypedText) -> list[TypedText]:
    outline = _outline(statement.text)
    if remark := _REMARK.search(outline):
        is_last_case = "if" in remark[0] and re.search(r"\belse\b", outline[: remark.start()])
        outline = outline if is_last_case else outline[: remark.start()]
    links, start = [], 0
    for divider in _DIVIDER.finditer(outline):
        if divider["list"] and "=" in outline[divider.end() :]:
            raise UnreadableError(
                "This looks like several statements. Type one expression.",
                statement.origins[divider.start()],
            )
        if divider["equals"]:
            links.append(statement.cut(start, divider.start()))
            start = divider.end()
    return [*links, statement.cut(start, len(outline))]


def _definitions(statements: list[TypedText]) -> Iterator[tuple[str, TypedText]]:
    """Each name that was defined, with its meaning. One may use the names that follow it."""
    _, *clauses = _split(statements[-1], re.compile(r"\b(?:where|with)\b(?![□■])"))
    for statement in [*clauses, *reversed(statements[:-1])]:
        for part in _split(statement, re.compile(r",|\b(?:and|where|with|[Ll]et)\b(?![□■])")):
            name, *links = _split(part, _EQUALS)
            if links and _LOCAL_NAME.fullmatch(name.text.strip()):
                yield name.text.strip(), links[-1]


def _expansion(
    link: TypedText, meanings: list[tuple[str, TypedText]], words: Collection[str]
) -> list[TypedText]:
    """The link with the learner's own names replaced, or nothing if it uses none."""
    expanded = link
    for name, meaning in meanings:
        for mention in reversed(_mentions(name, expanded, words)):
            expanded = expanded.spliced(*mention.span(), meaning)
            if len(expanded.text) > MAX_EXPANDED_CHARACTERS:
                return []
    return [] if expanded is link else [expanded]


def _mentions(name: str, source: TypedText, words: Collection[str]) -> list[re.Match[str]]:
    """Where a name stands as a whole word, or as one letter of a product such as `X^TDX`.

    A run of capitals that is one of the known `words`, such as `TP`, is no product.
    """
    mentions = list(re.finditer(rf"(?<![\w\\.^]){re.escape(name)}(?!\w)", source.text))
    if len(name) == 1 and name.isupper():
        letter = re.compile(rf"(?<!\^){name}")
        for run in _CAPITALS.finditer(source.text):
            if run[0] == name or run[0] not in words:
                mentions += letter.finditer(source.text, *run.span())
    return sorted(mentions, key=re.Match.start)


def _outline(text: str) -> str:
    """The text with each bracketed part blanked out, as `□□□■`."""
    outline, depth = [], 0
    for character in text:
        was_inside = depth != 0
        depth += (character in "([{") - (character in ")]}")
        outline.append("□" if depth else "■" if was_inside else character)
    return "".join(outline)
