from contextlib import closing

import pytest

from app.store.database import open_database


@pytest.fixture
def database(tmp_path):
    with closing(open_database(tmp_path)) as database:
        yield database
