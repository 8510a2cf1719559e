"""The API's reference page, rendered from the OpenAPI schema so that it needs no other host."""

import json
from collections import defaultdict

from fastapi import APIRouter, Request, Response
from markupsafe import Markup, escape

from mlkata.web.pages.rendering import render_page
from mlkata.web.pages.samples import Samples, Schema

# By the role that a route's security requirement names. None is for a route that names none.
_WHO_MAY = {
    None: "Anyone",
    "assistant": "Key, instructor or assistant",
    "instructor": "Key or instructor",
    "administrator": "Key only",
}

router = APIRouter()


@router.get("/docs")
async def reference(request: Request) -> Response:
    schema = request.app.openapi()
    samples = Samples(schema)
    groups = defaultdict(list)
    for address, operations in schema["paths"].items():
        for method, operation in operations.items():
            group = operation.get("tags", ["Other"])[0]
            groups[group].append(_described(method.upper(), address, operation, samples))
    context = {
        "api": schema,
        "groups": groups,
        "origin": str(request.base_url).removesuffix("/"),
        "describe": describe_type,
    }
    return render_page(request, "reference.html", context)


def _described(method: str, address: str, operation: Schema, samples: Samples) -> Schema:
    ways_in = operation.get("security", [])
    role = next((role for way in ways_in for role in way.get("key", [])), None)
    return operation | {
        "method": method,
        "address": address,
        "role": role,
        "who": _WHO_MAY[role],
        "request": samples.request(method, address, operation, needs_key=role is not None),
        "reply": samples.reply(operation),
    }


def describe_type(schema: Schema) -> Markup:
    """A JSON Schema in a few words, with links to the named ones."""
    match schema:
        case {"$ref": reference}:
            return Markup('<a href="#type-{0}">{0}</a>').format(reference.rpartition("/")[2])
        case {"anyOf": choices} | {"oneOf": choices}:
            return Markup(" or ").join(map(describe_type, choices))
        case {"enum": values}:
            return Markup(" or ").join(describe_type({"const": value}) for value in values)
        case {"const": value}:
            return Markup("<code>{}</code>").format(json.dumps(value))
        case {"items": item}:
            return Markup("list of {}").format(describe_type(item))
        case {"additionalProperties": dict() as value}:
            return Markup("map of {}").format(describe_type(value))
    return escape(schema.get("format") or schema.get("type", "anything"))
