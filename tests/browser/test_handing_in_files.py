"""Handing in files on the problem's page, with and without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.classroom.samples import RIGHT, notebook


def hand_in(page, files, button="Submit these files"):
    page.get_by_text("Hand in files").click()
    chosen = [
        {"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files.items()
    ]
    page.get_by_label("A notebook, a zip or .py files").set_input_files(chosen)
    page.get_by_role("button", name=button, exact=True).click()


@pytest.mark.parametrize("has_script", [True, False])
def test_files_are_graded_and_the_editor_keeps_its_code(open_page, server, has_script):
    page = open_page(server, java_script_enabled=has_script)
    page.goto("/problems/log-loss")
    starter = page.locator("#code").input_value()
    broken = notebook("from util import loss", "def log_loss(y, p):\n    return loss(y, q)")
    util = RIGHT.replace("log_loss", "loss")
    hand_in(page, {"hw.ipynb": broken, "util.py": util})
    expect(page.locator("#result")).to_contain_text("Line 2 of cell 3 in hw.ipynb")

    padded = broken.replace("y, q", "y, p") + " " * 3_000_000
    button = "Submit" if has_script else "Submit these files"
    hand_in(page, {"hw.ipynb": padded, "util.py": util}, button)
    expect(page.locator("#result [data-status=passed]")).to_be_visible()
    page.reload()
    assert page.locator("#code").input_value() == starter
    expect(page.locator("#submissions tbody tr")).to_have_count(2)
