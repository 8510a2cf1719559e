"""Routes for hints, derivation steps and solutions."""

from fastapi import APIRouter, Request

from mlkata.derivation.checking import Reading
from mlkata.grading.verdict import Hint
from mlkata.service.learning.results import CheckedStep, Solution
from mlkata.web.api.schema import LearnersBody
from mlkata.web.dependencies import CurrentCaller, services_of

router = APIRouter(prefix="/api/v1/problems/{slug}", tags=["Hints, steps and solutions"])


class Answer(LearnersBody):
    """What a learner typed for a step of a derivation."""

    answer: str


@router.post("/hints")
async def next_hint(
    request: Request, slug: str, caller: CurrentCaller, part: str | None = None
) -> Hint:
    """The next hint for the latest mistake, or else for the problem or `part`. The last repeats."""
    return await services_of(request).coaching.hint(caller, slug, part=part)


@router.post("/steps/{step}")
async def check_step(
    request: Request, slug: str, step: str, body: Answer, caller: CurrentCaller
) -> CheckedStep:
    """Check one step of the derivation. An unreadable answer costs no attempt."""
    return await services_of(request).coaching.check_step(caller, slug, step, body.answer)


@router.post("/steps/{step}/preview")
async def preview_step(
    request: Request, slug: str, step: str, body: Answer, caller: CurrentCaller
) -> Reading:
    """How an answer is read. Nothing is judged or recorded."""
    return await services_of(request).coaching.preview_step(caller, slug, step, body.answer)


@router.post("/steps/{step}/hints")
async def next_step_hint(request: Request, slug: str, step: str, caller: CurrentCaller) -> Hint:
    """The next hint for one step."""
    return await services_of(request).coaching.hint(caller, slug, step)


@router.get("/solution")
async def get_solution(request: Request, slug: str, caller: CurrentCaller) -> Solution:
    """The reference solution, after passing or giving up."""
    return await services_of(request).coaching.solution(caller, slug)


@router.post("/give-up")
async def give_up(request: Request, slug: str, caller: CurrentCaller) -> Solution:
    """See the solution without passing, where the problem allows it. This is recorded."""
    return await services_of(request).coaching.give_up(caller, slug)
