"""The examples on the API's reference page are run as they are printed."""

import html
import json
import os
import re
import subprocess

import jsonschema_rs
import pytest

from tests.support import require_program
from tests.web.api.samples import RIGHT, zipped


@pytest.fixture(scope="module")
def routes(server):
    """Each route's OpenAPI entry, with the page's label, command and reply for it."""
    document, page = server.client().get("/openapi.json").json(), server.client().get("/docs").text
    found = []
    for operation in (it for path in document["paths"].values() for it in path.values()):
        article = re.search(f'<article id="{operation["operationId"]}".*?</article>', page, re.S)[0]
        command, *reply = map(html.unescape, re.findall("<pre.*?<code>(.*?)</code>", article, re.S))
        label = re.search('href="#signing-in">(.*?)<', article)[1]
        found.append((operation | {"components": document["components"]}, label, command, reply))
    return found


def test_each_example_is_a_request_that_its_route_accepts(server, routes, tmp_path):
    require_program("curl")
    (tmp_path / "table.csv").write_text("Name\nStudent One\n")
    (tmp_path / "upload.zip").write_bytes(zipped({"one.py": RIGHT}))
    variables = {"URL": server.url, "KEY": server.create_key("reference"), "no_proxy": "*"}
    for _, _, command, _ in routes:
        ids = dict.fromkeys(re.findall(r"\$([A-Z_]+)", command), "0" * 32)
        shell = ["sh", "-c", command + " -o reply -w '%{http_code}'"]
        status = subprocess.check_output(shell, cwd=tmp_path, env=os.environ | ids | variables)
        reply = (tmp_path / "reply").read_text() if int(status) >= 400 else ""
        is_made_up = int(status) == 404 and json.loads(reply)["detail"] != "Not Found"
        assert int(status) < 300 or is_made_up or "only after passing" in reply, (command, reply)


def test_each_example_reply_has_the_declared_form(routes):
    for operation, _, _, replies in routes:
        usual = next(iter(operation["responses"].values())).get("content", {})
        schema = usual.get("application/json", {}).get("schema")
        assert bool(replies) == bool(schema), operation["operationId"]
        for reply in replies:
            jsonschema_rs.validate(
                schema | {"components": operation["components"]}, json.loads(reply)
            )


def test_each_route_says_who_may_use_it(routes):
    labels = {operation["operationId"]: label for operation, label, _, _ in routes}
    assert [labels[it] for it in ("submit", "get_class", "delete_class", "create_class")] == [
        "Anyone",
        "Key, instructor or assistant",
        "Key or instructor",
        "Key only",
    ]
