"""Routes for classes and their students."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from mlkata.service.teaching.results import (
    ClassDetail,
    ClassSummary,
    Invitation,
    Review,
    StudentWork,
)
from mlkata.store.classes import Class
from mlkata.web.api.schema import CSV_BODY, KeyHoldersRoute, file_response
from mlkata.web.dependencies import KEY_NEEDED, services_of
from mlkata.web.files import download

router = APIRouter(
    prefix="/api/v1", tags=["Classes"], dependencies=KEY_NEEDED, route_class=KeyHoldersRoute
)


class NewClass(BaseModel):
    name: str


class ClassList(BaseModel):
    classes: list[ClassSummary]


class Invitations(BaseModel):
    invitations: list[Invitation]


class JoinLink(BaseModel):
    join_token: str | None


@router.post("/classes", status_code=201)
async def create_class(request: Request, body: NewClass) -> Class:
    """Create a class with no students."""
    return await services_of(request).classes.create(body.name)


@router.get("/classes")
async def list_classes(request: Request) -> ClassList:
    """Every class on the server."""
    return ClassList(classes=await services_of(request).classes.listed())


@router.get("/classes/{id}")
async def get_class(request: Request, id: str) -> ClassDetail:
    """The class's students and assignments."""
    return await services_of(request).classes.detail(id)


@router.delete("/classes/{id}", status_code=204)
async def delete_class(request: Request, id: str) -> None:
    """Delete the class, its roster and its assignments. Students keep their submissions."""
    await services_of(request).classes.delete(id)


@router.post("/classes/{id}/roster", openapi_extra=CSV_BODY)
async def import_roster(request: Request, id: str) -> Invitations:
    """Add or update the students in a CSV file. Each new one's link is given only this once."""
    invitations = await services_of(request).classes.import_roster(id, await request.body())
    return Invitations(invitations=invitations)


@router.post("/classes/{id}/links")
async def reissue_links(request: Request, id: str) -> Invitations:
    """Replace every student's private link."""
    return Invitations(invitations=await services_of(request).classes.reissue_links(id))


@router.post("/classes/{id}/join-link")
async def open_class(request: Request, id: str) -> JoinLink:
    """Make a link by which anyone can join. It replaces the earlier one."""
    return JoinLink(join_token=await services_of(request).classes.set_open(id, is_open=True))


@router.delete("/classes/{id}/join-link", status_code=204)
async def close_class(request: Request, id: str) -> None:
    """Close the join link. Those who have joined stay."""
    await services_of(request).classes.set_open(id, is_open=False)


@router.get("/classes/{id}/gradebook", **file_response("text/csv"))
async def get_gradebook(request: Request, id: str) -> Response:
    """Every student's points on every assignment, as CSV."""
    return download("gradebook.csv", [await services_of(request).dashboards.gradebook(id)])


@router.get("/students/{id}")
async def get_student(request: Request, id: str) -> StudentWork:
    """The student's marks, hints and attempts."""
    return await services_of(request).dashboards.of_student(id)


@router.post("/students/{id}/link")
async def reissue_link(request: Request, id: str) -> Invitation:
    """Replace the student's private link."""
    return await services_of(request).classes.reissue_link(id)


@router.delete("/students/{id}", status_code=204)
async def remove_student(request: Request, id: str) -> None:
    """Take the student out of the class. They keep their submissions."""
    await services_of(request).classes.remove_student(id)


@router.get("/submissions/{id}/review")
async def review_submission(request: Request, id: str) -> Review:
    """A submission with its code, its author, and the verdicts that regrading has replaced."""
    return await services_of(request).dashboards.review(id)
