"""Routes for classes, their students and their staff."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field

from mlkata.classroom.roster import Column
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.members import Correction
from mlkata.service.teaching.results import (
    ClassDetail,
    ClassSummary,
    Invitation,
    Review,
    StaffInvitation,
    StudentWork,
)
from mlkata.service.teaching.rosters import Roster, RosterPreview, decode
from mlkata.store.classes import Class, Member, StaffRole
from mlkata.web.api.schema import CSV_BODY, Body, file_response
from mlkata.web.dependencies import Staff, may, services_of
from mlkata.web.files import download

router = APIRouter(prefix="/api/v1", tags=["Classes"])


class NewClass(Body):
    """A class to create."""

    name: str


class NewStaff(Body):
    """Someone to invite to a class's staff."""

    name: str
    role: StaffRole


class Details(Body):
    """A field that is left out stays as it is. An empty one is cleared."""

    name: str | None = None
    student_id: str | None = None
    email: str | None = None
    section: str | None = None


class Merger(Body):
    """The student into whom another is merged."""

    into: str
    """The id of the student who remains."""


class ClassList(BaseModel):
    """The classes that the caller may see."""

    classes: list[ClassSummary]


class Invitations(BaseModel):
    """Students, with their private links."""

    invitations: list[Invitation]


class JoinLink(BaseModel):
    """The token with which students join. It is null while the class is closed."""

    join_token: str | None


async def _sent_roster(
    request: Request,
    column: Annotated[
        list[Column] | None,
        Query(description="What each column holds, in order, if not as guessed."),
    ] = None,
    titles: Annotated[bool | None, Query(description="Whether there is a row of titles.")] = None,
    settle: Annotated[
        list[Annotated[str, Field(pattern=r"^[0-9]{1,9}:\w+$")]] | None,
        Query(description="For each conflict: `ROW:skip`, `ROW:new`, or `ROW:ID` of who it is."),
    ] = None,
) -> Roster:
    settled = {int(row): choice for row, choice in (it.split(":") for it in settle or ())}
    return Roster(decode(await request.body()), column, titles, settled)


SentRoster = Annotated[Roster, Depends(_sent_roster)]


@router.post("/classes", dependencies=may(Action.ADMINISTER), status_code=201)
async def create_class(request: Request, body: NewClass) -> Class:
    """Create a class with no students."""
    return await services_of(request).classes.create(body.name)


@router.get("/classes", dependencies=may(Action.VIEW))
async def list_classes(request: Request, caller: Staff) -> ClassList:
    """Your classes. An administrator gets every class."""
    return ClassList(classes=await services_of(request).classes.listed(caller))


@router.get("/classes/{id}", dependencies=may(Action.VIEW, "class"))
async def get_class(request: Request, id: str) -> ClassDetail:
    """The class's students, staff and assignments."""
    return await services_of(request).classes.detail(id)


@router.delete("/classes/{id}", dependencies=may(Action.MANAGE, "class"), status_code=204)
async def delete_class(request: Request, id: str) -> None:
    """Delete the class, its roster and its assignments. Students keep their submissions."""
    await services_of(request).classes.delete(id)


@router.post(
    "/classes/{id}/roster", dependencies=may(Action.MANAGE, "class"), openapi_extra=CSV_BODY
)
async def import_roster(request: Request, id: str, roster: SentRoster) -> Invitations:
    """Add or update the students in a CSV file. Each new one's link is given only this once.

    If a row conflicts with the class and is not settled, the reply is a 409 and nothing changes.
    """
    return Invitations(invitations=await services_of(request).rosters.apply(id, roster))


@router.post(
    "/classes/{id}/roster/preview", dependencies=may(Action.MANAGE, "class"), openapi_extra=CSV_BODY
)
async def preview_roster(request: Request, id: str, roster: SentRoster) -> RosterPreview:
    """How a roster is read, and who would be new, changed or in conflict. Nothing changes."""
    return await services_of(request).rosters.preview(id, roster)


@router.post("/classes/{id}/links", dependencies=may(Action.MANAGE, "class"))
async def reissue_links(request: Request, id: str) -> Invitations:
    """Replace every student's link, and sign them all out of the class."""
    return Invitations(invitations=await services_of(request).members.reissue_links(id))


@router.post("/classes/{id}/join-link", dependencies=may(Action.MANAGE, "class"))
async def open_class(request: Request, id: str) -> JoinLink:
    """Make a link by which anyone can join. It replaces the earlier one."""
    return JoinLink(join_token=await services_of(request).classes.set_open(id, is_open=True))


@router.delete("/classes/{id}/join-link", dependencies=may(Action.MANAGE, "class"), status_code=204)
async def close_class(request: Request, id: str) -> None:
    """Close the join link. Those who have joined stay."""
    await services_of(request).classes.set_open(id, is_open=False)


@router.get(
    "/classes/{id}/gradebook", dependencies=may(Action.VIEW, "class"), **file_response("text/csv")
)
async def get_gradebook(request: Request, id: str) -> Response:
    """Every student's points on every assignment, as CSV."""
    return download("gradebook.csv", [await services_of(request).dashboards.gradebook(id)])


@router.get("/students/{id}", dependencies=may(Action.VIEW, "student"))
async def get_student(request: Request, id: str) -> StudentWork:
    """The student's marks, hints and attempts."""
    return await services_of(request).dashboards.of_student(id)


@router.post("/students/{id}/link", dependencies=may(Action.MANAGE, "student"))
async def reissue_link(request: Request, id: str) -> Invitation:
    """Replace the student's link, and sign them out of the class until they follow the new one."""
    return await services_of(request).members.reissue_link(id)


@router.patch("/students/{id}", dependencies=may(Action.MANAGE, "student"))
async def correct_student(request: Request, id: str, body: Details) -> Member:
    """Change the details that are given. The student's work and link stay theirs."""
    return await services_of(request).members.correct(id, Correction(**body.model_dump()))


@router.post("/students/{id}/merge", dependencies=may(Action.MANAGE, "student"))
async def merge_student(request: Request, id: str, body: Merger, caller: Staff) -> Member:
    """Give this student's work, extensions and links to another of the class, and drop this row."""
    return await services_of(request).members.merge(caller, id, body.into)


@router.delete("/students/{id}", dependencies=may(Action.MANAGE, "student"), status_code=204)
async def remove_student(request: Request, id: str) -> None:
    """End the student's link and sessions for the class. Importing them again restores all."""
    await services_of(request).members.remove_student(id)


@router.post("/classes/{id}/staff", dependencies=may(Action.MANAGE, "class"), status_code=201)
async def invite_staff(request: Request, id: str, body: NewStaff) -> StaffInvitation:
    """Add an instructor or an assistant. Their link opens this class and no other."""
    return await services_of(request).members.invite(id, body.name, body.role)


@router.post("/staff/{id}/link", dependencies=may(Action.MANAGE, "staff member"))
async def reissue_staff_link(request: Request, id: str) -> StaffInvitation:
    """Replace their link, and sign them out of the class until they follow the new one."""
    return await services_of(request).members.reissue_staff_link(id)


@router.delete("/staff/{id}", dependencies=may(Action.MANAGE, "staff member"), status_code=204)
async def remove_staff(request: Request, id: str) -> None:
    """End their link and their sessions for the class."""
    await services_of(request).members.remove_staff(id)


@router.get("/submissions/{id}/review", dependencies=may(Action.VIEW, "submission"))
async def review_submission(request: Request, id: str, caller: Staff) -> Review:
    """A submission with its code, its author, and the verdicts that regrading has replaced."""
    return await services_of(request).dashboards.review(caller, id)
