import subprocess
import sys

import pytest

from mlkata.grading.grader import Grader
from mlkata_sandbox.api import SandboxError, open_sandbox
from mlkata_sandbox.supervisor import locked_child
from mlkata_sandbox.supervisor.local import LocalSandbox
from tests.problem_making import MSE, mse_doing, mse_problem
from tests.servers import MLKATA

AS_ON_MACOS = """
import sys, sysconfig
sysconfig.get_config_vars()
from mlkata.cli.main import main
sys.modules.update(dict.fromkeys(["pyseccomp", "resource"]))
sys.modules["mlkata_sandbox.supervisor.locked"] = sys.modules["mlkata_sandbox.inside.parent"] = None
sys.platform = "darwin"
"""


def test_doctor_lists_the_guards():
    printed = subprocess.check_output([*MLKATA, "doctor"], text=True)
    assert printed.count("holds") == 10
    assert "The sandbox is ready" in printed


def test_without_linux_doctor_offers_docker_and_local():
    result = subprocess.run(
        [sys.executable, "-c", AS_ON_MACOS + "main()", "doctor"], capture_output=True, text=True
    )
    assert result.returncode == 2
    assert "-v mlkata-data:/data" in result.stderr
    assert "--local" in result.stderr


def test_the_self_test_sees_missing_guards():
    with LocalSandbox().child() as child:
        guards = locked_child.try_guards(child)
    assert not guards["No socket can be opened"]
    assert not guards["Memory is limited"]


def test_nothing_is_graded_when_the_self_test_fails(monkeypatch):
    monkeypatch.setitem(locked_child._ACTS, "Arithmetic is impossible", "1 + 1")
    with open_sandbox() as sandbox:
        with pytest.raises(SandboxError, match="Arithmetic is impossible"):
            sandbox.prove()
        verdict = Grader(sandbox).grade(mse_problem(), MSE, 1)
        assert (verdict.status, verdict.score) == ("grader_error", None)
        assert not sandbox.is_healthy()


@pytest.mark.parametrize(
    ("code", "status"),
    [
        (MSE, "passed"),
        (MSE.replace("mean", "sum"), "failed"),
        (mse_doing("import os; os._exit(0)"), "error"),
        (mse_doing("import scipy"), "error"),
        (mse_doing("while True: pass"), "timeout"),
    ],
)
def test_local_mode_grades_alike(code, status):
    with open_sandbox(local=True) as sandbox:
        assert Grader(sandbox).grade(mse_problem(), code, 1).status == status
