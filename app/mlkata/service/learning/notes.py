"""What is remembered of a learner's work on one problem: hints reached and steps finished."""

import hashlib

from pydantic import BaseModel, Field

from mlkata.grading.hints import Ladder
from mlkata.grading.verdict import Hint


class Climb(BaseModel):
    """How far up one ladder the learner is."""

    level: int = 0
    attempts: list[str] = Field(default_factory=list)
    """Digests of the attempts that led here, which cannot lead any further."""


class Trail(BaseModel):
    """The hints for one task: the code, or one step of the derivation."""

    climbs: dict[str, Climb] = Field(default_factory=dict)
    mistake: Ladder | None = None
    """The ladder of the mistake in the latest attempt."""

    @property
    def used(self) -> int:
        return sum(climb.level for climb in self.climbs.values())

    def after_failure(self, attempt: str, ladder: Ladder, own: Ladder) -> Hint | None:
        """The rung that fits. It advances when a changed attempt fails in the same way."""
        self.mistake = None if ladder.key == own.key else ladder
        if not ladder.rungs:
            return None
        climb = self.climbs.setdefault(ladder.key, Climb())
        digest = _digest(attempt)
        if climb.level < len(ladder.rungs) and digest not in climb.attempts:
            if climb.attempts or not climb.level:
                climb.level += 1
            climb.attempts.append(digest)
        return ladder.hint(self._level(ladder))

    def on_request(self, own: Ladder) -> Hint | None:
        """The mistake's next rung, then the task's own, and at the very top the last again."""
        ladders = self._ladders(own)
        for ladder in reversed(ladders):
            if self._level(ladder) < len(ladder.rungs):
                self.climbs.setdefault(ladder.key, Climb()).level += 1
                return ladder.hint(self._level(ladder))
        return ladders[0].hint(len(ladders[0].rungs)) if ladders else None

    def earned(self, own: Ladder) -> list[Hint]:
        return [
            ladder.hint(level + 1)
            for ladder in self._ladders(own)
            for level in range(self._level(ladder))
        ]

    def left(self, own: Ladder) -> int:
        return sum(len(ladder.rungs) - self._level(ladder) for ladder in self._ladders(own))

    def _ladders(self, own: Ladder) -> list[Ladder]:
        return [ladder for ladder in (own, self.mistake) if ladder and ladder.rungs]

    def _level(self, ladder: Ladder) -> int:
        """An author may have shortened the ladder since it was climbed."""
        climb = self.climbs.get(ladder.key)
        return min(climb.level, len(ladder.rungs)) if climb else 0


class StepNotes(Trail):
    attempts: int = 0
    answer: str = ""
    latex: str = ""


class Notes(BaseModel):
    code: Trail = Field(default_factory=Trail)
    steps: dict[str, StepNotes] = Field(default_factory=dict)

    def step(self, step_id: str) -> StepNotes:
        return self.steps.setdefault(step_id, StepNotes())

    @property
    def hints_used(self) -> int:
        return self.code.used + sum(step.used for step in self.steps.values())

    def for_learner(self) -> dict[str, object]:
        """Leaves out the mistakes' ladders, which hold hints that are not yet earned."""
        return self.model_dump(exclude={"code": {"mistake"}, "steps": {"__all__": {"mistake"}}})


def _digest(attempt: str) -> str:
    """Line endings and blank lines differ between a form and a file, and are no new attempt."""
    lines = filter(None, map(str.rstrip, attempt.splitlines()))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]
