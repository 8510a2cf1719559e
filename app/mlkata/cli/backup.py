"""`mlkata backup`."""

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
    from mlkata.store.data_dir import back_up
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
