"""The API's reference page, rendered from the OpenAPI schema so that it needs no other host."""

import json
from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Request, Response
from markupsafe import Markup, escape

from mlkata.web.pages.rendering import render_page

Schema = dict[str, Any]

router = APIRouter()


@router.get("/docs")
async def reference(request: Request) -> Response:
    schema = request.app.openapi()
    groups = defaultdict(list)
    for address, operations in schema["paths"].items():
        for method, operation in operations.items():
            group = operation.get("tags", ["Other"])[0]
            groups[group].append({**operation, "method": method.upper(), "address": address})
    context = {"api": schema, "groups": groups, "describe": describe_type}
    return render_page(request, "reference.html", context)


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
