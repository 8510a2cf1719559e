"""Decodes a script, and finds the cells in one that was exported from a notebook."""

import io
import re
import tokenize
from collections.abc import Iterator

from mlkata.reading.cells import magic_arguments
from mlkata.reading.notebooks import BadFileError

_EXPORTED_CELL_MAGIC = re.compile(
    # Colab turns such a cell into comments, and nbconvert turns it into a call.
    r"^\# Commented out IPython magic.*+\n(?P<comments>\# %%\w.*+\n(?>(?:\#(?: .*+)?\n)*))"
    r"|^(?P<call>get_ipython\(\)\.run_cell_magic\(.*+\n)"
    r"|^(?P<typed>%%\w.*+\n)",
    re.MULTILINE,
)
_CELL_MARKER = re.compile(r"^# (?:In\[[\d ]*\]:|%%(?!\w))", re.MULTILINE)


def decoded(data: bytes) -> str:
    """The text, in the encoding that its byte-order mark or coding line names, or else UTF-8."""
    try:
        text = data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0], "replace")
    except (SyntaxError, LookupError, ValueError):
        text = data.decode("utf-8-sig", "replace")
    if "\0" in text:
        raise BadFileError("It is not UTF-8 text; save it as UTF-8.")
    return text.encode(errors="replace").decode()


def sections(script: str) -> Iterator[tuple[int, str]]:
    """The script in pieces, each with its first line, so that each cell magic starts one."""
    markers = iter([marker.start() for marker in _CELL_MARKER.finditer(script)])
    position, line, marker = 0, 1, 0
    while magic := _EXPORTED_CELL_MAGIC.search(script, position):
        start, end = magic.span(magic.lastgroup or 0)
        if magic["comments"]:
            cell = re.sub(r"(?m)^# ?", "", magic["comments"])
        elif magic["call"]:
            cell = _cell_in_call(magic["call"])
        else:
            while marker < end:
                marker = next(markers, len(script) + 1)
            # With no marker after it, nothing says where the cell ends, so only this line goes.
            end = marker if marker <= len(script) else end
            cell = script[start:end] if marker <= len(script) else f"# {magic['typed']}"
        yield line, script[position:start]
        line += script.count("\n", position, start)
        yield line, cell
        line += script.count("\n", start, end)
        position = end
    yield line, script[position:]


def _cell_in_call(call: str) -> str:
    match magic_arguments(call):
        case [name, options, body]:
            body = body.replace("\r", "").replace("\0", "").rstrip()
            return f"%%{name} {options}\n{body}\n"
    return call
