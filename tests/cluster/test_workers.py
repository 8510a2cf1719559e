"""Servers that have their code run by workers."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from mlkata.code import Code
from mlkata.service.errors import BusyError
from mlkata.service.jobs.broker import MOST_SENDS, WORKERS, Broker, RemoteExecutor
from mlkata.service.jobs.executor import SandboxExecutor
from tests.backends import Worker, sql
from tests.servers import children, eventually, serve
from tests.web.api.samples import (
    DOUBLE,
    ENDLESS,
    MSE,
    NOT_SQUARED,
    OPTIONS,
    PROBLEMS,
    RIGHT,
    finished,
    refusal,
    start_batch,
    submit,
)


@pytest.fixture
def executor(broker):
    with closing(Broker(broker.url)) as connected:
        yield RemoteExecutor(connected)


def test_a_worker_gives_what_this_machine_would(executor, worker, sandbox, catalog):
    here, problem = SandboxExecutor(sandbox), catalog.get("log-loss")
    wrong = Code.of("print('é\\0')\n" + problem.solution.replace("np.mean", "np.sum"))
    drawn = next(problem for problem in catalog.problems() if problem.plot)
    for action, *arguments in [
        ("grade", problem, Code.of(problem.solution), 2**63 - 1),
        ("grade", problem, wrong, 7),
        ("locate", problem, wrong, 7),
        ("run", problem, wrong, "log_loss(np.ones(1), np.ones(1))"),
        ("trace", problem, wrong, None, 2),
        ("plot", drawn, Code.of(drawn.solution)),
        ("examples", problem),
    ]:
        assert getattr(executor, action)(*arguments) == getattr(here, action)(*arguments)


def test_an_unanswered_job_is_sent_a_few_times_as_json(executor, broker, catalog, monkeypatch):
    monkeypatch.setattr("mlkata.service.jobs.broker.SILENCE_SECONDS", 0.05)
    broker.client.set(WORKERS, 1)
    with pytest.raises(BusyError):
        executor.grade(catalog.get("log-loss"), Code.of("the code"), 0)
    messages = [json.loads(message) for message in broker.client.lrange("mlkata", 0, -1)]
    assert [each["content-type"] for each in messages] == ["application/json"] * MOST_SENDS
    [job], *_ = json.loads(base64.b64decode(messages[0]["body"]))
    assert job["arguments"] == {"code": Code.of("the code").model_dump(mode="json"), "seed": 0}


def test_with_a_broker_the_server_starts_no_process(tmp_path, broker, worker):
    broken = (PROBLEMS / "double.yaml").read_text().replace("2 * x", "secret_typo")
    (tmp_path / "broken.yaml").write_text(broken)
    with serve(tmp_path, *OPTIONS, "--problems", tmp_path, "--broker-url", broker.url) as server:
        learner = server.client()
        assert learner.get("/problems/mse").is_success
        assert submit(learner, NOT_SQUARED)["counterexample"]
        status, detail = refusal(learner.get("/api/v1/problems/broken"))
        assert (status, "secret_typo" in detail, "secret_typo" in server.log()) == (
            500,
            False,
            True,
        )
        assert children(server.process.pid) == []
    assert [path.name for path in worker.folder.iterdir()] == ["log"]


def test_more_endless_loops_than_a_worker_has_slots_keep_nobody_waiting(tmp_path, broker):
    endless = ENDLESS.replace("double(x)", "mse(y, p)")
    with (
        Worker(broker, "--slots", 1, "--slow-slots", 1) as worker,
        serve(tmp_path, *OPTIONS, "--broker-url", broker.url) as server,
        ThreadPoolExecutor(12) as threads,
    ):
        instructor = server.client(server.create_key())
        loops = [threads.submit(submit, server.client(), endless) for _ in range(12)]
        eventually(lambda: server.jobs(instructor, "slow") + sum(f.done() for f in loops) == 12)
        assert submit(server.client(), DOUBLE, "double")["passed"]
        assert sum(loop.done() for loop in loops) < 6
        worker.kill()
        server.kill()


def test_two_replicas_share_learners_and_work(tmp_path, broker, worker, database_url):
    options = *OPTIONS, "--broker-url", broker.url, "--database-url", database_url
    with serve(tmp_path / "a", *options) as first, serve(tmp_path / "b", *options) as second:
        here = first.client()
        verdict = submit(here, NOT_SQUARED)
        there = second.client(cookies=here.cookies)
        assert there.get(f"/api/v1/submissions/{verdict['id']}").json() == verdict
        with ThreadPoolExecutor(8) as threads:
            assert all(each["passed"] for each in threads.map(submit, [here, there] * 20))
        assert there.get(f"{MSE}/progress").json()["attempts"] == 41

        key = first.create_key()
        entries = [{"problem": "mse", "learner": n % 7, "code": RIGHT} for n in range(600)]
        batch_id = start_batch(first.client(key), entries)
        # The second replica has counted 20 passes so far, and takes its share of the batch.
        eventually(lambda: 'passed"} 20.0' not in second.client(key).get("/metrics").text)
        assert all(each["passed"] for each in finished(second.client(key), batch_id)["results"])
    assert sql(database_url, "SELECT sum(attempts) FROM progress") == [(641,)]
    assert not any(tmp_path.iterdir())


def test_a_retry_that_reaches_another_replica_is_recorded_once(tmp_path, database_url):
    options = *OPTIONS, "--database-url", database_url

    def send(client):
        path, headers = "/api/v1/problems/double/submissions", {"Idempotency-Key": "once"}
        return client.post(path, json={"code": ENDLESS}, headers=headers)

    with serve(tmp_path, *options) as first, serve(tmp_path, *options) as second:
        key = first.create_key()
        clients = first.client(key), second.client(key)
        with ThreadPoolExecutor() as threads:
            assert {each.status_code for each in threads.map(send, clients)} <= {201, 503}
        assert len({send(client).json()["id"] for client in clients}) == 1
    assert sql(database_url, "SELECT attempts FROM progress") == [(1,)]
