"""Building blocks shared by the parts of a problem file."""

import re
from typing import Annotated, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)
from pydantic_core import PydanticCustomError

from mlkata_sandbox.statements import parse_python

SLUG_PATTERN = r"^[a-z0-9]+(-[a-z0-9]+)*$"
_LONGEST_SLUG = 80
SLUG_RULE = f"lower-case ASCII letters, digits and single hyphens, up to {_LONGEST_SLUG} in all"
_CLASS_TAG = re.compile(r"--[0-9a-f]{8}$")
MARKDOWN_KEYS = {
    *("statement", "note", "hints", "message"),
    *("explanation", "follow_ups", "question", "in_libraries", "prompt", "caption"),
}

Item = TypeVar("Item")


class Section(BaseModel):
    """A part of a problem file. An unknown key is most often a typo, so it is refused."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False
    )


def is_slug(text: str) -> bool:
    return len(text) <= _LONGEST_SLUG and bool(re.fullmatch(SLUG_PATTERN, text))


def uploaded_slug(name: str, class_id: str) -> str:
    """The slug of a problem that was uploaded to a class. No file can have one with two hyphens."""
    return f"{name}--{class_id[:8]}"


def name_in(slug: str) -> str:
    """The slug without the tag of a class."""
    return _CLASS_TAG.sub("", slug)


def is_uploaded(slug: str) -> bool:
    name = name_in(slug)
    return name != slug and is_slug(name)


def _parses(source: str) -> str:
    try:
        parse_python(source)
    except SyntaxError as error:
        advice = "correct it, and keep code of several lines in a `|` block"
        raise PydanticCustomError(
            "python",
            "this Python does not parse: {reason}",
            {"line": error.lineno or 0, "reason": f"{error.msg}; {advice}"},
        ) from None
    except (RecursionError, MemoryError):
        raise ValueError("this Python nests too deeply; split it into steps") from None
    return source


def as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Slug = Annotated[str, Field(pattern=SLUG_PATTERN, max_length=_LONGEST_SLUG)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Python = Annotated[str, Field(min_length=1), AfterValidator(_parses)]
OneOrMore = Annotated[
    tuple[Item, ...],
    Field(min_length=1),
    BeforeValidator(as_list, json_schema_input_type=str | list[str]),
]
