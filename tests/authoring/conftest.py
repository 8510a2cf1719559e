import pytest
from typer.testing import CliRunner

from mlkata.authoring.checking import check_file
from mlkata.cli.main import cli
from tests.catalog.samples import write


@pytest.fixture
def check(tmp_path, grader):
    return lambda text: check_file(write(tmp_path, text), grader)


@pytest.fixture
def mlkata(tmp_path, monkeypatch):
    """Runs the command in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(cli, arguments, catch_exceptions=False)
