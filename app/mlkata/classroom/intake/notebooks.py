"""Reads a notebook's code cells."""

import json
from typing import Any

from mlkata.classroom.intake.files import IntakeError

# Parsed JSON takes many times its size when it is all punctuation, which no real notebook is.
_MOST_VALUES = 3_000_000


def code_cells(data: bytes) -> dict[int, str]:
    """The code cells by position, counting from 1 over cells of every kind."""
    if sum(map(data.count, (b",", b"[", b"{"))) > _MOST_VALUES:
        raise IntakeError("It holds too much output; clear the outputs and save it again.")
    try:
        notebook = json.loads(data.decode("utf-8-sig", errors="replace"), strict=False)
        return {
            number: _source(cell)
            for number, cell in enumerate(notebook["cells"], start=1)
            if cell.get("cell_type") == "code"
        }
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise IntakeError("It is not a Jupyter notebook in UTF-8, or it is damaged.") from None


def _source(cell: dict[str, Any]) -> str:
    # JSON can spell half a surrogate pair, which no later step could encode.
    return "".join(cell.get("source") or "").encode(errors="replace").decode()
