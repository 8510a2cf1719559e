import pytest

from tests.backends import Redis, Worker


@pytest.fixture
def broker():
    with Redis() as running:
        yield running


@pytest.fixture
def worker(broker):
    with Worker(broker) as running:
        yield running
