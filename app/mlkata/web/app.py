"""The web application: the API and the pages, over one service."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from mlkata.lti.errors import LtiError
from mlkata.lti.tool import Tool
from mlkata.service.services import Services
from mlkata.web import api, pages
from mlkata.web.api.schema import REFUSALS
from mlkata.web.identity import IdentityCookies
from mlkata.web.middleware import RequestFilter, ResponseFinisher, SiteSettings
from mlkata.web.pages.errors import error_response
from mlkata.web.pages.lti import refusal_page
from mlkata.web.pages.once import FormsOnce


def create_app(services: Services, site: SiteSettings) -> FastAPI:
    tool = Tool(services.access, services.database)

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        async with services.running(), tool.running():
            yield

    app = FastAPI(
        title="mlkata",
        version=version("mlkata"),
        summary="Machine learning exercises with instant, explained verdicts.",
        docs_url=None,  # FastAPI's own pages load scripts from other hosts.
        redoc_url=None,
        responses=REFUSALS,
        lifespan=running,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            HTTPException: error_response,
            RequestValidationError: error_response,
            LtiError: refusal_page,
        },
    )
    app.state.services = services
    app.state.tool = tool
    app.state.cookies = IdentityCookies(services.cookie_secret, services.sessions)
    for router in (*api.ROUTERS, pages.router):
        app.include_router(router)
    app.add_middleware(RequestFilter, site)
    app.add_middleware(ResponseFinisher, app.state.cookies, services.metrics, tool.platforms)
    app.add_middleware(FormsOnce, services.form_replies, services.cookie_secret)
    return app
