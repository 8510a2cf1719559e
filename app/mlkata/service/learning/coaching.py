"""Hints, the steps of a derivation, and solutions."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlalchemy import Connection

from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.derivation.checking import Reading, StepVerdict, check_step, preview, step_ladder
from mlkata.grading.hints import Ladder, ladder_for
from mlkata.grading.verdict import Hint, Verdict
from mlkata.service.errors import ForbiddenError, NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, encodable
from mlkata.service.jobs.rates import Rates
from mlkata.service.learning.hint_state import code_ladder
from mlkata.service.learning.results import CheckedStep, Solution
from mlkata.service.learning.saving import editing
from mlkata.service.threads import in_thread
from mlkata.store import progress
from mlkata.store.database import Database


@dataclass
class Coaching:
    """Gives the help that a learner asks for, and records what they were given."""

    access: Access
    database: Database
    rates: Rates

    async def hint(
        self,
        caller: Caller,
        slug: str,
        step_id: str | None = None,
        verdict: Verdict | None = None,
        part: str | None = None,
    ) -> Hint:
        """The next hint for the code, for one step or part, or for the mistake in one verdict.

        The verdict may be in a tab of its own, and no longer the latest.
        """

        def work() -> Hint:
            problem = self.access.problem(caller, slug)
            step = None if step_id is None else _step(problem, step_id)
            if verdict and verdict.problem != slug:
                raise NotFoundError("This submission is for another problem.")
            if part and part not in (it.id for it in problem.parts if it.names):
                raise NotFoundError(f"This problem has no coded part called {part!r}.")
            ladder = ladder_for(problem, verdict) if verdict else None
            return self.database.write(
                _next_hint, caller.person.record_for(slug), problem, step, ladder, part
            )

        self.rates.take(caller, "requests")
        return await asyncio.to_thread(work)

    async def check_step(self, caller: Caller, slug: str, step_id: str, answer: str) -> CheckedStep:
        answer = encodable(answer)

        def work() -> CheckedStep:
            problem = self.access.problem(caller, slug)
            step = _step(problem, step_id)
            with self.access.guarding_defects(slug):
                verdict = check_step(problem, step, answer)
            hint = None
            if verdict.status != "unreadable":
                hint = self.database.write(
                    _note_step, caller.person.record_for(slug), slug, step, answer, verdict
                )
            return CheckedStep(**vars(verdict), hint=hint)

        self.rates.take(caller, "requests")
        return await asyncio.to_thread(work)

    async def preview_step(self, caller: Caller, slug: str, step_id: str, answer: str) -> Reading:
        def work() -> Reading:
            problem = self.access.problem(caller, slug)
            with self.access.guarding_defects(slug):
                return preview(problem, _step(problem, step_id), encodable(answer))

        self.rates.take(caller, "previews")
        return await asyncio.to_thread(work)

    @in_thread
    def solution(self, caller: Caller, slug: str) -> Solution:
        return self._solution(caller, slug, is_giving_up=False)

    async def give_up(self, caller: Caller, slug: str) -> Solution:
        self.rates.take(caller, "requests")
        return await asyncio.to_thread(self._solution, caller, slug, is_giving_up=True)

    def _solution(self, caller: Caller, slug: str, *, is_giving_up: bool) -> Solution:
        problem = self.access.problem(caller, slug)
        summary = self.database.read(progress.find, caller.person.record_for(slug), slug)
        state = self.access.solution_state(problem, summary)
        if state == "withheld":
            raise ForbiddenError("This problem is homework, and its solution is not yet released.")
        if state == "offered" and is_giving_up:
            self.database.write(_note_giving_up, caller.person.record_for(slug), slug)
        elif state != "earned":
            raise ForbiddenError("The solution is shown only after passing the problem.")
        return Solution(
            code=problem.solution,
            explanation=problem.explanation,
            follow_ups=[each.question for each in problem.follow_ups],
            follow_up_answers=[each.answer for each in problem.follow_ups],
            in_libraries=problem.in_libraries,
        )


def own_ladder(step: Step) -> Ladder:
    return Ladder(*step_ladder(step, None))


def _step(problem: Problem, step_id: str) -> Step:
    for step in problem.all_steps:
        if step.id == step_id:
            return step
    raise NotFoundError(f"This problem has no step called {step_id!r}.")


def _next_hint(
    connection: Connection,
    learner: str,
    problem: Problem,
    step: Step | None,
    only: Ladder | None,
    part: str | None,
) -> Hint:
    with editing(connection, learner, problem.slug) as (_, state):
        if step:
            hint = state.step(step.id).on_request(own_ladder(step))
        else:
            hint = state.code.on_request(code_ladder(problem, part or state.code.part), only)
        if not hint:
            raise NotFoundError("There are no hints for this.")
    return hint


def _note_step(
    connection: Connection, learner: str, slug: str, step: Step, answer: str, verdict: StepVerdict
) -> Hint | None:
    with editing(connection, learner, slug) as (_, state):
        noted = state.step(step.id)
        noted.attempts += 1
        if verdict.status == "right":
            noted.answer, noted.latex, noted.mistake = answer, verdict.latex, None
            return None
        ladder = Ladder(*step_ladder(step, verdict))
        return noted.after_failure(verdict.latex, ladder, own_ladder(step))


def _note_giving_up(connection: Connection, learner: str, slug: str) -> None:
    with editing(connection, learner, slug) as (summary, _):
        summary.gave_up_at = datetime.now(UTC)
