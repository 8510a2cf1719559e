"""Each part of a cluster dies while there is work in hand."""

from concurrent.futures import ThreadPoolExecutor

from tests.backends import Worker, sql
from tests.cluster.faults import FAULTS, running_cluster
from tests.servers import eventually, serve
from tests.web.api.samples import (
    ENDLESS,
    MSE,
    NOT_SQUARED,
    OPTIONS,
    RIGHT,
    batch_state,
    finished,
    refusal,
    start_batch,
    submit,
)

RESUMES_WITHIN_SECONDS = 20
CLASS = [
    {"problem": "mse", "learner": f"Student {n}", "code": RIGHT if n % 5 else NOT_SQUARED}
    for n in range(1000)
]


def test_a_batch_is_recorded_exactly_once_through_every_fault(tmp_path):
    with running_cluster(tmp_path, *OPTIONS) as cluster:
        instructor = cluster.server.client(cluster.server.create_key())
        batch_id = start_batch(instructor, CLASS)

        def graded():
            return batch_state(instructor, batch_id)["graded"]

        eventually(graded)
        for fault in FAULTS.values():
            fault(cluster)
            enough = graded() + 20
            assert enough < len(CLASS), "the fault came too late to show anything"
            eventually(lambda enough=enough: graded() > enough, RESUMES_WITHIN_SECONDS)
        results = finished(instructor, batch_id)["results"]
        assert [(result["learner"], result["status"]) for result in results] == [
            (entry["learner"], "passed" if entry["code"] == RIGHT else "failed") for entry in CLASS
        ]
        url = cluster.database_url
        assert sql(url, "SELECT count(*), sum(attempts) FROM progress") == [(1000, 1000)]
        assert sql(url, "SELECT count(*) FROM submissions") == [(1000,)]
        logs = cluster.server.log() + cluster.worker.log()
        assert cluster.broker.password not in logs
        assert cluster.postgres.password not in logs


def test_a_learner_does_not_notice_that_their_worker_died(tmp_path, broker, worker):
    with serve(tmp_path, *OPTIONS, "--broker-url", broker.url) as server:
        learner, instructor = server.client(), server.client(server.create_key())
        with ThreadPoolExecutor() as threads:
            answer = threads.submit(submit, learner, ENDLESS, "double")
            eventually(lambda: server.jobs(instructor, "slow"))
            worker.kill()
            with Worker(broker):
                assert answer.result()["status"] == "timeout"
        assert learner.get("/api/v1/problems/double/progress").json()["attempts"] == 1


def test_a_worker_outlasts_redis_however_many_tries_fail(tmp_path, broker, worker):
    with serve(tmp_path, *OPTIONS, "--broker-url", broker.url) as server:
        learner = server.client()
        broker.kill()
        assert learner.post(f"{MSE}/runs", json={"code": RIGHT}).status_code == 503
        eventually(lambda: worker.log().count("the broker failed") > 3)
        broker.start()
        eventually(lambda: learner.post(f"{MSE}/runs", json={"code": RIGHT}).is_success)


def test_a_worker_finishes_its_jobs_on_sigterm(tmp_path, broker, worker):
    with serve(tmp_path, *OPTIONS, "--broker-url", broker.url) as server:
        instructor = server.client(server.create_key())
        with ThreadPoolExecutor() as threads:
            answer = threads.submit(submit, server.client(), ENDLESS, "double")
            eventually(lambda: server.jobs(instructor, "slow"))
            assert worker.stop() == 0
        assert answer.result()["status"] == "timeout"


def test_without_workers_people_get_503_and_a_batch_waits_at_no_cost(
    tmp_path, broker, database_url
):
    addresses = "--broker-url", broker.url, "--database-url", database_url
    with serve(tmp_path, *OPTIONS, *addresses) as server:
        instructor = server.client(server.create_key())
        batch_id = start_batch(instructor, CLASS[1:2])
        status, detail = refusal(server.client().post(f"{MSE}/submissions", json={"code": RIGHT}))
        assert (status, "No worker" in detail) == (503, True)
        assert instructor.get("/healthz").json()["sandbox"] is False
        eventually(lambda: "batches are paused" in server.log())
        with Worker(broker):
            assert finished(instructor, batch_id)["results"][0]["passed"]
            assert instructor.get("/healthz").status_code == 200
        assert sql(database_url, "SELECT tries FROM submissions") == [(1,)]


def test_while_postgresql_is_away_the_refusal_names_no_address(tmp_path, postgres, database_url):
    with serve(tmp_path, *OPTIONS, "--database-url", database_url) as server:
        learner = server.client()
        postgres.stop()
        try:
            status, detail = refusal(learner.post(f"{MSE}/submissions", json={"code": RIGHT}))
            assert learner.get("/healthz").json()["database"] is False
        finally:
            postgres.start()
        assert (status, "does not answer" in detail, "127.0.0.1" in detail) == (503, True, False)
        assert submit(learner)["passed"]
