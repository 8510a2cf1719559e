"""What is kept of a class's results once they have been reported."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from mlkata.classroom.reports.gradebook import GradebookError
from mlkata.submission import GradedSubmission, Student


class Tally:
    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.mistakes: Counter[tuple[str, str]] = Counter()
        """By problem and mistake."""
        self.messages: dict[tuple[str, str], str] = {}
        """What the first student to make each mistake was told."""
        self._scores: defaultdict[Student, list[float | None]] = defaultdict(list)
        self._problems: defaultdict[Student, set[str]] = defaultdict(set)

    def counted(self, results: Iterable[GradedSubmission]) -> Iterator[GradedSubmission]:
        for result in results:
            verdict = result.verdict
            self.statuses[verdict.status] += 1
            self._scores[result.student].append(verdict.score)
            if verdict.problem:
                self._problems[result.student].add(verdict.problem)
            for diagnosis in verdict.diagnoses:
                self.mistakes[verdict.problem, diagnosis.name] += 1
                self.messages.setdefault((verdict.problem, diagnosis.name), diagnosis.message)
            yield result

    def shares(self) -> dict[Student, float | None]:
        """Each student's mean score, or None if any of them could not be graded."""
        if len(set(map(frozenset, self._problems.values()))) > 1:
            raise GradebookError(
                "The students were graded on different problems, so leaving one out would cost "
                "nothing. Send the files again, and name the assignment's problems."
            )
        return {
            student: None if None in scores else sum(filter(None, scores)) / len(scores)
            for student, scores in self._scores.items()
        }
