"""The problem page. It is one form, so every button carries the code and no reply loses it."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from fastapi import APIRouter, HTTPException, Request, Response

from mlkata.catalog.parts import parts_of, plots_of
from mlkata.catalog.problem import Problem
from mlkata.catalog.starter import given_files
from mlkata.classroom.intake.files import NamedStream
from mlkata.code import UNNAMED, Code, as_code
from mlkata.grading.combining import examples_without_results
from mlkata.limits import REQUEST_BYTES, UPLOAD_BYTES
from mlkata.service.errors import ForbiddenError, NotFoundError
from mlkata.service.identity.caller import Caller
from mlkata.service.learning.locating import LocationHint
from mlkata.service.learning.results import VerdictWithCode
from mlkata.service.services import Services
from mlkata.service.teaching.handing_in import is_homework
from mlkata.submission import RecordedVerdict
from mlkata.web.dependencies import CurrentCaller, allow_body, services_of
from mlkata.web.files import has_files, uploads_in
from mlkata.web.pages.forms import GUEST, Fields, owner_of, require_owner
from mlkata.web.pages.plots import draw
from mlkata.web.pages.rendering import render_page
from mlkata.web.pages.traces import passages

Shown = dict[str, object]

# The page's script asks for these regions alone, since a learner is waiting for them.
_REGIONS = {"result", "own-result", "location", "trace", "plot", "reading"}
# Without a script, the code that Undo can bring back travels in the form.
_MOST_VERSIONS = 20
_WRITTEN = "written-"
_AWAITED = "The result will be ready in a few seconds. If it does not appear, reload the page."

router = APIRouter()


@router.get("/problems/{slug}")
async def show_problem(request: Request, slug: str, caller: CurrentCaller) -> Response:
    page = await _ProblemPage.begin(request, caller, slug, ProblemForm({}))
    return render_page(request, "problem.html", await page.whole_page(is_first_sight=True))


@router.post("/problems/{slug}")
async def act_on_problem(request: Request, slug: str, caller: CurrentCaller) -> Response:
    form = await ProblemForm.read(request)
    await require_owner(request, owner_of(caller), GUEST)
    page = await _ProblemPage.begin(request, caller, slug, form)
    shown = await page.act()
    region = request.headers.get("x-part", "")
    shown = await page.location_of(shown) | shown
    if region in _REGIONS and (name := region.replace("-", "_")) in shown:
        return render_page(request, f"problem/{name}.html", await page.basics() | shown)
    if "result" not in shown:
        on_page = await page.result_on_page()
        shown = await page.location_of(on_page) | on_page | shown
    return render_page(request, "problem.html", await page.whole_page() | shown)


@dataclass(frozen=True)
class ProblemForm:
    """Everything that the learner typed, and the button that they pressed."""

    fields: dict[str, str]
    uploads: list[NamedStream] = field(default_factory=list)

    @classmethod
    async def read(cls, request: Request) -> "ProblemForm":
        if has_files(request):
            allow_body(request, UPLOAD_BYTES)
        # The body's size is already limited. A long field must be read, to be handed back.
        sent = await request.form(max_part_size=REQUEST_BYTES)
        # Browsers send every line break as CRLF, whatever was typed.
        texts = {n: it.replace("\r\n", "\n") for n, it in sent.items() if isinstance(it, str)}
        form = cls(texts, uploads_in(sent))
        if form.code is None and form.action == "submit":
            raise HTTPException(400, "The form has no `code` field, so there is nothing to grade.")
        # Whatever goes wrong from here on, the error page hands these back, even to a script.
        request.state.typed = Fields(form.fields)
        return form

    @property
    def action(self) -> str:
        """A verb, and for some verbs a colon and its subject, as in `check:likelihood`."""
        return self.fields.get("action", "submit")

    @property
    def code(self) -> str | None:
        return self.fields.get("code")

    @property
    def call(self) -> str:
        return self.fields.get("call", "")

    @property
    def versions(self) -> list[str]:
        """Code that was replaced, in the order in which Undo brings it back."""
        try:
            return [str(code) for code in json.loads(self.fields.get("versions", "[]"))]
        except (ValueError, TypeError, RecursionError):
            return []

    @property
    def written(self) -> dict[str, str]:
        """The answers to written parts, by each part's id."""
        fields = self.fields.items()
        return {
            name.removeprefix(_WRITTEN): text for name, text in fields if name.startswith(_WRITTEN)
        }

    def answer(self, step_id: str) -> str:
        return self.fields.get(f"answer-{step_id}", "")


