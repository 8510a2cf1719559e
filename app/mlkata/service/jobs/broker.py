"""Has code run by `mlkata worker`, so that nothing of a learner's or an author's runs here.

A job travels as a Celery task. Its replies come back on a Redis list of its own: `working` at
once and then every second, `slow` if it runs long, and last its result. All of it is JSON.
A problem's own files go through Redis apart from the job, and a worker fetches each only once.
The other end is in `worker.py`.
"""

import logging
import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal
from urllib.parse import quote

from celery import Celery
from kombu.exceptions import OperationalError
from pydantic import BaseModel, TypeAdapter
from redis import ConnectionPool, Redis, RedisError, SSLConnection
from redis.connection import parse_url

from mlkata.catalog.contents import digest_of
from mlkata.catalog.defects import CheckResult, DefectError
from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading.locating.places import Located
from mlkata.grading.tracing import TracedRun
from mlkata.grading.verdict import Picture, RunResult, Verdict, WorkedExample
from mlkata.service.errors import BusyError, ServiceError, WorkerLostError
from mlkata.service.jobs.scheduler import RETRY_SECONDS
from mlkata_sandbox.api import report_slow

TASK = "mlkata.job"
WORKERS = "mlkata:workers"
"""A key that exists while any worker is alive."""

BEAT_SECONDS = 1
SILENCE_SECONDS = 4
"""After this long without a word, a worker counts as gone."""

MOST_SENDS = 3
EXPIRY_SECONDS = 600  # Long enough to allow for clocks that differ.
_FILES = "mlkata:files:"
_PROBLEMS_KEPT = 512

# A worker only listens, so without probes it would not notice that Redis's machine has vanished.
_PROBES = {"TCP_KEEPIDLE": SILENCE_SECONDS, "TCP_KEEPINTVL": 1, "TCP_KEEPCNT": SILENCE_SECONDS}
_TCP = {
    "socket_keepalive": True,
    "socket_keepalive_options": {
        getattr(socket, name): value for name, value in _PROBES.items() if hasattr(socket, name)
    },
}

log = logging.getLogger(__name__)


class Job(BaseModel):
    """One call of an executor's method, with all that a worker needs to make it."""

    reply_to: str
    action: Literal["grade", "run", "trace", "locate", "plot", "check", "examples"]
    problem: str
    """The whole problem as JSON, which a worker parses only the first time that it sees it."""
    arguments: dict[str, Any]


class WorkerReply(BaseModel):
    """A word from the worker that has a job. `broken` reports a defect in the problem."""

    kind: Literal["working", "slow", "result", "broken", "failed"]
    content: Any = None


class Broker:
    """The connections to Redis: Celery's for jobs, and a plain one for replies."""

    def __init__(self, url: str) -> None:
        """Connects at once, so that the operator is told the cause of a failure."""
        try:
            settings = _settings_in(url)
            self.redis = Redis.from_pool(ConnectionPool(**settings))
            self.redis.ping()
        except (RedisError, TypeError, ValueError) as error:
            raise ServiceError(f"Cannot connect to Redis: {error}") from None
        tls = {name: value for name, value in settings.items() if name.startswith("ssl_")}
        self.celery = Celery("mlkata", broker=_celery_url(settings), set_as_current=False)
        self.celery.conf.update(
            accept_content=["json"],
            task_default_queue="mlkata",
            task_ignore_result=True,
            task_acks_late=True,
            task_reject_on_worker_lost=True,
            task_publish_retry=False,
            broker_transport_options={**settings, "max_retries": 0},
            broker_use_ssl=tls,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_enable_remote_control=False,
        )

    def has_workers(self) -> bool:
        with suppress(RedisError):
            return bool(self.redis.exists(WORKERS))
        return False

    def share_files(self, problem: Problem) -> None:
        """Leaves each of the problem's files under its digest, unless it is there already."""
        if not problem.all_contents:
            return
        with self.redis.pipeline(transaction=False) as commands:
            for digest in problem.digests.values():
                commands.expire(_FILES + digest, EXPIRY_SECONDS)
            are_there = commands.execute()
        for (path, digest), is_there in zip(problem.digests.items(), are_there, strict=True):
            if not is_there:
                content = problem.all_contents.contents[path]
                self.redis.set(_FILES + digest, content, ex=EXPIRY_SECONDS)

    def shared_file(self, digest: str) -> bytes:
        content = self.redis.get(_FILES + digest)
        if not isinstance(content, bytes) or digest_of(content) != digest:
            raise LookupError("A problem's file is no longer in Redis.")
        return content

    def close(self) -> None:
        self.celery.close()
        self.redis.close()


