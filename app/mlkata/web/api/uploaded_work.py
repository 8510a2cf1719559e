"""Routes for the work that was uploaded for an assignment, and for exporting marks and code."""

from fastapi import APIRouter, Request, Response

from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.uploaded_work import UploadedWork
from mlkata.web.api.reports import Filled
from mlkata.web.api.schema import CSV_BODY, Body, file_response
from mlkata.web.dependencies import Staff, may, services_of
from mlkata.web.files import download

MAY_VIEW = may(Action.VIEW, "assignment")
_ZIP = file_response("application/zip")

router = APIRouter(prefix="/api/v1", tags=["Marks"])


class Owners(Body):
    """The students to whom a piece of uploaded work belongs."""

    students: list[str]
    """The `id` of each student whose work it is. With none, it is left out."""


@router.get("/assignments/{id}/uploads", dependencies=MAY_VIEW)
async def list_uploaded_work(request: Request, id: str) -> list[UploadedWork]:
    """What each student or team sent in the assignment's uploads, and whose it was taken to be."""
    return await services_of(request).uploads.listed(id)


@router.put("/assignments/{id}/uploads/{work}", dependencies=may(Action.MANAGE, "assignment"))
async def settle_uploaded_work(
    request: Request, id: str, work: str, body: Owners, caller: Staff
) -> UploadedWork:
    """Say whose the work is, or correct a match. Points and comments given to it go with it."""
    return await services_of(request).uploads.settle(caller, id, work, body.students)


@router.post("/assignments/{id}/gradebook", dependencies=MAY_VIEW, openapi_extra=CSV_BODY)
async def fill_in_marks(
    request: Request, id: str, column: str = "", without_written: bool = False
) -> Filled:
    """Fill the marks into a Canvas export or a Moodle worksheet. Notes list what did not match."""
    exports, data = services_of(request).exports, await request.body()
    return Filled.of(await exports.fill(id, data, column, without_written=without_written))


@router.get("/assignments/{id}/code", dependencies=MAY_VIEW, **_ZIP)
async def export_assignment_code(request: Request, id: str) -> Response:
    """The submissions that count, in a folder for each student, as MOSS and JPlag take them."""
    return download("code.zip", await services_of(request).exports.code_of_assignment(id))


@router.get("/classes/{id}/code", dependencies=may(Action.VIEW, "class"), **_ZIP)
async def export_class_code(request: Request, id: str) -> Response:
    """The submissions that count in every assignment, in a folder for each student."""
    return download("code.zip", await services_of(request).exports.code_of_class(id))
