"""`mlkata grade`: its options. The work is in `grade_run`, which is slow to import."""

import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from mlkata.classroom.intake.layout import Layout
from mlkata.cli.options import (
    DEFAULT_DATA_DIR,
    DEFAULT_PROBLEMS,
    AllowedPackages,
    DatabaseUrl,
    DataDir,
    Problems,
    fail,
    importing,
)


class Format(StrEnum):
    """The forms in which results can be written."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    JUNIT = "junit"
    GRADESCOPE = "gradescope"


@dataclass(frozen=True, kw_only=True)
class GradeOptions:
    """What was asked for on the command line, as `grade_run` takes it."""

    paths: list[Path]
    slugs: list[str]
    sources: list[str]
    seed: int | None
    data_dir: Path
    database_url: str | None
    allowed_packages: list[str]
    layout: Layout
    format: Format
    points: list[str]
    without_written: bool
    gradebook: Path | None
    column: str | None
    feedback: Path | None
    locate: bool
    feedback_fixes: bool


def grade(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help=".py and .ipynb files, folders and zips."),
    ],
    problem: Annotated[
        list[str] | None,
        typer.Option(
            envvar="MLKATA_PROBLEM",
            metavar="SLUG",
            help="A problem of the assignment. May be repeated. "
            "Without it, problems are recognised by function name.",
        ),
    ] = None,
    problems: Problems = DEFAULT_PROBLEMS,
    seed: Annotated[
        int | None,
        typer.Option(
            envvar="MLKATA_SEED",
            min=0,
            help="The seed of the hidden tests, in place of the database's.",
        ),
    ] = None,
    report_format: Annotated[
        Format, typer.Option("--format", envvar="MLKATA_FORMAT", case_sensitive=False)
    ] = Format.TABLE,
    layout: Annotated[
        Layout,
        typer.Option(
            envvar="MLKATA_LAYOUT",
            help="Whose the files are: decided from the whole download, one student's for each "
            "file or each folder, as Canvas names them, or all a single student's.",
        ),
    ] = Layout.AUTO,
    gradebook: Annotated[
        Path | None,
        typer.Option(
            envvar="MLKATA_GRADEBOOK",
            exists=True,
            dir_okay=False,
            help="A Canvas export or Moodle worksheet. A copy with the scores is saved beside it.",
        ),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(envvar="MLKATA_COLUMN", help="The gradebook's column to fill in."),
    ] = None,
    feedback: Annotated[
        Path | None,
        typer.Option(
            envvar="MLKATA_FEEDBACK", file_okay=False, help="A folder for one page per student."
        ),
    ] = None,
    points: Annotated[
        list[str] | None,
        typer.Option(
            envvar="MLKATA_POINTS",
            metavar="[SLUG=]N",
            help="What every problem is worth, or one of them. May be repeated.",
        ),
    ] = None,
    without_written: Annotated[
        bool,
        typer.Option(
            "--without-written",
            envvar="MLKATA_WITHOUT_WRITTEN",
            help="Fill in the gradebook from the code alone, though there are written parts.",
        ),
    ] = False,
    locate: Annotated[
        bool,
        typer.Option(
            "--locate",
            envvar="MLKATA_LOCATE",
            help="Find the faulty line of each wrong answer, and a fix. Up to 3 s for each.",
        ),
    ] = False,
    feedback_fixes: Annotated[
        bool,
        typer.Option(
            "--feedback-fixes",
            envvar="MLKATA_FEEDBACK_FIXES",
            help="Show students their faulty lines and fixes, in the pages of --feedback.",
        ),
    ] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    database_url: DatabaseUrl = None,
    allow_package: AllowedPackages = None,
) -> None:
    """Grade files, folders and zips. Exits 0 if all passed, 1 if not, 2 if it could not grade."""
    from mlkata_sandbox.api import SandboxError, open_sandbox

    if gradebook and not problem:
        fail("--gradebook needs --problem, which says what the assignment is.")
    if feedback_fixes and not feedback:
        fail("--feedback-fixes needs --feedback, which says where the pages go.")
    options = GradeOptions(
        paths=paths,
        slugs=list(dict.fromkeys(problem or [])),
        sources=list(map(str, problems)),
        seed=seed,
        data_dir=data_dir,
        database_url=database_url,
        allowed_packages=allow_package or [],
        layout=layout,
        format=report_format,
        points=points or [],
        without_written=without_written,
        gradebook=gradebook,
        column=column,
        feedback=feedback,
        locate=locate,
        feedback_fixes=feedback_fixes,
    )
    try:
        with open_sandbox() as sandbox:
            # The sandbox warms up on another core while these modules load.
            # Starting no BLAS threads takes 8% off the CPU time to grade one file on two cores.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
            with importing():
                from mlkata.cli.grade_run import run

            exit_code = run(options, sandbox)
    except SandboxError as error:
        fail(error)
    raise typer.Exit(exit_code)
