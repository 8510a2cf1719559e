"""The list of problems, track by track."""

from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from mlkata.catalog.problem import Problem
from mlkata.service.learning.results import Overview
from mlkata.web.dependencies import CurrentCaller, services_of
from mlkata.web.pages.rendering import render_page

router = APIRouter()


class Filters(BaseModel):
    """An empty value filters nothing."""

    q: str = ""
    topic: str = ""
    difficulty: str = ""
    status: str = ""

    def admit(self, problem: Problem, status: str) -> bool:
        names = [problem.title, problem.slug, problem.topic, problem.track, *problem.function]
        searched = " ".join(names).casefold()
        return (
            all(word in searched for word in self.q.casefold().split())
            and self.topic in {"", problem.topic}
            and self.difficulty in {"", problem.difficulty}
            and self.status in {"", status}
        )


@dataclass(frozen=True)
class Track:
    name: str
    problems: list[Problem]
    passed: int


def tracks_of(problems: list[Problem], overview: Overview) -> list[Track]:
    tracks = []
    for name, group in groupby(problems, lambda problem: problem.track):
        members = list(group)
        passed = sum(overview.problems[problem.slug].status == "passed" for problem in members)
        tracks.append(Track(name, members, passed))
    return tracks


@router.get("/")
async def home(
    request: Request, caller: CurrentCaller, filters: Annotated[Filters, Query()]
) -> Response:
    services = services_of(request)
    problems = await services.library.problems(caller)
    overview = await services.records.overview(caller)
    context = {
        "tracks": tracks_of(problems, overview),
        "progress": overview.problems,
        "suggested": next((p for p in problems if p.slug == overview.continue_with), None),
        "topics": {topic: topic for topic in sorted(problem.topic for problem in problems)},
        "filters": filters,
        "matching": {
            p.slug for p in problems if filters.admit(p, overview.problems[p.slug].status)
        },
        "faults": await services.library.defects(),
    }
    return render_page(request, "home.html", context)
