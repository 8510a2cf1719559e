"""`mlkata move`."""

import typer

from mlkata.cli.options import DEFAULT_DATA_DIR, DatabaseUrl, DataDir, fail


def move(database_url: DatabaseUrl, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    """Copy the data directory's database into an empty PostgreSQL one. Stop the server first."""
    from mlkata.store.errors import StorageError
    from mlkata.store.moving import move_to_postgres

    try:
        counts = move_to_postgres(data_dir, str(database_url))
    except StorageError as error:
        fail(f"{error} Nothing was moved.")
    for table, count in counts.items():
        typer.echo(f"{count:>12,}  {table}")
    typer.echo("Everything is in PostgreSQL. Start the server with the same MLKATA_DATABASE_URL.")
