"""Finds the expression to judge in a line such as `L = a = b, where ...`."""

import re

from mlkata.derivation.errors import UnreadableError
from mlkata.derivation.parsing.notation import TypedText

_CONDITION = re.compile(
    r",? ?\bwhere\b"
    r"|(?:, ?|\bfor (?:all |each )?)[^\W\d]\w* ?(?:∈|in\b)"
    r"|(?:, ?|\bfor )[ijk] ?= ?1[ ,]*(?:2[ ,]*)?(?:to|\.{2,3})[ ,]*[A-Za-z]$"
)
# The `=` of `sum i=1 to n` belongs to the sum, so it is matched first and passed over.
_DIVIDER = re.compile(
    r"(?:[∑∏ΣΠ]|(?i:sum|prod(?:uct)?))(?:\^\w)?[ _]*(?:(?:from|over) )?[A-Za-z] ?= ?(?=\d)"
    r"|(?P<equals>(?<![<>!=+*/-]):?=(?!=)|:)"
    r"|(?P<list>[,;]|\b(?:if|when|and)\b)"
)
_NAME = re.compile(
    r" ?(?:\\ell|[A-Z]{2,}|[Ll]oss|[^\W\d][\u0300-\u036f]?(?:_\w+)?'? ?(?:\([^()+*/-]*\))?) ?"
)
_LETTER = re.compile(r" ?\w[\u0300-\u036f]?(?:_\w+)? ?")


def candidates(source: TypedText) -> list[TypedText]:
    """Where the answer may be, best first. Other links are a name or the learner's working."""
    *earlier, last = _links(source)
    is_set_to_zero = earlier and last.text.strip() == "0"
    is_turned_round = (
        len(earlier) == 1 and _NAME.fullmatch(last.text) and not _LETTER.fullmatch(earlier[0].text)
    )
    return [earlier[-1], last] if is_set_to_zero or is_turned_round else [last]


def _links(source: TypedText) -> list[TypedText]:
    outline = _outline(source.text)
    if re.fullmatch(" ?□+■ ?", outline) and source.text.lstrip().startswith("{"):
        source = source.cut(outline.index("□") + 1, outline.index("■"))  # A boxed equation.
        outline = _outline(source.text)
    if condition := _CONDITION.search(outline):
        outline = outline[: condition.start()]
    links, start = [], 0
    for divider in _DIVIDER.finditer(outline):
        if divider["list"] and "=" in outline[divider.end() :]:
            raise UnreadableError(
                "This looks like several statements. Type one expression.",
                source.origins[divider.start()],
            )
        if divider["equals"]:
            links.append(source.cut(start, divider.start()))
            start = divider.end()
    return [*links, source.cut(start, len(outline))]


def _outline(text: str) -> str:
    """The text with each bracketed part blanked out, as `□□□■`."""
    outline, depth = [], 0
    for character in text:
        was_inside = depth != 0
        depth += (character in "([{") - (character in ")]}")
        outline.append("□" if depth else "■" if was_inside else character)
    return "".join(outline)
