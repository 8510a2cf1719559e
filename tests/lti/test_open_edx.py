"""Against Open edX's own LTI code, which runs in another process: see `open_edx/host.py`."""

import html
import json
import os
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser import actions
from tests.lti.open_edx import install
from tests.lti.visits import Taught, command, form_in, post_launch, write_in_frame
from tests.servers import eventually
from tests.service.teaching.samples import ok
from tests.web.api.samples import NOT_SQUARED, RIGHT, submit


@pytest.fixture(scope="module")
def edx(server, tmp_path_factory):
    if not install.FINISHED.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"Open edX's LTI code is not installed. Run python -m {install.__name__}")
    host = Path(install.__file__).with_name("host.py")
    arguments = [install.PYTHON, host, server.url, tmp_path_factory.mktemp("edx") / "database"]
    direct = os.environ | {"no_proxy": "*"}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, env=direct) as process:
        try:
            shown = json.loads(process.stdout.readline())
            options = {
                "issuer": "issuer",
                "client-id": "client_id",
                "deployment": "deployment_id",
                "auth-url": "oidc_callback",
                "token-url": "token_url",
                "keys-url": "keyset_url",
            }
            command(server, "add", "edx", *(f"--{it}={shown[options[it]]}" for it in options))
            url, client = shown["issuer"], server.client()
            yield SimpleNamespace(url=url, gradebook=lambda: client.get(f"{url}/gradebook").json())
        finally:
            command(server, "remove", "edx")
            process.kill()


def open_unit(server, address):
    client = server.client()
    login = html.unescape(re.search(r'src="([^"]+)"', client.get(address).text)[1])
    client.reply = post_launch(client, form_in(client.get(login, follow_redirects=True))[1])
    return client


def test_deep_linking_a_launch_the_roster_and_marks(server, edx):
    teacher = open_unit(server, f"{edx.url}/unit/0?choose")
    taught = Taught(teacher)
    assignment = taught.assign(problems={"mse": 3, "double": 1})
    address, fields = form_in(teacher.reply)
    chosen = teacher.post(address, data=fields | {"choice": f"assignment:{assignment}"})
    address, fields = form_in(chosen)
    assert "successfully saved" in teacher.post(address, data=fields).text

    student = open_unit(server, f"{edx.url}/unit/7")
    assert student.reply.headers["location"] == f"/classes?assignment={assignment}"
    submit(student, NOT_SQUARED)
    submit(student, RIGHT)
    eventually(lambda: edx.gradebook() == {"user-7": 7.5})

    eventually(lambda: "last read" in taught.status())
    students = taught.members()
    assert (taught.name, len(students)) == ("Machine Learning 101", 230)
    marks = f"/api/v1/assignments/{assignment}/marks/{students['Member 230']['id']}"
    ok(teacher.put(f"{marks}/double", json={"points": 1}))
    eventually(lambda: edx.gradebook() == {"user-7": 7.5, "user-230": 2.5})


def test_in_a_frame_on_another_site(edx, open_page):
    page = open_page("partitioned")
    frame = page.frame_locator("[name=tool]")
    page.goto(f"{edx.url}/unit/0?choose")
    frame.get_by_label("Mean squared error").check()
    actions.press(frame, "Add to the course")
    expect(frame.get_by_text("successfully saved")).to_be_visible()

    page.goto(f"{edx.url}/unit/8")
    write_in_frame(page, frame, RIGHT)
    actions.press(frame, "Submit")
    eventually(lambda: edx.gradebook().get("user-8") == 10)
