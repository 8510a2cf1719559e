"""Finds the expression to judge in a line such as `L = a = b, where ...`."""

import re

from app.derivation.errors import UnreadableError
from app.derivation.notation import Source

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
_NAME = re.compile(r" ?(?:\\?[^\W\d][\u0300-\u036f]?|\\ell|[A-Z]+)(?:_[A-Za-z]{3,})? ?")


def final_expression(source: Source) -> Source:
    """The last link of a chain. The links before it are a name or the learner's working."""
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
    last = source.cut(start, len(outline))
    if links and last.text.strip() == "0":
        return links[-1]  # A derivative that has been set to zero.
    if len(links) == 1 and _NAME.fullmatch(last.text) and "/" in links[0].text:
        return last if re.search(r"∂|partial|d\w* ?/ ?d", links[0].text) else links[0]
    return last


def _outline(text: str) -> str:
    """The text with everything inside brackets blanked out."""
    outline, depth = [], 0
    for character in text:
        depth += character in "([{"
        outline.append("□" if depth else character)
        depth -= character in ")]}"
    return "".join(outline)
