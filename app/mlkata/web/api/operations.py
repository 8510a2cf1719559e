"""Routes for whoever runs the server."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from mlkata.service.identity.permissions import Action
from mlkata.service.learning.results import Health
from mlkata.web.dependencies import may, services_of

router = APIRouter(tags=["Operations"])


@router.get("/healthz", responses={503: {"model": Health}})
async def health(request: Request, response: Response) -> Health:
    """Whether the sandbox and the database both work."""
    state = await services_of(request).health()
    response.status_code = 200 if state.status == "ok" else 503
    return state


@router.get("/metrics", response_class=PlainTextResponse, dependencies=may(Action.ADMINISTER))
async def metrics(request: Request) -> bytes:
    """Figures in Prometheus's text format."""
    return await services_of(request).metrics.report()
