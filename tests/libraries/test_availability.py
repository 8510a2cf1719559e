"""When a library's parent runs, and what happens where a library is not installed."""

import subprocess
import sys

import pytest
import yaml
from typer.testing import CliRunner

from mlkata.cli.main import cli
from mlkata.grading.grader import Grader
from mlkata_sandbox import api
from mlkata_sandbox.supervisor.locked import LockedSandbox
from tests.libraries.samples import means_problem, step_problem
from tests.problem_making import MSE, mse_problem
from tests.support import ROOT

GRADES_WITH_BOTH = """
import sys
import tests.support
tests.support.require_package = lambda name: None
from mlkata.grading.grader import Grader
from mlkata_sandbox.api import open_sandbox
from tests.libraries.samples import means_problem, step_problem
with open_sandbox() as sandbox:
    for problem in step_problem(), means_problem():
        wrong = problem.solution.replace("mean(", "sum(")
        assert Grader(sandbox).grade(problem, wrong, 1).counterexample
print({"torch", "pandas"} & sys.modules.keys())
"""


def test_the_server_imports_neither_torch_nor_pandas():
    step_problem(), means_problem()  # Skips without them.
    assert subprocess.check_output([sys.executable, "-c", GRADES_WITH_BOTH], cwd=ROOT) == b"set()\n"


def test_a_parent_retires_when_idle_and_returns_for_a_reader():
    problem = mse_problem(packages=["idna"])
    with LockedSandbox(idle_seconds=0.2) as sandbox:
        grader = Grader(sandbox, ["idna"])
        grader.examples(problem)
        with sandbox.child(["idna"]) as busy:
            first = sandbox.parent(["idna"]).process
            with pytest.raises(subprocess.TimeoutExpired):
                first.wait(0.5)
            assert busy.is_alive
        first.wait(30)
        assert sandbox.parent().process.poll() is None
        warmed = []
        sandbox.warm = warmed.append
        grader.examples(problem)
        assert warmed == [("idna",)]
        assert grader.grade(problem, MSE, 1).passed


def test_a_failed_start_gives_its_cause(sandbox):
    with pytest.raises(api.SandboxError, match="No module named 'no_such_package'"):
        sandbox.child(["no_such_package"])


def test_a_package_that_starts_a_thread_still_gives_repeatable_children(tmp_path, monkeypatch):
    (tmp_path / "threaded.py").write_text(
        "import threading\nthreading.Thread(target=threading.Event().wait, daemon=True).start()"
    )
    monkeypatch.syspath_prepend(tmp_path)
    call = "import random, threading; random.random(), threading.active_count()"
    with LockedSandbox() as sandbox:
        grader, problem = Grader(sandbox, ["threaded"]), mse_problem(packages=["threaded"])
        [result] = {grader.run(problem, MSE, call).tests[0].got for _ in range(8)}
    assert result.endswith(", 1)")


@pytest.fixture
def needs_torch(monkeypatch):
    monkeypatch.setattr(api, "find_spec", lambda package: None)
    return mse_problem(packages=["torch"])


def test_a_problem_without_its_library_can_be_read_and_says_how_to_enable_it(sandbox, needs_torch):
    grader = Grader(sandbox)
    [example] = grader.examples(needs_torch)
    assert example.call.startswith("mse(")
    verdict = grader.grade(needs_torch, MSE, 1)
    assert (verdict.status, verdict.score) == ("grader_error", None)
    for text in example.unavailable, verdict.summary, grader.run(needs_torch, MSE).summary:
        assert "make run EXTRAS=torch" in text


def test_check_does_not_call_it_sound(needs_torch, tmp_path):
    keys = needs_torch.model_dump(mode="json", exclude_defaults=True, exclude={"slug"})
    (tmp_path / "mse.yaml").write_text(yaml.safe_dump(keys))
    result = CliRunner().invoke(cli, ["check", str(tmp_path)])
    assert result.exit_code == 2
    assert "EXTRAS=torch" in result.output


def test_a_package_that_is_not_installed_cannot_be_allowed():
    result = CliRunner().invoke(cli, ["check", "--allow-package", "nowhere"])
    assert result.exit_code == 2
    assert "nowhere is not installed" in result.output
