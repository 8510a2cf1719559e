"""Finds the problems that some functions may answer, without validating every problem file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from mlkata.catalog.catalog import Catalog, problem_files
from mlkata.catalog.defects import DefectError
from mlkata.catalog.loading import slug_of
from mlkata.catalog.problem import Problem

# The key `function` and its value, which may be a list over several lines.
_FUNCTION_ENTRY = re.compile(r"^\W*function\b.*(?:\n(?![a-z]).*)*", re.MULTILINE)


def problems_asking_for(names: set[str], sources: Sequence[str]) -> Iterator[Problem]:
    """Every sound problem with one of these names as a function, and perhaps a few more."""
    catalog = Catalog(sources)
    for slug, path in {slug_of(path): path for path in problem_files(sources)}.items():
        entries = _FUNCTION_ENTRY.findall(path.read_text(encoding="utf-8-sig", errors="replace"))
        if not entries or names.intersection(re.findall(r"\w+", " ".join(entries))):
            with suppress(DefectError):
                yield catalog.get(slug)
