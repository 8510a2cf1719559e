"""Ladders of hints. Which rung a learner has reached is the service's business."""

from dataclasses import dataclass

from mlkata.catalog.problem import Problem
from mlkata.grading.diagnosis.vocabulary import hints_for
from mlkata.grading.verdict import Hint, Verdict


@dataclass(frozen=True)
class Ladder:
    key: str
    rungs: tuple[str, ...]

    def hint(self, level: int) -> Hint:
        """Levels count from 1."""
        return Hint(level=level, of=len(self.rungs), text=self.rungs[level - 1])


def problem_ladder(problem: Problem) -> Ladder:
    return Ladder("problem", problem.hints)


def ladder_for(problem: Problem, verdict: Verdict) -> Ladder:
    """The ladder of the first diagnosed mistake that has one, or else the problem's."""
    for diagnosis in verdict.diagnoses:
        if rungs := hints_for(problem, diagnosis):
            return Ladder(f"mistake:{diagnosis.name}", rungs)
    return problem_ladder(problem)
