"""What servers and workers agree on.

A job travels as a Celery task. Its replies come back on a Redis list of its own: `working` at
once and then every second, `slow` if it runs long, and last its result. All of it is JSON.
"""

import socket
from contextlib import suppress
from typing import Any, Literal

from celery import Celery
from kombu.exceptions import OperationalError
from pydantic import BaseModel
from redis import Redis, RedisError

from mlkata.service.errors import ServiceError

TASK = "mlkata.job"
WORKERS = "mlkata:workers"
"""A key that exists while any worker is alive."""

BEAT_SECONDS = 1
SILENCE_SECONDS = 4
"""After this long without a word, a worker counts as gone."""

BROKER_ERRORS = (RedisError, OperationalError)

# A worker only listens, so without probes it would not notice that Redis's machine has vanished.
_PROBES = {"TCP_KEEPIDLE": SILENCE_SECONDS, "TCP_KEEPINTVL": 1, "TCP_KEEPCNT": SILENCE_SECONDS}
_CONNECTION = {
    "socket_connect_timeout": SILENCE_SECONDS,
    "socket_timeout": 2 * SILENCE_SECONDS,
    "socket_keepalive": True,
    "socket_keepalive_options": {
        getattr(socket, name): value for name, value in _PROBES.items() if hasattr(socket, name)
    },
    "max_connections": 4096,
}


class Job(BaseModel):
    """It holds all that a worker needs."""

    reply_to: str
    action: Literal["grade", "run", "plot", "examples"]
    problem: str
    """The whole problem as JSON, which a worker parses only the first time that it sees it."""
    arguments: dict[str, Any]


class Reply(BaseModel):
    kind: Literal["working", "slow", "result", "broken", "failed"]
    content: Any = None


class Broker:
    def __init__(self, url: str) -> None:
        """Connects at once, so that the operator is told the cause of a failure."""
        try:
            self.redis = Redis.from_url(url, **_CONNECTION)
            self.redis.ping()
        except (RedisError, TypeError, ValueError) as error:
            raise ServiceError(f"Cannot connect to Redis: {error}") from None
        self.celery = Celery("mlkata", broker=url, set_as_current=False)
        self.celery.conf.update(
            accept_content=["json"],
            task_default_queue="mlkata",
            task_ignore_result=True,
            task_acks_late=True,
            task_reject_on_worker_lost=True,
            task_publish_retry=False,
            broker_transport_options={**_CONNECTION, "max_retries": 0},
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_enable_remote_control=False,
        )

    def has_workers(self) -> bool:
        with suppress(RedisError):
            return bool(self.redis.exists(WORKERS))
        return False

    def close(self) -> None:
        self.celery.close()
        self.redis.close()
