"""The files that a problem lists are checked, and are part of its version."""

import os

import pytest
import yaml

from mlkata.catalog.catalog import Catalog
from mlkata.catalog.defects import DefectError
from mlkata.catalog.loading import load_problem
from mlkata.limits import PROBLEM_DATA_BYTES
from tests.handing_in import answer_problem


@pytest.fixture
def write(tmp_path):
    folder = tmp_path / "problems"
    (folder / "data").mkdir(parents=True)
    (folder / "data" / "settings.yaml").write_text("rate: 0.1\n")
    (tmp_path / "outside.txt").write_text("private")
    (folder / "link.txt").symlink_to(tmp_path / "outside.txt")
    with (folder / "large.bin").open("wb") as file:
        file.truncate(PROBLEM_DATA_BYTES + 1)

    def write(**keys):
        content = answer_problem().model_dump(mode="json", exclude_defaults=True) | keys
        (folder / "answer.yaml").write_text(yaml.safe_dump(content))
        return folder / "answer.yaml"

    return write


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ({"files": ["../outside.txt"]}, "inside the problem's folder"),
        ({"files": ["/outside.txt"]}, "inside the problem's folder"),
        ({"files": ["link.txt"]}, "links out of"),
        ({"files": ["absent.csv"]}, "no such file"),
        ({"files": ["data"]}, "list each file"),
        ({"files": ["answer.yaml"]}, "holds the solution"),
        ({"hidden_files": ["large.bin"]}, "50 MiB"),
        ({"files": ["data/settings.yaml"], "hidden_files": ["./data/settings.yaml"]}, "already"),
        ({"digests": {"a": "b"}}, "unknown key"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_its_line(write, keys, advice):
    with pytest.raises(DefectError, match=advice) as caught:
        load_problem(write(**keys))
    assert caught.value.defects[0].line > 0


def test_yaml_data_is_no_problem_and_changes_the_version(write):
    folder = write(hidden_files=["data/settings.yaml"]).parent
    catalog = Catalog([folder], reload=True)
    assert (catalog.slugs(), catalog.defects()) == (["answer"], [])
    before = catalog.get("answer").version
    (folder / "data" / "settings.yaml").write_text("rate: 0.2\n")
    os.utime(folder / "data" / "settings.yaml", (1, 1))
    assert catalog.get("answer").version != before
