"""The `mlkata` command. Each command imports what it needs when it runs, to start quickly."""

import typer

from app.cli import backup, check, grade, keys, serve

cli = typer.Typer(
    help="Learn machine learning by writing it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
cli.command()(serve.serve)
cli.add_typer(keys.commands, name="keys")
cli.command()(grade.grade)
cli.command()(check.check)
cli.command()(backup.backup)


def main() -> None:
    cli()
