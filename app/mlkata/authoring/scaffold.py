"""What an author starts from: a commented model file, and the JSON Schema for their editor."""

import json
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from mlkata.catalog.catalog import is_problem_file
from mlkata.catalog.fields import SLUG_RULE, is_slug
from mlkata.catalog.loading import slug_of
from mlkata.catalog.problem import ProblemFile

_SCHEMA_FILE = "mlkata.schema.json"


class ScaffoldError(Exception):
    """A new problem file could not be started. The message gives the cause."""


def write_new_problem(slug: str, folder: Path) -> Path:
    """Also puts the schema beside it, where its first line sends editors. Overwrites nothing."""
    if not is_slug(slug):
        raise ScaffoldError(f"{slug!r} is not a slug such as `huber-loss`. Use {SLUG_RULE}.")
    for other in filter(is_problem_file, folder.iterdir()):
        if slug_of(other) == slug:
            raise ScaffoldError(f"{other} already exists. Choose another slug.")
    path = folder / f"{slug}.yaml"
    _create(path, model_problem())
    with suppress(FileExistsError):
        _create(folder / _SCHEMA_FILE, schema_text())
    return path


def model_problem() -> str:
    return files(__package__).joinpath("new_problem.yaml").read_text(encoding="utf-8")


def _create(path: Path, text: str) -> None:
    with path.open("x", encoding="utf-8") as file:
        file.write(text)


_NUMBER = r"^[-+]?([0-9][0-9_]*\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$"
_YES_OR_NO = r"^([Yy](es|ES)?|[Nn][oO]?|[Oo](n|N|ff|FF)|[Tt](rue|RUE)?|[Ff](alse|ALSE)?|0|1)$"
# An editor's YAML types each scalar by its looks, and ours by its key, so each must accept more.
_WIDER: dict[str, dict[str, Any]] = {
    "string": {"type": ["string", "number", "boolean"]},
    "number": {"type": ["number", "string"], "pattern": _NUMBER},
    "integer": {"type": ["integer", "string"], "pattern": _NUMBER},
    "boolean": {"type": ["boolean", "string", "integer"], "pattern": _YES_OR_NO},
}


def schema_text() -> str:
    schema = _widened(ProblemFile.model_json_schema())
    schema["properties"]["slug"] = {"description": "The file's name is the slug, so omit this."}
    for part in [schema, *schema["$defs"].values()]:
        for name, value in part["properties"].items():
            if name == "replace":
                value["additionalProperties"] = _or_blank(value["additionalProperties"])
            if name not in part.get("required", ()):
                part["properties"][name] = _or_blank(value)
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=2) + "\n"


def _widened(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_widened(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    wider = {} if "enum" in schema else _WIDER.get(schema.get("type", ""), {})
    return {key: _widened(value) for key, value in schema.items()} | wider


def _or_blank(schema: dict[str, Any]) -> dict[str, Any]:
    """A key may have nothing after it."""
    notes = {key: schema.pop(key) for key in ("title", "description", "default") if key in schema}
    return notes | {"anyOf": [schema, {"type": "null"}]}
