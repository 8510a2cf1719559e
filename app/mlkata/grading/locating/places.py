"""What a search finds. Unlike a verdict, this is not for the learner to see all at once."""

from typing import Literal

from pydantic import BaseModel

from mlkata.code import Code, Location

Change = Literal[
    "argument",
    "brackets",
    "comparison",
    "condition",
    "constant",
    "control",
    "copy",
    "extra-step",
    "function",
    "import",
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
    "type",
    "value",
]
"""The kind of change that a place needs. `value` is for a place that no small edit mends."""


class Place(Location):
    """An expression that is wrong, or beside which a step is missing."""

    part: str | None = None
    """The part of the problem that it makes fail."""
    function: str | None
    """Null at the top level of a file."""
    line_text: str
    column: int
    """Where `expression` begins in `line_text`, counted from 1."""
    expression: str
    """The learner's own text, cut at the end of the line."""
    change: Change


class Located(BaseModel):
    """The faulty places of some code, each of them proved."""

    places: list[Place]
    fixed: Code | None
    """The code with only those places changed, which passes the parts that they name.

    Null if a place was proved by its value.
    """
