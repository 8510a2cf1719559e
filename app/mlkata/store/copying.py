"""Copies a whole SQLite database, all of it or none: to a backup, back, or into PostgreSQL."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from sqlalchemy import Connection, delete, exc, func, insert, select

from mlkata.store import tables
from mlkata.store.data_dir import check_integrity, connect, database_path, require_database
from mlkata.store.database import open_database
from mlkata.store.errors import StorageError

_ROWS_AT_ONCE = 500
_HOLD_ALONE = ("PRAGMA busy_timeout = 0", "PRAGMA locking_mode = EXCLUSIVE", "BEGIN EXCLUSIVE")
_IN_USE = "The SQLite database is in use. Stop the server first."


def move_to_postgres(data_dir: Path, url: str) -> dict[str, int]:
    """Returns the number of rows in each table. The SQLite file keeps its content."""
    require_database(data_dir)
    check_integrity(database_path(data_dir))
    with closing(open_database(data_dir)) as old, closing(open_database(data_dir, url)) as new:
        return old.read(lambda source: new.write(_copy, _held_alone(source)))


def _held_alone(source: Connection) -> Connection:
    """A server that went on writing to the file would lose that work."""
    try:
        for statement in _HOLD_ALONE:
            source.exec_driver_sql(statement).close()
    except exc.OperationalError:
        raise StorageError(_IN_USE) from None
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
    """Writes a consistent copy, which takes its name only once it is complete and sound."""
    require_database(data_dir)
    file = database_path(data_dir)
    if destination.exists():
        raise StorageError(f"{destination} already exists. Name a new file.")
    try:
        with TemporaryDirectory(dir=destination.parent) as folder:
            partial = Path(folder, destination.name)
            partial.touch(0o600)
            with closing(connect(file)) as source, closing(connect(partial)) as copy:
                source.backup(copy)
            check_integrity(partial, name=file)
            partial.rename(destination)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"The backup could not be written to {destination}: {error}") from None


def restore(backup: Path, data_dir: Path) -> Path | None:
    """Puts a checked copy of a backup in place. Returns the folder that holds what it replaced.

    SQLite would apply the old database's write-ahead log to the new file, so that goes too.
    """
    file = database_path(data_dir)
    try:
        data_dir.mkdir(0o700, parents=True, exist_ok=True)
        _require_unused(file)
        with TemporaryDirectory(dir=data_dir) as folder:
            partial = Path(folder, file.name)
            for source in _with_logs(backup):
                copy = Path(f"{partial}{source.name.removeprefix(backup.name)}")
                copy.touch(0o600)
                shutil.copyfile(source, copy)
            check_integrity(partial, name=backup)
            _require_ours(partial, name=backup)
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            kept = _set_aside(file)
            partial.rename(file)
    except OSError as error:
        raise StorageError(f"{backup} could not be restored: {error}") from None
    return kept


def _with_logs(file: Path) -> list[Path]:
    """Those of a database's files that exist. Its own comes last."""
    files = (Path(f"{file}{ending}") for ending in ("-wal", "-shm", "-journal", ""))
    return [each for each in files if each.exists()]


def _require_unused(file: Path) -> None:
    try:
        with closing(connect(file)) as connection:
            connection.executescript(";".join(_HOLD_ALONE))
    except sqlite3.DatabaseError as error:  # A missing or corrupt file is what a restore is for.
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise StorageError(_IN_USE) from None


def _require_ours(file: Path, name: Path) -> None:
    try:
        with closing(connect(file)) as connection:
            connection.execute("SELECT seed FROM installation")
    except sqlite3.OperationalError:
        raise StorageError(f"{name} is not a backup of an mlkata database.") from None


def _set_aside(file: Path) -> Path | None:
    old = _with_logs(file)
    if not old:
        return None
    folder = Path(mkdtemp(prefix=f"replaced-{date.today()}-", dir=file.parent))
    for each in old:
        each.rename(folder / each.name)
    return folder
