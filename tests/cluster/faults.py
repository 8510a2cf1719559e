"""A whole cluster, and what can happen to it. The benchmark times these same faults."""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from tests.backends import Postgres, Redis, Worker
from tests.servers import serve


@contextmanager
def running_cluster(data_dir, *options):
    with ExitStack() as stack:
        postgres, broker = stack.enter_context(Postgres()), stack.enter_context(Redis())
        worker = stack.enter_context(Worker(broker))
        url = postgres.new_database()
        addresses = "--database-url", url, "--broker-url", broker.url
        server = stack.enter_context(serve(data_dir, *options, *addresses))
        yield SimpleNamespace(
            server=server, worker=worker, broker=broker, postgres=postgres, database_url=url
        )


FAULTS = {
    "the server is killed": lambda cluster: (cluster.server.kill(), cluster.server.start()),
    "the worker is killed": lambda cluster: (cluster.worker.kill(), cluster.worker.start()),
    "Redis is killed": lambda cluster: (cluster.broker.kill(), cluster.broker.start()),
    "PostgreSQL restarts": lambda cluster: (cluster.postgres.stop(), cluster.postgres.start()),
}
