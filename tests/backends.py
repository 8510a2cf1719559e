"""Real PostgreSQL, Redis and `mlkata worker` processes, on free loopback ports."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import pytest

from tests.servers import MLKATA, PATIENCE_SECONDS, eventually
from tests.support import require_program

psycopg = pytest.importorskip("psycopg", reason="the cluster extra is not installed")
redis = pytest.importorskip("redis", reason="the cluster extra is not installed")


class Daemon(AbstractContextManager):
    """A process with a folder of its own, which lasts through restarts."""

    user = None
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp())
        self.password = secrets.token_hex(8)
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]

    def start(self):
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, user=self.user, stdout=log, stderr=log
            )
        eventually(lambda: self.process.poll() is not None or self.is_ready())
        assert self.process.poll() is None, self.log()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def log(self):
        return (self.folder / "log").read_text()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Daemon):
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    stop_signal = signal.SIGQUIT  # No checkpoint, so the next start is a recovery from a crash.

    def __init__(self):
        folders = [*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]]
        initdb = Path(require_program("initdb", os.pathsep.join(folders)))
        super().__init__()
        self._program = initdb.with_name("postgres")
        (self.folder / "password").write_text(self.password)
        options = "--no-sync --no-locale -E UTF8 -U mlkata -A scram-sha-256 --pwfile password data"
        subprocess.check_output([initdb, *options.split()], cwd=self.folder, user=self.user)

    def command(self):
        return [
            self._program,
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            self.folder,
        ]

    def is_ready(self):
        with suppress(psycopg.OperationalError):
            return sql(self._url("postgres"), "SELECT 1")

    def new_database(self):
        """Returns its URL."""
        name = f"test_{secrets.token_hex(4)}"
        sql(self._url("postgres"), f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://mlkata:{self.password}@127.0.0.1:{self.port}/{name}"


class Redis(Daemon):
    """It saves nothing, so a restart loses every message."""

    def __init__(self):
        self._program = require_program("redis-server")
        super().__init__()
        self.url = f"redis://:{self.password}@127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def command(self):
        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {self.password} --save"
        return [self._program, *options.split(), "", "--unixsocket", self.folder / "redis.sock"]

    def is_ready(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()


class Worker(Daemon):
    """It is told the broker's address and nothing else."""

    def __init__(self, broker, *options):
        super().__init__()
        self._broker, self._options = broker, options

    def command(self):
        self._others = self._consumers()
        return [*MLKATA, "worker", "--broker-url", self._broker.url, *map(str, self._options)]

    def is_ready(self):
        return self._consumers() - self._others

    def _consumers(self):
        return {each["id"] for each in self._broker.client.client_list() if each["cmd"] == "brpop"}


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None
