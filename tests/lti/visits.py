"""Launches as a browser makes them, with an HTTP client."""

import html
import re

from typer.testing import CliRunner

from mlkata.cli.main import cli
from tests.browser import actions
from tests.lti.stand_ins import INSTRUCTOR
from tests.service.teaching.samples import ok, plan


def command(server, *arguments):
    """Runs `mlkata lti` on the server's database."""
    where = ["--data-dir", str(server.data_dir)]
    if url := getattr(server, "database_url", None):
        where += ["--database-url", url]
    return CliRunner().invoke(cli, ["lti", *arguments, *where])


def add(server, platform):
    added = command(server, "add", platform.name, *platform.options())
    assert added.exit_code == 0, added.output
    return platform


def form_in(response):
    """The address and the ready-made fields of the page's form."""
    assert response.status_code == 200, text_of(response)
    address = re.search(r'action="([^"]+)"', response.text)[1]
    inputs = re.findall(r'<input (?:type="hidden" )?name="(\w+)" value="([^"]*)"', response.text)
    return html.unescape(address), {name: html.unescape(value) for name, value in inputs}


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def signed_fields(client, login):
    """Goes through a login, as far as the form that the platform has the browser post to us."""
    sent = client.post("/lti/login", data=login, headers={"Sec-Fetch-Site": "cross-site"})
    assert sent.status_code == 302, text_of(sent)
    return form_in(client.get(sent.headers["location"]))[1]


def post_launch(client, fields, **headers):
    headers = {"Sec-Fetch-Site": "cross-site", **headers}
    return client.post("/lti/launch", data=fields, headers=headers)


def attempt(server, platform, *arguments, client=None, **keywords):
    """A client after a launch. Its `reply` is the launch's."""
    client = client or server.client()
    login = platform.start(*arguments, **keywords)
    client.reply = post_launch(client, signed_fields(client, login))
    return client


def launch(*arguments, **keywords):
    """The client of someone who was let in. Its `landing` is where they were sent."""
    client = attempt(*arguments, **keywords)
    assert client.reply.status_code in (200, 303), text_of(client.reply)
    client.landing = client.reply.headers.get("location")
    return client


def refusal(reply):
    """The cause, once it is known that nobody was signed in."""
    assert reply.status_code in (403, 502)
    assert "mlkata_" not in reply.headers.get("set-cookie", "")
    return text_of(reply)


class Taught:
    """A course's class, as its instructor has it after a launch."""

    def __init__(self, client):
        self.client = client
        [found] = ok(client.get("/api/v1/classes"))["classes"]
        self.id, self.name = found["id"], found["name"]
        self.page = f"/teach/classes/{self.id}/course"

    def members(self, kind="students"):
        return {it["name"]: it for it in ok(self.client.get(f"/api/v1/classes/{self.id}"))[kind]}

    def assign(self, by=None, **changes):
        address = f"/api/v1/classes/{self.id}/assignments"
        return ok((by or self.client).post(address, json=plan(**changes)))["assignment"]["id"]

    def status(self):
        return text_of(self.client.get(self.page))

    def update(self, **fields):
        assert self.client.post(self.page, data=fields).status_code == 303


def teach(server, platform, user="teacher", course="course-1"):
    platform.enrol(user, INSTRUCTOR, course=course)
    return Taught(launch(server, platform, user, course, link="navigation"))


def write_in_frame(page, frame, code):
    frame.locator("#code[hidden]").wait_for(state="attached")  # The editor has taken its place.
    actions.editor(frame).press("Control+a")
    page.keyboard.insert_text(code)
    actions.expect_code(frame, code)
