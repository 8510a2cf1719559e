"""The commands for authors: `mlkata new`, `mlkata schema` and `mlkata check`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mlkata.cli.options import DEFAULT_PROBLEMS, AllowedPackages, Local, fail


def new(
    slug: Annotated[str, typer.Argument(help="The problem's name, such as huber-loss.")],
) -> None:
    """Write SLUG.yaml, a commented problem to edit, in the current folder."""
    from mlkata.authoring.scaffold import ScaffoldError, write_new_problem

    try:
        path = write_new_problem(slug, Path())
    except (ScaffoldError, OSError) as error:
        fail(error)
    typer.echo(f"Wrote {path}. Edit it, then run `mlkata check {path}`.")


def schema() -> None:
    """Print the JSON Schema of problem files, for editors."""
    from mlkata.authoring.scaffold import schema_text

    typer.echo(schema_text(), nl=False)


if TYPE_CHECKING:
    from mlkata.authoring.checking import FileReport


def check(
    paths: Annotated[
        list[str] | None,
        typer.Argument(help="Problem files or folders. The default is the bundled set."),
    ] = None,
    strict: Annotated[
        bool,
        typer.Option(
            "--strict", envvar="MLKATA_STRICT", help="Fail on warnings, such as surviving mutants."
        ),
    ] = False,
    local: Local = False,
    allow_package: AllowedPackages = None,
) -> None:
    """Prove problems sound. Exits 0 if all are, 1 if not, 2 if it could not check."""
    from mlkata_sandbox.api import SandboxError, open_sandbox

    if not paths:
        typer.echo("No path was given, so this checks the bundled problems.", err=True)
    try:
        with open_sandbox(local=local) as sandbox:
            # The sandbox warms up on another core while these modules load.
            from mlkata.authoring.checking import check_sources
            from mlkata.grading.grader import Grader

            sandbox.prove()
            reports = check_sources(paths or DEFAULT_PROBLEMS, Grader(sandbox, allow_package or ()))
            endings = Counter(_announce(report, strict=strict) for report in reports)
    except (SandboxError, OSError) as error:
        fail(error)
    typer.echo(f"{endings['ok']} of {endings['ok'] + endings['FAILED']} passed.")
    if endings["absent"]:
        typer.echo(f"{endings['absent']} could not be checked, for want of a library.")
    if endings["FAILED"]:
        raise typer.Exit(1)
    # The bundled set is sound without its extras. An author's own problems are yet to be proved.
    raise typer.Exit(2 if endings["absent"] and paths and paths != ["bundled"] else 0)


def _announce(report: "FileReport", *, strict: bool) -> str:
    """Prints the report, and returns the word that heads it."""
    ending, colour = "ok", "green"
    if report.errors or (strict and report.warnings):
        ending, colour = "FAILED", "red"
    elif report.not_run:
        ending, colour = "absent", "yellow"
    typer.echo(f"{typer.style(f'{ending:6}', fg=colour)}  {report.path}")
    if report.not_run:
        typer.echo(f"  {report.not_run}")
    for label, defects in ("error", report.errors), ("warning", report.warnings):
        for defect in defects:
            typer.echo(f"  {label}: {defect}".replace("\n", "\n      "))
    return ending
