"""`mlkata keys`: the API keys that instructors and their scripts use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mlkata.cli.options import DEFAULT_DATA_DIR, DatabaseUrl, DataDir, opened_database

if TYPE_CHECKING:
    from mlkata.service.identity.keys import Keys

commands = typer.Typer(help="Create, list and revoke API keys.", no_args_is_help=True)

KeyName = Annotated[str, typer.Argument(help="Who or what uses the key.")]


@commands.command()
def create(
    name: KeyName, data_dir: DataDir = DEFAULT_DATA_DIR, database_url: DatabaseUrl = None
) -> None:
    """Print a new key. Only its hash is stored, so it cannot be shown again."""
    with _keys(data_dir, database_url) as keys:
        typer.echo(keys.create(name))


@commands.command("list")
def list_keys(data_dir: DataDir = DEFAULT_DATA_DIR, database_url: DatabaseUrl = None) -> None:
    """List the keys by name."""
    with _keys(data_dir, database_url) as keys:
        for key in keys.listed():
            state = f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else "active"
            typer.echo(f"{key.name}\tcreated {key.created_at:%Y-%m-%d}\t{state}")


@commands.command()
def revoke(
    name: KeyName, data_dir: DataDir = DEFAULT_DATA_DIR, database_url: DatabaseUrl = None
) -> None:
    """Stop a key from working, at once."""
    with _keys(data_dir, database_url) as keys:
        keys.revoke(name)
    typer.echo(f"The key {name!r} is revoked.")


@contextmanager
def _keys(data_dir: Path, database_url: str | None) -> Iterator["Keys"]:
    from mlkata.service.identity.keys import Keys

    with opened_database(data_dir, database_url) as database:
        yield Keys(database)
