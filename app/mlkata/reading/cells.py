"""Turns a cell into the Python that IPython would run, and keeps every line where it was.

IPython's transformer does the translating: `!ls` becomes `get_ipython().system('ls')`, which does
nothing in the sandbox. It is given one logical line at a time, because it tokenises the whole of
its input again after each magic. The few magics that run Python in the notebook's namespace are
then replaced by that Python, so that it can be analysed and errors in it have a place.
"""

import ast
import posixpath
import re
import textwrap
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from mlkata.code import without_data
from mlkata_sandbox.statements import logical_lines, split_lines, try_parsing

_RUNS_ITS_BODY = {"time", "capture", "prun"}
_WRITES_ITS_BODY = {"writefile", "file"}
# Colab allows comments above a cell magic.
_CELL_MAGIC = re.compile(
    r"(?>(?:[ \t]*+(?:#.*+)?\n)*)[ \t]*+(?P<line>%%(?P<name>\w+)(?P<options>.*))"
)
_MAY_BE_IPYTHON = re.compile(r"^[ \t]*+[%!?]|=[ \t]*+[%!]|\?[ \t]*+$|run_line_magic", re.MULTILINE)
_PROMPT = re.compile(r"^[ \t]*+(?:>>>|In \[\d+\]:)", re.MULTILINE)
_INDENTED = re.compile(r"(?>(?:[ \t]*+\n)*)[ \t]")
_NO_BREAK_INDENT = re.compile("^[ \t]*+\xa0[ \t\xa0]*", re.MULTILINE)
# IPython takes these for magics when they make no sense as Python.
_AUTOMAGIC = re.compile(r"^(?=(?:pip3?|conda|cd|ls|mkdir|cat)[ \t]+[\w./~\"'-])", re.MULTILINE)
_LINE_MAGIC_CALL = re.compile(r"get_ipython\(\)\.run_line_magic\(.*\)$")
_LONGEST_MAGIC = 2_000


class Cell(NamedTuple):
    """A cell's Python, and the file that it writes if it starts with `%%writefile`."""

    python: str
    """What runs in the notebook's namespace. It has as many lines as the cell."""
    written_path: str | None = None
    """The module that `%%writefile` makes, whose text is `written_text`."""
    written_text: str = ""
    appends: bool = False


def read_cell(text: str) -> Cell:
    """`text` has plain newlines, and ends with one."""
    magic = _CELL_MAGIC.match(text)
    if not magic:
        return Cell(as_python(text))
    above = text[: magic.start("line")]
    heading = f"{above}# {magic['line']}\n"
    body = text[magic.end() + 1 :]
    if magic["name"] in _RUNS_ITS_BODY:
        return Cell(heading + as_python(body))
    commented_body = re.sub(r"(?m)^(?=.)", "# ", body.replace("\0", ""))
    skipped = heading + commented_body
    options = magic["options"].split()
    if magic["name"] in _WRITES_ITS_BODY and options:
        path = options[-1].strip("\"'")
        appends = not {"-a", "--append"}.isdisjoint(options)
        if path.endswith(".py"):
            return Cell(skipped, path, heading + body, appends)
        writing = _writing(path, "a" if appends else "w", body)
        return Cell(above.rstrip(" \t") + f"{writing}\n{commented_body}")
    return Cell(skipped)


def _writing(path: str, mode: str, text: str) -> str:
    """One line of Python that does what `%%writefile` does with data."""
    return f"with open({path!r}, {mode!r}) as _written: _written.write({text!r})"


def count_magics(text: str) -> int:
    """At most this many of its lines need IPython, which takes 40 µs for each."""
    return len(_MAY_BE_IPYTHON.findall(text)) + len(_AUTOMAGIC.findall(text))


def as_python(text: str) -> str:
    """Text that is Python already is left alone, but for magics that an exporter wrote as calls."""
    signs = (_MAY_BE_IPYTHON, _PROMPT, _NO_BREAK_INDENT, _AUTOMAGIC)
    if not (_INDENTED.match(text) or any(sign.search(text) for sign in signs)):
        return text
    # `In [1]: x = 2` does parse, as an assignment with a type hint.
    if _PROMPT.match(text.lstrip()) or isinstance(try_parsing(without_data(text)), SyntaxError):
        text = _tidied(text)
    elif "run_line_magic" not in text:
        return text
    lines = split_lines(text)
    python = []
    for start, end in logical_lines(split_lines(without_data(text))):
        line = "".join(lines[start:end])
        if len(line) <= _LONGEST_MAGIC:
            line = _translated(line)
        python.append(line + "\n" * (end - start - line.count("\n")))
    return "".join(python)


def magic_arguments(call: str) -> list[str]:
    """The strings in `get_ipython().run_line_magic('time', 'x = 1')`, or none if it is not so."""
    match try_parsing(call):
        case [ast.Expr(ast.Call(args=arguments))]:
            values = [getattr(argument, "value", None) for argument in arguments]
            return [v.encode(errors="replace").decode() for v in values if isinstance(v, str)]
    return []


def _tidied(text: str) -> str:
    """Without what pasting leaves behind: prompts, an indent of the whole, no-break spaces."""
    text = _NO_BREAK_INDENT.sub(lambda indent: indent[0].replace("\xa0", " "), text)
    if _INDENTED.match(text):
        text = textwrap.dedent(text)
    if _PROMPT.match(text.lstrip()) or (_PROMPT.search(text) and '"""' not in text):
        from IPython.core.inputtransformer2 import classic_prompt, ipython_prompt

        body = text.lstrip("\n")
        lines = ipython_prompt(classic_prompt(split_lines(body)))
        # A prompt with nothing after it loses its newline too.
        text = text[: -len(body)] + "".join(line or "\n" for line in lines)
    return text


def _translated(line: str) -> str:
    code = line.lstrip(" \t")
    indent = line[: len(line) - len(code)]
    if _AUTOMAGIC.match(code) and isinstance(try_parsing(code), SyntaxError):
        code = f"%{code}"
    if not _MAY_BE_IPYTHON.search(code):
        return line
    if isinstance(try_parsing(code), SyntaxError):
        try:
            translated = _transformer()(code)
        except (SyntaxError, RuntimeError, IndexError, ValueError):
            return line
        if "get_ipython()" not in translated or translated.count("\n") > code.count("\n"):
            return line
        code = translated
    return indent + _LINE_MAGIC_CALL.sub(_inlined, code, count=1)


def _inlined(call: re.Match[str]) -> str:
    match magic_arguments(call[0]):
        case ["time", statement] if statement.strip() and "\n" not in statement:
            return statement.strip()
        case ["pylab", _]:
            return "import numpy, numpy as np; from numpy import *"
        case ["run", arguments] if script := re.search(r"(\S+)\.(?:py|ipynb)\b", arguments[:200]):
            module = posixpath.basename(script[1].strip("\"'"))
            if module.isidentifier():
                return f"from {module} import *"
    return call[0]


@cache
def _transformer() -> Callable[[str], str]:
    from IPython.core.inputtransformer2 import TransformerManager

    return TransformerManager().transform_cell  # type: ignore[no-untyped-call]
