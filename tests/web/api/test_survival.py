"""Crashes, crowds and a full disk, against a real server."""

import asyncio
import json
import operator
import os
import resource
import signal
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from mlkata.service.jobs.backlog import MOST_TRIES
from mlkata.store.data_dir import database_path
from tests.servers import children, eventually, serve
from tests.web.api.samples import (
    ENDLESS,
    MSE,
    NOT_SQUARED,
    OPTIONS,
    PROBLEMS,
    RIGHT,
    batch_state,
    finished,
    refusal,
    start_batch,
    submit,
)

ENDLESS_MSE = ENDLESS.replace("double(x)", "mse(y, p)")
CLASS = [
    {"problem": "mse", "learner": f"Student {n}", "code": RIGHT if n % 5 else NOT_SQUARED}
    for n in range(300)
]


@pytest.fixture
def server(tmp_path):
    with serve(tmp_path, *OPTIONS) as server:
        yield server


def sql(server, statement):
    with closing(sqlite3.connect(database_path(server.data_dir))) as database, database:
        return database.execute(statement).fetchall()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def all_at_once(server, codes, cookie=""):
    """Each reply's head and body. Plain sockets open far faster than as many HTTP clients."""

    async def send(code):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        body = json.dumps({"code": code})
        writer.write(
            f"POST {MSE}/submissions HTTP/1.0\r\nContent-Type: application/json\r\n"
            f"Cookie: {cookie}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        with closing(writer):
            head, _, reply = (await reader.read()).decode().partition("\r\n\r\n")
        return head, json.loads(reply)

    async def send_all():
        return await asyncio.gather(*map(send, codes))

    return asyncio.run(send_all())


def kill_server(server):
    server.kill()
    server.start()


def kill_warm_parent(server):
    for pid in children(server.process.pid):
        os.kill(pid, signal.SIGKILL)


def kill_children(server):
    for pid in children(children(server.process.pid)[0]):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def test_an_answered_submission_survives_kill_9_and_no_process_does(server, learner):
    verdict = submit(learner, NOT_SQUARED)
    parents = children(server.process.pid)
    descendants = parents + [child for parent in parents for child in children(parent)]
    kill_server(server)
    assert learner.get(f"/api/v1/submissions/{verdict['id']}").json() == verdict
    assert learner.post(f"{MSE}/hints").json()["level"] == 2
    assert descendants
    eventually(lambda: not any(map(is_running, descendants)))


@pytest.mark.parametrize(
    "fault", [kill_server, kill_warm_parent, kill_children, lambda server: server.restart()]
)
def test_a_batch_is_recorded_exactly_once_through_a_fault(server, instructor, fault):
    batch_id = start_batch(instructor, CLASS)
    eventually(lambda: batch_state(instructor, batch_id)["graded"])
    assert sql(server, "SELECT count(lease_until) FROM submissions") != [(0,)]
    fault(server)
    results = finished(instructor, batch_id)["results"]
    assert [(result["learner"], result["status"]) for result in results] == [
        (entry["learner"], "passed" if entry["code"] == RIGHT else "failed") for entry in CLASS
    ]
    assert sql(server, "SELECT count(*), sum(attempts) FROM progress") == [(300, 300)]
    assert sql(server, "SELECT count(*) FROM submissions") == [(300,)]


@pytest.mark.parametrize("change", [f"tries = {MOST_TRIES}", "problem = 'removed'"])
def test_a_row_that_can_never_be_graded_ends_as_our_fault(server, instructor, change):
    batch_id = start_batch(instructor, CLASS[1:2])
    finished(instructor, batch_id)
    sql(server, f"UPDATE submissions SET lease_until = 0, {change}")
    [result] = finished(instructor, batch_id)["results"]
    assert (result["status"], result["score"]) == ("grader_error", None)


def test_sigterm_lets_a_running_submission_finish(server, learner, instructor):
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(submit, learner, ENDLESS, "double")
        eventually(lambda: server.jobs(instructor, "slow"))
        assert server.stop() == 0
    assert answer.result()["status"] == "timeout"
    assert sql(server, "SELECT status FROM submissions") == [("timeout",)]


@pytest.mark.parametrize(("are_named", "slow"), [(True, 8), (False, 4)])
def test_a_right_answer_does_not_wait_for_more_endless_loops_than_there_are_slots(
    tmp_path, are_named, slow
):
    """Senders with no cookie share half of the slow lane."""
    with serve(tmp_path, *OPTIONS, "--slow-slots", 8) as server, ThreadPoolExecutor(24) as threads:
        instructor = server.client(server.create_key())
        loops = [
            threads.submit(submit, instructor, ENDLESS_MSE, learner=number)
            if are_named
            else threads.submit(submit, server.client(), ENDLESS_MSE)
            for number in range(24)
        ]
        eventually(lambda: server.jobs(instructor, "slow") == slow)
        assert submit(server.client())["passed"]
        assert not any(loop.done() for loop in loops)
        server.kill()


def test_no_kind_of_ending_leaves_a_process_or_a_descriptor_behind(tmp_path):
    endings = {
        "    return 2 * x": "passed",
        "    return x": "failed",
        "    import os; os._exit(0)": "error",
        "    return bytearray(2**33)": "memory",
        "    while True: pass": "timeout",
        # With one slow slot, all but one of these are stopped and started again.
        "    return sum(range(3_000_000)) and 2 * x": "passed",
    }
    codes = [f"def double(x):\n{ending}" for ending in endings] * 2
    with serve(tmp_path, *OPTIONS, "--slow-slots", 1) as server:
        pid = server.process.pid
        [parent] = children(pid)

        def held():
            """Children, the parent's descriptors, and the server's besides its database's."""
            ours, parents = ([*Path(f"/proc/{each}/fd").iterdir()] for each in (pid, parent))
            others = [file for file in ours if "sqlite3" not in str(file.resolve())]
            return len(children(parent)), len(parents), len(others)

        def answer(code):
            with server.client() as learner:
                return submit(learner, code, "double")["status"]

        answer(codes[0])
        time.sleep(0.5)
        before = held()
        with ThreadPoolExecutor(len(codes)) as threads:
            assert list(threads.map(answer, codes)) == [*endings.values()] * 2
        eventually(lambda: all(map(operator.le, held(), before)))
        assert children(pid) == [parent]


def test_five_hundred_newcomers_at_one_address_all_get_their_verdicts(tmp_path):
    with serve(tmp_path, "--problems", PROBLEMS) as server:
        replies = all_at_once(server, [RIGHT] * 400 + [NOT_SQUARED] * 100)
        assert [body["status"] for _, body in replies] == ["passed"] * 400 + ["failed"] * 100
        eventually(lambda: len(list(Path(f"/proc/{server.process.pid}/fd").iterdir())) < 100)


def test_past_a_full_queue_comes_503_and_nothing_is_recorded(server, learner, instructor):
    submit(learner)
    with ThreadPoolExecutor() as threads:
        threads.submit(submit, learner, ENDLESS_MSE)
        eventually(lambda: server.jobs(instructor, "slow"))
        cookie = f"mlkata_learner={learner.cookies['mlkata_learner']}"
        replies = all_at_once(server, [RIGHT] * 130, cookie)
    assert Counter(body["status"] for _, body in replies) == {"passed": 128, 503: 2}
    assert sum("retry-after: 2" in head for head, _ in replies) == 2
    assert learner.get(f"{MSE}/progress").json()["attempts"] == 2 + 128


def test_a_disk_that_takes_no_more_gives_a_clear_error_and_corrupts_nothing(server, learner):
    kept = submit(learner)
    _, hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (2**18, hard))
    response = learner.post(f"{MSE}/submissions", json={"code": RIGHT + "#" * 250_000})
    status, detail = refusal(response)
    assert (status, "disk" in detail) == (503, True)
    assert response.headers["retry-after"]
    assert learner.get("/healthz").json() == {
        "status": "failing",
        "sandbox": True,
        "database": False,
    }
    assert learner.get(f"/api/v1/submissions/{kept['id']}").json() == kept
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (hard, hard))
    submit(learner)
    assert learner.get(f"{MSE}/progress").json()["attempts"] == 2
    assert sql(server, "PRAGMA integrity_check") == [("ok",)]


def test_health_fails_with_the_database(server, learner):
    sql(server, "DROP TABLE installation")
    response = learner.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, False)
