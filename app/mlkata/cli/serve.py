"""`mlkata serve`."""

import ipaddress
import re
import secrets
import socket
import sys
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Annotated

import typer

from mlkata.cli.options import (
    DEFAULT_DATA_DIR,
    DEFAULT_PROBLEMS,
    AllowedPackages,
    BrokerUrl,
    DatabaseUrl,
    DataDir,
    Level,
    Local,
    LogLevel,
    Problems,
    Slots,
    SlowSlots,
    fail,
    importing,
)

if TYPE_CHECKING:
    from mlkata.service.jobs.executor import Executor


def _origin(url: str | None) -> str | None:
    if url and not re.fullmatch(r"https?://[^/?#@\s]+/?", url):
        raise typer.BadParameter("give a scheme and a host only, as in https://kata.example.org")
    return url


Host = Annotated[str, typer.Option(envvar="MLKATA_HOST", help="The address to listen on.")]
Port = Annotated[
    int, typer.Option(envvar="MLKATA_PORT", min=0, max=65535, help="0 picks a free port.")
]
RateLimit = Annotated[
    int,
    typer.Option(
        envvar="MLKATA_RATE_LIMIT", min=0, help="Submissions per learner per minute. 0 is off."
    ),
]
Reload = Annotated[
    bool,
    typer.Option(
        "--reload",
        envvar="MLKATA_RELOAD",
        help="For authors: show edits to problem files at once, with their faults.",
    ),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(
        envvar="MLKATA_PUBLIC_URL", callback=_origin, help="The address that a proxy gives out."
    ),
]
TrustedProxies = Annotated[
    str,
    typer.Option(
        envvar="MLKATA_TRUSTED_PROXIES",
        help="Addresses or networks, between commas, whose X-Forwarded headers are believed.",
    ),
]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    problems: Problems = DEFAULT_PROBLEMS,
    rate_limit: RateLimit = 60,
    local: Local = False,
    reload: Reload = False,
    allow_package: AllowedPackages = None,
    public_url: PublicUrl = None,
    trusted_proxies: TrustedProxies = "127.0.0.1,::1",
    slots: Slots = None,
    slow_slots: SlowSlots = None,
    database_url: DatabaseUrl = None,
    broker_url: BrokerUrl = None,
    log_level: Level = LogLevel.info,
) -> None:
    """Serve the pages and the API."""
    from mlkata.service.errors import ServiceError
    from mlkata.store.errors import StorageError
    from mlkata_sandbox.api import SandboxError, open_sandbox

    if local and public_url:
        fail("--local has no sandbox, so it cannot be served through a proxy.")
    if local and broker_url:
        fail("--local runs code on this machine, so it cannot be used with a broker.")
    with ExitStack() as stack:
        listener = stack.enter_context(_bind(host, port, local=local))
        try:
            # The warm parent starts while the slow imports below are read.
            sandbox = None if broker_url else stack.enter_context(open_sandbox(local=local))

            with importing():
                from mlkata.catalog.catalog import Catalog
                from mlkata.service.jobs.capacity import WITH_WORKERS, of_this_machine
                from mlkata.service.jobs.executor import SandboxExecutor
                from mlkata.service.services import Services
                from mlkata.store.database import open_checked_database
                from mlkata.web.app import create_app
                from mlkata.web.logs import log_to_stderr
                from mlkata.web.middleware import SiteSettings
                from mlkata.web.server import run_server

            log_to_stderr(log_level)
            capacity = (of_this_machine() if sandbox else WITH_WORKERS).with_slots(
                slots, slow_slots
            )
            services = Services(
                Catalog(problems, reload=reload),
                stack.enter_context(closing(open_checked_database(data_dir, database_url))),
                SandboxExecutor(sandbox, allow_package or ())
                if sandbox
                else _workers(str(broker_url), stack),
                rate_limit=rate_limit,
                capacity=capacity,
                show_defects=reload,
            )
            site = SiteSettings(
                public_url=public_url, token=secrets.token_urlsafe(24) if local else None
            )
            app = create_app(services, site)
            if sandbox:
                sandbox.prove()
        except (SandboxError, ServiceError, StorageError, FileNotFoundError) as error:
            fail(error)
        listener.listen()
        typer.echo("Data: PostgreSQL" if database_url else f"Data directory: {data_dir.absolute()}")
        typer.echo(f"Sandbox: {sandbox.description if sandbox else 'on the workers'}")
        typer.echo(f"Jobs: {capacity}")
        typer.echo(f"Serving at {_url(listener)}" + (f"?token={site.token}" if site.token else ""))
        if not run_server(app, listener, trusted_proxies):
            fail("The server could not start. The log above gives the cause.")


def _workers(broker_url: str, stack: ExitStack) -> "Executor":
    from mlkata.service.jobs.broker import Broker, RemoteExecutor

    return RemoteExecutor(stack.enter_context(closing(Broker(broker_url))))


def _bind(host: str, port: int, *, local: bool) -> socket.socket:
    """Takes the port before anything slow is done, so that a clash is reported at once."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM
        )[0]
        if local and not ipaddress.ip_address(address[0]).is_loopback:
            fail(f"--local has no sandbox, so it listens on loopback only, and not on {host}.")
        listener = socket.socket(family, kind, protocol)
        if sys.platform != "win32":  # There it would let two servers share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        fail(
            f"Cannot listen on {host} port {port}: {error.strerror}. Try another --host or --port."
        )
    return listener


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