def _settings_in(url: str) -> dict[str, Any]:
    """The URL as Redis's own client reads it, over our defaults."""
    given: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    settings: dict[str, Any] = {"socket_connect_timeout": SILENCE_SECONDS, "max_connections": 4096}
    if "path" not in given:
        settings |= _TCP | {"host": "localhost", "port": 6379}
    if given.get("connection_class") is SSLConnection:
        settings["ssl_cert_reqs"] = "required"
    # A shorter timeout would cut off the wait for a worker's reply.
    timeout = max(given.get("socket_timeout", 0), 2 * SILENCE_SECONDS)
    return settings | given | {"socket_timeout": timeout}


def _celery_url(settings: dict[str, Any]) -> str:
    """The bare address. Celery takes other settings as options, and fails on them in a URL."""
    login = ":".join(quote(settings.get(name, ""), safe="") for name in ("username", "password"))
    database = settings.get("db", 0)
    if "path" in settings:
        return f"redis+socket://{login}@{quote(settings['path'])}?virtual_host={database}"
    host = f"[{settings['host']}]" if ":" in settings["host"] else settings["host"]
    return f"redis://{login}@{host}:{settings['port']}/{database}"


class RemoteExecutor:
    """Sends each job to a worker, and waits for its result.

    Redis redelivers a dead worker's job only after an hour, so silence leads to a resend. A job
    only computes, so running it twice is harmless: the caller records one result.
    """

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        # Every problem page shows these, and must not wait for a worker each time.
        self._examples = lru_cache(_PROBLEMS_KEPT)(lambda problem: self._ask("examples", problem))

    def grade(self, problem: Problem, code: Code, seed: int) -> Verdict:
        return Verdict.model_validate(
            self._ask("grade", problem, code=code.model_dump(), seed=seed)
        )

    def run(self, problem: Problem, code: Code, call: str | None) -> RunResult:
        return RunResult.model_validate(
            self._ask("run", problem, code=code.model_dump(), call=call)
        )

    def trace(
        self, problem: Problem, code: Code, call: str | None, example: int | None
    ) -> TracedRun:
        return TracedRun.model_validate(
            self._ask("trace", problem, code=code.model_dump(), call=call, example=example)
        )

    def locate(self, problem: Problem, code: Code, seed: int) -> Located | None:
        found = self._ask("locate", problem, code=code.model_dump(), seed=seed)
        return Located.model_validate(found) if found else None

    def plot(self, problem: Problem, code: Code) -> Picture:
        return Picture.model_validate(self._ask("plot", problem, code=code.model_dump()))

    def examples(self, problem: Problem) -> list[WorkedExample]:
        return [WorkedExample.model_validate(example) for example in self._examples(problem)]

    def preparations(self, problem: Problem, seed: int) -> list[Callable[[], object]]:
        """None, since nobody knows which worker will be asked."""
        return []

    def check(self, problem: Problem, seconds: float) -> CheckResult:
        return TypeAdapter(CheckResult).validate_python(
            self._ask("check", problem, seconds=seconds)
        )

    def is_healthy(self) -> bool:
        return self._broker.has_workers()

    def _ask(self, action: str, problem: Problem, **arguments: object) -> Any:
        job = Job(
            reply_to=f"mlkata:replies:{secrets.token_hex(16)}",
            action=action,
            problem=problem.model_dump_json(),
            arguments=arguments,
        )
        was_taken = False
        for _ in range(MOST_SENDS):
            if not self._broker.has_workers():
                break
            for reply in self._send(job, problem):
                was_taken = True
                match reply.kind:
                    case "slow":
                        report_slow()
                    case "result":
                        return reply.content
                    case "broken":
                        raise DefectError.at([], reply.content)
                    case "failed":
                        raise RuntimeError(f"A worker failed with {reply.content}. See its log.")
            log.warning("a job is overdue", extra={"problem": problem.slug})
        if was_taken:
            raise WorkerLostError("The worker that took this job has stopped.", RETRY_SECONDS)
        raise BusyError("No worker is taking jobs just now.", RETRY_SECONDS)

    def _send(self, job: Job, problem: Problem) -> Iterator[WorkerReply]:
        """The replies, up to the first silence."""
        try:
            self._broker.share_files(problem)
            self._broker.celery.send_task(
                TASK, [job.model_dump()], argsrepr=job.action, expires=EXPIRY_SECONDS
            )
            while popped := self._broker.redis.blpop([job.reply_to], SILENCE_SECONDS):
                yield WorkerReply.model_validate_json(popped[1])
        except (RedisError, OperationalError) as error:
            log.error("the broker failed", extra={"cause": str(error)})
