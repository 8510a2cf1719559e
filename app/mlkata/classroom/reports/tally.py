"""What is kept of a class's results once they have been reported."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from mlkata.classroom.reports.explanation import is_empty
from mlkata.classroom.reports.gradebook import GradebookError, Share
from mlkata.submission import GradedSubmission, Student


class Tally:
    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.mistakes: Counter[tuple[str, str]] = Counter()
        """By problem and mistake."""
        self.messages: dict[tuple[str, str], str] = {}
        """What the first student to make each mistake was told."""
        self._scores: defaultdict[Student, list[float | None]] = defaultdict(list)
        self._with_code: set[Student] = set()
        self._problems: defaultdict[Student, set[str]] = defaultdict(set)

    def counted(self, results: Iterable[GradedSubmission]) -> Iterator[GradedSubmission]:
        for result in results:
            verdict = result.verdict
            self.statuses[verdict.status] += 1
            self._scores[result.student].append(verdict.score)
            if not is_empty(verdict):
                self._with_code.add(result.student)
            if verdict.problem:
                self._problems[result.student].add(verdict.problem)
            for diagnosis in verdict.diagnoses:
                self.mistakes[verdict.problem, diagnosis.name] += 1
                self.messages.setdefault((verdict.problem, diagnosis.name), diagnosis.message)
            yield result

    @property
    def students(self) -> int:
        return len(self._scores)

    def shares(self) -> dict[Student, Share]:
        """Each student's mean score, for a gradebook."""
        if len(set(map(frozenset, self._problems.values()))) > 1:
            raise GradebookError(
                "The students were graded on different problems, so leaving one out would cost "
                "nothing. Send the files again, and name the assignment's problems."
            )
        return {student: self._share(student) for student in self._scores}

    def _share(self, student: Student) -> Share:
        scores = self._scores[student]
        if student not in self._with_code:
            return "handed in no code that we could grade"
        if None in scores:
            return "could not be graded, through a fault of ours"
        return sum(filter(None, scores)) / len(scores)
