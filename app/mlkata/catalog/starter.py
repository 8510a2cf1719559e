"""A problem as files to work on away from the page: a script or a notebook, with its own files."""

import io
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from importlib.util import decode_source
from typing import Any, Literal, NamedTuple
from zipfile import ZipFile

from mlkata.catalog.fields import name_in
from mlkata.catalog.parts import parts_of
from mlkata.catalog.problem import Problem
from mlkata_sandbox.api import usual_imports

StarterFormat = Literal["script", "notebook"]

_DOWNLOADS_KEPT = 4  # Each may be 50 MiB, and a whole class asks for the same one.
_LONGEST_SHOWN = 50_000
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


class Download(NamedTuple):
    """A file for the learner to save, and the name to save it under."""

    name: str
    content: bytes


class GivenFile(NamedTuple):
    """One of a problem's public files, as its page lists it."""

    path: str
    size: int
    text: str | None
    """A module's code, unless it is very long."""


def given_files(problem: Problem) -> list[GivenFile]:
    return [
        GivenFile(path, len(data), decode_source(data) if _is_shown(path, data) else None)
        for path, data in _contents(problem).items()
    ]


@lru_cache(_DOWNLOADS_KEPT)
def starter_download(problem: Problem, form: StarterFormat) -> Download:
    """The starter alone or, if the problem has files, a zip that can be handed in as it is."""
    stem = name_in(problem.slug).replace("-", "_")
    files = _contents(problem)
    while f"{stem}.py" in files or f"{stem}.ipynb" in files:
        stem += "_answer"
    if form == "notebook":
        starter = Download(f"{stem}.ipynb", _notebook(problem).encode())
    else:
        starter = Download(f"{stem}.py", problem.starter_code.encode())
    if not files:
        return starter
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for path, content in {starter.name: starter.content, **files}.items():
            archive.writestr(f"{problem.slug}/{path}", content)
    return Download(f"{problem.slug}.zip", packed.getvalue())


def _contents(problem: Problem) -> Mapping[str, bytes]:
    return problem.public_contents.contents if problem.public_contents else {}


def _is_shown(path: str, data: bytes) -> bool:
    return path.endswith(".py") and len(data) <= _LONGEST_SHOWN


def _notebook(problem: Problem) -> str:
    """The statement, the starter, the examples to try, and a cell for each written answer."""
    nbformat: Any = import_module("nbformat.v4")
    prose, code = nbformat.new_markdown_cell, nbformat.new_code_cell
    parts = parts_of(problem) if problem.parts else []
    cells = [prose(f"# {problem.title}\n\n{problem.statement}")]
    for number, part in enumerate(parts, start=1):
        cells.append(prose(f"## Part {number}: {part.title}\n\n{part.statement or ''}".strip()))
        if not part.problem:
            cells.append(prose("*Write your answer here.*"))
    cells.append(code(problem.starter_code.rstrip()))
    examples = [*problem.examples, *(each for part in problem.parts for each in part.examples)]
    if examples:
        setup = f"{usual_imports(problem.packages)}\n{problem.setup or ''}".strip()
        cells += [prose("## Examples"), code(setup), *(code(each.call) for each in examples)]
    return str(
        nbformat.writes(nbformat.new_notebook(cells=cells, metadata={"kernelspec": _KERNEL}))
    )
