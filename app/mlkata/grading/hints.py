"""Ladders of hints. Which rung a learner has reached is the service's business."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlkata.catalog.parts import coded_parts
from mlkata.catalog.problem import Problem
from mlkata.grading.diagnosis.vocabulary import hints_for
from mlkata.grading.verdict import Diagnosis, Hint, Verdict


@dataclass(frozen=True)
class Ladder:
    """Hints on one thing, mildest first. A learner's place on it is stored under `key`."""

    key: str
    rungs: tuple[str, ...]

    def hint(self, level: int) -> Hint:
        """Levels count from 1."""
        return Hint(level=level, of=len(self.rungs), text=self.rungs[level - 1])


def problem_ladder(problem: Problem) -> Ladder:
    return Ladder("problem", problem.hints)


def ladder_for(problem: Problem, verdict: Verdict) -> Ladder:
    """The ladder for a failing verdict. In a problem with parts, it is the next part's."""
    for part, own in coded_parts(problem):
        if part.id == verdict.next_part:
            ladder = mistake_ladder(own, [it for it in verdict.diagnoses if it.part == part.id])
            return Ladder(f"{part.id} {ladder.key}", ladder.rungs)
    return mistake_ladder(problem, verdict.diagnoses)


def mistake_ladder(problem: Problem, diagnoses: Sequence[Diagnosis]) -> Ladder:
    """The ladder of the first mistake, or else the problem's, so never one for another mistake."""
    if diagnoses and (rungs := hints_for(problem, diagnoses[0])):
        return Ladder(f"mistake:{diagnoses[0].name}", rungs)
    return problem_ladder(problem)
