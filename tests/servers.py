"""A real `mlkata serve` on a free loopback port."""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path

import httpx

from mlkata.service.identity.keys import Keys
from mlkata.store.database import open_database

MLKATA = [sys.executable, "-m", "mlkata"]
PATIENCE_SECONDS = 60


class Server:
    def __init__(self, data_dir, options, log_path, popen):
        self.data_dir = Path(data_dir)
        self.port = 0
        self._options, self._log_path, self._popen = options, log_path, popen
        self._clients = []

    def start(self):
        """Listens on the same port as before, if it has run before."""
        arguments = ["serve", "--port", self.port, "--data-dir", self.data_dir, *self._options]
        with self._log_path.open("ab") as log:
            self.process = subprocess.Popen(
                [*MLKATA, *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                **self._popen,
            )
        with self.process.stdout as printed:
            for line in printed:
                if found := re.match(r"Serving at (\S+:(\d+))/(?:\?token=(\S+))?", line):
                    self.url, self.port, self.token = found[1], int(found[2]), found[3]
                    return
        self.process.wait()
        raise RuntimeError(f"The server did not start:\n{self.log()}")

    def stop(self):
        """Sends SIGTERM, and returns the exit code."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def client(self, key=None, **options):
        """A client with its own cookies, which makes it a learner of its own."""
        client = httpx.Client(
            base_url=self.url, timeout=PATIENCE_SECONDS, verify=False, trust_env=False, **options
        )
        if key:
            client.headers["Authorization"] = f"Bearer {key}"
        self._clients.append(client)
        return client

    def create_key(self, name="tests"):
        url = dict(pairwise(self._options)).get("--database-url")
        with closing(open_database(self.data_dir, url)) as database:
            return Keys(database).create(name)

    def jobs(self, instructor, state):
        metrics = instructor.get("/metrics").text
        return float(metrics.split(f'mlkata_jobs{{state="{state}"}}')[1].split()[0])

    def log(self):
        return self._log_path.read_text()

    def events(self):
        return [json.loads(line) for line in self.log().splitlines()]

    def close(self):
        for client in self._clients:
            client.close()
        self.stop()


@contextmanager
def serve(data_dir, *options, **popen):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(data_dir, options, Path(folder, "server.log"), popen)
        server.start()
        with closing(server):
            yield server


def mlkata(*arguments, **options):
    """Runs a command to its end."""
    command = [*MLKATA, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, **options
    )


def children(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for file in files for child in file.read_text().split()]


def eventually(condition, seconds=PATIENCE_SECONDS):
    """Waits until `condition()` is true, and returns what it gave."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value
