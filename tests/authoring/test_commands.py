import json
import re

import jsonschema_rs
import pytest
import yaml

from mlkata.authoring.scaffold import schema_text
from mlkata.catalog.catalog import problem_files
from tests.catalog.samples import MEANT, SMALLEST, changed, edited, write

WEAK = changed(tests=[{"name": "one", "call": "mse(np.ones(1), np.ones(1))"}])
SCHEMA = jsonschema_rs.validator_for(json.loads(schema_text()))


@pytest.mark.parametrize(
    ("text", "options", "exit_code", "printed"),
    [
        (SMALLEST, ["--strict"], 0, "1 of 1 passed."),
        (SMALLEST, ["--local"], 0, "1 of 1 passed."),
        (WEAK, [], 0, "warning: mse.yaml:"),
        (WEAK, ["--strict"], 1, "0 of 1 passed."),
        (edited("hints", "hnits"), [], 1, "error: mse.yaml:17: hnits: unknown key"),
        (changed(packages=["yaml"]), [], 1, "--allow-package yaml"),
        (changed(packages=["yaml"]), ["--allow-package", "yaml"], 0, "1 of 1 passed."),
        (changed(packages=["absent"]), ["--allow-package", "absent"], 2, "absent"),
        (SMALLEST, ["absent.yaml"], 2, "absent.yaml"),
    ],
    ids=lambda value: "" if "\n" in str(value) else str(value),
)
def test_check_exits_by_what_it_found(mlkata, tmp_path, text, options, exit_code, printed):
    write(tmp_path, text)
    result = mlkata("check", "mse.yaml", *options)
    assert result.exit_code == exit_code
    assert printed in result.output


def test_check_of_an_empty_folder_is_no_success(mlkata):
    result = mlkata("check", ".")
    assert result.exit_code == 2
    assert "no .yaml or .yml file" in result.stderr


def test_check_goes_on_past_a_bad_file_and_finds_shared_slugs(mlkata, tmp_path):
    write(tmp_path, "title: [", "broken.yaml")
    write(tmp_path)
    write(tmp_path, name="mse.yml")
    output = mlkata("check", ".").stdout
    assert "mse.yml:1: mse.yaml has the same slug" in output
    assert output.endswith("1 of 3 passed.\n")


def test_a_new_problem_passes_the_strict_check_and_finds_its_schema(mlkata, tmp_path):
    assert mlkata("new", "my-loss").exit_code == 0
    assert mlkata("check", "--strict", "my-loss.yaml").exit_code == 0
    text = (tmp_path / "my-loss.yaml").read_text()
    beside = tmp_path / re.match(r"# yaml-language-server: \$schema=(.+)", text)[1]
    assert beside.read_text() == mlkata("schema").stdout
    SCHEMA.validate(yaml.safe_load(text))


@pytest.mark.parametrize("name", ["my-loss.yaml", "My_Loss.yml"])
def test_new_leaves_an_existing_problem_alone(mlkata, tmp_path, name):
    path = write(tmp_path, "mine", name)
    result = mlkata("new", "my-loss")
    assert result.exit_code == 2
    assert f"{name} already exists" in result.stderr
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "mine")


def test_new_leaves_an_existing_schema_alone(mlkata, tmp_path):
    path = write(tmp_path, "mine", "mlkata.schema.json")
    assert mlkata("new", "my-loss").exit_code == 0
    assert path.read_text() == "mine"


@pytest.mark.parametrize("slug", ["", "../up", "My Loss", "loss.yaml", "loss\n", "a" * 81])
def test_new_refuses_what_is_not_a_slug(mlkata, tmp_path, slug):
    result = mlkata("new", slug)
    assert result.exit_code == 2
    assert "is not a slug" in result.stderr
    assert not list(tmp_path.iterdir())


def test_the_schema_accepts_the_bundled_problems():
    for path in problem_files(["bundled"]):
        content = yaml.load(path.read_bytes(), yaml.CSafeLoader)
        # An editor reads every key as text, as JSON does.
        SCHEMA.validate(json.loads(json.dumps(content)))


@pytest.mark.parametrize("text", [each[0] for each in MEANT.values()], ids=MEANT)
def test_the_schema_accepts_what_the_loader_accepts(text):
    SCHEMA.validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "keys",
    [{"hnits": []}, {"difficulty": "tough"}, {"decimals": "four"}, {"title": None}, {"hints": "a"}],
)
def test_the_schema_refuses_what_the_loader_refuses(keys):
    assert not SCHEMA.is_valid(yaml.safe_load(changed(**keys)))
