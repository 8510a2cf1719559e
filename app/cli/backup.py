"""`mlkata backup`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import DEFAULT_DATA_DIR, DataDir, fail


def backup(
    destination: Annotated[Path, typer.Argument(help="The file to write, which must be new.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Copy the database to one file. This is safe while the server runs."""
    from app.store.data_dir import back_up
    from app.store.errors import StorageError

    try:
        back_up(data_dir, destination)
    except StorageError as error:
        fail(error)
    typer.echo(f"The backup is in {destination}.")
