from contextlib import suppress
from itertools import count

import pytest

from mlkata.limits import CODE_BYTES, MIB
from mlkata.service.errors import RateLimitedError
from mlkata.service.identity.caller import Caller
from mlkata.service.identity.person import Person
from mlkata.service.jobs.rates import Rates

SCHOOL = "192.0.2.1"


def newcomer(address):
    return Caller(person=Person.new(), address=address, has_record=False)


def key_holder(learner):
    return Caller(person=Person(learner), key_name="lms")


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def rates(clock):
    return Rates(60, clock)


def allowed(rates, callers, action="submissions", size=0):
    taken = 0
    for caller in callers:
        with suppress(RateLimitedError):
            rates.take(caller, action)
            rates.charge_for_storage(caller, size)
            taken += 1
    return taken


def learners(number, address=SCHOOL):
    return [Caller(person=Person(f"{address} {n}"), address=address) for n in range(number)]


def newcomers(number, address=SCHOOL):
    return [newcomer(address) for _ in range(number)]


def test_a_learner_is_told_the_limit_and_how_long_to_wait(rates, clock):
    [learner] = learners(1)
    assert allowed(rates, [learner] * 100) == 60
    with pytest.raises(RateLimitedError, match="60 submissions a minute") as refusal:
        rates.take(learner, "submissions")
    clock.now += refusal.value.seconds
    assert allowed(rates, [learner] * 100) == 1


def test_runs_do_not_use_up_submissions(rates):
    assert allowed(rates, learners(1) * 500, "runs") == 120
    assert allowed(rates, learners(1)) == 1


def test_a_whole_class_can_arrive_at_once_from_one_address(rates):
    assert allowed(rates, newcomers(500)) == 500


def test_dropping_the_cookie_soon_earns_no_more_than_keeping_it(rates, clock):
    assert allowed(rates, newcomers(1000)) == 600
    clock.now += 60
    assert allowed(rates, newcomers(1000)) == 60
    assert allowed(rates, learners(100)) == 100
    assert allowed(rates, newcomers(100, "192.0.2.2")) == 100


def test_collecting_cookies_meets_the_limit_of_the_address(rates):
    assert allowed(rates, learners(5000)) == 1800


@pytest.mark.parametrize(
    ("callers", "at_once", "daily"),
    [
        (lambda: learners(1) * 60, 30, 30),
        (lambda: newcomers(60), 300, 30),
        (lambda: learners(600), 900, 900),
    ],
    ids=["one learner", "no cookie", "collected cookies"],
)
def test_what_one_address_can_store_is_bounded_in_mebibytes(rates, clock, callers, at_once, daily):
    stored = 0
    for _ in range(24 * 4):
        stored += allowed(rates, callers(), size=CODE_BYTES) * CODE_BYTES / MIB
        clock.now += 15 * 60
    assert stored == pytest.approx(at_once + daily, rel=0.02)


def test_a_learner_who_has_stored_too_much_is_told_so_and_stops_nobody_else(rates):
    first, second = learners(2)
    rates.charge_for_storage(first, 31 * MIB)
    with pytest.raises(RateLimitedError, match="30 MiB stored a day for one learner"):
        rates.take(first, "submissions")
    assert allowed(rates, [first], "runs") == allowed(rates, [second]) == 1


@pytest.mark.parametrize(
    ("pattern", "expected"), [("2001:db8::{:x}", 600), ("::ffff:192.0.2.{}", 1000)]
)
def test_addresses_count_together_only_within_one_ipv6_network(rates, pattern, expected):
    callers = [newcomer(pattern.format(n % 200)) for n in range(1000)]
    assert allowed(rates, callers) == expected


def test_a_key_holder_is_limited_for_each_named_learner(rates):
    names = count()
    assert allowed(rates, [key_holder(next(names)) for _ in range(5000)]) == 5000
    assert allowed(rates, [key_holder("Student One")] * 100) == 60


def test_zero_turns_the_limits_off():
    assert allowed(Rates(0), newcomers(1000), size=CODE_BYTES) == 1000


def test_counters_that_have_refilled_are_forgotten(rates, clock):
    allowed(rates, learners(1000))
    clock.now += 3600
    allowed(rates, learners(1))
    assert len(rates._full_at) == 4
