"""Reading back what a learner has done."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.service.errors import NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, is_id
from mlkata.service.identity.permissions import Action, Thing, require
from mlkata.service.learning.coaching import own_ladder
from mlkata.service.learning.hint_state import (
    EarnedHint,
    ProblemState,
    StepState,
    code_ladder,
    mistake_in_code,
    mistake_in_step,
)
from mlkata.service.learning.results import (
    History,
    Overview,
    PartProgress,
    ProblemProgress,
    Progress,
    ProgressStatus,
    StepProgress,
    VerdictWithCode,
)
from mlkata.service.threads import in_thread
from mlkata.store import progress, submissions
from mlkata.store.database import Database
from mlkata.store.progress import ProgressSummary
from mlkata.submission import GradedSubmission

PAGE = 100
_UNTOUCHED = Progress(
    status="new", attempts=0, best_score=None, hints_used=0, steps_done=0, updated_at=None
)


@dataclass
class Records:
    """Reads a learner's progress and past submissions. It writes nothing."""

    access: Access
    database: Database

    @in_thread
    def overview(self, caller: Caller) -> Overview:
        summaries = self.database.read(_summaries, caller.person.id, self._class_records(caller))
        problems = {
            slug: _progress(summaries[slug]) if slug in summaries else _UNTOUCHED
            for slug in (problem.slug for problem in self.access.problems(caller))
        }
        learner = caller.person.id if caller.has_record else None
        return Overview(learner=learner, problems=problems, continue_with=_up_next(problems))

    @in_thread
    def progress(self, caller: Caller, slug: str) -> ProblemProgress:
        problem = self.access.problem(caller, slug)
        summary = self.database.read(progress.find, caller.person.record_for(slug), slug)
        state = ProblemState.model_validate_json(summary.notes)
        solution = self.access.solution_state(problem, summary)
        return ProblemProgress(
            **vars(_progress(summary)),
            hints=_earned(problem, state),
            hints_left=state.code.left(code_ladder(problem, state.code.part)),
            can_see_solution=solution == "earned",
            can_give_up=solution == "offered",
            is_withheld=solution == "withheld",
            steps={
                step.id: _step_progress(step, state.step(step.id)) for step in problem.all_steps
            },
            parts=self._parts(problem, summary, state) if problem.parts else {},
        )

    def _parts(
        self, problem: Problem, summary: ProgressSummary, state: ProblemState
    ) -> dict[str, PartProgress]:
        newest, _ = self.database.read(submissions.newest, summary.learner, problem.slug, None, 1)
        verdicts = {part.id: part for it in newest for part in it.verdict.parts}
        parts = {}
        for part in problem.parts:
            verdict = verdicts.get(part.id)
            in_steps = sum(state.step(step.id).requested for step in part.steps)
            parts[part.id] = PartProgress(
                passed=bool(verdict and verdict.passed),
                score=verdict.score if verdict else None,
                is_answered=any(part.id in it.code.answers for it in newest),
                hints_used=state.code.requested_in(part.id) + in_steps,
                hints_left=state.code.left(code_ladder(problem, part.id)) if part.names else 0,
            )
        return parts

    @in_thread
    def submission(self, caller: Caller, submission_id: str) -> VerdictWithCode:
        return VerdictWithCode.of(self._readable(caller, submission_id))

    @in_thread
    def graded(self, caller: Caller, submission_id: str) -> GradedSubmission:
        """The submission as it is stored, with its code in the form that can be run again."""
        return self._readable(caller, submission_id)

    def _readable(self, caller: Caller, submission_id: str) -> GradedSubmission:
        stored = is_id(submission_id) and self.database.read(submissions.find, submission_id)
        is_own = stored and self._is_own(caller, stored)
        if not stored or not (is_own or caller.highest_rank):
            raise NotFoundError("You have no submission with this id.")
        if not is_own:
            self.database.read(require, caller, Action.VIEW, Thing("submission", stored.id))
        return stored

    def _is_own(self, caller: Caller, stored: GradedSubmission) -> bool:
        if stored.learner == caller.person.id:
            return True
        is_held = stored.learner in caller.person.records_for(stored.problem)
        return is_held and stored.problem not in self.access.unopened(caller)

    def _class_records(self, caller: Caller) -> dict[str, str]:
        """The class's record for each problem that the caller reads from one.

        Staff may upload work before its problem opens, and its verdict shows the examples.
        """
        records, unopened = caller.person.class_records(), self.access.unopened(caller)
        return {slug: record for slug, record in records.items() if slug not in unopened}

    @in_thread
    def history(
        self,
        caller: Caller,
        problem: str | None = None,
        before: int | None = None,
        limit: int = 20,
    ) -> History:
        """The caller's submissions, or everyone's for a key holder who names no learner."""
        learner = None if caller.is_key_itself else caller.person.id
        found, following = self.database.read(
            submissions.newest, learner, problem, before, limit, self._class_records(caller)
        )
        return History(submissions=[VerdictWithCode.of(it) for it in found], next=following)

    @in_thread
    def export(self, caller: Caller) -> tuple[Mapping[str, object], Iterator[Sequence[str]]]:
        """All that is stored about the learner: their progress, then their submissions as JSON.

        The submissions are read a page at a time, and each read blocks.
        """
        learner, class_records = caller.person.id, self._class_records(caller)
        summaries = self.database.read(_summaries, learner, class_records)
        known = {problem.slug: problem for problem in self.access.problems(caller)}
        problems = {slug: _exported(it, known.get(slug)) for slug, it in summaries.items()}
        head = {
            "learner": learner,
            "progress": problems,
            "classes": caller.person.students,
        }
        return head, self._pages(learner, class_records)

    def _pages(self, learner: str, class_records: Mapping[str, str]) -> Iterator[Sequence[str]]:
        before = None
        while True:
            page, before = self.database.read(
                submissions.newest, learner, None, before, PAGE, class_records
            )
            if page:
                yield [VerdictWithCode.of(it).as_json for it in page]
            if before is None:
                return


