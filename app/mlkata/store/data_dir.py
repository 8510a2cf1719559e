"""The data directory's SQLite file, used without SQLAlchemy, which is slow to import."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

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
        with suppress(sqlite3.Error), closing(connect(database_path(data_dir))) as connection:
            for (seed,) in connection.execute("SELECT seed FROM installation"):
                return int(seed)

    from mlkata.store.database import open_database

    with closing(open_database(data_dir, url)) as database:
        return database.installation.seed


def check_integrity(file: Path, name: object = None) -> None:
    """Reads every page and index of a SQLite file, and raises if it is corrupt."""
    try:
        with closing(connect(file)) as connection:
            [(finding,)] = connection.execute("PRAGMA integrity_check(1)")
    except sqlite3.OperationalError as error:
        raise StorageError(f"{name or file} cannot be read: {error}.") from None
    except sqlite3.DatabaseError as error:
        finding = str(error)
    if finding != "ok":
        raise StorageError(
            f"{name or file} is corrupt: {finding.splitlines()[-1]}. "
            "`mlkata restore` puts a sound backup in place."
        )


def connect(file: Path) -> sqlite3.Connection:
    """Opens a file that exists already."""
    return sqlite3.connect(file.absolute().as_uri() + "?mode=rw", uri=True, timeout=BUSY_SECONDS)
