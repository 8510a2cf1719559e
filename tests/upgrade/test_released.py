"""A database that version 0.1.0 wrote opens whole, through every later migration.

`released/record.py` says what it holds. Never change the fixture to make these tests pass.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command, config
from sqlalchemy import MetaData, create_engine, delete, func, insert, select

from mlkata.store.data_dir import database_path
from mlkata.store.engines import postgres_engine
from tests.servers import eventually, serve
from tests.service.teaching.samples import ok
from tests.web.api.samples import RIGHT, finished, submit

RELEASED = Path(__file__).parent / "released"
OLD = json.loads((RELEASED / "replies.json").read_text())
# Only hints that were asked for are now counted as used.
MEANING_CHANGED = {"hints_used"}


def restore(data_dir, url):
    """Writes the old tables and rows, as that version would have left them on either database."""
    path = database_path(data_dir)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((RELEASED / "database.sql").read_text())
    if url:
        source, target = create_engine(f"sqlite:///{path}"), postgres_engine(url)
        with source.connect() as old, target.begin() as new:
            copy_to_postgres(old, new)
        source.dispose(), target.dispose(), path.unlink()


def copy_to_postgres(old, new):
    settings = config.Config(attributes={"connection": new})
    settings.set_main_option("script_location", "mlkata.store:migrations")
    command.upgrade(settings, "0001")
    tables = MetaData()
    tables.reflect(old)
    for table in tables.sorted_tables:
        new.execute(delete(table))
        new.execute(insert(table), [row._asdict() for row in old.execute(select(table))])
    newest = func.max(tables.tables["submissions"].c.number)
    new.execute(select(func.setval("submissions_number_seq", newest)))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, tmp_path_factory):
    """The tests share it. Those that change something come last."""
    data_dir, url = tmp_path_factory.mktemp("data"), None
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    restore(data_dir, url)
    options = ["--database-url", url] if url else []
    with serve(data_dir, "--problems", RELEASED / "problems", *options) as server:
        yield server


def client_of(server, who):
    return server.client(OLD["key"] if who == "key" else None, cookies=OLD["cookies"][who])


def differences(old, new, place=""):
    """Where a reply has lost or changed something. It may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - MEANING_CHANGED:
            yield from differences(old[key], new.get(key, "nothing"), f"{place}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif old != new:
        yield f"{place}: {old!r} became {new!r}"


def classes_of(client):
    return sorted(it["name"] for it in ok(client.get("/api/v1/me/classes"))["classes"])


def points(server, assignment):
    rows = ok(client_of(server, "key").get(f"/api/v1/assignments/{OLD['assignments'][assignment]}"))
    return {row["student"]["name"]: row["points"] for row in rows["rows"]}


@pytest.mark.parametrize("who", OLD["replies"])
def test_each_cookie_and_key_reads_what_it_read_before(server, who):
    client = client_of(server, who)
    for address, old in OLD["replies"][who].items():
        new = ok(client.get(f"/api/v1{address}"))
        if address == "/me/classes":
            old, new = ({it["name"]: it for it in reply["classes"]} for reply in (old, new))
        if address == "/problems/mse/progress" and not old["hints"]:
            # That version stopped listing a mistake's hints after a pass, though it kept them.
            assert [hint["text"] for hint in new["hints"]] == ["Secret question.", "Secret cause."]
            new["hints"] = []
        assert list(differences(old, new, address)) == []


def test_the_gradebook_is_the_same(server):
    gradebook = client_of(server, "key").get(f"/api/v1/classes/{OLD['classes'][0]}/gradebook")
    assert gradebook.text == OLD["gradebook"]


@pytest.mark.parametrize("who", OLD["links"])
def test_a_link_opens_the_same_record(server, who):
    browser = server.client()
    ok(browser.post("/api/v1/me/session", json={"token": OLD["links"][who]}))
    old = OLD["replies"][who]["/submissions"]
    assert list(differences(old, ok(browser.get("/api/v1/submissions")))) == []


def test_keys_and_their_sessions_are_administrators(server):
    assert "Class B" in client_of(server, "session").get("/teach").text
    assert client_of(server, "key").get("/metrics").status_code == 200
    assert server.client(OLD["revoked_key"]).get("/api/v1/classes").status_code == 401


def test_the_pending_batch_is_graded(server):
    results = finished(client_of(server, "key"), OLD["pending"])["results"]
    assert [it["status"] for it in results] == ["passed"] * 4


def test_the_notebook_is_in_its_uploads_report(server):
    report = client_of(server, "key").get(f"/api/v1/batches/{OLD['upload']}/reports/grades.csv")
    assert "studentfour_104_9001_hw.ipynb" in report.text


def test_new_work_counts_and_the_join_link_still_admits(server):
    submit(client_of(server, "joiner"), RIGHT)
    joining = {"token": OLD["join_token"], "name": "Student Five"}
    ok(server.client().post("/api/v1/me/classes", json=joining))
    assert points(server, "week") == {
        "Student Óne": 10,
        "Student Two": 0,
        "Student Three": 10,
        "Student Five": 0,
    }


def test_a_regrade_leaves_alone_another_class_that_shared_the_record(server):
    key = client_of(server, "key")
    week, other = (f"/api/v1/assignments/{OLD['assignments'][it]}" for it in ("week", "other"))
    counted = ok(key.get(week))["rows"][-1]["marks"][0]["submission_id"]
    mark = f"{other}/marks/{OLD['students']['one again']['id']}/mse"
    ok(key.post(f"{mark}/comments", json={"line": 2, "comment": "Neat."}))
    assert ok(key.post(f"{other}/regrade"))["queued"] == 2
    eventually(lambda: not ok(key.get(other))["pending"])
    assert ok(key.get(f"/api/v1/submissions/{counted}/review"))["earlier"] == []
    assert points(server, "other") == {"One": 5}
    [row] = ok(key.get(other))["rows"]
    [comment] = row["marks"][0]["comments"]
    assert comment["submission_id"] == row["marks"][0]["submission_id"] != counted


def test_reissuing_takes_back_an_old_cookie_and_link_for_that_class_alone(server):
    key, old_browser, new_browser = (
        client_of(server, "key"),
        client_of(server, "one"),
        server.client(),
    )
    before = points(server, "week"), points(server, "exam")
    token = ok(key.post(f"/api/v1/students/{OLD['students']['one']['id']}/link"))["token"]
    ok(new_browser.post("/api/v1/me/session", json={"token": token}))
    new = submit(new_browser)

    assert (classes_of(old_browser), classes_of(new_browser)) == (["Class B"], ["Class A"])
    assert old_browser.get(f"/api/v1/submissions/{new['id']}").status_code == 404
    statuses = [
        ok(it.get("/api/v1/progress"))["problems"]["double"]["status"]
        for it in (old_browser, new_browser)
    ]
    assert statuses == ["passed", "new"]
    assert (points(server, "week"), points(server, "exam")) == before
    assert server.client().get(f"/link/{OLD['links']['one']}").status_code == 200
    ok(key.post(f"/api/v1/students/{OLD['students']['one again']['id']}/link"))
    assert server.client().get(f"/link/{OLD['links']['one']}").status_code == 404
