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
from mlkata.web.pages.search import LIBRARY_NAMES, ranked

FEATURED_PROBLEM = "log-loss"
"""Its track is mlkata's showpiece, and is pointed out wherever it falls in the teaching order."""

router = APIRouter()


class Filters(BaseModel):
    """The search, and the choices beside it. An empty value filters nothing."""

    q: str = ""
    topic: str = ""
    library: str = ""
    difficulty: str = ""
    status: str = ""

    def admit(self, problem: Problem, status: str) -> bool:
        return (
            self.topic in {"", problem.topic}
            and self.library in {"", *_libraries(problem)}
            and self.difficulty in {"", problem.difficulty}
            and self.status in {"", status}
        )


@dataclass(frozen=True)
class Track:
    """A track's problems, and how many of them the learner has passed."""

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
    tracks = tracks_of(problems, overview)
    matching = [it for it in problems if filters.admit(it, overview.problems[it.slug].status)]
    libraries = sorted({name for problem in problems for name in _libraries(problem)})
    featured = (track for track in tracks for it in track.problems if it.slug == FEATURED_PROBLEM)
    context = {
        "tracks": tracks,
        "featured": next(featured, None),
        "libraries": {name: LIBRARY_NAMES.get(name, name) for name in libraries},
        "library_names": LIBRARY_NAMES,
        "progress": overview.problems,
        "suggested": next((p for p in problems if p.slug == overview.continue_with), None),
        "topics": {topic: topic for topic in sorted(problem.topic for problem in problems)},
        "filters": filters,
        "matching": ranked(matching, filters.q) if filters.q.strip() else matching,
        "defects": await services.library.defects(),
    }
    return render_page(request, "home.html", context)


def _libraries(problem: Problem) -> set[str]:
    return set(problem.packages) - {"numpy"} or {"numpy"}
