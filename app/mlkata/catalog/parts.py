"""Splits a problem into its parts, each of which is graded like a whole problem.

A part's own keys are laid over the problem's, which gives a `Problem` with no parts. So tests,
diagnosis and the checks for authors know nothing of parts. Only their verdicts are put together.
"""

import ast
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from mlkata.catalog.defects import KeyPath
from mlkata.catalog.problem import Example, PartSection, Problem, Test
from mlkata_sandbox.dependencies import Dependencies, Reach
from mlkata_sandbox.names import bound_names
from mlkata_sandbox.program import Program
from mlkata_sandbox.statements import parse_python

_PROBLEMS_KEPT = 512
_CALL_KEYS = ("examples", "tests", "probes")
_ADDED_KEYS = ("rules", "forbid", "accept", "alternatives", "mistakes")
_REPLACED_KEYS = ("hints", "check", "tolerance", "decimals", "limits")

Origins = dict[tuple[str | int, ...], KeyPath]


@dataclass(frozen=True, kw_only=True)
class Part:
    """What is graded in one child, or marked by staff, for so many points."""

    id: str
    title: str
    points: float
    statement: str | None = None
    names: Sequence[str] = ()
    """What a listed part grades. Its own problem also names whatever else its calls use."""
    problem: Problem | None
    """The part as a problem of its own. It is None for a written answer."""
    origins: Mapping[tuple[str | int, ...], KeyPath] = field(default_factory=dict)

    def key_in_file(self, key: KeyPath) -> KeyPath:
        """Where the author wrote what the part's own problem holds at `key`."""
        for length in 2, 1:
            if origin := self.origins.get(tuple(key[:length])):
                return (*origin, *key[length:])
        return key


@lru_cache(_PROBLEMS_KEPT)
def parts_of(problem: Problem) -> Sequence[Part]:
    """The parts in their order. A problem that lists none has one, worth a point."""
    if not problem.parts:
        return [Part(id=problem.slug, title=problem.title, points=1, problem=problem)]
    return [_part(problem, number) for number in range(len(problem.parts))]


def coded_parts(problem: Problem) -> list[tuple[Part, Problem]]:
    """The parts that are graded by running code, each with its own problem."""
    return [(part, part.problem) for part in parts_of(problem) if part.problem]


def part_title(problem: Problem, part_id: str) -> str:
    """An old verdict or hint may name a part that has since gone, which then goes by its id."""
    return next((part.title for part in parts_of(problem) if part.id == part_id), part_id)


def plots_of(problem: Problem) -> dict[str, Problem]:
    """What has a plot: the whole problem, under the id "", and then each such part."""
    plotted = {"": problem} if problem.plot else {}
    if problem.parts:
        plotted |= {part.id: own for part, own in coded_parts(problem) if own.plot}
    return plotted


def _part(problem: Problem, number: int) -> Part:
    section = problem.parts[number]
    keys, origins = _keys_of(problem, number)
    return Part(
        id=section.id,
        title=section.title or ", ".join(section.names) or section.id,
        points=section.points,
        statement=section.statement,
        names=section.names,
        problem=None if section.written else problem.changed(**keys),
        origins=origins,
    )


def _keys_of(problem: Problem, number: int) -> tuple[dict[str, Any], Origins]:
    section, place = problem.parts[number], ("parts", number)
    keys: dict[str, Any] = {
        "parts": (),
        "steps": (),
        "plot": section.plot,
        "statement": f"{problem.statement}\n\n{section.statement or ''}",
        "starter": problem.starter_code,
    }
    origins: Origins = {("plot",): (*place, "plot")}
    for name in _REPLACED_KEYS:
        if getattr(section, name) not in (None, ()):
            keys[name], origins[name,] = getattr(section, name), (*place, name)
    for name in (*_CALL_KEYS, *_ADDED_KEYS):
        items: dict[KeyPath, object] = {
            (name, index): item
            for index, item in enumerate(getattr(problem, name))
            if name in _ADDED_KEYS or _owner(problem, item) is section
        }
        items |= {(*place, name, index): item for index, item in enumerate(getattr(section, name))}
        keys[name] = tuple(items.values())
        origins[name,] = (*place, name)
        origins |= {(name, index): origin for index, origin in enumerate(items)}
    if section.variable and not keys["tests"]:
        keys["tests"] = (Test(name=f"the value of {section.variable}", call=section.variable),)
        origins["tests", 0] = (*place, "variable")
    # A part needs whichever other graded names its calls use.
    called = set().union(*(_names_used(item) for name in _CALL_KEYS for item in keys[name]))
    names = (*section.names, *(name for name in problem.function if name in called))
    keys["function"] = tuple(dict.fromkeys(names))
    if not section.variable:  # Even an unrelated line may change a variable, by a random draw.
        keys["solution"] = _solution_for(problem, names)
    return keys, origins


def _names_used(item: Example | Test | str) -> set[str]:
    """The names that a call uses and does not set."""
    tree = parse_python(item if isinstance(item, str) else item.call or "")
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - bound_names(tree)


def _owner(problem: Problem, item: Example | Test | str) -> PartSection:
    """A call at the top of the file belongs to the last part that it names, or to the first."""
    used = _names_used(item)
    coded = [section for section in problem.parts if section.names]
    return next((each for each in reversed(coded) if used.intersection(each.names)), coded[0])


def _solution_for(problem: Problem, names: Sequence[str]) -> str:
    """The solution with what only other parts need blanked out, so that its lines stay put.

    A function's tests then neither wait for another part's training nor mutate its code.
    """
    statements = parse_python(problem.solution).body
    program = Program.of(problem.solution)
    own = Dependencies(program, names, lambda _: statements).needed(Reach.SET_UP)
    for_all = Dependencies(program, problem.function, lambda _: statements).needed(Reach.SET_UP)
    blanked = lines_of(for_all) - lines_of(own)
    lines = enumerate(problem.solution.split("\n"), start=1)
    return "\n".join("" if number in blanked else line for number, line in lines)


def lines_of(statements: Iterable[ast.stmt]) -> set[int]:
    """The numbers of the lines that they cover, with their decorators."""
    lines: set[int] = set()
    for statement in statements:
        first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", ())])
        lines.update(range(first, (statement.end_lineno or first) + 1))
    return lines
