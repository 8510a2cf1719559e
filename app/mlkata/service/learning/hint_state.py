"""What is remembered of a learner's work on one problem: hints reached and steps finished.

Hints come in ladders, whose rungs give away more and more. A task (the code, or one step of the
derivation) has a ladder of its own, and so does each mistake that is diagnosed in it. The models
here are stored as JSON, so their fields keep their names and new ones need a default.
"""

import hashlib
from collections.abc import Callable

from pydantic import BaseModel, Field

from mlkata.catalog.parts import coded_parts
from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.derivation.mistakes import COMMON_MISTAKES
from mlkata.grading.diagnosis.vocabulary import hints_for
from mlkata.grading.hints import Ladder, problem_ladder
from mlkata.grading.locating.places import Place
from mlkata.grading.verdict import Diagnosis, Hint

PLACE_RUNGS = 4
"""The function, the line, the expression, and the kind of change."""

MistakeFinder = Callable[[str], tuple[str, tuple[str, ...]]]
"""Gives a mistake's name and present hints, from the last part of its ladder's key."""


class EarnedHint(Hint):
    """A hint that the learner has reached, and the mistake or part that it is about."""

    mistake: str | None
    """The name of the mistake that it is about. It is null for the problem's or the step's own."""
    part: str | None
    """The id of the part that it is about, in a problem that has parts."""


class LadderState(BaseModel):
    """How far up one ladder the learner is."""

    level: int = 0
    attempts: list[str] = Field(default_factory=list)
    """Digests of the attempts that led here, which cannot lead any further."""
    requested: int = Field(default_factory=lambda old: max(old["level"] - len(old["attempts"]), 0))
    """The rungs that were asked for. Version 0.1 stored no count, so its are worked out."""
    rungs: tuple[str, ...] = ()
    """Kept so that they can be shown when the learner has gone on to other mistakes or parts."""


class HintState(BaseModel):
    """The hints that a learner has reached in one task."""

    climbs: dict[str, LadderState] = Field(default_factory=dict)
    """By each ladder's key, in the order first met. This field's name is in stored JSON."""
    mistake: Ladder | None = None
    """The ladder of the mistake in the latest attempt."""
    part: str | None = None
    """The part that the latest failing attempt is stuck on. Its hints are then the task's own."""
    places: dict[str, int] = Field(default_factory=dict)
    """The rung reached towards each faulty line. It holds for as long as that line is unchanged."""

    @property
    def requested(self) -> int:
        return sum(state.requested for state in self.climbs.values()) + sum(self.places.values())

    def requested_in(self, part_id: str) -> int:
        counts = {key: it.requested for key, it in self.climbs.items()} | self.places
        return sum(count for key, count in counts.items() if _part_in(key) == part_id)

    def level_at(self, place: Place) -> int:
        return self.places.get(_place_key(place), 0)

    def advance_at(self, place: Place) -> int:
        """Takes the next rung towards a faulty place, and returns its level."""
        self.places[_place_key(place)] = min(self.level_at(place) + 1, PLACE_RUNGS)
        return self.level_at(place)

    def after_failure(self, attempt: str, ladder: Ladder, own: Ladder) -> Hint | None:
        """The rung that fits. It advances when a changed attempt fails in the same way."""
        self.mistake = None if ladder.key == own.key else ladder
        if not ladder.rungs:
            return None
        state = self._state(ladder)
        digest = _digest(attempt)
        if state.level < len(ladder.rungs) and digest not in state.attempts:
            if state.attempts or not state.level:
                state.level += 1
            state.attempts.append(digest)
        return ladder.hint(self._level(ladder))

    def on_request(self, own: Ladder, only: Ladder | None = None) -> Hint | None:
        """The latest mistake's next rung, then the task's own, and at the top the last again.

        With `only`, that ladder is climbed and no other.
        """
        ladders = [only] if only and only.rungs else self._open_ladders(own)
        for ladder in reversed(ladders):
            if self._level(ladder) < len(ladder.rungs):
                state = self._state(ladder)
                state.level += 1
                state.requested += 1
                return ladder.hint(state.level)
        return ladders[0].hint(len(ladders[0].rungs)) if ladders else None

    def earned(self, own: Ladder, find_mistake: MistakeFinder) -> list[EarnedHint]:
        """Every hint reached so far: the task's own, then each mistake's, with the latest last."""
        latest = self.mistake.key if self.mistake else None
        hints = []
        for key in sorted(self.climbs, key=lambda key: (key != own.key, key == latest)):
            name = key.rpartition(" ")[2]
            mistake, rungs = None, own.rungs if key == own.key else self.climbs[key].rungs
            if key != own.key and name != "problem":
                mistake, present_rungs = find_mistake(name.rpartition(":")[2])
                rungs = rungs or present_rungs
            ladder = Ladder(key, rungs)
            for level in range(1, self._level(ladder) + 1):
                hint = vars(ladder.hint(level))
                hints.append(EarnedHint(**hint, mistake=mistake, part=_part_in(key)))
        return hints

    def left(self, own: Ladder) -> int:
        return sum(len(ladder.rungs) - self._level(ladder) for ladder in self._open_ladders(own))

    def _open_ladders(self, own: Ladder) -> list[Ladder]:
        """The task's own ladder, and the latest mistake's if that was made in the same part."""
        ladders = [ladder for ladder in (own, self.mistake) if ladder and ladder.rungs]
        return [ladder for ladder in ladders if _part_in(ladder.key) == _part_in(own.key)]

    def _state(self, ladder: Ladder) -> LadderState:
        state = self.climbs.setdefault(ladder.key, LadderState())
        state.rungs = ladder.rungs
        return state

    def _level(self, ladder: Ladder) -> int:
        """An author may have shortened the ladder since it was climbed."""
        state = self.climbs.get(ladder.key)
        return min(state.level, len(ladder.rungs)) if state else 0


