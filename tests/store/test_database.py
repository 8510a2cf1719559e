import shutil
import sqlite3
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, event, text

from mlkata.store import classes, credentials, people, progress, tables
from mlkata.store.classes import Class, Member
from mlkata.store.copying import back_up
from mlkata.store.data_dir import database_path, read_seed
from mlkata.store.database import DISK_FAILURE_SECONDS, open_database
from mlkata.store.errors import StorageError
from tests.servers import eventually

sqlite_only = pytest.mark.parametrize("url", [None])


def test_the_migration_builds_the_tables_that_the_code_expects(database):
    def compare(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return context.get_current_revision(), compare_metadata(context, tables.metadata)

    assert database.read(compare) == (tables.REVISION, [])


@sqlite_only
def test_the_migration_builds_the_same_partial_indexes(database):
    indexes = text("SELECT sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL ORDER BY 1")
    with create_engine("sqlite://").connect() as declared:
        tables.metadata.create_all(declared)
        assert database.read(lambda c: c.scalars(indexes).all()) == declared.scalars(indexes).all()


@pytest.mark.parametrize(("pragma", "value"), [("journal_mode", "wal"), ("synchronous", 2)])
@sqlite_only
def test_commits_are_durable(database, pragma, value):
    assert database.read(lambda c: c.scalar(text(f"PRAGMA {pragma}"))) == value


@sqlite_only
def test_only_its_owner_can_read_the_database(database, tmp_path):
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}


@pytest.mark.parametrize("folder", ["plain", "with space/é?#%20"])
def test_each_data_directory_keeps_its_own_seed(tmp_path, folder):
    seed = read_seed(tmp_path / folder)
    with closing(open_database(tmp_path / folder)) as database:
        assert database.installation.seed == seed == read_seed(tmp_path / folder)
    assert read_seed(tmp_path / "other") != seed


@pytest.mark.parametrize(
    ("module", "call", "unwanted"),
    [("data_dir", "read_seed", "sqlalchemy"), ("database", "open_database", "alembic")],
)
@sqlite_only
def test_a_current_database_is_opened_without_slow_imports(
    database, tmp_path, module, call, unwanted
):
    script = (
        f"import pathlib, sys; from mlkata.store.{module} import {call};"
        f"{call}(pathlib.Path(sys.argv[1])); sys.exit({unwanted!r} in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 0


def test_processes_that_start_together_agree_on_the_seed(tmp_path, url):
    script = (
        "import pathlib, sys; from mlkata.store import data_dir, database;"
        "print(data_dir.read_seed(pathlib.Path(sys.argv[1]), sys.argv[2]))"
    )
    command = [sys.executable, "-c", script, tmp_path, url or ""]
    with ThreadPoolExecutor() as threads:
        seeds = set(threads.map(subprocess.check_output, [command] * 3))
    assert seeds == {b"%d\n" % read_seed(tmp_path, url)}


def test_a_database_from_a_newer_version_is_refused(database, tmp_path, url):
    database.write(lambda c: c.execute(text("UPDATE alembic_version SET version_num = '9999'")))
    with pytest.raises(StorageError, match="newer mlkata"):
        open_database(tmp_path, url)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    database_path(tmp_path).write_text("notes " * 100)
    with pytest.raises(StorageError, match="not a database"):
        read_seed(tmp_path)
    assert database_path(tmp_path).read_text() == "notes " * 100


def test_waiting_writes_share_a_commit_and_a_bad_one_fails_alone(database):
    started, proceed = threading.Event(), threading.Event()
    commits = []
    event.listen(database._engine, "commit", commits.append)

    def hold(connection):
        credentials.keys(connection)
        started.set()
        proceed.wait()

    def add(connection, name):
        credentials.add_key(connection, name, name)
        if name == "bad":
            raise LookupError

    def write_together(names):
        started.clear(), proceed.clear(), commits.clear()
        with ThreadPoolExecutor(len(names) + 1) as threads:
            threads.submit(database.write, hold)
            started.wait()
            writes = [threads.submit(database.write, add, name) for name in names]
            eventually(lambda: len(database._waiting) == len(names))
            proceed.set()
        return [write.exception() is None for write in writes]

    assert write_together(["a", "b", "c"]) == [True] * 3
    assert len(commits) == 2
    assert write_together(["d", "bad", "e"]) == [True, False, True]
    assert [key.name for key in database.read(credentials.keys)] == list("abcde")


@sqlite_only
def test_a_full_database_gives_a_clear_error_and_keeps_what_it_had(database, monkeypatch):
    def fill(connection):
        connection.exec_driver_sql("PRAGMA max_page_count = 30")
        credentials.add_key(connection, "x" * 1_000_000, "second")

    database.write(credentials.add_key, "first", "first")
    with pytest.raises(StorageError, match="disk is full"):
        database.write(fill)
    assert [key.name for key in database.read(credentials.keys)] == ["first"]
    assert not database.is_healthy()
    later = time.monotonic() + DISK_FAILURE_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert database.is_healthy()


@sqlite_only
def test_a_disk_with_no_room_is_unhealthy_before_anyone_writes(database, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert not database.is_healthy()


@pytest.mark.parametrize("url", ["postgresql"], indirect=True)
def test_replicas_that_deadlock_both_get_their_writes_in(database, tmp_path, url):
    both_hold_a_row = threading.Barrier(2, timeout=30)

    def attempt_both(connection, first, second, tries):
        for learner in first, second:
            summary = progress.find(connection, learner, "mse", lock=True)
            summary.attempts += 1
            progress.save(connection, summary)
            if next(tries) == 0:
                both_hold_a_row.wait()
        time.sleep(0.2)  # The loser tries again before the winner commits, and loses twice.

    with closing(open_database(tmp_path, url)) as replica, ThreadPoolExecutor() as threads:
        write = threads.submit(replica.write, attempt_both, "a", "b", count())
        database.write(attempt_both, "b", "a", count())
        write.result()
    assert [database.read(progress.find, learner, "mse").attempts for learner in "ab"] == [2, 2]


def test_keys_and_links_are_stored_only_as_hashes(database, tmp_path):
    database.write(credentials.add_key, "grader", "the-secret-key")
    member = Member("m", "c", "student", "Student One")
    database.write(classes.add, Class("c", "Class A", None))
    database.write(classes.save_members, [member])
    database.write(credentials.add_class_link, "m", "the-secret-link")
    database.write(people.start_session, "the-secret-session", people.Session("student"))
    assert database.read(credentials.key_name, "the-secret-key") == "grader"
    assert database.read(credentials.linked_member, "the-secret-link") == member
    assert not any(b"the-secret" in path.read_bytes() for path in tmp_path.iterdir())


@sqlite_only
def test_a_backup_holds_what_is_still_in_the_write_ahead_log(database, tmp_path):
    database.write(credentials.add_key, "grader", "key")
    back_up(tmp_path, tmp_path / "copy.sqlite3")
    with closing(sqlite3.connect(tmp_path / "copy.sqlite3")) as copy:
        assert copy.execute("SELECT name FROM api_keys").fetchall() == [("grader",)]


@pytest.mark.parametrize(
    ("source", "destination", "cause"),
    [
        (".", "mlkata.sqlite3", "already exists"),
        (".", "missing/copy", "could not be written"),
        ("empty", "copy", "no database"),
    ],
)
@sqlite_only
def test_a_backup_that_cannot_be_made_says_why(database, tmp_path, source, destination, cause):
    with pytest.raises(StorageError, match=cause):
        back_up(tmp_path / source, tmp_path / destination)
