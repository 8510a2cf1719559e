"""Connections, durable transactions and migrations."""

import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, inspect, select, text

from app.store import tables
from app.store.data_dir import BUSY_SECONDS, database_path
from app.store.errors import StorageError

Result = TypeVar("Result")
_Write = tuple[Callable[[Connection], Any], Future[Any]]


class Installation(NamedTuple):
    """Secrets that are made once and shared by every process on the database."""

    seed: int
    cookie_secret: str


class Database:
    """Blocking and thread-safe. Opening it brings the tables up to date."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._waiting: deque[_Write] = deque()
        self._writing = threading.Lock()
        if self.read(_revision) != tables.REVISION:
            self.write(_migrate)
        self.installation = self.read(_installation)

    def read(self, query: Callable[..., Result], *arguments: object) -> Result:
        """Calls `query(connection, *arguments)`."""
        with self._connect() as connection:
            return query(connection, *arguments)

    def write(self, work: Callable[..., Result], *arguments: object) -> Result:
        """Calls `work(connection, *arguments)`, and returns once all of it is on disk.

        Writes that arrive during a commit share the next one. If that fails each is tried alone,
        so `work` may be called again and must change nothing outside the database.
        """
        outcome: Future[Result] = Future()
        self._waiting.append((lambda connection: work(connection, *arguments), outcome))
        with self._writing:
            if not outcome.done():
                self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        return outcome.result()

    def is_healthy(self) -> bool:
        try:
            return self.read(_installation) == self.installation
        except StorageError:
            return False

    def close(self) -> None:
        self._engine.dispose()

    def _commit(self, group: list[_Write], *, is_retry: bool = False) -> None:
        try:
            with self._connect() as connection:
                if connection.dialect.name == "sqlite":
                    # Takes the write lock before the first read, as FOR UPDATE does elsewhere.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                results = [work(connection) for work, _ in group]
                connection.commit()
        except Exception as error:
            # Another replica may have inserted a row first, which a second try will find.
            if not is_retry and (len(group) > 1 or isinstance(error, exc.IntegrityError)):
                for write in group:
                    self._commit([write], is_retry=True)
            else:
                group[0][1].set_exception(error)
        else:
            for (_, outcome), result in zip(group, results, strict=True):
                outcome.set_result(result)

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except exc.DBAPIError as error:
            raise StorageError(f"The database cannot be used: {error.orig}.") from error


def open_database(data_dir: Path) -> Database:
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
    return Database(engine)


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )


def _installation(connection: Connection) -> Installation:
    query = select(tables.installation.c.seed, tables.installation.c.cookie_secret)
    return Installation(*connection.execute(query).one())


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def _migrate(connection: Connection) -> None:
    # Alembic is slow to import, and most starts have no use for it.
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "app.store:migrations")
    try:
        command.upgrade(settings, "head")
    except util.CommandError as error:
        raise StorageError(f"The database was made by a newer mlkata. {error}.") from None
