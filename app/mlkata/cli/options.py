"""Options that several commands share. Each is also an environment variable."""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer
from platformdirs import user_data_path

if TYPE_CHECKING:
    from mlkata.store.database import Database

DEFAULT_DATA_DIR = user_data_path("mlkata", appauthor=False)
DEFAULT_PROBLEMS = [Path("bundled")]

_HOST = r"(\[[^\]@/]*\]|[^\[\]:@/?#,]*)(:\d*)?"
# A login, any number of hosts, and then a database and parameters. Each may be left out.
_ADDRESS = re.compile(rf"([^@/?#]*@)?{_HOST}(,{_HOST})*(/[^@?#]*(\?.*)?|\?[^@]*)?")


class LogLevel(StrEnum):
    """The least serious kind of message that is logged."""

    info = "info"
    warning = "warning"
    error = "error"


def _cluster_url(package: str, *schemes: str) -> Callable[[str | None], str | None]:
    """A check that never quotes the URL, which may hold a password."""

    def checked(url: str | None) -> str | None:
        if url and not _is_well_formed(url, schemes):
            raise typer.BadParameter(
                f"expected {schemes[0]}://USER:PASSWORD@HOST:PORT/DATABASE, "
                "with any @ / ? # [ ] in the password percent-encoded"
            )
        if url and not find_spec(package):
            fail(f"{package} is missing. Install mlkata with its extra: pip install '.[cluster]'")
        return url

    return checked


def _is_well_formed(url: str, schemes: tuple[str, ...]) -> bool:
    """A stray `@` or `/` would pass part of the password off as the host, which errors name."""
    scheme, _, address = url.partition("://")
    return scheme in schemes and _ADDRESS.fullmatch(address) is not None


def _installed(packages: list[str] | None) -> list[str] | None:
    for package in packages or ():
        if not (package.isidentifier() and find_spec(package)):
            raise typer.BadParameter(
                f"{package} is not installed. Install it beside mlkata, "
                "and give the name by which it is imported."
            )
    return packages


DataDir = Annotated[
    Path,
    typer.Option(
        "--data-dir", envvar="MLKATA_DATA_DIR", file_okay=False, help="Where the database is kept."
    ),
]
DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database-url",
        envvar="MLKATA_DATABASE_URL",
        callback=_cluster_url("psycopg", "postgresql", "postgres", "postgresql+psycopg"),
        help="A PostgreSQL database, in place of the data directory's.",
    ),
]
BrokerUrl = Annotated[
    str | None,
    typer.Option(
        "--broker-url",
        envvar="MLKATA_BROKER_URL",
        callback=_cluster_url("celery", "redis", "rediss", "unix"),
        help="The Redis through which servers send code to `mlkata worker`.",
    ),
]
Problems = Annotated[
    list[Path],
    typer.Option(
        "--problems",
        envvar="MLKATA_PROBLEMS",
        help="A folder of problems in place of the bundled set, which is called `bundled`. "
        "May be repeated.",
    ),
]
AllowedPackages = Annotated[
    list[str] | None,
    typer.Option(
        "--allow-package",
        envvar="MLKATA_ALLOW_PACKAGE",
        callback=_installed,
        help="Another installed package that problems may use. NumPy, SciPy, pandas, scikit-learn, "
        "PyTorch and matplotlib need no permission. May be repeated.",
    ),
]
Local = Annotated[
    bool,
    typer.Option(
        "--local",
        envvar="MLKATA_LOCAL",
        help="Run code without the sandbox, as macOS and Windows must. For your own code only.",
    ),
]
Slots = Annotated[
    int | None,
    typer.Option(
        envvar="MLKATA_SLOTS", min=1, help="Jobs run at once.", show_default="suits the machine"
    ),
]
SlowSlots = Annotated[
    int | None,
    typer.Option(
        envvar="MLKATA_SLOW_SLOTS",
        min=1,
        help="Long-running jobs that may go on beside those.",
        show_default="suits the machine",
    ),
]
Level = Annotated[
    LogLevel, typer.Option(envvar="MLKATA_LOG_LEVEL", help="`info` logs every request.")
]


@contextmanager
def importing() -> Iterator[None]:
    """Keeps what is imported inside the block from the garbage collector, then and afterwards.

    Modules last as long as the process. This takes 9% off the CPU time to grade one file.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def opened_database(data_dir: Path, url: str | None) -> Iterator["Database"]:
    """The database, for a short command. A refusal inside the block ends the command."""
    from mlkata.service.errors import ServiceError
    from mlkata.store.database import open_database
    from mlkata.store.errors import StorageError

    try:
        with closing(open_database(data_dir, url)) as database:
            yield database
    except (ServiceError, StorageError) as error:
        fail(error)


def fail(reason: object) -> NoReturn:
    """Ends a command that could not do its job."""
    typer.echo(f"Error: {reason}", err=True)
    raise typer.Exit(2)
