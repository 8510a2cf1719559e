"""What the OpenAPI document says beyond each route's own types."""

from typing import Any

from fastapi import FastAPI, Response
from fastapi.routing import APIRoute

from mlkata.service.identity.caller import NAME_CHARACTERS
from mlkata.web.errors import PROBLEM_JSON, ProblemDetails
from mlkata.web.identity import COOKIE

_LEARNER = {
    "name": "learner",
    "in": "query",
    "description": "For key holders: the learner to act for. A JSON body may name them instead.",
    "schema": {"type": "string", "minLength": 1, "maxLength": NAME_CHARACTERS},
}

FOR_ANYONE: dict[str, Any] = {"security": []}
FOR_KEY_HOLDERS: dict[str, Any] = {"security": [{"key": []}]}
IDEMPOTENT: dict[str, Any] = {
    "parameters": [
        {
            "name": "Idempotency-Key",
            "in": "header",
            "description": "A retry with the same key gets the first answer, and grades nothing.",
            "schema": {"type": "string"},
        }
    ]
}
CSV_BODY: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"text/csv": {"schema": {"type": "string"}}}}
}


def file_response(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


class KeyHoldersRoute(APIRoute):
    """Says that a key is needed. The router's dependency is what asks for it."""

    def __init__(self, *arguments: Any, openapi_extra: dict[str, Any] | None, **rest: Any) -> None:
        super().__init__(*arguments, openapi_extra=FOR_KEY_HOLDERS | (openapi_extra or {}), **rest)


class DocumentedApp(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        if "security" not in document:
            _complete(document)
        return document


def _complete(document: dict[str, Any]) -> None:
    document["security"] = [{}, {"cookie": []}, {"key": []}]
    document["components"]["securitySchemes"] = {
        "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE},
        "key": {"type": "http", "scheme": "bearer"},
    }
    schemas = document["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    schemas["ProblemDetails"] = ProblemDetails.model_json_schema()
    refusal = {
        "description": "A refusal, as RFC 9457 problem details",
        "content": {PROBLEM_JSON: {"schema": {"$ref": "#/components/schemas/ProblemDetails"}}},
    }
    for path in document["paths"].values():
        for operation in path.values():
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = refusal
            if "security" not in operation:
                operation.setdefault("parameters", []).append(_LEARNER)
