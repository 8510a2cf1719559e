import resource

import pytest
from hypothesis import settings

from mlkata.catalog.catalog import Catalog
from mlkata.grading.grader import Grader
from mlkata_sandbox.api import open_sandbox
from mlkata_sandbox.supervisor.locked import LockedSandbox

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Some tests open hundreds of connections, which with the usual 1,024 descriptors is too many.
_soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (max(_soft, min(8192, _hard)), _hard))


@pytest.fixture(scope="session")
def catalog():
    return Catalog()


@pytest.fixture(scope="session")
def sandbox():
    with open_sandbox() as opened:
        yield opened


@pytest.fixture(scope="session")
def sandbox_without_landlock():
    with LockedSandbox(landlock=False) as opened:
        yield opened


@pytest.fixture(scope="session", params=["landlock", "no-open"])
def mode(request):
    """A sandbox of each kind, and its grader. They are shared, since a library is slow to start."""
    has_landlock = request.param == "landlock"
    opened = request.getfixturevalue("sandbox" if has_landlock else "sandbox_without_landlock")
    if has_landlock and not opened.parent().landlock_abi:
        pytest.skip("this kernel has no Landlock")
    return opened, Grader(opened)


@pytest.fixture(scope="session")
def grader(sandbox):
    return Grader(sandbox)


@pytest.fixture(scope="session")
def postgres():
    from tests.backends import Postgres  # Only the tests that use it need the cluster extra.

    with Postgres() as running:
        yield running


@pytest.fixture
def database_url(postgres):
    return postgres.new_database()
