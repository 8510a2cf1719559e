"""What each problem is worth, and how many of those points a graded submission has earned."""

from collections.abc import Collection, Iterable, Sequence
from math import isfinite
from typing import NamedTuple

from mlkata.catalog.problem import Problem
from mlkata.grading.verdict import PartVerdict
from mlkata.submission import GradedSubmission

_EVERY_PROBLEM = ""
_DECIMALS = 4


class PointsError(ValueError):
    """The points that the instructor gave cannot be read, or do not fit the problems."""


class PointsScheme:
    """The instructor's points: `10` for every problem, or `log-loss=10` for one."""

    def __init__(self, given: Iterable[str] = ()) -> None:
        self._by_slug: dict[str, float] = {}
        for text in given:
            slug, _, number = text.rpartition("=")
            try:
                points = float(number)
            except ValueError:
                points = -1
            if not (isfinite(points) and points >= 0):
                raise PointsError(
                    f"Points are a finite number from 0 up, as in `10` or `log-loss=10`, "
                    f"not {text[:100]!r}."
                )
            self._by_slug[slug.strip()] = points

    def check(self, slugs: Collection[str]) -> None:
        """Refuse points for any other problem, since a mistyped slug would change the marks."""
        for slug in self._by_slug.keys() - {_EVERY_PROBLEM, *slugs}:
            raise PointsError(f"There are points for {slug[:100]!r}, which is not being graded.")

    def of(self, problems: Sequence[Problem]) -> dict[str, float]:
        """What each of an assignment's problems is worth, by slug.

        Where no points were given, those of the problems' parts count if they all have parts.
        Otherwise there is no common scale, and each problem is worth 1.
        """
        have_parts = all(problem.parts for problem in problems)
        worth = {}
        for problem in problems:
            own = sum(part.points for part in problem.parts) if have_parts else 1
            worth[problem.slug] = self._by_slug.get(problem.slug, self.for_any(own))
        return worth

    def for_any(self, default: float = 1) -> float:
        return self._by_slug.get(_EVERY_PROBLEM, default)


class PartPoints(NamedTuple):
    """The points that one part earned, and the most that it could have."""

    part: PartVerdict
    earned: float | None
    """None for a written part, which staff mark."""
    maximum: float


class EarnedPoints(NamedTuple):
    """The points of one submission. The problem's are shared among its parts, as its file says."""

    earned: float | None
    """From the coded parts. None when the fault is ours."""
    maximum: float
    unmarked: float
    """What the written parts are worth."""
    parts: list[PartPoints]
    """Empty for a problem in one part."""

    @property
    def in_words(self) -> str:
        """Empty where a percentage says it all."""
        if self.earned is None or (self.maximum == 1 and not self.unmarked):
            return ""
        words = f"{round(self.earned, 2):g} of {self.maximum:g} points"
        if self.unmarked:
            words += f", with {round(self.unmarked, 2):g} still to be marked"
        return words


def mark_of(submission: GradedSubmission) -> EarnedPoints:
    verdict = submission.verdict
    in_file = sum(part.points for part in verdict.parts) or 1
    maximum = in_file if submission.points is None else submission.points
    parts = []
    if len(verdict.parts) > 1:
        for part in verdict.parts:
            worth = part.points / in_file * maximum
            parts.append(PartPoints(part, _share(part.score, worth), round(worth, _DECIMALS)))
    written = sum(part.points for part in verdict.parts if part.status == "unmarked")
    unmarked = written / in_file * maximum
    earned = _share(verdict.score, maximum - unmarked)
    return EarnedPoints(earned, float(maximum), round(unmarked, _DECIMALS), parts)


def _share(score: float | None, points: float) -> float | None:
    return None if score is None else round(score * points, _DECIMALS)