@dataclass(frozen=True)
class _ProblemPage:
    """One request for the page. Each method returns some of the template's context."""

    services: Services
    caller: Caller
    problem: Problem
    form: ProblemForm

    @classmethod
    async def begin(
        cls, request: Request, caller: Caller, slug: str, form: ProblemForm
    ) -> "_ProblemPage":
        services = services_of(request)
        return cls(services, caller, await services.library.problem(caller, slug), form)

    async def act(self) -> Shown:
        """Does what the pressed button names, and returns what the page shows of it."""
        caller, slug, form = self.caller, self.problem.slug, self.form
        practice, coaching = self.services.practice, self.services.coaching
        records = self.services.records
        code = form.code or ""
        verb, _, subject = form.action.partition(":")
        match verb:
            case "submit" | "hand-in":
                sent = form.uploads if verb == "hand-in" else code
                verdict = await practice.submit(caller, slug, sent, answers=form.written)
                is_withheld = verdict.passed and await self.services.library.is_withheld(slug)
                return {"result": verdict, "kind": "verdict", "is_withheld": is_withheld}
            case "run":
                return {"result": await practice.run(caller, slug, code), "kind": "examples"}
            case "call":
                call = subject or form.call
                return {"own_result": await practice.run(caller, slug, code, call), "call": call}
            case "trace":
                return await self._trace(code, call=subject)
            case "trace-example":
                number = int(subject[:9]) if subject.isdecimal() else None
                return await self._trace(code, example=number)
            case "trace-failure":
                return await self._trace_failure(subject)
            case "plot":
                picture = await practice.plot(caller, slug, code, subject)
                return {"plot": draw(picture), "plotted": subject}
            case "view":
                return {"result": await records.submission(caller, subject), "kind": "earlier"}
            case "older":
                before = int(subject[:18]) if subject.isdecimal() else None
                return {"history": await records.history(caller, slug, before), "before": before}
            case "load":
                return self._replacing(subject, [code, *form.versions])
            case "undo":  # The present code goes to the end of the line, so Undo reaches it again.
                return self._replacing(subject, [*form.versions, code])
            case "next-hint":
                attempt = await records.submission(caller, subject)
                hint = await coaching.hint(caller, slug, verdict=attempt)
                return {"result": attempt.model_copy(update={"hint": hint}), "kind": "verdict"}
            case "locate":
                attempt = await records.submission(caller, subject)
                return self._located(
                    attempt, await self.services.locating.next_rung(caller, subject)
                )
            case "check":
                checked = await coaching.check_step(caller, slug, subject, form.answer(subject))
                shown = {"reading": checked, "checked": checked, "new_hint": checked.hint}
                return {**shown, "step_id": subject}
            case "preview":
                reading = await coaching.preview_step(caller, slug, subject, form.answer(subject))
                return {"reading": reading, "step_id": subject}
            case "hint":
                return {"new_hint": await coaching.hint(caller, slug, subject or None)}
            case "part-hint":
                return {"new_hint": await coaching.hint(caller, slug, part=subject)}
            case "give-up":
                await coaching.give_up(caller, slug)
            case "show":
                pass
            case _:
                raise HTTPException(400, "The form asked for something that this page cannot do.")
        return {}

    async def _trace(
        self, code: str | Code, call: str | None = None, example: int | None = None
    ) -> Shown:
        practice = self.services.practice
        traced = await practice.trace(self.caller, self.problem.slug, code, call, example)
        shown: Shown = {"traced": traced, "passages": passages(as_code(code), traced.trace)}
        return shown if call else shown | {"result": traced, "kind": "examples"}

    async def _trace_failure(self, submission_id: str) -> Shown:
        """Traces a verdict's failing input: in the editor's code, unless files were handed in."""
        graded = await self.services.records.graded(self.caller, submission_id)
        failing = graded.verdict.counterexample
        if not failing or graded.problem != self.problem.slug:
            raise NotFoundError("This submission has no failing input for this problem.")
        is_typed = UNNAMED in graded.code.files
        return await self._trace((self.form.code or "") if is_typed else graded.code, failing.call)

    async def location_of(self, shown: Shown) -> Shown:
        """The rungs reached towards the fault in a verdict, unless locating is off."""
        verdict = shown.get("result")
        if (
            isinstance(verdict, RecordedVerdict)
            and verdict.score is not None
            and not verdict.passed
        ):
            with suppress(ForbiddenError):
                attempt = await self.services.records.submission(self.caller, verdict.id)
                return self._located(
                    attempt, await self.services.locating.reached(self.caller, attempt)
                )
        return {}

    def _located(self, attempt: VerdictWithCode, location: LocationHint) -> Shown:
        is_in_editor = attempt.code == self.form.code and not attempt.files
        return {"location": location, "located": attempt, "is_in_editor": is_in_editor}

    def _replacing(self, code: str, versions: list[str]) -> Shown:
        unwanted = {code, self.problem.starter_code, ""}
        others = [version for version in dict.fromkeys(versions) if version not in unwanted]
        return {"code": code, "versions": others[:_MOST_VERSIONS]}

    async def result_on_page(self) -> Shown:
        """The result that the page was showing, so that other buttons leave it in place.

        A run is not recorded, so it is done again, and only for the plot that belongs under it.
        """
        caller, form = self.caller, self.form
        kind, _, submission_id = form.fields.get("shown", "").partition(":")
        if kind in {"verdict", "earlier"}:
            with suppress(NotFoundError):
                result = await self.services.records.submission(caller, submission_id)
                return {"result": result, "kind": kind}
        if kind == "examples" and form.action.startswith("plot"):
            ran = await self.services.practice.run(caller, self.problem.slug, form.code or "")
            return {"result": ran, "kind": kind}
        return {}

    async def basics(self) -> Shown:
        problems = await self.services.library.problems(self.caller)
        after = {earlier.slug: later for earlier, later in pairwise(problems)}
        next_problem = after.get(self.problem.slug)
        return {
            "problem": self.problem,
            "listed_parts": parts_of(self.problem) if self.problem.parts else [],
            "plots": list(plots_of(self.problem)),
            "next_problem": next_problem,
            "is_homework": is_homework(self.caller.person, self.problem.slug),
            "form": self.form,
        }

    async def _examples(self, *, is_first_sight: bool) -> Shown:
        """The statement can be read while a library starts. The page's script then asks again."""
        library = self.services.library
        if not is_first_sight:
            return {"examples": await library.examples(self.problem)}
        if (examples := await library.examples_if_quick(self.problem)) is not None:
            return {"examples": examples}
        return {"examples": examples_without_results(self.problem, _AWAITED), "is_awaited": True}

    async def whole_page(self, *, is_first_sight: bool = False) -> Shown:
        caller, problem, services = self.caller, self.problem, self.services
        progress = await services.records.progress(caller, problem.slug)
        history = await services.records.history(caller, problem.slug)
        typed = (each.code for each in history.submissions if not each.files)
        latest = next(typed, problem.starter_code)
        solution = None
        if progress.can_see_solution:
            solution = await services.coaching.solution(caller, problem.slug)
        return await self.basics() | {
            "code": latest if self.form.code is None else self.form.code,
            "call": self.form.call,
            "versions": self.form.versions,
            **await self._examples(is_first_sight=is_first_sight),
            "written": (history.submissions[0].answers if history.submissions else {})
            | self.form.written,
            "homework": await services.dashboards.homework(caller, problem.slug),
            "given_files": given_files(problem),
            "history": history,
            "is_withheld": progress.is_withheld,
            "progress": progress,
            "solution": solution,
        }
