"""The commands that copy the database: `mlkata backup` and `mlkata move`."""

from pathlib import Path
from typing import Annotated

import typer

from mlkata.cli.options import DEFAULT_DATA_DIR, DatabaseUrl, DataDir, fail


def backup(
    destination: Annotated[Path, typer.Argument(help="The file to write, which must be new.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
    database_url: DatabaseUrl = None,
) -> None:
    """Copy the SQLite database to one file. This is safe while the server runs."""
    from mlkata.store.copying import back_up
    from mlkata.store.errors import StorageError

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


def move(database_url: DatabaseUrl, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    """Copy the data directory's database into an empty PostgreSQL one. Stop the server first."""
    from mlkata.store.copying import move_to_postgres
    from mlkata.store.errors import StorageError

    try:
        counts = move_to_postgres(data_dir, str(database_url))
    except StorageError as error:
        fail(f"{error} Nothing was moved.")
    for table, count in counts.items():
        typer.echo(f"{count:>12,}  {table}")
    typer.echo("Everything is in PostgreSQL. Start the server with the same MLKATA_DATABASE_URL.")
