import secrets

import pytest

from tests.servers import serve
from tests.web.api.samples import OPTIONS


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("data"), *OPTIONS) as server:
        yield server


@pytest.fixture
def learner(server):
    with server.client() as client:
        yield client


@pytest.fixture
def instructor(server):
    with server.client(server.create_key(secrets.token_hex(4))) as client:
        yield client
