"""Routes that describe problems. Only the fields named here ever leave the server."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict

from mlkata.catalog.markdown import render
from mlkata.catalog.problem import Difficulty, Rule
from mlkata.grading.verdict import WorkedExample
from mlkata.web.dependencies import CurrentCaller, services_of

router = APIRouter(prefix="/api/v1/problems", tags=["Problems"])


class ProblemSummary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    slug: str
    title: str
    difficulty: Difficulty
    topic: str
    module: str
    track: str


class ProblemList(BaseModel):
    problems: list[ProblemSummary]


class StepPrompt(BaseModel):
    id: str
    title: str
    prompt: str
    hint_count: int


class ProblemDetail(ProblemSummary):
    version: str
    statement: str
    statement_html: str
    functions: list[str]
    starter: str
    rules: list[Rule]
    examples: list[WorkedExample]
    hint_count: int
    steps: list[StepPrompt]
    has_plot: bool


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
        rules=list(problem.rules),
        examples=await library.examples(problem),
        hint_count=len(problem.hints),
        steps=[
            StepPrompt(id=step.id, title=step.title, prompt=step.prompt, hint_count=len(step.hints))
            for step in problem.steps
        ],
        has_plot=problem.plot is not None,
    )
