"""Writes the reference page's example request and reply for a route, from its OpenAPI entry.

Values are chosen by the name of their field, so a new route has examples without any work.
"""

import json
import re
import shlex
from typing import Any

Schema = dict[str, Any]

_ID = "9f2c41d07be54a6c8e13f5a2d4b7c690"
_TIME = "2030-03-14T09:30:00Z"
_IN_PATHS = {"slug": "log-loss", "step": "likelihood", "name": "grades.csv"}
# A field's name may follow its type's, for a value that suits that type alone.
_VALUES: dict[str, object] = {
    "answer": "prod(p_i^y_i * (1 - p_i)^(1 - y_i))",
    "attempts": 1,
    "best_score": 1.0,
    "class_name": "ML 101",
    "code": "def log_loss(y_true, y_pred):\n    ...\n",
    "cpu_seconds": 10,
    "due": "2030-03-15T17:00",
    "email": "one@example.org",
    "into": _ID,
    "learner": "student-5d1e8a7c3b9f2e6d4c0a1b8f",
    "memory_mib": 1024,
    "name": "Student One",
    "points": 10,
    "problem": "log-loss",
    "problems": {"log-loss": 10},
    "score": 1.0,
    "section": "Lab 2",
    "slug": "log-loss",
    "student_id": "1001",
    "student_name": "Student One",
    "title": "Log loss",
    "token": "TOKEN",
    "zone": "Europe/London",
    **dict.fromkeys(["passed", "sandbox", "database"], True),
    **dict.fromkeys(["Assignment.title", "AssignmentStanding.title", "Plan.title"], "Week 1"),
    **dict.fromkeys(["Class.name", "ClassDetail.name", "ClassSummary.name"], "ML 101"),
    **dict.fromkeys(["NewClass.name", "OwnClass.name"], "ML 101"),
    "NewStaff.name": "Assistant One",
    "TestResult.name": "example 1",
}  # fmt: skip
_TYPES = {str: ["string"], bool: ["boolean"], int: ["integer", "number"], float: ["number"]}
_OF_TYPE = {"string": "...", "integer": 1, "number": 1.0, "boolean": False}


class Samples:
    """Examples for the routes of one OpenAPI document."""

    def __init__(self, document: Schema) -> None:
        self._types: dict[str, Schema] = document["components"]["schemas"]

    def request(self, method: str, address: str, operation: Schema, *, needs_key: bool) -> str:
        """A `curl` command, with shell variables for the server, the key and any ids."""
        start = "curl -sS" if method == "GET" else f"curl -sS -X {method}"
        lines = [f'{start} "$URL{_filled_path(address)}"']
        if needs_key:
            lines.append('-H "Authorization: Bearer $KEY"')
        elif address.startswith("/api/"):
            lines.append("-b cookies -c cookies")
        bodies = operation.get("requestBody", {}).get("content", {})
        if "application/json" in bodies:
            body = self._value(bodies["application/json"].get("schema", {}), is_request=True)
            lines += ["-H 'Content-Type: application/json'", f"-d {shlex.quote(json.dumps(body))}"]
        elif "text/csv" in bodies:
            lines += ["-H 'Content-Type: text/csv'", "--data-binary @table.csv"]
        elif bodies:
            lines.append("-F file=@upload.zip")
        return " \\\n  ".join(lines)

    def reply(self, operation: Schema) -> str | None:
        """The body of the usual reply, if it is JSON of a declared type."""
        usual = next(iter(operation["responses"].values()))
        schema = usual.get("content", {}).get("application/json", {}).get("schema")
        return json.dumps(self._value(schema), indent=2) if schema else None

    def _value(
        self, schema: Schema, *, is_request: bool = False, within: tuple[str, ...] = ()
    ) -> object:
        """`within` names the types that enclose this one, so that none is entered twice."""
        match schema:
            case {"$ref": reference}:
                name = reference.rpartition("/")[2]
                if name in within:
                    return None
                return self._value(self._types[name], is_request=is_request, within=(*within, name))
            case {"properties": fields}:
                # A request shows what it needs, or else everything that it may have.
                needed = schema.get("required", []) if is_request else []
                if is_request and "files" in fields:  # They are an alternative to `code`.
                    needed = [*needed, "code"]
                names = needed or [it for it in fields if not (is_request and it == "learner")]
                return {name: self._field(name, schema, is_request, within) for name in names}
            case {"anyOf": [first, *_]} | {"oneOf": [first, *_]}:
                return self._value(first, is_request=is_request, within=within)
            case {"enum": [value, *_]} | {"const": value}:
                return value
            case {"prefixItems": items}:
                return [self._value(it, is_request=is_request, within=within) for it in items]
            case {"items": item}:
                return [self._value(item, is_request=is_request, within=within)]
            case {"additionalProperties": dict() as item}:
                return {"...": self._value(item, is_request=is_request, within=within)}
            case {"format": "date-time"}:
                return _TIME
        return _OF_TYPE.get(schema.get("type", ""))

    def _field(self, name: str, owner: Schema, is_request: bool, within: tuple[str, ...]) -> object:
        schema = owner["properties"][name]
        if schema.get("format") != "date-time":
            for key in (f"{owner.get('title')}.{name}", name):
                if key in _VALUES and _fits(_VALUES[key], schema):
                    return _VALUES[key]
        if name == "id" or name.endswith("_id"):
            return _ID
        if not is_request:
            if {"type": "null"} in schema.get("anyOf", []):
                return None
            if name not in owner.get("required", []) and schema.get("type") == "array":
                return []
            if "default" in schema:
                return schema["default"]
        return self._value(schema, is_request=is_request, within=within)


def _fits(value: object, schema: Schema) -> bool:
    """Two fields of one name may hold different things."""
    match schema, value:
        case {"anyOf": choices}, _:
            return any(_fits(value, choice) for choice in choices)
        case {"additionalProperties": dict() as item}, dict():
            return all(_fits(it, item) for it in value.values())
    return "enum" not in schema and schema.get("type") in _TYPES.get(type(value), ())


def _filled_path(address: str) -> str:
    """`/classes/{id}` becomes `/classes/$ID`."""
    return re.sub(r"\{(\w+)\}", lambda it: _IN_PATHS.get(it[1], f"${it[1].upper()}"), address)
