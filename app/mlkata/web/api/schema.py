"""What the routes' descriptions share: the base of every JSON body, and parts of OpenAPI."""

from typing import Any

from fastapi import Response
from pydantic import BaseModel, ConfigDict

from mlkata.web.errors import PROBLEM_JSON, ProblemDetails

REFUSALS: dict[int | str, dict[str, Any]] = {
    "default": {
        "description": "A refusal, as RFC 9457 problem details",
        "content": {PROBLEM_JSON: {"schema": ProblemDetails.model_json_schema()}},
    }
}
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


class Body(BaseModel):
    """The base of every JSON body."""

    # A misspelt field would otherwise be dropped without a word.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class LearnersBody(Body):
    """A body in which a key holder may name the learner for whom they act."""

    learner: str | int | None = None
    """For key holders: the learner to act for."""
