"""Runs the application under uvicorn."""

import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

DRAIN_SECONDS = 25
KEEP_ALIVE_SECONDS = 75  # Longer than a proxy's, so that the proxy is the one to hang up.
OPEN_FILES = 8192
# By default, a verdict would wait up to 5 ms after each of its system calls, whenever another
# thread is running Python for a page, a search or a problem's tests.
SWITCH_SECONDS = 0.0002


def run_server(app: FastAPI, listener: socket.socket, trusted_proxies: str) -> bool:
    """Serves until SIGTERM or Ctrl+C, and then drains. Returns False if it could not start."""
    config = uvicorn.Config(
        app,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=trusted_proxies,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=DRAIN_SECONDS,
    )
    _allow_many_connections()
    sys.setswitchinterval(SWITCH_SECONDS)
    # After draining, uvicorn raises the signal again. That must not skip our own clean-up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = uvicorn.Server(config)
    try:
        server.run([listener])
    except KeyboardInterrupt:
        return True
    return server.started


def _allow_many_connections() -> None:
    """The usual limit of 1,024 descriptors is fewer than a full queue needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))
