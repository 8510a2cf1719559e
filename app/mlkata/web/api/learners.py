"""Routes for a learner's own record."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from mlkata.service.learning.results import Overview, ProblemProgress
from mlkata.service.teaching.results import OwnClass
from mlkata.web.api.streaming import streamed
from mlkata.web.dependencies import CurrentCaller, services_of
from mlkata.web.identity import private_link, sign_in, sign_out

router = APIRouter(prefix="/api/v1", tags=["Progress"])


class Token(BaseModel):
    token: str


class PrivateLink(Token):
    url: str


class Joining(Token):
    name: str


class OwnClasses(BaseModel):
    classes: list[OwnClass]


@router.get("/progress")
async def get_overview(request: Request, caller: CurrentCaller) -> Overview:
    """Progress on every problem, and where to continue."""
    return await services_of(request).records.overview(caller)


@router.get("/problems/{slug}/progress")
async def get_progress(request: Request, slug: str, caller: CurrentCaller) -> ProblemProgress:
    """Progress on one problem, with the hints earned and the steps finished."""
    return await services_of(request).records.progress(caller, slug)


@router.get("/me/classes")
async def list_own_classes(request: Request, caller: CurrentCaller) -> OwnClasses:
    """The learner's classes, with their own marks on each assignment."""
    return OwnClasses(classes=await services_of(request).dashboards.own(caller))


@router.post("/me/classes", status_code=204)
async def join_class(request: Request, body: Joining, caller: CurrentCaller) -> None:
    """Join the class whose join link holds this token, under the name that its instructor sees."""
    await services_of(request).classes.join(caller, body.token, body.name)


@router.post("/me/link", status_code=201)
async def create_link(request: Request, caller: CurrentCaller) -> PrivateLink:
    """A private link that signs another device in. It replaces the earlier link."""
    token = await services_of(request).accounts.create_link(caller)
    return PrivateLink(token=token, url=private_link(request, token))


@router.post("/me/session", status_code=204)
async def follow_link(request: Request, body: Token) -> None:
    """Get the cookie of the learner whose private link holds this token."""
    sign_in(request, await services_of(request).accounts.follow_link(body.token))


@router.delete("/me/session", status_code=204)
async def leave(request: Request) -> None:
    """Drop the cookie, as on a shared computer. The record stays."""
    sign_out(request)


@router.get("/me/export")
async def export(request: Request, caller: CurrentCaller) -> Response:
    """Everything that is stored about the learner, as one JSON file."""
    head, pages = await services_of(request).records.export(caller)
    response = streamed(head, "submissions", pages)
    response.headers["Content-Disposition"] = 'attachment; filename="mlkata-progress.json"'
    return response


@router.delete("/me", status_code=204)
async def erase(request: Request, caller: CurrentCaller) -> None:
    """Delete the learner's submissions, progress and link, apart from homework and batches."""
    await services_of(request).accounts.erase(caller)
    sign_out(request)
