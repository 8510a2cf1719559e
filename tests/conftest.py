import pytest
from hypothesis import settings

from app.catalog.catalog import Catalog

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def catalog():
    return Catalog()
