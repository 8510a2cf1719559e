"""Routes that describe problems. Only the fields named here ever leave the server."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict

from mlkata.catalog.markdown import render
from mlkata.catalog.parts import Part, parts_of, plots_of
from mlkata.catalog.problem import Difficulty, PartSection, Rule
from mlkata.catalog.starter import StarterFormat
from mlkata.grading.verdict import WorkedExample
from mlkata.limits import MIB
from mlkata.web.api.schema import file_response
from mlkata.web.dependencies import CurrentCaller, services_of
from mlkata.web.files import download

router = APIRouter(prefix="/api/v1/problems", tags=["Problems"])


class ProblemSummary(BaseModel):
    """A problem, as the list of problems shows it."""

    model_config = ConfigDict(from_attributes=True)

    slug: str
    title: str
    difficulty: Difficulty
    topic: str
    module: str
    track: str


class ProblemList(BaseModel):
    """The problems that the caller may see."""

    problems: list[ProblemSummary]


class StepPrompt(BaseModel):
    """What a step of a derivation asks, without its answer."""

    id: str
    title: str
    prompt: str
    hint_count: int


class PartDetail(BaseModel):
    """What one part of a problem asks, and what it is worth."""

    id: str
    title: str
    points: float
    kind: Literal["function", "variable", "written"]
    names: list[str]
    """What the code must define."""
    statement: str | None
    rules: list[Rule]
    forbid: list[str]
    hint_count: int
    steps: list[str]
    """The ids of its own steps, among the problem's."""
    has_plot: bool


class ProblemDetail(ProblemSummary):
    """All that a learner needs to attempt a problem."""

    version: str
    statement: str
    statement_html: str
    functions: list[str]
    starter: str
    files: list[str]
    """The paths of its modules and data, which come with the starter's download."""
    rules: list[Rule]
    examples: list[WorkedExample]
    hint_count: int
    steps: list[StepPrompt]
    has_plot: bool
    parts: list[PartDetail]
    """It is empty for a problem that lists no parts."""


@router.get("")
async def list_problems(request: Request, caller: CurrentCaller) -> ProblemList:
    """Every problem, track by track."""
    problems = await services_of(request).library.problems(caller)
    return ProblemList(problems=[ProblemSummary.model_validate(problem) for problem in problems])


@router.get("/{slug}")
async def get_problem(request: Request, slug: str, caller: CurrentCaller) -> ProblemDetail:
    """What the problem's page shows. The statement and the steps' prompts are Markdown."""
    library = services_of(request).library
    problem = await library.problem(caller, slug)
    return ProblemDetail(
        **vars(ProblemSummary.model_validate(problem)),
        version=problem.version,
        statement=problem.statement,
        statement_html=render(problem.statement),
        functions=list(problem.function),
        starter=problem.starter_code,
        files=list(problem.files),
        rules=list(problem.rules),
        examples=await library.examples(problem),
        hint_count=len(problem.hints) + sum(len(part.hints) for part in problem.parts),
        steps=[
            StepPrompt(id=step.id, title=step.title, prompt=step.prompt, hint_count=len(step.hints))
            for step in problem.all_steps
        ],
        has_plot=bool(plots_of(problem)),
        parts=[_part_detail(*each) for each in zip(parts_of(problem), problem.parts, strict=False)],
    )


@router.get("/{slug}/starter", **file_response("application/octet-stream"))
async def get_starter(
    request: Request, slug: str, caller: CurrentCaller, format: StarterFormat = "script"
) -> Response:
    """The starter as a .py file or a notebook. If the problem has files, it is zipped with them."""
    name, content = await services_of(request).library.starter(caller, slug, format)
    chunks = (content[start : start + MIB] for start in range(0, len(content), MIB))
    response = download(name, chunks)
    response.headers["content-type"] = "application/octet-stream"
    return response


def _part_detail(part: Part, section: PartSection) -> PartDetail:
    own = part.problem
    return PartDetail(
        id=part.id,
        title=part.title,
        points=part.points,
        kind="written" if section.written else "variable" if section.variable else "function",
        names=list(section.names),
        statement=part.statement,
        rules=list(own.rules) if own else [],
        forbid=list(own.forbid) if own else [],
        hint_count=len(own.hints) if own else 0,
        steps=[step.id for step in section.steps],
        has_plot=section.plot is not None,
    )
