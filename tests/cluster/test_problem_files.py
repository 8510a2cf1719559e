"""A problem's own files reach a worker apart from its jobs, and only once."""

from contextlib import closing

from mlkata.catalog.loading import load_problem
from mlkata.code import Code
from mlkata.service.jobs.broker import Broker, RemoteExecutor
from tests.sandbox.test_problem_files import READ, returning, written


def test_a_worker_fetches_each_file_once(broker, worker, tmp_path):
    check = f"def check(got, expected):\n    return got == expected and {READ} > 0"
    problem = load_problem(written(tmp_path, check=check))
    code = Code.of(returning("np.load('data/x.npy').sum()"))

    def fetches():
        return broker.client.info("commandstats").get("cmdstat_get", {}).get("calls", 0)

    with closing(Broker(broker.url)) as connected:
        executor, before = RemoteExecutor(connected), fetches()
        for version in problem, problem, problem.changed(title="Renamed"):
            assert executor.grade(version, code, 1).passed
    assert fetches() - before == len(problem.digests)
