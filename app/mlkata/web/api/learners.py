"""Routes for a learner's own record."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from mlkata.service.learning.results import Overview, ProblemProgress
from mlkata.service.teaching.results import OwnClass
from mlkata.web import identity
from mlkata.web.api.schema import Body, LearnersBody
from mlkata.web.dependencies import BrowserCaller, CurrentCaller, services_of
from mlkata.web.files import streamed

router = APIRouter(prefix="/api/v1", tags=["Progress"])


class PrivateLink(BaseModel):
    """A link that opens the learner's record in any browser."""

    token: str
    url: str


class Following(Body):
    """A private link to follow."""

    token: str
    claim: bool | None = None
    """Whether the work done under the present cookie is theirs, and counts."""


class Joining(LearnersBody):
    """A class's join link, and the name to be known by in that class."""

    token: str
    name: str
    claim: bool = True
    """Whether the work done under the present cookie is theirs, and counts."""


class OwnClasses(BaseModel):
    """The classes in which the caller is a student."""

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
    accounts = services_of(request).accounts
    arrival = await accounts.join(caller, body.token, body.name, claim=body.claim)
    identity.sign_in(request, arrival.sign_in)


@router.post("/me/link", status_code=201)
async def create_link(request: Request, caller: CurrentCaller) -> PrivateLink:
    """A private link that signs another device in. It replaces the earlier link."""
    token = await services_of(request).accounts.create_link(caller)
    return PrivateLink(token=token, url=identity.private_link(request, token))


@router.post("/me/session", status_code=204)
async def follow_link(request: Request, body: Following, caller: BrowserCaller) -> None:
    """Trade a private link's token for a cookie: a learner's, a student's or one for staff."""
    arrival = await services_of(request).accounts.follow_link(caller, body.token, claim=body.claim)
    identity.sign_in(request, arrival.sign_in)


@router.delete("/me/session", status_code=204)
async def leave(request: Request) -> None:
    """End the session, as on a shared computer. The record stays."""
    await identity.leave(request)


@router.delete("/me/sessions", status_code=204)
async def end_other_sessions(request: Request, caller: BrowserCaller) -> None:
    """Sign the learner out of every other browser. This one gets a new cookie."""
    if caller.has_record:
        identity.sign_in(request, await services_of(request).sessions.end_others(caller))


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
    await identity.sign_out(request, identity.COOKIE)
