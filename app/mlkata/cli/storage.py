"""The commands that copy the database: `mlkata backup`, `restore` and `move`."""

from pathlib import Path
from typing import Annotated

import typer

from mlkata.cli.options import DEFAULT_DATA_DIR, DatabaseUrl, DataDir, fail
from mlkata.store.errors import StorageError


def backup(
    destination: Annotated[Path, typer.Argument(help="The file to write, which must be new.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    database_url: DatabaseUrl = None,
) -> None:
    """Copy the SQLite database to one file. This is safe while the server runs."""
    from mlkata.store.copying import back_up

    if database_url:
        fail(
            "The data is in PostgreSQL, which has its own tool for this:\n"
            f'  pg_dump --format=custom --file={destination} "$MLKATA_DATABASE_URL"'
        )
    try:
        back_up(data_dir, destination)
    except StorageError as error:
        fail(error)
    typer.echo(f"The backup is in {destination}.")


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The backup.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    database_url: DatabaseUrl = None,
) -> None:
    """Put a backup in place of the SQLite database, which is kept aside. Stop the server first."""
    from mlkata.store import copying

    if database_url:
        fail(
            "The data is in PostgreSQL, which has its own tool for this:\n"
            f'  pg_restore --no-owner --dbname="$MLKATA_DATABASE_URL" {file}'
        )
    try:
        kept = copying.restore(file, data_dir)
    except StorageError as error:
        fail(f"{error} Nothing was restored.")
    typer.echo(f"The database in {data_dir} is now that of {file}.")
    if kept:
        typer.echo(f"The one that it replaced is in {kept}.")


def move(database_url: DatabaseUrl, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    """Copy the data directory's database into an empty PostgreSQL one. Stop the server first."""
    from mlkata.store.copying import move_to_postgres

    try:
        counts = move_to_postgres(data_dir, str(database_url))
    except StorageError as error:
        fail(f"{error} Nothing was moved.")
    for table, count in counts.items():
        typer.echo(f"{count:>12,}  {table}")
    typer.echo("Everything is in PostgreSQL. Start the server with the same MLKATA_DATABASE_URL.")
