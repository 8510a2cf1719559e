"""The package does its main job once installed, far from the checkout."""

import json
import site
import subprocess
import sys
import venv

import pytest

from tests import servers
from tests.support import ROOT, require_program


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit of its own, so that building leaves nothing in ours."""
    git = require_program("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    folder = tmp_path_factory.mktemp("repository")
    run(git, "init", cwd=folder)
    run(git, f"--git-dir={folder}/.git", f"--work-tree={ROOT}", "add", "--all", cwd=ROOT)
    run(
        git,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-m",
        "Copy",
        cwd=folder,
    )
    run(git, "checkout", ".", cwd=folder)
    return folder


@pytest.mark.parametrize("origin", ["wheel", "git", "editable"])
def test_an_installed_copy_serves_and_grades(origin, repository, catalog, tmp_path, monkeypatch):
    source = f"--editable={repository}" if origin == "editable" else f"git+{repository.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, repository, cwd=tmp_path)
        [source] = tmp_path.glob("*.whl")
    venv.create(tmp_path / "venv", symlinks=True)
    python, mlkata = tmp_path / "venv/bin/python", tmp_path / "venv/bin/mlkata"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        source,
        cwd=tmp_path,
    )
    # Dependencies are borrowed. A folder added this way does not bring the editable install along.
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    for namesake in "app.py", "sandbox.py":
        (tmp_path / namesake).write_text("raise SystemExit('This file is not ours.')")
    monkeypatch.setenv("PYTHONPATH", ".")

    solution = catalog.get("log-loss").solution
    (tmp_path / "answer.py").write_text(solution)
    options = "--format", "json", "--data-dir", tmp_path / "data"
    assert json.loads(run(mlkata, "grade", "answer.py", *options, cwd=tmp_path))[0]["passed"]

    monkeypatch.setattr(servers, "MLKATA", [python, "-m", "mlkata"])
    with servers.serve(tmp_path / "data", cwd=tmp_path) as server:
        client = server.client()
        assert len(client.get("/api/v1/problems").json()["problems"]) == len(catalog.problems())
        page = client.post("/problems/log-loss", data={"code": solution}, follow_redirects=True)
        assert "tests passed" in page.text
        installed = repository if origin == "editable" else packages
        spy = f"open({str(next(installed.rglob('log-loss.yaml')))!r}).read()"
        result = client.post("/api/v1/problems/log-loss/runs", json={"code": solution, "call": spy})
        assert result.json()["error"]["type"] == "PermissionError"
        wrong = {"code": solution.replace("-np.mean", "np.mean")}
        verdict = client.post("/api/v1/problems/log-loss/submissions", json=wrong).json()
        assert verdict["diagnoses"][0]["id"] == "missing-negative"
        step = client.post("/api/v1/problems/log-loss/steps/likelihood", json={"answer": "1"})
        assert step.json()["status"] == "wrong"
