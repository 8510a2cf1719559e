"""Routes for marking by hand, and for the record of changes to marks."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from mlkata.service.errors import InvalidError
from mlkata.service.identity.permissions import Action
from mlkata.service.teaching.overrides import EnteredMark, LineEntry
from mlkata.service.teaching.results import Mark, MarkChange
from mlkata.store.marks import WHOLE, MarkKey
from mlkata.web.api.schema import Body
from mlkata.web.dependencies import Staff, may, services_of

MAY_MARK = may(Action.MARK, "assignment")

router = APIRouter(prefix="/api/v1/assignments/{id}", tags=["Marks"])


class GivenMark(Body):
    """The points and the comment that staff give by hand."""

    points: float | None = None
    """From 0 to the points on offer. Left out, they stay as they are, and null takes them back."""
    comment: str | None = None
    """Left out, it stays as it is, and null takes it back."""


class CommentOnLine(Body):
    """A comment on one line of a student's code."""

    line: int
    """Counted from 1, in the file as the marking page lists it."""
    comment: str
    file: str | None = None
    """The first file, if it is left out."""
    submission: str | None = None
    """If it is left out: the one that counts, or else the latest."""


async def _place(id: str, student: str, slug: str) -> MarkKey:
    return MarkKey(id, student, slug)


AtPlace = Annotated[MarkKey, Depends(_place)]


@router.put("/marks/{student}/{slug}", dependencies=MAY_MARK)
async def override_mark(request: Request, place: AtPlace, body: GivenMark, caller: Staff) -> Mark:
    """Set a student's points for a problem. No penalty, submission or regrade changes them."""
    return await mark_part(request, place, WHOLE, body, caller)


@router.delete("/marks/{student}/{slug}", dependencies=MAY_MARK, status_code=204)
async def end_override(request: Request, place: AtPlace, caller: Staff) -> None:
    """Go back to the computed mark."""
    await unmark_part(request, place, WHOLE, caller)


@router.put("/marks/{student}/{slug}/parts/{part}", dependencies=MAY_MARK)
async def mark_part(
    request: Request, place: AtPlace, part: str, body: GivenMark, caller: Staff
) -> Mark:
    """Mark a written part, or override a coded one. A late penalty still applies."""
    given = body.model_fields_set
    if not given:
        raise InvalidError("Give `points`, a `comment` or both.")
    entry = EnteredMark(
        body.points,
        body.comment or "",
        keeps_points="points" not in given,
        keeps_comment="comment" not in given,
    )
    return await services_of(request).overrides.enter(caller, place, {part: entry})


@router.delete("/marks/{student}/{slug}/parts/{part}", dependencies=MAY_MARK, status_code=204)
async def unmark_part(request: Request, place: AtPlace, part: str, caller: Staff) -> None:
    """Take back a part's points and comment."""
    await services_of(request).overrides.enter(caller, place, {part: EnteredMark()})


@router.post("/marks/{student}/{slug}/comments", dependencies=MAY_MARK, status_code=201)
async def comment_on_line(
    request: Request, place: AtPlace, body: CommentOnLine, caller: Staff
) -> Mark:
    """Comment on a line of a submission."""
    entry = LineEntry(body.line, body.comment, body.file, body.submission)
    return await services_of(request).overrides.enter(caller, place, {}, entry)


@router.delete("/marks/{student}/{slug}/comments/{comment}", dependencies=MAY_MARK, status_code=204)
async def remove_comment(request: Request, place: AtPlace, comment: str, caller: Staff) -> None:
    """Take back a comment on a line."""
    await services_of(request).overrides.remove_comment(caller, place, comment)


@router.put("/comments/release", dependencies=may(Action.MANAGE, "assignment"), status_code=204)
async def release_comments(request: Request, id: str, caller: Staff) -> None:
    """Show students their comments, while the solutions stay withheld."""
    await services_of(request).assignments.release_comments(caller, id, is_released=True)


@router.delete("/comments/release", dependencies=may(Action.MANAGE, "assignment"), status_code=204)
async def withhold_comments(request: Request, id: str, caller: Staff) -> None:
    """Hide the comments again, unless the solutions are released."""
    await services_of(request).assignments.release_comments(caller, id, is_released=False)


@router.get("/changes", dependencies=may(Action.VIEW, "assignment"))
async def list_changes(request: Request, id: str, student: str | None = None) -> list[MarkChange]:
    """Who changed which mark, when and why, newest first."""
    return await services_of(request).dashboards.changes(id, student)
