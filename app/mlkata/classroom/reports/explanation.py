"""A result in words, in the order of the problem page. Every report draws on it."""

from collections.abc import Iterator
from textwrap import indent
from typing import Literal, NamedTuple

from mlkata.classroom.intake.intake import NOTHING_TO_GRADE
from mlkata.classroom.reports.plain_text import printable, with_plain_maths
from mlkata.grading.verdict import CodeError, Verdict

_OUTCOMES = {
    "passed": "Passed",
    "failed": "Failed",
    "error": "Error",
    "timeout": "Out of time",
    "memory": "Out of memory",
    "grader_error": "Not graded",
}
_MOST_PRINTED_CHARACTERS = 2_000

Form = Literal["sentence", "markdown", "code"]


class Section(NamedTuple):
    title: str
    text: str
    form: Form
    """A sentence is plain text with code between backticks. Only authors write Markdown."""


def is_empty(verdict: Verdict) -> bool:
    """Whether it stands in for work that held no code to grade."""
    return bool(verdict.error and verdict.error.type == NOTHING_TO_GRADE and not verdict.tests)


def outcome(verdict: Verdict) -> str:
    return "Nothing to grade" if is_empty(verdict) else _OUTCOMES[verdict.status]


def percentage(score: float | None) -> str:
    """Rounded down, so that only a full score reads 100%."""
    return "" if score is None else f"{int(round(score * 100, 6))}%"


def explain(verdict: Verdict) -> list[Section]:
    return [section._replace(text=printable(section.text)) for section in _sections(verdict)]


def explanation_text(verdict: Verdict) -> str:
    return "\n\n".join(
        f"{title}:\n{indent(text, '  ')}" if title else text for title, text, _ in explain(verdict)
    )


def _sections(verdict: Verdict) -> Iterator[Section]:
    yield Section("", verdict.summary, "sentence")
    for diagnosis in verdict.diagnoses:
        yield Section("", with_plain_maths(diagnosis.message), "markdown")
    if verdict.error and verdict.error.message != verdict.summary:
        yield _error(verdict.error)
    if case := verdict.counterexample:
        yield Section("Smallest failing input", _case(case.call, case.expected, case.got), "code")
    elif test := next((t for t in verdict.tests if t.got and t.status == "failed"), None):
        yield Section("A failing example", _case(test.call, test.expected, test.got), "code")
    if failing := _failing_tests(verdict):
        yield Section("Tests that do not pass", "\n".join(failing), "sentence")
    if hint := verdict.hint:
        yield Section("Hint", with_plain_maths(hint.text), "markdown")
    if verdict.remarks:
        yield Section("Remarks", "\n".join(verdict.remarks), "sentence")
    if printed := verdict.stdout.rstrip():
        cut = "\n…" if len(printed) > _MOST_PRINTED_CHARACTERS else ""
        yield Section("Printed output", printed[:_MOST_PRINTED_CHARACTERS] + cut, "code")


def _error(error: CodeError) -> Section:
    raised = f"{error.type}: {error.message}" if error.message else error.type
    title = f"Error at {error.location}".replace("`", "") if error.location else "Error"
    return Section(title, f"{error.line_text}\n{raised}" if error.line_text else raised, "code")


def _case(call: str | None, expected: str | None, got: str | None) -> str:
    def aligned(label: str, value: str | None) -> str:
        return label + str(value).replace("\n", "\n" + " " * len(label))

    return "\n".join([str(call), aligned("expected  ", expected), aligned("yours     ", got)])


def _failing_tests(verdict: Verdict) -> list[str]:
    """Listed only when nothing more telling was found."""
    if verdict.diagnoses or verdict.counterexample or verdict.error:
        return []
    failing = (test for test in verdict.tests if test.status not in {"passed", "not_run"})
    return list(dict.fromkeys(f"{test.name}: {test.message}".rstrip(": ") for test in failing))
