"""Connections, durable transactions and migrations."""

import asyncio
import logging
import math
import shutil
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, exc, inspect, select, text

from mlkata.limits import MIB
from mlkata.store import engines, tables
from mlkata.store.data_dir import check_integrity, database_path
from mlkata.store.errors import StorageError

DISK_FAILURE_SECONDS = 10
CHECKING_SHARE = 0.01
"""The share of the time that may go into looking for corruption."""
CHECK_WAIT_SECONDS = 1
TRIES = 5  # A write that lost a deadlock can go on to clash with the rows that the winner adds.

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_Write = tuple[Callable[[Connection], Any], Future[Any]]

log = logging.getLogger(__name__)


class Installation(NamedTuple):
    """Secrets that are made once and shared by every process on the database."""

    seed: int
    cookie_secret: str


class _IntegrityWatch:
    """Looks for corruption in a SQLite file whenever it is asked, as far as time allows.

    A small file is read on almost every call; a large one less often, and in the background.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        self._is_sound = True
        self._next_at = 0.0

    def is_sound(self) -> bool:
        if time.monotonic() > self._next_at:
            self._next_at = math.inf
            checking = threading.Thread(target=self._check, daemon=True)
            checking.start()
            checking.join(CHECK_WAIT_SECONDS)
        return self._is_sound

    def _check(self) -> None:
        started = time.monotonic()
        try:
            check_integrity(self._file)
        except StorageError as error:
            log.error("storage failed", extra={"cause": str(error)})
            self._is_sound = False
        else:
            self._is_sound = True
        self._next_at = started + (time.monotonic() - started) / CHECKING_SHARE


class Database:
    """Runs a query function in a transaction, through `read` or `write`.

    Blocking and thread-safe. Opening it brings the tables up to date.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._waiting: deque[_Write] = deque()
        self._writing = threading.Lock()
        self._disk_failing_until = 0.0
        self._file = Path(str(engine.url.database))
        self._integrity = _IntegrityWatch(self._file)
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

    async def look_up(
        self,
        query: Callable[Concatenate[Connection, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """`read` for the event loop, and only for a few rows that an index finds.

        SQLite's readers wait for no writer, so there no thread is used. That gives 9% more
        verdicts a second.
        """
        read = partial(self.read, query, *arguments, **keywords)
        return read() if self._engine.name == "sqlite" else await asyncio.to_thread(read)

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
        future: Future[Result] = Future()
        self._waiting.append((lambda connection: work(connection, *arguments, **keywords), future))
        with self._writing:
            if not future.done():
                self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        return future.result()

    def is_healthy(self) -> bool:
        """A full or corrupt file can mostly still be read, so a query alone would prove little."""
        try:
            return (
                time.monotonic() > self._disk_failing_until
                and self._is_file_well()
                and self.read(_installation) == self.installation
            )
        except (StorageError, OSError):
            return False

    def close(self) -> None:
        self._engine.dispose()

    def _is_file_well(self) -> bool:
        if self._engine.name != "sqlite":
            return True
        return shutil.disk_usage(self._file.parent).free > MIB and self._integrity.is_sound()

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
            for (_, future), result in zip(group, results, strict=True):
                future.set_result(result)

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


def open_checked_database(data_dir: Path, url: str | None) -> Database:
    """Refuses a corrupt SQLite file, before a migration or a server can write to it."""
    if not url and database_path(data_dir).exists():
        check_integrity(database_path(data_dir))
    return open_database(data_dir, url)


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
