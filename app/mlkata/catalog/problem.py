"""The problem file's format. Each key's docstring is its description in the JSON Schema."""

import ast
import hashlib
import posixpath
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    InstanceOf,
    ValidationInfo,
    field_validator,
    model_serializer,
    model_validator,
)
from pydantic_core import PydanticKnownError

from mlkata.catalog.fields import OneOrMore, Python, Section, Slug, Text, as_list
from mlkata.catalog.signatures import definitions, starter_from
from mlkata.catalog.steps import Step, Symbol
from mlkata_sandbox.api import SharedFiles
from mlkata_sandbox.names import bound_names
from mlkata_sandbox.statements import parse_python

Difficulty = Literal["easy", "medium", "hard"]
Rule = Literal["vectorised", "keep-inputs"]
DottedName = Annotated[str, Field(pattern=r"^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$")]
Identifier = Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")]
Identifiers = Annotated[
    tuple[Identifier, ...], BeforeValidator(as_list, json_schema_input_type=str | list[str])
]


def _lower_case(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _defines_check(source: str) -> str:
    if "check" not in definitions(source):
        raise ValueError("define a function `check(got, expected, *arguments)`")
    return source


def _inside_the_folder(path: str) -> str:
    plain = posixpath.normpath(path.replace("\\", "/"))
    if plain.startswith("/") or plain.split("/")[0] in {".", ".."} or "\0" in plain:
        raise ValueError("give a path inside the problem's folder, such as `data/train.csv`")
    return plain


FilePath = Annotated[Text, AfterValidator(_inside_the_folder)]
Checker = Annotated[Python, AfterValidator(_defines_check)]


class Tolerance(Section):
    """Two numbers agree when they are within either bound of each other.

    A bound that is left out suits itself to the case: it is looser for float32, and the absolute
    bound shrinks for a result that is small.
    """

    relative: float = Field(1e-6, ge=0)
    absolute: float = Field(1e-9, ge=0)

    @model_serializer
    def _only_what_was_written(self) -> dict[str, float]:
        """So that a worker, and the problem's version, can tell a default from a choice."""
        return {key: bound for key, bound in self if key in self.model_fields_set}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tolerance) and self.model_dump() == other.model_dump()


class Limits(Section):
    """What one submission may use, over all its tests."""

    cpu_seconds: float = Field(2, gt=0, le=60)
    memory_mib: int = Field(512, ge=32, le=8192)


class Variant(Section):
    """Another program: the solution with some text replaced, or whole code."""

    replace: dict[str, OneOrMore[str]] = Field(default_factory=dict)
    """Text in the solution, and what to put in its place. A list means anything between."""
    code: Python | None = None
    """A whole program, where no small edit will do."""

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if bool(self.replace) == bool(self.code):
            raise ValueError("give either `replace` or `code`")
        return self

    def applies_to(self, source: str) -> bool:
        return all(old in source for old in self.replace)

    def programs(self, source: str) -> list[str]:
        """One program for each combination of the replacements."""
        if self.code:
            return [self.code]
        programs = []
        for choice in product(*self.replace.values()):
            program = source
            for old, new in zip(self.replace, choice, strict=True):
                program = program.replace(old, new)
            programs.append(program)
        return programs


class Example(Section):
    """A public test. Its result is shown on the page."""

    call: Python
    note: Text | None = None
    """The arithmetic behind the result, in Markdown."""
    raises: Identifier | None = None
    """The exception that the call must raise."""


class Test(Section):
    """A hidden test: a literal call, a generator of inputs, or a generator and a call."""

    name: Text
    """Shown to learners, so it says what is tested and gives no input away."""
    call: Python | None = None
    """Python to run. The value of each bare expression is compared, in order."""
    generate: Python | None = None
    """Defines `case(rng, size)`, which returns the arguments, or a dict of names for `call`."""
    sizes: tuple[Annotated[int, Field(ge=0)], ...] = Field((2, 5, 20, 100), min_length=1)
    """The generator makes one hidden test of each size."""
    smallest: int = Field(1, ge=0)
    """The smallest size at which the generator's input is valid, for failing inputs we show."""
    raises: Identifier | None = None
    """The exception that the call must raise."""
    tolerance: Tolerance | None = None
    check: Checker | None = None
    """Replaces the problem's `check` for this test."""
    weight: float = Field(1, gt=0, allow_inf_nan=False)

    @model_validator(mode="after")
    def _has_input(self) -> Self:
        if not (self.call or self.generate):
            raise ValueError("give the test a `call`, a `generate` or both")
        return self

    @field_validator("generate")
    @classmethod
    def _defines_case(cls, source: str | None) -> str | None:
        if source and "case" not in definitions(source):
            raise ValueError("define a function `case(rng, size)` that returns the arguments")
        return source


class Mistake(Variant):
    """A wrong program. A submission that behaves like it earns the message."""

    id: Slug
    message: Text
    """What we noticed, in Markdown."""
    hints: tuple[Text, ...] = ()
    """A question, then the cause, then the kind of fix."""


