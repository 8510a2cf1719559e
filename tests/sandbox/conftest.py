import pytest

from tests.problem_making import MSE, mse_problem
from tests.support import require_package


@pytest.fixture(params=["numpy", "torch", "pandas", "sklearn", "matplotlib"])
def packages(request):
    """Each library has a parent of its own, and none may have a weaker guard."""
    require_package(request.param)
    return [request.param]


@pytest.fixture
def grader(mode):
    """After each test, it must still grade."""
    yield mode[1]
    assert mode[1].grade(mse_problem(), MSE, 1).passed


@pytest.fixture
def locked(mode, grader):
    return mode[0]
