"""Parses a file into its top-level statements, setting aside the pieces that are not Python.

In a notebook the piece is the cell, as it is in Jupyter. In a script it is the statement.
"""

import ast
import re
import threading
import tokenize
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mlkata_sandbox.program import FILENAME, ProgramFile

_MAY_CONTINUE = re.compile(r"""[(\[{\\]|'''|\"\"\"""")
_IPYTHON_ESCAPE = re.compile(r"[ \t]*+(?:[%!?]|[^=(#]*+=[ \t]*+(?:![^=]|%[a-zA-Z]))")
_NEW_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"(?:def|class|async)\b|@")
_RETURN = re.compile(r"\s+return\b")
# Text that does not parse can only be judged by its looks.
_DEFINED = re.compile(r"^[ \t]*+(?:[Dd]ef|class)[ \t]+(\w+)|^(\w++)[ \t]*+=", re.MULTILINE)
_IMPORTED = re.compile(r"^(?:from[ \t]+\S+[ \t]+)?import[ \t](.*)", re.MULTILINE)
_MOST_OPEN_BRACKETS = 3
_MOST_BROKEN = 1_000

_parsing = threading.Lock()
# A warning about someone's code, such as a bad escape, is not for the operator's terminal.
warnings.filterwarnings("ignore", module=FILENAME)


class Broken(NamedTuple):
    """A piece that does not parse."""

    lineno: int
    error: SyntaxError
    """Its `lineno` is counted from the top of the file."""
    names: frozenset[str]
    """What it seems meant to define."""


def parse_python(source: str, filename: str = "<unknown>") -> ast.Module:
    with _parsing:  # Before Python 3.11.8, two threads cannot parse at once.
        return ast.parse(source, filename)


def parse_file(file: ProgramFile) -> tuple[list[ast.stmt], list[Broken]]:
    """The statements that parse and the pieces that do not, each in order."""
    whole = try_parsing(file.text)
    if isinstance(whole, list) and not _crosses_cells(whole, file.cell_starts):
        return whole, []
    lines = split_lines(file.text)
    starts = [line - 1 for line in file.cell_starts] or _statement_starts(lines)
    broken, sound = list[Broken](), []
    for start, end in pairwise([0, *starts, len(lines)]):
        if len(broken) == _MOST_BROKEN:
            break  # It is some other language, or data.
        text = "".join(lines[start:end])
        error = try_parsing(text)
        if isinstance(error, SyntaxError):
            _move_down(error, start, most=end - start)
            broken.append(Broken(start + 1, error, _apparent_names(text)))
            text = "\n" * (end - start)
        sound.append(text)
    rest = try_parsing("".join(sound))
    if isinstance(rest, SyntaxError):
        return [], [Broken(1, rest, _apparent_names(file.text))]
    return rest, broken


def try_parsing(text: str) -> list[ast.stmt] | SyntaxError:
    try:
        return parse_python(text, FILENAME).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or "the code nests too deeply")


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this breaks only where Python does."""
    return re.findall(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+", text)


def logical_lines(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Where each logical line starts and ends, in text that need not be Python.

    Each is tokenised afresh, so that a slip in one does not spoil the rest.
    """
    start = open_brackets = 0
    while start < len(lines):
        end = start + 1
        if _IPYTHON_ESCAPE.match(
            lines[start]
        ):  # A shell line's quotes and brackets need not match.
            while end < len(lines) and lines[end - 1].endswith("\\\n"):
                end += 1
        elif _MAY_CONTINUE.search(lines[start]):
            end, fresh_start = _tokenise(lines, start)
            if fresh_start and open_brackets < _MOST_OPEN_BRACKETS:  # Each rereads the rest.
                end, open_brackets = fresh_start, open_brackets + 1
        yield start, end
        start = end


def _tokenise(lines: Sequence[str], start: int) -> tuple[int, int | None]:
    """The logical line's end and, if a bracket is never closed, where it was likely meant to."""
    remaining = (lines[index] for index in range(start, len(lines)))
    depth, row, unindented = 0, start, None
    try:
        for token in tokenize.generate_tokens(lambda: next(remaining, "")):
            row = start + token.start[0] - 1
            if token.type == tokenize.OP:
                depth += (token.string in "([{") - (token.string in ")]}")
            elif token.type == tokenize.NEWLINE or (token.type == tokenize.NL and depth <= 0):
                return row + 1, None
            elif token.type == tokenize.NAME and token.start[1] == 0 and row > start:
                unindented = unindented or row
                if token.string in {"def", "class", "import"}:  # None can be inside a bracket.
                    return row, unindented
    except (tokenize.TokenError, SyntaxError, ValueError):
        if next(remaining, None) is not None:  # From Python 3.12, a bad token is an error.
            return row + 1, None
    return len(lines), unindented


def _statement_starts(lines: Sequence[str]) -> list[int]:
    starts: list[int] = []
    last_definition, is_decorated = None, False
    for start, _ in logical_lines(lines):
        line = lines[start]
        if _NEW_STATEMENT.match(line):
            if not is_decorated:
                starts.append(start)
            is_decorated = line.startswith("@")
            if _DEFINITION.match(line):
                last_definition = len(starts)
        elif last_definition and _RETURN.match(line):
            # Whatever came since the `def` is a part of its body that has lost its indentation.
            del starts[last_definition:]
    return starts


def _crosses_cells(statements: Sequence[ast.stmt], cell_starts: Sequence[int]) -> bool:
    """A later cell can close an earlier one's string or bracket, which Jupyter would not allow."""
    starts = set(cell_starts)
    return bool(starts) and any(
        starts.intersection(range(each.lineno + 1, (each.end_lineno or 0) + 1))
        for each in statements
    )


def _move_down(error: SyntaxError, lines: int, most: int) -> None:
    error.lineno = error.lineno and min(error.lineno, most) + lines
    if lines:
        error.msg = re.sub(r" \(detected .*| on line \d+", "", error.msg)


def _apparent_names(text: str) -> frozenset[str]:
    defined = (function or variable for function, variable in _DEFINED.findall(text))
    return frozenset([*defined, *re.findall(r"\w+", " ".join(_IMPORTED.findall(text)))])
