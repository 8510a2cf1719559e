from contextlib import closing

import pytest

from mlkata.store.database import open_database


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    """None stands for SQLite. A test of SQLite alone sets it with `parametrize`."""
    return request.getfixturevalue("database_url") if request.param == "postgresql" else None


@pytest.fixture
def database(tmp_path, url):
    with closing(open_database(tmp_path, url)) as database:
        yield database
