"""Sets calls and their values so that they wrap between arguments and rows, not inside them."""

import ast
import re
from collections.abc import Callable

from markupsafe import Markup, escape

from mlkata.catalog.problem import PartSection, Problem
from mlkata.web.pages.typesetting import python
from mlkata_sandbox.statements import parse_python

# Each piece is highlighted by itself, so more than this would keep other requests waiting.
_MOST_CHARACTERS = 2_000
_MOST_PIECES = 40

# A line break just inside a bracket is matched outside the group, which drops it.
_TOKEN = re.compile(r"""(?<=[(\[{])\n *|\n *(?=[)\]}])|('[^'\n]*'|"[^"\n]*"|#.*\n?|,\s*|\n *|.)""")


def call(code: str) -> Markup:
    """A call, highlighted as Python."""
    return _arranged(code, python)


def value(text: str) -> Markup:
    """A value, as plain text."""
    return _arranged(text, escape)


def values_given(code: str, problem: Problem) -> int:
    """How many values the result lists. Lines before the author's own call add none."""
    written: list[str] = []
    sections: list[Problem | PartSection] = [problem, *problem.parts]
    for section in sections:
        written += [*section.probes, *(each.call for each in section.examples)]
        written += [test.call for test in section.tests if test.call]
    endings = [each for each in written if code.endswith(each.strip())]
    statements = parse_python(max(endings, key=len, default="")).body
    return sum(isinstance(statement, ast.Expr) for statement in statements)


def _arranged(text: str, mark_up: Callable[[str], Markup]) -> Markup:
    if len(text) > _MOST_CHARACTERS or sum(map(len, lines := _pieces(text))) > _MOST_PIECES:
        return mark_up(text)
    piece, line = Markup('<span class="piece">{}</span>'), Markup('<span class="line">{}</span>')
    return Markup("\n").join(
        line.format(Markup(" ").join(piece.format(mark_up(each)) for each in pieces))
        for pieces in lines
    )


def _pieces(text: str) -> list[list[str]]:
    """Each statement, cut after the commas in its outermost brackets."""
    lines, depth = [[""]], 0
    for token in filter(None, _TOKEN.findall(text)):
        depth += (token in "([{") - (token in ")]}")
        if token[0] == "\n" and depth <= 0:
            lines.append([token[1:]])
        elif token[0] == "," and token[1:] and depth == 1:
            lines[-1][-1] += ","
            lines[-1].append("")
        else:
            lines[-1][-1] += token
    return lines
