"""What a search finds. Unlike a verdict, this is not for the learner to see all at once."""

import difflib
from typing import Literal, Self

from pydantic import BaseModel

from mlkata.code import UNNAMED, Code, Location

Change = Literal[
    "argument",
    "attribute",
    "brackets",
    "call",
    "comparison",
    "condition",
    "constant",
    "control",
    "copy",
    "extra-step",
    "function",
    "import",
    "in-place",
    "indentation",
    "index",
    "missing-case",
    "missing-return",
    "missing-step",
    "name",
    "off-by-one",
    "operator",
    "order",
    "position",
    "result",
    "shape",
    "sign",
    "spelling",
    "string",
    "type",
    "value",
]
"""The kind of change that a place needs. `value` is for a place that no small edit mends."""

_ADVICE: dict[Change, str] = {
    "argument": "An argument is missing, unwanted or wrong. Which axis or option is meant?",
    "attribute": "The wrong attribute or column is taken.",
    "call": "A function or a class is used here as if it had been called. Are brackets missing?",
    "brackets": "The parts are right, but they are grouped wrongly. What is worked out first?",
    "comparison": "The comparison is wrong. Check its direction, and what happens at a tie.",
    "condition": "The condition does not hold in exactly the cases that it should.",
    "constant": "A fixed value is wrong.",
    "control": "The code goes on to the wrong place from here. Should it stop, skip or repeat?",
    "copy": "Something is changed in place while it is still needed, or the other way round.",
    "extra-step": "There is a step here that should not be.",
    "function": "A different function is needed.",
    "import": "A module is used that was never imported.",
    "in-place": "This call changes its object in place and gives back None, which is then used.",
    "indentation": "The statement is in the wrong block. How often should it run?",
    "index": "The wrong part of something is taken: check what is indexed, and by what.",
    "missing-case": "A special case is not handled, such as an empty input or a zero.",
    "missing-return": "On some inputs the function ends without returning its result.",
    "missing-step": "A step is missing at this point.",
    "name": "The wrong variable or size is used.",
    "off-by-one": "A count or a bound is out by one.",
    "operator": "An operator is wrong.",
    "order": "Things are in the wrong order.",
    "position": "The statement is right, but it runs at the wrong moment.",
    "result": "A result is lost here. What does this give back, and where does that go?",
    "shape": "The shapes do not line up as you intend. Write each one down.",
    "sign": "A sign or a direction is wrong.",
    "spelling": "Nothing calls a method of this name. What must it be called?",
    "string": "A string is wrong. Which label or option is meant?",
    "type": "The value has the wrong type or precision.",
    "value": "This works out the wrong value from the right inputs. Check it against the formula.",
}


class Place(Location):
    """An expression that is wrong, or beside which a step is missing."""

    part: str | None = None
    """The part of the problem that it makes fail. Null if the problem lists none."""
    function: str | None
    """Null at the top level of a file."""
    line_text: str
    column: int
    """Where `expression` begins in `line_text`, counted from 1."""
    expression: str
    """The learner's own text, cut at the end of the line."""
    change: Change

    @property
    def advice(self) -> str:
        """The kind of change in words, which do not give the change itself away."""
        return _ADVICE[self.change]


class Located(BaseModel):
    """The faulty places of some code, each of them proved."""

    places: list[Place]
    fixed_code: str | None = None
    """The file of the first place, with only the faulty lines changed.

    The code then passes the parts that the places name. Null if a place was proved by its value.
    """
    fixed_files: dict[str, str] = {}
    """Every file that the fix changes, by path. It is empty for typed code."""
    diff: list[str] = []
    """The changed lines, after "-" and "+", among their neighbours, which follow a space."""

    @classmethod
    def with_fix(cls, places: list[Place], code: Code, fixed: Code) -> Self:
        before = code.listings
        changed = {path: text for path, text in fixed.listings.items() if text != before[path]}
        diff = []
        for path, text in changed.items():
            lines = difflib.unified_diff(before[path].splitlines(), text.splitlines(), n=1)
            diff += [f" # {path}"] if len(before) > 1 else []
            diff += [" ..." if line.startswith("@@") else line for line in list(lines)[3:]]
        return cls(
            places=places,
            fixed_code=changed.get(places[0].file or UNNAMED, next(iter(changed.values()), None)),
            fixed_files={path: text for path, text in changed.items() if path != UNNAMED},
            diff=diff,
        )
