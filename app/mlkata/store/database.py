"""Connections, durable transactions and migrations."""

import shutil
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, exc, inspect, select, text

from mlkata.limits import MIB
from mlkata.store import engines, tables
from mlkata.store.errors import StorageError

DISK_FAILURE_SECONDS = 10
TRIES = 5  # A write that lost a deadlock can go on to clash with the rows that the winner adds.

Arguments = ParamSpec("Arguments")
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
        self._disk_failing_until = 0.0
        if self.read(_revision) != tables.REVISION:
            self.write(_migrate)
        self.installation = self.read(_installation)

    def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Calls `query(connection, *arguments)`."""
        with self._connect() as connection:
            return query(connection, *arguments, **keywords)

    def write(
        self,
        work: Callable[Concatenate[Connection, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Calls `work(connection, *arguments)`, and returns once all of it is on disk.

        Writes that arrive during a commit share the next one. If that fails each is tried alone,
        so `work` may be called again and must change nothing outside the database.
        """
        outcome: Future[Result] = Future()
        self._waiting.append((lambda connection: work(connection, *arguments, **keywords), outcome))
        with self._writing:
            if not outcome.done():
                self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        return outcome.result()

    def is_healthy(self) -> bool:
        """A full disk can still be read, so its room and the latest writes count as well."""
        try:
            return (
                time.monotonic() > self._disk_failing_until
                and self._has_room()
                and self.read(_installation) == self.installation
            )
        except (StorageError, OSError):
            return False

    def close(self) -> None:
        self._engine.dispose()

    def _has_room(self) -> bool:
        folder = Path(str(self._engine.url.database)).parent
        return self._engine.name != "sqlite" or shutil.disk_usage(folder).free > MIB

    def _commit(self, group: list[_Write], tries: int = TRIES) -> None:
        try:
            with self._connect() as connection:
                engines.begin_writing(connection)
                results = [work(connection) for work, _ in group]
                connection.commit()
        except Exception as error:
            if len(group) > 1 or (tries > 1 and engines.is_conflict(error)):
                for write in group:
                    self._commit([write], tries - 1)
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
        except exc.IntegrityError:
            raise
        except exc.TimeoutError:
            raise StorageError("The database cannot be used: it is overloaded.") from None
        except exc.DBAPIError as error:
            if engines.is_disk_failure(error):
                self._disk_failing_until = time.monotonic() + DISK_FAILURE_SECONDS
            cause = engines.cause_of(error)
            raise StorageError(f"The database cannot be used: {cause}.") from error


def open_database(data_dir: Path, url: str | None = None) -> Database:
    """PostgreSQL when there is a URL, and otherwise the data directory's SQLite file."""
    return Database(engines.postgres_engine(url) if url else engines.sqlite_engine(data_dir))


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

    engines.lock_for_migration(connection)
    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "mlkata.store:migrations")
    try:
        command.upgrade(settings, "head")
    except util.CommandError as error:
        raise StorageError(f"The database was made by a newer mlkata. {error}.") from None
