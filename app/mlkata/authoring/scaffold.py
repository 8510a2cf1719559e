"""Starts a new problem file from a commented model."""

from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from mlkata.authoring.schema import schema_text
from mlkata.catalog.catalog import is_problem_file
from mlkata.catalog.fields import SLUG_RULE, is_slug
from mlkata.catalog.loading import slug_of

_SCHEMA_FILE = "mlkata.schema.json"


class ScaffoldError(Exception):
    pass


def write_new_problem(slug: str, folder: Path) -> Path:
    """Also puts the schema beside it, where its first line sends editors. Overwrites nothing."""
    if not is_slug(slug):
        raise ScaffoldError(f"{slug!r} is not a slug such as `huber-loss`. Use {SLUG_RULE}.")
    for other in filter(is_problem_file, folder.iterdir()):
        if slug_of(other) == slug:
            raise ScaffoldError(f"{other} already exists. Choose another slug.")
    path = folder / f"{slug}.yaml"
    _create(path, files(__package__).joinpath("new_problem.yaml").read_text(encoding="utf-8"))
    with suppress(FileExistsError):
        _create(folder / _SCHEMA_FILE, schema_text())
    return path


def _create(path: Path, text: str) -> None:
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
