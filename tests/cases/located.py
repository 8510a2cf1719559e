"""The labelled sets of wrong programs, searched with every listed mistake taken away."""

import difflib
from pathlib import Path
from typing import NamedTuple

import yaml

from mlkata.catalog.catalog import BUNDLED, Catalog

FOLDER = Path(__file__).parent
SETS = {
    "faulty-lines": BUNDLED,
    "faulty-lines-fresh": BUNDLED,
    "faulty-lines-later": BUNDLED,
    "faulty-lines-last": BUNDLED,
    "plain-python": FOLDER / "plain-python",
    "beginners": FOLDER / "beginners",
}
SEED = 1


class Outcome(NamedTuple):
    is_on_a_labelled_line: bool
    is_elsewhere: bool
    has_a_small_fix: bool


def programs(name):
    """Each wrong program with its problem. A set outside `SETS` has a folder of its own name."""
    catalog, bare = Catalog([SETS.get(name, FOLDER / name)]), {}
    for case in yaml.load((FOLDER / f"{name}.yaml").read_text(), yaml.CSafeLoader):
        if (slug := case["problem"]) not in bare:
            keys = dict(catalog.get(slug)) | {"mistakes": (), "alternatives": ()}
            bare[slug] = type(catalog.get(slug)).model_construct(**keys)
        yield case, bare[slug]


def outcome(case, located):
    if not located:
        return Outcome(False, False, False)
    is_labelled = located.places[0].line in case.get("lines", [located.places[0].line])
    is_small = bool(located.fixed_code) and _changed_lines(case["code"], located.fixed_code) <= 3
    return Outcome(is_labelled, not is_labelled, is_small)


def _changed_lines(old, new):
    changes = difflib.SequenceMatcher(None, old.splitlines(), new.splitlines()).get_opcodes()
    return sum(max(b - a, d - c) for tag, a, b, c, d in changes if tag != "equal")