class Equivalent(Section):
    """A mutant of the solution that is no mistake, so no test can reject it."""

    mutant: Text
    """The changed line, as `mlkata check` prints it."""
    reason: Text


class FollowUp(Section):
    """A question to think about after passing, with an answer to reveal. Both are Markdown."""

    question: Text
    answer: Text | None = None


def _as_follow_up(value: object) -> object:
    return {"question": value} if isinstance(value, str) else value


FollowUpOrQuestion = Annotated[
    FollowUp, BeforeValidator(_as_follow_up, json_schema_input_type=FollowUp | str)
]


class Series(Section):
    """One curve of a plot, whose coordinates are given by two Python expressions."""

    label: Text
    x: Python
    y: Python
    style: Literal["line", "points", "path"] = "line"


class Plot(Section):
    """A picture of the learner's function beside the solution's, on public inputs."""

    title: Text
    x_label: Text
    y_label: Text
    caption: Text | None = None
    setup: Python | None = None
    """Python that runs first and names what the series use."""
    series: tuple[Series, ...] = Field(min_length=1, max_length=4)


class PartSection(Section):
    """One part of a problem, with its own points. Other keys mean what they do at the top."""

    id: Slug
    points: float = Field(1, gt=0, le=10_000)
    title: Text | None = None
    statement: Text | None = None
    function: Identifiers = ()
    variable: Identifier | None = None
    """A top-level name, whose value is graded once the code has run."""
    written: bool = False
    """Prose, which staff mark."""

    examples: tuple[Example, ...] = ()
    tests: tuple[Test, ...] = ()
    probes: tuple[Python, ...] = ()
    hints: tuple[Text, ...] = ()
    rules: tuple[Rule, ...] = ()
    forbid: tuple[DottedName, ...] = ()
    limits: Limits | None = None
    tolerance: Tolerance | None = None
    decimals: int | None = Field(None, ge=0, le=12)
    accept: tuple[Variant, ...] = ()
    check: Checker | None = None
    mistakes: tuple[Mistake, ...] = ()
    alternatives: tuple[Python, ...] = ()
    steps: tuple[Step, ...] = ()
    plot: Plot | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """What the learner's code must define."""
        return (self.variable,) if self.variable else self.function

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if [bool(self.function), bool(self.variable), self.written].count(True) != 1:
            raise ValueError("give the part one of `function`, `variable` and `written: true`")
        if self.written and (self.tests or self.check):
            raise ValueError("staff mark a written part, so remove its `tests` and `check`")
        if not self.function and (self.examples or self.probes or self.mistakes or self.plot):
            keys = "`examples`, `probes`, `mistakes` or `plot`"
            raise ValueError(f"only a function has {keys}, since they would show the answer")
        _refuse_repeats(test.name for test in self.tests)
        return self


