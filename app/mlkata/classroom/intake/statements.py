"""Finds where statements begin in text that may not be Python, where `tokenize` would give up."""

import re
from collections.abc import Iterator
from itertools import chain

_TOKEN = re.compile(
    r"""
      \#[^\n]*
    | (?P<triple>\"{3}|'{3}) (?:\\.|[^\\])*? (?:(?P=triple)|\\?\Z)
    | (?P<quote>["']) (?:\\.|[^\\\n])*? (?:(?P=quote)|(?=\n)|\\?\Z)
    | \\\n
    | [()\[\]{}\n]
    """,
    re.VERBOSE | re.DOTALL,
)
# None of these can continue a bracket, so a bracket left open before one ends there.
_FRESH_START = re.compile(r"(?:def|class|import|from[ \t]+[\w.]+[ \t]+import)[ \t]")
_NEW_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"(?:def|class|async)\b|@")
_RETURN = re.compile(r"\s+return\b")

IPYTHON_LINE = re.compile(
    r"[ \t]*+(?:[%!?]|(?:pip3?|conda) install\b|[\w., ]+=[ \t]*(?:![^=]|%[a-zA-Z])"
    r"|[\w.*]+\?\??[ \t]*$)(?:\\\n|.)*",
    re.MULTILINE,
)


def logical_lines(text: str) -> Iterator[str]:
    """The text, cut at each line break that is outside brackets and strings."""
    start = 0
    while start < len(text):
        # A shell line's quotes and brackets need not match.
        magic = IPYTHON_LINE.match(text, start)
        end = magic.end() + 1 if magic else _end_of_line(text, start)
        yield text[start:end]
        start = end


def top_level_statements(text: str) -> list[str]:
    statements: list[list[str]] = [[]]
    definition, is_decorated = None, False
    for line in logical_lines(text):
        if _NEW_STATEMENT.match(line):
            if not is_decorated:
                statements.append([])
            is_decorated = line.startswith("@")
            if _DEFINITION.match(line):
                definition = len(statements) - 1
        elif definition is not None and _RETURN.match(line):
            # Whatever came since the `def` is a part of its body that has lost its indentation.
            statements[definition] += chain.from_iterable(statements[definition + 1 :])
            del statements[definition + 1 :]
        statements[-1].append(line)
    return ["".join(lines) for lines in statements]


def _end_of_line(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token[0] in {"(", "[", "{"}:
            depth += 1
        elif token[0] in {")", "]", "}"}:
            depth -= 1
        elif token[0] == "\n" and (depth <= 0 or _FRESH_START.match(text, token.end())):
            return token.end()
    return len(text)