class StepState(HintState):
    """One step of a derivation. Its `answer` and `latex` are empty until it is right."""

    attempts: int = 0
    answer: str = ""
    latex: str = ""


class ProblemState(BaseModel):
    """All that is stored in the `notes` of a learner's progress on a problem."""

    code: HintState = Field(default_factory=HintState)
    steps: dict[str, StepState] = Field(default_factory=dict)

    def step(self, step_id: str) -> StepState:
        return self.steps.setdefault(step_id, StepState())

    @property
    def hints_used(self) -> int:
        """Those that the learner asked for. One that came with a verdict is not counted."""
        return self.code.requested + sum(step.requested for step in self.steps.values())

    @property
    def steps_done(self) -> int:
        return sum(bool(step.answer) for step in self.steps.values())

    def for_learner(self) -> dict[str, object]:
        """Leaves out the ladders, which hold hints that are not yet earned."""
        ladders = {"mistake": True, "places": True, "climbs": {"__all__": {"rungs"}}}
        return self.model_dump(exclude={"code": ladders, "steps": {"__all__": ladders}})  # type: ignore[arg-type]


def code_ladder(problem: Problem, part_id: str | None) -> Ladder:
    """The code's own ladder: the problem's, or that of this part, or else of the first."""
    if not problem.parts:
        return problem_ladder(problem)
    parts = coded_parts(problem)
    part, own = next((each for each in parts if each[0].id == part_id), parts[0])
    return Ladder(f"{part.id} {problem_ladder(own).key}", own.hints)


def mistake_in_code(problem: Problem, name: str) -> tuple[str, tuple[str, ...]]:
    mistakes = [mistake for _, own in coded_parts(problem) for mistake in own.mistakes]
    listed = [mistake.hints for mistake in mistakes if mistake.id == name and mistake.hints]
    unlisted = Diagnosis(id=name, name=name, message="")
    return name, listed[0] if listed else hints_for(problem, unlisted)


def mistake_in_step(step: Step, name: str) -> tuple[str, tuple[str, ...]]:
    """The key of an author's mistake holds its place in the step's list."""
    if name.isdecimal() and int(name) < len(step.mistakes):
        return step.mistakes[int(name)].id, step.mistakes[int(name)].hints
    return name, COMMON_MISTAKES[name].hints if name in COMMON_MISTAKES else ()


def _part_in(key: str) -> str | None:
    """A key is "problem", "mistake:NAME" or "step:ID[:NAME]", after any part's id and a space."""
    return key.rpartition(" ")[0] or None


def _place_key(place: Place) -> str:
    return f"{place.part or ''} {_digest(f'{place.function} {place.line_text.strip()}')}"


def _digest(attempt: str) -> str:
    """Line endings and blank lines differ between a form and a file, and are no new attempt."""
    lines = filter(None, map(str.rstrip, attempt.splitlines()))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
