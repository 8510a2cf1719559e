"""A problem's files on its page and in its download, which can be handed in as it is."""

import io
import zipfile

import nbformat
import pytest

from tests.sandbox.test_problem_files import FILES, SECRET, written
from tests.servers import serve

ROUTE = "/api/v1/problems/answer"


@pytest.fixture(scope="module")
def learner(tmp_path_factory):
    folder = written(tmp_path_factory.mktemp("problems")).parent
    written(folder, private=True).rename(folder / "unassigned.yaml")
    written(folder)
    options = "--problems", "bundled", "--problems", str(folder)
    with serve(tmp_path_factory.mktemp("data"), *options) as server, server.client() as client:
        yield client


def test_the_page_shows_helpers_and_no_hidden_file(learner):
    page = learner.get("/problems/answer").text
    assert "util.py" in page
    assert "seaborn" in page
    assert "data/train.csv" in page
    assert not any(hidden in page for hidden in (SECRET, "test.csv", "reference.py"))
    assert learner.get(ROUTE).json()["files"] == list(FILES)


@pytest.mark.parametrize(("form", "name"), [("script", "answer.py"), ("notebook", "answer.ipynb")])
def test_the_download_is_filled_in_and_handed_back(learner, form, name):
    archive = zipfile.ZipFile(io.BytesIO(learner.get(f"{ROUTE}/starter?format={form}").content))
    files = {path.removeprefix("answer/"): archive.read(path) for path in archive.namelist()}
    starter = files.pop(name)
    assert files == FILES
    files[name] = starter.replace(
        b"raise NotImplementedError", b"import util; return util.number()"
    )
    uploads = [("file", (f"answer/{path}", content)) for path, content in files.items()]
    assert learner.post(f"{ROUTE}/submissions", files=uploads).json()["passed"]


def test_a_problem_without_files_gives_a_valid_notebook(learner):
    response = learner.get("/api/v1/problems/log-loss/starter?format=notebook")
    assert "log_loss.ipynb" in response.headers["content-disposition"]
    nbformat.validate(nbformat.reads(response.text, 4))


def test_a_private_problems_files_are_private(learner):
    assert learner.get("/api/v1/problems/unassigned/starter").status_code == 404
