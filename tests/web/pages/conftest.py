import pytest

from tests.servers import serve


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("pages"), "--rate-limit", "0") as running:
        yield running


@pytest.fixture
def learner(server):
    with server.client() as client:
        yield client