class ProblemFile(Section):
    """An mlkata problem."""

    title: Text
    statement: Text
    """Markdown, with maths between dollar signs."""
    parts: tuple[PartSection, ...] = ()
    """Pieces that are graded apart, each for its own points."""
    function: Identifiers = Field((), validate_default=True)
    """The function or class to write, or a list of them. With `parts`, leave it out."""
    solution: Python
    examples: tuple[Example, ...] = Field((), validate_default=True)
    tests: tuple[Test, ...] = ()
    hints: tuple[Text, ...] = ()
    """The concept, then the approach, then an outline."""

    difficulty: Annotated[Difficulty, BeforeValidator(_lower_case)] = "medium"
    topic: Text = "General"
    module: Text = "Exercises"
    track: Text = "More problems"
    order: int = 1_000_000
    """Its place in the track. Tracks are sorted by their lowest order."""

    starter: Python | None = None
    """Defaults to the solution's signatures."""
    packages: tuple[Identifier, ...] = ()
    """What may be imported besides NumPy and the standard library."""
    files: tuple[FilePath, ...] = ()
    """Modules and data beside this file, for learners' code and the solution to import or open."""
    hidden_files: tuple[FilePath, ...] = ()
    """The same, for generators, the solution and `check` only."""
    rules: tuple[Rule, ...] = ()
    forbid: tuple[DottedName, ...] = ()
    """Library functions and methods that the graded code may not use, under any alias."""
    limits: Limits = Limits()
    tolerance: Tolerance = Tolerance()
    decimals: int | None = Field(None, ge=0, le=12)
    """The result must be rounded to this many places."""
    accept: tuple[Variant, ...] = ()
    """Tests accept anything between the results of the solution and of these programs."""
    check: Checker | None = None
    """Defines `check(got, expected, *arguments)`, which gives true, false, or credit up to 1."""
    setup: Python | None = None
    """Helpers that every call can use. Learners may see them."""
    probes: tuple[Python, ...] = ()
    """Public calls that may be shown as failing inputs, such as one too large to generate."""

    mistakes: tuple[Mistake, ...] = ()
    alternatives: tuple[Python, ...] = ()
    """Right solutions, written differently. `mlkata check` proves that they pass."""
    equivalent: tuple[Equivalent, ...] = ()

    explanation: Text | None = None
    """Shown with the solution, in Markdown."""
    follow_ups: tuple[FollowUpOrQuestion, ...] = ()
    in_libraries: Text | None = None
    """Shown with the solution: how PyTorch or scikit-learn does it, and where they differ."""
    give_up: bool = False
    """Whether a learner may see the solution without passing."""
    private: bool = False
    """Whether only a class to which it is assigned may see the problem."""

    symbols: tuple[Symbol, ...] = ()
    steps: tuple[Step, ...] = Field((), validate_default=True)
    plot: Plot | None = None

    @field_validator("parts")
    @classmethod
    def _some_part_is_code(cls, parts: tuple[PartSection, ...]) -> tuple[PartSection, ...]:
        _refuse_repeats(part.id for part in parts)
        if parts and all(part.written for part in parts):
            raise ValueError("give at least one part a `function` or a `variable`")
        return parts

    @field_validator("function", "examples")
    @classmethod
    def _is_given_without_parts(cls, given: tuple[object, ...], info: ValidationInfo) -> object:
        if not given and info.data.get("parts") == ():
            raise PydanticKnownError("missing")
        return given

    @field_validator("function")
    @classmethod
    def _gathers_the_parts(cls, names: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        graded = [name for part in info.data.get("parts", ()) for name in part.names]
        return tuple(dict.fromkeys(graded)) or names

    @field_validator("solution")
    @classmethod
    def _defines_the_functions(cls, solution: str, info: ValidationInfo) -> str:
        parts = info.data.get("parts", ())
        variables = {part.variable for part in parts} & bound_names(parse_python(solution))
        for name in info.data.get("function", ()):
            if name not in definitions(solution) and name not in variables:
                raise ValueError(f"define `{name}` at the top level, or correct `function`")
        for part in parts:
            _refuse_stray_edits([*part.accept, *part.mistakes], solution)
        return solution

    @field_validator("accept", "mistakes")
    @classmethod
    def _edits_apply(cls, variants: tuple[Variant, ...], info: ValidationInfo) -> object:
        if variants and info.field_name == "mistakes" and info.data.get("parts"):
            raise ValueError("move each mistake into the part that it is made in")
        if solution := info.data.get("solution"):
            _refuse_stray_edits(variants, solution)
        return variants

    @field_validator("tests")
    @classmethod
    def _names_differ(cls, tests: tuple[Test, ...]) -> tuple[Test, ...]:
        _refuse_repeats(test.name for test in tests)
        return tests

    @field_validator("steps")
    @classmethod
    def _ids_differ(cls, steps: tuple[Step, ...], info: ValidationInfo) -> tuple[Step, ...]:
        in_parts = (step for part in info.data.get("parts", ()) for step in part.steps)
        _refuse_repeats(step.id for step in [*steps, *in_parts])
        return steps


def _refuse_stray_edits(variants: Iterable[Variant], solution: str) -> None:
    for old in (old for variant in variants for old in variant.replace):
        if old not in solution:
            raise ValueError(f"the solution has no {old!r} to replace; copy its text exactly")


def _refuse_repeats(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"{name!r} appears {count} times; give each its own name")


class Problem(ProblemFile):
    """A problem file and its name.

    It survives `model_dump_json` and `model_validate_json`, but for the contents of its files,
    which `contents.with_contents` puts back.
    """

    slug: str
    digests: dict[str, str] = Field(default_factory=dict)
    """A hash of each of its files, so that they are part of its version."""
    public_contents: InstanceOf[SharedFiles] | None = Field(None, exclude=True, repr=False)
    all_contents: InstanceOf[SharedFiles] | None = Field(None, exclude=True, repr=False)
    """The hidden files too. No process whose results are shown may be given these."""

    @cached_property
    def version(self) -> str:
        """A hash of the content, so comments and line endings do not change it."""
        content = self.model_dump_json(exclude_defaults=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    @cached_property
    def starter_code(self) -> str:
        return self.starter or starter_from(self.solution, self.function)

    @cached_property
    def all_steps(self) -> tuple[Step, ...]:
        """The problem's own steps, then those of its parts."""
        return (*self.steps, *(step for part in self.parts for step in part.steps))

    @cached_property
    def is_variable(self) -> bool:
        """Whether what is graded is a value, which is as secret as the solution."""
        return self.function[0] in self.variables

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """The graded names that are not functions or classes."""
        defined = definitions(self.solution)
        return tuple(name for name in self.function if name not in defined)

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The first function's parameter names."""
        node = definitions(self.solution).get(self.function[0])
        if not isinstance(node, ast.FunctionDef):
            return ()
        return tuple(argument.arg for argument in [*node.args.posonlyargs, *node.args.args])

    def changed(self, **keys: Any) -> "Problem":
        """A copy with other values, unchecked. `model_copy` would keep the cached properties."""
        own = {name: getattr(self, name) for name in Problem.model_fields}
        return Problem.model_construct(None, **own | keys)

    def __hash__(self) -> int:
        return hash(self.version)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self.version == other.version
