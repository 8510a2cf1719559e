"""What is kept of a class's results once they have been reported."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from mlkata.classroom.points import EarnedPoints, mark_of
from mlkata.classroom.reports.explanation import is_empty
from mlkata.classroom.reports.gradebook import GradebookError, Share
from mlkata.submission import GradedSubmission, Student

WRITTEN_PARTS = (
    "The assignment has written parts, which staff mark, so its total is not known yet. To fill "
    "in a column from the code alone, leave out the written parts (`--without-written`)."
)


class Tally:
    """Counts of outcomes and mistakes, and each student's marks, but no verdict or code."""

    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.mistakes: Counter[tuple[str, str]] = Counter()
        """By problem and mistake."""
        self.messages: dict[tuple[str, str], str] = {}
        """What the first student to make each mistake was told."""
        self._marks: defaultdict[Student, list[tuple[str, EarnedPoints]]] = defaultdict(list)
        self._with_code: set[Student] = set()

    def counted(self, results: Iterable[GradedSubmission]) -> Iterator[GradedSubmission]:
        for result in results:
            verdict = result.verdict
            self.statuses[verdict.status] += 1
            self._marks[result.student].append((result.problem, mark_of(result)._replace(parts=[])))
            if not is_empty(verdict):
                self._with_code.add(result.student)
            for name, message in {it.name: it.message for it in verdict.diagnoses}.items():
                self.mistakes[verdict.problem, name] += 1
                self.messages.setdefault((verdict.problem, name), message)
            yield result

    @property
    def students(self) -> int:
        return len(self._marks)

    @property
    def has_written_parts(self) -> bool:
        return any(mark.unmarked for marks in self._marks.values() for _, mark in marks)

    def shares(self, *, without_written: bool = False) -> dict[Student, Share]:
        """Each student's share of all the points, for a gradebook's one column."""
        answered = {frozenset(slug for slug, _ in marks if slug) for marks in self._marks.values()}
        if len(answered - {frozenset()}) > 1:
            raise GradebookError(
                "The students were graded on different problems, so leaving one out would cost "
                "nothing. Send the files again, and name the assignment's problems."
            )
        if self.has_written_parts and not without_written:
            raise GradebookError(WRITTEN_PARTS)
        return {student: self._share(student) for student in self._marks}

    def _share(self, student: Student) -> Share:
        marks = [mark for _, mark in self._marks[student]]
        if student not in self._with_code:
            return "handed in no code that we could grade"
        if any(mark.earned is None for mark in marks):
            return "could not be graded, through a fault of ours"
        maximum = sum(mark.maximum - mark.unmarked for mark in marks)
        if not maximum:
            return "was graded only on problems that are worth no points"
        return sum(mark.earned or 0 for mark in marks) / maximum
