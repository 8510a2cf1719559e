"""Every form of URL that the client libraries take will do."""

from contextlib import closing
from urllib.parse import quote

import pytest
from typer.testing import CliRunner

from mlkata.cli.main import cli
from mlkata.service.jobs.broker import Broker, RemoteExecutor
from tests.backends import Worker
from tests.problem_making import mse_problem
from tests.servers import eventually


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://{login}@127.0.0.1:{port},127.0.0.1:{port}/{name}?target_session_attrs=primary",
        "postgresql://{login}@/{name}?host={folder}&port={port}&application_name=me@school",
        "postgres://{login}@{encoded_folder}:{port}/{name}",
        "postgresql+psycopg://{login}@127.0.0.1:{port}/{name}",
    ],
)
def test_postgres_urls(postgres, database_url, form):
    url = form.format(
        login=f"mlkata:{postgres.password}",
        port=postgres.port,
        name=database_url.rpartition("/")[2],
        folder=postgres.folder,
        encoded_folder=quote(str(postgres.folder), safe=""),
    )
    CliRunner().invoke(cli, ["keys", "create", "course", "--database-url", url])
    assert "course" in CliRunner().invoke(cli, ["keys", "list", "--database-url", url]).stdout


@pytest.mark.parametrize(
    "form",
    [
        "redis://127.0.0.1:{port}?db=2&password={password}&socket_timeout=1&health_check_interval=9",
        "unix://:{password}@{folder}/redis.sock?db=3",
    ],
)
def test_redis_urls(broker, form):
    broker.url = form.format(port=broker.port, password=broker.password, folder=broker.folder)
    with Worker(broker), closing(Broker(broker.url)) as connection:
        eventually(connection.has_workers)
        assert RemoteExecutor(connection).examples(mse_problem())
