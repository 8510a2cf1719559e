"""Reads a problem that an instructor has uploaded, from memory. Nothing here touches the disk.

The operator has not seen such a file. Its code runs in the sandbox, but some of the work on it is
done in the server, such as parsing the solution and making its variants. The bounds here are on
that work.
"""

import math
import posixpath
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from mlkata.catalog.contents import with_files
from mlkata.catalog.defects import Defect, DefectError, KeyPath
from mlkata.catalog.loading import parse_problem
from mlkata.catalog.problem import Limits, PartSection, Problem, Variant
from mlkata.limits import KIB

YAML_BYTES = 256 * KIB
SOLUTION_BYTES = 16 * KIB
MOST_PARTS = 50
MOST_FILES = 200
MOST_HIDDEN_TESTS = 1_000
MOST_VARIANTS = 500
MOST_REPLACEMENTS = 50


def load_uploaded(
    data: bytes, file_name: str, slug: str, find: Callable[[Problem], Mapping[str, bytes]]
) -> Problem:
    """The problem under its class's slug, and private whatever its file says.

    `find` gives the contents of those of its listed files that there are. Raises DefectError.
    """

    def complete(problem: Problem) -> Problem:
        if defect := next(_excesses(problem), None):
            raise DefectError(defect)
        found, seen = find(problem), set()

        def read(path: str, key: KeyPath) -> bytes:
            if path == file_name:
                raise DefectError.at(key, "this is the problem's own file, with the solution")
            if path in seen:
                raise DefectError.at(key, "this is listed twice; remove it here")
            if path not in found:
                advice = "add it, in a zip with its folder" if posixpath.dirname(path) else "add it"
                raise DefectError.at(key, f"the upload has no such file; {advice}")
            seen.add(path)
            return found[path]

        return with_files(problem.changed(slug=slug, private=True), read)

    return parse_problem(data, Path(file_name), complete)


def limits_above(problem: Problem, cap: Limits) -> Iterator[Defect]:
    """A defect for each limit, the problem's or a part's, that is higher than the cap's."""
    for place, section in _sections(problem):
        for name, value in section.limits or ():
            if value > (most := getattr(cap, name)):
                advice = "lower it, or ask an administrator to allow more"
                message = f"this is {value:g}, and the class may use {most:g}; {advice}"
                yield Defect([*place, "limits", name], message)


def _sections(problem: Problem) -> list[tuple[KeyPath, Problem | PartSection]]:
    return [((), problem), *((("parts", at), it) for at, it in enumerate(problem.parts))]


def _excesses(problem: Problem) -> Iterator[Defect]:
    sections = [section for _, section in _sections(problem)]
    tests = sum(len(it.sizes) if it.generate else 1 for each in sections for it in each.tests)
    variants = [it for each in sections for it in [*each.accept, *each.mistakes]]
    programs = sum(math.prod(map(len, it.replace.values())) for it in variants)
    replacements = max((len(it.replace) for it in variants), default=0)
    for key, count, most, things in [
        ("solution", len(problem.solution.encode()), SOLUTION_BYTES, "bytes of solution"),
        ("parts", len(problem.parts), MOST_PARTS, "parts"),
        ("files", len(problem.files) + len(problem.hidden_files), MOST_FILES, "files"),
        ("tests", tests, MOST_HIDDEN_TESTS, "hidden tests"),
        ("mistakes", programs, MOST_VARIANTS, "programs under `mistakes` and `accept`"),
        ("mistakes", replacements, MOST_REPLACEMENTS, "pairs in one `replace`"),
    ]:
        if count > most:
            yield Defect([key], f"an uploaded problem may have up to {most:,} {things}")
    if not all(_stays_small(it, problem.solution) for it in variants):
        yield Defect(["mistakes"], "a `replace` makes the solution far too long; give its `code`")


def _stays_small(variant: Variant, solution: str) -> bool:
    """Each replacement acts on the result of the one before, so a few could fill the memory."""
    programs = [solution]
    for old, choices in variant.replace.items():
        growth = max(map(len, choices)) - len(old)
        if any(len(it) + it.count(old) * growth > 2 * SOLUTION_BYTES for it in programs):
            return False
        programs = [it.replace(old, new) for it in programs for new in choices]
    return True
