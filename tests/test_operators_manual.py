"""The manual keeps up with the commands."""

import re

import pytest
from typer.main import get_command

from mlkata.cli.main import cli
from tests.support import ROOT

PAGES = {
    "lti": "lti",
    "grade": "grading-files",
    "check": "authors",
    "new": "authors",
    "schema": "authors",
}
OPERATORS = (ROOT / "docs" / "operators.md").read_text()


def commands(command, *path):
    if not hasattr(command, "commands"):
        return {" ".join(path): command}
    inner = (commands(each, *path, name) for name, each in command.commands.items())
    return {name: each for found in inner for name, each in found.items()}


COMMANDS = commands(get_command(cli))
OPTIONS = [
    (name.split()[0], parameter)
    for name, command in COMMANDS.items()
    for parameter in command.params
    if parameter.param_type_name == "option"
]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed(name):
    assert re.search(rf"^\|.*`mlkata {name}\b", OPERATORS, re.MULTILINE)


def test_the_table_of_options_names_exactly_those_of_the_operators_commands():
    rows = re.findall(r"^\| `(--[a-z-]+)` \| ([a-z, ]+) \|", OPERATORS, re.MULTILINE)
    listed = {(name, option) for option, names in rows for name in names.split(", ")}
    assert listed == {(name, each.opts[0]) for name, each in OPTIONS if name not in PAGES}


@pytest.mark.parametrize("name", PAGES)
def test_the_other_commands_options_are_explained(name):
    text = OPERATORS + (ROOT / "docs" / f"{PAGES[name]}.md").read_text()
    options = {each.opts[0] for command, each in OPTIONS if command == name}
    assert options <= set(re.findall(r"--[a-z-]+", text))


def test_every_option_is_also_an_environment_variable():
    for _, option in OPTIONS:
        assert option.envvar == "MLKATA" + option.opts[0][1:].upper().replace("-", "_")
