"""Routes that take a learner's code, and those that read submissions back."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from mlkata.catalog.fields import SLUG_PATTERN
from mlkata.grading.verdict import Picture, RunResult
from mlkata.service.learning.results import History
from mlkata.submission import RecordedVerdict
from mlkata.web.api.schema import IDEMPOTENT, LearnersBody
from mlkata.web.dependencies import CurrentCaller, services_of

router = APIRouter(prefix="/api/v1", tags=["Submissions"])


class CodeBody(LearnersBody):
    code: str


class SubmissionBody(CodeBody):
    answers: dict[str, str] = Field(default_factory=dict)
    """The text for each written part, by its id. Staff mark these."""


class PlotBody(CodeBody):
    part: str | None = None
    """The id of a part with a plot of its own."""


class Trial(CodeBody):
    call: str | None = None


@router.post(
    "/problems/{slug}/submissions",
    status_code=201,
    response_model=RecordedVerdict,
    openapi_extra=IDEMPOTENT,
)
async def submit(
    request: Request, slug: str, body: SubmissionBody, caller: CurrentCaller
) -> Response:
    """Grade code and record the verdict. A wrong answer is a 201 too."""
    idempotency_key = request.headers.get("idempotency-key")
    practice = services_of(request).practice
    submission = await practice.submit(caller, slug, body.code, idempotency_key, body.answers)
    location = {"Location": f"/api/v1/submissions/{submission.id}"}
    return Response(submission.as_json, 201, location, "application/json")


@router.post("/problems/{slug}/runs")
async def run(request: Request, slug: str, body: Trial, caller: CurrentCaller) -> RunResult:
    """Run the examples, or `call` when it is given. Nothing is recorded."""
    return await services_of(request).practice.run(caller, slug, body.code, body.call)


@router.post("/problems/{slug}/plots")
async def plot(request: Request, slug: str, body: PlotBody, caller: CurrentCaller) -> Picture:
    """The points of the problem's plot, from this code and from the solution."""
    return await services_of(request).practice.plot(caller, slug, body.code, body.part)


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
