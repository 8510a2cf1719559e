"""Rate limits, counted in memory for each learner and for each network address."""

import ipaddress
import time
from collections.abc import Callable
from typing import Literal

from mlkata.limits import KIB, MIB
from mlkata.service.errors import RateLimitedError
from mlkata.service.identity.caller import Caller
from mlkata.service.jobs.scheduler import CROWD

Activity = Literal["submissions", "runs", "requests", "previews"]
_Bucket = tuple[Activity | Literal["storage"], str, str]

# Each is a multiple of the limit on one learner's submissions.
_ALLOWANCE: dict[Activity, int] = {"submissions": 1, "runs": 2, "requests": 2, "previews": 20}
NEWCOMERS_AT_ONCE = 10
LEARNERS_PER_ADDRESS = 30

DAILY_BYTES = 512 * KIB
"""What a learner may store in a day, for each submission that they may make in a minute."""
ROW_BYTES = KIB

MINUTE = 60.0
DAY = 24 * 60 * MINUTE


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

    def take(self, caller: Caller, action: Activity) -> None:
        if not self._per_minute:
            return
        now = self._clock()
        self._sweep(now)
        allowed = self._per_minute * _ALLOWANCE[action]
        after: dict[_Bucket, float] = {}
        for whose, name, burst, refill in _buckets(caller):
            interval = MINUTE / (allowed * refill)
            bucket = action, whose, name
            after[bucket] = max(self._full_at.get(bucket, now), now) + interval
            wait = after[bucket] - now - interval * allowed * burst
            if wait > 1e-6:
                limit = f"The limit is {allowed * refill:,} {action} a minute for {whose}."
                raise RateLimitedError(limit, wait)
        if action in {"submissions", "requests"}:
            self._check_storage(caller, now)
            self.charge_for_storage(caller, ROW_BYTES)
        self._full_at |= after

    def charge_for_storage(self, caller: Caller, size: int) -> None:
        """Bounds the disk's growth. The size is known only afterwards, so it can leave a debt."""
        if self._per_minute and not caller.key_name:
            now = self._clock()
            for whose, name, _, refill in _buckets(caller):
                bucket: _Bucket = "storage", whose, name
                cost = DAY * size / (self._per_minute * DAILY_BYTES * refill)
                self._full_at[bucket] = max(self._full_at.get(bucket, now), now) + cost

    def _check_storage(self, caller: Caller, now: float) -> None:
        for whose, name, burst, refill in _buckets(caller):
            wait = self._full_at.get(("storage", whose, name), now) - now - DAY * burst / refill
            if wait > 0 and not caller.key_name:
                daily = self._per_minute * DAILY_BYTES * refill / MIB
                raise RateLimitedError(
                    f"The limit is {daily:g} MiB stored a day for {whose}.", wait
                )

    def _sweep(self, now: float) -> None:
        if now - self._swept_at > MINUTE:
            self._full_at = {bucket: at for bucket, at in self._full_at.items() if at > now}
            self._swept_at = now


def owner_of(caller: Caller) -> str:
    """Whose turn a caller's job takes. A new name for each request must not earn new turns."""
    return caller.person.id if caller.has_record else crowd_of(caller)


def crowd_of(caller: Caller) -> str:
    """One name for all the requests without a cookie from the caller's address."""
    return CROWD + _network(caller.address)


def _buckets(caller: Caller) -> list[tuple[str, str, int, int]]:
    """Whose bucket it is, its name, and its size and refill as multiples of one learner's."""
    buckets = [("one learner", caller.person.id, 1, 1)]
    if not caller.key_name:
        network = _network(caller.address)
        buckets.append(("one address", network, LEARNERS_PER_ADDRESS, LEARNERS_PER_ADDRESS))
        if not caller.has_record:
            buckets.append(("new learners at one address", network, NEWCOMERS_AT_ONCE, 1))
    return buckets


def _network(address: str) -> str:
    """One IPv6 customer holds a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
