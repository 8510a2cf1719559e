"""Has code run by `mlkata worker`. Nothing of a learner's or an author's runs in this process."""

import logging
import secrets
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from mlkata.catalog.defects import DefectError
from mlkata.catalog.problem import Problem
from mlkata.code import Code
from mlkata.grading.verdict import Picture, RunResult, Verdict, WorkedExample
from mlkata.service.errors import BusyError, WorkerLostError
from mlkata.service.jobs.broker import BROKER_ERRORS, SILENCE_SECONDS, TASK, Broker, Job, Reply
from mlkata.service.jobs.scheduler import RETRY_SECONDS
from mlkata_sandbox.api import report_slow

MOST_SENDS = 3
EXPIRY_SECONDS = 600  # Long enough to allow for clocks that differ.
_PROBLEMS_KEPT = 512

log = logging.getLogger(__name__)


class RemoteExecutor:
    """Redis redelivers a dead worker's job only after an hour, so silence leads to a resend.

    A job only computes. Running it twice is harmless, as the caller records one result.
    """

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._as_json = lru_cache(_PROBLEMS_KEPT)(Problem.model_dump_json)
        self._examples = lru_cache(_PROBLEMS_KEPT)(lambda problem: self._ask("examples", problem))

    def grade(self, problem: Problem, code: Code, seed: int) -> Verdict:
        return Verdict.model_validate(
            self._ask("grade", problem, code=code.model_dump(), seed=seed)
        )

    def run(self, problem: Problem, code: Code, call: str | None) -> RunResult:
        return RunResult.model_validate(
            self._ask("run", problem, code=code.model_dump(), call=call)
        )

    def plot(self, problem: Problem, code: Code) -> Picture:
        return Picture.model_validate(self._ask("plot", problem, code=code.model_dump()))

    def examples(self, problem: Problem) -> list[WorkedExample]:
        return [WorkedExample.model_validate(example) for example in self._examples(problem)]

    def is_healthy(self) -> bool:
        return self._broker.has_workers()

    def _ask(self, action: str, problem: Problem, **arguments: object) -> Any:
        job = Job(
            reply_to=f"mlkata:replies:{secrets.token_hex(16)}",
            action=action,
            problem=self._as_json(problem),
            arguments=arguments,
        )
        was_taken = False
        for _ in range(MOST_SENDS):
            if not self._broker.has_workers():
                break
            for reply in self._send(job):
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

    def _send(self, job: Job) -> Iterator[Reply]:
        """The replies, up to the first silence."""
        try:
            self._broker.celery.send_task(
                TASK, [job.model_dump()], argsrepr=job.action, expires=EXPIRY_SECONDS
            )
            while popped := self._broker.redis.blpop([job.reply_to], SILENCE_SECONDS):
                yield Reply.model_validate_json(popped[1])
        except BROKER_ERRORS as error:
            log.error("the broker failed", extra={"cause": str(error)})
