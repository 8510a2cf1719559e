"""Rate limits, counted in memory for each learner and for each network address."""

import ipaddress
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from app.limits import KIB
from app.service.caller import Caller
from app.service.errors import RateLimitedError

Action = Literal["submissions", "runs", "requests", "previews"]
_Bucket = tuple[Action, str, str]

# Each is a multiple of the limit on one learner's submissions.
_ALLOWANCE: dict[Action, int] = {"submissions": 1, "runs": 2, "requests": 2, "previews": 20}
NEWCOMERS_AT_ONCE = 10
LEARNERS_PER_ADDRESS = 30

STORED_BYTES_PER_SUBMISSION = 16 * KIB
MINUTE = 60.0


class Rates:
    """Token buckets, each kept as the time at which it will be full again.

    A class behind one address can all arrive at once. After that, requests without a cookie share
    one learner's rate, so dropping the cookie gains nothing. Used on the event loop only.
    """

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._full_at: dict[_Bucket, float] = {}
        self._swept_at = clock()

    def take(self, caller: Caller, action: Action) -> None:
        if not self._per_minute:
            return
        now = self._clock()
        self._sweep(now)
        allowed = self._per_minute * _ALLOWANCE[action]
        after = {}
        for whose, name, burst, refill in _buckets(caller):
            interval = MINUTE / (allowed * refill)
            bucket = action, whose, name
            after[bucket] = max(self._full_at.get(bucket, now), now) + interval
            wait = after[bucket] - now - interval * allowed * burst
            if wait > 1e-6:
                limit = f"The limit is {allowed * refill:,} {action} a minute for {whose}."
                raise RateLimitedError(limit, wait)
        self._full_at |= after

    def charge_for_storage(self, caller: Caller, size: int) -> None:
        """A large submission counts as several for its address, which bounds the disk's growth."""
        bucket: _Bucket = "submissions", "one address", _network(caller.address)
        if bucket in self._full_at and not caller.key_name:
            interval = MINUTE / (self._per_minute * LEARNERS_PER_ADDRESS)
            self._full_at[bucket] += size // STORED_BYTES_PER_SUBMISSION * interval

    def _sweep(self, now: float) -> None:
        if now - self._swept_at > MINUTE:
            self._full_at = {bucket: at for bucket, at in self._full_at.items() if at > now}
            self._swept_at = now


def _buckets(caller: Caller) -> list[tuple[str, str, int, int]]:
    """Whose bucket it is, its name, and its size and refill as multiples of one learner's."""
    buckets = [("one learner", caller.learner, 1, 1)]
    if not caller.key_name:
        network = _network(caller.address)
        buckets.append(("one address", network, LEARNERS_PER_ADDRESS, LEARNERS_PER_ADDRESS))
        if not caller.has_record:
            buckets.append(("new learners at one address", network, NEWCOMERS_AT_ONCE, 1))
    return buckets


@lru_cache(maxsize=1024)
def _network(address: str) -> str:
    """One IPv6 customer holds a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