def _summaries(
    connection: Connection, learner: str, class_records: Mapping[str, str]
) -> dict[str, ProgressSummary]:
    """Their progress on each problem, from the record in which they see that problem."""
    return {
        slug: summary
        for record in {learner, *class_records.values()}
        for slug, summary in progress.of_learner(connection, record).items()
        if class_records.get(slug, learner) == record
    }


def _exported(summary: ProgressSummary, problem: Problem | None) -> dict[str, object]:
    """The progress on one problem, with the words of each earned hint if the problem is there."""
    state = ProblemState.model_validate_json(summary.notes)
    exported = {**vars(summary), "hints_used": state.hints_used, "notes": state.for_learner()}
    if problem:
        steps = {step.id: _step_progress(step, state.step(step.id)) for step in problem.all_steps}
        exported["hints"] = [hint.model_dump() for hint in _earned(problem, state)]
        exported["steps"] = {name: step.model_dump() for name, step in steps.items()}
    return exported


def _earned(problem: Problem, state: ProblemState) -> list[EarnedHint]:
    return state.code.earned(
        code_ladder(problem, state.code.part), partial(mistake_in_code, problem)
    )


def _progress(summary: ProgressSummary) -> Progress:
    state = ProblemState.model_validate_json(summary.notes)
    return Progress(
        status=_status(summary),
        attempts=summary.attempts,
        best_score=summary.best_score,
        hints_used=state.hints_used,
        steps_done=state.steps_done,
        updated_at=summary.updated_at,
    )


def _status(summary: ProgressSummary) -> ProgressStatus:
    if summary.passed_at:
        return "passed"
    if summary.gave_up_at:
        return "gave_up"
    return "started" if summary.updated_at else "new"


def _step_progress(step: Step, noted: StepState) -> StepProgress:
    return StepProgress(
        done=bool(noted.answer),
        answer=noted.answer,
        latex=noted.latex,
        attempts=noted.attempts,
        hints=noted.earned(own_ladder(step), partial(mistake_in_step, step)),
        hints_left=noted.left(own_ladder(step)),
    )


def _up_next(problems: dict[str, Progress]) -> str | None:
    """The first unfinished problem, counting on from the one that was touched last."""
    slugs = list(problems)
    touched = [(at, slug) for slug in slugs if (at := problems[slug].updated_at)]
    start = slugs.index(max(touched)[1]) if touched else 0
    onward = slugs[start:] + slugs[:start]
    return next((slug for slug in onward if problems[slug].status in {"new", "started"}), None)
