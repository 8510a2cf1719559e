"""Building blocks shared by the parts of a problem file."""

import ast
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

SLUG_PATTERN = r"^[a-z0-9]+(-[a-z0-9]+)*$"

Item = TypeVar("Item")


class Part(BaseModel):
    """A part of a problem file. An unknown key is most often a typo, so it is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


def _parses(source: str) -> str:
    try:
        ast.parse(source)
    except SyntaxError as error:
        raise ValueError(
            f"line {error.lineno} of this Python does not parse: {error.msg}"
        ) from None
    return source


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Slug = Annotated[str, Field(pattern=SLUG_PATTERN, max_length=80)]
Text = Annotated[str, Field(min_length=1), AfterValidator(str.strip)]
Python = Annotated[str, Field(min_length=1), AfterValidator(_parses)]
OneOrMore = Annotated[
    tuple[Item, ...],
    Field(min_length=1),
    BeforeValidator(_as_list, json_schema_input_type=str | float | list[str | float]),
]
