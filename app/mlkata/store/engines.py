"""What differs between SQLite and PostgreSQL: connecting, locking and the wording of errors."""

import sqlite3
import time
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc

from mlkata.store.data_dir import BUSY_SECONDS, database_path
from mlkata.store.errors import StorageError

CONNECTIONS = 10

_DURABLE = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
_DEADLOCK = "40P01"
_SQLITE_DISK_FAILURES = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CORRUPT", "SQLITE_NOTADB")
_POSTGRES_DISK_FAILURES = ("53100", "XX001", "XX002")  # Full, corrupt data, a corrupt index.
_MIGRATION_LOCK = int.from_bytes(b"mlkata")
# A database that has vanished is noticed in seconds. The URL can override each of these.
_POSTGRES_SETTINGS = {
    "application_name": "mlkata",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "5",
    "tcp_user_timeout": "10000",
}


def sqlite_engine(data_dir: Path) -> Engine:
    path = database_path(data_dir)
    try:
        data_dir.mkdir(0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
    except OSError as error:
        raise StorageError(f"{data_dir} cannot hold the database: {error.strerror}.") from None
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": BUSY_SECONDS},
        max_overflow=-1,
        pool_use_lifo=True,  # The connection used last has the warmest page cache.
        hide_parameters=True,
    )
    event.listen(engine, "connect", _make_durable)
    return engine


def postgres_engine(url: str) -> Engine:
    """Connects at once, so that the operator is told the whole cause of a failure."""
    from psycopg import ProgrammingError, conninfo

    try:  # The driver reads the URL, so every form that libpq knows will do.
        given = conninfo.conninfo_to_dict(url.replace("postgresql+psycopg://", "postgresql://", 1))
    except ProgrammingError:  # Its message may quote the password.
        raise StorageError(
            "The PostgreSQL URL has an unknown parameter, or a `%` that is not percent-encoded."
        ) from None
    engine = create_engine(
        "postgresql+psycopg://",
        connect_args={**_POSTGRES_SETTINGS, **given},
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=BUSY_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )
    try:
        engine.connect().close()
    except exc.DBAPIError as error:
        raise StorageError(f"Cannot connect to PostgreSQL: {error.orig}".strip()) from None
    return engine


def begin_writing(connection: Connection) -> None:
    """SQLite takes its write lock before the first read, as FOR UPDATE does on PostgreSQL."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def lock_for_migration(connection: Connection) -> None:
    """Replicas that start together take turns. On SQLite, every write does."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")


def cause_of(error: exc.DBAPIError) -> str:
    """Learners may read this, and the text of a failed connection names the host and the user."""
    is_postgres = not isinstance(error.orig, sqlite3.Error)
    if is_postgres and isinstance(error, exc.OperationalError) and not _sqlstate(error):
        return "it does not answer"
    return str(error.orig).partition("\n")[0]


def is_conflict(error: Exception) -> bool:
    """Another replica came first, and a later try will find its work done."""
    return isinstance(error, exc.IntegrityError) or _sqlstate(error.__cause__) == _DEADLOCK


def is_disk_failure(error: exc.DBAPIError) -> bool:
    name = getattr(error.orig, "sqlite_errorname", "")
    return name.startswith(_SQLITE_DISK_FAILURES) or _sqlstate(error) in _POSTGRES_DISK_FAILURES


def _sqlstate(error: BaseException | None) -> str | None:
    return getattr(error.orig, "sqlstate", None) if isinstance(error, exc.DBAPIError) else None


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    # When processes create the database together, SQLite refuses the switch instead of waiting.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.executescript(_DURABLE)
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
