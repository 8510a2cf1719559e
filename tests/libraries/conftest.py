"""Each library's parent is started once for each mode, and shared by all the tests here."""

import pytest

from mlkata.grading.grader import Grader
from mlkata_sandbox.supervisor.locked import LockedSandbox


@pytest.fixture(scope="package", params=["landlock", "no-open"])
def locked(request):
    with LockedSandbox(landlock=request.param == "landlock") as sandbox:
        if request.param == "landlock" and not sandbox.parent().landlock_abi:
            pytest.skip("this kernel has no Landlock")
        yield sandbox


@pytest.fixture(scope="package")
def grader(locked):
    return Grader(locked)
