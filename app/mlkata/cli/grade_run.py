"""One run of `mlkata grade`. Whatever can be refused is refused before grading starts."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import typer

from mlkata.catalog.catalog import Catalog, UnknownProblemError
from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem
from mlkata.classroom.intake.files import File, IntakeError, files_at
from mlkata.classroom.intake.intake import Intake
from mlkata.classroom.points import PointsError, PointsScheme
from mlkata.classroom.reports import formats
from mlkata.classroom.reports.gradebook import Gradebook, GradebookError, Share
from mlkata.classroom.reports.plain_text import printable
from mlkata.classroom.reports.tally import WRITTEN_PARTS, Tally
from mlkata.cli.grade import Format, GradeOptions
from mlkata.cli.grade_table import class_table, explanations, with_progress
from mlkata.cli.options import fail
from mlkata.grading.grader import Grader
from mlkata.grading.locating.places import Located
from mlkata.grading.verdict import Verdict
from mlkata.limits import TooLargeError
from mlkata.reading.files import read_files
from mlkata.service.jobs.capacity import of_this_machine
from mlkata.service.jobs.in_order import grade_in_order
from mlkata.service.jobs.scheduler import reserve_memory
from mlkata.store.data_dir import read_seed
from mlkata.store.errors import StorageError
from mlkata.submission import GradedSubmission, Student, Submission
from mlkata_sandbox.api import Sandbox

# Up to this many students get their whole feedback in the terminal, and no progress bar.
_FEW_STUDENTS = 3


def run(options: GradeOptions, sandbox: Sandbox) -> int:
    """Returns the exit code."""
    try:
        with ExitStack() as stack:
            return _grade(options, sandbox, stack)
    except GradebookError as error:
        fail(f"{options.gradebook}: {error}")
    except UnknownProblemError as error:
        slugs = ", ".join(problem.slug for problem in Catalog(options.sources).problems())
        fail(f"{error} The problems are: {slugs}.")
    except BrokenPipeError:
        raise  # Typer ends quietly when the reader has gone.
    except (IntakeError, PointsError, OSError, DefectError, StorageError, TooLargeError) as error:
        fail(printable(str(error)))


def _grade(options: GradeOptions, sandbox: Sandbox, stack: ExitStack) -> int:
    catalog, points = Catalog(options.sources), PointsScheme(options.points)
    points.check(options.slugs or catalog.slugs())
    files = files_at(options.paths, stack)
    problems = [catalog.get(slug) for slug in options.slugs] or _candidates(files, catalog, options)
    has_written = any(part.written for problem in problems for part in problem.parts)
    if options.gradebook and has_written and not options.without_written:
        raise GradebookError(WRITTEN_PARTS)
    intake = Intake(
        files, problems, is_assigned=bool(options.slugs), layout=options.layout, points=points
    )
    is_class = len(intake.students) > _FEW_STUDENTS
    if len(files) > 1:
        typer.echo(printable("\n".join(intake.notes)), err=True)
    book = options.gradebook and Gradebook(options.gradebook.read_bytes(), options.column)
    seed = options.seed
    if seed is None:
        seed = read_seed(options.data_dir, options.database_url)
    grader = Grader(sandbox, options.allowed_packages)
    sandbox.prove()

    def grade(submission: Submission) -> Verdict:
        problem = catalog.get(submission.problem)
        reserve_memory(problem)
        return grader.grade(problem, submission.code, seed)

    def locate(submission: Submission) -> Located | None:
        problem = catalog.get(submission.problem)
        reserve_memory(problem)
        return grader.locate(problem, submission.code, seed)

    tally = Tally()
    is_located = options.locate or options.feedback_fixes
    graded = grade_in_order(
        intake.submissions(), grade, of_this_machine(), locate if is_located else None
    )
    results = tally.counted(stack.enter_context(closing(graded)))
    if options.feedback:
        from mlkata.classroom.reports.feedback import with_feedback_pages

        options.feedback.mkdir(parents=True, exist_ok=True)
        results = with_feedback_pages(results, options.feedback, with_fixes=options.feedback_fixes)
    # A bar would be torn by a report that streams to the same screen.
    if (
        is_class
        and sys.stderr.isatty()
        and (options.format is Format.TABLE or not sys.stdout.isatty())
    ):
        results = with_progress(results, len(intake.students))
    _report(results, tally, options, is_class=is_class)

    if options.feedback:
        typer.echo(f"The feedback pages are in {options.feedback}.", err=True)
    if book and options.gradebook:
        _save_filled(book, options.gradebook, tally.shares(without_written=options.without_written))
    return 2 if tally.statuses["grader_error"] else int(set(tally.statuses) != {"passed"})


def _candidates(files: Sequence[File], catalog: Catalog, options: GradeOptions) -> list[Problem]:
    """The problems among which to recognise the students' answers."""
    if len(files) <= _FEW_STUDENTS:
        names = read_files({file.path: file.read for file in files}).defines
        if few := list(_mentioning({*names, "variable:"}, catalog)):
            return few
    for defect in catalog.defects():
        typer.echo(f"Skipped a broken problem: {defect}", err=True)
    if not catalog.problems():
        fail(f"There is no problem to grade against in {', '.join(options.sources)}.")
    return catalog.problems()


def _mentioning(names: set[str], catalog: Catalog) -> Iterator[Problem]:
    """The sound problems in whose files one of these names occurs.

    Not loading the rest of the bundled set takes a fifth off the time to grade one file.
    """
    for slug in catalog.slugs():
        text = catalog.path(slug).read_bytes()
        if any(name.encode() in text for name in names):
            with suppress(DefectError):
                yield catalog.get(slug)


def _report(
    results: Iterable[GradedSubmission], tally: Tally, options: GradeOptions, *, is_class: bool
) -> None:
    match options.format:
        case Format.JSON:
            chunks = formats.json_report(results, with_locations=options.locate)
        case Format.CSV:
            chunks = formats.csv_report(results)
        case Format.JUNIT:
            chunks = formats.junit_report(results)
        case Format.GRADESCOPE:
            chunks = formats.gradescope_report(results)
        case Format.TABLE:
            chunks = class_table(results, tally) if is_class else explanations(results)
    for chunk in chunks:
        sys.stdout.buffer.write(chunk.encode())
    sys.stdout.flush()


def _save_filled(book: Gradebook, original: Path, shares: Mapping[Student, Share]) -> None:
    filled = book.filled(shares)
    for note in filled.notes:
        typer.echo(note, err=True)
    if not filled.count:
        raise GradebookError("No score was filled in. Is this the same course and assignment?")
    copy = original.with_stem(f"{original.stem}-graded")
    copy.write_bytes(filled.data)
    typer.echo(f"Scores filled in: {filled.count}. The gradebook to import is {copy}.", err=True)
