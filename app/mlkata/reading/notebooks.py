"""Takes the code and the prose from a Jupyter notebook of any version."""

import json
from typing import Any, NamedTuple

# Parsed JSON takes many times its size when it is all punctuation, which no real notebook is.
_MOST_VALUES = 3_000_000
_MOST_CELLS = 5_000
_CURRENT_FORMAT = 4


class BadFileError(ValueError):
    """A file cannot be read as code. The message gives the cause."""


class Notebook(NamedTuple):
    """The code in a notebook.

    Cells are kept by position, counting from 1 over every kind. Empty ones are left out.
    """

    code: dict[int, str]
    prose: dict[int, str]


def read_notebook(data: bytes) -> Notebook:
    import nbformat

    if sum(map(data.count, (b",", b"[", b"{"))) > _MOST_VALUES:
        raise BadFileError("It holds too much output; clear the outputs and save it again.")
    try:
        content = json.loads(data.decode("utf-8-sig", errors="replace"), strict=False)
        language = _language(content.get("metadata") or {})
        if "python" not in language.lower():
            raise BadFileError(f"It is a notebook in {language[:40]}, not in Python.")
        notebook = nbformat.reader.reads(json.dumps(_bare(content)))  # type: ignore[no-untyped-call]
        cells = nbformat.convert(notebook, _CURRENT_FORMAT).cells  # type: ignore[no-untyped-call]
        return Notebook(_sources(cells, "code"), _sources(cells, "markdown"))
    except BadFileError:
        raise
    except Exception:  # nbformat raises whatever a damaged file happens to cause.
        raise BadFileError("It is not a Jupyter notebook in UTF-8, or it is damaged.") from None


def _sources(cells: list[Any], kind: str) -> dict[int, str]:
    return {
        # JSON can spell half a surrogate pair, which no later step could encode.
        number: cell.source.encode(errors="replace").decode()
        for number, cell in enumerate(cells, start=1)
        if cell.cell_type == kind and cell.source.strip()
    }


def _language(metadata: dict[str, Any]) -> str:
    kernel, details = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    return str(kernel.get("language") or details.get("name") or "python")


def _bare(content: dict[str, Any]) -> dict[str, Any]:
    """The notebook with only its cells' text, since nbformat would copy and check the rest."""
    if "worksheets" in content:
        cells = [cell for sheet in content["worksheets"] for cell in sheet["cells"]]
        sheets = [{"cells": _bare_cells(cells, "input", language="python"), "metadata": {}}]
        return {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": sheets}
    return {"nbformat": 4, "metadata": {}, "cells": _bare_cells(content["cells"], "source")}


def _bare_cells(cells: list[dict[str, Any]], source: str, **more: str) -> list[dict[str, Any]]:
    if len(cells) > _MOST_CELLS:
        raise BadFileError(f"It has more than the limit of {_MOST_CELLS:,} cells.")
    code = {"cell_type": "code", "metadata": {}, "outputs": [], **more}
    other = {"cell_type": "markdown", "metadata": {}}
    return [
        code | {source: "".join(cell.get(source) or "")}
        if cell.get("cell_type") == "code"
        else other | {"source": "".join(cell.get("source") or "")}
        for cell in cells
    ]
