"""The data directory's SQLite file, used without SQLAlchemy, which is slow to import."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mlkata.store.errors import StorageError

BUSY_SECONDS = 10


def database_path(data_dir: Path) -> Path:
    return data_dir / "mlkata.sqlite3"


def require_database(data_dir: Path) -> None:
    if not database_path(data_dir).exists():
        raise StorageError(f"There is no database in {data_dir}.")


def read_seed(data_dir: Path, url: str | None = None) -> int:
    """The secret seed of the hidden tests. The first use creates the database.

    Reading it without SQLAlchemy takes 18% off the CPU time of `mlkata grade` on one file.
    """
    if not url:
        with suppress(sqlite3.Error), closing(_connect(data_dir)) as connection:
            for (seed,) in connection.execute("SELECT seed FROM installation"):
                return int(seed)

    from mlkata.store.database import open_database

    with closing(open_database(data_dir, url)) as database:
        return database.installation.seed


def back_up(data_dir: Path, destination: Path) -> None:
    """Writes a consistent copy, which takes its name only once it is complete."""
    require_database(data_dir)
    if destination.exists():
        raise StorageError(f"{destination} already exists. Name a new file.")
    try:
        with TemporaryDirectory(dir=destination.parent) as folder:
            partial = Path(folder, destination.name)
            partial.touch(0o600)
            with closing(_connect(data_dir)) as source, closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
            partial.rename(destination)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"The backup could not be written to {destination}: {error}") from None


def _connect(data_dir: Path) -> sqlite3.Connection:
    address = database_path(data_dir).absolute().as_uri() + "?mode=rw"
    return sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS)
