"""The `mlkata` command. Each command imports what it needs when it runs, to start quickly."""

from typing import Annotated

import typer

from mlkata.cli import authoring, doctor, grade, keys, lti, serve, storage, worker

cli = typer.Typer(
    help="Learn machine learning by writing it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
cli.command()(serve.serve)
cli.add_typer(keys.commands, name="keys")
cli.add_typer(lti.commands, name="lti")
cli.command()(grade.grade)
cli.command()(authoring.check)
cli.command()(authoring.new)
cli.command()(authoring.schema)
cli.command()(storage.backup)
cli.command()(storage.restore)
cli.command()(worker.worker)
cli.command()(storage.move)
cli.command()(doctor.doctor)


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        typer.echo(f"mlkata {version('mlkata')}")
        raise typer.Exit


@cli.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """The options that come before any command."""


def main() -> None:
    cli(prog_name="mlkata")
