"""Routes for grading many submissions at once."""

import asyncio
import json
from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from mlkata.classroom.intake.layout import Layout
from mlkata.limits import BATCH_SUBMISSIONS, UPLOAD_BYTES
from mlkata.service.errors import InvalidError
from mlkata.service.identity.permissions import Action
from mlkata.service.learning.results import BatchState
from mlkata.service.teaching.batches import BatchOptions, refuse_unknown
from mlkata.submission import RecordedVerdict
from mlkata.web.api.schema import IDEMPOTENT
from mlkata.web.dependencies import Staff, allow_body, may, services_of
from mlkata.web.files import batch_from_form, streamed

router = APIRouter(prefix="/api/v1/batches", tags=["Batches"])

_TEXT = {"type": "string"}
_FILE = {"type": "string", "format": "binary"}
_ENTRY = {
    "type": "object",
    "required": ["problem", "code"],
    "properties": {"problem": _TEXT, "learner": _TEXT, "code": _TEXT},
}
_BODY = {
    "required": True,
    "content": {
        "application/json": {
            "schema": {
                "type": "object",
                "required": ["submissions"],
                "properties": {"submissions": {"type": "array", "items": _ENTRY}},
            }
        },
        "application/zip": {"schema": _FILE},
        "multipart/form-data": {
            "schema": {
                "type": "object",
                "required": ["file"],
                "properties": {"file": _FILE, "problem": {"type": "array", "items": _TEXT}},
            }
        },
    },
}


class BatchResults(BatchState):
    """A batch's state, with the verdicts so far in the order sent."""

    results: list[RecordedVerdict]


@router.post(
    "",
    dependencies=may(Action.MANAGE),
    status_code=202,
    openapi_extra={"requestBody": _BODY, **IDEMPOTENT},
)
async def create_batch(
    request: Request,
    response: Response,
    caller: Staff,
    problem: Annotated[
        tuple[str, ...], Query(description="For a zip: an assigned problem. May be repeated.")
    ] = (),
    points: Annotated[
        tuple[str, ...], Query(description="For a zip: `10`, or `SLUG=10`. May be repeated.")
    ] = (),
    layout: Annotated[Layout, Query(description="For a zip: whose the files are.")] = Layout.AUTO,
    name: Annotated[str | None, Query(description="What lists call the batch.")] = None,
    class_id: Annotated[
        str | None, Query(alias="class", description="The class whose staff may read it.")
    ] = None,
    assignment: Annotated[
        str | None, Query(description="The assignment in whose gradebook the work counts.")
    ] = None,
) -> BatchState:
    """Accept submissions as JSON, or a zip of students' files. A bad item fails alone."""
    allow_body(request, UPLOAD_BYTES)
    batches = services_of(request).batches
    options = BatchOptions(
        name=name,
        class_id=class_id,
        assignment_id=assignment,
        idempotency_key=request.headers.get("idempotency-key"),
        slugs=problem,
        points=points,
        layout=layout,
    )
    media_type = request.headers.get("content-type", "").lower()
    with batches.receiving():
        if media_type.startswith("multipart/"):
            state = await batch_from_form(request, caller, options)
        elif "json" in media_type:
            entries = await asyncio.to_thread(_entries, await request.body())
            state = await batches.from_entries(caller, entries, options)
        elif (body := await request.body()).startswith(b"{"):
            raise InvalidError("Send a zip, or JSON with `Content-Type: application/json`.")
        else:
            archive = "upload.zip", BytesIO(body)
            state = await batches.from_upload(caller, [archive], options)
    response.headers["Location"] = f"{router.prefix}/{state.id}"
    return state


@router.get("/{id}", dependencies=may(Action.VIEW, "batch"), response_model=BatchResults)
async def get_batch(
    request: Request,
    id: str,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=0, description="0 gives the counts alone.")] = BATCH_SUBMISSIONS,
) -> Response:
    """The batch's state, and the verdicts so far in the order sent."""
    batches = services_of(request).batches
    state = await batches.state(id)
    return streamed(vars(state), "results", batches.results(state, offset, limit))


def _entries(body: bytes) -> list[object]:
    try:
        content = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InvalidError(f"The body is not JSON: {error}.") from None
    match content:
        case {"submissions": list(entries)}:
            refuse_unknown(content, known={"submissions"})
            return entries
    raise InvalidError("The body needs `submissions`, a list of {problem, learner, code}.")
