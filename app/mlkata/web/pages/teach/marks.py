"""The staff's pages for marking by hand, one student and problem at a time."""

from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Form, Request, Response
from starlette.datastructures import FormData

from mlkata.service.errors import InvalidError
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.overrides import EnteredMark, LineEntry, lines_of
from mlkata.store.marks import MarkKey
from mlkata.web.dependencies import Staff, may, services_of
from mlkata.web.pages.rendering import render_page, see_other
from mlkata.web.pages.typesetting import python

CHANGES_SHOWN = 500

router = APIRouter(prefix="/teach/assignments/{id}")


@router.get("/marks/{student}/{slug}", dependencies=may(Action.VIEW, "assignment"))
async def show_sheet(
    request: Request, id: str, student: str, slug: str, section: str = "", submission: str = ""
) -> Response:
    place = MarkKey(id, student, slug)
    sheet = await services_of(request).overrides.sheet(place, section, submission)
    listings = sheet.shown.code.listings if sheet.shown else {}
    files = {path: python("\n".join(lines_of(text))).split("\n") for path, text in listings.items()}
    context = {"sheet": sheet, "files": files, "section": section}
    return render_page(request, "teach/marking.html", context)


@router.post("/marks/{student}/{slug}", dependencies=may(Action.MARK, "assignment"))
async def save_sheet(request: Request, id: str, student: str, slug: str, caller: Staff) -> Response:
    """Every button saves what was typed, and then leads to the student whom it names."""
    form, place = await request.form(max_files=0), MarkKey(id, student, slug)
    overrides, on_line = services_of(request).overrides, _line_entry(form)
    await overrides.enter(caller, place, _changed_entries(form), on_line)
    if "remove" in form:
        await overrides.remove_comment(caller, place, str(form["remove"]))
    query = {"section": form.get("section")}
    following = str(form.get("go", student))
    if following == student:
        query["submission"] = form.get("submission")
    address = f"/teach/assignments/{id}"
    if following:
        address += f"/marks/{quote(following, safe='')}/{slug}"
    given = urlencode({name: value for name, value in query.items() if value})
    return see_other(f"{address}?{given}".removesuffix("?"))


@router.post("/comments", dependencies=may(Action.MANAGE, "assignment"))
async def release_comments(
    request: Request, id: str, caller: Staff, released: Annotated[bool, Form()] = False
) -> Response:
    await services_of(request).assignments.release_comments(caller, id, is_released=released)
    return see_other(f"/teach/assignments/{id}#comments")


@router.get("/changes", dependencies=may(Action.VIEW, "assignment"))
async def show_changes(request: Request, id: str) -> Response:
    services = services_of(request)
    changes = await services.dashboards.changes(id, limit=CHANGES_SHOWN)
    context = {
        "assignment": await services.assignments.find(id),
        "changes": changes,
        "titles": await services.library.titles({it.problem for it in changes if it.problem}),
        "limit": CHANGES_SHOWN,
    }
    return render_page(request, "teach/changes.html", context)


def _changed_entries(form: FormData) -> dict[str, EnteredMark]:
    """What was left as it was shown is not saved, so two markers do not undo each other's work."""
    entries = {}
    for part in map(str, form.getlist("part")):
        typed, shown = _entry(form, "", part), _entry(form, "shown-", part)
        # Saving points that were flagged as outdated confirms them for the new submission.
        keeps_points = typed.points == shown.points and part not in form.getlist("outdated")
        if not keeps_points or typed.comment != shown.comment:
            seen = form.get(f"seen-{part}")
            entries[part] = typed._replace(
                keeps_points=keeps_points,
                keeps_comment=typed.comment == shown.comment,
                seen_id=None if seen is None else str(seen),
            )
    return entries


def _entry(form: FormData, prefix: str, part: str) -> EnteredMark:
    points, comment = (
        str(form.get(f"{prefix}{name}-{part}", "")).strip() for name in ("points", "comment")
    )
    try:
        return EnteredMark(float(points) if points else None, comment)
    except ValueError:
        raise InvalidError(f"{points[:20]!r} is not a number of points.") from None


def _line_entry(form: FormData) -> LineEntry | None:
    comment, line = str(form.get("line-comment", "")).strip(), str(form.get("line", ""))
    if not comment:
        return None
    file = str(form["file"]) if "file" in form else None
    number = int(line[:9]) if line.isdecimal() else 0
    return LineEntry(number, comment, file, str(form.get("submission", "")))
