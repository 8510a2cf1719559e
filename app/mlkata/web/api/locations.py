"""Routes that say where a submission's fault lies."""

from fastapi import APIRouter, Request
from pydantic import BaseModel

from mlkata.service.identity.permissions import Action
from mlkata.service.learning.locating import LocationHint
from mlkata.service.teaching.wrong_answers import AnswerGroup
from mlkata.web.dependencies import CurrentCaller, Staff, may, services_of

_WAIT_FOR_FIXES_SECONDS = 5

router = APIRouter(prefix="/api/v1", tags=["Faulty lines"])


class AnswerGroups(BaseModel):
    """Wrong answers, in groups that behave alike."""

    groups: list[AnswerGroup]


@router.post("/submissions/{id}/location")
async def next_location_hint(request: Request, id: str, caller: CurrentCaller) -> LocationHint:
    """The next rung: the function, the line, the expression, the kind of change. Staff get all."""
    return await services_of(request).locating.next_rung(caller, id)


@router.get("/submissions/{id}/location")
async def get_location_hint(request: Request, id: str, caller: CurrentCaller) -> LocationHint:
    """What has been given so far."""
    services = services_of(request)
    return await services.locating.reached(caller, await services.records.submission(caller, id))


@router.put(
    "/assignments/{id}/locating", dependencies=may(Action.MANAGE, "assignment"), status_code=204
)
async def allow_locating(request: Request, id: str, caller: Staff) -> None:
    """Let learners ask where their fault is while the solutions are withheld."""
    await services_of(request).assignments.set_locating(caller, id, is_on=True)


@router.delete(
    "/assignments/{id}/locating", dependencies=may(Action.MANAGE, "assignment"), status_code=204
)
async def forbid_locating(request: Request, id: str, caller: Staff) -> None:
    """Switch that off again."""
    await services_of(request).assignments.set_locating(caller, id, is_on=False)


@router.get("/assignments/{id}/wrong-answers", dependencies=may(Action.VIEW, "assignment"))
async def group_wrong_answers(
    request: Request, id: str, caller: Staff, section: str = ""
) -> AnswerGroups:
    """The wrong answers with no named mistake, grouped by behaviour, each group with a fix."""
    services = services_of(request)
    board = await services.dashboards.of_assignment(caller, id, section)
    return AnswerGroups(groups=await services.wrong_answers.groups(board, _WAIT_FOR_FIXES_SECONDS))
