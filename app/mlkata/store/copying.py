"""Copies a whole SQLite database, all of it or none: to a backup, or into PostgreSQL."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, exc, func, insert, select

from mlkata.store import tables
from mlkata.store.data_dir import connect, database_path, require_database
from mlkata.store.database import open_database
from mlkata.store.errors import StorageError

_ROWS_AT_ONCE = 500


def move_to_postgres(data_dir: Path, url: str) -> dict[str, int]:
    """Returns the number of rows in each table. The SQLite file keeps its content."""
    require_database(data_dir)
    with closing(open_database(data_dir)) as old, closing(open_database(data_dir, url)) as new:
        return old.read(lambda source: new.write(_copy, _held_alone(source)))


def _held_alone(source: Connection) -> Connection:
    """A server that went on writing to the file would lose that work."""
    try:
        for statement in "PRAGMA busy_timeout = 0", "PRAGMA locking_mode = EXCLUSIVE":
            source.exec_driver_sql(statement).close()
        source.exec_driver_sql("BEGIN EXCLUSIVE")
    except exc.OperationalError:
        raise StorageError("The SQLite database is in use. Stop the server first.") from None
    return source


def _copy(target: Connection, source: Connection) -> dict[str, int]:
    # The migration gave the target secrets of its own, but cookies and verdicts need the old ones.
    target.execute(delete(tables.installation))
    counts = {}
    for table in tables.metadata.sorted_tables:
        if target.execute(select(table).limit(1)).first():
            raise StorageError(f"The PostgreSQL database is not empty: `{table}` has rows.")
        for rows in source.execute(select(table)).partitions(_ROWS_AT_ONCE):
            target.execute(insert(table), [row._asdict() for row in rows])
        if (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            target.execute(select(func.setval(sequence, func.max(serial))))
        counts[table.name] = target.execute(select(func.count()).select_from(table)).scalar_one()
    return counts


def back_up(data_dir: Path, destination: Path) -> None:
    """Writes a consistent copy, which takes its name only once it is complete."""
    require_database(data_dir)
    if destination.exists():
        raise StorageError(f"{destination} already exists. Name a new file.")
    try:
        with TemporaryDirectory(dir=destination.parent) as folder:
            partial = Path(folder, destination.name)
            partial.touch(0o600)
            with (
                closing(connect(database_path(data_dir))) as source,
                closing(sqlite3.connect(partial)) as copy,
            ):
                source.backup(copy)
            partial.rename(destination)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"The backup could not be written to {destination}: {error}") from None
