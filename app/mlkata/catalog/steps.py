"""The part of a problem file that declares a derivation."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from mlkata.catalog.fields import Section, Slug, Text

Domain = Literal[
    "real",
    "positive",
    "probability",
    "binary",
    "sign",
    "count",
    "index",
    "distribution",
    "one-hot",
    "identity",
]
Form = Literal[
    "logs-expanded",
    "no-fraction-in-log",
    "one-log",
    "label-as-exponent",
    "polynomial",
    "single-fraction",
    "no-sums",
]
_INDICES_NEEDED = {
    "count": [0],
    "index": [0],
    "distribution": [1, 2],
    "one-hot": [1, 2],
    "identity": [2],
}
Forms = Annotated[
    tuple[Form, ...],
    BeforeValidator(
        lambda forms: [forms] if isinstance(forms, str) else forms or [],
        json_schema_input_type=Form | list[Form] | None,
    ),
]
# An author's line breaks only wrap a long expression, where a learner's divide lines of working.
Maths = Annotated[Text, AfterValidator(lambda text: " ".join(text.split()))]
Names = Annotated[
    tuple[Text, ...],
    BeforeValidator(
        lambda names: [names] if isinstance(names, str) else names,
        json_schema_input_type=str | list[str],
    ),
]


class Symbol(Section):
    """A quantity that answers may mention."""

    name: Text
    """In LaTeX, as it is typeset. Its plain and Unicode forms are understood too."""
    spellings: Names = ()
    """Other names for it. In one such as `f(x_i)`, `_i` marks where the index goes."""
    indexed: Names = ()
    """The `count` symbol that its index runs up to, or one for each index."""
    domain: Domain = "real"
    """The values at which answers are compared."""
    equals: Maths | None = None
    """Defines it in terms of the symbols listed before it, in place of a domain."""
    also_equals: Names = ()
    """What else the problem says that it is. A learner may restate these. They set no values."""

    @model_validator(mode="after")
    def _domain_fits(self) -> Self:
        if len(self.indexed) > 2:
            raise ValueError("a symbol takes at most two indices")
        allowed = _INDICES_NEEDED.get(self.domain)
        if allowed and len(self.indexed) not in allowed:
            counts = " or ".join(map(str, allowed))
            raise ValueError(f"the domain `{self.domain}` needs {counts} counts in `indexed`")
        return self


class StepMistake(Section):
    """A wrong answer. Any answer of the same value earns the message."""

    id: Slug
    answer: Maths
    message: Text
    """What we noticed, in Markdown. It must not give the right answer away."""
    hints: tuple[Text, ...] = ()
    """A question, then the cause, then the kind of fix."""


class Step(Section):
    """One line of a derivation, which the learner types as maths."""

    id: Slug
    title: Text
    prompt: Text
    """Markdown. It says which symbols to use and which form is wanted."""
    answer: Maths
    """Typed as a learner would type it, and never shown."""
    symbols: tuple[Symbol, ...] = ()
    """These replace the problem's symbols, for this step and those after it."""
    form: Forms = ()
    """An answer of the right value that is not in each of these forms is unfinished."""
    upper_limit_of: Text | None = None
    """The name of the symbol that the answer limits, so that `eta < 2/a` is read as `2/a`."""
    uses: Names = ()
    """The names of the only symbols that a finished answer may mention."""
    max_symbols: int | None = Field(None, ge=1)
    """A finished answer mentions symbols at most this many times, so it must be simplified."""
    hints: tuple[Text, ...] = ()
    """The concept, then the approach, then an outline."""
    mistakes: tuple[StepMistake, ...] = ()
