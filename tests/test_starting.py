"""What the command says and returns before it serves."""

import subprocess
import sys
from importlib.metadata import version

from typer.testing import CliRunner

from mlkata.cli.main import cli

FAILING_START = """
from mlkata.cli.main import main
from mlkata.service.services import Services
Services.running = lambda self: 1 / 0
main()
"""


def test_the_version_is_printed():
    assert CliRunner().invoke(cli, ["--version"]).stdout == f"mlkata {version('mlkata')}\n"


def test_a_server_that_fails_to_start_says_so_in_its_exit_code(tmp_path):
    command = [sys.executable, "-c", FAILING_START, "serve", "--port", "0", "--data-dir", tmp_path]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ended.returncode != 0
    assert "ZeroDivisionError" in ended.stderr
