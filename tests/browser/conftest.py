from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.servers import serve
from tests.support import require_program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    chromium = require_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=QUIET,
            ignore_default_args=["--disable-back-forward-cache"],  # As in people's own browsers.
        )


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("browser"), "--rate-limit", "0") as running:
        yield running


@pytest.fixture
def open_page(browser):
    """Opens a new learner's page. A script error, a blocked resource or another host fails it."""
    faults = []

    def watch_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_page(server, **options):
        def watch_request(request):
            if not request.url.startswith(server.url):
                faults.append(f"request to {request.url}")

        page = contexts.enter_context(
            browser.new_context(base_url=server.url, **options)
        ).new_page()
        page.on("console", watch_console)
        page.on("pageerror", faults.append)
        page.on("request", watch_request)
        return page

    with ExitStack() as contexts:
        yield open_page
    assert faults == []


@pytest.fixture
def page(open_page, server):
    return open_page(server)
