"""The `mlkata` command. Each command imports what it needs when it runs, to start quickly."""

import typer

from mlkata.cli import backup, check, doctor, grade, keys, move, new, serve, worker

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
cli.command()(new.new)
cli.command()(new.schema)
cli.command()(backup.backup)
cli.command()(worker.worker)
cli.command()(move.move)
cli.command()(doctor.doctor)


def main() -> None:
    cli(prog_name="mlkata")
