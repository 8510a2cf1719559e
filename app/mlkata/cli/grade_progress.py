"""The progress bar of `mlkata grade`."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from mlkata.submission import GradedSubmission


def with_progress(results: Iterable[GradedSubmission], students: int) -> Iterator[GradedSubmission]:
    columns = ("Grading", BarColumn(), MofNCompleteColumn(), "students", TimeRemainingColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        for _, own in progress.track(groupby(results, lambda result: result.student), students):
            yield from own
