"""The page that shows what a roster would do, and applies it once staff agree."""

from typing import cast, get_args

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData, UploadFile

from mlkata.classroom.roster import Column
from mlkata.limits import REQUEST_BYTES
from mlkata.service.errors import ConflictError, InvalidError
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.rosters import Roster, decode
from mlkata.web.dependencies import may, services_of
from mlkata.web.pages.once import MOST_FIELDS
from mlkata.web.pages.rendering import render_page
from mlkata.web.pages.teach.members import links_page

router = APIRouter(prefix="/teach")


@router.post("/classes/{id}/roster", dependencies=may(Action.MANAGE, "class"))
async def import_roster(request: Request, id: str) -> Response:
    """The preview carries the roster's text, so the server keeps nothing between the two steps."""
    services = services_of(request)
    async with request.form(max_fields=MOST_FIELDS, max_part_size=REQUEST_BYTES) as form:
        roster, agreed = await _posted_roster(form), form.get("apply")
    preview = await services.rosters.preview(id, roster)
    refusal = preview.refusal
    if agreed and not refusal:
        if agreed != preview.digest:
            refusal = "The columns or the class changed, so nothing was applied. Check this again."
        else:
            try:
                return await links_page(request, id, await services.rosters.apply(id, roster))
            except ConflictError as error:
                refusal = str(error)
    context = {
        "class": await services.classes.detail(id),
        "roster": roster,
        "preview": preview,
        "refusal": refusal,
    }
    return render_page(request, "teach/roster.html", context)


async def _posted_roster(form: FormData) -> Roster:
    file, pasted = form.get("file"), str(form.get("names", ""))
    data = await file.read() if isinstance(file, UploadFile) else b""
    if data and pasted.strip():
        raise InvalidError("Choose a file or paste a list, and import the other afterwards.")
    columns = [cast(Column, it) for it in form.getlist("column") if it in get_args(Column)]
    settled = {
        int(row): str(choice)
        for name, choice in form.items()
        if name.startswith("row-") and (row := name.removeprefix("row-")[:9]).isdecimal()
    }
    has_titles = "titles" in form if columns else None
    return Roster(decode(data) if data else pasted, columns, has_titles, settled)
