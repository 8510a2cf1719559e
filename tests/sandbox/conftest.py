import pytest

from mlkata.grading.grader import Grader
from mlkata_sandbox.supervisor.locked import LockedSandbox
from tests.problem_making import MSE, mse_problem


@pytest.fixture(scope="package", params=["landlock", "no-open"])
def mode(request):
    with LockedSandbox(landlock=request.param == "landlock") as sandbox:
        if request.param == "landlock" and not sandbox.parent().landlock_abi:
            pytest.skip("this kernel has no Landlock")
        yield sandbox, Grader(sandbox)


@pytest.fixture
def grader(mode):
    """After each test, it must still grade."""
    yield mode[1]
    assert mode[1].grade(mse_problem(), MSE, 1).passed


@pytest.fixture
def locked(mode, grader):
    return mode[0]
