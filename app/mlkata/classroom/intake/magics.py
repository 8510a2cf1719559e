"""Takes IPython's own syntax out of a cell, and leaves every other line where it was."""

import codecs
import re
import textwrap

from mlkata.classroom.intake.statements import IPYTHON_LINE, logical_lines

_PYTHON_BODY = r"(?:time|timeit|capture|prun|python3?|(?:write)?file(?=.*\.py\b))\b"
_CELL_MAGIC = re.compile(rf"(?:[ \t]*(?:#.*)?\n)*+[ \t]*%%(?P<runs_python>{_PYTHON_BODY})?")
_TIMED_STATEMENT = re.compile(r"^([ \t]*+(?:[\w, ]+=[ \t]*)?)%time[ \t]++(?=[^-\s])")
_PYLAB = re.compile(r"^%pylab\b")
_WRITTEN_MODULE = re.compile(r"%%(?:write)?file(?: +-\w+)? +(\w+)\.py\b")
_FROM_IMPORT = re.compile(r"^from (\w+) import [\w, *]+$", re.MULTILINE)
_COLAB_CELL = re.compile(
    rf"(# Commented out IPython magic.*\n# %%{_PYTHON_BODY}.*\n)((?:#(?: .*)?\n)+)"
)
_NBCONVERT_CELL = re.compile(
    r"get_ipython\(\)\.run_cell_magic\('(?P<magic>\w+)', '(?P<options>[^'\n]*)', "
    r"(?P<quote>['\"])(?P<body>.*)(?P=quote)\)\n"
)


def without_magics(cell: str) -> tuple[str, list[str]]:
    """The cell as Python, and the lines that were taken out."""
    magic = _CELL_MAGIC.match(cell)
    if magic and not magic["runs_python"]:
        return commented_out(cell), ["%%" + cell[magic.end() :].partition("\n")[0]]
    kept, removed = [], []
    for line in logical_lines(textwrap.dedent(cell) if cell[:1] in " \t\n" else cell):
        line = _TIMED_STATEMENT.sub(r"\1", line)
        line = _PYLAB.sub("import numpy, numpy as np  # %pylab", line)
        if IPYTHON_LINE.match(line):
            removed.append(line.strip().partition("\n")[0])
            indent = line[: len(line) - len(line.lstrip())]
            # It may be the only line of a block.
            line = (f"{indent}pass  " if indent else "") + commented_out(line.lstrip())
        kept.append(line)
    return "".join(kept), removed


def commented_out(text: str) -> str:
    return re.sub(r"(?m)^(?![ \t]*+(?:#|$))", "# ", text.replace("\0", ""))


def written_modules(text: str) -> set[str]:
    """The modules that `%%writefile` cells make. Their code is loaded in place."""
    return set(_WRITTEN_MODULE.findall(text))


def without_imports_from(modules: set[str], text: str) -> str:
    return _FROM_IMPORT.sub(lambda line: f"# {line[0]}" if line[1] in modules else line[0], text)


def with_exported_cells(script: str) -> str:
    """Bring back the Python under a cell magic, which exporters turn into comments or a string."""
    if "# Commented out IPython magic" in script:
        script = _COLAB_CELL.sub(lambda cell: cell[1] + re.sub(r"(?m)^# ?", "", cell[2]), script)
    if "run_cell_magic" in script:
        script = "".join(map(_unwrapped, logical_lines(script)))
    return script


def _unwrapped(line: str) -> str:
    call = _NBCONVERT_CELL.fullmatch(line)
    if not call or not re.match(_PYTHON_BODY, f"{call['magic']} {call['options']}"):
        return line
    try:
        body = codecs.decode(call["body"].encode("latin-1", "backslashreplace"), "unicode_escape")
    except UnicodeError:
        return line
    body = body.encode(errors="replace").decode().rstrip()
    return f"# %%{call['magic']} {call['options']}\n{body}\n"
