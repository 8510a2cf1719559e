"""Sets a trace out for the page: the learner's lines, each with what it computed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from mlkata.code import Code, Location
from mlkata.grading.tracing import TraceEntry
from mlkata_sandbox.statements import split_lines

_LINES_AROUND = 2
_LONGEST_LINE = 200


class ShownValue(NamedTuple):
    """One value, as it is shown beside a line."""

    name: str | None
    kind: str
    """Such as "(3, 2) float64" or "list of 4". It is empty where the text says it all."""
    text: str | None


class Line(NamedTuple):
    """One line of the learner's code, with its values and marks."""

    location: Location
    text: str
    values: dict[str, list[ShownValue]]
    """By when they were computed, such as "round 3". That is empty for a line that ran once."""
    marks: dict[str, str]
    """Each note, with its kind."""


class Passage(NamedTuple):
    """Lines that are shown together under one heading."""

    heading: str
    lines: list[Line]


def passages(code: Code, trace: Sequence[TraceEntry]) -> list[Passage]:
    """The lines that computed something and those around them, by file and cell."""
    by_line: dict[Location, list[TraceEntry]] = defaultdict(list)
    for entry in trace:
        by_line[Location(file=entry.file, cell=entry.cell, line=entry.line)].append(entry)
    # A `%%writefile` cell is in two files. Its module goes last, to give the lines their text.
    paths = sorted(code.files, key=lambda path: code.files[path].written_by is not None)
    texts = dict(line for path in paths for line in _lines_near(code, path, by_line))
    lines = [_line(location, text, by_line.get(location, [])) for location, text in texts.items()]
    return [Passage(heading, list(own)) for heading, own in groupby(lines, _heading)]


def _lines_near(
    code: Code, path: str, traced: dict[Location, list[TraceEntry]]
) -> Iterator[tuple[Location, str]]:
    texts = split_lines(code.files[path].text)
    locations = [code.locate(path, index + 1) for index in range(len(texts))]
    for index, (location, text) in enumerate(zip(locations, texts, strict=True)):
        near = locations[max(0, index - _LINES_AROUND) : index + _LINES_AROUND + 1]
        if text.strip() and any(it in traced and it.cell == location.cell for it in near):
            yield location, text.rstrip()[:_LONGEST_LINE]


def _heading(line: Line) -> str:
    file, cell = line.location.file or "", line.location.cell
    return f"{file}, cell {cell}" if cell else file


def _line(location: Location, text: str, entries: Sequence[TraceEntry]) -> Line:
    values: dict[str, list[ShownValue]] = defaultdict(list)
    is_called_again = any(entry.call > 1 for entry in entries)
    for entry in entries:
        if not entry.note:
            value = ShownValue(entry.name, _kind(entry), entry.value)
            values[_when(entry, is_called_again)].append(value)
    marks: dict[str, str] = {}
    for entry in entries:
        if entry.note:
            when = _when(entry, is_called_again)
            marks[f"{entry.note} ({when.capitalize()})" if when else entry.note] = entry.kind
    return Line(location, text, values, marks)


def _when(entry: TraceEntry, is_called_again: bool) -> str:
    counts = [f"call {entry.call}"] if is_called_again else []
    if entry.rounds:
        counts.append(f"round {'.'.join(map(str, entry.rounds))}")
    return ", ".join(counts)


def _kind(entry: TraceEntry) -> str:
    if entry.type in ("list", "tuple") and entry.shape:
        return f"{entry.type} of {' by '.join(map(str, entry.shape))}"
    table = entry.type if entry.type in ("DataFrame", "Series") else None
    shape = str(tuple(entry.shape)) if entry.shape else None
    return " ".join(filter(None, [table, shape, entry.dtype]))
