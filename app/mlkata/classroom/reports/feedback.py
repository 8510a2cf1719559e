"""One page of feedback for each student. It stands alone, and holds a fix only if staff ask."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from mlkata.catalog.markdown import render
from mlkata.classroom.points import mark_of
from mlkata.classroom.reports.archives import FileNames
from mlkata.classroom.reports.explanation import explain, explain_places, outcome, percentage
from mlkata.classroom.reports.plain_text import printable
from mlkata.submission import GradedSubmission


def feedback_page(results: Sequence[GradedSubmission]) -> str:
    """The page for one student's results."""
    return _template().render(student=results[0].student, results=results)


def with_feedback_pages(
    results: Iterable[GradedSubmission], folder: Path, *, with_fixes: bool = False
) -> Iterator[GradedSubmission]:
    """Passes the results on, and writes each student's page as they go by."""
    for name, own in _by_page(results):
        shown = own if with_fixes else [replace(result, located=None) for result in own]
        (folder / name).write_text(feedback_page(shown), encoding="utf-8")
        yield from own


def feedback_pages(results: Iterable[GradedSubmission]) -> Iterator[tuple[str, str]]:
    """Each student's page, with its file's name."""
    return ((name, feedback_page(own)) for name, own in _by_page(results))


def _by_page(results: Iterable[GradedSubmission]) -> Iterator[tuple[str, list[GradedSubmission]]]:
    """Each student's results, under a safe file name of their own."""
    names = FileNames()
    for student, own in groupby(results, lambda result: result.student):
        yield f"{names.new(student.name, student.id)}.html", list(own)


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters.update(
        explain=explain,
        explain_places=explain_places,
        mark=mark_of,
        markdown=render,
        outcome=outcome,
        percentage=percentage,
        printable=printable,
    )
    source = files("mlkata.templates").joinpath("feedback.html").read_text(encoding="utf-8")
    return environment.from_string(source)
