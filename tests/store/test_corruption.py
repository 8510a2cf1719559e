"""A corrupt database is never taken for a sound one, and a backup can be put in its place."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from mlkata.cli.main import cli
from mlkata.store.data_dir import database_path
from mlkata.store.database import open_database
from tests.servers import eventually, mlkata


def run(data_dir, *arguments):
    return CliRunner().invoke(cli, [*map(str, arguments), "--data-dir", str(data_dir)])


def corrupt(data_dir):
    """Overwrites a table that neither the start nor the health check has a reason to query."""
    with closing(sqlite3.connect(database_path(data_dir))) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(page, size)] = connection.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'classes'"
        )
    with database_path(data_dir).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


@pytest.fixture
def data_dir(tmp_path):
    run(tmp_path / "data", "keys", "create", "early")
    assert run(tmp_path / "data", "backup", tmp_path / "backup").exit_code == 0
    return tmp_path / "data"


def test_a_corrupt_database_fails_the_start_and_the_backup(data_dir, tmp_path):
    corrupt(data_dir)
    started = mlkata("serve", "--port", 0, "--data-dir", data_dir)
    assert (started.returncode, "is corrupt" in started.stderr) == (2, True)
    copied = run(data_dir, "backup", tmp_path / "second")
    assert (copied.exit_code, "is corrupt" in copied.output) == (2, True)
    assert not (tmp_path / "second").exists()


def test_corruption_while_serving_fails_the_health_check(data_dir):
    with closing(open_database(data_dir)) as database:
        assert database.is_healthy()
        corrupt(data_dir)
        assert eventually(lambda: not database.is_healthy())


@pytest.mark.parametrize("damage", [corrupt, shutil.rmtree])
def test_a_restore_replaces_a_corrupt_or_missing_database(data_dir, tmp_path, damage):
    damage(data_dir)
    assert run(data_dir, "restore", tmp_path / "backup").exit_code == 0
    assert "early" in run(data_dir, "keys", "list").stdout
    assert run(data_dir, "backup", tmp_path / "second").exit_code == 0


def test_a_restore_leaves_no_old_log_and_keeps_what_it_replaces(data_dir, tmp_path):
    with closing(open_database(data_dir)):
        run(data_dir, "keys", "create", "later")
        killed = shutil.copytree(data_dir, tmp_path / "killed")
    assert (killed / "mlkata.sqlite3-wal").stat().st_size
    assert run(killed, "restore", tmp_path / "backup").exit_code == 0
    assert "later" not in run(killed, "keys", "list").stdout
    assert "later" in run(next(killed.glob("replaced-*")), "keys", "list").stdout


def test_a_restore_is_refused_while_the_database_is_in_use(data_dir, tmp_path):
    with closing(open_database(data_dir)):
        assert "Stop the server" in run(data_dir, "restore", tmp_path / "backup").output


@pytest.mark.parametrize(("content", "cause"), [("notes " * 99, "corrupt"), ("", "not a backup")])
def test_a_file_that_is_no_sound_backup_replaces_nothing(data_dir, tmp_path, content, cause):
    (tmp_path / "file").write_text(content)
    restored = run(data_dir, "restore", tmp_path / "file")
    assert (restored.exit_code, cause in restored.output) == (2, True)
    assert "early" in run(data_dir, "keys", "list").stdout
