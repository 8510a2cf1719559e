"""`mlkata check`: proves problem files sound."""

from collections.abc import Iterable
from textwrap import indent
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import DEFAULT_PROBLEMS, AllowedPackages, Local, fail

if TYPE_CHECKING:
    from app.authoring.checking import Report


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
    from sandbox.errors import SandboxError
    from sandbox.launch import open_sandbox

    try:
        with open_sandbox(local=local) as sandbox:
            # The sandbox warms up on another core while these modules load.
            from app.authoring.checking import check_files
            from app.catalog.catalog import problem_files
            from app.grading.grader import Grader

            files = problem_files(paths or DEFAULT_PROBLEMS)
            if not files:
                fail(f"There is no .yaml or .yml file in {', '.join(paths or DEFAULT_PROBLEMS)}.")
            sandbox.prove()
            failed = _print(check_files(files, Grader(sandbox, allow_package or ())), strict)
    except (SandboxError, FileNotFoundError) as error:
        fail(error)
    typer.echo(f"{len(files) - failed} of {len(files)} passed.")
    raise typer.Exit(1 if failed else 0)


def _print(reports: Iterable["Report"], strict: bool) -> int:
    """Returns how many failed."""
    failed = 0
    for report in reports:
        if report.errors or (strict and report.warnings):
            failed += 1
            typer.echo(f"{typer.style('FAILED', fg='red')}  {report.path}")
        else:
            typer.echo(f"{typer.style('ok', fg='green')}      {report.path}")
        for label, faults in ("error", report.errors), ("warning", report.warnings):
            for fault in faults:
                first, *details = str(fault).splitlines()
                typer.echo(
                    "\n".join([f"  {label}: {first}", *(indent(d, " " * 6) for d in details)])
                )
    return failed
