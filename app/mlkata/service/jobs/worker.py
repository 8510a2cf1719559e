"""Runs the jobs that servers send, with the same grader and scheduler as a server on its own."""

import asyncio
import logging
import threading
import time
from concurrent.futures import wait
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from celery.signals import setup_logging
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from redis import RedisError

from mlkata.catalog.contents import with_contents
from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.service.jobs.broker import (
    BEAT_SECONDS,
    SILENCE_SECONDS,
    TASK,
    WORKERS,
    Broker,
    Job,
    WorkerReply,
)
from mlkata.service.jobs.capacity import Capacity
from mlkata.service.jobs.executor import Executor
from mlkata.service.jobs.scheduler import Scheduler, reserve_memory
from mlkata_sandbox.api import when_slow

REPLIES_KEPT_SECONDS = 60
_PROBLEMS_KEPT = 512

log = logging.getLogger(__name__)


class _Consumer(Consumer):  # type: ignore[misc]
    def ensure_connected(self, connection: Any) -> Any:
        """Tries every second, for ever. Celery's own pauses grow to 30 s, and it gives up."""
        return connection.ensure_connection(
            lambda error, _pause: log.error("the broker failed", extra={"cause": str(error)}),
            interval_start=BEAT_SECONDS,
            interval_step=0,
            callback=maybe_shutdown,
        )


class Worker:
    """Takes jobs as they come, so that none waits in Redis behind somebody's endless loop.

    Celery's threads only wait and reply. The scheduler bounds how many jobs run.
    """

    def __init__(self, broker: Broker, executor: Executor, capacity: Capacity) -> None:
        self._broker, self._executor = broker, executor
        self._scheduler = Scheduler(capacity)
        self._loop = asyncio.new_event_loop()
        # The grader keeps a problem's tests for as long as it is handed the same object.
        self._problem = lru_cache(_PROBLEMS_KEPT)(self._parsed)
        self._file = lru_cache(_PROBLEMS_KEPT)(broker.shared_file)

    def run(self) -> int:
        """Returns the exit code after SIGTERM or Ctrl+C, once the jobs in hand are answered."""
        for background in self._loop.run_forever, self._announce:
            threading.Thread(target=background, daemon=True).start()
        setup_logging.connect(lambda **_: None, weak=False)  # Keeps our own logging.
        self._broker.celery.task(name=TASK)(self._answer)
        worker = self._broker.celery.Worker(
            consumer_cls=_Consumer,
            pool_cls="threads",
            concurrency=self._scheduler.capacity.queue,
            prefetch_multiplier=1,
            quiet=True,
            redirect_stdouts=False,
            without_heartbeat=True,
            without_gossip=True,
            without_mingle=True,
        )
        worker.start()
        return worker.exitcode or 0

    def _announce(self) -> None:
        while True:
            if self._executor.is_healthy():
                with suppress(RedisError):
                    self._broker.redis.set(WORKERS, 1, ex=SILENCE_SECONDS)
            time.sleep(BEAT_SECONDS)

    def _answer(self, message: Any) -> None:
        job = Job.model_validate(message)
        turn = self._scheduler.run(job.reply_to, partial(self._perform, job))
        future = asyncio.run_coroutine_threadsafe(turn, self._loop)
        while not future.done():
            self._reply(job, WorkerReply(kind="working"))
            wait([future], BEAT_SECONDS)
        try:
            self._reply(job, WorkerReply(kind="result", content=future.result()))
        except DefectError as error:
            self._reply(job, WorkerReply(kind="broken", content=str(error)))
        except Exception as error:
            log.exception("a job failed")
            self._reply(job, WorkerReply(kind="failed", content=type(error).__name__))

    def _perform(self, job: Job) -> object:
        problem, arguments = self._problem(job.problem), job.arguments
        if "code" in arguments:
            arguments = arguments | {"code": Code.model_validate(arguments["code"])}
        reserve_memory(problem)
        with when_slow(partial(self._reply, job, WorkerReply(kind="slow"))):
            return getattr(self._executor, job.action)(problem, **arguments)

    def _parsed(self, text: str) -> Problem:
        problem = Problem.model_validate_json(text)
        contents = {path: self._file(digest) for path, digest in problem.digests.items()}
        return with_contents(problem, contents)

    def _reply(self, job: Job, reply: WorkerReply) -> None:
        """If the reply is lost, the server sends the job again."""
        with suppress(RedisError), self._broker.redis.pipeline(transaction=False) as commands:
            commands.rpush(job.reply_to, reply.model_dump_json())
            commands.expire(job.reply_to, REPLIES_KEPT_SECONDS)
            commands.execute()
