"""Options that several commands share. Each is also an environment variable."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer
from platformdirs import user_data_path

DEFAULT_DATA_DIR = user_data_path("mlkata", appauthor=False)
DEFAULT_PROBLEMS = [Path("bundled")]

DataDir = Annotated[
    Path,
    typer.Option(
        "--data-dir", envvar="MLKATA_DATA_DIR", file_okay=False, help="Where the database is kept."
    ),
]
Problems = Annotated[
    list[Path],
    typer.Option(
        "--problems",
        envvar="MLKATA_PROBLEMS",
        help="A folder of problems in place of the bundled set, which is called `bundled`. "
        "May be repeated.",
    ),
]
AllowedPackages = Annotated[
    list[str] | None,
    typer.Option(
        "--allow-package",
        envvar="MLKATA_ALLOW_PACKAGE",
        help="An installed package that problems may use besides NumPy and SciPy. May be repeated.",
    ),
]
Local = Annotated[
    bool,
    typer.Option(
        "--local",
        envvar="MLKATA_LOCAL",
        help="Run code without the sandbox, as macOS and Windows must. For your own code only.",
    ),
]


def fail(reason: object) -> NoReturn:
    """Ends a command that could not do its job."""
    typer.echo(f"Error: {reason}", err=True)
    raise typer.Exit(2)
