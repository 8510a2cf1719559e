"""An assignment's pages for files: uploading work, saying whose it is, and taking marks out."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from mlkata.limits import UPLOAD_BYTES
from mlkata.service.errors import InvalidError
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.batches import BatchOptions
from mlkata.web.api.uploaded_work import MAY_VIEW, export_assignment_code, export_class_code
from mlkata.web.dependencies import FormText, Staff, allow_body, may, services_of
from mlkata.web.files import batch_from_form, csv_address
from mlkata.web.pages.rendering import refreshing, render_page, see_other

MAY_MANAGE = may(Action.MANAGE, "assignment")

router = APIRouter(prefix="/teach")
router.get("/assignments/{id}/code", dependencies=MAY_VIEW)(export_assignment_code)
router.get("/classes/{id}/code", dependencies=may(Action.VIEW, "class"))(export_class_code)


@router.get("/assignments/{id}/uploads", dependencies=MAY_VIEW)
async def show_uploads(request: Request, id: str, batch: str = "") -> Response:
    """`batch` names the upload that has just been made, whose notes are shown."""
    services = services_of(request)
    works = await services.uploads.listed(id)
    context = await _about(request, id) | {"works": works, "notes": []}
    if batch and await services.batches.assignment_of(batch) == id:
        context["notes"] = (await services.batches.state(batch)).notes
    headers = refreshing(any(work.is_pending for work in works))
    return render_page(request, "teach/uploaded_work.html", context, headers=headers)


@router.post("/assignments/{id}/uploads", dependencies=MAY_MANAGE)
async def upload(request: Request, id: str, instructor: Staff) -> Response:
    allow_body(request, UPLOAD_BYTES)
    with services_of(request).batches.receiving():
        batch = await batch_from_form(request, instructor, BatchOptions(assignment_id=id))
    return see_other(f"/teach/assignments/{id}/uploads?batch={batch.id}")


@router.get("/assignments/{id}/uploads/{work}", dependencies=MAY_MANAGE)
async def offer_students(request: Request, id: str, work: str) -> Response:
    context = await _about(request, id) | {
        "work": await services_of(request).uploads.find(id, work)
    }
    return render_page(request, "teach/whose.html", context)


@router.post("/assignments/{id}/uploads/{work}", dependencies=MAY_MANAGE)
async def settle(
    request: Request,
    id: str,
    work: str,
    instructor: Staff,
    student: Annotated[tuple[str, ...], Form()] = (),
    leave_out: Annotated[bool, Form()] = False,
) -> Response:
    if not (student or leave_out):
        raise InvalidError("Tick at least one student, or leave the work out.")
    await services_of(request).uploads.settle(instructor, id, work, () if leave_out else student)
    return see_other(f"/teach/assignments/{id}/uploads")


@router.post("/assignments/{id}/gradebook", dependencies=MAY_VIEW)
async def fill_in_marks(
    request: Request,
    id: str,
    file: UploadFile,
    column: FormText = "",
    without_written: Annotated[bool, Form()] = False,
) -> Response:
    services = services_of(request)
    data = await file.read()
    filled = await services.exports.fill(id, data, column, without_written=without_written)
    source = f"/assignments/{id}", (await services.assignments.find(id)).title
    context = {"source": source, "filled": filled, "download": csv_address(filled.data)}
    return render_page(request, "teach/filled.html", context)


async def _about(request: Request, assignment_id: str) -> dict[str, object]:
    services = services_of(request)
    assignment = await services.assignments.find(assignment_id)
    return {"assignment": assignment, "class": await services.classes.detail(assignment.class_id)}
