"""`serve`, `keys` and `backup`, as an operator uses them."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.servers import eventually, mlkata, serve
from tests.web.api.samples import MSE, OPTIONS, PROBLEMS, RIGHT, refusal, submit


def test_a_key_is_created_listed_and_revoked_while_serving(server):
    def keys(*arguments):
        return mlkata("keys", *arguments, env={**os.environ, "MLKATA_DATA_DIR": server.data_dir})

    [key] = keys("create", "course").stdout.splitlines()
    assert server.client(key).get("/metrics").status_code == 200
    assert "already called" in keys("create", "course").stderr
    assert keys("revoke", "course").returncode == 0
    assert server.client(key).get("/metrics").status_code == 401
    listed = keys("list").stdout
    assert any(line.startswith("course\t") and "revoked" in line for line in listed.splitlines())
    assert key not in listed
    assert keys("revoke", "course").returncode == 2


def test_a_backup_made_while_serving_restores_learners_and_verdicts(server, learner, tmp_path):
    verdict = submit(learner)
    backup = mlkata("backup", tmp_path / "mlkata.sqlite3", "--data-dir", server.data_dir)
    assert backup.returncode == 0
    with serve(tmp_path, *OPTIONS) as restored:
        same_learner = restored.client(cookies=learner.cookies)
        assert same_learner.get(f"/api/v1/submissions/{verdict['id']}").json() == verdict


def test_health_logs_and_metrics_describe_the_server(server, learner, instructor):
    submit(learner)
    assert learner.get("/healthz").json() == {"status": "ok", "sandbox": True, "database": True}
    assert (learner.head("/healthz").status_code, learner.head("/healthz").text) == (200, "")
    metrics = instructor.get("/metrics").text
    assert 'mlkata_verdicts_total{status="passed"}' in metrics
    assert 'mlkata_jobs{state="waiting"}' in metrics
    request = {"route": "POST /api/v1/problems/{slug}/submissions", "problem": "mse", "status": 201}
    assert any(request.items() <= event.items() for event in server.events())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--local", "--host", "0.0.0.0"], "loopback only"),
        (["--local", "--public-url", "https://kata.example.org"], "proxy"),
        (["--public-url", "kata.example.org"], "scheme"),
        (["--problems", "no-such-folder"], "no-such-folder"),
        (["--port", "{taken}"], "already in use"),
    ],
)
def test_a_server_that_cannot_start_says_why(server, tmp_path, options, cause):
    options = [option.format(taken=server.port) for option in options]
    result = mlkata("serve", "--port", 0, "--data-dir", tmp_path, *options)
    assert result.returncode == 2
    assert cause in result.stderr


def test_without_the_sandbox_every_request_needs_the_token(tmp_path):
    with serve(tmp_path, *OPTIONS, "--local") as server:
        browser = server.client(server.create_key())
        for token in ({}, {"token": "wrong é"}):
            assert browser.get("/", params=token).status_code == 403
            assert browser.post(f"{MSE}/runs", params=token, json={"code": ""}).status_code == 403
        assert submit(server.client(params={"token": server.token}))["passed"]
        page = browser.get("/", params={"token": server.token}, follow_redirects=True)
        assert (page.status_code, page.url.query) == (200, b"")
        assert submit(browser)["passed"]
        assert server.token not in server.log()


def test_serving_without_the_sandbox_imports_nothing_that_needs_linux():
    script = (
        "import sys, mlkata.cli.main, mlkata.web.app, mlkata.web.server, mlkata_sandbox.api;"
        "mlkata_sandbox.api.open_sandbox(local=True).close(); print(*sys.modules)"
    )
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    linux_only = {"pyseccomp", "mlkata_sandbox.supervisor.locked", "mlkata_sandbox.inside.landlock"}
    assert all(map(find_spec, linux_only))
    assert not linux_only & set(imported)


@pytest.mark.parametrize("reload", [False, True])
def test_a_broken_file_fails_alone_and_only_an_author_is_shown_why(tmp_path, reload):
    problems = shutil.copytree(PROBLEMS, tmp_path / "problems")
    sound = (problems / "mse.yaml").read_text()
    (problems / "mse.yaml").write_text(sound.replace("(y - p) ** 2: abs", "secret_typo: abs"))
    with serve(tmp_path, "--problems", problems, *["--reload"] * reload) as server:
        client = server.client()
        status, detail = refusal(client.post(f"{MSE}/submissions", json={"code": RIGHT}))
        assert (status, "secret_typo" in detail) == (500, reload)
        assert ("secret_typo" in client.get("/").text) == reload
        assert "secret_typo" in server.log()
        assert client.get("/api/v1/problems/double").status_code == 200
        (problems / "mse.yaml").write_text(sound)
        assert client.get(MSE).is_success == reload


def test_under_reload_a_fault_in_running_is_placed_in_its_file(tmp_path):
    lines = ["title: T", "statement: S", "function: f", "solution: |", "  def f():"]
    lines += ["      return missing", "examples:", "  - call: f()"]
    (tmp_path / "broken.yaml").write_text("\n".join(lines))
    with serve(tmp_path / "data", "--problems", tmp_path, "--reload") as server:
        _, detail = refusal(server.client().get("/api/v1/problems/broken"))
    assert "broken.yaml:6: solution:" in detail


def test_the_environment_names_folders_of_problems_as_path_does(tmp_path):
    own = shutil.copytree(PROBLEMS, tmp_path / "My course")
    variables = {**os.environ, "MLKATA_PROBLEMS": f"bundled{os.pathsep}{own}"}
    with serve(tmp_path, env=variables) as server:
        for slug in ("log-loss", "double"):
            assert server.client().get(f"/api/v1/problems/{slug}").is_success


def test_a_broken_file_is_logged_though_nobody_opens_it(tmp_path):
    (tmp_path / "unopened.yaml").write_text("title: No solution")
    with serve(tmp_path / "data", "--problems", tmp_path) as server:
        eventually(lambda: "unopened.yaml:1" in server.log())


@pytest.mark.parametrize(
    ("options", "status"), [([], "grader_error"), (["--allow-package", "idna"], "passed")]
)
def test_a_further_package_needs_the_operators_leave(tmp_path, options, status):
    (tmp_path / "mse.yaml").write_text((PROBLEMS / "mse.yaml").read_text() + "packages: [idna]\n")
    with serve(tmp_path / "data", "--problems", tmp_path, *options) as server:
        client = server.client()
        assert submit(client, f"import idna\n{RIGHT}")["status"] == status
        assert client.get(f"{MSE}/progress").json()["attempts"] == (status == "passed")
