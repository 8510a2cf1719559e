"""The examples in the authors' pages do what those pages say."""

import re

import pytest
import yaml

from mlkata.catalog.problem import ProblemFile
from tests.catalog.samples import write
from tests.support import ROOT, require_package


def read(*pages):
    return "".join((ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8") for page in pages)


GUIDE = read("authors").split("## From existing homework")[0]
REFERENCE = read("problem-format", "libraries", "derivations")


def blocks(text, language="yaml"):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def combined(*parts):
    """Later keys replace earlier ones, as the guide's steps do."""
    return yaml.safe_dump({k: v for part in parts for k, v in yaml.safe_load(part).items()})


def test_the_first_check_prints_what_the_guide_shows(mlkata, tmp_path):
    mlkata("new", "rmse")
    first_line = (tmp_path / "rmse.yaml").read_text().splitlines(keepends=True)[0]
    write(tmp_path, first_line + blocks(GUIDE)[0], "rmse.yaml")
    assert [mlkata("check", "rmse.yaml").stdout] == blocks(GUIDE, "text")


@pytest.mark.parametrize("example", [blocks(GUIDE)[-1], *blocks(REFERENCE)], ids=lambda b: b[:5])
def test_each_example_passes_the_strict_check(check, example):
    for package in yaml.safe_load(example).get("packages", ()):
        require_package(package)
    report = check(combined(*blocks(GUIDE)[:2], example))
    assert report.errors + report.warnings == []


def test_each_call_in_the_tables_is_one_that_the_format_tests_run():
    kinds = (ROOT / "tests" / "authoring" / "kinds.yaml").read_text(encoding="utf-8")
    calls = re.findall(r"`(call: .+?)`", REFERENCE)
    assert calls
    assert [call for call in calls if call not in kinds] == []


def test_every_key_of_the_format_is_documented():
    schema = ProblemFile.model_json_schema()
    keys = {key for part in [schema, *schema["$defs"].values()] for key in part["properties"]}
    assert {key for key in keys if not re.search(rf"`{key}`|\b{key}:", REFERENCE)} == set()
