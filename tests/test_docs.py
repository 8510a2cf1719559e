"""The files and folders that the docs name exist."""

import re

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
BASES = [ROOT, ROOT / "app" / "mlkata", ROOT / "sandbox" / "mlkata_sandbox"]


def prose_of(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def paths_in(page):
    return set(re.findall(r"`([\w.-]+/[\w./-]*)`", prose_of(page)))


def exists(path):
    return any((base / path).exists() for base in BASES)


def test_every_path_on_the_architecture_page_exists():
    paths = paths_in(ROOT / "docs" / "architecture.md")
    assert "grading/grader.py" in paths
    assert {path for path in paths if not exists(path)} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_into_the_repository_exists(page):
    """The others are the reader's own files, such as `data/rain.csv`."""
    ours = {path for path in paths_in(page) if path[0] != "." and exists(path.split("/")[0])}
    assert {path for path in ours if not exists(path)} == set()
