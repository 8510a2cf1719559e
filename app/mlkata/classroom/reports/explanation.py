"""A result in words, in the order of the problem page. Every report draws on it."""

from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import Literal, NamedTuple

from mlkata.classroom.reports.plain_text import printable, with_plain_maths
from mlkata.grading.locating.places import Located
from mlkata.grading.verdict import CodeError, PartVerdict, TestResult, Verdict
from mlkata.submission import nothing_to_grade

_OUTCOMES = {
    "passed": "Passed",
    "failed": "Failed",
    "error": "Error",
    "timeout": "Out of time",
    "memory": "Out of memory",
    "grader_error": "Not graded",
    "unmarked": "To be marked",
}
_MOST_PRINTED_CHARACTERS = 2_000

TextForm = Literal["sentence", "markdown", "code"]


class Paragraph(NamedTuple):
    """One titled passage of a result's explanation, and how its text is to be set."""

    title: str
    text: str
    form: TextForm
    """A sentence is plain text with code between backticks. Only authors write Markdown."""


def is_empty(verdict: Verdict | PartVerdict) -> bool:
    """Whether it stands in for work that held no code to grade."""
    return verdict.error == nothing_to_grade(verdict.summary)


def outcome(verdict: Verdict | PartVerdict) -> str:
    return "Nothing to grade" if is_empty(verdict) else _OUTCOMES[verdict.status]


def percentage(score: float | None) -> str:
    """Rounded down, so that only a full score reads 100%."""
    return "" if score is None else f"{int(round(score * 100, 6))}%"


def explain(verdict: Verdict, part: PartVerdict | None = None) -> list[Paragraph]:
    """All that there is to say about the verdict, or about one of its parts."""
    sections = _part_sections(verdict, part) if part else _sections(verdict)
    return [section._replace(text=printable(section.text)) for section in sections]


def explain_places(located: Located | None) -> list[Paragraph]:
    """Each faulty place, and then the fix."""
    sections = []
    for place in located.places if located else ():
        title = f"Fault at {place}".replace("`", "")
        sections += [
            Paragraph(title, place.line_text.strip(), "code"),
            Paragraph("", place.advice, "sentence"),
        ]
    if located and located.diff:
        sections.append(Paragraph("With this change, it passes", "\n".join(located.diff), "code"))
    return [Paragraph(printable(title), printable(text), form) for title, text, form in sections]


def explanation_text(verdict: Verdict, part: PartVerdict | None = None) -> str:
    return "\n\n".join(
        f"{title}:\n{indent(text, '  ')}" if title else text
        for title, text, _ in explain(verdict, part)
    )


def _sections(verdict: Verdict) -> Iterator[Paragraph]:
    if len(verdict.parts) < 2 or is_empty(verdict):
        yield from _findings(verdict, verdict.tests)
    else:
        for part in verdict.parts:
            first, *rest = _findings(part, _tests_of(verdict, part))
            title = f"{part.title} · {outcome(part)} {percentage(part.score)}"
            yield first._replace(title=title.strip())
            yield from rest
    yield from _closing_sections(verdict)


def _part_sections(verdict: Verdict, part: PartVerdict) -> Iterator[Paragraph]:
    """What concerns the whole file goes with the part to work on, or else with the first."""
    yield from _findings(part, _tests_of(verdict, part))
    if part.id == (verdict.next_part or verdict.parts[0].id):
        yield from _closing_sections(verdict)


def _tests_of(verdict: Verdict, part: PartVerdict) -> list[TestResult]:
    return [test for test in verdict.tests if test.part == part.id]


def _findings(verdict: Verdict | PartVerdict, tests: Sequence[TestResult]) -> Iterator[Paragraph]:
    yield Paragraph("", verdict.summary, "sentence")
    for diagnosis in verdict.diagnoses:
        yield Paragraph("", with_plain_maths(diagnosis.message), "markdown")
    if verdict.error and verdict.error.message != verdict.summary:
        yield _error(verdict.error)
    if case := verdict.counterexample:
        yield Paragraph("Smallest failing input", _case(case.call, case.expected, case.got), "code")
        if case.note and all(case.note != each.message for each in verdict.diagnoses):
            yield Paragraph("", case.note, "sentence")
    elif test := next((t for t in tests if t.got and t.status == "failed"), None):
        yield Paragraph("A failing example", _case(test.call, test.expected, test.got), "code")
    is_explained = verdict.diagnoses or verdict.counterexample or verdict.error
    if not is_explained and (failing := _failing_tests(tests)):
        yield Paragraph("Tests that do not pass", "\n".join(failing), "sentence")


def _closing_sections(verdict: Verdict) -> Iterator[Paragraph]:
    if hint := verdict.hint:
        titles = (
            f"Hint for {part.title}" for part in verdict.parts if part.id == verdict.next_part
        )
        yield Paragraph(next(titles, "Hint"), with_plain_maths(hint.text), "markdown")
    if verdict.remarks:
        yield Paragraph("Remarks", "\n".join(verdict.remarks), "sentence")
    if printed := verdict.stdout.rstrip():
        cut = "\n…" if len(printed) > _MOST_PRINTED_CHARACTERS else ""
        yield Paragraph("Printed output", printed[:_MOST_PRINTED_CHARACTERS] + cut, "code")


def _error(error: CodeError) -> Paragraph:
    raised = f"{error.type}: {error.message}" if error.message else error.type
    title = f"Error at {error.location}".replace("`", "") if error.location else "Error"
    return Paragraph(title, f"{error.line_text}\n{raised}" if error.line_text else raised, "code")


def _case(call: str | None, expected: str | None, got: str | None) -> str:
    def aligned(label: str, value: str | None) -> str:
        return label + str(value).replace("\n", "\n" + " " * len(label))

    return "\n".join([str(call), aligned("expected  ", expected), aligned("yours     ", got)])


def _failing_tests(tests: Sequence[TestResult]) -> list[str]:
    failing = (test for test in tests if test.status not in {"passed", "not_run"})
    return list(dict.fromkeys(f"{test.name}: {test.message}".rstrip(": ") for test in failing))
