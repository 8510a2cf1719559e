"""One page of feedback for each student. It stands alone, and holds only what a verdict shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import count, groupby
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from jinja2 import Environment, StrictUndefined, Template

from mlkata.catalog.markdown import render
from mlkata.classroom.points import mark_of
from mlkata.classroom.reports.explanation import explain, outcome, percentage
from mlkata.classroom.reports.plain_text import printable
from mlkata.submission import GradedSubmission

_LONGEST_NAME = 50


def feedback_page(results: Sequence[GradedSubmission]) -> str:
    """The page for one student's results."""
    return _template().render(student=results[0].student, results=results)


def with_feedback_pages(
    results: Iterable[GradedSubmission], folder: Path
) -> Iterator[GradedSubmission]:
    """Passes the results on, and writes each student's page as they go by."""
    for name, own in _by_page(results):
        (folder / name).write_text(feedback_page(own), encoding="utf-8")
        yield from own


def write_feedback_zip(results: Iterable[GradedSubmission], stream: IO[bytes]) -> None:
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, own in _by_page(results):
            archive.writestr(name, feedback_page(own))


def _by_page(results: Iterable[GradedSubmission]) -> Iterator[tuple[str, list[GradedSubmission]]]:
    """Each student's results, under a safe file name of their own."""
    taken: set[str] = set()
    for student, group in groupby(results, lambda result: result.student):
        own = list(group)
        name = "_".join(filter(None, [student.name[-_LONGEST_NAME:], student.id]))
        stem = re.sub(r"[^\w-]+", "_", name).strip("_-")[: _LONGEST_NAME + 10] or "student"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield f"{name}.html", own


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters.update(
        explain=explain,
        mark=mark_of,
        markdown=render,
        outcome=outcome,
        percentage=percentage,
        printable=printable,
    )
    source = files("mlkata.templates").joinpath("feedback.html").read_text(encoding="utf-8")
    return environment.from_string(source)
