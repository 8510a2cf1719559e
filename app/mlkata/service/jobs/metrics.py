"""Figures for Prometheus."""

from typing import get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from mlkata.grading.verdict import Status
from mlkata.service.jobs.scheduler import Scheduler
from mlkata.service.threads import in_thread
from mlkata.store import batches
from mlkata.store.database import Database

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 10)


class Metrics:
    """Counts verdicts, times requests, and reads the queues' lengths when it is asked."""

    def __init__(self, scheduler: Scheduler, database: Database) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        verdicts = Counter("mlkata_verdicts", "Verdicts given.", ["status"], registry=registry)
        self._verdicts = {status: verdicts.labels(status) for status in get_args(Status)}
        self._requests = Histogram(
            "mlkata_request_seconds",
            "Time taken to answer a request.",
            ["route", "status"],
            buckets=_SECONDS,
            registry=registry,
        )
        jobs = Gauge("mlkata_jobs", "Jobs in the scheduler.", ["state"], registry=registry)
        jobs.labels("waiting").set_function(lambda: scheduler.waiting)
        jobs.labels("running").set_function(lambda: scheduler.fast)
        jobs.labels("slow").set_function(lambda: scheduler.slow)
        pending = Gauge("mlkata_pending", "Batch submissions not yet graded.", registry=registry)
        pending.set_function(lambda: database.read(batches.count_pending))

    def count_verdict(self, status: Status) -> None:
        self._verdicts[status].inc()

    def time_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).observe(seconds)

    @in_thread
    def report(self) -> bytes:
        return generate_latest(self._registry)
