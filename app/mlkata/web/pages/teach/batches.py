"""The instructor uploads students' files, watches them being graded, and takes the reports."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile

from mlkata.classroom.points import mark_of
from mlkata.limits import BATCH_SUBMISSIONS, UPLOAD_BYTES
from mlkata.service.identity.caller import Rank
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.batches import PAGE, BatchOptions
from mlkata.web.api.reports import get_report
from mlkata.web.dependencies import FormText, Staff, allow_body, may, services_of
from mlkata.web.files import batch_from_form, csv_address
from mlkata.web.pages.rendering import refreshing, render_page, see_other

router = APIRouter(prefix="/teach/uploads")
router.get("/{id}/{name}", dependencies=may(Action.VIEW, "batch"))(get_report)


@router.get("", dependencies=may(Action.MANAGE))
async def offer_upload(request: Request, instructor: Staff) -> Response:
    services = services_of(request)
    listed = await services.classes.listed(instructor)
    context = {
        "classes": [it for it in listed if instructor.rank_in(it.id) >= Rank.INSTRUCTOR],
        "needs_class": not instructor.is_administrator,
        "problems": await services.library.problems(instructor),
    }
    return render_page(request, "teach/upload.html", context, is_kept=True)


@router.post("", dependencies=may(Action.MANAGE))
async def upload(request: Request, instructor: Staff) -> Response:
    allow_body(request, UPLOAD_BYTES)
    with services_of(request).batches.receiving():
        batch = await batch_from_form(request, instructor, BatchOptions())
    return see_other(f"/teach/uploads/{batch.id}")


@router.get("/{id}", dependencies=may(Action.VIEW, "batch"))
async def show_results(
    request: Request, id: str, start: Annotated[int, Query(ge=0, le=BATCH_SUBMISSIONS)] = 0
) -> Response:
    services = services_of(request)
    batch = await services.batches.state(id)
    if batch.status == "running":
        return render_page(request, "teach/grading.html", {"batch": batch}, headers=refreshing())
    tally, shown = await services.reports.tally(batch), await services.reports.page(batch, start)
    slugs = {it.verdict.problem for it in shown} | {slug for slug, _ in tally.mistakes}
    context = {
        "batch": batch,
        "tally": tally,
        "results": [(it, mark_of(it)) for it in shown],
        "titles": await services.library.titles(slugs),
        "assignment_id": await services.batches.assignment_of(id),
        "start": start,
        "step": PAGE,
    }
    return render_page(request, "teach/results.html", context)


@router.post("/{id}/gradebook", dependencies=may(Action.VIEW, "batch"))
async def fill_gradebook(
    request: Request,
    id: str,
    file: UploadFile,
    column: FormText = "",
    without_written: Annotated[bool, Form()] = False,
) -> Response:
    services = services_of(request)
    batch = await services.batches.state(id)
    filled = await services.reports.fill(
        batch, await file.read(), column, without_written=without_written
    )
    source = f"/uploads/{batch.id}", batch.name or "Results"
    context = {"source": source, "filled": filled, "download": csv_address(filled.data)}
    return render_page(request, "teach/filled.html", context)
