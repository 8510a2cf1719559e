"""Results for a terminal. Text is styled directly, so nothing in it is ever read as markup."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import typer
from rich.cells import cell_len, set_cell_size

from mlkata.classroom.points import mark_of
from mlkata.classroom.reports.explanation import explain, explain_places, outcome, percentage
from mlkata.classroom.reports.plain_text import printable, with_plain_maths
from mlkata.classroom.reports.tally import Tally
from mlkata.submission import GradedSubmission

_COLOURS = {"passed": "green", "grader_error": "magenta"}
_WIDEST_PROSE = 100
_WIDEST_NAME = 40
_NARROWEST_NOTE = 30
_MOST_MISTAKES = 10


class _Row(NamedTuple):
    student: str
    problem: str
    outcome: str
    score: str
    note: str
    colour: str | None = None


def with_progress(results: Iterable[GradedSubmission], students: int) -> Iterator[GradedSubmission]:
    """Pass the results on, with a progress bar on standard error."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Grading", BarColumn(), MofNCompleteColumn(), "students", TimeRemainingColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        for _, own in progress.track(groupby(results, lambda result: result.student), students):
            yield from own


def explanations(results: Iterable[GradedSubmission]) -> Iterator[str]:
    """All that the problem page would say, for each result."""
    for index, result in enumerate(results):
        verdict = result.verdict
        heading = f"{outcome(verdict)} {percentage(verdict.score)}".strip()
        about = filter(
            None, [verdict.problem, mark_of(result).in_words, _one_line(result.file), _late(result)]
        )
        if index:
            yield "\n"
        yield _bold(heading, _colour(result))
        yield f"  {' · '.join(about)}\n"
        for title, text, form in [*explain(verdict), *explain_places(result.located)]:
            yield f"\n  {_bold(title)}\n" if title else "\n"
            margin = "    " if title else "  "
            yield textwrap.indent(text, margin) + "\n" if form == "code" else _wrapped(text, margin)


def class_table(results: Iterable[GradedSubmission], tally: Tally) -> Iterator[str]:
    """A row for each result, then the totals and the most common mistakes."""
    header = _Row("Student", "Problem", "Result", "Score", "Notes")
    rows = [header, *map(_row, results)]
    name, problem, result, score = (max(cell_len(str(row[i])) for row in rows) for i in range(4))
    name = min(name, _WIDEST_NAME)
    room = max(
        shutil.get_terminal_size().columns - name - problem - result - score - 8, _NARROWEST_NOTE
    )
    for row in rows:
        cells = [
            row.student + " " * (name - cell_len(row.student)),
            row.problem.ljust(problem),
            _bold(row.outcome.ljust(result), row.colour)
            if row.colour
            else row.outcome.ljust(result),
            row.score.rjust(score),
            _shortened(row.note, room) if sys.stdout.isatty() else row.note,
        ]
        line = "  ".join(cells).rstrip()
        yield (_bold(line) if row is header else line) + "\n"
    yield f"\n{tally.statuses['passed']:,} of {tally.statuses.total():,} passed.\n"
    yield from _common_mistakes(tally)


def _row(result: GradedSubmission) -> _Row:
    verdict = result.verdict
    mistakes = ", ".join(dict.fromkeys(diagnosis.name for diagnosis in verdict.diagnoses))
    finding = "" if verdict.passed else mistakes or verdict.summary
    remarks = "1 remark" if len(verdict.remarks) == 1 else f"{len(verdict.remarks)} remarks"
    notes = [_late(result), mark_of(result).in_words, finding, remarks if verdict.remarks else ""]
    return _Row(
        _one_line(result.student.label),
        verdict.problem,
        outcome(verdict),
        percentage(verdict.score),
        _one_line(" · ".join(filter(None, notes))),
        _colour(result),
    )


def _late(result: GradedSubmission) -> str:
    return "late" if result.late else ""


def _common_mistakes(tally: Tally) -> Iterator[str]:
    if tally.mistakes:
        yield f"\n{_bold('Most common mistakes')}\n"
    for (problem, mistake), count in tally.mistakes.most_common(_MOST_MISTAKES):
        yield f"{count:>6,}  {problem}: {mistake}\n"
        yield _wrapped(printable(with_plain_maths(tally.messages[problem, mistake])), " " * 8)


def _bold(text: str, colour: str | None = None) -> str:
    is_plain = not sys.stdout.isatty() or os.environ.get("NO_COLOR")
    return text if is_plain else typer.style(text, fg=colour, bold=True)


def _colour(result: GradedSubmission) -> str:
    return _COLOURS.get(result.verdict.status, "red")


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _shortened(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def _wrapped(text: str, margin: str) -> str:
    width = (
        min(shutil.get_terminal_size().columns, _WIDEST_PROSE)
        if sys.stdout.isatty()
        else sys.maxsize
    )
    wrapper = textwrap.TextWrapper(
        width, margin, margin, break_long_words=False, break_on_hyphens=False
    )
    return "".join(wrapper.fill(line) + "\n" for line in text.split("\n"))
