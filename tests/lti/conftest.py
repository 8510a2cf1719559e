import json
import secrets
import shutil
from contextlib import ExitStack, closing
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.conftest import QUIET
from tests.lti.stand_ins import Canvas, Moodle
from tests.lti.visits import add, command
from tests.servers import serve
from tests.support import require_program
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
    options = ("--problems", problems, "--rate-limit", 0, "--reload")
    with serve(tmp_path_factory.mktemp("data"), *options) as running:
        yield running


@pytest.fixture
def administrator(server):
    return server.client(server.create_key(secrets.token_hex(4)))


@pytest.fixture
def new_platform(server):
    """Starts a stand-in. It is removed afterwards, so that nothing is sent to its port again."""
    with ExitStack() as stack:

        def start(kind):
            platform = stack.enter_context(closing(kind(server.url)))
            stack.callback(command, server, "remove", platform.name)
            return platform

        yield start


@pytest.fixture
def canvas(server, new_platform):
    return add(server, new_platform(Canvas))


@pytest.fixture
def moodle(server, new_platform):
    return add(server, new_platform(Moodle))


@pytest.fixture(params=["canvas", "moodle"])
def platform(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def browsers(server, tmp_path_factory):
    """Chromium that blocks third-party cookies, by what our frames may keep all the same.

    That is `partitioned` cookies and storage, as in today's browsers, or `only cookies`, or
    `none`, as in older Safari.
    """
    program = require_program("chromium")
    blocked = {f"{server.url},http://127.0.0.{last}": {"setting": 2} for last in (2, 3)}

    @cache
    def start(cookies):
        exceptions = {"cookies": blocked if cookies == "none" else {}}
        profile = {"cookie_controls_mode": 1, "content_settings": {"exceptions": exceptions}}
        (folder := tmp_path_factory.mktemp("profile") / "Default").mkdir()
        (folder / "Preferences").write_text(json.dumps({"profile": profile}))
        # Playwright's own list of disabled features has partitioned storage in it.
        features = ["--disable-features=Translate"] if cookies == "partitioned" else []
        return playwright.chromium.launch_persistent_context(
            folder.parent, executable_path=program, args=QUIET + features
        )

    with sync_playwright() as playwright:
        yield start


@pytest.fixture
def open_page(browsers):
    """Opens a page with no cookies. A script's error or a breach of our policy fails the test."""
    faults = []

    def watch_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(cookies):
        browsers(cookies).clear_cookies()
        page = pages.enter_context(closing(browsers(cookies).new_page()))
        page.on("console", watch_console)
        page.on("pageerror", faults.append)
        return page

    with ExitStack() as pages:
        yield open_page
    assert faults == []
