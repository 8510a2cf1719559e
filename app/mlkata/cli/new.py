"""`mlkata new` and `mlkata schema`: what an author starts from."""

from pathlib import Path
from typing import Annotated

import typer

from mlkata.cli.options import fail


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
    from mlkata.authoring.schema import schema_text

    typer.echo(schema_text(), nl=False)
