"""The problem page. It is one form, so every button carries the code and no reply loses it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from mlkata.catalog.problem import Problem
from mlkata.service.identity.caller import Caller
from mlkata.service.services import Services
from mlkata.web.dependencies import CurrentCaller, services_of
from mlkata.web.pages.forms import Work, posted_work
from mlkata.web.pages.plots import draw
from mlkata.web.pages.rendering import render_page

Shown = dict[str, object]

# The page's script asks for these parts alone, since a learner is waiting for them.
_PARTS = {"result", "plot", "reading"}

router = APIRouter()


@router.get("/problems/{slug}")
async def show_problem(request: Request, slug: str, caller: CurrentCaller) -> Response:
    visit = await _Visit.begin(request, caller, slug, Work())
    return render_page(request, "problem.html", await visit.whole_page())


@router.post("/problems/{slug}")
async def act_on_problem(
    request: Request, slug: str, work: Annotated[Work, Depends(posted_work)], caller: CurrentCaller
) -> Response:
    visit = await _Visit.begin(request, caller, slug, work)
    shown = await visit.act()
    part = request.headers.get("x-part")
    if part in _PARTS and part in shown:
        return render_page(request, f"problem/{part}.html", await visit.basics() | shown)
    return render_page(request, "problem.html", await visit.whole_page() | shown)


@dataclass(frozen=True)
class _Visit:
    services: Services
    caller: Caller
    problem: Problem
    work: Work

    @classmethod
    async def begin(cls, request: Request, caller: Caller, slug: str, work: Work) -> "_Visit":
        services = services_of(request)
        return cls(services, caller, await services.library.problem(caller, slug), work)

    async def act(self) -> Shown:
        """Does what the pressed button names, and returns what the page shows of it."""
        caller, slug, work = self.caller, self.problem.slug, self.work
        practice, coaching = self.services.practice, self.services.coaching
        records = self.services.records
        code = work.code or ""
        verb, _, subject = work.action.partition(":")
        match verb:
            case "submit":
                return {"result": await practice.submit(caller, slug, code), "kind": "verdict"}
            case "run" | "call":
                call = (subject or work.call).strip() if verb == "call" else None
                ran = await practice.run(caller, slug, code, call)
                return {"result": ran, "kind": "call" if call else "examples"}
            case "plot":
                return {"plot": draw(await practice.plot(caller, slug, code))}
            case "view":
                return {"result": await records.submission(caller, subject), "kind": "earlier"}
            case "older":
                before = int(subject[:18]) if subject.isdecimal() else None
                return {"history": await records.history(caller, slug, before), "before": before}
            case "load":
                return {"code": subject, "replaced_code": code}
            case "next-hint":
                attempt = await records.submission(caller, subject)
                hint = await coaching.hint(caller, slug)
                return {"result": attempt.model_copy(update={"hint": hint}), "kind": "verdict"}
            case "check":
                checked = await coaching.check_step(caller, slug, subject, work.answer(subject))
                return {"reading": checked, "checked": checked, "step_id": subject}
            case "preview":
                reading = await coaching.preview_step(caller, slug, subject, work.answer(subject))
                return {"reading": reading, "step_id": subject}
            case "hint":
                await coaching.hint(caller, slug, subject or None)
            case "give-up":
                await coaching.give_up(caller, slug)
            case "show":
                pass
            case _:
                raise HTTPException(400, "The form asked for something that this page cannot do.")
        return {}

    async def basics(self) -> Shown:
        problems = await self.services.library.problems(self.caller)
        after = {earlier.slug: later for earlier, later in pairwise(problems)}
        next_problem = after.get(self.problem.slug)
        return {"problem": self.problem, "next_problem": next_problem, "work": self.work}

    async def whole_page(self) -> Shown:
        caller, problem, services = self.caller, self.problem, self.services
        progress = await services.records.progress(caller, problem.slug)
        history = await services.records.history(caller, problem.slug)
        latest = history.submissions[0].code if history.submissions else problem.starter_code
        solution = None
        if progress.can_see_solution:
            solution = await services.coaching.solution(caller, problem.slug)
        return await self.basics() | {
            "code": latest if self.work.code is None else self.work.code,
            "examples": await services.library.examples(problem),
            "history": history,
            "progress": progress,
            "solution": solution,
        }
