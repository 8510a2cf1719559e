"""The JSON Schema that gives editors completion. It is made from the format's own model."""

import json
from typing import Any

from mlkata.catalog.problem import ProblemFile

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
