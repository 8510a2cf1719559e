"""The examples in docs/api.md are run as they are printed."""

import os
import re
import subprocess
import sys

import pytest

from tests.servers import serve
from tests.support import ROOT, require_program
from tests.web.api.samples import zipped

MANUAL = (ROOT / "docs" / "api.md").read_text()
EXAMPLES = re.findall(r"^```(sh|python)\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
PRINTED = [
    '"passed":false',
    "passed 1.0",
    "Student Two error",
    '"total":1',
    '"total":1',
    "Student Two,1002,,0.0,0.0,,0.0",
    '"line":2,"name":"p","shape":[3],"value":"[0.5, 0.5, 0.5]"',
    '"status":"right"',
]


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("data")) as server:
        yield {**os.environ, "URL": server.url, "KEY": server.create_key(), "no_proxy": "*"}


@pytest.mark.parametrize(("example", "printed"), list(zip(EXAMPLES, PRINTED, strict=True)))
def test_an_example_does_what_the_manual_says(environment, tmp_path, example, printed):
    language, source = example
    if language == "sh":
        require_program("curl")
    (tmp_path / "homework.zip").write_bytes(zipped({"one.py": "def log_loss(y, p): return 0"}))
    command = ["sh" if language == "sh" else sys.executable, "-c", source]
    assert printed in subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)


def test_the_manual_lists_every_route(learner):
    paths = learner.get("/openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    reference = (ROOT / "docs" / "api-reference.md").read_text()
    assert set(re.findall(r"^\| `([A-Z]+ /\S+)` \|", reference, re.MULTILINE)) == routes
