"""The commands, once there is a database URL or a broker."""

import json
import os
import subprocess
import sys
from contextlib import closing

import pytest
import yaml
from sqlalchemy import select

from mlkata.store import tables
from mlkata.store.data_dir import read_seed
from mlkata.store.database import open_database
from tests.backends import sql
from tests.servers import mlkata, serve
from tests.support import ROOT
from tests.web.api.samples import (
    MSE,
    NOT_SQUARED,
    OPTIONS,
    PROBLEMS,
    RIGHT,
    finished,
    start_batch,
    submit,
)


def contents(data_dir, url=None):
    def every_row(connection):
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in tables.metadata.sorted_tables
        }

    with closing(open_database(data_dir, url)) as database:
        return database.read(every_row)


def test_moving_keeps_every_row_and_everyone_carries_on(tmp_path, database_url):
    move = "move", "--data-dir", tmp_path, "--database-url", database_url
    with serve(tmp_path, *OPTIONS) as server:
        learner, key = server.client(), server.create_key()
        first = submit(learner, f"{NOT_SQUARED}# é\0")
        batch_id = start_batch(server.client(key), [{"problem": "mse", "code": RIGHT}] * 3)
        batch = finished(server.client(key), batch_id)
        assert "Stop the server" in mlkata(*move).stderr
    assert mlkata(*move).returncode == 0
    assert contents(tmp_path, database_url) == contents(tmp_path)

    with serve(tmp_path / "unused", *OPTIONS, "--database-url", database_url) as server:
        learner = server.client(cookies=learner.cookies)
        assert learner.get(f"/api/v1/submissions/{first['id']}").json() == first
        assert finished(server.client(key), batch_id) == batch
        assert submit(learner)["passed"]
        assert learner.get(f"{MSE}/progress").json()["attempts"] == 2
    assert sql(database_url, "SELECT max(number) FROM submissions") == [(5,)]


def test_a_move_into_a_database_in_use_changes_nothing(tmp_path, database_url):
    move = "move", "--data-dir", tmp_path, "--database-url", database_url
    assert "no database" in mlkata(*move).stderr
    read_seed(tmp_path)
    mlkata("keys", "create", "course", "--database-url", database_url)
    before = contents(tmp_path, database_url)
    result = mlkata(*move)
    assert (result.returncode, "not empty" in result.stderr) == (2, True)
    assert contents(tmp_path, database_url) == before


def test_keys_grade_and_backup_leave_the_data_directory_alone(tmp_path, database_url):
    variables = {"MLKATA_DATABASE_URL": database_url, "MLKATA_DATA_DIR": str(tmp_path / "data")}

    def run(*arguments):
        return mlkata(*arguments, env=os.environ | variables)

    run("keys", "create", "course")
    assert sql(database_url, "SELECT name FROM api_keys") == [("course",)]
    (tmp_path / "answer.py").write_text(RIGHT)
    graded = run("grade", tmp_path / "answer.py", "--problems", PROBLEMS, "--format", "json")
    assert json.loads(graded.stdout)[0]["passed"]
    backup = run("backup", tmp_path / "copy")
    assert (backup.returncode, "pg_dump" in backup.stderr) == (2, True)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("serve --database-url postgresql://mlkata:hush@127.0.0.1:{postgres}/a", "authentication"),
        ("serve --database-url postgresql://mlkata:a@hush@127.0.0.1:{postgres}/a", "percent-"),
        ("serve --database-url mysql://mlkata:hush@127.0.0.1:{postgres}/a", "postgresql://"),
        ("serve --broker-url redis://:hush@127.0.0.1:{redis}", "Cannot connect to Redis"),
        ("serve --broker-url redis://:hush@127.0.0.1:{redis} --local", "with a broker"),
        ("worker --broker-url redis://:hush/a@127.0.0.1:{redis}", "percent-"),
        ("worker --broker-url redis://:hush@127.0.0.1:{redis}", "Cannot connect to Redis"),
        ("worker --broker-url redis://:hush@127.0.0.1:{redis} --local", "No such option"),
        ("worker", "--broker-url"),
    ],
)
def test_a_wrong_url_gets_its_cause_and_no_password_is_shown(postgres, broker, command, cause):
    arguments = command.format(postgres=postgres.port, redis=broker.port).split()
    result = mlkata(*arguments, env=os.environ | {"MLKATA_PORT": "0", "COLUMNS": "200"})
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert "hush" not in result.stdout + result.stderr


@pytest.mark.parametrize(
    "command", ["worker --broker-url redis://", "keys list --database-url postgresql://"]
)
def test_without_the_extra_the_error_says_how_to_install_it(command):
    script = (
        "import sys; sys.modules.update(celery=None, psycopg=None);"
        "from mlkata.cli.main import main; main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, *command.split()], capture_output=True, text=True
    )
    assert (result.returncode, "[cluster]" in result.stderr) == (2, True)


def test_one_machine_imports_nothing_of_the_extra(tmp_path):
    with serve(tmp_path, *OPTIONS, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}) as server:
        submit(server.client())
        imported = {line.rpartition("|")[2].strip() for line in server.log().splitlines()}
    assert imported & {"sqlalchemy", "celery", "kombu", "psycopg", "redis"} == {"sqlalchemy"}


def test_compose_has_no_default_password_and_gives_workers_no_way_to_the_database():
    text = (ROOT / "compose.yaml").read_text()
    services = yaml.safe_load(text)["services"]
    assert text.count("_PASSWORD:?") == text.count("${POSTGRES_") + text.count("${REDIS_") > 0
    assert list(services["worker"]["environment"]) == ["MLKATA_BROKER_URL"]
    assert not set(services["worker"]["networks"]) & set(services["postgres"]["networks"])
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
