import secrets
import shutil

import pytest

from mlkata.catalog.catalog import BUNDLED_FOLDER
from tests.servers import serve
from tests.service.teaching.samples import Course
from tests.web.api.samples import PROBLEMS


@pytest.fixture(scope="package")
def problems(tmp_path_factory):
    """The API's two problems, and a private copy of one."""
    folder = shutil.copytree(PROBLEMS, tmp_path_factory.mktemp("own") / "problems")
    exam = (folder / "mse.yaml").read_text().replace("title: Mean", "private: true\ntitle: Midterm")
    (folder / "exam.yaml").write_text(exam)
    return folder


@pytest.fixture(scope="package")
def server(tmp_path_factory, problems):
    sources = ("--problems", problems, "--problems", next(BUNDLED_FOLDER.rglob("log-loss.yaml")))
    with serve(tmp_path_factory.mktemp("data"), *sources, "--rate-limit", 0, "--reload") as server:
        yield server


@pytest.fixture
def instructor(server):
    return server.client(server.create_key(secrets.token_hex(4)))


@pytest.fixture
def course(server, instructor):
    course = Course(server, instructor)
    yield course
    course.delete()


@pytest.fixture
def other_course(server, instructor):
    course = Course(server, instructor, "Class B")
    yield course
    course.delete()
