"""Routes that take a learner's code, and those that read submissions back."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import Field, ValidationError, ValidationInfo, field_validator
from starlette.routing import Match
from starlette.types import Scope

from mlkata.catalog.fields import SLUG_PATTERN
from mlkata.grading.tracing import TracedRun
from mlkata.grading.verdict import Picture, RunResult
from mlkata.limits import UPLOAD_BYTES
from mlkata.service.errors import InvalidError
from mlkata.service.identity.caller import Caller
from mlkata.service.learning.results import History
from mlkata.service.learning.sent_files import SentFiles
from mlkata.submission import RecordedVerdict
from mlkata.web.api.schema import IDEMPOTENT, LearnersBody
from mlkata.web.dependencies import CurrentCaller, allow_body, services_of
from mlkata.web.files import has_files, uploads_in

router = APIRouter(prefix="/api/v1", tags=["Submissions"])


_WRITTEN = "written-"


class _FormRoute(APIRoute):
    """Takes only forms with files, so that FastAPI can read JSON for a route at the same path."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if scope["type"] == "http" and scope["method"] == "POST" and has_files(Request(scope)):
            return super().matches(scope)
        return Match.NONE, {}


def _or_form(*fields: str) -> dict[str, Any]:
    """Describes a form route's body, as a second kind for the route that OpenAPI lists."""
    files = {"type": "array", "items": {"type": "string", "format": "binary"}}
    properties = {"file": files} | {name: {"type": "string"} for name in fields}
    schema = {"type": "object", "properties": properties, "required": ["file"]}
    return {"requestBody": {"content": {"multipart/form-data": {"schema": schema}}}}


class CodeBody(LearnersBody):
    """A learner's code, as one text or as files."""

    files: dict[str, str] | None = None
    """In place of `code`: the text of scripts and notebooks, by path."""
    code: str | None = Field(None, validate_default=True)
    """Python, as it would be typed into the editor."""

    @field_validator("code")
    @classmethod
    def _is_the_only_form(cls, code: str | None, info: ValidationInfo) -> str | None:
        if "files" in info.data and (code is None) == (info.data["files"] is None):
            raise ValueError("give either `code` or `files`")
        return code

    @property
    def sent(self) -> str | SentFiles:
        if self.files is not None:
            return self.files
        return self.code or ""


class SubmissionBody(CodeBody):
    """Code to grade, with the answers to any written parts."""

    answers: dict[str, str] = Field(default_factory=dict)
    """The text for each written part, by its id. Staff mark these."""


class PlotBody(CodeBody):
    """Code to draw a problem's plot with."""

    part: str | None = None
    """The id of a part with a plot of its own."""


class RunBody(CodeBody):
    """Code to run without recording anything, and what to run it on."""

    call: str | None = None
    trace: bool = False
    """Also give what each line computed, in `call` or else in one example."""
    example: int | None = None
    """The example to trace, counted from 1. By default it is the first that does not pass."""


async def submit_form(request: Request, slug: str, caller: CurrentCaller) -> Response:
    async with _form_of(request, _WRITTEN) as (uploads, texts):
        answers = {name.removeprefix(_WRITTEN): text for name, text in texts.items()}
        return await _submitted(request, slug, uploads, answers, caller)


async def run_form(request: Request, slug: str, caller: CurrentCaller) -> TracedRun | RunResult:
    async with _form_of(request, "call", "trace", "example") as (uploads, texts):
        try:
            options = RunBody.model_validate(texts | {"code": ""})
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None
        return await _run(request, slug, uploads, options, caller)


for _path, _endpoint in {"submissions": submit_form, "runs": run_form}.items():
    router.add_api_route(
        f"/problems/{{slug}}/{_path}",
        _endpoint,
        methods=["POST"],
        route_class_override=_FormRoute,
        include_in_schema=False,
    )


@router.post(
    "/problems/{slug}/submissions",
    status_code=201,
    response_model=RecordedVerdict,
    openapi_extra=IDEMPOTENT | _or_form(),
)
async def submit(
    request: Request, slug: str, body: SubmissionBody, caller: CurrentCaller
) -> Response:
    """Grade code or files, and record the verdict. A wrong answer is a 201 too."""
    return await _submitted(request, slug, body.sent, body.answers, caller)


@router.post("/problems/{slug}/runs", openapi_extra=_or_form("call", "trace", "example"))
async def run(
    request: Request, slug: str, body: RunBody, caller: CurrentCaller
) -> TracedRun | RunResult:
    """Run the examples, or `call` when it is given. Nothing is recorded."""
    return await _run(request, slug, body.sent, body, caller)


@router.post("/problems/{slug}/plots")
async def plot(request: Request, slug: str, body: PlotBody, caller: CurrentCaller) -> Picture:
    """The points of the problem's plot, from this code and from the solution."""
    return await services_of(request).practice.plot(caller, slug, body.sent, body.part)


@router.get("/submissions")
async def list_submissions(
    request: Request,
    caller: CurrentCaller,
    problem: Annotated[str | None, Query(pattern=SLUG_PATTERN)] = None,
    before: Annotated[int | None, Query(ge=0, le=2**53)] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> History:
    """Your submissions with their code. A key holder who names no learner gets everyone's."""
    return await services_of(request).records.history(caller, problem, before, limit)


@router.get("/submissions/{id}")
async def get_submission(request: Request, id: str, caller: CurrentCaller) -> RecordedVerdict:
    """One verdict, for its owner and their class's staff."""
    return await services_of(request).records.submission(caller, id)


async def _submitted(
    request: Request, slug: str, sent: str | SentFiles, answers: dict[str, str], caller: Caller
) -> Response:
    idempotency_key = request.headers.get("idempotency-key")
    practice = services_of(request).practice
    submission = await practice.submit(caller, slug, sent, idempotency_key, answers)
    location = {"Location": f"/api/v1/submissions/{submission.id}"}
    return Response(submission.as_json, 201, location, "application/json")


async def _run(
    request: Request, slug: str, sent: str | SentFiles, options: RunBody, caller: Caller
) -> TracedRun | RunResult:
    practice = services_of(request).practice
    if options.trace:
        return await practice.trace(caller, slug, sent, options.call, options.example)
    if options.example is not None:
        raise InvalidError("`example` chooses what is traced, so it needs `trace`.")
    return await practice.run(caller, slug, sent, options.call)


@asynccontextmanager
async def _form_of(
    request: Request, *prefixes: str
) -> AsyncIterator[tuple[SentFiles, dict[str, str]]]:
    """A form's files and its text fields, whose names must start with one of the prefixes."""
    allow_body(request, UPLOAD_BYTES)
    async with request.form() as form:
        texts = {name: text for name, text in form.items() if isinstance(text, str) and text}
        if unknown := [name for name in texts if not name.startswith(prefixes)]:
            raise InvalidError(
                f"The form takes files, and no field `{unknown[0][:40]}`. "
                "A key holder names the learner in the address, as `?learner=NAME`."
            )
        yield uploads_in(form), texts
